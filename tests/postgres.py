"""PostgreSQL for tests. `python -m tests.postgres COMMAND…` runs a command with a private cluster as DATABASE_URL."""

import atexit
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

URL = url if (url := os.environ.get("DATABASE_URL", "")).startswith("postgres") else ""

needed = pytest.mark.skipif(not URL, reason="needs PostgreSQL: python -m tests.postgres pytest")


def connect(url):
    return psycopg.connect(url, autocommit=True)


@cache
def database_for(owner, copy_of=""):
    """The URL of a new database, which is dropped at exit. It is empty, or a copy of the one at that URL."""
    name = f"test_boxcars_{uuid4().hex}"
    template = f" TEMPLATE {urlsplit(copy_of).path.lstrip('/')}" if copy_of else ""
    _administer(f"CREATE DATABASE {name}{template}")
    atexit.register(_administer, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
    parts = urlsplit(URL)
    return f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"


def _administer(statement):
    with connect(URL) as database:
        database.execute(statement)


def program(name):
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    found = debian[-1] if debian else shutil.which(name)
    assert found, f"No {name}: install PostgreSQL (on Debian, `apt-get install postgresql`)."
    return str(found)


class Cluster:
    """In a temporary folder, and reached only by a socket there."""

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="boxcars-pg-"))
        self.url = f"postgresql://boxcars@/postgres?host={self.folder}"
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        try:
            if self.user:
                shutil.chown(self.folder, self.user)
            self._run("initdb", "--username=boxcars", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-c listen_addresses= -c unix_socket_directories={self.folder} -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def _run(self, name, *words):
        command = [program(name), "--pgdata", self.folder / "data", *words]
        environment = {"PATH": os.environ["PATH"]}
        done = subprocess.run(command, user=self.user, cwd=self.folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def _leave(number, frame):
    """Once: a second signal must not interrupt stopping the cluster."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit(128 + number)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, _leave)
    signal.signal(signal.SIGTERM, _leave)
    with Cluster() as cluster:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.url})
    sys.exit(status)
