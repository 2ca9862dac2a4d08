"""Copying a table's rules out as text, and pasting some in."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from msgspec import structs

from campaigns._worded_rules import open_rules, replace_worded_rules, worded_rules
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import new_key
from campaigns.log import writing
from encounters._rule_editor.editor import language_of
from rulebook._worded import Sits, WordedRule
from rulebook.lines import counted
from rulebook.refusal import Refusal
from rulebook.sentences._fitting import clash, reading_of
from rulebook.sentences._language import Language
from rulebook.sentences._sets import as_text, from_text


class SetForm(forms.Form):
    text = forms.CharField(
        label="Rules, as “Copy as text” gives them, or one to a line",
        help_text="They are added to the ones that you have.",
        error_messages={"required": "Paste the rules first."},
        widget=forms.Textarea({"rows": 12, "autofocus": True, "placeholder": "Exploding sixes: 6s explode."}),
    )


@gm_only
def copy(request: HttpRequest, audience: Audience) -> HttpResponse:
    language_of(audience.campaign)
    return render(request, "rule_editor/as_text.html", {"text": as_text(open_rules(worded_rules(audience.campaign)))})


@gm_only
def paste(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign, language, form = audience.campaign, language_of(audience.campaign), SetForm(request.POST or None)
    try:
        if form.is_valid():
            if not (pasted := from_text(form.cleaned_data["text"], new_key)):
                raise Refusal("There is no rule in this text.")
            # Read here, so that the lock isn't held meanwhile.
            unread = {rule.key for rule in pasted if reading_of(language, rule, campaign.rules).fault}
            with writing(campaign, audience.name) as log:
                old = worded_rules(log.campaign)
                new = _joining(language, pasted, old)
                replace_worded_rules(log, [*old, *new])
            _report(request, pasted, new, unread)
            return redirect("worded-rules", campaign.id)
    except Refusal as refusal:
        form.add_error("text", str(refusal))
    return render(request, "rule_editor/paste.html", {"audience": audience, "form": form})


def _joining(language: Language, pasted: Sequence[WordedRule], old: Sequence[WordedRule]) -> list[WordedRule]:
    """Without those that are there already. One that clashes is off, and so is an ability, which nobody has here."""
    there = {_identity(rule) for rule in open_rules(old)}
    new: list[WordedRule] = []
    for rule in pasted:
        if rule.sits is Sits.GIVEN:
            rule = structs.replace(rule, sits=Sits.HEROES, is_on=False)
        if _identity(rule) not in there:
            there.add(_identity(rule))
            new.append(structs.replace(rule, is_on=rule.is_on and not clash(language, rule, [*old, *new])))
    return new


def _identity(rule: WordedRule) -> tuple[str, ...]:
    return rule.name, rule.sits, *rule.text.split()


def _report(request: HttpRequest, pasted: Sequence[WordedRule], new: Sequence[WordedRule], unread: set[str]) -> None:
    there = len(pasted) - len(new)
    skipped = f" Skipped {counted(there, 'rule')} that you already have." if there else ""
    messages.success(request, f"Added {counted(len(new), 'rule')}.{skipped}")
    was_on = {rule.key for rule in pasted if rule.is_on}
    for trouble, rules in (
        ("Kept, but not played until edited", [rule for rule in new if rule.key in unread]),
        (
            "Switched off, as an ability or as a clash with another rule",
            [rule for rule in new if rule.key in was_on and not rule.is_on],
        ),
    ):
        if rules:
            names = ", ".join(f"“{rule.name}”" for rule in rules[:5]) + "…" * (len(rules) > 5)
            messages.warning(request, f"{trouble}: {names}")
