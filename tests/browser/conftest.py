"""Chromium against a real server. These tests stay off the ORM, which Playwright's event loop would trip."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server import Server

LAPTOP = {"width": 1366, "height": 650}
PHONE = {"width": 360, "height": 740}
# The shell comes first: with no window of its own to draw, it is much the quickest.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
# A test can click sooner than anyone could, before the page's scripts are there to hear it. This makes it wait.
NO_CLICKS_UNTIL_LOADED = """
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: none !important; }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("load", () => (document.adoptedStyleSheets = []));
"""

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module", autouse=True)
def seeded_dice(pytestconfig):
    seeded = {"DJANGO_SETTINGS_MODULE": "tests.browser.seeded", "PYTHONPATH": str(pytestconfig.rootpath)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Server, "defaults", seeded)
        yield


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session: the ORM refuses to run while Playwright's event loop does."""
    path = os.environ.get("BOXCARS_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        advice = "No Chromium: install it (on Debian, `apt-get install chromium`), or set BOXCARS_CHROMIUM to its path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    with sync_playwright() as playwright:
        # Pages at table.test get plain HTTP's limits, as phones on a home network do.
        chromium = playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--host-resolver-rules=MAP table.test 127.0.0.1"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def server(browser, tmp_path):
    with Server(tmp_path / "data", migrated=True) as running:
        yield running
    assert "Traceback" not in running.complaints


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser profile of its own. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(viewport=LAPTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        contexts[-1].add_init_script(NO_CLICKS_UNTIL_LOADED)
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(server, new_page):
    """The owner, signed in, on the first page."""
    page = new_page()
    page.goto(server.sign_in_link)
    page.wait_for_url(server.url + "/")
    return page
