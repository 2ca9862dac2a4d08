"""The odds on the form and in the log, against how the sheets stand after every roll."""

import re

import pytest
from pytest import approx

from rulebook.feng_shui._sentences.attack_odds import strike_odds
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.book import DamageMethod
from rulebook.lines import plain
from tests.rulebook.feng_shui.cast import panel, rules, swerve
from tests.rulebook.feng_shui.sentences.brawl import Brawl
from tests.rulebook.feng_shui.sentences.every_swerve import every_swerve, mean
from tests.rulebook.feng_shui.sentences.test_offers import with_all

ATTACK = Attack(who="ada", targets=("brute",))


def tireless(**texts):
    brawl = Brawl(under=rules("easy-damage"), **texts)
    for key in brawl.table.sheets:
        brawl.set(key, down_at=999)
    return brawl


def wounds(*keys):
    return lambda result: sum(result.table.sheets[key].wounds for key in keys)


def succeeded(result):
    return not re.search(r"\b(misses|fails)\b", plain(result.story.sentence))


def assert_log_is_true(results):
    (chance,) = {result.story.trials[0].chance for result, _ in results}
    assert chance == approx(mean(results, lambda result: result.story.trials[0].success))


ATTACKS = {
    "numbers": {"ada": "+2 attack. Your damage is doubled.", "brute": "+1 Defense. Take 3 fewer wounds."},
    "an offer and a box": {"ada": 'Spend 1 Chi to get +2 attack and deal +1 wounds. If "uphill", +2 damage.'},
    "a rule's own dice": {"ada": "If a die shows even, +3 attack."},
    "the Outcome": {"ada": "If the Outcome is 3 or more, +3 damage. When you hit, if the swerve is 0, deal 9 wounds."},
    "before the dice": {"brute": "When you are attacked, +2 Defense until the end of the fight."},
    "the wounds": {"brute": "When you take wounds, if the wounds are 4 or less, take no wounds."},
    "an onlooker": {"bo": "When an ally hits, that ally gets +2 damage.", "crook": "All enemies get -1 attack."},
    "a free Fortune die": {"ada": "Add a free Fortune die. +3 attack."},
    "a re-roll": {"ada": "If the swerve is 1, reroll the swerve."},
    "a reaction, left out": {"brute": "When you are hit, you may take no wounds."},
    "a condition that comes with the attack": {
        "brute": 'When you are attacked, become "Braced". If you are "Braced", take 1 less wound.'
    },
    "a counter that the hit moves": {"ada": 'When you hit, gain 1 "Grit". If "Grit" is 1 or more, deal +2 wounds.'},
    "a cost that a number reads": {"ada": "Spend 1 Chi to get +1 attack. If your Chi is 3 or more, +2 damage."},
}


@pytest.mark.parametrize("case", ATTACKS)
def test_an_attack(case):
    brawl = tireless(**ATTACKS[case])
    attack = with_all(brawl, ATTACK)
    results, chances = (
        every_swerve(brawl.table, attack, 9 if "Fortune" in case else 4),
        strike_odds(attack.strike(brawl.table)),
    )
    assert panel(brawl.table, attack).odds.chance == chances.hit == approx(mean(results, succeeded))
    assert chances.mean_wounds == approx(mean(results, wounds("brute")))
    assert_log_is_true(results)


def test_several_targets():
    brawl = tireless(ada="If the opponent is impaired, deal +2 wounds.", crook="+1 Toughness.").set("crook", wounds=25)
    attack = Attack(who="ada", targets=("brute", "crook"), several=True)
    results, chances = every_swerve(brawl.table, attack, 4), strike_odds(attack.strike(brawl.table))
    assert chances.wounds == approx((mean(results, wounds("brute")), mean(results, wounds("crook")) - 25))


def test_a_volley():
    brawl = tireless(goons="+2 attack on your first attack of the fight.", brute="Allied mooks get +4 attack.")
    volley = Volley(who="goons", counts={"ada": 2})
    results, shown = every_swerve(brawl.table, volley, 2), panel(brawl.table, volley).odds
    assert shown.chance == approx(mean(results, lambda result: wounds("ada")(result) > 0))
    assert f"{mean(results, wounds('ada')):.1f} wounds" in shown.detail
    assert_log_is_true(results)


def test_a_check_that_is_rerolled():
    brawl = tireless(ada="+1 on checks. When you fail a check, reroll the swerve.")
    check = Check(who="ada", skill="Speed", difficulty=9)
    results = every_swerve(brawl.table, check, 2)
    assert panel(brawl.table, check).odds.chance == approx(mean(results, succeeded))
    assert_log_is_true(results)


def test_a_hazard():
    brawl = tireless(ada="+1 Defense. +1 Toughness against hazards. Take 1 less wound.")
    hazard = Hazard(targets=("ada",), method=DamageMethod.FIXED, damage=10, difficulty=13)
    results, shown = every_swerve(brawl.table, hazard, 4), panel(brawl.table, hazard).odds
    assert shown.chance == approx(mean(results, lambda result: wounds("ada")(result) > 0))
    assert f"{mean(results, wounds('ada')):.1f} wounds" in shown.detail
    assert_log_is_true(results)


@pytest.mark.parametrize(
    ("text", "has_chance"),
    [
        ("When you hit, the opponent takes 3 wounds.", True),
        ("When you miss, make a free attack.", True),
        ("Spend 1 Chi to get +1 attack. If your Chi is 2 or less, deal +2 wounds.", True),
        ("Spend 1 Chi to get +1 attack. When you attack, if your Chi is 3 or more, +2 attack.", False),
        ("When you miss, reroll the swerve. If the swerve is 1, reroll the swerve.", False),
    ],
)
def test_what_cannot_be_exact_is_not_shown(text, has_chance):
    brawl = Brawl(ada=text)
    shown = panel(brawl.table, with_all(brawl, ATTACK)).odds
    assert (shown.chance is not None) is has_chance and "wounds" not in shown.detail


def test_a_dodge_with_fortune_meets_the_defense_that_the_form_showed():
    brawl = Brawl(ada="If your Chi is 3 or more, +2 Defense.")
    attack = Attack(who="brute", targets=("ada",), dodge=("ada",), dodge_fortune=("ada",))
    shown = panel(brawl.table, attack).odds.chance
    assert brawl.do(attack, [1, *swerve(5)])["ada"].wounds == 0
    assert brawl.result.story.trials[0].chance == shown


def test_a_roll_goes_ahead_without_odds():
    brawl = Brawl(ada="+50d6 attack.").set("brute", down_at=999)
    assert brawl.do(ATTACK, [*[1] * 50, *swerve(0)])["brute"].wounds == 52
    assert brawl.result.story.trials[0].chance is None
