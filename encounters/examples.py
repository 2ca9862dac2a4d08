"""The example campaigns."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from campaigns import sessions
from campaigns._worded_rules import replace_worded_rules
from campaigns.audience import Audience, Role
from campaigns.keys import new_key
from campaigns.log import as_json, writing
from campaigns.models import Campaign
from characters.models import Character
from characters.storage import NewCharacter, create_characters
from encounters._example_art import dress
from encounters.models import Fight
from encounters.mustering import Entrance, add_from_bestiary, add_heroes, prepare_fight
from encounters.play.scene import Place, load_scene
from encounters.rehearsal import Rehearsal
from rulebook._fight_rules import ChangeFightRules
from rulebook.example import Example, ExampleCharacter, ExampleFight, _Encore
from rulebook.game import Game
from rulebook.games import GAMES

EXAMPLES = {example.id: (game, example) for game in GAMES.values() for example in game.examples}
SINCE_LAST_SESSION = timedelta(days=7)
CHECKS = 2
SEED = 38  # one with which every party wins, has a surprise, and has wounds to heal


def add_missing_examples(owner: User) -> None:
    present = set(Campaign.objects.filter(gms=owner).values_list("example", flat=True))
    for example_id, (game, example) in EXAMPLES.items():
        if example_id not in present:
            _create_with_art(owner, game, example)


@transaction.atomic
def _create_with_art(owner: User, game: Game, example: Example) -> Campaign:
    fight = create_example(owner, game, example)
    dress(fight)
    return fight.campaign


@transaction.atomic
def create_example(owner: User, game: Game, example: Example) -> Fight:
    """Returns the fight that is ready to play."""
    rules = game.catalogue.preset(example.preset)
    campaign = Campaign.objects.create(
        name=example.name, game_id=game.id, rule_settings=as_json(rules), example=example.id
    )
    campaign.gms.add(owner)
    for text in example._pages:
        campaign.pages.create(text=text)
    cast = _create(campaign, example.characters)
    gm = Audience(campaign, Role.GM, owner.username)
    rehearsal = Rehearsal(campaign, gm.name, timezone.now() - SINCE_LAST_SESSION, Random(SEED))
    _play_past_session(gm, rehearsal, example, cast)
    if example._worded_rules:
        with writing(campaign, gm.name, rehearsal.now) as log:
            replace_worded_rules(log, example._worded_rules)
    fight = _prepare(gm, example.ready_fight, cast, timezone.now())
    for key in example.ready_fight.rules:
        rehearsal.play(load_scene(campaign, Place(fight.key)), ChangeFightRules(add=key))
    if example._encore:
        _prepare_encore(gm, rehearsal, example._encore, cast)
    return fight


def _create(campaign: Campaign, characters: Sequence[ExampleCharacter]) -> dict[str, Character]:
    """By their labels."""
    newcomers = []
    for character in characters:
        sheet = campaign.game.revise(None, character.sheet.copy(), campaign.rules)
        sheet.key = new_key()
        newcomers.append(NewCharacter(sheet, character.description))
    labels = [character.sheet.key for character in characters]
    return dict(zip(labels, create_characters(campaign, newcomers), strict=True))


def _prepare_encore(gm: Audience, rehearsal: Rehearsal, encore: _Encore, cast: dict[str, Character]) -> None:
    own = _create(gm.campaign, encore.characters)
    fight = _prepare(gm, encore.fight, cast | own, timezone.now())
    if joining := [character for character in own.values() if character.is_hero]:
        with writing(gm.campaign, gm.name) as log:
            add_heroes(log, fight, joining)
    scene = load_scene(gm.campaign, Place(fight.key))
    rehearsal.play(scene, encore.opening(scene.table))


def _play_past_session(gm: Audience, rehearsal: Rehearsal, example: Example, cast: dict[str, Character]) -> None:
    """The dice are seeded, so an example always has the same past."""
    with writing(gm.campaign, gm.name, rehearsal.now) as log:
        session = sessions.start(log.campaign, log.now, refill_due=False)
        session.title = example.past_title
        session.save()
    rehearsal.note(example.past_note)
    for hero in [character for character in cast.values() if character.is_hero][:CHECKS]:
        rehearsal.check(hero.key)
    rehearsal.fight(_prepare(gm, example.past_fight, cast, rehearsal.now).key)
    rehearsal.recover()
    with writing(gm.campaign, gm.name, rehearsal.now) as log:
        sessions.end(log.campaign, log.now)


def _prepare(gm: Audience, plan: ExampleFight, cast: dict[str, Character], now: datetime) -> Fight:
    with writing(gm.campaign, gm.name, now) as log:
        fight = prepare_fight(log.campaign, plan.name, plan.notes)
        for labels, waiting in ((plan.foes, False), (plan.reinforcements, True)):
            for label in dict.fromkeys(labels):
                add_from_bestiary(log, fight, cast[label], labels.count(label), Entrance(waiting=waiting))
    return fight
