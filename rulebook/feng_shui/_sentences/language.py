"""Feng Shui's language: its words, and what makes no sense in it."""

from rulebook.sentences._grammar import Words
from rulebook.sentences._language import Language

_WORDS: tuple[Words, ...] = ()


class FengShuiLanguage(Language):
    def may_clash(self, tree: object) -> bool:
        return False


LANGUAGE = FengShuiLanguage(*_WORDS)
