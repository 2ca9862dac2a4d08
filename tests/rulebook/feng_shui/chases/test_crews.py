"""Seats, and what those in them can do to each other."""

import pytest

from rulebook.feng_shui._chases import road
from rulebook.feng_shui._chases.arranging import ArrangeChase
from rulebook.feng_shui._chases.manoeuvre import Manoeuvre
from rulebook.feng_shui._chases.seats import ChangeSeat
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.sheet import State
from rulebook.fights import Conceal, Leave
from rulebook.play import Reply
from rulebook.refusal import Refusal
from rulebook.table import HEROES
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import (
    GAME,
    controls,
    fight,
    foe,
    gun,
    gunner,
    hero,
    mooks,
    panel,
    play,
    player,
    swerve,
    told,
)
from tests.rulebook.feng_shui.chases.garage import chase, driving, score, vehicle

WITH_BO = {"bo": "ride:coupe"}


def test_a_fight_with_no_vehicle_shows_nothing_of_a_chase():
    table = fight(hero(), foe())
    board = GAME.board(table, GAME.default_action(table, GM, None), GM)
    assert board.road is None and not {"Drive", "Seat"} & {tab.label for tab in board.tabs}


def test_a_new_vehicle_is_offered_its_sides_best_driver():
    table = fight(hero("bo"), hero(skills=driving(12)), foe(), vehicle("coupe", 8, 6), vehicle("van", 6, 8))
    table.fighters["coupe"].side = HEROES
    draft = GAME.default_action(table, GM, None)
    assert draft.seats == {"ada": "drive:coupe", "bo": "ride:coupe", "brute": "drive:van"}
    result = play(table, draft)
    assert told(result) == "The chase is on: the heroes pursue."
    assert GAME.board(result.table, None, GM).road.words == (
        "Coupe is driven by Ada, and carries Bo. It is pursuing, far from Van. 0 of 35 Chase, 0 of 35 Condition. "
        "Van is driven by Brute. It is evading, far from Coupe. 0 of 35 Chase, 0 of 35 Condition."
    )


def test_a_stale_arrangement_leaves_alone_what_has_changed_since():
    table = chase(hero("bo"), seats=WITH_BO)
    opened = ArrangeChase(heroes="evade").settled(table, GM)
    table = play(
        play(table, ChangeSeat(who="bo", seat="foot")).table, Manoeuvre(who="ada", targets=("van",)), swerve(0)
    ).table
    after = play(table, opened).table
    assert road.evades(after, "coupe") and road.is_near(after, "coupe", "van") and not road.vehicle_of(after, "bo")


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (ArrangeChase(seats={"bo": "drive:coupe"}), "one wheel"),
        (ChangeSeat(who="bo", seat="drive:coupe"), "has a driver already"),
        (ChangeSeat(who="bo", seat="ride:van"), "too far"),
        (ChangeSeat(who="bo", seat="ride:brute"), "isn't here"),
        (Manoeuvre(who="bo", targets=("van",)), "isn't at the wheel"),
        (Manoeuvre(who="ada", targets=("brute",)), "isn't here"),
        (Attack(who="bo", targets=("brute",)), "Too far to reach by hand"),
        (Attack(who="bo", targets=("coupe",)), "that they are in"),
        (Attack(who="bo", targets=("van", "brute"), any_gap=True), "not both"),
        (Attack(who="ada", targets=("brute",), run_down=True), "only someone on foot"),
        (Attack(who="van", targets=("ada",)), "is a vehicle"),
        (Check(who="van"), "is a vehicle"),
        (Hazard(targets=("van",), damage=9), "is a vehicle"),
    ],
)
def test_what_is_impossible_is_refused_with_the_reason(action, reason):
    with pytest.raises(Refusal, match=reason):
        play(chase(hero("bo"), seats=WITH_BO), action)


def test_a_passenger_is_offered_the_wheel_of_a_fallen_driver_and_the_points_stay():
    table = chase(hero(state=State.OUT), hero("bo"), seats=WITH_BO, bo=12)
    table.fighters["coupe"].chase_points = 9
    result = play(table, GAME.default_action(table, GM, None))
    assert told(result) == "Bo takes the wheel of Coupe." and result.table.fighters["bo"].shot == 9
    assert road.occupants(result.table, "coupe") == ["bo", "ada"] and score(result.table, "coupe") == (9, 0)


def test_a_vehicle_goes_over_to_the_side_of_whoever_takes_its_wheel():
    table = chase(foe(state=State.OUT), hero("bo"), seats=WITH_BO, near=True)
    after = play(table, ChangeSeat(who="bo", seat="drive:van")).table
    assert after.fighters["van"].side == HEROES and not road.rivals(after, "coupe")


def test_those_in_a_vehicle_that_leaves_are_on_foot():
    after = play(chase(), Leave(who="van")).table
    assert (after.fighters["brute"].vehicle, after.fighters["van"].driver) == ("", "")


def test_fists_need_a_near_gap_or_the_gms_leave_and_guns_need_neither():
    far = chase(hero("bo"), seats=WITH_BO, bo=12)
    assert GAME.default_action(far, GM, None).KIND == "boost"
    assert "Too far" in panel(far, Attack(who="bo")).blocked
    assert "any_gap" not in controls(panel(far, Attack(who="bo"), player("bo")))
    assert not Attack(who="bo", targets=("brute",), any_gap=True).as_player(far, player("bo")).any_gap
    near, armed = chase(hero("bo"), seats=WITH_BO, near=True), chase(gunner("bo"), seats=WITH_BO)
    for table, allowed in ((far, True), (near, False), (armed, False)):
        assert (
            play(table, Attack(who="bo", targets=("brute",), any_gap=allowed), swerve(1)).table.sheets["brute"].wounds
        )


def test_an_attack_on_a_vehicle_is_against_its_driver_and_wounds_nobody():
    table = chase(foe(skills=driving(11)), gunner("bo"), seats=WITH_BO)
    result = play(table, Attack(who="bo", targets=("van",)), swerve(1))
    assert told(result) == "Bo hits Van for 8 Chase and Condition Points."
    assert score(result.table, "van") == (8, 8) and result.table.sheets["brute"].wounds == 0


def test_a_driver_is_asked_to_dodge_a_volley_at_their_vehicle():
    table = chase(mooks(2, weapons=[gun()]), seats={"goons": "ride:van"})
    volley = Volley(who="goons", counts={"coupe": 2}, ask=("coupe",))
    after = play(table, volley, [*swerve(8), *swerve(8)], [Reply(choice="1")]).table
    assert score(after, "coupe") == (6, 6) and after.fighters["ada"].shot == 9


def test_a_hit_on_a_mook_groups_vehicles_takes_one_out():
    table = chase(mooks(), gunner("bo"), seats={"brute": "foot", "goons": "drive:van", **WITH_BO})
    assert play(table, Attack(who="bo", targets=("van",)), swerve(-5)).table.sheets["goons"].mooks == 4


def test_a_driver_who_clicks_someone_on_foot_runs_them_down():
    table = chase(foe("moll", defense=12))
    draft = GAME.default_action(table, GM, None).picked(table, "card:moll", GM).settled(table, GM)
    assert play(table, draft, swerve(0)).table.sheets["moll"].wounds == 3 + 8 - 6


def test_a_hidden_vehicle_hides_its_crew_and_shows_with_any_of_them():
    table = play(chase(foe("crook"), seats={"crook": "ride:van"}), Conceal(who="van", hidden=True)).table
    assert [table.fighters[key].hidden for key in ("van", "brute", "crook")] == [True, True, True]
    table = play(table, Conceal(who="crook", only_hidden=True)).table
    assert [table.fighters[key].hidden for key in ("van", "brute", "crook")] == [False, True, False]
    with pytest.raises(Refusal, match="Bo is in Van"):
        play(chase(hero("bo"), seats={"bo": "ride:van"}), Conceal(who="van", hidden=True))


def test_mooks_are_suggested_the_lightest_vehicle_and_named_foes_the_others():
    foes = (foe(skills=driving(13)), foe("crook"), foe("thug"), mooks())
    table = fight(hero(), *foes, vehicle("bikes", 6, 2), vehicle("limo", 6, 7), vehicle("van", 6, 8))
    seats = {"brute": "drive:van", "crook": "drive:limo", "thug": "ride:van", "goons": "drive:bikes"}
    assert ArrangeChase().settled(table, GM).seats == {"ada": "foot", **seats}


def test_the_road_says_near_and_far_only_between_rivals_and_names_no_neighbour_that_it_shows():
    table = chase(foe("crook"), vehicle("limo", 6, 7), near=True, seats={"crook": "drive:limo"})
    stretches = GAME.board(table, None, GM).road.stretches
    assert [(each.label, each.cars[0].name) for each in stretches] == [
        ("", "Coupe"),
        ("near", "Van"),
        ("ahead", "Limo"),
    ]
    assert not any(car.badges for each in stretches for car in each.cars)
