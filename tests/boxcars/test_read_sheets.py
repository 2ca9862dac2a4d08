import json
from datetime import date

from boxcars.cli import main
from tests.characters.reading.test_files import as_xlsx


def read_sheets(tmp_path, capsys, text):
    (tmp_path / "sheets.txt").write_text(text, encoding="utf-8")
    status = main(["read-sheets", str(tmp_path / "sheets.txt")])
    printed = capsys.readouterr()
    return status, json.loads(printed.out), printed.err


def test_sheets_of_both_games_are_printed_and_doubts_go_to_standard_error(tmp_path, capsys):
    status, (mab, waiters), warnings = read_sheets(tmp_path, capsys, "Mab\nWitch {4}, Cook (2)\n\nWaiters (8/13/5)")
    assert mab["cliches"][0] == {"name": "Witch", "dice": 4, "sides": 6, "double_pump": False, "tags": []}
    assert (status, waiters["kind"], waiters["attack"]) == (0, "mook", 8)
    assert warnings.startswith("Mab: “Witch {4}”")


def test_nothing_to_read_is_a_failure(tmp_path, capsys):
    status, sheets, warnings = read_sheets(tmp_path, capsys, "Dear diary,")
    assert (status, sheets) == (1, [])
    assert "No character was found" in warnings


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["read-sheets", str(tmp_path / "gone.txt")]) == 1
    assert "gone.txt" in capsys.readouterr().err


def test_a_file_that_is_not_unicode_is_mentioned_on_standard_error(tmp_path, capsys):
    (tmp_path / "old.txt").write_bytes("Jiří: Kovář (3)".encode("cp1250"))
    assert main(["read-sheets", str(tmp_path / "old.txt")]) == 0
    assert "Saving it as UTF-8" in capsys.readouterr().err


def test_a_sheet_without_characters_is_named_and_left_out(tmp_path, capsys):
    cast, evenings = [["Name", "Clichés"], ["Ann", "Nun (4)"]], [["When", "Host"], [date(2031, 5, 9), "Pat"]]
    (tmp_path / "book.xlsx").write_bytes(as_xlsx(cast, evenings, [["Name", "Guns", "Def", "Spd"], ["Kit", 13, 12, 7]]))
    assert main(["read-sheets", str(tmp_path / "book.xlsx")]) == 0
    printed = capsys.readouterr()
    assert [(sheet["name"], sheet["notes"]) for sheet in json.loads(printed.out)] == [("Ann", ""), ("Kit", "")]
    assert "“Sheet2” seems to hold no characters" in printed.err and "date" not in printed.err
