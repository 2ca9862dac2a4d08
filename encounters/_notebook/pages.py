"""The notebook's pages as they are stored. The first is the campaign's `notes`, and the others are rows."""

import re
from dataclasses import dataclass

from django.db.models.functions import Substr
from django.utils.text import Truncator, normalize_newlines

from campaigns.log import Log
from campaigns.models import Campaign
from campaigns.models._notebook import FIRST_PAGE, LONGEST_PAGE, MOST_PAGES
from encounters._notebook.merging import merge
from rulebook import limits
from rulebook.refusal import Refusal

LONGEST_TITLE = 60
_OPENING = 500  # characters, in which a title is looked for


@dataclass(frozen=True)
class Page:
    key: str
    text: str = ""

    @property
    def is_first(self) -> bool:
        return self.key == FIRST_PAGE

    @property
    def title(self) -> str:
        if self.is_first:
            return "GM notes"
        lines = (re.sub(r"\]\([^)]*\)|[#*_`>\[\]]", "", line).strip() for line in self.text[:_OPENING].split("\n"))
        return Truncator(next(filter(None, lines), "A blank page")).chars(LONGEST_TITLE)


def all_pages(campaign: Campaign) -> list[Page]:
    rows = campaign.pages.order_by("id").values_list("key", "text")
    return [Page(FIRST_PAGE, campaign.notes), *(Page(*row) for row in rows)]


def openings(campaign: Campaign) -> list[Page]:
    """Every page, with only enough of its text for a title."""
    rows = campaign.pages.order_by("id").values_list("key", Substr("text", 1, _OPENING))
    return [Page(FIRST_PAGE, campaign.notes[:_OPENING]), *(Page(*row) for row in rows)]


def find_page(campaign: Campaign, key: str) -> Page | None:
    """With its line breaks as a browser's box will have them, or every line would look changed to a merge."""
    texts = [campaign.notes] if key == FIRST_PAGE else campaign.pages.filter(key=key).values_list("text", flat=True)
    return next((Page(key, normalize_newlines(text)) for text in texts), None)


def save_page(log: Log, key: str, seen: str, typed: str) -> str:
    """What is now stored. A page begins with its first save, so one that was deleted elsewhere comes back.

    Raises Refusal.
    """
    campaign = log.campaign
    page = find_page(campaign, key)
    text = merge(seen, typed, page.text if page else seen)
    if key == FIRST_PAGE:
        _require_room(text, limits.TEXT_LENGTH, f"The first page holds {limits.TEXT_LENGTH:,} characters")
        campaign.notes = text
        campaign.save(update_fields=["notes"])
        return text
    _require_room(text, LONGEST_PAGE, f"A page holds {LONGEST_PAGE:,} characters")
    if page:
        campaign.pages.filter(key=key).update(text=text)
    elif campaign.pages.count() < MOST_PAGES:
        campaign.pages.create(key=key, text=text)
    else:
        raise Refusal(f"A notebook holds {MOST_PAGES} pages besides the first. Delete one in another tab.")
    return text


def _require_room(text: str, most: int, limit: str) -> None:
    if len(text) > most:
        raise Refusal(f"{limit}, and this would be {len(text):,}.")
