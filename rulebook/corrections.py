"""The GM's last word: any play value set by hand, and counters and conditions for the table's own rules."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from rulebook import limits
from rulebook.action import Action
from rulebook.board import Ref, Value, find_value
from rulebook.changes import Holder, field_types, piece_of
from rulebook.lines import Figure, say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.table import AnyTable, Sheet

if TYPE_CHECKING:
    from rulebook.game import Game


class Correct(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "correct"
    TOPIC: ClassVar[str] = "correction"
    WHILE_ASKED: ClassVar[bool] = True

    ref: limits.LongText = ""
    to: limits.ShortText = ""  # "3" or "=-3" sets a number; "-2" and "+1" move it
    reason: limits.ShortText = ""

    def resolve(self, play: AnyPlay) -> None:
        table = play.table
        value = value_at(play.game, table, self.ref)
        before = current(table, value.ref)
        after = self._option(value) if value.options else self._number(value, before)
        if after == before:
            raise Refusal(f"It is already {shown(value, before)}.", "to")
        _set(table, value.ref, after)
        key = value.ref.key
        change = Figure(
            f"{value.label} {shown(value, before)} → {shown(value, after)}",
            (key,) * (value.ref.holder is not Holder.PARTY),
            "a change",
        )
        play.story.tell(
            "The GM corrects {}: {}.",
            table.sheets.get(key, "the party" if value.ref.holder is Holder.PARTY else "the fight"),
            change,
        )
        if self.reason.strip():
            play.story.explain(say("Reason: {}", self.reason.strip()), about=[])
        play.game.on_adjust(play, key if key in table.sheets else "")

    def _option(self, value: Value) -> str | bool:
        for option, _ in value.options:
            if str(option) == self.to:
                return option
        raise Refusal("Pick one of the choices.", "to")

    def _number(self, value: Value, before: int) -> int:
        found = re.fullmatch(r"(=?)([+-]?)([0-9]{1,9})", "".join(self.to.split()).translate(_MINUSES))
        if not found:
            raise Refusal("Type a number such as 3, or a change such as -2 or +1.", "to")
        exact, sign, digits = found.groups()
        after = int(sign + digits) + (before if sign and not exact else 0)
        if not value.low <= after <= value.high:
            raise Refusal(say("That makes {}. It can be from {} to {}.", after, value.low, value.high), "to")
        return after


class Label(Action, kw_only=True, frozen=True):
    """Adds or removes a condition tag, or with `count` a named counter."""

    KIND: ClassVar[str] = "label"
    TOPIC: ClassVar[str] = "correction"
    WHILE_ASKED: ClassVar[bool] = True

    who: str = ""
    name: limits.ShortText = ""
    count: limits.Signed | None = None
    remove: bool = False

    def resolve(self, play: AnyPlay) -> None:
        sheet: Sheet = play.table._sheet_or_vehicle(self.who)
        name = " ".join(self.name.split())
        has_it = name in sheet.conditions or name in sheet.counters
        if not name:
            raise Refusal("Give it a name.", "name")
        if has_it != self.remove:
            raise Refusal(say("{} already has “{}”." if has_it else "{} has no “{}”.", sheet, name), "name")
        if self.remove:
            sheet.conditions = [other for other in sheet.conditions if other != name]
            sheet.counters.pop(name, None)
            play.story.tell("{} loses “{}”.", sheet, name)
        elif len(sheet.conditions) + len(sheet.counters) >= limits.SHEET_ROWS:
            raise Refusal(f"A sheet holds at most {limits.SHEET_ROWS} counters and conditions.", "name")
        elif self.count is None:
            sheet.conditions.append(name)
            play.story.tell("{} gains “{}”.", sheet, name)
        else:
            sheet.counters[name] = self.count
            play.story.tell("{} gains “{}”{}.", sheet, name, Figure(f", at {self.count}", (sheet.key,)))
        if play.table.rules.revision:  # a worded rule may be watching for this
            play.game.on_adjust(play, self.who)


def correctable(game: Game, table: AnyTable, key: str) -> list[Value]:
    if key not in table.sheets:
        return game.values(table, key) if key in (table.party.key, table.fight and table.fight.key) else []
    counters = [Value(counter_ref(key, name), name, -limits.NUMBER) for name in table.sheets[key].counters]
    values = game.values(table, key)
    declared = {str(value.ref) for value in values}
    return values + [counter for counter in counters if str(counter.ref) not in declared]


def value_at(game: Game, table: AnyTable, ref: str) -> Value:
    key = ref.partition("/")[2].partition("/")[0]
    value = find_value(correctable(game, table, key), ref)
    if value is None:
        raise Refusal("That value is no longer there.")
    return value


def counter_ref(key: str, name: str) -> Ref:
    return Ref(Holder.SHEET, key, "counters", item=name)


def current(table: AnyTable, ref: Ref) -> Any:
    held = getattr(piece_of(table, ref.holder, ref.key, ref.part), ref.field)
    return held.get(ref.item, ref.start) if ref.item else held


def shown(value: Value, held: Any) -> str:
    return dict(value.options).get(held, str(held).replace("-", "−"))


def _set(table: AnyTable, ref: Ref, new: int | str | bool) -> None:
    piece = piece_of(table, ref.holder, ref.key, ref.part)
    assert piece is not None
    whole = getattr(piece, ref.field) | {ref.item: new} if ref.item else new
    setattr(piece, ref.field, msgspec.convert(whole, field_types(type(piece))[ref.field]))


_MINUSES = str.maketrans("−–", "--")
