"""A hero from the library to a phone: pasted, played under a fight's rule, and advanced."""

from playwright.sync_api import expect

from tests.browser.steps import add_foe, card, new_campaign, newest, press, roll
from tests.browser.table import join, play_on

SMALL_PHONE = {"width": 360, "height": 640}
MEI = """Mei Ling Fairweather
Archetype: Courier
Guns 14, Martial Arts 12, Defense 13, Toughness 6, Speed 20, Fortune 7
Weapons: Colt 1911A (10/2/4), Mossberg Special Purpose (13/5/4), Snub revolver (9/1/6), Knife (8)
Schticks:
Steady Hand
Both Barrels: You may spend 1 Fortune to get +3 damage.
Duck and Roll (1 shot): Get behind the nearest thing that looks solid.
Long Memory: You never forget a face.
"""


def top_of(locator):
    return locator.bounding_box()["y"]


def save_rule(gm, text):
    gm.get_by_label("Its rule").fill(text)
    gm.get_by_role("button", name="Save", exact=True).click()
    expect(gm.get_by_role("heading", name="Library", exact=True)).to_be_visible()


def test_a_hero_from_the_library_to_a_phone(gm, new_page):
    new_campaign(gm, "Harbour", "Fast and loose")
    dashboard = gm.url
    gm.goto(dashboard + "library/new/")
    expect(gm.get_by_label("Name", exact=True)).to_be_focused()
    gm.keyboard.type("Steady Hand")
    save_rule(gm, "+1 Guns.")

    gm.goto(dashboard + "characters/")
    gm.get_by_label("Paste characters").fill(MEI)
    expect(gm.get_by_text("From the library: Steady Hand.")).to_be_visible()
    gm.get_by_label("reads as a rule").check()
    gm.get_by_role("button", name="Add to the party").click()
    gm.get_by_role("link", name="Mei Ling Fairweather").click()
    expect(gm.locator("#facts")).to_contain_text("Courier")
    assert gm.locator("#facts").bounding_box()["width"] > gm.locator(".log-column").bounding_box()["width"]
    expect(gm.locator("#go")).to_be_in_viewport()
    sheet = gm.url

    gm.goto(dashboard)
    gm.get_by_role("button", name="New fight").click()
    add_foe(gm, "Brute: Guns 13, Defense 13, Toughness 6, Speed 7")
    press(gm, "Start the fight")
    play_on(gm)
    gm.locator("#fight-rules").click()
    gm.get_by_role("button", name="Darkness").click()
    expect(gm.get_by_role("button", name="End it")).to_be_visible()
    gm.keyboard.press("Escape")

    phone = join(gm, new_page(SMALL_PHONE), "Mei Ling")
    expect(phone.locator("#standing")).to_contain_text("Darkness")
    expect(phone.locator(".headline")).to_contain_text("Guns 13")
    for each in (phone.locator("#heading"), card(phone, "Mei Ling Fairweather"), phone.locator("#go")):
        expect(each).to_be_in_viewport(ratio=1)
    choices = [chip.bounding_box() for chip in phone.locator("#action .panel-body > .group .chip").all()]
    assert max(box["y"] + box["height"] for box in choices) <= top_of(phone.locator("#go"))
    assert phone.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]
    assert top_of(phone.locator("#cues").get_by_text("Long Memory")) < top_of(phone.locator("#recent"))

    gm.goto(dashboard + "library/")
    gm.get_by_role("link", name="Edit").click()
    save_rule(gm, "+3 Guns.")
    expect(phone.locator(".headline")).to_contain_text("Guns 15")
    expect(phone.locator("#recent")).to_contain_text("“Steady Hand” changes")

    press(phone, "Effect")
    phone.get_by_label("Name", exact=True).fill("In cover")
    roll(phone)
    expect(card(phone, "Mei Ling Fairweather").get_by_text("In cover")).to_have_count(1)

    gm.goto(sheet)
    gm.get_by_role("link", name="Edit", exact=True).click()
    gm.get_by_label("Defense", exact=True).fill("14")
    gm.get_by_role("button", name="Save as an advancement").click()
    expect(card(phone, "Mei Ling Fairweather")).to_contain_text("Def 14")
    gm.once("dialog", lambda dialog: dialog.accept())
    gm.get_by_role("button", name="Undo Defense 13 → 14").click()
    expect(newest(gm)).to_contain_text("gives up an advancement")
    expect(card(phone, "Mei Ling Fairweather")).to_contain_text("Def 13")
