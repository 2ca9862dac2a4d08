"""Apart from the rest of a chase, since a fighter stores one."""

from enum import StrEnum


class Stop(StrEnum):
    """How a vehicle's chase has ended."""

    MOVING = ""
    CRASHED = "crashed"
    BOXED_IN = "boxed in"
    SHAKEN_OFF = "shaken off"
