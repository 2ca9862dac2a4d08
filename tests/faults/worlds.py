"""Played campaigns with markup in every name and text, and everything switched on that has a form."""

import random
from dataclasses import replace

from django.urls import reverse

from campaigns import cookies
from campaigns._pictures import handouts, storing
from campaigns._pictures.reading import read_picture
from campaigns._worded_rules import replace_worded_rules, worded_rules
from campaigns.accounts import the_owner
from campaigns.house_rules import change_rules
from campaigns.log import Deed, writing
from campaigns.models import LinkKind
from characters.storage import copy_of, create_characters, load_sheet
from encounters import mustering
from encounters._abilities import giving, proposals
from encounters._abilities.holders import find_character
from encounters._abilities.library import keeping
from encounters.examples import EXAMPLES, create_example
from encounters.play.acting import open_session_if_due
from encounters.players.seating import link_to
from rulebook._worded import Sits, WordedRule
from rulebook.corrections import Label
from rulebook.feng_shui._chases.example import CHASE
from rulebook.fights import Arrange, Conceal, Start
from rulebook.story import Story
from rulebook.table import Shelf
from rulebook.viewer import GM
from tests.encounters.archive.played import Player
from tests.pictures import halves, saved
from tests.visitors import cookies_of, signed_in

MARK = "x-mark"
# Out of either kind of quotes, and out of the elements whose content isn't parsed.
MARKUP = f"\" {MARK}=\"' {MARK}='></textarea></title><{MARK}>"
QUOTED = f"' {MARK}='></textarea><{MARK}>"  # a rule can't hold a double quote inside a pair
TEXT = f"{MARKUP}\n\n[a link](javascript:{MARK})"
PREPARED = f"Ambush {MARKUP}"


def _marked_cast(cast):
    characters = []
    for character in cast:
        sheet = character.sheet.copy()
        for named in (sheet, *sheet.parts):
            named.name += MARKUP
        characters.append(replace(character, sheet=sheet, description=TEXT))
    return tuple(characters)


def marked(example):
    if encore := example._encore:
        example = replace(example, _encore=replace(encore, characters=_marked_cast(encore.characters)))
    ready, past = (replace(fight, name=MARKUP, notes=TEXT) for fight in (example.ready_fight, example.past_fight))
    texts = {"name": MARKUP, "past_title": MARKUP, "past_note": TEXT}
    return replace(example, characters=_marked_cast(example.characters), ready_fight=ready, past_fight=past, **texts)


def _adventure(game, hero):
    """For the notebook's first page, with each of its buttons."""
    foe = game.foe_example.replace(":", f" {MARKUP}:", 1)
    blocks = (f"## Scene {MARKUP}", TEXT, f"> {MARKUP}", foe, game._check_example, f"1. {MARKUP}\n2. [[{MARKUP}]]")
    return "\n\n".join((*blocks, f"[[{PREPARED}]] and [[{hero}]]"))


class World(Player):
    def __init__(self, gm, example_id):
        self.game, example = EXAMPLES[example_id]
        self.random = random.Random(1)
        self.fight = create_example(gm, self.game, marked(example))
        self.campaign = campaign = self.fight.campaign
        self.send(Start())
        self.hero, *_, self.foe = sorted(self.table.present(), key=lambda key: not self.table.sheets[key].is_hero)
        self._write_everywhere()
        self._write_rules()
        for _ in range(2):
            self.send(self.game.default_action(self.table, GM, None), narration=TEXT)
            self.settle()
        signed_in(gm).post(reverse("play-dice", args=[campaign.id]), {"dice": f"d20 {MARKUP}"})
        self.seat = campaign.seats.create(name=MARKUP)
        self.seat.claims.create(campaign=campaign, hero_key=self.hero)
        for is_for_gm in (True, False):
            self.seat.notes.create(is_for_gm=is_for_gm, text=TEXT)
        self.seat.requests.create(token="asking", number=12)
        links = [link_to(campaign, kind, self.hero if kind == LinkKind.SHEET else "") for kind in LinkKind]
        self.links = [each.get_absolute_url() for each in (*links, self.seat)]
        self.gm_cookies = cookies_of(signed_in(gm))

    def _write_everywhere(self):
        self.send(Label(who=self.hero, name=MARKUP))
        self.send(Label(who=self.foe, name=f"{MARKUP}!", count=3))
        self.send(Conceal(who=self.foe, alias=MARKUP))
        self.send(Arrange(sides={key: MARKUP for key in self.table.present() if not self.table.sheets[key].is_hero}))
        with writing(self.campaign, MARKUP) as log:
            open_session_if_due(log)
            change_rules(log, log.campaign.rules, TEXT)
            log.append(Deed("note", "note", Story(), fight_key=self.fight.key, narration=TEXT, secret=True))
            log.campaign.characters.update(notes=TEXT, gm_notes=TEXT)
            log.campaign.sessions.update(title=MARKUP, notes=TEXT)
            log.campaign.notes = _adventure(self.game, log.campaign.characters.get(key=self.hero).name)
            log.campaign.save(update_fields=["notes"])
            log.campaign.pages.create(text=f"# {MARKUP}")
            picture = storing.store(log.campaign, read_picture(saved(halves())))
            handouts.show(log, MARKUP, TEXT, picture)
            log.campaign.characters.update(portrait=picture)
            foe = log.campaign.characters.filter(shelf=Shelf.BESTIARY).earliest("id")
            prepared = mustering.prepare_fight(log.campaign, PREPARED, TEXT)
            mustering.add_from_bestiary(log, prepared, foe, 1, mustering.Entrance())
            retired = copy_of(foe, load_sheet(log.campaign, foe), f"Retired {MARKUP}", Shelf.BESTIARY)
            [row] = create_characters(log.campaign, [retired])
            log.campaign.characters.filter(id=row.id).update(retired=True)

    def _write_rules(self):
        """One for the table, and one that the hero's player asks for.

        In the library, one that the hero has, and one whose description could be played as written.
        """
        text = f'When you attack, remind "{QUOTED}".'
        with writing(self.campaign, MARKUP) as log:
            replace_worded_rules(log, [WordedRule("a" * 12, f"Rule {MARKUP}", text), *worded_rules(log.campaign)])
            entry = WordedRule("b" * 12, f"Entry {MARKUP}", text, Sits.GIVEN, in_library=True, about=TEXT)
            giving.give_new(log, find_character(log.campaign, self.hero), entry, "")
            about = 'When you attack, remind "to shout".'
            keeping.save_entry(
                log, WordedRule("c" * 12, f"Prose {MARKUP}", "", Sits.GIVEN, in_library=True, about=about)
            )
            wish = WordedRule("", f"Wish {MARKUP}", text, Sits.GIVEN)
            proposals.propose(log, find_character(log.campaign, self.hero), wish, "")

    @property
    def chase(self):
        """If the example has one."""
        return self.campaign.fights.filter(name=CHASE.fight.name).first()

    def entrances(self):
        """For each kind of visitor, their cookies and where they start."""
        home = self.campaign.get_absolute_url()
        chase = [self.chase.get_absolute_url()] if self.chase else []
        return {
            "gm": (self.gm_cookies, [self.fight.get_absolute_url(), home, *chase, "/", "/account/", "/gms/", "/odds/"]),
            "player": ({f"{cookies.SEAT}{self.campaign.id}": self.seat.token}, [home, "/sign-in/"]),
            "stranger": ({}, self.links),
        }


def one_of_each_game():
    """For a real server's database."""
    last_examples = {game.id: example_id for example_id, (game, _) in EXAMPLES.items()}
    return [World(the_owner(), example_id).entrances() for example_id in last_examples.values()]
