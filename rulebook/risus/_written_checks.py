"""Checks as adventures write them: "target 15", "Check: Keep your footing (10)", "a Sneaking roll, 3 matches"."""

import re
from collections.abc import Iterator
from functools import partial

from rulebook._written import WrittenCheck
from rulebook.risus.actions.check import CallForCheck
from rulebook.risus.house_rules.matching.rule import METHOD, PENALTY_DICE, TARGET_MATCHES, MatchingDice
from rulebook.risus.rolls.plan import Terms
from rulebook.risus.scene import Scene
from rulebook.table import AnyTable

_NAMED = r"\b(?:check|roll): ?(?P<reason>[^\W\d][^.:;()]{0,80}?),? \(?"
_CAPITALISED = r"(?-i:(?:\b[A-Z][\w'’-]{1,30} ){1,3})"
_WITH_A_CLICHE = rf"(?P<cliche>{_CAPITALISED})(?:check|roll)\b,? (?:against |at |vs\.? )?(?:a )?\(?"
_TARGET = r"\b(?:target(?: number)?|difficulty|TN)(?: of| is)?:? ?(?P<target>\d{1,3})\b(?![/%]|[.,]\d)"
_MATCHES = r"\b(?P<matches>[2-9]) matches\b"
_BARE = r"(?<=\()(?P<bare>\d\d?)(?=\))"
_CHECK = re.compile(rf"(?:{_NAMED}|{_WITH_A_CLICHE})?(?:{_TARGET}|{_MATCHES}|{_BARE})\)?", re.I)
_OPENING = re.compile(r"^(?:(?:An?|The|Any|Another|Each|Make|Everyone|They|All|Heroes|Players)\b ?)+")


def checks_in(text: str) -> Iterator[WrittenCheck]:
    for found in _CHECK.finditer(text):
        reason = found["reason"] or _OPENING.sub("", found["cliche"] or "").strip()
        target, matches = int(found["target"] or found["bare"] or 0), int(found["matches"] or 0)
        if found["bare"] and not (found["reason"] or (reason and target >= 5)):
            continue  # the dice of a cliché
        if matches and not (reason or re.search(r"(?:need(?:s|ing)? |\()$", text[: found.start()][-8:])):
            continue  # a box of them
        if target or matches:
            goal = f"{matches} matches" if matches else f"target {target}"
            label = f"{reason}, {goal}" if reason else goal
            yield WrittenCheck(found.end(), label, partial(_call, reason, target or None, matches))


def _call(reason: str, target: int | None, matches: int, table: AnyTable, who: tuple[str, ...]) -> CallForCheck:
    """Matching dice have two ways to be hard, and the text has chosen one."""
    scene, method = Scene(table), TARGET_MATCHES if matches else PENALTY_DICE
    is_unusual = any(isinstance(rule, MatchingDice) for rule in scene.rules) and scene.setting(METHOD) != method
    return CallForCheck(who=who, terms=Terms(target=target, matches=matches, method=method * is_unusual), reason=reason)
