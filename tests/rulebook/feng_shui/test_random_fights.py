"""Random fights, played only through what the screen offers."""

import random
from collections import Counter

import msgspec
import pytest

from rulebook.changes import apply, field_types, reverse
from rulebook.controls import Widget
from rulebook.corrections import Correct
from rulebook.dice import DrawnDice
from rulebook.feng_shui import shots
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.examples import EXAMPLES
from rulebook.feng_shui.sheet import Kind
from rulebook.fights import Conceal, Join, Leave
from rulebook.play import Asked, for_amending, resolve
from rulebook.refusal import Refusal
from rulebook.table import Presence, Status
from rulebook.viewer import GM, Viewer
from tests.rulebook.feng_shui.cast import GAME, LOOSE, fight, party, rules
from tests.rulebook.playing import assert_reversible, play_through

(EXAMPLE,) = EXAMPLES
SHEETS = {character.sheet.key: GAME.revise(None, character.sheet, LOOSE) for character in EXAMPLE.characters}


def sent(draft, values):
    """The action that a form with these values sends."""
    fields = {}
    for name, value in values.items():
        field, _, key = name.partition(".")
        assert field in field_types(type(draft)), name
        if value not in ("", None):
            fields[field] = fields.get(field, {}) | {key: value} if key else value
    return msgspec.convert(fields, type(draft), strict=False)


class Session:
    def __init__(self, seed, in_fight=True):
        self.random = random.Random(seed)
        self.dice = DrawnDice(self.random.randrange)
        on = [switch.id for switch in GAME.catalogue.switches if self.random.random() < 0.6]
        under = rules(*on, reload_every_sequence=self.chance(0.5), malfunction_always_jams=self.chance(0.3))
        sheets = [sheet.copy() for sheet in SHEETS.values() if sheet.is_hero or (in_fight and self.chance(0.6))]
        for sheet in sheets:
            sheet.wounds = 0 if sheet.is_mooks else self.random.randrange(34)
        self.table = fight(*sheets, under=under, sequence=0) if in_fight else party(*sheets, under=under)
        self.opening, self.log, self.kinds = self.table.copy(), [], Counter()

    def chance(self, share):
        return self.random.random() < share

    def heroes(self):
        return [key for key, sheet in self.table.sheets.items() if sheet.is_hero]

    def viewer(self):
        heroes = self.heroes()
        if self.chance(0.8):
            return Viewer(attended=frozenset(heroes)), self.table
        seen = self.table.copy()
        for key in [key for key, fighter in seen.fighters.items() if fighter.hidden]:
            del seen.sheets[key], seen.fighters[key]
        mine = shots.next_actor(seen) if shots.next_actor(seen) in heroes else self.random.choice(heroes)
        return Viewer(gm=False, mine=frozenset([mine]), veiled=frozenset(seen.sheets) - set(heroes)), seen

    def step(self):
        viewer, seen = self.viewer()
        if self.table.fight and self.chance(0.06):
            return self.interfere()
        draft = GAME.default_action(seen, viewer, None)
        for _ in range(self.random.choice((0, 1, 2, 3))):
            board = GAME.board(seen, draft, viewer)
            offer = self.random.choice(self.offers(seen, board, viewer) or [None]) if self.chance(0.45) else None
            if offer and offer.at_once:
                return self.send(offer.action, viewer, seen)
            draft = (offer.action if offer else self.fiddled(seen, board, draft, viewer)).settled(seen, viewer)
        form = draft.panel(seen, viewer)
        action = sent(draft, {control.name: control.value for group in form.groups for control in group.controls})
        try:
            if not form.blocked and not isinstance(action, EndFight):
                self.send(action, viewer, seen)
        except Refusal as refusal:
            # The only boxes that can be left blank or 0 when they must not be.
            assert (action.KIND, refusal.field) in {("effect", "change"), ("effect", "keyframe"), ("hazard", "damage")}
        return None

    def offers(self, seen, board, viewer):
        key = self.random.choice(seen.present())
        holders = [*board.notices, *board.cards, *(row for card in board.cards for row in card.rows)]
        found = [offer for holder in holders for offer in holder.offers]
        return [*board.tabs, *board.tabs, *board.tools, *GAME.menu(seen, key, viewer), *found]

    def fiddled(self, seen, board, draft, viewer):
        if self.chance(0.4):
            tokens = [token for slot in board.track for token in slot.tokens]
            spots = [*board.cards, *tokens, *(row for card in board.cards for row in card.rows)]
            pick = self.random.choice([spot.pick for spot in spots if spot.pick])
            default = GAME.default_action(seen, viewer, None)
            return draft.picked(seen, pick, viewer) or default.picked(seen, pick, viewer) or draft
        found = [control for group in draft.panel(seen, viewer).groups for control in group.controls]
        return sent(draft, {c.name: self.changed(c) if self.chance(0.3) else c.value for c in found})

    def changed(self, control):
        values = [choice.value for choice in control.choices]
        match control.widget:
            case Widget.BUTTONS | Widget.SELECT:
                return self.random.choice(values)
            case Widget.CHIPS:
                return [value for value in values if self.chance(0.5)]
            case Widget.TOGGLE:
                return not control.value
            case Widget.NUMBER:
                return self.random.choice((None, 0, 1, 2, 5, 12))
            case Widget.TEXT:
                return "3"
        return control.value

    def reply(self, question):
        form = question.panel(question.draft, GM)
        assert form.submit, "Enter must always be able to move a question on"
        return type(question.draft)(choice=self.random.choice(["", *(button.value for button in form.buttons)]))

    def send(self, action, viewer=GM, seen=None):
        """Whatever is offered and not blocked must resolve."""
        before = self.table
        action = action if viewer.gm else action.as_player(seen, viewer)
        result = play_through(GAME, before, action, self.dice, self.reply)
        self.keep(action, result)
        offers = GAME.follow_ups(result.table, action, result.story, GM)
        if offers and self.chance(0.5):
            offer = self.random.choice(offers)
            if offer.amends:
                self.amend(before, result, offer.action)
            elif offer.at_once:
                self.send(offer.action)

    def amend(self, before, result, action):
        try:
            amended = resolve(GAME, before, action, self.dice, for_amending(result.progress))
        except Asked:
            return
        assert_reversible(before, amended)
        self.log.pop()
        self.keep(action, amended)

    def keep(self, action, result):
        assert result.story.sentence
        self.table = result.table
        self.log.append(result.changes)
        self.kinds[action.KIND] += 1

    def interfere(self):
        key = self.random.choice(list(self.table.fighters))
        value = self.random.choice(GAME.values(self.table, key))
        to = str(self.random.choice(value.options)[0]) if value.options else str(self.random.randrange(40))
        here = self.table.fighters[key].presence is Presence.IN
        moves = [Correct(ref=str(value.ref), to=to), Conceal(who=key, hidden=self.chance(0.5), ask_first=True)]
        moves += [Leave(who=key)] * (len(self.table.present()) > 5) if here else [Join(who=(key,))] * 4
        try:
            self.send(self.random.choice(moves))
        except Refusal:
            return

    def undo_everything(self):
        for changes in reversed(self.log):
            apply(self.table, reverse(changes))
        assert self.table == self.opening


@pytest.mark.parametrize("seed", range(16))
def test_a_random_fight_never_breaks_and_undoes_perfectly(seed):
    session = Session(seed)
    for _ in range(70):
        if not any(session.table.sheets[key].is_hero for key in session.table.present()):
            break
        session.step()
        assert all(fighter.shot >= 0 for fighter in session.table.fighters.values())
        for sheet in session.table.sheets.values():
            assert not (sheet.kind is Kind.FEATURED and sheet.wounds >= 35 and sheet.is_up)
    session.send(EndFight().settled(session.table, GM))
    assert len(session.kinds) > 5
    session.undo_everything()


@pytest.mark.parametrize("seed", range(4))
def test_random_play_outside_a_fight_undoes_perfectly(seed):
    session = Session(seed, in_fight=False)
    for _ in range(40):
        session.step()
    assert session.kinds["check"]
    session.undo_everything()


@pytest.mark.parametrize("planned", [EXAMPLE.past_fight, EXAMPLE.ready_fight], ids=["past", "ready"])
def test_the_default_actions_play_an_example_fight_to_its_end(planned):
    sheets = [sheet.copy() for key, sheet in SHEETS.items() if sheet.is_hero or key in planned.foes]
    table, dice = fight(*sheets, sequence=0), DrawnDice(random.Random(1).randrange)
    for _ in range(200):
        action = GAME.default_action(table, GM, None)
        table = play_through(GAME, table, action, dice, lambda question: question.draft).table
        if table.fight.status is Status.ENDED:
            break
    assert table.fight.status is Status.ENDED


def test_the_example_has_four_heroes_and_every_kind():
    assert sum(sheet.is_hero for sheet in SHEETS.values()) == 4
    assert {sheet.kind for sheet in SHEETS.values()} == set(Kind) - {Kind.VEHICLE}
