"""What the editor's script does: typing, chips, fixes and the shelf."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import new_campaign


def chip(page, label):
    page.locator("#rule-draft:not([aria-busy])").get_by_role("button", name=label, exact=True).click()


def test_a_rule_is_typed_and_another_is_clicked_together_on_a_phone(page):
    new_campaign(page, "Ford", "Classic")
    page.get_by_role("link", name="House rules").click()
    page.get_by_role("link", name="Write a rule").click()
    text = page.get_by_label("The rule", exact=True)
    text.fill("Rerol 1s.")
    expect(page.locator("mark")).to_have_text("Rerol")
    chip(page, "reroll")
    chip(page, "Try it")
    expect(page.locator("#rule-trial .die").first).to_be_visible()
    page.get_by_role("button", name="Save the rule").click()

    page.get_by_role("button", name="Add Exploding sixes").click()
    expect(page.locator("#shelf .added")).to_have_count(2)
    page.get_by_role("button", name="Switch off").first.click()
    expect(page.locator("li.off")).to_contain_text("Reroll 1s")

    page.set_viewport_size(PHONE)
    page.get_by_role("link", name="Write a rule").click()
    chip(page, "Foes go down fast")
    expect(page.get_by_label("Foes", exact=True)).to_be_checked()
    page.get_by_role("button", name="Take back the last click").click()
    expect(page.get_by_label("Name")).to_have_value("")
    expect(page.get_by_label("Everyone")).to_be_checked()
    chip(page, "Armour")
    text.clear()
    chip(page, "Poison")
    expect(page.get_by_label("Name")).to_have_value("Poison")
    text.clear()
    for label in ("when…", "you tie"):
        chip(page, label)
    page.get_by_role("button", name="Take back the last click").click()
    for label in ("you lose", "gain…", "2", "Type your own…"):
        chip(page, label)
    page.keyboard.type("Fury")
    chip(page, "Full stop")
    expect(text).to_have_value('When you lose, gain 2 "Fury".')
    expect(page.locator("#rule-reading")).to_contain_text("No rule sets up the counter “Fury”")
    page.wait_for_selector("#rule-draft:not([aria-busy])")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
