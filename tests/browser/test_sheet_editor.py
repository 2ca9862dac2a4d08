from playwright.sync_api import expect

from tests.browser.steps import new_campaign


def test_a_change_of_kind_reaches_the_boxes_and_spares_what_was_typed(page):
    new_campaign(page, "Eel Pie", "Fast and loose")
    page.get_by_role("link", name="Characters").click()
    page.get_by_role("link", name="New foe").click()
    page.get_by_label("Name", exact=True).fill("Eels")
    page.get_by_label("Kind").select_option("boss")
    expect(page.get_by_label("Attack value").first).to_have_value("16")
    page.get_by_label("Defense", exact=True).fill("11")
    page.get_by_label("Kind").focus()
    page.get_by_label("Kind").select_option("mooks")
    expect(page.get_by_label("Attack value").first).to_have_value("8")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("5 mooks · Attack 8 · Def 11 · Spd 5")).to_be_visible()
