"""Files that are either whole or not there, and room to work in."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from encounters.archive._drafts import draft_in

KEPT_SECONDS = 24 * 60 * 60


@contextmanager
def written_aside(target: Path, durable: bool = True) -> Iterator[Path]:
    """An empty file that only its owner can read. It takes the target's place if the block succeeds."""
    with draft_in(target.parent) as draft:
        yield draft
        if durable:
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
        draft.replace(target)


def work_folder() -> Path:
    """In the data folder, where every process finds it, and not in a temporary one that may be kept in memory."""
    folder: Path = settings.DATA_FOLDER / "transfers"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def clear_old_work() -> None:
    for folder in work_folder().iterdir():
        with suppress(FileNotFoundError):  # another process is doing the same
            if time.time() - folder.stat().st_mtime > KEPT_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
