"""What every game needs to show a rule at a table of nobody's campaign: in the editor's odds, and in "Try it"."""

from collections.abc import Container, Iterable, Iterator
from typing import Any, NamedTuple

from msgspec import structs

from rulebook._effects import TimedEffect, Until
from rulebook.action import Action
from rulebook.dice import Dice
from rulebook.game import Game
from rulebook.lines import percent
from rulebook.play import Asked, Progress, Question, Reply, Result, answered, resolve
from rulebook.refusal import Refusal
from rulebook.sentences._asking import USE, Reaction, Ticked
from rulebook.sentences._language import Reading
from rulebook.sentences._predicates import All, Not
from rulebook.sentences._showing import Shift
from rulebook.sentences._situation import Situation
from rulebook.sentences._tree import Change, Clause, Kind, Sentence, Test, Truth
from rulebook.story import Story
from rulebook.table import AnyTable
from rulebook.viewer import GM

MOST_SENTENCES = 4  # that are tried in turn, since the odds are worked out as the GM types
SAME = 1e-9


class Compared(NamedTuple):
    """One figure without the rule and with it."""

    label: str
    before: float
    after: float
    is_chance: bool = True

    @property
    def shift(self) -> float:
        return abs(self.after - self.before)

    def shown(self) -> Shift:
        """With as many places as it takes to tell the two apart."""
        pair = (self.before, self.after)
        if not self.is_chance and all(isinstance(value, int) for value in pair):
            before, after = map(str, pair)
        elif not self.is_chance:
            before, after = (f"{value:.{2 if self.shift >= 0.01 else 4}f}" for value in pair)
        elif self.shift >= 0.02:
            before, after = map(percent, pair)
        else:
            before, after = (f"{value:.2%}" if 1e-4 < value < 1 - 1e-4 else percent(value) for value in pair)
        return Shift(self.label, before, after)


def sentences_of(reading: Reading) -> list[Sentence]:
    """At least one, though it may be empty."""
    return [each.tree for each in reading.statements if isinstance(each.tree, Sentence)] or [Sentence(())]


def simple_tests(test: Truth, wanted: bool = True) -> Iterator[tuple[Test, bool]]:
    """Each, and which way it must come out for the whole to come out as wanted."""
    if isinstance(test, Not):
        yield from simple_tests(test.test, not wanted)
    elif isinstance(test, All):
        yield from (pair for each in test.tests for pair in simple_tests(each, wanted))
    elif isinstance(test, Test):
        yield test, wanted


def lasting_changes(sentence: Sentence, at: Situation) -> Iterator[tuple[Clause, TimedEffect]]:
    """The effects that it would leave, where their size is known before any dice. `at` is its owner's."""
    said = next((held.text for held in at.sentences() if held.sentence == sentence), "")
    for clause in () if sentence.kind is Kind.CHIP else sentence.clauses:
        change = clause.effect.given(at)
        if clause.duration and isinstance(change, Change) and isinstance(change.amount, int | None):
            size, key = 0 if change.amount is None else change.size, f"supposed-{clause.number}"
            yield clause, TimedEffect(key, "", change=size, until=Until.REMOVED, sentence=said, clause=clause.number)


def play_out(
    story: Story, game: Game, table: AnyTable, actions: Iterable[Action], dice: Dice, unticked: Container[str] = ()
) -> Story:
    """Plays the actions one after another, and adds them all to `story`."""
    for action in actions:
        try:
            result = _played_willingly(game, table, action, dice, unticked)
        except Refusal as refusal:  # the rule has put someone out, or can't be paid for here
            story.tell("{}", refusal.line)
            break
        table = result.table
        story.tell("{}", result.story.sentence)
        story.rolls += result.story.rolls
        story.details += result.story.details
        story.defeated += result.story.defeated
    return story


def _played_willingly(game: Game, table: AnyTable, action: Action, dice: Dice, unticked: Container[str]) -> Result:
    progress = Progress()
    while True:
        try:
            return resolve(game, table, action, dice, progress)
        except Asked as asked:
            progress = answered(asked.progress, asked.question.id, _yes(asked.question, unticked))


def _yes(question: Question[Any], unticked: Container[str]) -> Reply:
    """A rule's boxes are ticked and its first reaction is taken. Other questions keep their usual answer."""
    draft: Reply = question.draft
    controls = (control for group in question.panel(draft, GM).groups for control in group.controls)
    chips = tuple(choice.value for each in controls if each.name in ("chosen", "ticks") for choice in each.choices)
    if isinstance(draft, Reaction):
        return structs.replace(draft, choice=USE, chosen=chips[:1])
    return Ticked(ticks=tuple(each for each in chips if each not in unticked)) if isinstance(draft, Ticked) else draft
