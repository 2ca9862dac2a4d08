"""Commands that are killed at the worst moment, or can't write to the data folder."""

import signal
import subprocess
import sys

import pytest

from encounters.archive.files import written_aside
from tests.fixtures import unpack_database
from tests.server import Server

KILLED_BEFORE_RECORDING = """
from django.db.migrations.recorder import MigrationRecorder
record = MigrationRecorder.record_applied
MigrationRecorder.record_applied = lambda self, app, name: stop() if app == "sessions" else record(self, app, name)
"""
IN_SEPARATE_COMMITS = """
from boxcars.management.commands.migrate import Command
del Command.migration_progress_callback
"""
KILLED_BEFORE_RENAMING = "startup.open_database(); os.fsync = lambda file: stop()"


def interrupted(server, arrangement, how, *words):
    """The exit status of a command that signals itself where the arrangement calls `stop`."""
    code = (
        "import os, signal, sys; from boxcars import cli, startup; startup.start_django()\n"
        f"stop = lambda: signal.raise_signal({int(how)})\n{arrangement}\nsys.exit(cli.main())"
    )
    return subprocess.run([sys.executable, "-c", code, *words], env=server.environment).returncode


@pytest.fixture
def server(tmp_path):
    unpack_database(tmp_path / "data")
    return Server(tmp_path / "data")


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "shelf").mkdir()
    return tmp_path / "shelf"


def test_a_killed_migration_leaves_nothing_of_itself(tmp_path):
    server = Server(tmp_path)
    assert interrupted(server, KILLED_BEFORE_RECORDING, signal.SIGKILL, "campaigns") == -signal.SIGKILL
    server.sql("CREATE TABLE django_session (id integer)")  # fails if the table is there
    server.sql("DROP TABLE django_session")
    assert server.command("campaigns").returncode == 0


def test_tables_that_a_first_start_made_and_never_recorded_are_taken_over(tmp_path):
    server = Server(tmp_path)
    interrupted(server, IN_SEPARATE_COMMITS + KILLED_BEFORE_RECORDING, signal.SIGKILL, "campaigns")
    assert server.sql("SELECT * FROM django_session") == []
    assert server.command("campaigns").returncode == 0


def test_the_next_backup_clears_away_what_a_killed_one_left(server, shelf):
    interrupted(server, KILLED_BEFORE_RENAMING, signal.SIGKILL, "backup", shelf / "monday")
    assert list(shelf.glob("*.partial"))
    assert server.command("backup", shelf / "tuesday").returncode == 0
    assert list(shelf.iterdir()) == [shelf / "tuesday"]


def test_a_file_that_is_still_being_written_is_not_cleared_away(server, shelf):
    with written_aside(shelf / "slow") as draft:
        draft.write_text("whole")
        with written_aside(shelf / "quick"):
            assert server.command("backup", shelf / "other").returncode == 0
    assert (shelf / "slow").read_text() == "whole"
    assert sorted(path.name for path in shelf.iterdir()) == ["other", "quick", "slow"]


@pytest.mark.parametrize("words", [["backup"], ["export", "1"]])
def test_a_command_that_is_asked_to_stop_leaves_nothing(server, shelf, words):
    assert interrupted(server, KILLED_BEFORE_RENAMING, signal.SIGTERM, *words, shelf / "out") == 130
    assert list(shelf.iterdir()) == []


def test_an_export_blames_the_folder_that_is_at_fault(server, shelf):
    assert "Can't export to" in server.command("export", 1, shelf / "missing/out").stderr
    (server.folder / "transfers").rmdir()
    (server.folder / "transfers").write_text("in the way, since permissions don't bind root")
    complaint = server.command("export", 1, shelf / "out").stderr
    assert f"the data folder, {server.folder}" in complaint and str(shelf) not in complaint
