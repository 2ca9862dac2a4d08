"""Risus in a spreadsheet: a row for each character, or for each cliché."""

import re
from functools import lru_cache

from characters.reading.labels import Common
from characters.reading.lines import Line, fold
from characters.reading.risus.cliches import read_listing
from characters.reading.risus.labels import LABELS, Field
from characters.reading.risus.ratings import BRACKETED, are_tags
from characters.reading.risus.resources import resource_named
from characters.reading.tables import Cell, Columns, cell_lines
from characters.reading.verbatim import seal

_PARTS = {
    "cliche": r"(?:(?:primary|secondary|main|first|second|third|fourth) )?(?:cliche|klischee)e?s?(?: name)?",
    "dice": r"(?:cliche )?(?:dice|rating|ratings|rank|value|score|des|wurfel|wert|valeur|niveau|level|d6)",
    "sides": r"sides|die|die size|die type|dice type|dice size",
    "double": r"double ?pump(?:ed)?|double|dp",
    "tags": r"tags?",
}
_PART = re.compile("|".join(f"(?P<{part}>{words})" for part, words in _PARTS.items()))
_YES = ("y", "yes", "true", "x", "1", "oui", "ja", "wahr", "vrai")
_NO = ("", "n", "no", "false", "0", "non", "nein", "falsch", "faux")
_PROSE = (Common.DESCRIPTION, Common.NOTES, Field.HOOK, Field.TALE)


@lru_cache(maxsize=256)
def _part(key: str) -> str:
    found = _PART.fullmatch(" ".join(re.sub(r"\d++(?<!d6)", "", key).split()))
    return (found and found.lastgroup) or ""


def _knows(key: str) -> bool:
    field = LABELS.get(key, Common.DETAIL)
    return bool(_part(key) or resource_named(key)) or field not in (Common.DETAIL, Common.NAME)


def _lines(cells: list[Cell]) -> list[Line]:
    groups: list[dict[str, Cell]] = [{}]
    lines = []
    for cell in cells:
        key = fold(cell.header)
        if part := _part(key):
            if part in groups[-1]:
                groups.append({})
            groups[-1][part] = cell
        elif cell.text and (resource_named(key) or key in ("light", "dark", "animus")):
            lines.append(Line(f"{cell.header}: {cell.text}"))
        elif BRACKETED.search(cell.text) and not key:
            groups.append({"cliche": cell})
        else:
            lines += cell_lines(cell, whole=LABELS.get(key) in _PROSE)
    return [line for group in groups for line in _cliche_lines(group)] + lines


def _cliche_lines(group: dict[str, Cell]) -> list[Line]:
    name = group.pop("cliche", Cell("", "")).text
    if "dice" not in group and "sides" in group:
        group["dice"] = group.pop("sides")
    # A spreadsheet takes “(4)” for minus four.
    dice = group["dice"].text.lstrip("-") if "dice" in group else ""
    rating = dice if BRACKETED.fullmatch(dice) else f"({dice})"
    if name and BRACKETED.fullmatch(rating) and not BRACKETED.fullmatch(name[name.rfind("(") :]):
        del group["dice"]
        texts = [f"{seal(' '.join(name.split()))} {_qualified(rating, group)}"]
    else:
        texts = name.split("\n")
        if len(texts) > 1 and not all(map(read_listing, texts)):
            texts = [" ".join(texts)]
    unread = [line for cell in group.values() if fold(cell.text) not in _NO for line in cell_lines(cell)]
    return [Line(text, column="clichés") for text in texts if text] + unread


def _qualified(rating: str, group: dict[str, Cell]) -> str:
    """The rating with the die size, double pump and tags that other columns give. Those are used up."""
    texts = {part: cell.text for part, cell in group.items()}
    sides = texts.get("sides", "").lower().lstrip("d")
    if sides.isdecimal() and len(sides) < 4 and rating[1:-1].isdecimal():
        rating = f"{rating[:-1]}d{sides}{rating[-1]}"
        del group["sides"]
    if fold(texts.get("double", "")) in _YES:
        rating = f"[{rating[1:-1]}]"
        del group["double"]
    if are_tags(tags := texts.get("tags", "").strip("[]")):
        rating += f" [{tags}]"
        del group["tags"]
    return rating


def _is_itemised(keys: list[str]) -> bool:
    named = [key for key in keys if _part(key) == "cliche"]
    return len(named) == 1 and (not named[0].endswith("s") or "dice" in map(_part, keys))


def _guess_headers(rows: list[list[str]]) -> list[str] | None:
    """Rows that alternate words and dice, with or without a name first: Bram, Poacher, 4."""
    shapes = [
        "".join("d" if re.fullmatch(r"\d\d?(d\d*)?", c.strip()) else "w" for c in row if c.strip()) for row in rows
    ]
    pairs = ["Cliché", "Dice"] * (max(map(len, shapes)) // 2)
    if all(re.fullmatch("w(wd)+", shape) for shape in shapes):
        return ["Name", *pairs]
    return pairs if len(rows) > 1 and set(shapes) == {"wd"} else None


COLUMNS = Columns(_knows, _lines, _guess_headers, _is_itemised)
