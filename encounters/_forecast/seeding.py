from random import Random

from rulebook.dice import Dice, DrawnDice


def dice_for(seed: int, fight: int) -> Dice:
    """Each fight has dice of its own, so that it doesn't matter which process plays it."""
    return DrawnDice(Random(f"{seed} {fight}").randrange)
