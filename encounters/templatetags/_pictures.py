"""Faces and pictures, for pages that aren't the stage."""

from typing import Any

from django import template
from django.template import Context
from markupsafe import Markup

from campaigns.audience import Audience
from campaigns.keys import key_or_blank
from encounters._pictures.picking import Picker
from encounters._pictures_seen import has_shown_any, pictures_for
from encounters.stage.cards import ShownCard, _with_face

register = template.Library()
register.filter("pictures", pictures_for)
register.filter(has_shown_any)


@register.simple_tag(takes_context=True)
def face(context: Context, key: str, name: str) -> Markup:
    return pictures_for(context["audience"]).face(key, name)


@register.filter
def with_face(shown: ShownCard, audience: Audience) -> ShownCard:
    return _with_face(shown, pictures_for(audience).face)


@register.simple_tag(takes_context=True)
def backdrop(context: Context, fight_key: str, whole: bool = True) -> str:
    pictures = pictures_for(context["audience"])
    return pictures.address(pictures.keys.backdrops.get(fight_key, ""), whole)


@register.inclusion_tag("pictures/picker.html", takes_context=True)
def picker(context: Context, key: str | None, errors: tuple[str, ...] = ()) -> dict[str, Any]:
    """For a GM's form, which gets the key as `picture`."""
    audience = context["audience"]
    return {"audience": audience, "picker": Picker(audience, key_or_blank(key), error=" ".join(errors))}
