"""The stage's templates are Jinja's: it is drawn for everyone after every roll, and Django's own are too slow."""

from collections.abc import Hashable, MutableMapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.template.defaultfilters import linebreaksbr
from django.template.loader import render_to_string
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from campaigns import presence
from campaigns._inbox import discord_link
from campaigns.templatetags import drawing
from encounters.stage.slips import pack
from rulebook import limits

ENGINE = "jinja2"
MOST_PARTS = 8_000


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which is slow to walk at every drawing. Ours are all set before any is loaded."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    jinja = _Environment(trim_blocks=True, lstrip_blocks=True, **options)
    jinja.filters |= drawing.register.filters | {"linebreaksbr": linebreaksbr, "packed": pack, "small": _small}
    jinja.globals |= {"part": part, "url": _url, "longest_name": limits.NAME_LENGTH}
    jinja.globals |= {"claims": presence.claims, "discord_link": discord_link}
    return jinja


def part(name: str, **values: Hashable) -> Markup:
    """One of `templates/stage/parts/`, remembered by its values. Most of a stage is the same as a moment ago."""
    return _remembered.__wrapped__(name, **values) if settings.DEBUG else _remembered(name, **values)


@lru_cache(maxsize=MOST_PARTS)
def _remembered(name: str, **values: Hashable) -> Markup:
    return Markup(render_to_string(f"stage/parts/{name}.jinja", values, using=ENGINE))


@lru_cache(maxsize=MOST_PARTS)
def _url(route: str, *arguments: str | int) -> str:
    return reverse(route, args=arguments)


def _small(text: str) -> str:
    return text and Markup(f" <small>{escape(text)}</small>")
