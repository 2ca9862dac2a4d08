"""Effects that last, and limits of use: each counts for as long as it says, and no longer."""

import pytest

from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.gear import Reload
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.sheet import Load
from rulebook.play import Reply
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import GAME, gun, panel, player, swerve
from tests.rulebook.feng_shui.sentences.brawl import NO, YES, Brawl


def test_an_up_check_brings_a_bonus_that_waits_for_one_attack():
    brawl = Brawl(ada="When you pass an Up Check, get +4 attack on your next attack.")
    brawl.do(Hazard(targets=("ada",), damage=40), swerve(0))
    assert brawl.tags("ada") == ["1 Mark of Death", "Ada 1: +4 attack · next attack"]
    brawl.set("ada", wounds=0).do(Check(who="ada", difficulty=7), swerve(0)).attack("brute", "ada", -1)
    assert brawl.attack("ada", "brute", -4)["brute"].wounds == 2
    assert any("+ 4 Ada 1" in line for line in brawl.working)
    assert brawl.attack("ada", "crook", -1)["crook"].wounds == 0


def test_a_miss_earns_a_free_fortune_die():
    brawl = Brawl(ada="When you miss, add a free Fortune die on your next attack.").attack("ada", "brute", -1)
    assert brawl.tags("ada") == ["Ada 1: a free Fortune die · next attack"]
    brawl.attack("ada", "brute", -1, [3])
    assert (brawl["brute"].wounds, brawl["ada"].fortune, brawl.tags("ada")) == (4, 3, [])


def test_a_reload_improves_two_numbers_of_the_next_attack():
    brawl = Brawl(ada="After you reload, +2 attack and +6 damage on your next attack.")
    brawl.set("ada", attack_skill="Guns", weapons=[gun(load=Load.EMPTY)]).do(Reload(who="ada", weapon="pistol"))
    assert len(brawl.tags("ada")) == 2
    assert brawl.attack("ada", "brute", -2, weapon="pistol")["brute"].wounds == 11
    assert not brawl.tags("ada")


def test_a_stance_holds_against_what_it_names_and_a_second_press_only_starts_it_again():
    brawl = Brawl(ada="Spend 1 Chi and 1 shot; until the next keyframe, gain +2 Defense against ranged attacks.")
    brawl.set("brute", attack_skill="Sorcery").do(brawl.button("ada").action).do(brawl.button("ada").action)
    assert (len(brawl.tags("ada")), brawl["ada"].fortune, brawl.shot("ada")) == (1, 1, 8)
    assert brawl.attack("brute", "ada", 1)["ada"].wounds == 0
    assert brawl.attack("brute", "ada", 2)["ada"].wounds == 2
    assert brawl.attack("crook", "ada")["ada"].wounds == 4


def test_lost_speed_counts_in_each_initiative_until_the_fight_ends():
    brawl = Brawl(brute="When you hit, the opponent gets -3 Speed until the end of the fight.").attack("brute", "ada")
    assert brawl.new_sequence().new_sequence().shot("ada") == 7
    assert brawl.tags("ada", player("ada", veiled=["brute"])) == ["−3 Speed · this fight"]
    assert not brawl.do(EndFight()).tags("ada")


@pytest.mark.parametrize(("lasts", "sequences"), [("until the end of the sequence", 1), ("for 2 sequences", 3)])
def test_a_condition_lasts_its_sequences(lasts, sequences):
    brawl = Brawl(ada=f'When you hit, the opponent becomes "Dazed" {lasts}.').attack("ada", "brute")
    for _ in range(sequences):
        assert brawl.tags("brute")
        brawl.new_sequence()
    assert not brawl.tags("brute") and "Brute: “Dazed” ends." in brawl.working


def test_an_effect_that_begins_before_the_dice_meets_every_mook_and_is_offered_once():
    brawl = Brawl(ada="When you are attacked, you may spend 1 Chi to get +2 Defense until the next keyframe.")
    brawl.do(Volley(who="goons", counts={"ada": 3}), swerve(6) * 3, [YES])
    assert (brawl["ada"].wounds, brawl["ada"].fortune) == (0, 2)


def test_a_reaction_before_the_dice_turns_a_hit_into_a_miss_and_ends_with_the_roll():
    brawl = Brawl(ada="When you are attacked, you may spend 1 Chi to get +3 Defense.")
    assert brawl.attack("brute", "ada", 2, replies=[YES])["ada"].wounds == 0
    assert brawl.attack("brute", "ada", 2, replies=[NO])["ada"].wounds == 4


def test_a_reaction_buys_initiative_for_the_sequence_that_is_starting():
    brawl = Brawl(ada="When a sequence starts, you may spend 1 Chi to get +3 Initiative.")
    assert brawl.new_sequence(replies=[YES]).shot("ada") == 13
    assert brawl.new_sequence(replies=[NO]).shot("ada") == 10


def test_uses_come_back_with_the_sequence():
    brawl = Brawl(ada="Twice per sequence, when you hit, deal +1 wounds.")
    assert [brawl.attack("ada", "brute")["brute"].wounds for _ in range(3)] == [3, 6, 8]
    assert brawl.new_sequence().attack("ada", "brute")["brute"].wounds == 11


def test_an_effect_for_the_session_outlasts_the_fight():
    brawl = Brawl(ada="When you hit, get +1 Defense until the end of the session.").attack("ada", "brute")
    assert brawl.do(EndFight()).tags("ada") == ["Ada 1: +1 Defense · this session"]
    assert not brawl.do(GAME.refill(brawl.table).action).tags("ada")


def test_the_gm_ends_an_effect_from_the_menu():
    brawl = Brawl(ada="When you hit, the opponent gets -2 Defense until removed.").attack("ada", "brute")
    [end] = [offer for offer in GAME.menu(brawl.table, "brute", GM) if offer.label.startswith("End")]
    assert not brawl.do(end.action).tags("brute")


def test_a_reminder_for_an_attack_speaks_before_the_dice_and_only_to_its_owner():
    brawl = Brawl(ada='When you are attacked, remind "Shadows".', brute='When you attack, remind "Venom".')
    attack = Attack(who="brute", targets=("ada",), ask=("ada",))
    assert panel(brawl.table, attack).warnings[-2:] == ("Brute: Venom", "Ada: Shadows")
    for action in (attack, Volley(who="goons", counts={"ada": 2}, ask=("ada",))):
        dodge = brawl.question(action)
        assert dodge.panel(Reply(), player("ada")).warnings == ("Ada: Shadows",)
    brawl = Brawl(brute='When you are attacked, remind "Venom".')
    assert not panel(brawl.table, Attack(who="ada", targets=("brute",)), player("ada")).warnings
