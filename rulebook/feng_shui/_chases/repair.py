"""Taking Condition Points off a vehicle."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rulebook.action import Action
from rulebook.controls import Choice, Panel, hidden
from rulebook.feng_shui import settings, values
from rulebook.feng_shui.actions._tending import Tending
from rulebook.feng_shui.actions.check import skill_control
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls.checks import Attempt, tell_extremes
from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, able, is_running, standing, verb
from rulebook.feng_shui.values import Sum, either
from rulebook.lines import Figure, counted, say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer

_LIKELY_SKILLS = ("fix-it", "fix it", "fixit", "repair", "mechanics", "driving")


class Repair(Tending, kw_only=True, frozen=True):
    """With no character, a plain roll of `value` + swerve, as at a garage."""

    KIND: ClassVar[str] = "repair"

    def attempt(self, table: FengShuiTable) -> Attempt:
        sheet = table.sheets.get(self.who)
        plain = Sum("Value", either(self.value, settings.UNSKILLED.of(table.rules)))
        value = values.skill_value(table, sheet, self.skill, self.value) if sheet else plain
        return Attempt("repair", "Repair", sheet, value.plus(self.modifier, "modifier"), None, self.fortune)

    def resolve(self, play: FengShuiPlay) -> None:
        table, story = play.table, play.story
        mechanic = able(table, self.who) if self.who else None
        if self.target not in table._vehicles():
            raise Refusal("Pick a vehicle that is here.", "target")
        vehicle = table.sheets[self.target]
        if not vehicle.condition_points:
            raise Refusal(say("{} needs no repair.", vehicle), "target")
        play.involve(*filter(None, (mechanic, vehicle)))
        if mechanic:
            self.begin(play)
        attempt = self.attempt(table)
        rolled = attempt.roll(play, self.late_fortune)
        before = vehicle.condition_points
        vehicle.condition_points -= min(max(rolled.result, 0), before)
        mended = Figure(
            f": {counted(before - vehicle.condition_points, 'Condition Point')} off", (self.who, self.target)
        )
        if mechanic:
            story.tell("{} {} on {}{}.", mechanic, verb(mechanic, "works"), vehicle, mended)
        else:
            story.tell("{} is worked on{}.", vehicle, mended)
        tell_extremes(story, rolled)
        attempt.record(play, rolled)
        story.explain(say("{}: {} → {} Condition Points", vehicle, before, vehicle.condition_points))
        if mechanic:
            self.finish(play, self.cost(settings.ACTION_SHOTS.of(table.rules)))

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        damaged = _damaged(table, viewer)
        target = self.target if self.target in damaged else next(iter(damaged), "")
        mine = [key for key in standing(table) if viewer.plays(key)]
        who = self.who if self.who in mine else ""
        if not who and not (self.skill and viewer.gm):  # a form that has been drawn has a skill, so this was chosen
            handiest = min(mine, key=lambda key: _best_skill(table.sheets[key])[0], default="")
            who = self.actor(table, viewer) if is_running(table) else handiest
        if not who:
            return Repair(target=target, skill=values.UNSKILLED, value=self.value, modifier=self.modifier)
        sheet = table.sheets[who]
        names = [value.label for value, _ in values.checkable(sheet, table.rules)]
        return replace(
            self,
            who=who,
            target=target,
            skill=self.skill if self.skill in names else _best_skill(sheet)[1],
            fortune=self.fortune and sheet.fortune > 0,
            late_fortune=self.late_fortune and sheet.fortune > 0 and not self.fortune,
        )

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        spot, key, _ = Pick.read(pick)
        if spot == Spot.CARD and key in _damaged(table, viewer):
            return replace(self, target=key)
        is_mine = spot in (Spot.CARD, Spot.TOKEN) and key in standing(table) and viewer.plays(key)
        return Repair(who=key, target=self.target) if is_mine else None

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        sheet, usual = table.sheets.get(self.who), settings.ACTION_SHOTS.of(table.rules)
        people = [
            *[Choice("", "No character")] * viewer.gm,
            *forms.people(table, filter(viewer.plays, standing(table))),
        ]
        value = forms.number("value", "Value", self.value, self.attempt(table).value.base)
        vehicles = forms.people(table, _damaged(table, viewer))
        groups = (
            *forms.group(
                forms.select("who", "Who", self.who, people) if len(people) > 1 else hidden("who", self.who),
                forms.select("target", "Vehicle", self.target, vehicles) if vehicles else None,
            ),
            *forms.group(
                *((skill_control(table, sheet, self.skill),) if sheet else (value, hidden("skill", self.skill))),
                forms.modifier(self.modifier),
                forms.fortune(sheet, self.fortune),
                hidden("late_fortune", True) if self.late_fortune else None,
            ),
            *(forms.group(self.shot_control(table, usual)) if sheet else ()),
            *(forms.group(value, self.exact_control(table), more=True) if sheet else ()),
        )
        return Panel(
            "Repair",
            (say("The Action Result comes off Condition Points."),),
            groups,
            warnings=self.warnings(table, viewer) if sheet else (),
            blocked=self.not_yet(table, viewer) or ("" if self.target else "No vehicle here needs repair."),
            rollers=(self.who,),
        )

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        self.on_own_shot(table, viewer)
        if self.target not in table._vehicles() or not viewer.sees_numbers(self.target):
            raise Refusal("Only the GM can repair that.", "target")
        return replace(self, uses=self._players_uses(table))


def _damaged(table: FengShuiTable, viewer: Viewer) -> list[str]:
    return [key for key in table._vehicles() if viewer.sees_numbers(key) and table.sheets[key].condition_points]


def _best_skill(sheet: FengShuiSheet) -> tuple[int, str]:
    """How far down the likely ones it is, and its name."""
    ranked = (
        (_LIKELY_SKILLS.index(s.name.casefold()), s.name) for s in sheet.skills if s.name.casefold() in _LIKELY_SKILLS
    )
    return min(ranked, default=(len(_LIKELY_SKILLS), values.UNSKILLED))
