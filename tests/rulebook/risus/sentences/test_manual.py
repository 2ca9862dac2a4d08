"""Every example in the manual reads."""

import re
from pathlib import Path

import pytest

from rulebook._worded import Sits
from rulebook.risus._sentences.language import LANGUAGE
from tests.rulebook.risus.tables import CLASSIC, GAME

ROOT = Path(__file__).parents[4]
PAGES = "".join((ROOT / page).read_text(encoding="utf-8") for page in ("docs/own-rules.md", "README.md"))
EXAMPLES = [line for block in re.findall(r"```rule\n(.*?)```", PAGES, re.DOTALL) for line in block.splitlines()]


def test_the_manual_has_examples():
    assert len(EXAMPLES) >= 20


@pytest.mark.parametrize("text", dict.fromkeys(EXAMPLES))
def test_an_example_reads(text):
    fault = LANGUAGE.read(text, CLASSIC, on_a_foe=False).fault
    assert fault is None, str(fault)


def test_the_readme_gives_its_rules_true_odds():
    winning = GAME.language.preview(EXAMPLES[-1], CLASSIC, Sits.HEROES).figures[0]
    assert f"goes from {winning.before} to {winning.after}." in PAGES
