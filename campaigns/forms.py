import unicodedata
from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordMixin
from django.contrib.auth.models import User

from campaigns.models import Campaign, GameSession
from rulebook import limits
from rulebook.games import GAMES


class NewCampaignForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH, widget=forms.TextInput({"autofocus": True}))
    start = forms.ChoiceField(
        label="Game and rules",
        choices=[
            (f"{game.id}/{preset.name}", preset.name) for game in GAMES.values() for preset in game.catalogue.presets
        ],
    )


class CampaignForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Campaign
        fields = ["name", "players_roll", "players_see_numbers", "players_see_odds"]
        help_texts = {
            "players_roll": "Off: they only watch.",
            "players_see_numbers": "Off: they get a word for each foe's condition.",
            "players_see_odds": "Only ever where they can see every number in the roll.",
        }


class SessionForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = GameSession
        fields = ["title", "notes"]
        help_texts = {"notes": "Players can read these in the history."}
        widgets = {"title": forms.TextInput({"autofocus": True}), "notes": forms.Textarea({"rows": 5})}


class _UsernameForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        """Compared here, since SQLite ignores case only in ASCII. A GM who already has a namesake keeps their name."""
        name: str = self.cleaned_data["username"]
        if name != self.instance.username:
            for other in User.objects.exclude(id=self.instance.id).values_list("username", flat=True):
                if _caseless(other) == _caseless(name):
                    raise forms.ValidationError(f"A GM called {other} already exists. Pick another name.")
        return name


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


class AccountForm(SetPasswordMixin, _UsernameForm):  # type: ignore[type-arg]
    password1, password2 = SetPasswordMixin.create_password_fields(label1="New password", label2="The same again")

    class Meta:
        model = User
        fields = ["username"]
        labels = {"username": "Name to sign in with"}
        help_texts = {"username": ""}

    def clean(self) -> dict[str, Any] | None:
        self.validate_passwords()
        self.validate_password_for_user(self.instance)
        return super().clean()


class NewGmForm(_UsernameForm):
    class Meta(AccountForm.Meta):
        labels = {"username": "The name they will sign in with"}
