"""Three evenings at the table, in short, on a small laptop and two phones. Clicks are counted by the page."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import add_foe, card, new_campaign, newest, press, roll, type_dice
from tests.browser.table import (
    answer_questions,
    invite_link,
    join,
    keys,
    open_as_owner,
    play_on,
    start_example,
)

ONE_SHOT = """Ada: Sailor (4), Cook (3), Liar (2), Poet (1)

Bo: Witch (4), Goatherd (3), Gossip (3)

Cy: Duellist (4), Fop (3), Gambler (3)

Dee: Burglar (4), Acrobat (4), Nun (2)"""
KNIGHTS = """Ysolt
Clichés: Knight 4 [Body, Expert, Paladin], Scholar 3 [Mind], Vain 1 [Quirk]
Animus: Light 5, Dark 1

Bram
Clichés: Poacher 4 [Body], Preacher 3 [Mind, Expert], Greedy 1 [Quirk]"""
GUNFIGHTER = "{}\nGuns 14, Defense 13, Toughness 20, Fortune 6, Speed 9\nWeapons: Pistol (10/2/4), Shotgun (13/5/4)"
GUNFIGHTERS = ("Mei Lin", "Dutch Halloran", "Brother Wen", "Carla Voss", "Old Fong")
GANG = """Madame Kwan (boss): Guns 16, Defense 15, Toughness 20, Speed 3

Razor (featured foe): Martial Arts 13, Defense 13, Toughness 20, Speed 3

Tiny (featured foe): Martial Arts 13, Defense 12, Toughness 20, Speed 2

Waiters x10 (mooks): Attack 8, Defense 13, Speed 1

Cooks x10 (mooks): Attack 8, Defense 13, Speed 1"""
COUNT_CLICKS = """addEventListener("pointerdown", () => {
  sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""


@pytest.fixture
def gm(page):
    page.add_init_script(COUNT_CLICKS)
    page.reload()
    return page


def clicks(page):
    return page.evaluate("Number(sessionStorage.clicks ?? 0)")


@contextmanager
def taking_clicks(page, count):
    before = clicks(page)
    yield
    assert clicks(page) - before == count


def type_into(page, field, text):
    """As a person would: a box that lacks the focus costs a click."""
    field.wait_for()
    page.wait_for_load_state()
    if not field.evaluate("box => box === document.activeElement"):
        field.click()
    page.keyboard.insert_text(text)


def go_to(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def paste_party_and_prepare_a_fight(gm, sheets):
    go_to(gm, "Paste sheets")
    type_into(gm, gm.locator("#paste-text"), sheets)
    press(gm, "Add to the party")
    gm.get_by_text("added to the party").wait_for()
    go_to(gm, "Dashboard")
    press(gm, "New fight")


def roll_real(gm, *boxes):
    for box in gm.locator("#manner").get_by_role("checkbox", name=re.compile("^(?!In secret)")).all():
        box.check()
    roll(gm)
    type_dice(gm, *boxes)
    answer_questions(gm)


def expect_everything_in_view(gm):
    targets = ".card.targeted, #panel-volley .number"
    for part in (".card.acting", targets, "#action .odds", "#go", ".entry:first-child .sentence"):
        expect(gm.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_a_one_shot(gm, new_page):
    go_to(gm, "New campaign")
    type_into(gm, gm.get_by_label("Name"), "Rats in the Walls")
    press(gm, "Create the campaign")
    paste_party_and_prepare_a_fight(gm, ONE_SHOT)
    press(gm, "Add foes")
    type_into(gm, gm.locator("#foe-line"), "Rat Horde: Gnawing Tide (7), Stench (5)")
    gm.keyboard.press("Enter")
    card(gm, "Rat Horde").wait_for()
    press(gm, "Start the fight")
    roll(gm)
    expect(newest(gm).locator(".die")).to_have_count(4 + 7)
    assert clicks(gm) < 12
    expect(gm.locator("#log")).not_to_contain_text("Joining the fight")

    with taking_clicks(gm, 3):
        press(gm, "Goatherd", card(gm, "Bo"))
        press(gm, "Stench", card(gm, "Rat Horde"))
        roll(gm)
    expect(newest(gm).locator(".roller")).to_have_text(["Goatherd", "Stench"])

    # A name on the other side is a target. Their Act button has them attack instead.
    press(gm, "Rat Horde", card(gm, "Rat Horde"), exact=True)
    expect(card(gm, "Rat Horde")).to_contain_class("targeted")
    press(gm, "Act as Rat Horde")
    expect(card(gm, "Rat Horde")).to_contain_class("acting")
    press(gm, "Reset")

    with taking_clicks(gm, 2):
        press(gm, "Form a team")
        roll(gm)
    expect(gm.locator(".card", has_text="Helper")).to_have_count(3)

    # The first of four actions turns out to be a mistake.
    cards = gm.locator(".cards").all_inner_texts()
    play_on(gm)
    mistake = gm.locator(f"#{newest(gm).get_attribute('id')}")
    play_on(gm)
    keys(gm, "s", "s")
    with taking_clicks(gm, 1):
        mistake.hover()
        press(gm, "Undo back to here", mistake)
    expect(gm.locator(".cards")).to_have_text(cards, use_inner_text=True)

    # One player has been here all along. Another comes late, with a hero of her own.
    pat, late = join(gm, new_page(PHONE), "Ada"), new_page(PHONE)
    late.goto(invite_link(gm))
    late.get_by_label("Your name").fill("Sam")
    press(late, "Make a new hero")
    late.get_by_label("Name", exact=True).fill("Eve")
    late.get_by_label("Cliché", exact=True).first.fill("Ratcatcher")
    late.get_by_label("Dice", exact=True).first.fill("4")
    press(late, "Save", exact=True)
    with taking_clicks(gm, 1):
        press(gm, "Eve", gm.locator("#latecomers"))
    expect(card(late, "Eve")).to_be_visible()
    expect(card(pat, "Eve")).to_be_attached()
    expect(newest(late)).to_be_in_viewport(ratio=0.99)  # while she waits for her turn


def test_a_house_ruled_campaign(gm):
    new_campaign(gm, "The Barrow Road", "Pulp")
    go_to(gm, "House rules")
    gm.get_by_role("checkbox", name="Animus", exact=True).check()
    press(gm, "Save the rules")
    go_to(gm, "Dashboard")
    paste_party_and_prepare_a_fight(gm, KNIGHTS)
    add_foe(gm, "Wight: Grave Cold 4 [Body], Whispers 3 [Mind]")
    press(gm, "Start the fight")
    expect(gm.get_by_label("Light dice").first).to_be_in_viewport()
    roll_real(gm, "1 2 3 4", "1 5 5 5")
    expect(newest(gm)).to_contain_text("3 matches")
    expect_everything_in_view(gm)

    go_to(gm, "House rules")
    gm.get_by_role("checkbox", name="Drama Die", exact=True).uncheck()
    press(gm, "Save the rules")
    with taking_clicks(gm, 1):
        go_to(gm, "Back to the fight")
    roll_real(gm, "6 6 6 1", "1 2 3 4")
    expect(newest(gm)).to_contain_text("Bram beats Wight")
    expect(newest(gm).locator(".drama")).to_have_count(0)

    press(gm, "End fight")
    roll(gm)
    go_to(gm, "Back to the dashboard")
    press(gm, "Heal", exact=True)
    roll(gm)
    expect(gm.locator(".cards .lost")).to_have_count(0)
    press(gm, "Advancement")
    roll_real(gm, "2 4 6 2", "1 2 3 4")
    expect(card(gm, "Ysolt").get_by_role("img").first).to_have_accessible_name("5 of 5")

    press(gm, "End session")
    gm.locator("#recap").wait_for()
    with taking_clicks(gm, 1):
        go_to(gm, "Recap of session 1")
    expect(gm.locator("main")).to_contain_text("Wight")
    go_to(gm, "Dashboard")
    press(gm, "Start a session")
    expect(gm.locator("h1")).to_have_text("Session 2")
    press(gm, "Knight", card(gm, "Ysolt"))
    expect(gm.locator("#go")).to_contain_text("Roll 5 dice")


def test_a_big_feng_shui_fight(gm, new_page):
    new_campaign(gm, "The Jade Banquet", "Fast and loose")
    paste_party_and_prepare_a_fight(gm, "\n\n".join(map(GUNFIGHTER.format, GUNFIGHTERS)))
    press(gm, "Add foes")
    press(gm, "Paste sheets")
    gm.get_by_label("From your notes").fill(GANG)
    press(gm, "Add to the fight")
    card(gm, "Cooks").wait_for()
    press(gm, "Add foes")
    gm.get_by_label("Hidden from players").check()
    gm.locator("#foe-line").fill("Sniper (featured foe): Guns 14, Defense 13, Toughness 20, Speed 1")
    press(gm, "Add", gm.locator("#dialog"), exact=True)
    expect(gm.locator(".card")).to_have_count(11)
    press(gm, "Start the fight")
    play_on(gm)

    # The heroes are so much quicker that one of them is first.
    with taking_clicks(gm, 2):
        press(gm, "Razor", card(gm, "Razor"), exact=True)
        roll(gm)
    expect(newest(gm)).to_contain_text(re.compile("(hits|misses) Razor"))

    phone = join(gm, new_page(PHONE), "Old Fong")
    expect(card(phone, "Razor")).to_be_attached()
    assert "Sniper" not in phone.content()
    with taking_clicks(gm, 2):
        press(gm, "Sniper", gm.locator("#track"))
        expect_everything_in_view(gm)
        press(gm, "Show to the players")
    expect(card(phone, "Sniper")).to_be_attached()
    phone.close()

    # Long actions make for short sequences.
    for _ in range(120):
        if "Sequence 4" in gm.locator("#heading").inner_text():
            break
        if gm.locator("#action .odds").count():
            expect_everything_in_view(gm)
            gm.get_by_role("group", name="Shots", exact=True).get_by_label("9").check()
        play_on(gm)
    expect(gm.locator("#heading")).to_contain_text("Sequence 4")


def test_a_fights_name_survives_a_roll_on_the_dashboard(gm):
    new_campaign(gm, "Cellars", "Classic")
    gm.get_by_label("The new fight's name").fill("Under the Inn")
    gm.keyboard.press("Escape")
    roll(gm)
    press(gm, "New fight")
    expect(gm.locator("h1")).to_have_text("Under the Inn")


def test_the_gms_header_on_a_phone_is_no_taller_for_the_way_back(gm):
    start_example(gm, "The Great Cheese Barge")
    gm.set_viewport_size(PHONE)
    height = gm.locator(".top").bounding_box()["height"]
    go_to(gm, "House rules")
    expect(gm.get_by_role("link", name="Back to the fight")).to_be_visible()
    assert gm.locator(".top").bounding_box()["height"] == height


def test_a_refusal_outlasts_a_redraw_that_someone_else_caused(gm, server, new_page):
    start_example(gm, "The Great Cheese Barge")
    gm.get_by_label("Bonus dice").first.fill("lots")
    roll(gm)
    refusal = gm.locator("#action .error").first.inner_text()

    other = open_as_owner(server, new_page)
    other.goto(gm.url)
    other.keyboard.press("n")
    other.locator("#dialog textarea").fill("The lock gates creak.")
    press(other, "Add to the log")
    expect(newest(gm)).to_contain_text("The lock gates creak.")
    expect(gm.locator("#action .error")).to_have_text(refusal)
    press(gm, "Reset")
    expect(gm.locator("#action .error")).to_have_count(0)


def test_the_gm_is_told_that_a_roll_arrived_though_its_reply_was_lost(gm):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    start_example(gm, "The Great Cheese Barge")
    gm.route("**/act/*", lose_the_reply, times=1)
    roll(gm)
    expect(gm.locator("#trouble")).to_contain_text("That did reach the server")
    expect(gm.locator("#trouble")).to_be_visible()
    expect(gm.locator(".entry.topic-roll")).to_have_count(1)
