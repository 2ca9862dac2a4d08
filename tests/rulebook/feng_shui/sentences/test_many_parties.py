"""Triggers and reactions beyond the plain attack: volleys, several targets, hazards, checks, and secrets."""

import pytest
from msgspec.structs import replace

from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.effects import Boost
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.actions.volley import Volley
from rulebook.lines import Figure, plain
from rulebook.play import Reply, TypedDice
from rulebook.refusal import Refusal
from rulebook.sentences._asking import USE, Reaction
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import GAME, amend, controls, player, swerve, told
from tests.rulebook.feng_shui.sentences.brawl import NO, YES, Brawl

ARMOUR = "When you are hit, you may spend 1 Chi to take 3 fewer wounds."
VOLLEY, TWO_HITS = Volley(who="goons", counts={"ada": 3}), [*swerve(4), *swerve(-1), *swerve(3)]


def form(question):
    return question.panel(question.draft, GM)


def headline(question):
    return " ".join(map(plain, form(question).headline))


def using(question, *places):
    choices = controls(form(question))["chosen"].choices
    return Reaction(choice=USE, chosen=tuple(choices[place].value for place in places))


def under_fire(**rules):
    return Brawl(**rules).set("goons", attack=13)


def test_a_volley_asks_its_target_once_about_all_its_hits():
    brawl = under_fire(ada=ARMOUR)
    question = brawl.question(VOLLEY, TWO_HITS)
    assert question.who == "ada"
    assert headline(question).startswith("Ada is about to take 6 wounds (attack 1) and 5 wounds (attack 3) from Goons.")
    brawl.do(VOLLEY, TWO_HITS, [using(question, 1)])
    assert (brawl["ada"].wounds, brawl["ada"].fortune) == (8, 2)
    assert "Ada: 5 → 2 wounds (Ada 1)" in brawl.working


def test_a_volleys_rolls_are_numbered_for_each_target():
    volley, faces = Volley(who="goons", counts={"ada": 1, "bo": 2}), swerve(1) * 3

    def labels(**rules):
        return [
            choice.label for choice in controls(form(under_fire(**rules).question(volley, faces)))["chosen"].choices
        ]

    assert labels(bo=ARMOUR) == ["Attack 1: Bo 1", "Attack 2: Bo 1"]
    at_each = ["Attack 1 at Ada: Goons 1", "Attack 1 at Bo: Goons 1", "Attack 2 at Bo: Goons 1"]
    for effect in ("deal +1 wounds", "reroll the swerve"):
        assert labels(goons=f"When you hit, you may {effect}.") == at_each


def test_a_rules_own_harm_names_its_cause_and_shows_its_arithmetic():
    brawl = Brawl(
        brute="When you go down, all enemies take a Smackdown of 12.",
        ada=["+2 Toughness.", "When you take wounds, you may take no wounds."],
    )
    blast = Hazard(targets=("brute",), damage=60)
    question = brawl.question(blast)
    assert headline(question).startswith("Ada is about to take 5 wounds from Brute 1.")
    assert Figure("Brute 1", ("brute",), "an ability") in form(question).headline[0]
    assert "Ada: Smackdown 12 − (Toughness 5 + 2 Ada 1) = 5 wounds (Brute 1)" in brawl.do(blast, replies=[NO]).working


@pytest.mark.parametrize(
    ("rule", "why"),
    [(ARMOUR, "enough to pay"), ("Once per fight, when you are hit, you may take no wounds.", "only 1 use left")],
)
def test_more_reactions_than_can_be_had_are_refused(rule, why):
    brawl = under_fire(ada=rule).set("ada", fortune=1)
    with pytest.raises(Refusal, match=why):
        brawl.do(VOLLEY, TWO_HITS, [using(brawl.question(VOLLEY, TWO_HITS), 0, 1)])


def test_each_mook_that_hits_sets_off_both_sides_triggers():
    brawl = under_fire(
        goons="When you hit, the opponent loses 1 shot.", ada="When you are hit, the opponent takes 9 wounds."
    )
    assert (brawl.do(VOLLEY, TWO_HITS).shot("ada"), brawl["goons"].mooks) == (8, 3)


def test_a_hit_on_several_fires_once_for_you_and_once_for_each_of_them():
    brawl = Brawl(ada='When you hit, the opponent loses 1 shot and you gain 1 "Heat".').attack("ada", "brute crook", 4)
    assert (brawl.shot("brute"), brawl.shot("crook"), brawl["ada"].counters) == (9, 9, {"Heat": 1})


def test_one_payment_covers_every_target_and_the_question_names_them_all():
    brawl = Brawl(ada="When you hit, you may spend 1 Chi to deal +3 wounds.")
    question = brawl.question(Attack(who="ada", targets=("brute", "crook")), swerve(4))
    assert "Brute is about to take 4 wounds from Ada. Crook is about to take 4 wounds" in headline(question)
    brawl.attack("ada", "brute crook", 4, replies=[YES])
    assert (brawl["brute"].wounds, brawl["crook"].wounds, brawl["ada"].fortune) == (7, 7, 2)


def test_two_reactions_to_one_hit_share_a_question_and_enter_takes_neither():
    brawl = Brawl(ada=[ARMOUR, "When you take wounds, you may spend 1 shot to get a boost."])
    question = brawl.question(Attack(who="brute", targets=("ada",)), swerve(4))
    brawl.attack("brute", "ada", 4, replies=[replace(using(question, 0, 1), choice="")])
    assert (brawl["ada"].wounds, brawl["ada"].fortune, brawl.shot("ada")) == (6, 3, 10)
    brawl.attack("brute", "ada", 4, replies=[using(question, 0, 1)])
    assert (brawl["ada"].wounds, brawl["ada"].fortune, brawl.shot("ada")) == (9, 2, 9)


@pytest.mark.parametrize(("label", "wounds"), [("Always use “Ada 1”", 3), ("Never use “Ada 1”", 6)])
def test_a_habit_set_from_the_menu_answers_the_question(label, wounds):
    def choose(label):
        [offer] = [offer for offer in GAME.menu(brawl.table, "ada", player("ada")) if offer.label == label]
        return brawl.do(offer.action)

    brawl = Brawl(ada=ARMOUR)
    assert choose(label).attack("brute", "ada", 4)["ada"].wounds == wounds
    assert choose("Ask about “Ada 1”").attack("brute", "ada", 4, replies=[NO])["ada"].wounds == wounds + 6


def test_a_hazards_victims_react_before_its_wounds_land():
    brawl = Brawl(everyone="When you take wounds, you may spend 1 Fortune to take 5 fewer wounds.")
    brawl.do(Hazard(targets=("ada", "bo", "brute"), damage=15), replies=[YES, NO])
    assert brawl.told == "A hazard hits Ada for 5 wounds, Bo for 10 wounds and Brute for 10 wounds."


def test_an_up_check_is_rerolled_before_anyone_falls():
    brawl = Brawl(ada="When you fail an Up Check, you may spend 1 Chi to reroll the swerve.").set("ada", wounds=34)
    brawl.attack("brute", "ada", 1, [*swerve(-3), *swerve(2)], [YES])
    assert (brawl["ada"].is_up, brawl["ada"].marks, brawl["ada"].fortune) == (True, 1, 2)


def test_a_reaction_to_a_new_sequence_comes_before_its_initiative():
    brawl = Brawl(ada="When a sequence starts, you may spend 1 Chi to gain 2 shots.")
    assert headline(brawl.question(Initiative(early=True))).startswith("A sequence begins. Ada may react.")
    assert brawl.new_sequence(replies=[YES]).shot("ada") == 12
    assert "Ada: +2 on the next Initiative (Ada 1)" in brawl.working


def test_a_question_about_a_fall_says_who_fell():
    brawl = Brawl(ada="When an enemy goes down, you may spend 1 Chi to get a boost.")
    assert headline(brawl.question(Hazard(targets=("brute",), damage=40))).startswith("Brute went down.")


def test_real_dice_are_typed_again_for_a_reroll():
    brawl = Brawl(ada="When you miss, you may spend 1 Chi to reroll the swerve.")
    replies = [TypedDice(faces={"0": "-3"}), YES, TypedDice(faces={"0": "+2"})]
    assert brawl.do(Attack(who="ada", targets=("brute",)), replies=replies, typing=["ada"])["brute"].wounds == 4


def test_late_fortune_takes_back_what_the_miss_set_off():
    brawl = Brawl(ada='When you miss, gain 1 "Rage". When you hit, the opponent loses 1 shot.')
    assert brawl.attack("ada", "brute", -1)["ada"].counters == {"Rage": 1}
    amended = amend(brawl.before, brawl.result, Attack(who="ada", targets=("brute",), late_fortune=True), [4])
    assert told(amended) == "Ada hits Brute for 5 wounds."
    assert (amended.table.sheets["ada"].counters, amended.table.fighters["brute"].shot) == ({}, 9)


def test_nobody_waits_for_a_hidden_foes_reaction():
    brawl = Brawl(brute="When an ally is hit, you may spend 1 shot to make the opponent take 3 wounds.")
    brawl.set("brute", hidden=True).attack("ada", "crook")
    assert "Brute is hidden, so the GM isn’t asked whether to use Brute 1." in brawl.working
    assert (brawl["ada"].wounds, brawl.result.cast) == (0, ["ada", "crook"])


def test_two_rules_that_answer_each_other_stop_three_deep():
    thorns = "When you take wounds, the opponent takes 1 wound."
    brawl = Brawl(ada=thorns, brute=thorns).attack("ada", "brute")
    assert (brawl["ada"].wounds, brawl["brute"].wounds) == (2, 3)


def test_a_boost_is_shown_once_at_a_table_that_has_rules():
    assert Brawl(ada=ARMOUR).do(Boost(who="ada", target="bo")).tags("bo") == ["Boost +1 attack · next attack"]


def test_reminders_that_are_noted_together_are_shown_together():
    brawl = Brawl(ada='When you are attacked, remind "Duck". When you dodge, remind "Roll".')
    brawl.attack("brute", "ada", replies=[Reply(choice="1")], ask=("ada",))
    assert [plain(notice.text) for notice in brawl.board().notices] == ["Ada: Duck · Roll"]


def test_a_reaction_that_is_used_on_one_hit_and_remembered_is_used_always():
    brawl = under_fire(ada=ARMOUR)
    brawl.do(VOLLEY, TWO_HITS, [replace(using(brawl.question(VOLLEY, TWO_HITS), 0), remember=True)])
    assert brawl.attack("brute", "ada", 4)["ada"].wounds == 8 + 3


def test_a_hidden_foes_turn_sets_off_nothing_of_a_heros():
    brawl = Brawl(ada='When an enemy\'s turn starts, gain 1 "Nerve".').set("brute", hidden=True, shot=12)
    assert not brawl.do(Boost(who="bo", target="ada"))["ada"].counters
    assert brawl.do(Boost(who="ada", target="bo"))["ada"].counters == {"Nerve": 1}
