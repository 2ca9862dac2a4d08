"""The board around the cards, and what the GM may correct."""

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.board import Board, Ref, Value
from rulebook.changes import Holder
from rulebook.feng_shui import shots, values
from rulebook.feng_shui._chases import cards as vehicle_cards
from rulebook.feng_shui._chases import offers as chase_offers
from rulebook.feng_shui._chases.picture import picture
from rulebook.feng_shui.pages import _worded, offers, track
from rulebook.feng_shui.pages.cards import CardMaker
from rulebook.feng_shui.sheet import FengShuiSheet, Kind, Load, Place, State
from rulebook.feng_shui.state import FengShuiTable
from rulebook.rules import Rules
from rulebook.viewer import Viewer

_STATES = {State.UP: "Standing", State.OUT: "Out from wounds", State.SUBDUED: "Taken out", State.DYING: "Dying"}


def board(table: FengShuiTable, draft: Action | None, viewer: Viewer) -> Board:
    turn = shots.next_actor(table) if track.is_under_way(table) else ""
    drawn = Board(
        tuple(CardMaker(table, key, draft, viewer).card(turn) for key in table.present()),
        (*track.heading(table, turn), *_worded.party_badges(table, viewer)),
        track.track(table, viewer, live=draft is not None),
        offers.tabs(table, draft, viewer, turn) if draft else (),
        offers.tools(table, viewer) if draft else (),
        (*offers.notices(table, viewer), *_worded.reminders(table, viewer)) if draft else (),
        turn,
    )
    return _with_vehicles(drawn, table, draft, viewer) if table._vehicles() else drawn


def _with_vehicles(drawn: Board, table: FengShuiTable, draft: Action | None, viewer: Viewer) -> Board:
    people = (vehicle_cards.as_a_rider(card, table, draft, viewer) for card in drawn.cards)
    cards = (vehicle_cards.card(table, key, draft, viewer) for key in table._vehicles())
    return replace(
        drawn,
        cards=(*people, *(replace(card, tags=_worded.tags(table, card.key, viewer)) for card in cards)),
        tabs=chase_offers.tabs(drawn.tabs, table, draft, viewer) if draft else (),
        notices=(*chase_offers.notices(table, viewer), *drawn.notices) if draft else (),
        road=picture(table, draft, viewer, drawn.turn),
    )


def correctable(table: FengShuiTable, key: str) -> list[Value]:
    if key == table.party.key:
        return _worded.counters(table, key)
    if key not in table.sheets:
        return [Value(Ref(Holder.FIGHT, key, "sequence"), "Sequence", 1)] if shots.is_counting(table) else []
    if key in table._garage:
        return vehicle_cards.correctable(table, key) + _worded.counters(table, key)
    found = _sheet_values(table.sheets[key], table.rules)
    if key in table.fighters and track.is_under_way(table):
        found.append(Value(Ref(Holder.FIGHTER, key, "shot"), "Shot"))
        found.append(Value(Ref(Holder.FIGHTER, key, "carry"), "Shots off the next Initiative"))
    return found + _weapon_values(table.sheets[key]) + _worded.counters(table, key)


def _sheet_values(sheet: FengShuiSheet, rules: Rules) -> list[Value]:
    def ref(field: str) -> Ref:
        return Ref(Holder.SHEET, sheet.key, field)

    if sheet.is_mooks:
        return [Value(ref("mooks"), "Mooks standing", high=limits.MOOKS)]
    # A state that the wounds contradict would be put straight back.
    past_it = sheet.wounds >= values.thresholds(sheet, rules).down
    barred = State.OUT if not past_it else State.UP if sheet.kind is Kind.FEATURED else None
    states = tuple((state.value, label) for state, label in _STATES.items() if state is not barred)
    return [
        Value(ref("wounds"), "Wound Points"),
        Value(ref("fortune"), sheet.fortune_name.value),
        *[Value(ref("marks"), "Marks of Death")] * (sheet.kind.is_heroic or sheet.marks > 0),
        Value(ref("state"), "State", options=states),
    ]


def _weapon_values(sheet: FengShuiSheet) -> list[Value]:
    places = tuple((place.value, place.value) for place in Place)
    loads = tuple((load.value, load.value) for load in Load)
    found = []
    for weapon in sheet.weapons:
        found.append(Value(Ref(Holder.SHEET, sheet.key, "place", weapon.key), f"{weapon.name}, place", options=places))
        if weapon.reload is not None and not sheet.is_mooks:
            found.append(Value(Ref(Holder.SHEET, sheet.key, "load", weapon.key), f"{weapon.name}, load", options=loads))
    return found
