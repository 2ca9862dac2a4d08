"""How sentences meet teams, third parties, time and each other."""

import pytest

from rulebook.lines import plain
from rulebook.risus._sentences.language import LANGUAGE
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.fighting import Skip
from tests.rulebook.risus.sentences.tables import duel, tags
from tests.rulebook.risus.tables import hero

WIN, LOSS, TIE = "4 4 4 | 1 2 3", "1 2 3 | 4 4 4", "1 2 3 | 2 2 2"


def trio(**rules):
    """Ana and the Ogre, with Bo, a Cook (2), whose ability is Gift."""
    return duel(more=[hero("Bo", "Cook (2)", abilities=("Gift",))], **rules)


def results(evening):
    return [roll.result for roll in evening.story.rolls]


def first_dice(evening):
    return [evening.dice(name)[0] for name in evening.table.sheets]


def test_a_tables_rule_about_everyone_changes_each_roll_once():
    assert results(trio(table="Everyone gets -1 die.").attack("Ana", "Ogre", "1 2 | 3 4")) == ["3", "7"]


@pytest.mark.parametrize("text", ["Your team gets +1 die.", "When you attack, your team gets +1 die."])
def test_a_tables_rule_about_a_team_changes_each_member_once(text):
    evening = trio(heroes=text).team("Ana", "Bo")
    assert results(evening.attack("Ana", "Ogre", "1 1 1 1 | 6 1 1 | 1 2 3")) == ["10", "6"]


def test_two_characters_auras_add_up():
    evening = trio(ana="All enemies get -1 die.", Gift="Enemies get -1 die.")
    assert results(evening.attack("Ana", "Ogre", "1 1 1 | 6")) == ["3", "6"]


def test_a_tables_rule_about_everyone_throws_its_die_once():
    evening = trio(table="When a round starts in round 2, if a die shows 6, everyone takes 1 damage.")
    assert first_dice(evening.do(Skip(who="Ana")).do(Skip(who="Bo")).do(Skip(who="Ogre"), "6")) == [2, 1, 2]


def test_a_lasting_change_to_harm_begins_with_the_harm_in_hand_and_does_not_stack():
    evening = duel(ana="When you win, deal +1 damage until the end of the fight.", more=[hero("Bo", "Cook (6)")])
    evening.table.fighters["Bo"].side = evening.fighter("Ogre").side
    assert evening.attack("Ana", "Bo", "6 6 6 | 1 1 1 1 1 1").dice("Bo") == [4]
    assert evening.attack("Ana", "Bo", "6 6 6 | 1 1 1 1").dice("Bo") == [2]


def test_a_lasting_guard_begins_with_the_blow_that_raises_it():
    evening = duel(ana="When you take damage, take -1 damage until the end of the fight.", ogre="Deal 2 damage.")
    assert evening.attack("Ana", "Ogre", LOSS).dice("Ana") == [2, 2]
    assert evening.attack("Ana", "Ogre", "1 1 | 4 4 4").dice("Ana") == [1, 2]


def test_a_lasting_change_to_the_opponent_begins_with_the_attack_that_makes_it():
    evening = duel(ana="When you attack, the opponent gets -1 die until the end of the fight.")
    assert results(evening.attack("Ana", "Ogre", "1 1 1 | 1 2")) == ["3", "3"]
    assert results(evening.attack("Ana", "Ogre", "1 1 1 | 1 2")) == ["3", "3"]


def test_a_guard_for_the_next_roll_is_none_against_other_harm():
    evening = duel(ana="When you tie, take no damage on your next roll. When you tie, take 1 damage.")
    assert evening.attack("Ana", "Ogre", TIE).dice("Ana") == [2, 2]


def test_your_next_roll_is_yours_whoever_was_named_before():
    evening = duel(ana="When you tie, the opponent gets -1 die on their next roll and +1 die on your next roll.")
    assert tags(evening.attack("Ana", "Ogre", TIE), "Ana") == ["Knack: +1 die · next roll"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("When an ally is attacked, the target gets +1 die.", "Say “that ally”"),
        ("When an enemy attacks, the attacker gets -1 die.", "Say “that enemy”"),
        ('When you win, make a check with "Cook" against 7. If it passes, deal +1 damage.', "too late"),
        ('All enemies make a check with "Will" against 7. If it fails, become "Afraid".', "Several make"),
        ("When an ally wins, an enemy takes 1 damage and that ally heals 1 die.", "before “an enemy”"),
    ],
)
def test_what_would_play_otherwise_than_it_reads_is_refused(text, reason):
    assert reason in LANGUAGE.read(text).fault.reason


@pytest.mark.parametrize(
    ("text", "usual"),
    [
        ("If you’re “Prone”, -1 die", 'If you are "Prone", -1 die'),
        ("Allies get +1 die", "All allies get +1 die"),
        (
            "The opponent gets -1 die and +2 to your total",
            "The opponent gets -1 die and you get +2 to your total",
        ),
    ],
)
def test_other_spellings_mean_the_same(text, usual):
    assert LANGUAGE.read(text).meaning == LANGUAGE.read(usual).meaning != ""


def test_a_change_to_the_next_attack_is_none_to_a_defence_or_a_check():
    evening = duel(ana="When you tie, get +1 die on your next attack.").attack("Ana", "Ogre", TIE)
    evening.check("Ana", "1 1 1").attack("Ogre", "Ana", LOSS)
    assert results(evening.attack("Ana", "Ogre", "1 1 1 1 | 1 1")) == ["4", "2"] and tags(evening, "Ana") == []


@pytest.mark.parametrize(("save", "left", "conditions"), [("3 4", 3, []), ("3 3", 2, ["Sore"])])
def test_a_check_against_harm_is_made_before_it_lands(save, left, conditions):
    text = 'When you take damage, make a check with "Cook" against 7. If it passes, take no damage. '
    evening = duel(ana=text + 'If it fails, become "Sore".').attack("Ana", "Ogre", f"{LOSS} | {save}")
    assert (evening.dice("Ana"), evening["Ana"].conditions) == ([left, 2], conditions)
    assert evening.panel(Attack(actor="Ogre", opponent="Ana")).submit and evening["Ana"].effects == []


def test_a_change_that_follows_a_check_outside_a_roll_waits_for_the_next():
    evening = duel(ogre='When your turn starts, make a check with "Brute" against 7. If it passes, get +1 die.')
    assert tags(evening.do(Skip(who="Ana"), "3 3 3"), "Ogre") == ["Trick: +1 die · next roll"]


def test_a_tables_harm_to_a_team_falls_on_each_member_once():
    evening = trio(table="When you tie, your team takes 1 damage.").team("Ana", "Bo")
    assert first_dice(evening.attack("Ana", "Ogre", "1 2 3 | 1 1 | 2 2 2")) == [2, 1, 2]


def test_the_read_back_says_that_a_change_after_a_check_waits():
    assert "next roll" in LANGUAGE.read('Make a check with "Cook" against 7. If it passes, get +1 die.').meaning


def test_a_sentence_does_not_set_itself_off():
    text = 'When you fail a check, make a check with "Sailor" against 10. If it fails, take 1 damage.'
    assert duel(ana=text).check("Ana", "1 1 1 | 1 1 1", target=10).dice("Ana")[0] == 2


def test_healing_first_stands_up_someone_who_was_put_down():
    evening = duel(ana="When you lose, go down. When you go down, heal 1 die.").attack("Ana", "Ogre", LOSS)
    assert evening.table.sheets["Ana"].standing == 1 and evening.dice("Ana")[0] == 2


def test_what_being_attacked_sets_off_comes_before_what_the_result_does():
    evening = duel(ana='When you win, gain 1 "Fury". When you are attacked, reset "Fury".')
    assert evening.attack("Ogre", "Ana", LOSS).table.sheets["Ana"].counters == {"Fury": 1}


@pytest.mark.parametrize(("moment", "warns"), [("you take damage", True), ("the fight ends", False)])
def test_the_form_warns_of_a_reaction_that_would_change_the_damage(moment, warns):
    evening = duel(ana=f"When {moment}, you may {'take no damage' if warns else 'heal 1 die'}.")
    remarks = evening.panel(Attack(actor="Ana", opponent="Ogre")).remarks
    assert ("The odds leave out reactions." in map(plain, remarks)) == warns
