"""Secrets are planted everywhere that a GM can put one, and everything that a player can reach is searched for them."""

import json
import random
import re
from urllib.parse import urlsplit

import msgspec
import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaigns._pictures import handouts, storing
from campaigns._pictures.reading import read_picture
from campaigns.access import Access
from campaigns.log import writing
from campaigns.models import LinkKind
from campaigns.models._remote import DiscordLink
from encounters._abilities.library import keeping
from encounters.mustering import Entrance, add_foes
from encounters.play import acting
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from encounters.players.messages import Wishes, message_for
from encounters.players.pulses import read_pulses
from encounters.players.seating import link_to
from encounters.stage import recent_log
from encounters.stage.slips import Slip, pack
from rulebook._worded import Sits, WordedRule
from rulebook.action import Action
from rulebook.dice import DrawnDice
from rulebook.fights import Pause, Start
from rulebook.table import Shelf
from tests.boxcars.test_access import access_of, routes
from tests.making import as_gm, make_campaign, make_character, make_fight, read, table_of
from tests.pictures import halves, saved
from tests.screen import HTMX, Screen, soup
from tests.seating import change_settings, conceal, seat_player

MARK = "zqxzqx"  # in every planted word, and too long for a random token to spell
SHEETS = {
    "risus": ("Ada: Sailor (30), Cook (2)", "{name}: {trait} (13)"),
    "feng-shui": (
        "Ada: Guns 14, Defense 13, Toughness 40, Fortune 3, Speed 9",
        "{name} (boss): Guns 17, Defense 19, Toughness 23, Speed 6, {trait} 11/2/4",
    ),
}


def add(campaign, fight, name, trait, **entrance):
    with writing(campaign, "gm") as log:
        text = SHEETS[campaign.game_id][1].format(name=name, trait=trait)
        add_foes(log, fight, read(campaign, text, Shelf.FIGHT), Entrance(**entrance))


class Table:
    """A fight that has been played for a while, against a plain foe, a hidden one and one under an alias."""

    def __init__(self, gm, gm_client, game):
        self.campaign = campaign = make_campaign(gm, game)
        hero, foe = SHEETS[game]
        self.hero = make_character(campaign, hero)
        make_character(campaign, foe.format(name="Zqxzqxbeast", trait="Zqxzqxfang"), Shelf.BESTIARY)
        make_fight(campaign, foe.format(name="Zqxzqxfuture", trait="Zqxzqxplan"), name="Zqxzqxambush", start=False)
        self.fight = fight = make_fight(campaign, start=False)
        add(campaign, fight, "Zqxzqxlurker", "Zqxzqxclaw", hidden=True, side="Zqxzqxcabal")
        add(campaign, fight, "Troll", "Club")
        add(campaign, fight, "Zqxzqxduke", "Zqxzqxrapier")
        add(campaign, fight, "Zqxzqxreserve", "Zqxzqxlance", waiting=True)
        conceal(campaign, fight, "Zqxzqxduke", alias="A hooded figure")
        with writing(campaign, "gm"):
            campaign.characters.update(gm_notes="zqxzqx sheet notes")
            campaign.fights.update(notes="zqxzqx fight notes")
        change_settings(campaign, notes="zqxzqx campaign notes")
        self.run(Start())
        self.player = seat_player(campaign, self.hero)
        self.phone = Screen(self.player, campaign.get_absolute_url())
        self.gm = Screen(gm_client, fight.get_absolute_url())
        self.sent = []

    def run(self, action):
        perform(as_gm(self.campaign), Place(self.fight.key), Order(action))

    def key(self, name):
        return self.campaign.characters.get(name=name).key

    def play(self, turns):
        for _ in range(turns):
            self.gm.roll()
            while self.gm.page.select(".question .go"):
                self.gm.answer()
            self.sent += [self.phone.redraw().response.text, self.streamed()]

    def streamed(self):
        [pulse] = read_pulses(self.campaign.id, frozenset([self.player.seat.token])).values()
        return json.loads(message_for(pulse, Wishes(Slip()), told="earlier"))["stage"]

    def roll_in_secret(self, name):
        self.gm.click("Check")
        self.gm.roll(action__actor=self.key(name), action__who=self.key(name), **SECRETLY)
        assert self.campaign.entries.latest("number").secret, self.gm.errors

    def pulse(self):
        return self.player.get(reverse("live", args=[self.campaign.id])).json()


SECRETLY = {"extras__secret": "true", "extras__narration": "zqxzqx narration", "action__shots": "0"}


@pytest.fixture(params=SHEETS)
def table(request, gm, gm_client, monkeypatch):
    monkeypatch.setattr(acting, "DICE", DrawnDice(random.Random(4).randrange))
    return Table(gm, gm_client, request.param)


def crawl(client, start, most_alike=2):
    """Follows every link, dialog and fetch. Addresses that differ only in their keys are sampled."""
    queue, seen, shapes = list(start), set(start), {}
    while queue:
        url = queue.pop(0)
        response = client.get(url)
        body = response.getvalue().decode(errors="replace")
        yield url, f"{response.headers} {body}"
        found = [response.url] if response.status_code == 302 else []
        found += re.findall(r'(?:href|data-dialog|hx-get|data-address)="([/?][^"#]*)', body)
        for link in found:
            link = (urlsplit(url).path if link.startswith("?") else "") + link.replace("&amp;", "&")
            shape = re.sub(r"[0-9a-f]{12}|=[^&]*", "", link)
            if link not in seen and not link.startswith("/static/") and shapes.get(shape, 0) < most_alike:
                seen.add(link)
                shapes[shape] = shapes.get(shape, 0) + 1
                queue.append(link)


def guessed(table):
    """Every route that is open to players, with every key that they shouldn't have."""
    campaign = table.campaign
    keys = [
        *map(table.key, ("Zqxzqxlurker", "Zqxzqxduke", "Zqxzqxbeast")),
        *campaign.fights.values_list("key", flat=True),
    ]
    secret_entry = campaign.entries.filter(secret=True).latest("number").key
    for pattern, parameters in routes():
        if access_of(pattern) is Access.TABLE:
            known = {"campaign_id": campaign.id, "number": 1, "entry_key": secret_entry}
            for key in keys:
                yield reverse(pattern.name, kwargs={name: known.get(name, key) for name, _ in parameters})


def leaks(pages):
    pattern = re.compile(MARK, re.IGNORECASE)
    return [(url, text[max(m.start() - 80, 0) : m.end() + 40]) for url, text in pages if (m := pattern.search(text))]


def plant_beside_the_fight(table):
    """Returns the addresses of what a player might guess at."""
    campaign, other = table.campaign, table.campaign.seats.create(name="Sam")
    other.notes.create(is_for_gm=False, text="zqxzqx whisper")
    with writing(campaign, "gm") as log:
        DiscordLink.objects.create(campaign=campaign, webhook="1/zqxzqx", problem="zqxzqx trouble")
        campaign.pages.create(text="# Zqxzqx page")
        keeping.save_entry(log, WordedRule("a" * 12, "Zqxzqxtalent", "", Sits.GIVEN, in_library=True, about=MARK))
        handout = handouts.prepare(log, "Zqxzqxchart", MARK, storing.store(log.campaign, read_picture(saved(halves()))))
        campaign.characters.filter(name__startswith="Zqxzqx").update(portrait="zqxzqxface")
        campaign.fights.exclude(id=table.fight.id).update(backdrop="zqxzqxview")
    table.gm.dialog("dice", dice="d20 for zqxzqx", secret="on")
    assert campaign.entries.latest("number").secret
    return [
        reverse("handout", args=[campaign.id, handout.key]),
        f"{reverse('private-notes', args=[campaign.id])}?seat={other.key}",
    ]


def test_planted_secrets_are_in_no_byte_sent_to_a_player(table):
    campaign, gm, phone = table.campaign, table.gm, table.phone
    guesses = plant_beside_the_fight(table)
    table.play(9)
    table.roll_in_secret("Troll")
    gm.post("undo", gm.form_data(entry=gm.page.select_one("#undo")["value"]))
    table.roll_in_secret("Ada")
    gm.dialog("note", text="zqxzqx note", secret="on")
    gm.dialog(f"label/{table.key('Zqxzqxlurker')}", name="Zqxzqxcursed")
    table.run(Pause())
    table.run(Start())
    assert "Zqxzqxlurker" in gm.redraw().text() and "A hooded figure" in phone.redraw().text()
    assert any("Someone" in text for text in table.sent), "the hidden foe never attacked"

    pages = [("a redraw", text) for text in table.sent]
    for key in map(table.key, ("Zqxzqxlurker", "Zqxzqxduke", "Zqxzqxreserve")):
        aimed = {f"action.{name}": key for name in ("opponent", "targets")} | {"touched": "1"}
        acting_as = {f"action.{name}": key for name in ("actor", "who")} | {"touched": "1"}
        for verb, data in (("preview", aimed | {"pick": key}), ("act", aimed), ("act", acting_as)):
            pages.append((verb, table.player.post(phone.address(verb), phone.form_data(**data), headers=HTMX).text))
    pages += crawl(table.player, list(dict.fromkeys([campaign.get_absolute_url(), *guesses, *guessed(table)])))
    pages.append(("home, by another name", table.player.get(campaign.get_absolute_url(), {"fight": "x"}).text))
    links = [link_to(campaign, LinkKind.TABLE), link_to(campaign, LinkKind.SHEET, table.hero.key)]
    pages += crawl(Client(), [link.get_absolute_url() for link in (*links, link_to(campaign, LinkKind.INVITE))])
    assert len(pages) > 80
    assert leaks(pages) == []


def keyless(page):
    return re.sub(r'name="once" value="\w+"', "", page)


def test_the_stage_in_a_stream_is_the_one_that_the_page_would_fetch(table):
    table.play(6)
    fetched, streamed = (list(map(keyless, table.sent[start::2])) for start in (0, 1))
    assert fetched == streamed and len(set(streamed)) == 6


def test_a_search_matches_no_hidden_text(table):
    table.play(2)
    table.roll_in_secret("Ada")
    url = reverse("history-log", args=[table.campaign.id])
    assert soup(table.gm.client.get(url, {"q": MARK})).select(".entry")
    assert soup(table.player.get(url, {"q": "Ada"})).select(".entry")
    assert not soup(table.player.get(url, {"q": MARK})).select(".entry")


def test_a_players_page_is_the_same_before_and_after_anything_secret(table, monkeypatch):
    def seen():
        page = table.phone.redraw().response.text
        return table.pulse(), keyless(page)

    monkeypatch.setattr(recent_log, "LENGTH", 3)  # so that it is full
    table.play(3)
    before = seen()
    secret_steps = [
        lambda: table.roll_in_secret("Ada"),
        lambda: table.roll_in_secret("Troll"),
        lambda: table.gm.click("Check").roll(
            action__actor=(lurker := table.key("Zqxzqxlurker")), action__who=lurker, action__shots="0"
        ),
        lambda: table.gm.dialog("note", text="A trap", secret="on"),
        lambda: add(table.campaign, table.fight, "Zqxzqxlate", "Zqxzqxknife", waiting=True),
        lambda: make_fight(table.campaign, name="Next week", start=False),
    ]
    for index, step in enumerate(secret_steps):
        step()
        assert seen() == before, index
    table.gm.redraw().click("Reveal")
    assert table.pulse() != before[0] and "Revealed" in table.phone.redraw().newest


def test_the_turn_and_the_track_never_point_at_a_hidden_foe(table):
    table.play(5)
    lurker = table.key("Zqxzqxlurker")
    assert not any(lurker in text for text in table.sent)
    standings = [re.search(r'id="standing">(.*?)</div>', text, re.S)[1] for text in table.sent]
    assert all("Someone" not in standing for standing in standings)
    if table.campaign.game_id == "risus":
        assert all(re.search(r">(Your turn<|Turn: \w)", standing) for standing in standings)


def test_veiled_numbers_cant_be_read_from_odds_or_arithmetic(table):
    change_settings(table.campaign, players_see_numbers=False)
    table.play(5)
    phone = table.phone
    assert not phone.page.select(".odds, .chance, .roll.foe .die" if table.campaign.game_id == "risus" else ".odds")
    assert "%" not in phone.text() and not phone.card("Troll").select(".gauge")
    assert not re.search(r"\d", phone.card("Troll").get_text())
    assert not re.search(r"(Defense|Def) 19|Toughness 23|Guns 17|Club \(\d", phone.text())


def test_a_prepared_fight_keeps_its_hidden_foes_when_it_is_reopened(table):
    table.run(Pause())
    assert "Zqxzqxlurker" not in table.player.get(table.fight.get_absolute_url()).text
    table.gm.client.post(reverse("fight-duplicate", args=[table.campaign.id, table.fight.key]))
    copy = table.campaign.fights.latest("id")
    assert table.player.get(copy.get_absolute_url()).status_code == 404
    perform(as_gm(table.campaign), Place(copy.key), Order(Start()))
    assert sum(fighter.hidden for fighter in table_of(table.campaign, copy).fighters.values()) == 1
    assert table.phone.redraw().card("Troll") and not leaks([("", table.phone.response.text)])


def test_naming_a_hidden_foe_is_answered_like_naming_nobody(table):
    """In every field of every action that can hold a key."""

    def reply(verb, action, key):
        sent = pack(action).replace("KEY", key)
        with transaction.atomic():
            data = {"offer": sent, "once": "a" * 12}
            text = table.player.post(table.phone.address(verb), data, headers=HTMX).text
            transaction.set_rollback(True)
        return re.sub(r"[0-9a-f]{12,}", "", text)

    table.gm.roll()
    table.gm.dialog("arrange", keeps_order="false")
    lurker, hero, told = table.key("Zqxzqxlurker"), table.hero.key, []
    for kind in table.campaign.game.actions.values():
        if kind.as_player is Action.as_player:
            continue
        blank = msgspec.structs.asdict(kind())
        own = {name: hero for name in ("who", "actor") if blank.get(name) == ""}
        for name in blank.keys() & {"who", "actor", "opponent", "target", "targets", "weapon", "ask", "dodge"}:
            if isinstance(blank[name], str | tuple):
                action = kind(**own | {name: "KEY" if isinstance(blank[name], str) else ("KEY",)})
                for verb in ("preview", "press"):
                    if reply(verb, action, lurker) != reply(verb, action, "0" * len(lurker)):
                        told.append((verb, kind.KIND, name))
    assert told == []


@pytest.mark.parametrize("name", ["Zqxzqxlurker", "Zqxzqxduke"])
def test_being_asked_to_defend_tells_nothing_of_a_concealed_attacker(table, name):
    table.pulse()
    if table.campaign.game_id == "feng-shui":
        table.gm.roll()
    actions, foe, hero = table.campaign.game.actions, table.key(name), table.hero.key
    fields = {
        "risus": {"actor": foe, "opponent": hero, "ask": True},
        "feng-shui": {"who": foe, "targets": (hero,), "ask": (hero,)},
    }
    table.run(actions["attack"](**fields[table.campaign.game_id]))
    asked = table.phone.redraw().text(".question")
    assert "Ada" in asked and not re.search(r"%|\b(13|17)\b", asked.replace("Defense 13", ""))
    pages = [("asked", table.phone.response.text), ("answered", table.phone.answer().response.text)]
    assert leaks(pages) == [] and not table.campaign.questions.exists()
