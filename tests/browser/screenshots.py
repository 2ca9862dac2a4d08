"""Retakes the README's pictures: `uv run python -m tests.browser.screenshots`.

The dice are seeded, but any change to the examples changes the fights, so look at the results.
"""

import io
import os
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import NAMES
from tests.browser.steps import newest, press, roll, settle, type_dice
from tests.browser.table import SEEDED, answer_questions, join, play_on, start_example
from tests.server import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"
WINDOW = {"width": 1366, "height": 768}
TV = {"width": 1600, "height": 900}
PHONE = {"width": 412, "height": 880}


def play_example(gm, server, name, rolls):
    gm.goto(server.url)
    start_example(gm, name)
    for _ in range(rolls):
        play_on(gm)


def save(page, name):
    page.mouse.move(0, 0)
    page.wait_for_function("() => [...document.images].every(image => image.complete)")
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
    picture.convert("RGB").save(IMAGES / f"{name}.webp", quality=88, method=6)


def open_table_view(browser, server, gm):
    gm.locator("#invite").click()
    press(gm, "Table view")
    gm.get_by_role("heading", name="Table view").wait_for()
    tv = browser.new_page(viewport=TV, color_scheme="dark")
    tv.goto(server.url + urlsplit(gm.locator("#link").input_value()).path)
    gm.keyboard.press("Escape")
    return tv


def throw_boxcars(gm):
    gm.locator("#manner [type=checkbox]").first.check()
    gm.get_by_label("Narration").fill("Off the funnel, down the bell rope, and through the saloon window.")
    roll(gm)
    type_dice(gm, "b 6 4 - 2")
    answer_questions(gm)


def take_all(browser, server):
    gm = browser.new_page(viewport=WINDOW)
    gm.goto(server.sign_in_link)
    gm.wait_for_url(server.url + "/")

    play_example(gm, server, "The Drowned Bell", rolls=5)
    gm.emulate_media(color_scheme="dark")
    save(gm, "feng-shui-fight")
    tv = open_table_view(browser, server, gm)
    while not gm.locator("#cards-1 .acting").count():
        play_on(gm)
    throw_boxcars(gm)
    tv.get_by_text("Off the funnel").first.wait_for()
    save(tv, "table-view")

    gm.emulate_media(color_scheme="light")
    play_example(gm, server, "Zeppelin to Nowhere", rolls=2)
    gm.keyboard.press("+")
    settle(gm)
    save(gm, "risus-fight")

    play_example(gm, server, "The Winter Courier", rolls=1)
    hero = gm.locator(".card.acting").get_attribute("aria-label")
    phone = join(gm, browser.new_page(viewport=PHONE, is_mobile=True, has_touch=True, device_scale_factor=2), hero)
    newest(phone).wait_for()
    save(phone, "player-phone")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    path = os.environ.get("BOXCARS_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)))
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, environment=SEEDED) as running,
        sync_playwright() as playwright,
    ):
        take_all(playwright.chromium.launch(executable_path=path), running)
