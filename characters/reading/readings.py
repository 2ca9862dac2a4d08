"""Read text into drafts, and drafts into sheets that the rulebook accepts."""

from dataclasses import dataclass, field, replace

import msgspec

from campaigns.keys import new_key
from characters.reading.drafts import Draft, quoted
from characters.reading.limits import Unreadable, check_count, check_size
from characters.reading.lines import normalise
from characters.reading.notation import Notation
from characters.reading.notations import NOTATIONS, by_notation, likeliest, notation_of
from rulebook.game import Game
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.table import Sheet, Shelf, _Advancement

_UNMISTAKABLE = 4


@dataclass(slots=True)
class Reading:
    sheet: Sheet
    description: str
    notes: str
    doubts: list[str]
    as_several: str = ""
    """If it may really be a list of characters, the text that says so."""
    _draft: Draft = field(default_factory=Draft, repr=False, compare=False)
    """What was read, before anything was assumed. The preview builds it again when the GM corrects it."""


def read_sheets(text: str, game: Game, rules: Rules, shelf: Shelf | None = Shelf.BESTIARY) -> list[Reading]:
    """Complete, unharmed sheets with new keys. With no `shelf`, it is guessed, once for them all."""
    notation = notation_of(game)
    text = _checked(text)
    drafts = notation.read_text(text)
    other = likeliest(text)
    is_foreign = other is not notation and other.likeness(text) >= _UNMISTAKABLE
    mismatch = f"This looks like {other.game_name}, and the campaign plays {notation.game_name}."
    if not drafts:
        raise Unreadable(f"No character was found. {mismatch if is_foreign else notation.advice}")
    if is_foreign:
        drafts[0].doubts.insert(0, mismatch)
    if shelf is None:
        are_heroes = sum(map(notation.looks_like_hero, drafts)) * 2 > len(drafts) and len(drafts) <= 8
        shelf = Shelf.PARTY if are_heroes else Shelf.BESTIARY
    readings = [unrevised(draft, notation, shelf, rules) for draft in drafts]
    for reading in readings:
        reading.sheet = revised(reading.sheet, game, rules)
    return readings


def read_any(text: str) -> list[tuple[Notation, Draft]]:
    """Drafts from a text in either game, or in both."""
    found: list[tuple[Notation, Draft]] = []
    for likely, part in by_notation(_checked(text)):
        notation, drafts = _first_to_read(part, likely)
        if not drafts and found:
            found[-1][1].set_aside(part.strip())
        found += [(notation, draft) for draft in drafts]
        check_count(len(found))
    if not found:
        raise Unreadable(" ".join(["No character was found.", *(notation.advice for notation in NOTATIONS)]))
    return found


def _first_to_read(text: str, likely: Notation) -> tuple[Notation, list[Draft]]:
    for notation in sorted(NOTATIONS, key=lambda notation: notation is not likely):
        if drafts := notation.read_text(text):
            return notation, drafts
    return likely, []


def unrevised(draft: Draft, notation: Notation, shelf: Shelf, rules: Rules) -> Reading:
    as_read = replace(draft, notes=list(draft.notes), doubts=list(draft.doubts))
    sheet = notation.build(draft, shelf, rules)
    sheet.counters = {counter.name: counter.value for counter in draft.counters}
    sheet.advancements = [
        _Advancement(key=new_key(), name=each.name, session=each.session) for each in draft.advancements
    ]
    try:
        # Making a struct checks nothing. Converting to one checks every limit that its types declare.
        sheet = msgspec.convert(msgspec.to_builtins(sheet), type(sheet))
    except msgspec.ValidationError as error:
        raise Unreadable(f"{quoted(sheet.name)} is past a limit: {_limit_in(error)}.") from error
    return Reading(
        sheet, "\n".join(draft.description), "\n".join(draft.notes), draft.doubts, notation.as_several(draft), as_read
    )


def _limit_in(error: msgspec.ValidationError) -> str:
    expected, _, path = str(error).partition(" - at `$.")
    what = " ".join(part.partition("[")[0].replace("_", " ") for part in path.rstrip("`").split("."))
    unit = " characters" if "length" in expected else ""
    return f"{what} can be {'at most' if '<=' in expected else 'at least'} {expected.split()[-1]}{unit}"


def revised(sheet: Sheet, game: Game, rules: Rules) -> Sheet:
    try:
        return game.revise(None, sheet, rules)
    except Refusal as refusal:
        raise Unreadable(f"{quoted(sheet.name)}: {refusal}") from refusal


def _checked(text: str) -> str:
    check_size(len(text))
    check_size(len(text.encode(errors="replace")))
    return normalise(text)
