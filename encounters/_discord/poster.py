"""The thread in each process that looks for channels with something to post."""

import logging
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import Error, connection

from encounters._discord import posting

LOOK_SECONDS = 1.0
IDLE_SECONDS = 30.0  # while no campaign has a webhook
AFTER_A_FAULT_SECONDS = 60.0
AT_ONCE = 4  # so that one channel's slow reply doesn't hold up the others

logger = logging.getLogger(__name__)


class Poster:
    def __init__(self) -> None:
        self._woken, self._stopped = threading.Event(), threading.Event()
        self._threads = ThreadPoolExecutor(AT_ONCE, "discord")
        self._working: dict[int, Future[None]] = {}
        self._resting_until: dict[int, float] = {}

    def start(self) -> None:
        threading.Thread(target=self._run, name="poster", daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """A request that is under way ends and is recorded before the process does, so it isn't sent twice."""
        self._stopped.set()
        self.wake()

    def _run(self) -> None:
        while not self._stopped.is_set():
            self._woken.clear()
            pause = LOOK_SECONDS
            try:
                pause = self._look()
                if connection.vendor == "postgresql":
                    connection.close()  # back to the pool
            except Error:  # which the lookout and the pages report
                connection.close()
            self._woken.wait(pause)

    def _look(self) -> float:
        """Returns the seconds until the next look."""
        if not posting.in_use().exists():
            return IDLE_SECONDS
        self._working = {link_id: work for link_id, work in self._working.items() if not work.done()}
        for link_id in posting.with_work():
            is_resting = time.monotonic() < self._resting_until.get(link_id, 0)
            if not (link_id in self._working or is_resting or self._stopped.is_set()):
                self._working[link_id] = self._threads.submit(self._work, link_id)
        return LOOK_SECONDS

    def _work(self, link_id: int) -> None:
        try:
            posting.catch_up(link_id, self._stopped.is_set)
        except Exception:
            logger.exception("Posting to Discord has to wait")
            self._resting_until[link_id] = time.monotonic() + AFTER_A_FAULT_SECONDS
        finally:
            connection.close()


poster = Poster()
