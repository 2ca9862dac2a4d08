"""Where one character ends and what each is called: read right, and flagged only where it is a guess."""

import pytest

from tests.characters.reading.briefly import drafts, only, roster

STATS = "Guns 14, Def 13, Tou 6, Spd 8"
BRAM, ODILE = ("Bram", "Poacher=4 | Cook=2"), ("Odile", "Nun=3 | Spy=2")


def names(text):
    return [draft.name for draft in drafts(text)]


def doubts(text):
    return " ".join(doubt for draft in drafts(text) for doubt in draft.doubts)


@pytest.mark.parametrize(
    "text",
    [
        "Bram\nPoacher (4)\nCook (2)\nHook: Owes the miller.\nCave eel\nDescription: Blind.\nBiter (3)",
        "Bram\nDescription: Muddy.\nPoacher (4)\nCook (2)\nCave eel\nDescription: Blind.\nBiter (3)",
        "Bram\nClichés: Poacher (4), Cook (2)\nTale: Born in a ditch.\nCave eel\nClichés: Biter (3)",
    ],
)
def test_a_name_over_a_label_needs_no_capitals(text):
    assert (roster(text), doubts(text)) == ([BRAM, ("Cave eel", "Biter=3")], "")


def test_a_name_with_nothing_to_set_it_apart_is_flagged():
    text = "Bram\nPoacher (4)\nCook (2)\nHook: Owes the miller.\nCave eel\nBiter (3)"
    assert roster(text) == [BRAM, ("Cave eel", "Biter=3")]
    assert "Cave eel" in doubts(text)
    assert names(f"Kwan\n{STATS}\nWeapons: Oar (9)\nTemple dog\n{STATS}") == ["Kwan", "Temple dog"]


@pytest.mark.parametrize(
    "text",
    [
        "Stoat (2)\nHabitat: Hedges\nPike (3)\nHabitat: Ponds\nWasp (1)",
        "Stoat (2)\nDescription: Quick.\n\nPike (3)\nDescription: Patient.\n\nWasp (1)\nDescription: Cross.",
        "Stoat (2); Quick, and fond of eggs\nPike (3); Lies under the weir\nWasp (1); Cross.",
        "Stoat(2). A thief well known all over\nLower Barton\nPike(3). Waits.\nWasp(1). Stings twice a\nday. 2 coins",
        "Stoat (2); A quick little thief that lives\nin walls.\n\nPike (3); Waits.\n\nWasp (1); Stings.",
    ],
)
def test_a_bestiary_needs_no_names(text):
    assert (roster(text), doubts(text)) == ([("Stoat", "Stoat=2"), ("Pike", "Pike=3"), ("Wasp", "Wasp=1")], "")


def test_a_label_that_comes_again_belongs_to_another_character():
    text = "Bram\nPoacher (4), Cook (2)\nTactics: Hides\nFerret (2)\nTactics: Bites"
    assert roster(text) == [BRAM, ("Ferret", "Ferret=2")]


@pytest.mark.parametrize("label", ["Tools", "Description", "Notes"])
def test_each_cliche_may_have_a_label_of_its_own(label):
    assert roster(f"Bram\nPoacher (4)\n{label}: snares\nCook (2)\n{label}: pots") == [BRAM]


@pytest.mark.parametrize("text", ["Bram\nPoacher (4)\nHook: Wanted.\nCook (2)", "Bram\nLiar (3), Spy (1)\n\nCook (2)"])
def test_cliches_that_resume_after_a_break_are_flagged(text):
    assert names(text) == ["Bram"]
    assert "Cook (2)" in doubts(text)


@pytest.mark.parametrize("joint", ["\n", "\n\n"])
@pytest.mark.parametrize("detail", ["", "Description: Wet.\n", "Description: Wet.\nHook: Hums\n"])
def test_a_name_may_end_in_a_number(joint, detail):
    text = joint.join(f"Rower {number}\n{detail}Oarsman (3)" for number in (1, 2))
    assert roster(text) == [("Rower 1", "Oarsman=3"), ("Rower 2", "Oarsman=3")]


@pytest.mark.parametrize("credit", ["Created by Ida Moss", "By Ida Moss", "Art by I. Moss", "© 2004 Ida Moss"])
def test_a_credit_is_a_note(credit):
    text = f"Bram\nPoacher (4), Cook (2)\n{credit}\nOdile\n{credit}\nNun (3), Spy (2)"
    assert (roster(text), doubts(text)) == ([BRAM, ODILE], "")
    assert all("Moss" in draft.notes[0] for draft in drafts(text))


@pytest.mark.parametrize("sheet", ["Nun (3)", STATS])
@pytest.mark.parametrize(
    "prose",
    [
        "Odile, once a novice, now sells\nsecrets by the yard.",
        "Mother Superior, who raised her, sent her off to\nParis at twelve.",
        "Tall and wind-burnt\nand always late.",
    ],
)
def test_the_first_line_of_a_paragraph_is_not_the_name(prose, sheet):
    odile = only(f"Odile\n\n{prose}\n\n{sheet}")
    assert (odile.name, odile.description, odile.doubts) == ("Odile", prose.split("\n"), [])


@pytest.mark.parametrize(
    "text",
    [
        "Odile: Nun who left the\nconvent (3), Spy (2)",
        "Odile - Nun who left\nthe convent (3), Spy (2)",
        "Odile: Nun Who Left Her Convent One Dark Winter\nMorning (3), Spy (2)",
    ],
)
def test_the_cliche_after_a_name_may_be_wrapped(text):
    odile = only(text)
    assert (odile.name, odile.cliches[0].name[:3], len(odile.cliches)) == ("Odile", "Nun", 2)


@pytest.mark.parametrize("end", ["Bonus Gear: Old ferret [] []", "Loot: a ferret", "Lucky Shots [] [] []", "Ferret"])
def test_what_trails_a_list_does_not_swallow_the_next_name(end):
    assert roster(f"Bram\nPoacher (4), Cook (2), {end}\nOdile\nNun (3), Spy (2)") == [BRAM, ODILE]


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("Poacher (4) turned Keeper (3), Cook (2)", "Poacher=4 | turned Keeper=3 | Cook=2"),
        ("Cook (2), Poacher (4) on the Run (1)", "Cook=2 | Poacher=4 | on the Run=1"),
        ("Poacher (4) - keeps a ferret (1), Cook (2)", "Poacher=4 | Cook=2"),
        ("Poacher (4) (ferret (1), net (1)), Cook (2)", "Poacher=4 | Cook=2"),
    ],
)
def test_a_list_goes_on_after_a_remark(listed, expected):
    assert roster(f"Bram\n{listed}") == [("Bram", expected)]
    assert doubts(f"Bram\n{listed}")


@pytest.mark.parametrize(
    "text",
    [
        f"# Kwan\n## Combat\n{STATS}\n# Big Ho\n## Stat Block\n{STATS}",
        f"# Kwan\n## In a Fight\n{STATS}\n# Big Ho\n## In a Fight\n{STATS}",
        "# Kwan\n### What They Do\nNun (3)\n# Big Ho\n### What They Do\nCook (2)",
        f"## Round 2\n**Kwan**\n{STATS}\n## Round 3\n**Big Ho**\n{STATS}",
        f"## At the Docks\n- **Kwan**\n  {STATS}\n- **Big Ho**\n  {STATS}",
        "# At the Docks\n\nKwan\nNun (3)\n\nBig Ho\nCook (2)",
        f"## Kwan\n**The Killer**\n{STATS}\n## Big Ho\n**The Cook**\n{STATS}",
        f"Kwan\n{STATS}\nSchticks:\nCold Stare\nOne foe flinches.\nLight Feet\nRuns up walls.\nBig Ho\n{STATS}",
    ],
)
def test_the_title_of_a_section_is_not_a_name(text):
    assert names(text) == ["Kwan", "Big Ho"]


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        (f"## At the Docks\n**Kwan**\n{STATS}", "Kwan"),
        (f"# Kwan\n## In a Fight\n{STATS}", "“Kwan” was read as the name, not “In a Fight”"),
        (f"Kwan\n{STATS}\nThe Kitchen\nBig Ho\n{STATS}", "Big Ho"),
        (f"A tall woman waits by the door\n{STATS}", "A tall woman"),
        ("Odile: Runaway Convent\nCook (3)", "Runaway Convent"),
        ("Bram\nPoacher (4)\nHook: Wanted.\nOdile\nTall.\nBorn in Paris\nNun (3)", "“Odile” was read as the name"),
        ("Bram\nPoacher (4)\nHook:\n- Wanted\nOdile\nThe Nun\nNun (3)", "“Odile” was read as the name"),
        ("Bram\nPoacher (4)\nSnares\nCook (2)", "Snares"),
    ],
)
def test_a_guess_at_the_name_is_flagged(text, cited):
    assert cited in doubts(text)


@pytest.mark.parametrize("name", ["Odile", "Odile Marchand", "Sister Odile of the Seven Sorrows"])
@pytest.mark.parametrize("joint", [", ", "; ", "\n"])
def test_a_plain_name_needs_no_blank_line(name, joint):
    listed = joint.join(["Poacher (4)", "Liar (3)", "Fiddler (2)", "Cook (1)"])
    text = f"Bram\n{listed}\n{name}\n{listed}"
    assert (names(text), doubts(text)) == (["Bram", name], "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Clichés:\nCreated by Mad\nScientists (4)", "Created by Mad Scientists=4"),
        ("Robot (4)\nDrawn by Shiny\nthings (3)", "Robot=4 | Drawn by Shiny things=3"),
        ("Robot (4), Cook (2),\nCreated by Mad\nScientists (3)", "Robot=4 | Cook=2 | Created by Mad Scientists=3"),
        ("Robot (4)\nCreated by Mad\nScientists (3)\nCook (3)", "Robot=4 | Created by Mad Scientists=3 | Cook=3"),
    ],
)
def test_a_wrapped_cliche_may_start_like_a_credit(text, expected):
    assert roster(f"Nine\n{text}") == [("Nine", expected)]


def test_a_credit_is_flagged_only_where_it_could_be_half_a_cliche():
    assert "“Created by Mad” was read as a credit" in doubts("Nine\nCreated by Mad\nScientists (4)")
    assert doubts("Nine\nCreated by: Ida\nRobot (4)") == doubts("Nine\nCreated by Ida\n\nRobot (4)") == ""
    assert doubts("Nine\nCreated by Ida\nRobot (4), Butler (3), Pastry Cook (2), Spy (1)") == ""


@pytest.mark.parametrize("label", ["Tools: Snares", "Notes: Muddy.", "Loot: A pelt", "Thanks to Ida Moss"])
def test_no_labelled_line_swallows_the_next_character(label):
    assert roster(f"Bram\nPoacher (4)\nCook (2)\n{label}\nCave eel\nBiter (3)") == [BRAM, ("Cave eel", "Biter=3")]


def test_a_subheading_that_may_be_a_section_of_the_sheet_is_flagged():
    assert "“Bram” was read as the name, not “What he does”" in doubts("# Bram\n## What he does\nPoacher (4), Cook (2)")


@pytest.mark.parametrize("sheet", ["Nun (3)", STATS])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Jin Bao\n## Combat Numbers\n{0}", ["Jin Bao"]),
        ("# Jin Bao\n## Early Life\nHe cooked.\n## Combat Numbers\n{0}", ["Jin Bao"]),
        ("# Jin Bao\n## Combat Numbers\n{0}\n# Kwan\n## In a Fight\n{0}", ["Jin Bao", "Kwan"]),
        ("# The Docks\n## Jin Bao\n### Combat Numbers\n{0}\n## Kwan\n{0}", ["Jin Bao", "Kwan"]),
        ("# The Docks\n## Jin Bao\n{0}\n# The Temple\n## Kwan\n{0}\n## Big Ho\n{0}", ["Jin Bao", "Kwan", "Big Ho"]),
        ("# Notes for next week\n## Jin Bao\n{0}", ["Jin Bao"]),
    ],
)
def test_a_higher_heading_is_the_name_unless_lower_ones_name_others(text, expected, sheet):
    assert names(text.format(sheet)) == expected
