import pytest
from msgspec.structs import replace

from rulebook.feng_shui.sheet import Kind, Load, Place
from rulebook.refusal import Refusal
from rulebook.table import Shelf
from tests.rulebook.feng_shui.cast import BOOK, GAME, LOOSE, foe, gun, hero, mooks, rules


def new_foe(under=BOOK, **fields):
    return GAME.revise(None, replace(GAME.blank_sheet("new", Shelf.BESTIARY, under), **fields), under)


def test_a_new_foe_starts_from_the_numbers_of_its_kind():
    group = new_foe(kind=Kind.MOOKS)
    assert (group.attack, group.defense, group.speed, group.mooks) == (8, 13, 5, 5)
    assert new_foe(rules(mook_attack=9), kind=Kind.MOOKS).attack == 9
    assert new_foe().attack < new_foe(kind=Kind.BOSS).attack < new_foe(kind=Kind.UBER_BOSS).attack


def test_numbers_that_were_typed_stay_when_the_kind_changes():
    boss = new_foe(kind=Kind.BOSS, attack=11)
    assert (boss.attack, boss.defense, boss.toughness, boss.speed) == (11, 15, 7, 7)


def test_an_empty_group_of_mooks_is_refused():
    with pytest.raises(Refusal, match="at least 1 mook"):
        GAME.revise(None, mooks(0), BOOK)


def control(sheet, name, under=BOOK):
    groups = (group for section in GAME.sheet_form(sheet, under, lambda: "new") for group in section.groups)
    return next(each for group in groups for each in group.controls if each.name == name)


def test_a_saved_foe_who_becomes_mooks_is_a_group_of_the_size_shown():
    changed = foe(kind=Kind.MOOKS)
    assert GAME.revise(foe(), changed, BOOK).mooks == control(changed, "group_size").value == 5


@pytest.mark.parametrize(
    ("fields", "attack"),
    [({}, "Guns 12"), ({"reload": None}, "Kung Fu 14"), ({"reload": None, "gun": True}, "Guns 12")],
)
def test_the_editor_says_which_attack_a_weapon_uses(fields, attack):
    ada = hero(attack_skill="Kung Fu", attack=14, backup_skill="Guns", backup=12, weapons=[gun(**fields)])
    assert [each.note for each in control(ada, "weapons.pistol.using").choices] == [
        attack,
        "Kung Fu 14",
        "Guns 12",
        "7",
    ]


def test_the_editor_shows_what_reloading_will_cost():
    def box(under):
        return control(hero(weapons=[gun()]), "weapons.pistol.reload_cost", under)

    assert (box(BOOK).placeholder, box(LOOSE).placeholder) == ("3", "6")
    for under, warning in [(BOOK, ""), (LOOSE, "Under the house rules, reloading takes 6 shots instead.")]:
        weapons = GAME.sheet_form(hero(weapons=[gun(reload_cost=2)]), under, lambda: "new")[1]
        assert weapons.groups[0].warning == warning


def test_a_new_sheet_is_unharmed_with_its_first_weapon_in_hand():
    weapons = [gun(place=Place.STOWED, load=Load.EMPTY), gun("rifle", place=Place.STOWED)]
    ada = GAME.revise(None, hero(wounds=9, fortune=0, weapons=weapons), BOOK)
    assert (ada.wounds, ada.fortune, ada.in_hand) == (0, 3, [gun()])


def test_an_edit_keeps_damage_and_stays_within_the_new_maximums():
    old = hero(wounds=9, fortune=2)
    assert GAME.revise(old, replace(old, max_fortune=1), BOOK).fortune == 1
    assert GAME.revise(old, replace(old, defense=15), BOOK).wounds == 9
    assert GAME.revise(mooks(5, mooks=2), mooks(8, mooks=2), BOOK).mooks == 5
    assert not GAME.revise(foe(wounds=20), foe(wounds=20, down_at=20), BOOK).is_up


@pytest.mark.parametrize(("field", "number"), [("impaired_at", 33), ("badly_impaired_at", 20)])
def test_thresholds_out_of_order_are_refused_at_the_one_that_was_typed(field, number):
    with pytest.raises(Refusal, match="can't be above") as refused:
        GAME.revise(None, hero(**{field: number}), BOOK)
    assert refused.value.field == field


@pytest.mark.parametrize(
    ("fields", "rating"), [({}, "10/2/4"), ({"reload": None}, "10/2"), ({"concealment": None}, "10/–/4")]
)
def test_a_weapon_reads_damage_concealment_reload(fields, rating):
    assert gun(**fields).rating == rating


@pytest.mark.parametrize("field", ["impaired_at", "badly_impaired_at", "down_at"])
def test_no_threshold_can_be_zero(field):
    with pytest.raises(Refusal, match="threshold"):
        GAME.revise(None, hero(**{field: 0}), BOOK)
