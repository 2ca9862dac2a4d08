"""Feng Shui's language: its words, and what makes no sense in it."""

from rulebook.feng_shui._sentences import costs, effects, moments
from rulebook.feng_shui._sentences.event_sense import check_events
from rulebook.sentences._grammar import Words
from rulebook.sentences._language import Language
from rulebook.sentences._tree import Declaration, Sentence

_WORDS: tuple[Words, ...] = (moments.WORDS, effects.WOUND_WORDS, effects.WORDS, costs.WORDS)


class FengShuiLanguage(Language):
    def check(self, tree: Sentence | Declaration) -> None:
        if isinstance(tree, Sentence):
            check_events(tree)

    def may_clash(self, tree: object) -> bool:
        return False


LANGUAGE = FengShuiLanguage(*_WORDS)
