import pytest

from rulebook.corrections import Correct
from rulebook.feng_shui import values
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.healing import Heal
from rulebook.feng_shui.book import DamageMethod
from rulebook.feng_shui.sheet import Kind, Load, Place, Skill, State
from rulebook.fights import Leave
from rulebook.play import Reply
from rulebook.refusal import Refusal
from rulebook.table import Presence
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import BOOK, GAME, fight, foe, gun, hero, party, play, rules, swerve, told

FORTUNE = Reply(choice="fortune")


def hurt(sheet, wounds, faces=(), replies=(), under=BOOK):
    blow = Hazard(targets=(sheet.key,), method=DamageMethod.FIXED, damage=wounds, toughness=0)
    return play(fight(sheet, under=under), blow, faces, replies).table.sheets[sheet.key]


@pytest.mark.parametrize(
    ("kind", "before", "impairment"),
    [
        *[(Kind.FEATURED, 23, 0), (Kind.FEATURED, 24, 1), (Kind.HERO, 29, 2), (Kind.ALLY, 24, 1)],
        *[(Kind.BOSS, 38, 0), (Kind.UBER_BOSS, 39, 1), (Kind.BOSS, 44, 2)],
    ],
)
def test_one_more_wound_crosses_a_threshold(kind, before, impairment):
    assert values.impairment(hurt(foe(kind=kind, wounds=before), 1), BOOK) == impairment


def test_impairment_spares_toughness_and_speed():
    table = party(hero(wounds=30, skills=[Skill(key="d", name="Driving", value=12)]))
    names = ("Attack", "Driving", "Defense", "Juggling", "Toughness", "Speed")
    assert [values.skill_value(table, table.sheets["ada"], name).total for name in names] == [11, 10, 11, 5, 6, 6]


def test_thresholds_can_be_set_for_a_campaign_and_for_a_character():
    assert not hurt(foe(), 20, under=rules(featured_down=20)).is_up
    assert hurt(foe(down_at=40), 39).is_up


def test_a_featured_foe_goes_down_at_35():
    assert (hurt(foe(), 34).is_up, hurt(foe(), 35).is_up) == (True, False)


def test_from_50_an_even_face_puts_a_boss_down():
    boss = foe(kind=Kind.BOSS, wounds=48)
    assert (hurt(boss, 1).is_up, hurt(boss, 2, [3]).is_up, hurt(boss, 2, [4]).is_up) == (True, True, False)


def test_a_failed_up_check_puts_a_hero_out_with_one_more_mark():
    ada = hurt(hero(wounds=36, marks=1, fortune=0), 2, swerve(-2))
    assert (ada.state, ada.marks) == (State.OUT, 2)


def test_a_passed_up_check_still_gives_a_mark_and_asks_nothing():
    ada = hurt(hero(wounds=34), 1, swerve(-1))
    assert (ada.state, ada.marks) == (State.UP, 1)


def test_no_new_wounds_bring_no_up_check():
    assert hurt(hero(wounds=40), 0).marks == 0


def test_fortune_on_an_up_check_gives_a_second_mark():
    ada = hurt(hero(wounds=36), 2, [*swerve(-2), 1], [FORTUNE])
    assert (ada.state, ada.marks, ada.fortune) == (State.UP, 2, 2)


def test_enter_spends_no_fortune_on_an_up_check():
    assert hurt(hero(wounds=36), 2, swerve(-2), [Reply()]).fortune == 3


def test_fortune_is_not_offered_for_an_up_check_that_it_cannot_save():
    assert hurt(hero(wounds=36), 2, swerve(-8)).state is State.OUT


def test_with_fortune_before_only_the_up_check_asks_first():
    ada = hurt(hero(wounds=36), 2, [*swerve(3), 1], [FORTUNE], under=rules("fortune-before-only"))
    assert (ada.marks, ada.fortune) == (2, 2)


@pytest.mark.parametrize(("rolled", "state"), [(0, State.UP), (-1, State.DYING)])
def test_a_death_check_is_toughness_against_four_plus_marks(rolled, state):
    ada = play(fight(hero(marks=2, fortune=0), foe()), EndFight(), swerve(rolled)).table.sheets["ada"]
    assert (ada.state, ada.marks) == (state, 0)


@pytest.mark.parametrize("ways_out", [(False,), (True,), (True, False)], ids=["left", "reserve", "left the reserve"])
@pytest.mark.parametrize("ada", [hero(marks=2, fortune=0), foe("ada", kind=Kind.ALLY, marks=2)], ids=["hero", "ally"])
def test_being_away_at_the_end_spares_nobody_the_death_check(ada, ways_out):
    table = fight(ada, foe())
    for waiting in ways_out:
        table = play(table, Leave(who="ada", waiting=waiting)).table
    ada = play(table, EndFight(), swerve(-1)).table.sheets["ada"]
    assert (ada.state, ada.marks) == (State.DYING, 0)


def test_a_hero_sent_to_the_reserve_before_initiative_makes_the_death_check():
    table = play(fight(hero(marks=2), foe(), sequence=0), Leave(who="ada", waiting=True)).table
    assert play(table, EndFight(), swerve(0)).table.sheets["ada"].marks == 0


def test_an_ally_who_never_came_in_makes_no_death_check():
    table = fight(hero(), foe("bo", kind=Kind.ALLY, marks=2), sequence=0)
    table.fighters["bo"].presence = Presence.WAITING
    assert play(table, EndFight()).table.sheets["bo"].marks == 2


def test_the_gm_may_waive_a_death_check():
    ada = play(fight(hero(marks=2), foe()), EndFight(waive=("ada",))).table.sheets["ada"]
    assert (ada.state, ada.marks) == (State.UP, 0)


def test_the_end_of_a_fight_sorts_out_weapons_but_heals_only_when_asked():
    table = fight(hero(wounds=9, weapons=[gun(load=Load.JAMMED), gun("rifle", place=Place.DROPPED)]), foe())
    ada = play(table, EndFight().settled(table, GM)).table.sheets["ada"]
    assert [(w.load, w.place) for w in ada.weapons] == [(Load.LOADED, Place.IN_HAND), (Load.LOADED, Place.STOWED)]
    assert ada.wounds == 9
    assert play(table, EndFight(heal=("ada",))).table.sheets["ada"].wounds == 0


def test_medicine_takes_five_shots_and_its_result_comes_off_wounds():
    medic = hero("bo", skills=[Skill(key="m", name="Medicine", value=13)])
    table = fight(medic, hero(wounds=38, state=State.OUT), foe(), ada=15)
    after = play(table, Heal(who="bo", target="ada"), swerve(-2)).table
    assert (after.sheets["ada"].wounds, after.sheets["ada"].state) == (27, State.UP)
    assert (after.fighters["bo"].shot, after.fighters["ada"].shot) == (5, 10)


def test_healing_outside_a_fight_stops_at_zero_and_never_wounds():
    table = party(hero(wounds=4))
    assert play(table, Heal(who="ada", target="ada"), swerve(0)).table.sheets["ada"].wounds == 0
    assert play(table, Heal(who="ada", target="ada"), swerve(-9)).table.sheets["ada"].wounds == 4


def test_someone_who_is_out_neither_attacks_nor_is_attacked():
    table = fight(hero(), foe(wounds=35, state=State.OUT))
    for attack in (Attack(who="ada", targets=("brute",)), Attack(who="brute", targets=("ada",))):
        with pytest.raises(Refusal, match="Brute is out"):
            play(table, attack)


def test_correcting_wounds_decides_who_is_down_but_not_over_the_gms_word():
    def corrected(table, field, to):
        return play(table, Correct(ref=f"sheet/brute/{field}//", to=to)).table

    down = corrected(fight(hero(), foe()), "wounds", "40")
    assert not down.sheets["brute"].is_up
    up = corrected(down, "wounds", "-10")
    assert up.sheets["brute"].is_up
    assert not corrected(corrected(up, "state", "subdued"), "wounds", "0").sheets["brute"].is_up


def test_a_new_session_refills_fortune():
    table = party(hero(fortune=1))
    refilled = play(table, GAME.refill(table).action).table
    assert (refilled.sheets["ada"].fortune, GAME.refill(refilled)) == (3, None)


def test_a_check_needs_no_character_and_no_difficulty():
    assert told(play(party(), Check(value=9, modifier=1, difficulty=12), swerve(2))) == "A check succeeds."
    assert told(play(party(), Check(value=9), swerve(-3))) == "A check comes to 6."
