from typing import ClassVar

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from campaigns.keys import KEY_LENGTH
from campaigns.models import Campaign
from campaigns.models.stored import Stored
from rulebook import limits
from rulebook.table import Shelf


class Character(Stored):
    COLUMNS = ("name", "shelf")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    shelf = models.CharField(max_length=10)
    traits = models.JSONField(default=dict)
    initial = models.JSONField()  # the sheet as it was made, from which the log must add up
    description = models.TextField(blank=True, max_length=limits.TEXT_LENGTH)
    notes = models.TextField(blank=True, max_length=limits.TEXT_LENGTH)
    gm_notes = models.TextField("GM notes", blank=True, max_length=limits.TEXT_LENGTH)
    portrait = models.CharField(max_length=KEY_LENGTH, blank=True)  # a picture's key
    real_dice = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_character_per_key"),
            models.CheckConstraint(condition=Q(shelf__in=[shelf.value for shelf in Shelf]), name="known_shelf"),
        ]
        indexes = [models.Index(fields=["campaign", "shelf"], name="characters_by_shelf")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.key])

    @property
    def is_hero(self) -> bool:
        return self.shelf == Shelf.PARTY


class Part(Stored):
    character = models.ForeignKey(Character, models.CASCADE, db_index=False)
    key = models.CharField(max_length=KEY_LENGTH)
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH)
    traits = models.JSONField(default=dict)
    removed = models.BooleanField(default=False)

    class Meta:
        abstract = True
        constraints: ClassVar[list[models.BaseConstraint]] = [
            models.UniqueConstraint(fields=["character", "key"], name="one_%(class)s_per_key")
        ]

    def __str__(self) -> str:
        return self.name


class Cliche(Part):
    COLUMNS = ("name", "rating", "current", "sides", "double_pump", "tags")

    rating = models.PositiveSmallIntegerField()
    current = models.PositiveSmallIntegerField()
    sides = models.PositiveSmallIntegerField()
    double_pump = models.BooleanField()
    tags = models.JSONField(default=list)

    class Meta(Part.Meta):
        constraints = [
            *Part.Meta.constraints,
            models.CheckConstraint(condition=Q(rating__range=(1, limits.POOL_DICE)), name="rating_in_range"),
            models.CheckConstraint(condition=Q(current__lte=F("rating")), name="current_within_rating"),
        ]


class Weapon(Part):
    COLUMNS = ("name", "damage", "concealment", "reload", "mook_bonus")

    damage = models.PositiveSmallIntegerField()
    concealment = models.PositiveSmallIntegerField(null=True)
    reload = models.PositiveSmallIntegerField(null=True)
    mook_bonus = models.PositiveSmallIntegerField()

    class Meta(Part.Meta):
        constraints = [
            *Part.Meta.constraints,
            models.CheckConstraint(condition=Q(mook_bonus__lte=2), name="mook_bonus_in_range"),
        ]


# By the name that a sheet gives its parts.
PART_MODELS: dict[str, type[Part]] = {"cliches": Cliche, "weapons": Weapon}
