from django import forms
from django.http import QueryDict

from encounters._abilities.holders import Holder
from encounters._abilities.talents import lines_of, shown_talents, starts_of
from encounters._rule_editor.forms import RuleForm
from rulebook._worded import WordedRule


class AbilityForm(RuleForm):
    """It needs a name, since one made from its text would tell the players what a foe's says."""

    def __init__(self, holder: Holder, rule: WordedRule, part: str, data: QueryDict | None = None) -> None:
        super().__init__(rule, data)
        self.holder = holder
        name = self.fields["name"]
        name.required, name.error_messages["required"] = True, "Give it a name, for the sheet and the log."
        name.widget.attrs["placeholder"] = "Darkness" if holder.is_fight else "Thick hide"
        self.initial.update(name=rule.name, part=part)
        self.talent, self.starts = shown_talents(holder).get(part), starts_of(holder, part)
        if self.talent and not rule.text:
            self.initial.update(name=self.talent.name, text=self.starts[0].text if self.starts else "")
        if lines := lines_of(holder):
            choices = [("", "Always"), *((key, words[0].upper() + words[1:]) for key, words in lines.items())]
            gone = {"invalid_choice": "That line has been removed from the sheet. Choose again."}
            self.fields["part"] = forms.ChoiceField(label="Holds", choices=choices, required=False, error_messages=gone)

    @property
    def part(self) -> str:
        """Once it is valid."""
        return str(self.cleaned_data.get("part", ""))
