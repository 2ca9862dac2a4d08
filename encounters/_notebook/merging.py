"""Joining two tabs' edits of one text."""

from difflib import SequenceMatcher
from typing import NamedTuple

MOST_COMPARED = 10**8  # pairs of lines. Past it, all that lies between the first and last change is one change


class _Edit(NamedTuple):
    """The lines of the original from `start` to `end` became `lines`."""

    start: int
    end: int
    lines: list[str]


def merge(seen: str, typed: str, stored: str) -> str:
    """Both edits of `seen`, each in its place. Where they changed the same lines, both versions stay, `typed` first.

    Merging the same edit a second time changes nothing, so a save whose reply was lost can be sent again.
    """
    if stored in (seen, typed):
        return typed
    if typed == seen:
        return stored
    original, ours, theirs = (text.split("\n") for text in (seen, typed, stored))
    waiting = sorted([(edit, True) for edit in _edits(original, ours)] + [(e, False) for e in _edits(original, theirs)])
    waiting.reverse()
    merged: list[str] = []
    done = 0
    while waiting:
        touching = [waiting.pop()]
        start, end, _ = touching[0][0]
        while waiting and waiting[-1][0].start <= end:
            touching.append(waiting.pop())
            end = max(end, touching[-1][0].end)
        our, their = ([edit for edit, is_ours in touching if is_ours is side] for side in (True, False))
        merged += original[done:start] + _joined(original, start, end, our, their)
        done = end
    return "\n".join(merged + original[done:])


def _edits(original: list[str], edited: list[str]) -> list[_Edit]:
    most = min(len(original), len(edited))
    head = next((at for at in range(most) if original[at] != edited[at]), most)
    tail = next((at for at in range(most - head) if original[-1 - at] != edited[-1 - at]), most - head)
    old, new = original[head : len(original) - tail], edited[head : len(edited) - tail]
    if len(old) * len(new) > MOST_COMPARED:
        return [_Edit(head, head + len(old), new)]
    steps = SequenceMatcher(lambda line: not line.strip(), old, new).get_opcodes()
    return [_Edit(head + start, head + end, new[at:to]) for kind, start, end, at, to in steps if kind != "equal"]


def _joined(original: list[str], start: int, end: int, ours: list[_Edit], theirs: list[_Edit]) -> list[str]:
    if not (ours and theirs):
        return _applied(original, start, end, ours or theirs)
    before = set(original[start:end])
    our, their = (_applied(original, start, end, edits) for edits in (ours, theirs))
    in_ours, in_theirs = set(our), set(their)
    joined = []
    # A line that one side left alone and the other removed goes. Everything that either wrote stays.
    done = 0
    for edit in _edits(our, their):
        joined += our[done : edit.start]
        joined += [line for line in our[edit.start : edit.end] if line not in before or line in in_theirs or not line]
        joined += [line for line in edit.lines if not line or (line not in before and line not in in_ours)]
        done = edit.end
    return joined + our[done:]


def _applied(original: list[str], start: int, end: int, edits: list[_Edit]) -> list[str]:
    lines = []
    for edit in edits:
        lines += original[start : edit.start] + edit.lines
        start = edit.end
    return lines + original[start:end]
