"""Risus's language with all that its editor needs. That takes the game's rolls, which themselves read the language."""

from collections.abc import Callable

from rulebook._worded import Sits
from rulebook.dice import Dice
from rulebook.game import Game
from rulebook.risus._sentences.language import LANGUAGE, RisusLanguage
from rulebook.risus._sentences.preview import preview
from rulebook.risus._sentences.shelf import SHELF
from rulebook.risus._sentences.trying_out import try_out
from rulebook.rules import Rules
from rulebook.sentences._showing import Preview
from rulebook.story import Story


class EditorsLanguage(RisusLanguage):
    shelf = SHELF
    example = "If every die shows 6, roll again and add"

    def __init__(self, game: Callable[[], Game]) -> None:
        self.grammar, self.parse, self._game = LANGUAGE.grammar, LANGUAGE.parse, game

    def preview(self, text: str, rules: Rules, sits: Sits) -> Preview:
        return preview(text, rules, sits)

    def try_out(self, text: str, rules: Rules, sits: Sits, dice: Dice) -> Story:
        return try_out(self._game(), text, rules, sits, dice)
