"""A player writes an ability for their own hero."""

from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns._merging import merged
from campaigns.access import at_table
from campaigns.audience import Audience
from campaigns.log import Log
from campaigns.models import Campaign
from encounters._abilities import as_written, giving, proposals
from encounters._abilities.forms import AbilityForm
from encounters._abilities.holders import find_character
from encounters._abilities.pages import act_on_press, dialog, save_on_post, way_back
from encounters._abilities.players_editor import PlayersEditor
from encounters._rule_editor.editor import language_of
from encounters.play import acting
from encounters.stage._proposals import proposed_for
from rulebook._worded import Sits, WordedRule
from rulebook.refusal import Refusal

BLANK = WordedRule("", "", "", Sits.GIVEN)


@at_table
def show(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    _must_play(audience, key)
    campaign = audience.campaign
    error = act_on_press(request, audience, partial(_press, key, request.POST))
    hero = find_character(campaign, key)
    proposed = proposed_for(campaign.game, campaign.rules, hero.sheet)
    abilities = [ability for ability in hero.abilities if not ability.is_talent]
    waiting = {each.ability.part for each in proposed if not each.is_declined}
    return dialog(
        request, audience, hero, "player_dialog", error, proposed=proposed, abilities=abilities, waiting=waiting
    )


def _press(key: str, posted: QueryDict, log: Log, once: str) -> None:
    hero = find_character(log.campaign, key)
    if "shelf" in posted:
        rule = giving.from_shelf(log.campaign, str(posted["shelf"]))
        proposals.propose(log, hero, rule, posted.get("part", ""), once=once)
    elif "as-written" in posted:
        as_written.ask(log, hero, str(posted["as-written"]))
    elif "withdraw" in posted:
        proposals.withdraw(hero, str(posted["withdraw"]))


@at_table
def write(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    """A new one, or the `proposal` that the address names."""
    _must_play(audience, key)
    campaign, back = audience.campaign, way_back(request, audience)
    form = save_on_post(request, audience, partial(_form, request, key), _send)
    if form.is_valid():
        messages.success(request, f"“{form.rule.name}” is sent. It plays no part until the GM approves it.")
        return redirect(back)
    hero = find_character(campaign, key)
    context = {"audience": audience, "holder": hero, "editor": PlayersEditor(campaign, form, hero=hero), "back": back}
    return render(request, "abilities/player_page.html", context)


def _form(request: HttpRequest, key: str, campaign: Campaign) -> AbilityForm:
    hero = find_character(campaign, key)
    earlier = proposals.find_proposal(hero, request.GET.get("proposal", ""))
    part = earlier.part if earlier else request.GET.get("part", "")
    form = AbilityForm(hero, earlier.rule if earlier else BLANK, part, request.POST or None)
    return merged(form) if earlier or not request.POST else form


def _send(log: Log, form: AbilityForm, once: str) -> None:
    proposals.propose(log, find_character(log.campaign, form.holder.key), form.rule, form.part, form.rule.key, once)


@at_table
@require_POST
def draft(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    return render(request, "rule_editor/draft.html", {"editor": _as_posted(request, audience, key)})


@at_table
@require_POST
def try_out(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    editor = _as_posted(request, audience, key)
    try:
        story = language_of(audience.campaign).try_out(editor.form.typed.text, editor.rules, Sits.GIVEN, acting.DICE)
    except Refusal as refusal:
        return render(request, "rule_editor/trial.html", {"refusal": refusal})
    return render(request, "rule_editor/trial.html", {"story": story, "rolls": tuple(story.rolls), "heroes": ()})


def _as_posted(request: HttpRequest, audience: Audience, key: str) -> PlayersEditor:
    _must_play(audience, key)
    hero = find_character(audience.campaign, key)
    form = AbilityForm(hero, BLANK, "", request.POST)
    return PlayersEditor(audience.campaign, form, opened=request.POST.get("opened", ""), hero=hero)


def _must_play(audience: Audience, key: str) -> None:
    if key not in audience.heroes:
        raise PermissionDenied("Only its player asks for a hero's abilities.")
    if not audience.campaign.players_roll:
        raise PermissionDenied("In this campaign, players only watch.")
