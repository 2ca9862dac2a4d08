"""Where awkward names end up on the screen, which only a browser can say."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import add_foe, settle
from tests.browser.table import start_example

UNBROKEN = "W" * 120
STICKING_OUT = """() => [...document.querySelectorAll("#stage :is(button, h1, .chip)")].filter((each) => {
  const [own, room] = [each, each.closest(".card, .column, #stage")].map((box) => box.getBoundingClientRect());
  return room.width && each.checkVisibility() && (own.left < room.left - 1 || own.right > room.right + 1);
}).map((each) => each.outerHTML)"""


def test_an_unbroken_name_stays_in_its_place(page):
    start_example(page, "The Winter Courier")
    add_foe(page, f"{UNBROKEN}: {UNBROKEN} (3)")
    page.locator("#heading h1 button").click()
    page.locator("#dialog [name=name]").fill(UNBROKEN)
    page.keyboard.press("Enter")
    expect(page.locator("#heading h1")).to_have_text(UNBROKEN)
    settle(page)
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        assert page.evaluate(STICKING_OUT) == []


def test_a_list_is_filtered_without_regard_to_accents(page):
    box = '<input id="find" data-filter="#names"><div id="names"><p>Søren</p><p>O’Neil</p></div>'
    page.evaluate("(box) => document.body.insertAdjacentHTML('beforeend', box)", box)
    for typed, shown in (("soren", ["Søren"]), ("o'n", ["O’Neil"]), ("", ["Søren", "O’Neil"])):
        page.locator("#find").fill(typed)
        expect(page.locator("#names p:visible")).to_have_text(shown)
