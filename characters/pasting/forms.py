from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Model, QuerySet
from django.http import QueryDict

from campaigns.models import Campaign
from characters.models import Character
from rulebook._text import natural_order


class CopyForm(forms.Form):
    def __init__(self, targets: QuerySet[Campaign], characters: QuerySet[Character], data: QueryDict | None) -> None:
        super().__init__(data)
        self.has_targets = targets.exists()
        self.fields["target"] = forms.ModelChoiceField(targets, empty_label=None, label="Copy to")
        self.fields["characters"] = forms.ModelMultipleChoiceField(
            characters,
            to_field_name="key",
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one character."},
        )
        # Each database has its own idea of alphabetical order.
        self._offer("target", sorted(targets, key=lambda campaign: natural_order(campaign.name)))
        self._offer("characters", sorted(characters, key=lambda each: (not each.is_hero, natural_order(each.name))))

    def _offer(self, name: str, rows: Iterable[Model]) -> None:
        field: Any = self.fields[name]
        field.choices = list(map(field.iterator(field).choice, rows))
