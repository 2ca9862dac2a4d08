"""What follows from a secret entry is secret too."""

import pytest

from tests.making import make_campaign, make_character, make_fight
from tests.screen import Screen


@pytest.fixture
def shootout(gm, gm_client, dice):
    """Ada is next, and owes a Reload check."""
    campaign = make_campaign(gm, "feng-shui", "Fast and loose")
    make_character(campaign, "Ada: Guns 13, Defense 13, Toughness 6, Speed 2, Fortune 3\nWeapons: pistol (10/2/4)")
    fight = make_fight(campaign, "Rat (featured foe): Martial Arts 13, Defense 13, Toughness 30, Speed 1")
    dice(1, 1, 3, 3, 3, 3, 5, 1)
    return campaign, Screen(gm_client, fight.get_absolute_url()).roll().roll().roll().roll()


def secrets(campaign, count):
    return [(entry.kind, entry.secret) for entry in campaign.entries.order_by("-number")[:count]][::-1]


WAYS_ON = {
    "entry": lambda screen: screen.click("1 Fortune", screen.page.select_one("#log")),
    "card": lambda screen: screen.click("1 Fortune", screen.card("Ada")),
    "form": lambda screen: screen.roll(action__fortune="true"),
}


@pytest.mark.parametrize("secret", [True, False])
@pytest.mark.parametrize("way", WAYS_ON)
def test_an_attack_that_an_empty_gun_held_up_goes_on_as_secret_as_it_began(shootout, dice, way, secret):
    campaign, screen = shootout
    dice(1, 4, 3)
    WAYS_ON[way](screen.roll(extras__secret=str(secret).lower())).redraw().click("Attack").roll()
    assert secrets(campaign, 3) == [("attack", secret), ("reload", secret), ("attack", secret)]
    assert not screen.page.select("[name='extras.secret'][checked]")


def test_the_gm_can_bring_the_attack_into_the_open(shootout, dice):
    campaign, screen = shootout
    dice(1, 4, 3)
    WAYS_ON["entry"](screen.roll(extras__secret="true")).fill(extras__secret="false").redraw().roll()
    assert secrets(campaign, 1) == [("attack", False)]


def test_a_button_on_a_secret_entry_is_secret(gm, gm_client, dice):
    campaign = make_campaign(gm, "feng-shui", "Fast and loose")
    make_character(campaign, "Ada: Guns 13, Defense 13, Toughness 6, Speed 9\nWeapons: pistol (10/2/4)")
    fight = make_fight(campaign, "Rat (featured foe): Martial Arts 13, Defense 13, Toughness 6, Speed 1")
    dice(1, 1, 1, 5, 1)
    screen = Screen(gm_client, fight.get_absolute_url()).roll().roll(extras__secret="true")
    screen.click("Clear", screen.page.select_one("#log"))
    assert secrets(campaign, 2) == [("attack", True), ("reload", True)]
