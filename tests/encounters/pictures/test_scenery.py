import pytest
from django.urls import reverse

from campaigns._pictures.reading import cropped
from campaigns.models import Campaign
from encounters.examples import EXAMPLES
from tests.encounters.pictures.choosing import Form, fetch, picture_file
from tests.making import make_character, make_fight
from tests.screen import Screen, soup
from tests.seating import seat_player


def test_a_look_and_a_cover_reach_the_players(gm_client, campaign):
    pat = seat_player(campaign)
    Form(gm_client, "campaign-look", campaign.id).pick(picture_file()).send(look="neon")
    page = soup(pat.get(campaign.get_absolute_url()))
    assert page.html["data-look"] == "neon"
    assert pat.get(page.select_one("#scenery")["src"]).status_code == 200


@pytest.mark.parametrize("junk", [{"look": "tartan"}, {"picture": "0" * 32}, {"picture": "\0"}])
def test_an_unknown_look_or_picture_is_refused(gm_client, campaign, junk):
    assert soup(Form(gm_client, "campaign-look", campaign.id).send(**junk)).select(".error:not(:empty)")
    assert Campaign.objects.values_list("look", "cover").get() == ("", "")


def test_a_backdrop_is_a_secret_until_its_fight_starts(gm_client, campaign):
    pat = seat_player(campaign, make_character(campaign, "Ada: Sailor (4)"))
    fight = make_fight(campaign, "Troll: Brute (3)", start=False)
    Form(gm_client, "fight-backdrop", campaign.id, fight.key).pick(picture_file()).send()
    key = campaign.fights.get().backdrop
    assert fetch(pat, campaign, key, "whole").status_code == 404
    Screen(gm_client, fight.get_absolute_url()).click("Start the fight")
    assert key in pat.get(campaign.get_absolute_url()).text
    assert fetch(pat, campaign, key, "whole").status_code == 200


@pytest.mark.parametrize("example_id", EXAMPLES)
def test_an_example_has_art_for_everyone(gm_client, example_id):
    opened = gm_client.post(reverse("example-add", args=[example_id])).url
    campaign = Campaign.objects.get()
    assert opened == campaign.fights.get(name=campaign.handouts.get().title).get_absolute_url()
    assert campaign.look and campaign.cover
    assert not campaign.characters.filter(portrait="")
    assert not campaign.fights.filter(status="prepared", backdrop="")
    stored = campaign.pictures.get(key=campaign.cover)
    assert cropped(bytes(stored.whole), None).key == stored.key  # as an import checks it
