"""What Feng Shui gives the editor of rules in plain words: chips, a shelf, odds and a trial."""

from random import Random

import pytest

from rulebook._worded import Sits, WordedRule
from rulebook.sentences._chips import Names
from rulebook.sentences._drafts import draft_of
from tests.rulebook.feng_shui.cast import GAME, LOOSE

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
