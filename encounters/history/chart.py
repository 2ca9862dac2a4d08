"""Each side's strength over a fight, laid out for an SVG that is 100 by 100 and stretches to fit."""

from collections.abc import Sequence
from dataclasses import dataclass

from encounters.history.replay import Step
from encounters.history.upsets import Upset
from rulebook.table import HEROES

OTHER_STYLES = 3


@dataclass(frozen=True)
class Curve:
    side: str
    style: str
    points: str
    first: float
    last: float
    dip: float | None = None  # its lowest, if that is below both ends


@dataclass(frozen=True)
class Marker:
    x: str
    entry_key: str


@dataclass(frozen=True)
class Chart:
    curves: list[Curve]
    markers: list[Marker]


def chart_of(steps: Sequence[Step], upsets: Sequence[Upset]) -> Chart:
    sides = sorted(dict.fromkeys(side for step in steps for side in step.strengths), key=lambda side: side != HEROES)
    others = [side for side in sides if side != HEROES]
    styles = {HEROES: "heroes"} | {side: f"other-{n % OTHER_STYLES}" for n, side in enumerate(others)}
    places = {step.seen.key: across(index, len(steps)) for index, step in enumerate(steps)}
    markers = [Marker(places[upset.seen.key], upset.seen.key) for upset in upsets]
    return Chart([_curve(steps, side, styles[side]) for side in sides], markers)


def across(index: int, count: int) -> str:
    return f"{100 * index / max(count - 1, 1):.2f}"


def _curve(steps: Sequence[Step], side: str, style: str) -> Curve:
    """As a share of the side at its most numerous and unharmed, so that reinforcements raise the line."""
    members = [step.strengths.get(side, {}) for step in steps]
    most = max(map(len, members))
    shares = [sum(each.values()) / most for each in members]
    points = " ".join(f"{across(n, len(steps))},{100 - 100 * share:.1f}" for n, share in enumerate(shares))
    lowest = min(shares)
    return Curve(side, style, points, shares[0], shares[-1], lowest if lowest < min(shares[0], shares[-1]) else None)
