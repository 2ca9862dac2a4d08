"""Files that are still being written, and clearing away those whose writers were killed.

A writer holds a lock beside its draft, which the system releases if it dies. The lock is an empty SQLite file, since
that works on every system.
"""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It is removed afterwards, unless it has been renamed."""
    _clear_abandoned(folder)
    draft = folder / f".boxcars-{secrets.token_hex(8)}.partial"
    with ExitStack() as stack:
        stack.callback(_remove, draft)
        with suppress(sqlite3.Error):  # where nothing can be locked, nothing is cleared away either
            stack.enter_context(_lock_on(draft))
        draft.touch(mode=0o600, exist_ok=False)
        yield draft


def _clear_abandoned(folder: Path) -> None:
    for draft in folder.glob(".boxcars-*.partial"):
        if _is_abandoned(draft):
            _remove(draft)


def _is_abandoned(draft: Path) -> bool:
    try:
        with _lock_on(draft):
            return True
    except sqlite3.Error:
        return False


@contextmanager
def _lock_on(draft: Path) -> Iterator[None]:
    with closing(sqlite3.connect(draft.with_suffix(".lock"), timeout=0)) as lock:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        yield


def _remove(draft: Path) -> None:
    for path in (draft, draft.with_suffix(".lock")):
        with suppress(OSError):  # it may be gone, or another user's
            path.unlink()
