import pytest

from encounters.lab.forms import FORMS
from tests.screen import soup


def offered(client, ask):
    page = soup(client.get(f"/odds/?ask={ask}&{FORMS[ask].example}"))
    return {box["value"] for box in page.select("input[name=rules], input[name=compare]")}


@pytest.mark.parametrize("ask", ["check", "fight", "pump"])
def test_serious_pumps_is_accepted_but_not_offered_where_it_changes_nothing(client, ask):
    address = f"/odds/?ask={ask}&{FORMS[ask].example}&format=json"
    assert client.get(f"{address}&rules=serious-pumps").json() == client.get(address).json()
    assert "matching" in offered(client, ask)
    assert "serious-pumps" not in offered(client, ask)


def test_an_exchange_offers_serious_pumps(client):
    assert "serious-pumps" in offered(client, "round")


def test_a_check_offers_only_the_rule_that_changes_its_odds(client):
    assert offered(client, "check") == {"matching"}
