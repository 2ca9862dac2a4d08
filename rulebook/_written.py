"""Rolls that an adventure's text asks for."""

from collections.abc import Callable
from typing import NamedTuple

from rulebook.action import Action
from rulebook.dice import Dice
from rulebook.lines import say
from rulebook.story import Cluster, Die, Roll, Story
from rulebook.table import AnyTable


class WrittenCheck(NamedTuple):
    end: int  # in the text
    label: str  # all that the players will be told
    call: Callable[[AnyTable, tuple[str, ...]], Action]  # given the heroes who make it


class ListDice(NamedTuple):
    number_of_dice: int
    sides: int
    offset: int = 0  # from the total to the number of an item

    @classmethod
    def of(cls, first: int, length: int) -> "ListDice":
        """A list from 2 to 12 takes two dice, and one from 3 to 18 three. In any other, all are as likely."""
        last = first + length - 1
        return cls(first, 6) if first in (2, 3) and last == 6 * first else cls(1, length, first - 1)

    def __str__(self) -> str:
        return f"{self.number_of_dice if self.number_of_dice > 1 else ''}d{self.sides}"

    def roll(self, dice: Dice, title: str) -> tuple[int, Story]:
        """The number of the item that comes up."""
        faces = [dice.face(self.sides) for _ in range(self.number_of_dice)]
        number = sum(faces) + self.offset
        sentence = say("The GM rolls {}{}.", str(number), f" on “{title}”" if title else "")
        thrown = Cluster(tuple(Die(face, self.sides) for face in faces))
        return number, Story(sentence, [Roll("", (thrown,), str(sum(faces)), telling=False)])
