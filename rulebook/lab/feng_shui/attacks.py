"""Hits, wounds and jams; when to spend Fortune; and the spread of easy damage."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter

from rulebook.distribution import Distribution
from rulebook.feng_shui import odds
from rulebook.lab.answers import Chart, Column, Facts, Figure, Report, Series, Shape, Unit
from rulebook.lab.feng_shui._worded import ASSUMED, Worded
from rulebook.lines import percent
from rulebook.refusal import Refusal

SPAN = 8
BEST_FORTUNE_DIE = 6


@dataclass(frozen=True)
class Attack:
    value: int
    defense: int
    damage: int
    toughness: int
    fortune: bool = False
    reload: int | None = None

    def facts(self) -> Facts:
        return self._facts(self._odds())

    def _facts(self, chances: odds.AttackOdds) -> Facts:
        facts = {"hit": chances.hit, "malfunction": chances.malfunction, "mean_wounds": chances.mean_wounds}
        return facts if self.reload is None else {**facts, "jam": self._jam(chances)}

    def report(self) -> Report:
        both = [replace(self, fortune=fortune) for fortune in (self.fortune, not self.fortune)]
        values = range(self.value - SPAN, self.value + SPAN + 1)

        def line(name: str, attack: Attack, figure: Callable[[odds.AttackOdds], float]) -> Series:
            return Series(name, [figure(replace(attack, value=value)._odds()) for value in values])

        def chart(title: str, series: list[Series], unit: Unit = Unit.CHANCE) -> Chart:
            axis = f"Attack, against Defense {self.defense}"
            return Chart(title, Shape.LINES, axis, values, series, unit, marked=self.value)

        trouble = [line("Malfunction", self, lambda chances: chances.malfunction)]
        if self.reload is not None:
            trouble.append(line(f"Jam, with Reload {self.reload}", self, self._jam))
        wounds = [line(each._name, each, lambda chances: chances.mean_wounds) for each in both]
        return Report(
            f"Attack {self.value} against Defense {self.defense}",
            [each._column(each._name, each._odds()) for each in both],
            [
                chart("Hits", [line(each._name, each, lambda chances: chances.hit) for each in both]),
                chart("Mean wounds, misses included", wounds, Unit.AMOUNT),
                chart("Gun trouble", trouble),
            ],
            "Under simple malfunction, a gun that misses on a negative swerve or boxcars malfunctions. "
            "It jams if it then fails a Reload check, or always if your table skips that check.",
        )

    @property
    def _name(self) -> str:
        return "With Fortune" if self.fortune else "No Fortune"

    @property
    def _roll(self) -> odds.Attack:
        return odds.Attack(self.value, self.defense, self.damage, (self.toughness,), self.fortune)

    def _odds(self) -> odds.AttackOdds:
        return odds.attack(self._roll)

    def _jam(self, chances: odds.AttackOdds) -> float:
        return chances.malfunction * odds.reload_fails(self.reload or 0)

    def _column(self, name: str, chances: odds.AttackOdds) -> Column:
        figures = [
            Figure("Hits", chances.hit),
            Figure("Mean wounds", chances.mean_wounds, Unit.AMOUNT),
            Figure("Malfunctions", chances.malfunction),
        ]
        return Column(name, figures + [Figure("Jams", self._jam(chances))] * (self.reload is not None))


class _WordedAttack:
    """An attack under rules in plain words, beside the same one without them."""

    def __init__(self, plain: Attack, worded: Worded) -> None:
        self.plain, self.worded, self.rules = plain, worded, worded.rules()

    def facts(self) -> Facts:
        return self.plain._facts(self._odds())

    def report(self) -> Report:
        plain, ruled = self.plain, f"With the rule{'s' * (len(self.worded.texts) > 1)}"
        columns = [plain._column(ruled, self._odds()), plain._column("Without", plain._odds())]
        values = range(plain.value - SPAN, plain.value + SPAN + 1, 2)  # each reads the sentences for every Outcome
        rolls = [replace(plain, value=value)._roll for value in values]
        with_rules = [found for roll in rolls if (found := self.worded.chances(self.rules, roll))]
        lines = {ruled: with_rules, "Without": list(map(odds.attack, rolls))}

        def chart(title: str, figure: Callable[[odds.AttackOdds], float], unit: Unit) -> Chart:
            series = [Series(name, list(map(figure, line))) for name, line in lines.items()]
            axis = f"Attack, against Defense {plain.defense}"
            return Chart(title, Shape.LINES, axis, values, series, unit, marked=plain.value)

        charts = (
            ("Hits", attrgetter("hit"), Unit.CHANCE),
            ("Mean wounds, misses included", attrgetter("mean_wounds"), Unit.AMOUNT),
        )
        return Report(
            f"{self.worded.skill} {plain.value} against Defense {plain.defense}" + ", with Fortune" * plain.fortune,
            columns,
            [chart(*each) for each in charts if len(with_rules) == len(rolls)],
            ASSUMED,
        )

    def _odds(self) -> odds.AttackOdds:
        if found := self.worded.chances(self.rules, self.plain._roll):
            return found
        raise Refusal(
            f"{', '.join(self.worded.texts)}: the lab can’t work out this attack exactly. Its wounds depend on "
            "too many dice, or on a rule’s own harm, free attack or second re-roll."
        )


@dataclass(frozen=True)
class Fortune:
    """Spending before the roll, beside waiting for a failure that the die could still save."""

    value: int
    defense: int

    def facts(self) -> Facts:
        return {
            "without": self._success(self.value, fortune=False),
            "success": self._success(self.value, fortune=True),
            "spent_after": self._spent_after(self.value),
        }

    def report(self) -> Report:
        values = range(self.value - SPAN, self.value + SPAN + 1)
        axis = f"Value, against {self.defense}"
        success = Figure("Succeeds", self._success(self.value, fortune=True))
        lines = [
            Series(name, [self._success(value, fortune) for value in values])
            for name, fortune in (("With Fortune", True), ("No Fortune", False))
        ]
        spent = [
            Series("Before the roll", [1.0] * len(values)),
            Series("After a failure", [self._spent_after(value) for value in values]),
        ]
        return Report(
            f"Fortune on {self.value} against {self.defense}",
            [
                Column("Before the roll", [Figure("The point is spent", 1.0), success]),
                Column("After a failure", [Figure("The point is spent", self._spent_after(self.value)), success]),
            ],
            [
                Chart("The point is spent", Shape.LINES, axis, values, spent, marked=self.value),
                Chart("Succeeds", Shape.LINES, axis, values, lines, marked=self.value),
            ],
            f"Without Fortune the chance is {percent(self._success(self.value, fortune=False))}. Waiting succeeds "
            f"as often as spending first, and spends the point only on a failure by {BEST_FORTUNE_DIE} or less.",
        )

    def _success(self, value: int, fortune: bool) -> float:
        return odds.check(value, self.defense, fortune).success

    def _spent_after(self, value: int) -> float:
        return odds.swerve().chance(lambda swerve: 0 < self.defense - value - swerve <= BEST_FORTUNE_DIE)


@dataclass(frozen=True)
class EasyDamage:
    damage: int
    toughness: int

    def facts(self) -> Facts:
        return {
            name.lower(): {figure.label.lower().replace(" ", "_"): figure.value for figure in self._figures(spread)}
            for name, spread in self._spreads().items()
        }

    def report(self) -> Report:
        spreads = self._spreads()
        drawn = [dealt for each in spreads.values() for dealt, chance in each.chances().items() if chance > 2e-3]
        amounts = range(min(drawn), max(drawn) + 1)
        wounds = range(1, max(max(drawn) - self.toughness, 5) + 1)
        exactly = [Series(name, [each.chance_of(dealt) for dealt in amounts]) for name, each in spreads.items()]
        at_least = [
            Series(name, [odds.hazard(each, self.toughness + least - 1).any_wounds for least in wounds])
            for name, each in spreads.items()
        ]
        return Report(
            f"Easy damage {self.damage} against Toughness {self.toughness}",
            [Column(name, self._figures(each)) for name, each in spreads.items()],
            [
                Chart("Damage dealt", Shape.BARS, "Damage", amounts, exactly),
                Chart("At least this many wounds", Shape.LINES, "Wounds", wounds, at_least),
            ],
            "Swerved is the listed damage plus a swerve. Random is three exploding dice, whatever is listed. "
            f"With easy damage off, this hazard always deals {max(self.damage - self.toughness, 0)}.",
        )

    def _spreads(self) -> dict[str, Distribution[int]]:
        return {"Swerved": odds.swerved_damage(self.damage), "Random": odds.random_damage()}

    def _figures(self, spread: Distribution[int]) -> list[Figure]:
        wounds = odds.hazard(spread, self.toughness)
        return [
            Figure("Mean wounds", wounds.mean_wounds, Unit.AMOUNT),
            Figure("Any wounds", wounds.any_wounds),
            Figure("Mean damage", spread.mean(int), Unit.AMOUNT),
        ]
