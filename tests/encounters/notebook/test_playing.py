"""A page's buttons."""

import pytest

from campaigns.models import Campaign
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from rulebook.table import Shelf
from tests.encounters.notebook.book import Book, told
from tests.making import as_gm, make_campaign, make_character, make_fight, sheet_named, table_of
from tests.screen import Screen

LOFT = "## Loft\n\nRat x2: Biter (2)\n\nReinforcements: [[Cat]]\n\n[[Ann]]"


def foes_in(campaign, fight):
    table = table_of(campaign, fight)
    return [(sheet.name, table.fighters[key].presence) for key, sheet in table.sheets.items() if not sheet.is_hero]


def test_a_stat_line_is_made_a_foe_once(book):
    book.write("Rat x2: Biter (2), Swimmer (1)")
    for _ in range(2):
        book.press("Make Rat a foe")
    assert book.campaign.characters.get(shelf=Shelf.BESTIARY).name == "Rat"
    assert [cliche.rating for cliche in sheet_named(book.campaign, "Rat").cliches] == [2, 1]
    assert book.read().buttons("Rat’s card")


def test_a_stat_line_joins_the_open_fight_once_for_each_press(book):
    fight = make_fight(book.campaign, "Cat: Pouncer (3)")
    book.write("Rat x2: Biter (2)")
    for _ in range(2):
        book.press("Add Rat", fight=fight.key, once="same")
    assert [name for name, _ in foes_in(book.campaign, fight)] == ["Cat", "Rat", "Rat 2"]
    assert book.press("Add Rat").status_code == 409


def test_a_scene_makes_one_prepared_fight_which_its_link_starts(book):
    make_character(book.campaign, "Cat: Pouncer (3)", Shelf.BESTIARY)
    book.write(LOFT)
    for _ in range(2):
        book.press("Make a fight")
    fight = book.campaign.fights.get(name="Loft", status="prepared")
    assert foes_in(book.campaign, fight) == [("Rat", "in"), ("Rat 2", "in"), ("Cat", "waiting")]
    book.campaign.fights.update(name="Upstairs")
    assert not book.read().buttons("Make a fight")
    for _ in range(2):
        assert book.press("Start Upstairs").headers["HX-Redirect"] == fight.get_absolute_url()
    assert book.campaign.fights.get().status == "running"


def test_a_scene_whose_fight_is_over_or_removed_makes_another(book):
    book.write(LOFT).press("Make a fight")
    book.read().press("Start")
    perform(as_gm(book.campaign), Place(book.campaign.fights.get().key), Order(book.campaign.game.actions["end"]()))
    book.read().press("Make it again")
    book.campaign.fights.filter(name="Loft 2").update(removed=True)
    book.read().press("Make it again")
    assert list(book.campaign.fights.filter(removed=False).order_by("id").values_list("name", "status")) == [
        ("Loft", "ended"),
        ("Loft 2", "prepared"),
    ]


def test_scenes_of_one_name_have_a_fight_each(book):
    book.write("## Ambush\n\nRat: Biter (2)\n\n## Ambush\n\nCat: Pouncer (3)").press("Make a fight")
    book.read().press("Make a fight")
    fights = book.campaign.fights.order_by("id")
    assert [foes_in(book.campaign, fight) for fight in fights] == [[("Rat", "in")], [("Cat", "in")]]


@pytest.mark.parametrize(("dice_written", "notes"), [(2, "Kept"), (3, "")])
def test_a_namesake_in_the_bestiary_stands_in_only_if_its_numbers_are_the_same(book, dice_written, notes):
    make_character(book.campaign, "Rat: Biter (2)", Shelf.BESTIARY)
    book.campaign.characters.update(gm_notes="Kept")
    book.write(f"## Loft\n\nRat: Biter ({dice_written})").press("Make a fight")
    assert book.campaign.characters.get(shelf=Shelf.FIGHT).gm_notes == notes
    assert sheet_named(book.campaign, "Rat").cliches[0].rating == dice_written


def test_a_fight_that_would_be_too_large_is_not_half_made(book):
    response = book.write("## Loft\n\nRat x99: Biter (2)").press("Make a fight")
    assert response.status_code == 409 and "at most 100" in response.text
    assert not book.campaign.fights.exists()


def test_a_stale_button_does_what_it_showed_or_nothing(book):
    book.write("> One\n\n> Two")
    book.save("> Nought\n\n> One!\n\n> Two")
    refused = book.press("Show", 0)
    assert refused.status_code == 409 and told(refused) == {"redraws": True}
    book.press("Show", 1)
    assert [handout.text for handout in book.campaign.handouts.all()] == ["Two"]


def test_a_quotation_is_shown_as_plain_words(book):
    book.write("## The miller did it\n\n> A *cold* wind.\n>\n> [[Ann]] shivers.").press("Show")
    handout = book.campaign.handouts.get(key=Campaign.objects.get().showing)
    assert (handout.title, handout.text) == ("", "A cold wind.\n\nAnn shivers.")


def test_a_check_is_called_from_everyone_or_from_those_picked(book):
    book.write("The miller lies. Check: Read his face (15)")
    book.press("Call for", who=["", sheet_named(book.campaign, "Bo").key])
    assert sheet_named(book.campaign, "Ann").call is None
    assert book.press("Call for", who=[""]).status_code == 409
    book.press("Call for")
    dashboard = Screen(book.client, book.campaign.get_absolute_url())
    assert dashboard.newest.startswith("The GM calls for a check from Ann and Bo: Read his face (target 15).")


@pytest.mark.parametrize(
    ("game", "preset", "hero", "text", "call"),
    [
        ("risus", "Pulp", "Ann: Sailor (4)", "Check: Jump (3 matches)", {"matches": 3, "target": None}),
        ("risus", "Pulp", "Ann: Sailor (4)", "Check: Jump (15)", {"matches": 0, "target": 15}),
        ("feng-shui", "", "Ann: Guns 13, Defense 13, Toughness 6, Speed 7", "A Notice check (9)", {"difficulty": 9}),
    ],
)
def test_a_check_is_called_under_the_campaigns_rules(gm_client, gm, game, preset, hero, text, call):
    campaign = make_campaign(gm, game, preset)
    make_character(campaign, hero)
    assert Book(gm_client, campaign).write(text).press("Call for").status_code == 204
    assert {name: getattr(sheet_named(campaign, "Ann").call, name) for name in call} == call


@pytest.mark.parametrize("is_running", [True, False])
def test_a_check_is_logged_in_the_fight_only_while_it_runs(book, is_running):
    fight = make_fight(book.campaign, "Rat: Biter (2)", start=is_running)
    book.write("target 10").press("Call for", fight=fight.key)
    entry = book.campaign.entries.get(kind="call")
    assert (entry.fight_key, entry.secret) == (fight.key if is_running else "", False)


@pytest.mark.parametrize(("face", "row", "found"), [(2, 0, "A boot · left"), (3, 1, "Leeks"), (6, 2, "A crown")])
def test_a_table_gives_the_row_whose_range_is_rolled(book, dice, face, row, found):
    book.write("| d6 | In the soup | Note |\n|-|-|-|\n| 1-2 | A boot | left |\n| 3-5 | Leeks |\n| 6 | A crown |")
    dice(face)
    assert told(book.press("Roll d6"))["item"] == row
    newest = Screen(book.client, book.campaign.get_absolute_url()).newest
    assert newest.startswith(f"Secret The GM rolls {face} on “In the soup”. “{found}”")


def test_a_list_is_rolled_on_once_in_secret_and_can_be_revealed(book, dice):
    book.write("Weather:\n\n1. Rain\n2. *Snow*\n   - deep\n3. Frogs")
    dice(2)
    assert [told(book.press("Roll d3", once="same"))["item"] for _ in range(2)] == [1, 1]
    dashboard = Screen(book.client, book.campaign.get_absolute_url())
    assert dashboard.newest.startswith("Secret The GM rolls 2 on “Weather”. “Snow")
    dashboard.click("Reveal")
    assert not book.campaign.entries.get(kind="note").secret


@pytest.mark.parametrize(
    ("first", "length", "label", "faces", "item"), [(2, 11, "2d6", (6, 3), 9), (5, 3, "d3", (3,), 7)]
)
def test_a_list_keeps_its_own_numbers(book, dice, first, length, label, faces, item):
    book.write("\n".join(f"{number}. Item {number}" for number in range(first, first + length)))
    dice(*faces)
    book.press(f"Roll {label}")
    assert book.campaign.entries.get(kind="note").narration == f"Item {item}"
