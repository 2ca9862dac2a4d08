"""Who wins an exchange and a duel, and whether a pump pays."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulebook.distribution import TooManyDice
from rulebook.lab.answers import Chart, Column, Facts, Figure, Report, Series, Shape, Unit
from rulebook.lab.risus._worded import LEFT_OUT, NO_RULES
from rulebook.lab.risus._worded_duel import WordedDuel
from rulebook.lab.risus.duel import Duel, shares
from rulebook.lab.risus.matchup import Matchup
from rulebook.lab.risus.variants import DRAMA, MATCHING, SERIOUS_PUMPS, Variant, rules_for
from rulebook.refusal import Refusal

TABLE_DICE = range(1, 7)
MOST_PUMPS_DRAWN = 8
MOST_PUMPING_DICE = 20
_MOST_BARS = 100


class RoundOdds(NamedTuple):
    win: float
    tie: float
    lose: float
    damage: dict[int, float]


@dataclass(frozen=True)
class Round:
    """One exchange, under one set of rules or two."""

    matchups: tuple[Matchup, ...]
    pump: int = 0

    def facts(self) -> Facts:
        def facts_of(odds: RoundOdds) -> Facts:
            damage = {str(dice): chance for dice, chance in odds.damage.items()}
            return {"win": odds.win, "tie": odds.tie, "lose": odds.lose, "damage": damage}

        return _compared([facts_of(round_odds(matchup, self.pump)) for matchup in self.matchups])

    def report(self) -> Report:
        first, matchups = self.matchups[0], _beside_the_plain_game(self.matchups)
        odds = [(matchup, round_odds(matchup, self.pump)) for matchup in matchups]
        dealt = {1, *(dice for _, each in odds for dice in each.damage)}
        amounts = range(min(dealt), max(dealt) + 1) if max(dealt) <= _MOST_BARS else sorted(dealt)
        damage = [Series(m.rules_name, [each.damage.get(dice, 0) for dice in amounts]) for m, each in odds]
        charts = [Chart(f"{first.a.name} wins and deals", Shape.BARS, "Dice of damage", amounts, damage)]
        with suppress(TooManyDice):
            pumps = sorted({*_pumps(matchups), self.pump})
            by_pump = [Series(m.rules_name, [round_odds(m, pump).win for pump in pumps]) for m in matchups]
            charts.append(Chart(f"{first.a.name} wins", Shape.BARS, "Dice pumped", pumps, by_pump, marked=self.pump))
        notes = (
            "A Dramatic Success counts as an extra die of damage." * _any_use(matchups, DRAMA),
            f"{first.a.name} attacks, in round 1. {LEFT_OUT}" * bool(first._worded),
        )
        return Report(
            first.title + (f": {first.a.name} pumps +{self.pump}" if self.pump else ""),
            [self._column(matchup, each) for matchup, each in odds],
            charts,
            " ".join(filter(None, notes)),
        )

    def _column(self, matchup: Matchup, odds: RoundOdds) -> Column:
        mean = sum(dice * chance for dice, chance in odds.damage.items())
        if matchup._worded:
            mean = matchup._worded_exchange(*matchup.stakes, self.pump).mean(lambda end: end.second)
        elif MATCHING in matchup.variants:
            mean += odds.tie
        return Column(
            matchup.rules_name,
            [
                Figure(f"{matchup.a.name} wins", odds.win),
                Figure("Both lose" if MATCHING in matchup.variants else "Tie", odds.tie),
                Figure(f"{matchup.b.name} wins", odds.lose),
                Figure("Mean dice dealt", mean, Unit.AMOUNT),
            ],
        )


@dataclass(frozen=True)
class Fight:
    """A duel to the end, under one set of rules or two."""

    matchups: tuple[Matchup, ...]

    def __post_init__(self) -> None:
        for matchup in self.matchups:
            matchup.check_duel()

    def facts(self) -> Facts:
        return _compared([_duel(matchup).ending()._asdict() for matchup in self.matchups])

    def report(self) -> Report:
        first, duels = self.matchups[0], [_duel(matchup) for matchup in _beside_the_plain_game(self.matchups)]
        columns = [self._column(duel) for duel in duels]
        charts = [self._table(matchup) for matchup in self.matchups if not matchup._worded]
        with suppress(TooManyDice):
            most = max(len(duel.lengths()) for duel in duels)
            lengths = [Series(duel.matchup.rules_name, duel.lengths(at_least=most)) for duel in duels]
            charts.append(Chart("The duel ends on", Shape.BARS, "Exchange", range(1, most + 1), lengths))
        note = "Each keeps to one cliché and never pumps. A tied exchange counts toward the length."
        if first._worded:
            note += f" They take turns to attack, {first.a.name} first, so a round is two exchanges. {LEFT_OUT}"
        return Report(first.title, columns, charts, note)

    @staticmethod
    def _column(duel: Duel | WordedDuel) -> Column:
        matchup, ending = duel.matchup, duel.ending()
        figures = [
            Figure(f"{matchup.a.name} wins the duel", ending.win),
            Figure(f"{matchup.b.name} wins", ending.lose),
            *([Figure("Both are out", ending.both_out)] if ending.both_out else []),
            Figure("Mean exchanges", ending.length, Unit.AMOUNT),
        ]
        return Column(matchup.rules_name, figures)

    @staticmethod
    def _table(matchup: Matchup) -> Chart:
        rows = [
            Series(f"({dice})", wins, dice == matchup.a.rating)
            for dice, wins in zip(TABLE_DICE, duel_table(matchup), strict=True)
        ]
        title = f"{matchup.a.name} wins, by rating · {matchup.rules_name}"
        return Chart(title, Shape.GRID, f"{matchup.b.name}’s dice", TABLE_DICE, rows, marked=matchup.b.rating)


@dataclass(frozen=True)
class Pumping:
    """Whether pumping the first exchange pays over the whole duel."""

    matchup: Matchup

    def __post_init__(self) -> None:
        self.matchup.check_duel(MOST_PUMPING_DICE)

    def facts(self) -> Facts:
        wins = [dict(zip(map(str, self._pumps), self._wins(each), strict=True)) for each in self._matchups]
        return dict(zip(("win", "win_with_serious_pumps"), wins, strict=False))

    def report(self) -> Report:
        name, pumps = self.matchup.a.name, self._pumps
        wins = [Series(matchup.rules_name, self._wins(matchup)) for matchup in self._matchups]
        first = Series("This exchange", [round_odds(self.matchup, pump).win for pump in pumps])
        return Report(
            self.matchup.title,
            [self._column(series) for series in wins],
            [
                Chart(f"{name} wins the duel", Shape.BARS, "Dice pumped now", pumps, wins),
                Chart(f"{name} wins the first exchange", Shape.BARS, "Dice pumped now", pumps, [first]),
            ],
            f"{name} pumps once, now, and pays for it in every later exchange. The foe never pumps.",
        )

    @property
    def _matchups(self) -> tuple[Matchup, ...]:
        plain, serious = self.matchup.variants - {SERIOUS_PUMPS}, self.matchup.variants | {SERIOUS_PUMPS}
        try:
            rules_for(serious)
        except Refusal:  # serious pumps don't combine with these rules
            return (self.matchup,)
        return tuple(replace(self.matchup, variants=each) for each in (plain, serious))

    @property
    def _pumps(self) -> range:
        return _pumps((self.matchup,))

    def _wins(self, matchup: Matchup) -> list[float]:
        duel = Duel(matchup)
        return [duel.ending_after_pump(pump).win for pump in self._pumps]

    def _column(self, wins: Series) -> Column:
        unpumped, pumped = wins.values[0], wins.values[1:]
        best = pumped.index(max(pumped)) + 1
        pays = wins.values[best] > unpumped + 1e-12
        figures = [Figure(f"With the best pump, +{best}", wins.values[best]), Figure("Unpumped", unpumped)]
        return Column(f"{wins.name}: pumping {'pays' if pays else 'doesn’t pay'}", figures)


def round_odds(matchup: Matchup, pump: int = 0) -> RoundOdds:
    if matchup._worded:
        return _worded_round_odds(matchup, pump)
    tie = lose = 0.0
    damage: defaultdict[int, float] = defaultdict(float)
    for blows, chance in matchup.exchange(*matchup.stakes, pump).items():
        if blows.dealt and not blows.taken:
            damage[blows.dealt] += chance
        elif blows.taken and not blows.dealt:
            lose += chance
        else:
            tie += chance
    win, tie, lose = shares(sum(damage.values()), tie, lose)
    return RoundOdds(win, tie, lose, dict(sorted(damage.items())))


def _worded_round_odds(matchup: Matchup, pump: int) -> RoundOdds:
    """Under a rule, harm doesn't tell who won: a winner may deal none, or take some."""
    matchup._counted.vet_exchange()
    ends = matchup._worded_exchange(*matchup.stakes, pump)
    leads = ends.map(lambda end: end.lead)
    dealt = ends.map(lambda end: end.second if end.lead > 0 else None).chances()
    damage = sorted((dice, chance) for dice, chance in dealt.items() if dice is not None)
    return RoundOdds(leads.chance_of(1), leads.chance_of(0), leads.chance_of(-1), dict(damage))


def _duel(matchup: Matchup) -> Duel | WordedDuel:
    return WordedDuel(matchup) if matchup._worded else Duel(matchup)


def _beside_the_plain_game(matchups: tuple[Matchup, ...]) -> tuple[Matchup, ...]:
    """Rules in plain words are drawn beside the same question without them, unless it has a comparison already."""
    first = matchups[0]
    return (first, replace(first, _worded=NO_RULES)) if first._worded and not matchups[1:] else matchups


def duel_table(matchup: Matchup) -> list[list[float]]:
    """The first side's chance of winning the duel, with a row for each of its ratings."""
    if matchup.spares_cliches:
        return [[Duel(matchup.rated(a, b)).ending().win for b in TABLE_DICE] for a in TABLE_DICE]
    duel = Duel(matchup)
    return [[duel.ending_from(a, b).win for b in TABLE_DICE] for a in TABLE_DICE]


def _pumps(matchups: tuple[Matchup, ...]) -> range:
    # Each pump needs every margin worked out, which is slow for a horde or under a rule.
    is_horde = max(matchups[0].a.rating, matchups[0].b.rating) > MOST_PUMPING_DICE
    return range(
        min(2 if is_horde or matchups[0]._worded else MOST_PUMPS_DRAWN, *(matchup.largest_pump for matchup in matchups))
        + 1
    )


def _compared(facts: list[Facts]) -> Facts:
    return {**facts[0], "compare": facts[1]} if len(facts) > 1 else facts[0]


def _any_use(matchups: tuple[Matchup, ...], variant: Variant) -> bool:
    return any(variant in matchup.variants for matchup in matchups)
