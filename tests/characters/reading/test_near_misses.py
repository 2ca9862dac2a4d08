"""Texts that are easily taken for something else. Each is read right, or the doubt is named."""

import textwrap
from contextlib import suppress

import pytest

from characters.reading import Unreadable
from tests.characters.reading.briefly import drafts, only, roster, stats, weapons

KWAN = "Kwan\nGuns 14, Def 13, Tou 6, Spd 8\n"


def test_a_name_before_a_comma_is_read_and_flagged():
    text = "Bram, Poacher (4), Cook (2)\nOdile, Balloonist (3)"
    assert roster(text) == [("Bram", "Poacher=4 | Cook=2"), ("Odile", "Balloonist=3")]
    assert all(draft.name in draft.doubts[0] for draft in drafts(text))


@pytest.mark.parametrize("above", ["Bram\n", "Bram\n\n", "Name: Bram\n", "Bram\nClichés: "])
def test_under_a_name_a_comma_is_part_of_the_cliche(above):
    bram = only(above + "Old, Tired Poacher (4)")
    assert (bram.name, bram.cliches[0].name, bram.doubts) == ("Bram", "Old, Tired Poacher", [])


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("Bram\nDescription: Muddy.\nDisgraced Royal\nGamekeeper (4), Cook (2)", "Disgraced Royal"),
        ("The Village\nBram\nPoacher (4)", "Bram"),
        ("Bram\nPoacher (four)\nCook (2)", "Poacher (four)"),
        ("Bram\nPoacher (4), Liar, Cook (2)", "Liar, Cook"),
        ("Bram\nPoacher (4), Liar (3, Cook (2)", "Liar (3, Cook"),
        ("Bram\nPoacher (4), Liar (2-3), Cook (2)", "Liar (2-3), Cook"),
        ("Bram\nPoacher (4)[2]", "Poacher (4)"),
        ("Bram\nPoacher (4)\nHe owns a Snare (1) and a Ferret (2).", "He owns a Snare"),
        ("Bram\nPoacher (4)\nDice Spent (4)", "Dice Spent"),
        ("Bram\nPoacher (4) Hook: Wanted. Cook (2)", "Cook (2)"),
        ("Bram\tOdile\nPoacher (4)\tBalloonist (3)", "Bram Odile"),
        ("Bram\n(4) Poacher\nknows every path\n(2) Cook", "knows every path"),
        ("Bram\nStrength: 3\nWisdom: 2", "Strength"),
        ("Bram\nPoacher (4)\nFate Points (3)", "Fate Points"),
        ("Bram\nPoacher (4), Cook (2)\n\nSiblings: 3", "Siblings"),
        ("Bram\nPoacher (4), Cook (2), Siblings: 3", "Siblings"),
        ("Bram\nPoacher (4)\nHook: Wanted\nRenown 2", "Renown"),
        ("Bram\nPoacher 4\nCook 2\nSiblings: 3", "Siblings"),
        ("Bram\nPoacher (4); Chess (3D) Champion (2)", "Champion"),
        (KWAN + "Calligraphy 11", "Calligraphy 11"),
        (KWAN + "Calligraphy: 9", "Calligraphy: 9"),
        (KWAN + "Pistol (10/2/4), Calligraphy (11)", "Calligraphy (11)"),
        (KWAN.strip() + ", Calligraphy 11", "Calligraphy 11"),
        (KWAN + "Born 12/3/85", "Born 12/3/85"),
        (KWAN + "Fast Draw 2", "Fast Draw 2"),
        (KWAN + "Weapons: Hatpins (2) 8", "Hatpins (2) 8"),
        ("Kwan\nGuns 14 12, Def 13, Tou 6, Spd 8", "12"),
    ],
)
def test_a_reading_that_may_be_wrong_is_flagged(text, cited):
    assert cited in " ".join(only(text).doubts)


@pytest.mark.parametrize(
    "text",
    [
        "Bram\nPoacher (4)\n    Snares, Ferrets\nCook (2)\n    Stew",
        "Bram\n- Poacher (4)\n  - Snares\n  - Ferrets\n- Cook (2)\n  - Stew",
    ],
)
def test_lines_indented_under_a_cliche_are_remarks_on_it(text):
    assert roster(text) == [("Bram", "Poacher=4 | Cook=2")]
    assert (only(text).notes[-1], only(text).doubts) == ("Cook: Stew", [])


def test_the_end_of_a_wrapped_hook_is_not_the_next_name():
    bram, odile = drafts("Bram\nPoacher (4), Cook (2)\nHook: Hunted by the\nRed Baron\nOdile\nNun (3), Spy (2)")
    assert (bram.hook, odile.name) == (["Hunted by the", "Red Baron"], "Odile")


@pytest.mark.parametrize("joint", [" | ", ", ", "      ", " - "])
def test_a_detail_beside_the_name_goes_to_the_notes(joint):
    bram = only(f"Name: Bram{joint}Player: Ida\nPoacher (4)")
    assert (bram.name, bram.notes) == ("Bram", ["Player: Ida"])


@pytest.mark.parametrize(
    "text",
    [
        "Stat,Kwan,Big Ho\nGuns,14,12\nDefense,13,11\nToughness,6,9\nSpeed,8,5",
        "Kwan\tBig Ho\nGuns\t14\t12\nDefense\t13\t11\nToughness\t6\t9\nSpeed\t8\t5",
        "Name Martial Arts Def Tou Spd\nKwan 14 13 6 8\nBig Ho 12 11 9 5",
    ],
)
def test_a_table_that_lost_its_corner_or_its_grid_is_read(text):
    assert [(d.name, stats(d), d.weapons) for d in drafts(text)] == [
        ("Kwan", (14, 13, 6, 8), []),
        ("Big Ho", (12, 11, 9, 5), []),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pistol 10 2 4", [("Pistol", 10, 2, 4)]),
        ("Weapons: Pistol (10, 2, 4), Rifle 13-5-1", [("Pistol", 10, 2, 4), ("Rifle", 13, 5, 1)]),
        ("Weapon Damage Concealment Reload\nModel 17 10 2 3", [("Model 17", 10, 2, 3)]),
        ("Weapons: .32 Snub (8/1/6)", [(".32 Snub", 8, 1, 6)]),
        ("Weapons: Oar 9 and Hatpin 8", [("Oar", 9, None, None), ("Hatpin", 8, None, None)]),
        ("Weapons: Pistol 10/2/4 Oar 9", [("Pistol", 10, 2, 4), ("Oar", 9, None, None)]),
        ("Weapons: Old 12 Gauge 13", [("Old 12 Gauge", 13, None, None)]),
    ],
)
def test_weapons_need_no_slashes_or_commas(text, expected):
    kwan = only(KWAN + text)
    assert (weapons(kwan), kwan.doubts) == (expected, [])


@pytest.mark.parametrize(
    "text", ["Stealth: 11\nClimbing: 12", "Stealth (11), Climbing (12)", "Skills\nOrigami 11\nCalligraphy 12"]
)
def test_skills_are_not_weapons(text):
    kwan = only(KWAN + text)
    assert ([skill.value for skill in kwan.skills], kwan.weapons, kwan.doubts) == ([11, 12], [], [])


def test_a_numbered_heading_is_not_a_cliche():
    assert roster("Room 4: The Kitchen\n\nCook: Maniac (4)") == [("Cook", "Maniac=4")]


WRAPPED = {"Poacher of the Royal Deer": 4, "Disgraced Village Fiddler": 3, "Man who Knows Ferrets": 2, "Bad Cook": 1}


@pytest.mark.parametrize("label", ["", "Clichés: "])
@pytest.mark.parametrize("joint", [", ", " ", "\n"])
@pytest.mark.parametrize("form", ["{} ({})", "{} {}", "{} {}d", "({1}) {0}"])
@pytest.mark.parametrize("case", [str, str.capitalize], ids=["titles", "sentences"])
def test_a_list_wrapped_at_any_width_is_never_misread_silently(label, joint, form, case):
    listed = label + joint.join(form.format(case(name), dice) for name, dice in WRAPPED.items())
    right = [("Bram", " | ".join(f"{case(name)}={dice}" for name, dice in WRAPPED.items()))]
    texts = {"\n".join(textwrap.fill(line, width) for line in listed.split("\n")) for width in range(18, 100)}
    for text in sorted(f"Bram\n{each}" for each in texts):
        with suppress(Unreadable):
            assert roster(text) == right or any(draft.doubts for draft in drafts(text)), text


@pytest.mark.parametrize(
    "text",
    [
        "Poacher (4)\nDisgraced Royal\nGamekeeper (3)\nFiddler (2)\nCook (1)",
        "Poacher (4)\nDisgraced Royal\nGamekeeper (3) Fiddler (2) Cook (1)",
        "Poacher 4, Disgraced Royal\nGamekeeper 3, Fiddler 2, Cook 1",
        "(4) Poacher, (3) Disgraced Royal\nGamekeeper, (2) Fiddler, (1) Cook",
    ],
)
def test_a_wrapped_list_with_no_label_is_one_character(text):
    assert roster("Bram\n" + text) == [("Bram", "Poacher=4 | Disgraced Royal Gamekeeper=3 | Fiddler=2 | Cook=1")]


def test_a_name_that_nothing_sets_apart_from_the_cliches_above_is_flagged():
    text = "Wolf\nBiter (3)\nHowler (2)\nBrown Bear\nMauler (2)\nClimber (1)"
    assert "Brown Bear" in drafts(text)[1].doubts[0]
    assert [draft.doubts for draft in drafts(text.replace("\nBrown", "\n\nBrown"))] == [[], []]


def test_skills_need_no_commas():
    skills = only(KWAN + "Skills: Driving 12 Deceit 11 Info: Area 51 Lore 13").skills
    assert [skill.value for skill in skills] == [12, 11, 13]


@pytest.mark.parametrize(("attacks", "backup"), [("Guns/Sorcery 14", 14), ("Guns 14 (Sorcery 12)", 12)])
def test_two_attacks_may_be_written_together(attacks, backup):
    kwan = only(f"Kwan\n{attacks}, Def 13, Tou 6, Spd 8")
    assert (kwan.name, kwan.attack.name, kwan.backup.value, kwan.doubts) == ("Kwan", "Guns", backup, [])


def test_too_many_cliches_are_refused_before_the_rest_is_read():
    # Read to its end, this text would be refused for its number of lines.
    with pytest.raises(Unreadable, match="too many clichés"):
        drafts("Rat\n" + "Biter (1)\n" * 60_000)


def test_an_unknown_label_over_more_dice_is_flagged():
    assert "Spells" in drafts("Ivy\nBotanist (4), Poisoner (3)\nSpells: Entangle (2), Wither (1)")[1].doubts[0]


def test_under_its_label_a_cliche_may_sound_like_a_statistic():
    assert only("Ivy\nClichés: Luck (4), Speed (3)").doubts == []
