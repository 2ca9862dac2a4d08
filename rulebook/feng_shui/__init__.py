"""Feng Shui 2, by Robin D. Laws."""

# `Attack` hands itself to the actions that lead back to it, whichever of them a script imports first.
from rulebook.feng_shui.actions import attack as _attack  # noqa: F401
