"""The table as one holder of a sentence sees it. Words read it and act on it; each game fills in the rest."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from copy import copy
from functools import singledispatch
from typing import TYPE_CHECKING, Self
from zlib import crc32

from rulebook import limits, story
from rulebook._effects import TimedEffect
from rulebook.dice import Pool
from rulebook.lines import Sayable, say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.sentences._events import Counter
from rulebook.sentences._holding import Held, Wanted, Wording, effects_on
from rulebook.sentences._shape import for_later
from rulebook.sentences._tree import Clause, Need, Period, Who
from rulebook.story import Cluster, Detail, Die, Spent
from rulebook.table import AnyTable, Sheet
from rulebook.viewer import Viewer

if TYPE_CHECKING:
    from rulebook.sentences._firing import Firing

MOST_REMINDERS = 3


class Situation(ABC):
    ROUND = "round"  # what the game calls one

    knows = Need.TABLE | Need.ROLL
    opponent = ""
    that = ""  # the ally or enemy that a moment happened to, or that was chosen
    picked = ""  # whom a button was aimed at
    spent = 0
    ticks: tuple[str, ...] = ()
    is_attacking = is_defending = is_check = is_first_attack = False

    # Only while a sentence fires
    firing: Firing
    held: Held
    label: str  # tells this firing's dice and questions from all others in the action

    def __init__(self, table: AnyTable, wording: Wording, you: str) -> None:
        self.table, self.wording, self.you = table, wording, you

    def __copy__(self) -> Self:
        """A roll makes many, and this is several times quicker than the default."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    @property
    @abstractmethod
    def round(self) -> int:
        """Or sequence. It is 0 unless a fight is under way."""

    @abstractmethod
    def of(self, you: str, table: AnyTable | None = None) -> Situation:
        """Someone else's, outside any roll."""

    @abstractmethod
    def is_down(self, key: str) -> bool: ...

    @abstractmethod
    def is_using(self, name: str) -> bool: ...

    @abstractmethod
    def has_in_use(self, part: str) -> bool: ...

    @abstractmethod
    def group(self, who: Who) -> list[str]:
        """For a kind of group that only this game has."""

    @abstractmethod
    def knock_down(self, key: str) -> None: ...

    @abstractmethod
    def stand_up(self, key: str) -> None:
        """Takes back `knock_down`."""

    @abstractmethod
    def make_check(self, key: str, skill: str, target: int) -> bool: ...

    # Who

    @property
    def sheet(self) -> Sheet:
        sheet: Sheet = self.table.sheets[self.you]
        return sheet

    @property
    def answerer(self) -> str:
        return self.you if self.sheet.is_hero else ""

    def seen_by(self, onlooker: str) -> Self:
        """The same roll or moment, for someone to whom you are "that ally" or "that enemy"."""
        at = copy(self)
        at.you, at.that = onlooker, self.you
        return at

    def key_of(self, who: Who) -> str:
        return self.you if who is Who.YOU else self.opponent if who is Who.OPPONENT else self.that

    def are_allied(self, one: str, other: str) -> bool:
        if self.table.fight:
            return bool(self.table.fighters[one].side == self.table.fighters[other].side)
        return bool(self.table.sheets[one].is_hero == self.table.sheets[other].is_hero)

    def allies(self) -> list[str]:
        return [key for key in self._others() if self.are_allied(key, self.you)]

    def enemies(self) -> list[str]:
        return [key for key in self._others() if not self.are_allied(key, self.you)]

    def reached(self, who: Who) -> list[str]:
        """Everyone that the word could mean, standing or not."""
        if who in (Who.ALLY, Who.ALLIES):
            return self.allies()
        if who in (Who.ENEMY, Who.ENEMIES):
            return self.enemies()
        if who is Who.EVERYONE:
            return self.table.present()
        return self.group(who) if who.is_group else [key for key in (self.key_of(who),) if key in self.table.sheets]

    def is_hidden(self, key: str) -> bool:
        return key in self.table.fighters and bool(self.table.fighters[key].hidden)

    def may_know(self, viewer: Viewer, secret_of: str) -> bool:
        """An effect can outlast the fight in which a foe gave it."""
        return not secret_of or viewer.gm or (secret_of in self.table.sheets and viewer.sees_numbers(secret_of))

    def _others(self) -> list[str]:
        return [key for key in self.table.present() if key != self.you] if self.you in self.table.sheets else []

    # Sentences

    def sentences(self, wanted: Wanted | None = None) -> list[Held]:
        """Those in force for you now, and what earlier ones have left on you."""
        holding = self.wording.holding(self.table, self.sheet)
        held = holding.those(wanted) if wanted else holding.sentences
        found = [each for each in held if not each.part or self.has_in_use(each.part)]
        for effect in self.effects(self.you):
            if (left := self.wording.left_by(effect)) and (wanted is None or wanted(left.sentence)):
                found.append(left)
        return found

    def effects(self, key: str) -> list[TimedEffect]:
        effects = effects_on(self.table, key)
        return effects and [effect for effect in effects if not effect.has_run_out(self.round - 1, 0)]

    def uses_left(self, held: Held) -> int | None:
        """None is no limit. Outside a fight there are no uses that a fight or a round would give."""
        if not (limit := held.sentence.limit):
            return None
        uses, name = self._uses(held)
        return max(0, limit.times - uses.get(name, 0)) if self.round or limit.period is Period.SESSION else 0

    def use(self, held: Held) -> None:
        if held.sentence.limit:
            uses, name = self._uses(held)
            for old in [old for old in uses if old != name and old.startswith(f"{held.id} ")]:
                del uses[old]
            uses[name] = uses.get(name, 0) + 1

    def _uses(self, held: Held) -> tuple[dict[str, int], str]:
        period = held.sentence.limit and held.sentence.limit.period
        if period is Period.SESSION or not self.round:
            return self.sheet.uses, held.id
        return self.table.fighters[self.you].uses, f"{held.id} {self.round}" if period is Period.ROUND else held.id

    def is_ticked(self, words: str) -> bool:
        return bool(self.ticks) and tick_id(words) in self.ticks

    # Counters

    def declared(self, key: str, name: str) -> Counter | None:
        own = self.wording.holding(self.table, self.table.sheets[key]).counters if key in self.table.sheets else {}
        return own.get(name.casefold()) or self.wording.shared.get(name.casefold())

    def start_of(self, key: str, name: str) -> int:
        return counter.start if (counter := self.declared(key, name)) else 0

    def count(self, key: str, name: str) -> int:
        counters, stored_as = self.counter_at(key, name)
        return max(0, counters[stored_as]) if stored_as in counters else self.start_of(key, name)

    def may_change(self, key: str, name: str) -> bool:
        """Foes can't touch what the party shares."""
        counter = self.declared(key, name)
        return bool(self.table.sheets[key].is_hero) if counter and counter.is_shared else True

    def counter_at(self, key: str, name: str) -> tuple[dict[str, int], str]:
        """Where it is kept, and how it is spelt there. It is stored only once it has moved."""
        counter = self.declared(key, name)
        own = self.table.sheets[key].counters if key in self.table.sheets else {}
        counters = self.table.party.counters if counter and counter.is_shared else own
        return counters, _spelt(name, counters) or (counter.name if counter else name)

    def set_count(self, key: str, name: str, count: int) -> None:
        before, after = self.count(key, name), min(max(0, count), limits.NUMBER)
        if before != after and self.may_change(key, name):
            counters, stored_as = self.counter_at(key, name)
            counters[stored_as] = after
            self.explain(key, f"{stored_as} {before} → {after}")

    def note_spent(self, resource: str, amount: int) -> None:
        self.play.story.spent.append(Spent(self.you, resource, amount))

    # Conditions

    def has(self, key: str, condition: str) -> bool:
        if key not in self.table.sheets:
            return False
        held = self.table.sheets[key].conditions + [effect.condition for effect in self.effects(key)]
        return bool(held and _spelt(condition, held))

    def add_condition(self, key: str, condition: str) -> None:
        sheet = self.table.sheets[key]
        if not _spelt(condition, sheet.conditions) and len(sheet.conditions) < limits.SHEET_ROWS:
            sheet.conditions.append(condition)
            self.announce(key, "{} becomes “{}”.", condition)
            self.explain(key, condition)

    def remove_condition(self, key: str, condition: str) -> None:
        if self.has(key, condition):
            sheet = self.table.sheets[key]
            sheet.conditions = [other for other in sheet.conditions if not _spelt(condition, [other])]
            self.end_effects(key, lambda effect: bool(_spelt(condition, [effect.condition])))
            self.announce(key, "{} is no longer “{}”.", condition)
            self.explain(key, f"{condition} ends")

    def stored(self, effect: TimedEffect) -> TimedEffect:
        """An effect that begins now, as this game keeps it."""
        return effect

    def end_effects(self, key: str, is_over: Callable[[TimedEffect], bool]) -> list[TimedEffect]:
        ended = list(filter(is_over, effects_on(self.table, key)))
        for holder in filter(None, (self.table.sheets[key], self.table.fighters.get(key))) if ended else ():
            holder.effects = [effect for effect in holder.effects if effect not in ended]
        return ended

    # Firing

    @property
    def play(self) -> AnyPlay:
        return self.firing.play

    def roll_dice(self, place: int, count: int, sides: int) -> int:
        name, is_new = f"{self.label} {place}", f"{self.label} {place}" not in self.firing.thrown
        # The prompt is drawn for whoever answers, so it names no foe's rule.
        prompt = "An ability" if self.held.secret_of(self.sheet) else self.held.rule.name
        [thrown] = self.play.throw(Pool(name, self.you, prompt, count, sides, total_will_do=True))
        if is_new:
            self.firing.thrown.add(name)
            dice = (Cluster(tuple(Die(face, sides) for face in thrown.faces)),) if thrown.faces else ()
            label = say("{}, {}", self.sheet, self.held.name(self.sheet))
            self.play.story.rolls.append(story.Roll(self.you, dice, str(thrown.sum), label, thrown.typed))
        return thrown.sum

    def remind(self, key: str, text: str) -> None:
        sheet = self.sheet
        sheet.reminders = [*(other for other in sheet.reminders if other != text), text][-MOST_REMINDERS:]
        self.explain(self.you, f"“{text}”" if sheet.is_hero else "a reminder for the GM")

    def follow_with(self, clauses: Iterable[Clause]) -> None:
        """The check's own roll is over, so a change waits for the next."""
        timed = map(for_later, clauses)
        self.firing.carry_out(self, [clause for clause in timed if clause.duration or self.allows(clause)])

    def allows(self, clause: Clause) -> bool:
        return all(scope.read(self) for scope in clause.scopes)

    def explain(self, key: str, text: str) -> None:
        """A line of the log's arithmetic, which names the rule."""
        line = say("{}: {} ({})", self.table.sheets[key], text, self.held.name(self.sheet))
        self.play.story.details.append(Detail(line, (key,)))

    def announce(self, key: str, pattern: str, *values: Sayable) -> None:
        """A sentence of the log, unless it would tell the players that someone is hidden."""
        if not self.is_hidden(key):
            self.play.story.tell(pattern, self.table.sheets[key], *values)


def situation_of(table: AnyTable, key: str) -> Situation:
    """Outside any roll, in whichever game this character belongs to."""
    if table.rules.revision is None:
        raise Refusal("This campaign has no rules in plain words.")
    return _situation_for(table.sheets[key], table)


@singledispatch
def _situation_for(sheet: Sheet, table: AnyTable) -> Situation:
    raise Refusal("This game has no rules in plain words.")


plays_sentences = _situation_for.register  # how a game says what a situation is, by its type of sheet


def tick_id(words: str) -> str:
    return f"{crc32(words.casefold().encode()):x}"


def _spelt(name: str, names: Iterable[str]) -> str:
    wanted = name.casefold()
    return next((other for other in names if other.casefold() == wanted), "")
