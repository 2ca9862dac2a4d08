from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import new_campaign, roll, settle
from tests.browser.table import join
from tests.browser.test_feng_shui_fight import make_hero, start_fight


def attack_with_a_three_and_a_five(page):
    roll(page)
    page.keyboard.type("3")
    expect(page.locator(".question")).to_contain_text("Reads as swerve +3")
    page.keyboard.type("5")
    page.get_by_label("swerve −2").check()
    page.keyboard.press("Enter")
    settle(page)
    expect(page.locator(".question")).to_have_count(0)


def test_dice_are_read_back_as_they_are_typed_on_a_laptop_and_a_phone(page, new_page):
    new_campaign(page, "Paper Lanterns", "By the book")
    make_hero(page, "Ada", {"Speed": 20}, [])
    start_fight(page, "Brute (featured foe): Martial Arts 13, Defense 13, Toughness 20, Speed 2")
    roll(page)
    page.locator("#manner").get_by_label("Ada").check()
    attack_with_a_three_and_a_five(page)
    attack_with_a_three_and_a_five(join(page, new_page(PHONE), "Ada"))
    expect(page.locator(".entry", has_text="swerve −2")).to_have_count(2)
