"""Faces and pictures, for pages that aren't the stage."""

from django import template
from django.template import Context
from markupsafe import Markup

from encounters._pictures_seen import pictures_for

register = template.Library()
register.filter("pictures", pictures_for)


@register.simple_tag(takes_context=True)
def face(context: Context, key: str, name: str) -> Markup:
    return pictures_for(context["audience"]).face(key, name)


@register.simple_tag(takes_context=True)
def backdrop(context: Context, fight_key: str) -> str:
    return pictures_for(context["audience"]).backdrop(fight_key)
