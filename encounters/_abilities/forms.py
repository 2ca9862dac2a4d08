from django import forms
from django.http import QueryDict

from encounters._abilities.holders import Holder
from encounters._rule_editor.forms import RuleForm
from rulebook._worded import WordedRule


class AbilityForm(RuleForm):
    """It needs a name, since one made from its text would tell the players what a foe's says."""

    def __init__(self, holder: Holder, rule: WordedRule, part: str, data: QueryDict | None = None) -> None:
        super().__init__(rule, data)
        name = self.fields["name"]
        name.required, name.error_messages["required"] = True, "Give it a name, for the sheet and the log."
        name.widget.attrs["placeholder"] = "Darkness" if holder.is_fight else "Thick hide"
        self.initial.update(name=rule.name, part=part)
        if holder.parts:
            choices = [("", "Always"), *((key, f"With {name}") for key, name in holder.parts.items())]
            gone = {"invalid_choice": "That line has been removed from the sheet. Choose again."}
            self.fields["part"] = forms.ChoiceField(label="Holds", choices=choices, required=False, error_messages=gone)

    @property
    def part(self) -> str:
        """Once it is valid."""
        return str(self.cleaned_data.get("part", ""))
