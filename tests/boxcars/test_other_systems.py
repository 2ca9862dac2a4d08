"""What Windows and macOS do differently, simulated from their documentation."""

import asyncio
import errno
import io
import socket
import sys
from types import SimpleNamespace

import pytest
from django.db.utils import ConnectionHandler

from boxcars import server
from boxcars.cli import main
from boxcars.commands import campaigns as campaigns_command
from boxcars.data_folder import data_folder
from boxcars.database import database_settings
from boxcars.startup import CommandFailed
from campaigns import addresses
from tests.making import make_campaign


@pytest.fixture
def run_on(monkeypatch):
    """Only our own modules are told, since a library would go on to import what that system has."""

    def pretend(platform):
        for module in ("boxcars.server", "boxcars.commands.serve"):
            monkeypatch.setattr(f"{module}.sys", SimpleNamespace(platform=platform))

    return pretend


@pytest.fixture
def lenient_ports(monkeypatch):
    """A port is in use only on the very same address, where Linux also counts 0.0.0.0 against every other."""
    owners = {}

    class Socket(socket.socket):
        def bind(self, address):
            if address in owners and owners[address].fileno() != -1:
                raise OSError(errno.EADDRINUSE, "Address already in use")
            owners[address] = self

        def listen(self):
            pass

    monkeypatch.setattr(socket, "socket", Socket)


@pytest.mark.parametrize("platform", ["win32", "darwin"])
@pytest.mark.parametrize(("first", "second"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_a_port_is_in_use_with_or_without_lan(run_on, lenient_ports, platform, first, second):
    run_on(platform)
    with server.listen(first, 8000):
        with pytest.raises(CommandFailed, match="Port 8000 is in use"):
            server.listen(second, 8000)
        server.listen(second, 8001).close()
    server.listen(second, 8000).close()


def test_on_windows_the_loop_is_a_selector_that_is_kept_within_its_limit(run_on, monkeypatch):
    run_on("win32")
    monkeypatch.setattr("uvicorn.loops.asyncio.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(asyncio, "ProactorEventLoop", object, raising=False)
    configs = []
    monkeypatch.setattr(server.Server, "run", lambda self, sockets: configs.append(self.config))
    monkeypatch.setattr(server.uvicorn.Config, "configure_logging", lambda self: None)
    with socket.socket() as listener:
        server.serve_on(listener)
    assert configs[0].get_loop_factory() is asyncio.SelectorEventLoop
    assert configs[0].limit_concurrency < 512


def test_on_windows_workers_are_refused_before_anything_starts(run_on, monkeypatch, capsys):
    run_on("win32")
    monkeypatch.setattr("boxcars.commands.serve.listen", lambda *address: pytest.fail("It listened."))
    assert main(["serve", "--workers", "2"]) == 1
    assert "Leave out --workers" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("is_terminal", "printed"),
    [(False, "Jiří 龍".encode()), (True, b"Ji\\u0159\xed \\u9f8d")],
    ids=["file", "terminal"],
)
def test_a_name_outside_the_code_page_is_printed(gm, monkeypatch, is_terminal, printed):
    make_campaign(gm, name="Jiří 龍")
    monkeypatch.setattr(campaigns_command, "open_database", lambda: None)
    output = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    output.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stdout", output)
    assert main(["campaigns"]) == 0
    assert printed in output.buffer.getvalue()


def test_sqlite_asks_macos_to_flush_the_drive(tmp_path, monkeypatch, django_db_blocker):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    database = ConnectionHandler({"default": database_settings(tmp_path)})["default"]
    with django_db_blocker.unblock(), database.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
    database.close()


def test_the_data_is_kept_in_the_users_own_folder(tmp_path, monkeypatch):
    for name in ("BOXCARS_DATA", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    folder = data_folder()
    assert folder.is_dir() and folder.is_relative_to(tmp_path) and folder.name == "boxcars"


def likeliest(monkeypatch, found):
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    ranked = addresses.network_addresses()
    assert sorted(ranked) == sorted(found.values())  # the GM can still pick any
    return ranked[0]


@pytest.mark.parametrize(
    "name",
    [
        "Hyper-V Virtual Ethernet Adapter #2",  # also WSL's
        "VMware Virtual Ethernet Adapter for VMnet8",
        "VirtualBox Host-Only Ethernet Adapter",
        "TAP-Windows Adapter V9",
        "TAP-NordVPN Windows Adapter V9",
        "WireGuard Tunnel",
        "OpenVPN Data Channel Offload",
        "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter for Windows x64",
        "utun4",
        "bridge100",
        "vnic0",
        "ppp0",
    ],
)
@pytest.mark.parametrize("real", ["Broadcom 802.11ac Network Adapter", "en0"])
def test_an_invite_prefers_the_wifi_to_a_virtual_machine_or_vpn(monkeypatch, real, name):
    assert likeliest(monkeypatch, {name: "192.168.56.2", real: "10.0.0.7"}) == "10.0.0.7"


def test_an_invite_finds_the_wifi_behind_a_virtual_switch(monkeypatch):
    found = {"VMware Virtual Ethernet Adapter": "192.168.117.1", "Hyper-V Virtual Ethernet Adapter": "192.168.2.30"}
    assert likeliest(monkeypatch, found) == "192.168.2.30"
