from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from encounters._discord import posting, webhook
from tests.discord import ADDRESS, StandIn

CHOICES = {"rolls": "all", "handouts": "on", "recaps": "on"}


class Discord(StandIn):
    """With a clock that only the test moves, and the poster's work done in the test's own thread."""

    def __init__(self, campaign, gm_client):
        super().__init__()
        self.client, self.url, self.ahead = gm_client, reverse("discord", args=[campaign.id]), timedelta()

    def connect(self, **fields):
        data = {name: value for name, value in (CHOICES | {"address": ADDRESS} | fields).items() if value}
        return self.client.post(self.url, data, follow=True)

    def wait(self, seconds=6):
        """Returns what the channel then shows."""
        for step in (0, seconds):
            self.ahead += timedelta(seconds=step)
            for link_id in posting.with_work():
                posting.catch_up(link_id)
        return self.channel


@pytest.fixture
def discord(campaign, gm_client, monkeypatch):
    with Discord(campaign, gm_client) as stand_in:
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + stand_in.ahead)
        monkeypatch.setattr(webhook, "ORIGIN", stand_in.origin)
        yield stand_in
