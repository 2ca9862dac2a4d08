"""GM notes that are open on two pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import new_campaign
from tests.browser.table import start_example


def notes(page):
    return page.get_by_label("GM notes")


def write(page, text, reply="Saved"):
    with page.expect_response("**/notes/"):
        notes(page).fill(text)
    expect(page.locator(".saved")).to_have_text(reply)


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


@pytest.mark.parametrize("place", ["dashboard", "fight"])
def test_notes_follow_the_other_page_and_neither_overwrites_it(page, place):
    if place == "fight":
        start_example(page, "The Great Cheese Barge")
    else:
        new_campaign(page, "Ford", "Classic")
    write(page, "The troll hates")
    other = second_tab(page)
    write(page, "The troll hates poetry.")
    expect(notes(other)).to_have_value("The troll hates poetry.")

    write(other, "The troll hates poetry.\nThe key is in the well.")
    write(page, "The troll loves poetry.", reply="Saved, with lines from another page")
    expect(notes(page)).to_have_value("The troll loves poetry.")
    notes(page).blur()
    page.reload()
    expect(notes(page)).to_have_value("The troll loves poetry.\nThe key is in the well.")

    write(page, "")
    page.reload()
    expect(notes(page)).to_have_value("")


def test_typing_on_while_a_save_is_slow_repeats_nothing(page):
    def type_on_before_the_reply(route):
        response = route.fetch()
        if route.request.post_data_json["notes"] == "The troll":
            notes(page).fill("The troll hates poetry.")
            notes(page).blur()
        route.fulfill(response=response)

    start_example(page, "The Great Cheese Barge")
    other = second_tab(page)
    page.route("**/notes/", type_on_before_the_reply)
    notes(page).fill("The troll")
    expect(notes(other)).to_have_value("The troll hates poetry.")
    expect(notes(page)).to_have_value("The troll hates poetry.")
    page.unroute_all(behavior="wait")


def test_notes_typed_before_their_script_arrives_are_saved(page):
    new_campaign(page, "Ford", "Classic")
    held = []
    page.route("**/js/notes*.js", lambda route: held.append(route))
    with page.expect_request("**/js/notes*.js"):
        page.reload(wait_until="commit")
    notes(page).focus()
    page.keyboard.type("The troll hates poetry.")  # `fill` would wait for the page to load
    held.pop().continue_()
    expect(page.locator(".saved")).to_have_text("Saved")
