"""Where faces come from, and the throws that ask for them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from rulebook import limits
from rulebook._readings import TwoReadings, run_together
from rulebook.lines import counted
from rulebook.refusal import Refusal


class Dice(Protocol):
    def face(self, sides: int) -> int: ...


@dataclass(frozen=True)
class DrawnDice:
    """Faces from a generator's `randbelow`."""

    below: Callable[[int], int]

    def face(self, sides: int) -> int:
        return self.below(sides) + 1


class OutOfFaces(Exception):
    def __init__(self, sides: int) -> None:
        super().__init__(f"no face left for a d{sides}")
        self.sides = sides


class GivenDice:
    """Plays back faces in order."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.left = list(faces)

    def face(self, sides: int) -> int:
        if not self.left:
            raise OutOfFaces(sides)
        face = self.left.pop(0)
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} can't show {face}.")
        return face


class Thrown(Struct, frozen=True, omit_defaults=True):
    """The faces of one throw in the order drawn, or the bare total that someone typed instead."""

    who: str
    sides: int
    faces: tuple[int, ...] = ()
    total: int | None = None
    count: int = 0  # how many dice a total stands for, counting any `faces` that an amendment added to it
    typed: bool = False
    kept: int = 0  # how many of the first faces an amended roll took over from the original
    place: int = 0  # among its action's throws, which are stored in a mapping whose order a database may change

    @property
    def sum(self) -> int:
        return sum(self.faces) if self.total is None else self.total


def as_thrown(throws: Iterable[Thrown]) -> list[Thrown]:
    return sorted(throws, key=lambda thrown: thrown.place)


class Throw(Protocol):
    """A request for dice. `id` is unique within an action, and the same each time that it is resolved."""

    @property
    def id(self) -> str: ...
    @property
    def who(self) -> str:
        """The key of the character who rolls, or "" for the GM."""

    def reuse(self, earlier: Thrown | None) -> Thrown | None:
        """The result, if what was thrown earlier under this id settles it."""

    def roll(self, dice: Dice, earlier: Thrown | None) -> Thrown: ...
    def read(self, text: str, earlier: Thrown | None) -> Thrown:
        """The result as typed in from a real table. Raises Refusal."""

    def prompt(self, earlier: Thrown | None) -> tuple[str, str]:
        """What to roll, and a hint on how to type it."""


@dataclass(frozen=True)
class Pool:
    """Some dice of one size. When an amended pool grows or shrinks, its first faces stay, or its typed total."""

    id: str
    who: str
    label: str
    count: int
    sides: int = 6
    total_will_do: bool = False

    def __post_init__(self) -> None:
        if self.count > limits.POOL_DICE:
            raise Refusal(f"That is {self.count} dice, and a pool holds at most {limits.POOL_DICE}.")

    def reuse(self, earlier: Thrown | None) -> Thrown | None:
        if self._missing(earlier):
            return None
        return self._joined(earlier, (), typed=bool(earlier and earlier.typed))

    def roll(self, dice: Dice, earlier: Thrown | None) -> Thrown:
        faces = tuple([dice.face(self.sides) for _ in range(self._missing(earlier) if earlier else self.count)])
        return self._joined(earlier, faces, typed=False) if earlier else Thrown(self.who, self.sides, faces)

    def read(self, text: str, earlier: Thrown | None) -> Thrown:
        thrown = self._read(text.strip(), earlier)
        if earlier and self._splits_total(earlier):
            left_out = earlier.count - min(self.count, earlier.count)
            rest = earlier.sum - (sum(thrown.faces[: earlier.count]) or thrown.sum)
            if not left_out <= rest <= left_out * self.sides:
                raise Refusal(f"That doesn't fit the total of {earlier.sum} that was typed for {earlier.count} dice.")
        return thrown

    def _read_back(self, thrown: Thrown) -> str:
        if thrown.total is not None:
            return f"a total of {thrown.total}"
        if self.total_will_do and self.count > 1:
            return f"{' + '.join(map(str, thrown.faces))} = {thrown.sum}"
        return ", ".join(map(str, thrown.faces))

    def prompt(self, earlier: Thrown | None) -> tuple[str, str]:
        missing = self._missing(earlier)
        label = f"{self.label}: {missing}d{self.sides}" + " more" * (missing < self.count)
        if earlier and self._splits_total(earlier):
            label += f", starting from the {earlier.count} that made {earlier.sum}"
        hint = "Faces, with spaces between" if missing > 1 else "The face"
        return label, hint + ", or the total" * self._takes_total(earlier)

    def _read(self, text: str, earlier: Thrown | None) -> Thrown:
        missing, numbers = self._missing(earlier), read_numbers(text.removeprefix("="))
        if len(numbers) == 1 and missing > 1:
            is_spelt_out = self.sides < 10 and text.isdigit() and len(text) == missing
            if self._takes_total(earlier) and missing <= numbers[0] <= missing * self.sides:
                if is_spelt_out and (faces := run_together(text, self.sides)):
                    raise TwoReadings(faces, f"={text}")
                return Thrown(self.who, self.sides, total=numbers[0], count=self.count, typed=True)
            if is_spelt_out:
                numbers = [int(digit) for digit in text]
        if len(numbers) != missing:
            wanted = counted(missing, "face")
            if self._takes_total(earlier):
                wanted += f", or a total from {missing} to {missing * self.sides}"
            elif len(numbers) == 1:
                wanted += ": a total won't do for this roll"
            raise Refusal(f"Type {wanted}.")
        given = GivenDice(numbers)
        return self._joined(earlier, tuple(given.face(self.sides) for _ in numbers), typed=True)

    def _takes_total(self, earlier: Thrown | None) -> bool:
        return self.total_will_do and self.count > 1 and self._missing(earlier) == self.count

    def _in_total(self, earlier: Thrown | None) -> int:
        """How many of these dice an earlier total stands for. It is kept whole or not at all."""
        if earlier is None or earlier.total is None or earlier.sides != self.sides or not self.total_will_do:
            return 0
        faceless = earlier.count - len(earlier.faces)
        return faceless if faceless <= self.count else 0

    def _splits_total(self, earlier: Thrown | None) -> bool:
        """Whether this needs to know more of an earlier total than was typed, which only its roller can say."""
        return bool(earlier and earlier.total and earlier.sides == self.sides and not self._in_total(earlier))

    def _kept(self, earlier: Thrown | None) -> tuple[int, ...]:
        if earlier is None or earlier.sides != self.sides or self._splits_total(earlier):
            return ()
        return earlier.faces[: self.count - self._in_total(earlier)]

    def _missing(self, earlier: Thrown | None) -> int:
        return self.count - self._in_total(earlier) - len(self._kept(earlier))

    def _joined(self, earlier: Thrown | None, faces: tuple[int, ...], typed: bool) -> Thrown:
        old = self._kept(earlier)
        kept = min(earlier.kept, len(old)) if earlier else 0
        if earlier and self._in_total(earlier):
            total = earlier.sum - sum(earlier.faces) + sum(old + faces)
            return Thrown(self.who, self.sides, old + faces, total, self.count, typed, kept)
        return Thrown(self.who, self.sides, old + faces, typed=typed, kept=kept)


def read_numbers(text: str) -> list[int]:
    words = [word for word in re.split(r"[\s,;+]+", text) if word]
    for word in words:
        if not (word.isascii() and word.isdigit()) or len(word) > limits.POOL_DICE:
            raise Refusal(f"“{word[:20]}” isn't a face of a die.")
    return [int(word) for word in words]
