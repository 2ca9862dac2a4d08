import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.keys import KEY_LENGTH
from campaigns.models._revisions import load_rules
from rulebook import limits
from rulebook.game import Game
from rulebook.games import GAMES
from rulebook.rules import Rules
from rulebook.table import Party

_LONGEST_RECAP = 100_000


class Campaign(models.Model):
    name = models.CharField(max_length=limits.NAME_LENGTH)
    game_id = models.CharField("game", max_length=20)
    gms = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="campaigns")
    rule_settings = models.JSONField(default=dict)
    party_data = models.JSONField(default=dict)  # the play values that the heroes share
    written_rules = models.TextField(blank=True, max_length=limits.TEXT_LENGTH)
    notes = models.TextField("GM notes", blank=True, max_length=limits.TEXT_LENGTH)
    archived = models.BooleanField(default=False)
    ready = models.BooleanField(default=True)  # false while an import is filling it
    example = models.CharField(max_length=40, blank=True)
    once = models.CharField(max_length=KEY_LENGTH, blank=True)  # from the form that made it
    created = models.DateTimeField(default=timezone.now)

    gm_real_dice = models.BooleanField(default=False)
    players_roll = models.BooleanField("Players may roll and edit", default=True)
    players_see_numbers = models.BooleanField("Players see foes' numbers", default=True)
    players_see_odds = models.BooleanField("Players see odds", default=True)

    look = models.CharField(max_length=20, blank=True)
    cover = models.CharField(max_length=KEY_LENGTH, blank=True)  # a picture's key
    showing = models.CharField(max_length=KEY_LENGTH, blank=True)  # the key of the handout that is up

    # Kept by the log's writer.
    version = models.PositiveBigIntegerField(default=0)
    last_number = models.PositiveBigIntegerField(default=0)
    last_played = models.DateTimeField(null=True)
    session = models.ForeignKey("GameSession", models.SET_NULL, null=True, related_name="+")
    is_being_written = False  # this copy was read under the lock, and the rows may be ahead of its version

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("dashboard", args=[self.id])

    @property
    def game(self) -> Game:
        return GAMES[self.game_id]

    @property
    def rules(self) -> Rules:
        return load_rules(self, self.rule_settings)

    @property
    def party(self) -> Party:
        return msgspec.convert(self.party_data, Party)


class GameSession(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    notes = models.TextField(blank=True, max_length=limits.TEXT_LENGTH)
    started = models.DateTimeField()
    ended = models.DateTimeField(null=True)
    refill_due = models.BooleanField(default=False)
    recap = models.TextField(blank=True, max_length=_LONGEST_RECAP)  # blank until the GM edits it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_session_per_number")]

    def __str__(self) -> str:
        return self.title or f"Session {self.number}"
