"""Comparing and ordering what people type, the same way on every database."""

import re
import unicodedata

# What Unicode doesn't take apart into a plain letter and an accent, and punctuation that keyboards differ over.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "\u0131": "i"}
    | dict.fromkeys("‘’`\u02bb\u02bc\u2032", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("−–—\u2010", "-")
    | dict.fromkeys("\ufe0e\ufe0f", "")  # these only choose how an emoji is drawn
)
_NUMBER = re.compile(r"(\d{1,18})")


def fold(text: str) -> str:
    """Without case, accents, curly punctuation or invisible characters."""
    if text.isascii():
        return text.lower().replace("`", "'")
    # An acute accent that is typed for an apostrophe would come apart into a space.
    letters = unicodedata.normalize("NFKD", text.replace("\u00b4", "'")).casefold()
    for char in set(letters):
        if unicodedata.combining(char) or unicodedata.category(char) == "Cf":
            letters = letters.replace(char, "")
        elif ord(char) in _PLAIN:
            letters = letters.replace(char, _PLAIN[ord(char)])
    return letters


def is_named_for(name: str, label: str) -> bool:
    """Whether putting the label after the name would only repeat it, as Goblin does after Goblin 2."""
    name, label = name.casefold(), label.casefold()
    return name == label or (name.startswith(label + " ") and name[len(label) + 1 :].isdecimal())


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key: Guard 2 comes before Guard 10, and Élan among the Es."""
    pieces = _NUMBER.split(" ".join(fold(name).replace('"', "").split()))
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name
