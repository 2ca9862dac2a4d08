"""Junk in each field of each form, in query strings and in paths.

These go through Django's test client, so that each request can be rolled back and the next finds its form still valid.
"""

import json
import traceback
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from campaigns import memory
from campaigns.cookies import SEAT
from campaigns.models._remote import DiscordLink
from encounters._forecast.addresses import query_for
from encounters._forecast.applying import foes_seen
from encounters._forecast.forecaster import Queue
from encounters._forecast.worker import Share
from encounters.archive import jobs
from encounters.examples import EXAMPLES
from encounters.players.messages import Wishes, message_for
from encounters.players.pulses import read_pulses
from encounters.stage.slips import Slip, last_action
from rulebook._selfplay.what_if import Supposing, WhatIf
from rulebook.fights import Arrange, Pause, Start
from rulebook.games import GAMES
from rulebook.viewer import GM
from tests.boxcars.test_access import routes
from tests.faults.crawling import Crawl, Request, is_answered
from tests.faults.junk import HUGE_NUMBER, JUNK, SAME_IN_EVERY_GAME, TYPED_JUNK, Spoiler
from tests.faults.worlds import World
from tests.making import make_campaign, make_character, make_fight

SHAPED_BY_RULES = {"dashboard", "fight", "play-preview", "play-menu", "sheet-edit"}
# The routes that the crawl of forms doesn't reach, and why that will do. Every path still gets junk.
OUT_OF_REACH = {
    "healthz": "It reads nothing of a request",
    "sign-in-link": "Only the console gives its address, and it reads nothing but that",
    "live-stream": "It needs a real server. The last test here gives its one field junk",
    "link-live-stream": "It needs a real server, and reads no field",
    "export-progress": "It reads nothing but a job's key",
    "export-download": "It reads nothing but a job's key",
    "import-progress": "It reads nothing but a job's key",
}


@pytest.fixture
def owner(db, monkeypatch):
    monkeypatch.setattr(jobs, "in_background", lambda work: work())  # another thread wouldn't see the transaction
    return User.objects.create_superuser("gm")


@pytest.fixture
def one_fight_forecasts(monkeypatch):
    """Played here, so that a fault is seen. The workers would only log it, and would play hundreds of each."""
    answers = {}

    def ask(queue, job, page=""):
        if (key := replace(job, seed=0).key) not in answers:
            answers[key] = next(each for each in job.answers() if not isinstance(each, Share) or each.tally.fights)
        return answers[key]

    monkeypatch.setattr(Queue, "ask", ask)


@pytest.fixture
def elsewhere(owner):
    """Another GM's campaign."""
    campaign = make_campaign(User.objects.create_user("other-gm"), name="Elsewhere")
    make_character(campaign, "Outsider: Sailor (3)")
    make_fight(campaign, "Ogre: Brute (3)")
    campaign.refresh_from_db()
    return campaign


def keys_of(campaign):
    rows = (campaign.characters.first(), campaign.fights.get(), campaign.entries.last())
    return (*(row.key for row in rows), str(campaign.id), str(campaign.gms.get().id))


def client_with(cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def versions():
    with connection.cursor() as cursor:
        cursor.execute("SELECT id, version FROM campaigns_campaign")
        return dict(cursor.fetchall())


def fault_in(request, client, elsewhere, reached=None):
    """Sends it, and undoes whatever it did. Its route joins `reached` unless it was turned away."""
    cookies, before, after = client.cookies.copy(), versions(), None
    readings = memory._readings.copy()
    with transaction.atomic():
        try:
            response = request.send(client)
            assert response.status_code < 500, response.content
            assert b"Outsider" not in response.getvalue()
            if reached is not None and is_answered(response):
                reached.add(request.route)
            after = versions()
            if request.route != "gm-change":  # the owner may close the other GM's account
                assert after[elsewhere.id] == elsewhere.version
        except Exception:
            return f"{repr(request)[:1500]}\n{traceback.format_exc(limit=-4)}"
        finally:
            transaction.set_rollback(True)
            client.cookies = type(client.cookies)(cookies)
            if after != before:  # these versions will come round again
                memory._readings.clear()
                memory._readings.update(readings)
    return None


def found_by(cookies, starts, reached, only=None):
    crawl = Crawl(client_with(cookies), only, answered=reached)
    list(crawl.pages(*starts))
    return [(crawl.client, request) for request in crawl.requests]


def seldom_offered(world):
    """What a page sends only at a moment that the crawl doesn't meet."""

    def address(route, *more):
        return reverse(route, args=[world.campaign.id, *more])

    # A forecast offers this only once its workers have answered.
    what_if = WhatIf({world.foe: 1}, {world.foe: 1}, *[frozenset([world.hero])] * 3)
    seen = foes_seen(Supposing(world.game, world.table), what_if)
    posts = {
        address("fight-forecast-apply", world.fight.key) + query_for(what_if): {"seen": [seen]},
        address("session-start"): {},
        address("session-refill"): {"decline": ["1"]},
        address("advancement-undo", world.hero): {"advancement": ["a" * 12]},
    }
    gm = client_with(world.gm_cookies)
    return [(gm, Request.to("POST", url, fields, is_htmx=True)) for url, fields in posts.items()]


def forms_of(world, everywhere, reached):
    """Those that differ with the house rules, or all. Then those of a redo, of a question and of a chase.

    The world moves on between the lists, so each must be used before the next is asked for.
    """
    # Not in the world itself, since a real server would post to it.
    DiscordLink.objects.create(campaign=world.campaign, webhook="1/made-up", problem="Discord can't be reached.")
    memory._readings.clear()
    entrances = world.entrances()
    if everywhere:
        newcomer = {f"{SEAT}{world.campaign.id}": world.campaign.seats.create(name="New").token}
        found = [each for entrance in entrances.values() for each in found_by(*entrance, reached)]
        found += found_by(newcomer, [reverse("own-hero-new", args=[world.campaign.id])], reached, {"own-hero-new"})
        yield found + seldom_offered(world)
        world.undo()
        yield found_by(world.gm_cookies, [world.fight.get_absolute_url()], reached, {"fight"})
    else:
        yield found_by(*entrances["gm"], reached, SHAPED_BY_RULES)
    world.ask_for_dice()
    yield found_by(world.gm_cookies, [world.fight.get_absolute_url()], reached, {"fight"})
    if chase := world.chase:
        world.settle()
        world.fight = chase
        world.send(Start())
        world.send(world.game.default_action(world.table, GM, None))  # initiative
        world.settle()
        yield found_by(world.gm_cookies, [chase.get_absolute_url()], reached, {"fight", "play-preview", "play-menu"})


def test_no_field_of_any_form_causes_a_server_error(owner, elsewhere, one_fight_forecasts):
    spoiler, faults, reached = Spoiler(keys_of(elsewhere)), [], set()
    for game, example in EXAMPLES.values():
        for found in forms_of(World(owner, example.id), example is game.examples[0], reached):
            # Of the forms that share a field, the one that does the most goes first.
            for client, request in sorted(found, key=lambda each: (each[1].route != "play-act", each[1].is_htmx)):
                distinct = {repr(each): each for each in spoiler.variants(request, game.id)}.values()
                faults += [fault_in(each, client, elsewhere, reached) for each in distinct]
    assert not any(faults), "\n".join(filter(None, faults))
    sorts = Counter(scope for scope, *_ in spoiler.tried)
    assert all(sorts[game_id] > 150 for game_id in GAMES), sorts
    names = {pattern.name for pattern, _ in routes()}
    assert names - reached == set(OUT_OF_REACH)
    assert names >= SAME_IN_EVERY_GAME


def test_no_number_or_key_in_a_path_causes_a_server_error(owner, elsewhere):
    world = World(owner, next(iter(EXAMPLES)))
    numbers = ("0", "2147483648", HUGE_NUMBER, elsewhere.id)
    keys = ("x" * 300, *keys_of(elsewhere)[:2])
    gm, player = (client_with(world.entrances()[who][0]) for who in ("gm", "player"))
    faults = []
    for pattern, parameters in routes():
        for name, kind in parameters:
            usual = {
                name: world.campaign.id if kind.regex == "[0-9]+" else world.fight.key for name, kind in parameters
            }
            for value, method in product(numbers if kind.regex == "[0-9]+" else keys, ("GET", "POST")):
                request = Request(method, reverse(pattern.name, kwargs=usual | {name: value}))
                faults.append(fault_in(request, gm, elsewhere))
    player.cookies[f"boxcars_seat_{HUGE_NUMBER}"] = player.cookies[f"boxcars_invite_{HUGE_NUMBER}"] = "x" * 32
    faults.append(fault_in(Request("GET", reverse("join", args=[HUGE_NUMBER])), player, elsewhere))
    assert len(faults) > 500
    assert not any(faults), "\n".join(filter(None, faults))


@pytest.mark.parametrize("game_id", GAMES)
def test_no_last_action_that_a_stream_is_opened_with_breaks_it(owner, elsewhere, game_id):
    world = World(owner, GAMES[game_id].examples[0].id)
    junk = (*TYPED_JUNK, keys_of(elsewhere)[0], world.foe)
    actions = [
        json.dumps({"kind": kind, "action": {name: value}})
        for kind in ("attack", "check")
        for name, value in product(world.game.actions[kind].__struct_fields__, junk)
    ]
    for change in (world.settle, lambda: world.send(Arrange(keeps_order=False)), lambda: world.send(Pause())):
        change()
        [pulse] = read_pulses(world.campaign.id, frozenset([world.seat.token])).values()
        for last in {repr(each): each for each in map(partial(last_action, world.game), (*JUNK, *actions))}.values():
            stage = json.loads(message_for(pulse, Wishes(Slip(last=last)), told="before"))["stage"]
            assert "Outsider" not in stage
