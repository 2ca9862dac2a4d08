"""The manual's Caddyfile, in the real Caddy. It listens on loopback, without HTTPS or its admin endpoint."""

import http.client
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import closing, contextmanager

import pytest

from boxcars.server import _KEEP_ALIVE_SECONDS
from tests.screen import soup
from tests.server import Server, free_port
from tests.visitors import ROOT, Table, Visitor, eventually

CADDYFILE = re.search(r"```caddyfile\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
CADDYS_KEEP_ALIVE_SECONDS = 120
UVICORNS_KEEP_ALIVE_SECONDS = 5
TOKEN = "kept-out-of-every-log-0123456789"

needs_caddy = pytest.mark.skipif(not (shutil.which("caddy") or os.environ.get("CI")), reason="needs Caddy")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def caddy(folder, upstream_port):
    """Its address. What it prints goes to `caddy.log` in the folder."""
    port = free_port()
    text = CADDYFILE.replace("{\n", "{\nadmin off\nauto_https off\n", 1)
    text = text.replace("127.0.0.1:8000", f"127.0.0.1:{upstream_port}")
    text = text.replace("boxcars.example.org {", f"http://127.0.0.1:{port} {{\nbind 127.0.0.1")
    assert "bind" in text and f":{upstream_port}" in text
    (folder / "Caddyfile").write_text(text)
    with (folder / "caddy.log").open("w") as log:
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
        process = subprocess.Popen(["caddy", "run"], cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        eventually(lambda: is_listening(port) or process.poll() is not None)
        assert process.poll() is None, (folder / "caddy.log").read_text()
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    table = Table(Server(tmp_path_factory.mktemp("behind-caddy"), migrated=True))
    with table.server:
        yield table
    assert table.server.complaints == ""


@needs_caddy
def test_rolls_streams_and_refusals_pass_through(table, tmp_path):
    with caddy(tmp_path, table.server.port) as url, Visitor(url, table.made["gm"]) as gm:
        with Visitor(url, table.made["player"]) as player, player.pulses(table.home) as pulses:
            first = next(pulses)
            table.screen(gm).roll()
            assert next(pulses) != first
        refusal = gm.post(f"{table.home}play/note/", {"text": "x" * 3_000_000})
    assert (refusal.status_code, soup(refusal).h1.text) == (413, "That is too large")


@needs_caddy
def test_its_log_holds_no_token_while_boxcars_is_away(tmp_path):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with caddy(tmp_path, unanswered.getsockname()[1]) as url, Visitor(url, {"boxcars_session": TOKEN}) as visitor:
            headers = {"Referer": f"{url}/seat/{TOKEN}/", "HX-Current-URL": f"{url}/table/{TOKEN}/"}
            assert visitor.get(f"/join/{TOKEN}/", headers=headers).status_code == 502
            eventually(lambda: "connection refused" in (tmp_path / "caddy.log").read_text())
    assert TOKEN not in (tmp_path / "caddy.log").read_text()


def test_an_idle_connection_is_left_for_the_proxy_to_close(table):
    assert _KEEP_ALIVE_SECONDS > CADDYS_KEEP_ALIVE_SECONDS
    with closing(http.client.HTTPConnection("127.0.0.1", table.server.port)) as connection:
        for pause in (0, UVICORNS_KEEP_ALIVE_SECONDS + 0.5):
            time.sleep(pause)
            connection.request("GET", "/healthz")
            assert connection.getresponse().read() == b"ok\n"
