import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign
from encounters.audit import discrepancies
from encounters.examples import EXAMPLES
from tests.screen import Screen, soup


def test_the_first_page_offers_a_new_campaign_or_an_example(gm_client):
    page = soup(gm_client.get("/"))
    assert page.find("a", href=reverse("campaign-new"))
    assert len(page.select("form[action^='/examples/']")) == len(EXAMPLES) == 5


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_opens_on_a_fight_that_is_ready_to_play(gm_client, example):
    screen = Screen(gm_client, gm_client.post(reverse("example-add", args=[example])).url)
    assert EXAMPLES[example][1].ready_fight.name in screen.text("#heading")
    assert not screen.click("Start the fight").roll().errors
    assert discrepancies(Campaign.objects.get()) == []


def test_a_campaign_starts_with_its_game_and_preset(gm_client, gm):
    gm_client.post(reverse("campaign-new"), {"name": "Grim", "start": "risus/Serious"})
    campaign = gm.campaigns.get()
    assert (campaign.game.name, campaign.rules) == ("Risus", campaign.game.catalogue.preset("Serious"))


def test_a_campaign_needs_a_name_and_keeps_the_chosen_rules(gm_client):
    page = soup(gm_client.post(reverse("campaign-new"), {"name": " ", "start": "risus/Pulp"}))
    assert page.select_one("#id_name_error")
    assert page.select_one("[name=start][checked]")["value"] == "risus/Pulp"
    assert not Campaign.objects.exists()


def test_a_campaign_is_renamed_archived_and_brought_back(gm_client, campaign):
    gm_client.post(reverse("campaign-edit", args=[campaign.id]), {"name": "Renamed"})
    gm_client.post(reverse("campaign-archive", args=[campaign.id]))
    assert soup(gm_client.get("/")).select_one(".list a").text == "Renamed"
    gm_client.post(reverse("campaign-archive", args=[campaign.id]), {"restore": ""})
    assert soup(gm_client.get("/")).select_one("a.tile b").text == "Renamed"


def test_notes_that_are_too_long_say_so_and_change_nothing(gm_client, campaign):
    url = reverse("campaign-notes", args=[campaign.id])
    gm_client.post(url, {"notes": "Short"})
    assert "Not saved" in gm_client.post(url, {"notes": "x" * 20_001}).text
    assert Campaign.objects.get().notes == "Short"


@pytest.mark.parametrize(
    ("seen", "typed", "kept"),
    [
        ("One\r\nTwo", "Two, changed", "Two, changed"),
        ("One\nTwo\n", "", ""),
        ("", "Three", "Three\nOne\nTwo"),
        ("One", "One, changed", "One, changed\nTwo"),
        ("One", "One\nTwo", "One\nTwo"),
        ("", "x" * 20_000, "One\nTwo"),
    ],
    ids=["current", "emptied", "stale", "partly stale", "sent twice", "too long together"],
)
def test_saving_notes_keeps_the_lines_that_the_page_never_saw(gm_client, campaign, seen, typed, kept):
    url = reverse("campaign-notes", args=[campaign.id])
    gm_client.post(url, {"notes": "One\nTwo"})
    gm_client.post(url, {"notes": typed, "seen": seen})
    assert Campaign.objects.get().notes == kept


def test_another_gm_finds_nothing(other_gm_client, campaign):
    assert other_gm_client.get(campaign.get_absolute_url()).status_code == 404
    assert campaign.name not in other_gm_client.get("/").text


def test_a_post_without_the_csrf_token_changes_nothing(gm, campaign):
    client = Client(enforce_csrf_checks=True)
    client.force_login(gm)
    response = client.post(reverse("campaign-archive", args=[campaign.id]))
    assert (response.status_code, Campaign.objects.get().archived) == (403, False)
    assert "out of date" in response.text


def test_pages_carry_a_strict_content_security_policy(gm_client):
    policy = gm_client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_message_waits_for_a_page_that_will_show_it(gm_client, campaign):
    gm_client.post(reverse("campaign-edit", args=[campaign.id]), {"name": "The Fens"})
    roster = reverse("roster", args=[campaign.id])
    gm_client.get(roster, headers={"HX-Request": "true"})
    assert "Saved." in gm_client.get(roster).text
