"""What people do with sentences between rolls: use an offer, end an effect, set a habit, dismiss a reminder."""

from copy import copy
from typing import ClassVar, Self

from msgspec import structs

from rulebook.action import Action
from rulebook.controls import Choice, Control, Group, Panel, Widget, hidden
from rulebook.limits import ShortText
from rulebook.lines import Figure, say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.sentences._asking import Spending, payment_controls, price_of
from rulebook.sentences._dues import Due, bill, due_of, reached
from rulebook.sentences._firing import Firing
from rulebook.sentences._holding import Held
from rulebook.sentences._predicates import Tick
from rulebook.sentences._read_back import clauses_say
from rulebook.sentences._situation import Situation, situation_of, tick_id
from rulebook.sentences._tree import Kind, Need
from rulebook.table import AnyTable
from rulebook.viewer import Viewer


class WordedAction(Action, kw_only=True, frozen=True):
    TOPIC: ClassVar[str] = "other"

    who: ShortText = ""


class _Own(WordedAction, kw_only=True, frozen=True):
    def as_player(self, table: AnyTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.who)
        return self


class UseRule(_Own, kw_only=True, frozen=True):
    """It takes no turn."""

    KIND: ClassVar[str] = "use-rule"

    sentence: ShortText = ""
    target: ShortText = ""
    spend: Spending = 1
    purse: ShortText = ""

    def resolve(self, play: AnyPlay) -> None:
        due = self._due(play.table)
        if self.target and self.target not in _candidates(due):
            raise Refusal("That can’t be aimed at them.", "target")
        sheet = due.at.sheet
        play.involve(sheet)
        play.story.tell("{} uses {}.", sheet, due.held.name(sheet))
        if bill(due) is None:
            raise Refusal("There isn’t enough to pay for that.")
        firing = Firing.of(play)
        if not firing.holds(due):
            due.clauses = ()
            play.story.tell("Nothing comes of it.")
        firing.fire(due)
        play.game.on_adjust(play, self.who)

    def settled(self, table: AnyTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.who)
        candidates = _candidates(structs.replace(self, target="")._due(table))
        return structs.replace(self, target=self.target if self.target in candidates else next(iter(candidates), ""))

    def picked(self, table: AnyTable, pick: str, viewer: Viewer) -> Action | None:
        key = pick.partition("/")[0]
        return structs.replace(self, target=key) if key in _candidates(self._due(table)) else None

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        due = self._due(table)
        whom = tuple(Choice(key, table.sheets[key].name) for key in _candidates(due))
        controls = (
            *([Control(Widget.BUTTONS, "target", "On", self.target, whom)] if whom else []),
            *payment_controls([due], self.spend, self.purse),
            *(hidden(name, getattr(self, name)) for name in ("who", "sentence")),
        )
        headline = (say("{}: {}.", due.at.sheet, clauses_say(due.held.sentence.clauses)),)
        submit = " · ".join(filter(None, ("Use it", price_of(due))))
        blocked = "There isn’t enough to pay for that." * (bill(due) is None)
        return Panel(due.held.rule.name, headline, (Group(controls),), submit=submit, blocked=blocked)

    def _due(self, table: AnyTable) -> Due:
        sheet = table.sheet(self.who)
        if table.fight:
            table.running_fight()
        at = situation_of(table, self.who)
        held = next((h for h in at.sentences() if h.version == self.sentence and h.sentence.kind is Kind.BUTTON), None)
        if held is None:
            raise Refusal("That rule has changed since this page was drawn. Look again.")
        if at.is_down(self.who):
            raise Refusal(say("{} is out.", sheet))
        if not (due := button_due(held, at, self.target)):
            raise Refusal(say("{} can’t use that now.", sheet))
        due.spent, due.purse = self.spend, self.purse
        return due


def button_due(held: Held, at: Situation, target: str = "") -> Due | None:
    """Pressing it says that its boxes are ticked. With no roll, "the opponent" is whichever enemy it is aimed at."""
    if at.is_down(at.you):
        return None
    at = copy(at)
    at.ticks, at.knows = tuple(tick_id(tick.words) for tick in held.words(Tick)), at.knows | Need.TICKS
    at.picked = target
    if not held.names_opponent:
        return due_of(held, at)
    for key in [key for key in _enemies(at) if target in ("", key)]:
        at.opponent = key
        if due := due_of(held, at):
            return due
    return None


def needs_a_form(due: Due) -> bool:
    return len(_candidates(due)) > 1 or any(payment_controls([due], 1, ""))


def _enemies(at: Situation) -> list[str]:
    return [key for key in at.enemies() if not (at.is_down(key) or (at.is_hidden(key) and at.sheet.is_hero))]


def _candidates(due: Due) -> list[str]:
    if due.held.names_opponent:
        return [key for key in _enemies(due.at) if button_due(due.held, due.at, key)]
    return next((reached(due.at, clause) for clause in due.clauses if clause.who.is_chosen), [])


class EndEffect(WordedAction, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "end-rule-effect"
    TOPIC: ClassVar[str] = "correction"
    WHILE_ASKED: ClassVar[bool] = True

    effect: ShortText = ""

    def resolve(self, play: AnyPlay) -> None:
        sheet = play.table.sheet(self.who)
        ended = situation_of(play.table, self.who).end_effects(self.who, lambda effect: effect.key == self.effect)
        if not ended:
            raise Refusal("That effect has already ended.")
        [effect, *_] = ended
        name = Figure(f"“{effect.name}”", (self.who, effect.giver), "an effect")
        play.story.tell("{} loses {}.", sheet, f"“{effect.condition}”" if effect.condition else name)
        play.game.on_adjust(play, self.who)


class SetHabit(_Own, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "habit"

    sentence: ShortText = ""
    always: bool | None = None  # None asks each time

    def resolve(self, play: AnyPlay) -> None:
        sheet = play.table.sheet(self.who)
        sentences = situation_of(play.table, self.who).wording.holding(play.table, sheet).sentences
        held = next((h for h in sentences if h.id == self.sentence and h.sentence.kind is Kind.REACTION), None)
        if held is None:
            raise Refusal("That rule has changed since this page was drawn. Look again.")
        sheet.habits.pop(held.id, None)
        if self.always is not None:
            sheet.habits[held.id] = self.always
        how = "be asked about" if self.always is None else "always use" if self.always else "never use"
        play.story.tell("{} will {} {}.", sheet, how, held.name(sheet))
        play.secret = not sheet.is_hero


class Dismiss(_Own, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "dismiss"

    def resolve(self, play: AnyPlay) -> None:
        sheet = play.table.sheet(self.who)
        if not sheet.reminders:
            raise Refusal("That has been noted already.")
        sheet.reminders = []
        play.story.tell("A reminder for {} is noted.", sheet)
        play.secret = not sheet.is_hero


ACTIONS = (UseRule, EndEffect, SetHabit, Dismiss)
