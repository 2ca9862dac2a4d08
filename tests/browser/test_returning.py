"""The next evening, the server has another address, where no phone has a cookie."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.table import invite_link, join, start_example


def say_thats_me(phone, invite):
    phone.goto(invite)
    phone.get_by_role("button", name="That's me: Pat").click()
    expect(phone.locator("main")).to_contain_text("Waiting for the GM")


def test_the_gm_answers_from_an_open_dialog_or_from_outside_the_campaign(server, page, new_page):
    gm, phone = page, new_page(PHONE)
    start_example(gm, "The Winter Courier")
    join(gm, phone, "Ilse Varga")
    invite = invite_link(gm)

    phone.goto("about:blank")
    phone.context.clear_cookies()
    gm.locator("#invite").click()
    say_thats_me(phone, invite)
    gm.get_by_role("button", name="Turn away").click()
    expect(gm.locator("#link")).to_be_visible()
    phone.get_by_role("button", name="Back to joining").click()

    gm.goto(server.url)
    say_thats_me(phone, invite)
    gm.get_by_role("button", name="Let Pat in").click()
    expect(phone.locator("#mine")).to_contain_text("Ilse Varga")
    expect(gm.locator(".seat-request")).to_have_count(0)
