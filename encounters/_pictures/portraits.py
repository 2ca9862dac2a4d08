"""Choosing and cropping a portrait. A player may for their own hero."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns._pictures.emblems import family_name
from campaigns._pictures.reading import BadPicture, Crop, Encoded, cropped
from campaigns._pictures.storing import discard, store
from campaigns.access import at_table
from campaigns.audience import Audience
from campaigns.log import writing
from campaigns.models import Campaign
from characters.models import Character
from encounters._pictures.picking import GONE, Picker, posted_key
from encounters.views.replies import REFUSED, done
from rulebook.table import Shelf


class CropForm(forms.Form):
    left, top, side = (forms.IntegerField() for _ in Crop._fields)


@at_table
def portrait(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    if not (audience.is_gm or (key in audience.heroes and audience.campaign.players_roll)):
        raise PermissionDenied("You can change only your own hero's portrait, and only where players may edit.")
    character, error = get_object_or_404(audience.campaign.characters, key=key), ""
    if request.method == "POST":
        try:
            _save(request, audience, character)
        except BadPicture as refusal:
            error = str(refusal)
        else:
            return done()
    context = {
        "audience": audience,
        "character": character,
        "picker": Picker(audience, character.portrait, is_portrait=True, error=error),
        "family": family_name(character.name),
        "others": _lookalikes(character).count() if audience.is_gm else 0,
    }
    return render(request, "pictures/portrait.html", context, status=REFUSED if error else 200)


def _save(request: HttpRequest, audience: Audience, character: Character) -> None:
    chosen, crop = posted_key(request, audience), CropForm(request.POST)
    if not (chosen or request.POST.get("had_one")):  # so a stale dialog can't remove one that it never showed
        return
    picture = _cut(audience.campaign, chosen, Crop(**crop.cleaned_data) if crop.is_valid() else None)
    with writing(audience.campaign, audience.name) as log:
        character.refresh_from_db()
        key = store(log.campaign, picture) if picture else ""
        if audience.is_gm and "everyone" in request.POST:
            _lookalikes(character).update(portrait=key)
        log.campaign.characters.filter(id=character.id).update(portrait=key)
        discard(log.campaign, character.portrait, chosen)


def _cut(campaign: Campaign, key: str, crop: Crop | None) -> Encoded | None:
    if not key:
        return None
    stored = campaign.pictures.filter(key=key).defer("small").first()
    if stored is None or not (crop or stored.crop):
        raise BadPicture(GONE)
    return cropped(bytes(stored.whole), crop or Crop(*stored.crop))


def _lookalikes(character: Character) -> QuerySet[Character]:
    """A foe's copies and its original in the bestiary, unless they have a portrait of their own."""
    foes = character.campaign.characters.exclude(shelf=Shelf.PARTY).exclude(id=character.id)
    if character.is_hero:
        return foes.none()
    family = family_name(character.name)
    alike = foes.filter(portrait__in=("", character.portrait), removed=False, name__startswith=family)
    return foes.filter(id__in=[id_ for id_, name in alike.values_list("id", "name") if family_name(name) == family])
