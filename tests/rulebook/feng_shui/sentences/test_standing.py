"""Each kind of standing rule, played. An even blow deals 2 wounds."""

import pytest

from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.effects import Boost
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.other import Other
from rulebook.feng_shui.actions.running import RunAway
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.sheet import Load, State
from rulebook.sentences._asking import Picked
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import gun, panel, rules, swerve
from tests.rulebook.feng_shui.sentences.brawl import Brawl


def armed(brawl, key="ada", *guns):
    return brawl.set(key, attack_skill="Guns", weapons=list(guns or [gun()]))


def logged(brawl, text):
    return any(text in line for line in brawl.working)


def test_a_bonus_against_mooks_needs_the_mooks_and_the_skill():
    brawl = armed(Brawl(ada="+2 attack against mooks with Guns."))
    assert brawl.attack("ada", "goons", -2)["goons"].mooks == 4
    assert logged(brawl, "Guns 13 + 2 Ada 1")
    assert brawl.attack("ada", "brute", -1)["brute"].wounds == 0
    assert not logged(brawl, "Ada 1")
    assert brawl.set("ada", attack_skill="Martial Arts", weapons=[]).attack("ada", "goons", -1)["goons"].mooks == 4


def test_a_bonus_needs_every_target_to_qualify_and_a_penalty_only_one():
    brawl = Brawl(ada="+2 attack against mooks.", bo="-2 attack against mooks.")
    assert brawl.attack("ada", "goons brute", 1, several=True)["brute"].wounds == 0
    assert not logged(brawl, "Ada 1")
    assert brawl.attack("bo", "goons brute", 3, several=True)["brute"].wounds == 0
    assert logged(brawl, "− 2 Bo 1")


def test_initiative():
    brawl = Brawl(ada="+2 Initiative.", bo="+1 Speed. Your Initiative is doubled.").new_sequence()
    assert [brawl.shot(key) for key in ("ada", "bo", "brute")] == [12, 22, 10]
    assert logged(brawl, "+ 2 Ada 1")


@pytest.mark.parametrize(("face", "load"), [(3, Load.EMPTY), (4, Load.LOADED)])
def test_a_reload_check(face, load):
    brawl = armed(Brawl(ada="Add 1 to Reload checks.")).attack("ada", "brute").new_sequence([face])
    assert brawl["ada"].weapons[0].load is load
    assert logged(brawl, f"Reload check {face} + 1 Ada 1")


def test_a_reload_check_that_comes_first_knows_its_gun_and_warns_with_the_rule():
    brawl = armed(Brawl(ada='+1 to Reload checks with "pistol".', under=rules("simple-reloading")))
    brawl.set("ada", reload_due="pistol", wounds=30)
    assert "50%" in panel(brawl.table, Attack(who="ada", targets=("brute",))).warnings[0]
    assert brawl.do(Attack(who="ada", targets=("brute",)), [4, *swerve(0)])["ada"].weapons[0].load is Load.LOADED


def test_up_and_death_checks_count_only_when_named():
    text = "Add +2 to Up Checks and +1 to Death Checks."
    brawl = Brawl(ada=text, bo="+5 on checks.").set("ada", wounds=34, fortune=0).set("bo", wounds=34, fortune=0)
    assert brawl.attack("brute", "ada", 0, swerve(-2))["ada"].is_up
    assert logged(brawl, "Toughness 5 + 2 Ada 1")
    assert not brawl.attack("brute", "bo", 0, swerve(-1))["bo"].is_up
    brawl.set("bo", marks=0).do(EndFight(), swerve(-1))
    assert "survives" in brawl.told and logged(brawl, "Toughness 5 + 1 Ada 1")


def test_a_skill_bonus_holds_for_that_skill_alone():
    brawl = Brawl(ada="+3 to Notice checks.")
    assert "succeeds" in brawl.do(Check(who="ada", skill="Notice", difficulty=10), swerve(0)).told
    assert logged(brawl, "+ 3 Ada 1")
    assert "fails" in brawl.do(Check(who="ada", skill="Deceit", difficulty=10), swerve(0)).told


def test_an_attack_is_never_a_check():
    assert Brawl(ada="+3 on checks.").attack("ada", "brute", -1)["brute"].wounds == 0


def test_a_first_attack_comes_once_even_in_a_volley():
    text = "+2 attack on your first attack of the fight."
    brawl = Brawl(ada=text, goons=text)
    assert brawl.attack("ada", "brute", -2)["brute"].wounds == 2
    assert brawl.attack("ada", "crook", -2)["crook"].wounds == 0
    assert brawl.do(Volley(who="goons", counts={"bo": 2}), swerve(3) * 2)["bo"].wounds == 2


def test_unarmed_damage_is_replaced():
    brawl = Brawl(ada="Your damage is 10 unarmed.")
    assert brawl.attack("ada", "brute")["brute"].wounds == 5
    assert logged(brawl, "Ada 1 (set to 10)")
    assert armed(brawl, "ada", gun(damage=8)).attack("ada", "crook", weapon="pistol")["crook"].wounds == 3


def test_a_number_that_the_gm_typed_is_not_replaced():
    assert Brawl(ada="Your damage is 10. +1 damage.").attack("ada", "brute", damage=6)["brute"].wounds == 2


def test_a_named_weapon():
    brawl = armed(Brawl(ada='+3 damage with "Old Betsy".'), "ada", gun("Old Betsy"), gun())
    assert brawl.attack("ada", "brute", weapon="Old Betsy")["brute"].wounds == 8
    assert brawl.attack("ada", "crook", weapon="pistol")["crook"].wounds == 5


def test_toughness_by_sequence_and_by_range():
    text = "+3 Toughness against ranged attacks in sequence 1. +1 Toughness against ranged attacks in sequence 2."
    brawl = armed(Brawl(brute=text), "ada", gun(reload=None))
    assert brawl.attack("ada", "brute")["brute"].wounds == 2
    assert logged(brawl, "+ 3 Brute 1")
    assert brawl.attack("ada", "brute", reach="close")["brute"].wounds == 2 + 5
    assert brawl.attack("bo", "brute")["brute"].wounds == 7 + 2
    assert brawl.new_sequence().attack("ada", "brute")["brute"].wounds == 9 + 4
    assert brawl.new_sequence().attack("ada", "brute")["brute"].wounds == 13 + 5


def test_a_cap_on_the_opponents_toughness_holds_for_each_target():
    brawl = Brawl(ada="The opponent's Toughness is at most 5.").set("brute", toughness=9).set("crook", toughness=4)
    brawl.attack("ada", "brute crook", 2, several=True)
    assert (brawl["brute"].wounds, brawl["crook"].wounds) == (2, 3)
    assert logged(brawl, "Ada 1 (capped at 5)")


def test_a_number_is_set_then_added_to_then_doubled_then_capped():
    text = "Your damage is at most 23. Your damage is doubled. +2 damage. Your damage is 10."
    assert Brawl(ada=text).attack("ada", "brute")["brute"].wounds == 23 - 5
    assert Brawl(brute="Your Toughness is halved.").attack("ada", "brute")["brute"].wounds == 7 - 3


def test_impairment_is_ignored_on_attacks_alone():
    brawl = Brawl(ada="Ignore impairment on attacks.").set("ada", wounds=30)
    assert brawl.attack("ada", "brute")["brute"].wounds == 2
    assert logged(brawl, "− 2 impaired + 2 Ada 1")
    assert brawl.attack("brute", "ada", -2)["ada"].wounds == 32


def test_a_fallen_ally():
    brawl = Brawl(ada="If an ally is down, +3 attack.")
    assert brawl.attack("ada", "brute", -3)["brute"].wounds == 0
    assert brawl.set("bo", state=State.SUBDUED).attack("ada", "brute", -3)["brute"].wounds == 2


def test_an_impaired_opponent():
    brawl = Brawl(ada="If the opponent is impaired, +4 damage.").set("brute", wounds=25)
    assert brawl.attack("ada", "brute", -1)["brute"].wounds == 25 + 6
    assert brawl.attack("ada", "crook")["crook"].wounds == 2


def test_odd_and_even_shots():
    brawl = Brawl(ada="+2 attack on odd shots. -1 attack on even shots.")
    assert brawl.attack("ada", "brute")["brute"].wounds == 0
    assert brawl.attack("ada", "brute")["brute"].wounds == 4


def test_a_counter_gives_a_capped_bonus():
    brawl = Brawl(
        ada='"Fury" starts at 0 and refills each fight. When you miss, gain 1 "Fury". When you hit, reset "Fury". '
        '+1 attack for every 1 of "Fury", at most 4.'
    )
    assert brawl.attack("ada", "brute", -1).attack("ada", "brute", -1)["brute"].wounds == 2
    assert brawl.tags("ada") == ["Fury 0"]
    assert brawl.set("ada", counters={"Fury": 7}).attack("ada", "crook")["crook"].wounds == 6


def test_a_leader_drills_mooks_while_up():
    brawl, volley = Brawl(brute="Allied mooks get +2 attack and +3 Initiative."), Volley(who="goons", counts={"ada": 2})
    assert brawl.new_sequence().shot("goons") == 5 + 3 + 3
    assert brawl.do(volley, swerve(3) * 2)["ada"].wounds == 4
    assert brawl.set("brute", state=State.SUBDUED).do(volley, swerve(3) * 2)["ada"].wounds == 4


def test_dread_reaches_the_enemys_up_check():
    brawl = Brawl(crook="All enemies get -1 to Up Checks.").set("ada", wounds=34, fortune=0)
    assert not brawl.attack("brute", "ada", 0, swerve(0))["ada"].is_up
    assert logged(brawl, "Crook 1")


def test_darkness_on_the_fight_holds_for_everyone():
    brawl = armed(armed(Brawl(on_the_fight="-2 attack with Guns.")), "brute")
    assert brawl.attack("ada", "brute", 1)["brute"].wounds == 0 and logged(brawl, "− 2 Fight")
    assert brawl.attack("brute", "ada", 1)["ada"].wounds == 0
    assert brawl.attack("bo", "crook")["crook"].wounds == 2


def test_a_good_outcome_may_raise_the_damage():
    brawl = Brawl(ada="If the Outcome is 4 or more, +3 damage.")
    assert brawl.attack("ada", "brute", 3)["brute"].wounds == 5
    assert brawl.attack("ada", "crook", 4)["crook"].wounds == 9 and logged(brawl, "+ 3 Ada 1")


def test_a_dodge_meets_only_the_rolls_that_are_dodged():
    brawl = Brawl(ada="While you are dodging, +2 Defense.")
    assert brawl.attack("brute", "ada", 4, dodge=("ada",))["ada"].wounds == 0
    volley = Volley(who="goons", counts={"ada": 2}, dodges={"ada": 1})
    assert brawl.do(volley, swerve(9) + swerve(5))["ada"].wounds == 2


def test_a_hazard_meets_the_rules_that_are_about_it():
    brawl = Brawl(ada="+3 Toughness against hazards. +4 Toughness against ranged attacks.", bo="Take -1 wounds.")
    brawl.do(Hazard(targets=("ada", "bo"), damage=12))
    assert (brawl["ada"].wounds, brawl["bo"].wounds) == (4, 6)
    assert logged(brawl, "Ada 1") and logged(brawl, "Bo 1")
    assert brawl.attack("brute", "ada")["ada"].wounds == 4 + 2


def test_shot_costs_stop_at_nothing_and_yield_to_the_gms():
    brawl = Brawl(ada="-1 shot cost.", bo="-5 shot cost on attacks.")
    assert brawl.attack("ada", "brute").shot("ada") == 8 and logged(brawl, "− 1 Ada 1")
    assert brawl.do(Other(who="ada")).shot("ada") == 6
    assert brawl.attack("ada", "brute", shots=3).shot("ada") == 3
    assert brawl.attack("bo", "brute").shot("bo") == 10
    assert brawl.do(Other(who="bo")).shot("bo") == 7


def test_speed_counts_on_both_sides_of_an_escape():
    assert "gets away" in Brawl(brute="+2 Speed.").do(RunAway(who="brute", chaser="ada"), swerve(1)).told
    assert "stops" in Brawl(ada="+2 Speed.").do(RunAway(who="brute", chaser="ada"), swerve(-2)).told


def test_a_free_fortune_die_costs_nothing_and_adds_no_second_mark():
    brawl = Brawl(ada="Add a free Fortune die.").set("ada", wounds=34)
    brawl.attack("brute", "ada", 0, [*swerve(-3), 3])
    assert (brawl["ada"].is_up, brawl["ada"].fortune, brawl["ada"].marks) == (True, 3, 1)
    assert logged(brawl, "a free Fortune die (Ada 1)")


def test_a_rules_own_die_is_thrown_for_each_roll():
    brawl = Brawl(ada="+1d6 attack.").do(Attack(who="ada", targets=("brute",)), [4, *swerve(-4)])
    assert brawl["brute"].wounds == 2 and logged(brawl, "+ 4 Ada 1")


def test_a_bonus_against_a_marked_quarry():
    text = (
        'Once per fight, you may make an enemy become "Quarry" until the end of the fight. '
        'If the opponent is "Quarry", +2 attack.'
    )
    brawl = Brawl(ada=text)
    brawl.do(brawl.button("ada").action, replies=[Picked(who="crook")])
    assert brawl.attack("ada", "brute", -2)["brute"].wounds == 0
    assert brawl.attack("ada", "crook", -2)["crook"].wounds == 2


def test_a_dodge_is_cheaper_only_where_the_rule_names_it():
    brawl = Brawl(ada="Your shot cost is 0 on dodges.", bo="-1 shot cost.")
    assert brawl.attack("brute", "ada", dodge=("ada",)).shot("ada") == 10 and logged(brawl, "Ada 1")
    assert brawl.attack("brute", "bo", dodge=("bo",)).shot("bo") == 9
    assert brawl.attack("ada", "brute").shot("ada") == 7
    question = brawl.question(Attack(who="crook", targets=("ada",), ask=("ada",)))
    assert question.panel(question.draft, GM).buttons[0].label == "Dodge: 0 shots"


def test_boosts_and_stunts():
    brawl = Brawl(ada="-2 shot cost on boosts. +2 attack on stunts.")
    assert brawl.do(Boost(who="ada", target="bo")).shot("ada") == 9
    assert brawl.attack("ada", "brute", stunt=True)["brute"].wounds == 2
    assert brawl.attack("ada", "crook", -1)["crook"].wounds == 0
    assert brawl.shot("ada") == 3
