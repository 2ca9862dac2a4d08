"""Preparing an evening in the notebook, and running a scene from it."""

import re

from playwright.sync_api import expect

from tests.browser.steps import new_campaign, newest, press, roll, settle
from tests.browser.table import join
from tests.browser.test_pasting import paste_box

FORECASTING = 120_000  # its workers give way to every other test
ADVENTURE = """\
# The Mill That Turned Backwards

Flour goes in and wheat comes out. The village would like it to stop.

## The lane

{walk}

## The loft

> Dust hangs in the lamplight. Something heavy is breathing behind the sacks.

The ladder is rotten. Check: Climb quietly (10)

Mill Hand: Sack Swinger (2)

What falls from the rafters:

1. A sack
2. An owl
3. The miller's lunch
""".format(walk="\n\n".join(["It is a long way, and uphill."] * 30))


def test_an_adventure_is_pasted_balanced_and_run(gm, new_page):
    new_campaign(gm, "The Mill", "Classic")
    gm.get_by_role("link", name="Characters", exact=True).click()
    paste_box(gm).fill("Wick: Puddle Wizard (3)\nHook: Damp")
    gm.locator("#paste .primary", has_text="Add to the party").click()
    expect(gm.get_by_text("1 added to the party.")).to_be_visible()
    gm.get_by_role("link", name="Dashboard").click()
    phone = join(gm, new_page(), "Wick")
    notebook, loads = gm.get_by_role("complementary", name="Notebook"), []
    gm.wait_for_load_state()
    gm.on("load", lambda _: loads.append(gm.url))

    gm.get_by_role("link", name="Notebook").click()
    press(gm, "New page", notebook)
    notebook.get_by_label("The page's text").fill(ADVENTURE)
    press(gm, "Done", notebook)
    notebook.get_by_label("Scene", exact=True).select_option(label="The loft")
    loft = notebook.get_by_role("heading", name="The loft")
    expect(loft).to_be_in_viewport()

    press(gm, "Make a fight", notebook)
    expect(gm.locator("#fights")).to_contain_text("The loft")
    forecast, dialog = notebook.get_by_role("link", name="Party wins"), gm.locator("#dialog")
    expect(forecast).to_contain_text(re.compile(r"wins (9\d|100)%"), timeout=FORECASTING)
    forecast.click()
    press(gm, "Even", dialog, exact=True)
    dialog.get_by_role("button", name="Make this change").click(timeout=FORECASTING)
    expect(dialog.get_by_role("button", name="Make this change")).to_be_hidden()
    gm.keyboard.press("Escape")
    expect(forecast).to_contain_text(re.compile(r"wins [2-7]\d%"), timeout=FORECASTING)

    press(gm, "Show to the table", notebook)
    expect(phone.locator("#dialog")).to_contain_text("Something heavy is breathing")
    phone.keyboard.press("Escape")
    press(gm, "Call for Climb quietly", notebook)
    expect(phone.get_by_text("A check for Wick: Climb quietly (target 10)")).to_be_visible()
    press(gm, "Roll d3", notebook)
    expect(newest(gm)).to_contain_text("on “What falls from the rafters”")
    expect(newest(gm)).to_contain_text(notebook.locator("li.pointed-at").inner_text())
    assert not loads
    assert "rafters" not in phone.content() and "Mill Hand" not in phone.content()

    with gm.expect_event("load"):
        press(gm, "Start The loft", notebook)
    expect(notebook.get_by_text("Mill Hand: Sack Swinger")).to_be_in_viewport()
    asked = []
    gm.on("request", lambda request: asked.append(request.url))
    roll(gm)
    expect(newest(gm).locator(".die").first).to_be_visible()
    assert not [address for address in asked if "/notebook/" in address]

    # Two tabs write at once, and the second leaves before its save is due.
    other = gm.context.new_page()
    other.goto(gm.url)
    for tab in (gm, other):
        tab.locator("#notebook-edit").click()
        tab.get_by_label("The page's text").wait_for()
    notebook.get_by_label("The page's text").fill(ADVENTURE.replace("An owl", "A cross owl"))
    expect(notebook.get_by_text("Saved", exact=True)).to_be_visible()
    other.get_by_label("The page's text").fill(ADVENTURE + "4. The other shoe")
    other.reload()
    settle(other)
    expect(other.locator("#notebook li")).to_have_text(
        ["A sack", "A cross owl", "The miller's lunch", "The other shoe"]
    )
