"""A table with players at it, and fights whose dice fall as they will."""

from contextlib import contextmanager
from pathlib import Path

from tests.browser.steps import press, settle
from tests.server import Server

SEEDED = {"DJANGO_SETTINGS_MODULE": "tests.browser.seeded", "PYTHONPATH": str(Path(__file__).parents[2])}


@contextmanager
def signed_in(browser, folder, **environment):
    """A server with seeded dice, and its owner's cookies."""
    with Server(folder, environment=SEEDED | environment, migrated=True) as server:
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(server.sign_in_link)
            page.wait_for_url(server.url + "/")
            server.cookies = context.storage_state()
        yield server


def open_as_owner(server, new_page, **options):
    page = new_page(storage_state=server.cookies, **options)
    page.goto(server.url)
    return page


def start_example(gm, name):
    gm.get_by_role("button", name=name).click()
    press(gm, "Start the fight")


def invite_link(gm):
    gm.locator("#invite").click()
    link = gm.locator("#link").input_value()
    gm.keyboard.press("Escape")
    return link


def join(gm, phone, hero, name="Pat"):
    phone.goto(invite_link(gm))
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name=hero).click()
    phone.wait_for_selector("#stage")
    return phone


def keys(page, *names):
    page.wait_for_load_state()
    for name in names:
        page.keyboard.press(name)
        settle(page)


def answer_questions(page):
    """With the free answer, or else the first that is offered."""
    for _ in range(20):
        if not page.locator(".question:not(.theirs)").count():
            return
        keys(page, *(["Enter"] if page.locator(".question .go").count() else ["l", "Enter"]))
    raise AssertionError(page.locator("#acting").inner_text())


def play_on(page):
    """Takes the action that the form offers."""
    keys(page, "Enter")
    answer_questions(page)
