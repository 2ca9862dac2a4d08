"""Preparing an evening in the notebook, and running a scene from it."""

from playwright.sync_api import expect

from tests.browser.steps import newest, press, roll, settle
from tests.browser.table import join

ADVENTURE = """\
# The Mill That Turned Backwards

Flour goes in and wheat comes out. The village would like it to stop.

## The lane

{walk}

## The loft

> Dust hangs in the lamplight. Something heavy is breathing behind the sacks.

The ladder is rotten. Check: Climb quietly (10)

The Miller: Flour-Caked Giant (4), Sulker (2)

Mill Hand x6: Sack Swinger (3)

What falls from the rafters:

1. A sack
2. An owl
3. The miller's lunch
""".format(walk="\n\n".join(["It is a long way, and uphill."] * 30))


def test_an_adventure_is_pasted_balanced_and_run(gm, new_page):
    gm.get_by_role("button", name="The Great Cheese Barge").click()
    gm.get_by_role("link", name="Dashboard").click()
    phone = join(gm, new_page(), "Wick")
    notebook, loads = gm.get_by_role("complementary", name="Notebook"), []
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
    # FORECAST

    press(gm, "Show to the table", notebook)
    expect(phone.locator("#dialog")).to_contain_text("Something heavy is breathing")
    phone.keyboard.press("Escape")
    press(gm, "Call for Climb quietly", notebook)
    expect(phone.get_by_text("A check for Wick: Climb quietly (target 10)")).to_be_visible()
    press(gm, "Roll d3", notebook)
    expect(newest(gm)).to_contain_text("on “What falls from the rafters”")
    expect(newest(gm)).to_contain_text(notebook.locator("li.pointed-at").inner_text())
    assert not loads
    assert "rafters" not in phone.content() and "Miller" not in phone.content()

    with gm.expect_event("load"):
        press(gm, "Start The loft", notebook)
    expect(notebook.get_by_text("Mill Hand x6: Sack Swinger")).to_be_in_viewport()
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
