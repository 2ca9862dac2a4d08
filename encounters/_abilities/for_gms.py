"""A GM gives, edits and takes away the rules of a character or a fight, and answers what players ask for."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event
from msgspec import structs

from campaigns._merging import merged
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import new_key
from campaigns.log import Log, writing
from campaigns.models import Campaign
from characters._library import library_of
from encounters._abilities import as_written, giving, proposals
from encounters._abilities.forms import AbilityForm
from encounters._abilities.holders import (
    CharacterHolder,
    Holder,
    Owner,
    Spot,
    find_character,
    find_holder,
    owners_by_rule,
)
from encounters._abilities.library import keeping
from encounters._abilities.pages import act_on_press, dialog, save_on_post, way_back
from encounters._rule_editor.editor import Editor
from encounters.stage._abilities import trouble_with
from encounters.views.replies import refused_aloud
from rulebook._fight_rules import givable
from rulebook._text import natural_order
from rulebook._worded import Proposal, Sits, WordedRule
from rulebook.refusal import Refusal

NOT_WAITING = "That isn't waiting any more: it has been answered, reworded or withdrawn."


@gm_only
def show(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    campaign = audience.campaign
    error = act_on_press(request, audience, partial(_press, key, request.POST))
    holder, owners = find_holder(campaign, key), owners_by_rule(campaign)
    held = [(each, _besides(holder, owners[each.rule.key])) for each in holder.abilities if not each.is_talent]
    library = library_of(campaign)
    first: list[object] = []
    last: list[object] = []  # after the ready-made ones
    for rule in _to_pick(holder):
        is_a_characters = any(not owner.is_fight for owner in owners[rule.key])
        (last if holder.is_fight and is_a_characters else first).append(
            (rule, library.in_words(rule), owners[rule.key])
        )
    return dialog(request, audience, holder, "gm_dialog", error, held=held, first=first, last=last)


def _to_pick(holder: Holder) -> list[WordedRule]:
    """The library's come first. One that sits on a cliché can still go on another."""
    had = {each.rule.key for each in holder.abilities if each.is_talent or each.rule.is_weapon or not each.part}
    known = givable(holder.campaign.rules).values()
    free = (rule for rule in known if rule.key not in had and not (rule.is_weapon and holder.is_fight))
    return sorted(free, key=lambda rule: (not rule.in_library, natural_order(rule.name)))


def _press(key: str, posted: QueryDict, log: Log, once: str) -> None:
    holder, part = find_holder(log.campaign, key), posted.get("part", "")
    if "shelf" in posted:
        giving.give_new(log, holder, giving.from_shelf(log.campaign, str(posted["shelf"])), part, once)
    elif "give" in posted:
        giving.give(log, holder, Spot(str(posted["give"]), part), once)
    elif "take" in posted:
        rule, _, part = str(posted["take"]).partition("/")
        giving.take(log, holder, Spot(rule, part), once)
    elif "as-written" in posted and isinstance(holder, CharacterHolder):
        as_written.play(log, holder, str(posted["as-written"]))
    elif "delete" in posted:
        giving.delete(log, str(posted["delete"]))


@gm_only
def write(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    """A new one, or the one that `rule` and `part` name in the address, or the `proposal`."""
    campaign, back = audience.campaign, way_back(request, audience)
    form = save_on_post(request, audience, partial(_form, request, key), partial(_save, request))
    holder = form.holder
    if form.is_valid():
        _report(request, audience, form.rule)
        return redirect(back)
    if not request.POST:
        if entry := _library_entry(request, holder):
            return redirect(reverse("library-edit", args=[campaign.id, entry], query=request.GET))
        if (request.GET.get("rule") or request.GET.get("proposal")) and not form.stored.name:
            messages.warning(request, NOT_WAITING if "proposal" in request.GET else f"That {holder.NOUN} is deleted.")
            return redirect(back)
    others = _besides(holder, owners_by_rule(campaign)[form.stored.key])
    editor = Editor(campaign, form, on_a_foe=holder.is_foe and all(owner.is_foe for owner in others))
    context = {"audience": audience, "holder": holder, "editor": editor, "others": others, "back": back}
    return render(request, "abilities/gm_page.html", context | {"is_proposal": "proposal" in request.GET})


def _library_entry(request: HttpRequest, holder: Holder) -> str:
    """The key of the entry that the address names, or that its talent follows. That is edited for all who have it."""
    part = request.GET.get("part")
    followed = (each.rule.key for each in holder.abilities if each.is_talent and each.part == part)
    entries = library_of(holder.campaign).entries
    return next((key for key in (request.GET.get("rule", ""), *followed) if key in entries), "")


def _form(request: HttpRequest, key: str, campaign: Campaign) -> AbilityForm:
    """What has gone since the page was opened is saved as new, so that nothing typed is lost."""
    holder = find_holder(campaign, key)
    rule, part = givable(holder.campaign.rules).get(request.GET.get("rule", "")), request.GET.get("part", "")
    if proposal := _proposal(request, holder):
        rule, part = proposal.rule, proposal.part if holder.has_line(proposal.part) else ""
    if rule is None:
        return _unmerged(request, holder) if request.POST else merged(_unmerged(request, holder))
    return merged(AbilityForm(holder, structs.replace(rule, is_on=True), part, request.POST or None))


def _unmerged(request: HttpRequest, holder: Holder) -> AbilityForm:
    return AbilityForm(
        holder, WordedRule(new_key(), "", "", Sits.GIVEN), request.GET.get("part", ""), request.POST or None
    )


def _save(request: HttpRequest, log: Log, form: AbilityForm, once: str) -> None:
    holder, rule, was = form.holder, form.rule, Spot(form.stored.key, request.GET.get("part", ""))
    if isinstance(holder, CharacterHolder) and (proposal := _proposal(request, holder)):
        proposals.approve(log, holder, proposal.rule.key, rule, form.part, once)
    elif rule.key not in givable(log.campaign.rules):
        giving.give_new(log, holder, rule, form.part, once)
    else:
        if "apart" in request.POST:
            rule = structs.replace(rule.out_of_library(), key=new_key())
        owners = owners_by_rule(log.campaign)[rule.key]
        giving.refuse_the_foe(log.campaign, rule, holder.is_foe and all(owner.is_foe for owner in owners))
        keeping.save_entry(log, rule)
        holder.change(log, Spot(rule.key, form.part), was, once)


def _report(request: HttpRequest, audience: Audience, rule: WordedRule) -> None:
    campaign = audience.campaign
    if trouble := trouble_with(campaign.game, campaign.rules, rule):
        messages.warning(request, f"“{rule.name}” is kept. {trouble}")
    else:
        messages.success(request, f"“{rule.name}” is saved. It applies from the next roll.")


@gm_only
@require_POST
def answer(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    try:
        with writing(audience.campaign, audience.name) as log:
            hero = find_character(log.campaign, key)
            proposal = _proposal(request, hero)
            if proposal is None or proposal.is_declined:
                raise Refusal(NOT_WAITING)
            if request.GET.get("answer") == "yes":
                if proposal.part and not hero.has_line(proposal.part):
                    raise Refusal(f"It was for a line that has been removed from {hero.name}’s sheet. Edit it first.")
                proposals.approve(log, hero, proposal.rule.key, proposal.rule, proposal.part)
            else:
                proposals.decline(log, hero, proposal)
    except Refusal as refusal:
        return refused_aloud(str(refusal))
    return trigger_client_event(HttpResponse(status=204), "changed")


def _proposal(request: HttpRequest, holder: Holder) -> Proposal | None:
    key = request.GET.get("proposal", "")
    return proposals.find_proposal(holder, key) if isinstance(holder, CharacterHolder) else None


def _besides(holder: Holder, owners: list[Owner]) -> list[Owner]:
    return [owner for owner in owners if owner.key != holder.key]
