"""A round at a distance: a player at the public address, and a stand-in for Discord."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import add_foe, new_campaign, newest, press, roll
from tests.browser.table import join, open_as_owner, signed_in
from tests.browser.test_evenings import go_to, paste_party_and_prepare_a_fight
from tests.discord import ADDRESS, TOKEN, USER, StandIn
from tests.visitors import eventually


@pytest.fixture
def discord():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def server(browser, tmp_path, discord):
    """Of its own, since it answers to no outside name until it is given one."""
    with signed_in(browser, tmp_path / "data", DISCORD_STAND_IN=discord.origin) as running:
        yield running
    assert running.complaints == ""


def test_a_round_with_a_hidden_foe_and_an_undo(server, discord, new_page):
    def posted(count):
        eventually(lambda: len(discord.messages) >= count)

    gm, pat = open_as_owner(server, new_page), new_page(PHONE)
    new_campaign(gm, "Far Apart", "Classic")
    paste_party_and_prepare_a_fight(gm, "Ada: Sailor (4)")
    add_foe(gm, "Troll: Brute (4)")
    press(gm, "Add foes")
    gm.get_by_label("Hidden from players").check()
    gm.locator("#foe-line").fill("Lurker: Sneak (3)")
    press(gm, "Add", gm.locator("#dialog"), exact=True)
    expect(gm.locator(".card")).to_have_count(3)
    fight = gm.url

    # The browser takes table.test for this computer, as a tunnel would.
    public = f"http://table.test:{server.port}"
    gm.locator("#invite").click()
    gm.locator("#public-address").fill("a/b")
    gm.keyboard.press("Enter")
    expect(gm.locator("#address-error")).to_contain_text("no path")
    gm.locator("#public-address").fill(public)
    gm.keyboard.press("Enter")
    expect(gm.locator("#link")).to_have_value(re.compile(f"^{public}/join/"))
    gm.keyboard.press("Escape")

    go_to(gm, "Settings")
    gm.get_by_role("link", name="Connect…").click()
    gm.get_by_label("Webhook address").fill(ADDRESS)
    press(gm, "Save and test")
    expect(gm.locator(".messages")).to_contain_text("Discord took a test message")
    gm.goto(fight)

    join(gm, pat, "Ada")
    press(pat, "Discord ping")
    pat.get_by_label("Your Discord user ID").fill(USER)
    press(pat, "Save")
    expect(pat.locator("#dialog")).to_be_hidden()

    press(gm, "Start the fight")
    posted(3)
    roll(pat)
    posted(5)
    roll(gm)
    posted(7)
    roll(gm)  # the hidden foe
    posted(8)
    press(gm, "Undo")
    eventually(lambda: "undone" in discord.channel[-1])

    # A private note goes both ways, and reaches neither the log nor the channel.
    press(gm, "Whisper")
    gm.get_by_label("Your note").fill("The Lurker is behind you")
    gm.keyboard.press("Enter")
    expect(pat.get_by_role("button", name="Read it")).to_be_visible()
    press(pat, "Read it")
    expect(pat.locator("#thread")).to_contain_text("behind you")
    gm.get_by_label("Your note").fill("Half typ")
    pat.get_by_label("Your note").fill("I duck")
    press(pat, "Send to the GM")
    expect(gm.locator("#thread")).to_contain_text("I duck")
    expect(gm.get_by_label("Your note")).to_have_value("Half typ")
    gm.keyboard.press("Escape")
    pat.keyboard.press("Escape")

    # Any dice, during an outage that outlasts the server.
    go_to(gm, "History")
    discord.is_down = True
    press(pat, "Dice", exact=True)
    pat.get_by_placeholder("2d10+3").fill("2d10+3 for @everyone")
    pat.keyboard.press("Enter")
    expect(newest(pat)).to_contain_text("Pat rolls 2d10+3")
    expect(gm.locator("#inbox")).to_contain_text("Discord answers with error 503")
    expect(gm.locator("#news button")).to_be_visible()
    press(gm, "There is more in the log")
    expect(gm.locator("#news button")).to_be_hidden()
    server.stop()
    discord.is_down = False
    server.start()
    posted(9)
    expect(gm.locator("#inbox")).to_be_empty()

    assert discord.channel == [
        "Boxcars will post **Far Apart** here. For a mention on your turn, press **Discord ping** under your sheet.",
        "Fight 1 begins.",
        f"▶ **Ada** is up <@{USER}>",
        "**Troll** fends off **Ada**, who loses a die.\n-# Sailor `2 5 1 3` → 11\n-# Brute `1 4 4 4` → 13",
        "▶ **Troll** is up",
        "**Troll** beats **Ada**, who loses a die.\n-# Brute `6 4 2 1` → 13\n-# Sailor `4 1 4` → 9",
        f"▶ **Ada** is up <@{USER}>",
        "~~**Someone** and **Ada** tie.~~ (undone)",
        "Pat rolls 2d10+3 (for @\u200beveryone): 12.\n-# `5 4` \\+3 = 12",
    ]
    assert discord.pinged == [USER, USER]
    assert not re.search("Lurker|Sneak", repr([request.payload for request in discord.requests]))
    assert TOKEN not in gm.content() + pat.content()
