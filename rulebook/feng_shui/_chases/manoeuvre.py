"""One driver's roll against one or more vehicles."""

from typing import Any, ClassVar, Self

from msgspec.structs import replace

from rulebook.action import Action
from rulebook.controls import Choice, Control, Odds, Panel, hidden
from rulebook.feng_shui import settings
from rulebook.feng_shui._chases import form, moves, road
from rulebook.feng_shui._chases.driving import Driving
from rulebook.feng_shui._chases.moves import Move
from rulebook.feng_shui._chases.volley import DriversVolley
from rulebook.feng_shui._circumstances import Circumstances
from rulebook.feng_shui._sentences.attack_odds import hit_chance, strike_odds
from rulebook.feng_shui.actions._blows import Blow, Swing
from rulebook.feng_shui.actions._opening import new_attack
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.rolls import dodging
from rulebook.feng_shui.rolls.checks import tell_extremes
from rulebook.feng_shui.rolls.dodging import Dodges
from rulebook.feng_shui.rolls.strike import Strike
from rulebook.feng_shui.sheet import MookCount
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable
from rulebook.lines import Figure, percent, say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer


class Manoeuvre(Driving, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "manoeuvre"

    targets: tuple[str, ...] = ()
    several: bool = False  # clicks on cards add targets instead of replacing them
    counts: dict[str, MookCount] = {}  # how many of a mook group's vehicles, if not one
    fortune: bool = False
    late_fortune: bool = False
    dodge: tuple[str, ...] = ()
    dodge_fortune: tuple[str, ...] = ()
    stunt: bool = False

    def aimed_at(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.targets))

    def rescued(self, key: str) -> Self | None:
        return replace(self, late_fortune=True)

    def is_rescued(self) -> bool:
        return self.late_fortune

    def dodges_of(self, key: str) -> Dodges:
        return Dodges(int(key in self.dodge), int(key in self.dodge_fortune))

    def with_dodges(self, key: str, dodges: Dodges) -> Self:
        dodge, lucky = ([each for each in keys if each != key] for keys in (self.dodge, self.dodge_fortune))
        return replace(self, dodge=(*dodge, *[key] * dodges.count), dodge_fortune=(*lucky, *[key] * dodges.lucky))

    def count(self, table: FengShuiTable, key: str) -> int:
        return self.counts.get(key, 1) if road.mook_drivers(table, key) else 1

    def roll_at(self, table: FengShuiTable, targets: tuple[str, ...]) -> Circumstances:
        heads, fortune = sum(self.count(table, key) for key in targets), (self.who,) * self.fortune
        return replace(
            super().roll_at(table, targets), heads=heads, is_stunt=self.stunt, fortune=fortune, dodgers=self.dodge
        )

    def whole_strike(self, table: FengShuiTable) -> Strike:
        strike, rules = self.strike(table, self.aimed_at()), table.rules
        counts, stunt = [self.count(table, key) for key in self.aimed_at()], settings.STUNT.of(rules) * self.stunt
        heads = sum(counts)
        value = strike.value.plus(-heads * settings.PER_TARGET.of(rules) * (heads > 1), f"for {heads} targets")
        guards = tuple(
            replace(guard, defense=guard.defense.plus(stunt, "stunt"), count=count)
            for guard, count in zip(strike.guards, counts, strict=True)
        )
        return replace(strike, value=value, guards=guards, fortune=self.fortune)

    def swings(self, table: FengShuiTable) -> list[Swing]:
        return [Swing("manoeuvre", road.DRIVING, self.whole_strike(table))]

    def chance(self, table: FengShuiTable, rerolled: bool = True) -> float | None:
        return hit_chance(self.whole_strike(table), rerolled)

    def check_choices(self, table: FengShuiTable) -> None:
        if table.sheets[self.who].is_mooks:
            raise Refusal("Mooks drive in a volley, with a roll for each.")
        if not {*self.dodge, *self.dodge_fortune} <= set(self.targets):
            raise Refusal("Only a target of the manoeuvre can dodge it.", "dodge")
        for key in self.aimed_at():
            if (group := road.mook_drivers(table, key)) and not 1 <= self.count(table, key) <= group.mooks:
                left = Figure(str(group.mooks), (group.key,), "all")
                raise Refusal(say("Aim at from 1 to {} of {}.", left, group), f"counts.{key}")

    def remark(self, play: FengShuiPlay, blows: list[Blow]) -> None:
        ((_, rolled),) = blows
        if rolled.success and self.stunt:
            play.story.tell("The stunt comes off.")
        elif rolled.success and rolled.outcome >= settings.FREE_STUNT.of(play.table.rules):
            play.story.tell("It earns a free stunt.")
        tell_extremes(play.story, rolled)

    def aimed(self, table: FengShuiTable, key: str) -> Self:
        if not self.several:
            return replace(self, targets=(key,))
        return replace(self, targets=forms.toggled(self.targets, key))

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        who = self.actor(table, viewer) if table.fight else ""
        own = road.driven_by(table, who)
        rivals = road.rivals(table, own) if own else []
        if not rivals or (self.who and who != self.who):
            return new_attack(who).settled(table, viewer)
        sheet = table.sheets[who]
        if sheet.is_mooks:
            return DriversVolley(who=who).settled(table, viewer)
        usual = table.usual_target(who, moves.worth_chasing(table, own) or rivals)
        first, *others = forms.among(self.targets, rivals) or (usual,)
        move = self.move if self.move in moves.allowed(table, own, (first,)) else moves.fitting(table, own, first)
        targets = (first, *(key for key in others if self.several and not moves.obstacle(table, own, key, move)))
        draft = replace(self, who=who, move=move, targets=targets)
        dodgers = draft.dodgers(table) if viewer.gm else {}
        dodge = forms.among(self.dodge, dodgers)
        return replace(
            draft,
            counts=draft._counts_within(table, viewer),
            fortune=self.fortune and sheet.fortune > 0,
            late_fortune=self.late_fortune and sheet.fortune > 0 and not self.fortune,
            dodge=dodge,
            dodge_fortune=forms.among(self.dodge_fortune, [key for key in dodge if dodgers[key].fortune]),
            ask=forms.among(self.ask, draft.askable(table, viewer)),
        )

    def _counts_within(self, table: FengShuiTable, viewer: Viewer | None) -> dict[str, int]:
        """A form that capped them would tell a player how many mooks are left."""
        counts = {}
        for key in self.aimed_at():
            if group := road.mook_drivers(table, key):
                count = max(self.count(table, key), 1)
                counts[key] = min(count, group.mooks) if viewer is None or viewer.sees_numbers(group.key) else count
        return counts

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        sheet, strike, shown = table.sheets[self.who], self.whole_strike(table), self.shows_odds(table, viewer)

        def chance_if(**changes: Any) -> str:
            return forms.chance(shown, lambda: replace(self, **changes).chance(table))

        own = self.own(table).key
        others = [key for key in road.rivals(table, own) if not moves.obstacle(table, own, key, self.made(table))]
        counts = (
            forms.number(f"counts.{key}", f"How many of {group.name}", self.count(table, key))
            for key in self.targets
            if (group := road.mook_drivers(table, key))
        )
        several = forms.toggle("several", "Several targets" if self.several else "+ Targets", self.several)
        groups = (
            *forms.group(hidden("who", self.who), hidden("targets", self.targets), self._moves(table, shown)),
            *forms.group(*counts),
            *forms.group(
                forms.fortune(sheet, self.fortune, chance_if(fortune=True)),
                forms.toggle("late_fortune", f"{sheet.fortune_name} after a miss", True) if self.late_fortune else None,
                *self._dodges(table, viewer, shown),
                form.ask_chips(self, table, viewer),
                forms.toggle("stunt", "Stunt", self.stunt, chance_if(stunt=True)),
                several if len(others) > 1 else None,
            ),
            *forms.group(self.shot_control(table, self.usual_shots(table))),
            *form.overrides(self, table, viewer),
        )
        panel = Panel(
            self.made(table).label,
            form.headline(self, table, viewer, strike),
            groups,
            self._odds(table, strike) if shown else None,
            self.warnings(table, viewer),
            blocked=self.not_yet(table, viewer),
            rollers=(self.who,),
        )
        return self._with_rules(panel, table, viewer, lambda draft: draft._note(table) if shown else "")

    def _note(self, table: FengShuiTable) -> str:
        """With the points, since most rules of a chase change nothing else."""
        chances = strike_odds(self.whole_strike(table))
        if chances is None:
            return ""
        return percent(chances.hit) + f", {chances.mean_wounds:.1f} points" * bool(chances.wounds)

    def _moves(self, table: FengShuiTable, shown: bool) -> Control:
        def note(move: Move) -> str:
            chances = strike_odds(replace(self, move=move).whole_strike(table)) if shown else None
            return f"{chances.mean_wounds:.1f} points" if chances and chances.wounds else ""

        return form.move_control(self, table, note)

    def _odds(self, table: FengShuiTable, strike: Strike) -> Odds:
        chances, bump = strike_odds(strike), self.bump(table, strike).total
        if chances is None:
            return Odds(None, "to succeed")
        details = [form.mean_points(strike, chances.mean_wounds)] * bool(chances.wounds)
        details += [f"a Bump of {bump} if it hits"] * (bump > 0)
        return Odds(chances.hit, "to succeed", detail=" · ".join(details))

    def _dodges(self, table: FengShuiTable, viewer: Viewer, shown: bool) -> tuple[Control | None, ...]:
        def choice(key: str, label: str, dodges: Dodges) -> Choice:
            return Choice(key, label, forms.chance(shown, lambda: self.with_dodges(key, dodges).chance(table)))

        dodgers, alone = self.dodgers(table) if viewer.gm else {}, len(self.targets) == 1
        plain = (
            choice(key, "Dodge" if alone else f"{driver.name} dodges", Dodges(1, self.dodges_of(key).lucky))
            for key, driver in dodgers.items()
        )
        lucky = (
            choice(key, f"with {driver.name}’s {driver.fortune_name}", Dodges(1, 1))
            for key, driver in dodgers.items()
            if key in self.dodge and driver.fortune
        )
        return forms.chips("dodge", "", self.dodge, plain), forms.chips("dodge_fortune", "", self.dodge_fortune, lucky)

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        table.running_fight()
        self.on_own_shot(table, viewer)
        for key in self.aimed_at():
            road.in_the_chase(table, key)
        asked = (key for key in self.aimed_at() if dodging._is_asked(table, key))
        counts = self._counts_within(table, None)
        return replace(
            self,
            counts=counts,
            dodge=(),
            dodge_fortune=(),
            defense=None,
            ask=tuple(asked),
            uses=self._players_uses(table),
        )
