"""The HTML of a face. `static/css/faces.css` draws it at the size of `--face`."""

import hashlib
import re
import unicodedata
from functools import lru_cache

from markupsafe import Markup

COLOURS, FIELDS = 14, 10  # as many as the style sheet has
_NUMBERED = re.compile(r"(.+?) ([1-9][0-9]{0,3})")
_BRACKETED = re.compile(r"[(\[“\"].*?[)\]”\"]")
_SMALL_WORDS = frozenset(("the", "a", "an", "of", "and", "dr", "mr", "mrs", "ms", "sir"))


@lru_cache(maxsize=4_000)
def face(name: str, address: str = "") -> Markup:
    """It always stands beside the name, so a screen reader skips it."""
    if address:
        return Markup('<img class="face" src="{}" alt="" draggable="false">').format(address)
    # From the name as it is shown and nothing else, so the emblem of an alias can't tell who wears it.
    colour, field, *_ = hashlib.sha256(family_name(name).casefold().encode()).digest()
    emblem = Markup('<i class="face emblem c{} f{}" data-letters="{}" aria-hidden="true"></i>')
    return emblem.format(colour % COLOURS, field % FIELDS, initials(name))


def family_name(name: str) -> str:
    """What Goblin, Goblin 2 and Goblin 3 share."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def initials(name: str) -> str:
    family = family_name(name)
    number = name[len(family) :].strip()
    words = _words(_BRACKETED.sub(" ", family.partition(",")[0])) or _words(family)
    words = [word for word in words if word.casefold().rstrip(".") not in _SMALL_WORDS] or words
    letters = [word[0].upper()[0] for word in words] or ["?"]
    if number:
        return letters[0] + number[-2:]
    is_wide = unicodedata.east_asian_width(letters[0]) in "WF"
    return letters[0] if is_wide or len(letters) == 1 else letters[0] + letters[-1]


def _words(text: str) -> list[str]:
    """Each from its first letter, digit or emoji."""
    found = []
    for word in unicodedata.normalize("NFC", text).split():
        starts = (at for at, char in enumerate(word) if char.isalnum() or unicodedata.category(char) == "So")
        if (start := next(starts, None)) is not None:
            found.append(word[start:])
    return found
