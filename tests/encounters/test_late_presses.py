"""Buttons pressed on a page that is behind."""

import pytest

from tests.making import table_of
from tests.screen import Screen


@pytest.fixture
def other(gm_client, screen):
    return Screen(gm_client, screen.url)


def test_a_late_skip_costs_nobody_a_turn(screen, other, campaign, fight):
    screen.click("Skip turn").click("Skip turn")
    other.redraw().click("Skip turn")  # the Ogre, who ends the round
    before = table_of(campaign, fight)
    assert screen.click("Skip turn").errors
    assert (table_of(campaign, fight), screen.actor) == (before, "Ada")


def test_a_skip_is_refused_when_the_turn_has_gone_back(screen, other, campaign, fight):
    screen.click("Skip turn")
    other.redraw().click("Undo U")
    before = table_of(campaign, fight)
    assert "no longer Bo's turn" in screen.click("Skip turn").errors
    assert table_of(campaign, fight) == before


def test_a_skip_that_is_a_whole_round_late_is_refused(screen, other):
    for _ in range(3):
        other.click("Skip turn")
    assert "played elsewhere" in screen.click("Skip turn").errors
    assert screen.click("Skip turn").actor == "Bo"


def test_a_late_skip_is_refused_beside_a_half_made_action_too(screen, other):
    other.click("Skip turn")
    assert "no longer Ada's turn" in screen.fill(extras__narration="Aha").click("Skip turn").errors


def test_a_press_that_still_means_the_same_goes_through(screen, other):
    other.correct("Bo", "Liar", "1")
    assert screen.click("Skip turn").actor == "Bo"
    other.redraw().click("Skip turn")
    assert "is paused" in screen.click("Pause").newest


def test_a_skip_whose_reply_was_lost_is_not_refused_when_sent_again(screen):
    button = screen.page.select_one("[data-key=s]")
    form = screen.form_data(offer=button["value"])
    assert (screen.post("press", form).post("press", form).errors, screen.actor) == ("", "Bo")


def test_showing_a_foe_from_a_stale_page_keeps_its_newer_alias(screen, other, campaign, fight):
    key = screen.card("Ogre").select_one("[data-menu]")["data-menu"]
    screen.dialog(f"conceal/{key}", hidden="true")
    screen.pick("Ogre", "Ogre")
    other.dialog(f"conceal/{key}", hidden="true", alias="A Shadow", ask_first="true")
    screen.click("Show to the players")
    fighter = table_of(campaign, fight).fighters[key]
    assert (fighter.hidden, fighter.alias, fighter.ask_first) == (False, "A Shadow", True)
