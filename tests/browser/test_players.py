"""A GM and two phones at one table, on plain HTTP under a name that isn't localhost."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import card, newest, press, roll, settle
from tests.browser.table import signed_in

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_TONES = """
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
"""


@pytest.fixture(scope="module")
def shared_server(browser, tmp_path_factory):
    """As with --lan, but listening on loopback."""
    with signed_in(browser, tmp_path_factory.mktemp("data"), BOXCARS_LAN="1") as running:
        yield running


@pytest.fixture
def gm(page):
    page.get_by_role("button", name="The Winter Courier").click()
    expect(page.locator("#live")).to_have_text("Live")
    return page


def shown_link(gm, server):
    link = f"http://table.test:{server.port}{urlsplit(gm.locator('#link').input_value()).path}"
    gm.keyboard.press("Escape")
    return link


def join(phone, invite, name, hero):
    phone.goto(invite)
    assert "/campaigns/" in phone.url
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name=hero).click()
    expect(phone.locator("#live")).to_have_text("Live")
    phone.evaluate("window.neverReloaded = true")
    return phone


def expect_same_newest(roller, *others):
    for other in others:
        expect(newest(other)).to_have_id(newest(roller).get_attribute("id"))


def test_a_fight_with_two_phones_across_a_restart(server, gm, new_page):
    gm.locator("#invite").click()
    invite = shown_link(gm, server)
    pat = join(new_page(PHONE), invite, "Pat", "Ilse Varga")
    sam = join(new_page(PHONE), invite, "Sam", "Tomas Reik")
    expect(gm.locator("#here")).to_have_text("2 players here")
    press(gm, "Start the fight")
    expect(pat).to_have_title(re.compile("Your turn"))
    expect(pat.locator("#go")).to_be_in_viewport()
    assert pat.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    # A whole turn by keyboard, while the others are in the middle of typing.
    sam.get_by_label("Narration").fill("I draw my")
    gm.get_by_label("Narration").fill("The major sneers")
    pat.keyboard.press("j")
    expect(card(pat, "Border Guard")).to_contain_class("targeted")
    pat.keyboard.press("Enter")
    expect(newest(pat)).to_contain_text("Border Guard")
    expect(newest(pat)).to_be_in_viewport()
    expect_same_newest(pat, gm, sam)
    expect(gm.get_by_label("Narration")).to_have_value("The major sneers")
    expect(sam.get_by_label("Narration")).to_be_focused()
    sam.keyboard.type(" knife")

    server.stop()
    expect(pat.locator("#live")).to_have_text("Offline")
    server.start()
    roll(sam)
    expect(newest(sam)).to_contain_text("I draw my knife")
    expect_same_newest(sam, gm, pat)
    expect(pat.locator("#live")).to_have_text("Live")

    # A hidden tab has no stream, and still learns of its turn.
    pat.evaluate(SET_HIDDEN, True)
    expect(pat).not_to_have_title(re.compile("Your turn"))
    press(gm, "Undo")
    press(gm, "Undo")
    expect(pat).to_have_title(re.compile("Your turn"))

    pat.evaluate(SET_HIDDEN, False)
    sam.context.set_offline(True)
    expect(sam.locator("#live")).to_have_text("Offline")
    roll(pat)
    sam.context.set_offline(False)
    expect_same_newest(pat, sam)
    assert pat.evaluate("window.neverReloaded") and sam.evaluate("window.neverReloaded")

    gm.locator("#here").click()
    gm.once("dialog", lambda dialog: dialog.accept())
    gm.get_by_role("button", name="Remove").first.click()
    expect(pat.get_by_text("no longer has a seat")).to_be_visible()


def test_the_table_view_the_preview_and_the_printouts(server, gm, new_page):
    gm.locator("#invite").click()
    gm.get_by_role("button", name="Table view").click()
    expect(gm.locator("#dialog-title")).to_have_text("Table view")
    tv = new_page()
    tv.route("**/live/stream/", lambda route: None)  # as a proxy that buffers: no reply ever comes
    tv.goto(shown_link(gm, server))
    expect(tv.locator("h1")).to_have_text("Between fights")
    press(gm, "Start the fight")
    expect(card(tv, "Major Stahl")).to_be_visible()

    gm.get_by_role("link", name="As a player").click()
    card(gm, "Border Guard").get_by_role("button").first.click()
    settle(gm)
    expect(gm.locator("#mine")).to_be_visible()
    gm.get_by_role("link", name="Party").click()
    gm.get_by_role("link", name="Back to the GM's view").click()
    gm.get_by_role("link", name="Open Ilse Varga").click()
    gm.get_by_role("link", name="Edit", exact=True).click()
    gm.get_by_label("Description").fill("A very long life story. " * 400 + "\nAnd then." * 300)
    gm.get_by_role("button", name="Save", exact=True).click()
    gm.get_by_role("link", name="Print").click()
    gm.wait_for_selector(".full-sheet")
    long_pages = pages_of(gm)
    assert 1 < long_pages < 12
    gm.goto(re.sub(r"sheets/.*", "party/print/", gm.url))
    assert (pages_of(gm), gm.locator(".qr").count()) == (long_pages + 3, 4)
    gm.emulate_media(media="print")
    assert gm.locator(".facts dd").first.evaluate("text => parseFloat(getComputedStyle(text).fontSize)") >= 12  # 9 pt


def test_a_phone_chimes_and_scrolls_to_what_needs_its_player(server, gm, new_page):
    gm.locator("#invite").click()
    pat = new_page(PHONE)
    pat.add_init_script(COUNT_TONES)
    join(pat, shown_link(gm, server), "Pat", "Ilse Varga")
    pat.locator("#chime").click()
    assert pat.evaluate("tones") == 2
    pat.reload()
    pat.keyboard.press("End")
    expect(pat.locator("#heading")).not_to_be_in_viewport()
    press(gm, "Start the fight")
    expect(pat.locator("#standing .yours")).to_be_in_viewport()
    assert pat.evaluate("tones") == 2

    pat.get_by_role("button", name="Edit notes").scroll_into_view_if_needed()
    press(gm, "Call a check")
    roll(gm)
    expect(pat.locator("#notices .notice")).to_be_in_viewport()
    assert pat.evaluate("tones") == 4


def test_a_phone_at_rest_is_sent_its_stage_and_a_half_made_roll_is_kept(server, gm, new_page):
    gm.locator("#invite").click()
    pat, posted = join(new_page(PHONE), shown_link(gm, server), "Pat", "Ilse Varga"), []
    once = pat.locator("#action [name=once]").input_value()
    pat.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    press(gm, "Start the fight")
    expect(pat.locator("#standing .yours")).to_have_text("Your turn")
    assert posted == [] and pat.locator("#action [name=once]").input_value() == once

    pat.locator("#narration input").fill("With a flourish")
    press(gm, "Call a check")
    roll(gm)
    expect_same_newest(gm, pat)
    assert len(posted) == 1 and pat.locator("#narration input").input_value() == "With a flourish"


def test_a_player_who_is_reading_the_history_is_called_to_their_turn(server, gm, new_page):
    gm.locator("#invite").click()
    pat = join(new_page(PHONE), shown_link(gm, server), "Pat", "Ilse Varga")
    pat.get_by_role("link", name="History").click()
    expect(pat.locator("#call")).to_be_hidden()
    press(gm, "Start the fight")
    expect(pat).to_have_title(re.compile("Your turn"))
    pat.get_by_role("link", name="Your turn").click()
    expect(pat.locator("#go")).to_be_enabled()


@pytest.mark.parametrize(("link", "redraw"), [("Play", "**/play/preview/*"), ("Party", "**/party/")])
def test_a_redraw_that_meets_an_outage_is_soon_tried_again(server, gm, new_page, link, redraw):
    gm.locator("#invite").click()
    pat = join(new_page(PHONE), shown_link(gm, server), "Pat", "Ilse Varga")
    with pat.expect_response(re.compile(r"/live/(\?call)?$")):  # the first poll, after which the next is far off
        pat.get_by_role("link", name=link, exact=True).click()
    if link == "Play":
        pat.get_by_label("Narration").fill("Half-made")
    pat.route(redraw, lambda route: route.fulfill(status=502), times=1)
    gm.goto(re.sub(r"fights/.*", "party/", gm.url))
    gm.get_by_role("link", name="Open Ilse Varga").click()
    gm.get_by_role("link", name="Edit", exact=True).click()
    gm.get_by_label("Description").fill("Frostbitten")
    gm.get_by_role("button", name="Save", exact=True).click()
    expect(pat.locator("#trouble")).to_be_visible()
    expect(pat.get_by_text("Frostbitten")).to_be_visible()
    expect(pat.locator("#trouble")).to_be_hidden()


def pages_of(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter")))
