"""Odds under worded rules, against every roll of the real resolver."""

import pytest
from pytest import approx

from rulebook.risus.actions import roll_action
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.check import Check
from rulebook.risus.actions.contest import Contest
from rulebook.risus.rolls.plan import Terms
from rulebook.viewer import GM
from tests.rulebook.odds.risus_check import assert_odds_are_true
from tests.rulebook.risus.sentences.tables import worded
from tests.rulebook.risus.tables import Evening, fight, foe, hero

ANA_ATTACKS = Attack(actor="Ana", opponent="Ogre")


def checking(text, dice, target):
    table = Evening(worded(table=text), hero("Ana", f"Sailor ({dice})")).table
    return table, Check(actor="Ana", terms=Terms(target=target))


def facing(*on, dice=(2, 1), **rules):
    sheets = hero("Ana", f"Sailor ({dice[0]})", abilities=("Knack",)), foe("Ogre", f"Brute ({dice[1]})")
    return fight(worded(*on, **rules), *sheets).table


def chance(table, action):
    return action.settled(table, GM).panel(table, GM).odds.chance


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Reroll 1s. Reroll your lowest die.", 9),
        ("If any die shows 1, reroll all your dice.", 8),
        ("If your total is 5 or less, reroll your highest die and +1 to your total.", 7),
        ("+1 die. Drop your lowest die. Double your highest die.", 14),
        ("Ignore 6s. +1 die. Keep your highest 2 dice.", 7),
        ("If a die shows 5 or more, +1 die.", 9),
        ("+1d4 to your total.", 10),
        ("Score the highest die and its copies. Reroll 1s and 2s.", 7),
        ("When you fail a check, if the margin is 2 or less, reroll your lowest die.", 9),
        ("If every die shows even, +3 to your total. Roll one die size smaller.", 7),
        ("Score 1d6 plus your dice. Reroll 1s.", 6),
    ],
)
def test_a_check_has_true_odds(text, target):
    assert_odds_are_true(*checking(text, 2, target))


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("6s explode. Reroll 1s.", 13),
        ("If every die shows 5 or more, roll again and add.", 16),
        ("6s explode. Keep your highest 2 dice.", 11),
        ("Score the number of even dice. 6s explode.", 2),
    ],
)
def test_dice_that_go_on_have_true_odds(text, target):
    assert_odds_are_true(*checking(text, 2, target), neglecting=0.003)


@pytest.mark.parametrize(
    ("on", "rules"),
    [
        ((), {"Knack": "The opponent rerolls 6s and ignores 1s."}),
        ((), {"foes": "When you lose, reroll your lowest die."}),
        (("matching", "drama"), {"Knack": "Reroll 1s. Ignore 6s."}),
        ((), {"Knack": "When you tie, +1 to your total."}),
        ((), {"Knack": "If any die shows 6, the opponent ignores 5s and 6s."}),
        (("goliath",), {"table": "Score the highest die. When you win, if the margin is 3 or more, deal +1 damage."}),
        (("best-of-set",), {"Knack": "Drop your highest die."}),
        ((), {"foes": "When you win, if your total is at least twice the opponent's total, deal +1 damage."}),
        ((), {"foes": "When you win, deal 1d4 damage.", "Knack": "If every die shows odd, take -1 damage."}),
        ((), {"Knack": "When you take damage, if a die shows even, take no damage."}),
    ],
)
def test_an_exchange_has_true_odds_of_winning_and_of_damage(on, rules):
    assert_odds_are_true(facing(*on, **rules), ANA_ATTACKS)


def test_a_contest_has_true_odds():
    assert_odds_are_true(facing(foes="+2 to your total."), Contest(actor="Ana", opponent="Ogre"))


def test_exploding_dice_match_the_sum_of_their_series():
    # One die reaches 15 through two sixes and then a 3 or better.
    assert chance(*checking("6s explode.", 1, 15)) == approx(4 / 216, abs=1e-14)
    assert chance(*checking("If every die shows 6, roll again and add.", 2, 15)) == approx(35 / 1296, abs=1e-14)


@pytest.mark.parametrize("text", ["6s explode.", "Reroll 1s.", "Keep your highest 3 dice.", "Ignore 2s."])
def test_large_pools_keep_their_odds_when_every_die_is_treated_alike(text):
    assert 0 < chance(*checking(text, 30, 17 if "Keep" in text else 110)) < 1


def test_odds_that_would_take_too_long_are_left_out_and_the_roll_goes_ahead():
    table, check = checking("Reroll your lowest die. If every die shows 6, roll again and add.", 40, 100)
    assert chance(table, check) is None


def test_the_choices_of_a_form_share_one_allowance_and_the_roll_keeps_its_own_odds(monkeypatch):
    under = worded("pumps", table="Reroll your lowest die. If any die shows 3, drop your highest die.")
    table, check = Evening(under, hero("Ana", "Sailor (4)")).table, Check(actor="Ana", terms=Terms(target=11))

    def shown():
        panel = check.settled(table, GM).panel(table, GM)
        pumps = [control for group in panel.groups for control in group.controls if control.name.endswith(".pump")]
        return panel.odds.chance, [choice.note for control in pumps for choice in control.choices]

    with monkeypatch.context() as starved:
        starved.setattr(roll_action, "STEPS_FOR_A_FORM", 0)
        own, notes = shown()
    assert 0 < own < 1 and notes[0] and not any(notes[1:])
    assert shown()[0] == own and all(shown()[1][:3])


@pytest.mark.parametrize(
    "text", ["Drop your lowest die.", "Drop your highest die.", "Keep your highest 2 dice.", "Double your highest die."]
)
def test_exploding_sixes_and_a_choice_by_rank_keep_their_odds_in_a_large_pool(text):
    assert 0 < chance(*checking(f"6s explode. {text}", 8, 12 if "Keep" in text else 30)) < 1
    # A test that always holds takes the long way round, which follows every face.
    long_way = f"If any die shows 1 or more, 6s explode. {text}"
    for target in (5, 9, 12):
        assert chance(*checking(f"6s explode. {text}", 3, target)) == approx(chance(*checking(long_way, 3, target)))
