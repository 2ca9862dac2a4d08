"""Checks as adventures write them: "a Driving check, Difficulty 12", "a Difficulty 9 Notice check"."""

import re
from collections.abc import Iterator
from functools import partial

from rulebook._written import WrittenCheck
from rulebook.feng_shui.actions.check import CallForCheck
from rulebook.table import AnyTable

# A skill is known by its capitals.
_SKILL = r"\b[A-Z][\w'’-]{1,30}(?:(?:(?<=Info)[:/] ?| )(?!Diff|Check|Roll)[A-Z][\w'’-]{1,30}){0,2}"
_CHECK = r"(?i:check|roll|test)s?\b"
_DIFFICULTY = r"\b(?i:difficulty|diff\.?)(?: of)?:? ?"
_NUMBER = r"(?P<number>\d\d?)\b"
_AGAINST = r"(?:[,:]? (?:(?:against|at|vs\.?|with) (?:a )?)?| \()"
_PATTERNS = (
    re.compile(rf"{_DIFFICULTY}{_NUMBER} (?P<skill>{_SKILL}) {_CHECK}"),
    re.compile(rf"(?P<skill>{_SKILL})(?: {_CHECK})?{_AGAINST}{_DIFFICULTY}{_NUMBER}\)?"),
    re.compile(rf"(?P<skill>{_SKILL}) {_CHECK} (?:\(|against |vs\.? ){_NUMBER}\)?"),
    re.compile(rf"\b(?i:check): ?(?P<skill>{_SKILL}) \(?{_NUMBER}\)?"),
)
_OPENING = re.compile(r"^(?:(?:An?|The|Any|Another|Each|Make|Roll|Check|Use|With|At|Against|Their|Its|This)\b ?)+")


def checks_in(text: str) -> Iterator[WrittenCheck]:
    reached = 0
    for found in sorted((each for pattern in _PATTERNS for each in pattern.finditer(text)), key=re.Match.start):
        skill, difficulty = _OPENING.sub("", found["skill"]), int(found["number"])
        if skill and found.start() >= reached:
            reached = found.end()
            yield WrittenCheck(found.end(), f"{skill}, Difficulty {difficulty}", partial(_call, skill, difficulty))


def _call(skill: str, difficulty: int, table: AnyTable, who: tuple[str, ...]) -> CallForCheck:
    return CallForCheck(heroes=who, skill=skill, difficulty=difficulty)
