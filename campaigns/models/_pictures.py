from django.db import models
from django.utils import timezone

from campaigns.keys import KEY_LENGTH, new_key
from campaigns.models.campaign import Campaign
from rulebook import limits


class Picture(models.Model):
    """Never changes: its key is a hash of it. Other rows hold that key, so copies of a foe share one portrait."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH)
    crop = models.JSONField(null=True)  # a portrait's square: left, top and side, in the pixels of `whole`
    stored = models.DateTimeField(default=timezone.now)
    # Last, or SQLite would read through them to reach the other columns.
    small = models.BinaryField()  # the square, or without one a thumbnail
    whole = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_picture_per_key")]

    def __str__(self) -> str:
        return self.key


class Handout(models.Model):
    """A picture, a passage or both. It is the GM's alone until it has been shown."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    title = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    text = models.TextField("Passage", blank=True, max_length=limits.TEXT_LENGTH)
    picture = models.CharField(max_length=KEY_LENGTH, blank=True)
    shown = models.DateTimeField(null=True)
    raised = models.DateTimeField(null=True)  # when Show was last pressed, which may be while it was up

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_handout_per_key")]

    def __str__(self) -> str:
        return self.title or ("A picture" if self.picture else "A passage")
