"""The tests and scopes of every game."""

import operator
from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from rulebook.sentences._amounts import positive, quoted
from rulebook.sentences._grammar import Senseless, Words
from rulebook.sentences._tree import Need, Quantity, Scope, Test, Truth, Who, amount_given, amount_says

WORDS = Words()
FACES = range(1, 31)  # of the largest die that a pool rolls

_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "exactly": operator.eq,
    "no less than": operator.ge,
    "no more than": operator.le,
    "above": operator.gt,
    "below": operator.lt,
}


class Tick(Test, frozen=True):
    NEEDS = Need.TICKS

    words: str

    def read(self, at: Any) -> bool:
        return bool(at.is_ticked(self.words))

    def says(self) -> str:
        return f"the box “{self.words}” is ticked"


class Has(Test, frozen=True):
    NEEDS = Need.TABLE

    who: Who
    condition: str

    def read(self, at: Any) -> bool:
        return bool(at.has(at.key_of(self.who), self.condition))

    def says(self) -> str:
        return self.who.does(f"have the condition “{self.condition}”")


class Compare(Test, frozen=True):
    left: Quantity
    relation: str
    right: Quantity

    def given(self, at: Any) -> Truth:
        left, right = amount_given(self.left, at), amount_given(self.right, at)
        if isinstance(left, int) and isinstance(right, int):
            return _RELATIONS[self.relation](left, right)
        return Compare(left, self.relation, right)

    def says(self) -> str:
        return f"{amount_says(self.left)} is {self.relation} {amount_says(self.right)}"


class Attacking(Test, frozen=True):
    NEEDS = Need.ROLL

    def read(self, at: Any) -> bool:
        return bool(at.is_attacking)

    def says(self) -> str:
        return "you are the one attacking"


class Defending(Test, frozen=True):
    NEEDS = Need.ROLL

    def read(self, at: Any) -> bool:
        return bool(at.is_defending)

    def says(self) -> str:
        return "you are the one attacked"


class AnyoneDown(Test, frozen=True):
    NEEDS = Need.TABLE

    who: Who

    def read(self, at: Any) -> bool:
        # A hero's form is drawn without hidden foes, so they mustn't count.
        others = at.allies() if self.who is Who.ALLY else at.enemies()
        return any(at.is_down(key) and not (at.is_hidden(key) and at.sheet.is_hero) for key in others)

    def says(self) -> str:
        return f"someone on {'your' if self.who is Who.ALLY else 'another'} side is out"


class Chance(Test, frozen=True):
    NEEDS = Need.LUCK

    faces: tuple[int, ...]
    place: int = 0

    def read(self, at: Any) -> bool:
        return at.roll_dice(self.place, 1, 6) in self.faces

    def says(self) -> str:
        return f"a d6 of its own comes up {faces_say(self.faces)}"


class Not(Test, frozen=True):
    test: Test

    def given(self, at: Any) -> Truth:
        truth = self.test.given(at)
        return not truth if isinstance(truth, bool) else Not(truth)

    def says(self) -> str:
        return f"it isn’t so that {'(' + self.test.says() + ')' if isinstance(self.test, All) else self.test.says()}"


class All(Test, frozen=True):
    SETTLES: ClassVar[bool] = False  # one test with this value decides them all

    tests: tuple[Test, ...]

    def given(self, at: Any) -> Truth:
        left = []
        for test in self.tests:
            truth = test.given(at)
            if truth is self.SETTLES:
                return truth
            left += [truth] if isinstance(truth, Test) else []
        return type(self)(tuple(left)) if left[1:] else left[0] if left else not self.SETTLES

    def says(self) -> str:
        each = (f"({test.says()})" if isinstance(test, All) else test.says() for test in self.tests)
        return (" or " if self.SETTLES else " and ").join(each)


class AnyOf(All, frozen=True):
    SETTLES = True


class With(Scope, frozen=True):
    name: str

    def read(self, at: Any) -> bool:
        return bool(at.is_using(self.name))

    def says(self) -> str:
        return f"when using “{self.name}”"


class OnChecks(Scope, frozen=True):
    def read(self, at: Any) -> bool:
        return bool(at.is_check)

    def says(self) -> str:
        return "in a check"


class OnAttacks(Scope, frozen=True):
    only_the_first: bool = False

    def read(self, at: Any) -> bool:
        return bool(at.is_attacking and (at.is_first_attack or not self.only_the_first))

    def says(self) -> str:
        return "in a fight’s first attack" if self.only_the_first else "in an attack"


class InRound(Scope, frozen=True):
    NEEDS = Need.TABLE

    number: int

    def read(self, at: Any) -> bool:
        return bool(at.round == self.number)

    def says(self) -> str:
        return f"during round {self.number}"


def all_of(tests: Iterable[Truth]) -> Truth:
    left = [test for test in tests if test is not True]
    unknown = tuple(test for test in left if isinstance(test, Test))
    return False if len(unknown) < len(left) else All(unknown) if unknown[1:] else unknown[0] if unknown else True


def faces_say(faces: tuple[int, ...]) -> str:
    if faces in (tuple(FACES[::2]), tuple(FACES[1::2])):
        return "odd" if faces[0] == 1 else "even"
    if len(faces) > 3 and faces == tuple(range(faces[0], faces[-1] + 1)) and (faces[0] == 1 or faces[-1] == FACES[-1]):
        return f"{faces[0]} or higher" if faces[-1] == FACES[-1] else f"{faces[-1]} or lower"
    return " or ".join(filter(None, (", ".join(map(str, faces[:-1])), str(faces[-1]))))


def _face(number: int) -> tuple[int, ...]:
    if number not in FACES:
        raise Senseless(f"A die shows from 1 to {FACES[-1]}.")
    return (number,)


def _joined(some: tuple[int, ...], more: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted({*some, *more}))


def _chance(said: Any, faces: tuple[int, ...]) -> Chance:
    if faces[0] > 6:
        raise Senseless("That die is a d6.")
    return Chance(faces, said.words[0].start)


def _comparing(relation: str) -> Callable[[Quantity], tuple[str, Quantity]]:
    return lambda right: (relation, right)


# "shows 5 or 6" is a `face`, and "reroll 1s and 2s" has `faces`.
WORDS.add("one_face", _face, "[a] {number}")
WORDS.add("one_face", lambda word: _face(int(word.value[:9])), "~{FACES}")
WORDS.either("face_list", "one_face")
WORDS.add("face_list", _joined, "{face_list} (or|,|, or) {one_face}")
WORDS.either("face", "face_list")
WORDS.add("face", lambda low: tuple(FACES[low[0] - 1 :]), "{one_face} or (more|higher|better)", "at least {one_face}")
WORDS.add("face", lambda high: tuple(FACES[: high[0]]), "{one_face} or (less|lower)", "at most {one_face}")
WORDS.fixed("face", tuple(FACES[1::2]), "even", "an even number")
WORDS.fixed("face", tuple(FACES[::2]), "odd", "an odd number")

WORDS.add("relation", _comparing("exactly"), "[exactly|equal to] {amount}")
WORDS.add("relation", _comparing("no less than"), "{amount} or (more|higher|greater)")
WORDS.add("relation", _comparing("no more than"), "{amount} or (less|lower|fewer)")
WORDS.add("relation", _comparing("no less than"), "at least {amount}")
WORDS.add("relation", _comparing("no more than"), "at most {amount}")
WORDS.add("relation", _comparing("above"), "(more than|higher than|greater than|above|over) {amount}")
WORDS.add("relation", _comparing("below"), "(less than|lower than|fewer than|below|under) {amount}")

WORDS.add("test", lambda word: Tick(quoted(word)), "{QUOTED}", examples=['"on the high ground"'])
WORDS.add("test", Has, "{someone} are {name}")
WORDS.add("test", lambda who, name: Not(Has(who, name)), "~{someone} are not {name}")
WORDS.add("test", lambda left, right: Compare(left, *right), "{amount} is {relation}")
WORDS.add("test", lambda left, right: Not(Compare(left, *right)), "~{amount} is not {relation}")
WORDS.fixed("test", Attacking(), "[you are] attacking")
WORDS.fixed("test", Defending(), "[you are] defending")
WORDS.fixed("test", Not(Attacking()), "~you are not attacking")
WORDS.fixed("test", Not(Defending()), "~you are not defending")
WORDS.fixed("test", AnyoneDown(Who.ALLY), "(an|any) ally is (down|out)")
WORDS.fixed("test", AnyoneDown(Who.ENEMY), "(an|any) enemy is (down|out)")
WORDS.fixed("test", Not(AnyoneDown(Who.ALLY)), "~no ally is (down|out)")
WORDS.add("test", _chance, "a die shows {face}", examples=["a die shows 5 or more"], said=True)

WORDS.either("maybe_not", "test")
WORDS.add("maybe_not", Not, "not {test}")
for _slot, _kind, _word in (("all_tests", All, "and"), ("any_tests", AnyOf, "or")):
    WORDS.add(_slot, lambda one, other, kind=_kind: kind((one, other)), f"{{maybe_not}} {_word} [if] {{maybe_not}}")
    WORDS.add(_slot, lambda some, one, kind=_kind: kind((*some.tests, one)), f"{{{_slot}}} {_word} {{maybe_not}}")
WORDS.either("tests", "maybe_not", "all_tests", "any_tests")

WORDS.add("scope", With, "with [your] {name}", "using [your] {name}")
WORDS.fixed("scope", OnChecks(), "(on|to) [all|your|their] checks", "on a check")
WORDS.fixed("scope", OnAttacks(), "on [all|your|their] attacks", "on an attack")
WORDS.fixed("scope", OnAttacks(True), "on (your|their|the) first attack (of the|of a|of each|in a) fight")
WORDS.add("scope", lambda number: InRound(positive(number)), "(in|during) (round|sequence) {number}")
WORDS.fixed("scope", InRound(1), "~in the first (round|sequence)")
