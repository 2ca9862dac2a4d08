"""A ready-made campaign, for a first look and for `boxcars serve --demo`."""

from collections.abc import Callable
from dataclasses import dataclass

from rulebook._worded import WordedRule
from rulebook.action import Action
from rulebook.table import AnyTable, Sheet


@dataclass(frozen=True)
class ExampleCharacter:
    """Its keys are only labels, and its sheet goes through `revise`, which makes it unharmed."""

    sheet: Sheet
    description: str = ""


@dataclass(frozen=True)
class ExampleFight:
    """The whole party against foes from the bestiary, given by key. A key may come more than once."""

    name: str
    notes: str
    foes: tuple[str, ...]
    reinforcements: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()  # the keys of the worded rules that hold in it


@dataclass(frozen=True)
class _Encore:
    """A second prepared fight, which brings characters of its own. Those of the party join the heroes in it."""

    fight: ExampleFight
    characters: tuple[ExampleCharacter, ...]
    opening: Callable[[AnyTable], Action]  # what sets it up, once everyone is in it


@dataclass(frozen=True)
class Example:
    id: str
    name: str
    pitch: str
    preset: str
    characters: tuple[ExampleCharacter, ...]
    ready_fight: ExampleFight
    # A past game session: its opening note, then this fight, played to its end by the default actions.
    past_title: str
    past_note: str
    past_fight: ExampleFight
    # They come into force after that session, so that changing one doesn't change how its dice fall.
    _worded_rules: tuple[WordedRule, ...] = ()
    _encore: _Encore | None = None
    _pages: tuple[str, ...] = ()  # of the notebook
