"""A player's own effects, advancement and proposals of a team."""

import pytest

from encounters.stage.slips import pack
from rulebook.feng_shui.actions.effects import AddEffect, EndEffect
from rulebook.feng_shui.sheet import Until
from rulebook.risus.actions.advancement import Advance
from tests.making import make_campaign, make_character, make_fight, sheet_named, table_of
from tests.screen import Screen, words
from tests.seating import change_settings, seat_player

NUMBERS = "Guns 14, Defense 13, Toughness 6, Speed 7"


def press(screen, action):
    return screen.post("press", screen.form_data(offer=pack(action)))


def tags(screen, name):
    return [words(tag) for tag in screen.card(name).select(":scope > .badges .badge")]


@pytest.fixture
def brawl(gm, gm_client):
    """A Feng Shui campaign, its fight, the GM's page and that of Mei's player."""
    campaign = make_campaign(gm, "feng-shui")
    mei, *_ = (make_character(campaign, f"{name}\n{NUMBERS}") for name in ("Mei", "Lo", "Di", "Bo", "Al", "Jo"))
    fight = make_fight(campaign, f"Thug\n{NUMBERS}")
    phone = Screen(seat_player(campaign, mei), campaign.get_absolute_url())
    return campaign, fight, Screen(gm_client, fight.get_absolute_url()), phone


def test_a_player_adds_an_effect_and_ends_it_and_the_gm_can_undo_both(brawl):
    campaign, _, screen, phone = brawl
    phone.click("Effect").roll(action__name="Aiming", action__change="2", action__until="end of the fight")
    assert tags(phone, "Mei") == ["Aiming +2 attack · this fight"]
    assert campaign.entries.latest("number").by == "Pat"
    other_tab = Screen(phone.client, phone.url)
    stale = other_tab.menu("Mei")
    assert not tags(phone.click("End “Aiming", phone.menu("Mei")), "Mei")
    assert "already ended" in other_tab.click("End “Aiming", stale).errors
    assert tags(screen.redraw().click("Undo"), "Mei") and not tags(screen.click("Undo"), "Mei")


def test_a_player_leaves_other_heroes_and_the_gms_effects_alone(brawl):
    campaign, fight, screen, phone = brawl
    mei, lo = (sheet_named(campaign, name).key for name in ("Mei", "Lo"))
    press(screen, AddEffect(targets=(mei,), name="Blinded", change=-2, until=Until.REMOVED))
    before = table_of(campaign, fight)
    assert "End" not in words(phone.redraw().menu("Mei"))
    assert "didn't add" in press(phone, EndEffect(who=mei, effect=before.sheets[mei].effects[0].key)).errors
    assert "Only the GM can act for Lo" in press(phone, AddEffect(targets=(mei, lo), change=1)).errors
    assert table_of(campaign, fight) == before


def test_an_effect_begun_before_a_pause_or_a_view_only_spell_is_refused(brawl):
    campaign, _, screen, phone = brawl
    form = phone.click("Effect").fill(action__name="Aiming", action__until="permanent").form_data()
    screen.click("Pause")
    assert "paused" in phone.post("act", form).errors and "Add an effect" not in words(phone.menu("Mei"))
    screen.click("Resume")
    change_settings(campaign, players_roll=False)
    phone.post("act", form)
    assert not campaign.entries.filter(kind="effect")


def test_a_folded_card_keeps_effects_conditions_and_counters_for_everyone(brawl):
    campaign, _, screen, phone = brawl
    lo = sheet_named(campaign, "Lo").key
    press(screen, AddEffect(targets=(lo,), name="Cover", change=2, until=Until.FIGHT_END))
    screen.dialog(f"label/{lo}", name="Grenades", count="3")
    screen.dialog(f"label/{lo}", name="Soaked")
    for page in (screen, phone.redraw()):
        assert "folded" in page.card("Lo")["class"]
        assert tags(page, "Lo") == ["Cover +2 attack · this fight", "Grenades 3", "Soaked"]


def test_a_player_rolls_for_what_they_used_and_only_once(campaign, phone, gm_client, dice):
    assert "Advancement" not in phone.text()
    dice(1, 1, 1, 1, 2, 4, 6, 2)
    phone.roll()
    other_tab = Screen(phone.client, phone.url).click("Advancement")
    assert "extra roll" not in phone.click("Advancement").text()
    assert "rises to Sailor (5)" in phone.roll().answer().newest and "Advancement" not in phone.text(".tools")
    assert campaign.entries.latest("number").by == "Pat"
    assert "that was used" in other_tab.roll().errors
    Screen(gm_client, campaign.get_absolute_url()).click("Undo")
    ada = sheet_named(campaign, "Ada")
    assert (ada.cliches[0].rating, ada.advancements) == (4, [])


def test_a_player_gets_no_extra_roll_nor_anothers_nor_one_in_a_fight(campaign, phone, ada, bo, gm_client, dice):
    dice(1, 1, 1, 1)
    phone.roll()
    own = {ada.key: (sheet_named(campaign, "Ada").cliches[0].key,)}
    assert "Only the GM grants" in press(phone, Advance(who=ada.key, cliches=own, extra=True)).errors
    assert "act for Bo" in press(phone, Advance(who=ada.key, cliches=own | {bo.key: ()})).errors
    fight = make_fight(campaign, "Troll: Brute (3)")
    assert "during a fight" in press(phone, Advance(who=ada.key, cliches=own)).errors
    Screen(gm_client, fight.get_absolute_url()).click("Pause")
    assert "paused" in press(phone, Advance(who=ada.key, cliches=own)).errors
    assert "Advancement" not in phone.text(".tools")


def test_a_proposal_leaves_a_waiting_roll_alone_and_is_accepted_with_one_press(campaign, phone, ada, bo, gm_client):
    screen = Screen(gm_client, make_fight(campaign, "Troll: Brute (3)").get_absolute_url())
    screen.roll(**{f"extras__real_dice__{ada.key}": "true"})
    assert "Ada proposes a team with Bo" in phone.redraw().click("Team").roll().newest
    assert campaign.questions.exists() and campaign.entries.latest("number").by == "Pat"
    screen.redraw().click("Cancel")
    other_tab = Screen(gm_client, screen.url)
    assert "Ada leads a team with Bo" in screen.click("Accept").newest
    assert "no longer proposed" in other_tab.click("Decline").errors
    assert "Ada proposes" in screen.click("Undo").text("#notices")


@pytest.mark.parametrize("players_roll", [True, False])
def test_a_player_has_their_own_schticks_to_read_whoever_acts(gm, players_roll):
    campaign = make_campaign(gm, "feng-shui")
    make_character(campaign, f"Lo\n{NUMBERS}\nSchtick: Glare: Someone flinches.")
    mei = make_character(campaign, f"Mei\n{NUMBERS}\nSchtick: Leap: Over any wall.")
    make_fight(campaign, f"Thug\n{NUMBERS}")
    change_settings(campaign, players_roll=players_roll)
    assert Screen(seat_player(campaign, mei), campaign.get_absolute_url()).text("#cues") == "Mei Leap Over any wall."
