"""Feng Shui's language with all that its editor needs. That takes the game's rolls, which read the language."""

from collections.abc import Callable

from rulebook._worded import Sits
from rulebook.dice import Dice
from rulebook.feng_shui._sentences.clues import CLUES
from rulebook.feng_shui._sentences.hints import in_own_words
from rulebook.feng_shui._sentences.language import LANGUAGE, FengShuiLanguage
from rulebook.feng_shui._sentences.preview import preview
from rulebook.feng_shui._sentences.shelf import SHELF
from rulebook.feng_shui._sentences.trying_out import try_out
from rulebook.game import Game
from rulebook.rules import Rules
from rulebook.sentences._hints import Hint
from rulebook.sentences._showing import Preview
from rulebook.story import Story


class EditorsLanguage(FengShuiLanguage):
    shelf = SHELF
    clues = CLUES
    example = "When you hit, the opponent loses 1 shot"

    def __init__(self, game: Callable[[], Game]) -> None:
        self.grammar, self.parse, self._game = LANGUAGE.grammar, LANGUAGE.parse, game

    def hints(self, text: str) -> tuple[Hint, ...]:
        return in_own_words(super().hints(text))

    def preview(self, text: str, rules: Rules, sits: Sits) -> Preview:
        return preview(text, rules, sits)

    def try_out(self, text: str, rules: Rules, sits: Sits, dice: Dice) -> Story:
        return try_out(self._game(), text, rules, sits, dice)
