"""What the editor makes of a rule that is half written."""

from random import Random

import pytest
from msgspec import structs

from rulebook._worded import Revision, WordedRule
from rulebook.risus._sentences.language import LANGUAGE
from rulebook.rules import Rules
from rulebook.sentences._chips import Names
from rulebook.sentences._drafts import draft_of

OTHER = WordedRule("luck", "Luck", '"Luck" starts at 2. If you are "Dazed", -1 die.')
RULES = structs.replace(Rules(), revision=Revision.of([OTHER]))


def draft(text, rules=RULES, opened=""):
    return draft_of(LANGUAGE, WordedRule("new", "", text), rules, Names(parts=["Viking"]), opened=opened)


def chips(text, **options):
    return {edit.label: edit.text for group in draft(text, **options).groups for edit in group.edits}


@pytest.mark.parametrize(
    ("clicks", "rule"),
    [
        ("if…|every die shows…|6|roll again and add|Full stop", "If every die shows 6, roll again and add."),
        ("spend…|2|dice|to…|get +2 to your total", "Spend 2 dice to get +2 to your total"),
        ("when…|an ally…|goes down|+1 die|once per fight", "When an ally goes down, +1 die, once per fight"),
    ],
)
def test_a_whole_rule_is_made_by_clicking(clicks, rule):
    text = ""
    for label in clicks.split("|"):
        text = chips(text)[label]
    assert text == rule
    assert not draft(text).reading.fault


@pytest.mark.parametrize("seed", range(3))
def test_no_chip_leads_to_a_dead_end(seed):
    random, text = Random(seed), ""
    for _ in range(6):
        offered = chips(text)
        assert offered, text
        text = random.choice(list(offered.values())).replace('""', '"Grit"')
        assert not (text.endswith(".") and draft(text).reading.fault), text


def test_what_makes_no_sense_there_is_not_offered():
    assert "Scoring" not in [group.heading for group in draft("When you win").groups]
    assert "you pumped" not in chips("If")
    assert "you pumped" in chips("If", rules=Rules(on=("pumps",)))
    assert "Full stop" not in chips("When you win, +1 die")


def test_chips_agree_with_their_subject():
    assert {"gets −1 die on their next roll", "takes 1 damage"} <= chips("When you win, the opponent").keys()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Gain 1", ['"Luck"']),
        ("If the opponent is", ['"Dazed"']),
        ("+1 die with", ['"Viking"']),
        ('"Ammo" starts at 3. Gain 1', ['"Ammo"', '"Luck"']),
        ('"Ammo" starts at 3. Gain 1 "Lu', ['"Luck"']),
    ],
)
def test_a_name_is_offered_from_the_campaigns_own(text, names):
    assert [label for label in chips(text) if label.startswith('"')] == names


def test_a_group_is_short_until_it_is_opened():
    assert "double your highest die" not in chips("")
    assert "double your highest die" in chips("", opened="Dice")


def test_a_word_that_is_still_being_typed_is_no_fault():
    assert draft("If every die sh").is_unfinished
    assert chips("If every die sh") == {"shows…": "If every die shows"}
    assert not draft("If every die sh ").is_unfinished


@pytest.mark.parametrize(
    ("text", "pointed", "fixed"),
    [
        ("Rerol 1s.", "Rerol", "Reroll 1s."),
        ("Poisoned -1 die", "Poisoned", 'While you are "Poisoned", -1 die'),
        ("Blinded: -2 dice.", "Blinded", 'While you are "Blinded", -2 dice.'),
        ("When you lose, gain 1 Fury", "Fury", 'When you lose, gain 1 "Fury"'),
        ("+1 die with Viking Raider.", "Viking", '+1 die with "Viking Raider".'),
        ("When you win, +1 die.", "When you win, +1 die", "When you win, +1 die on your next roll."),
    ],
)
def test_a_slip_is_mended_in_one_click(text, pointed, fixed):
    assert draft(text).around_fault[1] == pointed
    assert [fix.text for fix in draft(text).fixes] == [fixed]


def test_a_bare_name_in_a_test_may_be_a_condition_or_a_tick_box():
    assert [fix.label for fix in draft("While Poisoned, -1 die").fixes] == ['you are "Poisoned"', '"Poisoned"']


def test_a_rule_about_the_heroes_is_pointed_to_you():
    heroes = draft("Heroes get +1 die.")
    assert "Say “you”" in heroes.reading.fault.reason
    assert not heroes.fixes


@pytest.mark.parametrize(
    ("text", "advised", "mended"),
    [
        ("Once per fight, a hero may reroll their dice.", "you", "Once per fight, {} may reroll your dice."),
        ("If you roll a 6, add 2 to your total.", "if any die shows 6", "{}, add 2 to your total."),
        ("When you roll all sixes, roll again and add.", "if every die shows 6", "{}, roll again and add."),
        ("If you roll doubles, deal +1 damage.", "if any die shows 6", "{}, deal +1 damage."),
        ("If you roll 20 or more, deal +1 damage.", "if your total is 12 or more", "{}, deal +1 damage."),
        ("When you defeat a foe, regain one die.", "when an enemy goes down", "{}, regain one die."),
        ("When a foe goes down, heal 1 die.", "an enemy", "When {} goes down, heal 1 die."),
        ("On a tie, take 1 damage.", "when you tie", "{}, take 1 damage."),
    ],
)
def test_a_newcomers_wording_is_shown_one_that_reads(text, advised, mended):
    assert f"“{advised}”" in draft(text).reading.fault.reason
    assert not draft(mended.format(advised)).reading.fault


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("Once per fight, you may reroll your dice.", ["Once per fight, when you lose, you may reroll your dice."]),
        (
            '6s explode. Spend 1 "Luck" to reroll all your dice.',
            ['6s explode. When you lose, spend 1 "Luck" to reroll all your dice.'],
        ),
        ("When you lose, you may reroll your dice.", []),
        ("You may reroll 1s.", []),
    ],
)
def test_a_blind_reroll_is_put_off_in_one_click(text, mended):
    assert [fix.text for fix in draft(text).too_early[:1]] == mended


def test_an_undeclared_counter_is_declared_in_one_click():
    [fix] = draft('Spend 1 "Luck" to gain 1 "Fury".').undeclared
    assert fix.label == "Fury"
    assert draft(fix.text).reading.statements
    assert not draft(fix.text).undeclared


def test_the_read_back_says_who_decides():
    meaning = LANGUAGE.read('Once per fight, when you lose, you may spend 1 "Luck" to take no damage.').meaning
    assert meaning == (
        "Each time you lose an opposed roll, you are asked whether to pay 1 Luck. If you do, you escape the harm. "
        "This works once a fight at most."
    )
