"""House rules played from the example campaigns, with real dice typed in so that each roll is known."""

from playwright.sync_api import expect

from tests.browser.steps import card, newest, press, roll, settle, type_dice
from tests.browser.table import keys, start_example


def form(page):
    return page.locator("#action")


def choose(page, group, label):
    form(page).get_by_role("group", name=group, exact=True).get_by_label(label).first.check()
    settle(page)


def use_real_dice(page, *names):
    for name in names:
        page.locator("#manner").get_by_label(name).check()


def dice_left(page, name, row):
    return card(page, name).locator(".row", has_text=row).get_by_role("img")


def test_a_paladin_makes_a_leap_beyond_any_human(page):
    start_example(page, "The Last Lantern")
    press(page, "Check", within=form(page), exact=True)
    choose(page, "Target", "30")
    choose(page, "Pump", "+2")
    form(page).get_by_label("Light dice").select_option("3")
    expect(page.locator("#go")).to_contain_text("Roll 9 dice")
    use_real_dice(page, "Sister Ysolt")
    roll(page)
    type_dice(page, "1 1 2 2 3 4 5 5 1")

    question = page.locator(".question")
    expect(question).to_contain_text("24 against a target of 30")
    expect(question).to_contain_text("90%")
    page.reload()
    expect(question.locator(".go")).to_contain_text("Re-roll 5 dice, free")
    keys(page, "Enter")
    type_dice(page, "4 2 6 1 2")

    expect(newest(page)).to_contain_text("32 against a target of 30")
    expect(newest(page)).to_contain_text("succeeds")
    expect(card(page, "Sister Ysolt")).to_contain_text("Light 2")
    expect(dice_left(page, "Sister Ysolt", "Lantern Knight")).to_have_accessible_name("3 of 4")


def test_a_dramatic_success_wins_a_tied_exchange(page):
    start_example(page, "Zeppelin to Nowhere")
    use_real_dice(page, "Dot Malone", "GM")
    roll(page)
    type_dice(page, "1 1 4 5", "2 6 6 3")

    expect(page.locator(".question")).to_contain_text("Dramatic Success")
    press(page, "Take it")

    expect(newest(page)).to_contain_text("Dot Malone beats Baroness Krake, who loses 2 dice.")
    expect(newest(page)).to_contain_text("Tied on 2 matches; Dramatic Success wins")
    expect(newest(page).locator(".set")).to_have_count(2)
    expect(dice_left(page, "Baroness Krake", "Sabre Duellist")).to_have_accessible_name("2 of 4")


def test_a_snipers_shot_calls_for_a_health_roll(page):
    start_example(page, "The Winter Courier")
    press(page, "Harm", within=form(page), exact=True)
    press(page, "Tomas Reik", within=card(page, "Tomas Reik"), exact=True)
    form(page).get_by_label("Health dice lost").fill("2")
    form(page).get_by_label("Cause").fill("a shot from the trees")
    roll(page)
    expect(newest(page)).to_contain_text("Tomas Reik loses 2 dice of health: a shot from the trees")

    press(page, "Health roll", within=newest(page))
    choose(page, "Target", "5")
    expect(page.locator("#go")).to_contain_text("Roll 2 dice")
    use_real_dice(page, "Tomas Reik")
    roll(page)
    type_dice(page, "2 3")
    expect(newest(page)).to_contain_text("Tomas Reik succeeds with Health.")
