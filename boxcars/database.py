"""Which database to use, and how to connect to it."""

import os
import sqlite3
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

PATIENCE_SECONDS = 10  # for a lock or a connection, before the user is told
POOL_SIZE = 10  # for each process


def database_settings(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return _sqlite(folder / "boxcars.sqlite3", {})
    try:
        parsed = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        parsed = {}  # its message could repeat the password
    options: Any = parsed.get("OPTIONS", {})
    if parsed.get("ENGINE") == "django.db.backends.sqlite3":
        return _sqlite(Path(str(parsed["NAME"])), options)
    if parsed.get("ENGINE") == "django.db.backends.postgresql" and parsed["NAME"]:
        return parsed | {"OPTIONS": _postgresql_options() | options}
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME, with any sign in the password "
        "percent-encoded. Leave it unset for SQLite."
    )


def wal_is_safe(version: tuple[int, ...]) -> bool:
    """Older SQLite can corrupt a database when it resets the write-ahead log."""
    return version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)


def _sqlite(path: Path, options: dict[str, Any]) -> dict[str, Any]:
    journal = "WAL" if wal_is_safe(sqlite3.sqlite_version_info) else "TRUNCATE"
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # A deferred transaction that later writes fails at once, instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": options.get("timeout", PATIENCE_SECONDS),
            # Without fullfsync, macOS leaves a commit in the drive's cache. Other systems ignore it.
            "init_command": f"PRAGMA fullfsync=ON; PRAGMA journal_mode={journal}; PRAGMA synchronous=FULL",
        },
    }


def _postgresql_options() -> dict[str, Any]:
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, but its driver isn't installed. "
            "Install Boxcars with its postgres extra: boxcars[postgres]."
        )
    return {
        "pool": {
            "min_size": 1,
            "max_size": POOL_SIZE,
            "timeout": PATIENCE_SECONDS,
            # The pool's pauses between attempts double, so a long series would outlast the outage by minutes.
            "reconnect_timeout": 3,
        },
        "connect_timeout": PATIENCE_SECONDS,
        "options": f"-c lock_timeout={PATIENCE_SECONDS}s",
        # A host that vanishes closes nothing, and the connection that listens for notices would wait for hours.
        "keepalives_idle": 30,
        "keepalives_interval": 10,
        "keepalives_count": 3,
    }
