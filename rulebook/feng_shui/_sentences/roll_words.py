"""The words that say which rolls a sentence is about, and that read a roll or a character."""

from functools import partial
from typing import Any

from rulebook.feng_shui import values
from rulebook.feng_shui._circumstances import UNARMED, RollKind
from rulebook.feng_shui._sentences import readings
from rulebook.feng_shui._sentences.number_words import Named
from rulebook.feng_shui.sheet import Kind
from rulebook.sentences._amounts import Per
from rulebook.sentences._grammar import Words
from rulebook.sentences._predicates import Compare, Not, With
from rulebook.sentences._tree import Amount, Need, Scope, Test, Who

WORDS = Words()

_KINDS = {
    "mooks": (Kind.MOOKS,),
    "featured foes": (Kind.FEATURED,),
    "bosses": (Kind.BOSS, Kind.UBER_BOSS),
    "heroes": (Kind.HERO, Kind.ALLY),
    "named characters": tuple(kind for kind in Kind if kind not in (Kind.MOOKS, Kind.VEHICLE)),
    "uber-bosses": (Kind.UBER_BOSS,),
}
_DOING = {
    RollKind.HAZARD: "when facing a hazard",
    RollKind.RELOADING: "when reloading",
    RollKind.BOOSTING: "when giving a boost",
    RollKind.DODGING: "when paying for a dodge",
}


class Against(Scope, frozen=True):
    kinds: tuple[str, ...]

    def read(self, at: Any) -> bool:
        return _is_one_of(at, at.opponent, self.kinds)

    def says(self) -> str:
        return f"when facing {' or '.join(self.kinds)}"


class AgainstAttacks(Scope, frozen=True):
    way: str = ""

    def read(self, at: Any) -> bool:
        return bool(at.is_defending and (not self.way or at.circumstances.is_made(self.way)))

    def says(self) -> str:
        return f"when the attack on you is {_manner(self.way)}" if self.way else "when attacked"


class Making(Scope, frozen=True):
    way: str

    def read(self, at: Any) -> bool:
        is_attack = at.is_attacking or at.circumstances.kind is RollKind.NONE
        return bool(is_attack and at.circumstances.skill and at.circumstances.is_made(self.way))

    def says(self) -> str:
        return f"when your own attack is {_manner(self.way)}"


class OnRolls(Scope, frozen=True):
    kind: RollKind
    skill: str = ""

    def read(self, at: Any) -> bool:
        roll = at.circumstances
        return bool(roll.is_check and roll.is_made(self.skill) if self.skill else roll.kind is self.kind)

    def says(self) -> str:
        return _DOING.get(self.kind, f"in any {f'{self.skill} {self.kind}'.strip()}")


ON_DODGES = OnRolls(RollKind.DODGING)


class OnStunts(Scope, frozen=True):
    def read(self, at: Any) -> bool:
        return bool(at.circumstances.is_stunt and not at.circumstances.defending)

    def says(self) -> str:
        return "when your own attack is a stunt"


class OnShots(Scope, frozen=True):
    is_odd: bool

    def read(self, at: Any) -> bool:
        shot = readings.shot(at)
        return shot > 0 and shot % 2 == self.is_odd

    def says(self) -> str:
        return f"when the shot’s number is {'odd' if self.is_odd else 'even'}"


class IsImpaired(Test, frozen=True):
    NEEDS = Need.TABLE

    who: Who

    def read(self, at: Any) -> bool:
        return readings.impairment(at, at.key_of(self.who)) > 0

    def says(self) -> str:
        return self.who.does("have some Impairment")


class IsDodging(Test, frozen=True):
    NEEDS = Need.ROLL

    who: Who

    def read(self, at: Any) -> bool:
        return bool(at.key_of(self.who) in at.circumstances.dodgers or (self.who is Who.YOU and at.is_dodging))

    def says(self) -> str:
        return self.who.does("dodge this attack")


class IsUnarmed(Test, frozen=True):
    NEEDS = Need.TABLE

    who: Who

    def read(self, at: Any) -> bool:
        sheet = at.table.sheets.get(at.key_of(self.who))
        return bool(sheet and not (readings.weapon(at, sheet) or values.has_unlisted_gun(sheet)))

    def says(self) -> str:
        return self.who.does("are using no weapon")


class IsA(Test, frozen=True):
    NEEDS = Need.TABLE

    who: Who
    kinds: tuple[str, ...]

    def read(self, at: Any) -> bool:
        return _is_one_of(at, at.key_of(self.who), self.kinds)

    def says(self) -> str:
        return self.who.does(f"are among the {' or '.join(self.kinds)}")


class LastAttack(Test, frozen=True):
    NEEDS = Need.TABLE

    who: Who
    missed: bool

    def read(self, at: Any) -> bool:
        return readings.last_attack_missed(at, at.key_of(self.who)) is self.missed

    def says(self) -> str:
        return f"{self.who.whose} previous attack in this fight was a {'miss' if self.missed else 'hit'}"


class Outcome(Amount, frozen=True):
    NEEDS = Need.RESULT

    def read(self, at: Any) -> int:
        return int(at.outcome)

    def says(self) -> str:
        return "the roll’s Outcome"


class TheSwerve(Amount, frozen=True):
    NEEDS = Need.FACES

    def read(self, at: Any) -> int:
        return int(at.swerve)

    def says(self) -> str:
        return "the roll’s swerve"


class TheShot(Amount, frozen=True):
    NEEDS = Need.TABLE

    def read(self, at: Any) -> int:
        return readings.shot(at)

    def says(self) -> str:
        return "the shot’s number"


class TheWounds(Amount, frozen=True):
    NEEDS = Need.HARM

    def read(self, at: Any) -> int:
        return int(at.wounds_in_hand)

    def says(self) -> str:
        return "the harm of this hit"


class Tally(Amount, frozen=True):
    """A field of the sheet that moves in play."""

    NEEDS = Need.TABLE

    field: str
    name: str
    who: Who

    def read(self, at: Any) -> int:
        return int(getattr(at.table.sheets.get(at.key_of(self.who)), self.field, 0))

    def says(self) -> str:
        return f"{self.who.whose} {self.name}"


class NumberOf(Amount, frozen=True):
    NEEDS = Need.TABLE

    who: Who
    of: Named

    def read(self, at: Any) -> int:
        return readings.number(at, at.key_of(self.who), self.of)

    def says(self) -> str:
        return f"{self.who.whose} {self.of}"


def _is_one_of(at: Any, key: str, kinds: tuple[str, ...]) -> bool:
    return key in at.table.sheets and any(at.table.sheets[key].kind in _KINDS[name] for name in kinds)


def _manner(way: str) -> str:
    return way if way.islower() else f"made with {way}"


def _test(pattern: str, make: Any) -> None:
    """With its negation."""
    WORDS.add("test", make, f"{{someone}} are {pattern}")
    WORDS.add("test", lambda *parts: Not(make(*parts)), f"~{{someone}} are not {pattern}")


for _kind in _KINDS:
    WORDS.fixed("kind", (_kind,), "~" * (_kind == "uber-bosses") + _kind)
WORDS.fixed("kind", ("named characters",), "~(non-mooks|named foes)")
WORDS.either("kinds", "kind")
WORDS.add("kinds", lambda some, more: tuple(dict.fromkeys(some + more)), "~{kinds} (and|or|,) {kind}")

WORDS.add("scope", Against, "against [a] {kinds}", examples=["against mooks", "against bosses"])
WORDS.add(
    "scope", AgainstAttacks, "against {way} attacks", "against {attack_skill}", examples=["against ranged attacks"]
)
WORDS.add("scope", AgainstAttacks, "~(by|from) [a] {way} attacks")
WORDS.fixed("scope", AgainstAttacks(), "~against [all] attacks")
WORDS.fixed("scope", OnRolls(RollKind.HAZARD), "against hazards")
WORDS.add("scope", With, "with {attack_skill}", "using {attack_skill}", "with {usual_skill}", examples=["with Guns"])
WORDS.fixed("scope", Making(UNARMED), "unarmed")
WORDS.add("scope", Making, "~(on|with) [your|their|a] {way} attacks")
WORDS.fixed("scope", OnShots(True), "on odd shots", "on (an odd|odd-numbered) shot")
WORDS.fixed("scope", OnShots(False), "on even shots", "on (an even|even-numbered) shot")
for _roll in (RollKind.UP_CHECK, RollKind.DEATH_CHECK, RollKind.RELOAD_CHECK):
    WORDS.fixed("scope", OnRolls(_roll), f"~(on|to) [your|their|a] {_roll}")
WORDS.add("scope", partial(OnRolls, RollKind.CHECK), "~(on|to) [your|their|a] {skill} checks")
WORDS.fixed("scope", OnRolls(RollKind.RELOADING), "~on reloads", "(when|while) reloading")
WORDS.fixed("scope", OnRolls(RollKind.BOOSTING), "~on boosts")
WORDS.fixed("scope", ON_DODGES, "~on dodges")
WORDS.fixed("scope", OnStunts(), "~on stunts")

_test("impaired", IsImpaired)
_test("dodging", IsDodging)
_test("unarmed", IsUnarmed)
_test("a {kinds}", IsA)
WORDS.fixed("test", IsImpaired(Who.YOU), "~impaired")
WORDS.fixed("test", IsDodging(Who.YOU), "~dodging")
WORDS.fixed("test", IsUnarmed(Who.YOU), "~unarmed")
for _word, _missed in (("missed", True), ("hit", False)):
    WORDS.add(
        "test",
        partial(LastAttack, missed=_missed),
        f"{{whose}} (last|previous) attack {_word}",
        examples=[f"your last attack {_word}"],
    )
WORDS.fixed("relation", ("below", 0), "~negative")
WORDS.fixed("relation", ("above", 0), "~positive")
for _words, _relation in (
    ("- {number}", "exactly"),
    ("- {number} or (less|lower|worse)", "no more than"),
    ("- {number} or (more|higher|better)", "no less than"),
    ("at most - {number}", "no more than"),
    ("at least - {number}", "no less than"),
    ("(less than|below) - {number}", "below"),
    ("(more than|above) - {number}", "above"),
):
    WORDS.add("relation", lambda number, relation=_relation: (relation, -number), f"~{_words}")

WORDS.fixed("named", Outcome(), "(the|your) Outcome")
WORDS.fixed("named", TheSwerve(), "(the|your) swerve")
WORDS.fixed("named", TheShot(), "the [current] shot")
WORDS.fixed("named", TheWounds(), "the (wounds|Wound Points)")
for _field, _name, _pattern in (
    ("wounds", "Wound Points", "(wounds|Wound Points)"),
    ("fortune", "Fortune", "(Fortune|Chi|Magic|Genome)"),
    ("marks", "Marks of Death", "Marks of Death"),
):
    _tally = partial(Tally, _field, _name)
    WORDS.add("named", _tally, f"{{whose}} {_pattern}", examples=[f"your {_field if _field == 'wounds' else _name}"])
    WORDS.add("counted", lambda tally=_tally: tally(Who.YOU), _pattern)
WORDS.add("named", NumberOf, "{whose} {numbered}", examples=["your Toughness"])
WORDS.add("resize", lambda of: lambda each: Per(each, 1, of), "~(for every|for each|per) {counted} [you have]")
WORDS.add("resize", lambda every, of: lambda each: Per(each, every, of), "~for every {number} {counted} [you have]")
WORDS.add(
    "test",
    lambda relation, of: Compare(of, *relation),
    "~you have {relation} {counted}",
)
