"""Using up the effects that last until the next roll or the next attack."""

from rulebook._effects import TimedEffect, Until
from rulebook.feng_shui._circumstances import RollKind
from rulebook.feng_shui._sentences.effects import WoundChange
from rulebook.feng_shui._sentences.number_words import RollChange
from rulebook.feng_shui._sentences.situation import FengShuiSituation


def use_up(at: FengShuiSituation) -> None:
    """A roll uses up only what it could have used: "+2 Defense" waits to be attacked, and "+2 attack" to attack."""
    at.end_effects(at.you, lambda effect: _is_used(at, effect))


def _is_used(at: FengShuiSituation, effect: TimedEffect) -> bool:
    roll = at.circumstances
    if not (effect.until is Until.NEXT_ROLL or (effect.until is Until.NEXT_ATTACK and roll.kind is RollKind.ATTACK)):
        return False
    left = at.wording.left_by(effect)
    change = left.sentence.clauses[0].effect if left else None
    if isinstance(change, WoundChange):
        return change.unit in roll.units and change.is_dealt != roll.defending
    if isinstance(change, RollChange):
        is_spared = roll.defending and roll.is_at_vehicles  # the attack is on what they drive
        is_met = effect.until is Until.NEXT_ATTACK and change.is_defensive == roll.defending and not is_spared
        return change.bears_on(roll) or is_met
    return not roll.defending
