"""What Feng Shui gives the editor of rules in plain words: chips, a shelf, odds and a trial."""

from random import Random

import pytest

from rulebook._worded import Sits, WordedRule
from rulebook.dice import DrawnDice, GivenDice
from rulebook.feng_shui import odds
from rulebook.lines import percent, plain
from rulebook.refusal import Refusal
from rulebook.sentences._chips import Names
from rulebook.sentences._drafts import draft_of
from tests.rulebook.feng_shui.cast import BOOK, GAME, LOOSE, swerve

LANGUAGE = GAME.language


def chips(text):
    groups = draft_of(LANGUAGE, WordedRule("new", "", text), LOOSE, Names(parts=["Colt"])).groups
    return {edit.label: edit.text for group in groups for edit in group.edits}


@pytest.mark.parametrize(
    ("clicks", "rule"),
    [
        ("+2 attack|against mooks|once per sequence", "+2 attack against mooks, once per sequence"),
        ("if…|you are impaired|+3 damage|Full stop", "If you are impaired, +3 damage."),
        (
            "spend…|1|Chi|to…|get +2 Defense|until the next keyframe",
            "Spend 1 Chi to get +2 Defense until the next keyframe",
        ),
    ],
)
def test_a_whole_rule_is_made_by_clicking(clicks, rule):
    text = ""
    for label in clicks.split("|"):
        text = chips(text)[label]
    assert text == rule
    assert not LANGUAGE.read(text).fault


@pytest.mark.parametrize("seed", range(2))
def test_no_chip_leads_to_a_dead_end(seed):
    random, text = Random(seed), ""
    for _ in range(5):
        offered = chips(text)
        assert offered, text
        text = random.choice(list(offered.values())).replace('""', '"Grit"')
        assert not (text.endswith(".") and LANGUAGE.read(text).fault), text


def test_the_read_back_speaks_of_sequences_and_leaves_quotes_alone():
    meaning = LANGUAGE.read('When a sequence starts, remind "Buy a round".').meaning
    assert ("a sequence begins" in meaning, "Buy a round" in meaning) == (True, True)


def test_everything_on_the_shelf_reads_whole_on_a_hero_and_where_it_sits():
    assert len({ready.name for ready in LANGUAGE.shelf}) == len(LANGUAGE.shelf) >= 25
    for ready in LANGUAGE.shelf:
        for sits in (ready.sits, Sits.GIVEN):
            assert not LANGUAGE.read(ready.text, LOOSE, sits, on_a_foe=False).fault, ready.name
    assert not LANGUAGE.read(LANGUAGE.example).fault


def figures(text, sits=Sits.GIVEN):
    return {label: (before, after) for label, before, after in LANGUAGE.preview(text, BOOK, sits).figures}


def chance(bonus):
    return percent(odds.check(13 + bonus, 13).success)


@pytest.mark.parametrize(
    ("text", "label", "shift"),
    [
        ("+2 attack.", "Hits", (chance(0), chance(2))),
        ("+1 attack against mooks.", "Hits", (chance(0), chance(1))),
        ("+2 Defense against Sorcery attacks.", "Is hit", (chance(0), chance(-2))),
        ('If "behind cover", +2 Defense.', "Is hit", (chance(0), chance(-2))),
        ('Unless "you can see", -2 attack.', "Hits", (chance(0), chance(-2))),
        ("Spend up to 3 Chi to get +1 attack for each spent.", "Hits", (chance(0), chance(1))),
        ("Spend 1 Chi to get +2 Defense until the next keyframe.", "Is hit", (chance(0), chance(-2))),
        ("When you attack, you may spend 1 Chi to get +1 attack for 2 sequences.", "Hits", (chance(0), chance(1))),
        ("When an ally is attacked, you may give that ally +3 Defense.", "Is hit", (chance(0), chance(-3))),
        ("When an ally goes down, get +2 attack until the end of the fight.", "Hits", (chance(0), chance(2))),
        ("When you are hit, you may spend 1 Chi to take no wounds.", "Wounds taken, on average", ("3.89", "0.00")),
        ("Ignore impairment.", "Hits", (chance(-1), chance(0))),
        ("If your wounds are 30 or more, +3 attack.", "Hits", (chance(-2), chance(1))),
        ("Allied mooks get +1 attack.", "Hits", (chance(-5), chance(-4))),
        ("Add +2 to Up Checks.", "Passes an Up Check", (chance(1), chance(3))),
        ("+1 to Driving checks.", "Passes at Driving 13 against 13", (chance(0), chance(1))),
        ("+3 Initiative in sequence 2.", "Initiative, on average", ("10.50", "13.50")),
        ("+2 to Reload checks.", "Fails a check against Reload 4", ("67%", "33%")),
        ("+4 Toughness against hazards.", "Wounds from a hazard of 15", ("9.00", "5.00")),
        ("-1 shot cost on attacks.", "Shots for an attack", ("3", "2")),
    ],
)
def test_the_odds_are_shown_for_a_roll_that_the_rule_bears_on(text, label, shift):
    assert figures(text)[label] == shift


def test_a_rule_for_everyone_is_shown_on_one_side_where_it_does_not_cancel_out():
    assert figures("+1 attack and +1 Defense.", Sits.EVERYONE)["Hits"] == (chance(0), chance(1))


def test_what_was_arranged_is_said_and_gets_no_link_to_the_lab():
    preview = LANGUAGE.preview("If you are impaired, +3 damage.", BOOK, Sits.GIVEN)
    assert (preview.note, preview.lab) == ("Assuming that the hero is impaired.", "")


def test_a_trial_throws_until_the_rule_comes_up_and_says_so():
    dice = GivenDice([*swerve(-1), *swerve(1), *swerve(4)])
    story = LANGUAGE.try_out("When you hit, if the Outcome is 4 or more, lose 1 shot.", BOOK, Sits.GIVEN, dice)
    assert plain(story.sentence).startswith("It took 3 tries for the rule to come up. Hero hits Foe for 8 wounds.")
    assert not dice.left


def test_a_trial_admits_that_the_rule_never_came_up_and_refuses_one_that_does_not_read():
    dice = DrawnDice(Random(1).randrange)
    story = LANGUAGE.try_out("If your Speed is 20, +1 attack.", BOOK, Sits.GIVEN, dice)
    assert plain(story.sentence).endswith("The rule didn’t come up in 40 tries.")
    with pytest.raises(Refusal):
        LANGUAGE.try_out("Be lucky.", BOOK, Sits.GIVEN, dice)


@pytest.mark.parametrize("rules", [BOOK, LOOSE], ids=["book", "loose"])
def test_everything_on_the_shelf_comes_up_when_it_is_tried(rules):
    for ready in LANGUAGE.shelf:
        story = LANGUAGE.try_out(ready.text, rules, ready.sits, DrawnDice(Random(1).randrange))
        assert "didn’t come up" not in plain(story.sentence), ready.name
