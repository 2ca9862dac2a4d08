"""Damage under sentences: how much is dealt, how much is taken, and where it falls."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from rulebook import story
from rulebook._effects import Until
from rulebook.lines import Figure, say
from rulebook.risus._hooks.rolls import Taken
from rulebook.risus._sentences.lasting import begun_in_time
from rulebook.risus._sentences.tally import of_kind
from rulebook.risus._sentences.words import Deal, FallsOn, HarmChange, Take
from rulebook.risus.harm import _COUNTER, _loses, wound
from rulebook.risus.rolls.judging import at_stake
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Roll
from rulebook.risus.sheet import Cliche
from rulebook.sentences._dues import Due, due_of, dues_at, once_each, onlookers
from rulebook.sentences._firing import Firing
from rulebook.sentences._moments import TAKES_DAMAGE
from rulebook.sentences._saves import make_saves, saves
from rulebook.sentences._situation import Situation
from rulebook.sentences._tree import Change, Clause, Need, Who
from rulebook.sentences._tree import Kind as Sort

if TYPE_CHECKING:
    from rulebook.risus._sentences.situation import RisusSituation

_ONE_ROLL = (Until.NEXT_ROLL, Until.NEXT_ATTACK)
STANDING = "standing"  # the sheet's field that is 0 for someone whom a rule has put down


def is_counter(cliche: Cliche) -> bool:
    return cliche.key.startswith(_COUNTER)


def dealt(base: int, extra: int, changes: Iterable[Change]) -> int:
    """`extra` is what other rules add to the base."""
    deals = of_kind(Deal, changes)
    if any(deal.amount is None for deal in deals):
        return 0
    base = next((deal.size for deal in reversed(deals) if deal.replaces), base)
    return max(0, base + extra + sum(deal.size for deal in deals if not deal.replaces))


def taken(dice: int, changes: Iterable[Change]) -> int:
    takes = of_kind(Take, changes)
    return 0 if any(take.amount is None for take in takes) else max(0, dice + sum(take.size for take in takes))


def falls_on_you(due: Due, clause: Clause, victim: str) -> bool:
    return (
        isinstance(clause.effect, Take | FallsOn) and clause.is_for_this_roll and victim in due.at.reached(clause.who)
    )


def guards(at: Situation) -> list[Due]:
    """The standing sentences that bear on harm to this character that no roll has dealt."""
    standing = ((each, held) for each, held in (*((at, held) for held in at.sentences()), *onlookers(at)))
    found = []
    for holder, held in standing:
        if held.sentence.kind is Sort.STANDING and not (held.effect and held.effect.until in _ONE_ROLL):
            clauses = (
                c for c in held.sentence.clauses if isinstance(c.effect, HarmChange) and c.who is not Who.OPPONENT
            )
            found.append(due_of(held, holder, clauses))
    return list(once_each(due for due in found if due and any(falls_on_you(due, c, at.you) for c in due.clauses)))


def set_off_by_harm(at: Situation) -> Iterator[Due]:
    for due in dues_at(TAKES_DAMAGE, at):
        due.clauses = (*filter(due.at.allows, begun_in_time(due.held, due.at)), *due.clauses)
        yield due


def soften(
    firing: Firing,
    at: RisusSituation,
    dice: int,
    dues: Callable[[], list[Due]],
    rolls: Callable[[], tuple[story.Roll, ...]] = tuple,
) -> Taken:
    """Puts harm through standing rules, triggers and reactions, and lands it on a counter if one says so."""
    victim, counters = at.you, []
    at.harm_in_hand = dice
    firing.struck_by[victim] = at.opponent
    all_dues = [*dues(), *set_off_by_harm(at)]
    guarding = [due for due in all_dues if saves(due) or any(falls_on_you(due, c, victim) for c in due.clauses)]
    noticing = [due for due in all_dues if due not in guarding and due.held.sentence.moment]
    noticing = [
        due for due in noticing if due.held.sentence.moment and due.held.sentence.moment.occasion is TAKES_DAMAGE
    ]
    for group in (
        [due for due in guarding if not due.is_reaction],
        [due for due in guarding + noticing if due.is_reaction],
        [due for due in noticing if not due.is_reaction],
    ):
        if not dice:
            break
        for due in group:
            due.at.harm_in_hand = dice  # type: ignore[attr-defined]
        about = say("{} is about to take {}.", at.sheet, Figure(f"{dice} damage", (victim,), "damage"))
        earlier = [due for due in group if due.has_fired]
        changes = []
        for due in (*earlier, *firing.decide(group, lambda due: due in guarding or due.would_change(), about, rolls)):
            due.learn(firing.view(due, Need.HARM))
            view = firing.view(due)
            make_saves(view, due)
            for clause in (clause for clause in due.clauses if falls_on_you(due, clause, victim)):
                changes.append(change := clause.effect.given(view))
                if isinstance(change, FallsOn):
                    counters.append((view, change.counter))
                elif isinstance(change, Take):
                    view.explain(victim, change.brief())
        dice = taken(dice, of_kind(Change, changes))  # type: ignore[arg-type]
    for view, counter in counters[-1:] if dice else ():
        if view.may_change(victim, counter):
            view.set_count(victim, counter, view.count(victim, counter) - dice)
            return Taken(dice, counter)
    return Taken(dice)


def outside_a_roll(firing: Firing, at: RisusSituation, dice: int) -> Taken:
    """Boxes that were ticked on this action's roll stay ticked."""
    if at.you in firing.ticks:
        at.ticks, at.knows = firing.ticks[at.you], at.knows | Need.TICKS
    return soften(firing, at, dice, lambda: guards(at))


def hurt_apart(source: RisusSituation, at: RisusSituation, dice: int, roll: Roll | None) -> None:
    """It falls where an exchange's damage would, or else on health or a tagged cliché, or else on the one in use."""
    scene, sheet = at.scene, at.sheet
    if not dice or (scene.is_out(at.you) and roll is None):
        return
    at.opponent = source.you if source.you != at.you else ""
    source.explain(at.you, f"{dice} damage")
    dice, counter = result = outside_a_roll(source.firing, at, dice)
    if not dice:
        return
    source.announce(at.you, "{} {}.", Figure(_loses(result), (at.you,), "is hurt"))
    roller = roll.roller(at.you) if roll else None
    if roll and roller and roll.kind is Kind.COMBAT:
        spots = at_stake(roll, roller)
    else:
        rolled = [roller.cliche] if roller and roller.cliche.name else []
        soft = next((spots for rule in scene.rules if (spots := rule.soft_spots(scene, sheet))), [])
        spots = soft or rolled or list(filter(None, [scene.in_use(sheet)]))
    for cliche in () if counter else spots:
        dice -= wound(source.play, scene, sheet, cliche, dice, kind=roll.kind if roll else Kind.COMBAT)


def vital_counters(at: Situation) -> list[Cliche]:
    """The counters that damage falls on, as clichés that can be healed."""
    holding = at.wording.holding(at.table, at.sheet)
    names = dict.fromkeys(falls.counter.casefold() for held in holding.sentences for falls in held.words(FallsOn))
    return [
        Cliche(
            key=_COUNTER + at.counter_at(at.you, name)[1],
            name=counter.name,
            rating=counter.start,
            current=at.count(at.you, name),
        )
        for name in names
        if (counter := holding.counters.get(name)) and counter.start
    ]
