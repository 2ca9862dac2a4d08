"""A form saves only what its user changed, so that one left open can't erase newer work.

It carries a record of what it was shown, which `Merge` compares with what was posted and with what is stored.
A field that the record doesn't mention is taken as posted.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

import msgspec
from django import forms
from django.db.models import Model
from django.http import QueryDict

from campaigns.audience import Audience
from campaigns.bound_controls import Binding
from campaigns.log import writing
from rulebook.controls import Control, Widget

RECORD = "opened_with"  # the hidden field's name

Value = str | list[str]
F = TypeVar("F", bound=forms.BaseForm)
M = TypeVar("M", bound=Model)


class Shape(Enum):
    SINGLE = auto()
    LINES = auto()  # in a clash, both texts are kept
    TICKS = auto()  # each is ticked or cleared by itself, so they never clash


@dataclass(frozen=True)
class Stored:
    """A field's present value, as its form would post it."""

    value: Value
    shape: Shape = Shape.SINGLE
    words: str = ""  # for the value, where people know it by others


class Merge:
    def __init__(self, posted: QueryDict, stored: Mapping[str, Stored]) -> None:
        self.shown = _read_record(posted)
        self.changes = posted.copy()  # without the fields that were left alone
        self.whole = posted.copy()  # with those as they are stored, and with both texts of a clash
        self.clashes: dict[str, str] = {}  # what to ask, by field
        for name, shown in self.shown.items():
            if name not in posted:
                continue
            typed = posted.getlist(name) if isinstance(shown, list) else str(posted[name])
            if _same(typed, shown):
                del self.changes[name]
                self.whole.setlist(name, _listed(stored[name].value if name in stored else typed))
            elif name in stored and self.has_moved(name, stored[name]):
                self._reconcile(name, shown, typed, stored[name])

    def has_moved(self, name: str, stored: Stored) -> bool:
        return not _same(stored.value, self.shown[name])

    def _reconcile(self, name: str, shown: Value, typed: Value, stored: Stored) -> None:
        if stored.shape is Shape.TICKS:
            before, after = set(_listed(shown)), _listed(typed)
            kept = [tick for tick in stored.value if tick in after or tick not in before]
            ticks = list(dict.fromkeys([*kept, *(tick for tick in after if tick not in before)])) or [""]
            self.changes.setlist(name, ticks)
            self.whole.setlist(name, ticks)
        elif _same(typed, stored.value):
            return
        elif stored.shape is Shape.LINES and (unseen := unseen_lines(str(stored.value), str(typed), str(shown))):
            self.whole[name] = "\n".join([str(typed).rstrip(), *unseen]).strip()
            self.clashes[name] = "This was also changed elsewhere. Those lines are below yours: check, and save again."
        elif stored.shape is Shape.LINES and str(stored.value).strip():
            self.clashes[name] = "This was also edited elsewhere. Save again to keep yours."
        else:
            words = stored.words or stored.value
            happened = f"changed to “{words}”" if words else "cleared"
            self.clashes[name] = f"Meanwhile this was {happened} elsewhere. Send it again to keep yours."

    def with_clashes(self, errors: Mapping[str, str]) -> dict[str, str]:
        return dict(errors) | {name: f"{errors.get(name, '')} {ask}".strip() for name, ask in self.clashes.items()}


def record_of(stored: Mapping[str, Stored], earlier: Mapping[str, Value] | None = None) -> str:
    return msgspec.json.encode({**(earlier or {}), **{name: each.value for name, each in stored.items()}}).decode()


def unseen_lines(stored: str, typed: str, shown: str) -> list[str]:
    known = {"", *map(str.strip, [*typed.splitlines(), *shown.splitlines()])}
    return [line for line in stored.splitlines() if line.strip() not in known]


def stored_in(controls: Iterable[Control], path: str = "") -> dict[str, Stored]:
    """For a form that is made of the rulebook's controls."""
    found = {}
    for bound in (Binding().control(control, path) for control in controls):
        chosen = [choice for choice, is_chosen in bound.choices if is_chosen]
        if bound.control.widget is Widget.CHIPS:
            found[bound.name] = Stored([choice.value for choice in chosen], Shape.TICKS)
        elif bound.control.widget is Widget.LONG_TEXT:
            found[bound.name] = Stored(bound.text, Shape.LINES)
        else:
            found[bound.name] = Stored(bound.text, words=chosen[0].label if chosen else "")
    return found


def merged(form: F) -> F:
    """For a Django form, just made, whose initial values are the stored ones. A clash is an error on its field."""
    stored = {field.html_name: _stored_in_field(field) for field in form}
    record = record_of(stored)
    widget = forms.HiddenInput({"data-unsaved": form.is_bound})
    form.fields[RECORD] = forms.Field(required=False, initial=record, widget=widget)
    if isinstance(form.data, QueryDict) and form.is_bound:
        posted = form.data.copy()
        for field in form:
            if field.widget_type == "checkbox":  # a browser leaves out one that isn't ticked
                posted[field.html_name] = _text(field.data)
        merge = Merge(posted, stored)
        merge.whole[RECORD] = record  # for the page that hands it back
        form.data = merge.whole
        for name, question in merge.clashes.items():
            form.add_error(name, question)
    return form


def edit_row(
    audience: Audience, form_type: "type[forms.ModelForm[M]]", row: M, posted: QueryDict | None
) -> "forms.ModelForm[M]":
    """The form for a row. If it is valid, it has been saved."""
    if posted is None:
        return merged(form_type(instance=row))
    with writing(audience.campaign, audience.name):
        form = merged(form_type(posted, instance=type(row)._default_manager.get(pk=row.pk)))
        if form.is_valid():
            form.instance.save(update_fields=list(form.base_fields))
    return form


def _stored_in_field(field: forms.BoundField) -> Stored:
    value = _text(field.initial)
    if field.widget_type == "textarea":
        return Stored(value, Shape.LINES)
    otherwise = value and getattr(field.field, "stands_for", "")  # a key means nothing to whoever is asked
    return Stored(value, words=dict(getattr(field.field, "choices", ())).get(value, otherwise))


def _read_record(posted: QueryDict) -> dict[str, Value]:
    """A page may join several forms into one, each with its record."""
    shown: dict[str, Value] = {}
    for text in posted.getlist(RECORD):
        with suppress(msgspec.DecodeError):
            shown |= msgspec.json.decode(text, type=dict[str, Value])
    return shown


def _same(one: Value, other: Value) -> bool:
    """But for line endings and outer spaces, which browsers and forms alter."""
    return _lines(one) == _lines(other)


def _lines(value: Value) -> list[str]:
    return [line for text in _listed(value) for line in text.strip().splitlines()]


def _listed(value: Value) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
