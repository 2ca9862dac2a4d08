"""Using the picker as its script does."""

from django.urls import reverse

from tests.pictures import halves, saved
from tests.screen import HTMX, fields_of, soup


def picture_file(shade=30):
    return saved(halves(right=(30, shade, 220)))


class Form:
    """The form with a picker that is at an address."""

    def __init__(self, client, route, *arguments):
        self.client, self.url = client, reverse(route, args=arguments)
        self.form = soup(client.get(self.url, headers=HTMX)).select_one("form.pictured")

    @property
    def picker(self):
        return self.form.select_one(".picker")

    def pick(self, file):
        """With no file, it presses Remove."""
        held = {field["name"]: field.get("value", "") for field in self.picker.select("[type=hidden]")}
        sent = held | ({"file": file} if file else {"clear": ""})
        reply = self.client.post(self.picker["data-upload"], sent, headers=HTMX)
        self.picker.replace_with(soup(reply).select_one(".picker"))
        return self

    def send(self, **fields):
        return self.client.post(self.url, fields_of(self.form) | fields, headers=HTMX)


def give_portrait(client, character, shade=30, **fields):
    """The picture's key."""
    form = Form(client, "portrait", character.campaign_id, character.key)
    assert form.pick(picture_file(shade)).send(**fields).status_code == 204
    character.refresh_from_db()
    return character.portrait


def fetch(client, campaign, key, size="small"):
    return client.get(reverse("picture", args=[campaign.id]), {size: key})
