"""Rules made at random from the grammar, in whole fights beside every switch."""

import os

import pytest
from msgspec import structs

from rulebook._worded import Revision, Sits, WordedRule
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.fights import Start
from rulebook.lines import Figure, plain
from rulebook.refusal import Refusal
from rulebook.sentences._asking import USE, Reaction
from rulebook.table import Status
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import GAME, controls, player
from tests.rulebook.feng_shui.test_random_fights import Session, sent
from tests.rulebook.sentences.generating import a_rule

SEEDS = range(*map(int, os.environ.get("SEEDS", "2 6").split()))  # SEEDS="100 900" plays many more
COUNTERS = ('"Grit" starts at 3 and refills each fight.', 'The party shares "Fate", which starts at 2.')
SECRET = "Secret"  # in the name of every rule that only foes have


class WordedSession(Session):
    def __init__(self, seed):
        super().__init__(seed, in_fight=seed % 6 != 5)
        self.write_rules(seed)

    def write_rules(self, seed):
        table, pick = self.table, self.random
        shared = [self.write("Rule", sits) for sits in (Sits.EVERYONE, Sits.HEROES, Sits.FOES)]
        heroic, secret = ([self.write(name, Sits.GIVEN) for _ in range(5)] for name in ("Schtick", SECRET))
        declared = [WordedRule(f"c{at}", "Counter", text) for at, text in enumerate(COUNTERS)]
        table.rules = structs.replace(table.rules, revision=Revision.of([*shared, *heroic, *secret, *declared]))
        for sheet in table.sheets.values():
            keys = [rule.key for rule in (heroic if sheet.is_hero else secret)]
            sheet.abilities = tuple(pick.sample(keys, 2))
            for weapon in sheet.weapons[:1]:
                weapon.abilities = (pick.choice(keys),)
        if table.fight:
            table.fight.abilities, table.fight.status = (heroic[0].key,), Status.PREPARED
            table.fighters[list(table.fighters)[-1]].hidden = not seed % 3 and len(table.fighters) > 4
        self.opening = table.copy()
        if table.fight:
            self.send(Start())

    def write(self, name, sits):
        key = f"r{self.random.getrandbits(32):x}"
        return WordedRule(key, f"{name} {key}", a_rule(LANGUAGE, self.random, self.table.rules, sits), sits)

    def reply(self, question):
        form = question.panel(question.draft, GM)
        if self.is_hero(question.who):
            seen = question.panel(question.draft, self.onlooker(question.who))
            self.assert_keeps_secrets(*seen.headline, *(roll.label for roll in seen.rolls))
            assert SECRET not in repr((seen.title, seen.groups, seen.buttons))
        if not isinstance(question.draft, Reaction):
            return super().reply(question)
        chosen = [self.random.choice(controls(form)["chosen"].choices).value] if "chosen" in controls(form) else []
        return sent(question.draft, {"choice": USE * self.chance(0.7), "chosen": chosen, "remember": self.chance(0.1)})

    def send(self, action, *seen):
        try:
            super().send(action, *seen)
        except Refusal as refusal:  # offers are ticked at random, whatever they cost together
            if "can’t pay for" not in plain(refusal.line):
                raise

    def keep(self, action, result):
        super().keep(action, result)
        story, table = result.story, result.table
        open_details = (
            d.line for d in story.details if all(map(self.is_hero, result.cast if d.about is None else d.about))
        )
        if not result.secret:
            self.assert_keeps_secrets(story.sentence, *(roll.label for roll in story.rolls), *open_details)
        for sheet in table.sheets.values():
            assert min(sheet.wounds, sheet.fortune, sheet.marks, sheet.mooks, *sheet.counters.values()) >= 0
        assert all(fighter.shot >= 0 for fighter in table.fighters.values())

    def is_hero(self, key):
        return key in self.table.sheets and self.table.sheets[key].is_hero

    def onlooker(self, *mine):
        return player(*mine, veiled=[key for key in self.table.sheets if not self.is_hero(key)])

    def assert_keeps_secrets(self, *lines):
        """Neither a foe's rule nor, since it may have an alias, a foe's name is ever bare text."""
        names = [sheet.name for sheet in self.table.sheets.values() if not sheet.is_hero]
        for span in (span for line in lines for span in line):
            if isinstance(span, Figure):
                span = span.text if all(map(self.is_hero, span.about)) else span.instead
            assert not (isinstance(span, str) and any(word in span for word in (SECRET, *names))), lines


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_is_offered_under_any_rules_can_be_played_and_undone_and_keeps_secrets(seed):
    session = WordedSession(seed)
    for _ in range(25):
        if any(map(session.is_hero, session.table.present())):
            session.step()
    heroes = list(filter(session.is_hero, session.table.present()))
    assert SECRET not in repr(GAME.board(session.table, None, session.onlooker(*heroes)))
    if session.table.fight:
        session.send(EndFight().settled(session.table, GM))
    session.undo_everything()
