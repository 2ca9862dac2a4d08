"""Whether an entry holds what was searched for: roughly in the database, then exactly, in what its reader sees."""

import re
from dataclasses import dataclass

from django.db.models import Q
from django.db.models.fields.json import KT

from campaigns.log import folded, searchable
from encounters.history.reading import known_characters
from encounters.visibility import SeenEntry, Sight
from rulebook.lines import Line, Name
from rulebook.table import Shelf

_TERM = re.compile(r'"([^"]*)"|([^\s"]+)')


def terms_in(text: str) -> list[str]:
    """Each word, and each phrase in quotes."""
    terms = (" ".join((phrase or word).split()) for phrase, word in _TERM.findall(folded(text)))
    return list(dict.fromkeys(filter(None, terms)))


@dataclass(frozen=True)
class Wanted:
    """An entry stores true names as they stood, so an alias or a later name is looked for by whose it is."""

    terms: list[str]
    aliases: dict[str, str]  # folded, by key
    present_names: dict[str, str]  # likewise

    def may_match(self, most_names: int) -> Q:
        query = Q()
        for term in self.terms:
            by_word = Q(*(self._or_named(word, most_names) for word in term.split()))
            query &= by_word & self._or_named(term, most_names) if " " in term else by_word
        return query

    def matches(self, seen: SeenEntry) -> bool:
        if not self.terms:
            return True
        lines = [seen.sentence, *seen.details, *((*roll.label, " ", roll.result) for roll in seen.rolls)]
        text = searchable(dict.fromkeys([*lines, *map(self._renamed, lines)]), seen.narration)
        return all(term in text for term in self.terms)

    def _or_named(self, term: str, most_names: int) -> Q:
        """The stored text holds the term, or might if it used another name."""
        words = term.split()
        named = [Q(cast_keys__contains=key) for key, alias in self.aliases.items() if _holds_any(alias, words)]
        named += [
            Q(cast_keys__contains=key) & ~Q(search_text__contains=name)
            for key, name in self.present_names.items()
            if _holds_any(name, words)
        ]
        return Q() if len(named) > most_names else Q(Q(search_text__contains=term), *named, _connector=Q.OR)

    def _renamed(self, line: Line) -> Line:
        return tuple(
            Name(span.key, self.present_names[span.key])
            if isinstance(span, Name) and span.key in self.present_names
            else span
            for span in line
        )


def wanted_by(sight: Sight, terms: list[str]) -> Wanted:
    aliases = {key: folded(alias) for key, alias in (*sight.aliases, *sight._renumbered)}
    if not terms:
        return Wanted(terms, aliases, {})
    # Every hero, since one may have gone back to their first name. Foes are many, so only those whose name differs.
    characters = known_characters(sight).filter(Q(shelf=Shelf.PARTY) | ~Q(name=KT("initial__name")))
    names = {
        key: " ".join(folded(name).split())
        for key, name in characters.values_list("key", "name")
        if key not in aliases and key not in sight.hidden
    }
    return Wanted(terms, aliases, names)


def _holds_any(name: str, words: list[str]) -> bool:
    """A word may run on past the name, as in “Zoë's” or “Zoë,”."""
    return any(word in name or any(part in name for part in re.findall(r"\w+", word)[:1]) for word in words)
