"""Hands jobs to the workers for as long as a page keeps asking about them. Asking never waits."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import IO

from encounters._forecast.worker import BROKEN, WORKERS, Answer, Failure, Job, Share
from rulebook._selfplay.balancing import Search
from rulebook._selfplay.tally import Tally

WANTED_FOR = 2.0  # seconds after a page last asked, like the next
IDLE_FOR = 120.0  # before the worker ends, to give its memory back
MOST_KEPT = 200
MOST_AT_ONCE = 20  # the rest wait


@dataclass
class _Ticket:
    job: Job | None  # until it is settled
    page: str = ""
    wanted_until: float = 0
    answer: Answer | None = None


class Forecaster:
    """Each answer is the best so far. A `page` asks about one thing at a time, so its last is dropped at once."""

    def __init__(self) -> None:
        self.queues = [Queue() for _ in range(WORKERS)]

    def forecast(self, job: Job, page: str = "") -> Share | Failure:
        answers = [queue.ask(replace(job, seed=seed), page) for seed, queue in enumerate(self.queues)]
        shares = [answer for answer in answers if isinstance(answer, Share)]
        is_settled = len(shares) == WORKERS and all(share.is_settled for share in shares)
        failures = (answer for answer in answers if isinstance(answer, Failure))
        return next(failures, None) or Share(sum((share.tally for share in shares), Tally()), is_settled)

    def balance(self, job: Job, page: str = "") -> Search | Failure:
        answer = self.queues[0].ask(job, page)
        return answer if isinstance(answer, Search | Failure) else Search()


class Queue:
    """One worker's jobs, which take turns. It is started when there is one, and ends when there have long been none."""

    def __init__(self) -> None:
        self._tickets: dict[str, _Ticket] = {}
        self._news = threading.Condition()
        self._is_running = False

    def ask(self, job: Job, page: str = "") -> Answer | None:
        with self._news:
            for other in self._tickets.values():
                if page and other.page == page:
                    other.wanted_until = 0
            ticket = self._tickets.setdefault(job.key, _Ticket(job))
            ticket.page, ticket.wanted_until = page, time.monotonic() + WANTED_FOR
            if ticket.answer == BROKEN:  # said once, so that asking again tries again
                del self._tickets[job.key]
            if len(self._tickets) > MOST_KEPT:
                del self._tickets[next(iter(self._tickets))]
            if ticket.job and not self._is_running:
                self._is_running = True
                threading.Thread(target=self._run, name="forecaster", daemon=True).start()
            self._news.notify()
            return ticket.answer

    def _run(self) -> None:
        try:
            with _worker() as (jobs, answers):
                while tickets := self._wait_for_work():
                    for ticket in tickets:
                        pickle.dump(ticket.job, jobs)
                        jobs.flush()
                        ticket.answer = answer = pickle.load(answers)
                        ticket.job = None if answer.is_settled else ticket.job
        except Exception:
            with self._news:
                for ticket in self._wanted():
                    ticket.answer, ticket.job = BROKEN, None
            raise
        finally:
            self._is_running = False

    def _wait_for_work(self) -> list[_Ticket]:
        with self._news:
            return self._news.wait_for(self._wanted, IDLE_FOR)[:MOST_AT_ONCE]

    def _wanted(self) -> list[_Ticket]:
        now = time.monotonic()
        return [ticket for ticket in self._tickets.values() if ticket.job and ticket.wanted_until > now]


@contextmanager
def _worker() -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    command = [sys.executable, "-P", "-c", "from encounters._forecast.worker import main; main()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as process:
        assert process.stdin and process.stdout
        yield process.stdin, process.stdout


FORECASTER = Forecaster()
