"""Rules and abilities that change while a fight is on."""

import pytest
from msgspec import structs

from rulebook._worded import Sits, WordedRule
from tests.encounters.rule_editor.giving import press, version_of
from tests.encounters.rule_editor.writing import put
from tests.making import dice_left, make_character, make_fight, sheet_named, table_of
from tests.screen import Screen
from tests.seating import seat_player

BRAWN = WordedRule("brawn", "Brawn", "+5 to your total.", Sits.GIVEN)
REAL_DICE = {"extras.real_dice.gm": "true"}


@pytest.fixture
def mara(campaign):
    put(campaign, BRAWN)
    return make_character(campaign, "Mara: Sailor (2)")


@pytest.fixture
def fight(campaign, mara):
    return make_fight(campaign, "Ogre: Brute (2)")


@pytest.fixture
def gm_page(gm_client, fight):
    return Screen(gm_client, fight.get_absolute_url())


@pytest.mark.parametrize("button", ["Undo", "Redo"])
def test_a_fights_rule_stays_as_it_is_while_a_roll_waits(gm_client, campaign, fight, gm_page, button):
    press(gm_client, campaign, fight, give="brawn")
    if button == "Redo":
        gm_page.redraw().click("Undo")
    held = table_of(campaign, fight).fight.abilities
    gm_page.redraw().roll(**REAL_DICE)
    assert "Settle that first" in gm_page.click(button).errors
    assert campaign.questions.exists()
    assert table_of(campaign, fight).fight.abilities == held


@pytest.mark.parametrize(("holder", "is_open"), [("Mara", True), ("fight", True), ("table", True), ("Ogre", False)])
def test_the_fights_log_tells_of_an_edit(gm_client, campaign, mara, fight, gm_page, holder, is_open):
    rule = structs.replace(BRAWN, sits=Sits.FOES) if holder == "table" else BRAWN
    put(campaign, rule)
    if holder != "table":
        press(gm_client, campaign, campaign.characters.filter(name=holder).first() or fight, give="brawn")
    player = seat_player(campaign, mara)
    version = version_of(player, campaign)
    put(campaign, structs.replace(rule, text="+4 to your total."))
    assert "“Brawn” changes, from the next roll." in gm_page.redraw().newest
    assert ("“Brawn” changes" in Screen(player, campaign.get_absolute_url()).text("#recent")) is is_open
    assert (version_of(player, campaign) != version) is is_open


@pytest.mark.parametrize("in_library", [True, False])
@pytest.mark.parametrize(("name", "is_open"), [("Mara", True), ("Ogre", False)])
def test_the_fights_log_tells_who_gains_an_ability(gm_client, campaign, mara, gm_page, name, is_open, in_library):
    put(campaign, structs.replace(BRAWN, in_library=in_library))
    player = seat_player(campaign, mara)
    version = version_of(player, campaign)
    press(gm_client, campaign, campaign.characters.get(name=name), give="brawn")
    assert f"{name} gains “Brawn”." in gm_page.redraw().newest
    assert ("Brawn" in Screen(player, campaign.get_absolute_url()).text("#recent")) is is_open
    assert (version_of(player, campaign) != version) is is_open


def test_the_fights_log_is_silent_on_what_nobody_in_it_has(campaign, gm_page):
    put(campaign, structs.replace(BRAWN, text="+4 to your total."))
    assert "Brawn" not in gm_page.redraw().text("#recent")


@pytest.mark.parametrize("had_it", [True, False])
def test_an_amended_roll_uses_the_abilities_held_at_the_roll(gm_client, campaign, mara, gm_page, dice, had_it):
    if had_it:
        press(gm_client, campaign, mara, give="brawn")
    dice(1, 1, 2, 2)
    gm_page.redraw().roll()
    press(gm_client, campaign, mara, **({"take": "brawn/"} if had_it else {"give": "brawn"}))
    gm_page.redraw().click("Amend").roll()
    assert campaign.entries.filter(standing="amended").exists()
    assert (dice_left(campaign, "Mara"), dice_left(campaign, "Ogre")) == (([2], [1]) if had_it else ([1], [2]))
    assert sheet_named(campaign, "Mara").abilities == (() if had_it else ("brawn",))
