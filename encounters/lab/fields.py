"""Form fields that read the lab's query strings, whether a page or a script wrote them."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from characters.reading import Unreadable, read_cliche
from rulebook import limits
from rulebook._worded import RULE_LENGTH
from rulebook.lab.risus.variants import Variant
from rulebook.risus.sheet import Cliche

CLASSIC = "classic"


class ClicheField(forms.CharField):
    def __init__(self, label: str, help_text: str = "") -> None:
        widget = forms.TextInput({"autocomplete": "off", "spellcheck": "false"})
        super().__init__(label=label, help_text=help_text, max_length=limits.NAME_LENGTH, widget=widget)

    def clean(self, value: Any) -> Cliche:
        try:
            return read_cliche(super().clean(value))
        except Unreadable as problem:
            raise ValidationError(str(problem)) from problem


class _RuleField(forms.CharField):
    """The rulebook reads it, since its sense depends on the question's other rules."""

    def __init__(self, label: str, example: str) -> None:
        widget = forms.Textarea({"rows": 3, "spellcheck": "false", "placeholder": f"Such as: {example}"})
        super().__init__(label=label, required=False, max_length=RULE_LENGTH, widget=widget)


class Tick(forms.CheckboxInput):
    """Django's own box takes `0`, and any other text, for a tick."""

    def __init__(self) -> None:
        super().__init__({"value": "1"}, check_test=lambda value: value == "1")

    def format_value(self, value: Any) -> None:
        return None

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return data.get(name)


class FlagField(forms.ChoiceField):
    def __init__(self, label: str) -> None:
        super().__init__(
            label=label,
            choices=[("0", "no"), ("1", "yes")],
            required=False,
            widget=Tick,
            error_messages={"invalid_choice": "Write 1 for yes or 0 for no."},
        )

    def clean(self, value: Any) -> bool:
        return bool(super().clean(value) == "1")


class CommaSeparatedTicks(forms.CheckboxSelectMultiple):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [word.strip() for words in data.getlist(name) for word in words.split(",") if word.strip()]


class VariantsField(forms.MultipleChoiceField):
    """Cleans to None when nothing is named, which `classic` tells apart from no house rules."""

    def __init__(
        self, label: str, variants: Iterable[Variant], classic: bool = False, idle: Iterable[Variant] = ()
    ) -> None:
        """The `idle` ones change nothing in this question. An address may name them, but they get no box."""
        self._idle = {each.value for each in idle}
        variants = [each for each in variants if each.value not in self._idle]
        choices = [(CLASSIC, "No house rules")] * classic + [(each.value, each.label) for each in variants]
        known = ", ".join(value for value, _ in choices)
        unknown = {"invalid_choice": f"This question has no rule called “%(value).40s”. It takes {known}."}
        super().__init__(
            label=label, choices=choices, required=False, widget=CommaSeparatedTicks, error_messages=unknown
        )

    def valid_value(self, value: str) -> bool:
        return value in self._idle or super().valid_value(value)

    def clean(self, value: Any) -> frozenset[Variant] | None:
        words = super().clean(value)
        return frozenset(Variant(word) for word in words if word != CLASSIC) if words else None


def number(label: str, low: int, high: int, required: bool = True, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, max_value=high, required=required, help_text=help_text)
