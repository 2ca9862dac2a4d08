"""A rule in Python hears of the start of a fight and of each round."""

import pytest

from rulebook.fights import Pause, Start
from rulebook.risus import scene
from rulebook.risus.actions.fighting import Skip
from rulebook.risus.house_rules import RULES
from rulebook.risus.rule import Rule
from rulebook.rules import Switch
from tests.rulebook.risus.tables import CLASSIC, fight, foe, hero


class Herald(Rule):
    switch = Switch("herald", "Herald", "", always_on=True)

    def on_start(self, play, scene):
        play.story.explain("Fight!")

    def on_round(self, play, scene):
        play.story.explain(f"Round {scene.fight.round}!")


@pytest.fixture
def evening():
    scene._hand_over((*RULES, Herald()))
    yield fight(CLASSIC, hero("Ana", "Sailor (3)"), foe("Ogre", "Brute (3)"))
    scene._hand_over(RULES)


def test_a_fight_starts_and_then_its_first_round(evening):
    assert evening.details == "Fight! Round 1!"


def test_a_round_starts_with_the_action_that_ends_the_one_before(evening):
    assert evening.do(Skip(who="Ana")).details == ""
    assert evening.do(Skip(who="Ogre")).details == "Round 2!"


def test_resuming_starts_nothing(evening):
    assert evening.do(Pause()).do(Start()).details == ""
