"""Whole fights without the mouse, and what is heard and seen when a result arrives."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import card, newest, press
from tests.browser.table import answer_questions, join, keys, play_on, start_example

ANIMATION = "die => getComputedStyle(die).animationName"


def tab_to(page, element):
    handle = element.element_handle()
    for _ in range(60):
        if handle.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {element}")


def enter(page, element):
    tab_to(page, element)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def start_new_fight(gm, example, *foes):
    enter(gm, gm.get_by_role("button", name=example))
    enter(gm, gm.get_by_role("link", name="Dashboard"))
    enter(gm, gm.get_by_role("button", name="New fight"))
    for foe in foes:
        keys(gm, "a")
        expect(gm.locator("#foe-line")).to_be_focused()
        gm.keyboard.insert_text(foe)
        keys(gm, "Enter")
        expect(gm.locator("#dialog")).to_be_hidden()
        expect(card(gm, foe.split()[0].rstrip(":"))).to_be_visible()
    keys(gm, "Enter")


def play_until(gm, sign):
    for _ in range(80):
        if sign.count():
            return
        play_on(gm)
    raise AssertionError(gm.locator("#acting").inner_text())


def test_a_whole_risus_fight(gm):
    start_new_fight(gm, "The Great Cheese Barge", "Rat: Biter (1)", "Eel: Slippery (1), Shocking (1)")
    first, second = gm.locator("#cards-1 .card").all()[:2]
    keys(gm, "Shift+J")
    expect(second).to_contain_class("acting")
    keys(gm, "Shift+K", "2", "j", "Shift+Digit2", "+", "+", "-")
    expect(first.locator(".row").nth(1)).to_contain_class("selected")
    expect(gm.locator(".headline")).to_contain_text("against Eel, Shocking")
    keys(gm, "d")
    gm.keyboard.type("Just a kick")
    play_on(gm)
    expect(newest(gm)).to_contain_text("+ 1 pump")
    expect(newest(gm)).to_contain_text("Just a kick")

    keys(gm, "m")
    expect(gm.locator("#go")).to_contain_text("Amend")
    keys(gm, "Escape", "u", "g", "Enter")
    expect(newest(gm)).to_contain_text("leads a team")

    play_until(gm, gm.get_by_text("Only one side is left standing"))
    keys(gm, "x", "Enter")
    expect(gm.locator("#idle")).to_contain_text("This fight is over")


def test_the_gm_answers_for_a_player_who_keeps_the_table_waiting(gm, new_page):
    start_example(gm, "The Great Cheese Barge")
    heroes = gm.locator("#cards-1 .card")
    join(gm, new_page(PHONE), heroes.first.get_attribute("aria-label"))
    expect(gm.locator("#here")).to_have_text("1 player here")
    keys(gm, *["s"] * heroes.count())
    gm.get_by_label("Ask the player").check()
    press(gm, "Roll")
    expect(gm.locator(".question")).to_contain_text("Answer for them")
    expect(gm.locator("#go")).to_be_hidden()
    keys(gm, "w", "Enter")
    expect(gm.locator(".question")).to_have_count(0)
    expect(newest(gm)).to_contain_class("topic-roll")


def test_a_whole_feng_shui_fight(gm):
    mooks = "(mooks): Attack 1, Defense 2, Speed 0"
    start_new_fight(gm, "The Drowned Bell", f"Clerks x2 {mooks}", f"Porters x2 {mooks}")
    play_on(gm)
    first = gm.locator(".card.acting").get_attribute("aria-label")
    keys(gm, "Shift+J")
    expect(card(gm, first)).not_to_contain_class("acting")
    keys(gm, "Escape", "j")
    expect(card(gm, first)).to_contain_class("acting")
    expect(card(gm, "Porters")).to_contain_class("targeted")

    # Into the form, and back out of it.
    keys(gm, "l")
    tab_to(gm, gm.get_by_label("Stunt"))
    keys(gm, "Space")
    expect(gm.get_by_label("Stunt")).to_be_checked()
    keys(gm, "h", "Escape", "Enter")
    answer_questions(gm)
    expect(gm.locator(".entry.topic-roll").first).to_contain_text(first)

    play_until(gm, gm.get_by_text("This fight is over"))


def test_a_question_mark_lists_the_keys_of_the_page(gm):
    start_example(gm, "The Great Cheese Barge")
    keys(gm, "?")
    listed = gm.get_by_role("dialog", name="Keys")
    for meaning in ("Roll", "Next and previous target", "Undo", "Form a team", "Add foes"):
        expect(listed).to_contain_text(meaning)
    keys(gm, "Escape")
    expect(listed).to_be_hidden()


def test_typing_ahead_of_a_slow_dialog_gives_no_commands(gm):
    start_example(gm, "The Great Cheese Barge")
    held, last = [], newest(gm).get_attribute("id")
    gm.route("**/add/", lambda route: held.append(route))
    with gm.expect_request("**/add/"):
        keys(gm, "a")
    keys(gm, *"Thugs")
    expect(newest(gm)).to_have_id(last)
    held.pop().continue_()
    expect(gm.locator("#foe-line")).to_be_focused()


def test_enter_still_rolls_after_a_click_elsewhere(gm):
    start_example(gm, "The Great Cheese Barge")
    gm.get_by_label("GM notes").click()
    gm.locator("#invite").click()
    gm.locator("#link").wait_for()
    keys(gm, "Escape", "Enter")
    expect(newest(gm)).to_contain_class("topic-roll")


def test_each_result_is_announced_and_tumbles_in_unless_motion_is_reduced(gm):
    start_example(gm, "The Great Cheese Barge")
    announcer = gm.locator("[aria-live=polite]#announcer")
    for motion, animation in (("no-preference", "tumble"), ("reduce", "none")):
        gm.emulate_media(reduced_motion=motion)
        play_on(gm)
        expect(announcer).to_contain_text(newest(gm).locator(".sentence").inner_text())
        assert newest(gm).locator(".die").first.evaluate(ANIMATION) == animation

    gm.locator("#manner").get_by_label("GM").check()
    keys(gm, "Enter")
    expect(announcer).to_contain_text(gm.locator(".question h2").evaluate("title => title.firstChild.textContent"))
