"""What the log's facts amount to, for those who tell of them."""

from rulebook.changes import Change, _rise
from rulebook.lines import counted
from rulebook.story import Spent, _spent_in_all


def cost(changes: list[Change], spent: list[Spent]) -> list[str]:
    wounds, marks = _rise(changes, "wounds"), _rise(changes, "marks")
    dents = _rise(changes, "condition_points")
    return [
        *[counted(dents, "Condition Point")] * (dents > 0),
        *[counted(wounds, "wound")] * (wounds > 0),
        *[counted(marks, "Mark of Death", "Marks of Death")] * (marks > 0),
        *(f"{amount} {name}" for name, amount in _spent_in_all(spent).items()),
    ]
