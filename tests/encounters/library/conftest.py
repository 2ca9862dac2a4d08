import pytest
from django.urls import reverse

from characters._library import library_of
from rulebook.table import Shelf
from tests.encounters.rule_editor.writing import Tab
from tests.making import make_campaign, make_character
from tests.screen import HTMX, soup

STATS = "Guns 13, Defense 13, Toughness 6, Speed 7"


class Pages:
    """The library, as a GM's browser uses it."""

    def __init__(self, client, campaign):
        self.client, self.campaign = client, campaign

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.id, *args])

    def new(self, weapon=False):
        tab = Tab(self.client, self.campaign, "library-new")
        if weapon:
            tab.url += "?weapon"
            tab.page = soup(self.client.get(tab.url))
        return tab

    def edit(self, name):
        return Tab(self.client, self.campaign, "library-edit", self[name].key)

    def give(self, name, holder, button="give"):
        return soup(self.client.post(self.url("library-give", self[name].key), {button: holder.key}, headers=HTMX))

    def delete(self, name):
        return soup(self.client.post(self.url("library-delete", self[name].key), follow=True))

    def page(self):
        return soup(self.client.get(self.url("library")))

    def entries(self):
        self.campaign.refresh_from_db()
        return {entry.name: entry for entry in library_of(self.campaign).entries.values()}

    def __getitem__(self, name):
        return self.entries()[name]


@pytest.fixture
def library(gm, gm_client):
    """Feng Shui's, with a weapon and an ability."""
    pages = Pages(gm_client, make_campaign(gm, "feng-shui"))
    pages.new(weapon=True).save(name="Viper 17", damage="10", concealment="2", reload="4")
    pages.new().save(name="Iron Skin", about="Blades bend on you.", text='When you go down, remind "Clang".')
    return pages


@pytest.fixture
def risus_library(gm_client, campaign):
    pages = Pages(gm_client, campaign)
    pages.new().save(name="Brawn", text="+2 to your total.")
    pages.new().save(name="Roar", about="Scares horses.")
    return pages


@pytest.fixture
def wu(library):
    return make_character(library.campaign, f"Wu\n{STATS}")


@pytest.fixture
def boss(library):
    return make_character(library.campaign, f"Viktor\n{STATS}", Shelf.BESTIARY)
