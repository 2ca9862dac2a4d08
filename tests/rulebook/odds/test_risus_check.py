"""The odds check itself: it follows whatever dice a rule throws, and catches a rule that the odds leave out."""

from fractions import Fraction

import pytest

from rulebook.dice import Pool
from rulebook.risus.actions.contest import Contest
from rulebook.risus.harm import wound
from rulebook.risus.house_rules.pumps import Pumps
from tests.rulebook.odds.risus_check import Played, assert_odds_are_true
from tests.rulebook.odds.test_risus_resolver_agrees import attack, check, seated


@pytest.fixture
def after_the_dice(monkeypatch):
    """Has a rule that is always on do something to the hero's dice, of which the odds know nothing."""

    def add(change):
        monkeypatch.setattr(Pumps, "reroll", lambda rule, play, roll: change(play, roll.roller("hero")))

    return add


def throw(play, name, count, sides=6):
    return list(play.throw(Pool(name, "hero", "More", count, sides))[0].faces)


def ones_become_sixes(play, roller):
    roller.faces = [6 if face == 1 else face for face in roller.faces]


def ones_are_rolled_again(play, roller):
    roller.faces = [face for face in roller.faces if face != 1] + throw(play, "again", roller.faces.count(1))


def sixes_explode(play, roller):
    latest = roller.faces
    while sixes := latest.count(6):
        latest = throw(play, f"more {len(roller.faces)}", sixes)
        roller.faces = roller.faces + latest


def a_d4_is_added(play, roller):
    roller.faces += throw(play, "own", 1, sides=4)


def the_first_die_becomes_a_six(play, roller):
    roller.faces[0] = 6


@pytest.mark.parametrize("action", [check({}, target=8), attack(Contest), attack()], ids=lambda action: action.KIND)
def test_a_rule_that_turns_a_1_into_a_6_is_caught(after_the_dice, action):
    table = seated("", hero=2, foe=1)
    after_the_dice(ones_become_sixes)
    played = Played(table, action)
    trials = [(result.story.trials[0], chance) for result, chance in played.results]
    assert trials[0][0].chance == float(sum(chance for trial, chance in trials if trial.success))
    with pytest.raises(AssertionError, match="winning: the odds say"):
        assert_odds_are_true(table, action)


def test_damage_that_the_odds_leave_out_is_caught(monkeypatch):
    def twice(rule, play, roll, victim, dice):
        return bool(wound(play, roll.scene, victim.sheet, victim.cliche, 2 * dice))

    monkeypatch.setattr(Pumps, "land", twice)
    with pytest.raises(AssertionError, match="side 0 dealing"):
        assert_odds_are_true(seated("", hero=1, foe=2), attack())


@pytest.mark.parametrize(
    ("change", "target", "chance", "rolls"),
    [
        (ones_are_rolled_again, 12, Fraction(7, 36) ** 2, 15 + 5 * 6 + 21),
        (a_d4_is_added, 15, Fraction(4, 144), 21 * 4),
    ],
)
def test_further_throws_are_played_exactly_and_without_regard_to_order(after_the_dice, change, target, chance, rolls):
    after_the_dice(change)
    played = Played(seated("", hero=2, foe=1), check({}, target=target))
    assert (played.wins(0), played.rest, len(played.results)) == (chance, 0, rolls)


def test_explosions_are_followed_until_little_is_left(after_the_dice):
    after_the_dice(sixes_explode)
    played = Played(seated("", hero=1, foe=1), check({}, target=15), neglecting=0.001)
    assert played.rest == Fraction(1, 6**4)
    assert played.wins(0) + played.rest == Fraction(4, 6**3)
    played.assert_chance(4 / 6**3, played.wins(0), "winning")
    with pytest.raises(AssertionError):
        played.assert_chance(4 / 6**3 + 0.0001, played.wins(0), "winning")


def test_dice_can_be_told_apart_by_their_place(after_the_dice):
    after_the_dice(the_first_die_becomes_a_six)
    assert Played(seated("", hero=2, foe=1), check({}, target=12), in_order=True).wins(0) == Fraction(1, 6)
