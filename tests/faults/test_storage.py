"""A database that is locked, full or read-only. File permissions aren't used, since they don't bind root."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from django.db import OperationalError

from boxcars.outages import Outage, outage_behind
from tests import postgres
from tests.screen import soup, words
from tests.server import Server
from tests.visitors import Table, send

resource = pytest.importorskip("resource")

LONG_TEXT = "The rope creaks. " * 1000


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Its server waits only a moment for a lock."""
    folder = tmp_path_factory.mktemp("storage")
    url = f"sqlite:///{folder}/boxcars.sqlite3?timeout=1"
    if postgres.URL:
        url = f"{postgres.database_for(folder)}&options=-c%20lock_timeout%3D500"
    table = Table(Server(folder, environment={"DATABASE_URL": url}))
    with table.server:
        yield table
    assert "Traceback" not in table.server.complaints
    table.assert_log_adds_up()


@contextmanager
def locked(server):
    with closing(server.connect()) as other_program:
        other_program.execute(
            "BEGIN; SELECT 1 FROM campaigns_campaign FOR UPDATE" if postgres.URL else "BEGIN IMMEDIATE"
        )
        yield


@contextmanager
def full_sqlite(server):
    """Its files can't grow, so a long entry fails in the middle of its commit."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    server.sql("VACUUM")
    [(journal,)] = server.sql("PRAGMA journal_mode")
    size = 32 * 1024 if journal == "wal" else (server.folder / "boxcars.sqlite3").stat().st_size
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def full_postgresql(server):
    """The error of a full disk, raised at the last statement of each change."""
    server.sql(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER no_room AFTER UPDATE OF version ON campaigns_campaign EXECUTE FUNCTION no_room();"
        "CREATE TRIGGER no_room AFTER INSERT ON django_session EXECUTE FUNCTION no_room()"
    )
    try:
        yield
    finally:
        server.sql("DROP FUNCTION no_room CASCADE")


@contextmanager
def read_only_sqlite(server):
    """SQLite won't write to a file whose header asks for a later version of it."""
    server.sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def set_write_version(version):
        with (server.folder / "boxcars.sqlite3").open("r+b", buffering=0) as file:
            header = bytearray(file.read(100))
            was, header[18] = header[18], version
            header[24:28] = header[92:96] = (int.from_bytes(header[24:28]) + 1).to_bytes(4)  # so that it is read again
            file.seek(0)
            file.write(header)
        return was

    usual = set_write_version(3)
    try:
        yield
    finally:
        set_write_version(usual)


@contextmanager
def read_only_postgresql(server):
    with closing(server.connect()) as database:

        def set_read_only(value):
            database.execute(f"ALTER DATABASE {database.info.dbname} SET default_transaction_read_only = {value}")
            database.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid != pg_backend_pid()"
            )

        set_read_only("on")
        try:
            yield
        finally:
            set_read_only("off")


def state(table):
    tables = ("campaigns_campaign", "characters_character", "encounters_fight", "encounters_combatant")
    return table.log(), [table.server.sql(f"SELECT * FROM {name} ORDER BY id") for name in tables]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (locked, "The database is busy"),
        (full_postgresql if postgres.URL else full_sqlite, "The server's disk is full"),
        (read_only_postgresql if postgres.URL else read_only_sqlite, "The database is read-only"),
    ],
)
def test_it_says_so_changes_nothing_and_recovers(table, screen, fault, message):
    before, form = state(table), screen.fill(extras__narration=LONG_TEXT).form_data()
    with fault(table.server):
        notice = send(screen, form)
        page = screen.client.post(screen.address("note"), {"text": LONG_TEXT})
        assert screen.client.get(table.home).status_code == 200
    assert (notice.status_code, notice.headers["Content-Type"]) == (503, "text/plain; charset=utf-8")
    assert notice.text.startswith(message)
    assert page.status_code == 503
    assert words(soup(page).h1).startswith(message)
    assert state(table) == before
    assert send(screen, form).status_code == 200
    assert table.log() == before[0] + form["once"]


@pytest.mark.parametrize(
    "fault", [full_postgresql, read_only_postgresql] if postgres.URL else [full_sqlite, read_only_sqlite]
)
def test_the_health_check_fails_while_nothing_can_be_saved(table, screen, fault):
    sessions = table.server.sql("SELECT * FROM django_session")
    with fault(table.server):
        assert screen.client.get("/healthz").status_code == 503
    assert screen.client.get("/healthz").text == "ok\n"
    assert table.server.sql("SELECT * FROM django_session") == sessions


@pytest.mark.parametrize("command", ["serve --port 0", "sign-in"])
def test_it_refuses_to_start_on_a_read_only_database_in_a_sentence(table, command):
    with (read_only_postgresql if postgres.URL else read_only_sqlite)(table.server):
        done = table.server.command(*command.split())
    assert done.returncode == 1
    assert "readonly" in done.stderr.replace("-", "") and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("script", "outage"),
    [
        ("PRAGMA max_page_count = 2; CREATE TABLE t (x); INSERT INTO t VALUES (zeroblob(99999))", Outage.FULL),
        ("SELECT * FROM no_such_table", None),
    ],
)
def test_an_outage_is_told_from_a_fault_of_our_own(script, outage):
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(OperationalError) as raised:
        try:
            database.executescript(script)
        except sqlite3.Error as error:
            raise OperationalError from error
    assert outage_behind(raised.value) is outage
