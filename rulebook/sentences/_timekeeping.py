"""What follows as time passes and state changes: moments, effects that end, refills, and tests that come true."""

from collections.abc import Callable, Iterator

from rulebook._effects import TimedEffect, Until
from rulebook.lines import Figure, say
from rulebook.play import AnyPlay
from rulebook.sentences._dues import Due, due_of, dues_at
from rulebook.sentences._events import Counter, GoDown
from rulebook.sentences._firing import DEEPEST, Firing
from rulebook.sentences._holding import Held
from rulebook.sentences._moments import FIGHT_ENDS, FIGHT_STARTS, GOES_DOWN, ROUND_STARTS, SESSION_STARTS, TURN_STARTS
from rulebook.sentences._situation import Situation
from rulebook.sentences._tree import Occasion, Period, Who
from rulebook.story import Detail

_LAST_TURN = "turn"  # among a fighter's uses, the round in which their turn last began


class Timekeeper:
    """`anyone` is any situation on the table being played."""

    def __init__(self, play: AnyPlay, anyone: Situation) -> None:
        self.play, self.anyone, self.firing = play, anyone, Firing.of(play)
        self._true: dict[tuple[str, str], bool] = {}
        self._fallen: set[str] = set()

    def everyone(self) -> Iterator[Situation]:
        return map(self.anyone.of, self.play.table.present())

    def follow(self) -> None:
        """Until nothing more is set off."""
        self.firing.flush()
        while self.notice_changes():
            self.firing.flush()
        self.firing.depth = 0

    def notice_changes(self) -> bool:
        """Whether anything has been queued."""
        wording = self.anyone.wording
        keys = self.play.table.present() if wording.watches or GOES_DOWN in wording.occasions else []
        if not wording.watches:
            keys = [key for key in keys if self.anyone.is_down(key)]
        for at in map(self.anyone.of, keys):
            self._watch(at)
            if GOES_DOWN in at.wording.occasions and at.you not in self._fallen and self._has_fallen(at):
                self._fallen.add(at.you)
                at.opponent = self.firing.struck_by.get(at.you, "")
                name = "Someone" if at.is_hidden(at.you) else at.sheet
                self.firing.queue(dues_at(GOES_DOWN, at), say("{} went down.", name))
        return bool(self.firing.waiting)

    def start_fight(self) -> None:
        self._refill(Period.FIGHT)
        self._fire(FIGHT_STARTS)

    def start_round(self) -> None:
        self._end_effects(lambda effect: effect.has_run_out(self.anyone.round - 1, 0))
        self._fire(ROUND_STARTS)

    def start_turns(self, keys: list[str]) -> None:
        """Once in a round for each of them, however often it is called."""
        for at in map(self.anyone.of, keys if TURN_STARTS in self.anyone.wording.occasions else ()):
            uses = at.table.fighters[at.you].uses
            if uses.get(_LAST_TURN) != at.round and not at.is_down(at.you) and (dues := list(dues_at(TURN_STARTS, at))):
                uses[_LAST_TURN] = at.round
                self.firing.queue(dues)

    def end_fight(self) -> None:
        self._fire(FIGHT_ENDS, even_the_fallen=True)
        self.follow()
        self._refill(Period.FIGHT)
        for fighter in self.play.table.fighters.values():
            fighter.effects = []

    def start_session(self) -> None:
        for at in self.everyone():
            at.sheet.uses = {}
        self._end_effects(lambda effect: effect.until is Until.SESSION_END)
        self._refill(Period.SESSION)
        self._fire(SESSION_STARTS, even_the_fallen=True)

    def _fire(self, occasion: Occasion, even_the_fallen: bool = False) -> None:
        """A table's sentence about everyone fires for only one of its holders, so that its dice are thrown once."""
        fired: set[str] = set()
        for at in self.everyone() if occasion in self.anyone.wording.occasions else ():
            for due in dues_at(occasion, at) if even_the_fallen or not at.is_down(at.you) else ():
                if due.held.id not in fired:
                    self.firing.queue([due], say("{}.", occasion.words.replace("round", at.ROUND).capitalize()))
                if not (due.held.is_personal or due.is_reaction) and all(c.who is Who.EVERYONE for c in due.clauses):
                    fired.add(due.held.id)

    def _has_fallen(self, at: Situation) -> bool:
        before = self.play.before
        return at.is_down(at.you) and at.you in before.sheets and not at.of(at.you, before).is_down(at.you)

    def _watch(self, at: Situation) -> None:
        for held in _watchers(at):
            due, name = _watching(held, at), (at.you, held.id)
            if name not in self._true:
                self._true[name] = _watching(held, at.of(at.you, self.play.before)) is not None
            was_true, self._true[name] = self._true[name], due is not None
            if due and not was_true:
                self.firing.queue([due])
                if all(isinstance(clause.effect, GoDown) for clause in due.clauses):
                    due.depth = min(due.depth, DEEPEST)  # nobody stays up because the blow came late in a chain
            elif was_true and not due and _fells(held) and not is_held_down(at):
                at.stand_up(at.you)

    def _end_effects(self, is_over: Callable[[TimedEffect], bool]) -> None:
        for at in self.everyone():
            for effect in at.end_effects(at.you, is_over):
                name = Figure(effect.name, (effect.giver,), "An effect") if effect.giver else effect.name
                line = say("{}: “{}” ends.", at.sheet, effect.condition or name)
                self.play.story.details.append(Detail(line, (at.you,)))

    def _refill(self, period: Period) -> None:
        for at in map(self.anyone.of, self.play.table._here()):  # vehicles have counters too
            for counter in short_counters(at, period):
                before, (counters, name) = at.count(at.you, counter.name), at.counter_at(at.you, counter.name)
                counters[name] = counter.start
                owner = "The party" if counter.is_shared else at.sheet
                line = say("{}: {} {} → {}", owner, name, before, counter.start)
                self.play.story.details.append(Detail(line, () if counter.is_shared else (at.you,)))


def short_counters(at: Situation, period: Period) -> list[Counter]:
    counters = (*at.wording.holding(at.table, at.sheet).counters.values(), *at.wording.shared.values())
    refilling = (
        counter for counter in counters if counter.refills is period and at.declared(at.you, counter.name) is counter
    )
    return [counter for counter in refilling if at.count(at.you, counter.name) != counter.start]


def awaits_a_session(at: Situation) -> bool:
    """Whether a new game session would change anything for this character."""
    ending = any(effect.until is Until.SESSION_END for effect in at.sheet.effects)
    triggered = any(due.would_change() for due in dues_at(SESSION_STARTS, at))
    return bool(at.sheet.uses or ending or triggered or short_counters(at, Period.SESSION))


def _watchers(at: Situation) -> list[Held]:
    return [held for held in at.wording.holding(at.table, at.sheet).sentences if held.watched]


def _watching(held: Held, at: Situation) -> Due | None:
    return due_of(held, at, held.watched) if not held.part or at.has_in_use(held.part) else None


def _fells(held: Held) -> bool:
    return any(isinstance(clause.effect, GoDown) and clause.who is Who.YOU for clause in held.watched)


def is_held_down(at: Situation) -> bool:
    """By a sentence such as "If "Stamina" is 0, go down", whose test still holds."""
    return any(_watching(held, at) for held in _watchers(at) if _fells(held))
