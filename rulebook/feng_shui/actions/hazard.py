"""Damage from something that has no sheet."""

from contextlib import nullcontext
from typing import ClassVar, Self

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Choice, Control, Group, Odds, Panel, Widget, hidden
from rulebook.distribution import ALMOST_CERTAIN, ALMOST_IMPOSSIBLE, Distribution, certainly
from rulebook.feng_shui import odds, shots, values, wounds
from rulebook.feng_shui._chases import points
from rulebook.feng_shui._circumstances import Circumstances, OnRoad, RollKind, Uses
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import choices
from rulebook.feng_shui._sentences.hazard_odds import hazard_odds
from rulebook.feng_shui._sentences.rolling import must_be_on_offer
from rulebook.feng_shui.book import DamageMethod
from rulebook.feng_shui.house_rules import variant
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick
from rulebook.feng_shui.rolls.checks import Attempt
from rulebook.feng_shui.rolls.swerve import ExplodingPool, Swerve, SwerveThrow, dice_of
from rulebook.feng_shui.sheet import FengShuiSheet, MookCount
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable
from rulebook.feng_shui.values import Sum
from rulebook.lines import counted, listed, say
from rulebook.refusal import Refusal
from rulebook.story import Cluster, Mark, Roll, Trial
from rulebook.viewer import Viewer

_RANDOM_DICE = 3
_METHODS = {DamageMethod.SWERVED: "Swerved", DamageMethod.RANDOM: "Random", DamageMethod.FIXED: "Fixed"}


class Hazard(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "hazard"

    targets: tuple[str, ...] = ()
    counts: dict[str, MookCount] = {}  # how many of each mook group are caught, if not one
    listed: limits.ShortText = ""  # a hazard from the campaign's list
    name: limits.ShortText = ""
    method: DamageMethod | None = None  # None is the first that the rules have
    damage: limits.Count | None = None
    modifier: limits.Signed = 0
    difficulty: limits.Signed | None = None  # of a defence roll, if there is one
    defense: limits.Count | None = None
    toughness: limits.Count | None = None
    fortune: tuple[str, ...] = ()  # victims who spend it on their defence
    late_fortune: tuple[str, ...] = ()
    uses: Uses | None = None
    crash: str = ""  # the vehicle whose crash this is

    def rescued(self, key: str) -> Self:
        return replace(self, late_fortune=(*self.late_fortune, key))

    def way(self, table: FengShuiTable) -> DamageMethod:
        return self.method or variant(table.rules).damage_methods[0]

    def base(self, table: FengShuiTable) -> int | None:
        if self.way(table) is DamageMethod.RANDOM:
            return 0
        return variant(table.rules).hazards().get(self.listed) if self.damage is None else self.damage

    def resolve(self, play: FengShuiPlay) -> None:
        with points.dealing_with_crash(play.table, self.crash) if self.crash else nullcontext():
            self._strike(play)

    def _strike(self, play: FengShuiPlay) -> None:
        table, book = play.table, variant(play.table.rules)
        victims = [table.sheet(key, "targets") for key in dict.fromkeys(self.targets)]
        if not victims:
            raise Refusal("Pick who is hurt.", "targets")
        if self.way(table) not in book.damage_methods or (
            self.difficulty is not None and not book.hazards_allow_defence
        ):
            raise Refusal("Without Easy damage, a hazard has no dice and no defence roll.")
        if self.difficulty is None and (self.fortune or self.late_fortune):
            raise Refusal("Fortune can only go on a defence roll.", "fortune")
        play.involve(*victims)
        must_be_on_offer(self._roll(table, victim) for victim in victims)
        # The form's figure, before any offer is paid for.
        chances = self._chances(table, victims[-1]) if self._has_dice(table) and self.base(table) is not None else None
        damage = self._roll_damage(play)
        taken, rolls = zip(*(self._taken(play, victim, damage) for victim in victims), strict=True)
        harms = referee(play).soften(list(zip(victims, taken, strict=True)), rolls)
        if self._has_dice(table):
            self._keep_chance(play, victims[-1], damage, harms[-1][1], chances)
        harm = (
            say("{} of {}", amount, victim)
            if victim.is_mooks
            else say("{} for {}", victim, wounds.wounds_figure(victim, amount))
            for victim, amount in harms
        )
        play.story.tell("{} hits {}.", self.name.strip() or self.listed or "A hazard", listed(*harm))
        for index, (victim, amount) in enumerate(harms):
            if victim.is_mooks:
                wounds.drop_mooks(play, victim, amount)
            else:  # whoever takes another victim's share is hurt twice
                wounds.wound(play, victim, amount, sum(other is victim for other, _ in harms[:index]))
        shots.move_on(play)

    def _keep_chance(
        self, play: FengShuiPlay, victim: FengShuiSheet, damage: int, taken: int, chances: odds.HazardOdds | None
    ) -> None:
        """The one that the form showed. It goes first, since the entry's sentence is about it."""
        # Late Fortune follows a failed defence, which had taken nothing off.
        rescued = victim.key in self.late_fortune and any(spent.who == victim.key for spent in play.story.spent)
        hurt = damage > self._soak(play.table, victim) if rescued else taken > 0
        play.story.trials.insert(0, Trial("", chances.any_wounds if chances else None, hurt))

    def _roll_damage(self, play: FengShuiPlay) -> int:
        base, method = self.base(play.table), self.way(play.table)
        if base is None:
            raise Refusal("Say how much damage it does.", "damage")
        damage = Sum("Damage", base)
        if method is DamageMethod.SWERVED:
            swerve = Swerve.of(*play.throw(SwerveThrow("swerved damage", "", "Damage")))
            play.story.rolls.append(Roll("", swerve.clusters, str(swerve), typed=swerve.typed, telling=False))
            damage = damage.plus(swerve.total, "swerve")
        elif method is DamageMethod.RANDOM:
            (thrown,) = play.throw(ExplodingPool("random damage", "", "Damage", _RANDOM_DICE))
            dice = (Cluster(dice_of(thrown.faces, Mark.PLUS)),) if thrown.faces else ()
            play.story.rolls.append(Roll("", dice, f"{thrown.sum} damage", typed=thrown.typed, telling=False))
            damage = Sum("Damage", thrown.sum)
        damage = damage.plus(self.modifier, "modifier")
        if damage.terms:
            play.story.explain(f"{damage} = {max(damage.total, 0)}", [])
        return max(damage.total, 0)

    def _roll(self, table: FengShuiTable, victim: FengShuiSheet) -> Circumstances:
        skill, uses = "Defense" * (self.difficulty is not None), self.uses or Uses()
        roll = Circumstances(RollKind.HAZARD, skill=skill, defending=True, uses=uses, fortune=self.fortune)
        return values._ruled(table, victim.key, replace(roll, on_road=OnRoad.CRASH) if self.crash else roll)

    def _defence(self, table: FengShuiTable, victim: FengShuiSheet) -> Attempt:
        roll = self._roll(table, victim)
        value = values.defense(table, victim, self.defense, circumstances=roll)
        return Attempt(
            f"defence {victim.key}", "Defence", victim, value, self.difficulty, victim.key in self.fortune, roll
        )

    def _taken(self, play: FengShuiPlay, victim: FengShuiSheet, damage: int) -> tuple[int, Circumstances]:
        """Wounds, or for a mook group how many drop, and the roll as it was played."""
        left = Sum("damage", damage)
        if self.difficulty is not None:
            attempt = self._defence(play.table, victim)
            rolled = attempt.roll(play, victim.key in self.late_fortune)
            attempt.record(play, rolled, say("{} defends", victim))
            if rolled.way_awful:
                play.story.explain(say("{}: a Way-Awful Failure", victim), [])
            left, roll = left.plus(-max(rolled.outcome, 0), "defence"), rolled.circumstances
        elif (roll := self._roll(play.table, victim)).rules:
            roll = replace(roll, rules=roll.rules.begun(play))
            roll.rules.finish(0, 0, True)
        if victim.is_mooks:
            return min(self.counts.get(victim.key, 1), victim.mooks) if left.total > 0 else 0, roll
        toughness = values.toughness(play.table, victim, self.toughness, circumstances=roll)
        taken = max(max(left.total, 0) - toughness.total, 0)
        play.story.explain(
            say("{}: {} − {} = {}", victim, str(left), toughness.bracketed, counted(taken, "wound")), [victim]
        )
        return taken, roll

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        book = variant(table.rules)
        targets = forms.among(self.targets, table.present())
        defended = self.difficulty is not None and book.hazards_allow_defence
        lucky = [key for key in targets if defended and table.sheets[key].fortune]
        return replace(
            self,
            targets=targets,
            listed=self.listed if self.listed in book.hazards() and self.method is not DamageMethod.RANDOM else "",
            method=self.method if self.method in book.damage_methods else book.damage_methods[0],
            difficulty=self.difficulty if defended else None,
            fortune=forms.among(self.fortune, lucky),
            late_fortune=forms.among(self.late_fortune, set(lucky) - set(self.fortune)),
        )

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        return replace(self, targets=forms.toggled(self.targets, Pick.read(pick).key))

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        book, victims = variant(table.rules), [table.sheets[key] for key in self.targets]
        blocked = "" if victims else "Pick who is hurt."
        counts = (
            forms.number(f"counts.{v.key}", f"How many of {v.name}", self.counts.get(v.key, 1))
            for v in victims
            if v.is_mooks
        )
        lucky = (self._fortune_choice(table, v, viewer) for v in victims if v.fortune and self.difficulty is not None)
        groups = (
            *forms.group(
                forms.victims(table, "Who is hurt", self.targets),
                hidden("late_fortune", self.late_fortune),
                hidden("crash", self.crash) if self.crash else None,
                *counts,
            ),
            *self._damage_groups(table),
            *forms.group(forms.chips("fortune", "", self.fortune, lucky)),
            *forms.group(
                forms.modifier(self.modifier),
                forms.number("toughness", "Their Toughness", self.toughness),
                forms.number("defense", "Their Defense", self.defense) if book.hazards_allow_defence else None,
                more=True,
            ),
        )
        shown = not blocked and self.base(table) is not None and viewer.sees_odds(*self.targets)
        cause = "The crash" if self.crash else "A hazard"
        panel = Panel(
            "Crash" if self.crash else "Hazard",
            (say("{} hits {}", cause, listed(*victims) or "those whose cards you click"),) if table.fight else (),
            groups,
            odds=self._odds(table, victims) if shown else None,
            submit="Roll" if self._has_dice(table) else "Deal the damage",
            blocked=blocked,
            rollers=("", *(victim.key for victim in victims if victim.is_hero)),
        )
        return choices.with_rules(panel, [self._roll(table, victim) for victim in victims], viewer)

    def _damage_groups(self, table: FengShuiTable) -> tuple[Group, ...]:
        book, method = variant(table.rules), self.way(table)
        hazards, is_random = book.hazards(), method is DamageMethod.RANDOM
        known = (*(Choice(name, name, str(damage)) for name, damage in hazards.items()), Choice("", "Other"))
        methods = [Choice(found, _METHODS[found]) for found in book.damage_methods]
        name = Control(Widget.TEXT, "name", "What", self.name, placeholder="A thrown chair")
        defence = forms.number("difficulty", "Defence against", self.difficulty, "none")
        return (
            *forms.group(
                forms.select("listed", "Hazard", self.listed, known) if hazards and not is_random else None,
                None if self.listed and not self.name else name,
            ),
            *forms.group(
                None if is_random else forms.number("damage", "Damage", self.damage, hazards.get(self.listed, "")),
                forms.select("method", "Method", method.value, methods) if len(methods) > 1 else None,
                defence if book.hazards_allow_defence else None,
            ),
        )

    def _fortune_choice(self, table: FengShuiTable, victim: FengShuiSheet, viewer: Viewer) -> Choice:
        attempt = replace(self, fortune=(victim.key,))._defence(table, victim)
        chance = forms.chance(viewer.sees_odds(victim.key), lambda: attempt.chance)
        return Choice(victim.key, f"{victim.name} spends {victim.fortune_name}", chance and f"defends {chance}")

    def _odds(self, table: FengShuiTable, victims: list[FengShuiSheet]) -> Odds:
        """Of the victim who was picked last, so that each can be looked at in turn."""
        victim = victims[-1]
        if (chances := self._chances(table, victim)) is None:
            return Odds(None, f"to hurt {victim.name}")
        detail = "" if victim.is_mooks else f"{chances.mean_wounds:.1f} wounds on average"
        return Odds(chances.any_wounds, f"to hurt {victim.name}", detail=detail)

    def _chances(self, table: FengShuiTable, victim: FengShuiSheet) -> odds.HazardOdds | None:
        """With all that worded rules may do to it."""
        plain, roll = self.chances(table, victim), self._roll(table, victim)
        if not roll.rules:
            return plain
        defence = None if self.difficulty is None else self._defence(table, victim)
        toughness = values.toughness(table, victim, self.toughness, circumstances=roll)
        return hazard_odds(roll.rules, plain, self._damage_spread(table), toughness, defence)

    def chances(self, table: FengShuiTable, victim: FengShuiSheet) -> odds.HazardOdds:
        damage, toughness = self._damage_spread(table), self._soak(table, victim)
        defense = values.defense(table, victim, self.defense, circumstances=self._roll(table, victim)).total
        bonuses = range(1, 7) if victim.key in self.fortune else range(1)
        cases = [
            odds.hazard(damage, toughness, None if self.difficulty is None else (defense + bonus, self.difficulty))
            for bonus in bonuses
        ]
        chance = sum(case.any_wounds for case in cases) / len(cases)
        # The spreads stop after so many sixes and the dice don't, so a far tail can look like a certainty.
        if self.way(table) is not DamageMethod.FIXED or max(damage.ways) > toughness:
            chance = max(chance, ALMOST_IMPOSSIBLE)
        if toughness >= 0 and (self.way(table) is DamageMethod.SWERVED or self.difficulty is not None):
            chance = min(chance, ALMOST_CERTAIN)
        return odds.HazardOdds(chance, sum(case.mean_wounds for case in cases) / len(cases))

    def _soak(self, table: FengShuiTable, victim: FengShuiSheet) -> int:
        roll = self._roll(table, victim)
        return 0 if victim.is_mooks else values.toughness(table, victim, self.toughness, circumstances=roll).total

    def _has_dice(self, table: FengShuiTable) -> bool:
        return self.way(table) is not DamageMethod.FIXED or self.difficulty is not None

    def _damage_spread(self, table: FengShuiTable) -> Distribution[int]:
        spreads = {DamageMethod.SWERVED: odds.swerve, DamageMethod.RANDOM: odds.random_damage}
        rolled = spreads[self.way(table)]() if self.way(table) in spreads else certainly(0)
        base = (self.base(table) or 0) + self.modifier
        return rolled.map(lambda amount: max(base + amount, 0))
