"""What may come next in a sentence: the parser's own list, sorted under headings and put as a writer would."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from rulebook.sentences._grammar import PRONOUN, Grammar, Opening, Phrase, is_slot
from rulebook.sentences._tokens import DICE, FACES, NUMBER, QUOTED, Word
from rulebook.sentences._tree import Who

ANY_NAME = '""'
NEXT, START, OTHERS, HOW_MUCH = "Next", "Start with", "Someone else", "How much"
_OWN = f"{{{PRONOUN}}}"
_SAMPLES = {
    NUMBER: ("1", "2", "3", "4", "5", "6"),
    FACES: ("1s", "2s", "3s", "4s", "5s", "6s"),
    DICE: ("1d6",),
    QUOTED: (ANY_NAME,),
}
_OPENERS = ("outcome", "when", "condition", "may", "offer", "limit")
_HEADINGS = {
    **dict.fromkeys(_OPENERS, START),
    **dict.fromkeys(("moment", "happening"), "When"),
    **dict.fromkeys(("test", "maybe_not"), "If"),
    **dict.fromkeys(("subject", "someone", "anyone"), OTHERS),
    **dict.fromkeys(("counter", "declaration"), "Set up"),
    **dict.fromkeys(("rolled", "named", "amount", "whose"), "Amount"),
    **{"scope": "Which rolls", "duration": "How long", "scoring": "Scoring", "resize": HOW_MUCH},
}
_FIRST_HEADINGS = (NEXT, START, "When", "If", "Amount")
_LAST_HEADINGS = ("Which rolls", "How long", "Only", OTHERS, HOW_MUCH, "Set up", "Scoring")
_SPELT_OUT = ("happening", "period", "which", "may", PRONOUN)  # slots that have only a few fixed fillings
_NOT_VERBS = ("damage", "remind")  # of the words that start an effect, those that take no subject
# A word that shows that a sentence has this part already.
_SIGNS = {"when": ("when", "if", "unless"), "condition": ("if", "unless"), "limit": ("per",), "may": ("may", "spend")}
_SINGULAR = ("opponent", "target", "attacker", "foe", "ally", "enemy", "everyone", "team")
_COUNTED = {"die": "dice", "die size": "die sizes", "round": "rounds", "Lucky Shot": "Lucky Shots", "shot": "shots"}


class Hint(NamedTuple):
    text: str
    heading: str
    goes_on: bool = False  # its phrase has more to come
    is_effect: bool = False  # a whole one
    is_about_another: bool = False


def hints_for(grammar: Grammar, words: Sequence[Word], has_check: bool) -> tuple[Hint, ...]:
    """In the order to offer them. They all parse, but `_dead_ends` knows which could make sense."""
    place = _Place(grammar, words, has_check)
    usual = [opening for opening in place.openings if opening.phrase.is_usual]
    found: dict[str, Hint] = {}
    for opening in sorted(usual or place.openings, key=lambda each: _index(each.phrase.slot, _OPENERS)):
        for hint in place.hints(opening) if place.is_worth_offering(opening) else ():
            found.setdefault(hint.text, hint)
    if not found:  # an unusual spelling has been typed, and only its own words go on from there
        found = {hint.text: hint for opening in place.openings for hint in place.hints(opening)}
    headings = list(dict.fromkeys(hint.heading for hint in found.values()))
    order = [*_FIRST_HEADINGS, *(each for each in headings if each not in _LAST_HEADINGS), *_LAST_HEADINGS]
    return tuple(sorted(found.values(), key=lambda hint: (order.index(hint.heading), _rank(hint))))


def joined(text: str, more: str) -> str:
    """With the space and the capital that a writer would give it."""
    kept = text.rstrip()
    if not kept or kept.endswith((".", "!")):
        return text + " " * (kept == text != "") + more[:1].upper() + more[1:]
    return kept + " " * (more[0] not in ",.;’" and kept[-1] not in "+-−") + more


class _Place:
    """Where a sentence has got to."""

    def __init__(self, grammar: Grammar, words: Sequence[Word], has_check: bool) -> None:
        self.grammar, self.words, self.has_check = grammar, words, has_check
        self.kinds = [word.kind for word in words]
        self.last = self.kinds[-1] if words else ""
        self.openings = grammar.openings(words)
        self.starting = {opening.phrase.slot for opening in self.openings if not opening.at}
        self.going_on = {opening.phrase.slot for opening in self.openings if opening.at}

    def is_worth_offering(self, opening: Opening) -> bool:
        """The grammar takes parts in any order and many spellings. One of each is enough."""
        slot, first = opening.phrase.slot, opening.next_words[0]
        if slot == "outcome":
            return self.has_check
        if self.last == "may" and _HEADINGS.get(slot) == OTHERS:
            return False
        if opening.at and self.is_after_subject:
            return False
        if opening.at:
            is_glue = slot in ("sentence", "lead", "heads", "tails", "opening") or (slot == "clause" and first == ",")
            return not (is_glue or (slot == "bonus" and first == "to") or (slot == "offer" and self.last == "may"))
        if self.last in ("when", "whenever"):
            return slot in ("moment", "anyone")
        if any(sign in self.kinds for sign in _SIGNS.get(slot, ())) or slot == "act":
            return False
        if slot in _OPENERS and self.is_after_effect:
            return slot in ("condition", "limit")
        if slot in _OPENERS and self.words:
            has_cost = "spend" in self.kinds
            return not has_cost and (slot == "offer" if "may" in self.kinds else slot != "limit")
        if slot in ("scope", "duration"):
            return self.is_after_effect or (slot == "scope" and "when" in self.kinds and self.wants_comma)
        if "test" in self.starting:
            return slot in ("test", "maybe_not", "named", "someone")
        if "effect" in self.starting:
            return self._suits_an_effect(opening)
        return slot != "whose"

    def _suits_an_effect(self, opening: Opening) -> bool:
        slot, first = opening.phrase.slot, opening.next_words[0]
        if self.is_after_subject:
            return slot == "effect" and first not in _NOT_VERBS
        is_named = slot in (*_HEADINGS, "effect", "bonus") and _HEADINGS.get(slot) != "Amount"
        return is_named and first != "get" and opening.next_words != ("you",)

    @cached_property
    def is_after_effect(self) -> bool:
        return "resize" in self.starting or ("limit" in self.starting and "effect" not in self.starting)

    @cached_property
    def wants_comma(self) -> bool:
        return bool({"lead", "sentence"} & self.going_on) and self.last != ","

    @cached_property
    def is_after_subject(self) -> bool:
        return "effect" in self.starting and "someone" not in self.starting

    @cached_property
    def wants_verb(self) -> bool:
        return self.is_after_subject or ("effect" in self.starting and self.last in ("may", "to"))

    @cached_property
    def subject(self) -> Who:
        """Of the effect in hand, as far as agreeing with it goes."""
        for at in range(len(self.words) - 1, -1, -1):
            word, before, after = self.words[at], self.kinds[max(at - 3, 0) : at], self.kinds[at + 1 : at + 2]
            if word.kind in (",", ";", "you", "and"):
                break
            if word.kind in (*_SINGULAR, "mook") and after not in (["'s"], ["is"]):
                return Who.ALLIES if "make" in before or word.value not in _SINGULAR else Who.OPPONENT
        return Who.YOU

    def hints(self, opening: Opening) -> Iterator[Hint]:
        phrase, at = opening
        if phrase.slot == PRONOUN:
            for owned in self.grammar.phrases:
                if owned.is_usual and owned.pieces[0] == _OWN and not is_slot(owned.pieces[1]):
                    yield from self.hints(Opening(owned, 0))
            return
        if self.is_after_subject and opening.next_words == ("get",):
            for bonus in self.grammar.phrases:
                yield from self.hints(Opening(bonus, 0)) if bonus.slot == "bonus" and bonus.examples else ()
            return
        heading, is_effect = self._heading(opening), not at and phrase.slot in ("effect", "bonus")
        for example in () if at else phrase.examples:
            said = f"get {example}" if phrase.slot == "bonus" and self.wants_verb else example
            if said[0].isalpha() or not self.wants_verb:
                yield Hint(self._fitted(said, opening), heading, False, is_effect, self.is_after_subject)
        if phrase.slot == "bonus" and phrase.examples:  # its own words are only there to carry the examples
            signs = (f"get {sign}" if self.wants_verb else sign for sign in "+-")
            yield from (Hint(self._fitted(sign, opening), heading, goes_on=True) for sign in signs)
            return
        for text, goes_on in self._spelt(phrase.pieces[at:]):
            is_subject = not at and _HEADINGS.get(phrase.slot) == OTHERS
            if is_subject and heading == "If":
                text += " are" if text == "you" else " is"
            goes_on = goes_on or is_subject or phrase.slot in ("may", "offer", "sign", "outcome")
            yield Hint(self._fitted(text, opening), heading, goes_on, is_effect and not goes_on, self.is_after_subject)

    def _heading(self, opening: Opening) -> str:
        slot = opening.phrase.slot
        if opening.at:
            return NEXT
        if slot in ("effect", "bonus"):
            return opening.phrase.heading
        heading = _HEADINGS.get(slot, NEXT)
        if heading == START and self.words:
            return "Only" if self.is_after_effect else NEXT
        if heading == OTHERS and "test" in self.starting:
            return "When" if slot == "anyone" else "If"
        return heading

    def _spelt(self, pieces: Sequence[str]) -> Iterator[tuple[str, bool]]:
        """Up to the first slot that takes thought, and whether there is one."""
        if pieces[0][1:-1] in _SAMPLES:
            is_large = pieces[0][1:-1] == NUMBER and self.last in ("is", "against", "least", "than", "at")
            yield from ((text, False) for text in _SAMPLES[pieces[0][1:-1]] + ("10", "15", "20") * is_large)
            return
        if pieces[-1] == "{period}" and pieces[0] == "twice":
            yield " ".join(pieces[:-1]), True
            return
        end = next((at for at, piece in enumerate(pieces) if is_slot(piece) and piece[1:-1] not in _SPELT_OUT), None)
        for chosen in product(*map(self._fillings, pieces[:end])):
            yield " ".join(chosen), end is not None

    def _fillings(self, piece: str) -> list[str]:
        if not is_slot(piece):
            return [piece]
        phrases: list[Phrase] = [each for each in self.grammar.phrases if each.is_usual and each.slot == piece[1:-1]]
        return [text for phrase in phrases for text, _ in self._spelt(phrase.pieces)]

    def _fitted(self, text: str, opening: Opening) -> str:
        """To the words before it."""
        slot, text = opening.phrase.slot, text.replace(" 's", "’s").replace("'s", "’s").replace(" ,", ",")
        text = re.sub(r"-(?=\d|$)", "−", text)
        if self.last in _SINGULAR and text[0].isalpha() and (slot in ("effect", "bonus", "happening", "test")):
            text = self.subject.agreeing(text).replace("rolls again and add", "rolls again and adds")
        if self.subject is not Who.YOU and (self.is_after_subject or slot not in ("named", "scope", "test")):
            text = re.sub(r"\byour\b", "their", text)
        if self.last in (NUMBER, DICE):
            text = _agreeing_in_number(text, self.words[-1].value == "1")
        if slot == "stat" and "bonus" in self.going_on and text.startswith(("your ", "the")):
            return f"to {text}"
        starts_a_part = not opening.at and slot != "scope" and self.wants_comma
        return f", {text}" if starts_a_part or (slot == "limit" and not opening.at and self.is_after_effect) else text


def _agreeing_in_number(text: str, is_one: bool) -> str:
    for one, many in reversed(_COUNTED.items()):
        if found := re.match(rf"({many}|{one})\b", text):
            return (one if is_one else many) + text[found.end() :]
    return text


def _rank(hint: Hint) -> int:
    """Numbers and bonuses come first, and a whole effect before the start of one."""
    if hint.text.isdigit() or re.match(r"gets? [+−]\d", hint.text):
        return 0
    return 1 + (hint.goes_on and hint.heading not in (NEXT, START, "If", "Only"))


def _index(slot: str, slots: Sequence[str]) -> int:
    return slots.index(slot) if slot in slots else -1
