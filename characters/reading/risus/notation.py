"""Risus behind the reader's interface."""

import re
from typing import Any

from campaigns.keys import new_key
from characters.reading.blocks import split_blocks
from characters.reading.drafts import Draft, quoted
from characters.reading.lines import Line
from characters.reading.notation import Notation, Quote
from characters.reading.risus import writer
from characters.reading.risus._stat_lines import is_stat_line
from characters.reading.risus.columns import COLUMNS
from characters.reading.risus.draft import AttributeDraft, ClicheDraft, RisusDraft
from characters.reading.risus.entries import entries_of, starts_anew
from characters.reading.risus.filler import RisusFiller
from rulebook.risus.sheet import Animus, Attribute, AttributeKind, Cliche, RisusSheet
from rulebook.rules import Rules
from rulebook.table import Shelf

_LABEL = re.compile(r"clich[eé]|klischee", re.I)
_COUNTED = re.compile(r"^\d\d?(?: ?[x×] | .*s$)| \(?[x×] ?\d\d?\)?$")
_RATING = re.compile(r"[(\[][1-6](?:d\d{0,2})?[)\]]", re.I)


class RisusNotation(Notation):
    sheet_type = RisusSheet
    game_name = "Risus"
    example = (
        "Odile Marchand\nClichés: Balloonist (4), Duellist (3), Pastry Cook [2]\nHook: Afraid of geese\n\n"
        "Bog Troll: Hungry Brute (5), Riddler (2)"
    )
    advice = "A Risus character needs a cliché and its dice, like “Sailor (3)”."
    columns = COLUMNS

    def likeness(self, text: str) -> int:
        return 4 if _LABEL.search(text) else 2 if _RATING.search(text) else 0

    def _is_stat_line(self, line: str) -> bool:
        return is_stat_line(line)

    def _has_a_rating(self, line: str) -> bool:
        return bool(_RATING.search(line))

    def read(self, lines: list[Line]) -> list[Draft]:
        drafts: list[Draft] = []
        blocks = split_blocks(entries_of(lines), starts_anew)
        for block in blocks:
            filler = RisusFiller()
            filler.fill(block)
            if len(blocks) > 1 and not block.name and len(filler.risus.cliches) == 1:
                filler.risus.name = filler.risus.cliches[0].name
            _doubt_the_whole(filler.risus)
            drafts.append(filler.risus)
        return drafts

    def build(self, draft: RisusDraft, shelf: Shelf, rules: Rules) -> RisusSheet:
        name = draft.name or next((cliche.name for cliche in draft.cliches), "Nameless")
        if not draft.name and len(draft.cliches) != 1:
            draft.doubt(f"No name was found, so this is one character called {quoted(name)}.")
        return RisusSheet(
            key=new_key(),
            name=name,
            shelf=shelf,
            cliches=[cliche_of(cliche) for cliche in draft.cliches],
            hook=" ".join(filter(None, draft.hook)),
            tale="\n".join(draft.tale),
            lucky_shots=draft.lucky_shots,
            lucky_shots_max=draft.lucky_shots,
            questing_dice=draft.questing_dice,
            questing_dice_max=draft.questing_dice,
            quest=draft.quest,
            sidekick_dice=draft.sidekick_dice,
            sidekick_of=draft.sidekick_of,
            budget=draft.budget,
            grunts=draft.grunts,
            important=draft.important,
            health_max=draft.health or None,
            light_start=draft.light,
            dark_start=draft.dark,
            attributes=[_attribute(attribute) for attribute in draft.attributes],
        )

    def looks_like_hero(self, draft: RisusDraft) -> bool:
        cost = sum(cliche.dice * (1 + cliche.double_pump) for cliche in draft.cliches)
        return bool(draft.hook or draft.tale or draft.lucky_shots or draft.questing_dice) or (
            len(draft.cliches) >= 3 and 10 <= cost <= 12
        )

    def as_json(self, draft: RisusDraft) -> dict[str, Any]:
        return {
            "cliches": [
                {key: getattr(cliche, key) for key in ("name", "dice", "sides", "double_pump", "tags")}
                for cliche in draft.cliches
            ],
            "hook": " ".join(filter(None, draft.hook)),
            "tale": "\n".join(draft.tale),
            "lucky_shots": draft.lucky_shots,
            "questing_dice": draft.questing_dice,
            "quest": draft.quest,
            "health_dice": draft.health,
            "light": draft.light,
            "dark": draft.dark,
            "attributes": [
                {"name": a.name, "pool": "dark" if a.dark else "light", "kind": a.kind, "rating": a.rating}
                for a in draft.attributes
            ],
        }

    def as_several(self, draft: RisusDraft) -> str:
        """“Goblin (2)” over “Ogre (5)” may be two foes, if nothing else was said about them."""
        glosses = [f"{cliche.name}: {cliche.gloss}" for cliche in draft.cliches if cliche.gloss]
        if len(draft.cliches) < 2 or draft != RisusDraft(cliches=draft.cliches, notes=glosses, doubts=draft.doubts):
            return ""
        return "\n".join(writer.as_foe(cliche_of(cliche), cliche.gloss) for cliche in draft.cliches)

    def fields(self, sheet: RisusSheet, quote: Quote) -> list[tuple[str, str]]:
        return writer.fields(sheet, quote)


def _doubt_the_whole(draft: RisusDraft) -> None:
    if not draft.cliches:
        draft.doubt("This character has no cliché.")
    elif _COUNTED.search(name := draft.name or draft.cliches[0].name):
        draft.doubt(f"{quoted(name)} was read as one character, as a grunt squad is, and not as several.")


def cliche_of(draft: ClicheDraft) -> Cliche:
    return Cliche(
        key=new_key(),
        name=draft.name,
        rating=draft.dice,
        current=draft.dice,
        sides=draft.sides,
        double_pump=draft.double_pump,
        tags=tuple(draft.tags),
        place=draft.order,
        gear=draft.gear,
        gear_name=draft.gear_name,
    )


def _attribute(draft: AttributeDraft) -> Attribute:
    attribute = Attribute(key=new_key(), name=draft.name, pool=Animus.DARK if draft.dark else Animus.LIGHT)
    if draft.kind in tuple(AttributeKind):
        attribute.kind = AttributeKind(draft.kind)
    if draft.rating is not None:
        attribute.rating = draft.rating
    return attribute
