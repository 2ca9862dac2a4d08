"""Reading the database as it stood at one moment, while play goes on."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from encounters.archive.files import clear_old_work, work_folder, written_aside

FIRST_STEP = 256  # pages: a megabyte
MOST_WAITS = 3  # each as long as the connection's timeout
_OF_A_COPY = {"init_command": "PRAGMA query_only=ON"}


class _Restarted(Exception):
    pass


def back_up(target: Path) -> None:
    """SQLite only. Raises OSError or DatabaseError, and then leaves the target as it was."""
    with written_aside(target) as draft:
        _copy_to(draft)


@contextmanager
def frozen() -> Iterator[None]:
    """Within it, this thread's queries see one moment of the database and hold up no writer."""
    if connection.in_atomic_block or connection.settings_dict["OPTIONS"] == _OF_A_COPY:  # the caller chose the moment
        yield
    elif connection.vendor == "sqlite":
        # Under the rollback journal a reader blocks every writer, so the long read is made on a copy.
        clear_old_work()
        with tempfile.TemporaryDirectory(dir=work_folder(), prefix="copy.") as folder:
            _copy_to(copy := Path(folder) / "copy.sqlite3")
            with _reading(copy):
                yield
    else:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    live = connections[DEFAULT_DB_ALIAS]
    copy = type(live)(live.settings_dict | {"NAME": path, "OPTIONS": _OF_A_COPY})
    connections[DEFAULT_DB_ALIAS] = copy  # each thread has its own connections
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = live
        copy.close()


def _copy_to(path: Path) -> None:
    """A write between two steps makes SQLite start again. Steps then grow, so that a busy server is copied too."""
    connection.ensure_connection()
    pages = FIRST_STEP
    with connection.wrap_database_errors, closing(sqlite3.connect(path)) as copy:
        copy.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        while True:
            with suppress(_Restarted):
                _copy_in_steps(copy, pages)
                break
            pages *= 4
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, even if the original has a write-ahead log


def _copy_in_steps(copy: sqlite3.Connection, pages: int) -> None:
    copied = waits = 0

    def after_step(status: int, remaining: int, total: int) -> None:
        nonlocal copied, waits
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            waits += 1
            if waits >= MOST_WAITS:
                raise sqlite3.OperationalError("database is locked")
        elif remaining and total - remaining <= copied:
            raise _Restarted
        else:
            copied = total - remaining

    connection.connection.backup(copy, pages=pages, progress=after_step)
