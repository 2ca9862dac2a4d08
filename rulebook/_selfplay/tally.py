"""What many playings of one fight add up to."""

from math import sqrt
from typing import Any, Self

from msgspec import Struct

Z_95 = 1.959964
FEWEST_FIGHTS = 200
MARGIN = 0.05
# A forecast stops here, however wide its margin: at so many actions in all, or so many fights of which none has ended.
MOST_WORK = 200_000
MOST_ENDLESS = 20


class Tally(Struct):
    """Every number is a sum over the fights. One that was cut off counts as not won, and has no length."""

    fights: int = 0
    wins: int = 0
    clean_wins: int = 0  # with nobody down on the party's side
    cut_off: int = 0
    actions: int = 0
    rounds: int = 0
    harm: int = 0  # to the party
    lengths: dict[int, int] = {}  # how many fights took each number of actions
    fell: dict[str, int] = {}  # by character or vehicle, like the next two
    dying: dict[str, int] = {}
    dealt: dict[str, float] = {}  # by each foe, to the party
    spent: dict[str, int] = {}  # by the party, of each resource

    def __add__(self, other: Self) -> Self:
        return type(self)(*(_sum(getattr(self, name), getattr(other, name)) for name in self.__struct_fields__))

    @property
    def win(self) -> float:
        return self.wins / self.fights if self.fights else 0

    def interval(self, z: float = Z_95) -> tuple[float, float]:
        """Wilson's, which stays honest when nearly every fight goes one way."""
        if not self.fights:
            return 0, 1
        weight = z * z / self.fights
        middle = (self.win + weight / 2) / (1 + weight)
        half = sqrt(weight * self.win * (1 - self.win) + weight * weight / 4) / (1 + weight)
        return (middle - half if self.wins else 0.0), (middle + half if self.wins < self.fights else 1.0)

    @property
    def margin(self) -> float:
        """To the further end of the interval, which is lopsided near 0 and 1."""
        low, high = self.interval()
        return max(self.win - low, high - self.win)

    @property
    def is_sharp(self) -> bool:
        return self.fights >= FEWEST_FIGHTS and self.margin <= MARGIN

    @property
    def is_settled(self) -> bool:
        return self.is_sharp or self.actions >= MOST_WORK or self.fights == self.cut_off >= MOST_ENDLESS

    @property
    def progress(self) -> float:
        """From 0 to 1, toward being settled."""
        if self.is_settled:
            return 1
        sharpness = min(self.fights / FEWEST_FIGHTS, (MARGIN / self.margin) ** 2)
        return max(sharpness, self.actions / MOST_WORK)

    @property
    def finished(self) -> int:
        return self.fights - self.cut_off

    def length(self, share: float) -> int:
        """The actions within which this share of the finished fights ended."""
        left = share * self.finished
        for actions in sorted(self.lengths):
            if (left := left - self.lengths[actions]) <= 0:
                return actions
        return max(self.lengths, default=0)


def _sum(first: Any, second: Any) -> Any:
    if not isinstance(first, dict):
        return first + second
    return {key: first.get(key, 0) + second.get(key, 0) for key in first | second}
