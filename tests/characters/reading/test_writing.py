import csv
import io

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from characters.reading import Writable, read_sheets, text_of, write_csv, write_sheet
from rulebook.feng_shui.game import FengShui
from rulebook.risus.game import Risus
from tests.characters.reading.sheets import feng_shui_sheets, risus_sheets, texts

GAMES = pytest.mark.parametrize(
    ("game", "sheets"), [(Risus(), risus_sheets), (FengShui(), feng_shui_sheets)], ids=["risus", "feng shui"]
)
seeded = settings(max_examples=30, derandomize=True, deadline=None, database=None, phases=[Phase.generate])


def without_keys(value):
    if isinstance(value, dict):
        return {name: without_keys(item) for name, item in value.items() if name != "key"}
    return [without_keys(item) for item in value] if isinstance(value, list) else value


def content(found):
    return without_keys(msgspec.to_builtins(found.sheet)), found.description, found.notes


def draw_writable(data, game, sheets):
    sheet = game.revise(None, data.draw(sheets), game.catalogue.preset())
    return Writable(sheet, data.draw(texts), data.draw(texts))


def read(game, text, **options):
    return read_sheets(text, game, game.catalogue.preset(), **options)


@GAMES
@seeded
@given(data=st.data())
def test_a_sheet_written_as_text_reads_back_unchanged(game, sheets, data):
    written = draw_writable(data, game, sheets)
    text = write_sheet(game, written.sheet, written.description, written.notes)
    (reading,) = read(game, text, shelf=written.sheet.shelf)
    assert (content(reading), reading.doubts) == (content(written), [])


@GAMES
@settings(seeded, max_examples=12)
@given(data=st.data())
def test_a_bestiary_written_as_csv_reads_back_unchanged_and_holds_no_formula(game, sheets, data):
    foes = [draw_writable(data, game, sheets.filter(lambda sheet: not sheet.is_hero)) for _ in range(2)]
    text = write_csv(game, [*foes, foes[-1]])
    assert [content(reading) for reading in read(game, text_of(text.encode()))] == [*map(content, [*foes, foes[-1]])]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(text)) for cell in row)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (
            Risus(),
            "Bog Troll\nDescription: Damp.\nClichés: Brute (5) [Body], Witch [2], Giant (3d10)\nHook: Hates goats\n"
            "Lucky Shots: 3\nNotes: Tools: a club\n",
        ),
        (
            FengShui(),
            "Kwan\nBoss\nGuns 16, Defense 15, Toughness 7, Speed 8\nWeapons: Snub .38 (9/2/6), Hatpin (8)\n"
            "Skills: Driving 12\nSchtick: Steady (3 shots): Aims.\n",
        ),
    ],
    ids=["risus", "feng shui"],
)
def test_an_ordinary_sheet_is_written_plainly(game, text):
    (reading,) = read(game, text)
    assert write_sheet(game, reading.sheet, reading.description, reading.notes) == text


def test_a_schticks_cost_is_written_in_the_characters_own_kind_of_fortune():
    schtick = "Schtick: Still water (1 Chi): Calm."
    (mei,) = read(FengShui(), f"Mei (hero)\nMartial Arts 13, Defense 13, Toughness 6, Speed 7, Chi 3\n{schtick}")
    assert schtick in write_sheet(FengShui(), mei.sheet, "", "")
