"""Whatever is done to its sheets and rules, from wherever, a running fight can be played on."""

import random
from contextlib import suppress

import pytest

from campaigns._signals import edited
from campaigns.log import writing
from encounters.audit import discrepancies
from encounters.play import undoing
from encounters.play.amending import undo_stack
from encounters.play.scene import Place, load_scene
from rulebook._mending import Mend
from rulebook.corrections import Correct
from rulebook.dice import DrawnDice, GivenDice
from rulebook.fights import End, Pause, Start
from rulebook.play import Asked, resolve
from rulebook.refusal import Refusal
from rulebook.table import Shelf, Status
from rulebook.viewer import GM
from tests.encounters.archive.played import Player

STEPS = 40


class Meddler(Player):
    def step(self):
        inside = [self.take_turn, self.take_turn, self.use_tool, self.use_menu, self.undo, self.redo, self.amend]
        outside = [*[self.correct_elsewhere] * 3, self.heal_elsewhere, self.undo_elsewhere, self.redo_elsewhere]
        with suppress(Refusal):
            self.random.choice([*inside, *outside, self.edit, self.change_rules, self.retire, self.pause])()
        self.settle()

    def use_tool(self):
        table = self.table
        if tools := self.game.board(table, self.game.default_action(table, GM, None), GM).tools:
            self.send(self.random.choice(tools).action.settled(table, GM))

    def elsewhere(self):
        """Someone's full sheet: as often as not, that of whoever is next."""
        table = self.table
        turn = self.game.board(table, None, GM).turn
        key = turn if turn and self.random.random() < 0.5 else self.random.choice(list(table.sheets))
        return key, load_scene(self.gm.campaign, Place(sheet_key=key)).table

    def correct_elsewhere(self):
        key, table = self.elsewhere()
        value = self.random.choice(self.game.values(table, key)[:4])
        to = self.random.choice(value.options)[0] if value.options else self.random.choice([0, 0, min(value.high, 60)])
        self.send(Correct(ref=str(value.ref), to=str(to)), Place(sheet_key=key))

    def heal_elsewhere(self):
        key, table = self.elsewhere()
        for offer in self.game.menu(table, key, GM):
            if offer.label == "Heal fully":
                self.send(offer.action, Place(sheet_key=key))

    def undo_elsewhere(self):
        if top := undo_stack(self.campaign, Place()).first():
            undoing.undo(self.gm, Place(), top.key)

    def redo_elsewhere(self):
        self.undo_elsewhere()
        if entry := undoing.next_redo(self.campaign, Place()):
            undoing.redo(self.gm, Place(), entry.key)

    def retire(self):
        """Retires a hero, or brings back the one who is retired."""
        with writing(self.campaign, "gm") as log:
            heroes = log.campaign.characters.filter(shelf=Shelf.PARTY).order_by("id")
            if not heroes.filter(retired=True).update(retired=False):
                heroes.filter(id=self.random.choice(list(heroes)).id).update(retired=True)
            edited.send(None, log=log)

    def pause(self):
        self.send(Pause())
        with suppress(Refusal):
            self.correct_elsewhere()
        self.send(Start())


def assert_can_be_played_on(game, table):
    assert not resolve(game, table, Mend(), GivenDice()).changes
    standing = [key for key in table.present() if game.strength(table, key)]
    draft = game.default_action(table, GM, None)
    board = game.board(table, draft, GM)
    if len({table.fighters[key].side for key in standing}) < 2:
        steps = [game.actions[End.KIND]()]
    else:
        assert board.turn in standing or (not board.turn and draft.KIND == "initiative")
        steps = [draft, *(tool.action for tool in board.tools if tool.at_once)]
    for step in steps:
        with suppress(Asked):
            resolve(game, table, step, DrawnDice(random.Random(0).randrange))  # and isn't refused


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game_id", ["risus", "feng-shui"])
def test_a_running_fight_always_has_a_legal_next_step(gm, game_id, seed, monkeypatch):
    monkeypatch.setattr("encounters.play.acting.DICE", DrawnDice(random.Random(seed).randrange))
    meddler = Meddler(gm, game_id, seed)
    for _ in range(STEPS):
        meddler.step()
        table = meddler.table
        if table.fight.status is Status.RUNNING:
            assert_can_be_played_on(meddler.game, table)
            assert not meddler.campaign.characters.filter(retired=True, key__in=table.present()).exists()
    assert discrepancies(meddler.campaign) == []
