import gc

import pytest
from django.contrib.auth.models import User
from django.test import Client
from hypothesis import settings

from boxcars.server import GC_THRESHOLDS
from encounters.play import acting
from rulebook.dice import GivenDice
from tests.making import make_campaign

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Every other test runs on PostgreSQL too. To keep one of these there, mark it `postgresql`.
SAME_ON_ANY_DATABASE = (
    # They store nothing.
    "tests/rulebook/",
    "tests/characters/reading/",
    "tests/released/",
    "tests/test_imports.py",
    "tests/boxcars/test_pacing.py",
    "tests/boxcars/test_read_",
    "tests/encounters/lab/",
    # They are about scripts, markup or HTTP. Tests without a browser, and the junk drill, send the same forms.
    "tests/browser/",
    "tests/faults/test_markup.py",
    "tests/boxcars/test_behind_a_proxy.py",
    "tests/hosting/test_caddy.py",
    "tests/hosting/test_runserver.py",
    "tests/boxcars/test_access.py",
    "tests/boxcars/test_body_limits.py",
    "tests/encounters/archive/test_open_files.py",
    # They are about what a form accepts or a page says. Their neighbours make the same queries.
    "tests/characters/pasting/test_correcting.py",
    "tests/characters/pasting/test_shelves.py",
    "tests/characters/pasting/test_uploads.py",
    "tests/characters/test_editor_numbers.py",
    "tests/encounters/history/test_what_happened.py",
    "tests/encounters/players/test_losing_access.py",
    "tests/encounters/players/test_messages.py",
    "tests/encounters/players/test_returning.py",
    "tests/encounters/players/test_worded_secrets.py",
    "tests/encounters/rule_editor/test_shelf_and_sets.py",
    "tests/encounters/test_aiming.py",
    "tests/encounters/test_dialogs.py",
    "tests/encounters/test_late_presses.py",
    "tests/encounters/test_next_step.py",
    "tests/encounters/test_older_forms.py",
    "tests/encounters/test_real_dice.py",
    "tests/encounters/test_remembered_pages.py",
)
# Workers take files in this order. Ending on quick ones, they finish together.
SLOWEST_FIRST = ("tests/browser/", "tests/faults/", "tests/hosting/", "tests/boxcars/", "tests/encounters/")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in ("faults", "hosting"):
            item.add_marker("drill")
        if not item.nodeid.startswith(SAME_ON_ANY_DATABASE):
            item.add_marker("postgresql")
    yield  # the marks select, and pytest-django sorts
    items.sort(key=lambda item: [not item.nodeid.startswith(folder) for folder in SLOWEST_FIRST])


def pytest_collection_finish():
    """As the server does, so that the collector doesn't keep walking all the code and every test."""
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)


@pytest.fixture
def gm(db):
    return User.objects.create_user("gm")


@pytest.fixture
def gm_client(gm):
    client = Client()
    client.force_login(gm)
    return client


@pytest.fixture
def other_gm_client(db):
    client = Client()
    client.force_login(User.objects.create_user("other-gm"))
    return client


@pytest.fixture
def campaign(gm):
    return make_campaign(gm)


@pytest.fixture
def dice(monkeypatch):
    """The server's dice: `dice(6, 6, 1)` lines up their next faces."""
    given = GivenDice()
    monkeypatch.setattr(acting, "DICE", given)
    return lambda *faces: given.left.extend(faces)
