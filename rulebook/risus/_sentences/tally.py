"""Reading faces under sentences. The dice on the table and the odds both go through here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeVar

from msgspec import Struct

from rulebook.risus._sentences.dice_words import AddToTotal, Discard, Double, Faces, Help, Score
from rulebook.risus._sentences.words import Shows
from rulebook.risus.rolls.totals import helping
from rulebook.sentences._tree import Change, Need, Truth, needs, truth_given

C = TypeVar("C", bound=Change)

SUM = Score()


class Step(NamedTuple):
    """A change to someone's dice, with whatever must still be read off those dice."""

    test: Truth
    change: Change

    @property
    def is_certain(self) -> bool:
        return self.test is True and not needs(self.change)


class Recipe(Struct, frozen=True, cache_hash=True):
    """One character's dice: `count` to be thrown, beside `fixed` faces."""

    count: int
    sides: int
    steps: tuple[Step, ...] = ()
    leads: bool = True
    base: int = 0  # added to the score, as under "1d6 plus your dice"
    best_only: bool = False  # Best of Set
    fixed: Faces = ()
    extra: Faces | None = None  # the dice that were added, once that is settled

    def having(self, *kinds: type[Change]) -> list[Step]:
        return [step for step in self.steps if isinstance(step.change, kinds)]

    @property
    def scoring(self) -> Score:
        return next((step.change for step in reversed(self.steps) if isinstance(step.change, Score)), SUM)


@dataclass(slots=True)
class Fall:
    """How the dice lie for one character. It stands in for a situation, knowing only that."""

    shows: Callable[[Shows], bool]
    total: int = 0
    theirs: int = 0  # the best other total, or the target
    lead: int | None = None  # None on a check with no target
    damage: int = 0
    knows: Need = Need.FACES | Need.TOTAL
    roll_dice: Callable[[int, int, int], int] | None = None

    @property
    def fall(self) -> Self:
        return self

    @property
    def margin(self) -> int:
        return 0 if self.lead is None else abs(self.total - self.theirs)


class Count(NamedTuple):
    """Positions are among the pool's own dice followed by the added ones."""

    score: int
    counted: list[int]
    scoring: list[int]
    doubled: list[int]


def showing(faces: Faces) -> Callable[[Shows], bool]:
    return lambda test: test.fits(faces)


def active(steps: Iterable[Step], fall: Fall) -> list[Change]:
    return [step.change.given(fall) for step in steps if truth_given(step.test, fall) is True]


def active_on(recipe: Recipe, faces: Faces, *kinds: type[Change]) -> list[Change]:
    """The changes of these kinds whose tests hold for the pool's own dice."""
    steps = recipe.having(*kinds)
    if all(step.is_certain for step in steps):
        return [step.change for step in steps]
    return active(steps, Fall(showing(faces), count(recipe, [], faces).score))


def of_kind(kind: type[C], changes: Iterable[Change]) -> list[C]:
    return [change for change in changes if isinstance(change, kind)]


def count(recipe: Recipe, changes: list[Change], faces: Faces) -> Count:
    """Dice are ignored, then dropped or kept, then scored and doubled."""
    counted = list(range(len(faces)))
    for discard in sorted(of_kind(Discard, changes), key=lambda change: change.ORDER):
        counted = sorted(discard.keeps(faces, counted))
    score = recipe.scoring
    if recipe.best_only:
        scoring = Help().scores(faces, counted)
    elif recipe.leads:
        scoring = score.scores(faces, counted)
    elif helps := of_kind(Help, (step.change for step in recipe.steps)):
        scoring = helps[-1].scores(faces, counted)
    else:
        scoring = [counted[at] for at in helping(tuple(faces[at] for at in counted))]
    doubled = [at for double in of_kind(Double, changes) for at in double.picks(faces, scoring)]
    worth = score.worth if recipe.leads else score.helps
    return Count(recipe.base + sum(worth(faces[at]) for at in scoring + doubled), counted, scoring, doubled)


def additions(recipe: Recipe, shows: Callable[[Shows], bool], score: int) -> list[Change]:
    """To the total of the side that this recipe leads, whose dice score so much."""
    return active(recipe.having(AddToTotal), Fall(shows, score))


def total(recipe: Recipe, shows: Callable[[Shows], bool], score: int, bonus: int = 0) -> int:
    return max(0, score + bonus + sum(change.size for change in additions(recipe, shows, score)))
