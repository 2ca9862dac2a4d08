"""What a sentence can be paid for with in Feng Shui, besides a counter."""

from typing import Any

from rulebook import limits
from rulebook.feng_shui._sentences.moments import WOUNDS
from rulebook.feng_shui.sheet import FortuneName
from rulebook.feng_shui.state import is_running
from rulebook.sentences._grammar import Words
from rulebook.sentences._tree import Cost

WORDS = Words()


class FortuneCost(Cost, frozen=True):
    """A character has one kind of Fortune, which pays whatever the sentence calls it."""

    name: str

    def says(self, amount: str) -> str:
        return f"{amount} {self.name}"

    def purses(self, at: Any) -> dict[str, tuple[str, int]]:
        return {"fortune": (at.sheet.fortune_name.value, at.sheet.fortune - at.fortune_owed)}

    def pay(self, at: Any, purse: str, amount: int) -> None:
        sheet = at.sheet
        sheet.fortune -= amount
        at.explain(at.you, f"{sheet.fortune_name} {sheet.fortune + amount} → {sheet.fortune}")
        at.note_spent(sheet.fortune_name.value, amount)


class ShotCost(Cost, frozen=True):
    """As with a dodge, what this sequence can't cover comes off the next Initiative."""

    def says(self, amount: str) -> str:
        return f"{amount} shot{'s' * (amount != '1')}"

    def purses(self, at: Any) -> dict[str, tuple[str, int]]:
        left = at.table.fighters[at.you].shot if is_running(at.table) else 0
        return {"shots": ("Shots", left if self.varies else limits.NUMBER)}

    def pay(self, at: Any, purse: str, amount: int) -> None:
        at.acts.pay_shots(at, amount)


class WoundCost(Cost, frozen=True):
    def says(self, amount: str) -> str:
        return f"{amount} wound{'s' * (amount != '1')}"

    def purses(self, at: Any) -> dict[str, tuple[str, int]]:
        return {"wounds": ("Wounds", 0 if at.sheet.is_mooks else limits.NUMBER - at.sheet.wounds)}

    def pay(self, at: Any, purse: str, amount: int) -> None:
        at.acts.pay_wounds(at, amount)


for _name in FortuneName:
    WORDS.fixed("price", FortuneCost(_name.value), f"{_name} [point]", f"point of {_name}")
WORDS.fixed("price", ShotCost(), "shot")
WORDS.fixed("price", WoundCost(), WOUNDS)
