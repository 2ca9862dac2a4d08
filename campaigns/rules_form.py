"""The House rules page's form, built from a game's catalogue."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.models import Campaign
from campaigns.struct_forms import WholeNumber
from rulebook import limits
from rulebook.refusal import Refusal
from rulebook.rules import Rules, Setting, Switch
from rulebook.sentences._fitting import stopped_by


class RulesForm(forms.Form):
    written_rules = forms.CharField(
        label="Your own rules",
        help_text="Anything else that your table plays by. Players can read it.",
        required=False,
        max_length=limits.TEXT_LENGTH,
        widget=forms.Textarea({"rows": 5}),
    )
    rules: Rules

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data, initial={"written_rules": campaign.written_rules}, label_suffix="")
        self._campaign = campaign
        self.catalogue, rules = campaign.game.catalogue, campaign.rules
        for switch in self.catalogue.switches:
            if not switch.always_on:
                self.fields[f"on.{switch.id}"] = forms.BooleanField(required=False, initial=switch.is_on(rules))
            for setting in switch.settings:
                self.fields[f"set.{setting.id}"] = _field(setting, rules)

    def switches(self) -> list[tuple[Switch, forms.BoundField | None, list[forms.BoundField]]]:
        return [
            (
                switch,
                None if switch.always_on else self[f"on.{switch.id}"],
                [self[f"set.{s.id}"] for s in switch.settings],
            )
            for switch in self.catalogue.switches
        ]

    def clean(self) -> None:
        values = self.cleaned_data
        on = [name.removeprefix("on.") for name, value in values.items() if name.startswith("on.") and value]
        settings = {name.removeprefix("set."): value for name, value in values.items() if name.startswith("set.")}
        on = next((list(p.on) for p in self.catalogue.presets if p.name == self.data.get("preset")), on)
        try:
            self.rules = self.catalogue.rules(
                on, {name: value for name, value in settings.items() if value is not None}
            )
            self.catalogue._check_order(self.rules)
            self._check_worded_rules()
        except Refusal as refusal:
            names = (f"on.{refusal.field}", f"set.{refusal.field}")
            self.add_error(next((name for name in names if name in self.fields), None), str(refusal))

    def _check_worded_rules(self) -> None:
        language = self._campaign.game.language
        for rule, fault in stopped_by(language, self._campaign.rules, self.rules) if language else ():
            raise Refusal(f"The rule “{rule.name}” is in the way. {fault.reason} Switch it off or edit it first.")


class Prose(forms.CharField):
    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


def _field(setting: Setting[Any], rules: Rules) -> forms.Field:
    common = {"label": setting.label, "help_text": setting.help, "initial": setting.of(rules), "required": False}
    if isinstance(setting.default, bool):
        return forms.BooleanField(**common)
    if setting.choices:
        return forms.TypedChoiceField(choices=setting.choices, empty_value=None, **common)
    if isinstance(setting.default, int):
        return WholeNumber(min_value=setting.low, max_value=setting.high, **common)
    return Prose(max_length=limits.TEXT_LENGTH, widget=forms.Textarea({"rows": 4}), **common)
