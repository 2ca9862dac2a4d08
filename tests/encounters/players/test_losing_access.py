import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from campaigns.accounts import close_account
from campaigns.models import LinkKind
from encounters.players.seating import link_to
from tests.making import make_character
from tests.screen import soup
from tests.seating import seat_player


def shared_by(client, campaign, hero):
    return soup(client.get(reverse("sheet-share", args=[campaign.id, hero.key]))).select_one("#link")["value"]


def opens(link):
    return Client().get(link).status_code == 200


@pytest.fixture
def co_gm(campaign, other_gm_client):
    user = User.objects.get(username="other-gm")
    campaign.gms.add(user)
    return user


@pytest.mark.parametrize("route", ["seat-remove", "seat-share", "hero-assign", "invite"])
def test_a_players_share_links_go_when_they_are_cut_off(campaign, gm_client, player, ada, bo, route):
    sidekick = make_character(campaign, "Pip: Page (2)\nSidekick of: Ada")
    theirs = [shared_by(player, campaign, hero) for hero in (ada, sidekick)]
    others = shared_by(seat_player(campaign, bo, name="Kit"), campaign, bo)
    assert all(map(opens, theirs))
    keys = {"hero-assign": [ada.key], "invite": []}.get(route, [player.seat.key])
    gm_client.post(reverse(route, args=[campaign.id, *keys]), {"everyone": ""})
    assert not any(map(opens, theirs))
    assert opens(others) is (route != "invite")
    assert opens(shared_by(gm_client, campaign, ada))


def test_handing_a_hero_to_its_own_player_keeps_the_link(campaign, gm_client, player, ada):
    link = shared_by(player, campaign, ada)
    gm_client.post(reverse("hero-assign", args=[campaign.id, ada.key]), {"seat": player.seat.key})
    assert opens(link)


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_dismissed_gm_keeps_no_view_of_the_campaign(campaign, gm, gm_client, co_gm, other_gm_client, ada, is_closed):
    links = [shared_by(other_gm_client, campaign, ada), link_to(campaign, LinkKind.TABLE).get_absolute_url()]
    if is_closed:
        close_account(co_gm, gm)
    else:
        gm_client.post(reverse("campaign-gms", args=[campaign.id]), {"remove": "other-gm"})
    assert not any(map(opens, links))


@pytest.mark.parametrize("is_owner", [True, False])
def test_a_co_gm_can_leave_but_not_oust_the_first_gm(campaign, gm, co_gm, other_gm_client, is_owner):
    User.objects.filter(id=gm.id).update(is_superuser=is_owner)
    page = soup(other_gm_client.get(reverse("players", args=[campaign.id])))
    assert [button["value"] for button in page.select("[name=remove]")] == ["other-gm"]
    for name in ("gm", "other-gm"):
        other_gm_client.post(reverse("campaign-gms", args=[campaign.id]), {"remove": name})
    assert list(campaign.gms.all()) == [gm]


def test_the_owner_outranks_the_first_gm(campaign, gm_client, co_gm, other_gm_client):
    User.objects.filter(id=co_gm.id).update(is_superuser=True)
    url = reverse("campaign-gms", args=[campaign.id])
    assert "take other-gm off" in gm_client.post(url, {"remove": "other-gm"}, follow=True).text
    other_gm_client.post(url, {"remove": "gm"})
    assert list(campaign.gms.all()) == [co_gm]


def test_a_co_gm_cant_delete_the_campaign(campaign, gm_client, co_gm, other_gm_client):
    url = reverse("campaign-delete", args=[campaign.id])
    assert other_gm_client.post(url, {"name": campaign.name}).status_code == 403
    assert gm_client.get(url).status_code == 200


def test_delete_is_offered_only_to_those_who_may(campaign, gm_client, co_gm, other_gm_client):
    settings = reverse("campaign-edit", args=[campaign.id])
    assert ["Delete…" in client.get(settings).text for client in (gm_client, other_gm_client)] == [True, False]
