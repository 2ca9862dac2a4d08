"""Every page, dialog and stream of both games, with markup in every name."""

import re

import pytest
from bs4 import BeautifulSoup

from tests.faults.crawling import Crawl
from tests.faults.junk import all_spoiled, fields_in
from tests.faults.worlds import MARK, MARKUP, one_of_each_game
from tests.screen import Screen, soup
from tests.server import Server
from tests.visitors import Visitor, in_its_database


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("markup"), migrated=True)
    worlds = in_its_database(server, one_of_each_game)
    with server:
        yield server, worlds
    assert "Traceback" not in server.complaints


def assert_only_text(page, where):
    for element in page.find_all():
        assert MARK not in (element.name, *element.attrs), where
        assert not element.get("href", "").startswith("javascript:"), where


def test_markup_stays_text_in_the_stage_that_a_stream_sends(played):
    server, worlds = played
    for world in worlds:
        (gm_cookies, [fight, home, *_]), (player_cookies, _) = world["gm"], world["player"]
        gm, player = Visitor(server.url, gm_cookies), Visitor(server.url, player_cookies)
        with gm, player, player.pulses(home, query="?stage=") as pulses:
            next(pulses)
            Screen(gm, fight).fill(extras__narration=MARKUP).roll()
            stage = BeautifulSoup(next(pulses)["stage"], "html.parser")
        assert_only_text(stage, home)
        assert MARKUP in stage.get_text()


def test_markup_stays_text_in_pages_streams_and_refused_forms(played):
    (server, worlds), shown_in = played, set()
    for cookies, starts in (entrance for world in worlds for entrance in world.values()):
        with Visitor(server.url, cookies) as visitor:
            crawl, streams = Crawl(visitor), set()
            for request, page in crawl.pages(*starts):
                assert_only_text(page, request)
                streams |= {light["data-address"].removesuffix("live/") for light in page.find_all(id="live")}
                if MARKUP in page.get_text():
                    shown_in.add(request.route)
            for address in streams:
                with visitor.pulses(address) as pulses:
                    assert re.fullmatch(r"\w+", next(pulses)["version"])
                    shown_in.add("stream")
            for request in one_of_each_form(crawl.requests):
                response = all_spoiled(request, MARKUP).send(visitor)
                assert response.status_code < 500, request
                if response.headers.get("Content-Type", "").startswith("text/html"):
                    assert_only_text(soup(response), request)
    assert "private-notes" in shown_in
    assert {"home", "fight", "sheet", "play-menu", "history-log", "history-recap", "table-link", "stream"} <= shown_in


def one_of_each_form(requests):
    """Not bare buttons, which have nothing to echo and may end the visit."""
    return {(each.route, each.method): each for each in requests if fields_in(each)}.values()
