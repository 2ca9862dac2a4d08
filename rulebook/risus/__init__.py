"""Risus: The Anything RPG, by S. John Ross."""

from rulebook.risus._sentences.rule import with_sentences as _with_sentences
from rulebook.risus.house_rules import RULES as _RULES
from rulebook.risus.scene import _hand_over

_hand_over(_RULES, _with_sentences)
