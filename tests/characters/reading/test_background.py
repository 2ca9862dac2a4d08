"""Archetype, melodramatic hook, attuned sites and advancements, read and written."""

import pytest

from characters.reading import read_sheets
from characters.reading.writing import Writable, write_csv, write_sheet
from rulebook.games import GAMES
from rulebook.table import Shelf, _Advancement

NUMBERS = "Guns 14, Defense 13, Toughness 6, Speed 7"


def read(text, game="feng-shui"):
    [reading] = read_sheets(text, GAMES[game], GAMES[game].catalogue.preset(), Shelf.PARTY)
    return reading


def background(sheet):
    return sheet.name, sheet.archetype, sheet.hook, sheet.sites


@pytest.mark.parametrize(
    "text",
    [
        f"Mei\nArchetype: Courier\nMelodramatic Hook: Owes her brother.\n{NUMBERS}\nAttuned sites: The Ferry",
        f"Mei, Archetype: Courier\n{NUMBERS}\nHook: Owes her brother.\nAttuned to: The Ferry",
        f"Mei\nArchetype: Courier | Melodramatic Hook: Owes her brother.\n{NUMBERS}\nFeng Shui Sites:\n- The Ferry",
        f"# Mei\n**Archetype:** Courier\n{NUMBERS}\n\n## Melodramatic Hook\nOwes her brother.\n\nAttunement: The Ferry",
        f"Mei\n{NUMBERS}\nARCHETYPE\nCourier\nMELODRAMATIC HOOK\nOwes her brother.\nATTUNED SITES\nThe Ferry",
        "Name,Archetype,Guns,Defense,Toughness,Speed,Melodramatic Hook,Attuned Sites\n"
        "Mei,Courier,14,13,6,7,Owes her brother.,The Ferry",
    ],
)
def test_they_are_read_where_people_write_them(text):
    reading = read(text)
    assert background(reading.sheet) == ("Mei", "Courier", "Owes her brother.", "The Ferry")
    assert (reading.notes, reading.description, reading.doubts) == ("", "", [])


def test_what_shares_the_archetypes_line_and_a_list_of_possible_advancements_stay_in_the_notes():
    reading = read(f"Mei\nArchetype: Courier, Juncture: Modern\n{NUMBERS}\nAdvancement: Add a schtick or a skill.")
    assert (reading.sheet.archetype, reading.sheet.advancements) == ("Courier", [])
    assert reading.notes == "Juncture: Modern\nAdvancement: Add a schtick or a skill."


def test_a_hook_may_run_over_lines():
    assert read(f"Mei\nHook: Owes her\nbrother a life.\n{NUMBERS}").sheet.hook == "Owes her\nbrother a life."


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("as_csv", [False, True])
@pytest.mark.parametrize(
    "taken",
    [
        [("Sailor (3) → Sailor (4)", 2), ("New cliché: Cook (1)", None)],
        [("Defense 13 → 14", 12), ("New schtick: Duck, Weave", 12), ("Odd (session 3)", None)],
    ],
)
def test_they_are_written_so_that_they_read_back(game, as_csv, taken):
    sheet = read(f"Mei\n{NUMBERS}" if game == "feng-shui" else "Mei: Sailor (4)", game).sheet
    sheet.advancements = [_Advancement(key=name, name=name, session=session) for name, session in taken]
    texts = dict(zip(sheet._BACKGROUND, ("Courier", "Owes: 3\nTwice", "The Ferry\nPier 9"), strict=False))
    for name, text in texts.items():
        setattr(sheet, name, text)
    back = read(write_csv(GAMES[game], [Writable(sheet)]) if as_csv else write_sheet(GAMES[game], sheet), game)
    assert [(each.name, each.session) for each in back.sheet.advancements] == taken
    assert {name: getattr(back.sheet, name) for name in texts} == texts and not back.notes
