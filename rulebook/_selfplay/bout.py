"""One fight that plays itself. The rules are the table's own; only what nobody would read is left out."""

from typing import Any, TypeVar, cast

from rulebook._tactics import Tactics
from rulebook.action import Action
from rulebook.dice import Dice, Throw, Thrown
from rulebook.game import Game
from rulebook.lines import Line, Named, Sayable
from rulebook.play import Play, Progress, Question, R
from rulebook.refusal import Refusal
from rulebook.story import Story
from rulebook.table import AnyTable, Piece, Sheet

P = TypeVar("P", bound=Piece)


class Bout:
    """Actions change `table` itself. `_before` trails it by one action, and only what has changed is copied."""

    def __init__(self, game: Game, table: AnyTable, tactics: Tactics, dice: Dice) -> None:
        self.game, self.tactics, self.dice = game, tactics, dice
        self.table, self._before = table.copy(), table.copy()
        self.strengths = {key: game.strength(table, key) for key in table.present()}
        self.actions = 0

    def take_turn(self) -> tuple[Action, Story] | None:
        """None if nothing that the tactics can think of is allowed."""
        for action in self.tactics.actions(self._before, self.strengths):
            try:
                return action, self.play(action)
            except Refusal:
                continue
        return None

    def play(self, action: Action) -> Story:
        """The story has facts, such as what was spent, and no words. A Refusal leaves the table as it was."""
        play = _Unheard(self)
        try:
            action.resolve(play)
            self.game._after_action(play)
        except Refusal:
            self.table = self._before.copy()
            raise
        self.actions += 1
        self._catch_up()
        return play.story

    def _catch_up(self) -> None:
        table, before = self.table, self._before
        changed = _copy_changes(table.sheets, before.sheets)
        _copy_changes(table.fighters, before.fighters)
        if table.fight and table.fight != before.fight:
            before.fight = table.fight.copy()
        if table.party != before.party:
            before.party, changed = table.party.copy(), list(table.sheets)
        known, strength = self.strengths, self.game.strength
        self.strengths = {
            key: strength(table, key) if key in changed or key not in known else known[key] for key in table.present()
        }


def _copy_changes(pieces: dict[str, P], copies: dict[str, P]) -> list[str]:
    changed = [key for key, piece in pieces.items() if piece != copies[key]]
    for key in changed:
        copies[key] = pieces[key].copy()
    return changed


class _Untold(Story):
    def tell(self, pattern: str, *values: Sayable) -> None:
        pass

    def explain(self, line: Line | str, about: list[Named] | None = None) -> None:
        pass


class _Unheard(Play[Any, Any, Any]):
    """Its questions are answered on the spot, so an action is resolved only once."""

    _is_heard = False

    def __init__(self, bout: Bout) -> None:
        self._bout = bout
        self._open(bout.game, bout._before, bout.table, bout.dice, Progress(str(bout.actions)))
        self.story = _Untold()

    def throw(self, *throws: Throw) -> list[Thrown]:
        thrown, prefix = self.progress.thrown, self._prefix
        for throw in throws:
            if prefix + throw.id not in thrown:
                thrown[prefix + throw.id] = throw.roll(self._dice, None)
        return [thrown[prefix + throw.id] for throw in throws]

    def ask(self, question: Question[R]) -> R:
        return cast(R, self._bout.tactics.reply(question, self._bout.strengths))

    def _enlist(self, *keys: str) -> None:
        pass

    def _close_cast_to_the_hidden(self) -> None:
        pass

    def _would_amend(self, sheet: Sheet, chance: float) -> bool:
        return self._bout.tactics.would_amend(sheet, chance)

    def _untouched(self) -> dict[str, bool]:
        sheets, before = self.table.sheets, self.before.sheets
        if not self._bout.actions or self.table.party != self.before.party:
            return {}
        return {key: not left for key, left in self._bout.strengths.items() if sheets[key] == before[key]}
