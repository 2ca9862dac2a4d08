"""Feng Shui's entries and a fight's own rules, changed while the fight is on."""

import pytest

from encounters.audit import discrepancies
from tests.encounters.library.conftest import STATS
from tests.making import make_fight, sheet_named
from tests.screen import Screen
from tests.seating import seat_player


@pytest.fixture
def fight(library, wu):
    library.give("Viper 17", wu)
    library.new().save(name="Heavy Hand", text="+5 damage.")
    return make_fight(library.campaign, f"Thug\n{STATS}\nWeapons: Club (8)")


def attack(library, fight, dice):
    """By Wu, with an Outcome of 2."""
    screen = Screen(library.client, fight.get_absolute_url())
    dice(5, 1)
    screen.roll()
    dice(3, 1)
    return screen.roll()


def wounds(library):
    return sheet_named(library.campaign, "Thug").wounds


@pytest.mark.parametrize("change", ["give", "take", "edit", "delete"])
def test_an_amended_roll_has_the_schtick_as_it_was(library, wu, fight, dice, change):
    if change != "give":
        library.give("Heavy Hand", wu)
    screen = attack(library, fight, dice)
    dealt = 6 if change == "give" else 11
    assert wounds(library) == dealt
    if change == "edit":
        library.edit("Heavy Hand").save(text="+1 damage.")
    elif change == "delete":
        library.delete("Heavy Hand")
    else:
        library.give("Heavy Hand", wu, change)
    today = sheet_named(library.campaign, "Wu")
    screen.redraw().click("Amend").roll()
    assert library.campaign.entries.filter(standing="amended").exists()
    assert wounds(library) == dealt
    assert sheet_named(library.campaign, "Wu") == today and discrepancies(library.campaign) == []


def test_a_fights_rule_is_played_and_shown_to_a_player_until_it_ends(library, wu, fight, dice):
    library.give("Heavy Hand", fight)
    phone = Screen(seat_player(library.campaign, wu), library.campaign.get_absolute_url())
    assert "Heavy Hand" in phone.text("#standing") and "Heavy Hand +5 damage." in phone.text("#cues")
    assert "Heavy Hand" in attack(library, fight, dice).newest
    library.give("Heavy Hand", fight, "take")
    assert "Heavy Hand" not in phone.redraw().text("#standing") and not phone.page.select("#cues")
