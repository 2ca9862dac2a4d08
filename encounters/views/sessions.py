from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaigns import sessions
from campaigns._merging import edit_row
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.forms import SessionForm
from campaigns.log import writing
from encounters.play.acting import Order, open_session_if_due, perform_locked
from encounters.play.scene import Place, load_scene
from encounters.views.replies import done, refused_aloud
from rulebook.refusal import Refusal


@require_POST
@gm_only
def start(request: HttpRequest, audience: Audience) -> HttpResponse:
    with writing(audience.campaign, audience.name) as log:
        open_session_if_due(log)
    return done()


@require_POST
@gm_only
def end(request: HttpRequest, audience: Audience) -> HttpResponse:
    with writing(audience.campaign, audience.name) as log:
        sessions.end(log.campaign, log.now)
    return done()


@gm_only
def edit(request: HttpRequest, audience: Audience, number: int) -> HttpResponse:
    session = get_object_or_404(audience.campaign.sessions, number=number)
    form = edit_row(audience, SessionForm, session, request.POST or None)
    if not form.is_valid():
        return render(request, "encounters/dialogs/session.html", {"session": session, "form": form})
    return done()


@require_POST
@gm_only
def refill(request: HttpRequest, audience: Audience) -> HttpResponse:
    """Takes or declines what a new game session restores."""
    try:
        with writing(audience.campaign, audience.name) as log:
            open_session_if_due(log)
            if "decline" in request.POST:
                log.campaign.sessions.update(refill_due=False)
            elif offer := log.campaign.game.refill(load_scene(log.campaign, Place()).table):
                perform_locked(log, Place(), Order(offer.action))
    except Refusal as refusal:
        return refused_aloud(str(refusal))
    return done()
