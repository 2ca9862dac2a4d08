"""How the packages below `encounters` tell it of a change that a fight must follow."""

from django.dispatch import Signal

# A sheet, the cast or the rules changed, and not by an action. Sent inside `writing`, with `log`
# and, if it was the worded rules, with those from `before`.
edited = Signal()
