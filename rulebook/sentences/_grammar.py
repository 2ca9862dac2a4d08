"""Phrases, and the Lark parser that is made of them.

A phrase is a pattern and a function that makes its part of the tree. In a pattern, `{slot}` is another kind of phrase,
`[words]` may be left out, and `(these|those)` are alternatives. The first spelling is the one that is suggested.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product, takewhile
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple

from rulebook.sentences._tokens import DICE, FACES, NUMBER, QUOTED, STRAY, Word, stem

if TYPE_CHECKING:  # Lark is slow to load and most tables never need it, so each method imports what it uses
    from lark import Token, Tree
    from lark.grammar import NonTerminal, Rule

START = "sentence"
PRONOUN = "own"  # a slot that is checked against the subject, and isn't passed on
KINDS_OF_WORD = (NUMBER, FACES, DICE, QUOTED)

_USUAL, _ANY = "USUAL", "ANY"  # stand in for a next word, to find what could be one
_PIECE = re.compile(r"\[([^\]]*)\]|\(([^)]*)\)|(\S+)")


class Senseless(Exception):
    """Words that parse but can't be played. The reader points at `words`, or else at the phrase being made."""

    def __init__(self, reason: str, words: Sequence[Word] = ()) -> None:
        super().__init__(reason)
        self.words = words


class Unplaced(Exception):
    """Parsing stopped at the word with this index, which is their number if they ran out."""

    def __init__(self, index: int) -> None:
        super().__init__(index)
        self.index = index


class Said(NamedTuple):
    """The words of one phrase, for the few that care how they were put."""

    words: list[Word]
    pronouns: list[Word]


@dataclass(frozen=True)
class Phrase:
    slot: str
    pieces: tuple[str, ...]
    make: Callable[..., Any]
    is_usual: bool
    examples: tuple[str, ...]
    takes_words: bool
    heading: str


class Opening(NamedTuple):
    """A phrase that the parser could go on with, and how far into it the words have come."""

    phrase: Phrase
    at: int

    @property
    def next_words(self) -> tuple[str, ...]:
        """Up to its next slot, or else that slot, which is a kind of word."""
        rest = self.phrase.pieces[self.at :]
        return tuple(takewhile(lambda piece: not is_slot(piece), rest)) or rest[:1]


@dataclass
class Words:
    phrases: list[Phrase] = field(default_factory=list)
    heading: str = "Effect"  # under which the editor offers these effects

    def add(
        self, slot: str, make: Callable[..., Any], *patterns: str, examples: Sequence[str] = (), said: bool = False
    ) -> None:
        """`make` gets the value of each slot, after the `Said` if that is asked for. A "~" hides a pattern's hints."""
        spellings = (pieces for pattern in patterns for pieces in _spellings(pattern.removeprefix("~")))
        for at, pieces in enumerate(spellings):
            is_usual = not (at or patterns[0].startswith("~"))
            self.phrases.append(Phrase(slot, pieces, make, is_usual, () if at else tuple(examples), said, self.heading))

    def fixed(self, slot: str, value: object, *patterns: str) -> None:
        self.add(slot, lambda: value, *patterns)

    def either(self, slot: str, *others: str) -> None:
        for other in others:
            self.add(slot, lambda value: value, f"{{{other}}}")


class Grammar:
    def __init__(self, *words: Words) -> None:
        self.phrases = [phrase for each in words for phrase in each.phrases]
        kinds = dict.fromkeys(_kind(piece) for phrase in self.phrases for piece in phrase.pieces if _is_word(piece))
        self._terminals = {kind: f"W{number}" for number, kind in enumerate(kinds)}
        self._predictions = cache(self._predict)

    def knows(self, word: Word) -> bool:
        return word.kind in self._terminals

    def parse(self, words: Sequence[Word]) -> Any:
        """Raises Unplaced or Senseless."""
        from lark.exceptions import UnexpectedEOF, UnexpectedToken

        if not words:  # with no first word to go by, every phrase would be tried
            raise Unplaced(0)
        try:
            return self._made(self._parse(words), words)
        except UnexpectedToken as error:
            raise Unplaced(int(error.token.value)) from None
        except UnexpectedEOF:
            raise Unplaced(len(words)) from None

    def openings(self, words: Sequence[Word], only_usual: bool = True) -> list[Opening]:
        """What the parser could take after these words, in the order of the phrases."""
        from lark.exceptions import UnexpectedToken

        try:
            self._parse(words, _USUAL if only_usual else _ANY)
        except UnexpectedToken as error:
            items: Any = error.considered_rules if int(error.token.value) == len(words) else ()
            found = sorted({(_number(item.rule), item.ptr) for item in items})
            return [Opening(self.phrases[number], at) for number, at in found]
        return []

    def _parse(self, words: Sequence[Word], *probe: str) -> Tree[Token]:
        from lark import Token

        # Lark tries every phrase at every word. Trying only those that can start with it is thirty times quicker.
        parser, kinds = copy(self._parser), [*(self._terminals.get(word.kind, STRAY) for word in words), *probe]

        def lex(expected: object) -> Iterator[Token]:
            for at, kind in enumerate(kinds):
                parser.predictions = self._predictions(kind)
                yield Token(kind, str(at))

        parser.predictions = self._predictions(kinds[0])
        tree: Tree[Token] = parser.parse(SimpleNamespace(lex=lex), START)
        return tree

    def _predict(self, kind: str) -> dict[NonTerminal, list[Rule]]:
        """For each slot, the phrases that could start here if the next word is of this kind."""
        from lark.grammar import NonTerminal, Terminal

        parser, wanted = self._parser, Terminal(kind)
        starting: dict[NonTerminal, list[Rule]] = {slot: [] for slot in parser.predictions}
        for rule in parser.parser_conf.rules:
            is_probed = kind == _ANY or (kind == _USUAL and self.phrases[_number(rule)].is_usual)
            if is_probed or wanted in parser.FIRST[rule.expansion[0]]:
                starting[rule.origin].append(rule)
        found = {}
        for slot in starting:
            slots = [slot]
            for each in slots:
                firsts = dict.fromkeys(rule.expansion[0] for rule in starting[each])
                slots += [first for first in firsts if isinstance(first, NonTerminal) and first not in slots]
            found[slot] = [rule for each in slots for rule in starting[each]]
        return found

    def _made(self, tree: Tree[Token], words: Sequence[Word]) -> Any:
        from lark import Token

        made: dict[int, tuple[Any, Said]] = {}
        for node in tree.iter_subtrees():
            phrase, values, said = self.phrases[int(node.data[1:])], [], Said([], [])
            for piece, child in zip(phrase.pieces, node.children, strict=True):
                if isinstance(child, Token):
                    value, inner = words[int(child)], Said([words[int(child)]], [])
                else:
                    value, inner = made[id(child)]
                said.words.extend(inner.words)
                said.pronouns.extend(inner.words if piece == f"{{{PRONOUN}}}" else inner.pronouns)
                values += [value] if is_slot(piece) and piece != f"{{{PRONOUN}}}" else []
            try:
                made[id(node)] = phrase.make(*([said] if phrase.takes_words else []), *values), said
            except Senseless as senseless:
                raise Senseless(str(senseless), senseless.words or said.words) from None
        return made[id(tree)][0]

    @cached_property
    def _parser(self) -> Any:
        from lark import Lark

        rules: dict[str, dict[str, int]] = {}
        for number, phrase in enumerate(self.phrases):
            symbols = (self._terminals[_kind(piece)] if _is_word(piece) else piece[1:-1] for piece in phrase.pieces)
            rules.setdefault(phrase.slot, {}).setdefault(" ".join(symbols), number)
        lines = [
            f"{slot}: " + "\n | ".join(f"{symbols} -> p{number}" for symbols, number in spellings.items())
            for slot, spellings in rules.items()
        ]
        source = "\n".join([*lines, f"%declare {' '.join(self._terminals.values())}"])
        return Lark(source, start=START, parser="earley", lexer=_no_lexer(), keep_all_tokens=True).parser.parser


def _no_lexer() -> Any:
    from lark.lexer import Lexer

    class _Unlexed(Lexer):
        """Lark wants a lexer, but the words are tokens already."""

        def __init__(self, settings: object) -> None:
            pass

        def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Token]:
            return iter(())

    return _Unlexed


def _number(rule: Rule) -> int:
    return int(str(rule.alias)[1:])


def is_slot(piece: str) -> bool:
    return piece.startswith("{")


def _is_word(piece: str) -> bool:
    return not is_slot(piece) or piece[1:-1] in KINDS_OF_WORD


def _kind(piece: str) -> str:
    return piece[1:-1] if is_slot(piece) else piece if piece == "'s" else stem(piece)


def _spellings(pattern: str) -> Iterator[tuple[str, ...]]:
    choices = [
        ["", *optional.split("|")] if optional else (either or word).split("|")
        for optional, either, word in _PIECE.findall(pattern)
    ]
    return (tuple(" ".join(chosen).split()) for chosen in product(*choices))
