"""Exploding dice: the swerve, and a handful of positive dice."""

import re
from dataclasses import dataclass

import msgspec

from rulebook import limits
from rulebook._readings import TwoReadings, run_together
from rulebook.dice import Dice, GivenDice, OutOfFaces, Thrown, read_numbers
from rulebook.lines import signed
from rulebook.refusal import Refusal
from rulebook.story import Cluster, Die, Mark

_BOXCARS = (6, 6)
_WIDEST = 6 * limits.EXPLODING_RUN
_HOW = "Type the swerve, like +4 or -2, or the positive and negative faces, like 6 2 - 4."


@dataclass(frozen=True)
class Swerve:
    """`bare` is a swerve that was typed with no faces. `boxcars` counts the double sixes before it."""

    positive: tuple[int, ...] = ()
    negative: tuple[int, ...] = ()
    boxcars: int = 0
    bare: int | None = None
    typed: bool = False

    @classmethod
    def of(cls, thrown: Thrown) -> "Swerve":
        if thrown.total is not None:
            return cls(boxcars=len(thrown.faces) // 2, bare=thrown.total, typed=thrown.typed)
        try:
            return _draw_swerve(GivenDice(thrown.faces), thrown.typed)
        except OutOfFaces:  # only an edited archive can hold such a roll
            raise Refusal("Some faces of that swerve are missing from the log. Undo it and roll again.") from None

    @property
    def total(self) -> int:
        return sum(self.positive) - sum(self.negative) if self.bare is None else self.bare

    @property
    def faces(self) -> tuple[int, ...]:
        """In the order drawn: both first dice, then the re-rolls."""
        firsts = self.positive[:1] + self.negative[:1]
        return _BOXCARS * self.boxcars + firsts + self.positive[1:] + self.negative[1:]

    @property
    def clusters(self) -> tuple[Cluster, ...]:
        boxcars = (Cluster(dice_of(_BOXCARS, Mark.FADED), boxed=True),) * self.boxcars
        if self.bare is not None:
            return boxcars
        sides = Cluster(dice_of(self.positive, Mark.PLUS), "+"), Cluster(dice_of(self.negative, Mark.MINUS), "−")
        return boxcars + sides

    def __str__(self) -> str:
        return "boxcars, " * bool(self.boxcars) + f"swerve {signed(self.total)}"


@dataclass(frozen=True)
class _Exploding:
    """An amended roll keeps these dice whole."""

    id: str
    who: str
    label: str

    def reuse(self, earlier: Thrown | None) -> Thrown | None:
        return earlier and msgspec.structs.replace(earlier, who=self.who)


class SwerveThrow(_Exploding):
    def roll(self, dice: Dice, earlier: Thrown | None) -> Thrown:
        return Thrown(self.who, 6, _draw_swerve(dice).faces)

    def read(self, text: str, earlier: Thrown | None) -> Thrown:
        swerve = _read_swerve(text)
        return Thrown(self.who, 6, swerve.faces, swerve.bare, typed=True)

    def _read_back(self, thrown: Thrown) -> str:
        swerve = Swerve.of(thrown)
        positive, negative = (" + ".join(map(str, run)) for run in (swerve.positive, swerve.negative))
        return str(swerve) if swerve.bare is not None else f"{swerve} (positive {positive}, negative {negative})"

    def prompt(self, earlier: Thrown | None) -> tuple[str, str]:
        return f"{self.label}: swerve", "+4, or faces: 6 2 - 4. After boxcars: b +4"


@dataclass(frozen=True)
class ExplodingPool(_Exploding):
    count: int

    def roll(self, dice: Dice, earlier: Thrown | None) -> Thrown:
        return Thrown(self.who, 6, self._draw(dice))

    def read(self, text: str, earlier: Thrown | None) -> Thrown:
        text = text.strip()
        numbers = read_numbers(text.removeprefix("="))
        is_total = len(numbers) == 1 and self.count <= numbers[0] <= _WIDEST
        if len(text) >= self.count and (faces := run_together(text, 6)):
            thrown = self._read_faces(read_numbers(faces))
            if is_total:
                raise TwoReadings(faces, f"={text}")
            return thrown
        if is_total:
            return Thrown(self.who, 6, total=numbers[0], count=self.count, typed=True)
        return self._read_faces(numbers)

    def _read_back(self, thrown: Thrown) -> str:
        return f"{' + '.join(map(str, thrown.faces))} = {thrown.sum}" if thrown.faces else f"a total of {thrown.sum}"

    def _read_faces(self, numbers: list[int]) -> Thrown:
        how = f"Type {self.count} faces and one more for each 6, or the total, like =19."
        given = GivenDice(numbers)
        try:
            faces = self._draw(given)
        except OutOfFaces:
            raise Refusal(how) from None
        if given.left:
            raise Refusal(how)
        return Thrown(self.who, 6, faces, typed=True)

    def prompt(self, earlier: Thrown | None) -> tuple[str, str]:
        return f"{self.label}: {self.count}d6, each 6 rolled again", "Every face, or the total"

    def _draw(self, dice: Dice) -> tuple[int, ...]:
        faces: list[int] = []
        while len(faces) < self.count + min(faces.count(6), limits.EXPLODING_RUN):
            faces.append(dice.face(6))
        return tuple(faces)


def dice_of(faces: tuple[int, ...], mark: Mark = Mark.PLAIN) -> tuple[Die, ...]:
    return tuple(Die(face, mark=mark) for face in faces)


def _draw_swerve(dice: Dice, typed: bool = False) -> Swerve:
    boxcars = 0
    while (firsts := (dice.face(6), dice.face(6))) == _BOXCARS and boxcars < limits.EXPLODING_RUN:
        boxcars += 1
    return Swerve(_run(firsts[0], dice), _run(firsts[1], dice), boxcars, typed=typed)


def _run(first: int, dice: Dice) -> tuple[int, ...]:
    faces = [first]
    while faces[-1] == 6 and len(faces) < limits.EXPLODING_RUN:
        faces.append(dice.face(6))
    return tuple(faces)


def _read_swerve(text: str) -> Swerve:
    text, boxcars = _after_boxcars(" ".join(text.lower().translate(str.maketrans("−–/", "---")).split()))
    if faces := run_together(text, 6):
        faces = "b " * boxcars + faces
        swerve = _read_swerve(faces)  # 64 is far likelier to lack a face than to be +64, so it is refused
        if len(text) <= len(str(_WIDEST)) and int(text) <= _WIDEST:
            raise TwoReadings(faces, "b " * boxcars + f"+{text}")
        return swerve
    if re.fullmatch(r"[+-]? ?[0-9]{1,9}", text):
        bare = int(text.replace(" ", ""))
        if abs(bare) > _WIDEST:
            raise Refusal(f"A swerve can't be further from 0 than {_WIDEST}.")
        return Swerve(boxcars=boxcars, bare=bare)
    before, minus, after = text.partition("-")
    first = GivenDice(read_numbers(run_together(before, 6) or before))
    second = GivenDice(read_numbers(run_together(after, 6) or after)) if minus else first
    try:
        positive, negative = _run(first.face(6), first), _run(second.face(6), second)
    except OutOfFaces:
        raise Refusal(f"A face is missing: each 6 is rolled again. {_HOW}" if text else _HOW) from None
    if first.left or second.left:
        raise Refusal(f"That is too many faces: only a 6 is rolled again. {_HOW}")
    if (positive[0], negative[0]) == _BOXCARS:
        raise Refusal("Two sixes are boxcars. Roll the swerve afresh and type it after a b, like b +4.")
    return Swerve(positive, negative, boxcars)


def _after_boxcars(text: str) -> tuple[str, int]:
    """A leading "6 6" is boxcars, unless it starts a positive run, as in "6 6 3 - 5"."""
    boxcars = 0
    while found := re.match(r"(boxcars|b|\+?6 ?- ?6\b|6[ ,]+6\b(?![ ,]+[0-9][0-9 ,]*-))[ ,;:]*", text):
        text, boxcars = text[found.end() :], boxcars + 1
        if boxcars > limits.EXPLODING_RUN:
            raise Refusal(f"A run of sixes ends after {limits.EXPLODING_RUN}.")
    return text, boxcars
