"""The one interface through which shared code reaches a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from rulebook._fight_rules import ChangeFightRules
from rulebook._listing import Listing
from rulebook._spotlight import Fanfare, Turn
from rulebook._tactics import Measures, Tactics
from rulebook._written import WrittenCheck
from rulebook.action import Action
from rulebook.board import Board, Offer, Value
from rulebook.changes import Change
from rulebook.controls import Group
from rulebook.corrections import Correct, Label
from rulebook.example import Example
from rulebook.fights import Arrange, Conceal, Join, Leave, Pause, Start
from rulebook.lines import Line
from rulebook.play import AnyPlay
from rulebook.rules import Catalogue, Rules
from rulebook.story import Roll, Spent, Story
from rulebook.table import AnyTable, Fight, Fighter, Sheet, Shelf, _Step
from rulebook.viewer import Viewer

if TYPE_CHECKING:
    from rulebook.sentences._language import Language


class Section(Struct, frozen=True):
    """A titled part of the sheet editor. With `is_list`, each group is one item and the last is blank."""

    title: str
    groups: tuple[Group, ...]
    help: str = ""
    is_list: bool = False


class Appraisal(Struct, frozen=True):
    budget: str = ""  # "9 of 10 dice"
    warnings: tuple[str, ...] = ()


class Game(ABC):
    """Methods that take a sheet type it as Any, so that each game can name its own."""

    id: ClassVar[str]
    name: ClassVar[str]
    credit: ClassVar[str]
    foe_example: ClassVar[str]  # a foe in one line
    _check_example: ClassVar[str] = ""  # a check as an adventure would write it
    catalogue: ClassVar[Catalogue]
    language: ClassVar["Language | None"] = None  # in which a GM words rules of their own
    _listings: ClassVar[tuple[Listing, ...]] = ()  # the lists on a sheet that the library can fill
    _harm_unit: ClassVar[tuple[str, str]] = ("point", "points")  # of a hit, for one and for many
    _tactics: ClassVar[type[Tactics]] = Tactics
    _measures: ClassVar[Measures] = Measures()
    examples: ClassVar[tuple[Example, ...]] = ()
    sheet_type: ClassVar[type[Sheet]]
    sidekick_field: ClassVar[str] = ""  # the sheet's field that names the hero whose player plays it too
    has_vehicles: ClassVar[bool] = False
    fighter_type: ClassVar[type[Fighter]]
    fight_type: ClassVar[type[Fight]]
    own_actions: ClassVar[tuple[type[Action], ...]]  # among them, a subclass of `fights.End`

    @cached_property
    def actions(self) -> dict[str, type[Action]]:
        shared: tuple[type[Action], ...] = (Arrange, Conceal, Correct, Join, Label, Leave, Pause, Start)
        worded = (ChangeFightRules,) if self.language else ()
        return {action.KIND: action for action in (*shared, *worded, *self.own_actions)}

    # Sheets

    @abstractmethod
    def blank_sheet(self, key: str, shelf: Shelf, rules: Rules) -> Sheet: ...

    def _blank_vehicle(self, key: str, shelf: Shelf) -> Sheet:
        """Only for a game that `has_vehicles`."""
        raise NotImplementedError

    @abstractmethod
    def sheet_form(self, sheet: Any, rules: Rules, new_key: Callable[[], str]) -> list[Section]:
        """The editor's controls, but for the name. Other fields keep their values. A blank name removes an item."""

    @abstractmethod
    def revise(self, old: Any | None, new: Any, rules: Rules) -> Sheet:
        """An edited sheet made whole: a new one is unharmed, and damage stays within its ratings. Raises Refusal."""

    @abstractmethod
    def appraise(self, sheet: Any, rules: Rules) -> Appraisal: ...

    @abstractmethod
    def fresh(self, sheet: Any) -> Sheet:
        """A copy, healed and refilled."""

    @abstractmethod
    def summary(self, sheet: Any, rules: Rules) -> str:
        """One line for lists."""

    @abstractmethod
    def facts(self, sheet: Any, rules: Rules) -> list[tuple[str, str]]:
        """What a full sheet shows beside its card, as (label, text)."""

    def _cues(self, sheet: Any) -> list[tuple[str, str]]:
        """The few facts that are worth having beside the form while this character rolls. Blank ones aren't shown."""
        return []

    def _gains(self, old: Any, new: Any) -> list[tuple[str, tuple[_Step, ...]]]:
        """What an edit gives a hero, in words and in steps, where heroes advance by choice and not by dice."""
        return []

    def _inferred(self, sheet: Any, rules: Rules) -> list[str]:
        """What the rules make of a pasted sheet that it doesn't say itself."""
        return []

    # Pages

    @abstractmethod
    def default_action(self, table: AnyTable, viewer: Viewer, last: Action | None) -> Action:
        """The draft that the form starts with, settled. `last` is what this page has just sent."""

    @abstractmethod
    def board(self, table: AnyTable, draft: Action | None, viewer: Viewer) -> Board:
        """With no draft (a replay, a shared sheet, a fight that isn't running) nothing can be picked or sent."""

    def _turns(self, table: AnyTable) -> list[Turn]:
        """Of a running fight, from the present one on. Nobody comes twice."""
        return []

    def _fanfares(self, sentence: Line, rolls: Sequence[Roll], details: Sequence[Line]) -> list[Fanfare]:
        """For a log entry, from no more of it than its reader may see. The rarest comes first."""
        return []

    @abstractmethod
    def menu(self, table: AnyTable, key: str, viewer: Viewer) -> list[Offer]:
        """Rarer things to do with one character: heal, advance, drop out."""

    @abstractmethod
    def values(self, table: AnyTable, key: str) -> list[Value]:
        """The play values that the GM may correct, of a character or, given its key, of the fight."""

    def _checks_in(self, text: str) -> Iterable[WrittenCheck]:
        """Those that a paragraph of an adventure asks for, in order."""
        return ()

    def follow_ups(self, table: AnyTable, action: Action, story: Story, viewer: Viewer) -> list[Offer]:
        """Buttons on the newest log entry."""
        return []

    @abstractmethod
    def refill(self, table: AnyTable) -> Offer | None:
        """What a new game session restores, if anyone is short of it. Its action's KIND is "refill"."""

    @abstractmethod
    def strength(self, table: AnyTable, key: str) -> float:
        """From 1, unharmed, to 0, out of the fight."""

    def _is_defeat(self, change: Change) -> bool:
        """Whether this change puts someone out. Only for a game that has defeats which its stories don't list."""
        return False

    def _cost(self, changes: list[Change], spent: list[Spent]) -> list[str]:
        """What one character's changes and spending come to, as in "12 wounds"."""
        return []

    def _after_action(self, play: AnyPlay) -> None:  # noqa: B027
        """Whatever the action was."""

    # Fights. The shared action has already made its own change and told the story.

    @abstractmethod
    def on_start(self, play: AnyPlay) -> None: ...

    @abstractmethod
    def on_join(self, play: AnyPlay, keys: list[str]) -> None:
        """Late arrivals in a fight that has started. They don't change whose turn it is."""

    @abstractmethod
    def on_leave(self, play: AnyPlay, key: str) -> None: ...

    @abstractmethod
    def on_adjust(self, play: AnyPlay, key: str) -> None:
        """After a correction to `key`, or a new order (""), in or out of a fight: mend turn, teams and who is down."""
