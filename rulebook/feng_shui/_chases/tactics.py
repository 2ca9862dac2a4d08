"""How a careful driver drives in self-play."""

from collections.abc import Collection

from msgspec.structs import replace

from rulebook.feng_shui._chases import moves, road
from rulebook.feng_shui._chases.driving import Driving
from rulebook.feng_shui._chases.manoeuvre import Manoeuvre
from rulebook.feng_shui._sentences.attack_odds import strike_odds
from rulebook.feng_shui.state import FengShuiTable


def driven_with_care(table: FengShuiTable, usual: Driving, careful: Collection[str]) -> Driving:
    """The target and the move that come nearest to stopping a vehicle. Mooks drive as their form has it."""
    if not (isinstance(usual, Manoeuvre) and usual.who in careful):
        return usual
    own = usual.own(table).key
    choices = [
        replace(usual, targets=(target,), move=move, counts={})
        for target in moves.worth_chasing(table, own)
        for move in moves.allowed(table, own, (target,))
    ]
    return max(choices, key=lambda choice: _worth(table, choice, own)) if len(choices) > 1 else usual


def _worth(table: FengShuiTable, manoeuvre: Manoeuvre, own: str) -> float:
    """The share of the target's remaining points that it would take, less that of the driver's own."""
    (target,) = manoeuvre.targets
    strike = manoeuvre.whole_strike(table)
    if not (odds := strike_odds(strike)):
        return 0
    group = road.mook_drivers(table, target)
    gain = odds.hit / max(group.mooks, 1) if group else min(odds.mean_wounds / _points_left(table, target), odds.hit)
    return gain - odds.hit * manoeuvre.bump(table, strike).total / _points_left(table, own)


def _points_left(table: FengShuiTable, vehicle: str) -> int:
    return max(road.limit_of(table, vehicle) - table.fighters[vehicle].chase_points, 1)
