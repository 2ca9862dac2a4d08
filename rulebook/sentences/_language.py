"""Reading a rule's text, whole or not at all, in one game's words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import structs

from rulebook._worded import RULE_LENGTH, Sits
from rulebook.dice import Dice
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.sentences import _amounts, _events, _moments, _predicates, _sense, _shape
from rulebook.sentences._events import MakeCheck
from rulebook.sentences._grammar import Grammar, Senseless, Unplaced, Words
from rulebook.sentences._hints import ANY_NAME, NEXT, Hint, hints_for
from rulebook.sentences._read_back import sentence_says
from rulebook.sentences._shape import FollowUp
from rulebook.sentences._showing import Preview, ReadyRule
from rulebook.sentences._tokens import STOP, STRAY, Word, words_of
from rulebook.sentences._tree import Clause, Declaration, Sentence
from rulebook.story import Story

MOST_EXPECTED = 14
_SIDES = ("hero", "heroes", "player", "players", "foes")
_ARTICLES = ("a", "an", "the", "any", "each", "every", "all")
# The grammar sees "can't" as two words, and its nearest spelling means the opposite.
_DENIAL = re.compile(r"(?P<ban>can(?:not|['’]?t)|won['’]t|mustn['’]t|never)\b|\w+n['’]t\b", re.IGNORECASE)
_NO_BANS = ' A rule can’t forbid an action. Give a penalty, or have it say so: When …, remind "No dodging".'


@dataclass(frozen=True)
class Fault:
    """Why a text doesn't read, and the span of it to point at. An empty span is where it stops short."""

    reason: str
    start: int
    end: int
    expected: tuple[Hint, ...] = ()
    meant: tuple[str, ...] = ()  # words that are spelt nearly like the one pointed at
    is_unknown_word: bool = False  # so it may be a name that lacks its quotes

    def __str__(self) -> str:
        if self.meant:
            return f"{self.reason} Did you mean “{self.meant[0]}”?"
        words = ["a name in quotes" if hint.text == ANY_NAME else f"“{hint.text}”" for hint in self.expected]
        listed = ", ".join(words[:MOST_EXPECTED]) + "…" * (len(words) > MOST_EXPECTED)
        return f"{self.reason} What could stand there: {listed}" if words else self.reason


class Statement(NamedTuple):
    tree: Sentence | Declaration
    text: str  # with any "If it passes" that belongs to it
    start: int

    def says(self) -> str:
        return sentence_says(self.tree) if isinstance(self.tree, Sentence) else self.tree.says()


class Reading(NamedTuple):
    """With a fault there are no statements."""

    statements: tuple[Statement, ...] = ()
    fault: Fault | None = None

    @property
    def meaning(self) -> str:
        return " ".join(statement.says() for statement in self.statements)


class _Stopped(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Language:
    """A game subclasses it to refuse what makes no sense in that game, and to show a GM what a rule does."""

    shelf: tuple[ReadyRule, ...] = ()
    statement_type = Statement
    example = ""  # a sentence that reads, for an empty editor
    clues: tuple[tuple[str, str], ...] = ()  # patterns to look for in prose, each with the moment that it hints at
    detours: tuple[tuple[str, str], ...] = ()  # patterns for where a sentence stops reading, each with what to say

    def __init__(self, *words: Words) -> None:
        shared = (_shape.WORDS, _moments.WORDS, _amounts.WORDS, _predicates.WORDS)
        self.grammar = Grammar(*words, *shared, _events.WORDS)
        self.parse = lru_cache(maxsize=2048)(self._parse)

    def check(self, tree: Sentence | Declaration) -> None:
        """Raises Senseless for what can never be played."""

    def objection(self, tree: Sentence | Declaration, rules: Rules, sits: Sits) -> str:
        """Why it can't be played under these switches, or where it sits."""
        return ""

    def wants_a_moment(self, tree: Sentence | Declaration) -> tuple[str, ...]:
        """For an offer that is no use before the dice are seen, the moments at which it would be."""
        return ()

    def may_clash(self, tree: Sentence | Declaration) -> bool:
        """Spares most sentences a comparison with every other in the campaign."""
        return True

    def clash(self, tree: Sentence | Declaration, other: Sentence | Declaration) -> str:
        """Why the two can't be in force together."""
        return ""

    def preview(self, text: str, rules: Rules, sits: Sits) -> Preview:
        """The odds of a typical roll without this rule and with it. The campaign's other worded rules play no part."""
        return Preview("No odds", note="This game works out none for its rules.")

    def try_out(self, text: str, rules: Rules, sits: Sits, dice: Dice) -> Story:
        """A roll on a scratch table, in which the rule has its chance to act. Raises Refusal if it doesn't read."""
        raise Refusal("This game has no table to try a rule on.")

    def read(self, text: str, rules: Rules | None = None, sits: Sits = Sits.EVERYONE, on_a_foe: bool = True) -> Reading:
        """Only with `on_a_foe` is "the foe" sure to mean "you"."""
        if len(text) > RULE_LENGTH:
            return Reading(fault=Fault(f"A rule holds at most {RULE_LENGTH:,} characters.", RULE_LENGTH, len(text)))
        reading = self.parse(text)
        for first, second in () if on_a_foe or reading.fault else pairwise(words_of(text)):
            if first.kind in ("the", "this") and second.kind == "foe":
                reason = "Here “the foe” could mean either side. Say “you” or “the opponent”."
                return Reading(fault=Fault(reason, first.start, second.end))
        for at, (tree, said, start) in enumerate(reading.statements):
            clashes = (self.clash(tree, other.tree) for other in reading.statements[:at])
            if reason := self.objection(tree, rules or Rules(), sits) or next(filter(None, clashes), ""):
                return Reading(fault=Fault(reason, start, start + len(said)))
        return reading

    def hints(self, text: str) -> tuple[Hint, ...]:
        """What may come after this text. With a full stop among them, its last sentence is whole."""
        return self._hints(*self.last_sentence(text))

    def last_sentence(self, text: str) -> tuple[Sequence[Word], bool]:
        """Its words so far, and whether there is a check before it for "If it passes" to follow."""
        *earlier, last = _between_stops(list(words_of(text[:RULE_LENGTH])))
        while (rest := self._after_soft_stop(last)) is not None:
            last = rest
        pairs = (pair for words in earlier[-2:] for pair in pairwise(word.kind for word in words))
        return last, any(pair in (("check", "with"), ("check", "against")) for pair in pairs)

    def _hints(self, words: Sequence[Word], has_check: bool = False) -> tuple[Hint, ...]:
        whole = (Hint(STOP, NEXT),) if words and self._stops_at(words) is None else ()
        return (*whole, *hints_for(self.grammar, words, has_check))

    def _parse(self, text: str) -> Reading:
        statements: list[Statement] = []
        try:
            for words, tree in self._trees(text):
                start, end = words[0].start, words[-1].end
                if isinstance(tree, FollowUp):
                    before = statements.pop() if statements else None
                    tree, start = _followed(before, tree, words), before.start if before else start
                self.check_sense(tree, words)
                statements.append(self.statement_type(tree, text[start:end], start))
        except Senseless as senseless:
            span = senseless.words
            return Reading(fault=Fault(str(senseless), span[0].start, span[-1].end))
        except _Stopped as stopped:
            return Reading(fault=stopped.fault)
        if not statements:
            return Reading(fault=Fault("There is no sentence here.", len(text), len(text), self._hints([])))
        return Reading(tuple(statements))

    def check_sense(self, tree: Sentence | Declaration, words: Sequence[Word]) -> None:
        """Raises Senseless."""
        try:
            if isinstance(tree, Sentence):
                _sense.check(tree, words)
            self.check(tree)
        except Senseless as senseless:
            raise Senseless(str(senseless), senseless.words or words) from None

    def _trees(self, text: str) -> Iterator[tuple[Sequence[Word], Any]]:
        for words in _between_stops(list(words_of(text))):
            while words:
                try:
                    yield words, self.grammar.parse(words)
                    break
                except Unplaced as unplaced:
                    if not (cut := self._soft_stop(words, unplaced.index)):
                        raise _Stopped(self._fault(text, words, unplaced.index)) from None
                first = _without_semicolon(words[:cut])
                yield first, self.grammar.parse(first)
                words = words[cut:]

    def _soft_stop(self, words: Sequence[Word], stopped_at: int) -> int:
        """How many of the words make a sentence that ends at a line break or a semicolon, if any do."""
        last = stopped_at + any(word.kind == ";" for word in words[stopped_at : stopped_at + 1])
        cuts = (cut for cut in range(last, 0, -1) if words[cut - 1].may_end)
        return next((cut for cut in cuts if self._stops_at(_without_semicolon(words[:cut])) is None), 0)

    def _after_soft_stop(self, words: Sequence[Word]) -> Sequence[Word] | None:
        stopped_at = self._stops_at(words)
        cut = 0 if stopped_at in (None, len(words)) else self._soft_stop(words, stopped_at or 0)
        return words[cut:] if cut else None

    def _stops_at(self, words: Sequence[Word]) -> int | None:
        try:
            self.grammar.parse(words)
        except Unplaced as unplaced:
            return unplaced.index
        except Senseless:
            pass
        return None

    def _fault(self, text: str, words: Sequence[Word], index: int) -> Fault:
        expected = self._hints(words[:index])
        if index == len(words):
            return Fault(
                f"The sentence stops short after “{_as_typed(text, words[-1])}”.",
                words[-1].end,
                words[-1].end,
                expected,
            )
        word = words[index]
        if word.kind == STRAY and word.value in '"“”„«»':
            return Fault("This quote isn’t closed.", word.start, word.end)
        if detour := self._detour(text, words, index):
            return Fault(f"“{_as_typed(text, word)}” doesn’t fit here. {detour}", word.start, word.end, expected)
        if denial := _DENIAL.match(text, word.start):
            advice = _NO_BANS if denial["ban"] else ""
            return Fault(f"“{denial[0]}” doesn’t fit here.{advice}", *denial.span(), () if advice else expected)
        openings = self.grammar.openings(words[:index], only_usual=False)
        spellings = {opening.next_words[0] for opening in openings if opening.next_words[0].isalpha()}
        is_new = word.kind.islower() and not self.grammar.knows(word)
        meant = get_close_matches(word.value, sorted(spellings), 3, 0.65) if is_new else []
        advice = " Words of your own go in quotes." * (is_new and not meant)
        reason = f"“{_as_typed(text, word)}” doesn’t fit here.{advice}"
        return Fault(reason, word.start, word.end, expected, tuple(meant), is_new)

    def _detour(self, text: str, words: Sequence[Word], index: int) -> str:
        """The way round, for what newcomers often write and the language doesn't say."""
        word = words[index]
        if word.kind in _SIDES and (not index or words[index - 1].value.casefold() in _ARTICLES):
            return "Say “you”, which is whoever the rule is for."
        rest = text[word.start : words[-1].end]
        return next((advice for pattern, advice in self.detours if re.match(pattern, rest, re.I)), "")


def _as_typed(text: str, word: Word) -> str:
    return text[word.start : word.end].strip('"“”')[:40]


def _between_stops(words: list[Word]) -> Iterator[Sequence[Word]]:
    stops = [at for at, word in enumerate(words) if word.kind == STOP]
    return (words[start + 1 : end] for start, end in pairwise([-1, *stops, len(words)]))


def _without_semicolon(words: Sequence[Word]) -> Sequence[Word]:
    return words[:-1] if words and words[-1].kind == ";" else words


def _followed(before: Statement | None, follow_up: FollowUp, words: Sequence[Word]) -> Sentence:
    sentence = before.tree if before and isinstance(before.tree, Sentence) else Sentence(())
    checks = [at for at, clause in enumerate(sentence.clauses) if isinstance(clause.effect, MakeCheck)]
    if not checks:
        raise Senseless("No check comes before this. Start with “make a check with … against …”.", words[:3])
    clauses, field = list(sentence.clauses), "passed" if follow_up.passed else "failed"
    check = clauses[checks[-1]].effect
    more = (structs.replace(c, number=c.number + len(sentence.find(Clause))) for c in follow_up.clauses)
    check = structs.replace(check, **{field: (*getattr(check, field), *more)})
    clauses[checks[-1]] = structs.replace(clauses[checks[-1]], effect=check)
    return structs.replace(sentence, clauses=tuple(clauses))
