"""Each number is worked out knowing what it is for, on the form just as in the roll."""

import pytest

from rulebook.feng_shui import values
from rulebook.feng_shui._circumstances import RollKind
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.actions.running import RunAway
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.sheet import Load
from tests.rulebook.feng_shui.cast import fight, foe, gun, gunner, hero, mooks, panel, play, rules, swerve


@pytest.fixture
def asked(monkeypatch):
    """Whose number, which, and the circumstances, for everything that is worked out."""
    found, adjusted = set(), values.adjusted

    def noting(table, sheet, stat, base, in_attack=False, circumstances=values.NO_ROLL):
        at = circumstances
        others = " ".join(other.key for other in at.opponents)
        found.add((sheet.key, base.label, at.kind, others, at.weapon and at.weapon.key, at.skill, at.defending))
        return adjusted(table, sheet, stat, base, in_attack, at)

    monkeypatch.setattr(values, "adjusted", noting)
    return found


def on_form_and_roll(asked, table, action, faces):
    panel(table, action)
    on_form = set(asked)
    asked.clear()
    play(table, action, faces)
    return on_form, asked


def test_both_sides_of_an_attack_know_the_other_and_the_weapon(asked):
    table = fight(gunner(), foe(), foe("thug"))
    attack = Attack(who="ada", targets=("brute", "thug"), several=True)
    on_form, rolled = on_form_and_roll(asked, table, attack, swerve(0))
    own = {("ada", number, RollKind.ATTACK, "brute thug", "pistol", "Guns", False) for number in ("Guns", "damage")}
    theirs = {
        (key, number, RollKind.ATTACK, "ada", "pistol", "Guns", True)
        for key in attack.targets
        for number in ("Defense", "Toughness")
    }
    assert on_form == rolled == own | theirs


def test_each_mook_of_a_volley_knows_its_own_target(asked):
    table = fight(mooks(2, attack_skill="Guns", weapons=[gun()]), hero(), hero("bo"))
    on_form, rolled = on_form_and_roll(asked, table, Volley(who="goons", counts={"ada": 1, "bo": 1}), swerve(0) * 2)
    assert rolled <= on_form
    assert {others for key, _, _, others, *_ in rolled if key == "goons"} == {"ada", "bo"}
    assert ("bo", "Defense", RollKind.ATTACK, "goons", "pistol", "Guns", True) in rolled


def test_an_up_check_is_no_part_of_the_attack_that_brings_it(asked):
    table, attack = fight(foe(), hero(wounds=34)), Attack(who="brute", targets=("ada",))
    on_form, rolled = on_form_and_roll(asked, table, attack, swerve(4) + swerve(4))
    assert on_form == rolled
    assert ("ada", "Toughness", RollKind.UP_CHECK, "", None, "", False) in rolled


def test_a_check_knows_its_skill(asked):
    play(fight(hero(), foe()), Check(who="ada", skill="Notice"), swerve(0))
    assert asked == {("ada", "Notice (unskilled)", RollKind.CHECK, "", None, "Notice", False)}


def test_stopping_a_runner_is_a_check_between_the_two(asked):
    on_form, rolled = on_form_and_roll(asked, fight(hero(), foe()), RunAway(who="brute", chaser="ada"), swerve(0))
    assert on_form == rolled
    assert rolled == {
        ("ada", "Speed", RollKind.CHECK, "brute", None, "Speed", False),
        ("brute", "Speed", RollKind.CHECK, "ada", None, "Speed", True),
    }


def test_a_hazard_meets_defense_and_toughness(asked):
    table, hazard = fight(hero(), foe(), under=rules("easy-damage")), Hazard(targets=("ada",), damage=9, difficulty=9)
    on_form, rolled = on_form_and_roll(asked, table, hazard, swerve(0) * 2)
    expected = {("ada", n, RollKind.HAZARD, "", None, "Defense", True) for n in ("Defense", "Toughness")}
    assert on_form == rolled == expected


def test_a_death_check_is_its_own_kind(asked):
    on_form, rolled = on_form_and_roll(asked, fight(hero(marks=1), foe()), EndFight(), swerve(4))
    assert on_form == rolled == {("ada", "Toughness", RollKind.DEATH_CHECK, "", None, "", False)}


def test_initiative_is_its_own_kind(asked):
    play(fight(hero(), sequence=0), Initiative(), [3])
    assert asked == {("ada", "Speed", RollKind.INITIATIVE, "", None, "", False)}


def test_a_reload_check_ignores_impairment():
    table = fight(gunner(wounds=30), foe(), under=rules("simple-reloading"), sequence=2)
    table.fighters["ada"].reload_due = "pistol"
    attack = Attack(who="ada", targets=("brute",))
    assert "67%" in panel(table, attack).warnings[0]
    assert play(table, attack, [5, *swerve(0)]).table.sheets["ada"].weapons[0].load is Load.LOADED
