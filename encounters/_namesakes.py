"""Foes of one name are numbered, and "Sniper 2" alone would tell the players that there is another."""

import re
from collections.abc import Container, Iterator, Mapping
from itertools import groupby

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,3})")


def renumbered(names: Mapping[str, str], concealed: Container[str]) -> dict[str, str]:
    """By key, the names that close the gaps which concealed foes leave. `names` are those of one fight's foes."""
    shown: dict[str, str] = {}
    for run in _runs(names):
        visible = [key for key in run if key not in concealed]
        shown |= {key: names[other] for key, other in zip(visible, run, strict=False) if names[key] != names[other]}
    return shown


def _runs(names: Mapping[str, str]) -> Iterator[list[str]]:
    """Keys whose names count up by one. Agent 12 and Agent 47 say nothing about each other."""
    places = sorted((*_split(name), key) for key, name in names.items())
    for _, run in groupby(enumerate(places), lambda each: (each[1][0], each[1][1] - each[0])):
        yield [key for _, (_, _, key) in run]


def _split(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1].casefold(), int(found[2])) if found else (name.casefold(), 1)
