"""The address that the owner gives on the Invite dialog. Requests are the test client's, so none leaves the process."""

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models._remote import PublicAddress
from tests.screen import HTMX, fields_of, soup

PUBLIC = "https://table.test"


@pytest.fixture
def give(gm, gm_client, campaign):
    gm.is_superuser = True
    gm.save()
    return lambda **data: gm_client.post(reverse("public-address", args=[campaign.id]), data, follow=True, headers=HTMX)


@pytest.mark.parametrize("host", ["table.test", "127.0.0.1:8000"], ids=["host kept", "host rewritten"])
def test_a_player_joins_through_the_tunnel_at_once(give, campaign, host):
    link = soup(give(origin=" Table.test:443/ ")).select_one("#link")["value"]
    assert link.startswith(f"{PUBLIC}/join/")
    visitor = Client(enforce_csrf_checks=True, headers={"Host": host})
    page = visitor.get(link.removeprefix(PUBLIC), follow=True)
    address, form = reverse("join", args=[campaign.id]), fields_of(soup(page).form) | {"name": "Pat"}
    assert visitor.post(address, form, headers={"Origin": "https://other.test"}).status_code == 403
    reply = visitor.post(address, form, headers={"Origin": PUBLIC})
    assert campaign.seats.get().name == "Pat" and reply.cookies[f"boxcars_seat_{campaign.id}"]["secure"]


def test_it_answers_only_to_the_present_address(give):
    def answered():
        replies = {host: Client().get("/sign-in/", headers={"Host": host}) for host in ("a.test", "b.test")}
        return [host for host, reply in replies.items() if reply.status_code == 200]

    assert answered() == []
    give(origin="a.test")
    assert answered() == ["a.test"]
    give(origin="http://b.test")
    assert answered() == ["b.test"]
    give(forget="1")
    assert answered() == []


def test_what_isnt_a_public_address_changes_nothing(give):
    give(origin=PUBLIC)
    wrong = ["", "*", ".test", "ftp://a.test", "a.test/path", "me@a.test", "a.test:99999", "a b.test", "localhost"]
    for text in [*wrong, "http://127.0.0.1:8000", "a." * 200 + "test"]:
        assert give(origin=text).status_code == 422, text
    assert PublicAddress.objects.get().origin == PUBLIC


def test_only_the_owner_may_give_it(gm_client, campaign):
    assert "public-address" not in gm_client.get(reverse("invite", args=[campaign.id])).text
    assert gm_client.post(reverse("public-address", args=[campaign.id]), {"origin": PUBLIC}).status_code == 403


def test_requests_from_this_computer_cost_no_query(give, django_assert_num_queries):
    give(origin=PUBLIC)
    with django_assert_num_queries(0):
        Client().get("/sign-in/", headers={"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000"})
