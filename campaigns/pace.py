"""Keeps a roll from queueing behind the redraws that other rolls have set off.

Python runs one thread at a time, so six requests at once would each take six times as long. Rolls therefore go one
by one, redraws that only catch up go one by one, and those give way to rolls. Every wait has a limit, so one
request that is stuck can't stop the others. While anyone is playing, pages of history go one by one too,
with a rest after each.

Measured with six watched tables rolling at once on an overloaded host, it took about a fifth off the median roll, and
nothing off the slowest.
"""

import asyncio
import threading
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

# Seconds, after which a redraw goes ahead regardless. A page has only one redraw waiting, so a queue can't grow without
# end, and a long one is no reason to let them all loose: that would slow the rolls too.
LONGEST_WAIT = 15.0
LONGEST_GIVING_WAY = 0.1  # to play
_PLAY_LASTS = 60.0  # after a roll
_REST = 2  # times as long as the page took, so that a reader who never stops leaves most rolls alone
_LONGEST_REST = 0.5


class Pace:
    def __init__(self) -> None:
        self._rolling, self._redrawing = asyncio.Lock(), asyncio.Lock()
        self._reading = asyncio.Lock()
        self._playing = 0
        self._play_lasts_until = self._rest_lasts_until = 0.0
        self._nobody_is_playing = asyncio.Event()
        self._threads_may_draw = threading.Event()  # the same news, for threads, which can't await it
        self._threads_may_draw.set()

    @asynccontextmanager
    async def play(self) -> AsyncIterator[None]:
        self._playing += 1
        self._play_lasts_until = time.monotonic() + _PLAY_LASTS
        self._nobody_is_playing.clear()
        self._threads_may_draw.clear()
        try:
            async with _in_turn(self._rolling, LONGEST_GIVING_WAY):
                yield
        finally:
            self._playing -= 1
            if not self._playing:
                self._nobody_is_playing.set()
                self._threads_may_draw.set()

    @asynccontextmanager
    async def redraw(self) -> AsyncIterator[None]:
        async with _in_turn(self._redrawing, LONGEST_WAIT), self.after_play():
            yield

    @asynccontextmanager
    async def _read(self) -> AsyncIterator[None]:
        if time.monotonic() > self._play_lasts_until:
            yield
            return
        async with _in_turn(self._reading, 2 * _LONGEST_REST):
            await asyncio.sleep(self._rest_lasts_until - time.monotonic())
            async with self.after_play():
                began = time.monotonic()
                yield
            ended = time.monotonic()
            self._rest_lasts_until = ended + min(_REST * (ended - began), _LONGEST_REST)

    @asynccontextmanager
    async def after_play(self) -> AsyncIterator[None]:
        if self._playing:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._nobody_is_playing.wait(), LONGEST_GIVING_WAY)
        yield

    def give_way(self) -> None:
        """For a thread that draws one thing after another."""
        self._threads_may_draw.wait(LONGEST_GIVING_WAY)


@asynccontextmanager
async def _in_turn(lock: asyncio.Lock, longest_wait: float) -> AsyncIterator[None]:
    async with AsyncExitStack() as held:
        with suppress(TimeoutError):
            async with asyncio.timeout(longest_wait):
                await held.enter_async_context(lock)
        yield
