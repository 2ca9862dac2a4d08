"""How a careful player uses worded rules in self-play: which reactions to take, and which buttons to press."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from rulebook._tactics import Strengths, Tactics
from rulebook.play import Question, Reply
from rulebook.sentences._actions import UseRule, _candidates, button_due
from rulebook.sentences._asking import USE, Picked, Reaction
from rulebook.sentences._dues import Due, Payment, bill, reached
from rulebook.sentences._events import GoDown, Remind
from rulebook.sentences._firing import effect_key
from rulebook.sentences._predicates import Tick
from rulebook.sentences._situation import situation_of
from rulebook.sentences._tree import Clause, Kind, Node, Sentence, Who
from rulebook.table import AnyTable

if TYPE_CHECKING:
    from rulebook.game import Game

FIT = 0.7  # the strength that someone needs to risk harm for a rule, and below which they are worth healing


class WordedTactics(Tactics):
    """An offer is taken to be worth its price, unless it harms someone who can't spare it or would be wasted."""

    HARMS: ClassVar[tuple[type[Node], ...]] = ()  # the game's costs and effects that hurt whoever has them
    HEALS: ClassVar[tuple[type[Node], ...]] = ()

    def __init__(self, game: "Game", careful: frozenset[str]) -> None:
        super().__init__(game, careful)
        self._pressed: set[tuple[str, str, int]] = set()

    def begin(self) -> None:
        self._pressed.clear()

    def reply(self, question: Question[Any], strengths: Strengths) -> Reply:
        key, about = question._about
        if key in self.careful and isinstance(question.draft, Picked):
            return Picked(who=weakest(about, strengths))
        if key in self.careful and isinstance(question.draft, Reaction):
            chosen = tuple(due.label for due in self._affordable(about, strengths))
            return Reaction(choice=USE * bool(chosen), chosen=chosen)
        return super().reply(question, strengths)

    def buttons(self, table: AnyTable, key: str, strengths: Strengths) -> Iterator[UseRule]:
        """Each once a round at most, so that nobody presses one in place of fighting."""
        if not (table.rules.revision and key in self.careful):
            return
        at = situation_of(table, key)
        for held in at.sentences(_is_plain_button):
            name = (key, held.id, at.round)
            due = None if name in self._pressed else button_due(held, at)
            if due and bill(due) is not None and due.would_change() and self.is_bearable(due, strengths):
                target = weakest(_candidates(due), strengths)
                if any(self._is_of_use(due, clause, target, strengths) for clause in due.clauses):
                    self._pressed.add(name)
                    yield UseRule(who=key, sentence=held.version, target=target)

    def is_bearable(self, due: Due, strengths: Strengths) -> bool:
        own = (clause.effect for clause in due.clauses if clause.who in (Who.YOU, Who.EVERYONE))
        prices = (*own, *due.held.sentence.costs)
        if any(isinstance(price, GoDown) for price in prices):
            return False
        return strengths.get(due.at.you, 0) >= FIT or not any(isinstance(price, self.HARMS) for price in prices)

    def _affordable(self, dues: list[Due], strengths: Strengths) -> Iterator[Due]:
        owed: list[Payment] = []
        for due in dues:
            if self.is_bearable(due, strengths) and (payments := bill(due, owed)) is not None:
                owed += payments
                yield due

    def _is_of_use(self, due: Due, clause: Clause, target: str, strengths: Strengths) -> bool:
        keys = [target] if target and (clause.who.is_chosen or clause.who is Who.OPPONENT) else reached(due.at, clause)
        if clause.duration:
            name = effect_key(due.at.you, due.held, clause)
            return any(all(effect.key != name for effect in due.at.effects(key)) for key in keys)
        if isinstance(clause.effect, self.HEALS):
            return any(strengths.get(key, 1) < FIT for key in keys)
        return not isinstance(clause.effect, Remind)


def weakest(keys: list[str], strengths: Strengths) -> str:
    return min(keys, key=lambda key: strengths.get(key) or 1, default="")


def is_chip(sentence: Sentence) -> bool:
    return sentence.kind is Kind.CHIP


def _is_plain_button(sentence: Sentence) -> bool:
    """Pressing a button says that its boxes are ticked, which only the table can know."""
    return sentence.kind is Kind.BUTTON and not sentence.find(Tick)
