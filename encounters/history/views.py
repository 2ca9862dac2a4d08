import logging
from collections.abc import Callable
from datetime import UTC, tzinfo
from functools import wraps
from typing import Any, ParamSpec
from urllib.parse import unquote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.access import at_table
from campaigns.audience import Audience
from campaigns.keys import key_or_blank
from characters._vehicles import vehicle_keys
from encounters._pictures_seen import pictures_for
from encounters._secret_names import given_away
from encounters.history import markdown, spreadsheet
from encounters.history._stepping import course_of
from encounters.history._unmasking import masks_in
from encounters.history.biography import biography_of
from encounters.history.chart import across, chart_of
from encounters.history.dice_report import dice_report
from encounters.history.forms import SearchForm, SessionChoice
from encounters.history.reading import begun_fights, entries_of, find_character, only_gm, parties_in, players_sight
from encounters.history.recap import Passage, recap_of
from encounters.history.replay import open_columns, replay_of
from encounters.history.search import page_of
from encounters.history.tally import session_tally, tally_of
from encounters.history.timeline import timeline_of
from encounters.history.upsets import turning_points
from encounters.play.scene import Place, load_scene
from encounters.stage.cards import shown_card
from encounters.visibility import Sight, sight_of
from rulebook.fights import End
from rulebook.table import Shelf

P = ParamSpec("P")
ZONE_COOKIE = "boxcars_zone"  # set by the pages' script, for dates in text that it can't rewrite


def _replaying(view: Callable[P, HttpResponse]) -> Callable[P, HttpResponse]:
    """An import checks the states between two entries for their types, but drawing them all would take minutes."""

    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(*args, **kwargs)
        except (LookupError, ArithmeticError):
            logging.getLogger(__name__).exception("A fight couldn't be replayed")
            advice = "Its log holds values that don't fit together. Its entries can still be read in the log."
            page = render_to_string("errors/error.html", {"title": "This fight can't be replayed", "advice": advice})
            return HttpResponse(page, status=422)

    return guarded


@at_table
def timeline(request: HttpRequest, audience: Audience) -> HttpResponse:
    heroes = audience.campaign.characters.filter(shelf=Shelf.PARTY, removed=False).order_by("retired", "id")
    found = timeline_of(sight_of(audience), _number(request, "before"))
    return _page(request, audience, "timeline", timeline=found, heroes=heroes.values("key", "name"))


@at_table
def log(request: HttpRequest, audience: Audience) -> HttpResponse:
    sight = sight_of(audience)
    form = SearchForm(sight, request.GET)
    if not form.is_valid():
        return _page(request, audience, "log", status=400, form=form)
    page = page_of(sight, form.filters(), _cursor(request, sight, "before"), _cursor(request, sight, "after"))
    fights = begun_fights(sight).filter(key__in={item.seen.fight_key for item in page.items})
    return _page(request, audience, "log", form=form, page=page, fights=list(fights), gm=only_gm(sight))


@at_table
def log_file(request: HttpRequest, audience: Audience) -> HttpResponseBase:
    sight = sight_of(audience)
    form = SearchForm(sight, request.GET)
    if not form.is_valid():
        return _page(request, audience, "log", status=400, form=form)
    chunks = spreadsheet.csv_chunks(sight, form.filters(), _zone(request))
    content = spreadsheet.one_at_a_time(chunks) if isinstance(request, ASGIRequest) else chunks
    return _download(StreamingHttpResponse(content, content_type="text/csv; charset=utf-8"), audience, "log.csv")


@at_table
@_replaying
def fight_report(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    sight = sight_of(audience)
    fight, replay = get_object_or_404(begun_fights(sight), key=key), replay_of(sight, key)
    entries = [step.seen for step in replay.steps]
    upsets, parties = turning_points(entries, replay.retried), parties_in(sight, [fight])[key]
    context: dict[str, Any] = {
        "fight": fight,
        "parties": parties,
        "vehicles": vehicle_keys(audience.campaign),
        "masks": masks_in(fight) if audience.is_gm else [],
        "replay": replay,
        "upsets": upsets,
        "chart": chart_of(replay.steps, upsets),
        "ending": next((seen for seen in entries if seen.kind == End.KIND), None),
        "notes": [seen for seen in entries if seen.topic == "note"],
        "session": audience.campaign.sessions.filter(id=entries[0].session_id or 0).first() if entries else None,
        "is_veiled": not sight.sees_numbers([member.key for party in parties for member in party.members]),
    }
    return _page(request, audience, "fight", **context)


@at_table
@_replaying
def fight_replay(request: HttpRequest, audience: Audience, key: str, entry_key: str = "") -> HttpResponse:
    sight = sight_of(audience)
    fight, course = get_object_or_404(begun_fights(sight), key=key), course_of(sight, key)
    keys = course.keys
    if not keys or (entry_key and entry_key not in keys):
        # The address of a step outlives its undoing.
        if keys and _entry_number(sight, entry_key):
            return redirect("history-replay", audience.campaign.id, key)
        raise Http404
    index = keys.index(entry_key) if entry_key else 0
    seen, table = course.step(sight, index)
    viewer = sight.viewer(table)
    board = audience.campaign.game.board(table, None, viewer)
    context: dict[str, Any] = {
        "fight": fight,
        "seen": seen,
        "position": index + 1,
        "keys": keys,
        "earlier": keys[max(index - 1, 0)],
        "later": keys[min(index + 1, len(keys) - 1)],
        "board": board,
        "columns": open_columns(board, table, viewer),
        "faces": tuple((card.key, pictures_for(audience).face(card.key, card.name)) for card in board.cards),
        "heroes": sight.party,
        "chart": course.chart,
        "cursor": across(index, len(keys)),
    }
    return _page(request, audience, "replay_step" if request.headers.get("HX-Request") else "replay", **context)


@at_table
def character(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    sight = sight_of(audience)
    who = find_character(sight, key_or_blank(key))
    if who is None:
        raise Http404
    shown = None
    if key in sight.party:
        table = sight.table(load_scene(audience.campaign, Place(sheet_key=key)).table)
        viewer = sight.viewer(table)
        shown = shown_card(audience.campaign.game.board(table, None, viewer).cards[0], table, viewer)
    return _page(request, audience, "character", story=biography_of(sight, who), shown=shown)


@at_table
def dice(request: HttpRequest, audience: Audience) -> HttpResponse:
    sight = sight_of(audience)
    form = SessionChoice(sight, request.GET)
    if not form.is_valid():
        return _page(request, audience, "dice", status=400, form=form)
    tally = tally_of(sight) if form.session_id is None else session_tally(sight, form.session_id)
    return _page(request, audience, "dice", form=form, report=dice_report(sight, tally))


@at_table
def recap(request: HttpRequest, audience: Audience, number: int) -> HttpResponse:
    passages = _recap(request, audience, number)
    context: dict[str, Any] = {
        "passages": passages,
        "parts": markdown.in_parts(passages),
        "secrets": _with_secrets(request, audience),
    }
    if audience.is_gm and not context["secrets"]:
        context["is_edited"] = audience.campaign.sessions.filter(number=number).exclude(recap="").exists()
        context["given_away"] = given_away(audience, "\n".join(passage.text for passage in passages))
    return _page(request, audience, "recap", number=number, **context)


@at_table
def recap_file(request: HttpRequest, audience: Audience, number: int) -> HttpResponseBase:
    text = markdown.as_markdown(_recap(request, audience, number))
    name = f"session-{number}{'-with-secrets' * _with_secrets(request, audience)}.md"
    return _download(HttpResponse(text, content_type="text/markdown; charset=utf-8"), audience, name)


def _recap(request: HttpRequest, audience: Audience, number: int) -> list[Passage]:
    session = get_object_or_404(audience.campaign.sessions, number=number)
    sight = sight_of(audience) if _with_secrets(request, audience) else players_sight(audience)
    return recap_of(sight, session, _zone(request))


def _with_secrets(request: HttpRequest, audience: Audience) -> bool:
    return audience.is_gm and request.GET.get("secrets") == "1"


def _page(request: HttpRequest, audience: Audience, name: str, status: int = 200, **context: Any) -> HttpResponse:
    context |= {"audience": audience, "campaign": audience.campaign}
    return render(request, f"history/{name}.html", context, status=status)


def _download(response: HttpResponseBase, audience: Audience, name: str) -> HttpResponseBase:
    stem = slugify(audience.campaign.name)[:60] or "campaign"
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}-{name}") or "attachment"
    return response


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    if text and not (text.isdecimal() and len(text) < 10):
        raise Http404
    return int(text) if text else None


def _cursor(request: HttpRequest, sight: Sight, name: str) -> int | None:
    """Addresses name an entry by its key: gaps in numbers would betray secret rolls."""
    if not request.GET.get(name):
        return None
    number = _entry_number(sight, request.GET[name])
    if number is None:
        raise Http404
    return number


def _entry_number(sight: Sight, key: str) -> int | None:
    return entries_of(sight).filter(key=key_or_blank(key)).values_list("number", flat=True).first()


def _zone(request: HttpRequest) -> tzinfo:
    try:
        return ZoneInfo(unquote(request.COOKIES.get(ZONE_COOKIE, "UTC")))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC
