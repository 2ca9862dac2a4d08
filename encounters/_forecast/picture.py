"""A tally in a GM's terms, and the shapes that draw it."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from encounters._forecast.pace import Pace
from rulebook._selfplay.tally import Tally
from rulebook._selfplay.what_if import Supposing, WhatIf
from rulebook.lines import counted

# Each holds for a chance below its number.
VERDICTS = ((0.05, "Hopeless"), (0.35, "Desperate"), (0.65, "Even"), (0.8, "Favourable"))
WALKOVER = 0.985  # the chance of winning with nobody down
COLUMNS = 16
SHORT, MIDDLE, LONG = 0.1, 0.5, 0.9
DRAWN = 0.99  # of the fights. The longest few join the last column


@dataclass(frozen=True)
class Bar:
    label: str
    size: float  # from 0 to 1, like the next
    start: float = 0
    kind: str = ""
    note: str = ""

    @property
    def percent(self) -> int:
        """Halves go to the even number, so that 95.5 and 4.5 still make 100."""
        return round(round(100 * self.size, 6))


@dataclass(frozen=True)
class Picture:
    supposing: Supposing
    what_if: WhatIf
    tally: Tally
    pace: Pace

    @property
    def chance(self) -> int:
        return Bar("", self.tally.win).percent

    @property
    def margin(self) -> int:
        return max(round(100 * self.tally.margin), 1)

    @property
    def verdict(self) -> str:
        if self.tally.cut_off > self.tally.finished:
            return "Endless"
        if self.tally.clean_wins >= WALKOVER * self.tally.fights:
            return "A walkover"
        return next((word for below, word in VERDICTS if self.tally.win < below), "Easy")

    @property
    def interval(self) -> Bar:
        low, high = self.tally.interval()
        return Bar("", high - low, low)

    def outcomes(self) -> list[Bar]:
        tally = self.tally
        counts = (
            ("clean", "Won, nobody down", tally.clean_wins),
            ("costly", "Won, someone down", tally.wins - tally.clean_wins),
            ("endless", "Never ended", tally.cut_off),
            ("lost", "Lost", tally.finished - tally.wins),
        )
        ends = accumulate(count for *_, count in counts)
        return [
            Bar(label, count / tally.fights, (end - count) / tally.fights, kind)
            for (kind, label, count), end in zip(counts, ends, strict=True)
            if count
        ]

    @property
    def minutes(self) -> int:
        return self.pace.minutes(self.tally.length(MIDDLE))

    @property
    def usual_minutes(self) -> tuple[int, int]:
        return self.pace.minutes(self.tally.length(SHORT)), self.pace.minutes(self.tally.length(LONG))

    @property
    def length(self) -> str:
        rounds = max(round(self.tally.rounds / self.tally.finished), 1)
        unit = self.supposing.game._measures.ROUND
        return f"{counted(rounds, unit)} and {counted(self.tally.length(MIDDLE), 'action')}"

    @property
    def _actions_per_column(self) -> int:
        return ceil((self.tally.length(DRAWN) + 1) / COLUMNS)

    @property
    def last_minute(self) -> int:
        return self.pace.minutes(self._actions_per_column * COLUMNS)

    def columns(self) -> list[Bar]:
        """How many fights were of each length, from none to `last_minute`."""
        width, counts = self._actions_per_column, Counter[int]()
        for actions, fights in self.tally.lengths.items():
            counts[min(actions // width, COLUMNS - 1)] += fights
        middle, tallest = self.tally.length(MIDDLE) // width, max(counts.values())
        return [Bar("", fights / tallest, at / COLUMNS, "middle" * (at == middle)) for at, fights in counts.items()]

    def falls(self) -> list[Bar]:
        """Of the party and its vehicles, the likeliest first."""
        supposing, tally, table = self.supposing, self.tally, self.supposing.table
        here = [
            *supposing.party,
            *table._vehicles(),
            *(key for key in supposing.reserves if key in self.what_if.arrived),
        ]
        bars = []
        for key in here:
            if table.fighters[key].side == supposing.side and key not in self.what_if.absent:
                dying = round(100 * tally.dying.get(key, 0) / tally.fights)
                note = "stopped" if key in table._garage else f"{dying}% dying" if dying else ""
                bars.append(Bar(table.sheets[key].name, tally.fell.get(key, 0) / tally.fights, note=note))
        return sorted(bars, key=lambda bar: -bar.size)

    def threats(self) -> list[Bar]:
        """Each squad's share of the harm done to the party, the greatest first."""
        dealt = self.tally.dealt
        bars = [
            Bar(squad.name, harm / sum(dealt.values()))
            for squad in self.supposing.squads(self.what_if)
            if (harm := sum(harm for key, harm in dealt.items() if squad.includes(key)))
        ]
        return sorted(bars, key=lambda bar: -bar.size)

    def costs(self) -> list[tuple[str, str]]:
        """The party's, in an average fight."""
        lost = {f"Damage, in {self.supposing.game._harm_unit[1]}": self.tally.harm}
        means = {name: total / self.tally.fights for name, total in (lost | self.tally.spent).items()}
        return [(name, f"{mean:.{int(mean < 9.95)}f}") for name, mean in means.items() if mean >= 0.05]
