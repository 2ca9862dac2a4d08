"""Notes that pass between the GM and one player."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns._inbox import inbox_of
from campaigns.access import at_table
from campaigns.audience import Audience
from campaigns.keys import key_or_blank, new_key
from campaigns.log import writing
from campaigns.models import Seat
from campaigns.models._remote import LONGEST_NOTE, PrivateNote
from encounters.forms import OnceForm
from encounters.views.replies import REFUSED, refused_aloud
from rulebook._text import natural_order

MOST_KEPT = 200  # for each player


class PrivateNoteForm(OnceForm):
    text = forms.CharField(
        label="Your note",
        max_length=LONGEST_NOTE,
        error_messages={"required": "Write something first."},
        widget=forms.Textarea({"rows": 2, "autofocus": True, "data-enter-sends": True}),
    )


@at_table
def inbox(request: HttpRequest, audience: Audience) -> HttpResponse:
    """It says who wrote, and not what: others may be looking at the screen."""
    waiting = inbox_of(audience)
    seats = list({note.seat.key: note.seat for note in waiting.notes}.values())
    return render(request, "talking/inbox.html", {"audience": audience, "seats": seats, "problem": waiting.problem})


@at_table
def thread(request: HttpRequest, audience: Audience) -> HttpResponse:
    """A GM says whose with `?seat=KEY`. A player gets their own, whatever they ask for."""
    seats = list(audience.campaign.seats.all()) if audience.is_gm else []
    seat, form = _seat(request, audience, seats), PrivateNoteForm(request.POST if request.method == "POST" else None)
    if form.is_bound and seat is None:
        return refused_aloud("Choose a player first.")
    if seat and form.is_valid():
        _send(audience, seat, form.cleaned_data["text"], form.cleaned_data["once"] or new_key())
        form = PrivateNoteForm()
    notes = list(seat.notes.order_by("-id")) if seat else []
    if request.headers.get("HX-Request"):  # and not a link that another site has had them follow
        _mark_read(audience, notes)
    context = {
        "audience": audience,
        "seats": sorted(seats, key=lambda each: natural_order(each.name)),
        "unread": {note.seat_id for note in inbox_of(audience).notes},
        "seat": seat,
        "notes": notes,
        "form": form,
    }
    template = "thread" if "thread" in request.GET else "notes"
    return render(request, f"talking/{template}.html", context, status=REFUSED if form.errors else 200)


def _seat(request: HttpRequest, audience: Audience, seats: list[Seat]) -> Seat | None:
    """With several players the GM must choose, since a note to the wrong one can't be taken back."""
    if not audience.is_gm:
        return audience.seat
    if "seat" in request.GET:
        return get_object_or_404(audience.campaign.seats, key=key_or_blank(request.GET["seat"]))
    return seats[0] if len(seats) == 1 and request.method != "POST" else None


def _send(audience: Audience, seat: Seat, text: str, key: str) -> None:
    with writing(audience.campaign, audience.name) as log:
        notes = get_object_or_404(log.campaign.seats, id=seat.id).notes
        notes.get_or_create(key=key, is_for_gm=not audience.is_gm, defaults={"text": text, "at": log.now})
        notes.filter(id__in=list(notes.order_by("-id").values_list("id", flat=True)[MOST_KEPT:])).delete()


def _mark_read(audience: Audience, notes: list[PrivateNote]) -> None:
    if ids := [note.id for note in notes if note.is_for_gm == audience.is_gm and not note.is_read]:
        with writing(audience.campaign, audience.name):
            PrivateNote.objects.filter(id__in=ids).update(is_read=True)
