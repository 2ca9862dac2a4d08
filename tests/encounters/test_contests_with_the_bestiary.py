"""A contest on the dashboard against someone who is in no fight."""

import pytest
from django.urls import reverse

from rulebook.table import Shelf
from tests.making import make_character
from tests.screen import Screen, words
from tests.seating import seat_player


@pytest.fixture
def ann(campaign):
    return make_character(campaign, "Ann: Sailor (2)")


@pytest.fixture
def troll(campaign, ann):
    make_character(campaign, "Wyrm: Hoarder (6)", Shelf.BESTIARY)
    return make_character(campaign, "Troll: Brute (3), Riddler (1)", Shelf.BESTIARY)


@pytest.fixture
def dashboard(gm_client, campaign, troll):
    return Screen(gm_client, campaign.get_absolute_url()).click("Contest").fill(action__opponent=troll.key).redraw()


def test_the_whole_bestiary_is_on_offer_and_none_of_it_joins_the_party(dashboard):
    options = dashboard.page.select("[name='action.opponent'] option")
    assert [(words(each), each.has_attr("selected")) for each in options] == [
        ("So many dice", False),
        ("Troll", True),
        ("Wyrm", False),
    ]
    assert "Riddler" in dashboard.text("#action")
    assert [card["aria-label"] for card in dashboard.page.select(".card")] == ["Ann"]


def test_it_is_rolled_in_the_open_repeated_amended_and_undone(dashboard, campaign, ann, dice):
    dice(6, 6, 1, 1, 1)
    assert dashboard.roll().newest.startswith("Ann wins against Troll.")
    assert "Troll" in dashboard.text(".headline")
    player = Screen(seat_player(campaign, ann), campaign.get_absolute_url())
    assert player.newest.startswith("Ann wins against Troll.")
    assert "Wyrm" not in player.response.text
    dice(1)
    dashboard.click("Amend").roll(**{f"action__efforts__{ann.key}__modifier": "1"})
    assert not dashboard.errors and campaign.entries.filter(kind="contest").count() == 2
    assert not dashboard.click("Undo").errors


def test_the_history_gives_a_player_only_what_was_rolled(dashboard, campaign, ann, troll):
    dashboard.roll()
    player, biography = seat_player(campaign, ann), reverse("history-character", args=[campaign.id, troll.key])
    report = player.get(reverse("history-dice", args=[campaign.id])).text
    assert "Troll" in report and biography not in report
    assert player.get(biography).status_code == 404


def test_in_secret_it_stays_the_gms(dashboard, campaign, ann, dice):
    dice(6, 6, 1, 1, 1)
    dashboard.roll(extras__secret="true")
    assert "Troll" not in seat_player(campaign, ann).get(campaign.get_absolute_url()).text


def test_real_dice_can_be_typed_for_it(dashboard, troll, dice):
    dice(1, 1)
    dashboard.roll(extras__real_dice__gm="true")
    [box] = dashboard.page.select(".question input[name*='.faces.']")
    assert dashboard.answer(**{box["name"].split(".", 2)[2]: "12"}).newest.startswith("Ann loses to Troll.")


def test_a_foe_who_was_retired_meanwhile_is_not_rolled_against(dashboard, campaign, troll):
    dashboard.client.post(reverse("sheet-retire", args=[campaign.id, troll.key]))
    assert dashboard.roll().errors
    assert not campaign.entries.filter(kind="contest").exists()


def test_a_player_can_neither_list_nor_meet_them(campaign, ann, troll):
    player = Screen(seat_player(campaign, ann), campaign.get_absolute_url())
    player.fill(kind="contest", action__actor=ann.key, action__opponent=troll.key)
    data = player.form_data()
    for verb in ("preview", "act"):
        assert "Troll" not in player.post(verb, data).response.text
    assert not campaign.entries.filter(kind="contest").exists()
