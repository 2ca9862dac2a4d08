"""A real server with --public-url, and a proxy on loopback that stands for a tunnel which ends HTTPS."""

import re
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from tests.screen import fields_of, soup
from tests.server import Server
from tests.visitors import messages_of

PUBLIC = "https://table.test"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("proxied"), "--public-url", f"{PUBLIC}:443/", migrated=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as spare:
        server.port = spare.server_port
    with server:
        yield server
    assert server.complaints == ""


@pytest.fixture(scope="module")
def proxy(server):
    class Forward(BaseHTTPRequestHandler):
        def do_GET(self):
            headers = dict(self.headers) | {"Host": "table.test", "X-Forwarded-Proto": "https"}
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with upstream.stream(self.command, self.path, headers=headers, content=body) as reply:
                self.send_response_only(reply.status_code)
                for name, value in reply.headers.multi_items():
                    if name not in ("transfer-encoding", "connection"):
                        self.send_header(name, value)
                self.end_headers()
                for chunk in reply.iter_raw():
                    self.wfile.write(chunk)

        do_POST = do_GET

    upstream = httpx.Client(base_url=server.url, trust_env=False, timeout=30)
    upstream.cookies.jar.set_cookie = lambda cookie: None
    with upstream, ThreadingHTTPServer(("127.0.0.1", 0), Forward) as forwarding:
        threading.Thread(target=forwarding.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{forwarding.server_port}"
        forwarding.shutdown()


class Visitor:
    """Sends what a browser at the public address would."""

    def __init__(self, proxy):
        self.proxy, self.cookies = proxy, {}
        self.client = httpx.Client(trust_env=False, timeout=30)

    @property
    def headers(self):
        return {"Origin": PUBLIC, "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def visit(self, address, data=None, **headers):
        self.path = urlsplit(address).path
        method, token = ("GET", {}) if data is None else ("POST", {"X-CSRFToken": self.cookies["boxcars_csrf"]})
        reply = self.client.request(method, self.proxy + self.path, data=data, headers=self.headers | token | headers)
        for cookie in reply.headers.get_list("set-cookie"):
            assert "; Secure" in cookie
            self.cookies.update([cookie.split(";")[0].split("=", 1)])
        return self.visit(reply.headers["location"]) if reply.is_redirect else reply


@pytest.fixture(scope="module")
def gm(server, proxy):
    gm = Visitor(proxy)
    gm.visit(server.sign_in_link)
    gm.visit(server.sign_in_link, {})
    gm.visit("/campaigns/new/", {"name": "Far Away", "start": "risus/Classic"})
    gm.home = gm.path
    return gm


def seated(gm, name):
    link = soup(gm.visit(f"{gm.home}players/invite/")).select_one("#link")["value"]
    assert link.startswith(f"{PUBLIC}/join/")
    player = Visitor(gm.proxy)
    form = fields_of(soup(player.visit(link)).select_one("form"))
    assert player.visit(player.path, form | {"name": name}).status_code == 200 and player.path == gm.home
    return player


def test_another_site_cant_post(gm):
    assert gm.visit(f"{gm.home}sessions/start/", {}, Origin="https://elsewhere.test").status_code == 403


def test_a_stream_tells_of_open_changes_only_and_ends_on_removal(gm):
    player = seated(gm, "Pat")
    with player.client.stream("GET", f"{gm.proxy}{gm.home}live/stream/", headers=player.headers) as stream:
        pulses = messages_of(stream)
        first = next(pulses)
        gm.visit(f"{gm.home}play/note/", {"text": "A trap", "secret": "on"})
        gm.visit(f"{gm.home}play/note/", {"text": "A door"})
        assert first != next(pulses) == player.visit(f"{gm.home}live/").json()
        gm.visit(re.search(r'action="([^"]+/remove/)"', gm.visit(f"{gm.home}players/").text)[1], {})
        assert list(pulses) == []


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="counts threads through /proc")
def test_streams_hold_no_thread_or_connection_and_dont_delay_shutdown(server, gm):
    process = Path(f"/proc/{server.process.pid}")
    player = seated(gm, "Sam")
    with ExitStack() as stack:
        url, streams = f"{server.url}{gm.home}live/stream/", []
        for _ in range(30):
            streams.append(stack.enter_context(player.client.stream("GET", url, headers=player.headers)).iter_lines())
            assert next(streams[-1]).startswith("data: ")
        assert len(list((process / "task").iterdir())) < 15
        assert sum(".sqlite" in str(file.resolve()) for file in (process / "fd").iterdir()) < 8
        server.stop()
        for lines in streams:
            list(lines)  # raises unless the reply was ended properly
