from textwrap import shorten

from django import forms
from django.http import QueryDict
from msgspec import structs

from rulebook import limits
from rulebook._worded import RULE_LENGTH, Sits, WordedRule

WHOSE = {Sits.EVERYONE: "Everyone", Sits.HEROES: "Heroes", Sits.FOES: "Foes"}
MADE_NAME_LENGTH = 40


class RuleForm(forms.Form):
    """For a rule of the table or, without the choice of whom it is for, an ability."""

    text = forms.CharField(
        label="The rule",
        max_length=RULE_LENGTH,
        error_messages={
            "required": "Write the rule first.",
            "max_length": f"A rule holds at most {RULE_LENGTH:,} characters, and this has %(show_value)d.",
        },
        widget=forms.Textarea({"rows": 3, "spellcheck": "false", "autocorrect": "off"}),
    )
    name = forms.CharField(
        max_length=limits.NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": "For the log. Optional", "autocomplete": "off"}),
    )
    sits = forms.ChoiceField(
        label="For", choices=[(sits.value, label) for sits, label in WHOSE.items()], widget=forms.RadioSelect
    )

    def __init__(self, rule: WordedRule, data: QueryDict | None = None) -> None:
        name = "" if rule.name == _name_from(rule.text) else rule.name  # so that it goes on following the text
        super().__init__(data, initial={"text": rule.text, "name": name, "sits": rule.sits.value}, auto_id="rule-%s")
        self.stored = rule
        del self.fields["text"].widget.attrs["maxlength"]  # a browser would cut a paste short without a word
        if rule.sits is Sits.GIVEN:
            del self.fields["sits"]

    @property
    def typed(self) -> WordedRule:
        """Valid or not."""
        text, name = (str(self[field].value() or "") for field in ("text", "name"))
        sits = self["sits"].value() if "sits" in self.fields else None
        return structs.replace(
            self.stored,
            text=text,
            name=" ".join(name.split()) or _name_from(text),
            sits=Sits(sits) if sits in WHOSE else self.stored.sits,
        )

    @property
    def rule(self) -> WordedRule:
        """Once it is valid."""
        return structs.replace(self.typed, text=self.cleaned_data["text"])


def _name_from(text: str) -> str:
    name = shorten(text[:RULE_LENGTH].rstrip().rstrip("."), MADE_NAME_LENGTH, placeholder="…")
    return text.strip()[:MADE_NAME_LENGTH] if name in ("", "…") else name
