"""The end of one sequence and the start of the next."""

from operator import attrgetter
from typing import ClassVar

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Control, Panel, Widget, hidden
from rulebook.dice import Thrown
from rulebook.feng_shui import shots
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._circumstances import Circumstances, RollKind, Uses
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import choices
from rulebook.feng_shui.actions.assault import opening_attack
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.house_rules import variant
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, sequence_number, standing
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer


class Initiative(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "initiative"

    sequence: limits.Count | None = None  # the one that this starts, so that a stale form can't start another
    early: bool = False  # though some still have shots
    faces: dict[str, limits.ShortText] = {}  # real dice
    modifiers: dict[str, limits.Signed] = {}
    uses: Uses | None = None

    @property
    def _roll(self) -> Circumstances:
        return Circumstances(RollKind.INITIATIVE, uses=self.uses or Uses())

    def resolve(self, play: FengShuiPlay) -> None:
        table = play.table
        fight = table.running_fight()
        if self.sequence not in (None, fight.sequence + 1):
            raise Refusal("That sequence has already begun.")
        if shots.next_actor(table) and not self.early:
            raise Refusal("A new sequence begins only when nobody is above shot 0.")
        if not standing(table):
            raise Refusal("Nobody is standing.")
        play.story.tell("Sequence {} begins.", fight.sequence + 1)
        if fight.sequence:
            _end_sequence(play)
        fight.sequence += 1
        for key in table.present():
            fighter = table.fighters[key]
            fighter.shot, fighter.initiative, fighter.late = 0, 0, False
        referee(play).start_sequence()
        for key, thrown in self._dice(play).items():
            shots.take_initiative(play, key, thrown, self.modifiers.get(key, 0), self._roll)
        play.story.folded = True
        shots.move_on(play)

    def _dice(self, play: FengShuiPlay) -> dict[str, Thrown]:
        dice = [shots.initiative_die(key) for key in standing(play.table)]
        typed = {}
        for die in (die for die in dice if self.faces.get(die.who, "").strip()):
            try:
                typed[die.id] = die.read(self.faces[die.who], None)
            except Refusal as refusal:
                raise Refusal(refusal.line, f"faces.{die.who}") from refusal
        play.throw(*(die for die in dice if die.id not in typed))
        play.progress.thrown.update(typed)
        return {die.who: play.progress.thrown[die.id] for die in dice}

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        following = sequence_number(table) + 1
        if shots.next_actor(table) and not (self.early and self.sequence in (None, following)):
            return Attack().settled(table, viewer)
        return (
            replace(self, sequence=following) if self.sequence in (None, following) else Initiative(sequence=following)
        )

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        return opening_attack(table, Pick.read(pick), viewer)

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        sheets = [table.sheets[key] for key in standing(table)]
        faces = (
            Control(Widget.TEXT, f"faces.{s.key}", s.name, self.faces.get(s.key, ""), placeholder="d6") for s in sheets
        )
        modifiers = (forms.number(f"modifiers.{s.key}", s.name, self.modifiers.get(s.key, 0)) for s in sheets)
        groups = (
            *forms.group(hidden("sequence", self.sequence), hidden("early", self.early)),
            *forms.group(*faces, title="Real dice (blanks are rolled)", more=True),
            *forms.group(*modifiers, title="Modifiers", more=True),
        )
        warnings = ["Those who still have shots lose them."] if shots.next_actor(table) else []
        if debts := [f"{s.name} −{carry}" for s in sheets if (carry := table.fighters[s.key].carry)]:
            warnings.append(f"Carried over: {', '.join(debts)}.")
        drivers = " Drivers add Acceleration instead." * any(road.driven_by(table, sheet.key) for sheet in sheets)
        panel = Panel(
            "Initiative",
            (say("Sequence {}: everyone rolls a d6 and adds their Speed.{}", sequence_number(table) + 1, drivers),),
            groups,
            warnings=tuple(warnings),
            submit="Roll Initiative",
            blocked="" if sheets else "Nobody is standing.",
            rollers=("", *(sheet.key for sheet in sheets if sheet.is_hero)),
        )
        if not (table.rules.revision and table.fight):
            return panel
        coming = _as_it_will_be(table)
        return choices.with_rules(
            panel, [shots._initiative_roll(coming, sheet.key, self._roll) for sheet in sheets], viewer
        )


def _as_it_will_be(table: FengShuiTable) -> FengShuiTable:
    """Rules that name a sequence, or that have so many uses in one, mean the next."""
    coming = table.copy()
    assert coming.fight
    coming.fight.sequence += 1
    return coming


def _end_sequence(play: FengShuiPlay) -> None:
    table = play.table
    shots.expire(play, 0)
    for fighter in sorted(table.fighters.values(), key=attrgetter("position")):  # those who are away may be back
        sheet = table.sheets[fighter.key]
        fired = [gun for gun in map(sheet.weapon, fighter.fired) if gun and gun.reload is not None]
        fighter.fired, fighter.reload_due, fighter.declared = [], "", ""
        variant(table.rules).end_sequence(play, sheet, fired)
