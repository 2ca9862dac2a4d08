import re
from itertools import product

import pytest
from django.conf import settings
from PIL.ImageColor import getrgb

from campaigns._pictures.looks import LOOKS

INKS, GROUNDS = ("ink", "soft", "hero", "foe", "good", "warn"), ("page", "paper", "tint")


def luminance(colour):
    red, green, blue = (
        part / 3294.6 if part < 11 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in getrgb(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("look", [look for look in LOOKS if look])
def test_a_look_can_be_read_in_light_and_dark(look):
    css = (settings.ASSETS / "static/css/looks.css").read_text(encoding="utf-8")
    light, dark = re.findall(rf" \[data-look={look}\] {{(.*?)}}", css, re.DOTALL)
    for block in (light, dark):
        colours = dict(re.findall(r"--([\w-]+): (#\w+);", block))
        pairs = [*product(INKS, GROUNDS), ("on-foe", "foe")]
        assert [pair for pair in pairs if contrast(*map(colours.get, pair)) < 4.5] == []
        assert contrast(colours["edge"], colours["paper"]) >= 3
