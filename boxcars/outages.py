"""Saying plainly that the database is locked, full, read-only or out of reach."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from enum import Enum

from django.db import Error, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from boxcars.errors import error_page

logger = logging.getLogger(__name__)


class Outage(Enum):
    LOCKED = "The database is busy", "Another program may be holding it. Try again in a moment."
    FULL = "The server's disk is full or failing", "Free some space on it, then try again."
    READ_ONLY = "The database is read-only", "Whoever runs the server must let it write again."
    DAMAGED = "The database is damaged", "Whoever runs the server should stop it and restore a backup."
    AWAY = "The database doesn't answer", "It may be restarting. Try again in a moment."


_BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: Outage.LOCKED,
    sqlite3.SQLITE_LOCKED: Outage.LOCKED,
    sqlite3.SQLITE_FULL: Outage.FULL,
    sqlite3.SQLITE_IOERR: Outage.FULL,
    sqlite3.SQLITE_READONLY: Outage.READ_ONLY,
    sqlite3.SQLITE_CORRUPT: Outage.DAMAGED,
    sqlite3.SQLITE_NOTADB: Outage.DAMAGED,
    sqlite3.SQLITE_CANTOPEN: Outage.AWAY,
}
# By SQLSTATE, or by its class: the first two characters.
_BY_POSTGRESQL_CODE = {
    "55P03": Outage.LOCKED,
    "57014": Outage.LOCKED,
    "40": Outage.LOCKED,
    "53100": Outage.FULL,
    "58030": Outage.FULL,
    "25006": Outage.READ_ONLY,
    "XX001": Outage.DAMAGED,
    "XX002": Outage.DAMAGED,
    "08": Outage.AWAY,
    "53": Outage.AWAY,
    "57": Outage.AWAY,
}


def outage_behind(error: BaseException) -> Outage | None:
    """None for anything that is a fault of our own."""
    if not isinstance(error, Error):
        return None
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return _BY_SQLITE_CODE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    if state := getattr(cause, "sqlstate", None):
        return _BY_POSTGRESQL_CODE.get(state) or _BY_POSTGRESQL_CODE.get(state[:2])
    return Outage.AWAY if isinstance(error, OperationalError | InterfaceError) else None


class OutageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            response = self.get_response(request)
        except asyncio.CancelledError:  # the browser has left, and asyncio would print this as a fault
            response = HttpResponse(status=499)
        # Django keeps a connection until the reply is sent, so a few stalled readers could empty the pool.
        if connection.vendor == "postgresql":
            _let_go()
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        outage = outage_behind(error)
        if outage is None:
            return None
        title, advice = outage.value
        logger.error("%s: %s", title, error)
        _let_go()
        # It may have struck after the commit, so "nothing was saved" could be untrue.
        return error_page(request, 503, title, f"{advice} Nothing is half-saved, and a roll sent again counts once.")


def _let_go() -> None:
    if not connection.in_atomic_block:
        connection.close()
