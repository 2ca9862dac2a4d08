"""The few names that a game session will be remembered by."""

from collections import Counter
from collections.abc import Iterator, Sequence

from encounters.history._exploits import Exploits
from encounters.history.tally import Luck
from encounters.visibility import SeenEntry
from rulebook.lines import counted, listed, plain

NOTICEABLE = 0.5  # successes above or below what the odds gave


def honours(exploits: Exploits, entries: Sequence[SeenEntry]) -> Iterator[str]:
    yield from _biggest_hit(exploits, entries)
    yield from _most_felled(exploits, entries)
    yield from _luck(exploits, entries)


def _biggest_hit(exploits: Exploits, entries: Sequence[SeenEntry]) -> Iterator[str]:
    hits = [hit for seen in entries for hit in exploits.hits(seen) if exploits.sight.sees_numbers([hit.to])]
    hits = [hit for hit in hits if hit.to not in exploits.vehicles]
    best = max(hits, key=lambda hit: (hit.harm, hit.by in exploits.sight.party), default=None)
    if best and best.harm > 1:
        harm = counted(best.harm, *exploits.game._harm_unit)
        yield f"Biggest hit: {exploits.name(best.by)}, for {harm} on {exploits.name(best.to)}."


def _most_felled(exploits: Exploits, entries: Sequence[SeenEntry]) -> Iterator[str]:
    felled: Counter[str] = Counter()
    for seen in entries:
        crowds = [hit for hit in exploits.hits(seen) if hit.dropped and exploits.sight.sees_numbers([hit.to])]
        for hit in crowds:
            felled[hit.by] += hit.dropped
        falls = (fall for fall in exploits.falls(seen) if fall.who not in exploits.vehicles)
        felled.update(fall.by for fall in falls if all(hit.to != fall.who for hit in crowds))
    by_hero = {key: count for key, count in felled.items() if key in exploits.sight.party}
    most = max(by_hero.values(), default=0)
    if most > 1:
        names = [exploits.name(key) for key, count in by_hero.items() if count == most]
        yield f"Most foes felled: {plain(listed(*names))}, with {most}{' each' * (len(names) > 1)}."


def _luck(exploits: Exploits, entries: Sequence[SeenEntry]) -> Iterator[str]:
    """By the first throw of each roll, as the log keeps it."""
    luck: dict[str, Luck] = {}
    for trial in (trial for seen in entries for trial in seen.trials):
        if trial.chance is not None and trial.who in exploits.sight.party:
            luck.setdefault(trial.who, Luck()).add(Luck(1, trial.success, trial.chance))
    surplus = {key: each.successes - each.expected for key, each in luck.items()}

    def record(key: str) -> str:
        return f"{exploits.name(key)}, who made {luck[key].successes} of {counted(luck[key].rolls, 'roll')}"

    if surplus and surplus[best := max(surplus, key=surplus.__getitem__)] >= NOTICEABLE:
        yield f"Luckiest: {record(best)} where the odds gave {luck[best].expected:.1f}."
    if surplus and surplus[worst := min(surplus, key=surplus.__getitem__)] <= -NOTICEABLE:
        yield f"Unluckiest: {record(worst)} and was due {luck[worst].expected:.1f}."
