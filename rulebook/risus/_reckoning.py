"""What the log's facts amount to, for those who tell of them."""

from rulebook.changes import Change, _rise
from rulebook.lines import counted
from rulebook.story import Spent, _spent_in_all

_ONE = {"Lucky Shots": "Lucky Shot", "Questing Dice": "Questing Die", "Easings": "Easing"}


def cost(changes: list[Change], spent: list[Spent]) -> list[str]:
    dice, totals = -_rise(changes, "current", "health"), _spent_in_all(spent)
    del totals["Pumped dice"]  # they are among the dice that were lost
    paid = [counted(amount, _ONE.get(name, name), name) for name, amount in totals.items()]
    return [counted(dice, "die", "dice")] * (dice > 0) + paid
