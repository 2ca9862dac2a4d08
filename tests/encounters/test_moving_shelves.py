import pytest
from django.urls import reverse

from campaigns.audience import Audience, Role
from campaigns.models import LinkKind
from characters.models import Character
from encounters.audit import discrepancies
from encounters.players import seating
from encounters.visibility import sight_of
from rulebook.table import Shelf
from tests.making import dice_left, make_campaign, make_character, make_fight, sheet_named, table_of
from tests.screen import Screen, soup
from tests.seating import seat_player


@pytest.fixture
def ada(campaign):
    return make_character(campaign, "Ada: Sailor (4), Cook (2)")


@pytest.fixture
def move(gm_client):
    def post(character, shelf):
        url = reverse("sheet-move", args=[character.campaign_id, character.key])
        return gm_client.post(url, {"to": shelf}, follow=True)

    return post


def test_the_buttons_on_the_characters_page_move_a_character_there_and_back(gm_client, campaign, ada):
    page = gm_client.get(reverse("roster", args=[campaign.id]))
    for label, shelf in [("Make a foe", "bestiary"), ("Make a hero", "party")]:
        button = soup(page).find("button", string=label)
        page = gm_client.post(button["formaction"], {button["name"]: button["value"]}, follow=True)
        assert sheet_named(campaign, "Ada").shelf == shelf
        assert label not in page.text


def test_a_move_is_logged_once_and_keeps_damage(gm_client, campaign, ada, move):
    Screen(gm_client, ada.get_absolute_url()).correct("Ada", "Sailor", "-1")
    for _ in range(2):
        assert "Ada is in the bestiary." in move(ada, "bestiary").text
    assert [entry.secret for entry in campaign.entries.filter(kind="edit")] == [True]
    assert (sheet_named(campaign, "Ada").shelf, dice_left(campaign, "Ada")) == ("bestiary", [3, 2])
    assert discrepancies(campaign) == []


def test_a_former_hero_is_nobody_s_to_play_or_to_look_at(campaign, ada, move):
    player = seat_player(campaign, ada)
    seating.link_to(campaign, LinkKind.SHEET, ada.key)
    assert player.get(ada.get_absolute_url()).status_code == 200
    move(ada, "bestiary")
    assert player.get(ada.get_absolute_url()).status_code == 404
    assert not campaign.claims.exists() and not campaign.links.filter(kind=LinkKind.SHEET).exists()


def test_a_former_foe_is_seen_without_the_gm_s_notes(campaign, ada, move):
    player, wolf = seat_player(campaign, ada), make_character(campaign, "Wolf: Biter (3)", Shelf.BESTIARY)
    Character.objects.filter(id=wolf.id).update(gm_notes="A spy for the duke")
    move(wolf, "party")
    page = player.get(wolf.get_absolute_url()).text
    assert "Biter" in page and "spy for the duke" not in page
    assert "Wolf joins the party" in Screen(player, campaign.get_absolute_url()).newest


def test_nobody_is_moved_in_the_middle_of_a_fight(campaign, ada, move):
    make_fight(campaign, "Wolf: Biter (3)")
    assert "Ada is fighting in “At the Ford”" in move(ada, "bestiary").text
    assert sheet_named(campaign, "Ada").is_hero


def test_a_fight_s_own_foe_is_on_no_shelf(campaign, move):
    make_fight(campaign, "Wolf: Biter (3)", start=False)
    assert move(campaign.characters.get(), "party").status_code == 404


def test_a_former_hero_leaves_a_prepared_fight_and_keeps_their_name_in_the_log(campaign, ada, move):
    fight = make_fight(campaign, "Wolf: Biter (3)", start=False)
    move(ada, "bestiary")
    assert ada.key not in table_of(campaign, fight).present()
    assert ada.key not in sight_of(Audience(campaign, Role.PLAYER, "Pat")).hidden
    move(ada, "party")
    assert ada.key in table_of(campaign, fight).present()
    assert discrepancies(campaign) == []


def test_a_feng_shui_foe_in_the_party_comes_with_a_warning(gm, move):
    campaign = make_campaign(gm, "feng-shui")
    kit = make_character(campaign, "Kit\nGuns 13, Def 13, Tou 6, Spd 7", Shelf.BESTIARY)
    assert "makes no Up Checks" in move(kit, "party").text
    assert discrepancies(campaign) == []
