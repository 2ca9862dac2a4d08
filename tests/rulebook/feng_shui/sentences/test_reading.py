"""Every example in the manual reads, and text that only half makes sense doesn't."""

import re
from pathlib import Path

import pytest

from rulebook.feng_shui._sentences.language import LANGUAGE
from tests.rulebook.feng_shui.cast import BOOK

PAGE = (Path(__file__).parents[4] / "docs/feng-shui-words.md").read_text(encoding="utf-8")
EXAMPLES = [line for block in re.findall(r"```rule\n(.*?)```", PAGE, re.DOTALL) for line in block.splitlines()]


def test_the_manuals_examples_read():
    assert len(EXAMPLES) >= 10
    assert [text for text in EXAMPLES if LANGUAGE.read(text, BOOK, on_a_foe=False).fault] == []


@pytest.mark.parametrize(
    "text",
    [
        "+2 attack and the building explodes.",
        "When you hit.",
        "If the Outcome is 4 or more, +2 attack.",
        "You can breathe under water.",
        "+2 Defense on dodges.",
    ],
)
def test_a_rule_reads_whole_or_not_at_all(text):
    reading = LANGUAGE.read(text, BOOK)
    assert reading.fault and not reading.statements
