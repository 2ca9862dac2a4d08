"""What the form starts with when a gun has stopped, or was never listed."""

import pytest

from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.gear import Reload, Switch
from rulebook.feng_shui.sheet import UNARMED, Load, Place, Using
from rulebook.lines import plain
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import (
    BOOK,
    GAME,
    LOOSE,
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
)


def jammed(*others, **more):
    return fight(gunner(weapons=[gun(load=Load.JAMMED), *others]), foe(), foe("thug"), **more)


def default(table, viewer=GM):
    return GAME.default_action(table, viewer, None)


@pytest.mark.parametrize("viewer", [GM, player("ada")])
def test_a_jammed_gun_is_cleared_by_default_for_shots_and_no_fortune(viewer):
    table = jammed()
    assert panel(table, default(table, viewer), viewer).submit == "Clear the jam: 6 shots"
    after = play(table, default(table, viewer)).table
    assert (after.fighters["ada"].shot, after.sheets["ada"].fortune) == (4, 3)
    assert after.sheets["ada"].weapons[0].works


def test_an_empty_gun_is_reloaded_by_default():
    table = fight(gunner(weapons=[gun(load=Load.EMPTY)]), foe(), under=BOOK)
    assert panel(table, default(table)).submit == "Reload: 3 shots"


def test_a_player_is_not_led_to_clear_a_jam_before_their_shot():
    table, viewer = jammed(ada=3), player("ada")
    assert panel(table, default(table, viewer), viewer).blocked == "It isn't your shot yet."


def test_another_weapon_in_hand_is_used_instead():
    table = jammed(gun("rifle"))
    assert (default(table).weapon, panel(table, default(table)).warnings) == ("rifle", ())


def test_a_click_on_a_target_attacks_unarmed_with_a_warning_and_that_choice_is_remembered():
    table = jammed(ada=20)
    attack = default(table).picked(table, "card:thug", GM).settled(table, GM)
    assert (attack.weapon, attack.targets) == (UNARMED, ("thug",))
    assert panel(table, attack).warnings == ("The pistol is jammed, so this attack is unarmed.",)
    assert isinstance(default(play(table, attack, swerve(0)).table), Attack)


def test_the_other_cards_and_rows_work_while_a_gun_is_jammed():
    table = jammed(gun("rifle", place=Place.STOWED))
    assert default(table) == Reload(who="ada", weapon="pistol")
    assert default(table).picked(table, "weapon:ada:rifle", GM) == Switch(who="ada", weapon="rifle")
    assert default(table).picked(table, "token:thug", GM) == Attack(who="thug").settled(table, GM)


@pytest.mark.parametrize(
    ("shooter", "headline"),
    [
        (foe(attack_skill="Guns"), "Brute, Guns 13, unlisted gun 7"),
        (foe(attack_skill="Guns", backup_skill="Martial Arts", backup=9), "Brute, Guns 13, unlisted gun 7"),
        (mooks(attack_skill="Guns"), "Goons, Guns 8, unlisted gun 7"),
    ],
)
def test_a_foe_with_guns_and_no_weapon_shoots(shooter, headline):
    table = fight(shooter, hero(), ada=1)
    assert plain(panel(table, default(table)).headline[0]) == headline
    assert GAME.board(table, default(table), GM).cards[0].rows[-1].label == "Unlisted gun"


def test_anyone_else_with_no_weapon_is_unarmed():
    table = fight(hero(attack_skill="Guns"), foe(attack_skill="Guns", backup_skill="Kicks", backup=9), foe("thug"))
    attacks = (Attack(who="ada"), Attack(who="brute", using=Using.BACKUP), Attack(who="thug"))
    assert [plain(panel(table, attack).headline[0]) for attack in attacks] == [
        "Ada, Unskilled 7, unarmed 7",
        "Brute, Kicks 9, unarmed 7",
        "Thug, Attack 13, unarmed 7",
    ]


@pytest.mark.parametrize("under", [BOOK, LOOSE])
def test_a_gun_with_no_reload_number_is_fired_with_guns_and_never_stops(under):
    ada = hero(attack_skill="Kung Fu", backup_skill="Guns", backup=12, weapons=[gun(reload=None, gun=True)])
    missed = play(fight(ada, foe(), under=under), Attack(who="ada", targets=("brute",)), swerve(-3))
    assert "Guns 12" in str(missed.story)
    assert missed.table.sheets["ada"].weapons[0].works
    assert not missed.table.fighters["ada"].fired
