"""Moving a form's target from card to card, without knowing the form: each card is picked, to see what comes of it."""

from dataclasses import dataclass

from rulebook.action import Action
from rulebook.board import Card
from rulebook.game import Game
from rulebook.table import HEROES, AnyTable
from rulebook.viewer import Viewer


@dataclass(frozen=True)
class Aiming:
    game: Game
    table: AnyTable
    viewer: Viewer

    def moved(self, draft: Action, by: int, passing: str) -> tuple[Action, str]:
        """The draft aimed one card on or back, and that card's key.

        `passing` is the card that the last move reached. A form with several targets lets go of it and keeps the rest.
        """
        cards = self._cards(draft)[::by]
        marked = [card.key for card in cards if card.targeted]
        start = passing if passing in marked or not marked else marked[-1]
        at = next((index for index, card in enumerate(cards) if card.key == start), -1)
        rest = self._without(draft, cards[at]) if at >= 0 and start == passing else draft
        acting_sides = set()  # where a pick changes who acts. Trying each of their cards would draw a board for each.
        for card in cards[at + 1 :] + cards[: max(at, 0)]:
            after = None if card.out or self._side(card) in acting_sides else self._picked(rest, card)
            if after is None or after in (rest, draft):
                continue
            drawn = self._cards(after)
            if _actors(drawn) != _actors(cards):
                acting_sides.add(self._side(card))
            elif _is_aimed(draft, after, card, drawn):
                return after, card.key
        return draft, passing

    def _without(self, draft: Action, card: Card) -> Action:
        """Picking a card again takes it out of several targets, and leaves a single target as it is."""
        after = self._picked(draft, card)
        return (
            after if after and not any(each.targeted for each in self._cards(after) if each.key == card.key) else draft
        )

    def _picked(self, draft: Action, card: Card) -> Action | None:
        """Not a pick that hands the turn to someone else."""
        pick = next((row.pick for row in card.rows if row.brief and row.pick), card.pick)
        after = draft.picked(self.table, pick, self.viewer) if pick else None
        return after.settled(self.table, self.viewer) if after and after.turn_taker() == draft.turn_taker() else None

    def _cards(self, draft: Action) -> list[Card]:
        """Side by side with the heroes first, as a page has them."""
        sides: dict[str, list[Card]] = {HEROES: []}
        for card in self.game.board(self.table, draft, self.viewer).cards:
            sides.setdefault(self._side(card), []).append(card)
        return [card for cards in sides.values() for card in cards]

    def _side(self, card: Card) -> str:
        return self.table.fighters[card.key].side if self.table.fight else HEROES


def _actors(cards: list[Card]) -> set[str]:
    return {card.key for card in cards if card.acting}


def _is_aimed(draft: Action, after: Action, card: Card, drawn: list[Card]) -> bool:
    marked = [each.key for each in drawn if each.targeted]
    # Some forms, such as a spread volley, mark no card.
    return card.key in marked if marked else after.KIND == draft.KIND and not card.targeted
