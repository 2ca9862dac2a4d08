"""Vehicles, in the ways that people write them down."""

import pytest

from characters.reading import read_sheets
from characters.reading.report import report
from characters.reading.writing import Writable, write_csv, write_sheet
from rulebook.games import GAMES
from rulebook.table import Shelf

GAME = GAMES["feng-shui"]
RULES = GAME.catalogue.preset()
VAN = "Delivery Van: Acceleration 6, Handling 6/8, Frame 8/10"
ADA = "Ada\nGuns 14, Defense 13, Toughness 6, Speed 7, Fortune 5\nWeapons: Pistol (10/2/4)"


def read(text):
    return read_sheets(text, GAME, RULES, Shelf.BESTIARY)


def numbers(sheet):
    return sheet.name, sheet.acceleration, sheet.handling, sheet.squeal, sheet.frame, sheet.crunch


@pytest.mark.parametrize(
    "text",
    [
        VAN,
        "Delivery Van: Acceleration 6, Handling 6, Frame 8",
        "Delivery Van (vehicle): Acc 6, Handling 6, Squeal 8, Frame 8, Crunch 10",
        "Delivery Van (Acceleration 6; Handling 6 (8); Frame 8 (10))",
        "Delivery Van - Frame 8 / 10, Handling 6 / 8, Accel. 6",
        "Vehicle: Delivery Van: Acceleration 6, Handling 6/8, Frame 8/10",
        "Vehicle: Delivery Van\nAcceleration 6, Handling 6/8, Frame 8/10",
        "Delivery Van\nVehicle\nAcceleration 6, Handling 6/8, Frame 8/10",
        "Delivery Van\nAcceleration: 6\nHandling: 6\nSqueal: 8\nFrame: 8\nCrunch: 10",
        "## Delivery Van\n- **Acceleration** 6\n- **Handling/Squeal** 6/8\n- **Frame/Crunch** 8/10",
        "Delivery Van\nAcceleration Handling Frame\n6 6/8 8/10",
        "Vehicle Acceleration Handling Frame\nDelivery Van 6 6/8 8/10",
        "Vehicles\n\nDelivery Van\nacceleration 6 handling 6/8 frame 8/10",
        "Name,Acceleration,Handling,Squeal,Frame,Crunch\nDelivery Van,6,6,8,8,10",
        "Vehicle\tAcceleration\tHandling/Squeal\tFrame/Crunch\nDelivery Van\t6\t6/8\t8/10",
        "| Name | Kind | Acc | Handling | Frame |\n|---|---|---|---|---|\n| Delivery Van | Vehicle | 6 | 6/8 | 8/10 |",
    ],
)
def test_a_vehicle_is_read_whole_and_without_doubt(text):
    (van,) = read(text)
    assert van.sheet.is_vehicle and not van.sheet.weapons
    assert numbers(van.sheet) == ("Delivery Van", 6, 6, 8, 8, 10)
    assert (van.doubts, van.notes) == ([], "")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_vehicles_and_characters_can_share_a_paste(gap):
    found = read(gap.join([VAN, ADA, "Taxi\nAcceleration 7, Handling 7, Frame 6", "6 Thugs (8/13/5)"]))
    assert [(each.sheet.name, each.sheet.is_vehicle, len(each.sheet.weapons)) for each in found] == [
        ("Delivery Van", True, 0),
        ("Ada", False, 1),
        ("Taxi", True, 0),
        ("Thugs", False, 0),
    ]


def test_a_list_whose_grid_was_lost_gives_a_vehicle_for_each_row():
    found = read("Vehicle Acceleration Handling Frame\nJeep 4x4 6 6/8 7/9\nBus 44 4 5/7 11/13")
    assert [numbers(each.sheet) for each in found] == [("Jeep 4x4", 6, 6, 8, 7, 9), ("Bus 44", 4, 5, 7, 11, 13)]


@pytest.mark.parametrize(
    "line",
    ["Skills: Animal Handling 12, Frame 9", f"Vehicle: {VAN}", "Her car has Handling 8 but only Frame 4 to spare."],
)
def test_a_character_who_mentions_those_words_stays_one_character(line):
    (ada,) = read(f"{ADA}\n{line}\nSchticks: Lucky")
    assert not ada.sheet.is_vehicle and [each.name for each in ada.sheet.schticks] == ["Lucky"]


def test_what_is_missing_or_has_no_place_is_doubted_and_kept():
    (van,) = read("Van: Handling 5, Frame 9, Frame 4\nWeapons: Turret (14/5/1)")
    assert numbers(van.sheet) == ("Van", 6, 5, 7, 9, 11) and not van.sheet.weapons
    assert "Not found, so assumed: Acceleration 6." in van.doubts
    assert van.notes == "Frame 4\nWeapons: Turret (14/5/1)"


def test_a_vehicle_reads_back_as_text_and_beside_a_character_in_a_spreadsheet():
    (van,) = read("Van: Acceleration 5, Handling 6/9, Frame 8/8\nSchtick: Bull bar: +1 Crunch.")
    text = write_sheet(GAME, van.sheet)
    assert text == "Van\nVehicle\nAcceleration 5, Handling 6/9, Frame 8/8\nSchtick: Bull bar: +1 Crunch.\n"
    ada, again = read(write_csv(GAME, [Writable(read(ADA)[0].sheet), Writable(van.sheet)]))
    assert (ada.sheet.attack, ada.sheet.is_vehicle, ada.doubts, again.doubts) == (14, False, [], [])
    assert write_sheet(GAME, again.sheet) == text


def test_the_command_line_reports_a_vehicle_as_it_was_written():
    (van,) = report("Van: Acceleration 6, Handling 6/8, Frame 8").sheets
    assert (van["game"], van["kind"], van["squeal"], van["crunch"]) == ("feng-shui", "vehicle", 8, None)


@pytest.mark.parametrize("cell", ["about 7", "#DIV/0!", "NaN"])
def test_a_cell_that_is_no_number_is_kept_and_flagged_and_spoils_nothing_else(cell):
    (van,) = read(f"Name,Acceleration,Handling,Frame\nDelivery Van,{cell},5,8")
    assert numbers(van.sheet) == ("Delivery Van", 6, 5, 7, 8, 10)
    assert "assumed: Acceleration 6" in repr(van) and cell in repr(van)
