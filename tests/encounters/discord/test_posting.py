"""What reaches the channel."""

import re

import pytest
from django.urls import reverse

from campaigns._pictures import handouts, reading, storing
from campaigns.log import writing
from encounters._discord import posting
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from rulebook.fights import End
from tests.discord import USER
from tests.encounters.players.test_secrets import MARK, SHEETS, Table
from tests.making import as_gm, make_character, make_fight
from tests.pictures import halves, opened, saved
from tests.screen import HTMX, Screen
from tests.seating import change_settings, conceal, seat_player

WIN, LOSE = (5, 5, 5, 1, 1, 1), (1, 1, 1, 5, 5, 5)


@pytest.fixture
def ada(campaign):
    return make_character(campaign, "Ada: Sailor (3)")


@pytest.fixture
def troll(campaign, ada):
    return make_fight(campaign, "Troll: Brute (3)")


@pytest.fixture
def gm_page(troll, gm_client, discord):
    discord.connect()
    return Screen(gm_client, troll.get_absolute_url())


def test_a_roll_is_posted_after_a_wait_and_the_past_is_not(gm_page, discord, dice):
    dice(*WIN)
    gm_page.roll(extras__narration="From the rigging")
    assert discord.wait(3) == [] and discord.requests == []
    [message] = discord.wait(3)
    sentence, *rest = message.splitlines()
    assert sentence.replace("**", "") == gm_page.text(".entry:first-child .sentence") and "**Ada**" in sentence
    assert rest == ["> From the rigging", "-# Sailor `5 5 5` → 15", "-# Brute `1 1 1` → 3"]
    assert discord.wait(600) == [message] and posting.with_work() == []


def test_a_quick_undo_posts_nothing_and_a_redo_then_does(gm_page, discord, dice):
    dice(*WIN)
    gm_page.roll()
    discord.wait(2)
    gm_page.click("Undo U")
    assert discord.wait() == [] and discord.requests == []
    gm_page.click("Redo")
    assert len(discord.wait()) == 1


def test_a_later_undo_redo_or_amendment_edits_the_one_message(gm_page, discord, dice, ada):
    dice(*WIN)
    gm_page.roll()
    [first] = discord.wait()
    gm_page.click("Undo U")
    assert discord.wait() == [f"~~{first.splitlines()[0]}~~ (undone)"]
    gm_page.click("Redo")
    assert discord.wait() == [first]
    dice(4)
    gm_page.click("Amend").roll(**{f"action.efforts.{ada.key}.modifier": 1})
    [amended] = discord.wait()
    assert "(amended)" in amended and "`5 5 5 4` → 19" in amended
    gm_page.click("Undo U")
    assert discord.wait() == [first]
    assert [request.method for request in discord.requests] == ["POST", *["PATCH"] * 4]
    assert all(request.payload["allowed_mentions"] == {"parse": [], "users": []} for request in discord.requests)


def test_a_secret_roll_is_posted_only_once_it_is_revealed(gm_page, discord, dice):
    dice(17)
    gm_page.dialog("dice", dice="d20", secret="on")
    assert discord.wait() == []
    gm_page.click("Reveal")
    assert discord.wait() == ["The GM rolls 1d20: 17.\n-# `17` → 17"]


def test_hiding_a_foe_or_its_numbers_reaches_what_was_posted(gm_page, discord, dice, campaign, troll):
    dice(*WIN)
    gm_page.roll()
    discord.wait()
    change_settings(campaign, players_see_numbers=False)
    assert "`1 1 1`" not in discord.wait()[0]
    conceal(campaign, troll, "Troll", hidden=True)
    [message] = discord.wait()
    assert "Troll" not in message and "Someone" in message


@pytest.mark.parametrize("game", SHEETS)
def test_planted_secrets_are_in_no_request(gm, gm_client, discord, game, dice):
    dice(*[2, 3, 4, 5, 1] * 200)
    table = Table(gm, gm_client, game)
    discord.url = reverse("discord", args=[table.campaign.id])
    discord.connect(turns="on")
    for _ in range(7):
        table.play(1)
        discord.wait()
    table.roll_in_secret("Ada")
    table.gm.dialog("note", text=f"{MARK} note", secret="on")
    table.gm.client.post(reverse("session-end", args=[table.campaign.id]))
    channel = "\n".join(discord.wait())
    assert "Someone" in channel and "A hooded figure" in channel and "# Session 1" in channel
    assert "**Ada** is up" in channel and "**Someone** is up" not in channel
    assert not re.search(MARK, repr([request.payload for request in discord.requests]), re.IGNORECASE)


def test_only_big_moments_if_that_is_chosen(gm_page, discord, dice, campaign, troll):
    discord.connect(address="", rolls="big")
    dice(*WIN, 1, 1, 6, 6, 6, 5, 5, 5, 1)
    for _ in range(3):
        gm_page.roll()
    perform(as_gm(campaign), Place(troll.key), Order(End()))
    boxcars, defeat, ending = discord.wait()
    assert boxcars.startswith("### Boxcars!\n") and defeat.startswith("### Defeated\n") and "At the Ford" in ending


def test_each_turn_mentions_its_player_once(gm_page, discord, dice, campaign, ada):
    player, address = seat_player(campaign, ada), reverse("discord-mention", args=[campaign.id])
    assert player.post(address, {"user": "@everyone"}, headers=HTMX).status_code == 422
    player.post(address, {"user": f" {USER} "}, headers=HTMX)
    discord.connect(address="", rolls="none", turns="on", **{f"seat-{player.seat.key}": USER})
    call = f"▶ **Ada** is up <@{USER}>"
    assert discord.wait() == [call]
    dice(*WIN)
    gm_page.redraw().roll()
    discord.wait(2)
    gm_page.click("Undo U")
    assert discord.wait() == [call]
    dice(*WIN, 1, 1, 5, 5, 5)
    gm_page.roll().roll()  # the foe's turn is over before it would be announced
    assert discord.wait() == [call, call]
    dice(1, 1, 1, 5)
    gm_page.roll()
    assert discord.wait()[2:] == ["▶ **Troll** is up"]
    dice(1, 5, 5)
    gm_page.roll()  # and falls
    assert len(discord.wait()) == 3 and discord.pinged == [USER, USER]


def test_typed_text_cant_ping_format_link_or_overflow(gm_page, discord, campaign):
    text = f"@everyone <@{USER}> <@&1> **b** ||s|| `c` [a](https://example.test) discord.gg/abc discord.com/invite/x"
    for note in (f"# big\n-# {text}", "*" * 20_000, "😀" * 20_000):
        gm_page.dialog("note", text=note)
    typed, stars, faces = discord.wait()
    bare = re.sub(r"\\.", "", typed.removeprefix("> "))
    assert not re.search(r"[*|`<>\[#\n]|@[^\u200b]|://|discord\.(gg|com)", bare) and discord.pinged == []
    assert stars.endswith("\\*…") and faces.endswith("😀…")
    assert all(request.payload["flags"] == 4 for request in discord.requests)


def test_a_shown_picture_is_uploaded_and_taken_back(discord, campaign):
    discord.connect()
    with writing(campaign, "gm") as log:
        log.campaign.handouts.create(title="Not yet shown")
        picture = storing.store(log.campaign, reading.read_picture(saved(halves())))
        handout = handouts.show(log, "The map", "A long road. " * 300, picture)
    first, *rest = discord.wait()
    assert first.startswith("## The map\n") and " ".join([first, *rest]).count("road") == 300
    assert opened(discord.requests[0].file).size == (80, 40)
    with writing(campaign, "gm"):
        campaign.handouts.filter(id=handout.id).update(text="Short.")
    assert discord.wait() == ["## The map\n\nShort."]
    with writing(campaign, "gm") as log:
        handouts.take_back(log, handout)
    assert discord.wait() == []


def test_a_show_that_is_sent_again_is_posted_once_but_one_after_a_take_down_again(discord, campaign, gm_client):
    def press(route, *key, **fields):
        assert gm_client.post(reverse(route, args=[campaign.id, *key]), fields, headers=HTMX).status_code == 204
        return discord.wait()

    discord.connect()
    assert press("handout-new", title="The map") == press("handout-new", title="The map") == ["## The map"]
    key = campaign.handouts.get().key
    assert press("handout-change", key, do="show") == press("handout-change", key, do="take-down") == ["## The map"]
    assert press("handout-change", key, do="show") == ["## The map"] * 2


def test_the_recap_is_posted_when_the_session_ends_and_follows_its_edits(gm_page, discord, dice, campaign):
    discord.connect(address="", rolls="none")
    dice(*WIN)
    gm_page.roll()
    assert discord.wait() == []
    gm_page.client.post(reverse("session-end", args=[campaign.id]))
    [recap] = discord.wait()
    assert recap.startswith("# Session 1") and "## At the Ford" in recap
    gm_page.client.post(reverse("history-recap-edit", args=[campaign.id, 1]), {"text": "We won."})
    [edited] = discord.wait()
    assert edited.endswith("\n\nWe won.")


def test_what_is_switched_off_is_not_posted(gm_page, discord, dice, campaign):
    discord.connect(address="", rolls="none", handouts="", recaps="")
    dice(*WIN)
    gm_page.roll()
    with writing(campaign, "gm") as log:
        handouts.show(log, "The map")
    gm_page.client.post(reverse("session-end", args=[campaign.id]))
    assert discord.wait() == [] and posting.with_work() == []
