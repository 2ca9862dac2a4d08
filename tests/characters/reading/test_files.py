import csv
import datetime
import io
import zipfile

import openpyxl
import pytest

from characters.reading import Unreadable, text_of
from characters.reading._uploads import read_upload
from tests.characters.reading.briefly import drafts, roster

ROWS = [["Name", "Cliché", "Dice"], ["Zoé", "Écuyère; têtue, fière", 4], ["Zoé", "Cook", 2], ["Jörg", "Jäger", 3]]
EXPECTED = [("Zoé", "Écuyère; têtue, fière=4 | Cook=2"), ("Jörg", "Jäger=3")]


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def as_xlsx(*sheets):
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(out)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
def test_a_table_reads_the_same_in_any_encoding_and_separator(encoding, delimiter):
    assert roster(text_of(as_csv(ROWS, delimiter=delimiter).encode(encoding))) == EXPECTED


@pytest.mark.parametrize("save", [lambda rows: as_csv(rows).encode(), as_xlsx])
def test_a_title_and_empty_rows_change_nothing_but_are_mentioned(save):
    text = text_of(save([["Our party", "", ""], ["", "", ""], ROWS[0], ROWS[1], ["", "", ""], *ROWS[2:]]))
    assert roster(text) == EXPECTED
    assert drafts(text)[0].notes == []
    assert "Our party" in drafts(text)[0].doubts[0]


def test_every_sheet_of_a_workbook_is_read():
    assert roster(text_of(as_xlsx(ROWS[:3], [["dice", "cliche", "name"], [3.0, "Jäger", "Jörg"]]))) == EXPECTED


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"x" * 40, "isn’t a text"),
        (b"PK\x03\x04 broken", "xlsx"),
        (b"x" * 1_048_577, "1 MB"),
    ],
    ids=["pdf", "image", "broken zip", "too big"],
)
def test_a_file_that_cannot_be_read_says_why(data, message):
    with pytest.raises(Unreadable, match=message):
        text_of(data)


def test_a_workbook_that_unpacks_to_too_much_is_refused_unopened():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 21_000_000)
    with pytest.raises(Unreadable, match="unpacks"):
        text_of(out.getvalue())


def test_a_spreadsheet_s_own_habits_are_not_misread():
    rows = [ROWS[0], ["**Old\nTom**", "Cook", "2.00E+00"], ["Total", "", 2]]
    assert roster(as_csv(rows)) == [("Old Tom", "Cook=2")]


def test_rows_of_stats_with_no_names_are_still_a_character_each():
    assert [foe.defense for foe in drafts("Attack,Def,Tou,Spd\n13,12,5,7\n14,15,6,8")] == [12, 15]


@pytest.mark.parametrize(("text", "encoding"), [("Chloë: Spy (3)", "cp1252"), ("Søren: Fisker (3)", "mac_roman")])
def test_one_accent_is_enough_to_tell_the_encoding(text, encoding):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
@pytest.mark.parametrize(
    "text", ["Señor Núñez: Ladrón (4)", "Wolf\n• Biter (3)", "Bram Oakes\nPoacher (4)\nHook: He can’t resist a wager."]
)
def test_a_short_western_file_is_read_as_it_was_saved(text, encoding):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [
        "Jiří: Kovář (3)".encode("cp1250"),
        "Chloë: Spy (3)".encode("mac_roman"),
        "Name;Clichés\nBo;Spy (3)".encode("mac_roman"),
        "Bram’s dog: Biter (3)".encode("cp1252"),
        "Noël: Spy (3)".encode("cp1252"),
        "Zoé: Écuyère (3)\n".encode() + b"\xe9",
    ],
)
def test_a_file_that_is_not_unicode_comes_with_a_notice(data):
    [notice] = read_upload(data).notices
    assert "UTF-8" in notice.message


@pytest.mark.parametrize("data", [b"Bo: Spy (3)", "Jiří: Kovář (3)".encode(), "Jiří: Kovář (3)".encode("utf-16")])
def test_unicode_needs_no_notice(data):
    assert read_upload(data).notices == []


@pytest.mark.parametrize("data", [b"\x1b[1mBo\x1b[0m: Spy (3)", b"Bo: Spy (3)\r\n\x1a", b"Bo: Spy (3)\n\0\0\0\0"])
def test_colours_and_padding_do_not_make_a_text_binary(data):
    assert roster(text_of(data)) == [("Bo", "Spy=3")]


def test_a_date_cell_is_named_and_never_read_as_a_weapon():
    rows = [["Name", "Guns", "Def", "Tou", "Spd", "Weapons"], [], ["Kit", 13, 13, 6, 7, datetime.date(2004, 10, 2)]]
    upload = read_upload(as_xlsx(rows))
    [notice], [kit] = upload.notices, drafts(upload.text)
    assert notice.message.startswith("Cell F3 of “Sheet1” is a date, 2004-10-02.")
    assert kit.weapons == [] and "2004-10-02" in kit.notes[0]


def test_excel_s_escapes_never_reach_a_note():
    rows = [["Name", "Clichés", "Notes"], ["Bo", "Spy (3)", "Tall_x000D_\nLate_x000D_Sly _xD83C__xDFB2_"]]
    assert drafts(text_of(as_xlsx(rows)))[0].notes == ["Tall\nLate\nSly 🎲"]
