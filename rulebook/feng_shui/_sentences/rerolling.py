"""Throwing a swerve again, before its result counts for anything."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulebook.feng_shui._sentences.effects import Reroll
from rulebook.feng_shui._sentences.harming import has, note_for
from rulebook.feng_shui._sentences.situation import FengShuiSituation
from rulebook.feng_shui.rolls.checks import Attempt, Rolled
from rulebook.feng_shui.rolls.swerve import Swerve, SwerveThrow
from rulebook.lines import Line, say
from rulebook.sentences._dues import Due, due_of, dues_at
from rulebook.sentences._firing import Firing
from rulebook.sentences._tree import Kind, Occasion, Sentence

Moments = Callable[[Rolled], Iterable[tuple[Occasion, FengShuiSituation]]]


@dataclass(eq=False)
class InHand:
    attempt: Attempt
    rolled: Rolled
    moments: Moments  # that a result would be, each with the situation of whom it happens to
    about: Callable[[Rolled], Line]
    note: str = ""  # tells it from the others in a volley
    used: set[tuple[str, str]] = field(default_factory=set)  # each holder's sentence has one go at a roll


def reroll(firing: Firing, rolls: Sequence[InHand]) -> None:
    """Until nobody wants to. Whoever is offered several is asked once."""
    while rolls:
        offered = {due: roll for roll in rolls for due in _offers(roll)}
        shown, again = tuple(roll.rolled.roll() for roll in rolls if roll in offered.values()), list[InHand]()
        for due in firing.decide(offered, lambda due: offered[due] not in again, rolls=lambda: shown):  # noqa: B023
            if (roll := offered[due]) not in again:
                again.append(roll)
                _throw_again(firing, roll, due)
        rolls = again


def _offers(roll: InHand) -> Iterator[Due]:
    seen = set(roll.used)
    for occasion, at in roll.moments(roll.rolled):
        standing = (due_of(held, at) for held in at.sentences(_rerolls_by_itself))
        for due in (*filter(None, standing), *dues_at(occasion, at)):
            if has(due, Reroll) and (due.at.you, due.held.id) not in seen:
                seen.add((due.at.you, due.held.id))
                due.about = roll.about(roll.rolled)
                due.note = roll.note and note_for(due, roll.note, roll.attempt.circumstances.opponents[0])
                if not due.held.sentence.moment:  # the rest of it is played on the swerve that stands
                    due.clauses = tuple(clause for clause in due.clauses if isinstance(clause.effect, Reroll))
                yield due


def _rerolls_by_itself(sentence: Sentence) -> bool:
    return sentence.kind is Kind.STANDING and bool(sentence.find(Reroll))


def _throw_again(firing: Firing, roll: InHand, due: Due) -> None:
    play, attempt, old, view = firing.play, roll.attempt, roll.rolled, firing.view(due)
    roll.used.add((due.at.you, due.held.id))
    (thrown,) = play.throw(SwerveThrow(f"{attempt.id} again {len(roll.used)}", attempt.who, f"{attempt.label}, again"))
    first = old.success if old._succeeded_at_first is None else old._succeeded_at_first
    roll.rolled = replace(old, swerve=Swerve.of(thrown), _succeeded_at_first=first)
    play.story.rolls.append(replace(old, fortune=None).roll(say("Rerolled by {}", due.held.name(view.sheet))))
    view.explain(view.you, f"{old.swerve} is rerolled")
