"""The campaign's library, for the pages that make and edit sheets."""

from campaigns.log import Deed, Log
from campaigns.models import Campaign
from rulebook._library import Library, keys_held
from rulebook.story import Story
from rulebook.table import Sheet


def library_of(campaign: Campaign) -> Library:
    return Library(campaign.game, campaign.rules)


def tell_of_giving(log: Log, before: Sheet, after: Sheet, once: str = "", fight_key: str = "") -> None:
    """Logs the entries that a sheet gains and loses."""
    library, old, new, story = library_of(log.campaign), keys_held(before), keys_held(after), Story()
    for key, entry in library.entries.items():
        if key in old - new:
            story.tell("{} loses “{}”.", after, entry.name)
        elif key in new - old:
            story.tell("{} gains “{}”.", after, entry.name)
            story.explain(library.in_words(entry))
    if story.sentence:
        log.append(Deed("ability", "rules", story, [after], fight_key=fight_key, secret=not after.is_hero, once=once))
