"""A process that plays fights out, so that no roll waits for one. It needs no Django, and ends with its parent."""

import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256

from msgspec import Struct, json

from encounters._forecast.seeding import dice_for
from rulebook._selfplay.balancing import Aim, Balancing, Search
from rulebook._selfplay.tally import Tally
from rulebook._selfplay.what_if import Supposing, WhatIf
from rulebook.games import GAMES
from rulebook.refusal import Refusal
from rulebook.table import AnyTable

SPELL = 0.15  # seconds of work on one job, before the next has its turn
MOST_UNDER_WAY = 40
WORKERS = 2


class Failure(Struct, frozen=True):
    reason: str
    is_settled: bool = True


class Share(Struct, frozen=True):
    """One worker's fights. Each has its own dice and judges for itself when to stop, so timing changes no result."""

    tally: Tally
    is_settled: bool


BROKEN = Failure("This fight couldn’t be played out. The server’s log says why.")
Answer = Share | Search | Failure


@dataclass(frozen=True)
class Job:
    """To forecast a fight or, given an aim, to balance it."""

    game_id: str
    table: AnyTable
    what_if: WhatIf
    aim: Aim | None = None
    seed: int = 0  # the same fight always has the same forecast

    @cached_property
    def key(self) -> str:
        table = self.table
        facts = (self.game_id, table.rules, table.sheets, table.fighters, table.fight, table.party)
        return sha256(json.encode((facts, self.what_if, self.aim, self.seed), order="deterministic")).hexdigest()

    def answers(self) -> Iterator[Answer]:
        """Each is better than the last, up to one that is settled."""
        supposing, dice = Supposing(GAMES[self.game_id], self.table), partial(dice_for, self.seed)
        try:
            if self.aim:
                yield from Balancing(supposing, self.what_if, self.aim, dice).search()
            else:
                yield from _shares(supposing.self_play(self.what_if).tallies(dice))
        except Refusal as refusal:
            yield Failure(str(refusal))


def _shares(tallies: Iterator[Tally]) -> Iterator[Share]:
    share = Share(Tally(), False)
    for tally in tallies:
        if tally.fights > share.tally.fights:
            share = Share(tally, sum([tally] * WORKERS, Tally()).is_settled)
        yield share


def work_on(answers: Iterator[Answer]) -> Answer:
    until = time.monotonic() + SPELL
    try:
        return next(answer for answer in answers if answer.is_settled or time.monotonic() > until)
    except Exception:
        traceback.print_exc()
        return BROKEN


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer
    if hasattr(os, "nice"):
        os.nice(3)
    under_way: dict[str, Iterator[Answer]] = {}
    try:
        while True:
            job: Job = pickle.load(sys.stdin.buffer)
            answers = under_way.pop(job.key, None) or job.answers()
            if not (answer := work_on(answers)).is_settled:
                under_way[job.key] = answers
            if len(under_way) > MOST_UNDER_WAY:
                del under_way[next(iter(under_way))]
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except (EOFError, OSError, pickle.UnpicklingError):
        os._exit(0)  # nobody is there, and an orderly exit would complain of the pipe
