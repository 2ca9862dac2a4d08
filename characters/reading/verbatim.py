"""Text that is taken exactly as written: ⟦Agent (7)⟧ is a name, not a cliché.

Such text is sealed into one opaque, capitalised word before anything is parsed, and unsealed in
the finished draft. That is what lets any name or note be written out and read back.
"""

import dataclasses
import re
from enum import Enum
from typing import TypeVar, cast

T = TypeVar("T")

_BYTE_BASE = 0xE100
_MARKED = re.compile("⟦([^⟦⟧]*+)⟧|\ue000")
_SEALED = re.compile("V\ue000([\ue100-\ue1ff]*+)\ue001")
_ORDINARY = re.compile(r"(?>(?:[^\W\d_]|[ '’.!?-](?! ))*)")
_TO_SEALED = {byte: _BYTE_BASE + byte for byte in range(256)}
_FROM_SEALED = {sealed: byte for byte, sealed in _TO_SEALED.items()}
# A double quote is among them because CSV doubles it, and sealing comes before CSV is parsed.
_ESCAPES = {"\\": "\\\\", "⟦": "\\[", "⟧": "\\]", "\r": "\\r", "\0": "\\0", '"': "\\'"}
_UNESCAPES = {escape: char for char, escape in _ESCAPES.items()}


def mark(text: str) -> str:
    """Write `text` so that the reader takes it as it is."""
    return "⟦" + "".join(_ESCAPES.get(char, char) for char in text) + "⟧"


def if_odd(text: str) -> str:
    """Mark it unless it is only words."""
    return text if _ORDINARY.fullmatch(text.replace(", ", " ")) else mark(text)


def seal(text: str) -> str:
    return "V\ue000" + text.encode(errors="replace").decode("latin-1").translate(_TO_SEALED) + "\ue001"


def seal_marked(text: str) -> str:
    return _MARKED.sub(lambda found: seal(found[0] if found[1] is None else _unescape(found[1])), text)


def _unescape(text: str) -> str:
    # A form sends every line break as CRLF; a real carriage return is written as an escape.
    return re.sub(r"\\[\\\[\]r0']", lambda found: _UNESCAPES[found[0]], text.replace("\r\n", "\n"))


def unseal(value: T) -> T:
    """`value` with every string inside it unsealed."""
    if isinstance(value, Enum):
        return value
    if isinstance(value, str):
        return cast(T, _SEALED.sub(_opened, value))
    if isinstance(value, list):
        return cast(T, [unseal(item) for item in value])
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = {field.name: unseal(getattr(value, field.name)) for field in dataclasses.fields(value)}
        return dataclasses.replace(value, **fields)
    return value


def _opened(found: re.Match[str]) -> str:
    return found[1].translate(_FROM_SEALED).encode("latin-1").decode(errors="replace")
