"""Feng Shui's language with all that its editor needs. That takes the game's rolls, which read the language."""

from collections.abc import Callable

from rulebook.feng_shui._sentences.clues import CLUES
from rulebook.feng_shui._sentences.hints import in_own_words
from rulebook.feng_shui._sentences.language import LANGUAGE, FengShuiLanguage
from rulebook.feng_shui._sentences.shelf import SHELF
from rulebook.game import Game
from rulebook.sentences._hints import Hint


class EditorsLanguage(FengShuiLanguage):
    shelf = SHELF
    clues = CLUES
    example = "When you hit, the opponent loses 1 shot"

    def __init__(self, game: Callable[[], Game]) -> None:
        self.grammar, self.parse, self._game = LANGUAGE.grammar, LANGUAGE.parse, game

    def hints(self, text: str) -> tuple[Hint, ...]:
        return in_own_words(super().hints(text))
