"""What an action tells the log: a sentence, then the faces, then the arithmetic."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from rulebook.lines import Line, Named, Sayable, say


class Mark(StrEnum):
    PLAIN = ""
    PLUS = "plus"  # a swerve's positive side
    MINUS = "minus"
    ADDED = "added"  # a helper's die that counts, a Fortune die
    DRAMA = "drama"
    FADED = "faded"  # rolled, but not counted


class Die(Struct, frozen=True, omit_defaults=True):
    face: int
    sides: int = 6
    mark: Mark = Mark.PLAIN


class Cluster(Struct, frozen=True, omit_defaults=True):
    """Dice drawn together: a set (`boxed`), or one side of a swerve after its `sign`."""

    dice: tuple[Die, ...]
    sign: str = ""
    boxed: bool = False


class Roll(Struct, frozen=True, omit_defaults=True):
    who: str
    clusters: tuple[Cluster, ...]
    result: str = ""  # "20", "4 matches", "swerve +5"
    label: Line = ()
    typed: bool = False
    telling: bool = True  # it gives away the roller's numbers, as the size of a pool does


class Detail(Struct, frozen=True, omit_defaults=True):
    """A line of arithmetic, for those who may see the numbers of everyone in `about` (None: the cast)."""

    line: Line
    about: tuple[str, ...] | None = None


class Trial(Struct, frozen=True):
    """The chance that `who` had, and how it went, both before any re-roll or late Fortune."""

    who: str
    chance: float | None  # None if there were too many dice to calculate
    success: bool


class Spent(Struct, frozen=True):
    who: str
    resource: str
    amount: int


def _spent_in_all(spent: Iterable[Spent]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for each in spent:
        totals[each.resource] += each.amount
    return totals


class _Hit(Struct, frozen=True, omit_defaults=True):
    """A blow that landed. `harm` is in the game's own unit, and `dropped` counts those of a crowd who fell to it."""

    by: str
    to: str
    harm: int = 0
    dropped: int = 0


class Story(Struct, omit_defaults=True):
    sentence: Line = ()
    rolls: list[Roll] = []
    details: list[Detail] = []
    trials: list[Trial] = []
    spent: list[Spent] = []
    defeated: list[str] = []
    flags: list[str] = []  # facts that the game wants back when it offers follow-ups, such as "missed"
    folded: bool = False  # so many rolls that the entry opens to show them
    hits: list[_Hit] = []

    def tell(self, pattern: str, *values: Sayable) -> None:
        """Add a sentence."""
        self.sentence += ((" ",) if self.sentence else ()) + say(pattern, *values)

    def explain(self, line: Line | str, about: list[Named] | None = None) -> None:
        keys = None if about is None else tuple(named.key for named in about)
        self.details.append(Detail(say("{}", line), keys))
