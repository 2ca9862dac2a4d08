"""What the stage posts. Each answers with the stage, redrawn."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from campaigns.access import at_table, gm_only
from campaigns.audience import Audience
from campaigns.keys import key_or_blank, new_key
from campaigns.log import _is_logged
from encounters.play import questions, secrecy, undoing
from encounters.play.acting import Order, perform
from encounters.play.amending import action_of, top_roll, undo_stack
from encounters.play.scene import Place, load_scene
from encounters.stage.building import Posted
from encounters.stage.drawing import draw_stage
from encounters.stage.recent_log import follow_ups
from encounters.stage.slips import ACTION, Extras, Slip, read_slip, unpack
from encounters.views.places import place_of
from encounters.views.replies import REFUSED
from encounters.visibility import sight_of
from rulebook.fights import Conceal
from rulebook.lines import plain
from rulebook.refusal import Refusal

Step = Callable[[Audience, Place, Posted], Posted]


def on_stage(step: Step) -> Callable[[HttpRequest, Audience], HttpResponse]:
    """A step returns what to draw next. If it refuses, the stage comes back as it was sent, with the reason."""

    @require_POST
    @wraps(step)
    def view(request: HttpRequest, audience: Audience) -> HttpResponse:
        place, posted = place_of(request, audience), Posted(data=request.POST)
        try:
            posted = replace(posted, slip=read_slip(audience.campaign.game, request.POST))
            after = step(audience, place, posted)
        except Refusal as refusal:
            after = replace(posted, refusal=_in_words(audience, refusal))
        is_refused = after.refusal or after.reply_errors or after.slip.errors
        return draw_stage(request, audience, place, after, REFUSED if is_refused else 200)

    return view


@at_table
@on_stage
def preview(audience: Audience, place: Place, posted: Posted) -> Posted:
    """Redraws with the draft as it stands, or with another that a button opens."""
    campaign, slip, data = audience.campaign, posted.slip, posted.data
    if "offer" in data:
        return _cleared(posted, Slip(unpack(campaign.game, data.get("offer", "")), last=slip.last, touched=True))
    if "amend" in data and audience.is_gm:
        entry = top_roll(campaign, place, key_or_blank(data.get("amend")))
        extras = Extras(entry.narration, entry.secret)
        return _cleared(posted, Slip(action_of(entry, campaign.game), extras, amends=entry.key, touched=True))
    was_sent = _is_logged(campaign, slip.once)  # and its reply was lost
    if "reset" in data or was_sent:
        return _cleared(posted, Slip(last=slip.last))
    if "pick" in data:
        return replace(posted, slip=replace(slip, touched=True))
    return posted if slip.touched else replace(posted, slip=Slip(once=slip.once, last=slip.last))


@at_table
@on_stage
def act(audience: Audience, place: Place, posted: Posted) -> Posted:
    slip = replace(posted.slip, touched=True)
    if not slip.errors:
        try:
            perform(audience, place, slip.order())
        except Refusal as refusal:
            slip = replace(slip, errors={ACTION + refusal.field: _in_words(audience, refusal)}, stamp="")
    return replace(posted, slip=slip) if slip.errors else _cleared(posted, Slip(last=slip.action))


@at_table
@on_stage
def press(audience: Audience, place: Place, posted: Posted) -> Posted:
    """A button that is a whole action."""
    slip, offer = posted.slip, posted.data.get("offer", "")
    action = unpack(audience.campaign.game, offer)
    # A half-made form keeps the stamp that it began with, which says nothing of when the button was drawn.
    turns_seen = None if slip.touched else replace(slip, action=action).order().turns_seen
    perform(audience, place, Order(action, once=slip.once_for(offer), turns_seen=turns_seen, _pressed=True))
    if slip.touched and (action.WHILE_ASKED or isinstance(action, Conceal)):  # neither takes the form's place
        return replace(posted, slip=replace(slip, once=new_key()))
    return _cleared(posted, Slip(last=slip.last))


@at_table
@on_stage
def follow_up(audience: Audience, place: Place, posted: Posted) -> Posted:
    """A button on the newest entry. It is named rather than carried, since it may hold the GM's numbers."""
    campaign, slip, button = audience.campaign, posted.slip, posted.data.get("follow_up", "")
    key, _, label = button.partition("/")
    once = slip.once_for(button)
    if _is_logged(campaign, once):
        return _cleared(posted, Slip(last=slip.last))
    scene, sight = load_scene(campaign, place), sight_of(audience)
    # The newest that they can see: being told that it is too late would betray a secret roll.
    top = next((entry for entry, _ in sight.newest(undo_stack(campaign, place), 1)), None)
    table = sight.table(scene.table)
    offers = follow_ups(top, scene, table, sight.viewer(table)) if top and top.key == key else []
    offer = next((offer for index, offer in enumerate(offers) if f"{index}/{offer.label}" == label), None)
    if top is None or offer is None:
        raise Refusal("It is too late for that: something else has happened since.")
    if not (offer.at_once or offer.amends):
        return _cleared(posted, Slip(offer.action, Extras(secret=top.secret), last=slip.last, touched=True))
    order = Order(offer.action, secret=top.secret, once=once, offered=True)
    perform(audience, place, replace(order, amends=key, narration=top.narration) if offer.amends else order)
    return _cleared(posted, Slip(last=slip.last))


@at_table
@on_stage
def answer(audience: Audience, place: Place, posted: Posted) -> Posted:
    key = key_or_blank(posted.data.get("question"))
    try:
        questions.answer(audience, key, posted.data)
    except questions.BadReply as bad:
        return replace(posted, reply_errors=bad.problems)
    except Refusal as refusal:
        return replace(posted, reply_errors={questions.form_path(key) + refusal.field: _in_words(audience, refusal)})
    return posted if posted.slip.touched else _cleared(posted, Slip(last=posted.slip.last))


@gm_only
@on_stage
def cancel(audience: Audience, place: Place, posted: Posted) -> Posted:
    questions.cancel(audience, key_or_blank(posted.data.get("question")))
    return posted


@gm_only
@on_stage
def undo(audience: Audience, place: Place, posted: Posted) -> Posted:
    data = posted.data
    undoing.undo(audience, place, key_or_blank(data.get("back_to") or data.get("entry")), "back_to" in data)
    return _cleared(posted, Slip(last=posted.slip.last))


@gm_only
@on_stage
def redo(audience: Audience, place: Place, posted: Posted) -> Posted:
    undoing.redo(audience, place, key_or_blank(posted.data.get("entry")))
    return _cleared(posted, Slip(last=posted.slip.last))


@gm_only
@on_stage
def reveal(audience: Audience, place: Place, posted: Posted) -> Posted:
    secrecy.reveal(audience, key_or_blank(posted.data.get("entry")))
    return posted


def _cleared(posted: Posted, slip: Slip) -> Posted:
    """With a new action form. What is being typed into open questions stays."""
    data = QueryDict(mutable=True)
    for name, values in posted.data.lists():
        if name.startswith("reply."):
            data.setlist(name, values)
    return Posted(slip, data)


def _in_words(audience: Audience, refusal: Refusal) -> str:
    return plain(sight_of(audience).line(refusal.line))
