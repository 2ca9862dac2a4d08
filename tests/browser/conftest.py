"""Chromium against a real server. These tests stay off the ORM, which Playwright's event loop would trip."""

import os
import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.table import SEEDED, open_as_owner, signed_in
from tests.server import Server

LAPTOP = {"width": 1366, "height": 650}
PHONE = {"width": 360, "height": 740}
# The shell comes first: with no window of its own to draw, it is much the quickest.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
# A test can click or type sooner than anyone could, before the page's scripts are there to hear it. This makes it wait.
NO_INPUT_UNTIL_LOADED = """
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: none !important; }");
  document.adoptedStyleSheets = [sheet];
  const watcher = new MutationObserver(() => document.documentElement?.setAttribute("aria-disabled", "true"));
  watcher.observe(document, { childList: true });
  addEventListener("load", () => {
    watcher.disconnect();
    document.documentElement.removeAttribute("aria-disabled");
    document.adoptedStyleSheets = [];
  });
"""

expect.set_options(timeout=15_000)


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


@pytest.fixture(scope="package")
def shared_server(browser, tmp_path_factory):
    with signed_in(browser, tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """With no campaigns, and the dice at their first face. A new process for each test would take seconds."""
    if shared_server.process.poll() is not None:  # a test failed while it was stopped
        shared_server.start()
    httpx.get(f"{shared_server.url}/start-afresh/", timeout=30).raise_for_status()
    earlier = shared_server.complaints
    yield shared_server
    assert shared_server.complaints == earlier


@pytest.fixture
def new_server(browser, tmp_path):
    """For a test of the first start."""
    with Server(tmp_path / "data", environment=SEEDED) as running:
        yield running
    assert "Traceback" not in running.complaints


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser profile of its own. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(viewport=LAPTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        contexts[-1].add_init_script(NO_INPUT_UNTIL_LOADED)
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
    return open_as_owner(server, new_page)


@pytest.fixture
def gm(page):
    return page
