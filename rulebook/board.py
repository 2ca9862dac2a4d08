"""The table as a page shows it: cards, the track, and the buttons that the rules offer."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING

from msgspec import Struct, json

from rulebook.action import Action
from rulebook.changes import Holder
from rulebook.lines import Line

if TYPE_CHECKING:
    from rulebook._road import Road


class Tone(StrEnum):
    PLAIN = ""
    GOOD = "good"
    WARN = "warn"
    BAD = "bad"
    TURN = "turn"


class Offer(Struct, frozen=True):
    """A button. It opens the action's form, or with `at_once` sends it, or with `amends` amends the last roll."""

    label: str
    action: Action
    at_once: bool = False
    amends: bool = False
    note: str = ""
    hotkey: str = ""  # one letter; the page keeps a, d, h, j, k, l, m, n, u, x, y and the digits

    def __hash__(self) -> int:
        # An action may hold dicts, which have no hash. By its label alone, every table's "Attack" would collide.
        return hash((self.label, json.encode(self.action, order="deterministic")))


class Ref(Struct, frozen=True):
    """The address of a play value. `item` is a key within a dict."""

    holder: Holder
    key: str
    field: str
    part: str = ""
    item: str = ""
    start: int = 0  # what an item counts as until it is first set

    def __str__(self) -> str:
        return "/".join((self.holder, self.key, self.field, self.part, self.item))


class Value(Struct, frozen=True):
    """A play value that the GM may correct: a number from `low` to `high`, or one of `options`."""

    ref: Ref
    label: str
    low: int = 0
    high: int = 9_999
    options: tuple[tuple[str | bool, str], ...] = ()  # (value, label)


class Badge(Struct, frozen=True):
    text: str
    tone: Tone = Tone.PLAIN
    ref: Ref | None = None  # clicking it corrects this value
    brief: bool = False  # as a card's tag, it stays in view when the card is folded, as warnings always do


class Gauge(Struct, frozen=True):
    """So many of so many: squares, or with `bar` a bar. `extra` squares are temporary."""

    filled: int
    size: int
    extra: int = 0
    bar: bool = False


class Row(Struct, frozen=True):
    label: str
    note: str = ""
    pick: str = ""  # clicking the label passes this to the draft's `picked`
    selected: bool = False
    muted: bool = False
    gauge: Gauge | None = None
    status: Badge | None = None
    ref: Ref | None = None  # clicking the gauge corrects this value
    offers: tuple[Offer, ...] = ()
    brief: bool = False  # stays in view when the card is folded


class Card(Struct, frozen=True):
    """A character. In a crowded fight, all but the actor and targets fold to the name, badges and brief rows."""

    key: str
    name: str
    badges: tuple[Badge, ...] = ()  # beside the name: the turn, a state
    summary: str = ""  # one line of numbers, on an open card
    rows: tuple[Row, ...] = ()
    tags: tuple[Badge, ...] = ()  # under the rows: resources, effects. The page adds counters and conditions.
    pick: str = ""  # clicking the name passes this to the draft's `picked`
    note: str = ""  # the chance against this target
    acting: bool = False
    targeted: bool = False
    out: bool = False
    offers: tuple[Offer, ...] = ()  # on an open card
    pick_as_actor: str = ""  # where the name picks a target and there is no track to pick the actor from


class Token(Struct, frozen=True):
    key: str
    label: str
    pick: str = ""


class Slot(Struct, frozen=True):
    label: str
    tokens: tuple[Token, ...] = ()
    current: bool = False
    passed: bool = False
    note: str = ""


class Notice(Struct, frozen=True):
    """Something waiting for a decision that doesn't hold up play."""

    text: Line
    offers: tuple[Offer, ...] = ()


class Board(Struct, frozen=True):
    cards: tuple[Card, ...]  # of `table.present()`, and then of any vehicles
    badges: tuple[Badge, ...] = ()  # beside the fight's name: "Round 3"
    track: tuple[Slot, ...] = ()
    tabs: tuple[Offer, ...] = ()  # above the form; the one of the draft's kind is marked
    tools: tuple[Offer, ...] = ()  # in the toolbar. The page adds undo, foes, order, start, pause and end.
    notices: tuple[Notice, ...] = ()
    turn: str = ""  # whose turn it is
    road: "Road | None" = None  # only in a chase


def find_value(values: Iterable[Value], ref: str) -> Value | None:
    return next((value for value in values if str(value.ref) == ref), None)
