"""Chromium, with what the oldest browsers in the manual lack taken away."""

import re

from playwright.sync_api import expect

from tests.browser.steps import newest
from tests.browser.table import keys, start_example

AS_SAFARI_15 = """
  for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) delete HTMLElement.prototype[name];
  delete Element.prototype.checkVisibility;
  delete HTMLFormElement.prototype.requestSubmit;
  delete AbortSignal.timeout;
"""


def test_keys_work_and_errors_show_even_over_a_dialog(page):
    page.add_init_script(AS_SAFARI_15)
    start_example(page, "The Winter Courier")
    keys(page, "d")
    expect(page.locator("#narration input:focus")).to_be_visible()
    keys(page, "Escape", "n")
    page.locator("#dialog textarea").fill("The bridge is out")

    page.route("**/note/**", lambda route: route.abort())
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("can't be reached")
    page.locator("#trouble").click()  # which fails if anything covers it
    expect(page.locator("#trouble")).to_be_hidden()

    page.unroute("**/note/**")
    page.locator("#dialog textarea").press("Enter")
    expect(newest(page)).to_contain_text("The bridge is out")
    page.route("**/act/**", lambda route: route.abort())
    page.locator("#go").click()
    expect(page.locator("#trouble")).to_be_in_viewport()


def test_generated_text_is_declared_plainly_before_it_is_given_an_alternative(pytestconfig):
    """Safari before 17.4 drops the whole of `content: "on" / ""`."""
    styles = "".join(path.read_text() for path in (pytestconfig.rootpath / "static/css").glob("*.css"))
    texts = re.findall(r'content: ([^;]+) / ""', styles)
    assert texts and [text for text in texts if f'content: {text}; content: {text} / ""' not in styles] == []
