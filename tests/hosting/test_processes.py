"""Several processes on one database."""

import os
import signal
import socket
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.urls import reverse

from campaigns.lookout import POLL_WHILE_LISTENING_SECONDS
from tests import postgres
from tests.screen import Screen
from tests.server import Server, migrated_database
from tests.visitors import Table, at_once, eventually, send

SHARED_KEY = {"BOXCARS_SECRET_KEY": "a key that both hosts were given, long enough to pass for a real one"}
# Any later, and it was the slow comparison that found it, not a notice.
PROMPTLY = POLL_WHILE_LISTENING_SECONDS / 2


def two_hosts(folder, url, *flags):
    """Each with a data folder of its own if they share PostgreSQL, which is all that they then share."""
    environment = SHARED_KEY | {"DATABASE_URL": url}
    return [Server(folder / (name if url else "both"), *flags, environment=environment) for name in ("one", "two")]


def assert_each_roll_arrives(screen, pulses):
    for _ in range(3):
        assert screen.roll().response.status_code == 200
        began = time.monotonic()
        assert next(pulses)["version"]
        assert time.monotonic() - began < PROMPTLY


def test_a_player_on_one_process_follows_a_gm_on_another(tmp_path):
    first, second = two_hosts(tmp_path, migrated_database(tmp_path / "both"))
    table = Table(first)
    with first, second, table.visitor("gm") as gm, table.visitor("player", second) as player:
        screen = table.screen(gm)
        with player.pulses(table.home) as pulses:
            next(pulses)
            assert_each_roll_arrives(screen, pulses)
            assert Screen(player, table.home).page.select_one(".entry")["id"] == screen.page.select_one(".entry")["id"]
            assert gm.get(f"{table.home}live/").json()["here"] == 1
            with table.visitor("gm", second) as same_gm:
                assert table.screen(same_gm).roll().newest == table.screen(gm).newest
            assert gm.post(f"{table.home}delete/", {"name": "The Long Ford"}).status_code == 302
            assert len(list(pulses)) <= 1  # the last roll's, and then the stream ends
    assert first.complaints == second.complaints == ""


def test_a_stage_crosses_processes_and_so_does_a_removal(tmp_path):
    first, second = two_hosts(tmp_path, migrated_database(tmp_path / "both"))
    table = Table(first)
    with first, second, table.visitor("gm") as gm, table.visitor("player", second) as player:
        screen = table.screen(gm)
        with player.pulses(table.home, query="?stage=") as pulses:
            next(pulses)
            for _ in range(3):
                assert screen.roll().page.select_one(".entry")["id"] in next(pulses)["stage"]
            [(seat,)] = first.sql("SELECT key FROM campaigns_seat")
            assert gm.post(reverse("seat-remove", args=[1, seat])).status_code == 302
            assert list(pulses) == []
    assert first.complaints == second.complaints == ""


def test_one_turn_played_on_two_processes_at_once_is_played_once(tmp_path):
    hosts = two_hosts(tmp_path, migrated_database(tmp_path / "both"))
    table = Table(hosts[0])
    with hosts[0], hosts[1], ExitStack() as stack:
        clients = [stack.enter_context(table.visitor("gm", host)) for host in hosts * 4]
        table.screen(clients[0]).roll()  # initiative
        for _ in range(3):
            before, screens = table.log(), [table.screen(client) for client in clients]
            forms = [screen.form_data() for screen in screens]
            statuses = at_once(screens, forms)
            assert sorted(statuses) == [200] + [422] * 7
            assert table.log() == before + forms[statuses.index(200)]["once"]
    table.assert_log_adds_up()


def test_hosts_that_start_together_migrate_and_add_the_examples_once(tmp_path):
    servers = two_hosts(tmp_path, postgres.database_for(tmp_path) if postgres.URL else "", "--demo")
    with ExitStack() as stack:
        for server in servers:
            stack.callback(server.launch().stop)
        for server in servers:
            server.wait_until_ready()
    for rows in ("SELECT example FROM campaigns_campaign", "SELECT app, name FROM django_migrations"):
        found = servers[0].sql(rows)
        assert found and len(found) == len(set(found))
    assert servers[0].sql("SELECT username FROM auth_user") == [("gm",)]


@postgres.needed
def test_pages_and_notices_survive_a_database_restart(tmp_path):
    with postgres.Cluster() as cluster:
        first, second = two_hosts(tmp_path, cluster.url)
        table = Table(first)
        with first, second, table.visitor("gm") as gm, table.visitor("player", second) as player:
            screen = table.screen(gm)
            with player.pulses(table.home, within=60) as pulses:
                next(pulses)
                assert_each_roll_arrives(screen, pulses)
                cluster.stop()
                refused = send(screen, screen.form_data())
                assert refused.status_code == 503 and refused.text.startswith("The database doesn't answer")
                cluster.start()
                assert_each_roll_arrives(screen, pulses)
            table.assert_log_adds_up()
    assert "Traceback" not in first.complaints + second.complaints


def workers_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return {int(child) for child in children if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes()}


def is_listening(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) == 0


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="needs Linux")
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_workers_share_a_port_are_replaced_and_stop_with_their_parent(tmp_path, how):
    table = Table(server := Server(tmp_path, "--workers", "2", migrated=True))
    with server, table.visitor("gm") as gm, table.visitor("player") as player:
        eventually(lambda: len(workers_of(server)) == 2)
        if how == signal.SIGTERM:
            os.kill(killed := min(workers_of(server)), signal.SIGKILL)
            eventually(lambda: len(workers_of(server) - {killed}) == 2)
        with player.pulses(table.home) as pulses:
            next(pulses)
            assert_each_roll_arrives(table.screen(gm), pulses)
            server.stop(how)
            assert list(pulses) == []
        eventually(lambda: not is_listening(server))
    assert server.process.returncode == (0 if how == signal.SIGTERM else -how)
    assert "Traceback" not in server.complaints
