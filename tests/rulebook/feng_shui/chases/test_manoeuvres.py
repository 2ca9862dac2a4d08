"""Driving: the manoeuvres, their points, and how a chase ends."""

import pytest

from rulebook.corrections import Correct
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._chases.crashes import WalkAway
from rulebook.feng_shui._chases.manoeuvre import Manoeuvre
from rulebook.feng_shui._chases.moves import Move
from rulebook.feng_shui._chases.repair import Repair
from rulebook.feng_shui._chases.volley import DriversVolley
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.effects import Boost
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.sheet import Kind, State
from rulebook.play import Reply
from rulebook.refusal import Refusal
from rulebook.table import Presence, Shelf
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import (
    GAME,
    amend,
    controls,
    foe,
    follow_ups,
    hero,
    mooks,
    panel,
    party,
    play,
    rules,
    swerve,
    told,
)
from tests.rulebook.feng_shui.chases.garage import chase, driving, score, vehicle


def ada(move=None, **fields):
    return Manoeuvre(**{"who": "ada", "targets": ("van",), "move": move} | fields)


def brute(move=None, **fields):
    return Manoeuvre(who="brute", targets=("coupe",), move=move, **fields)


def test_a_coupe_closes_on_a_van_rams_it_loses_it_and_runs_it_off_the_road():
    table = play(chase(), ada(), swerve(1)).table
    assert score(table, "van") == (7, 0) and road.is_near(table, "coupe", "van")
    result = play(table, ada(Move.RAM), swerve(2))
    assert told(result).startswith("Ada rams Van. Van takes 4 Chase and Condition Points. Coupe takes a Bump of 2.")
    assert (score(result.table, "van"), score(result.table, "coupe")) == ((11, 4), (2, 2))
    table = play(result.table, brute(), swerve(2)).table
    assert score(table, "coupe") == (2, 2) and not road.is_near(table, "coupe", "van")
    assert (table.fighters["ada"].shot, table.fighters["brute"].shot) == (4, 7)
    table.fighters["van"].chase_points = 26
    assert Check(who="brute", skill="Driving").attempt(table).value.total == 12
    result = play(table, ada(), swerve(2))
    assert score(result.table, "van") == (35, 4) and "Van crashes. On foot: Brute." in told(result)


def test_a_miss_changes_nothing_and_fortune_can_save_it():
    table = chase()
    missed = play(table, ada(), swerve(-3))
    assert score(missed.table, "van") == (0, 0) and not road.is_near(missed.table, "coupe", "van")
    saved = amend(table, missed, follow_ups(missed, ada())["Add a Fortune die"].action, [4])
    assert score(saved.table, "van") == (7, 0) and saved.table.sheets["ada"].fortune == 2


@pytest.mark.parametrize(
    ("near", "who", "offered"),
    [
        (False, "ada", ["narrow"]),
        (True, "ada", ["tail", "ram"]),
        (False, "brute", ["evade"]),
        (True, "brute", ["widen", "ram"]),
    ],
)
def test_the_form_starts_on_the_move_that_fits_and_the_rest_are_refused(near, who, offered):
    table = chase(near=near, **{who: 12})
    draft = GAME.default_action(table, GM, None)
    control = controls(draft.panel(table, GM))["move"]
    assert ([choice.value for choice in control.choices] or [control.value]) == offered and draft.move == offered[0]
    for move in set(Move) - set(offered):
        with pytest.raises(Refusal, match=r"too far|so it can't"):
            play(table, Manoeuvre(who=who, targets=draft.targets, move=move))


def test_the_odds_are_those_of_an_attack_with_the_same_numbers():
    odds = panel(chase(foe(skills=driving(15))), ada()).odds
    assert odds.chance == pytest.approx(4 / 7) and odds.detail == "3.9 Chase Points on average"


def test_a_driver_adds_acceleration_and_a_passenger_speed():
    table = chase(hero("bo", speed=2), seats={"bo": "ride:coupe"}, sequence=0)
    after = play(table, Initiative(), [1, 2, 3]).table
    assert {key: each.shot for key, each in after.fighters.items()} == {
        "ada": 10,
        "brute": 8,
        "bo": 5,
        "coupe": 0,
        "van": 0,
    }


@pytest.mark.parametrize(
    ("kind", "wounds", "points", "value"),
    [(Kind.FEATURED, 0, 24, 13), (Kind.FEATURED, 0, 30, 11), (Kind.FEATURED, 25, 30, 11), (Kind.BOSS, 0, 45, 13)],
)
def test_impairment_from_both_is_never_worse_than_two_and_spares_a_boss(kind, wounds, points, value):
    table = chase(foe(kind=kind, wounds=wounds, skills=driving(13)))
    table.fighters["van"].chase_points = points
    assert ada().whole_strike(table).defense.total == brute().whole_strike(table).value.total == value


def test_a_driver_who_is_down_leaves_it_defending_at_nothing_and_the_unskilled_drive_at_seven():
    assert ada().whole_strike(chase(foe(state=State.OUT))).defense.total == 0
    assert ada().whole_strike(chase(foe())).defense.total == 7


def test_an_undamaged_evader_is_boxed_in_and_a_pursuer_is_shaken_off():
    table = chase()
    table.fighters["van"].chase_points = table.fighters["coupe"].chase_points = 34
    boxed = play(table, ada(), swerve(1))
    assert "Van is boxed in. On foot: Brute." in told(boxed) and not boxed.table.fighters["van"].in_crash
    shaken = play(table, brute(), swerve(5))
    assert shaken.table.fighters["ada"].presence is Presence.LEFT
    assert isinstance(GAME.default_action(shaken.table, GM, None), EndFight)


def test_a_boss_holds_on_until_fifty_and_the_campaign_can_change_that():
    for under, stopped in ((rules(), ""), (rules(chase_boss_out=45), "boxed in")):
        table = chase(foe(kind=Kind.BOSS, skills=driving(13)), under=under)
        table.fighters["van"].chase_points = 40
        assert play(table, ada(), swerve(1)).table.fighters["van"].stopped == stopped


def test_a_crash_offers_its_hazard_once():
    table = chase(foe("moll"), seats={"moll": "ride:van"})
    crashed = play(table, Correct(ref="sheet/van/condition_points//", to="35"))
    assert "Van crashes, and is wrecked." in told(crashed)
    hazard = GAME.default_action(crashed.table, GM, None)
    assert (type(hazard), hazard.targets, hazard.damage) == (Hazard, ("brute", "moll"), 15)
    hurt = play(crashed.table, hazard).table
    assert hurt.sheets["moll"].wounds == 9 and GAME.default_action(hurt, GM, None).KIND == "attack"
    for table in (hurt, play(crashed.table, WalkAway(vehicle="van")).table):
        with pytest.raises(Refusal, match="dealt with"):
            play(table, hazard)


def test_several_targets_cost_a_penalty_and_only_the_largest_bump():
    table = chase(foe("moll", skills=driving(9)), vehicle("bus", 5, 11), seats={"moll": "drive:bus"}, near=True)
    ram = ada(Move.RAM, targets=("van", "bus"))
    with pytest.raises(Refusal, match="too far from Bus"):
        play(table, ram)
    table.fighters["coupe"].near, table.fighters["bus"].near = ["bus", "van"], ["coupe"]
    after = play(table, ram, swerve(4)).table
    assert [score(after, key) for key in ("van", "bus", "coupe")] == [(4, 4), (1, 1), (5, 5)]


def test_a_dodge_a_stunt_and_a_boost_work_as_in_an_attack():
    table = chase(hero("bo"), seats={"bo": "ride:coupe"})
    table = play(table, Boost(who="bo", target="ada")).table
    result = play(table, ada(stunt=True, ask=("van",)), swerve(2), [Reply(choice="1")])
    assert score(result.table, "van") == (4, 0)  # 15 + 1 + 2 against 13 + 3 + 2
    assert result.table.fighters["brute"].shot == 9 and not result.table.fighters["ada"].effects


def bikes(count=3, **fields):
    others = (mooks(count), vehicle("van", 8, 1))
    return chase(*others, seats={"brute": "foot", "goons": "drive:van"}, **fields)


def test_a_success_takes_out_a_mook_vehicle_for_each_target():
    result = play(bikes(), ada(counts={"van": 2}), swerve(-5))
    assert result.table.sheets["goons"].mooks == 1 and score(result.table, "van") == (0, 0)
    assert play(result.table, ada(), swerve(0)).table.fighters["van"].stopped


def test_mook_drivers_roll_a_volley_at_the_gap_it_began_with_and_take_no_bump():
    table = bikes(2, near=True, goons=12)
    assert GAME.default_action(table, GM, None).counts == {"coupe": 2}
    widening = play(table, DriversVolley(who="goons", counts={"coupe": 2}), [*swerve(7), *swerve(8)]).table
    assert score(widening, "coupe") == (2 + 3, 0) and not road.is_near(widening, "coupe", "van")
    ram = DriversVolley(who="goons", counts={"coupe": 2}, move=Move.RAM)
    rammed = play(table, ram, [*swerve(12), *swerve(0)]).table
    assert (score(rammed, "coupe"), score(rammed, "van"), rammed.sheets["goons"].mooks) == ((2, 2), (0, 0), 2)


@pytest.mark.parametrize(("roll", "left"), [(3, 25), (-9, 35)])
def test_a_repair_takes_its_result_off_if_that_is_above_nothing(roll, left):
    table = party(hero(), vehicle("coupe", 8, 6, shelf=Shelf.PARTY, condition_points=35))
    repair = Repair().settled(table, GM)
    assert play(table, repair, swerve(roll)).table.sheets["coupe"].condition_points == left
