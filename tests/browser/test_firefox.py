"""One evening in the Firefox that is installed. Playwright can't drive that, so Mozilla's Marionette does."""

import os
import shutil

import pytest
from marionette_driver import Wait
from marionette_driver.errors import JavascriptException
from marionette_driver.marionette import Marionette

from tests.browser.table import SEEDED
from tests.server import Server, free_port

# Marionette's profile switches off updates and telemetry. These stop the rest of Firefox's own traffic.
NO_BACKGROUND_CONNECTIONS = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
FIND = """
  const [selector, text] = arguments;
  const fits = (element) => element.checkVisibility() && element.textContent.includes(text);
  return document.readyState === "complete" && [...document.querySelectorAll(selector)].find(fits);
"""


@pytest.fixture
def firefox(tmp_path, monkeypatch):
    path = os.environ.get("BOXCARS_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        advice = "No Firefox: install it (on Debian, `apt-get install firefox-esr`), or name it in BOXCARS_FIREFOX."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    monkeypatch.setenv("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "1")  # or a release build ignores the settings server
    log = str(tmp_path / "firefox.log")
    firefox = Marionette(
        bin=path, app="fxdesktop", port=free_port(), headless=True, prefs=NO_BACKGROUND_CONNECTIONS, gecko_log=log
    )
    try:
        firefox.start_session()
        yield firefox
    finally:
        firefox.cleanup()


@pytest.fixture
def server(firefox, tmp_path):
    with Server(tmp_path / "data", environment=SEEDED, migrated=True) as running:
        yield running
    assert "Traceback" not in running.complaints


def shown(firefox, selector, text=""):
    """Waits for it, on a page whose scripts have loaded."""
    wait = Wait(firefox, timeout=20, ignored_exceptions=JavascriptException)  # raised if the page is left meanwhile
    return wait.until(lambda _: firefox.execute_script(FIND, [selector, text]), message=f"No {selector} with {text!r}")


def test_a_player_joins_and_rolls_and_the_gm_undoes_it_by_key(firefox, server):
    gm = firefox.current_window_handle
    firefox.set_window_rect(width=1366, height=768)
    firefox.navigate(server.sign_in_link)
    shown(firefox, "button", "The Winter Courier").click()
    shown(firefox, "button", "Start the fight").click()
    shown(firefox, ".entry", "begins")
    shown(firefox, "#invite").click()
    invite = shown(firefox, "#link").get_property("value")
    shown(firefox, "#dialog .close").click()

    player = firefox.open(type="window", private=True)["handle"]  # which has cookies of its own
    firefox.switch_to_window(player)
    firefox.navigate(invite)
    shown(firefox, "[name=name]").send_keys("Pat")
    shown(firefox, "button", "Ilse Varga").click()
    shown(firefox, "#go").click()
    shown(firefox, ".entry .die")

    firefox.switch_to_window(gm)
    shown(firefox, "#here", "1 player here")
    shown(firefox, ".entry .die")
    firefox.actions.sequence("key", "keyboard").send_keys("u").perform()
    assert "Ilse Varga" in shown(firefox, "#redo").get_attribute("title")
