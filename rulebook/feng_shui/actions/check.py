"""A skill check, in or out of a fight, and the GM's call for one."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rulebook import limits
from rulebook._text import natural_order
from rulebook.action import Action
from rulebook.controls import Choice, Control, Odds, Panel, hidden
from rulebook.feng_shui import settings, shots, values
from rulebook.feng_shui._circumstances import Circumstances, RollKind, Uses
from rulebook.feng_shui._sentences.rolling import must_be_on_offer
from rulebook.feng_shui.actions.deed import Deed
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls.checks import Attempt, Rolled, tell_extremes
from rulebook.feng_shui.sheet import Call, FengShuiSheet
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, is_running, standing, verb
from rulebook.feng_shui.values import Sum, either
from rulebook.lines import Figure, listed, say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer


class Check(Deed, kw_only=True, frozen=True):
    """With no character, a plain roll of `value` + swerve."""

    KIND: ClassVar[str] = "check"

    skill: limits.ShortText = ""
    value: limits.Count | None = None
    difficulty: limits.Signed | None = None  # with none, the Action Result is all there is
    modifier: limits.Signed = 0
    fortune: bool = False
    late_fortune: bool = False
    called: bool = False  # answers the GM's call

    def turn_taker(self) -> str:
        return "" if self.called or self.cost(1) == 0 else self.who

    def rescued(self, key: str) -> Self | None:
        return replace(self, late_fortune=True)

    def attempt(self, table: FengShuiTable) -> Attempt:
        sheet = table.sheets.get(self.who)
        plain = Sum("Value", either(self.value, settings.UNSKILLED.of(table.rules)))
        roll = Circumstances(
            RollKind.CHECK, skill=self.skill, uses=self.uses or Uses(), fortune=(self.who,) * self.fortune
        )
        value, roll = values._check(table, sheet, roll, self.value) if sheet else (plain, roll)
        label = value.label if sheet else "Check"
        return Attempt(
            "check", label, sheet, value.plus(self.modifier, "modifier"), self.difficulty, self.fortune, roll
        )

    def _own_roll(self, table: FengShuiTable) -> Circumstances:
        return self.attempt(table).circumstances

    def usual_shots(self, table: FengShuiTable) -> int:
        """A check on someone else's shot is a reaction, and free."""
        on_shot = self.who in (shots.next_actor(table), shots.next_seen_actor(table))
        return settings.ACTION_SHOTS.of(table.rules) if on_shot and not self.called else 0

    def shots_taken(self, table: FengShuiTable) -> int:
        return self.cost(self.usual_shots(table)) if is_running(table) and self.who in standing(table) else 0

    def resolve(self, play: FengShuiPlay) -> None:
        sheet = play.table.sheet(self.who) if self.who else None
        cost, usual = self.shots_taken(play.table), self.usual_shots(play.table) if play.table.fight else 0
        if sheet:
            play.involve(sheet)
        if self.called:
            self._answer_call(sheet)
        if cost:
            self.begin(play)
        attempt = self.attempt(play.table)
        must_be_on_offer([attempt.circumstances])
        rolled = attempt.roll(play, self.late_fortune)
        self._tell(play, attempt, rolled)
        attempt.record(play, rolled)
        if cost:
            self.finish(play, self._charged(play, usual, rolled.circumstances))

    def _answer_call(self, sheet: FengShuiSheet | None) -> None:
        if sheet is None or sheet.call is None or sheet.call.skill != self.skill:
            raise Refusal("That check is no longer called for.")
        sheet.call = None

    def _tell(self, play: FengShuiPlay, attempt: Attempt, rolled: Rolled) -> None:
        sheet, result = attempt.sheet, values.number(rolled.result)
        if sheet is None:
            fared = f"comes to {result}" if self.difficulty is None else "succeeds" if rolled.success else "fails"
            play.story.tell("A check {}.", fared)
        elif self.difficulty is None:
            figure = Figure(f": Action Result {result}", (self.who,))
            play.story.tell("{} {} {}{}.", sheet, verb(sheet, "checks"), attempt.label, figure)
        else:
            fared = verb(sheet, "succeeds" if rolled.success else "fails")
            play.story.tell("{} {} at {}.", sheet, fared, attempt.label)
        tell_extremes(play.story, rolled)

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        mine = [key for key in table.present() if viewer.plays(key)]
        who = self.who if self.who in mine else "" if viewer.gm else next(iter(mine), "")
        if not who:
            return Check(value=self.value, difficulty=self.difficulty, modifier=self.modifier)
        sheet = table.sheets[who]
        called = self.called and sheet.call is not None and sheet.call.skill == self.skill
        names = [value.label for value, _ in values.checkable(sheet, table.rules)]
        return replace(
            self,
            who=who,
            skill=self.skill if called or self.skill in names else names[0],
            called=called,
            fortune=self.fortune and sheet.fortune > 0,
            late_fortune=self.late_fortune and sheet.fortune > 0 and not self.fortune,
        )

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        spot, key, _ = Pick.read(pick)
        if spot in (Spot.TOKEN, Spot.CARD) and key in table.present() and viewer.plays(key):
            return Check(who=key, skill=self.skill, difficulty=self.difficulty)
        return None

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        attempt, sheet = self.attempt(table), table.sheets.get(self.who)
        shown = self.difficulty is not None and viewer.sees_odds(self.who)
        mine = forms.people(table, filter(viewer.plays, table.present()))
        who = forms.select("who", "Who", self.who, (*[Choice("", "No character")] * viewer.gm, *mine))
        value = forms.number("value", "Value", self.value, attempt.value.base)
        skill = skill_control(table, sheet, self.skill) if sheet else value
        lucky = forms.chance(shown, lambda: replace(self, fortune=True).attempt(table).chance)
        usual = self.usual_shots(table)
        groups = (
            *forms.group(
                who if len(who.choices) > 1 else hidden("who", self.who),
                hidden("skill", self.skill) if self.called else skill,
                *(hidden(name, True) for name in ("called", "late_fortune") if getattr(self, name)),
            ),
            *forms.group(
                forms.number("difficulty", "Difficulty", self.difficulty, "none"),
                forms.modifier(self.modifier),
                None if attempt._has_free_fortune else forms.fortune(sheet, self.fortune, lucky),
            ),
            *(forms.group(self.shot_control(table, usual)) if sheet and sheet.is_up else ()),
            *(forms.group(value, self.exact_control(table), more=True) if sheet else ()),
        )
        takes_turn = self.shots_taken(table) > 0
        panel = Panel(
            "Check",
            (say("{}, {}", sheet, attempt.value.brief),) if sheet else (),
            groups,
            Odds(attempt.chance, "to succeed") if shown else None,
            self.warnings(table, viewer) if takes_turn else (),
            blocked=self.not_yet(table, viewer) if takes_turn else "",
            rollers=(self.who,),
        )
        return self._with_rules(
            panel, table, viewer, lambda check: forms.chance(shown, lambda: check.attempt(table).chance)
        )

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        if not self.who:
            return type(self)(value=self.value, difficulty=self.difficulty, modifier=self.modifier)
        viewer.must_play(table, self.who)
        if self.shots_taken(table):
            self.on_own_shot(table, viewer)
        call = table.sheets[self.who].call
        difficulty = call.difficulty if self.called and call else self.difficulty
        return replace(self, difficulty=difficulty, uses=self._players_uses(table))


class CallForCheck(Action, kw_only=True, frozen=True):
    """Leaves a note on each sheet, so that play goes on while the players roll."""

    KIND: ClassVar[str] = "call"
    TOPIC: ClassVar[str] = "other"

    heroes: tuple[str, ...] = ()
    skill: limits.ShortText = ""
    difficulty: limits.Signed | None = None
    withdraw: bool = False

    def resolve(self, play: FengShuiPlay) -> None:
        sheets = [play.table.sheet(key, "heroes") for key in dict.fromkeys(self.heroes)]
        if not sheets or not all(sheet.is_hero for sheet in sheets):
            raise Refusal("Pick the heroes who make the check.", "heroes")
        if self.withdraw:
            if not all(sheet.call for sheet in sheets):
                raise Refusal("That check is no longer called for.")
            play.story.tell("The GM no longer needs a check from {}.", listed(*sheets))
        elif not self.skill.strip():
            raise Refusal("Pick the skill.", "skill")
        else:
            play.story.tell("The GM calls for {} from {}.", self.skill.strip(), listed(*sheets))
        for sheet in sheets:
            sheet.call = None if self.withdraw else Call(self.skill.strip(), self.difficulty)

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        skill = self.skill or next(iter(_party_skills(table)), "")
        return replace(self, heroes=forms.among(self.heroes, party(table)), skill=skill, withdraw=False)

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        key = Pick.read(pick).key
        return replace(self, heroes=forms.toggled(self.heroes, key)) if key in party(table) else None

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        def hero(key: str) -> Choice:
            attempt = Check(who=key, skill=self.skill, difficulty=self.difficulty).attempt(table)
            shown = self.difficulty is not None and viewer.sees_odds(key)
            return Choice(key, table.sheets[key].name, forms.chance(shown, lambda: attempt.chance))

        skills = tuple(Choice(name, name) for name in dict.fromkeys([*_party_skills(table), self.skill]))
        groups = (
            *forms.group(forms.chips("heroes", "From", self.heroes, map(hero, party(table)))),
            *forms.group(
                forms.select("skill", "Skill", self.skill, skills),
                forms.number("difficulty", "Difficulty", self.difficulty, "none"),
            ),
        )
        blocked = "" if self.heroes else "Pick the heroes."
        return Panel("Call for a check", groups=groups, submit="Call for it", blocked=blocked)


def party(table: FengShuiTable) -> list[str]:
    return [key for key in standing(table) if table.sheets[key].is_hero]


def skill_control(table: FengShuiTable, sheet: FengShuiSheet, skill: str) -> Control:
    names = dict.fromkeys(value.label for value, _ in values.checkable(sheet, table.rules))
    choices = tuple(Choice(name, values.skill_value(table, sheet, name).brief) for name in names)
    return forms.select("skill", "Skill", skill, choices)


def _party_skills(table: FengShuiTable) -> list[str]:
    known = [pair for key in party(table) for pair in values.checkable(table.sheets[key], table.rules)]
    known.sort(
        key=lambda pair: (pair[1] is not None or pair[0].label == values.UNSKILLED, natural_order(pair[0].label))
    )
    return list(dict.fromkeys(value.label for value, _ in known))
