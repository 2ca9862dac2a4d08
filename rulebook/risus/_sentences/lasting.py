"""Lasting changes that begin in time for the roll or the harm that set them off."""

from functools import lru_cache

from msgspec import structs

from rulebook._effects import Until
from rulebook.risus._sentences.words import LOSES, TIES, WINS, HarmChange
from rulebook.sentences._firing import effect_key
from rulebook.sentences._holding import Held
from rulebook.sentences._moments import ATTACKS, IS_ATTACKED, TAKES_DAMAGE
from rulebook.sentences._situation import Situation
from rulebook.sentences._tree import DICE, Change, Clause, Kind, Need, Sentence, Who, needs


def begun_in_time(held: Held, at: Situation) -> list[Clause]:
    """Its early clauses, but for those that are under way already."""

    def is_under_way(clause: Clause) -> bool:
        effects = at.effects(at.key_of(Who.YOU if clause.who is Who.TEAM else clause.who) or at.you)
        return any(effect.key == effect_key(at.you, held, clause) for effect in effects)

    return [clause for clause in early_clauses(held.sentence) if not is_under_way(clause)]


@lru_cache(maxsize=4096)
def early_clauses(sentence: Sentence) -> tuple[Clause, ...]:
    """Lasting changes to those in the roll that begin before the dice, or before the harm that they change."""
    moment = sentence.moment
    is_before_dice = sentence.kind is Kind.CHIP or (moment and moment.occasion in (ATTACKS, IS_ATTACKED))
    is_before_harm = is_before_dice or (moment and moment.occasion in (WINS, LOSES, TIES, TAKES_DAMAGE))
    rolling = (Who.THAT_ALLY, Who.THAT_ENEMY) if moment and moment.who is not Who.YOU else (Who.YOU, Who.TEAM)
    return tuple(
        structs.replace(clause, duration=None)
        for clause in sentence.clauses
        if isinstance(clause.effect, Change) and clause.who in (*rolling, Who.OPPONENT)
        if clause.duration and clause.duration.until not in (Until.NEXT_ROLL, Until.NEXT_ATTACK)
        if (is_before_harm and isinstance(clause.effect, HarmChange))
        or (is_before_dice and not (needs(sentence.test) | needs(clause.effect)) & (DICE | Need.HARM))
    )
