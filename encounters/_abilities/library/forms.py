from copy import deepcopy
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from msgspec import structs

from campaigns.struct_forms import StructForm
from encounters._rule_editor.forms import RuleForm
from rulebook import limits
from rulebook._listing import Listing
from rulebook._worded import WordedRule


class EntryForm(RuleForm):
    """`listing` is the list that it goes in on a sheet, if the game has one."""

    def __init__(self, entry: WordedRule, listing: Listing | None, data: QueryDict | None = None) -> None:
        super().__init__(entry, data)
        name, text = self.fields["name"], self.fields["text"]
        name.required, name.error_messages["required"] = True, "Give it a name, by which sheets will ask for it."
        name.widget.attrs.update(
            placeholder="Jade sword" if entry.is_weapon else "Thick hide", autofocus=not entry.name
        )
        text.required, text.label = False, "Its rule, if Boxcars is to play it"
        self.fields["about"] = forms.CharField(
            label="Description" if entry.is_weapon else "What it does",
            required=False,
            max_length=limits.TEXT_LENGTH,
            widget=forms.Textarea({"rows": 2, "placeholder": "For people to read, in any words"}),
        )
        self._usual = dict(listing.numbers_of(listing.line_type(key=""))) if listing else {}
        if listing:
            self.fields.update(_number_fields(listing))
        self.initial.update(self._usual | dict(entry.numbers), name=entry.name, about=entry.about)

    @property
    def numbers(self) -> list[forms.BoundField]:
        return [self[name] for name in self._usual]

    @property
    def rule(self) -> WordedRule:
        typed = self.cleaned_data
        numbers = tuple((name, usual if typed[name] is None else typed[name]) for name, usual in self._usual.items())
        return structs.replace(super().rule, about=typed["about"], numbers=numbers)

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if not (self.stored.is_weapon or self.errors or typed["about"] or typed["text"]):
            self.add_error("about", "Say what it does, or write its rule, or both.")
        return typed


def _number_fields(listing: Listing) -> dict[str, forms.Field]:
    """With the limits that they have on a sheet."""
    blank = listing.line_type(key="")
    on_a_sheet = StructForm(blank, MultiValueDict({name: [] for name in listing.numbers}), "").fields
    fields: dict[str, forms.Field] = {}
    for name, usual in listing.numbers_of(blank):
        field = fields[name] = forms.BooleanField() if isinstance(usual, bool) else deepcopy(on_a_sheet[name])
        field.label, field.required = listing.numbers[name], bool(usual)
        field.error_messages["required"] = "Type a number."
    return fields
