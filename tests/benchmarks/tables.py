"""Campaigns for the benchmarks: six heroes, each with a player, against six foes."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor

from django.test import Client

from campaigns._worded_rules import replace_worded_rules
from campaigns.accounts import the_owner
from campaigns.cookies import SEAT
from campaigns.log import writing
from campaigns.models import Entry
from characters.editing import save_edit
from characters.storage import load_sheet, on_shelf
from encounters.stage.slips import pack
from rulebook._worded import WordedRule
from rulebook.fights import Start
from rulebook.table import Shelf
from tests.benchmarks.browsers import POLL_SECONDS, Page
from tests.making import make_campaign, make_character, make_fight

SIDE = 6
ATTACKS_A_FIGHT = 12  # so that nearly everyone is still standing for each
SHEETS = {
    "risus": (
        "Hero {n}\nSailor (4), Cook (3), Liar (2), Poet (1)\nLucky Shots: 3",
        "Foe {n}: Brute ({dice}), Sneak (3)",
    ),
    "feng-shui": (
        "Hero {n}\nMartial Arts 14, Defense 14, Toughness 8, Speed {dice}, Fortune 6\nStaff 9, Pistol 10/2/4",
        "Foe {n}\nMartial Arts 13, Defense 13, Toughness 7, Speed {dice}\nSword 10",
    ),
}
_database = ThreadPoolExecutor(1)


async def with_database(function, *arguments):
    return await asyncio.get_running_loop().run_in_executor(_database, function, *arguments)


def gm_cookie():
    client = Client()
    client.force_login(the_owner())
    return f"boxcars_session={client.cookies['boxcars_session'].value}"


class BenchTable:
    def __init__(self, game, cookie, campaign=None):
        self.campaign, self.cookie = campaign or make_campaign(the_owner(), game), cookie
        self.hero, self.foe = SHEETS[game]
        for n in range(on_shelf(self.campaign, Shelf.PARTY).count(), SIDE):
            make_character(self.campaign, self.hero.format(n=n, dice=4 + n))
        self.seats, self.heroes = [], []
        for hero in on_shelf(self.campaign, Shelf.PARTY):
            self.seats.append(self.campaign.seats.create(name=f"Player of {hero.name}"))
            self.heroes.append(hero.key)
            self.campaign.claims.create(seat=self.seats[-1], hero_key=hero.key)
        self.players, self.watchers, self.acknowledged = [], [], []
        self._new_fight()

    def put_in_force(self, names):
        """Ready-made rules, by name."""
        shelf = {rule.name: rule for rule in self.campaign.game.language.shelf}
        rules = [WordedRule(f"rule{n}", name, shelf[name].text, shelf[name].sits) for n, name in enumerate(names)]
        with writing(self.campaign, "gm") as log:
            replace_worded_rules(log, rules)

    async def sit_down(self, port, with_players=False):
        self.gm = Page(port, self.cookie, self.campaign.id)
        await self._start()
        self.phones = [Page(port, f"{SEAT}{self.campaign.id}={seat.token}", self.campaign.id) for seat in self.seats]
        if with_players:
            self.players = self.phones
            for player in self.players:
                await player.open(self.campaign.get_absolute_url())
            chance = random.Random(self.campaign.id)
            for page in (self.gm, *self.players):
                jobs = page.stay_live(), page.report_in(chance.random() * POLL_SECONDS)
                self.watchers += map(asyncio.create_task, jobs)

    async def get_ready(self):
        """Sends whatever stands before the next attack: Initiative, a question, a new fight."""
        while True:
            form = dict(self.gm.form)
            if self.attacks >= ATTACKS_A_FIGHT or form["kind"] == "end":
                await with_database(self._new_fight)
                await self._start()
            elif form["kind"] == "attack" and "question" not in form:
                return
            else:
                await self.gm.post("answer" if "question" in form else "act")

    async def attack(self):
        """When it was sent and when its reply was in. A hero's is sent by their player."""
        form, before = dict(self.gm.form), self.gm.newest_entry
        actor = form.get("action.actor") or form["action.who"]
        page = self.phones[self.heroes.index(actor)] if actor in self.heroes else self.gm
        if page is not self.gm and not self.players:
            await page.open(self.campaign.get_absolute_url())
        once = dict(page.form)["once"]
        times = await page.post("act")
        if page is not self.gm:
            is_told = self.players and page.newest_entry != before
            await (self.gm.showing(page.newest_entry) if is_told else self.gm.post("preview"))
        self.attacks += 1
        self.acknowledged.append(once)
        return times

    def lost_or_doubled(self):
        entries, questions = Entry.objects.filter(campaign=self.campaign), self.campaign.questions
        stored = [*entries.values_list("once", flat=True), *questions.values_list("once", flat=True)]
        return sum(stored.count(once) != 1 for once in self.acknowledged)

    def leave(self):
        for watcher in self.watchers:
            if watcher.done():
                watcher.result()  # a page that failed fails the run
            watcher.cancel()
        for page in (self.gm, *self.phones):
            page.close()

    async def _start(self):
        await self.gm.open(self.fight.get_absolute_url())
        await self.gm.post("press", offer=pack(Start()))

    def _new_fight(self):
        campaign = self.campaign
        with writing(campaign, "gm") as log:
            campaign.questions.all().delete()
            for hero in on_shelf(campaign, Shelf.PARTY):
                sheet = load_sheet(campaign, hero)
                save_edit(log, hero, sheet, campaign.game.fresh(sheet))
        self.fight = make_fight(campaign, *(self.foe.format(n=n, dice=3 + n % 3) for n in range(SIDE)), start=False)
        self.attacks = 0
