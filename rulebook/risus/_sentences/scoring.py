"""The campaign's way of scoring, with sentences laid over it. A roll that none of them touches is left to it."""

from collections.abc import Iterator

from msgspec import structs

from rulebook.distribution import ALMOST_IMPOSSIBLE, Distribution
from rulebook.risus._sentences import matching_odds, odds, result_odds
from rulebook.risus._sentences.dice_words import Explode, RollAgain
from rulebook.risus._sentences.rolling import RollRules
from rulebook.risus._sentences.tally import SUM
from rulebook.risus.house_rules.matching.rule import _needed
from rulebook.risus.rolls.roll import Roll, Roller, Side, Verdict
from rulebook.risus.rolls.scoring import Scoring
from rulebook.risus.rule import Option
from rulebook.story import Cluster, Die, Mark


class WordedScoring(Scoring):
    def __init__(self, base: Scoring, targets: tuple[int, ...]) -> None:
        self.base, self.targets, self.tie_name = base, targets, base.tie_name

    def team_penalty(self, roll: Roll) -> bool:
        return self.base.team_penalty(roll)

    def takes_total(self, roll: Roll, roller: Roller) -> bool:
        return self.base.takes_total(roll, roller)

    def worth_rerolling(self, roll: Roll, roller: Roller) -> list[int]:
        rules = _changing_totals(roll)
        if rules is None or rules.recipe(roller).scoring is SUM:
            return self.base.worth_rerolling(roll, roller)
        return [at for at in range(len(roller.shown)) if at not in rules.count(roller).scoring]

    def has_target(self, roll: Roll) -> bool:
        return self.base.has_target(roll)

    def target_options(self, roll: Roll) -> Iterator[Option]:
        for option in self.base.target_options(roll):
            steps = (*option.choices[:1], *((step, str(step)) for step in self.targets))
            yield structs.replace(option, choices=steps, help="") if self.targets and option.field == "step" else option

    def show(self, roll: Roll, side: Side) -> tuple[tuple[Cluster, ...], str]:
        if rules := _changing_totals(roll):
            clusters = (cluster for roller in side.rollers for cluster in _clusters(rules, roller) if cluster.dice)
            return tuple(clusters), f"{'best ' * rules.best_only}{rules.total(side)}"
        shown, result = self.base.show(roll, side)
        unread = [(roller, [*roller.shown, *roller._extra][at]) for roller in side.rollers for at in roller._left_out]
        faded = Cluster(tuple(Die(face, roller.pool.sides, Mark.FADED) for roller, face in unread))
        return (*shown, faded) if unread else shown, result

    def passes(self, roll: Roll) -> tuple[bool, str]:
        rules, goal = _changing_totals(roll), roll.terms.goal
        if rules is None or goal is None:
            return self.base.passes(roll)
        total = rules.total(roll.sides[0])
        return total >= goal, f"{total} against a target of {goal}"

    def compare(self, roll: Roll) -> tuple[Verdict, str]:
        if not (rules := _changing_totals(roll)):
            return self.base.compare(roll)
        first, second = map(rules.total, roll.sides)
        return odds.verdict_of(
            first - second
        ), f"Won by {abs(first - second)}" if first != second else f"Tied on {first}"

    def success(self, roll: Roll) -> float:
        if not (rules := _changing_odds(roll)):
            return self.base.success(roll)
        if not rules.has_totals:
            return matching_odds.matches(rules).chance(lambda matches: matches >= _needed(roll))
        goal, recipe = roll.terms.goal or 0, rules.recipe(roll.sides[0].leader)
        is_endless = recipe.count and recipe.scoring.ADDS_UP and recipe.having(Explode, RollAgain)
        return max(odds.chance_of_margin(rules, 1, goal), ALMOST_IMPOSSIBLE if is_endless else 0)

    def verdicts(self, roll: Roll) -> Distribution[Verdict]:
        if not (rules := _changing_odds(roll)):
            return self.base.verdicts(roll)
        return odds.verdicts_of(rules) if rules.has_totals else matching_odds.verdicts(rules)

    def beats_all(self, roll: Roll, side: Side, wins_ties: list[bool]) -> float:
        if not (rules := _changing_odds(roll)):
            return self.base.beats_all(roll, side, wins_ties)
        place = roll.sides.index(side)
        if not rules.has_totals:
            return matching_odds.verdicts(rules).chance(lambda verdict: roll.winner(verdict) is side)
        if roll.is_crowded:
            each = odds.specs(rules)
            return sum(n * result_odds.beats_all(spec, place, wins_ties) for spec, n in each.ways.items()) / each.total
        way, least = -1 if place else 1, 0 if wins_ties[0] else 1
        return odds.chance_of_margin(rules, way, least)


def _changing_totals(roll: Roll) -> RollRules | None:
    """`roll` may be only two of its sides, so the rules are found through a hand."""
    rules: RollRules | None = next((roller._hand.rules for roller in roll.rollers if roller._hand), None)
    return rules if rules and rules.has_totals else None


def _changing_odds(roll: Roll) -> RollRules | None:
    rules: RollRules | None = roll._worded
    if rules and (any(roller._hand for roller in roll.rollers) or any(odds.is_lucky(rules, due) for due in rules.dues)):
        return rules
    return None


def _clusters(rules: RollRules, roller: Roller) -> tuple[Cluster, Cluster]:
    """The pool's own dice, and those that were added."""
    count, faces = rules.count(roller), [*roller.shown, *roller._extra]

    def die(at: int) -> Die:
        stands_out = at in count.doubled or not roller.leads
        mark = (
            (Mark.ADDED if stands_out else Mark.PLAIN)
            if at in count.scoring or roller.total is not None
            else Mark.FADED
        )
        return Die(faces[at], roller.pool.sides, mark)

    dice, own = tuple(map(die, range(len(faces)))), len(roller.shown)
    return Cluster(dice[:own], "" if roller.leads else "+"), Cluster(dice[own:], "+")
