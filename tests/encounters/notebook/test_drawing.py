"""What a page's text becomes."""

import pytest

from encounters._notebook import adventure
from encounters._notebook.adventure import Check, read_adventure
from rulebook.games import GAMES
from rulebook.table import Shelf
from tests.making import make_character, make_fight
from tests.screen import HTMX, soup, words


def read(game_id, text):
    game = GAMES[game_id]
    return read_adventure(text, game, game.catalogue.preset(""))


def foes_by_scene(game_id, text):
    def told(foe):
        return foe.name + f" x{foe.count}" * (foe.count > 1) + " later" * foe.is_later

    return {scene: [told(foe) for foe in foes] for scene, foes in read(game_id, text).foes.items()}


def test_markup_and_dangerous_addresses_stay_text(book):
    script = '<script>alert(1)</script> <img src=x onerror="alert(1)">'
    book.write(
        f"# {script}\n\n{script}\n\n[a](javascript:alert(1)) [b](/sign-out/) [[{script}]] ![{script}](picture:0)\n\n"
        f"![c](https://example.com/c.png)\n\n<b>Rat</b>: Biter (2)\n\nCheck: {script} (10)\n\n| a |\n|--:|\n| 1 |"
    )
    assert not book.panel.select("script, img, b, [onerror], [style]")
    assert [(link["href"], link["rel"]) for link in book.page.select("a")] == [
        ("https://example.com/c.png", ["noreferrer"])
    ]
    assert script in book.page.text


def test_plain_notes_keep_their_lines_and_lose_no_words(book):
    book.write("One\nTwo\n\n    indented\n\n[1]: footnote")
    assert len(book.page.select("br")) == 1
    assert words(book.page) == "One Two indented [1]: footnote"


@pytest.mark.parametrize(
    ("text", "scenes"),
    [
        ("# Mill\n\n## Loft\n\nTHE END\n\n## Loft\n\n> ## Quoted", ["Mill", "Loft", "Loft"]),
        (
            "THE OLD MILL\nIt turns.\nScene 2: The loft\nScene 2 is optional.\nAct Three",
            ["THE OLD MILL", "Scene 2: The loft", "Act Three"],
        ),
        ("GUNS DEFENSE TOUGHNESS SPEED\n14 13 6 8", []),
    ],
)
def test_headings_are_scenes_even_in_text_from_a_pdf(book, text, scenes):
    assert [words(option) for option in book.write(text).panel.select("#notebook-scene option")] == scenes


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("Bog Troll: Hungry Brute (5), Riddler [2]", ["Bog Troll"]),
        ("He waits.\n**Bog Troll** — Hungry Brute (5). Hates poetry.\nThen he leaves.", ["Bog Troll"]),
        ("Bog Troll\nClichés: Hungry Brute (5), Riddler (2)\nHook: Vain", ["Bog Troll"]),
        ("**Bog Troll**\n\nHungry Brute (5), Riddler (2)", ["Bog Troll"]),
        ("- Guard x3: Spear (3)\n- 2 × Dog: Bite (2)\n- Hungry Swarm (7)", ["Guard x3", "Dog x2", "Hungry Swarm"]),
        ("Rat: Biter (2)\nReinforcements: Cat: Pouncer (3)", ["Rat", "Cat later"]),
        ("Reinforcements:\n\n- Cat: Pouncer (3)\n- Dog: Bite (2)\n\nRat: Biter (2)", ["Cat later", "Dog later", "Rat"]),
        ("Foes: [[Rat]] x2, 3 [[Cat]] and [[Dog]]\nThey fear [[Owl]].", ["Rat x2", "Cat x3", "Dog"]),
        (
            "Grolf the Big\nTall, and\nangry.\nClichés: Viking (4), Patient\nFisher (3), Mud\nSculptor (1)",
            ["Grolf the Big"],
        ),
        ("Pip\n\n- **Lamplighter** (4) - knows every alley\n- **Sneak** (3)", ["Pip"]),
        ("Ambush\n\n- Guard: Spear (3)\n- Dog: Bite (2)", ["Guard", "Dog"]),
        ("\ufeffRat:\u00a0Biter\u00a0(2)", ["Rat"]),
        ("```\nRat: Biter (2)\n```", ["Rat"]),
        ("Roll a d2:\n\n1. Rat: Biter (2)\n2. Cat: Pouncer (3)", []),
        ("The stairs lead down to the cellar (4).", []),
        ("Go to room (4)\n\nTry the door (3).\n\nThree guards (3) and a dog (2) wait here.", []),
        ("Check: Keep your footing (10)\n\nA Swimming check (5)", []),
    ],
)
def test_risus_stat_lines_are_told_from_prose(text, foes):
    assert foes_by_scene("risus", text).get("", []) == foes


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        (
            "She waits.\nMadame Kwan\nGuns 14, Defense 13, Toughness 6, Speed 8\nWeapons: Pistol (10/2/4)",
            ["Madame Kwan"],
        ),
        ("Dock thugs x6 (mooks): Attack 8, Defense 13, Speed 5", ["Dock thugs"]),
        ("6 Waiters (8/13/5)\nDamage: 9 (cleavers)", ["Waiters"]),
        ("Kwan\n\n- Guns 14\n- Defense 13\n- Toughness 6\n- Speed 8", ["Kwan"]),
        ("Kwan\nGuns Defense Toughness Speed\n14 13 6 8", ["Kwan"]),
        ("**Kwan**\n\n| Guns | Defense | Toughness | Speed |\n|-|-|-|-|\n| 14 | 13 | 6 | 8 |", ["Kwan"]),
        ("In the smoke everyone has Defense 15, and speed is of no use to them at all.", []),
    ],
)
def test_feng_shui_stat_lines_are_told_from_prose(text, foes):
    assert foes_by_scene("feng-shui", text).get("", []) == foes


def test_lines_below_stats_are_read_with_them_up_to_the_prose():
    text = "Kwan\nGuns 16 / Def 15 / Tou 7 / Speed 8\nBig Gun 13/7/0\nSkills: Driving 12\nShe flees from 20 men."
    [foe] = read("feng-shui", text).foes[""]
    sheet = foe.reading.sheet
    assert ([each.name for each in (*sheet.weapons, *sheet.skills)], foe.reading.notes) == (["Big Gun", "Driving"], "")


def test_a_foe_with_one_labelled_cliche_is_named_by_the_heading_above():
    text = "## Abbey\n### Novice x4\nClichés: Pot Scrubber (2)\n## Cellar\nHungry Swarm (7)"
    assert foes_by_scene("risus", text) == {"abbey": ["Novice x4"], "cellar": ["Hungry Swarm"]}


@pytest.mark.parametrize("text", ["3 Geese: Honk (2)", "### Geese (3)\nClichés: Honk (2)"])
def test_a_number_that_may_be_a_count_is_pointed_out(book, text):
    assert [words(each) for each in book.write(text).page.select(".warning")] == [
        "Read as one foe. For 3 of them, write “Geese x3”."
    ]


@pytest.mark.parametrize(
    ("heading", "numbers", "labels"),
    [
        ("1d6", ["1-2", "3–6"], ["Roll d6"]),
        ("2D6", ["2-6", "7", "8 - 12"], ["Roll 2d6"]),
        ("d%", ["01-60", "61-00"], ["Roll d100"]),
        ("Roll", ["1", "2", "3"], ["Roll d3"]),
        ("Room", ["1", "2"], []),
        ("d6", ["1-2", "4-6"], []),
        ("d6", ["1-3", "3-6"], []),
        ("2d4", ["2-5", "6-8"], []),
    ],
)
def test_a_table_is_rolled_on_only_with_the_dice_that_it_names(book, heading, numbers, labels):
    book.write(f"| {heading} | Soup |\n|-|-|\n" + "".join(f"| {number} | Leek |\n" for number in numbers))
    assert [words(button) for button in book.buttons("Roll")] == labels


def test_a_heading_that_only_brings_on_foes_belongs_to_the_scene_above():
    text = (
        "# Mill\n## Loft\n### Miller\nGrinder (4), Liar (2)\n### Reinforcements\nCat: Pouncer (3)\n"
        "### Under the sacks\nRat: Biter (2)\n## The pike\nPike: Teeth (5)"
    )
    by_scene = {"loft": ["Miller", "Cat later"], "under-the-sacks": ["Rat"], "the-pike": ["Pike"]}
    assert foes_by_scene("risus", text) == by_scene


@pytest.mark.parametrize(
    ("game", "text", "labels"),
    [
        ("risus", "The secret door is target 15, and its lock TN 20.", ["target 15", "target 20"]),
        ("risus", "Check: Keep your footing (10)", ["Keep your footing, target 10"]),
        ("risus", "Make a **Sneaking** roll against a\nTarget Number of 12.", ["Sneaking, target 12"]),
        ("risus", "A Climbing check (3 matches). He has 3 matches left.", ["Climbing, 3 matches"]),
        ("risus", "Cook: Sausage Roll (3)\n\nIn the hall (4) is a target.", []),
        ("feng-shui", "A Driving check, Difficulty 12.", ["Driving, Difficulty 12"]),
        ("feng-shui", "Make a Difficulty 9 Notice check", ["Notice, Difficulty 9"]),
        (
            "feng-shui",
            "Martial Arts (Diff 13) or a Fix-It check (7)",
            ["Martial Arts, Difficulty 13", "Fix-It, Difficulty 7"],
        ),
        ("feng-shui", "an Info: Triads check against Difficulty 5", ["Info: Triads, Difficulty 5"]),
        ("feng-shui", "The Difficulty 9 is a guess.", []),
    ],
)
def test_a_check_tells_the_players_only_its_name_and_number(game, text, labels):
    assert [each.written.label for each in read(game, text).playables.values() if isinstance(each, Check)] == labels


def test_a_button_follows_its_check_and_is_never_inside_a_link(book):
    book.write("It is *target 10* to climb, or [target 5 by rope](https://example.com).")
    assert words(book.page) == "It is target 10Call⋯ to climb, or target 5 by ropeCall⋯."
    assert not book.page.select("a button")


def test_names_and_addresses_link_to_fights_characters_scenes_and_pages(book):
    fight = make_fight(book.campaign, "Rat: Biter (2)", start=False)
    troll = make_character(book.campaign, "Bog Troll: Brute (5)", Shelf.BESTIARY)
    book.write(
        f"[[at the ford]] [that]({fight.get_absolute_url()}) [[bog  tröll]] [[Loft]] [[GM notes]] [[Nobody]]\n# Loft"
    )
    assert [link["href"] for link in book.page.select(".fight-link > a:first-child")] == [fight.get_absolute_url()] * 2
    assert book.buttons("Loft")[0]["data-go"] == "1"
    assert book.buttons("GM notes")[0]["data-page"] == "notes"
    assert [words(each) for each in book.page.select(".unknown")] == ["Nobody"]
    card = soup(book.client.get(book.buttons("bog")[0]["data-dialog"], headers=HTMX))
    assert "Brute" in card.select_one(f"#card-{troll.key}").text


def test_a_page_past_its_buttons_says_so_and_keeps_its_words(book, monkeypatch):
    monkeypatch.setattr(adventure, "MOST_PLAYABLES", 2)
    book.write("target 5, target 6, target 7\n\n> The end")
    assert len(book.buttons("Call for")) == 2
    assert "Only the first" in book.page.text and "The end" in book.page.text
