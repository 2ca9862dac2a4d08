"""Rules made at random from the grammar: in whole fights beside every switch, and in the odds."""

import os
import random
from math import prod

import pytest
from msgspec import structs

from rulebook._worded import Revision, Sits, WordedRule
from rulebook.changes import apply, reverse
from rulebook.fights import Start
from rulebook.risus._sentences.dice_words import DiceChange, PoolChange, Score
from rulebook.risus._sentences.language import LANGUAGE
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.check import Check
from rulebook.risus.actions.fighting import End
from rulebook.risus.rolls.plan import Terms
from rulebook.risus.scene import Scene
from rulebook.sentences._tree import Kind, Sentence
from rulebook.table import Status
from rulebook.viewer import GM
from tests.rulebook.odds import every_roll
from tests.rulebook.odds.risus_check import Played
from tests.rulebook.risus.sentences.tables import worded
from tests.rulebook.risus.tables import fight, foe, hero, rules
from tests.rulebook.risus.test_random_fights import RandomTable
from tests.rulebook.sentences.generating import a_rule

SEEDS = range(*map(int, os.environ.get("SEEDS", "6").split()))  # SEEDS="100 900" plays many more
COUNTERS = ('"Grit" starts at 3 and refills each fight.', 'The party shares "Fate", which starts at 2.')


class WordedTable(RandomTable):
    def __init__(self, seed):
        super().__init__(seed)
        rng, table = self.rng, self.table
        seats = [Sits.EVERYONE, Sits.EVERYONE, Sits.HEROES, Sits.FOES, *[Sits.GIVEN] * 6]
        written = [
            WordedRule(f"r{at}", f"Rule {at}", a_rule(LANGUAGE, rng, table.rules, sits), sits)
            for at, sits in enumerate(seats)
        ]
        declared = [WordedRule(f"c{at}", "Counter", text) for at, text in enumerate(COUNTERS)]
        table.rules = structs.replace(table.rules, revision=Revision.of(written + declared))
        given = [rule.key for rule in written if rule.sits is Sits.GIVEN]
        for sheet in table.sheets.values():
            sheet.abilities, sheet.cliches[0].abilities = tuple(rng.sample(given, 2)), (rng.choice(given),)
        if table.fight:
            table.fight.abilities, table.fight.status = (given[0],), Status.PREPARED
        self.start = table.copy()
        if table.fight:
            self.send(Start(), GM)


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_is_offered_under_any_rules_can_be_played_and_undone(seed):
    game = WordedTable(seed)
    for _ in range(15):
        game.step()
    if game.table.fight:
        game.send(End(heal=1), GM)
    apply(game.table, reverse(game.changes))
    assert game.table == game.start


def changes_the_dice(tree):
    changes = (clause.effect for clause in getattr(tree, "clauses", ()) if clause.is_for_this_roll)
    is_automatic = isinstance(tree, Sentence) and tree.kind in (Kind.STANDING, Kind.TRIGGER)
    return is_automatic and any(isinstance(change, PoolChange | DiceChange | Score) for change in changes)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_odds_under_any_rules_are_the_share_of_all_rolls(seed, monkeypatch):
    monkeypatch.setattr(every_roll, "MOST_ROLLS", 300)
    rng = random.Random(seed)
    action = Attack(actor="Ana", opponent="Ogre") if seed % 2 else Check(actor="Ana", terms=Terms(target=7))
    while True:
        on = rng.choice([(), (), (), ("goliath",), ("best-of-set",), ("matching", "drama")])
        text = " ".join(a_rule(LANGUAGE, rng, rules(*on), wanted=changes_the_dice) for _ in range(2))
        if LANGUAGE.read(text, rules(*on)).fault:
            continue
        table = started(worded(*on, **{rng.choice(["table", "heroes", "foes"][: 2 + seed % 2]): text}))
        shown = action.settled(table, GM).panel(table, GM).odds.chance
        rollers = action.staged(Scene(table)).rollers
        if shown is not None and prod(roller.pool.sides**roller.pool.count for roller in rollers) <= 512:
            try:
                played = Played(table, action, neglecting=0.01)
                break
            except AssertionError as error:
                assert "too many rolls" in str(error)
    played.assert_chance(shown, played.wins(0), text)


def started(under):
    sheets = hero("Ana", "Sailor (2)"), foe("Ogre", "Brute (1)")
    table = fight(structs.replace(under, revision=None), *sheets).table
    table.rules = under
    return table
