"""Small forms that open over the stage. When one succeeds, it closes and the stage redraws itself."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaigns._merging import RECORD, Merge, Stored, record_of, stored_in
from campaigns.access import at_table, gm_only
from campaigns.audience import Audience
from campaigns.bound_controls import Binding
from campaigns.keys import key_or_blank, new_key
from campaigns.log import Deed, _is_logged, writing
from campaigns.struct_forms import StructForm
from encounters.forms import NoteForm
from encounters.play.acting import Order, perform
from encounters.play.scene import Place, load_scene
from encounters.stage.building import query_for
from encounters.views.places import place_of
from encounters.views.replies import REFUSED, done
from encounters.visibility import sight_of
from rulebook._text import natural_order
from rulebook.action import Action
from rulebook.board import Offer, Value
from rulebook.controls import Choice, Control, Widget
from rulebook.corrections import Correct, Label, correctable, current, shown, value_at
from rulebook.fights import Arrange, Conceal, Leave
from rulebook.refusal import Refusal
from rulebook.story import Story
from rulebook.table import AnyTable, Fighter, Status

A = TypeVar("A", bound=Action)


@gm_only
def correct(request: HttpRequest, audience: Audience) -> HttpResponse:
    place = place_of(request, audience)
    game, ref = audience.campaign.game, request.POST.get("ref", request.GET.get("ref", ""))

    def stored(table: AnyTable) -> dict[str, Stored]:
        # A change such as -2 is right whatever the number has become.
        is_change = request.POST.get("to", "").lstrip().startswith(tuple("+-−–"))
        return {} if is_change else _stored_value(table, value_at(game, table, ref))

    action, binding = _sent(request, audience, place, Correct(ref=ref), stored)
    if binding is None:
        return done()
    table = load_scene(audience.campaign, place).table
    try:
        value = value_at(game, table, action.ref)
    except Refusal as refusal:
        return _gone(request, refusal)
    now = current(table, value.ref)
    choices = tuple(Choice(str(option), label) for option, label in value.options)
    to = Control(Widget.TEXT, "to", "Change to", action.to, placeholder="3, -2 or +1", focus=True)
    if choices:
        to = Control(Widget.BUTTONS, "to", "Change to", action.to or str(now), choices)
    controls = [
        binding.control(to),
        binding.control(Control(Widget.TEXT, "reason", "Reason (optional)", action.reason)),
    ]
    owner = table.sheets.get(value.ref.key) or table.fight
    context = {"value": value, "now": shown(value, now), "owner": owner, "controls": controls}
    context[RECORD] = record_of(_stored_value(table, value))
    return _dialog(request, audience, place, "correct", binding, context)


@at_table
def menu(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    return _menu(request, audience, place_of(request, audience), key, Binding())


@gm_only
def label(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    place = place_of(request, audience)
    _, binding = _sent(request, audience, place, Label(who=key))
    return _menu(request, audience, place, key, binding) if binding else done()


@gm_only
def conceal(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    place = place_of(request, audience)
    _, binding = _sent(request, audience, place, Conceal(who=key), lambda table: _stored_secrecy(table, key))
    return _menu(request, audience, place, key, binding) if binding else done()


@gm_only
def arrange(request: HttpRequest, audience: Audience) -> HttpResponse:
    place = place_of(request, audience)
    action, binding = _sent(request, audience, place, Arrange(), _stored_arrangement)
    if binding is None:
        return done()
    table = load_scene(audience.campaign, place).table
    if table.fight is None:
        return _gone(request, Refusal("That can only be done in a fight."))
    present = table.present()
    rows = [
        (table.sheets[key], binding.control(_side(table, key)))
        for key in dict.fromkeys([*action.order, *present])
        if key in present
    ]
    keeps = table.fight.keeps_order if action.keeps_order is None else action.keeps_order
    context = {
        "rows": rows,
        "keeps_order": binding.control(_keeps_order(keeps)),
        RECORD: record_of(_stored_arrangement(table)),
        "values": _values(audience, table, table.fight.key),
    }
    return _dialog(request, audience, place, "arrange", binding, context)


@gm_only
def note(request: HttpRequest, audience: Audience) -> HttpResponse:
    place, form = place_of(request, audience), NoteForm(request.POST or None)
    if not form.is_valid():
        return _dialog(request, audience, place, "note", Binding(), {"form": form})
    text, secret, once = (form.cleaned_data[name] for name in ("text", "secret", "once"))
    with writing(audience.campaign, audience.name) as log:
        table = load_scene(log.campaign, place).table
        cast = [table.sheets[place.sheet_key]] if place.sheet_key else []
        is_unmet = (table.fight and table.fight.status is Status.PREPARED) or any(not sheet.is_hero for sheet in cast)
        if not log.has(once):
            deed = Deed(
                "note", "note", Story(), cast, (), place.fight_key, text, secret or is_unmet, undoable=True, once=once
            )
            log.append(deed)
    return done()


def _sent(
    request: HttpRequest,
    audience: Audience,
    place: Place,
    base: A,
    stored: Callable[[AnyTable], dict[str, Stored]] = lambda table: {},
) -> tuple[A, Binding | None]:
    """The action in the form, and no binding once it has been carried out. `stored` gives the fields that it edits."""
    if request.method != "POST":
        return base, Binding()
    data: QueryDict = request.POST
    action, once = base, key_or_blank(request.POST.get("once"))
    try:
        merge = Merge(data, stored(load_scene(audience.campaign, place).table) if RECORD in data else {})
        data = merge.whole
        form = StructForm(base, data, "")
        action, errors = form.filled(), merge.with_clashes(form.problems())
        # A retry clashes with its own first try, and `perform` ignores it.
        if not errors or _is_logged(audience.campaign, once):
            perform(audience, place, Order(action, once=once))
            return action, None
    except Refusal as refusal:
        errors = {refusal.field: str(refusal)}
    return action, Binding(data, errors, keeps_typing=True)


def _menu(request: HttpRequest, audience: Audience, place: Place, key: str, binding: Binding) -> HttpResponse:
    sight = sight_of(audience)
    table = sight.table(load_scene(audience.campaign, place).table)
    viewer = sight.viewer(table)
    try:
        if not (viewer.gm and key in table._vehicles()):
            viewer.must_play(table, key)
    except Refusal as refusal:
        return _gone(request, refusal)
    sheet, fighter = table.sheets[key], table.fighters.get(key)
    context: dict[str, Any] = {"sheet": sheet, "offers": tuple(audience.campaign.game.menu(table, key, viewer))}
    if viewer.gm:
        context |= {
            "values": _values(audience, table, key),
            "labels": [
                Offer(name, Label(who=key, name=name, remove=True), at_once=True)
                for name in (*sheet.conditions, *sorted(sheet.counters, key=natural_order))
            ],
            "label_controls": [
                binding.control(Control(Widget.TEXT, "name", "Name", placeholder="On fire, Arrows…")),
                binding.control(Control(Widget.NUMBER, "count", "Count, for a counter")),
            ],
        }
    if viewer.gm and fighter:
        context["offers"] += (
            Offer("Leave the fight", Leave(who=key), at_once=True),
            Offer("Wait in reserve", Leave(who=key, waiting=True), at_once=True),
        )
    if viewer.gm and fighter and not sheet.is_hero:
        context["conceal_controls"] = [binding.control(control) for control in _secrecy(fighter, binding.typed)]
        context[RECORD] = record_of(_stored_secrecy(table, key))
    return _dialog(request, audience, place, "menu", binding, context)


def _secrecy(fighter: Fighter, typed: Mapping[str, object]) -> list[Control]:
    def toggle(name: str, label: str) -> Control:
        return Control(Widget.TOGGLE, name, label, typed[name] == "true" if name in typed else getattr(fighter, name))

    alias = Control(Widget.TEXT, "alias", "Alias", fighter.alias, placeholder="A hooded figure")
    return [toggle("hidden", "Hidden"), toggle("ask_first", "Ask me before it defends"), alias]


def _side(table: AnyTable, key: str) -> Control:
    return Control(Widget.TEXT, f"sides.{key}", "Side", table.fighters[key].side)


def _keeps_order(keeps: bool) -> Control:
    return Control(Widget.TOGGLE, "keeps_order", "Keep turn order", keeps)


def _stored_secrecy(table: AnyTable, key: str) -> dict[str, Stored]:
    return stored_in(_secrecy(table.fighters[key], {})) if key in table.fighters else {}


def _stored_arrangement(table: AnyTable) -> dict[str, Stored]:
    if table.fight is None:
        return {}
    present = table.present()
    order = Stored(present, words=", ".join(table.sheets[key].name for key in present))
    return stored_in([*(_side(table, key) for key in present), _keeps_order(table.fight.keeps_order)]) | {
        "order": order
    }


def _stored_value(table: AnyTable, value: Value) -> dict[str, Stored]:
    now = current(table, value.ref)
    # A number's box starts empty, so whatever is typed in it is a change, even the number that was shown.
    return {"to": Stored(str(now) if value.options else f"was {now}", words=shown(value, now))}


def _values(audience: Audience, table: AnyTable, key: str) -> list[tuple[object, str]]:
    return [
        (value, shown(value, current(table, value.ref))) for value in correctable(audience.campaign.game, table, key)
    ]


def _dialog(
    request: HttpRequest, audience: Audience, place: Place, name: str, binding: Binding, context: dict[str, Any]
) -> HttpResponse:
    context |= {"audience": audience, "query": query_for(place), "errors": binding.unplaced, "once": new_key()}
    return render(
        request, f"encounters/dialogs/{name}.html", context, status=REFUSED if request.method == "POST" else 200
    )


def _gone(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return render(request, "encounters/dialogs/frame.html", {"errors": [str(refusal)]}, status=REFUSED)
