"""Plays a game session by itself, through the real rules, taking what the pages would offer a GM."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import cycle
from random import Random

import msgspec
from django.utils.datastructures import MultiValueDict

from campaigns.keys import new_key
from campaigns.log import Deed, Log, writing
from campaigns.models import Campaign
from campaigns.struct_forms import StructForm
from encounters.play.acting import Attempt, Order, conclude, outcome_of
from encounters.play.scene import Place, Scene, load_scene
from rulebook.action import Action
from rulebook.controls import Widget
from rulebook.dice import DrawnDice
from rulebook.fights import End, Start
from rulebook.play import Asked, Progress, answered
from rulebook.story import Story
from rulebook.table import AnyTable
from rulebook.viewer import GM

MOST_TURNS = 500  # after which a fight is broken off, and the log says so
_FIGHT_PACE = 4  # turns follow each other this many times faster than other deeds
FATES = ("captured", "fled", "talked round")


@dataclass
class Rehearsal:
    campaign: Campaign
    by: str
    now: datetime
    chance: Random

    def note(self, text: str) -> None:
        with writing(self.campaign, self.by, self._later()) as log:
            log.append(Deed("note", "note", Story(), narration=text, undoable=True))

    def check(self, hero_key: str) -> None:
        scene, game = load_scene(self.campaign, Place()), self.campaign.game
        draft = game.default_action(scene.table, GM, None)
        card = next(card for card in game.board(scene.table, draft, GM).cards if card.key == hero_key)
        draft = (draft.picked(scene.table, card.pick, GM) or draft).settled(scene.table, GM)
        self.play(scene, _with_stakes(draft, scene.table))

    def fight(self, key: str) -> None:
        self.play(load_scene(self.campaign, Place(key)), Start())
        for _ in range(MOST_TURNS):
            scene = load_scene(self.campaign, Place(key))
            if self._is_decided(scene.table):
                break
            self.play(scene, self.campaign.game.default_action(scene.table, GM, None))
        scene = load_scene(self.campaign, Place(key))
        table = scene.table
        if not self._is_decided(table):
            self.note(f"The fight is broken off after {MOST_TURNS} turns, with nobody the winner.")
        beaten = [each for each in table.present() if each not in self._standing(table)]
        fates = dict(zip((each for each in beaten if not table.sheets[each].is_hero), cycle(FATES)))
        ending = self.campaign.game.actions[End.KIND]().settled(table, GM)
        self.play(scene, msgspec.structs.replace(ending, fates=fates))

    def recover(self) -> None:
        """Each hero takes the first recovery on their menu, and then the party is refilled."""
        game, scene = self.campaign.game, load_scene(self.campaign, Place())
        for key in scene.table.present():
            offers = game.menu(scene.table, key, GM)
            if offer := next((each for each in offers if each.at_once and each.action.TOPIC == "recovery"), None):
                self.play(scene, offer.action)
                scene = load_scene(self.campaign, Place())
        if refill := game.refill(scene.table):
            self.play(scene, refill.action)

    def play(self, scene: Scene, action: Action) -> None:
        with writing(self.campaign, self.by, self._later(_FIGHT_PACE if scene.place.fight_key else 1)) as log:
            self._resolve(log, scene, action)

    def _resolve(self, log: Log, scene: Scene, action: Action) -> None:
        """Every question gets the answer that its form starts with."""
        dice, progress = DrawnDice(self.chance.randrange), Progress(new_key())
        while isinstance(outcome := outcome_of(log.campaign, scene.table, action, dice, progress), Asked):
            progress = answered(outcome.progress, outcome.question.id, outcome.question.draft)
        conclude(log, Attempt(scene, Order(action), scene.table, outcome), [])

    def _standing(self, table: AnyTable) -> list[str]:
        return [key for key in table.present() if self.campaign.game.strength(table, key) > 0]

    def _is_decided(self, table: AnyTable) -> bool:
        return len({table.fighters[key].side for key in self._standing(table)}) < 2

    def _later(self, pace: int = 1) -> datetime:
        self.now += timedelta(seconds=self.chance.randrange(60, 240) // pace)
        return self.now


def _with_stakes(draft: Action, table: AnyTable) -> Action:
    """A check that can't fail gets a middling difficulty, from its form's first row of buttons."""
    panel = draft.panel(table, GM)
    scale = next((each for group in panel.groups for each in group.controls if each.widget is Widget.BUTTONS), None)
    if panel.odds or scale is None:
        return draft
    chosen = MultiValueDict({scale.name: [scale.choices[(len(scale.choices) - 1) // 2].value]})
    return StructForm(draft, chosen, "").filled().settled(table, GM)
