"""Whether some words can still become a sentence that makes sense, found by finishing them in the plainest way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rulebook._worded import Sits
from rulebook.rules import Rules
from rulebook.sentences._grammar import Opening, Senseless, Unplaced
from rulebook.sentences._hints import ANY_NAME
from rulebook.sentences._language import Language
from rulebook.sentences._shape import FollowUp
from rulebook.sentences._tokens import DICE, FACES, NUMBER, QUOTED, Word, words_of
from rulebook.sentences._tree import Declaration, Sentence

LATER = "on your next roll"  # saves a change that comes too late for the roll in hand
MOST_STEPS = 8
_PLAINEST_EFFECT = 'remind "x"'
_SAMPLES = {f"{{{NUMBER}}}": "6", f"{{{FACES}}}": "1s", f"{{{DICE}}}": "1d6", f"{{{QUOTED}}}": '"x"'}
_OPTIONAL = ("bonus", "resize", "lead", "act")


@dataclass
class Finisher:
    language: Language
    rules: Rules
    sits: Sits
    _endings: list[str] = field(default_factory=list)  # what finished earlier words, and may well finish the next

    def reads(self, text: str) -> bool:
        return self._sense(text) is True

    def can_finish(self, text: str, is_cut_short: bool = False) -> bool:
        for ending in [""] * (not is_cut_short) + self._endings[-1:]:
            if (sense := self._sense(f"{text} {ending}")) is not None:
                return sense or self.reads(f"{text} {ending} {LATER}")
        ending = ""
        for _ in range(MOST_STEPS):
            if not (openings := self.language.grammar.openings(_words(f"{text} {ending}"))):
                return False
            ending += " " + _plainest(openings)
            if (sense := self._sense(f"{text} {ending}")) is not None:
                self._endings.append(ending)
                return sense or self.reads(f"{text} {ending} {LATER}")
        return False

    def _sense(self, text: str) -> bool | None:
        """None if it isn't a whole sentence."""
        tree = _tree(self.language, text)
        return (
            tree if tree is None or isinstance(tree, bool) else not self.language.objection(tree, self.rules, self.sits)
        )


@lru_cache(maxsize=4096)
def _tree(language: Language, text: str) -> Sentence | Declaration | bool | None:
    """Or the answer, where no switch could change it. It has its own cache, so as not to push out rules in play."""
    words = _words(text)
    try:
        tree: Sentence | Declaration | FollowUp = language.grammar.parse(words)
        if isinstance(tree, FollowUp):
            return True
        language.check_sense(tree, words)
    except Unplaced:
        return None
    except Senseless:
        return False
    return tree


def _words(text: str) -> list[Word]:
    return list(words_of(text.replace(ANY_NAME, '"x"')))


def _plainest(openings: Sequence[Opening]) -> str:
    if any(opening.next_words[0] == "remind" for opening in openings):
        return _PLAINEST_EFFECT
    opening = min(openings, key=_effort)
    return _SAMPLES.get(opening.next_words[0], " ".join(opening.next_words).replace(" 's", "'s"))


def _effort(opening: Opening) -> tuple[bool, ...]:
    """Words that close a phrase come before those that lengthen it."""
    phrase, at = opening
    lengthens = phrase.slot in _OPTIONAL or opening.next_words[0] in ("and", "or", ",", "+", "-")
    is_chained = phrase.pieces[0] == f"{{{phrase.slot}}}"
    is_whole = len(opening.next_words) == len(phrase.pieces) - at
    return is_chained, lengthens, not at, phrase.slot not in ("number", "happening"), not is_whole
