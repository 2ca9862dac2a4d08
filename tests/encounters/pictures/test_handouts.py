import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import LinkKind
from encounters.players.seating import link_to
from tests.encounters.pictures.choosing import Form, fetch, picture_file
from tests.making import make_character
from tests.screen import HTMX, soup, words
from tests.seating import seat_player


@pytest.fixture
def pat(campaign):
    return seat_player(campaign, make_character(campaign, "Ada: Sailor (4)"))


@pytest.fixture
def chart(gm_client, campaign):
    """Not shown yet."""
    Form(gm_client, "handout-new", campaign.id).pick(picture_file()).send(title="The chart", later="")
    return campaign.handouts.get()


def change(gm_client, handout, how):
    url = reverse("handout-change", args=[handout.campaign_id, handout.key])
    assert gm_client.post(url, {"do": how}, headers=HTMX).status_code == 204


def seen(player, handout):
    """On their own page, on the list, in the viewer and as a file."""
    campaign = handout.campaign
    return [
        handout.title in player.get(campaign.get_absolute_url()).text,
        handout.title in player.get(reverse("handouts", args=[campaign.id])).text,
        player.get(reverse("handout", args=[campaign.id, handout.key])).status_code == 200,
        fetch(player, campaign, handout.picture, "whole").status_code == 200,
    ]


def test_players_have_a_handout_from_its_showing_until_it_is_taken_back(gm_client, pat, chart):
    assert seen(pat, chart) == [False] * 4
    change(gm_client, chart, "show")
    assert seen(pat, chart) == [True] * 4
    change(gm_client, chart, "take-down")
    assert seen(pat, chart) == [False, True, True, True]
    change(gm_client, chart, "take-back")
    assert seen(pat, chart) == [False] * 4


def test_the_table_view_gets_only_what_is_up(gm_client, campaign, chart):
    url = reverse("link-picture", args=[link_to(campaign, LinkKind.TABLE).token])
    for how, status in (("show", 200), ("take-down", 404)):
        change(gm_client, chart, how)
        assert Client().get(url, {"whole": chart.picture}).status_code == status


def test_preparing_one_tells_players_nothing_and_showing_it_does(gm_client, campaign, pat):
    def version():
        return soup(pat.get(campaign.get_absolute_url())).select_one("#stage")["data-version"]

    before = version()
    form = Form(gm_client, "handout-new", campaign.id).pick(picture_file())
    form.send(later="")
    assert version() == before
    form.send()
    assert version() != before
    assert campaign.handouts.count() == 1


def test_a_passage_stays_text_and_an_empty_handout_is_refused(gm_client, campaign, pat):
    form = Form(gm_client, "handout-new", campaign.id)
    assert "Choose a picture, or write a passage." in form.send().text
    form.send(text="<b>Come alone</b>")
    viewer = soup(pat.get(reverse("handout", args=[campaign.id, campaign.handouts.get().key])))
    assert words(viewer.select_one(".passage")) == "<b>Come alone</b>"


def test_a_stale_page_takes_down_nothing_newer(gm_client, campaign, pat, chart):
    change(gm_client, chart, "show")
    Form(gm_client, "handout-new", campaign.id).send(title="The letter")
    change(gm_client, chart, "take-down")
    assert "The letter" in pat.get(campaign.get_absolute_url()).text


def test_two_tabs_each_save_their_own_change(gm_client, campaign, chart):
    one, other, third = (Form(gm_client, "handout-edit", campaign.id, chart.key) for _ in range(3))
    one.pick(picture_file(99)).send()
    other.send(text="Here be geese.")
    edited = campaign.handouts.get()
    assert (edited.text, edited.picture) == ("Here be geese.", campaign.pictures.get().key)
    assert edited.picture != chart.picture
    assert "changed to “another picture”" in third.pick(picture_file(200)).send().text


def test_deleting_one_deletes_its_picture(gm_client, campaign, chart):
    change(gm_client, chart, "delete")
    assert not campaign.pictures.exists()
