"""Sentences whose effect has nothing to act on at their moment."""

from rulebook.feng_shui._circumstances import CHASE_POINT, CONDITION_POINT, WOUND
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui._sentences.effects import (
    ActNext,
    FreeAttack,
    GetBoost,
    Reroll,
    ShiftShots,
    TakeTheHit,
    WoundChange,
    WoundScale,
)
from rulebook.feng_shui._sentences.number_words import Number, NumberChange, Step
from rulebook.sentences._grammar import Senseless
from rulebook.sentences._moments import (
    FIGHT_ENDS,
    FIGHT_STARTS,
    IS_ATTACKED,
    ROUND_STARTS,
    SESSION_STARTS,
    TAKES_DAMAGE,
)
from rulebook.sentences._tree import DICE, Change, Clause, Kind, Sentence, Who, needs

_HARMLESS = {*moments.RESULTS, moments.DROPS_A_MOOK} - {moments.HITS, moments.IS_HIT, moments.RAMS, moments.IS_RAMMED}
_UNITS_IN_HAND = {  # where it is certain what is about to be harmed
    **dict.fromkeys((IS_ATTACKED, moments.IS_HIT), (WOUND,)),
    **dict.fromkeys((moments.RAMS, moments.IS_RAMMED), (CHASE_POINT, CONDITION_POINT)),
    **{occasion: (unit,) for unit, occasion in moments.TAKING.items()},
}
_OF_A_FIGHT = (ShiftShots, ActNext, GetBoost, FreeAttack)
_AFTER_THE_FIGHT = (FIGHT_ENDS, moments.PASSES_DEATH_CHECK, moments.FAILS_DEATH_CHECK)


def check_events(sentence: Sentence) -> None:
    """Raises Senseless."""
    for clause in sentence.find(Clause):
        is_own = any(clause is each for each in sentence.clauses)  # or else it follows a check
        _check_timing(sentence, clause)
        if isinstance(scale := clause.effect, WoundScale) and scale.step is not Step.CAP and scale.amount != 2:
            raise Senseless("There is no number here for that to change.")
        if isinstance(clause.effect, Reroll):
            _check_reroll(sentence, is_own)
        elif isinstance(clause.effect, TakeTheHit):
            _check_shield(sentence, clause, is_own)
        elif isinstance(clause.effect, Change) and clause.is_for_this_roll and is_own:
            _check_change(sentence, clause, clause.effect)


def _check_timing(sentence: Sentence, clause: Clause) -> None:
    occasion = sentence.moment and sentence.moment.occasion
    lasts_a_fight = clause.duration and clause.duration.until._needs_a_fight
    if occasion in _AFTER_THE_FIGHT and (lasts_a_fight or isinstance(clause.effect, _OF_A_FIGHT)):
        raise Senseless("The fight is over by then, and its shots, attacks and effects end with it.")
    if occasion in (ROUND_STARTS, FIGHT_STARTS, SESSION_STARTS) and isinstance(clause.effect, ActNext):
        raise Senseless("Nobody has a shot yet. To act sooner, say “gain 3 shots”.")


def _check_reroll(sentence: Sentence, is_own: bool) -> None:
    is_tested = sentence.kind is Kind.STANDING and needs(sentence.test) & DICE
    if not (is_own and (sentence.moment.occasion in moments.RESULTS if sentence.moment else is_tested)):
        raise Senseless("Say which result is rerolled: start with “when you miss” or “when you fail a check”.")


def _check_shield(sentence: Sentence, clause: Clause, is_own: bool) -> None:
    moment = sentence.moment
    takers = (Who.ALLY, Who.MOOKS) if moment and moment.who is Who.YOU else (Who.YOU,)
    if not (is_own and moment and moment.occasion in (moments.IS_HIT, TAKES_DAMAGE) and moment.who is not Who.ENEMY):
        raise Senseless("There is no hit to take. Start with “when an ally is hit”.")
    if clause.who not in takers:
        raise Senseless("Say “when an ally is hit, take the hit instead” or “when you are hit, an ally takes” it.")


def _check_change(sentence: Sentence, clause: Clause, change: Change) -> None:
    moment = sentence.moment
    if moment is None:
        return
    is_cost = isinstance(change, NumberChange) and change.of.number is Number.SHOT_COST
    if moment.occasion in _HARMLESS and not (is_cost and moment.occasion.attacks is not None):
        if isinstance(change, WoundChange):
            raise _nothing_in_hand(change)
        raise Senseless(f"By then it is too late to {change.says(Who.YOU)}. Add “on your next attack”.")
    if isinstance(change, WoundChange) and change.unit not in _UNITS_IN_HAND.get(moment.occasion, (change.unit,)):
        raise _nothing_in_hand(change)
    attacks = False if moment.occasion in moments.UNIT_TAKEN else moment.occasion.attacks
    if isinstance(change, WoundChange) and attacks is not None:
        is_attacker, units = attacks != (clause.who is Who.OPPONENT), change.units
        if change.is_dealt and not is_attacker:
            raise Senseless(
                f"Only the attacker deals {units} then. To strike back, say “the opponent takes 3 {units}”."
            )
        if is_attacker and not change.is_dealt:
            raise Senseless(f"Only the target takes {units} then. Say how long it lasts, or “take 3 {units}”.")


def _nothing_in_hand(change: WoundChange) -> Senseless:
    units = change.units
    return Senseless(f"No {units} are in hand then. For harm of its own, say “the opponent takes 3 {units}”.")
