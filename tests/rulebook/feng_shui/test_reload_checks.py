import pytest
from msgspec.structs import replace

from rulebook.dice import GivenDice
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.gear import Reload
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.healing import Recover
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.book import DamageMethod
from rulebook.feng_shui.sheet import UNARMED, Load
from rulebook.play import Asked, Progress, resolve
from rulebook.table import Presence
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import BOOK, GAME, controls, fight, foe, gun, gunner, hero, play, player, swerve

SHOOT = Attack(who="ada", targets=("brute",), weapon="pistol")
DECLARED = replace(SHOOT, stunt=True, fortune=True, modifier=2, shots=1, damage=12, defense=9, dodge=("brute",))
CARRY_ON = Reload(who="ada", weapon="pistol", fortune=True)


@pytest.fixture
def fired():
    return play(fight(gunner(), hero("bo"), foe(toughness=50)), SHOOT, swerve(0)).table


@pytest.fixture
def held_up(fired):
    return play(play(fired, Initiative(early=True), [6, 1, 1]).table, DECLARED, [1]).table


def form(table, viewer=GM):
    return GAME.default_action(table, viewer, None)


def test_carrying_on_for_fortune_keeps_all_that_was_declared(held_up):
    table = play(held_up, CARRY_ON).table
    assert form(table) == DECLARED
    assert form(play(table, DECLARED, [*swerve(0), 1]).table) == SHOOT


def test_a_player_who_carries_on_isnt_shown_the_gms_numbers(held_up):
    assert form(play(held_up, CARRY_ON).table, player("ada")) == replace(DECLARED, defense=None, dodge=())


def test_going_unarmed_keeps_the_stunt_but_not_the_guns_damage(held_up):
    assert Attack(who="ada").settled(held_up, GM) == replace(DECLARED, weapon=UNARMED, damage=None)


def test_a_declared_attack_lapses_once_shots_go_on_reloading(held_up):
    table = play(held_up, Reload(who="ada", weapon="pistol")).table
    assert Attack(who="ada").settled(table, GM) == SHOOT


def test_a_hero_who_fired_fell_and_was_healed_still_makes_the_check(fired):
    fired.sheets["ada"].fortune = 0
    table = play(fired, Hazard(targets=("ada",), method=DamageMethod.FIXED, damage=45), swerve(-4)).table
    assert not table.sheets["ada"].is_up
    table = play(table, Initiative(early=True), [1, 1]).table
    table = play(table, Recover(who=("ada",), heal=True), [6]).table
    assert play(table, SHOOT, [1]).table.sheets["ada"].weapons[0].load is Load.EMPTY


@pytest.mark.parametrize(("sequences", "due"), [(1, "pistol"), (2, "")])
def test_someone_who_is_away_owes_the_check_in_the_second_sequence_only(fired, sequences, due):
    fired.fighters["ada"].presence = Presence.LEFT
    for _ in range(sequences):
        fired = play(fired, Initiative(early=True), [1, 1]).table
    assert fired.fighters["ada"].reload_due == due


def test_each_reload_prompt_names_its_gun():
    table = fight(gunner(weapons=[gun(), gun("rifle")]), foe(), under=BOOK)
    table.fighters["ada"].fired = ["pistol", "rifle"]
    with pytest.raises(Asked) as asked:
        resolve(GAME, table, Initiative(early=True), GivenDice(), Progress(typing=("ada",)))
    question = asked.value.question
    assert controls(question.panel(question.draft, GM))["faces.0"].label == "Ada · Reload check for the pistol: 1d6"
