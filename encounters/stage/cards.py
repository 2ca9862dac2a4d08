"""The game's cards, in columns, with what every game's cards have in common."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from rulebook._text import natural_order
from rulebook.board import Badge, Card, Offer, Tone
from rulebook.corrections import counter_ref
from rulebook.fights import Conceal
from rulebook.table import FOES, HEROES, AnyTable
from rulebook.viewer import Viewer

ROOM = 21  # lines of cards in a column of a small laptop's window, for a page that hasn't told its own
_AROUND_CARDS = 2  # lines for a side's name and the like


class ShownCard(Struct, frozen=True):
    card: Card
    folded: bool = False
    hidden: bool = False
    has_menu: bool = False
    correctable: bool = False
    face: str = ""  # HTML


@dataclass(frozen=True)
class Side:
    name: str
    cards: list[ShownCard]


def shown_card(card: Card, table: AnyTable, viewer: Viewer, fold: bool = False, has_menu: bool = False) -> ShownCard:
    sheet, fighter = table.sheets[card.key], table.fighters.get(card.key)
    badges, tags, offers = list(card.badges), list(card.tags), list(card.offers)
    if viewer.sees_numbers(card.key):
        counters = [
            Badge(f"{name} {count}", ref=counter_ref(card.key, name), brief=True)
            for name, count in sorted(sheet.counters.items(), key=lambda counter: natural_order(counter[0]))
        ]
        shown = {tag.text for tag in tags}  # the game shows those that its rules declare
        tags += [counter for counter in counters if counter.text not in shown]
    tags += [Badge(condition, Tone.WARN) for condition in sheet.conditions]
    is_hidden = bool(viewer.gm and fighter and fighter.hidden)
    if fighter and is_hidden:
        badges.append(Badge("Hidden"))
        reveal = Conceal(who=card.key, only_hidden=True)
        offers += [Offer("Show to the players", reveal, at_once=True, hotkey="v" * card.acting)] * has_menu
    if viewer.gm and fighter and fighter.alias:
        tags.append(Badge(f"Seen as {fighter.alias}"))
    folded = fold and not (card.acting or card.targeted)
    # A folded card keeps its effects, conditions and counters, and loses its plain resources.
    shown_tags = tuple(tag for tag in tags if not folded or tag.brief or tag.tone is not Tone.PLAIN)
    card = msgspec.structs.replace(card, badges=tuple(badges), tags=shown_tags, offers=tuple(offers))
    return ShownCard(card, folded, is_hidden, has_menu, correctable=has_menu and viewer.gm)


def _with_face(shown: ShownCard, face: Callable[[str, str], str]) -> ShownCard:
    return msgspec.structs.replace(shown, face=face(shown.card.key, shown.card.name))


def _with_faces(drawn: list[list[Side]], face: Callable[[str, str], str]) -> list[list[Side]]:
    return [[Side(side.name, [_with_face(shown, face) for shown in side.cards]) for side in sides] for sides in drawn]


def columns(
    cards: Iterable[Card], table: AnyTable, viewer: Viewer, with_menus: bool = False, room: int = 0
) -> list[list[Side]]:
    """The heroes' side, then all the others. `room` is how many lines a column has, if that is known."""
    sides: dict[str, list[Card]] = {HEROES: []}
    for card in cards:
        sides.setdefault(table.fighters[card.key].side if table.fight else HEROES, []).append(card)
    heroes = {HEROES: sides.pop(HEROES)}
    return [_column(column, table, viewer, with_menus, room) for column in (heroes, sides or {FOES: []})]


def _column(sides: dict[str, list[Card]], table: AnyTable, viewer: Viewer, with_menus: bool, room: int) -> list[Side]:
    folded = _to_fold([card for cards in sides.values() for card in cards], room) if table.fight else set()
    return [
        Side(name, [shown_card(c, table, viewer, c.key in folded, with_menus and viewer.plays(c.key)) for c in cards])
        for name, cards in sides.items()
    ]


def _to_fold(cards: list[Card], room: int) -> set[str]:
    """From the foot of the column up, the fallen first, leaving room for whichever of them is picked to open."""
    if not room:
        return {card.key for card in cards} if sum(map(_lines, cards)) > ROOM else set()
    spare = room - _AROUND_CARDS - sum(1.5 + len(card.rows) + bool(card.tags) + _trimmings(card) for card in cards)
    folded, to_open = set(), 0.0
    for card in sorted(cards, key=lambda card: card.out)[::-1]:
        if spare >= to_open:
            break
        saved = sum(not row.brief for row in card.rows) + _trimmings(card)
        spare, to_open = spare + saved, max(to_open, saved)
        folded.add(card.key)
    return folded


def _trimmings(card: Card) -> int:
    return bool(card.summary) + bool(card.offers)


def _lines(card: Card) -> float:
    """Roughly, and without its buttons, so that picking a card doesn't fold the others."""
    return 1.5 + len(card.rows) + 2 * bool(card.summary) + bool(card.tags)
