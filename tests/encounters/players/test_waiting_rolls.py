import pytest
from django.test import Client

from campaigns import presence
from campaigns.log import writing
from campaigns.models import LinkKind
from encounters.players.seating import link_to
from tests.making import dice_left, make_campaign, make_character, make_fight
from tests.screen import Screen, soup, words
from tests.seating import change_settings, seat_player


@pytest.fixture
def fight(campaign, ada, bo):
    return make_fight(campaign, "Ogre: Brute (3)")


@pytest.fixture
def screen(gm_client, fight):
    return Screen(gm_client, fight.get_absolute_url())


def with_real_dice(screen, hero, **more):
    return screen.roll(**{f"extras.real_dice.{hero.key}": "true"}, **more)


def follow_notice(screen):
    return Screen(screen.client, screen.page.select_one("#notices a")["href"])


def test_a_paused_roll_says_that_it_will_go_on_and_does(screen, phone, ada, campaign, dice):
    with_real_dice(screen, ada).click("Pause")
    assert "A roll with Ada and Ogre goes on when the fight resumes." in screen.text("#notices")
    assert not screen.page.select(".question")
    assert "A roll with Ada goes on when “At the Ford” resumes." in phone.redraw().text("#notices")
    assert not phone.text("[data-calls]")
    dice(1, 1, 1)
    screen.click("Resume")
    phone.redraw().answer(faces__0="6 6 6 6")
    assert dice_left(campaign, "Ogre") == [2]


def test_a_paused_roll_can_be_called_off(screen, ada):
    assert "called it off" in with_real_dice(screen, ada).click("Pause").click("Cancel the roll").newest
    assert not screen.text("#notices")


def test_the_dashboard_and_the_sheet_link_to_a_roll_in_a_fight(screen, campaign, ada, bo):
    with_real_dice(screen, ada)
    for url in (campaign.get_absolute_url(), ada.get_absolute_url()):
        elsewhere = Screen(screen.client, url)
        assert "A roll with Ada is waiting for an answer in “At the Ford”." in elsewhere.text("#notices")
        assert "Sailor: 4d6" in follow_notice(elsewhere).text(".question")
    assert not Screen(screen.client, bo.get_absolute_url()).text("#notices")


def test_a_fight_links_to_a_roll_outside_it_and_its_player_is_called(screen, phone, campaign, ada):
    with_real_dice(Screen(screen.client, campaign.get_absolute_url()).pick("Ada", "Cook"), ada)
    for page in (screen.redraw(), phone.redraw()):
        assert "outside this fight" in page.text("#notices")
        assert "Cook: 2d6" in follow_notice(page).text(".question")
    assert phone.text("[data-calls]") == "You are asked"


def test_a_player_who_isnt_in_the_fight_is_told_of_their_question(screen, campaign):
    cy = make_character(campaign, "Cy: Miner (3)")
    with_real_dice(Screen(screen.client, cy.get_absolute_url()), cy)
    phone = Screen(seat_player(campaign, cy), campaign.get_absolute_url())
    assert "Miner: 3d6" in follow_notice(phone).text(".question")


def test_a_secret_roll_asks_the_gm_and_tells_the_player_nothing(screen, phone, player, ada):
    presence.note_here(player.seat)
    screen.redraw().click("Skip").click("Skip").roll(action__ask="true", extras__secret="true")
    assert screen.page.select(".question:not(.theirs) details[open]")
    assert "Ada’s player isn't asked" in screen.text(".question")
    assert not phone.redraw().text(".question, #notices")
    screen.click("Pause")
    assert not phone.redraw().text(".question, #notices")


def test_a_player_who_only_watches_waits_for_the_gm(screen, phone, campaign, ada):
    change_settings(campaign, players_roll=False)
    with_real_dice(screen, ada)
    assert Screen(phone.client, phone.url).text(".question") == "Waiting for the GM."


def test_a_roll_whose_sheet_was_edited_asks_for_no_dice(screen, campaign, ada):
    with_real_dice(screen, ada)
    with writing(campaign, "gm"):
        ada.cliche_set.update(double_pump=True)
    assert "was changed while it waited" in screen.redraw().text(".question")
    assert "is cancelled" in screen.answer().newest


@pytest.mark.parametrize(
    ("game", "numbers"), [("risus", "Sailor (3)"), ("feng-shui", "Guns 13, Defense 13, Toughness 6, Speed 7")]
)
def test_the_phone_and_the_table_view_say_that_the_fight_is_paused(gm, gm_client, game, numbers):
    campaign = make_campaign(gm, game)
    player = seat_player(campaign, make_character(campaign, f"Ada\n{numbers}"))
    screen = Screen(gm_client, make_fight(campaign, f"Ogre\n{numbers}").get_absolute_url())
    phone = Screen(player, campaign.get_absolute_url()).fill()
    screen.click("Pause")
    assert "Paused: At the Ford" in phone.redraw().text("#standing")
    assert phone.text("#go") == "That can only be done in a fight."
    table_view = soup(Client().get(link_to(campaign, LinkKind.TABLE).get_absolute_url()))
    assert words(table_view.h1) == "Paused: At the Ford"
    screen.click("Resume")
    assert "Paused" not in phone.redraw().text()
