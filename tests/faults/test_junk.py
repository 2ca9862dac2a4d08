"""Junk in each field of each form, in query strings and in paths.

These go through Django's test client, so that each request can be rolled back and the next finds its form still valid.
"""

import json
import traceback
from functools import partial
from itertools import product

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from campaigns import memory
from campaigns.models._remote import DiscordLink
from encounters._forecast.addresses import query_for
from encounters._forecast.applying import foes_seen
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
from tests.faults.crawling import Crawl, Request
from tests.faults.junk import HUGE_NUMBER, JUNK, TYPED_JUNK, Spoiler
from tests.faults.worlds import World
from tests.making import make_campaign, make_character, make_fight

SHAPED_BY_RULES = {"dashboard", "fight", "play-preview", "play-menu", "sheet-edit"}


@pytest.fixture
def owner(db, monkeypatch):
    monkeypatch.setattr(jobs, "in_background", lambda work: work())  # another thread wouldn't see the transaction
    return User.objects.create_superuser("gm")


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


def fault_in(request, client, elsewhere):
    """Sends it, and undoes whatever it did."""
    cookies, before, after = client.cookies.copy(), versions(), None
    with transaction.atomic():
        try:
            response = request.send(client)
            assert response.status_code < 500, response.content
            assert b"Outsider" not in response.getvalue()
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
    return None


def found_by(cookies, starts, only=None):
    crawl = Crawl(client_with(cookies), only)
    list(crawl.pages(*starts))
    return [(crawl.client, request) for request in crawl.requests]


def forms_of(world, everywhere):
    """Those that differ with the house rules, or all. Then those of a question, and of a chase."""
    # Not in the world itself, since a real server would post to it.
    DiscordLink.objects.create(campaign=world.campaign, webhook="1/made-up")
    memory._readings.clear()
    entrances = world.entrances()
    for who in entrances if everywhere else ["gm"]:
        yield from found_by(*entrances[who], only=None if everywhere else SHAPED_BY_RULES)
    if everywhere:  # a forecast offers this only once its workers have answered
        what_if = WhatIf({world.foe: 1}, {world.foe: 1}, *[frozenset([world.hero])] * 3)
        address = reverse("fight-forecast-apply", args=[world.campaign.id, world.fight.key]) + query_for(what_if)
        seen = foes_seen(Supposing(world.game, world.table), what_if)
        yield client_with(world.gm_cookies), Request.to("POST", address, {"seen": [seen]}, is_htmx=True)
    world.ask_for_dice()
    yield from found_by(world.gm_cookies, [world.fight.get_absolute_url()], only={"fight"})
    if chase := world.chase:
        world.settle()
        world.fight = chase
        world.send(Start())
        world.send(world.game.default_action(world.table, GM, None))  # initiative
        world.settle()
        yield from found_by(world.gm_cookies, [chase.get_absolute_url()], only={"fight", "play-preview", "play-menu"})


@pytest.mark.parametrize("game_id", GAMES)
def test_no_field_of_any_form_causes_a_server_error(owner, elsewhere, game_id):
    spoiler, faults = Spoiler(keys_of(elsewhere)), []
    for example in GAMES[game_id].examples:
        found = forms_of(World(owner, example.id), everywhere=not faults)
        # Of the forms that share a field, the one that does the most goes first.
        for client, request in sorted(found, key=lambda each: (each[1].route != "play-act", each[1].is_htmx)):
            faults += [fault_in(each, client, elsewhere) for each in spoiler.variants(request)]
    assert len(spoiler.tried) > 150
    assert not any(faults), "\n".join(filter(None, faults))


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
