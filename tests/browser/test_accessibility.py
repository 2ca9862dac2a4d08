"""Every kind of page and dialog that links lead to: axe in light and dark, a phone's width, and a title."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import roll
from tests.browser.table import invite_link, join, play_on, start_example

AXE = Axe().axe_script
# The rule about regions is slow, and what it finds is never grave.
VIOLATIONS = """async ([within, rules]) => {
  const options = { resultTypes: ["violations"], preload: false, rules: { region: { enabled: false } } };
  if (rules) options.runOnly = rules;
  const { violations } = await axe.run(within ?? document, options);
  const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return grave.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`);
}"""
DARK_PHONE_RULES = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .some((box) => box.scrollWidth > box.clientWidth)"""
OPEN_DIALOG = """address => {
  const button = document.body.appendChild(document.createElement("button"));
  button.dataset.dialog = address;
  button.click();
  button.remove();
}"""
DIFFER_BY_GAME = {"dashboard", "fight", "sheet", "sheet-edit", "rules", "history-fight", "history-dice"}


@pytest.fixture
def inspector():
    return Inspector()


class Inspector:
    def __init__(self):
        self.faults, self.seen = [], set()

    def inspect(self, page, name, within=None):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE)
        page.set_viewport_size(PHONE)
        page.emulate_media(color_scheme="dark", reduced_motion="reduce")
        found = page.evaluate(VIOLATIONS, [within, DARK_PHONE_RULES])
        found += ["scrolls sideways"] * page.evaluate(OVERFLOW)
        page.set_viewport_size(LAPTOP)
        page.emulate_media(color_scheme="light")
        found += page.evaluate(VIOLATIONS, [within, None])
        found += ["has no title of its own"] * page.title().startswith("·")
        self.faults += [f"{name}: {fault}" for fault in found]

    def unseen(self, page, selector, attribute, only):
        """One address of each kind that hasn't been met before."""
        addresses = page.eval_on_selector_all(selector, f"all => all.map(each => each.getAttribute('{attribute}'))")
        paths = {address: urlsplit(address).path for address in reversed(addresses) if "?as=" not in address}
        kinds = {resolve(path).url_name: address for address, path in paths.items() if path.endswith("/")}  # not files
        kinds.pop("picture", None)  # a file too
        new = {kind: kinds[kind] for kind in kinds.keys() - self.seen if not only or kind in only}
        self.seen |= new.keys()
        return sorted(new.items())

    def crawl(self, page, only=()):
        origin = "{}://{}".format(*urlsplit(page.url))
        waiting = self.unseen(page, "a[href^='/']", "href", only)
        for kind, address in waiting:
            assert page.goto(origin + address).ok, address
            self.inspect(page, kind)
            waiting += self.unseen(page, "a[href^='/']", "href", only)
            dialogs = self.unseen(page, "[data-dialog]", "data-dialog", only)
            for dialog, source in dialogs:
                page.evaluate(OPEN_DIALOG, source)
                self.inspect_dialog(page, dialog)
                dialogs += self.unseen(page, "[data-dialog]", "data-dialog", only)
                waiting += self.unseen(page, "a[href^='/']", "href", only)

    def inspect_dialog(self, page, name):
        expect(page.locator("dialog[open] h2")).not_to_be_empty()
        self.inspect(page, name, "dialog[open]")
        page.keyboard.press("Escape")


def test_the_gms_pages_and_dialogs(gm, inspector):
    start_example(gm, "The Last Lantern")
    play_on(gm)
    for opener in (".card .menu", ".card button.gauge", "#list-keys"):
        gm.locator(opener).first.click()
        inspector.inspect_dialog(gm, opener)
    gm.locator("#manner").get_by_label("GM").check()
    roll(gm)
    inspector.inspect(gm, "a question")
    gm.get_by_role("link", name="As a player").click()
    inspector.inspect(gm, "the preview")
    gm.go_back()
    inspector.crawl(gm)
    assert inspector.seen >= DIFFER_BY_GAME | {
        "home",
        "odds-lab",
        "history-replay",
        "invite",
        "fight-paste",
    }
    assert inspector.faults == []


def test_the_pages_that_feng_shui_draws_differently(gm, inspector):
    start_example(gm, "The Drowned Bell")
    for _ in range(3):
        play_on(gm)
    inspector.crawl(gm, only=DIFFER_BY_GAME | {"roster", "history"})
    assert inspector.seen >= {"fight", "sheet-edit", "history-fight"}
    assert inspector.faults == []


def test_the_pages_of_a_player(gm, new_page, inspector):
    start_example(gm, "The Winter Courier")
    play_on(gm)
    phone = new_page(PHONE)
    phone.goto(invite_link(gm))
    inspector.inspect(phone, "joining")
    join(gm, phone, "Tomas Reik")
    inspector.crawl(phone, only={"dashboard", "party", "history", "table-rules", "sheet-texts", "sheet-share"})
    assert inspector.seen >= {"dashboard", "party"}
    assert inspector.faults == []


def test_error_pages_are_ours(server, new_page, inspector):
    stranger = new_page()
    for path, status in (("/sign-in/", 200), ("/nowhere/", 404), ("/join/stale/", 410)):
        assert stranger.goto(server.url + path).status == status
        expect(stranger.get_by_role("link", name="Boxcars")).to_be_visible()
        inspector.inspect(stranger, path)

    stranger.goto(server.url + "/sign-in/")
    stranger.context.clear_cookies()
    with stranger.expect_navigation() as sent:
        stranger.locator("main form").evaluate("form => form.submit()")
    assert sent.value.status == 403
    expect(stranger.get_by_role("link", name="Back to the start")).to_be_visible()
    inspector.inspect(stranger, "a form that has expired")
    assert inspector.faults == []


def test_the_inspection_notices_faults(new_page, inspector):
    page = new_page()
    page.set_content("<title>· Boxcars</title><button></button><hr width=500>")
    inspector.inspect(page, "bad")
    assert {fault.split(": ")[1] for fault in inspector.faults} >= {
        "button-name",
        "scrolls sideways",
        "has no title of its own",
    }
