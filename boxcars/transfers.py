"""What the commands that write and read files share."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from boxcars.startup import CommandFailed
from encounters.archive.copies import frozen


def file_to_write(path: Path) -> Path:
    """An earlier export or backup may be replaced, but nothing that the server lives on."""
    target = path.expanduser().resolve()
    database = Path(connection.settings_dict["NAME"]).resolve()
    in_use = [Path(f"{database}{end}") for end in ("", "-journal", "-wal", "-shm")]
    if target in (*in_use, settings.DATA_FOLDER / "secret-key"):
        raise CommandFailed(f"{path} is one of Boxcars' own files. Give another name.")
    if target.exists() and not target.is_file():
        raise CommandFailed(f"{path} isn't a plain file. Give the name of a file to write.")
    return target


@contextmanager
def failing_with(words: str) -> Iterator[None]:
    try:
        yield
    except (OSError, DatabaseError) as error:
        raise CommandFailed(f"{words}: {getattr(error, 'strerror', None) or error}.") from error


@contextmanager
def _one_moment() -> Iterator[None]:
    """`frozen`, which on SQLite writes to the data folder. Trouble there isn't the fault of the command's file."""
    words = f"Can't make a working copy of the database in the data folder, {settings.DATA_FOLDER}"
    with ExitStack() as stack:
        with failing_with(words if connection.vendor == "sqlite" else "Can't read the database"):
            stack.enter_context(frozen())
        yield


@contextmanager
def _tidy_if_stopped() -> Iterator[None]:
    """`kill` then acts as Ctrl-C does, which leaves no half-written file."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)


@contextmanager
def progress_line(verb: str) -> Iterator[Callable[[float], None]]:
    """Only on a terminal, so that scripts see nothing of it."""
    shown, is_watched = "", sys.stderr.isatty()

    def report(share: float) -> None:
        nonlocal shown
        if is_watched and shown != (text := f"{verb}: {int(share * 100)}%"):
            shown = text
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """Words from a file or a user must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
