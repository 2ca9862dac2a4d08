"""Forms, as the rules describe them. Pages draw these and decide nothing.

A control's `name` is the path to a field of the struct that the form fills: `pump`, `attacker.pump`,
`fates.KEY` for a dict, and `cliches.KEY.rating` for a list of items. The field's type validates it.
"""

from enum import StrEnum

from msgspec import Struct

from rulebook.lines import Line
from rulebook.story import Die, Roll

ControlValue = str | int | bool | tuple[str, ...] | None


class Widget(StrEnum):
    HIDDEN = "hidden"  # carries what was picked on the cards
    BUTTONS = "buttons"  # one of a few choices, side by side
    SELECT = "select"  # one of many
    TOGGLE = "toggle"
    CHIPS = "chips"  # any of the choices
    DICE = "dice"  # any of the choices, each drawn as its die
    NUMBER = "number"
    TEXT = "text"  # its choices, if any, are suggested
    LONG_TEXT = "long_text"
    _STATEMENT = "statement"  # only to be read


class Choice(Struct, frozen=True):
    value: str
    label: str
    note: str = ""  # small print, such as the chance with this choice
    die: Die | None = None
    disabled: bool = False


class Control(Struct, frozen=True):
    widget: Widget
    name: str
    label: str = ""
    value: ControlValue = None
    choices: tuple[Choice, ...] = ()
    note: str = ""  # small print on the control, such as a chance
    help: str = ""
    placeholder: str = ""
    focus: bool = False


class Group(Struct, frozen=True):
    """Controls that flow on one line where they fit. Groups with `more` are folded under "More"."""

    controls: tuple[Control, ...]
    title: str = ""
    warning: str = ""
    more: bool = False


class Odds(Struct, frozen=True):
    chance: float | None  # None if there are too many dice to calculate
    caption: str  # "to win with 6 dice"
    tie: float = 0
    detail: str = ""

    @property
    def up_to_tie(self) -> float:
        return (self.chance or 0) + self.tie


class Panel(Struct, frozen=True):
    title: str
    headline: tuple[Line, ...] = ()
    groups: tuple[Group, ...] = ()
    odds: Odds | None = None
    warnings: tuple[str, ...] = ()
    submit: str = "Roll"  # what Enter does; a question that can only spend something has none
    blocked: str = ""  # why it can't be sent yet: "Pick a target."
    # A question's other buttons. The one pressed arrives in the reply's `choice`.
    buttons: tuple[Choice, ...] = ()
    rolls: tuple[Roll, ...] = ()  # dice that a question is about
    # Who will roll ("" for the GM). With any, the page adds narration, typed dice and secrecy.
    rollers: tuple[str, ...] = ()
    remarks: tuple[Line, ...] = ()  # beside the odds: the rules that they count


def hidden(name: str, value: ControlValue) -> Control:
    return Control(Widget.HIDDEN, name, value=value)
