"""What goes wrong at real tables, played in Feng Shui through the pages."""

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.audience import Audience, Role
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from encounters.visibility import sight_of
from rulebook.feng_shui.actions.effects import Boost
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.fights import Leave
from rulebook.lines import plain
from tests.making import as_gm, make_campaign, make_character, make_fight, sheet_named, table_of
from tests.rulebook.feng_shui.cast import GAME, swerve
from tests.screen import Screen, words

ADA = "Ada: Guns 13, Defense 13, Toughness 6, Speed 9, Fortune 3. Weapons: pistol 10/2/4, shotgun 13/5/4"
BO = "Bo: Martial Arts 13, Defense 13, Toughness 6, Speed 6, Fortune 3"
BRUTE = "Brute (featured foe): Martial Arts 13, Defense 13, Toughness 6, Speed 7"


@pytest.fixture
def campaign(gm):
    campaign = make_campaign(gm, "feng-shui")
    make_character(campaign, ADA)
    make_character(campaign, BO)
    return campaign


@pytest.fixture
def fight(campaign):
    return make_fight(campaign, BRUTE)


@pytest.fixture
def screen(gm_client, fight, dice):
    """Ada is on shot 13, Brute on 11 and Bo on 10."""
    dice(4, 4, 4)
    return Screen(gm_client, fight.get_absolute_url()).roll()


def key(campaign, name):
    return sheet_named(campaign, name).key


def track(screen):
    return {
        words(token): int(words(slot.b)) for slot in screen.page.select("#track li") for token in slot.select(".token")
    }


def do(campaign, fight, action):
    perform(as_gm(campaign), Place(fight.key), Order(action))


def test_an_attack_is_one_press_and_asks_nothing(screen, dice):
    dice(*swerve(0))
    screen.roll()
    assert screen.newest.startswith("Ada hits Brute for 4 wounds.")
    assert (screen.actor, track(screen)) == ("Brute", {"Brute": 11, "Ada": 10, "Bo": 10})
    assert not screen.page.select(".question")


def test_a_paused_fight_resumes_with_its_turn_and_shots(screen, campaign, dice):
    dice(*swerve(0))
    before = track(screen.roll())
    make_fight(campaign, BRUTE, name="Meanwhile")
    screen.reload()
    assert "This fight is paused" in screen.text()
    screen.click("Resume")
    assert (screen.actor, track(screen)) == ("Brute", before)


def test_an_open_up_check_question_is_there_for_a_new_visit(screen, campaign, gm, dice):
    screen.correct("Bo", "0/35", "34")
    screen.click("Hazard").pick("Bo", "Bo")
    dice(*swerve(0), *swerve(-3))
    screen.roll()
    assert "Bo takes 9 wounds, making 43." in screen.text(".question")
    later = Client()
    later.force_login(gm)
    dice(2)
    again = Screen(later, screen.url).click("Spend 1 Fortune")
    assert "Bo makes an Up Check and fights on." in again.newest
    assert sheet_named(campaign, "Bo").marks == 2


def test_wounds_carry_into_the_next_fight_and_three_brutes_get_three_names(screen, campaign):
    screen.correct("Ada", "0/35", "12")
    screen.click("End fight").roll()
    sheets = table_of(campaign, make_fight(campaign, BRUTE, BRUTE, BRUTE)).sheets.values()
    assert [sheet.wounds for sheet in sheets if sheet.name == "Ada"] == [12]
    assert len({sheet.name for sheet in sheets if not sheet.is_hero}) == 3


@pytest.mark.parametrize("kind", ["attack", "initiative"])
def test_a_form_sent_twice_rolls_once(gm_client, campaign, fight, dice, kind):
    dice(4, 4, 4, *swerve(0))
    screen = Screen(gm_client, fight.get_absolute_url())
    data = (screen.roll() if kind == "attack" else screen).form_data()
    screen.post("act", data).post("act", data)
    assert (campaign.entries.filter(kind=kind).count(), screen.errors) == (1, "")


def test_a_turn_that_was_played_elsewhere_is_refused(screen, gm_client, campaign, dice):
    dice(*swerve(0))
    Screen(gm_client, screen.url).roll()
    assert "played elsewhere" in screen.roll().errors
    assert sheet_named(campaign, "Brute").wounds == 4


def test_ten_quick_actions_leave_ten_entries_and_one_token_each(screen, campaign):
    for _ in range(10):
        screen.click("Other").roll(action__shots="1")
    ids = [entry["id"] for entry in screen.page.select(".entry")]
    assert (campaign.entries.filter(kind="other").count(), len(ids)) == (10, len(set(ids)))
    assert (len(screen.page.select(".token")), sum(track(screen).values())) == (3, 24)


def test_removing_the_actor_passes_the_turn_until_nobody_is_left(screen, campaign, fight):
    for leaver, following in (("Ada", "Brute"), ("Bo", "Brute")):
        do(campaign, fight, Leave(who=key(campaign, leaver)))
        screen.reload()
        assert "Next" in words(screen.card(following))
    do(campaign, fight, Leave(who=key(campaign, "Brute")))
    screen.reload()
    assert (track(screen), screen.text("#go")) == ({}, "End the fight Enter")


def test_a_late_joiner_on_the_same_shot_waits(screen, fight, dice):
    dice(6)
    screen.client.post(f"{screen.url}add/", {"line": BRUTE.replace("Brute", "Latecomer")})
    screen.reload()
    assert (screen.actor, track(screen)["Latecomer"]) == ("Ada", 13)


def test_undo_restores_wounds_shots_fortune_effects_and_the_gun(screen, campaign, fight, dice):
    do(campaign, fight, Boost(who=key(campaign, "Bo"), target=key(campaign, "Ada")))
    before = table_of(campaign, fight)
    for faces, outcome in (([*swerve(9), 1], "hits"), ([*swerve(-4), 1, 1], "jams")):
        screen.reload()
        dice(*faces)
        screen.roll(action__fortune="true", action__dodge=key(campaign, "Brute"))
        assert outcome in screen.newest
        screen.click("Undo")
        assert (table_of(campaign, fight), screen.actor) == (before, "Ada")


def test_fortune_after_a_miss_is_a_button_that_also_takes_back_the_jam(screen, campaign, dice):
    dice(*swerve(-2), 1, 5)
    screen.roll().click("Add a Fortune die")
    ada = sheet_named(campaign, "Ada")
    assert (ada.fortune, ada.weapons[0].works, sheet_named(campaign, "Brute").wounds) == (2, True, 7)
    assert track(screen)["Ada"] == 10


def test_a_forgotten_modifier_is_amended_with_the_same_dice(screen, campaign, dice):
    dice(*swerve(1))
    screen.roll().click("Amend").roll(action__modifier="2")
    assert (sheet_named(campaign, "Brute").wounds, track(screen)["Ada"]) == (7, 10)


def test_a_seven_is_refused_and_kept_and_a_bare_swerve_is_marked_as_typed(screen, campaign):
    screen.roll(**{f"extras__real_dice__{key(campaign, 'Ada')}": "true"}).answer(faces__0="7 2")
    assert "A d6 can't show 7" in screen.errors
    assert screen.page.select_one(".question input[name$='faces.0']")["value"] == "7 2"
    screen.answer(faces__0="+5")
    assert "for 9 wounds" in screen.newest
    assert "typed" in screen.newest


def test_a_volley_of_99999_is_refused_by_name(gm_client, campaign, dice):
    dice(1, 1, 6)
    screen = Screen(gm_client, make_fight(campaign, GAME.foe_example).get_absolute_url()).roll()
    screen.roll(**{f"action__counts__{key(campaign, 'Ada')}": "99999"})
    assert "at most 200 mooks" in screen.errors
    assert not campaign.entries.filter(kind="volley").exists()


def test_a_named_attack_saved_from_a_roll_is_on_the_card(screen, campaign, fight, dice):
    dice(*swerve(0), *swerve(0))
    screen.roll(action__damage="14", action__exact_shots="2", action__save_as="Both barrels")
    assert screen.actor == "Ada"
    screen.pick("Ada", "Both barrels").roll()
    assert (sheet_named(campaign, "Brute").wounds, track(screen)["Ada"]) == (16, 9)


def test_checks_hazards_and_healing_work_on_the_dashboard(gm_client, campaign, dice):
    screen = Screen(gm_client, campaign.get_absolute_url())
    dice(*swerve(0) * 3)
    assert screen.roll().newest.startswith("A check succeeds.")
    screen.click("Hazard").pick("Bo", "Bo").roll()
    assert sheet_named(campaign, "Bo").wounds == 9
    screen.click("Heal").roll()
    assert sheet_named(campaign, "Bo").wounds == 2


def test_players_cannot_count_veiled_mooks_from_a_volley(gm_client, campaign, dice):
    dice(1, 1, 6, *swerve(9), *swerve(0) * 5)
    fight = make_fight(campaign, "Goons x6 (mooks): Attack 8, Defense 13, Speed 9")
    screen = Screen(gm_client, fight.get_absolute_url()).roll().roll()
    assert screen.newest.startswith("Goons make 6 attacks.")
    campaign.players_see_numbers = False
    seen = sight_of(Audience(campaign, Role.PLAYER, "player")).entry(campaign.entries.get(kind="volley"))
    assert (plain(seen.sentence), seen.rolls) == ("Goons attack. 1 hits Ada for 5 wounds.", ())


def test_a_fallen_foes_gun_is_picked_up_from_the_page_and_undone(gm_client, campaign, dice):
    dice(4, 4, 4, 4)
    fight = make_fight(campaign, BRUTE, "Sniper (featured foe): Guns 13, Speed 1. Weapons: rifle 13/5/1")
    screen = Screen(gm_client, fight.get_absolute_url()).roll()
    screen.correct("Sniper", "0/35", "35")
    before = table_of(campaign, fight)
    options = screen.click("Switch").page.select("[name='action.weapon'] option")
    screen.roll(action__weapon=next(option["value"] for option in options if "from Sniper" in words(option)))
    assert [weapon.rating for weapon in sheet_named(campaign, "Ada").in_hand] == ["13/5/1"]
    screen.click("Undo")
    assert table_of(campaign, fight) == before


def test_a_folded_volley_keeps_the_chance_that_its_form_showed(campaign, gm_client, dice):
    fight = make_fight(campaign, "Thugs (6 mooks): Guns 8, Defense 13, Speed 20")
    dice(*[3] * 40)
    screen = Screen(gm_client, fight.get_absolute_url()).roll()
    shown = screen.text(".odds strong")
    screen.roll()
    assert screen.page.select_one(".entry details .chance").text.endswith(f": {shown}")


def test_the_check_on_a_sheet_starts_with_its_character(gm_client, campaign, dice):
    screen = Screen(gm_client, reverse("sheet", args=[campaign.id, key(campaign, "Bo")]))
    assert screen.actor == "Bo"
    dice(3, 2)
    assert screen.roll().newest.startswith("Bo succeeds")


@pytest.mark.parametrize("where", [".entry", ".card.acting", "#action"])
def test_carrying_on_from_any_button_keeps_a_declared_stunt(screen, campaign, fight, dice, where):
    dice(*swerve(0), 4, 4, 4, 1, *swerve(5))
    screen.roll()
    do(campaign, fight, Initiative(early=True))
    screen.reload()
    assert "is empty" in screen.roll(action__stunt="true").newest
    if where == "#action":
        screen.roll(action__fortune="true")
    else:
        screen.click("1 Fortune", screen.page.select_one(where))
    assert "The stunt comes off." in screen.roll().newest
