"""The lab under rules in plain words, against every roll of the real resolver."""

from collections import defaultdict
from functools import cache

import pytest
from pytest import approx

from rulebook.distribution import TooManyDice
from rulebook.lab.risus._worded import Worded
from rulebook.lab.risus.checks import Check
from rulebook.lab.risus.contests import Fight, Round
from rulebook.lab.risus.matchup import Matchup
from rulebook.lab.risus.variants import BODY_AND_MIND, INAPPROPRIATE, MATCHING
from rulebook.refusal import Refusal
from rulebook.risus.actions.attack import Attack
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import Cliche
from tests.rulebook.odds.every_roll import every_ending
from tests.rulebook.risus.sentences.tables import worded
from tests.rulebook.risus.tables import GAME, Evening, foe, hero

HIT_POINTS = '"HP" starts at {}. Damage falls on "HP". If "HP" is 0, go down. '


def cliche(dice, sides=6):
    return Cliche(key="", name="Any", rating=dice, current=dice, sides=sides)


def matchup(a_dice=3, b_dice=3, *variants, sides=6, **rules):
    return Matchup(cliche(a_dice, sides), cliche(b_dice, sides), frozenset(variants), _worded=Worded(**rules))


def duel(*sizes, **rules):
    return Fight((matchup(*sizes, **rules),)).facts()


def exchange(*sizes, **rules):
    return Round((matchup(*sizes, **rules),)).facts()


def played_duel(a_dice, b_dice, a="", b="", table=""):
    """Every way that a real fight of d4s can go. From round 3 on, one round is taken to be like another."""
    sheets = hero("A", f"Any ({a_dice}d4)", abilities=("A",)), foe("B", f"Any ({b_dice}d4)", abilities=("B",))
    tables = {}

    def state_of(table):
        fight, sheets = table.fight, table.sheets.values()
        left = tuple((sheet.cliches[0].current, *sorted(sheet.counters.items())) for sheet in sheets)
        tables.setdefault(state := (left, fight.turn, min(fight.round, 3)), table)
        return state

    @cache
    def results(state):
        attack, after = Attack(actor=state[1], opponent="AB"[state[1] == "A"]), defaultdict(float)
        for result, chance in every_ending(GAME, tables[state], attack)[0]:
            out = tuple(map(Scene(result.table).is_out, "AB"))
            after[out if any(out) else state_of(result.table)] += float(chance)
        return after

    standing = {state_of(Evening(worded("funky", table=table, A=a, B=b), *sheets).start().table): 1.0}
    ends, length = defaultdict(float), 0
    while sum(standing.values()) > 1e-14:
        length, after = length + sum(standing.values()), defaultdict(float)
        for state, reached in standing.items():
            for result, chance in results(state).items():
                (after if result in tables else ends)[result] += reached * chance
        standing = after
    return {"win": ends[False, True], "lose": ends[True, False], "both_out": ends[True, True], "length": length}


@pytest.mark.parametrize(
    ("dice", "rules"),
    [
        ((2, 1), {"table": "When you tie, take 1 damage. If every die shows 1, take 1 damage."}),
        ((1, 1), {"a": "+1 die in round 1.", "b": "When you lose, if attacking, take no damage in round 2."}),
        ((1, 1), {"b": "+1 die on your first attack of the fight.", "a": "If defending, +2 to your total."}),
        ((1, 1), {"a": HIT_POINTS.format(3), "b": "When you win, deal 1d2 damage."}),
        ((1, 1), {"a": HIT_POINTS.format(2) + 'If "HP" is 1, +2 to your total. When you tie, take 1 damage.'}),
        ((2, 1), {"table": "When you tie, +1 to your total.", "b": "When you lose, the opponent takes 1 damage."}),
    ],
)
def test_a_duel_ends_as_real_fights_do(dice, rules):
    assert duel(*dice, sides=4, **rules) == approx(played_duel(*dice, **rules), abs=1e-10)


@pytest.mark.parametrize("variants", [(), (MATCHING,), (INAPPROPRIATE,), (BODY_AND_MIND,)])
@pytest.mark.parametrize(
    "idle",
    [
        'If "uphill", reroll 1s. Spend 1 die to get +3 dice. When you lose, you may reroll all your dice.',
        'When you win, gain 1 "Glory" and remind "Gloat". When the fight ends, heal 1 die.',
    ],
)
def test_boxes_offers_reactions_and_bookkeeping_change_nothing(variants, idle):
    assert duel(4, 3, *variants, table=idle) == approx(duel(4, 3, *variants), abs=1e-12)
    under, plain = exchange(4, 3, *variants, table=idle), exchange(4, 3, *variants)
    assert under.pop("damage") == approx(plain.pop("damage")) and under == approx(plain)


def test_an_exchange_is_won_by_the_dice_whatever_the_harm():
    odds = exchange(1, 1, a="When you tie, take 1 damage.", b="If every die shows 1, take no damage.")
    assert odds.pop("damage") == approx({"0": 5 / 36, "1": 10 / 36})
    assert odds == approx({"win": 15 / 36, "tie": 6 / 36, "lose": 15 / 36})


@pytest.mark.parametrize(
    "rule", ["+1 die in round 1.", "+1 die on attacks.", "Once per fight, when you attack, +1 die."]
)
def test_an_exchange_is_the_first_attack_of_a_fight(rule):
    assert exchange(a=rule)["win"] == approx(exchange(4, 3)["win"])


@pytest.mark.parametrize(
    ("rules", "success"),
    [
        ({"a": "+1 die."}, 6 / 36),
        ({"table": "6s explode."}, 3 / 36),
        ({"a": "+1 die on attacks. +1 die in round 1.", "b": "+1 die."}, 0),
        ({"a": "+2 dice.", "b": "All enemies get -1 die."}, 6 / 36),
    ],
)
def test_a_check_counts_the_rules_that_reach_it(rules, success):
    assert Check(cliche(1), target=10, _worded=Worded(**rules)).facts() == approx({"success": success})


@pytest.mark.parametrize(
    ("ask", "rule", "why"),
    [
        (duel, "+1 dye.", "a_rule: “dye” doesn’t fit"),
        (duel, "Score the highest die.", "a rule for the table"),
        (duel, "When you win, heal 1 die.", "it heals"),
        (duel, "Once per fight, when you lose, take no damage.", "uses run out"),
        (duel, "When you win, get +1 die on your next roll.", "lasts"),
        (duel, 'When you win, become "Bold". If you are "Bold", +1 die.', "lasts"),
        (duel, 'When you lose, gain 1 "Rage". +1 die for every 1 of "Rage".', "moves a counter"),
        (duel, "When you take damage, the opponent takes 1 damage.", "set off"),
        (duel, "When you lose, go down.", "puts someone out"),
        (duel, '"Ward" starts at 2. If defending, damage falls on "Ward".', "same place"),
        (duel, "Take no damage. Deal no damage.", "for ever"),
        (duel, "+1 die in round 900.", "too many ways"),
        (exchange, "When you take damage, the opponent takes 1 damage.", "set off"),
        (exchange, "When the fight starts, get +1 die for 2 rounds.", "before the roll"),
        (exchange, "When you lose, take 1 damage. Once per fight, when you take damage, take no damage.", "run out"),
    ],
)
def test_what_cannot_be_exact_is_refused_with_the_reason(ask, rule, why):
    with pytest.raises((Refusal, TooManyDice), match=why):
        ask(a=rule)


def test_a_report_sets_the_rule_beside_the_plain_game():
    fight = Fight((matchup(table=HIT_POINTS.format(6) + "Deal 1d6 damage."),))
    report = fight.report()
    assert [column.name for column in report.columns] == ["Classic, with the rule", "Classic"]
    lengths = report.charts[0].series[0].values
    assert sum(n * chance for n, chance in enumerate(lengths, 1)) == approx(fight.facts()["length"], abs=0.1)
