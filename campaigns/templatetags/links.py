"""Links that are handed to someone, and the one-time keys of forms."""

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.keys import new_key

register = template.Library()


@register.filter
def qr_code(url: str) -> SafeString:
    """Always black on white, with its margin: not every phone reads a code any other way."""
    svg = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return format_html('<span class="qr" role="img" aria-label="QR code of the link">{}</span>', mark_safe(svg))


@register.simple_tag(name="once")
def _once() -> SafeString:
    """It outlasts a live page's redraw, which the first sending itself can cause."""
    return format_html('<input type="hidden" name="once" value="{}" data-preserve>', new_key())
