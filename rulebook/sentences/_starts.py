"""Rules to start from, for a talent whose prose doesn't read. They speak up at its moment, and take its price."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from rulebook._worded import RULE_LENGTH
from rulebook.rules import Rules
from rulebook.sentences._chips import Edit
from rulebook.sentences._events import REMINDER_LENGTH
from rulebook.sentences._language import Language
from rulebook.sentences._talents import as_written, has_only_known_words, read_for
from rulebook.sentences._tokens import words_of
from rulebook.sentences._tree import Sentence
from rulebook.table import Sheet, _Talent

MOST_PLACES = 4  # in one text, at which a part is looked for
LONGEST_PART = 9  # in words
_MOMENT = re.compile(r"\b(?:when|whenever|after|each time|every time|if|at the (?:start|end))\b", re.I)
_LIMIT = re.compile(r"\b(?:once|twice|\w+ times) (?:per|a|each)\b", re.I)
_COST = re.compile(r"\b(?:spend|pay)s?\b", re.I)
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!])(?<!\bvs\.)\s+")
_USUAL_MOMENTS = ("when you attack", "when you are attacked", "when your turn starts", "when the fight starts")


def starts_for(language: Language, rules: Rules, sheet: Sheet, talent: _Talent) -> list[Edit]:
    """The likeliest first. Each reads whole."""
    starts = _Starts(language, rules, sheet, talent)
    found: dict[str, Edit] = {}
    for start in starts.all():
        if starts.reads(start.text):
            found.setdefault(start.text, start)
    return list(found.values())


class _Starts:
    def __init__(self, language: Language, rules: Rules, sheet: Sheet, talent: _Talent) -> None:
        self.language, self.rules, self.sheet, self.talent = language, rules, sheet, talent
        self.text, self.price = " ".join(talent.text[:RULE_LENGTH].split()), sheet._price_of(talent)

    def all(self) -> Iterator[Edit]:
        yield Edit("As written", as_written(self.language, self.rules, self.sheet, self.talent))
        sentences = _BETWEEN_SENTENCES.split(self.text)
        whole = [each for each in sentences if self.reads(each)]
        rest = " ".join(each for each in sentences if each not in whole)
        # A sentence that reads may be what another one's price or moment is for.
        if (
            whole
            and rest
            and not (self.price or _COST.search(rest) or _LIMIT.search(rest))
            and whole[0] == sentences[0]
        ):
            yield Edit("What reads, and a reminder", " ".join([*whole, next(self._reminders(rest)).text]))
        yield from self._reminders(self.text)

    def reads(self, text: str) -> bool:
        return self._first_sentence(text) is not None

    def _reminders(self, text: str) -> Iterator[Edit]:
        limit = self._part(text, _LIMIT, "{},", lambda sentence: sentence.limit)
        cost = f"spend {self.price}" if self.price else self._part(text, _COST, "{} to", lambda each: each.costs)
        written = self._part(text, _MOMENT, "{},", lambda sentence: sentence.moment)
        hinted = [moment for clue, moment in self.language.clues if re.search(clue, text, re.I)]
        is_chosen = bool(cost or limit)
        for moment in (*[written] * bool(written), *hinted, *[""] * is_chosen, *_USUAL_MOMENTS):
            choice = "you may " * bool(moment and is_chosen) + f"{cost} to " * bool(cost)
            start = ", ".join(filter(None, (limit, moment, f'{choice}remind "{self._notice(text)}".')))
            yield Edit(_capital(moment) or "As a button", _capital(start))

    def _part(self, text: str, opener: re.Pattern[str], lead: str, wanted: Callable[[Sentence], object]) -> str:
        """The longest run of words, from a word that can open it, that is the wanted part of a sentence and no more."""
        for found in islice(opener.finditer(text), MOST_PLACES):
            rest = re.split(r"[,;:.!]", text[found.start() :], maxsplit=1)[0]
            rest = re.sub(r"^if\b", "when", rest[0].lower() + rest[1:])
            for word in reversed(list(islice(words_of(rest), LONGEST_PART))):
                sentence = self._first_sentence(lead.format(rest[: word.end]) + ' remind "x"')
                if sentence and wanted(sentence) and _is_only_one_part(sentence):
                    return rest[: word.end].removesuffix(" and")
        return ""

    def _first_sentence(self, text: str) -> Sentence | None:
        if not has_only_known_words(self.language, text):
            return None
        reading = read_for(self.language, self.rules, self.sheet, text)
        trees = (each.tree for each in reading.statements if isinstance(each.tree, Sentence))
        return None if reading.fault else next(trees, Sentence(()))

    def _notice(self, text: str) -> str:
        notice = re.sub(r'["“”„«»]', "'", ": ".join(filter(None, (self.talent.name, text)))).rstrip(".! ")
        return notice if len(notice) <= REMINDER_LENGTH else notice[: REMINDER_LENGTH - 1] + "…"


def _is_only_one_part(sentence: Sentence) -> bool:
    parts = (sentence.limit, sentence.moment, sentence.costs, sentence.test is not True, sentence.clauses[1:])
    return sum(map(bool, parts)) == 1


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
