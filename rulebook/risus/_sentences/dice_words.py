"""The words that change a pool, its faces and its score. They work on plain numbers, for dice and odds alike."""

from typing import Any, ClassVar

from msgspec import structs

from rulebook.lines import counted
from rulebook.sentences._amounts import Rolled, measured, positive, within_a_pool
from rulebook.sentences._grammar import Said, Senseless, Words
from rulebook.sentences._predicates import FACES, faces_say
from rulebook.sentences._tokens import Word
from rulebook.sentences._tree import BEFORE_DICE, DICE, Change, Declaration, Quantity, Who, amount_says

WORDS = Words(heading="Dice")
MOST_TARGETS = 8

Faces = tuple[int, ...]


def _dice(amount: Quantity | None, more: str = "") -> str:
    return measured(amount, "die", "dice", more)


def _few(amount: Quantity | None) -> str:
    return "die" if amount == 1 else _dice(amount)


def signed(change: Change) -> str:
    assert change.amount is not None
    amount = amount_says(change.amount)
    return f"{'+' if change.sign > 0 else '−'}{amount if ' ' not in amount else f'({amount})'}"


class PoolChange(Change, frozen=True):
    pass


class AddDice(PoolChange, frozen=True):
    def says(self, who: Who) -> str:
        return f"roll {_dice(self.amount, 'more' if self.sign > 0 else 'fewer')}"

    def brief(self) -> str:
        return f"{signed(self)} {'die' if self.amount == 1 else 'dice'}"


class Resize(PoolChange, frozen=True):
    def says(self, who: Who) -> str:
        return f"use dice that are {measured(self.amount, 'size', 'sizes')} {'up' if self.sign > 0 else 'down'}"

    def brief(self) -> str:
        return f"{signed(self)} die size"


class AtMost(PoolChange, frozen=True):
    def says(self, who: Who) -> str:
        assert self.amount is not None
        return f"have {who.own} pool capped at {amount_says(self.amount)}"

    def brief(self) -> str:
        return f"at most {_dice(self.amount)}"


class DiceChange(Change, frozen=True):
    """Applies once the dice are down, or later still if it waits for the result."""

    MAY_READ = BEFORE_DICE | DICE


class Reroll(DiceChange, frozen=True):
    def picks(self, faces: Faces) -> list[int]:
        """Positions among the faces."""
        raise TypeError(self)


class RerollFaces(Reroll, frozen=True):
    faces: Faces

    def picks(self, faces: Faces) -> list[int]:
        return [at for at, face in enumerate(faces) if face in self.faces]

    def says(self, who: Who) -> str:
        return f"throw again, once, each die that comes up {faces_say(self.faces)}"

    def brief(self) -> str:
        return f"re-roll {faces_say(self.faces)}"


class RerollEnd(Reroll, frozen=True):
    highest: bool

    def picks(self, faces: Faces) -> list[int]:
        return sorted(_from_the_end(faces, list(range(len(faces))), self.highest)[: self.size])

    def says(self, who: Who) -> str:
        return f"throw {who.own} {_end(self.highest)} {_few(self.amount)} again, once"

    def brief(self) -> str:
        return f"re-roll the {_end(self.highest)} {_few(self.amount)}"


class RerollAll(Reroll, frozen=True):
    def picks(self, faces: Faces) -> list[int]:
        return list(range(len(faces)))

    def says(self, who: Who) -> str:
        return f"throw {who.own} whole pool again, in place of the first throw"

    def brief(self) -> str:
        return "re-roll all"


class Explode(DiceChange, frozen=True):
    faces: Faces

    def says(self, who: Who) -> str:
        return f"add another die for each that comes up {faces_say(self.faces)}, and so on"

    def brief(self) -> str:
        return f"{faces_say(self.faces)} explodes"


class RollAgain(DiceChange, frozen=True):
    def says(self, who: Who) -> str:
        return f"throw {who.own} whole pool once more and count both throws, and so on while the faces qualify"

    def brief(self) -> str:
        return "roll again and add"


class Discard(DiceChange, frozen=True):
    ORDER: ClassVar[int] = 1

    def keeps(self, faces: Faces, counted: list[int]) -> list[int]:
        """Those of the positions that still count."""
        raise TypeError(self)


class Ignore(Discard, frozen=True):
    ORDER = 0

    faces: Faces

    def keeps(self, faces: Faces, counted: list[int]) -> list[int]:
        return [at for at in counted if faces[at] not in self.faces]

    def says(self, who: Who) -> str:
        return f"leave out each die that comes up {faces_say(self.faces)}"

    def brief(self) -> str:
        return f"ignore {faces_say(self.faces)}"


class Drop(Discard, frozen=True):
    highest: bool

    def keeps(self, faces: Faces, counted: list[int]) -> list[int]:
        return _from_the_end(faces, counted, self.highest)[self.size :]

    def says(self, who: Who) -> str:
        return f"leave out {who.own} {_end(self.highest)} {_few(self.amount)}"

    def brief(self) -> str:
        return f"drop the {_end(self.highest)} {_few(self.amount)}"


class Keep(Discard, frozen=True):
    highest: bool

    def keeps(self, faces: Faces, counted: list[int]) -> list[int]:
        return _from_the_end(faces, counted, self.highest)[: self.size]

    def says(self, who: Who) -> str:
        return f"count only {who.own} {_end(self.highest)} {_few(self.amount)}"

    def brief(self) -> str:
        return f"keep the {_end(self.highest)} {_few(self.amount)}"


class Double(DiceChange, frozen=True):
    highest: bool

    def picks(self, faces: Faces, counted: list[int]) -> list[int]:
        return _from_the_end(faces, counted, self.highest)[: self.size]

    def says(self, who: Who) -> str:
        return f"count {who.own} {_end(self.highest)} {_few(self.amount)} twice"

    def brief(self) -> str:
        return f"double the {_end(self.highest)} {_few(self.amount)}"


class AddToTotal(DiceChange, frozen=True):
    def says(self, who: Who) -> str:
        assert self.amount is not None
        return f"have {who.own} total {'raised' if self.sign > 0 else 'lowered'} by {amount_says(self.amount)}"

    def brief(self) -> str:
        return f"{signed(self)} to the total"


class Score(Change, frozen=True):
    """The base game's is a plain sum."""

    ADDS_UP: ClassVar[bool] = True  # each die is worth the same whatever the others show

    def scores(self, faces: Faces, counted: list[int]) -> list[int]:
        """Those of the positions that make up the score."""
        return counted

    def worth(self, face: int) -> int:
        return face

    def helps(self, face: int) -> int:
        """The worth of a helper's die that counts."""
        return self.worth(face)


class ScoreHighest(Score, frozen=True):
    ADDS_UP = False

    with_copies: bool = False

    def scores(self, faces: Faces, counted: list[int]) -> list[int]:
        return _highest(faces, counted, self.with_copies)

    def says(self, who: Who) -> str:
        return f"count only {who.own} best die" + ", and each that shows the same" * self.with_copies

    def brief(self) -> str:
        return "highest die" + " and copies" * self.with_copies


class ScoreCount(Score, frozen=True):
    faces: Faces

    def scores(self, faces: Faces, counted: list[int]) -> list[int]:
        return [at for at in counted if faces[at] in self.faces]

    def worth(self, face: int) -> int:
        return int(face in self.faces)

    def says(self, who: Who) -> str:
        return f"get a point for each die that comes up {faces_say(self.faces)}, in place of a sum"

    def brief(self) -> str:
        return f"count {faces_say(self.faces)}"


class ScorePlusDice(Score, frozen=True):
    count: int
    sides: int

    def helps(self, face: int) -> int:
        return 1

    def says(self, who: Who) -> str:
        return f"roll only {self.count}d{self.sides}, and add the size of {who.own} pool"

    def brief(self) -> str:
        return f"{self.count}d{self.sides} plus the dice"


class Help(Change, frozen=True):
    with_copies: bool = False

    def scores(self, faces: Faces, counted: list[int]) -> list[int]:
        return _highest(faces, counted, self.with_copies)

    def says(self, who: Who) -> str:
        copies = " and each that shows the same" * self.with_copies
        return f"add {who.own} best die{copies}, in place of sixes, when helping a team"

    def brief(self) -> str:
        return "helps with the highest die" + " and copies" * self.with_copies


class Targets(Declaration, frozen=True):
    steps: tuple[int, ...]

    def says(self) -> str:
        return f"A check offers {counted(len(self.steps), 'target')}: {', '.join(map(str, self.steps))}."


def _end(highest: bool) -> str:
    return "best" if highest else "worst"


def _from_the_end(faces: Faces, positions: list[int], highest: bool) -> list[int]:
    """Of equal dice the later comes first, which spares a Drama Die."""
    return sorted(positions, key=lambda at: (-faces[at] if highest else faces[at], -at))


def _highest(faces: Faces, counted: list[int], with_copies: bool) -> list[int]:
    top = max((faces[at] for at in counted), default=0)
    return [at for at in counted if faces[at] == top][: None if with_copies else 1]


def _plural(word: Word) -> Faces:
    if len(word.value) > 2 or int(word.value) not in FACES:
        raise Senseless(f"A die shows from 1 to {FACES[-1]}.")
    return (int(word.value),)


def _exploding(faces: Faces) -> Explode:
    if set(faces) >= set(FACES[:6]):
        raise Senseless("If every face explodes, a roll never ends.")
    return Explode(faces)


def _rolling_again(said: Said, faces: Faces) -> Explode:
    if said.words[0].kind == "all":
        raise Senseless(
            f"That could mean two things. For each die, say “{faces[0]}s explode”. "
            f"For the whole pool, say “If every die shows {faces[0]}, roll again and add”."
        )
    return _exploding(faces)


def _of_the_end(kind: type[Change]) -> Any:
    return lambda end: structs.replace(kind(end[0]), amount=within_a_pool(end[1]))  # type: ignore[call-arg]


def _more_dice(amount: Quantity, sign: int) -> AddDice:
    return AddDice(amount=within_a_pool(amount), sign=sign)


def _plus_dice(rolled: Rolled) -> ScorePlusDice:
    return ScorePlusDice(rolled.count, rolled.sides)


def _targets(steps: list[int]) -> Targets:
    if len(steps) > MOST_TARGETS or steps != sorted(steps):
        raise Senseless(f"List up to {MOST_TARGETS} targets, from the easiest to the hardest.")
    return Targets(tuple(dict.fromkeys(map(positive, steps))))


WORDS.add("plural", _plural, "[all|any|{own}|all {own}] {FACES}")
WORDS.either("plurals", "plural")
WORDS.add("plurals", lambda some, more: tuple(sorted({*some, *more})), "{plurals} (and|,|, and|or) {plural}")
WORDS.either("faces", "plurals")
WORDS.add("faces", lambda low: tuple(FACES[low[0] - 1 :]), "~{plural} (or|and) (more|higher|up)")
WORDS.add("faces", lambda high: tuple(FACES[: high[0]]), "~{plural} (or|and) (less|lower)")
WORDS.add("faces", lambda faces: faces, "~[all|any] dice (showing|that show) {face}")
WORDS.fixed("faces", tuple(FACES[1::2]), "[all] even (dice|numbers)", "evens")
WORDS.fixed("faces", tuple(FACES[::2]), "[all] odd (dice|numbers)", "odds")
WORDS.fixed("which", False, "({own}|the|) (lowest|worst)")
WORDS.fixed("which", True, "({own}|the|) (highest|best)")
WORDS.add("end", lambda highest: (highest, 1), "{which} die")
WORDS.add("end", lambda highest, amount: (highest, amount), "{which} {amount} (dice|)")
for _highest_first, _words in ((False, "(lowest|worst)"), (True, "(highest|best)")):
    WORDS.add("end", lambda amount, end=_highest_first: (end, amount), f"~({{own}}|the) {{number}} {_words} [dice]")

WORDS.fixed("stat", (None, _more_dice), "(dice|{own} dice|{own} pool)")
WORDS.fixed("stat", (None, AddToTotal), "({own} total|total|the total|{own} roll)")
WORDS.fixed("stat", (Who.OPPONENT, _more_dice), "~the (opponent|target|attacker) 's (dice|pool)")
WORDS.fixed("stat", (Who.OPPONENT, AddToTotal), "the (opponent|target|attacker) 's total")

WORDS.add("bonus", lambda: (None, AddDice(amount=1)), "+ a die", examples=["+1 die", "-1 die", "+2 to your total"])
WORDS.add("effect", lambda bonus: bonus, "~roll {bonus}")
WORDS.add("effect", RerollFaces, "reroll {faces}", examples=["reroll 1s"])
WORDS.add("effect", _exploding, "explode {faces}", "{faces} explode", examples=["6s explode"])
WORDS.add("effect", _exploding, "~on {face} [,] roll (another|an extra) die")
WORDS.add("effect", _rolling_again, "~{faces} roll again", said=True)
WORDS.fixed("effect", RollAgain(), "roll again and add")
WORDS.add("effect", _of_the_end(RerollEnd), "reroll {end}", examples=["reroll your lowest die"])
WORDS.fixed("effect", RerollAll(), "reroll all ({own}|of {own}|the|) dice", "reroll {own} (dice|roll)")
WORDS.add("effect", Ignore, "(ignore|drop|discard) {faces}", examples=["ignore 1s"])
WORDS.add("effect", _of_the_end(Drop), "(drop|ignore|discard) {end}", examples=["drop your lowest die"])
WORDS.add("effect", _of_the_end(Keep), "keep [only] {end}", examples=["keep your highest 3 dice"])
WORDS.add("effect", _of_the_end(Double), "double {end}", examples=["double your highest die"])
WORDS.add(
    "effect",
    lambda amount: Resize(amount=amount),
    "roll {count} die size (larger|bigger|higher|up)",
    examples=["roll one die size larger"],
)
WORDS.add("effect", lambda amount: Resize(amount=amount, sign=-1), "roll {count} die size (smaller|lower|down)")
WORDS.add("effect", lambda amount: AtMost(amount=within_a_pool(amount)), "roll (at most|no more than) {amount} dice")

WORDS.either("effect", "scoring")
WORDS.fixed("scoring", ScoreHighest(), "score [only] (the|{own}) (highest|best) die")
WORDS.fixed("scoring", ScoreHighest(True), "score [only] (the|{own}) (highest|best) die and its copies")
WORDS.add("scoring", ScoreCount, "score the number of {faces}", examples=["score the number of even dice"])
WORDS.add("scoring", _plus_dice, "score {rolled} (plus|+) {own} dice", examples=["score 1d6 plus your dice"])
WORDS.fixed("scoring", Help(), "helpers add their (highest|best) die")
WORDS.fixed("scoring", Help(True), "helpers add their (highest|best) die and its copies")
WORDS.add("numbers", lambda number: [number], "{number}")
WORDS.add("numbers", lambda some, number: [*some, number], "{numbers} (,|and|, and) {number}")
WORDS.add("declaration", _targets, "[the] targets are {numbers}")
