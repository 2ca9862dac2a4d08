"""Reminders that are due as an attack is declared. After the dice they would come too late to act on."""

from collections.abc import Iterable, Iterator

from rulebook.feng_shui._circumstances import Circumstances
from rulebook.sentences._dues import Due
from rulebook.sentences._events import Remind
from rulebook.sentences._tree import DICE, Kind, needs
from rulebook.viewer import Viewer


def reminders_in(rolls: Iterable[Circumstances], viewer: Viewer) -> tuple[str, ...]:
    """For a form or a question that comes before these rolls. Each is for its owner and the GM."""
    dues = (due for roll in rolls if roll.rules for bearing in roll.rules.bearings for due in bearing.dues)
    return tuple(dict.fromkeys(text for due in dues if viewer.plays(due.at.you) for text in _texts(due)))


def _texts(due: Due) -> Iterator[str]:
    sentence = due.held.sentence
    is_early = not (sentence.moment.occasion.known & DICE if sentence.moment else needs(sentence) & DICE)
    if is_early and due.test is True and sentence.kind in (Kind.STANDING, Kind.TRIGGER):
        yield from (f"{due.at.sheet.name}: {c.effect.text}" for c in due.clauses if isinstance(c.effect, Remind))
