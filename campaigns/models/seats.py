"""How people without an account reach a campaign."""

import secrets

from django.db import models
from django.urls import reverse

from campaigns.keys import KEY_LENGTH, new_key
from campaigns.models.campaign import Campaign
from rulebook import limits

TOKEN_LENGTH = 32


def new_token() -> str:
    """192 random bits."""
    return secrets.token_urlsafe(24)


class Seat(models.Model):
    """A player. The token is both their cookie and their personal link, so replacing it cuts off every device."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    token = models.CharField(max_length=TOKEN_LENGTH, default=new_token, unique=True)
    once = models.CharField(max_length=TOKEN_LENGTH, blank=True)  # of the form that made it, which may be sent twice
    last_seen = models.DateTimeField(null=True)
    discord_id = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("seat-link", args=[self.token])


class Claim(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="claims", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    hero_key = models.CharField(max_length=KEY_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "hero_key"], name="one_player_per_hero")]

    def __str__(self) -> str:
        return f"A hero of {self.seat}"


class LinkKind(models.TextChoices):
    INVITE = "invite"  # with a character, the code on its printed sheet
    SHEET = "sheet"
    TABLE = "table"


class Link(models.Model):
    """Works for whoever holds it, until it is replaced."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="links", db_index=False)
    kind = models.CharField(max_length=10, choices=LinkKind)
    character_key = models.CharField(max_length=KEY_LENGTH, blank=True)
    token = models.CharField(max_length=TOKEN_LENGTH, default=new_token, unique=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "kind", "character_key"], name="one_link_per_use")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} link"

    def get_absolute_url(self) -> str:
        return reverse(f"{self.kind}-link", args=[self.token])
