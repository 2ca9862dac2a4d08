"""Feng Shui's reactions and triggers, between the GM's page and a phone."""

import pytest

from encounters.audit import discrepancies
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from rulebook.fights import Conceal
from tests.encounters.archive.files import exported, imported
from tests.encounters.players.worded import give, tags
from tests.making import as_gm, make_campaign, make_character, make_fight, sheet_named, table_of
from tests.rulebook.feng_shui.cast import swerve
from tests.screen import Screen

NUMBERS = "Martial Arts 13, Defense 13, Toughness 5"  # an even blow deals 2 wounds
FOLLOW_UP = "When you hit, you may spend 1 Chi to deal +3 wounds."


@pytest.fixture
def campaign(gm):
    return make_campaign(gm, "feng-shui")


@pytest.fixture
def ada(campaign):
    return make_character(campaign, f"Ada: {NUMBERS}, Speed 9, Chi 3")


@pytest.fixture
def fight(campaign, ada):
    return make_fight(campaign, f"Brute (featured foe): {NUMBERS}, Speed 7")


@pytest.fixture
def screen(gm_client, campaign, fight, dice):
    """Ada is on shot 13, and Brute on 11."""
    dice(4, 4)
    yield Screen(gm_client, fight.get_absolute_url()).roll()
    campaign.refresh_from_db()
    assert list(discrepancies(campaign)) == []


def state(campaign):
    return sheet_named(campaign, "Ada").fortune, sheet_named(campaign, "Brute").wounds


def test_the_player_is_asked_enter_spends_nothing_and_the_gm_can_answer_too(campaign, screen, phone, dice):
    give(campaign, "Ada", "Follow-up", FOLLOW_UP)
    dice(*swerve(0))
    phone.redraw().roll().answer()
    assert state(campaign) == (3, 2)
    screen.redraw().click("Undo")
    dice(*swerve(0))
    phone.redraw().roll()
    screen.redraw().click("Use Follow-up")
    assert state(campaign) == (2, 5)
    screen.click("Undo")
    assert state(campaign) == (3, 0)


def test_fortune_that_turns_a_miss_into_a_hit_brings_the_hits_reaction(campaign, screen, phone, dice):
    give(campaign, "Ada", "Follow-up", f'{FOLLOW_UP} When you miss, become "Off balance".')
    dice(*swerve(-1), 1)
    assert "Off balance" in tags(phone.redraw().roll(), "Ada")
    phone.click("Add a Chi die").click("Use Follow-up")
    assert state(campaign) == (1, 5) and not tags(phone, "Ada")
    screen.redraw().click("Undo")
    assert state(campaign) == (3, 0) and "Off balance" in tags(screen, "Ada")


def test_an_aliased_foes_rules_play_and_stay_secret(gm, campaign, fight, screen, phone, dice, tmp_path):
    give(campaign, "Ada", "Follow-up", FOLLOW_UP)
    rule = (
        "When you are hit, you may make the opponent take 1d6 wounds and the opponent gets -1 Defense "
        'until the next keyframe. When you are attacked, remind "Quills up".'
    )
    give(campaign, "Brute", "Quills", rule)
    alias = Conceal(who=sheet_named(campaign, "Brute").key, alias="A stranger")
    perform(as_gm(campaign), Place(fight.key), Order(alias))
    dice(*swerve(0), 4)
    seen = [str(phone.redraw().page), str(phone.roll().page), str(phone.click("Use Follow-up").page)]
    assert "Waiting for the GM" in phone.text()
    assert "Ada takes 4 wounds from Quills" in screen.redraw().click("Use Quills").newest
    assert "Ada takes 4 wounds from an ability" in phone.redraw().newest
    assert tags(phone, "Ada") == ["−1 Defense · keyframe 13"]
    for page in (*seen, str(phone.page), str(phone.menu("Ada"))):
        assert "Quills" not in page and "Brute" not in page
    copy = imported(exported(campaign, tmp_path), gm, tmp_path)
    assert table_of(copy, copy.fights.get()) == table_of(campaign, fight)
