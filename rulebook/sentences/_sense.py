"""Sentences that parse, but that no game could play."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebook.sentences._amounts import Spent
from rulebook.sentences._grammar import Senseless
from rulebook.sentences._moments import TAKES_DAMAGE
from rulebook.sentences._predicates import Attacking, Defending, OnAttacks
from rulebook.sentences._tokens import Word
from rulebook.sentences._tree import (
    AT_ANY_TIME,
    EVERYTHING,
    Change,
    Clause,
    Need,
    Node,
    Sentence,
    Who,
    needs,
)

_NO_ROLL = "There is no roll at that moment, so that can’t be known. Try “when you win”, or leave out the moment."


def check(sentence: Sentence, words: Sequence[Word]) -> None:
    """Raises Senseless."""
    _check_parties(sentence, words)
    _check_roles(sentence, words)
    _check_picks(sentence, words)
    _check_follow_ups(sentence)
    if sentence.find(Spent) and not any(cost.varies for cost in sentence.costs):
        raise Senseless("“For each spent” needs “spend up to 3” or “spend any” before it.", _the("spent", words))
    if sum(cost.varies for cost in sentence.costs) > 1:
        raise Senseless("Only one cost in a sentence can be “up to” or “any”.", _the("and", words))
    moment = sentence.moment
    known = EVERYTHING if moment is None or moment.occasion.is_in_roll else AT_ANY_TIME
    if moment and moment.occasion.is_in_roll:
        known = moment.occasion.known | (Need.HARM if Need.RESULT in moment.occasion.known else Need.NOTHING)
    if any(needs(part) & ~known for part in (sentence.test, moment)):
        raise Senseless(_NO_ROLL if known == AT_ANY_TIME else "That isn’t known yet at that moment.")
    for clause in sentence.find(Clause):
        if needs(clause.effect if clause.duration else clause) & ~known:
            raise Senseless(_NO_ROLL if known == AT_ANY_TIME else "That isn’t known yet at that moment.")
        if isinstance(clause.effect, Change) and not clause.duration:
            _check_timing(sentence, clause, clause.effect)


def _check_timing(sentence: Sentence, clause: Clause, change: Change) -> None:
    if sentence.moment and sentence.moment.occasion.known & ~change.MAY_READ:
        raise Senseless(f"By then it is too late to {change.says(Who.YOU)}. Add “on your next roll”.")
    if (needs(sentence.test) | needs(clause)) & ~change.MAY_READ:
        raise Senseless(f"That isn’t known in time to {change.says(Who.YOU)}. Add “on your next roll”.")


def _check_follow_ups(sentence: Sentence) -> None:
    """A check comes after the roll that calls for it. Only harm that is about to land waits for one."""
    occasion = sentence.moment.occasion if sentence.moment else None
    for check in sentence.clauses:
        for clause in check.find(Clause)[1:]:
            if check.who.is_group and clause.who is Who.YOU:
                raise Senseless("Several make that check. Put the rule on each of them, and say “make a check”.")
            change = clause.effect
            if occasion and occasion.is_in_roll and isinstance(change, Change) and not clause.duration:
                is_save = occasion is TAKES_DAMAGE and not (check.who.is_group or check.who.is_chosen)
                if not (is_save and Need.HARM in change.MAY_READ):
                    reason = f"That check comes too late to {change.says(Who.YOU)}. Add “on your next roll”"
                    raise Senseless(f"{reason} or, to resist harm, start with “when you take damage”.")


def _check_picks(sentence: Sentence, words: Sequence[Word]) -> None:
    """Only the last one to be picked is remembered."""
    last = None
    for clause in sentence.find(Clause):
        if (last, clause.who) in ((Who.ALLY, Who.THAT_ENEMY), (Who.ENEMY, Who.THAT_ALLY)):
            raise Senseless(f"Say what happens to {clause.who} before “{last}” is picked.", _the("that", words))
        last = clause.who if clause.who.is_chosen else last


def _check_parties(sentence: Sentence, words: Sequence[Word]) -> None:
    moment, named = sentence.moment, set(_parties(sentence))
    for that, anyone in ((Who.THAT_ALLY, Who.ALLY), (Who.THAT_ENEMY, Who.ENEMY)):
        is_bound = moment is not None and moment.who is anyone
        is_read = any(that in _parties(part) for part in (sentence.test, *(c.effect for c in sentence.clauses)))
        if that in named and not is_bound and (is_read or anyone not in named):
            raise Senseless(f"Which one is “{that}”? Start with a moment that has “{anyone}”.", _the("that", words))
    if Who.OPPONENT in named and moment and not moment.occasion.has_opponent:
        where = _the("opponent", words) or _the("target", words) or _the("attacker", words)
        raise Senseless("There is no opponent at that moment. Try “an enemy” or “all enemies”.", where)


def _check_roles(sentence: Sentence, words: Sequence[Word]) -> None:
    """ "The target" and "the attacker" mean the opponent, so they can't be used where that is you."""
    moment = sentence.moment
    if moment and moment.who is not Who.YOU and moment.occasion.attacks is not None:
        role, that = "attacker" if moment.occasion.attacks else "target", f"that {moment.who.name.lower()}"
        for first, second in pairwise(words):
            if (first.kind, second.kind) == ("the", role):
                raise Senseless(f"Here the {role} is {that}. Say “{that}”.", (first, second))
    attacks = moment.occasion.attacks if moment and moment.who is Who.YOU else None
    certain: list[object] = [sentence.test, *getattr(sentence.test, "tests", ()), *(moment.scopes if moment else ())]
    certain += [scope for clause in sentence.clauses if not clause.duration for scope in clause.scopes]
    if any(isinstance(test, Attacking | OnAttacks | Defending) for test in certain):
        attacks = not any(isinstance(test, Defending) for test in certain)
    for first, second in pairwise(words) if attacks is not None else ():
        if (first.kind, second.kind) == ("the", "attacker" if attacks else "target"):
            raise Senseless(f"Here the {second.kind} is you. Say “you”, or “the opponent”.", (first, second))


def _parties(part: object) -> Iterator[Who]:
    for node in part.walk() if isinstance(part, Node) else ():
        if isinstance(who := getattr(node, "who", None), Who):
            yield who


def _the(kind: str, words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.kind == kind][:1]
