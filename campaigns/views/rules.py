from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns._merging import merged
from campaigns.access import at_table, gm_only
from campaigns.audience import Audience
from campaigns.house_rules import change_rules, in_words
from campaigns.log import writing
from campaigns.rules_form import RulesForm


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
    return render(request, "campaigns/table_rules.html", {"audience": audience, "in_force": in_force})


def _page(request: HttpRequest, audience: Audience, form: RulesForm) -> HttpResponse:
    campaign = audience.campaign
    presets = [(preset, set(preset.on) == set(campaign.rules.on)) for preset in campaign.game.catalogue.presets]
    return render(request, "campaigns/rules.html", {"audience": audience, "form": form, "presets": presets})
