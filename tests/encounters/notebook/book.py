"""Uses one page of the notebook as the panel's script would."""

import json

from django.urls import reverse

from tests.screen import HTMX, soup, words


class Book:
    def __init__(self, client, campaign, key="adventure"):
        self.client, self.campaign, self.key, self.seen = client, campaign, key, ""

    def url(self, route, *args):
        return reverse(f"notebook-{route}", args=[self.campaign.id, *args])

    def save(self, text):
        response = self.client.post(self.url("text", self.key), {"text": text, "seen": self.seen}, headers=HTMX)
        if response.status_code == 200:
            self.seen = response.json()["text"]
        return response

    def write(self, text):
        assert self.save(text).status_code == 200
        return self.read()

    def read(self):
        self.panel = soup(self.client.get(self.url("read"), {"page": self.key}, headers=HTMX))
        self.page = self.panel.select_one("#notebook-text")
        return self

    def buttons(self, label):
        return [each for each in self.page.select("button") if each.get("aria-label", words(each)).startswith(label)]

    def press(self, label, at=0, **more):
        button = self.buttons(label)[at]
        own = {button["name"]: button["value"]} if button.has_attr("name") else {}
        return self.client.post(button["hx-post"], json.loads(button.get("hx-vals", "{}")) | own | more, headers=HTMX)


def told(response):
    return json.loads(response.headers["HX-Trigger"])["played"]
