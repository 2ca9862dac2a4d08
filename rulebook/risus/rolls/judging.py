"""Who wins and by how many dice: for the dice on the table, and as odds through the very same hooks."""

from msgspec import Struct

from rulebook.distribution import Distribution, TooManyDice
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Roll, Roller, Side, Verdict
from rulebook.risus.sheet import Cliche


class Blow(Struct, frozen=True):
    dice: int
    causes: tuple[str, ...] = ()  # the rules that made it more than one die


def judge(roll: Roll) -> tuple[Verdict, str]:
    verdict, why = roll.scene.scoring.compare(roll)
    if not verdict.lead and (broken := _tie_break(roll)):
        return Verdict(broken[0]), f"{why}; {broken[1]}"
    return verdict, why


def verdicts(roll: Roll) -> Distribution[Verdict]:
    """The odds of `judge`. Raises TooManyDice."""
    odds, broken = roll.scene.scoring.verdicts(roll), _tie_break(roll)
    return odds.map(lambda verdict: verdict if verdict.lead else Verdict(broken[0])) if broken else odds


def blow(roll: Roll, verdict: Verdict, loser: Side) -> Blow:
    """What a side loses in combat, before a volunteer doubles it."""
    winner = roll.winner(verdict)
    if winner is None or winner is loser:
        return Blow(int(verdict.both_lose))
    dice, causes = 1, []
    for rule in roll.scene.rules:
        more = rule.damage(winner, loser, verdict, dice)
        if more != dice:
            causes.append(rule.switch.name)
        dice = more
    return Blow(dice, tuple(causes))


def at_stake(roll: Roll, roller: Roller) -> list[Cliche]:
    """The clichés on which this roller's damage would fall."""
    cliches = [roller.cliche]
    for rule in roll.scene.rules:
        cliches = rule.at_stake(roll, roller, cliches)
    return cliches


def prevailing(roll: Roll) -> Side | None:
    """The side that is winning, or passing the check, as the dice lie."""
    if roll.kind is Kind.CHECK:
        return roll.sides[0] if roll.scene.scoring.passes(roll)[0] else None
    return next((side for side in roll.sides if min(_leads(roll, side)) > 0), None)


def unbeaten(roll: Roll) -> list[Side]:
    """The winner of an opposed roll, or those who tie for first place."""
    # Tie-breaks between sets can go round in a circle, which leaves nobody unbeaten.
    losses = {side: _leads(roll, side).count(-1) for side in roll.sides}
    return [side for side in roll.sides if losses[side] == min(losses.values())]


def deciding(roll: Roll) -> Roll:
    """An opposed roll cut down to the two sides that did best."""
    best = sorted(roll.sides, key=lambda side: -sum(_leads(roll, side)))[:2]
    return Roll(roll.scene, roll.plan, [side for side in roll.sides if side in best])


def has_stakes(roll: Roll) -> bool:
    """Whether it can be won at all, unlike a roll with no target."""
    return roll.kind is not Kind.CHECK or roll.scene.scoring.has_target(roll)


def chance(roll: Roll, side: Side) -> float | None:
    """That this side prevails. None if there is no target, or too many dice to calculate."""
    try:
        if roll.kind is Kind.CHECK:
            return roll.scene.scoring.success(roll) if has_stakes(roll) else None
        wins_ties = [(_tie_break(pair) or (0, ""))[0] > 0 for pair in roll.pairings(side)]
        return roll.scene.scoring.beats_all(roll, side, wins_ties)
    except TooManyDice:
        return None


def damage_dealt(roll: Roll, side: Side) -> Distribution[int]:
    """The dice that this side deals by winning, and 0 when it doesn't win. Raises TooManyDice."""
    loser = roll.other(side)
    for rule in roll.scene.rules:
        if changed := rule.damage_odds(roll, side):
            return changed
    return verdicts(roll).map(lambda v: blow(roll, v, loser).dice if roll.winner(v) is side else 0)


def _leads(roll: Roll, side: Side) -> list[int]:
    return [judge(pair)[0].lead for pair in roll.pairings(side)]


def _tie_break(roll: Roll) -> tuple[int, str] | None:
    return next((broken for rule in roll.scene.rules if (broken := rule.break_tie(roll))), None)
