"""A campaign's pictures as rows. Whatever changes them does so inside `writing`."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone

from campaigns._pictures.reading import MEGABYTE, BadPicture, Encoded
from campaigns.models import Campaign
from campaigns.models._notebook import pictures_in_notebook
from campaigns.models._pictures import Picture

MOST_STORED = 100 * MEGABYTE  # so that the campaign's archive can still be imported
DRAFT_LIFE = timedelta(hours=6)  # of an upload whose dialog was never saved
# Each of a campaign's relations that can hold a picture's key, and the column. A picture that none holds is deleted.
USES = {"characters": "portrait", "fights": "backdrop", "handouts": "picture"}


def store(campaign: Campaign, picture: Encoded) -> str:
    """Its key. Raises BadPicture if there is no room."""
    now = timezone.now()
    if not campaign.pictures.filter(key=picture.key).update(stored=now):
        _delete(_unused(campaign).filter(stored__lt=now - DRAFT_LIFE))
        _make_room(campaign, len(picture.whole))
        as_row(campaign, picture).save()
    return picture.key


def as_row(campaign: Campaign, picture: Encoded) -> Picture:
    return Picture(campaign=campaign, key=picture.key, crop=picture.crop, small=picture.small, whole=picture.whole)


def discard(campaign: Campaign, *keys: str) -> None:
    """Those of them that nothing uses any more."""
    _delete(_unused(campaign).filter(key__in=keys))


def copy_pictures(source: Campaign, target: Campaign, keys: Iterable[str]) -> None:
    """Raises BadPicture if there is no room."""
    for key in set(keys) - {""}:
        if not target.pictures.filter(key=key).exists() and (picture := source.pictures.filter(key=key).first()):
            _require_room(target, len(picture.whole))
            picture.pk, picture.campaign, picture.stored = None, target, timezone.now()
            picture.save()


def in_use(campaign: Campaign) -> QuerySet[Picture]:
    return campaign.pictures.filter(_is_used(campaign))


def _unused(campaign: Campaign) -> QuerySet[Picture]:
    return campaign.pictures.exclude(_is_used(campaign))


def _is_used(campaign: Campaign) -> Q:
    used = Q(key__in=Campaign.objects.filter(id=campaign.id).values("cover")) | Q(
        key__in=pictures_in_notebook(campaign)
    )
    for relation, column in USES.items():
        used |= Q(key__in=getattr(campaign, relation).values(column))
    return used


def _make_room(campaign: Campaign, size: int) -> None:
    try:
        _require_room(campaign, size)
    except BadPicture:
        _delete(_unused(campaign))
        _require_room(campaign, size)


def _require_room(campaign: Campaign, size: int) -> None:
    if campaign.pictures.aggregate(total=Sum(Length("whole"), default=0))["total"] + size > MOST_STORED:
        raise BadPicture(f"A campaign holds at most {MOST_STORED // MEGABYTE} MB of pictures. Remove some first.")


def _delete(pictures: QuerySet[Picture]) -> None:
    pictures.only("id").delete()
