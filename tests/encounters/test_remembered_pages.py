"""Every audience's pages after random play, edits and secrets, against those of a server that remembers nothing."""

import re
from collections import OrderedDict
from contextlib import suppress
from itertools import cycle, zip_longest
from unittest.mock import patch

import pytest
from django.test import Client
from django.urls import reverse

from campaigns import memory
from campaigns.cookies import SEAT
from campaigns.log import writing
from campaigns.models import LinkKind
from encounters import mustering
from encounters.play import carrying
from encounters.play.scene import Place
from encounters.stage import templating
from rulebook.changes import Holder
from rulebook.corrections import Label
from rulebook.fights import Conceal, Leave, Start
from rulebook.games import GAMES
from rulebook.refusal import Refusal
from rulebook.table import Shelf, Table
from rulebook.viewer import GM
from tests.encounters.evening import Evening
from tests.making import as_gm
from tests.screen import HTMX

NEW_EACH_TIME = re.compile(r'(name="(?:once|csrfmiddlewaretoken)" value=|"X-CSRFToken": ?)"[^"]*"')


class Watched(Evening):
    def __init__(self, gm, gm_client, game_id, seed):
        super().__init__(gm, game_id, seed)
        campaign, hero = self.campaign, self.heroes[0].key
        with writing(campaign, "gm"):
            table_link = campaign.links.create(kind=LinkKind.TABLE)
            sheet_link = campaign.links.create(kind=LinkKind.SHEET, character_key=hero)
        home, phones = campaign.get_absolute_url(), [Client() for _ in self.seats]
        for phone, seat in zip(phones, self.seats, strict=True):
            phone.cookies[f"{SEAT}{campaign.id}"] = seat.token
        self.gm_client = gm_client
        self.at_the_table = [(phone, home) for phone in phones]
        self.at_the_table += [(Client(), reverse("table-link", args=[table_link.token]))]
        self.elsewhere = [
            (gm_client, home),
            (gm_client, reverse("sheet", args=[campaign.id, hero])),
            (phones[0], reverse("party", args=[campaign.id])),
            (Client(), reverse("sheet-link", args=[sheet_link.token])),
        ]

    def go_through(self, moves):
        """What is drawn after one move is what the next finds remembered. Pages take turns, to keep this quick."""
        watchers, others = cycle(self.at_the_table), cycle(self.elsewhere)
        self.compare(self.gms_page, next(watchers))
        for count, move in enumerate(moves):
            with suppress(Refusal):
                self.settle()
                move()
            self.compare(self.gms_page, next(watchers), *([next(others)] if count % 3 == 0 else []))

    @property
    def gms_page(self):
        return self.gm_client, self.fight.get_absolute_url()

    def compare(self, *pages):
        for client, url in pages:
            remembered = drawn(client, url)
            with (
                patch.object(memory, "_readings", OrderedDict()),
                patch.object(templating, "_remembered", templating._remembered.__wrapped__),
                patch.object(Table, "_held_still", lambda table: table),
            ):
                afresh = drawn(client, url)
            # Tag by tag, so that a failure shows the place.
            for tag, fresh_tag in zip_longest(remembered, afresh):
                assert tag == fresh_tag, f"{url} is stale"

    def every_move_shuffled(self):
        """Moves that only make sense one after another stay together."""
        runs = [
            *[[self.take_turn]] * 2,
            *([move] for move in (self.use_menu, self.check, self.note, self.correct, self.arrange, self.reassign)),
            *([move] for move in (self.edit, self.change_rules, self.change_setting, self.end_session)),
            [self.take_turn, self.amend, self.undo],
            [self.ask_for_dice, self.redo],
            [self.hide, self.roll_in_secret, self.show, self.disguise],
            [self.add_reserve, self.reinforce, self.withdraw],
            [self.pause, self.resume],
        ]
        self.random.shuffle(runs)
        return [*(move for run in runs for move in run), self.end]

    @property
    def foe(self):
        table = self.table
        return next(key for key in table.present() if not table.sheets[key].is_hero)

    def hide(self):
        self.send(Conceal(who=self.foe, hidden=True))

    def show(self):
        self.send(Conceal(who=self.foe))

    def disguise(self):
        self.send(Conceal(who=self.foe, alias="A shape"))

    def roll_in_secret(self):
        self.send(self.game.default_action(self.table, GM, None), secret=True)

    def add_reserve(self):
        foe = self.campaign.characters.filter(shelf=Shelf.BESTIARY).earliest("id")
        with writing(self.campaign, "gm") as log:
            mustering.add_from_bestiary(log, self.fight, foe, 2, mustering.Entrance(waiting=True))

    def withdraw(self):
        self.send(Leave(who=self.foe, waiting=True))

    def resume(self):
        self.send(Start())


def drawn(client, url):
    response = client.get(url, headers=HTMX)
    assert response.status_code == 200
    return NEW_EACH_TIME.sub("", response.text).split("<")


@pytest.mark.parametrize("game_id", GAMES)
def test_no_page_differs_from_one_drawn_from_nothing(gm, gm_client, game_id):
    evening = Watched(gm, gm_client, game_id, seed=1)
    evening.go_through(evening.every_move_shuffled())


@pytest.mark.parametrize(
    "holder, field, move",
    [(Holder.FIGHTER, "hidden", Watched.hide), (Holder.FIGHT, "status", Watched.pause)],
    ids=["hidden", "status"],
)
def test_a_value_wrongly_listed_as_safe_is_caught(gm, gm_client, monkeypatch, holder, field, move):
    monkeypatch.setitem(carrying._SAFE, holder, {*carrying._SAFE[holder], field})
    evening = Watched(gm, gm_client, "risus", seed=1)
    with pytest.raises(AssertionError, match="is stale"):
        evening.go_through([lambda: move(evening)])


@pytest.mark.parametrize("is_listed", [True, False])
def test_readings_are_carried_over_only_for_listed_values(gm, monkeypatch, is_listed):
    evening = Evening(gm, "risus", seed=1)
    if not is_listed:
        monkeypatch.setitem(carrying._SAFE, Holder.SHEET, carrying._SAFE[Holder.SHEET] - {"counters"})
    evening.send(Label(who=evening.heroes[0].key, name="Coins", count=3))
    assert (Place(evening.fight.key) in memory.readings_of(as_gm(evening.campaign).campaign)) is is_listed
