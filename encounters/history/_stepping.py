"""One step of a replay, at a cost that doesn't grow with the fight."""

from bisect import bisect_right
from dataclasses import dataclass

from campaigns import memory
from encounters.history.chart import Chart, chart_of
from encounters.history.replay import _after, _Milestone, replay_of
from encounters.history.upsets import turning_points
from encounters.visibility import SeenEntry, Sight
from rulebook.table import AnyTable


@dataclass(frozen=True)
class Course:
    """What all the steps of one fight share."""

    fight_key: str
    keys: list[str]  # of the steps' entries
    numbers: list[int]
    chart: Chart
    milestones: list[_Milestone]

    def step(self, sight: Sight, index: int) -> tuple[SeenEntry | None, AnyTable]:
        """The table is as that sight may see it."""
        number = self.numbers[index]
        milestone = self.milestones[bisect_right(self.milestones, number, key=lambda each: each.number) - 1]
        entry, table = _after(sight.audience.campaign, self.fight_key, milestone, number)
        return sight.entry(entry), sight.table(table)


def course_of(sight: Sight, fight_key: str) -> Course:
    def read() -> Course:
        replay = replay_of(sight, fight_key)
        steps = replay.steps
        chart = chart_of(steps, turning_points((step.seen for step in steps), replay.retried))
        keys, numbers = [step.seen.key for step in steps], [step._number for step in steps]
        return Course(fight_key, keys, numbers, chart, replay._milestones)

    # Everyone who isn't a GM sees the same.
    return memory.recall(sight.audience.campaign, ("course", fight_key, sight.audience.is_gm), read)
