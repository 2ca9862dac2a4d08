from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.models import Seat
from campaigns.models._remote import LONGEST_ADDRESS, DiscordLink
from encounters._discord.webhook import read_address


class _Unrepeated(forms.PasswordInput):
    """Never drawn with a value, yet nothing that a browser would offer to save."""

    input_type = "text"


def _user_id(label: str, initial: str) -> forms.RegexField:
    return forms.RegexField(
        r"^[0-9]{17,20}\Z",
        label=label,
        initial=initial,
        required=False,
        strip=True,
        error_messages={"invalid": "A user ID is a number of 17 to 20 digits, and not a user name."},
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )


class LinkForm(forms.ModelForm):  # type: ignore[type-arg]
    address = forms.CharField(
        label="Webhook address",
        max_length=LONGEST_ADDRESS,
        error_messages={"required": "Paste the webhook's address first."},
        widget=_Unrepeated({"autocomplete": "off", "spellcheck": "false"}),
    )
    field_order = ["address"]

    class Meta:
        model = DiscordLink
        fields = ["rolls", "turns", "handouts", "recaps"]

    def __init__(self, seats: Iterable[Seat], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        address, is_set = self.fields["address"], bool(self.instance.webhook)
        address.required = not is_set
        address.widget.attrs["placeholder"] = (
            "Saved, and never shown. Paste another to replace it." if is_set else "https://discord.com/api/webhooks/…"
        )
        self.seats = {f"seat-{seat.key}": seat for seat in seats}
        self.fields |= {name: _user_id(seat.name, seat.discord_id) for name, seat in self.seats.items()}

    def clean_address(self) -> str:
        typed: str = self.cleaned_data["address"]
        if typed and not read_address(typed):
            raise forms.ValidationError(
                "That isn't a webhook's address. Discord's “Copy Webhook URL” gives one that starts with "
                "https://discord.com/api/webhooks/."
            )
        return read_address(typed)


class MentionForm(forms.Form):
    user = _user_id("Your Discord user ID", "")
