"""A real `boxcars serve`, in a process and a data folder of its own."""

import atexit
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from tests import postgres


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """When the suite runs on PostgreSQL it has a database of its own there, unless its folder holds an SQLite one.

    With `migrated`, that database begins as a copy of an empty one, which spares the seconds that a first start takes.
    """

    def __init__(self, folder, *flags, environment=None, migrated=False):
        self.folder, self.flags, self.port = Path(folder), flags, 0
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("BOXCARS_")}
        inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of many starts would compile everything again
        own = {"BOXCARS_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "boxcars.settings", **(environment or {})}
        self.folder.mkdir(parents=True, exist_ok=True)
        if migrated:
            assert "DATABASE_URL" not in own
            own["DATABASE_URL"] = migrated_database(self.folder)
        elif "DATABASE_URL" not in own:
            on_postgresql = postgres.URL and not (self.folder / "boxcars.sqlite3").exists()
            own["DATABASE_URL"] = postgres.database_for(self.folder) if on_postgresql else ""
        self.environment = inherited | own

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def complaints(self):
        return (self.folder / "stderr.txt").read_text()

    def start(self):
        """On the same port as before, if it has run before."""
        return self.launch().wait_until_ready()

    def launch(self):
        command = [sys.executable, "-m", "boxcars", "serve", "--port", str(self.port), *self.flags]
        with (self.folder / "stderr.txt").open("a") as errors:
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        return self

    def wait_until_ready(self):
        line = next((line for line in self.process.stdout if line.startswith("Sign in: ")), None)
        assert line, self.complaints
        self.sign_in_link = line.removeprefix("Sign in: ").strip()
        self.port = self.port or urlsplit(self.sign_in_link).port
        return self

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(how)
        try:
            self.process.wait(15)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def restart(self):
        self.stop()
        self.start()

    def command(self, *words):
        command = [sys.executable, "-m", "boxcars", *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=120)

    def connect(self):
        """To its database, behind its back, with no transaction open."""
        if (url := self.environment["DATABASE_URL"]).startswith("postgres"):
            return postgres.connect(url)
        return sqlite3.connect(self.folder / "boxcars.sqlite3", isolation_level=None, timeout=30)

    def sql(self, statement):
        with closing(self.connect()) as database:
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else []


@cache
def _migrated_once():
    folder = tempfile.mkdtemp(prefix="boxcars-migrated-")
    atexit.register(shutil.rmtree, folder)
    server = Server(folder)
    done = server.command("campaigns")  # any command that opens the database
    assert done.returncode == 0, done.stderr
    return server


def migrated_database(folder):
    """Makes an empty one for that data folder, and returns its DATABASE_URL."""
    original = _migrated_once()
    folder.mkdir(parents=True, exist_ok=True)
    if postgres.URL:
        return postgres.database_for(folder, copy_of=original.environment["DATABASE_URL"])
    with closing(original.connect()) as source, closing(sqlite3.connect(folder / "boxcars.sqlite3")) as copy:
        source.backup(copy)
    return ""
