"""The list of a table's rules, and what one click does to it."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from msgspec import structs

from campaigns._worded_rules import open_rules, replace_worded_rules, worded_rules
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.log import writing
from campaigns.models import Campaign
from encounters._rule_editor.editor import language_of, save_rule
from encounters._rule_editor.forms import WHOSE
from rulebook._worded import Sits, WordedRule
from rulebook.sentences._fitting import clash, declared_counters, reading_of, undeclared_counters
from rulebook.sentences._language import Fault


class Row(NamedTuple):
    rule: WordedRule
    whose: str
    fault: Fault | None
    undeclared: list[str]


@gm_only
def show(request: HttpRequest, audience: Audience) -> HttpResponse:
    return render(request, "rule_editor/list.html", {"audience": audience, "rows": _rows(audience.campaign)})


@gm_only
@require_POST
def switch(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    language, is_on = language_of(audience.campaign), request.POST.get("to") == "on"
    with writing(audience.campaign, audience.name) as log:
        rules = worded_rules(log.campaign)
        for rule in (rule for rule in open_rules(rules) if rule.key == key):
            if is_on and (fault := clash(language, rule, rules)):
                return _refused(f"{fault.reason} Switch that rule off first.")
            save_rule(log, structs.replace(rule, is_on=is_on))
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


def _refused(reason: str) -> HttpResponse:
    return HttpResponse(reason, status=409, content_type="text/plain; charset=utf-8")
