import re

from django.db import models

from campaigns.keys import KEY_LENGTH, new_key
from campaigns.models.campaign import Campaign

FIRST_PAGE = "notes"  # the key of the page that is the campaign's own `notes`
LONGEST_PAGE = 200_000
MOST_PAGES = 200
PICTURE = "picture:"  # with its key, the address of a picture in a page's text


class NotebookPage(models.Model):
    """A page of the GM's notebook after the first, in Markdown. Its first line is its title."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    text = models.TextField(blank=True, max_length=LONGEST_PAGE)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_page_per_key")]

    def __str__(self) -> str:
        return self.key


def pictures_in_notebook(campaign: Campaign) -> set[str]:
    """Their keys."""
    texts = [
        *Campaign.objects.filter(id=campaign.id).values_list("notes", flat=True),
        *campaign.pages.filter(text__contains=PICTURE).values_list("text", flat=True),
    ]
    return {key for text in texts for key in re.findall(rf"{PICTURE}([0-9a-f]{{{KEY_LENGTH}}})", text)}
