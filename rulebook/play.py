"""Resolving an action: its dice, its questions, and the result.

An action that needs an answer stops with `Asked`. It is later resolved again from the start, with the
faces and answers so far, so `resolve` must depend on nothing else.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, is_dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from rulebook import limits
from rulebook._readings import read_as_meant, typing_box
from rulebook.action import Action
from rulebook.changes import Change, Holder, differences
from rulebook.controls import Choice, Panel
from rulebook.dice import Dice, Pool, Throw, Thrown
from rulebook.lines import Name, Named, say
from rulebook.refusal import Refusal
from rulebook.story import Story
from rulebook.table import AnyTable, F, S, T, Table
from rulebook.viewer import Viewer

if TYPE_CHECKING:
    from rulebook.game import Game


class Reply(Struct, kw_only=True, frozen=True):
    """An answer to a question. `choice` is the button pressed, "" for the main one."""

    choice: limits.ShortText = ""


class TypedDice(Reply, kw_only=True, frozen=True):
    faces: dict[str, limits.LongText] = {}
    meant: dict[str, limits.ShortText] = {}  # the reading that was picked, where the faces have two


R = TypeVar("R", bound=Reply)


@dataclass(frozen=True)
class Question(Generic[R]):
    id: str  # unique within the action
    who: str  # the character whose player answers, or "" for the GM
    draft: R  # what the form starts with
    panel: Callable[[R, Viewer], Panel]  # drawn again as the form changes
    _about: tuple[str, Any] = ("", None)  # for self-play: whose choice it is, and what they go by


class Progress(Struct, omit_defaults=True):
    """Everything that has gone into an action besides the table."""

    seed: str = ""
    typing: tuple[str, ...] = ()  # who rolls real dice ("" is the GM)
    thrown: dict[str, Thrown] = {}
    answers: dict[str, Any] = {}
    abilities: dict[str, tuple[str, ...]] | None = None  # who had which, noted when it is stored
    _asks_all: bool = False  # even what would be taken as read. It is never stored


class Asked(Exception):
    def __init__(self, question: Question[Any], progress: Progress, cast: list[str]) -> None:
        super().__init__(question.id)
        self.question, self.progress, self.cast = question, progress, cast


@dataclass(frozen=True)
class Result:
    table: AnyTable
    story: Story
    changes: list[Change]
    progress: Progress
    cast: list[str]
    secret: bool


class Play(Generic[S, F, T]):
    """What `Action.resolve` works with. `table` is a copy, free to change; `before` stays as it was."""

    _is_heard = True  # false in self-play, where nobody reads the story or its odds

    def __init__(self, game: Game, table: Table[S, F, T], dice: Dice, progress: Progress) -> None:
        self._open(game, table, table.copy(), dice, progress)

    def _open(self, game: Game, before: Table[S, F, T], table: Table[S, F, T], dice: Dice, progress: Progress) -> None:
        self.game = game
        self.before = before
        self.table = table
        self.story = Story()
        self.secret = False  # set by actions that players mustn't hear of
        self.cast: list[str] = []
        self.progress = Progress(progress.seed, progress.typing)
        self._dice = dice
        self._earlier = progress
        self._keys_made = 0
        self._prefix = ""
        self._kept: dict[str, Any] = {}  # by rules, from one step of this action to another
        self._offstage: frozenset[str] = frozenset()

    def involve(self, *characters: Named) -> None:
        """Name who is in this, before any dice: an open question holds them up, and is cancelled if they change."""
        self._enlist(*(character.key for character in characters))

    def throw(self, *throws: Throw) -> list[Thrown]:
        """Throw these together. Those who roll real dice are asked for them, in as few questions as can be."""
        self._enlist(*(throw.who for throw in throws))
        throws = tuple(replace(t, id=self._prefix + t.id) if self._prefix and is_dataclass(t) else t for t in throws)
        for throw in throws:
            if reused := throw.reuse(self._earlier.thrown.get(throw.id)):
                self.progress.thrown[throw.id] = reused
        by_hand = [t for t in throws if t.id not in self.progress.thrown and self._is_by_hand(t)]
        if by_hand:
            self._ask_for_faces(by_hand)
        for throw in throws:
            if throw.id not in self.progress.thrown:
                self.progress.thrown[throw.id] = throw.roll(self._dice, self._earlier.thrown.get(throw.id))
        return [self.progress.thrown[throw.id] for throw in throws]

    def ask(self, question: Question[R]) -> R:
        """The reply, once there is one. The caller checks it, and a Refusal leaves the question open."""
        self._enlist(question.who)
        if self._prefix and not isinstance(question.draft, TypedDice):
            question = replace(question, id=self._prefix + question.id)
        if question.id not in self._earlier.answers:
            earlier = dict(sorted(self._earlier.thrown.items(), key=lambda item: item[1].place))
            self.progress.thrown = _numbered(earlier | self.progress.thrown)
            raise Asked(question, self.progress, self.cast)
        reply = self._earlier.answers[question.id]
        self.progress.answers[question.id] = reply
        try:
            return msgspec.convert(reply, type(question.draft))
        except msgspec.ValidationError as error:  # it was stored under other rules, or imported
            raise Refusal("An earlier answer no longer fits this roll.") from error

    def _would_ask(self, question: Question[Any]) -> bool:
        """For a question that is usually passed over."""
        return self._earlier._asks_all or self._prefix + question.id in self._earlier.answers

    def new_key(self) -> str:
        self._keys_made += 1
        return hashlib.sha256(f"{self.progress.seed}/{self._keys_made}".encode()).hexdigest()[:16]

    def _would_amend(self, sheet: S, chance: float) -> bool:
        """People amend a failed roll once it is in the log. Self-play decides here, and so resolves it once."""
        return False

    def _untouched(self) -> dict[str, bool]:
        """Those whom self-play knows this action not to have changed so far, and whether each is out."""
        return {}

    @contextmanager
    def _apart(self, name: str) -> Iterator[None]:
        """For a roll within this action, whose pools and questions mustn't be taken for the action's own."""
        outer, self._prefix = self._prefix, name
        try:
            yield
        finally:
            self._prefix = outer

    def _close_cast_to_the_hidden(self) -> None:
        """Hidden foes who aren't in this action yet stay out of its cast, and their dice are thrown for them.

        A worded rule may still reach them, and the players would notice the secrecy, or the wait, that came with it.
        """
        hidden = frozenset(key for key, fighter in self.table.fighters.items() if fighter.hidden)
        self._offstage = hidden.difference(self.cast, _named(self.story))

    def _enlist(self, *keys: str) -> None:
        new = (key for key in dict.fromkeys(keys) if key not in self.cast and key not in self._offstage)
        self.cast += [key for key in new if key in self.table.sheets]

    def _is_by_hand(self, throw: Throw) -> bool:
        splits_total = isinstance(throw, Pool) and throw._splits_total(self._earlier.thrown.get(throw.id))
        return splits_total or (throw.who in self.progress.typing and throw.who not in self._offstage)

    def _ask_for_faces(self, throws: list[Throw]) -> None:
        earlier = [self._earlier.thrown.get(throw.id) for throw in throws]
        owners = {throw.who for throw in throws}
        question_id = "dice " + " ".join(throw.id for throw in throws)

        def panel(reply: TypedDice, viewer: Viewer) -> Panel:
            groups = []
            for index, (throw, old) in enumerate(zip(throws, earlier, strict=True)):
                sheet = self.table.sheets.get(throw.who)
                text, meant = reply.faces.get(str(index), ""), reply.meant.get(str(index), "")
                groups.append(typing_box(index, sheet.name if sheet else "", throw, text, meant, old))
            headline = (say("Roll your dice and type what they show."),)
            # Under a choice of readings, this button would pass for one more.
            is_in_doubt = any(len(group.controls) > 1 for group in groups)
            buttons = () if is_in_doubt else (Choice("server", "Roll them for me"),)
            return Panel("Real dice", headline, tuple(groups), submit="Use these dice", buttons=buttons)

        reply = self.ask(Question(question_id, owners.pop() if len(owners) == 1 else "", TypedDice(), panel))
        # The faces are what is kept. An amended roll that needs more must ask again.
        del self.progress.answers[question_id]
        if reply.choice == "server":
            return
        for index, (throw, old) in enumerate(zip(throws, earlier, strict=True)):
            text, meant = reply.faces.get(str(index), ""), reply.meant.get(str(index), "")
            try:
                self.progress.thrown[throw.id] = read_as_meant(throw, text, meant, old)
            except Refusal as refusal:
                raise Refusal(refusal.line, f"faces.{index}") from refusal


AnyPlay = Play[Any, Any, Any]


def resolve(game: Game, table: AnyTable, action: Action, dice: Dice, progress: Progress | None = None) -> Result:
    """The result of an action, leaving `table` as it was. Raises Refusal or Asked."""
    play: AnyPlay = Play(game, table, dice, progress or Progress())
    action.resolve(play)
    game._after_action(play)
    play.progress.thrown = _numbered(play.progress.thrown)
    changes = differences(table, play.table)
    harmed = [change.key for change in changes if change.holder is Holder.SHEET and change.key not in play._offstage]
    cast = list(dict.fromkeys([*play.cast, *_named(play.story), *harmed]))
    return Result(play.table, play.story, changes, play.progress, cast, play.secret)


def _named(story: Story) -> list[str]:
    return [span.key for span in story.sentence if isinstance(span, Name)]


def _numbered(throws: dict[str, Thrown]) -> dict[str, Thrown]:
    return {name: msgspec.structs.replace(thrown, place=place) for place, (name, thrown) in enumerate(throws.items())}


def answered(progress: Progress, question_id: str, reply: Reply) -> Progress:
    answers = progress.answers | {question_id: msgspec.to_builtins(reply)}
    return msgspec.structs.replace(progress, answers=answers)


def for_amending(progress: Progress) -> Progress:
    """A finished roll's progress, to resolve it again with the same faces."""
    thrown = {name: msgspec.structs.replace(old, kept=len(old.faces)) for name, old in progress.thrown.items()}
    return msgspec.structs.replace(progress, thrown=thrown, _asks_all=True)
