"""One limit on the work behind many odds, such as those of every choice on a form."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rulebook.distribution import TooManyDice

STEPS_FOR_A_FORM = 200_000

_left: ContextVar[int | None] = ContextVar("steps left", default=None)


@contextmanager
def allowing(steps: int) -> Iterator[None]:
    token = _left.set(steps)
    try:
        yield
    finally:
        _left.reset(token)


def charge(steps: int) -> None:
    """Running out says nothing about the odds in hand, so that error must not be remembered with them."""
    if (left := _left.get()) is None:
        return
    if steps > left:
        raise TooManyDice("There are too many odds to work out at once.")
    _left.set(left - steps)
