import pytest

from rulebook.dice import GivenDice
from rulebook.fights import Leave
from rulebook.play import TypedDice, for_amending, resolve
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.check import Check
from rulebook.risus.actions.contest import Contest
from rulebook.risus.actions.fighting import End, FreeDice
from rulebook.risus.actions.recovery import Heal, Refill
from rulebook.risus.rolls.plan import NO_CLICHE, NOBODY, Effort, Terms
from rulebook.risus.scene import TEMPORARY
from rulebook.viewer import GM
from tests.rulebook.risus.tables import CLASSIC, GAME, Evening, fight, foe, hero, refused, rules


def duel(ours="Sailor (3), Cook (2)", theirs="Ogre (2)", on=CLASSIC, **more):
    return fight(on, hero("Ann", ours, **more), foe("Og", theirs))


@pytest.mark.parametrize(("target", "success"), [(10, True), (11, False), (0, True)])
def test_a_check_must_equal_or_exceed_its_target(target, success):
    assert Evening(CLASSIC, hero("Ann", "Sailor (3)")).check("Ann", "2 3 5", target=target).succeeded is success


def test_the_gm_rolls_bare_dice_with_or_without_a_target():
    table, efforts = Evening(CLASSIC), {NOBODY: Effort(cliche=NO_CLICHE, dice=3)}
    assert table.do(Check(efforts=efforts), "6 6 1").sentence == "The GM rolls 13."
    assert not table.story.trials and not table.result.cast
    assert table.do(Check(efforts=efforts, terms=Terms(step=15)), "6 6 1").sentence == "The GM fails."


def test_someone_with_no_fitting_cliche_rolls_what_the_gm_allows():
    assert Evening(CLASSIC, hero("Ann", "Sailor (3)")).check("Ann", "5", target=5, cliche=NO_CLICHE, dice=1).succeeded


def test_without_tools_a_cliche_rolls_half_rounded_up():
    assert Evening(CLASSIC, hero("Ann", "Archer (3)")).check("Ann", "4 4", no_tools=True).sentence.count("8")


def test_dice_are_added_after_halving():
    archer = hero("Ann", "Archer (3)", lucky_shots_max=3, questing_dice_max=5)
    archer.cliches[0].gear = 1
    table = Evening(CLASSIC, archer).check("Ann", "1 " * 9, no_tools=True, pump=1, lucky=2, questing=1, modifier=2)
    assert (table["Ann"].lucky_shots, table["Ann"].questing_dice, table.dice("Ann")) == (1, 4, [2])
    assert "= 9 dice" in table.details


def test_luck_runs_out_until_it_is_refilled():
    table = Evening(CLASSIC, hero("Ann", "Sailor (1)", lucky_shots_max=1))
    assert GAME.refill(table.table) is None
    table.check("Ann", "1 1", lucky=1)
    with refused("0 Lucky Shots left"):
        table.check("Ann", "1 1", lucky=1)
    assert GAME.refill(table.table).action == Refill()
    assert table.do(Refill())["Ann"].lucky_shots == 1


def test_a_pool_never_goes_below_zero_or_above_the_limit():
    table = Evening(CLASSIC, hero("Ann", "Sailor (3)"))
    assert not table.check("Ann", "", target=1, modifier=-9).succeeded
    with refused("at most 100"):
        table.check("Ann", "", modifier=100)


def test_a_single_action_conflict_costs_only_pumps_and_can_tie():
    table = Evening(CLASSIC, hero("Ann", "Sailor (3)"), hero("Bo", "Thief (2)"))
    table.do(Contest(actor="Ann", opponent="Bo", efforts={"Bo": Effort(pump=1)}), "1 1 1 | 2 2 2")
    assert (table.sentence, table.dice("Ann"), table.dice("Bo")) == ("Ann loses to Bo.", [3], [1])
    assert table.do(Contest(actor="Ann"), "1 2 3 | 3 3").sentence == "Ann and the opposition tie."


def test_the_lower_total_loses_a_die_whoever_attacked():
    table = duel().attack("Ann", "Og", "1 1 1 | 2 2")
    assert (table.sentence, table.dice("Ann")) == ("Og fends off Ann, who loses a die.", [2, 2])
    assert table.attack("Ann", "Og", "6 6 | 2 2", cliche="Cook").dice("Og") == [1]


def test_any_cliche_at_zero_puts_its_owner_out():
    table = duel("Sailor (3), Cook (1)").attack("Ann", "Og", "1 | 2 2", cliche="Cook")
    assert table.story.defeated == ["Ann"]
    with refused("Ann is out"):
        table.attack("Og", "Ann", "")


def test_damage_stays_until_it_is_healed():
    table = duel().attack("Ann", "Og", "1 1 1 | 2 2").attack("Ann", "Og", "1 1 | 2 2").do(End())
    assert table.dice("Ann") == [1, 2]
    assert table.do(Heal(who="Ann", cliche="Sailor", dice=1)).dice("Ann") == [2, 2]
    assert table.do(Heal()).dice("Ann") == [3, 2]
    with refused("nothing to heal"):
        table.do(Heal())


@pytest.mark.parametrize("waiting", [False, True])
def test_healing_the_party_at_the_end_reaches_a_hero_who_is_away(waiting):
    table = duel().attack("Ann", "Og", "1 1 1 | 2 2").do(Leave(who="Ann", waiting=waiting))
    assert End().aftermath_groups(table.table, GM)
    assert table.do(End(heal=0)).dice("Ann") == [3, 2]


def test_free_dice_go_to_everyone_and_are_lost_first():
    table = duel().do(FreeDice()).attack("Ann", "Og", "1 1 1 1 | 2 2 2 2", cliche="Cook")
    assert table.dice("Ann") == [3, 2]
    table.attack("Ann", "Og", "1 1 1 1 | 2 2 2 2", cliche="Cook", pump=1)
    assert table.dice("Ann") == [3, 1]
    assert not table.do(End()).table.fight.free_dice


def test_free_dice_never_apply_to_checks():
    assert duel().do(FreeDice()).check("Ann", "1 1 1 1", pump=1).dice("Ann") == [2, 2]


def test_a_temporary_cliche_has_two_dice_and_can_be_beaten():
    table = duel("").do(FreeDice()).attack("Ann", "Og", "1 1 | 2 2 2 2").attack("Ann", "Og", "1 | 2 2 2 2")
    assert table.is_out("Ann")
    assert not table.do(End()).is_out("Ann")
    with refused("can't be rolled"):
        duel().attack("Ann", "Og", "", cliche=TEMPORARY)


def test_a_rule_that_is_off_is_refused_by_name():
    with refused("“Pumps” is off") as caught:
        duel(on=rules()).attack("Ann", "Og", "", pump=1)
    assert caught.value.field == "efforts.Ann.pump"


def test_a_typed_total_stands_for_the_faces():
    table = duel().do(Attack(actor="Ann", opponent="Og"), "6 6", TypedDice(faces={"0": "13"}), typing=["Ann"])
    assert table.dice("Og") == [1]
    assert [roll.typed for roll in table.story.rolls] == [True, False]


def test_an_amended_roll_keeps_its_faces():
    table = duel()
    before = table.table
    table.attack("Ann", "Og", "1 1 1 | 2 2")
    amended = Attack(actor="Ann", opponent="Og", efforts={"Ann": Effort(modifier=1)})
    result = resolve(GAME, before, amended, GivenDice([5]), for_amending(table.result.progress))
    assert [roll.result for roll in result.story.rolls] == ["8", "4"]
