"""For a server that is to be killed: the browser tests' settings, and a request can ask to stall at its commit."""

from tests.browser.seeded import *  # noqa: F403
from tests.browser.seeded import MIDDLEWARE

ROOT_URLCONF = "tests.faults.stalling_urls"
MIDDLEWARE = [*MIDDLEWARE, "tests.faults.stalling_urls.stall_if_asked"]
