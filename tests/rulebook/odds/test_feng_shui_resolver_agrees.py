"""Every roll of up to so many faces, played for real. The calculated chance lies within what is left over."""

import re
from dataclasses import replace

import pytest
from pytest import approx

from rulebook.feng_shui import odds
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.book import DamageMethod
from rulebook.feng_shui.game import FengShui
from rulebook.feng_shui.house_rules import malfunction
from rulebook.feng_shui.rolls.checks import Attempt
from rulebook.feng_shui.sheet import FengShuiSheet, Kind, Load, Place, Weapon
from rulebook.feng_shui.state import FengShuiFight, FengShuiFighter
from rulebook.lines import percent, plain
from rulebook.table import FOES, HEROES, Status, Table
from rulebook.viewer import GM
from tests.rulebook.odds.every_roll import exploded, resolved

GAME = FengShui()
MOST_LEFT_OVER = 0.005


def seated(hero_wounds=0):
    """Every malfunction jams, so that it shows on the sheet. Nobody but the hero ever falls."""
    gun = Weapon(key="gun", name="Gun", damage=10, reload=4, place=Place.IN_HAND)
    tireless = {"kind": Kind.FEATURED, "down_at": 999, "fortune": 1, "max_fortune": 1}
    sheets = [
        FengShuiSheet(key="hero", weapons=[gun], fortune=2, max_fortune=2, wounds=hero_wounds),
        FengShuiSheet(key="foe", **tireless),
        FengShuiSheet(key="brute", defense=11, toughness=12, **tireless),
        FengShuiSheet(key="mooks", kind=Kind.MOOKS, attack=11, mooks=5, group_size=5),
    ]
    fighters = [
        FengShuiFighter(key=sheet.key, side=HEROES if sheet.key == "hero" else FOES, sequence=1, shot=9)
        for sheet in sheets
    ]
    rules = GAME.catalogue.rules(GAME.catalogue.preset().on, {malfunction.ALWAYS_JAMS.id: True})
    fight = FengShuiFight(key="fight", status=Status.RUNNING, sequence=1)
    return Table(rules, {each.key: each for each in sheets}, {each.key: each for each in fighters}, fight)


class Played:
    def __init__(self, table, action, most_faces):
        self.shown = action.panel(table, GM).odds
        self.results, self.rest = exploded(GAME, table, action, most_faces)
        assert self.rest < MOST_LEFT_OVER

    def mean(self, value):
        return float(sum(chance * value(result) for result, chance in self.results))

    def assert_chance(self, calculated, happened):
        assert -1e-12 <= calculated - self.mean(happened) <= self.rest + 1e-12

    def assert_mean_wounds(self, calculated):
        played = self.mean(lambda result: sum(sheet.wounds for sheet in result.table.sheets.values()))
        # A roll that is cut short has at most 7 faces, and so can't average 60 wounds.
        assert -1e-12 <= calculated - played <= 60 * self.rest
        assert f"{calculated:.1f} wounds on average" in self.shown.detail

    def logged(self, at=0):
        (chance,) = {result.story.trials[at].chance for result, _ in self.results if result.story.trials[at:]}
        return chance


def first_roll_succeeded(result):
    return result.story.trials[0].success


def succeeded(result):
    """As the table is told, which is after any rule has changed the dice."""
    return not re.search(r"\b(miss|misses|fails)\b", plain(result.story.sentence))


ATTACKS = {
    "even": ({}, 7),
    "Fortune before": ({"fortune": True, "modifier": -3}, 6),
    "a stunt on two targets": ({"targets": ("foe", "brute"), "stunt": True, "modifier": 6}, 7),
    "the weaker of two dodges with Fortune": (
        {"targets": ("foe", "brute"), "dodge": ("brute",), "dodge_fortune": ("brute",)},
        6,
    ),
}


@pytest.mark.parametrize("case", ATTACKS)
def test_attacks(case):
    choices, most_faces = ATTACKS[case]
    table, attack = seated(), Attack(**{"who": "hero", "weapon": "gun", "targets": ("foe",), **choices})
    played, calculated = Played(table, attack, most_faces), attack.strike(table).odds()
    assert played.shown.chance == played.logged() == calculated.hit
    played.assert_chance(calculated.hit, succeeded)
    played.assert_mean_wounds(calculated.mean_wounds)
    played.assert_chance(calculated.malfunction, lambda r: r.table.sheets["hero"].weapons[0].load is Load.JAMMED)
    assert f"malfunction {percent(calculated.malfunction)}" in played.shown.detail


def test_a_rule_that_turns_a_1_into_a_6_is_caught(monkeypatch):
    roll = Attempt.roll

    def lucky(attempt, play, *arguments, **named):
        rolled = roll(attempt, play, *arguments, **named)
        positive = tuple(6 if face == 1 else face for face in rolled.swerve.positive)
        return replace(rolled, swerve=replace(rolled.swerve, positive=positive))

    monkeypatch.setattr(Attempt, "roll", lucky)
    played = Played(seated(), Check(value=3, difficulty=5), 6)
    with pytest.raises(AssertionError):
        played.assert_chance(played.shown.chance, succeeded)


def test_several_mooks_at_once():
    played = Played(seated(), Attack(who="hero", weapon="gun", targets=("mooks",), counts={"mooks": 3}), 6)
    played.assert_chance(played.shown.chance, lambda result: result.table.sheets["mooks"].mooks == 2)


def test_fortune_after_a_miss_leaves_the_first_chance_in_the_log():
    played = Played(seated(), Attack(who="hero", weapon="gun", targets=("foe",), late_fortune=True), 6)
    assert played.logged() == 4 / 7
    played.assert_chance(4 / 7, first_roll_succeeded)
    with_fortune = odds.attack(odds.Attack(13, 13, fortune=True)).hit
    played.assert_chance(with_fortune, lambda result: result.table.sheets["foe"].wounds > 0)


def test_a_check_and_its_way_awful_failures():
    played = Played(seated(), Check(value=3, difficulty=5), 7)
    assert played.shown.chance == played.logged()
    played.assert_chance(played.logged(), succeeded)
    played.assert_chance(odds.check(3, 5).way_awful, lambda result: "Way-Awful" in plain(result.story.sentence))


def test_a_negative_result_that_succeeds_is_no_way_awful_failure():
    played = Played(seated(), Check(value=0, modifier=-1, difficulty=-3), 7)
    played.assert_chance(odds.check(-1, -3).way_awful, lambda result: "Way-Awful" in plain(result.story.sentence))


def test_an_up_check():
    played = Played(seated(hero_wounds=35), Hazard(targets=("hero",), method=DamageMethod.FIXED, damage=9), 7)
    assert played.logged() == odds.up_check(6)
    played.assert_chance(played.logged(), lambda result: result.table.sheets["hero"].is_up)


def test_a_volley_is_its_mooks_attacks_one_by_one():
    table, alone = seated(), []
    for dodges in (1, 0):
        played = Played(table, Volley(who="mooks", counts={"hero": 1}, dodges={"hero": dodges}), 6)
        played.assert_chance(played.shown.chance, succeeded)
        alone.append(played.logged())
    volley = Volley(who="mooks", counts={"hero": 2}, dodges={"hero": 1})
    [logged] = resolved(GAME, table, volley, [1, 1, 1, 1]).story.trials
    assert logged.chance == volley.panel(table, GM).odds.chance == approx(1 - (1 - alone[0]) * (1 - alone[1]))


@pytest.mark.parametrize(
    ("hazard", "most_faces"),
    [
        (Hazard(targets=("brute",), method=DamageMethod.SWERVED, damage=15), 7),
        (Hazard(targets=("brute",), method=DamageMethod.FIXED, damage=15, difficulty=10), 7),
    ],
)
def test_easy_damage(hazard, most_faces):
    played = Played(seated(), hazard, most_faces)
    played.assert_chance(played.shown.chance, lambda result: result.table.sheets["brute"].wounds > 0)


def test_random_damage():
    hazard = Hazard(targets=("foe",), method=DamageMethod.RANDOM, toughness=0)
    results, _ = exploded(GAME, seated(), hazard, most_faces=5)
    # Five faces settle every roll with two sixes or fewer, and so every total under 21.
    for dealt in range(3, 21):
        played = sum(chance for result, chance in results if result.table.sheets["foe"].wounds == dealt)
        assert odds.random_damage().chance_of(dealt) == approx(float(played))
