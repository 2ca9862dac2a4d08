import datetime
import io

import openpyxl

from characters.models import Character

ANN = [["Name", "Clichés"], ["Ann", "Nun (4)"]]
WOLF = [["Name", "Clichés"], ["Wolf", "Biter (3)"]]


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def test_a_sheet_is_left_out_with_one_tick(box):
    assert box.upload(workbook(New=ANN, Old=WOLF)).names == ["Ann", "Wolf"]
    assert box.all(".warning") == []
    box.tick("Leave out the sheet “Old”").press("Add to the bestiary")
    assert [character.name for character in Character.objects.all()] == ["Ann"]


def test_a_sheet_without_characters_is_read_only_if_asked_for(box):
    assert "crisps" not in box.upload(workbook(Cast=ANN, Snacks=[["Who", "Brings"], ["Pat", "crisps"]])).page.text
    assert "crisps" in box.tick("Read the sheet “Snacks”").page.text


def test_the_names_of_sheets_pick_the_shelves(box):
    assert box.upload(workbook(Heroes=ANN, Foes=WOLF)).all(".badge") == ["Party", "Bestiary"]


def test_the_notice_about_accents_stays_as_long_as_the_file_s_text_does(box):
    box.upload("Jiří: Kovář (3)".encode("cp1250"))
    assert "Saving it as UTF-8" in box.type(box.text + "\nBo: Spy (2)").page.text
    assert "UTF-8" not in box.type("Bo: Spy (2)").page.text


def test_a_date_cell_is_flagged_until_it_is_corrected(feng_shui_box):
    rows = [["Name", "Guns", "Def", "Tou", "Spd", "Weapons"], ["Kit", 13, 13, 6, 7, datetime.date(2004, 10, 2)]]
    box = feng_shui_box.upload(workbook(Foes=rows))
    assert "Cell F2 of “Foes” is a date" in box.send().page.text
    assert box.type(box.text.replace("⟦2004-10-02⟧", "Pistol 10/2/4")).all(".warning") == []


def test_too_many_worksheets_are_refused_unread(box):
    assert "more than 1,000 sheets" in box.type("[Worksheet: Notes]\n" * 1_001).page.text


def test_a_list_of_things_and_numbers_is_not_a_sheet_of_characters(box):
    box.upload(workbook(Cast=ANN, Shop=[["Item", "Qty"], ["Rope", 3], ["Torch", 2]]))
    assert (box.names, box.all(".warning")) == (["Ann"], [])


def test_dates_are_flagged_only_while_their_sheet_is_read(box):
    day = datetime.date(2004, 10, 2)
    diary, cast = [["When", "Where"], *[[day, "Pat’s"]] * 30], [["Name", "Clichés", "Notes"], ["Ann", "Nun (4)", day]]
    box.upload(workbook(Diary=diary, Plans=diary, Cast=cast, Foes=WOLF))
    [warning] = box.all("#paste-preview > .warning")
    assert warning.startswith("Cell C2 of “Cast” is a date")
    assert box.tick("Leave out the sheet “Cast”").all(".warning") == []
    assert box.tick("Leave out the sheet “Cast”").all("#paste-preview > .warning") == [warning]
