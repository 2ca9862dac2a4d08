"""Writing and editing one of the table's rules."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns._merging import merged
from campaigns._once import key_for
from campaigns._worded_rules import worded_rules
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import is_key, key_or_blank
from campaigns.log import writing
from campaigns.models import Campaign
from encounters._rule_editor.editor import Editor, language_of, save_rule
from encounters._rule_editor.forms import RuleForm
from encounters.play import acting
from rulebook._worded import Sits, WordedRule
from rulebook.refusal import Refusal
from rulebook.sentences._fitting import clash, reading_of


@gm_only
def add(request: HttpRequest, audience: Audience) -> HttpResponse:
    language_of(audience.campaign)
    key = key_for(request, *map(request.POST.get, ("text", "name", "sits")))
    form = merged(RuleForm(WordedRule(key, "", ""), request.POST or None))
    if form.is_valid():
        try:
            with writing(audience.campaign, audience.name) as log:
                saved = save_rule(log, form.rule, once=key)
            return _after_saving(request, audience.campaign, saved)
        except Refusal as refusal:
            form.add_error("text", str(refusal))
    return _page(request, audience, form, "Write a rule")


@gm_only
def edit(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    campaign = audience.campaign
    language_of(campaign)
    if not request.POST:
        if rule := _table_rule(campaign, key):
            return _page(request, audience, merged(RuleForm(rule)), "Edit a rule")
        messages.warning(request, "That rule has been removed.")
        return redirect("worded-rules", campaign.id)
    try:
        with writing(campaign, audience.name) as log:
            rule = _table_rule(log.campaign, key)
            form = merged(RuleForm(rule, request.POST)) if rule else RuleForm(WordedRule(key, "", ""), request.POST)
            saved = save_rule(log, form.rule) if form.is_valid() else None
        if saved:
            if rule is None:
                messages.warning(request, "This rule had been removed elsewhere. Saving has brought it back.")
            return _after_saving(request, campaign, saved)
    except Refusal as refusal:
        form.add_error("text", str(refusal))
    return _page(request, audience, form, "Edit a rule")


@gm_only
@require_POST
def draft(request: HttpRequest, audience: Audience) -> HttpResponse:
    """What any editor shows of its text. It stores nothing."""
    return render(request, "rule_editor/draft.html", {"editor": _as_posted(request, audience)})


@gm_only
@require_POST
def try_out(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign, rule = audience.campaign, _as_posted(request, audience).form.typed
    try:
        story = language_of(campaign).try_out(rule.text, campaign.rules, rule.sits, acting.DICE)
    except Refusal as refusal:
        return render(request, "rule_editor/trial.html", {"refusal": refusal})
    return render(request, "rule_editor/trial.html", {"story": story, "rolls": tuple(story.rolls), "heroes": ()})


def _as_posted(request: HttpRequest, audience: Audience) -> Editor:
    posted = request.POST
    sits = Sits.GIVEN if posted.get("sits") == Sits.GIVEN else Sits.EVERYONE
    form = RuleForm(WordedRule(key_or_blank(posted.get("rule")), "", "", sits), posted)
    return Editor(audience.campaign, form, sits is Sits.GIVEN and "on_a_foe" in posted, posted.get("opened", ""))


def _table_rule(campaign: Campaign, key: str) -> WordedRule | None:
    rule = next((rule for rule in worded_rules(campaign) if rule.key == key), None)
    if not is_key(key) or (rule and rule.sits is Sits.GIVEN):
        raise Http404
    return rule


def _after_saving(request: HttpRequest, campaign: Campaign, rule: WordedRule) -> HttpResponse:
    language = language_of(campaign)
    if fault := reading_of(language, rule, campaign.rules).fault:
        messages.warning(request, f"“{rule.name}” is kept, but plays no part. {fault.reason}")
    elif fault := clash(language, rule, worded_rules(campaign)):
        messages.warning(request, f"“{rule.name}” is saved, but switched off. {fault.reason}")
    else:
        effect = "It applies from the next roll." if rule.is_on else "It is switched off."
        messages.success(request, f"“{rule.name}” is saved. {effect}")
    return redirect("worded-rules", campaign.id)


def _page(request: HttpRequest, audience: Audience, form: RuleForm, title: str) -> HttpResponse:
    context = {"audience": audience, "editor": Editor(audience.campaign, form), "title": title}
    return render(request, "rule_editor/page.html", context)
