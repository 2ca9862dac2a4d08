"""A rule changes the game through the hooks that it inherits, and overrides only those that it needs.

Rules run in the order of `house_rules.RULES`. A hook that takes `so_far` gets the answer of the base game and
the rules before it, and returns that or a new one.
"""

from typing import ClassVar

from rulebook.action import Action
from rulebook.refusal import Refusal
from rulebook.risus._hooks.pages import PageHooks
from rulebook.risus._hooks.rolls import Option as Option
from rulebook.risus._hooks.rolls import RollHooks
from rulebook.risus._hooks.sheets import Allowance as Allowance
from rulebook.risus._hooks.sheets import SheetHooks
from rulebook.rules import Rules, Switch


class Rule(RollHooks, SheetHooks, PageHooks):
    switch: ClassVar[Switch]
    actions: ClassVar[tuple[type[Action], ...]] = ()


def up_to(most: int) -> tuple[tuple[int, str], ...]:
    """The choices of how many dice to add."""
    return ((0, "None"), *((dice, f"+{dice}") for dice in range(1, most + 1)))


def require(switch: Switch, rules: Rules, field: str = "") -> None:
    if not switch.is_on(rules):
        raise Refusal(f"The rule “{switch.name}” is off in this campaign.", field)
