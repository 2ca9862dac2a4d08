"""Writing and editing one entry."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from msgspec import structs

from campaigns._merging import merged
from campaigns._once import key_for
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import is_key
from campaigns.log import writing
from campaigns.models import Campaign
from characters._library import library_of
from encounters._abilities.giving import refuse_the_foe
from encounters._abilities.holders import Owner, names_of, owners_by_rule
from encounters._abilities.library.forms import EntryForm
from encounters._abilities.library.keeping import GONE, save_entry
from encounters._abilities.pages import way_back
from encounters._rule_editor.editor import Editor, language_of
from encounters.stage._abilities import trouble_with
from rulebook._fight_rules import givable
from rulebook._worded import Sits, WordedRule
from rulebook.refusal import Refusal


@gm_only
def write(request: HttpRequest, audience: Audience, key: str = "") -> HttpResponse:
    """With no key, a new one. `?weapon` makes that a weapon."""
    campaign = audience.campaign
    language_of(campaign)
    is_from_a_stage = "fight" in request.GET or "sheet" in request.GET
    back = way_back(request, audience) if is_from_a_stage else reverse("library", args=[campaign.id])
    if not request.POST:
        if key and key not in library_of(campaign).entries:
            messages.warning(request, GONE)
            return redirect(back)
        form = _form(request, campaign, key)
    else:
        try:
            with writing(campaign, audience.name) as log:
                form = _form(request, log.campaign, key)
                owners = owners_by_rule(log.campaign)[form.stored.key]
                if form.is_valid() and form.rule != givable(log.campaign.rules).get(form.stored.key):
                    refuse_the_foe(log.campaign, form.rule, all(owner.is_foe for owner in owners))
                    save_entry(log, form.rule)
            if form.is_valid():
                _report(request, campaign, form, owners)
                return redirect(request.get_full_path() if "another" in request.POST else back)
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in ("name", "text") else None, str(refusal))
    owners = owners_by_rule(campaign)[form.stored.key]
    editor = Editor(campaign, form, on_a_foe=all(owner.is_foe for owner in owners))
    context = {"audience": audience, "editor": editor, "owners": owners, "back": back, "is_new": not key}
    return render(request, "library/page.html", context)


def _form(request: HttpRequest, campaign: Campaign, key: str) -> EntryForm:
    """One that was deleted since the page was opened comes back, so that nothing typed is lost."""
    library, posted = library_of(campaign), request.POST or None
    if entry := library.entries.get(key):
        return merged(EntryForm(entry, library.listing(entry.is_weapon), posted))
    is_weapon = "weapon" in request.GET or "weapon" in request.POST
    listing = library.listing(is_weapon)
    if (is_weapon and not listing) or (key and not is_key(key)):
        raise Http404
    # Under a new key, since those who had the old one have kept it as their own.
    blank = WordedRule(key_for(request, request.POST.get("name")), "", "", Sits.GIVEN, in_library=True)
    form = EntryForm(structs.replace(blank, is_weapon=is_weapon), listing, posted)
    return form if posted else merged(form)


def _report(request: HttpRequest, campaign: Campaign, form: EntryForm, owners: list[Owner]) -> None:
    old, new = form.stored.name, form.rule.name
    saved = f"“{old}” is renamed “{new}”" if old and old != new else f"“{new}” is saved"
    messages.success(request, f"{saved}, for {names_of(owners)} too." if owners else f"{saved}.")
    if trouble := trouble_with(campaign.game, campaign.rules, form.rule):
        messages.warning(request, f"Its rule is kept. {trouble}")
