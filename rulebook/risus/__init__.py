"""Risus: The Anything RPG, by S. John Ross."""

from rulebook.risus.house_rules import RULES as _RULES
from rulebook.risus.scene import _hand_over

_hand_over(_RULES)
