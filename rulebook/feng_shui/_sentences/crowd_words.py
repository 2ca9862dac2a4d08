"""The words that count who is in the fight, and that bring mooks back to it."""

from typing import Any

from rulebook.feng_shui._sentences.effects import Sized
from rulebook.lines import Figure
from rulebook.sentences._amounts import Per, measured
from rulebook.sentences._grammar import Words
from rulebook.sentences._predicates import Not
from rulebook.sentences._tree import Amount, Need, Test, Who

WORDS = Words(heading="Wounds")


class Heads(Amount, frozen=True):
    """Each mook is one. A player's form is drawn without hidden foes, so they never count."""

    NEEDS = Need.TABLE

    of: Who

    def read(self, at: Any) -> int:
        sheets = (at.table.sheets[key] for key in at.reached(self.of) if not at.is_hidden(key))
        return sum(sheet.mooks if sheet.is_mooks else sheet.is_up for sheet in sheets)

    def says(self) -> str:
        return f"the count of {self.of.removeprefix('all ')} still standing"


class AnyStanding(Test, frozen=True):
    NEEDS = Need.TABLE

    of: Who

    def read(self, at: Any) -> bool:
        return Heads(self.of).read(at) > 0

    def says(self) -> str:
        return f"one or more {self.of.removeprefix('all ')} still stand"


class Outnumbered(Test, frozen=True):
    NEEDS = Need.TABLE

    def read(self, at: Any) -> bool:
        own = at.sheet.mooks if at.sheet.is_mooks else 1
        return bool(Heads(Who.ENEMIES).read(at) > Heads(Who.ALLIES).read(at) + own)

    def says(self) -> str:
        return "more are standing against you than on your side"


class Targets(Amount, frozen=True):
    NEEDS = Need.ROLL

    def read(self, at: Any) -> int:
        return int(at.circumstances.heads) if at.circumstances.is_blow else 0

    def says(self) -> str:
        return "the count of this attack’s targets"


class TheSequence(Amount, frozen=True):
    NEEDS = Need.TABLE

    def read(self, at: Any) -> int:
        return int(at.round)

    def says(self) -> str:
        return "the sequence’s number"


class RegainMooks(Sized, frozen=True):
    """A group that has been wiped out stays so."""

    def has_room(self, at: Any, sheet: Any) -> bool:
        return bool(0 < sheet.mooks < sheet.group_size)

    def happen(self, at: Any, key: str) -> None:
        sheet = at.table.sheets[key]
        if self.would_change(at, key):
            before, sheet.mooks = sheet.mooks, min(sheet.mooks + self.size, sheet.group_size)
            at.announce(key, "{} are joined by {}.", Figure(f"{sheet.mooks - before} more", (key,), "more"))
            at.explain(key, f"{before} → {sheet.mooks} mooks")

    def says(self, who: Who) -> str:
        return f"get back {measured(self.amount, 'fallen mook', 'fallen mooks')}"


for _who, _words in ((Who.ALLIES, "allies"), (Who.ENEMIES, "enemies"), (Who.MOOKS, "allied mooks")):
    WORDS.fixed("named", Heads(_who), f"the number of [your] {_words}")
    WORDS.fixed("counted", Heads(_who), _words)
    WORDS.fixed("test", AnyStanding(_who), f"~(a|any|) {_words} are [still] (up|standing)")
    WORDS.fixed("test", Not(AnyStanding(_who)), f"~no {_words} are [still] (up|standing)")
WORDS.fixed("test", Outnumbered(), "you are outnumbered")
WORDS.fixed("test", Not(Outnumbered()), "~you are not outnumbered")
WORDS.fixed("named", Targets(), "the number of targets")
WORDS.fixed("counted", Targets(), "targets")
WORDS.fixed("named", TheSequence(), "the sequence number")
WORDS.fixed("resize", lambda each: Per(each, 1, TheSequence()), "~for (each|every) sequence [so far]")
WORDS.add(
    "effect", lambda amount: RegainMooks(amount=amount), "(regain|gain) {some} mooks", examples=["regain 2 mooks"]
)
