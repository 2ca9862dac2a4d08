"""A player whose browser has lost its cookie says "That's me"."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import LinkKind
from campaigns.models._seat_requests import SeatRequest
from encounters.players.seating import link_to
from tests.screen import HTMX, fields_of, soup, words
from tests.seating import seat_player


class Device:
    """It has opened the invite, and has no seat."""

    def __init__(self, campaign, hero_key=""):
        self.campaign, self.client = campaign, Client()
        self.invite = link_to(campaign, LinkKind.INVITE, hero_key).get_absolute_url()
        self.join_page = soup(self.client.get(self.invite, follow=True))
        self.waiting_at = reverse("seat-wait", args=[campaign.id])

    def say(self, name, **changed):
        form = self.join_page.select_one("#returning")
        button = self.join_page.find("button", attrs={"aria-label": f"That's me: {name}"})
        self.reply = self.client.post(
            form["action"], fields_of(form) | {"seat": button["value"]} | changed, follow=True
        )
        return self

    def is_waiting(self):
        return self.client.get(self.waiting_at, headers=HTMX).status_code == 204

    def reload(self):
        return words(soup(self.client.get(self.waiting_at, follow=True)))

    def has_a_seat(self):
        self.reload()
        return self.client.get(self.campaign.get_absolute_url()).status_code == 200


def notices(gm_client):
    return soup(gm_client.get(reverse("seat-requests"))).select(".seat-request")


def answer(client, notice, word="yes"):
    return client.post(notice["data-answer-at"], {"answer": word}, headers=HTMX)


@pytest.fixture
def pat(campaign, player):
    return Device(campaign).say("Pat")


def test_one_press_by_the_gm_gives_back_the_seat_and_its_hero(campaign, gm_client, player, pat):
    assert pat.is_waiting() and not pat.has_a_seat() and player.seat.token not in pat.reply.text
    [notice] = notices(gm_client)
    answer(gm_client, notice)
    assert not pat.is_waiting() and not notices(gm_client)
    assert "Sailor" in pat.reload()
    assert campaign.seats.count() == 1 and player.get(campaign.get_absolute_url()).status_code == 200


def test_a_taken_name_points_to_the_button(campaign, player):
    device = Device(campaign)
    data = fields_of(device.join_page.select_one("form")) | {"name": "pat"}
    device.join_page = soup(device.client.post(reverse("join", args=[campaign.id]), data))
    assert "That's me" in words(device.join_page.select_one(".error"))
    assert device.say("Pat").is_waiting()


def test_the_first_player_sees_nothing_of_it(campaign, ada):
    assert "That's me" not in words(Device(campaign).join_page)


def test_a_printed_code_lists_its_own_player_first(campaign, player, bo):
    seat_player(campaign, bo, name="Zoe")
    assert [words(row.b) for row in Device(campaign, bo.key).join_page.select(".returning li")] == ["Zoe", "Pat"]


def test_of_two_who_ask_only_the_one_whose_number_was_approved_gets_in(campaign, gm_client, pat):
    other = Device(campaign).say("Pat")
    number = words(soup(pat.reply).select("main b")[-1])
    [notice] = [each for each in notices(gm_client) if f"shows {number}" in words(each)]
    answer(gm_client, notice)
    assert pat.has_a_seat() and not other.has_a_seat()


def test_the_gm_is_warned_when_that_player_is_here(campaign, gm_client, player, pat):
    assert "here already" not in words(notices(gm_client)[0])
    player.get(reverse("live", args=[campaign.id]))
    assert "here already" in words(notices(gm_client)[0])


def test_someone_who_is_turned_away_is_told_and_can_ask_again(gm_client, pat):
    [notice] = notices(gm_client)
    answer(gm_client, notice, "no")
    assert "didn't let you in" in pat.reload()
    assert "turned away already" in answer(gm_client, notice).text and not pat.has_a_seat()
    assert pat.say("Pat").is_waiting()


def test_a_second_gm_who_says_no_too_late_is_told_what_to_do(gm_client, pat):
    [notice] = notices(gm_client)
    assert [answer(gm_client, notice).status_code for _ in range(2)] == [204, 204]
    assert "personal link" in answer(gm_client, notice, "no").text


def test_only_the_campaigns_gms_see_or_answer_a_request(campaign, gm_client, other_gm_client, player, pat):
    [notice] = notices(gm_client)
    for client in (other_gm_client, player, pat.client):
        assert not notices(client) and answer(client, notice).status_code in (401, 403, 404)
    assert pat.is_waiting()
    live = reverse("live", args=[campaign.id])
    told = ["asking" in client.get(url).json() for client, url in [(gm_client, live), (gm_client, f"{live}?as=")]]
    assert told == [True, True] and "asking" not in player.get(live).json()


def test_a_double_tap_asks_once_and_the_invite_leads_back_to_the_wait(gm_client, pat):
    before = notices(gm_client)
    assert pat.say("Pat").is_waiting() and notices(gm_client) == before
    assert "Waiting for the GM" in pat.client.get(pat.invite, follow=True).text


def test_a_stale_press_doesnt_give_the_seat_that_was_asked_for_since(campaign, gm_client, player):
    seat_player(campaign, name="Sam")
    device = Device(campaign).say("Pat")
    [stale] = notices(gm_client)
    device.say("Sam")
    assert "nobody was let in" in answer(gm_client, stale).text
    assert not device.has_a_seat() and [words(each.b) for each in notices(gm_client)] == ["Sam"]


def test_cancelling_or_joining_as_someone_new_takes_the_notice_away(campaign, gm_client, pat):
    assert "Your name" in pat.client.post(pat.waiting_at, follow=True).text and not notices(gm_client)
    data = fields_of(pat.say("Pat").join_page.select_one("form")) | {"name": "Sam"}
    pat.client.post(reverse("join", args=[campaign.id]), data)
    assert not notices(gm_client)


@pytest.mark.parametrize("route", ["invite", "seat-share", "seat-remove"])
def test_cutting_people_off_takes_back_an_approval_too(campaign, gm_client, player, pat, route):
    answer(gm_client, notices(gm_client)[0])
    gm_client.post(reverse(route, args=[campaign.id, *([] if route == "invite" else [player.seat.key])]))
    pat.client.get(link_to(campaign, LinkKind.INVITE).get_absolute_url())
    assert not pat.has_a_seat()


def test_a_request_lapses_after_an_hour(gm_client, pat):
    [notice] = notices(gm_client)
    SeatRequest.objects.update(asked=timezone.now() - timedelta(minutes=61))
    assert not notices(gm_client) and answer(gm_client, notice).status_code == 409
    assert "You can ask again" in pat.reload()


def test_a_fourth_device_asking_for_one_seat_is_refused(campaign, gm_client, player):
    devices = [Device(campaign).say("Pat") for _ in range(4)]
    assert "3 devices are already asking" in devices[-1].reply.text and len(notices(gm_client)) == 3


@pytest.mark.parametrize("junk", [{"once": ""}, {"once": "é" * 32}, {"seat": "\0"}, {"seat": "gone"}])
def test_a_spoiled_form_asks_for_nothing(campaign, gm_client, player, junk):
    assert soup(Device(campaign).say("Pat", **junk).reply).select(".error") and not notices(gm_client)
