from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns._merging import merged
from campaigns._worded_rules import open_rules, worded_rules
from campaigns.access import at_table, gm_only
from campaigns.audience import Audience
from campaigns.house_rules import change_rules, in_words
from campaigns.log import writing
from campaigns.models import Campaign
from campaigns.rules_form import RulesForm
from rulebook._worded import WordedRule
from rulebook.sentences._fitting import reading_of


@gm_only
def edit(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    if not request.POST:
        return _page(request, audience, merged(RulesForm(campaign, None)))
    with writing(campaign, audience.name) as log:
        form = merged(RulesForm(log.campaign, request.POST))
        changed = form.is_valid() and change_rules(log, form.rules, form.cleaned_data["written_rules"])
    if form.errors:
        return _page(request, audience, form)
    messages.success(request, "Saved. The change applies from the next roll." if changed else "Nothing had changed.")
    return redirect("rules", campaign.id)


@at_table
def show(request: HttpRequest, audience: Audience) -> HttpResponse:
    rules = audience.campaign.rules
    in_force = [
        (switch, [(setting.label, in_words(setting, rules)) for setting in switch.settings])
        for switch in audience.campaign.game.catalogue.in_force(rules)
    ]
    context = {"audience": audience, "in_force": in_force, "worded": _worded(audience.campaign)}
    return render(request, "campaigns/table_rules.html", context)


def _worded(campaign: Campaign) -> list[tuple[WordedRule, bool]]:
    """The table's rules that are on, and whether each is played."""
    language, rules = campaign.game.language, campaign.rules
    on = (rule for rule in open_rules(worded_rules(campaign)) if rule.is_on)
    return [(rule, not reading_of(language, rule, rules).fault) for rule in on] if language else []


def _page(request: HttpRequest, audience: Audience, form: RulesForm) -> HttpResponse:
    campaign = audience.campaign
    presets = [(preset, set(preset.on) == set(campaign.rules.on)) for preset in campaign.game.catalogue.presets]
    context = {"audience": audience, "form": form, "presets": presets, "worded": _worded(campaign)}
    return render(request, "campaigns/rules.html", context)
