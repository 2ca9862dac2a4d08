"""The list of a table's rules, and what one click does to it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from msgspec import structs

from campaigns._worded_rules import open_rules, replace_worded_rules, worded_rules
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import new_key
from campaigns.log import writing
from campaigns.models import Campaign
from encounters._rule_editor.editor import language_of, save_rule
from encounters._rule_editor.forms import WHOSE
from rulebook._worded import Sits, WordedRule
from rulebook.refusal import Refusal
from rulebook.sentences._fitting import clash, declared_counters, reading_of, undeclared_counters
from rulebook.sentences._language import Fault, Language
from rulebook.sentences._showing import ReadyRule


class Row(NamedTuple):
    rule: WordedRule
    whose: str
    fault: Fault | None
    undeclared: list[str]


class Shelved(NamedTuple):
    ready: ReadyRule
    whose: str
    added: WordedRule | None
    fault: Fault | None  # under the campaign's switches


@gm_only
def show(request: HttpRequest, audience: Audience) -> HttpResponse:
    context = {"audience": audience, "rows": _rows(audience.campaign), "shelf": _shelf(audience.campaign)}
    return render(request, "rule_editor/list.html", context)


@gm_only
@require_POST
def take_from_shelf(request: HttpRequest, audience: Audience) -> HttpResponse:
    language = language_of(audience.campaign)
    ready = next((each for each in language.shelf if each.name == request.POST.get("name")), None)
    if ready is None:
        return _refused("There is no such ready-made rule.")
    rule = _from_shelf(ready)
    try:
        with writing(audience.campaign, audience.name) as log:
            rules = worded_rules(log.campaign)
            if fault := reading_of(language, rule, log.campaign.rules).fault:
                raise Refusal(fault.reason)
            if not _added(ready, rules):
                _check_clash(language, rule, rules)
                save_rule(log, rule)
    except Refusal as refusal:
        return _refused(str(refusal))
    return redirect("worded-rules", audience.campaign.id)


@gm_only
@require_POST
def switch(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    language, is_on = language_of(audience.campaign), request.POST.get("to") == "on"
    try:
        with writing(audience.campaign, audience.name) as log:
            rules = worded_rules(log.campaign)
            for rule in (rule for rule in open_rules(rules) if rule.key == key):
                if is_on:
                    _check_clash(language, rule, rules)
                save_rule(log, structs.replace(rule, is_on=is_on))
    except Refusal as refusal:
        return _refused(str(refusal))
    return redirect("worded-rules", audience.campaign.id)


@gm_only
@require_POST
def remove(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    with writing(audience.campaign, audience.name) as log:
        kept = [rule for rule in worded_rules(log.campaign) if rule.key != key or rule.sits is Sits.GIVEN]
        replace_worded_rules(log, kept)
    return redirect("worded-rules", audience.campaign.id)


def _rows(campaign: Campaign) -> list[Row]:
    language, rules, worded = language_of(campaign), campaign.rules, worded_rules(campaign)
    declared = declared_counters(language, worded)
    readings = ((rule, reading_of(language, rule, rules)) for rule in open_rules(worded))
    return [Row(rule, WHOSE[rule.sits], each.fault, undeclared_counters(each, declared)) for rule, each in readings]


def _shelf(campaign: Campaign) -> list[Shelved]:
    language, rules, worded = language_of(campaign), campaign.rules, worded_rules(campaign)
    return [
        Shelved(ready, WHOSE[rule.sits], _added(ready, worded), reading_of(language, rule, rules).fault)
        for ready, rule in ((ready, _from_shelf(ready)) for ready in language.shelf)
    ]


def _from_shelf(ready: ReadyRule) -> WordedRule:
    """One that would suit a single character goes to all the heroes."""
    return WordedRule(new_key(), ready.name, ready.text, ready.suits if ready.sits is Sits.GIVEN else ready.sits)


def _added(ready: ReadyRule, rules: Sequence[WordedRule]) -> WordedRule | None:
    """Edited or renamed, it is still the one."""
    return next((rule for rule in open_rules(rules) if rule.name == ready.name or rule.text == ready.text), None)


def _check_clash(language: Language, rule: WordedRule, rules: Sequence[WordedRule]) -> None:
    if fault := clash(language, rule, rules):
        raise Refusal(f"{fault.reason} Switch that rule off first.")


def _refused(reason: str) -> HttpResponse:
    return HttpResponse(reason, status=409, content_type="text/plain; charset=utf-8")
