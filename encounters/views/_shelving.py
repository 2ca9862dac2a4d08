"""Moving a character between the party and the bestiary."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns._signals import edited
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.log import Deed, Log, writing
from campaigns.models import LinkKind
from characters.models import Character
from characters.storage import load_sheet, store_changes
from encounters.models import Combatant
from encounters.play import holds
from encounters.players import seating
from rulebook.changes import sheet_differences
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.story import Story
from rulebook.table import Presence, Sheet, Shelf, Status

_SHELVES = (Shelf.PARTY, Shelf.BESTIARY)


@require_POST
@gm_only
def move(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    """The form names the shelf, so a second press or a stale page moves nobody back."""
    campaign = audience.campaign
    shelf = next((shelf for shelf in _SHELVES if shelf == request.POST.get("to")), None)
    if shelf is None:
        raise Http404
    try:
        with writing(campaign, audience.name) as log:
            character = get_object_or_404(campaign.characters, key=key, shelf__in=_SHELVES, removed=False)
            sheet = _move(log, character, shelf)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{sheet.name} is in the {shelf}.")
        for warning in campaign.game.appraise(sheet, campaign.rules).warnings if sheet.is_hero else ():
            messages.warning(request, warning)
    return redirect("roster", campaign.id)


def _move(log: Log, character: Character, shelf: Shelf) -> Sheet:
    campaign = log.campaign
    before = load_sheet(campaign, character)
    if before.shelf is shelf:
        return before
    _check_is_not_fighting(character)
    after = before.copy()
    after.shelf = shelf
    after = campaign.game.revise(before, after, campaign.rules)
    if before.is_hero:
        seating.assign(log, character.key, None)
        campaign.links.filter(kind=LinkKind.SHEET, character_key=character.key).delete()
    store_changes(character.id, before, after)
    story = Story(say("{} joins the party." if after.is_hero else "{} moves to the bestiary.", after))
    deed = Deed("edit", "correction", story, [after], sheet_differences(before, after), secret=not after.is_hero)
    holds.cancel_overtaken(log, holds.open_questions(campaign), log.append(deed))
    edited.send(Character, log=log)  # which takes a former hero out of prepared fights
    return after


def _check_is_not_fighting(character: Character) -> None:
    fighting = Combatant.objects.filter(
        character=character,
        presence__in=(Presence.IN, Presence.WAITING),
        fight__status__in=(Status.RUNNING, Status.PAUSED),
        fight__removed=False,
    )
    if fight := fighting.values_list("fight__name", flat=True).first():
        raise Refusal(f"{character.name} is fighting in “{fight}”. Take them out of it, or end it, and then move them.")
