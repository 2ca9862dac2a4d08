"""What sentences put on cards and boards: counters, effects, buttons, reminders and habits."""

from collections.abc import Iterator

from rulebook._effects import TimedEffect, Until
from rulebook.board import Badge, Notice, Offer, Ref, Tone, Value
from rulebook.changes import Holder
from rulebook.lines import say
from rulebook.sentences._actions import Dismiss, EndEffect, SetHabit, UseRule, button_due, needs_a_form
from rulebook.sentences._asking import price_of
from rulebook.sentences._dues import bill
from rulebook.sentences._situation import Situation
from rulebook.sentences._tree import Change, Kind, Sentence
from rulebook.table import AnyTable
from rulebook.viewer import Viewer

_ENDINGS = {
    Until.NEXT_ROLL: "next roll",
    Until.NEXT_ATTACK: "next attack",
    Until.FIGHT_END: "this fight",
    Until.SESSION_END: "this session",
}
_HABITS = ((None, "Ask about “{}”"), (True, "Always use “{}”"), (False, "Never use “{}”"))


def counter_values(at: Situation) -> Iterator[Value]:
    """Those that rules declare for this character."""
    for counter in at.wording.holding(at.table, at.sheet).counters.values():
        _, name = at.counter_at(at.you, counter.name)
        yield Value(Ref(Holder.SHEET, at.you, "counters", item=name, start=counter.start), name)


def party_values(at: Situation) -> Iterator[Value]:
    for counter in at.wording.shared.values():
        _, name = at.counter_at("", counter.name)
        yield Value(Ref(Holder.PARTY, at.table.party.key, "counters", item=name, start=counter.start), name)


def party_badges(at: Situation, viewer: Viewer) -> Iterator[Badge]:
    for value in party_values(at):
        yield Badge(f"{value.label} {at.count('', value.label)}", Tone.GOOD, value.ref if viewer.gm else None)


def tags(at: Situation, viewer: Viewer, vital: frozenset[str]) -> Iterator[Badge]:
    """A counter stays on a folded card once it has moved. A `vital` one takes damage, so its fall is a warning."""
    in_sight = viewer.sees_numbers(at.you)
    for value in counter_values(at) if in_sight else ():
        count = at.count(at.you, value.label)
        tone = Tone.WARN if value.label.casefold() in vital and count < value.ref.start else Tone.PLAIN
        yield Badge(f"{value.label} {count}", tone, value.ref if viewer.gm else None, count != value.ref.start)
    shown = (effect for effect in at.effects(at.you) if effect.condition or (effect.sentence and in_sight))
    for text, tone in dict(_described(at, effect, viewer) for effect in shown).items():
        yield Badge(text, tone)


def buttons(at: Situation) -> Iterator[Offer]:
    for held in at.sentences(_is_button):
        due = button_due(held, at)
        if due and bill(due) is not None and due.would_change():
            action = UseRule(who=at.you, sentence=held.version)
            yield Offer(held.rule.name, action, at_once=not needs_a_form(due), note=price_of(due))


def menu(at: Situation, viewer: Viewer) -> Iterator[Offer]:
    for effect in at.effects(at.you) if viewer.gm else ():
        if effect.condition or effect.sentence:
            label = f"End “{effect.condition or effect.name}”"
            yield Offer(label, EndEffect(who=at.you, effect=effect.key), at_once=True)
    for held in at.wording.holding(at.table, at.sheet).sentences:
        for habit, label in _HABITS if held.sentence.kind is Kind.REACTION else ():
            if habit != at.sheet.habits.get(held.id):
                action = SetHabit(who=at.you, sentence=held.id, always=habit)
                yield Offer(label.format(held.rule.name), action, at_once=True)


def reminders(table: AnyTable, viewer: Viewer) -> Iterator[Notice]:
    for sheet in (table.sheets[key] for key in table.present() if viewer.plays(key)):
        if text := " · ".join(sheet.reminders):  # one button notes them all
            yield Notice(say("{}: {}", sheet, text), (Offer("Noted", Dismiss(who=sheet.key), at_once=True),))


def _is_button(sentence: Sentence) -> bool:
    return sentence.kind is Kind.BUTTON


def _described(at: Situation, effect: TimedEffect, viewer: Viewer) -> tuple[str, Tone]:
    ending = _ENDINGS.get(effect.until, "")
    if effect.shot:
        ending = f"keyframe {effect.shot}"
    elif effect.sequence:
        ending = f"this {at.ROUND}" if effect.sequence == at.round else f"through {at.ROUND} {effect.sequence}"
    what, tone = effect.condition, Tone.WARN
    if (left := at.wording.left_by(effect)) and isinstance(change := left.sentence.clauses[0].effect, Change):
        brief = " ".join((change.brief(), *(scope.says() for scope in left.sentence.clauses[0].scopes)))
        what = f"{effect.name}: {brief}" if at.may_know(viewer, effect.giver) else brief
    what = what or (effect.name if at.may_know(viewer, effect.giver) else "An effect")
    return " · ".join(filter(None, (what, ending))), tone
