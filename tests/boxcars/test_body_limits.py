"""Too much is refused before it is read, and a text is as long as its writer sees it."""

import asyncio
import logging

import httpx
import pytest
from django.urls import reverse

from boxcars.asgi import application
from encounters.archive.container import MEGABYTE
from rulebook.limits import TEXT_LENGTH
from tests.making import make_character
from tests.screen import HTMX, soup, words
from tests.seating import seat_player
from tests.visitors import CSRF_TOKEN, cookies_of

IMPORT = "/campaigns/import/"
on_other_threads = pytest.mark.django_db(transaction=True)


def post(path, megabytes, declared=True, cookies=None, headers=None):
    """The reply, and how many of the megabytes were read."""
    read = 0

    async def body():
        nonlocal read
        while read < megabytes:
            read += 1
            yield bytes(MEGABYTE)

    async def send():
        sent = {"X-CSRFToken": CSRF_TOKEN} | ({"Content-Length": str(megabytes * MEGABYTE)} if declared else {})
        jar = {"boxcars_csrf": CSRF_TOKEN, **(cookies or {})}
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application), cookies=jar) as client:
            return await client.post(f"http://127.0.0.1{path}", content=body(), headers=sent | (headers or {}))

    return asyncio.run(send()), read


@pytest.mark.parametrize("path", ["/sign-in/", "/campaigns/1/play/note/", "/static/missing.css", "/nowhere/"])
@pytest.mark.parametrize(("declared", "read"), [(True, 0), (False, 3)])
def test_a_large_post_is_refused_unread(path, declared, read):
    reply, was_read = post(path, 300, declared)
    assert (reply.status_code, was_read) == (413, read)
    assert words(soup(reply).h1) == "That is too large"


def test_a_live_page_is_told_in_a_sentence():
    reply, _ = post("/campaigns/1/play/note/", 3, headers=HTMX)
    assert reply.headers["Content-Type"].startswith("text/plain")
    assert reply.text.startswith("That is too large. Nothing was changed. A form holds at most 2.5 MB")


@on_other_threads
@pytest.mark.parametrize("cookies", [{}, {"boxcars_session": "x" * 32}])
def test_an_archive_is_not_read_from_someone_who_is_signed_out(cookies):
    reply, read = post(IMPORT, 100, cookies=cookies)
    assert (reply.status_code, read) == (413, 0)
    assert "Sign in before" in reply.text


@on_other_threads
def test_a_gm_may_send_an_archive_up_to_its_limit(gm_client):
    reply, read = post(IMPORT, 4, cookies=cookies_of(gm_client))
    assert (reply.status_code, read) == (200, 4)
    reply, read = post(IMPORT, 300, cookies=cookies_of(gm_client))
    assert (reply.status_code, read) == (413, 0)
    assert "200 MB" in reply.text


@pytest.mark.parametrize(
    ("form", "host"),
    [({"name": "x" * 3 * MEGABYTE}, "testserver"), ({"name": [""] * 10_001}, "testserver"), ({}, "elsewhere.test")],
)
def test_a_refused_request_is_logged_in_one_line(gm_client, caplog, form, host):
    assert gm_client.post(IMPORT, form, headers={"Host": host}).status_code == 400
    console, [record] = next(each for each in logging.root.handlers if each.name == "console"), caplog.records
    assert console.filter(record) and record.exc_info is None


@pytest.mark.parametrize(("extra", "is_saved"), [("", True), ("!", False)])
def test_a_line_break_counts_once_against_a_limit(gm_client, campaign, extra, is_saved):
    ada = make_character(campaign, "Ada: Sailor (4)")
    text = "a\n" * (TEXT_LENGTH // 2 - 1) + "ok" + extra
    sent = text.replace("\n", "\r\n")
    gm_client.post(reverse("rules", args=[campaign.id]), {"written_rules": sent})
    gm_client.post(reverse("sheet-edit", args=[campaign.id, ada.key]), {"notes": sent})
    gm_client.post(f"{campaign.get_absolute_url()}play/note/", {"text": sent})
    campaign.refresh_from_db()
    ada.refresh_from_db()
    assert [campaign.written_rules, ada.notes] == [text if is_saved else ""] * 2
    assert campaign.entries.filter(kind="note").exists() == is_saved


@on_other_threads
def test_a_picture_is_read_only_from_someone_at_a_table_and_up_to_its_limit(gm_client, campaign):
    path, pat = reverse("picture-upload", args=[campaign.id]), seat_player(campaign)
    reply, read = post(path, 19)
    assert (reply.status_code, read) == (413, 0)
    for cookies in (cookies_of(gm_client), cookies_of(pat)):
        assert post(path, 4, cookies=cookies)[1] == 4
        reply, read = post(path, 21, cookies=cookies)
        assert (reply.status_code, read) == (413, 0)
        assert "at most 20 MB" in reply.text
