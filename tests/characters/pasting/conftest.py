import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.making import make_campaign


class Box:
    """The paste box as a browser uses it: each request holds the fields of the last preview."""

    def __init__(self, client, campaign):
        self.client, self.url = client, reverse("paste", args=[campaign.id])
        self.text, self.page = "", BeautifulSoup("", "html.parser")

    def send(self, **more):
        data = {"text": [self.text]}
        for field in self.page.select("input:not([type=checkbox], [type=radio]), input[checked], textarea"):
            data.setdefault(field["name"], []).append(field.get("value", field.text or "on"))
        self.page = BeautifulSoup(self.client.post(self.url, data | more).text, "html.parser")
        if preview := self.page.select_one("[data-file-text]"):
            self.text = preview["data-file-text"]
        return self

    def type(self, text):
        self.text = text
        return self.send()

    def upload(self, data):
        return self.send(file=SimpleUploadedFile("sheets", data))

    def tick(self, label, at=0):
        box = [each.input for each in self.page.select("label") if each.text.strip().startswith(label)][at]
        if box.attrs.pop("checked", None) is None:
            box["checked"] = ""
        return self.send()

    def press(self, label):
        [button] = [each for each in self.page.select("button") if each.get("aria-label", each.text) == label]
        return self.send(**{button["name"]: button["value"]})

    def rename(self, old, new):
        self.press(f"Rename {old}").page.select_one(".paste-name input")["value"] = new
        return self.send()

    def all(self, selector):
        return [each.text.strip() for each in self.page.select(selector)]

    @property
    def names(self):
        return self.all(".pasted .heading b")


@pytest.fixture
def box(gm_client, campaign):
    return Box(gm_client, campaign)


@pytest.fixture
def feng_shui_box(gm, gm_client):
    return Box(gm_client, make_campaign(gm, "feng-shui"))
