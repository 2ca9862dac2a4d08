"""What healing a character and repairing a vehicle share."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rulebook import limits
from rulebook.feng_shui.actions.deed import Deed


class Tending(Deed, kw_only=True, frozen=True):
    """A check with no difficulty, whose result comes off its target's damage."""

    TOPIC: ClassVar[str] = "recovery"

    target: str = ""
    skill: limits.ShortText = ""
    value: limits.Count | None = None
    modifier: limits.Signed = 0
    fortune: bool = False
    late_fortune: bool = False

    def aimed_at(self) -> tuple[str, ...]:
        return (self.target,)

    def rescued(self, key: str) -> Self | None:
        return replace(self, late_fortune=True)
