"""Each kind of trigger, reaction and button, played."""

import pytest
from msgspec.structs import replace

from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.effects import Boost
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.gear import Reload, Switch
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.other import Other
from rulebook.feng_shui.actions.running import RunAway
from rulebook.feng_shui.sheet import Load, Place
from rulebook.fights import Start
from rulebook.lines import plain
from rulebook.play import Reply
from rulebook.sentences._asking import Picked
from rulebook.table import Presence, Status
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import GAME, gun, player, swerve
from tests.rulebook.feng_shui.sentences.brawl import NO, YES, Brawl

NOTE = 'gain 1 "Seen"'


def seen(brawl, key="ada"):
    return brawl[key].counters.get("Seen", 0)


def test_a_counter_climbs_with_misses_and_a_hit_resets_it():
    brawl = Brawl(
        ada='"Rage" starts at 0 and refills each fight. When you miss, gain 1 "Rage". When you hit, reset "Rage".'
    )
    assert brawl.attack("ada", "brute", -3).attack("ada", "brute", -3).tags("ada") == ["Rage 2"]
    assert brawl.attack("ada", "brute").tags("ada") == ["Rage 0"]
    assert brawl.attack("ada", "brute", -3).do(EndFight())["ada"].counters == {"Rage": 0}


@pytest.mark.parametrize(("face", "wounds"), [(4, 2), (5, 5)])
def test_a_hit_with_the_skill_may_deal_more_on_a_die(face, wounds):
    brawl = Brawl(ada="When you hit with Martial Arts, if a die shows 5 or more, deal +3 wounds.")
    assert brawl.attack("ada", "brute", 0, [face])["brute"].wounds == wounds
    brawl.set("ada", attack_skill="Sorcery").attack("ada", "crook")
    assert brawl["crook"].wounds == 2


@pytest.mark.parametrize(("roll", "tags"), [(2, []), (3, ["Ada 1: −3 Speed · this fight"])])
def test_a_good_hit_leaves_an_effect_on_the_target(roll, tags):
    brawl = Brawl(
        ada="When you hit, if the Outcome is 3 or more, the opponent gets -3 Speed until the end of the fight."
    )
    assert brawl.attack("ada", "brute", roll).tags("brute") == tags


def test_a_hit_costs_the_target_a_shot_and_the_log_names_the_rule():
    brawl = Brawl(ada="When you hit, the opponent loses 1 shot.").attack("ada", "brute")
    assert brawl.shot("brute") == 9
    assert "Brute: shot 10 → 9 (Ada 1)" in brawl.working


def test_a_disarm_is_offered_only_when_it_can_be_paid_for_and_would_do_something():
    brawl = Brawl(ada="When you hit, you may spend 1 Chi to make the opponent drop their weapon.")
    brawl.attack("ada", "brute").set("brute", weapons=[gun()]).set("ada", fortune=0).attack("ada", "brute")
    brawl.set("ada", fortune=1).attack("ada", "brute", replies=[YES])
    assert (brawl["ada"].fortune, brawl["brute"].weapons[0].place) == (0, Place.DROPPED)


@pytest.mark.parametrize(("had", "roll", "has"), [(1, 4, 2), (1, 3, 1), (3, 4, 3)])
def test_fortune_comes_back_up_to_its_maximum(had, roll, has):
    brawl = Brawl(ada="When you hit, if the Outcome is 4 or more, regain 1 Magic.").set("ada", fortune=had)
    assert brawl.attack("ada", "brute", roll)["ada"].fortune == has


def test_a_free_attack_costs_no_shots_and_sets_off_no_other():
    brawl = Brawl(
        ada="When you are missed, you may spend 2 Chi to make a free attack.",
        brute="When you are missed, make a free attack.",
    )
    brawl.attack("brute", "ada", -2, swerve(-1), [YES])
    assert brawl.told.count("free attack") == 1
    assert (brawl["ada"].fortune, brawl.shot("ada"), brawl.shot("brute")) == (1, 10, 7)
    assert brawl.set("ada", fortune=2).attack("brute", "ada", -2, swerve(3), [YES])["brute"].wounds == 5


def test_being_missed_brings_the_next_shot():
    brawl = Brawl(ada="When you are missed, act on the next shot.").set("ada", shot=4)
    assert brawl.attack("brute", "ada", -2).shot("ada") == 9


def test_heavy_wounds_can_be_shrugged_off_once_in_a_fight():
    brawl = Brawl(
        ada="Once a fight, when you take wounds, if the wounds are 10 or more, you may spend 1 shot to take no wounds."
    )
    assert brawl.attack("brute", "ada", 7)["ada"].wounds == 9
    assert brawl.attack("brute", "ada", 8, replies=[YES])["ada"].wounds == 9
    assert brawl.shot("ada") == 9
    assert brawl.attack("brute", "ada", 8)["ada"].wounds == 19


def test_a_bodyguard_takes_the_hit_against_their_own_toughness():
    brawl = Brawl(bo="When an ally is hit, you may spend 1 Fortune to take the hit instead.").set("bo", toughness=6)
    brawl.attack("brute", "ada", 3, replies=[YES])
    assert (brawl["ada"].wounds, brawl["bo"].wounds, brawl["bo"].fortune) == (0, 4, 2)
    assert brawl.told == "Bo takes the hit for Ada. Brute hits Bo for 4 wounds."


def test_wounds_close_as_a_sequence_starts():
    assert (
        Brawl(brute="When a sequence starts, heal 2 wounds.").set("brute", wounds=9).new_sequence()["brute"].wounds == 7
    )


def test_a_fire_burns_everyone_with_a_die_each():
    brawl = Brawl(on_the_fight="When a sequence starts, take 1d6 wounds.").new_sequence([1, 2, 3, 4, 5])
    assert [sheet.wounds for sheet in brawl.table.sheets.values()] == [1, 2, 3, 4, 0]
    assert brawl["goons"].mooks == 4


def test_a_button_heals_a_friend_as_its_owners_action():
    brawl = Brawl(ada="Spend 3 shots to make an ally heal 7 wounds.")
    assert not brawl.card("ada").offers
    button = brawl.set("bo", wounds=9).button("ada")
    assert (button.label, button.note, button.at_once) == ("Ada 1", "3 shots", True)
    assert (brawl.do(button.action)["bo"].wounds, brawl.shot("ada")) == (2, 7)


def test_a_button_pays_two_costs_for_a_mark_of_death():
    brawl = Brawl(bo="Spend 1 Chi and 1 shot to lose a Mark of Death.").set("bo", marks=2)
    brawl.do(brawl.button("bo").action)
    assert (brawl["bo"].marks, brawl["bo"].fortune, brawl.shot("bo")) == (1, 2, 9)
    assert not brawl.set("bo", fortune=0).card("bo").offers


def test_a_button_marks_an_enemy_once_in_a_fight():
    brawl = Brawl(ada='Once per fight, you may make an enemy become "Prey" until the end of the fight.')
    button = brawl.button("ada")
    assert not button.at_once
    assert brawl.do(replace(button.action, target="crook")).tags("crook") == ["Prey · this fight"]
    assert not brawl.card("ada").offers


def test_an_effect_ends_on_the_same_shot_of_the_next_sequence():
    brawl = Brawl(bo="Spend 1 Chi and 1 shot; until the next keyframe, gain +2 Defense against ranged attacks.")
    for key in brawl.table.fighters:
        brawl.set(key, shot=7)
    [tag] = brawl.do(brawl.button("bo").action).tags("bo")
    assert tag.endswith("keyframe 7")
    brawl.new_sequence()
    for key in ("ada", "bo", "brute"):
        assert brawl.do(Other(who=key)).tags("bo") == [tag]
    assert not brawl.do(Other(who="crook")).do(Other(who="goons")).tags("bo")


def test_dropping_a_mook_boosts_an_ally():
    brawl = Brawl(ada="When you drop a mook, give an ally a boost.").attack("ada", "brute")
    assert not brawl.tags("bo")
    assert brawl.attack("ada", "goons").attack("bo", "crook", -1)["crook"].wounds == 2


@pytest.mark.parametrize(("reply", "again", "fortune", "shot"), [(YES, swerve(3), 2, 9), (NO, [], 3, 10)])
def test_a_failed_check_is_rerolled_and_only_the_last_result_counts(reply, again, fortune, shot):
    rules = [
        "When you fail a check, you may spend 1 Chi and 1 shot to reroll the swerve.",
        f"When you fail a check, {NOTE}.",
    ]
    brawl = Brawl(bo=rules).do(Check(who="bo", difficulty=9), [*swerve(0), *again], [reply])
    assert (brawl["bo"].fortune, brawl.shot("bo"), seen(brawl, "bo")) == (fortune, shot, not again)


def test_wounds_of_a_rule_ignore_toughness():
    assert Brawl(ada="When you hit, take 3 wounds.").attack("ada", "brute")["ada"].wounds == 3


def test_a_foes_last_act_fires_as_he_falls():
    brawl = Brawl(brute="When the foe goes down, all enemies take a Smackdown of 12.").set("brute", wounds=34)
    brawl.set("bo", toughness=8).attack("ada", "brute")
    assert [brawl[key].wounds for key in ("ada", "bo", "crook")] == [7, 4, 0]
    assert brawl.attack("ada", "crook")["ada"].wounds == 7


def test_a_reminder_is_for_its_owner_and_the_gm_until_it_is_noted():
    brawl = Brawl(ada='When you are attacked, remind "Shadows".').attack("brute", "ada", -2)
    [notice] = brawl.board(player("ada")).notices
    assert plain(notice.text) == "Ada: Shadows"
    assert brawl.board().notices and not brawl.board(player("bo")).notices
    assert not brawl.do(notice.offers[0].action).board().notices


def empty_gun():
    return [gun(load=Load.EMPTY), gun("rifle", place=Place.STOWED)]


@pytest.mark.parametrize(
    ("moment", "action", "faces", "replies"),
    [
        ("you reload", Reload(who="ada", weapon="pistol"), [], []),
        ("you switch weapons", Switch(who="ada", weapon="rifle"), [], []),
        ("you give a boost", Boost(who="ada", target="bo"), [], []),
        ("you get a boost", Boost(who="bo", target="ada"), [], []),
        ("an ally gets a boost", Boost(who="ada", target="bo"), [], []),
        ("you spend Fortune", Other(who="ada", spend=2), [], []),
        ("you run away", RunAway(who="ada"), [], []),
        ("you pass a check", Check(who="ada", difficulty=7), swerve(0), []),
        ("you get a Way-Awful Failure", Check(who="ada", difficulty=7), swerve(-8), []),
        ("you roll boxcars", Check(who="ada", difficulty=7), [6, 6, *swerve(0)], []),
        ("you take wounds", Hazard(targets=("ada",), damage=6), [], []),
        ("you pass an Up Check", Hazard(targets=("ada",), damage=40), swerve(0), []),
        ("you gain a Mark of Death", Hazard(targets=("ada",), damage=40), swerve(0), []),
        ("you fail an Up Check", Hazard(targets=("ada",), damage=40), swerve(-1), [Reply()]),
        ("you go down", Hazard(targets=("ada",), damage=40), swerve(-1), [Reply()]),
        ("an enemy goes down", Hazard(targets=("brute",), damage=40), [], []),
        ("the fight ends", EndFight(), [], []),
    ],
)
def test_a_moment_outside_an_attack_comes_once(moment, action, faces, replies):
    brawl = Brawl(ada=f"When {moment}, {NOTE}.").set("ada", weapons=empty_gun())
    assert not seen(brawl.do(Other(who="crook")))
    assert seen(brawl.do(action, faces, replies)) == 1


def test_a_fight_starts_once_and_a_turn_each_time_it_comes_round():
    brawl = Brawl(ada=f"When the fight starts, {NOTE}.", bo=f"When your turn starts, {NOTE}.")
    brawl.table.fight.status = Status.PREPARED
    assert (seen(brawl.do(Start())), seen(brawl, "bo")) == (1, 0)
    assert seen(brawl.do(Other(who="ada")), "bo") == 1
    assert seen(brawl.do(Other(who="crook", interrupt=True)), "bo") == 1
    for key in ("bo", "brute", "goons", "ada"):
        brawl.do(Other(who=key))
    assert (seen(brawl), seen(brawl, "bo")) == (1, 2)


def test_a_session_gives_back_its_uses():
    brawl = Brawl(ada=f"Once per session, {NOTE}.")
    assert GAME.refill(brawl.table) is None
    assert not brawl.do(brawl.button("ada").action).card("ada").offers
    assert brawl.do(GAME.refill(brawl.table).action).button("ada")


def test_a_runner_can_be_cut_down_before_getting_away():
    brawl = Brawl(ada="When an enemy runs away, make a free attack.").set("brute", wounds=34)
    brawl.do(RunAway(who="brute"), swerve(3))
    assert not brawl["brute"].is_up
    assert brawl.table.fighters["brute"].presence is Presence.IN


def test_the_owner_picks_whom_a_trigger_means():
    brawl = Brawl(brute="When you hit, give an ally a boost.")
    question = brawl.question(Attack(who="brute", targets=("ada",)), swerve(0))
    assert question.who == "" and question.panel(question.draft, GM).submit
    assert brawl.attack("brute", "ada", replies=[Picked(who="goons")]).tags("goons")
