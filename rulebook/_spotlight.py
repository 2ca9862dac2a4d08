"""What a screen for the whole room makes much of."""

from msgspec import Struct

BOXCARS = "Boxcars!"


class Turn(Struct, frozen=True):
    """One that is under way or still to come."""

    key: str
    when: str = ""  # "Shot 7", "Round 3"
    helpers: tuple[str, ...] = ()  # who take it with them
    round: int = 0  # or sequence, which tells it from their next


class Fanfare(Struct, frozen=True):
    title: str
    who: str  # whose dice they were
    is_grim: bool = False
