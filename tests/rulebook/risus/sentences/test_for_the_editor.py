"""The shelf of ready-made rules, a rule's preview, and trying one out."""

import random
from urllib.parse import parse_qs

import pytest

from rulebook._worded import Sits
from rulebook.dice import DrawnDice, GivenDice
from rulebook.lines import plain
from tests.rulebook.risus.tables import CLASSIC, GAME, faces, refused

LANGUAGE = GAME.language


def preview(text, sits=Sits.EVERYONE, on=CLASSIC):
    return LANGUAGE.preview(text, on, sits)


def tried(text, rolled, sits=Sits.EVERYONE):
    dice = GivenDice(faces(rolled))
    story = LANGUAGE.try_out(text, CLASSIC, sits, dice)
    assert not dice.left
    return plain(story.sentence)


def test_the_shelf_is_full_and_its_names_differ():
    assert len({rule.name for rule in LANGUAGE.shelf}) == len(LANGUAGE.shelf) >= 25


@pytest.mark.parametrize("rule", LANGUAGE.shelf, ids=lambda rule: rule.name)
def test_a_ready_made_rule_reads_and_acts_in_play(rule):
    assert LANGUAGE.read(rule.text, CLASSIC, rule.sits).fault is None
    alike = (DrawnDice(lambda sides, face=face: face) for face in (0, 5))
    throws = (*alike, *(DrawnDice(random.Random(seed).randrange) for seed in range(40)))
    stories = (LANGUAGE.try_out(rule.text, CLASSIC, rule.sits, dice) for dice in throws)
    assert any("This rule" in plain(detail.line) for story in stories for detail in story.details)


@pytest.mark.parametrize("preset", [preset.name for preset in GAME.catalogue.presets])
def test_every_ready_made_rule_that_suits_a_preset_has_a_preview_and_a_roll(preset):
    on, dice = GAME.catalogue.preset(preset), DrawnDice(random.Random(1).randrange)
    for rule in (rule for rule in LANGUAGE.shelf if not LANGUAGE.read(rule.text, on, rule.sits).fault):
        shown = preview(rule.text, rule.sits, on)
        assert shown.figures or shown.note
        assert LANGUAGE.try_out(rule.text, on, rule.sits, dice).sentence


def test_a_rule_for_everyone_is_shown_on_one_side():
    shown = preview("+1 die.")
    assert shown.figures == (("Wins the exchange", "45%", "74%"), ("Reaches a target of 15", "9%", "44%"))
    assert shown.title == "A hero with 3 dice, against 3 dice" and "Only one side" in shown.note
    assert parse_qs(shown.lab) == {"ask": ["round"], "a": ["Hero (3)"], "b": ["Foe (3)"], "a_rule": ["+1 die."]}


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        ('If "uphill", +1 die.', "“uphill” is ticked"),
        ('If the opponent is "Prone" and you are not "Prone", +1 die.', "the foe is “Prone”"),
        ('"Rage" starts at 0. If "Rage" is more than 40, +1 die.', "“Rage” is 41"),
        ('Spend 2 "Gold" and 1 Lucky Shot to get +1 die.', "“Gold” is 2 and the offer is taken"),
        ('+1 die with "Pirate" in round 3.', "the cliché is “Pirate” and it is round 3"),
        ("If an enemy is down, +1 die.", "an enemy is down"),
        ("When you lose, get +1 die on your next roll.", "it has taken effect"),
        ("Once per fight, give all allies +1 die for 2 rounds.", "it has taken effect"),
        ("When you are attacked, you may spend 1 Lucky Shot to get +1 die.", "the offer is taken"),
    ],
)
def test_what_a_rule_waits_for_is_assumed_and_said(text, assumed):
    shown = preview(text)
    assert shown.figures[0] == ("Wins the exchange", "45%", "74%")
    assert assumed in shown.note and not shown.lab


def test_a_rare_event_is_shown_at_the_target_that_needs_it():
    assert preview("If every die shows 6, roll again and add.").figures == (("Reaches a target of 20", "0%", "0.46%"),)


def test_scoring_is_shown_between_unequal_pools():
    assert preview("Score 1d6 plus your dice.").figures[0] == ("Wins the exchange", "74%", "58%")


def test_a_reaction_to_harm_is_shown_as_damage():
    shown = preview("When you take damage, you may take no damage.")
    assert shown.figures == (("Damage taken, on average", "0.45", "0.00"),)


@pytest.mark.parametrize(
    ("text", "on", "title"),
    [
        ('When you win, remind "Gloat".', CLASSIC, "It changes no odds"),
        ('"Gold" starts at 3.', CLASSIC, "It changes no odds"),
        ("+40 dice. Reroll your lowest die.", CLASSIC, "No exact odds"),
        ("+1 dye.", CLASSIC, "No odds yet"),
    ],
)
def test_a_preview_without_figures_says_why(text, on, title):
    shown = preview(text, on=on)
    assert (shown.title, shown.figures) == (title, ()) and shown.note


@pytest.mark.parametrize(
    ("text", "rolled", "told"),
    [
        ("When you tie, take 1 damage.", "1 2 3 | 2 2 2", "Hero and Foe tie. Hero loses a die."),
        ("If defending, +1 die.", "1 1 1 | 1 1 1 1", "Hero fends off Foe, who loses a die."),
        ("When you fail a check, you may reroll all your dice.", "1 1 1 | 6 6 6", "Hero succeeds with Adventurer."),
        ("When a round starts, take 1 damage.", "", "The fight begins. Hero loses a die."),
        ("When you go down, the opponent takes 2 damage.", "1 | 2 2 2", "Foe loses 2 dice."),
    ],
)
def test_trying_a_rule_plays_what_sets_it_off(text, rolled, told):
    assert told in tried(text, rolled)


def test_a_rule_that_does_not_read_cannot_be_tried():
    with refused("doesn’t fit"):
        tried("+1 dye.", "")
