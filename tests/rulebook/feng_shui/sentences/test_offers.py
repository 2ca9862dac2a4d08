"""Offers and tick boxes: on the form, paid for, asked about, and kept from those who mustn't see them."""

import pytest
from msgspec.structs import replace

from rulebook.feng_shui._circumstances import Uses
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.actions.volley import Volley
from rulebook.lines import plain
from rulebook.refusal import Refusal
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import controls, gun, panel, player, swerve
from tests.rulebook.feng_shui.sentences.brawl import NO, YES, Brawl

ATTACK = Attack(who="ada", targets=("brute",))
ADAS_PLAYER = player("ada", veiled=("brute", "crook", "goons"))


def chips(brawl, action, name="uses.offers", viewer=GM):
    control = controls(panel(brawl.table, action, viewer)).get(name)
    return control.choices if control else ()


def with_all(brawl, action, **more):
    ticks, offers = (tuple(c.value for c in chips(brawl, action, name)) for name in ("uses.ticks", "uses.offers"))
    return replace(action, uses=Uses(ticks, offers, **more))


def test_an_offer_trades_attack_for_damage_only_when_ticked():
    brawl = Brawl(ada="You may get -2 attack and your damage is doubled and the opponent's Toughness is doubled.")
    [chip] = chips(brawl, ATTACK)
    assert (chip.label, chip.note) == ("Ada 1", "31%, 2.1 wounds")
    assert brawl.do(with_all(brawl, ATTACK), swerve(2))["brute"].wounds == 14 - 10
    assert sum(line.count("Ada 1") for line in brawl.working) >= 3
    assert brawl.do(ATTACK, swerve(0))["brute"].wounds == 4 + 2


def test_an_offer_trades_attack_for_shots_with_its_skill():
    brawl = Brawl(ada="You may get -2 attack and -1 shot cost with Martial Arts.")
    assert brawl.do(with_all(brawl, ATTACK), swerve(1))["brute"].wounds == 0
    assert brawl.shot("ada") == 8
    assert not chips(brawl.set("ada", attack_skill="Sorcery"), ATTACK)


def test_a_box_holds_on_either_side_of_a_roll():
    brawl = Brawl(ada='If "you scouted this place", +1 attack and +1 Defense.')
    assert [chip.label for chip in chips(brawl, ATTACK, "uses.ticks")] == ["you scouted this place"]
    assert brawl.do(ATTACK, swerve(-1))["brute"].wounds == 0
    assert brawl.do(with_all(brawl, ATTACK), swerve(-1))["brute"].wounds == 2
    assert brawl.do(with_all(brawl, Attack(who="brute", targets=("ada",))), swerve(0))["ada"].wounds == 0


def test_an_offer_is_paid_for_and_runs_out():
    brawl = Brawl(ada="Once per fight, spend 2 Chi to get +3 attack.")
    attack = with_all(brawl, ATTACK)
    assert (brawl.do(attack, swerve(-3))["brute"].wounds, brawl["ada"].fortune) == (2, 1)
    assert not chips(brawl, ATTACK)
    with pytest.raises(Refusal, match="Look again"):
        brawl.do(attack, swerve(0))


def test_the_last_point_cannot_buy_both_a_fortune_die_and_an_offer():
    brawl = Brawl(ada="Spend 1 Chi to get +3 attack.").set("ada", fortune=1)
    [chip] = chips(brawl, replace(ATTACK, fortune=True))
    assert chip.disabled and chip.note == "can’t pay"
    with pytest.raises(Refusal, match="can’t pay"):
        brawl.do(replace(with_all(brawl, ATTACK), fortune=True), [*swerve(0), 1])


def test_an_offer_grows_with_what_is_spent():
    brawl = Brawl(ada="Spend up to 3 Chi to get +2 damage for each spent.")
    assert len(chips(brawl, with_all(brawl, ATTACK), "uses.spend")) == 3
    assert (brawl.do(with_all(brawl, ATTACK, spend=2), swerve(0))["brute"].wounds, brawl["ada"].fortune) == (6, 1)


@pytest.mark.parametrize(
    ("text", "action", "faces", "shown"),
    [
        ("+3 on checks", Check(who="ada", skill="Notice", difficulty=10), swerve(0), "+ 3 Ada 1"),
        ("+3 Toughness", Hazard(targets=("ada",), damage=9), [], "= 1 wound"),
        ("+3 Initiative", Initiative(early=True), [3] * 5, "+ 3 Ada 1"),
        ("+3 Defense", Volley(who="goons", counts={"ada": 2}), swerve(5) * 2, "+ 3 Ada 1"),
    ],
)
def test_an_offer_is_on_every_form_whose_roll_it_changes(text, action, faces, shown):
    brawl = Brawl(ada=f"Spend 1 Chi to get {text}.")
    assert not chips(brawl, ATTACK)
    assert brawl.do(with_all(brawl, action), faces)["ada"].fortune == 2
    assert any(shown in line for line in brawl.working)


@pytest.mark.parametrize(("reply", "is_up"), [(YES, True), (NO, False)])
def test_a_roll_with_no_form_asks_about_its_offers(reply, is_up):
    brawl = Brawl(ada="Once per fight, +3 to Up Checks.").set("ada", wounds=34, fortune=0)
    assert brawl.attack("brute", "ada", 0, swerve(-3), [reply])["ada"].is_up is is_up


def test_a_player_neither_sees_nor_chooses_for_a_foe():
    brawl = Brawl(brute='You may get -3 Defense. If "cornered", +2 Defense. +1 Defense.')
    form = panel(brawl.table, ATTACK, ADAS_PLAYER)
    assert "Brute 1" not in repr(form) and "cornered" not in repr(form)
    assert with_all(brawl, ATTACK).as_player(brawl.table, ADAS_PLAYER).uses.offers == ()


def test_the_form_names_what_it_counts_and_what_it_leaves_out():
    brawl = Brawl(ada="+2 attack.", brute="When you are hit, you may take no wounds.")
    remarks = list(map(plain, panel(brawl.table, ATTACK).remarks))
    assert remarks == ["Ada: Ada 1 (+2 attack)", "The odds leave out reactions."]


def test_a_bought_defense_meets_ranged_attacks_until_the_keyframe():
    brawl = Brawl(ada="Spend 1 Chi and 1 shot; until the next keyframe, gain +2 Defense against ranged attacks.")
    brawl.set("brute", attack_skill="Guns", weapons=[gun(reload=None)]).do(brawl.button("ada").action)
    assert (brawl["ada"].fortune, brawl.shot("ada")) == (2, 9)
    assert brawl.attack("brute", "ada", 1)["ada"].wounds == 0
    assert brawl.attack("crook", "ada")["ada"].wounds == 2
    assert brawl.new_sequence().attack("brute", "ada")["ada"].wounds == 2 + 5


def test_what_waits_for_the_next_attack_is_used_once():
    brawl = Brawl(ada="When you pass an Up Check, get +4 attack on your next attack.").set("ada", wounds=34)
    brawl.attack("brute", "ada", 0, swerve(0))
    assert brawl.attack("ada", "brute", -2)["brute"].wounds == 2
    assert brawl.attack("ada", "crook", 1)["crook"].wounds == 0


def test_a_miss_brings_a_free_fortune_die_to_the_next_attack():
    brawl = Brawl(ada="When you miss, add a free Fortune die on your next attack.").attack("ada", "brute", -1)
    assert "fortune" not in controls(panel(brawl.table, ATTACK))
    assert (brawl.attack("ada", "brute", -3, [3])["brute"].wounds, brawl["ada"].fortune) == (2, 3)
    assert brawl.attack("ada", "crook")["crook"].wounds == 2
