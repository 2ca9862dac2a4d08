"""Using the pages of abilities as a browser would."""

from django.urls import reverse

from tests.encounters.rule_editor.writing import Tab
from tests.screen import HTMX, Screen, fields_of, soup, words


class AbilityPage(Tab):
    def __init__(self, client, campaign, holder, route="ability-write", **query):
        self.client, self.url = client, reverse(route, args=[campaign.id, holder.key], query=query)
        self.page = soup(client.get(self.url))


def press(client, campaign, holder, route="abilities", **button):
    """In a dialog that has just been opened."""
    url = reverse(route, args=[campaign.id, holder.key])
    form = soup(client.get(url, headers=HTMX)).select_one("form")
    return soup(client.post(url, fields_of(form) | button, headers=HTMX))


def seen_by(client, campaign, route, *args):
    response = client.get(reverse(route, args=[campaign.id, *args]))
    assert response.status_code == 200
    return words(soup(response))


def version_of(player, campaign):
    return Screen(player, campaign.get_absolute_url()).page.select_one("#stage")["data-version"]
