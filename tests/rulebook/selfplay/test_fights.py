from math import sqrt

import pytest

from rulebook._selfplay.fights import SelfPlay, Style
from rulebook._selfplay.tally import MOST_ENDLESS, Tally
from rulebook.lab.risus.duel import Duel
from rulebook.lab.risus.matchup import Matchup
from rulebook.lab.risus.variants import MATCHING
from rulebook.refusal import Refusal
from rulebook.risus.sheet import Cliche
from tests.rulebook.selfplay.shadowing import in_full, steps_of
from tests.rulebook.selfplay.tables import DICE, EXAMPLES, FENG_SHUI, RISUS, example_table, played, table_for

FIGHTS = [*((example_id, False) for example_id in EXAMPLES), ("drowned-bell", True)]
BRAWLER = "Brawler (hero): Martial Arts 14, Defense 13, Toughness 6, Speed 7, Fortune 6"


@pytest.mark.parametrize(("example_id", "is_encore"), FIGHTS)
def test_every_action_leaves_the_table_as_real_play_would(example_id, is_encore):
    game, table = example_table(example_id, is_encore)
    steps = list(steps_of(game, table, DICE(0)))
    assert len(steps) > 5
    for step in steps:
        assert in_full(game, step).table == step.after, step.action


@pytest.mark.parametrize(("example_id", "is_encore"), FIGHTS)
def test_careful_play_ends_the_example_fights_and_leaves_their_tables_alone(example_id, is_encore):
    game, table = example_table(example_id, is_encore)
    before, tally = table.copy(), played(game, table, 1)
    assert tally.finished == 1 and tally.actions > 5
    assert table == before


@pytest.mark.parametrize("variants", [(), (MATCHING,)])
def test_a_duel_agrees_with_the_labs_exact_one(variants):
    four, three = (Cliche(key="c", name="C", rating=dice, current=dice) for dice in (4, 3))
    matchup = Matchup(four, three, frozenset(variants))
    exact = Duel(matchup).ending()
    table = table_for(RISUS, ["Ada: Sailor (4)"], ["Ogre: Brute (3)"], on=matchup._scene.table.rules.on)
    tally = played(RISUS, table, 300, "plain", "plain")
    assert tally.win == pytest.approx(exact.win, abs=3 * sqrt(exact.win * exact.lose / 300))
    assert tally.actions / 300 - 1 == pytest.approx(exact.length, rel=0.08)  # starting it is an action too


@pytest.mark.parametrize(("game", "sheet"), [(RISUS, "Ada: Sailor (4), Cook (3), Poet (2)"), (FENG_SHUI, BRAWLER)])
@pytest.mark.parametrize("careful_side", ["heroes", "foes"])
def test_careful_beats_plain_in_a_mirror_match(game, sheet, careful_side):
    tactics = {"heroes": "plain", "foes": "plain", careful_side: "careful"}
    tally = played(game, table_for(game, [sheet] * 3, [sheet] * 3), 12, **tactics)
    assert (tally.win if careful_side == "heroes" else 1 - tally.win) >= 0.6


def test_plain_spends_nothing_and_careful_spends_fortune():
    table = table_for(FENG_SHUI, [BRAWLER], [BRAWLER])
    assert not played(FENG_SHUI, table, 3, heroes="plain").spent
    assert played(FENG_SHUI, table, 3).spent["Fortune"] > 0


def test_a_rule_in_plain_words_is_played():
    sides = ["Ada: Sailor (2)"], ["Ogre: Brute (2)"]
    assert played(RISUS, table_for(RISUS, *sides, rule="+4 dice."), 30).win > 0.9


def test_a_fight_that_never_ends_is_cut_off_and_soon_given_up(monkeypatch):
    monkeypatch.setattr("rulebook._selfplay.fights.most_actions", lambda table: 12)
    wall = "Wall (featured foe): Martial Arts 1, Defense 90, Toughness 90, Speed 5"
    self_play = SelfPlay(FENG_SHUI, table_for(FENG_SHUI, [wall], [wall]), Style.CAREFUL, Style.CAREFUL)
    tally = next(each for each in self_play.tallies(DICE) if each.is_settled)
    assert (tally.fights, tally.cut_off, tally.wins, tally.lengths) == (MOST_ENDLESS, MOST_ENDLESS, 0, {})


def test_there_must_be_someone_on_each_side():
    with pytest.raises(Refusal, match="no foe standing"):
        played(RISUS, table_for(RISUS, ["Ada: Sailor (2)"], []), 1)
    with pytest.raises(Refusal, match="Nobody is standing"):
        played(RISUS, table_for(RISUS, [], ["Ogre: Brute (2)"]), 1)


def test_the_interval_is_wilsons_and_is_never_certain():
    assert Tally(fights=100, wins=50).interval() == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Tally(fights=58).interval() == pytest.approx((0, 0.0621), abs=1e-4)
    assert Tally(fights=385, wins=192).is_sharp and not Tally(fights=370, wins=185).is_sharp


@pytest.mark.parametrize("example_id", [key for key, (game, _) in EXAMPLES.items() if game is RISUS])
def test_an_example_played_on_enter_is_usually_won_but_can_be_lost(example_id):
    assert 0.5 <= played(*example_table(example_id), 30, "plain", "plain").win < 1


def test_harm_is_put_down_to_the_foe_who_did_it():
    tally = played(
        RISUS, table_for(RISUS, ["Ada: Sailor (2)"], ["Ogre: Brute (30)", "Flea: Biter (1)"]), 5, "plain", "plain"
    )
    assert (tally.harm, tally.fell, tally.wins) == (10, {"heroes-1": 5}, 0)
    assert tally.dealt["foes-1"] == 10
