"""Edit forms with changes that aren't saved yet."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import new_campaign, press
from tests.browser.table import join


def test_leaving_asks_only_while_something_is_unsaved(page, new_page):
    asked, phone = [], new_page(PHONE)
    for each in (page, phone):
        each.on("dialog", lambda question: (asked.append(question.type), question.dismiss()))
    new_campaign(page, "Ford", "Classic")
    dashboard = page.url
    page.get_by_role("link", name="Characters", exact=True).click()
    page.get_by_role("link", name="New hero").click()
    page.get_by_label("Name", exact=True).fill("Ada")
    page.get_by_label("Cliché", exact=True).first.fill("Sailor")
    press(page, "Save", exact=True)
    sheet = page.get_by_role("link", name="Ada").first.evaluate("link => link.href")
    page.goto(dashboard)
    join(page, phone, "Ada")
    page.goto(sheet)
    page.get_by_role("link", name="Edit", exact=True).click()
    page.wait_for_url("**/edit/")

    press(phone, "Edit notes")
    phone.get_by_label("Notes", exact=True).fill("Owes Bo a boat")
    phone.keyboard.press("Escape")
    press(phone, "Close", exact=True)
    assert asked == ["confirm", "confirm"]
    press(phone, "Save", exact=True)
    expect(phone.locator("#dialog")).to_be_hidden()

    notes = page.get_by_label("Notes", exact=True)
    with page.expect_response("**/edit/"):
        notes.fill("Hates eels")
    press(page, "Save", exact=True)
    expect(notes).to_have_value("Hates eels\nOwes Bo a boat")
    expect(page.get_by_text("also changed elsewhere")).to_be_in_viewport()
    notes.click()
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Characters", exact=True).click(no_wait_after=True)
    press(page, "Save", exact=True)
    expect(phone.locator(".facts")).to_contain_text("Hates eels")
    assert asked == ["confirm", "confirm", "beforeunload"]
