"""Every route, as everyone who might try it."""

from copy import deepcopy
from itertools import product

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaigns._pictures import handouts
from campaigns.access import Access
from campaigns.accounts import new_sign_in_path
from campaigns.log import writing
from campaigns.models import LinkKind
from encounters._abilities.library import keeping
from encounters.examples import EXAMPLES
from encounters.players.seating import link_to
from rulebook._worded import Sits, WordedRule
from tests.encounters.players.worded import write
from tests.making import make_campaign, make_character, make_fight
from tests.screen import HTMX
from tests.seating import seat_player

# Opening a route to people with no account and no seat takes a line here.
OPEN_ROUTES = {
    Access.PUBLIC: {"healthz", "odds-lab", "sign-in", "sign-in-link", "sign-out"},
    Access.LINK: {
        "invite-link",
        "seat-link",
        "sheet-link",
        "table-link",
        "link-live",
        "link-live-stream",
        "link-picture",
    },
    Access.INVITED: {"join", "seat-wait", "picture"},
}
LET_IN = {
    Access.INVITED: {"gm", "player", "link holder"},
    Access.SIGNED_IN: {"gm", "other gm"},
    Access.OWNER: {"gm"},
    Access.TABLE: {"gm", "player"},
    Access.GM: {"gm"},
}


def routes(patterns=None, outer=()):
    """Each pattern, with the (name, converter) of its parameters."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*outer, *each.pattern.converters.items())
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, parameters)
        else:
            yield each, parameters


def access_of(pattern):
    return getattr(pattern.callback, "access", None)


def is_turned_away(response):
    to_sign_in = response.status_code == 302 and response.url.startswith(reverse("sign-in"))
    return to_sign_in or response.status_code in (401, 403, 404, 410)


class World:
    def __init__(self, gm, gm_client, other_gm_client):
        User.objects.filter(id=gm.id).update(is_superuser=True)
        self.campaign = campaign = make_campaign(gm)
        hero = make_character(campaign, "Ada: Sailor (4)")
        fight = make_fight(campaign, "Troll: Brute (3)")
        player, removed = seat_player(campaign, hero), seat_player(campaign, name="Gone")
        gm_client.post(reverse("seat-remove", args=[campaign.id, removed.seat.key]))
        links = [link_to(campaign, kind, hero.key if kind == LinkKind.SHEET else "") for kind in LinkKind]
        holder = Client()
        for link in links:
            holder.get(link.get_absolute_url())
        elsewhere = seat_player(make_campaign(User.objects.get(username="other-gm")))
        elsewhere.cookies[next(iter(player.cookies))] = elsewhere.seat.token
        self.cast = {
            **{"gm": gm_client, "other gm": other_gm_client, "player": player, "removed player": removed},
            **{"link holder": holder, "player elsewhere": elsewhere, "stranger": Client()},
        }
        self.values = {
            "campaign_id": [campaign.id],
            "example_id": [next(iter(EXAMPLES))],
            "token": [*(link.token for link in links), player.seat.token, new_sign_in_path(gm).split("/")[-2]],
        }
        self.keys = [hero.key, fight.key, player.seat.key, campaign.entries.latest("number").key]
        self.keys += [write(campaign, "Luck", "+1 die.").key, campaign.pages.create(text="# Docks").key]
        with writing(campaign, "gm") as log:
            self.keys.append(handouts.show(log, "A chart").key)
            keeping.save_entry(log, WordedRule("a" * 12, "Keen", "", Sits.GIVEN, in_library=True))
            self.keys.append("a" * 12)

    def address(self, pattern, parameters):
        """With values at which there is something to find, if there are any; and with the first values."""
        choices = [self.values.get(name, [1] if kind.regex == "[0-9]+" else self.keys) for name, kind in parameters]
        names = [name for name, _ in parameters]
        urls = [reverse(pattern.name, kwargs=dict(zip(names, each, strict=True))) for each in product(*choices)]
        finder = Client() if "token" in names else self.cast["gm"]
        return next((url for url in urls if not is_turned_away(finder.get(url))), None), urls[0]


@pytest.fixture
def world(gm, gm_client, other_gm_client):
    return World(gm, gm_client, other_gm_client)


def test_every_route_states_who_may_use_it():
    assert [str(pattern.pattern) for pattern, _ in routes() if not isinstance(access_of(pattern), Access)] == []
    for access, names in OPEN_ROUTES.items():
        assert {pattern.name for pattern, _ in routes() if access_of(pattern) is access} == names


def test_every_route_lets_in_exactly_whom_it_states(world):
    wrong = []
    for pattern, parameters in routes():
        found, fallback = world.address(pattern, parameters)
        url, access = found or fallback, access_of(pattern)
        for who, client in world.cast.items():
            is_welcome = who in LET_IN.get(access, world.cast)
            cookies = deepcopy(client.cookies)
            responses = [client.get(url)] + ([] if is_welcome else [client.post(url, headers=HTMX)])
            client.cookies = cookies  # or opening the invite would make them its holder
            for response in responses:
                if response.status_code == 405 and response is responses[0]:
                    continue  # it takes only POST
                if is_turned_away(response) == is_welcome and (found or not is_welcome):
                    wrong.append((pattern.name, who, response.status_code))
                if not is_welcome and world.campaign.name.encode() in response.content:
                    wrong.append((pattern.name, who, "is told the campaign's name"))
                if access is not Access.PUBLIC and "no-store" not in response["Cache-Control"]:
                    wrong.append((pattern.name, who, "may be cached"))
    assert not wrong, str(wrong)


def test_a_wrong_token_opens_nothing(world):
    for pattern, _ in routes():
        if access_of(pattern) is Access.LINK:
            response = Client().get(reverse(pattern.name, args=["x" * 32]))
            assert (response.status_code, list(response.cookies)) in ((410, []), (410, ["boxcars_csrf"]))


def test_a_link_opens_only_its_own_kind_of_page(world):
    for link, kind in product(world.campaign.links.all(), LinkKind):
        response = Client().get(reverse(f"{kind}-link", args=[link.token]))
        assert is_turned_away(response) == (link.kind != kind)


def test_a_preview_posts_to_nothing_but_the_redraw(world):
    for pattern, parameters in routes():
        if access_of(pattern) in (Access.GM, Access.TABLE, Access.INVITED) and pattern.name != "play-preview":
            url = reverse(pattern.name, kwargs={name: world.values.get(name, [1])[0] for name, _ in parameters})
            assert world.cast["gm"].post(f"{url}?as=").status_code == 403, pattern.name
