"""What a table that plays at a distance needs."""

from django.db import models
from django.utils import timezone

from campaigns.keys import KEY_LENGTH, new_key
from campaigns.models.campaign import Campaign
from campaigns.models.seats import Seat

LONGEST_ADDRESS = 300
LONGEST_NOTE = 2_000


class PublicAddress(models.Model):
    """The one that the owner gave on the Invite dialog. There is one row at most."""

    origin = models.CharField(max_length=LONGEST_ADDRESS)
    given = models.DateTimeField()

    def __str__(self) -> str:
        return self.origin


class PrivateNote(models.Model):
    """Between a campaign's GMs and one player. It is no log entry, so nothing that reads the log can leak it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="notes")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    is_for_gm = models.BooleanField()
    text = models.TextField(max_length=LONGEST_NOTE)
    at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"A note {'from' if self.is_for_gm else 'to'} {self.seat}"


class Rolls(models.TextChoices):
    ALL = "all", "Every public roll, with story notes and a fight’s events"
    BIG = "big", "Only the big moments: boxcars, defeats, a fight’s start and end"
    NONE = "none", "No rolls"


class DiscordLink(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    webhook = models.CharField(max_length=LONGEST_ADDRESS, blank=True)  # a secret; blank once Discord has deleted it
    rolls = models.CharField(max_length=10, choices=Rolls, default=Rolls.ALL)
    turns = models.BooleanField("Whose turn it is", default=True)
    handouts = models.BooleanField("What you show the table", default=True)
    recaps = models.BooleanField("The recap, when a session ends", default=True)
    zone = models.CharField(max_length=64, default="UTC")  # the GM's, for a recap's date

    # How far the campaign has been read.
    last_version = models.PositiveBigIntegerField(default=0)
    last_number = models.PositiveBigIntegerField(default=0)
    last_shown = models.DateTimeField(default=timezone.now)
    last_session = models.PositiveIntegerField(default=0)
    last_turn = models.CharField(max_length=200, blank=True)  # that was posted
    stamp = models.CharField(max_length=64, blank=True)  # of what can change a message with no log entry

    # Only whoever moved `not_before` into the future, and so is the `holder`, may post.
    not_before = models.DateTimeField(default=timezone.now)
    holder = models.CharField(max_length=KEY_LENGTH, blank=True)
    failures = models.PositiveIntegerField(default=0)  # in a row
    problem = models.TextField(blank=True)
    is_problem_seen = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The Discord link of {self.campaign}"


class DiscordPost(models.Model):
    """Something to keep posted. It holds no text, so what is sent is what a spectator may see at that moment."""

    class Kind(models.TextChoices):
        ENTRY = "entry"
        TURN = "turn"
        HANDOUT = "handout"
        RECAP = "recap"

    link = models.ForeignKey(DiscordLink, models.CASCADE, related_name="posts", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    about = models.CharField(max_length=200)  # an entry's or a session's number, a handout's key, or a turn
    due = models.DateTimeField(null=True)  # None while the channel is up to date with it
    sent = models.JSONField(default=list)  # for each of its messages, Discord's id and a digest of what it says

    class Meta:
        indexes = [
            models.Index(fields=["link", "due"], name="posts_by_due"),
            models.Index(fields=["link", "kind", "about"], name="posts_by_subject"),
        ]

    def __str__(self) -> str:
        return f"A post of {self.kind} {self.about}"
