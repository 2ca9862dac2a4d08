import pytest

from rulebook._selfplay import balancing
from rulebook._selfplay.balancing import Aim, Balancing
from rulebook._selfplay.what_if import MOST_ADDED, Supposing, WhatIf
from rulebook.table import Presence
from tests.rulebook.selfplay.shadowing import steps_of
from tests.rulebook.selfplay.tables import DICE, FENG_SHUI, RISUS, example_table, table_for, tally_of

HEROES = ["Ada: Sailor (3)", "Bo: Witch (3)"]
GOBLINS = ["Goblin: Biter (2)", "Goblin 2: Biter (2)", "Goblin 3: Biter (2)"]


def supposing(foes, **rules):
    return Supposing(RISUS, table_for(RISUS, HEROES, foes, **rules))


def cast(fight, what_if):
    table = fight.self_play(what_if).table
    return [fight.game.summary(table.sheets[key], table.rules) for key in table.present()]


def test_foes_of_one_name_and_the_same_numbers_are_one_squad():
    squads = supposing([*GOBLINS, "Goblin 4: Biter (5)", "Wolf: Biter (2)"]).squads(WhatIf())
    assert [(squad.name, squad.size) for squad in squads] == [("Goblin", 3), ("Goblin 4", 1), ("Wolf", 1)]


def test_a_what_if_changes_only_its_own_table():
    fight = supposing([*GOBLINS, "Ogre: Brute (4), Poet (3), Cook (1)"])
    before = fight.table.copy()
    what_if = WhatIf({"foes-1": -2, "foes-4": 1}, {"foes-4": -2}, absent=frozenset({"heroes-2"}))
    assert cast(fight, what_if) == ["Sailor (3)", "Biter (2)", *["Brute (2), Poet (2), Cook (1)"] * 2]
    assert fight.table == before


def test_reinforcements_stay_out_until_they_are_supposed_in():
    table = table_for(RISUS, HEROES, [GOBLINS[0], "Swan: Menace (4)"])
    table.fighters["foes-2"].presence = Presence.WAITING
    fight = Supposing(RISUS, table)
    assert cast(fight, WhatIf())[2:] == ["Biter (2)"]
    assert cast(fight, WhatIf(steps={"foes-2": 1}, arrived=frozenset({"foes-2"})))[2:] == ["Biter (2)", "Menace (5)"]


def test_what_the_fight_has_no_room_for_is_left_out():
    junk = frozenset({"nobody"})
    wild = WhatIf({"foes-1": 999, "heroes-1": 1}, {"foes-1": -999}, junk, junk, junk)
    assert supposing(GOBLINS).fitted(wild) == WhatIf({"foes-1": MOST_ADDED}, {"foes-1": -1})


@pytest.mark.parametrize("example_id", ["risus-serious", "risus-pulp", "risus-paladin", "drowned-bell"])
def test_each_rule_can_be_turned_off(example_id):
    game, table = example_table(example_id)
    fight = Supposing(game, table)
    for key in fight.rules():
        self_play = fight.self_play(WhatIf(off=frozenset({key})))
        game.catalogue.rules(self_play.table.rules.on)  # nothing is left on that needed it
        assert key not in Supposing(game, self_play.table).rules()
        assert tally_of(self_play, 1).finished


def test_a_chase_under_way_can_lose_any_driver_and_gain_any_foe():
    game, table = example_table("drowned-bell", is_encore=True)
    *_, step = steps_of(game, table, DICE(0), most=8)
    fight = Supposing(game, step.after)
    squads = [squad.key for squad in fight.squads(WhatIf())]
    drivers = frozenset(fighter.driver for fighter in step.after.fighters.values() if fighter.driver)
    for what_if in (
        WhatIf(dict.fromkeys(squads, 1), dict.fromkeys(squads, -1), absent=drivers),
        WhatIf(dict.fromkeys(drivers, -99)),
    ):
        assert tally_of(fight.self_play(fight.fitted(what_if)), 1).finished


def test_a_worded_rule_that_is_off_is_not_played():
    fight = supposing(["Ogre: Brute (7)"], rule="+12 dice.")
    with_it, without = (tally_of(fight.self_play(WhatIf(off=frozenset(off))), 15) for off in ((), {"rule"}))
    assert with_it.win > 0.9 > 0.5 > without.win


def test_a_group_that_has_lost_mooks_grows_and_shrinks_from_those_standing():
    table = table_for(FENG_SHUI, ["Ada: Guns 14, Defense 13"], ["Thugs x6 (mooks): Attack 8, Defense 13, Speed 5"])
    table.sheets["foes-1"].mooks = 4
    sheets = (Supposing(FENG_SHUI, table).changes(WhatIf({"foes-1": more})).edited[0] for more in (3, -3))
    assert [(sheet.mooks, sheet.group_size) for sheet in sheets] == [(7, 9), (1, 3)]


def search(fight, aim):
    return next(each for each in Balancing(fight, WhatIf(), aim, DICE).search() if each.is_settled)


@pytest.mark.parametrize("ogre", [9, 1])
def test_balancing_finds_the_even_duel_from_either_side(ogre):
    fight = Supposing(RISUS, table_for(RISUS, ["Ada: Sailor (3)"], [f"Ogre: Brute ({ogre})"]))
    found = search(fight, Aim.EVEN)
    assert found.suits and found.found == WhatIf(steps={"foes-1": 3 - ogre})


def test_balancing_changes_the_rank_and_file_before_it_changes_a_sheet():
    foes = [f"Goblin {number}: Biter (3)" for number in (2, 3)]
    found = search(Supposing(RISUS, table_for(RISUS, ["Ada: Sailor (3)"], foes)), Aim.EVEN)
    assert found.suits and found.found == WhatIf({"foes-1": -1})


def test_balancing_says_when_nothing_suits(monkeypatch):
    monkeypatch.setattr(balancing, "MOST_FIGHTS", 30)
    found = search(Supposing(RISUS, table_for(RISUS, ["Ada: Sailor (1)"], ["Ogre: Brute (2)"])), Aim.EASY)
    assert not found.suits and found.found == WhatIf(steps={"foes-1": -1})


@pytest.mark.parametrize(("aim", "fights"), [(Aim.EASY, 4), (Aim.EVEN, 6)])
def test_balancing_soon_gives_up_on_a_line_up_that_is_far_off(aim, fights):
    fight = Supposing(RISUS, table_for(RISUS, ["Ada: Sailor (1)"], ["Ogre: Brute (9)"]))
    searching = Balancing(fight, WhatIf(), aim, DICE)
    next(each for each in searching.search() if each.tried)
    assert searching.played[0][1].fights == fights
