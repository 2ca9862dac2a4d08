"""Before 3.11.5, as in Debian 12, Python lets `(?:ab)*+` keep part of a repeat that failed. `(?>(?:ab)*)` is right."""

import ast
import re
import tomllib

import pytest

from characters.reading.lines import items

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")


def possessive_groups_in(source):
    texts = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [text.lineno for text in texts if isinstance(text.value, str) and POSSESSIVE_GROUP.search(text.value)]


def test_no_pattern_repeats_a_group_possessively(pytestconfig):
    packages = tomllib.loads(pytestconfig.inipath.read_text(encoding="utf-8"))["tool"]["importlinter"]["root_packages"]
    files = [file for package in packages for file in (pytestconfig.rootpath / package).rglob("*.py")]
    found = [f"{file}:{line}" for file in files for line in possessive_groups_in(file.read_text(encoding="utf-8"))]
    assert files and not found, "Write (?>(?:…)*) in place of (?:…)*+"


@pytest.mark.parametrize(
    ("source", "lines"),
    [('"(?:ab)*+"', [1]), ('f"(?:{ab}){{2,}}+"', [1]), ('"(?>(?:ab)*)"', []), (r'r"[ab]*+\)*+"', [])],
)
def test_only_a_group_is_found(source, lines):
    assert possessive_groups_in(source) == lines


def test_a_calibre_keeps_its_point_after_a_stray_full_stop():
    assert items("Knife, . .38 Special") == ["Knife", ".38 Special"]
