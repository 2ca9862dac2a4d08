import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.keys import KEY_LENGTH, new_key
from campaigns.models import Campaign
from campaigns.models.stored import Stored
from characters.models import Character
from rulebook import limits
from rulebook.play import Progress
from rulebook.table import Presence, Status


class Fight(Stored):
    COLUMNS = ("name", "status")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    status = models.CharField(max_length=10)
    initial = models.JSONField()
    notes = models.TextField("GM notes", blank=True, max_length=limits.TEXT_LENGTH)
    backdrop = models.CharField(max_length=KEY_LENGTH, blank=True)  # a picture's key
    removed = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_fight_per_key"),
            models.UniqueConstraint(fields=["campaign"], condition=Q(status="running"), name="one_running_fight"),
            models.CheckConstraint(condition=Q(status__in=[status.value for status in Status]), name="known_status"),
        ]
        indexes = [
            models.Index(fields=["campaign", "status"], name="fights_by_status"),
            models.Index(fields=["campaign", "id"], name="fights_in_order"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("fight", args=[self.campaign_id, self.key])


class Combatant(Stored):
    COLUMNS = ("presence", "hidden", "alias")

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="combatants", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="combatants")
    key = models.CharField(max_length=KEY_LENGTH)  # its character's
    presence = models.CharField(max_length=10)
    hidden = models.BooleanField()
    alias = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    initial = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["fight", "key"], name="once_in_a_fight"),
            models.CheckConstraint(condition=Q(presence__in=[each.value for each in Presence]), name="known_presence"),
        ]

    def __str__(self) -> str:
        return f"{self.character} in {self.fight}"


class OpenQuestion(models.Model):
    """An action that waits for an answer, with all that is needed to resolve it again from the start."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="questions")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)  # new at each step, so an answer counts once
    fight_key = models.CharField(max_length=KEY_LENGTH, blank=True)
    by = models.CharField(max_length=limits.NAME_LENGTH)
    once = models.CharField(max_length=KEY_LENGTH, blank=True)
    kind = models.CharField(max_length=40)
    action_data = models.JSONField()
    narration = models.TextField(blank=True)
    secret = models.BooleanField()
    amends = models.CharField(max_length=KEY_LENGTH, blank=True)
    rule_settings = models.JSONField()
    progress_data = models.JSONField()
    addressee = models.CharField(max_length=KEY_LENGTH, blank=True)  # a character's key, or blank for the GM
    held = models.JSONField()  # by key, the sheet and fighter of each character in it

    def __str__(self) -> str:
        return f"Question in {self.kind}"

    @property
    def progress(self) -> Progress:
        return msgspec.convert(self.progress_data, Progress)
