"""Rules in plain words on drivers and vehicles. With no swerve, Ada's Outcome is 2: 6 points, or 2 for a ram."""

import random

import pytest
from msgspec import structs

from rulebook._worded import Revision, Sits, WordedRule
from rulebook.dice import DrawnDice
from rulebook.feng_shui._chases import points
from rulebook.feng_shui._chases.manoeuvre import Manoeuvre
from rulebook.feng_shui._chases.moves import Move
from rulebook.feng_shui._chases.volley import DriversVolley
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui._sentences.preview import preview
from rulebook.feng_shui._sentences.trying_out import try_out
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.volley import Volley
from rulebook.lines import plain
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import BOOK, GAME, controls, foe, hero, mooks, panel, player, swerve
from tests.rulebook.feng_shui.chases.garage import chase, driving, score, vehicle
from tests.rulebook.feng_shui.sentences.brawl import NO, YES, Brawl
from tests.rulebook.feng_shui.sentences.every_swerve import every_swerve, mean

TAIL, RAM = (Manoeuvre(who="ada", targets=("van",), move=move) for move in (Move.TAIL, Move.RAM))
WIDEN, RAMMED = (Manoeuvre(who="brute", targets=("coupe",), move=move) for move in (Move.WIDEN, Move.RAM))
SHOT = Attack(who="bo", targets=("van",), value=13)


class Pursuit(Brawl):
    """The coupé, with Bo aboard, is near the van. A keyword gives that character or vehicle a rule."""

    def __init__(self, *others, everyone="", seats=None, **own):
        self.table = chase(hero("bo"), *others, near=True, seats={"bo": "ride:coupe"} | (seats or {}))
        written = [WordedRule("table", "Table", everyone)] * bool(everyone)
        for key, text in own.items():
            written.append(WordedRule(key, f"{key.title()} rule", text, Sits.GIVEN))
            self[key].abilities = (key,)
        assert not any(LANGUAGE.read(rule.text, BOOK, rule.sits).fault for rule in written)
        self.table.rules = structs.replace(BOOK, revision=Revision.of(written))

    def score(self, key):
        return score(self.table, key)


@pytest.mark.parametrize(
    ("rules", "action", "van", "coupe"),
    [
        ({"ada": "While pursuing, +2 Driving."}, TAIL, (8, 0), (0, 0)),
        ({"ada": "While evading, +2 Driving."}, TAIL, (6, 0), (0, 0)),
        ({"brute": "While evading, +2 Driving."}, TAIL, (4, 0), (0, 0)),
        ({"bo": "+2 Driving and +2 Squeal."}, TAIL, (6, 0), (0, 0)),
        ({"ada": "+2 attack and +2 damage. Deal +3 wounds.", "brute": "+2 Defense."}, TAIL, (6, 0), (0, 0)),
        ({"everyone": "+1 to all checks."}, TAIL, (7, 0), (0, 0)),
        ({"everyone": "+1 Squeal."}, TAIL, (7, 0), (0, 0)),
        ({"coupe": "+1 Crunch and +1 Frame."}, RAM, (3, 3), (1, 1)),
        ({"van": "+1 Crunch and +1 Frame."}, RAM, (1, 1), (3, 3)),
        ({"coupe": "-5 Bump."}, RAM, (2, 2), (0, 0)),
        ({"coupe": "Take 1 fewer Condition Points."}, RAM, (2, 2), (2, 1)),
        ({"ada": "+2 Driving on rams."}, RAM, (4, 4), (2, 2)),
        ({"ada": "+2 Driving on rams."}, TAIL, (6, 0), (0, 0)),
        ({"ada": "The opponent's Handling is halved."}, TAIL, (9, 0), (0, 0)),
        ({"ada": "When you ram, +3 Crunch."}, RAM, (5, 5), (2, 2)),
        ({"ada": "When you ram, the opponent takes 3 Condition Points."}, RAM, (2, 5), (2, 2)),
        ({"ada": "When you pass a check, take 1 Chase Point."}, RAM, (2, 2), (3, 2)),
        ({"coupe": "Deal +2 Condition Points."}, TAIL, (6, 2), (0, 0)),
        ({"van": "Take half Chase Points."}, RAM, (1, 2), (2, 2)),
        ({"van": "When you take Chase Points, take 4 fewer Chase Points."}, TAIL, (2, 0), (0, 0)),
        ({"van": "When you are rammed, the opponent takes 1 Chase Point."}, RAM, (2, 2), (3, 2)),
        ({"van": "Take no Condition Points against Guns attacks."}, SHOT, (5, 5), (0, 0)),
        ({"van": "Take no Condition Points against close attacks."}, SHOT, (5, 0), (0, 0)),
        ({"van": "Take 2 fewer Condition Points."}, SHOT, (5, 3), (0, 0)),
        ({"van": "-1 Driving."}, SHOT, (6, 6), (0, 0)),
        ({"bo": "Deal +3 wounds and +2 damage.", "brute": "Take no wounds."}, SHOT, (5, 5), (0, 0)),
        ({"bo": "When you hit, deal +3 Chase Points."}, SHOT, (8, 5), (0, 0)),
    ],
)
def test_a_rule_changes_the_points_and_the_odds_agree(rules, action, van, coupe):
    pursuit = Pursuit(**rules)
    table, odds = pursuit.table, panel(pursuit.table, action).odds
    pursuit.do(action, swerve(0))
    assert (pursuit.score("van"), pursuit.score("coupe")) == (van, coupe)
    played = every_swerve(table, action, reach=5)
    assert odds.chance == pytest.approx(mean(played, lambda result: result.story.trials[0].success))
    if "half" not in str(rules) and "the opponent takes" not in str(rules):
        assert odds.detail.startswith(f"{mean(played, lambda result: score(result.table, 'van')[0]):.1f} ")


def test_a_driver_braces_against_a_ram_that_lands_and_is_asked_about_no_other():
    def braced():
        return Pursuit(ada="When you are rammed, you may spend 1 Fortune to get +4 Frame.")

    question = braced().question(RAMMED, swerve(4))
    assert question.who == "ada" and "Coupe is about to take 6 Chase and Condition Points" in plain(
        question.panel(question.draft, GM).headline[0]
    )
    pursuit = braced().do(RAMMED, swerve(4), [YES])
    assert (pursuit.score("coupe"), pursuit.score("van")) == ((2, 2), (2, 2))
    assert pursuit["ada"].fortune == pursuit.before.sheets["ada"].fortune - 1
    assert braced().do(RAMMED, swerve(4), [NO]).score("coupe") == (6, 6)
    assert braced().do(RAMMED, swerve(0)).score("coupe") == (0, 0)
    assert braced().do(WIDEN, swerve(4)).score("coupe") == (2, 0)


def test_neither_a_manoeuvre_nor_a_shot_at_their_vehicle_is_an_attack_on_the_driver():
    rule = 'When you are attacked, gain 1 "A". When you are hit, gain 1 "B". When you take wounds, gain 1 "C".'
    for action in (RAM, SHOT):
        pursuit = Pursuit(everyone=rule).do(action, swerve(1))
        assert not any(sheet.counters for sheet in pursuit.table.sheets.values())


def test_a_vehicles_rules_and_counter_go_with_the_wheel():
    pursuit = Pursuit(coupe='"Nitro" starts at 1 and refills each fight. Spend 1 "Nitro" to get +4 Squeal.')
    (chip,) = controls(panel(pursuit.table, TAIL))["uses.offers"].choices
    boosted = structs.replace(TAIL, uses=structs.replace(TAIL._own_roll(pursuit.table).uses, offers=(chip.value,)))
    assert pursuit.do(boosted, swerve(0)).score("van") == (10, 0)
    assert pursuit.tags("coupe") == ["Nitro 0"] and not pursuit["ada"].counters
    points.seat(pursuit.table, "bo", "coupe", drives=True)
    (chip,) = controls(panel(pursuit.table, structs.replace(TAIL, who="bo")))["uses.offers"].choices
    assert chip.disabled
    assert pursuit.do(EndFight())["coupe"].counters == {"Nitro": 1}


def test_a_driver_adds_acceleration_under_rules_and_not_speed():
    pursuit = Pursuit(coupe="+2 Acceleration.", ada="+5 Speed. +1 Initiative.").new_sequence()
    assert pursuit.shot("ada") == 9 + 2 + 3 + 1
    assert "Acc 11" in pursuit.card("coupe").summary


def test_ignoring_impairment_covers_chase_points():
    plain_driver, calm = (
        Pursuit(ada=text).set("coupe", chase_points=30) for text in ("+1 attack.", "Ignore impairment.")
    )
    assert [each.do(TAIL, swerve(0)).score("van") for each in (plain_driver, calm)] == [(4, 0), (6, 0)]


def test_a_rule_on_everyone_harms_a_vehicle_once_however_many_ride_in_it():
    pursuit = Pursuit(everyone="When a sequence starts, take 2 Chase Points.").new_sequence()
    assert (pursuit.score("coupe"), pursuit.score("van")) == ((2, 0), (2, 0))


def test_a_crash_happens_to_all_aboard_and_the_vehicle_shields_its_driver_in_it():
    pursuit = Pursuit(everyone='When you crash, become "Shaken".', coupe="+4 Toughness against crashes.")
    pursuit.set("coupe", chase_points=34).do(RAMMED, swerve(4))
    assert [pursuit[key].conditions for key in ("ada", "bo", "brute")] == [["Shaken"], ["Shaken"], []]
    pursuit.do(GAME.default_action(pursuit.table, GM, None))
    assert pursuit["bo"].wounds - pursuit["ada"].wounds == 4
    before = pursuit["ada"].wounds
    assert pursuit.do(Hazard(targets=("ada",), damage=15))["ada"].wounds - before == pursuit["bo"].wounds


def test_mook_drivers_roll_under_rules_and_a_rules_points_take_out_one_of_them():
    def scooters(**rules):
        return Pursuit(mooks(), vehicle("bikes", 6, 2), seats={"goons": "drive:bikes"}, **rules)

    volley = DriversVolley(who="goons", counts={"coupe": 2})
    assert scooters(bikes="+7 Driving and +1 Squeal.").do(volley, swerve(0) * 2).score("coupe") == (2, 0)
    shooting = Volley(who="goons", counts={"coupe": 2}, value=15, reach="ranged")
    assert scooters(coupe="Take no Condition Points.").do(shooting, swerve(0) * 2).score("coupe") == (10, 0)
    assert scooters(ada="When you ram, all enemies take 1 Chase Point.").do(RAM, swerve(0))["goons"].mooks == 4


def test_running_someone_down_uses_driving_and_crunch_under_rules():
    pursuit = Pursuit(foe("crook", defense=15, toughness=5), ada="+1 Driving and +2 Crunch. +5 attack and +5 damage.")
    assert pursuit.do(Attack(who="ada", targets=("crook",), run_down=True), swerve(0))["crook"].wounds == 1 + 10 - 5


def test_a_free_attack_by_hand_does_not_cross_a_far_gap():
    pursuit = Pursuit(brute="When you pass a check, make a free attack.").do(WIDEN, swerve(4))
    assert "pulls away" in pursuit.told and "free attack" not in pursuit.told


def test_a_foes_vehicle_keeps_its_rule_from_a_player():
    pursuit = Pursuit(foe(skills=driving(13)), van="+1 Handling.")
    assert "Van rule" in repr(panel(pursuit.table, TAIL))
    assert "Van rule" not in repr(TAIL.panel(pursuit.table, player("ada", veiled=["brute", "van"])))


@pytest.mark.parametrize(
    "text",
    [
        "When you are rammed, +2 Driving.",
        "When you are rammed, +2 Crunch.",
        "When you ram, deal +3 wounds.",
        "When you are hit, take 3 fewer Chase Points.",
        "When you take Chase Points, take no Condition Points.",
    ],
)
def test_a_sentence_that_could_do_nothing_in_a_chase_is_refused(text):
    assert LANGUAGE.read(text, BOOK).fault


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("While evading, +2 Driving.", "Succeeds"),
        ("+1 Crunch and +1 Frame.", "Chase Points dealt, on average"),
        ("When you are rammed, you may spend 1 Fortune to get +4 Frame.", "Chase Points taken, on average"),
        ("-2 Bump.", "Bump from a ram"),
        ("+2 Acceleration.", "Initiative, on average"),
        ("+4 Toughness against crashes.", "Wounds from a crash of 15"),
        ("If your Chase Points is 20 or more, +2 Squeal.", "Chase Points dealt, on average"),
        ("When you crash, regain 1 Fortune.", ""),
        ("Spend 1 Fortune to heal 5 Chase Points.", ""),
    ],
)
def test_the_editor_shows_and_tries_a_rule_on_the_road(text, figure):
    assert figure in repr(preview(text, BOOK, Sits.GIVEN))
    story = try_out(GAME, text, BOOK, Sits.GIVEN, DrawnDice(random.Random(1).randrange))
    assert "didn’t come up" not in plain(story.sentence)
