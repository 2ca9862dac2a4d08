"""What may come next in a sentence, from the parser's own list."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulebook.sentences._grammar import Opening
from rulebook.sentences._tokens import DICE, FACES, NUMBER, QUOTED, Word
from rulebook.sentences._tree import Who

ANY_NAME = '"…"'
_SAMPLES = {
    NUMBER: ("1", "2", "3", "4", "5", "6"),
    FACES: ("1s", "2s", "3s", "4s", "5s", "6s"),
    DICE: ("1d6",),
    QUOTED: (ANY_NAME,),
}
_HEADINGS = {
    **dict.fromkeys(("when", "moment", "happening"), "When"),
    **dict.fromkeys(("condition", "test", "maybe_not"), "If"),
    **dict.fromkeys(("offer", "may", "cost", "price"), "Cost"),
    **dict.fromkeys(("effect", "bonus", "act"), "Effect"),
    **dict.fromkeys(("subject", "someone", "anyone", "whose"), "Who"),
    **dict.fromkeys(("counter", "declaration", "refill"), "Counter"),
    **dict.fromkeys(("number", "rolled", "name", "named", "amount", "sign"), "Amount"),
    **{"limit": "How often", "scope": "Which rolls", "duration": "How long", "scoring": "Scoring"},
}
_SINGULAR = ("opponent", "target", "attacker", "foe", "ally", "enemy", "everyone", "team")


class Hint(NamedTuple):
    text: str
    heading: str  # "" goes on with the phrase in hand
    is_example: bool = False  # a whole phrase with its blanks filled in


def hints_for(openings: Iterable[Opening], words: Sequence[Word], has_check: bool) -> tuple[Hint, ...]:
    openings = [opening for opening in openings if has_check or opening.phrase.slot != "outcome"]
    usual = [opening for opening in openings if opening.phrase.is_usual]
    found: dict[str, Hint] = {}
    for opening in usual or openings:
        for hint in _hints(opening, words):
            found.setdefault(hint.text, hint)
    return tuple(found.values())


def _hints(opening: Opening, words: Sequence[Word]) -> Iterator[Hint]:
    phrase = opening.phrase
    heading = "" if opening.at else _HEADINGS.get(phrase.slot, "")
    subject = _subject_of(words) if phrase.slot in ("effect", "happening") and not opening.at else None
    for example in () if opening.at else phrase.examples:
        yield Hint(_agreeing(example, subject), heading, True)
    if phrase.slot == "bonus" and phrase.examples:
        return  # its own words are only there to carry the examples
    first = opening.next_words[0]
    for text in _SAMPLES.get(first[1:-1], ()) if first.startswith("{") else (" ".join(opening.next_words),):
        yield Hint(_agreeing(text.replace(" 's", "’s").replace(" ,", ","), subject), heading)


def _subject_of(words: Sequence[Word]) -> Who | None:
    """Someone other than you, if the words end with one, as far as agreeing with them goes."""
    if not words or words[-1].kind not in (*_SINGULAR, "mook"):
        return None
    is_told = any(word.kind == "make" for word in words[-3:])
    return Who.ALLIES if is_told or words[-1].value not in _SINGULAR else Who.OPPONENT


def _agreeing(text: str, subject: Who | None) -> str:
    if subject is None or not text[0].isalpha():
        return text
    return subject.agreeing(text).replace("your", "their")
