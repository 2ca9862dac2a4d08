"""Discord's limits and outages, several processes, and keeping the address."""

import gzip

import pytest
from django.urls import reverse

from campaigns.log import Deed, writing
from campaigns.models._remote import DiscordLink
from encounters._discord import posting, webhook
from encounters._discord.wording import Wording
from rulebook.story import Story
from tests.discord import ADDRESS, TOKEN
from tests.encounters.archive.files import exported
from tests.screen import Screen, fields_of, soup, words
from tests.seating import seat_player


@pytest.fixture
def tell(campaign, discord):
    def add_notes(*texts):
        with writing(campaign, "gm") as log:
            for text in texts:
                log.append(Deed("note", "note", Story(), narration=text, undoable=True))

    discord.connect()
    return add_notes


def inbox(client, campaign):
    """What an open page is told."""
    pulse = client.get(reverse("live", args=[campaign.id])).json()
    return words(soup(client.get(reverse("inbox", args=[campaign.id])))) if "inbox" in pulse else ""


def test_the_test_button_saves_and_posts(discord):
    assert "Discord took a test message" in discord.connect(test="1").text
    assert discord.channel == ["Boxcars will post **The Long Ford** here."]
    discord.next_replies = [None]
    assert "the test failed. Discord can&#x27;t be reached" in discord.connect(address="", test="1").text


def test_another_address_is_refused_and_not_repeated(discord):
    page = discord.connect(address=ADDRESS.replace("discord.com", "example.test"), test="1").text
    assert "isn&#x27;t a webhook" in page and TOKEN not in page
    assert not DiscordLink.objects.exists() and discord.requests == []


def test_a_thread_is_named_in_every_request(discord, tell, campaign, gm_client):
    discord.connect(address=f"{ADDRESS}?thread_id={'3' * 18}")
    tell("one")
    discord.wait()
    Screen(gm_client, campaign.get_absolute_url()).click("Undo U")
    assert discord.wait() == ["~~one~~ (undone)"]
    assert [request.query["thread_id"] for request in discord.requests] == [["3" * 18]] * 2


def test_a_rate_limit_is_waited_out(discord, tell, campaign, gm_client):
    discord.next_replies = [(429, {"retry_after": 20.5, "global": False}, {})]
    tell("one", "two")
    assert discord.wait() == discord.wait(18) == [] and len(discord.requests) == 1
    assert inbox(gm_client, campaign) == ""
    discord.headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "10"}
    assert discord.wait(3) == discord.wait(8) == ["> one"]
    assert discord.wait(3) == ["> one", "> two"]


def test_a_long_ban_in_html_is_waited_out_and_shown(discord, tell, campaign, gm_client):
    discord.next_replies = [(429, "<html>", {"Retry-After": "600"})]
    tell("one")
    assert discord.wait() == discord.wait(590) == [] and "wait 600 seconds" in inbox(gm_client, campaign)
    assert discord.wait(11) == ["> one"] and inbox(gm_client, campaign) == ""


def test_an_outage_keeps_the_order_and_tells_only_the_gm(discord, tell, campaign, gm_client):
    player, elsewhere = seat_player(campaign), {"Location": f"{discord.origin}/elsewhere"}
    discord.next_replies = [None, (502, "<html>", {}), (307, None, elsewhere), (404, "<html>", {})]
    tell("one", "two")
    discord.wait()
    assert inbox(gm_client, campaign) == ""
    tell("three")
    discord.wait(3)
    assert "error 502" in inbox(gm_client, campaign) and inbox(player, campaign) == ""
    assert [discord.wait(60) for _ in range(3)] == [[], [], ["> one", "> two", "> three"]]
    assert inbox(gm_client, campaign) == "" and "/elsewhere" not in {request.path for request in discord.requests}


def test_a_deleted_webhook_is_never_used_again(discord, tell, campaign, gm_client):
    discord.next_replies = [(404, {"code": 10015, "message": "Unknown Webhook"}, {})]
    tell("one", "two")
    discord.wait()
    assert "no longer has this webhook" in inbox(gm_client, campaign)
    gm_client.post(reverse("discord-dismiss", args=[campaign.id]))
    assert inbox(gm_client, campaign) == ""
    assert "Paste the webhook" in discord.connect(address="", test="1").text
    assert discord.wait(600) == [] and len(discord.requests) == 1
    discord.connect(address=f"{ADDRESS}2")
    tell("three")
    assert discord.wait() == ["> three"]


def test_a_message_that_is_refused_or_cant_be_written_holds_up_no_other(
    discord, tell, campaign, gm_client, monkeypatch
):
    discord.next_replies = [(400, {"code": 50035}, {})]
    tell("one", "two")
    assert discord.wait() == ["> two"] and "error 50035" in inbox(gm_client, campaign)
    tell("three", "four")
    written = Wording.messages
    monkeypatch.setattr(Wording, "messages", lambda self, post: 1 / 0 if post.about == "3" else written(self, post))
    assert discord.wait() == ["> two", "> four"] and "couldn't be written" in inbox(gm_client, campaign)


def test_a_message_that_a_moderator_deleted_stays_deleted(discord, tell, campaign, gm_client):
    tell("one")
    discord.wait()
    discord.messages.clear()
    screen = Screen(gm_client, campaign.get_absolute_url()).click("Undo U")
    discord.wait()
    screen.click("Redo")
    tell("two")
    assert discord.wait() == ["> two"] and inbox(gm_client, campaign) == ""


def test_a_second_process_leaves_a_channel_to_the_first(discord, tell, monkeypatch):
    send, link_id = webhook.send, DiscordLink.objects.get().id
    monkeypatch.setattr(webhook, "send", lambda *what: posting.catch_up(link_id) or send(*what))
    tell("one", "two")
    assert discord.wait() == ["> one", "> two"]


def test_a_killed_process_is_taken_over_from(discord, tell):
    tell("one")
    link = DiscordLink.objects.get()
    DiscordLink.objects.update(holder="killed", not_before=link.not_before + posting.LEASE)
    assert discord.wait() == [] and discord.wait(60) == ["> one"]


def test_disconnecting_drops_what_was_waiting(discord, tell):
    tell("one")
    discord.wait(1)
    discord.connect(disconnect="1")
    assert discord.wait() == [] and not DiscordLink.objects.exists()


def test_a_stale_form_keeps_another_gms_change(discord, tell, gm_client):
    stale = fields_of(soup(gm_client.get(discord.url)).select_one("form.discord"))
    discord.connect(address="", rolls="big")
    gm_client.post(discord.url, stale | {"turns": "on"})
    assert DiscordLink.objects.values_list("rolls", "turns").get() == ("big", True)


def test_the_address_is_in_no_page_archive_copy_or_log(discord, tell, campaign, gm_client, caplog, tmp_path):
    discord.next_replies = [None, None]
    tell("one")
    discord.wait(), discord.wait()
    pages = [gm_client.get(reverse(name, args=[campaign.id])).text for name in ("discord", "campaign-edit", "inbox")]
    pages.append(seat_player(campaign).get(campaign.get_absolute_url()).text)
    assert TOKEN not in "".join([*pages, caplog.text, gzip.decompress(exported(campaign, tmp_path)).decode()])
    gm_client.post(reverse("campaign-copy", args=[campaign.id]))
    assert DiscordLink.objects.count() == 1
