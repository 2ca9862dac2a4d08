"""The dice report: faces against expectation, and successes against the odds."""

from dataclasses import dataclass

from encounters.history import fairness
from encounters.history.reading import known_characters, name_of
from encounters.history.tally import Luck, Tally
from encounters.visibility import Sight
from rulebook.story import Die

MOST_FOES = 10


@dataclass(frozen=True)
class Bar:
    die: Die
    count: int
    length: float  # from 0 to 1


@dataclass(frozen=True)
class Spread:
    """How one size of die has fallen."""

    sides: int
    total: int
    expected: float
    expected_length: float
    bars: list[Bar]
    verdict: str


@dataclass(frozen=True)
class Fortunes:
    key: str  # blank for a row that isn't one character with a page
    name: str
    luck: Luck

    @property
    def verdict(self) -> str:
        return fairness.verdict_on_luck(self.luck)


@dataclass(frozen=True)
class DiceReport:
    server: list[Spread]
    typed: list[Spread]
    characters: list[Fortunes]


def dice_report(sight: Sight, tally: Tally) -> DiceReport:
    return DiceReport(_spreads(tally.server_faces), _spreads(tally.typed_faces), _fortunes(sight, tally.luck))


def _spreads(faces: dict[int, dict[int, int]]) -> list[Spread]:
    return [_spread([counts.get(face + 1, 0) for face in range(sides)]) for sides, counts in sorted(faces.items())]


def _spread(counts: list[int]) -> Spread:
    sides, total, most = len(counts), sum(counts), max(*counts, 1)
    bars = [Bar(Die(face, sides), count, count / most) for face, count in enumerate(counts, 1)]
    return Spread(sides, total, total / sides, total / sides / most, bars, fairness.verdict_on_faces(counts))


def _fortunes(sight: Sight, luck: dict[str, Luck]) -> list[Fortunes]:
    """Every hero, the foes who rolled most, and one row for the rest."""
    keys = sorted((key for key in luck if key not in sight.hidden), key=lambda key: (-luck[key].rolls, key))
    foes = [key for key in keys if key and key not in sight.party]
    wanted = [key for key in keys if key in sight.party] + foes[:MOST_FOES]
    names = dict(sight.audience.campaign.characters.filter(key__in=wanted).values_list("key", "name"))
    # Someone of the bestiary can roll in the open, and still has no page for players.
    with_pages = set(known_characters(sight).filter(key__in=wanted).values_list("key", flat=True))
    rows = [
        Fortunes(key if key in with_pages else "", name_of(sight, key, names[key]), luck[key])
        for key in wanted
        if key in names
    ]
    rest = Luck()
    for key in keys:
        if key not in names:
            rest.add(luck[key])
    return [*rows, Fortunes("", "Everyone else", rest)] if rest.rolls else rows
