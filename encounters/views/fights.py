from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaigns._merging import edit_row
from campaigns._once import key_for
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.log import Log, writing
from campaigns.notes import save_typed_notes
from characters import _vehicles
from characters._library import library_of
from characters.pasting._from_library import stocked
from characters.reading import Unreadable, read_sheets
from characters.storage import NewCharacter, load_sheets, on_shelf
from encounters import mustering
from encounters.copying import duplicate_fight
from encounters.forms import FightForm, NewFightForm, ReinforcementsForm
from encounters.models import Fight
from encounters.play._garages import elsewhere
from encounters.views.replies import REFUSED, done, refused_aloud
from rulebook._text import natural_order
from rulebook.refusal import Refusal
from rulebook.table import Presence, Shelf, Status


@gm_only
def fights(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign, form = audience.campaign, NewFightForm(request.POST or None)
    if not form.is_valid():
        order = [Status.RUNNING, Status.PAUSED, Status.PREPARED, Status.ENDED]
        found = campaign.fights.filter(removed=False).order_by("-id").only("key", "name", "status", "campaign_id")
        listed = sorted(found, key=lambda fight: order.index(Status(fight.status)))
        return render(request, "encounters/fights.html", {"audience": audience, "fights": listed, "form": form})
    with writing(campaign, audience.name):
        key, name = form.cleaned_data["once"], form.cleaned_data["name"] or f"Fight {campaign.fights.count() + 1}"
        fight = campaign.fights.filter(key=key).first() or mustering.prepare_fight(campaign, name, key=key)
    return redirect(fight)


@gm_only
def rename(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    fight = find_fight(audience, key)
    form = edit_row(audience, FightForm, fight, request.POST or None)
    if not form.is_valid():
        return render(request, "encounters/dialogs/fight.html", {"audience": audience, "fight": fight, "form": form})
    return done()


@require_POST
@gm_only
def save_notes(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    return save_typed_notes(request, audience, Fight.objects.filter(id=find_fight(audience, key).id))


@require_POST
@gm_only
def duplicate(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    with writing(audience.campaign, audience.name) as log:
        fight, copy_key = find_fight(audience, key), key_for(request)
        copy = log.campaign.fights.filter(key=copy_key).first() or duplicate_fight(log.campaign, fight, copy_key)
    return redirect(copy)


@require_POST
@gm_only
def remove(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    with writing(audience.campaign, audience.name):
        fight = find_fight(audience, key)
        if fight.status in (Status.RUNNING, Status.PAUSED):
            messages.error(request, f"End {fight.name} before you remove it.")
        else:
            Fight.objects.filter(id=fight.id).update(removed=True)
            messages.success(request, f"{fight.name} is removed.")
    return redirect("fights", audience.campaign.id)


@gm_only
def add(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    """A typed foe closes the dialog. One from a list leaves it open for the next."""
    fight, form = find_fight(audience, key), ReinforcementsForm(request.POST or None)
    if form.is_valid():
        try:
            with writing(audience.campaign, audience.name) as log:
                doubts = [] if log.has(form.cleaned_data["once"]) else _add(log, fight, form)
        except (Refusal, Unreadable) as refusal:
            if "from_stage" in request.POST:
                return refused_aloud(str(refusal))
            form.add_error("line", str(refusal))
        else:
            if not (form.cleaned_data["character"] or doubts):
                return done()
            kept = {name: form.cleaned_data[name] for name in ("side", "waiting", "hidden")}
            response = _add_dialog(request, audience, fight, ReinforcementsForm(initial=kept), doubts)
            return trigger_client_event(response, "changed")
    return _add_dialog(request, audience, fight, form, [])


def find_fight(audience: Audience, key: str) -> Fight:
    return get_object_or_404(audience.campaign.fights, key=key)


def _add(log: Log, fight: Fight, form: ReinforcementsForm) -> list[str]:
    campaign, count, entrance = log.campaign, form.cleaned_data["count"] or 1, form.entrance()
    if not form.cleaned_data["character"]:
        if not form.cleaned_data["line"]:
            raise Refusal(f"Type a foe, such as {campaign.game.foe_example}")
        readings = read_sheets(form.cleaned_data["line"], campaign.game, campaign.rules)
        library = library_of(campaign)
        found = [stocked(library, reading) for reading in readings]
        readings = [each.reading for each in found]
        foes = [NewCharacter(reading.sheet, reading.description, reading.notes) for reading in readings]
        mustering.add_foes(log, fight, [foe for foe in foes for _ in range(count)], entrance)
        overruled = [
            f"“{name}” is the library’s, in place of what you typed." for each in found for name in each.overruled
        ]
        return [*(doubt for reading in readings for doubt in reading.doubts), *overruled]
    character = get_object_or_404(campaign.characters, key=form.cleaned_data["character"])
    if character.is_hero:
        mustering.add_heroes(log, fight, [character], entrance.once)
    else:
        mustering.add_from_bestiary(log, fight, character, count, entrance)
    return []


def _add_dialog(
    request: HttpRequest, audience: Audience, fight: Fight, form: ReinforcementsForm, doubts: list[str]
) -> HttpResponse:
    campaign = audience.campaign
    game, rules = campaign.game, campaign.rules
    fighting = fight.combatants.filter(presence=Presence.IN).values("key")
    taken = elsewhere(campaign, fight.id).values("key")
    bestiary = [stored.sheet for stored in load_sheets(campaign, on_shelf(campaign, Shelf.BESTIARY)).values()]
    context = {
        "audience": audience,
        "fight": fight,
        "form": form,
        "doubts": doubts,
        "bestiary": [
            (foe, game.summary(foe, rules)) for foe in sorted(bestiary, key=lambda foe: natural_order(foe.name))
        ],
        "heroes": _vehicles.heroes(campaign).exclude(key__in=fighting).order_by("id"),
        "vehicles": _vehicles.party_vehicles(campaign).exclude(key__in=fighting).exclude(key__in=taken).order_by("id"),
    }
    return render(request, "encounters/dialogs/add.html", context, status=REFUSED if form.errors else 200)
