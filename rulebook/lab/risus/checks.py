"""The chance of a check, by dice and target, with totals beside matching dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulebook.distribution import TooManyDice
from rulebook.lab.answers import Chart, Column, Facts, Figure, Report, Series, Shape
from rulebook.lab.risus._worded import LEFT_OUT, NO_RULES, Worded
from rulebook.lab.risus.matchup import FOE, HERO, ROLLED, _under, rated, seat
from rulebook.lab.risus.variants import MATCHING, Variant, rules_for
from rulebook.refusal import Refusal
from rulebook.risus.house_rules.matching.rule import A_SET, TARGET_MATCHES
from rulebook.risus.odds import matching, totals
from rulebook.risus.rolls.plan import NOBODY, Effort, Kind, Plan, Terms
from rulebook.risus.rolls.scoring import SCALE
from rulebook.risus.rolls.staging import stage
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import Cliche
from rulebook.table import Shelf

ROWS = 8
TOTALS: frozenset[Variant] = frozenset()
SETS = frozenset({MATCHING})


@dataclass(frozen=True)
class Check:
    """Asking for `matches` turns matching dice on. With those, a `target` is read as penalty dice."""

    cliche: Cliche
    variants: frozenset[Variant] = TOTALS
    target: int | None = None
    matches: int | None = None
    pump: int = 0
    _worded: Worded = NO_RULES

    def __post_init__(self) -> None:
        if self.target is not None and self.matches is not None:
            raise Refusal("Give a target or a number of matches, not both.")
        if self.target is None and not self._is_matching:
            raise Refusal("Give a target, or a number of matches.")

    def facts(self) -> Facts:
        return {"success": self._success()}

    def report(self) -> Report:
        checks = [self, replace(self, _worded=NO_RULES)] if self._worded else [self, *self._other_scoring()]
        columns = [Column(check._name, [Figure("Succeeds", check._success())]) for check in checks]
        scene = seat(self._variants, self.cliche)
        sheet = scene.table.sheets[HERO]
        pumped = f", pumped +{self.pump}," if self.pump else ""
        note = "With matching dice any set succeeds, and a target takes dice away: none at 10, one at 15."
        return Report(
            f"{scene.written(sheet, sheet.cliches[0], self.cliche.rating)}{pumped} rolls for {self._goal}",
            columns,
            self._charts(checks),
            f"The check is made outside any fight. {LEFT_OUT}" if self._worded else note,
        )

    def _charts(self, checks: list["Check"]) -> list[Chart]:
        if not (ratings := self._ratings(checks)):
            return []
        try:
            lines = [Series(check._name, [check._at(dice)._success() for dice in ratings]) for check in checks]
        except TooManyDice:  # a rule may have exact odds for the dice asked about, and none for more
            return []
        by_dice = Chart("Succeeds, by dice", Shape.LINES, "Dice", ratings, lines, marked=self.cliche.rating)
        return [by_dice, *(grid for check in checks if not self._worded for grid in check._grids(ratings))]

    @property
    def _is_matching(self) -> bool:
        return self.matches is not None or MATCHING in self.variants

    @property
    def _variants(self) -> frozenset[Variant]:
        return self.variants | SETS if self._is_matching else self.variants

    @property
    def _name(self) -> str:
        return self._worded.added_to("Matching dice" if self._is_matching else "Totals")

    @property
    def _goal(self) -> str:
        if self.target is not None:
            return f"a target of {self.target}"
        return f"{self.matches} matches" if self.matches not in (None, A_SET) else "any set"

    def _seat(self) -> Scene:
        if not self._worded:
            return seat(self._variants, self.cliche)
        counted = self._worded.read(rules_for(self._variants))
        counted.vet_check()
        scene = seat(self._variants, *[self.cliche] * (2 if self._worded.b else 1))
        if onlooker := scene.table.sheets.get(FOE):
            onlooker.shelf = Shelf.PARTY  # outside a fight, that is what makes an enemy of it
        return _under(counted, scene, in_a_fight=False)

    def _success(self) -> float:
        scene = self._seat()
        terms = Terms(matches=self.matches, method=TARGET_MATCHES) if self.matches else Terms(target=self.target)
        plan = Plan(Kind.CHECK, HERO, NOBODY, {HERO: Effort(cliche=ROLLED, pump=self.pump)}, terms)
        return float(scene.scoring.success(stage(scene, plan)))

    def _other_scoring(self) -> list["Check"]:
        """The same check scored the other way, if it can be."""
        if self.target is None:
            return []
        other = replace(self, variants=TOTALS if self._is_matching else SETS)
        try:
            other._success()
        except (Refusal, TooManyDice):
            return []
        return [other] if other._highest_rating >= self.cliche.rating else []

    @property
    def _highest_rating(self) -> int:
        # The easiest target in a grid adds a matching die.
        return (matching.MAX_DICE - 1 if self._is_matching else totals.MAX_DICE) - self.pump

    def _ratings(self, checks: list["Check"]) -> range:
        """Ratings around this one, each of which can pay for the pump and be calculated."""
        lowest = max(self.cliche.rating - ROWS // 2, min(self.pump, self.cliche.rating), 1)
        highest = min(lowest + ROWS - 1, *(check._highest_rating for check in checks))
        return range(lowest, highest + 1)

    def _at(self, dice: int) -> "Check":
        return replace(self, cliche=rated(self.cliche, dice))

    def _grids(self, ratings: range) -> list[Chart]:
        targets = sorted({*SCALE, *([] if self.target is None else [self.target])})
        by_target = [replace(self, variants=self._variants, target=target, matches=None) for target in targets]
        grids = [self._grid("Target", targets, by_target, ratings, self.target)]
        if not self._is_matching:
            return grids
        counts = sorted({*range(A_SET, 7), self.matches or A_SET})
        by_matches = [replace(self, target=None, matches=count) for count in counts]
        return [*grids, self._grid("Matches needed", counts, by_matches, ratings, self.matches)]

    def _grid(
        self, axis: str, steps: Sequence[int], checks: list["Check"], ratings: range, marked: int | None
    ) -> Chart:
        rows = [
            Series(f"({dice})", [check._at(dice)._success() for check in checks], dice == self.cliche.rating)
            for dice in ratings
        ]
        return Chart(f"{self._name}, by {axis.lower()}", Shape.GRID, axis, steps, rows, marked=marked)
