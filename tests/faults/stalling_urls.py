"""What needs the models to be ready. The seeded routes also point Discord's address at the stand-in."""

import os
import threading
from datetime import timedelta
from pathlib import Path

from django.db import connection

from encounters._discord import outbox, posting
from tests.browser.seeded_urls import *  # noqa: F403

outbox.WAIT = timedelta()
posting.LEASE = timedelta(seconds=1)  # or posting would pause for a minute after a kill


def stall_if_asked(get_response):
    """With `X-Stall: before` or `after`, a request stops on that side of its first commit, and leaves a file."""

    def middleware(request):
        if moment := request.headers.get("X-Stall"):
            commit = connection.commit

            def stall():
                if moment == "after":
                    commit()
                Path(os.environ["BOXCARS_DATA"], "stalled").touch()
                threading.Event().wait()

            connection.commit = stall  # each request has a thread, and so a connection, of its own
        return get_response(request)

    return middleware
