"""The names that players haven't learnt, which typed words could give away where no filter can help."""

import re
from collections.abc import Iterator
from dataclasses import replace

from campaigns import memory
from campaigns.audience import Audience, Role
from encounters.models import Combatant
from encounters.visibility import sight_of
from rulebook.table import Shelf

_NUMBER = re.compile(r" [0-9]+$")
_SURNAME = re.compile(r" (\w{4,})$")
# Only Latin letters carry a word on, since some scripts put no spaces between theirs.
_WHOLE = "(?<![A-Za-zÀ-ɏ]){}s?(?![A-Za-zÀ-ɏ])"
_Clues = tuple[tuple[re.Pattern[str], str], ...]


def given_away(audience: Audience, text: str) -> list[str]:
    """The names of the hidden, aliased and unmet foes that a text mentions."""
    return list(dict.fromkeys(name for clue, name in _clues(audience) if clue.search(text)))


def _clues(audience: Audience) -> _Clues:
    """A whole name, or a surname with its capital. Not those that players know already, as from a namesake."""
    campaign = audience.campaign

    def read() -> _Clues:
        sight = sight_of(replace(audience, role=Role.SPECTATOR, heroes=frozenset()))
        aliases = dict(sight.aliases)
        if not (concealed := sight.hidden.union(aliases)):
            return ()
        rows = Combatant.objects.filter(fight__campaign=campaign).values_list("key", "character__name")
        names = {key: _NUMBER.sub("", name) for key, name in rows}
        heroes = campaign.characters.filter(shelf=Shelf.PARTY).values_list("name", flat=True)
        known = [*heroes, *aliases.values(), *(name for key, name in names.items() if key not in concealed)]
        secret = {name for key, name in names.items() if key in concealed}
        clues = [(clue, name) for name in sorted(secret) for clue in _patterns(name)]
        return tuple((clue, name) for clue, name in clues if not clue.search("\n".join(known)))

    return memory.recall(campaign, memory.Steady("secret names"), read)


def _patterns(name: str) -> Iterator[re.Pattern[str]]:
    yield re.compile(_WHOLE.format(re.escape(name)), re.IGNORECASE)
    if (surname := _SURNAME.search(name)) and surname[1].istitle():
        yield re.compile(_WHOLE.format(re.escape(surname[1])))
