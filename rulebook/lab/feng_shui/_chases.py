"""One manoeuvre in a chase."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rulebook.feng_shui import odds
from rulebook.lab.answers import Chart, Column, Facts, Figure, Report, Series, Shape, Unit
from rulebook.lab.feng_shui.attacks import SPAN


@dataclass(frozen=True)
class Manoeuvre:
    driving: int
    against: int
    power: int
    resist: int
    fortune: bool = False

    def facts(self) -> Facts:
        chances = self._odds()
        return {"success": chances.hit, "mean_points": chances.mean_wounds}

    def report(self) -> Report:
        both = [self, replace(self, fortune=not self.fortune)]
        values = range(self.driving - SPAN, self.driving + SPAN + 1)

        def chart(title: str, figure: Callable[[odds.AttackOdds], float], unit: Unit) -> Chart:
            series = [Series(each._name, [figure(replace(each, driving=v)._odds()) for v in values]) for each in both]
            return Chart(title, Shape.LINES, f"Driving, against {self.against}", values, series, unit, self.driving)

        return Report(
            f"Driving {self.driving} against {self.against}",
            [each._column() for each in both],
            [
                chart("Succeeds", lambda chances: chances.hit, Unit.CHANCE),
                chart("Mean points, misses included", lambda chances: chances.mean_wounds, Unit.AMOUNT),
            ],
            "A ram deals these as both Chase and Condition Points. The rammer’s Bump is left out.",
        )

    @property
    def _name(self) -> str:
        return "With Fortune" if self.fortune else "No Fortune"

    def _odds(self) -> odds.AttackOdds:
        return odds.attack(odds.Attack(self.driving, self.against, self.power, (self.resist,), self.fortune))

    def _column(self) -> Column:
        chances = self._odds()
        figures = [Figure("Succeeds", chances.hit), Figure("Mean points", chances.mean_wounds, Unit.AMOUNT)]
        return Column(self._name, figures)
