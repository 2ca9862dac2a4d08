"""Using the editor's pages as a browser would."""

from django.urls import reverse

from campaigns._worded_rules import replace_worded_rules, worded_rules
from campaigns.log import writing
from tests.screen import fields_of, soup


class Tab:
    def __init__(self, client, campaign, route="worded-rules-new", *args):
        self.client, self.url = client, reverse(route, args=[campaign.id, *args])
        self.page = soup(client.get(self.url))

    def save(self, **typed):
        """A form that comes back is kept, and otherwise the old one is, as after Back."""
        response = self.client.post(self.url, fields_of(self.page.select_one("main form")) | typed, follow=True)
        if not response.redirect_chain:
            self.page = soup(response)
        return soup(response)


def stored(campaign):
    campaign.refresh_from_db()
    return worded_rules(campaign)


def put(campaign, *rules):
    with writing(campaign, "gm") as log:
        replace_worded_rules(log, rules)


def send(client, campaign, route, *args, **data):
    return client.post(reverse(f"worded-rules-{route}", args=[campaign.id, *args]), data)


def listed(client, campaign):
    return soup(client.get(reverse("worded-rules", args=[campaign.id])))
