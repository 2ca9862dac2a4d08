"""Getting things back: a healing check, a rest, and a new game session's Fortune."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rulebook.action import Action
from rulebook.controls import Choice, Panel, hidden
from rulebook.feng_shui import settings, shots, values, wounds
from rulebook.feng_shui._circumstances import Circumstances, RollKind, Uses
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences.rolling import must_be_on_offer
from rulebook.feng_shui._sentences.situation import situation
from rulebook.feng_shui.actions._tending import Tending
from rulebook.feng_shui.actions.check import skill_control
from rulebook.feng_shui.actions.deed import nobody
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls.checks import Attempt, tell_extremes
from rulebook.feng_shui.sheet import FengShuiSheet, Load, Place, State
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, able, is_running, same_side, standing, verb
from rulebook.lines import Figure, listed, say
from rulebook.refusal import Refusal
from rulebook.sentences._timekeeping import awaits_a_session
from rulebook.viewer import Viewer

MEDICINE = "Medicine"


class Heal(Tending, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "heal"

    def attempt(self, table: FengShuiTable) -> Attempt:
        sheet = table.sheets[self.who]
        uses, fortune = self.uses or Uses(), (self.who,) * self.fortune
        roll = Circumstances(RollKind.CHECK, skill=self.skill or MEDICINE, uses=uses, fortune=fortune)
        value, roll = values._check(table, sheet, roll, self.value)
        return Attempt("heal", "Healing", sheet, value.plus(self.modifier, "modifier"), None, self.fortune, roll)

    def _own_roll(self, table: FengShuiTable) -> Circumstances:
        return self.attempt(table).circumstances

    def usual_shots(self, table: FengShuiTable) -> int:
        is_medicine = self.skill.casefold() in ("", MEDICINE.casefold())
        return (settings.MEDICINE_SHOTS if is_medicine else settings.ACTION_SHOTS).of(table.rules)

    def resolve(self, play: FengShuiPlay) -> None:
        table, story = play.table, play.story
        healer, patient = able(table, self.who), table.sheet(self.target, "target")
        if not patient.wounds:
            raise Refusal(say("{} has no wounds to heal.", patient), "target")
        play.involve(healer, patient)
        self.begin(play)
        attempt = self.attempt(table)
        must_be_on_offer([attempt.circumstances])
        rolled = attempt.roll(play, self.late_fortune)
        healed, before = min(max(rolled.result, 0), patient.wounds), patient.wounds
        amount = Figure(wounds.wounds_figure(patient, healed).text, (self.who, self.target), "wounds")
        story.tell("{} {} {} of {}.", healer, verb(healer, "heals"), patient, amount)
        tell_extremes(story, rolled)
        attempt.record(play, rolled)
        story.explain(say("{}: {} → {} Wound Points", patient, before, before - healed), [healer, patient])
        _set_wounds(play, patient, before - healed)
        self.finish(play, self._charged(play, self.usual_shots(table), rolled.circumstances))

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        medics = [key for key in standing(table) if viewer.plays(key) and _knows_medicine(table.sheets[key])]
        who = medics[0] if medics and not self.who and not is_running(table) else self.actor(table, viewer)
        if not who:
            return Heal()
        sheet, patients = table.sheets[who], _patients(table, viewer)
        friends = [key for key in patients if same_side(table, who, key)]
        worst = max(friends, key=lambda key: table.sheets[key].wounds, default="")
        names = [value.label for value, _ in values.checkable(sheet, table.rules)]
        medicine = next((name for name in names if name.casefold() == MEDICINE.casefold()), MEDICINE)
        return replace(
            self,
            who=who,
            target=self.target if self.target in patients else worst,
            skill=self.skill if self.skill in names else medicine,
            fortune=self.fortune and sheet.fortune > 0,
            late_fortune=self.late_fortune and sheet.fortune > 0 and not self.fortune,
        )

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        spot, key, _ = Pick.read(pick)
        if spot == Spot.CARD and key in _patients(table, viewer):
            return replace(self, target=key)
        return super().picked(table, pick, viewer)

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        if not self.who:
            return nobody("Heal")
        sheet, value = table.sheets[self.who], self.attempt(table).value
        skill = skill_control(table, sheet, self.skill)
        if not _knows_medicine(sheet):
            untrained = Choice(MEDICINE, values.skill_value(table, sheet, MEDICINE).brief)
            skill = replace(skill, choices=(untrained, *skill.choices))
        healers = forms.people(table, filter(viewer.plays, standing(table)))
        patients = [Choice("", "Nobody")] * (not self.target) + forms.people(table, _patients(table, viewer))
        groups = (
            *forms.group(
                forms.select("who", "Healer", self.who, healers),
                forms.select("target", "Patient", self.target, patients),
            ),
            *forms.group(
                skill,
                forms.modifier(self.modifier),
                forms.fortune(sheet, self.fortune),
                hidden("late_fortune", True) if self.late_fortune else None,
            ),
            *forms.group(self.shot_control(table, self.usual_shots(table))),
            *forms.group(forms.number("value", "Value", self.value, value.base), self.exact_control(table), more=True),
        )
        panel = Panel(
            "Heal",
            (say("The Action Result comes off Wound Points."),),
            groups,
            warnings=self.warnings(table, viewer),
            blocked=self.not_yet(table, viewer) or ("" if self.target else "Pick someone who is wounded."),
            rollers=(self.who,),
        )
        return self._with_rules(panel, table, viewer)

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        self.on_own_shot(table, viewer)
        if not viewer.sees_numbers(table.sheet(self.target, "target").key):
            raise Refusal("Only the GM can heal that character.", "target")
        return replace(self, uses=self._players_uses(table))


class Recover(Action, kw_only=True, frozen=True):
    """With no roll and no shots: sort out weapons and, with `heal`, lose every wound."""

    KIND: ClassVar[str] = "recover"
    TOPIC: ClassVar[str] = "recovery"

    who: tuple[str, ...] = ()
    heal: bool = False

    def resolve(self, play: FengShuiPlay) -> None:
        sheets = [play.table.sheet(key) for key in dict.fromkeys(self.who)]
        if self.heal:
            rest(play, sheets)
        tidy_up(play, sheets)
        if not play.story.sentence:
            raise Refusal("There is nothing to restore.")

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        if self.heal or is_running(table):
            raise Refusal("Only the GM can do that.")
        for key in self.who:
            viewer.must_play(table, key)
        return self


class Refill(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "refill"
    TOPIC: ClassVar[str] = "recovery"

    def resolve(self, play: FengShuiPlay) -> None:
        short = short_of_fortune(play.table)
        if _rules_await_a_session(play.table):
            play.story.tell("A new game session begins.")
        elif not short:
            raise Refusal("Nobody is short of Fortune.")
        if short:
            play.story.tell("Fortune is refilled for {}.", listed(*short))
        for sheet in short:
            change = say("{}: {} {} → {}", sheet, sheet.fortune_name.value, sheet.fortune, sheet.max_fortune)
            play.story.explain(change, [sheet])
            sheet.fortune = sheet.max_fortune
        referee(play).start_session()


def _rules_await_a_session(table: FengShuiTable) -> bool:
    return bool(table.rules.revision) and any(awaits_a_session(situation(table, key)) for key in table.present())


def short_of_fortune(table: FengShuiTable) -> list[FengShuiSheet]:
    return [sheet for sheet in table.sheets.values() if sheet.is_hero and sheet.fortune < sheet.max_fortune]


def is_hurt(sheet: FengShuiSheet) -> bool:
    return sheet.mooks < sheet.group_size if sheet.is_mooks else bool(sheet.wounds) or not sheet.is_up


def is_untidy(sheet: FengShuiSheet) -> bool:
    return any(not weapon.works or weapon.place is Place.DROPPED for weapon in sheet.weapons)


def rest(play: FengShuiPlay, sheets: list[FengShuiSheet], rejoin: bool = True) -> None:
    if hurt := list(filter(is_hurt, sheets)):
        play.story.tell("{} {} fully healed.", listed(*hurt), "is" if len(hurt) == 1 else "are")
    for sheet in hurt:
        was_up = sheet.is_up
        sheet.wounds, sheet.state, sheet.mooks = 0, State.UP, sheet.group_size
        if rejoin and not was_up:
            _rejoin(play, sheet)


def tidy_up(play: FengShuiPlay, sheets: list[FengShuiSheet]) -> None:
    if untidy := list(filter(is_untidy, sheets)):
        line = say("Weapons are reloaded, unjammed and picked up for {}.", listed(*untidy))
        if play.story.sentence:  # it is no headline for the end of a fight
            play.story.explain(line, [])
        else:
            play.story.tell("{}", line)
    for sheet in untidy:
        for weapon in sheet.weapons:
            weapon.load = Load.LOADED
            if weapon.place is Place.DROPPED:
                weapon.place = Place.STOWED if sheet.in_hand else Place.IN_HAND


def _set_wounds(play: FengShuiPlay, sheet: FengShuiSheet, left: int) -> None:
    was_up, sheet.wounds = sheet.is_up, left
    wounds.settle_state(sheet, play.table.rules)
    if sheet.is_up and not was_up:
        play.story.tell("{} is back on their feet.", sheet)
        _rejoin(play, sheet)


def _rejoin(play: FengShuiPlay, sheet: FengShuiSheet) -> None:
    if shots.is_counting(play.table):
        shots.arrive(play, [sheet.key])


def _knows_medicine(sheet: FengShuiSheet) -> bool:
    return any(skill.name.casefold() == MEDICINE.casefold() for skill in sheet.skills)


def _patients(table: FengShuiTable, viewer: Viewer) -> list[str]:
    return [key for key in table.present() if viewer.sees_numbers(key) and table.sheets[key].wounds]
