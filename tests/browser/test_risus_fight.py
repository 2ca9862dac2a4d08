import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add_foe, card, new_campaign, newest, press, roll, settle, type_dice


def make_hero(page, name, *cliches):
    page.get_by_role("link", name="New hero").click()
    page.get_by_label("Name", exact=True).fill(name)
    for line, (cliche, dice) in enumerate(cliches):
        page.get_by_label("Cliché", exact=True).nth(line).fill(cliche)
        page.get_by_label("Dice", exact=True).nth(line).fill(str(dice))
    expect(page.locator(".budget")).to_have_text(f"{sum(dice for _, dice in cliches)} of 10 dice")
    page.get_by_role("button", name="Save", exact=True).click()


def start_fight(page, *foes):
    page.get_by_role("link", name="Dashboard").click()
    page.get_by_role("button", name="New fight").click()
    for foe in foes:
        add_foe(page, foe)
    press(page, "Start the fight")


def dice_of(page, name):
    return card(page, name).get_by_role("img").first


def attacks(page):
    return page.locator(".entry.topic-roll")


def use_real_dice(page, *names):
    for name in names:
        page.locator("#manner").get_by_label(name, exact=True).check()


def test_from_an_empty_folder_to_a_finished_fight(new_page, new_server):
    server, page = new_server, new_page()
    page.goto(server.sign_in_link)
    new_campaign(page, "The Long Ford", "Classic")
    make_hero(page, "Ada", ("Sailor", 4), ("Cook", 3))
    make_hero(page, "Bo", ("Witch", 3))
    start_fight(page, "Bog Troll: Heap of Muscle (3), Punster (2)")

    press(page, "Cook", card(page, "Ada"))
    page.get_by_role("group", name="Pump").first.get_by_label("+1").check()
    expect(page.locator("#go")).to_contain_text("Roll 4 dice")
    use_real_dice(page, "Ada", "GM")
    page.get_by_label("Narration").fill("A ladle to the shin")
    roll(page)
    type_dice(page, "7 5 5 5", "9")
    expect(page.locator(".question .error")).to_have_text("A d6 can't show 7.")
    expect(page.locator(".question input[aria-invalid]")).to_have_value("7 5 5 5")
    type_dice(page, "6 5 5 5", "9")
    expect(newest(page)).to_contain_text("Ada pumps +1 and beats Bog Troll")
    expect(newest(page)).to_contain_text("A ladle to the shin")
    expect(dice_of(page, "Bog Troll")).to_have_accessible_name("2 of 3")

    page.keyboard.press("u")
    expect(dice_of(page, "Bog Troll")).to_have_accessible_name("3 of 3")
    page.keyboard.press("y")
    expect(dice_of(page, "Bog Troll")).to_have_accessible_name("2 of 3")

    press(page, "Form a team")
    for name in ("Ada", "Bo"):
        page.locator(".panel-body").get_by_role("checkbox", name=name).check()
        settle(page)
    roll(page)
    expect(newest(page)).to_contain_text("team")

    use_real_dice(page, "Ada", "Bo")
    roll(page)
    boxes = page.locator(".question label")
    expect(boxes).to_have_count(3)
    pools = [(text.startswith("Bog"), int(re.search(r"(\d+)d6", text)[1])) for text in boxes.all_inner_texts()]
    type_dice(page, *(("6 " if is_troll else "1 ") * dice for is_troll, dice in pools))
    expect(page.locator(".question")).to_contain_text("Who takes the hit?")

    server.restart()
    page.reload()
    press(page, "Volunteer")
    expect(newest(page)).to_contain_text("volunteers")

    dice_of(page, "Bog Troll").click()
    page.get_by_label("Change to").fill("-2")
    page.keyboard.press("Enter")
    expect(newest(page)).to_contain_text("Heap of Muscle 2 → 0")
    expect(card(page, "Bog Troll")).to_contain_text("Out")
    press(page, "End fight")
    page.get_by_role("textbox", name="Bog Troll").fill("sinks into the mud")
    roll(page)
    expect(newest(page)).to_contain_text("Bog Troll: sinks into the mud")
    expect(page.locator("#idle")).to_contain_text("This fight is over")
    assert server.command("check-log").returncode == 0


@pytest.fixture
def long_fight(page):
    """Nobody in it can fall within a dozen rolls."""
    new_campaign(page, "The Long Ford", "Classic")
    make_hero(page, "Ada", ("Sailor", 20))
    start_fight(page, "Ogre: Brute (20)")
    return page


def test_each_press_of_roll_is_one_roll_however_it_goes(long_fight, server):
    page = long_fight
    page.locator("#go").dblclick(delay=120)
    settle(page)
    expect(attacks(page)).to_have_count(1)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/act/*", lose_the_reply, times=1)
    page.route("**/preview/*", lambda route: route.abort())  # or the live redraw would show the roll first
    roll(page)
    roll(page)
    page.unroute("**/preview/*")
    expect(attacks(page)).to_have_count(2)

    for _ in range(10):
        roll(page)
    ids = attacks(page).evaluate_all("entries => entries.map(entry => entry.id)")
    shown = page.locator(".cards, #log").all_inner_texts()
    page.reload()
    assert len(set(ids)) == len(ids) == 12
    assert page.locator(".cards, #log").all_inner_texts() == shown

    page.get_by_label("Narration").fill("Half made")
    page.get_by_role("group", name="Pump").first.get_by_label("+2").check()
    settle(page)
    server.stop()
    roll(page)
    expect(page.locator("#trouble")).to_contain_text("can't be reached")
    expect(page.get_by_label("Narration")).to_have_value("Half made")
    server.start()
    roll(page)
    expect(newest(page)).to_contain_text("+ 2 pump")
    expect(newest(page)).to_contain_text("Half made")
    expect(page.locator("#trouble")).to_be_hidden()


def test_six_against_six_fit_a_small_laptop(page):
    page.get_by_role("button", name="Risus · Classic").click()
    page.get_by_role("link", name="Characters").click()
    for _ in range(2):
        page.locator(".gallery summary").first.click()
        page.get_by_role("button", name="Duplicate").first.click()
        page.get_by_role("link", name="Characters").click()
    start_fight(page, *(f"Foe {letter}: Brute (4), Sneak (3), Poet (2)" for letter in "ABCDEF"))
    roll(page)
    expect(page.locator(".card")).to_have_count(12)
    for element in [*page.locator(".card").all(), page.locator("#go"), newest(page)]:
        expect(element).to_be_in_viewport(ratio=1)
