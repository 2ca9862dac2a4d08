import shutil
from io import BytesIO
from pathlib import Path

from django.utils.text import slugify
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.art.portraits import CASTS
from tests.art.scenes import SCENES
from tests.browser.conftest import NAMES

FOLDER = Path(__file__).parents[2] / "static" / "examples"


def drawn(page, shapes, units, width):
    height = width * units[1] // units[0]
    size = f'width="{width}" height="{height}" viewBox="0 0 {units[0]} {units[1]}"'
    page.set_content(f'<svg {size} stroke-linecap="round" stroke-linejoin="round">{shapes}</svg>')
    return Image.open(BytesIO(page.locator("svg").screenshot())).convert("RGB")


def save(image, example_id, name):
    (FOLDER / example_id).mkdir(exist_ok=True)
    image.save(FOLDER / example_id / f"{name}.webp", quality=82, method=6)


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, NAMES))))
    page = browser.new_page(viewport={"width": 1700, "height": 1000})
    for example_id, cast in CASTS.items():
        for name, shapes in cast.items():
            save(drawn(page, shapes, (100, 100), 480), example_id, slugify(name))
        for name, shapes in SCENES[example_id].items():
            scene = drawn(page, shapes, (160, 90), 1600)
            save(scene, example_id, slugify(name))
            save(scene.resize((720, 405)), example_id, f"{slugify(name)}.small")
