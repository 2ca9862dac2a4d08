"""Sets of rules as text."""

from itertools import count

import pytest
from msgspec import structs

from rulebook._worded import MOST_RULES, RULE_LENGTH, Sits, WordedRule
from rulebook.refusal import Refusal
from rulebook.risus._sentences.shelf import SHELF
from rulebook.sentences._sets import as_text, from_text


def pasted(text):
    keys = map(str, count())
    return from_text(text, lambda: next(keys))


def test_a_set_comes_back_as_it_went():
    rules = [WordedRule("", ready.name, ready.text, ready.sits, bool(at % 3)) for at, ready in enumerate(SHELF)]
    rules += [
        WordedRule("", "If only: part (2)", 'When you win: remind "Note: **duck**".\nRule: +1 die.\n- 1 die.'),
        WordedRule("", "1. The *first* rule", "-1 die.", Sits.FOES),
        WordedRule("", "Not written yet", "", is_on=False),
    ]
    assert pasted(as_text(rules)) == [structs.replace(rule, key=str(at)) for at, rule in enumerate(rules)]


@pytest.mark.parametrize(
    "text",
    [
        "Wild: 6s explode.\nWeak: -1 die.",
        "\ufeffOur rules:\r\n\r\n- Wild: 6s explode.\r\n- Weak: -1 die.\r\n",
        "> 1. **Wild**: 6s explode.\n> 2. **Weak:** -1 die.",
        "```text\n    Wild – 6s explode.\n    Weak - -1 die.\n```",
        "# House rules\n\n## Wild\n\n6s explode.\n\n---\n## Weak\n-1 die.",
        "[quote][b]Wild[/b]\n6s explode.\n[b]Weak[/b] -1 die.[/quote]",
        "Wild [Everyone]\n6s\xa0explode.\nWeak (on):\n-1 die.",
    ],
)
def test_names_are_found_however_they_were_posted(text):
    assert [(rule.name, rule.text) for rule in pasted(text)] == [("Wild", "6s explode."), ("Weak", "-1 die.")]


def test_a_bare_sentence_is_a_rule_named_after_itself():
    rules = pasted('-1 die\nWhen you win: deal +1 damage.\nRemind "Note: duck".\nIf attacking,\nreroll 1s.')
    names = ["-1 die", "When you win: deal +1 damage", 'Remind "Note: duck"', "If attacking, reroll 1s"]
    assert [rule.name for rule in rules] == names and {rule.sits for rule in rules} == {Sits.EVERYONE}


def test_a_rule_that_lost_its_indent_stays_whole():
    [rule] = pasted('Grit (off, for heroes only): "Grit" starts at 2.\nSpend 1 "Grit" to get +1 die.')
    assert (rule.sits, rule.is_on, rule.text.count("\n")) == (Sits.HEROES, False, 1)


@pytest.mark.parametrize("text", ["+1 die.\n" * (MOST_RULES + 1), "x" * (RULE_LENGTH + 1), "x" * 5_000_000], ids=len)
def test_too_much_is_refused(text):
    with pytest.raises(Refusal):
        pasted(text)
