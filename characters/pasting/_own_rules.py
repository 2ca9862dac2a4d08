"""Pasted talents whose text reads as a rule. One tick puts them all in force."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from campaigns.log import Log
from campaigns.models import Campaign
from characters._as_written import put_in_force, with_ticks
from characters._library import library_of
from characters.pasting.preview import Preview
from rulebook._worded import MOST_RULES
from rulebook.sentences._talents import has_only_known_words, is_from_library, on_offer, rules_of
from rulebook.table import Sheet, _Talent

TICK = "as-written"


def readable_in(preview: Preview) -> dict[str, tuple[str, ...]]:
    """Their names, by row."""
    found = {id(talent) for talent in _readable(preview, (row.reading.sheet for row in preview.included))}
    talents = {row.id: row.reading.sheet._talents for row in preview.included}
    return {row: tuple(each.name for each in some if id(each) in found) for row, some in talents.items()}


def play_if_ticked(log: Log, preview: Preview, sheets: Sequence[Sheet]) -> None:
    """Raises Refusal."""
    for talent in _readable(preview, sheets) if TICK in preview.choices else ():
        talent.as_written = True
    put_in_force(log, sheets)


def keep_rules(campaign: Campaign, old: Sheet, new: Sheet) -> None:
    """When a paste replaces a sheet, talents of the same name keep their rules, as they would in the editor."""
    earlier = {talent.name.casefold(): talent for talent in with_ticks(campaign, old)._talents}
    for talent in new._talents:
        if namesake := earlier.pop(talent.name.casefold(), None):
            talent.key = namesake.key
            if not is_from_library(talent, campaign.rules):
                talent.as_written = namesake.as_written
                talent.abilities = namesake.abilities if rules_of(namesake, campaign.rules) else talent.abilities
    library_of(campaign).untie_what_differs(new)


def _readable(preview: Preview, sheets: Iterable[Sheet]) -> Iterator[_Talent]:
    """No more are read than a campaign could hold, since this runs as the GM types."""
    if language := preview.game.language:
        talents = ((sheet, talent) for sheet in sheets for talent in sheet._talents)
        likely = (pair for pair in talents if has_only_known_words(language, pair[1].text.strip()))
        yield from (
            each for sheet, each in islice(likely, MOST_RULES) if on_offer(language, preview.rules, sheet, each)
        )
