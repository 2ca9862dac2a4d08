from playwright.sync_api import expect

from tests.browser.steps import card, new_campaign, newest, press, roll

PARTY = "Odile\nClichés: Balloonist (4), Duellist (3), Cook (3)\nHook: Afraid of geese"
BESTIARY = "Name;Clichés\nBog Troll;Brute {5}, Riddler (2)\nWolf;Biter (3)"


def paste_box(page):
    """Once a click reaches it, its scripts are listening too."""
    box = page.get_by_label("Paste characters")
    box.click()
    return box


def test_a_pasted_bestiary_is_fixed_saved_and_fought(page):
    new_campaign(page, "The Fens", "Classic")
    page.get_by_role("link", name="Characters", exact=True).click()
    paste_box(page).fill(PARTY)
    page.locator("#paste .primary", has_text="Add to the party").click()
    expect(page.get_by_text("1 added to the party.")).to_be_visible()

    upload = {"name": "foes.csv", "mimeType": "text/csv", "buffer": BESTIARY.encode("cp1252")}
    paste_box(page)
    page.get_by_label("Choose a file").set_input_files(upload)
    expect(page.get_by_text("1 thing to check")).to_be_visible()
    expect(page.get_by_label("Paste characters")).to_have_value(BESTIARY)
    press(page, "Fix Bog Troll")
    page.get_by_label("Correct this sheet").fill("Bog Troll: Brute (6)")
    expect(page.locator(".pasted").first).to_contain_text("Brute (6)")
    press(page, "Rename Wolf")
    expect(page.locator(".paste-name input")).to_be_focused()
    page.keyboard.type("Grey Wolf\n")  # Enter mustn't save.
    expect(page.locator(".pasted b").last).to_have_text("Grey Wolf")
    press(page, "Add to the bestiary")
    expect(page.get_by_text("2 added to the bestiary.")).to_be_visible()

    page.get_by_role("link", name="Fights", exact=True).click()
    press(page, "New fight")
    page.locator("#add-foes").click()
    press(page, "Bog Troll")
    expect(card(page, "Bog Troll")).to_be_attached()
    press(page, "Paste sheets")
    page.get_by_label("From your notes").fill("Heron: Stabber (2)")
    press(page, "Add to the fight")
    expect(card(page, "Heron")).to_be_visible()
    press(page, "Start")
    press(page, "Bog Troll", within=card(page, "Bog Troll"))
    roll(page)
    expect(newest(page)).to_contain_text("Bog Troll")
    expect(newest(page).locator(".die")).to_have_count(4 + 6)

    page.get_by_role("link", name="Characters", exact=True).click()
    page.locator(".gallery summary").first.click()
    press(page, "Copy as text")
    expect(page.get_by_text("Copied to the clipboard.")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_label("Paste characters").press("Control+V")
    expect(page.get_by_text("Odile is already in the party.")).to_be_visible()


def test_a_whole_bestiary_is_copied_to_another_campaign(page, server):
    new_campaign(page, "The Moors", "Classic")
    page.goto(server.url)
    new_campaign(page, "The Fens", "Classic")
    page.get_by_role("link", name="Characters", exact=True).click()
    paste_box(page).fill("Wolf: Biter (3)\nHeron: Stabber (2)")
    press(page, "Add to the bestiary")
    expect(page.get_by_text("2 added to the bestiary.")).to_be_visible()

    page.get_by_role("link", name="Copy to a campaign").click()
    page.wait_for_url("**/copy/")
    press(page, "Tick all")
    press(page, "Copy", exact=True)
    expect(page.get_by_text("2 characters copied from The Fens.")).to_be_visible()


def test_a_paste_outlasts_a_change_made_elsewhere(page):
    new_campaign(page, "The Fens", "Classic")
    page.get_by_role("link", name="Characters", exact=True).click()
    paste_box(page).fill(PARTY)
    expect(page.locator(".pasted")).to_contain_text("Odile")
    page.get_by_label("Paste characters").blur()

    other = page.context.new_page()
    other.goto(page.url)
    paste_box(other).fill("Wolf: Biter (3)")
    press(other, "Add to the bestiary")
    expect(page.get_by_role("link", name="Wolf")).to_be_visible()
    expect(page.get_by_label("Paste characters")).to_have_value(PARTY)
    expect(page.locator(".pasted")).to_contain_text("Odile")
