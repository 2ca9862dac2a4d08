"""Small things that every page draws: lines of text, dice, gauges and chances."""

import html
from functools import cache
from html import escape  # as Django's, without the wrapper for lazy text that takes most of its time

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import normalize_newlines

from campaigns._isolating import reads_right_to_left, tamed
from rulebook import lines
from rulebook.board import Gauge
from rulebook.story import Die, Mark

register = template.Library()
register.filter("percent", lines.percent)
register.filter("plain", lines.plain)

MOST_SQUARES = 12
_SPOKEN = {Mark.DRAMA: " Drama Die", Mark.FADED: " not counted"}


@register.filter
def line(spans: lines.Line) -> SafeString:
    return mark_safe("".join(_span(span) for span in spans))


@register.filter
@cache
def die(die: Die) -> SafeString:
    """A d6 shows pips, which the style sheet draws. Other dice show a number."""
    label = f"{die.face}{'' if die.sides == 6 else f' on a d{die.sides}'}{_SPOKEN.get(die.mark, '')}"
    shape, text = (f"f{die.face}", "") if die.sides == 6 else ("poly", die.face)
    return format_html('<i class="die {} {}" role="img" aria-label="{}">{}</i>', shape, die.mark, label, text)


@register.filter
def gauge(gauge: Gauge) -> SafeString:
    filled, size = max(gauge.filled, 0), max(gauge.size, gauge.filled)
    label = f"{filled} of {gauge.size}" + (f", and {gauge.extra} more" if gauge.extra else "")
    if gauge.bar or size + gauge.extra > MOST_SQUARES:
        figure = "" if gauge.bar else f"{filled}{f'+{gauge.extra}' if gauge.extra else ''}/{gauge.size}"
        bar = '<progress class="{}" max="{}" value="{}" aria-label="{}"></progress>{}'
        return format_html(bar, "harm" if gauge.bar else "count", max(size, 1), filled, label, figure)
    squares = "<i></i>" * filled + '<i class="lost"></i>' * (size - filled) + '<i class="extra"></i>' * gauge.extra
    return format_html('<span class="squares" role="img" aria-label="{}">{}</span>', label, mark_safe(squares))


@register.filter
def share(chance: float) -> str:
    """A chance as a length in an SVG that is 100 wide."""
    return f"{chance * 100:.1f}"


@register.filter("prose")
def _prose(text: object) -> SafeString:
    """What someone wrote at length: its line breaks are kept, and each line runs in its own direction."""
    drawn = (
        format_html('<bdi dir="rtl">{}</bdi>', tamed(each)) if reads_right_to_left(each) else escape(each)
        for each in normalize_newlines(str(text)).split("\n")
    )
    return mark_safe("<br>".join(drawn))


def _span(span: lines.Span) -> str:
    """Not by Django's `escape`, which spends longer looking for lazy text than escaping."""
    if isinstance(span, lines.Name):
        return f"<b>{html.escape(span.text)}</b>"
    return html.escape(span if isinstance(span, str) else span.text)
