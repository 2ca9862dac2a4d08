import gc

import pytest
from django.contrib.auth.models import User
from django.test import Client
from hypothesis import settings

from boxcars.server import GC_THRESHOLDS
from encounters._discord import webhook
from encounters.play import acting
from rulebook.dice import GivenDice
from tests.making import make_campaign
from tests.selection import DIFFER_BY_DATABASE, DRILLS, NOT_DRILLS, SLOWEST_FIRST

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
webhook.ORIGIN = ""  # so that a test which forgets its stand-in connects to nothing


def pytest_configure(config):
    """A test that is named runs, even if it is a drill."""
    if config.args_source is config.ArgsSource.ARGS and config.option.markexpr == "not drill":
        config.option.markexpr = ""


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(DRILLS) and not item.nodeid.startswith(NOT_DRILLS):
            item.add_marker("drill")
        if item.nodeid.startswith(DIFFER_BY_DATABASE):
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
