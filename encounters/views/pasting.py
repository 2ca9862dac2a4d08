"""The paste box inside a fight."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.log import Log, writing
from characters.pasting import saving
from characters.pasting._own_rules import play_if_ticked
from characters.pasting.box import draw_preview, once_of, preview_of
from characters.pasting.preview import Preview
from encounters import mustering
from encounters.models import Fight
from encounters.views.fights import find_fight
from encounters.views.replies import done
from rulebook.refusal import Refusal
from rulebook.table import Shelf


@gm_only
def paste(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    fight, once = find_fight(audience, key), once_of(request)
    if request.method != "POST":
        return render(request, "encounters/pasting/dialog.html", {"audience": audience})
    preview, obstacle = preview_of(request, audience, Shelf.BESTIARY), ""
    if "save" not in request.POST:
        _find_namesakes(preview)
    else:
        try:
            with writing(audience.campaign, audience.name) as log:
                if not log.has(once):
                    _add(log, fight, preview, once)
            return done()
        except Refusal as refusal:
            obstacle = str(refusal)
    return draw_preview(request, preview, "encounters/pasting/preview.html", obstacle)


def _find_namesakes(preview: Preview) -> None:
    """In the fight itself a name that is taken just gets a number."""
    preview.find_namesakes(*([Shelf.BESTIARY] if "keep" in preview.choices else []))


def _add(log: Log, fight: Fight, preview: Preview, once: str) -> None:
    choices = preview.choices
    _find_namesakes(preview)
    if obstacle := preview.obstacle():
        raise Refusal(obstacle)
    if "keep" in choices:
        saving.save(log, preview, once)
    entrance = mustering.Entrance(waiting="waiting" in choices, hidden="hidden" in choices, once=once)
    foes = [saving.as_newcomer(row) for row in preview.included]
    play_if_ticked(log, preview, [foe.sheet for foe in foes])
    mustering.add_foes(log, fight, foes, entrance)
