"""The stages that every roll goes through, from paying for it to its rewards and costs."""

from rulebook import dice, story
from rulebook._text import is_named_for
from rulebook.lines import Figure, Line, counted, say
from rulebook.play import AnyPlay
from rulebook.risus.rolls.judging import chance, deciding, has_stakes, judge, prevailing
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Roll, Roller, Side
from rulebook.story import Detail, Trial


def roll_dice(play: AnyPlay, roll: Roll) -> None:
    """Everything up to, and not including, damage and the log's sentence."""
    rules, rollers = roll.scene.rules, roll.rollers
    _get_ready(play, roll)
    chances = [chance(roll, side) for side in roll.sides if play._is_heard]
    for rule in rules:
        rule.draw_pools(play, roll)
    # Throws are named by their place, so that an amended roll keeps its faces whatever else is changed.
    pools = [
        _pool(play, roll, roller, f"{place}-{at}")
        for place, side in enumerate(roll.sides)
        for at, roller in enumerate(side.rollers)
    ]
    for roller in rollers:
        if play._is_heard:
            _explain_pool(play, roller)
        _remember(roll, roller)
        for rule in rules:
            rule.pay(play, roll, roller)
    for roller, thrown in zip(rollers, play.throw(*pools), strict=True):
        roller.faces, roller.total, roller.typed = list(thrown.faces), thrown.total, thrown.typed
        if thrown.total is not None and thrown.faces:
            added = " + ".join(map(str, thrown.faces))
            explain(play, roller, f"{thrown.total - sum(thrown.faces)} typed as a total + {added} = {thrown.total}")
    for rule in rules:
        rule.read_dice(play, roll)
    if chances and has_stakes(roll):
        first = prevailing(roll)
        for side, odds in zip(roll.sides, chances, strict=True):
            play.story.trials.append(Trial(side.leader.sheet.key, odds, side is first))
    for rule in rules:
        rule.reroll(play, roll)
    if play._is_heard:
        play.story.rolls += shown(roll)
        if why := (roll.scene.scoring.passes(roll) if roll.kind is Kind.CHECK else judge(deciding(roll)))[1]:
            play.story.explain(f"{why}.")
    winner = prevailing(roll)
    for rule in rules:
        rule.reward(play, roll, winner)
    for roller in rollers:
        for rule in rules:
            rule.afterwards(play, roll, roller)


def _get_ready(play: AnyPlay, roll: Roll) -> None:
    """An action that changes the table before its dice calls this first, so that rules read the table as it was."""
    if not roll._is_ready:
        roll._is_ready = True
        play.involve(*(roller.sheet for roller in roll.rollers))
        for rule in roll.scene.rules:
            rule.get_ready(play, roll)


def shown(roll: Roll) -> tuple[story.Roll, ...]:
    return tuple(_shown(roll, side) for side in roll.sides)


def subject(roll: Roll, side: Side) -> Line:
    """The start of a sentence about a side: "Maren", or "Maren pumps +2 and"."""
    verbs = [verb for rule in roll.scene.rules if (verb := rule.flourish(side.leader))]
    if not verbs:
        return side.name
    return say("{} " + ", ".join(["{}"] * len(verbs)) + " and", side.name, *verbs)


def explain(play: AnyPlay, roller: Roller, text: str) -> None:
    """A line of arithmetic that gives away only this roller's numbers."""
    play.story.details.append(Detail(say("{}: {}", roller.name, text), roller.about))


def _shown(roll: Roll, side: Side) -> story.Roll:
    clusters, result = roll.scene.scoring.show(roll, side)
    leader = side.leader
    label: Line = (Figure(leader.cliche.name, leader.about),) if leader.cliche.name else ()
    if roll.is_crowded:
        label = side.name  # the sentence names the winner first, so the order of the dice doesn't say whose they are
    return story.Roll(leader.sheet.key, clusters, result, label, any(roller.typed for roller in side.rollers))


def _pool(play: AnyPlay, roll: Roll, roller: Roller, name: str) -> dice.Pool:
    if not play._is_heard:  # the rest is for those who type their dice
        return dice.Pool(name, roller.sheet.key, "", roller.pool.count, roller.pool.sides)
    needs_faces = any(rule.needs_faces(roll, roller) for rule in roll.scene.rules)
    total_will_do = roll.scene.scoring.takes_total(roll, roller) and not needs_faces
    label = roller.cliche.name or "Dice"
    if drama := min(roller.pool.drama, roller.pool.count):
        label += f" ({'Drama Die' if drama == 1 else f'{drama} Drama Dice'} first)"
    return dice.Pool(name, roller.sheet.key, label, roller.pool.count, roller.pool.sides, total_will_do)


def _explain_pool(play: AnyPlay, roller: Roller) -> None:
    pool = roller.pool
    changes = [*pool.added, *([(-pool.penalty, "difficulty")] if pool.penalty else [])]
    if changes or pool.base != roller.cliche.current:
        terms = "".join(f" {'+' if amount > 0 else '−'} {abs(amount)} {why}" for amount, why in changes)
        is_a_repeat = is_named_for(roller.sheet.name, roller.cliche.name)
        source = pool.source.removeprefix(f"{roller.cliche.name} ") if is_a_repeat else pool.source
        explain(play, roller, f"{source}{terms} = {counted(pool.count, 'die', 'dice')}")


def _remember(roll: Roll, roller: Roller) -> None:
    if roller.sheet.is_hero and not roller.effort.animus_only:
        roller.cliche.used = True
    if roller.fighter and roll.kind is Kind.COMBAT:
        roller.fighter.cliche = roller.cliche.key
