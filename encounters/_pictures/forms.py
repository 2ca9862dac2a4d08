from typing import Any, TypeVar

from django import forms
from django.db.models import Model
from django.http import QueryDict

from campaigns._merging import merged
from campaigns._pictures.looks import LOOKS
from campaigns._pictures.storing import discard
from campaigns.keys import is_key
from campaigns.log import Log
from campaigns.models import Campaign
from campaigns.models._pictures import Handout
from encounters._pictures.picking import GONE
from encounters.models import Fight


class PictureField(forms.CharField):
    """A key, which `{% picker %}` posts."""

    stands_for = "another picture"


class PicturedForm(forms.ModelForm):  # type: ignore[type-arg]
    """Its `picture` is kept in the row's COLUMN."""

    COLUMN = "picture"
    picture = PictureField(required=False)

    def __init__(self, campaign: Campaign, row: Model, posted: QueryDict | None = None) -> None:
        super().__init__(posted, instance=row, initial={"picture": getattr(row, self.COLUMN)})
        self.campaign = campaign

    def clean_picture(self) -> str:
        key: str = self.cleaned_data["picture"]
        if key and not (is_key(key) and self.campaign.pictures.filter(key=key).exists()):
            raise forms.ValidationError(GONE)
        return key


class LookForm(PicturedForm):
    COLUMN = "cover"
    look = forms.ChoiceField(choices=list(LOOKS.items()), required=False)

    class Meta:
        model = Campaign
        fields = ["look"]


class BackdropForm(PicturedForm):
    COLUMN = "backdrop"

    class Meta:
        model = Fight
        fields: list[str] = []


class HandoutForm(PicturedForm):
    class Meta:
        model = Handout
        fields = ["title", "text"]
        widgets = {
            "title": forms.TextInput({"autofocus": True, "autocomplete": "off"}),
            "text": forms.Textarea({"rows": 3, "placeholder": "A letter, a riddle, words to read aloud"}),
        }

    def clean(self) -> dict[str, Any] | None:
        if not (self.errors or any(map(self.cleaned_data.get, ("picture", "title", "text")))):
            raise forms.ValidationError("Choose a picture, or write a passage.")
        return super().clean()


F = TypeVar("F", bound=PicturedForm)


def save_changes(log: Log, form_type: type[F], row: Model, posted: QueryDict) -> F:
    """`row` must have been read under the lock. If the form is valid, it has been saved."""
    form = merged(form_type(log.campaign, row, posted))
    if form.is_valid():
        setattr(row, form.COLUMN, form.cleaned_data["picture"])
        row.save(update_fields=[form.COLUMN, *(name for name in form.base_fields if name != "picture")])
        discard(log.campaign, form.initial["picture"])
    return form
