"""Private notes, rolls of any dice, and history pages that notice new entries."""

import gzip

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import LinkKind
from campaigns.models._remote import PrivateNote
from encounters.audit import discrepancies
from encounters.players import _private_notes
from encounters.players.seating import link_to
from tests.encounters.archive.files import exported, imported
from tests.encounters.players.test_secrets import MARK, crawl, leaks
from tests.making import make_fight
from tests.screen import HTMX, Screen, soup, words
from tests.seating import change_settings, seat_player


@pytest.fixture
def at(campaign):
    return lambda name, seat=None: reverse(name, args=[campaign.id]) + (f"?seat={seat.key}" if seat else "")


@pytest.fixture
def other(campaign, bo):
    return seat_player(campaign, bo, name="Kit")


def test_a_note_waits_until_it_is_read_and_is_answered(gm_client, player, other, at):
    for _ in range(2):
        gm_client.post(at("private-notes", player.seat), {"text": "You see a <ring>", "once": "abc"}, headers=HTMX)
    assert "inbox" in player.get(at("live")).json()
    assert words(soup(player.get(at("inbox")))) == "The GM passes you a note. Read it"
    [note] = soup(player.get(at("private-notes"), headers=HTMX)).select("#thread li")
    assert words(note).endswith("You see a <ring>") and "inbox" not in player.get(at("live")).json()

    player.post(at("private-notes"), {"text": "I pocket it"}, headers=HTMX)
    assert words(soup(gm_client.get(at("inbox")))) == "Pat passes you a note. Read it"
    assert "I pocket it" not in gm_client.get(at("private-notes", other.seat), headers=HTMX).text
    assert "inbox" in gm_client.get(at("live")).json()
    assert "I pocket it" in gm_client.get(at("private-notes", player.seat), headers=HTMX).text
    assert "inbox" not in gm_client.get(at("live")).json()


def test_nobody_else_learns_of_a_note(gm_client, player, other, at, campaign, tmp_path):
    before = other.get(at("live")).json()
    gm_client.post(at("private-notes", player.seat), {"text": MARK}, headers=HTMX)
    player.post(at("private-notes", other.seat), {"text": MARK}, headers=HTMX)
    assert other.get(at("live")).json() == before and not other.seat.notes.exists()
    pages = [*crawl(other, [at("dashboard"), at("private-notes", player.seat)], most_alike=1)]
    pages += crawl(Client(), [link_to(campaign, LinkKind.TABLE).get_absolute_url()])
    pages.append(("a preview", gm_client.get(at("private-notes", player.seat) + "&as=", headers=HTMX).text))
    pages.append(("the archive", gzip.decompress(exported(campaign, tmp_path)).decode()))
    assert leaks(pages) == []


def test_a_note_needs_words_and_a_player_who_is_still_there(gm_client, player, other, at):
    for text in ("", "x" * 2_001):
        assert player.post(at("private-notes"), {"text": text}, headers=HTMX).status_code == 422
    assert gm_client.post(at("private-notes"), {"text": "Psst"}, headers=HTMX).status_code == 409
    other.seat.delete()
    assert gm_client.post(at("private-notes", other.seat), {"text": "Psst"}, headers=HTMX).status_code == 404
    assert not PrivateNote.objects.exists()


def test_only_the_newest_notes_are_kept(player, at, monkeypatch):
    monkeypatch.setattr(_private_notes, "MOST_KEPT", 2)
    for text in "abc":
        player.post(at("private-notes"), {"text": text}, headers=HTMX)
    assert sorted(PrivateNote.objects.values_list("text", flat=True)) == ["b", "c"]


def test_any_dice_reach_everyones_log_and_leave_the_fight_alone(campaign, gm, gm_client, phone, dice, tmp_path):
    fight = make_fight(campaign, "Troll: Brute (3)")
    screen = Screen(gm_client, fight.get_absolute_url())
    dice(*[5] * 4, *[1] * 3, 7, 10, 20)
    attack = screen.roll().page.select_one("#undo")["value"]
    for _ in range(2):
        phone.redraw().dialog("dice", dice="2d10+3", secret="on", once="abc")
    assert screen.redraw().newest.startswith("Pat rolls 2d10+3: 20.") and phone.newest == screen.newest
    assert screen.page.select_one("#undo")["value"] == attack and "Amend" in screen.text(".entry")
    Screen(gm_client, campaign.get_absolute_url()).dialog("dice", dice="d20")
    assert phone.redraw().newest.startswith("The GM rolls 1d20: 20.")

    copy = imported(exported(campaign, tmp_path), gm, tmp_path)
    assert copy.entries.filter(kind="any-dice").count() == 2 and discrepancies(copy) == []
    assert "2 d10 faces" in gm_client.get(reverse("history-dice", args=[copy.id])).text
    for name in ("history-fight", "history-replay"):
        assert gm_client.get(reverse(name, args=[copy.id, fight.key])).status_code == 200


@pytest.mark.parametrize("command", ["/roll", "/r", "r", "!Roll"])
def test_a_dice_bots_command_is_ignored(phone, dice, command):
    dice(7)
    phone.dialog("dice", dice=f"{command} d20 for a roll call")
    assert "rolls 1d20 (for a roll call): 7." in phone.newest


def test_any_dice_keep_the_tables_limits(campaign, gm_client, phone, dice):
    assert "such as 2d10+3" in phone.dialog("dice", dice="lots").text
    dice(3)
    prepared = make_fight(campaign, "Troll: Brute (3)", start=False)
    Screen(gm_client, prepared.get_absolute_url()).dialog("dice", dice="d6 for the ambush")
    change_settings(campaign, players_roll=False)
    assert "only the GM rolls" in phone.dialog("dice", dice="d6").text
    assert list(campaign.entries.filter(kind="any-dice").values_list("secret", flat=True)) == [True]
    assert not campaign.sessions.exists()


def test_a_history_page_learns_only_of_entries_that_its_reader_may_see(campaign, gm_client, player, at):
    def is_behind(client):
        return client.get(at("history-newest")).text != shown[client]

    screen = Screen(gm_client, campaign.get_absolute_url())
    shown = {each: soup(each.get(at("history"))).select_one("#news")["data-newest"] for each in (gm_client, player)}
    assert not is_behind(gm_client)
    screen.dialog("note", text="A trap", secret="on")
    assert is_behind(gm_client) and not is_behind(player)
    screen.dialog("note", text="A door")
    assert is_behind(player)
