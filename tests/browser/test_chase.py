"""A chase with a player at the wheel, from the first gap to a crash and the brawl after it."""

from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import add_foe, card, new_campaign, newest, press, roll, settle, type_dice
from tests.browser.table import join, keys

ADA = "Ada\nMartial Arts 14, Defense 13, Toughness 6, Speed 6, Fortune 3\nSkills: Driving 15"


def make_the_party(gm):
    gm.get_by_role("link", name="Characters").click()
    gm.locator("textarea[name=text]").fill(ADA)
    gm.get_by_role("button", name="Add to the party").click()
    gm.get_by_role("link", name="New vehicle").click()
    for label, value in {"Name": "Coupé", "Acceleration": 9, "Handling": 8, "Frame": 6}.items():
        gm.get_by_label(label, exact=True).fill(str(value))
    gm.get_by_role("button", name="Save", exact=True).click()
    expect(gm.get_by_text("Vehicle · Acceleration 9 · Handling 8/10 · Frame 6/8")).to_be_visible()


def car(page, name):
    return page.locator(".car", has=page.locator(".name", has_text=name))


def drive(page, swerve, title):
    expect(page.locator("#action h2")).to_contain_text(title)
    expect(page.locator("#go")).to_be_enabled()
    roll(page)
    type_dice(page, swerve)


def leave_a_handout_on_the_tv(gm, tv, phone):
    gm.locator("#show").click()
    gm.get_by_label("Title").fill("The coast road")
    press(gm, "Show to the table")
    press(phone, "Close", phone.get_by_role("dialog", name="The coast road"))
    gm.locator("#invite").click()
    press(gm, "Table view")
    expect(gm.locator("#dialog-title")).to_have_text("Table view")
    tv.clock.install()
    tv.goto(urljoin(gm.url, urlsplit(gm.locator("#link").input_value()).path))
    keys(gm, "Escape")
    expect(tv.locator(".shown")).to_be_visible()
    return tv


def test_a_player_drives_from_the_first_gap_to_a_crash_and_the_brawl_after_it(gm, new_page):
    new_campaign(gm, "Night Roads", "By the book")
    make_the_party(gm)
    gm.get_by_role("link", name="Fights").click()
    gm.get_by_role("button", name="New fight").click()
    add_foe(gm, "Brute (featured foe): Martial Arts 13, Defense 13, Toughness 6, Speed 5. Skills: Driving 13")
    press(gm, "Start the fight")
    expect(gm.locator("#road")).to_have_count(0)
    phone = join(gm, new_page(PHONE), "Ada")

    # The fight becomes a chase, and Enter takes the seats that are suggested.
    add_foe(gm, "Van: Acceleration 6, Handling 6/8, Frame 8/10")
    gm.locator("#add-foes").click()
    press(gm, "Coupé", gm.locator("#dialog"))
    expect(car(gm, "Coupé")).to_be_visible()
    keys(gm, "Escape")
    roll(gm)
    expect(phone.locator("#road-in-words")).to_contain_text("Coupé is driven by Ada. It is pursuing, far from Van.")
    for roller in ("GM", "Ada"):
        gm.locator("#manner").get_by_label(roller).check()
    roll(gm)
    type_dice(gm, "4", "2")

    drive(phone, "+1", "Narrow the gap")
    expect(car(gm, "Van")).to_contain_text("7/35 Chase")
    expect(phone.locator("#road .gap")).to_have_text("near")
    expect(car(phone, "Van")).to_contain_text("7/35 Chase")
    phone.get_by_label("Ram or sideswipe").check()
    settle(phone)
    drive(phone, "+2", "Ram or sideswipe")
    expect(car(phone, "Coupé")).to_contain_text("2/35 Condition")
    expect(car(gm, "Van")).to_contain_text("11/35 Chase")
    drive(gm, "+2", "Widen the gap")
    expect(phone.locator("#road .gap")).to_have_text("far")
    tv = leave_a_handout_on_the_tv(gm, new_page(), phone)
    drive(phone, "+18", "Narrow the gap")

    # The crash has the TV to itself, for a while.
    expect(tv.locator(".moment")).to_contain_text("Van crashes")
    expect(tv.locator(".shown")).to_have_count(0)
    tv.clock.fast_forward(8000)
    expect(tv.locator(".shown")).to_have_text("The coast road")
    tv.close()

    expect(newest(gm)).to_contain_text("Van crashes. On foot: Brute.")
    expect(gm.locator("#go")).to_contain_text("Deal the damage")
    keys(gm, "u")
    expect(car(phone, "Van")).to_be_visible()
    keys(gm, "y")
    roll(gm)
    expect(card(gm, "Brute")).to_contain_text("9/35 wounds")
    press(gm, "Everyone gets out")
    expect(phone.locator("#road")).to_have_count(0)
    drive(gm, "+3", "Attack")
    expect(card(phone, "Ada")).to_contain_text("4/35 wounds")
