"""The installed command, in real processes."""

import httpx
import pytest

from boxcars.database import wal_is_safe
from tests.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--demo") as running:
        yield running


def test_it_serves_pages_static_files_and_health(server):
    assert server.sign_in_link.startswith(f"{server.url}/sign-in/")
    for path in ("/healthz", "/static/css/base.css", "/static/django_htmx/htmx-2.min.js", "/sign-in/"):
        assert httpx.get(server.url + path, trust_env=False).status_code == 200
    assert "Nothing here" in httpx.get(f"{server.url}/no-such-page/", trust_env=False).text


def test_style_sheets_are_joined_and_comments_dropped(server, pytestconfig):
    def get(path, **headers):
        return httpx.get(f"{server.url}/static/{path}", headers=headers, trust_env=False)

    joined = get("css/cards.log.css")
    assert joined.text == get("css/cards.css").text + get("css/log.css").text and "/*" not in joined.text
    assert get("css/cards.log.css", **{"If-None-Match": joined.headers["ETag"]}).status_code == 304
    assert {get(path).status_code for path in ("css/log.log.css", "css/log.none.css", "js/page.keys.js")} == {404}
    for path in (pytestconfig.rootpath / "static/js").glob("*.js"):
        sent = get(f"js/{path.name}").text.splitlines()
        assert len(sent) == len(path.read_text().splitlines())
        # A string that ran over lines, or was cut at a "//", would be changed by it.
        assert not [line for line in sent if line.count("`") % 2], path.name


def test_static_files_are_compressed_and_pages_are_not(server):
    replies = [httpx.get(server.url + path, trust_env=False) for path in ("/static/css/base.css", "/sign-in/")]
    assert [reply.headers.get("Content-Encoding") for reply in replies] == ["gzip", None]


def test_a_busy_port_gets_a_plain_message(server):
    second = server.command("--port", server.port)
    assert second.returncode == 1
    assert second.stderr.startswith(f"Port {server.port} is in use.")


def test_sign_in_prints_a_new_link_to_the_running_server(server):
    link = server.command("sign-in").stdout.removeprefix("Sign in: ").strip()
    assert link != server.sign_in_link
    assert httpx.get(link, trust_env=False).status_code == 200


def test_a_restart_keeps_the_secret_key_and_adds_no_example_twice(server):
    key = (server.folder / "secret-key").read_text()
    server.restart()
    assert (server.folder / "secret-key").read_text() == key
    assert [line.split("\t")[0] for line in server.command("campaigns").stdout.splitlines()] == list("12345")


@pytest.mark.parametrize(
    ("version", "is_safe"),
    [
        ((3, 40, 1), False),
        ((3, 44, 6), True),
        ((3, 45, 0), False),
        ((3, 50, 7), True),
        ((3, 51, 2), False),
        ((3, 51, 3), True),
    ],
)
def test_the_write_ahead_log_is_used_only_where_it_is_safe(version, is_safe):
    assert wal_is_safe(version) is is_safe
