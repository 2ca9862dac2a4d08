"""Reading Risus rules as people write them, and refusing what doesn't read."""

import random

import pytest

from rulebook._worded import Sits
from rulebook.risus._sentences.language import LANGUAGE
from rulebook.sentences._tree import Kind
from tests.rulebook.risus.tables import rules
from tests.rulebook.sentences.generating import any_text

PUMPS = rules("pumps")


def meaning(text):
    reading = LANGUAGE.read(text, PUMPS)
    assert reading.fault is None, str(reading.fault)
    return reading.meaning


@pytest.mark.parametrize(
    "spellings",
    [
        "+2 to your total.|add +2 to your total|Add two to your total|GAIN +2 TOTAL|Get a +2 bonus to your total!"
        "|Your total increases by 2",
        "-1 die.|−1 die|–one dice|get -1 die|roll 1 fewer die|your dice decrease by 1",
        "When you win, deal +1 damage.|Whenever you win, deal 1 more damage|After you win deal an extra damage"
        "|Deal +1 damage each time you win",
        'If not "indoors", +1 die.|Unless “indoors”, +1 die|+1 die while not \'indoors\'|If not "indoors," +1 die',
        "When you take damage, spend 1 die to take -1 damage."
        "|As an interrupt, when you take damage, you may pay one die; take 1 less damage",
        "The opponent rerolls 6s.|The target re-rolls sixes|make the attacker reroll all 6's",
        "+1 die until the end of the round.|Until the end of the sequence, +1 die",
        'Make a check with "Will" against 10. If it fails, go down.|make a "Will" check vs. ten; if it fails, go down',
        "6s explode.|sixes roll again|On a 6, roll another die",
        "When you win, if the margin is 5 or more, deal +1 damage.|If you win by five or more, deal +1 damage",
        "+1 die. Reroll 1s.|+1 die\nreroll ones|+1 die; reroll 1s",
        "When you go down, all enemies take 1 damage.|When the foe goes down, each enemy takes a damage",
    ],
)
def test_every_way_of_saying_it_means_the_same(spellings):
    assert len(set(map(meaning, spellings.split("|")))) == 1


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("If attacking, +1 die.", Kind.STANDING),
        ('If "Grit" is 0, go down.', Kind.STANDING),
        ("Once per fight, when you lose, heal 1 die.", Kind.TRIGGER),
        ("Once per fight, +2 dice.", Kind.CHIP),
        ("Heal 1 die.", Kind.BUTTON),
        ("+1 die on your next roll.", Kind.BUTTON),
        ("When you lose, you may reroll 1s.", Kind.REACTION),
    ],
)
def test_the_shape_of_a_sentence_decides_how_it_plays(text, kind):
    assert LANGUAGE.read(text).statements[0].tree.kind is kind


@pytest.mark.parametrize(
    ("text", "pointed_at", "reason"),
    [
        ("+1 die when the tide is high.", "tide", "go in quotes"),
        ("+1 Defense.", "Defense", "doesn’t fit"),
        ("Spend 1 die to get +2.", "", "stops short"),
        ("+101 dice.", "+101 dice", "at most 100"),
        ("+1 die. The roof falls in.", "roof", "doesn’t fit"),
        ("When you wim, +1 to your total.", "wim", "Did you mean “win”"),
        ("You can't pump.", "can't", "can’t forbid"),
        ("When you win, the opponent cannot pump.", "cannot", "can’t forbid"),
        ("You don’t take damage.", "don’t", "“don’t” doesn’t fit"),
        ("When you fail a check, lose 1 die.", "lose 1 die", "take 1 damage"),
        ("All sixes roll again.", "All sixes roll again", "If every die shows 6"),
        ("When you win.", "", "stops short"),
        ('If "a" and "b" or "c", +1 die.', "or", "doesn’t fit"),
        ('If "dark, +1 die.', '"', "isn’t closed"),
        ("When you win, +1 die.", "When you win, +1 die", "too late"),
        ("If any die shows 6, +1 die.", "If any die shows 6, +1 die", "known in time"),
        ("When a round starts, the opponent takes 1 damage.", "opponent", "no opponent"),
        ("When you are attacked, the target gets -1 die.", "the target", "is you"),
        ("The opponent drops your highest die.", "your", "Say “their”"),
        ("That ally heals 1 die.", "That", "Which one"),
        ("+1 die for each spent.", "spent", "spend up to"),
        ("Take 1 damage for 2 rounds.", "Take 1 damage", "can’t last"),
        ("If it fails, go down.", "If it fails", "No check"),
        ("1s, 2s, 3s, 4s, 5s and 6s explode.", "1s, 2s, 3s, 4s, 5s and 6s explode", "never ends"),
        ("Score the highest die. Score 1d6 plus your dice.", "Score 1d6 plus your dice", "already sets"),
        ("+1 die. " * 251, "+1 die. ", "2,000 characters"),
    ],
)
def test_what_does_not_read_is_pointed_at_and_plays_no_part(text, pointed_at, reason):
    statements, fault = LANGUAGE.read(text, PUMPS)
    assert statements == () and text[fault.start : fault.end] == pointed_at and reason in str(fault)


@pytest.mark.parametrize(
    ("text", "on", "reason"),
    [
        ("Score the highest die.", "matching", "own way to score"),
        ("Targets are 1, 2 and 3.", "best-of-set", "own way to score"),
        ("+2 to your total.", "matching", "needs totals"),
        ("Roll one die size larger.", "matching", "six-sided"),
        ("If you pumped, +1 die.", "goliath", "Pumps is off"),
    ],
)
def test_what_makes_no_sense_under_the_switches_is_refused(text, on, reason):
    assert reason in str(LANGUAGE.read(text, rules(on)).fault)


def test_scoring_is_only_for_the_table_and_the_foe_only_for_a_foe():
    assert "rule for the table" in str(LANGUAGE.read("Score the highest die.", sits=Sits.GIVEN).fault)
    assert "either side" in str(LANGUAGE.read("The foe gets +1 die.", on_a_foe=False).fault)


def test_whatever_the_grammar_makes_parses_and_any_mangling_of_it_gets_an_answer():
    rng = random.Random(0)
    junk = ["\0", '"', "'", "’", "\n", ";", ",", ".", "9" * 5000, "0", "0d0", "d", "²", "٣", "‮", "<b>", "{}", "İ"]
    for _ in range(120):
        text = any_text(LANGUAGE, rng)[:400]
        words = text.split()
        fault = LANGUAGE.read(text, PUMPS).fault
        assert len(text) == 400 or not (fault and fault.expected), text
        for _ in range(rng.randint(1, 3)):
            words.insert(rng.randrange(len(words)), rng.choice(junk + words))
        text = rng.choice(["", " "]).join(words) if rng.random() < 0.1 else " ".join(words[rng.randint(0, 1) :])
        reading = LANGUAGE.read(text, PUMPS)
        assert reading.meaning or 0 <= reading.fault.start <= reading.fault.end <= len(text)
        assert isinstance(LANGUAGE.hints(text), tuple)
