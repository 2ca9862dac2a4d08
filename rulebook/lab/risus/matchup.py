"""Seats the lab's clichés at a table of their own, so that the rules of play answer its questions."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from rulebook.distribution import Distribution
from rulebook.lab.risus._worded import A_RULE, B_RULE, NO_RULES, Counted, Worded
from rulebook.lab.risus.variants import (
    BODY_AND_MIND,
    INAPPROPRIATE,
    MATCHING,
    WITH_QUIRK,
    Variant,
    rules_for,
    rules_name,
)
from rulebook.refusal import Refusal
from rulebook.risus._sentences.damage_odds import Exchange, exchanges
from rulebook.risus.house_rules.pumps import pump_cost
from rulebook.risus.odds import matching, totals
from rulebook.risus.rolls.judging import at_stake, blow, judge, verdicts
from rulebook.risus.rolls.plan import Effort, Kind, Plan, Terms
from rulebook.risus.rolls.roll import Roll, Verdict
from rulebook.risus.rolls.staging import stage
from rulebook.risus.rolls.totals import Totals
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import Cliche, RisusSheet, Tag
from rulebook.risus.state import RisusFight, RisusFighter
from rulebook.table import Shelf, Status, Table

DEFAULT_BODY = 3
MOST_BODY = 6
MOST_DUEL_DICE = 40
MOST_SCORED_DUEL_DICE = 15  # under any scoring but totals, which alone have a shortcut
_MOST_WORDED_DUEL_DICE = 10

HERO, FOE, ROLLED = "a", "b", "rolled"
QUIRK = Cliche(key="quirk", name="Quirk", tags=(Tag.QUIRK,))
BODY = Cliche(key="body", name="Body", tags=(Tag.BODY,))


class Blows(NamedTuple):
    """The dice that the first side deals and takes in one exchange, pumps aside."""

    dealt: int
    taken: int


def seat(variants: frozenset[Variant], *cliches: Cliche, body: int = DEFAULT_BODY) -> Scene:
    """The sheets are foes', since a hero's double pumps and single dice depend on further settings."""
    sheets = {
        key: RisusSheet(key=key, shelf=Shelf.FIGHT, cliches=[_rolled(cliche), QUIRK, rated(BODY, body)])
        for key, cliche in zip((HERO, FOE), cliches, strict=False)
    }
    return Scene(Table(rules_for(variants), sheets))


def _under(counted: Counted, scene: Scene, in_a_fight: bool) -> Scene:
    """The same table with rules in plain words, each side holding its own."""
    table = replace(scene.table, rules=counted.rules)
    for position, (sheet, rule) in enumerate(zip(table.sheets.values(), (A_RULE, B_RULE), strict=False)):
        sheet.abilities = (rule,)
        if in_a_fight:
            table.fighters[sheet.key] = RisusFighter(key=sheet.key, side=sheet.key, position=position)
    table.fight = RisusFight(key="duel", status=Status.RUNNING) if in_a_fight else None
    return Scene(table)


def _rolled(cliche: Cliche) -> Cliche:
    return structs.replace(cliche, key=ROLLED, tags=tuple(tag for tag in cliche.tags if tag is not Tag.BODY))


def rated(cliche: Cliche, dice: int) -> Cliche:
    return structs.replace(cliche, rating=dice, current=dice, tags=tuple(set(cliche.tags) - {Tag.QUIRK}))


@dataclass(frozen=True)
class Matchup:
    """Two clichés under one set of rules. `body` is each side's Body dice, under Body and Mind."""

    a: Cliche
    b: Cliche
    variants: frozenset[Variant] = frozenset()
    body: int = DEFAULT_BODY
    _worded: Worded = NO_RULES

    @property
    def rules_name(self) -> str:
        return self._worded.added_to(rules_name(self.variants))

    @property
    def title(self) -> str:
        scene = self._scene
        written = (
            scene.written(sheet, sheet.cliches[0], sheet.cliches[0].rating) for sheet in scene.table.sheets.values()
        )
        return " against ".join(written)

    @property
    def stakes(self) -> tuple[int, int]:
        """The dice that each side can lose."""
        first, second = self._at_stake
        return first.rating, second.rating

    @property
    def spares_cliches(self) -> bool:
        """Whether damage leaves the rolled clichés whole."""
        return all(cliche.key != ROLLED for cliche in self._at_stake)

    @property
    def largest_pump(self) -> int:
        """The most that `a` can pay for, and that can be calculated."""
        room = (matching.MAX_DICE if self._matches else totals.MAX_DICE) - self._staged(*self.stakes).sides[0].dice
        return max(pump for pump in range(max(room, 0) + 1) if self.pump_cost(pump) <= self.a.rating)

    def pump_cost(self, pump: int) -> int:
        sheet = self._scene.table.sheets[HERO]
        return pump_cost(pump, self._scene.double_pumps(sheet, sheet.cliches[0]))

    def rated(self, a: int, b: int) -> "Matchup":
        return replace(self, a=rated(self.a, a), b=rated(self.b, b))

    def check_duel(self, most_dice: int = MOST_DUEL_DICE) -> None:
        if self._worded and max(self.a.rating, self.b.rating) > _MOST_WORDED_DUEL_DICE:
            raise Refusal(
                f"Too many dice to calculate: the limit is {_MOST_WORDED_DUEL_DICE} a side in a duel with a rule."
            )
        limit = most_dice if self._adds_up else min(most_dice, MOST_SCORED_DUEL_DICE)
        if max(self.a.rating, self.b.rating) > limit:
            scoring = "" if self._adds_up else " unless dice are added up"
            raise Refusal(f"Too many dice to calculate: the limit is {limit} a side in this duel{scoring}.")

    def exchange(self, a: int, b: int, pump: int = 0) -> dict[Blows, float]:
        """One exchange, when the sides have so many dice left to lose. Raises Refusal or TooManyDice."""
        roll = self._staged(a, b, pump)
        first, second = roll.sides

        def blows(verdict: Verdict) -> Blows:
            return Blows(blow(roll, verdict, second).dice, blow(roll, verdict, first).dice)

        if pump or not self._adds_up:
            return verdicts(roll).map(blows).chances()
        # Only a pump makes the margin matter, and a long duel can't afford to judge every one.
        contest = totals.contest(*(totals.Side(totals.Pool(s.dice, s.leader.pool.sides)) for s in roll.sides))
        chances: defaultdict[Blows, float] = defaultdict(float)
        for margin, chance in ((1, contest.win), (0, contest.tie), (-1, contest.lose)):
            first.leader.total, second.leader.total = margin, 0
            if chance:
                chances[blows(judge(roll)[0])] += chance
        return dict(chances)

    def _worded_exchange(self, a: int, b: int, pump: int = 0, turn: int = 0) -> Distribution[Exchange]:
        """As `a` sees it, though `b` attacks on odd turns. Raises Refusal or TooManyDice."""
        table, defends = self._scene.table, bool(turn % 2)
        table.running_fight().round = turn // 2 + 1
        table.fighters[HERO].target, table.fighters[FOE].target = FOE * (turn > 0), HERO * (turn > 1)
        ends = exchanges(self._staged(a, b, pump, defends)._worded, with_harm_apart=True)
        return ends.map(lambda end: Exchange(-end.lead, end.second, end.first)) if defends else ends

    @cached_property
    def _counted(self) -> Counted:
        return self._worded.read(rules_for(self.variants))

    @property
    def _adds_up(self) -> bool:
        return type(self._scene.scoring) is Totals

    @property
    def _matches(self) -> bool:
        return MATCHING in self.variants

    @cached_property
    def _scene(self) -> Scene:
        scene = seat(self.variants, self.a, self.b, body=self.body)
        return _under(self._counted, scene, in_a_fight=True) if self._worded else scene

    @cached_property
    def _at_stake(self) -> list[Cliche]:
        """The cliché on each side's sheet where the rules put its damage."""
        roll = self._roll()
        return [cliche for side in roll.sides for cliche in at_stake(roll, side.leader)]

    def _staged(self, a: int, b: int, pump: int = 0, defends: bool = False) -> Roll:
        for cliche, dice in zip(self._at_stake, (a, b), strict=True):
            cliche.current = dice
        return self._roll(pump, defends)

    def _roll(self, pump: int = 0, defends: bool = False) -> Roll:
        terms = Terms(harm=Tag.BODY.value) if BODY_AND_MIND in self.variants else Terms()
        effort = Effort(
            cliche=ROLLED,
            pump=pump,
            inappropriate=INAPPROPRIATE in self.variants,
            quirks=(QUIRK.key,) if WITH_QUIRK in self.variants else (),
        )
        actor, opponent = (FOE, HERO) if defends else (HERO, FOE)
        return stage(self._scene, Plan(Kind.COMBAT, actor, opponent, {HERO: effort, FOE: Effort(cliche=ROLLED)}, terms))
