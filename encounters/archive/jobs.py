"""Exports and imports that outlast a request. Each keeps its state in a folder, so any process can answer for it."""

import logging
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self

import msgspec
from django.db import DatabaseError, connections

from campaigns.keys import is_key, new_key
from encounters.archive.exporting import Report
from encounters.archive.files import clear_old_work, work_folder
from encounters.archive.records import BadArchive

PATIENCE_SECONDS = 2.0  # work that is done by then needs no progress page
REPORT_SECONDS = 0.5
SILENT_SECONDS = 90  # after which its process must have been stopped


class Phase(StrEnum):
    WORKING = "working"
    DONE = "done"
    FAILED = "failed"


class State(msgspec.Struct, frozen=True):
    phase: Phase = Phase.WORKING
    percent: int = 0
    message: str = ""
    campaign_id: int = 0


@dataclass(frozen=True)
class Job:
    """`purpose` says whose it is, and is part of the folder's name, so a key opens nothing for anyone else."""

    key: str
    folder: Path

    @classmethod
    def new(cls, purpose: str, key: str = "") -> Self:
        """Raises FileExistsError if there is one with that key."""
        clear_old_work()
        key = key or new_key()
        job = cls(key, _folder(purpose, key))
        job.folder.mkdir()
        job._save(State())
        return job

    @classmethod
    def find(cls, purpose: str, key: str) -> Self | None:
        job = cls(key, _folder(purpose, key))
        return job if is_key(key) and job._state_file.exists() else None

    @property
    def archive(self) -> Path:
        return self.folder / "archive"

    @property
    def state(self) -> State:
        state = self._last_saved()
        if state.phase is Phase.WORKING and time.time() - self._state_file.stat().st_mtime > SILENT_SECONDS:
            return State(Phase.FAILED, message="The server was stopped before it had finished. Try again.")
        return state

    def start(self, work: Callable[[Report], State]) -> None:
        in_background(lambda: self._run(work))

    @property
    def _state_file(self) -> Path:
        return self.folder / "state.json"

    def _run(self, work: Callable[[Report], State]) -> None:
        last = time.monotonic()

        def report(share: float) -> None:
            nonlocal last
            if time.monotonic() - last > REPORT_SECONDS:
                self._save(State(percent=int(share * 100)))
                last = time.monotonic()

        try:
            outcome = work(report)
        except BadArchive as refusal:
            outcome = State(Phase.FAILED, message=str(refusal))
        except (OSError, DatabaseError) as error:
            outcome = State(Phase.FAILED, message=storage_trouble(error))
        except Exception:
            logging.getLogger(__name__).exception("An export or import failed")
            outcome = State(Phase.FAILED, message="Something went wrong. The server's console has the details.")
        with suppress(FileNotFoundError):  # its campaign was deleted meanwhile, and the folder with it
            self._save(outcome)

    def _save(self, state: State) -> None:
        """Adds a line, because Windows won't replace a file that a progress page is reading."""
        with self._state_file.open("ab") as file:
            file.write(b"\n" + msgspec.json.encode(state))

    def _last_saved(self) -> State:
        for line in reversed(self._state_file.read_bytes().splitlines()):
            with suppress(msgspec.DecodeError):  # it is still being written
                return msgspec.json.decode(line, type=State)
        return State()


def storage_trouble(error: OSError | DatabaseError) -> str:
    return f"The server couldn't store it: {getattr(error, 'strerror', None) or error}."


def in_background(work: Callable[[], None]) -> None:
    """Returns when it is done, or has proved to be long. It doesn't keep the server from stopping."""

    def run() -> None:
        try:
            work()
        finally:
            connections.close_all()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(PATIENCE_SECONDS)


def discard_all(purpose: str) -> None:
    for folder in work_folder().glob(f"{purpose}.*"):
        shutil.rmtree(folder, ignore_errors=True)


def _folder(purpose: str, key: str) -> Path:
    return work_folder() / f"{purpose}.{key}"
