"""Words that count who is in the fight, and that scale wounds."""

import pytest

from rulebook.feng_shui._sentences.attack_odds import strike_odds
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.sheet import Load, State
from rulebook.sentences._actions import UseRule
from tests.rulebook.feng_shui.cast import gun
from tests.rulebook.feng_shui.sentences.brawl import YES, Brawl


def value(brawl, who, *targets, **fields):
    return Attack(who=who, targets=targets, **fields).strike(brawl.table).value.total


@pytest.mark.parametrize(
    ("rule", "bonus"),
    [
        ("+1 attack for each ally.", 6),
        ("+1 attack for each enemy.", 2),
        ("+1 attack for every 2 allied mooks.", 2),
        ("If the number of allied mooks is 5 or more, +1 attack.", 1),
        ("If any allied mooks are standing, +1 attack.", 1),
        ("If no ally is up, +1 attack.", 0),
        ("If you are outnumbered, +1 attack.", 0),
        ("+2 attack for each sequence so far.", 2),
    ],
)
def test_each_mook_is_counted(rule, bonus):
    assert value(Brawl(brute=rule), "brute", "ada") == 13 + bonus


def test_the_fallen_and_the_hidden_are_not_counted():
    brawl = Brawl(ada="+1 attack for each enemy. If you are outnumbered, +10 attack.")
    assert value(brawl, "ada", "brute") == 13 + 7 + 10
    assert value(brawl.set("goons", hidden=True), "ada", "brute") == 13 + 2
    assert value(brawl.set("crook", state=State.OUT), "ada", "brute") == 13 + 1


def test_the_targets_of_an_attack_are_counted_by_the_head():
    brawl = Brawl(ada="If the number of targets is 2 or more, +1 attack.")
    assert value(brawl, "ada", "goons") == 13
    assert value(brawl, "ada", "goons", counts={"goons": 3}) == 13 - 3 + 1
    assert brawl.attack("ada", "brute crook", 1)["crook"].wounds == 2


@pytest.mark.parametrize(
    ("ada", "brute", "wounds"),
    [
        ("", "Take half wounds.", 4),
        ("", "Take double wounds from close attacks.", 14),
        ("", "Take double wounds from ranged attacks.", 7),
        ("", "Take at most 5 wounds.", 5),
        ("", "Take at most 9 wounds. Take double wounds.", 9),
        ("", "Take half wounds. Take 3 fewer wounds.", 2),
        ("Deal double wounds.", "Take 3 fewer wounds.", 11),
    ],
)
def test_wounds_are_added_to_then_scaled_then_capped(ada, brute, wounds):
    assert Brawl(ada=ada, brute=brute).attack("ada", "brute", 5)["brute"].wounds == wounds


def test_the_odds_count_a_cap():
    odds = strike_odds(Attack(who="ada", targets=("brute",)).strike(Brawl(brute="Take at most 1 wound.").table))
    assert odds.mean_wounds == pytest.approx(odds.hit)


def test_a_scale_can_be_a_reaction_or_last():
    brawl = Brawl(ada="When you are hit, you may spend 1 Chi to take half wounds.")
    assert brawl.attack("brute", "ada", 5, replies=[YES])["ada"].wounds == 4
    brawl = Brawl(ada="Spend 1 Chi to take at most 3 wounds until the next keyframe.")
    assert isinstance(use := brawl.button("ada").action, UseRule)
    assert brawl.do(use).attack("brute", "ada", 5)["ada"].wounds == 3


def test_half_is_no_number_to_multiply():
    assert LANGUAGE.read("Take half wounds for each ally.").fault


@pytest.mark.parametrize(("left", "after"), [(1, 3), (4, 5), (0, 0)])
def test_mooks_come_back_up_to_their_number_unless_all_are_down(left, after):
    brawl = Brawl(brute="When a sequence starts, allied mooks regain 2 mooks.").set("goons", mooks=left)
    assert brawl.new_sequence()["goons"].mooks == after


def test_a_gun_can_be_emptied():
    brawl = Brawl(ada="When you hit, the opponent runs out of ammo.").set("brute", weapons=[gun()])
    assert brawl.attack("ada", "brute")["brute"].weapons[0].load is Load.EMPTY
    assert "Brute’s pistol is empty." in brawl.told
