"""Where keys go, on any layout, and what becomes of half-typed narration."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import newest, press, settle
from tests.browser.table import join, keys, open_as_owner, play_on, start_example

# What the browser reports, as the key and its place, and what was meant.
LAYOUTS = {
    "US": [("J", "KeyJ", "j"), ("!", "Digit1", "1"), ("=", "Equal", "+"), ("2", "Numpad2", "2")],
    "Russian": [("о", "KeyJ", "j"), ("Л", "KeyK", "k"), ("?", "Digit7", "?"), ("№", "Digit3", "3")],  # noqa: RUF001
    "Greek": [("ξ", "KeyJ", "j")],
    "Hebrew": [("ח", "KeyJ", "j"), ("'", "KeyW", "w")],
    "Arabic": [("لا", "KeyB", "b"), ("،", "KeyK", "k"), ("؟", "Slash", "?")],
    "Korean": [("Process", "KeyJ", "j")],
    "AZERTY": [("a", "KeyQ", "a"), ("é", "Digit2", "2"), ("-", "Digit6", "-"), ("?", "KeyM", "?"), (",", "KeyM", ",")],
    "Dvorak": [("j", "KeyC", "j"), ("h", "KeyJ", "h"), (".", "KeyE", "."), (",", "KeyW", ",")],
    "QWERTZ": [("z", "KeyY", "z"), ("y", "KeyZ", "y"), ("+", "BracketRight", "+"), ("-", "Slash", "-")],
    "Czech": [("+", "Digit1", "1"), ("=", "Minus", "+")],
    "Turkish F": [("ğ", "KeyE", "ğ")],
}
READ_KEYS = """async presses => {
  const { keyMeant } = await import("/static/js/layouts.js");
  return presses.map(([key, code]) => [key, code, keyMeant({ key, code })]);
}"""


def test_keys_mean_the_same_on_any_layout(gm):
    start_example(gm, "The Great Cheese Barge")
    for presses in LAYOUTS.values():
        assert list(map(tuple, gm.evaluate(READ_KEYS, presses))) == presses
    gm.dispatch_event("body", "keydown", {"key": "п", "code": "KeyG"})
    expect(gm.locator("#go")).to_contain_text("Form the team")


def test_keys_pick_several_targets_and_work_after_enter_in_a_number(gm):
    start_example(gm, "The Drowned Bell")
    play_on(gm)
    names = [card.get_attribute("aria-label") for card in gm.locator(".card").all()]
    keys(gm, "z")
    for key in ("j", "Space", "j", "j"):  # without waiting for the replies
        gm.keyboard.press(key)
    settle(gm)
    assert [card.get_attribute("aria-label") for card in gm.locator(".card.targeted").all()] == [names[0], names[2]]

    keys(gm, "o")
    gm.get_by_text("More", exact=True).first.click()
    shots = gm.get_by_label("Exact shots")
    shots.fill("lots")
    keys(gm, "Enter")
    expect(shots).to_be_focused()
    shots.fill("2")
    keys(gm, "Enter", "u")
    expect(gm.locator("#redo")).to_be_visible()


def test_a_players_narration_is_kept_until_it_is_sent(gm, new_page):
    start_example(gm, "The Great Cheese Barge")
    phone = join(gm, new_page(PHONE), gm.locator("#cards-1 .card").first.get_attribute("aria-label"))
    box, words = phone.locator("#narration input"), "I swing from the"
    box.fill(words)
    press(phone, "Check", phone.locator("#tabs"))
    expect(box).to_have_value(words)
    press(gm, "Pause")
    expect(phone.locator("#standing .yours")).to_have_count(0)
    press(gm, "Resume the fight")
    expect(phone.locator("#standing .yours")).to_be_visible()
    expect(box).to_have_value(words)
    phone.reload()
    expect(box).to_have_value(words)

    press(gm, "Call a check")
    keys(gm, "Enter")
    press(phone, "Roll", phone.locator("#notices"))
    expect(box).to_have_value(words)
    keys(gm, "x", "Enter")
    expect(phone.locator("#stage")).to_contain_class("at-rest")
    expect(box).to_have_value(words)

    phone.locator("#go").click()
    expect(newest(phone)).to_contain_text(words)
    settle(phone)
    phone.reload()
    expect(box).to_have_value("")


def test_kept_narration_stays_secret_and_out_of_an_amendment_until_it_is_reset(gm):
    start_example(gm, "The Great Cheese Barge")
    play_on(gm)
    box = gm.locator("#narration input")
    box.fill("The floor is false")
    gm.get_by_label("In secret").check()
    keys(gm, "m")
    expect(box).to_have_value("")
    keys(gm, "Escape", "c")
    expect(box).to_have_value("The floor is false")
    expect(gm.get_by_label("In secret")).to_be_checked()
    keys(gm, "Escape")
    expect(box).to_have_value("")


def test_half_typed_dice_outlast_a_pause_and_a_reload(gm, new_page):
    start_example(gm, "The Great Cheese Barge")
    hero = gm.locator("#cards-1 .card").first.get_attribute("aria-label")
    phone = join(gm, new_page(PHONE), hero)
    phone.locator("#manner").get_by_label(hero).check()
    phone.locator("#go").click()
    box = phone.locator(".question .text input")
    box.fill("3 4")
    press(gm, "Pause")
    expect(box).to_have_count(0)
    press(gm, "Resume the fight")
    expect(box).to_have_value("3 4")
    phone.reload()
    expect(box).to_have_value("3 4")


def test_a_skip_pressed_just_as_the_turn_passed_on_is_dropped(gm, server, new_page):
    start_example(gm, "The Great Cheese Barge")
    other = open_as_owner(server, new_page)
    other.goto(gm.url)
    gm.clock.set_fixed_time("2030-01-01T12:00:00")
    skips = gm.locator(".entry", has_text="lets the turn pass")
    keys(other, "s")
    expect(skips).to_have_count(1)
    keys(gm, "s")
    expect(gm.locator("#trouble")).to_contain_text("nothing was done")
    expect(skips).to_have_count(1)
    gm.clock.set_fixed_time("2030-01-01T12:00:01")
    keys(gm, "s", "s")
    expect(skips).to_have_count(3)
