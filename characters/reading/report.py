"""What `boxcars read-sheets` prints: each sheet as it was written, before anything is assumed."""

from dataclasses import asdict, dataclass, field
from typing import Any

from characters.reading.readings import read_any, revised, unrevised
from rulebook.games import GAMES
from rulebook.table import Shelf


@dataclass(slots=True)
class Report:
    sheets: list[dict[str, Any]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def report(text: str) -> Report:
    found = Report()
    for notation, draft in read_any(text):
        game = next(game for game in GAMES.values() if game.sheet_type is notation.sheet_type)
        rules = game.catalogue.preset()
        reading = unrevised(draft, notation, Shelf.BESTIARY, rules)
        sheet = revised(reading.sheet, game, rules)  # It refuses what an import would.
        texts: dict[str, Any] = {"counters": sheet.counters, "description": reading.description, "notes": reading.notes}
        texts |= {"advancements": [asdict(each) for each in draft.advancements]} if draft.advancements else {}
        found.sheets.append({"name": draft.name, "game": game.id, **notation.as_json(draft), **texts})
        found.warnings += [f"{sheet.name}: {doubt}" for doubt in reading.doubts]
    return found
