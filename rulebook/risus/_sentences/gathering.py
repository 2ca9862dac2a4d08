"""Which sentences bear on a roll, and on whose dice."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from types import SimpleNamespace

from rulebook._effects import Until
from rulebook.risus._sentences.dice_words import AddToTotal, DiceChange, Help, PoolChange, Score
from rulebook.risus._sentences.lasting import begun_in_time, early_clauses
from rulebook.risus._sentences.situation import RisusSituation
from rulebook.risus._sentences.words import LOSES, TIES, WINS, Deal, HarmChange, Result
from rulebook.risus.rolls.plan import Kind as RollKind
from rulebook.risus.rolls.roll import Roll, Roller
from rulebook.sentences._dues import Due, due_of, once_each, onlookers
from rulebook.sentences._holding import Held, Wanted
from rulebook.sentences._moments import ATTACKS, FAILS, IS_ATTACKED, PASSES, TAKES_DAMAGE
from rulebook.sentences._situation import Situation
from rulebook.sentences._tree import Clause, Kind, Need, Occasion, Sentence, Truth, Who, needs, truth_given

OF_THE_DICE = (PoolChange, DiceChange, Score, Help)
_LEADS = {WINS: 1, LOSES: -1, TIES: 0, PASSES: 1, FAILS: -1}


def gather(at: RisusSituation, wanted: Wanted) -> Iterator[Due]:
    """The roller's own sentences, with only the offers that are chosen, and then those of others that reach them."""
    return once_each(_gather(at, wanted))


def _gather(at: RisusSituation, wanted: Callable[[Sentence], bool]) -> Iterator[Due]:
    effort = roller_of(at).effort
    for held in held_by(at, wanted):
        is_chip = held.sentence.kind is Kind.CHIP
        if (not is_chip or held.version in effort.offers) and (due := due_in_roll(held, at)):
            if is_chip:
                most = max((cost.amount for cost in held.sentence.costs if cost.varies), default=1)
                due.spent = min(effort.spend, most)
                due.learn(SimpleNamespace(knows=Need.SPENT, spent=due.spent))
            yield due
    for holder, held in onlookers(at) if at.you and at.wording.reaches_others else ():
        if wanted(held.sentence) and (due := due_in_roll(held, holder)):
            yield due


def held_by(at: RisusSituation, wanted: Wanted | None = None) -> list[Held]:
    """The GM's bare dice are read as the table reads dice, and have no other rules."""
    if at.you:
        return at.sentences(wanted)
    held = at.wording.holding(at.table, at.sheet).those(_reads_bare_dice)
    return [each for each in held if wanted is None or wanted(each.sentence)]


def due_in_roll(held: Held, at: Situation, with_damage: bool = False) -> Due | None:
    """Taking damage is left out unless asked for, since harm has its own search for sentences."""
    sentence, roller = held.sentence, roller_of(at)
    is_own = at.you == roller.sheet.key
    if sentence.kind is Kind.BUTTON or (sentence.moment and (sentence.moment.who is Who.YOU) != is_own):
        return None
    if held.effect and held.effect.until is Until.NEXT_ATTACK and not at.is_attacking:
        return None
    if is_own and roller.leads and held.changes_own_roll and not held.words(HarmChange):  # the usual kind, quickly
        test = truth_given(sentence.test, at)
        return None if test is False else Due(held, at, test, sentence.clauses)
    happens = _happens(sentence.moment.occasion, at, with_damage) if sentence.moment else True
    if happens is False:
        return None
    if sentence.kind is not Kind.STANDING:
        clauses = [*begun_in_time(held, at), *sentence.clauses]
        if any(clause.who.is_group for clause in clauses) and _fires_for_a_teammate(held, at):
            clauses = [clause for clause in clauses if not clause.who.is_group]
    elif is_own:
        clauses = [c for c in sentence.clauses if c not in held.watched and _includes_holder(c)]
    else:
        clauses = [c for c in sentence.clauses if c.is_for_this_roll and c.who.is_group]
        clauses = [clause for clause in clauses if at.that in at.reached(clause.who)]
    if not (roller.leads or held.is_personal):  # else a table's rule would strike once for each of a team
        clauses = [clause for clause in clauses if clause.who is not Who.OPPONENT]
    return due_of(held, at, [c for c in clauses if not c.is_for_this_roll or aimed_at(held, at, c)], happens)


def aimed_at(held: Held, at: Situation, clause: Clause) -> list[Roller]:
    """Only a leader's rules reach the other side, the total or the damage dealt."""
    roller, change = roller_of(at), clause.effect
    if roller.leads and clause.who is Who.YOU and not isinstance(change, HarmChange):
        return [roller]
    roll = _roll_of(at)
    if isinstance(change, HarmChange) and roll.kind is not RollKind.COMBAT:
        return []
    if clause.who is Who.OPPONENT:
        others = [side for side in roll.sides if roller not in side.rollers] if roller.leads else []
        rollers = [each for side in others for each in side.rollers if each.leads or not isinstance(change, PoolChange)]
    elif clause.who is Who.TEAM and held.sentence.kind is not Kind.STANDING:
        rollers = roll.side_of(roller).rollers
    else:
        rollers = [roller]
    return [each for each in rollers if each.leads or not isinstance(change, AddToTotal | Deal)]


def roller_of(at: Situation) -> Roller:
    """Whose dice a sentence's tests are about."""
    assert isinstance(at, RisusSituation) and at.roller is not None
    return at.roller


def needs_result(due: Due) -> bool:
    moment = due.held.sentence.moment
    return moment is not None and moment.occasion in _LEADS


@lru_cache(maxsize=4096)
def changes_dice(sentence: Sentence) -> bool:
    """A chip counts too, since it is paid for before them."""
    now = (clause for clause in (*early_clauses(sentence), *sentence.clauses) if clause.is_for_this_roll)
    return sentence.kind is Kind.CHIP or any(isinstance(clause.effect, OF_THE_DICE) for clause in now)


def _roll_of(at: Situation) -> Roll:
    assert isinstance(at, RisusSituation) and at.rules is not None
    return at.rules.roll


def _fires_for_a_teammate(held: Held, at: Situation) -> bool:
    """A table's trigger reaches a group once for a team, through the first member whom it is sure to fire for."""
    assert isinstance(at, RisusSituation) and at.rules is not None
    roller = roller_of(at)
    if held.is_personal or held.sentence.kind is not Kind.TRIGGER or held.reaches_others:
        return False
    team = at.rules.roll.side_of(roller).rollers
    dues = (due_of(held, at.rules.at[other]) for other in team[: team.index(roller)])
    return any(due and due.test is True for due in dues)


def _happens(occasion: Occasion, at: Situation, with_damage: bool) -> Truth:
    if occasion in _LEADS:
        return (occasion in (PASSES, FAILS)) == at.is_check and Result(_LEADS[occasion])
    if occasion is TAKES_DAMAGE:
        return with_damage and (at.is_attacking or at.is_defending)
    return at.is_attacking if occasion is ATTACKS else occasion is IS_ATTACKED and at.is_defending


@lru_cache(maxsize=4096)
def _reads_bare_dice(sentence: Sentence) -> bool:
    reads = all(isinstance(c.effect, DiceChange | Score) and c.who is Who.YOU for c in sentence.clauses)
    return sentence.kind is Kind.STANDING and reads and not needs(sentence) & (Need.TABLE | Need.TICKS | Need.LUCK)


def _includes_holder(clause: Clause) -> bool:
    return not (clause.is_for_this_roll and clause.who in (Who.ALLIES, Who.ENEMIES, Who.MOOKS))
