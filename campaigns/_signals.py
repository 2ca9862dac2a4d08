"""How the packages below `encounters` tell it of a change that a fight must follow."""

from django.dispatch import Signal

# A sheet, the cast or the rules changed, and not by an action. Sent inside `writing`, with `log`.
edited = Signal()
