"""Feng Shui's language: its words, and what makes no sense in it."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from rulebook.feng_shui._circumstances import Circumstances, OnRoad, RollKind
from rulebook.feng_shui._sentences import (
    chase_words,
    costs,
    crowd_words,
    effects,
    idioms,
    moments,
    number_words,
    roll_words,
)
from rulebook.feng_shui._sentences.event_sense import check_events
from rulebook.feng_shui._sentences.number_words import Number, NumberChange, numbers_in
from rulebook.feng_shui._sentences.roll_words import Making, OnRolls
from rulebook.sentences._grammar import Grammar, Opening, Senseless, Words
from rulebook.sentences._language import Language, Statement
from rulebook.sentences._predicates import With
from rulebook.sentences._tokens import QUOTED, Word
from rulebook.sentences._tree import DICE, Declaration, Kind, Occasion, Sentence, Who, needs

_WORDS: tuple[Words, ...] = (
    *(number_words.WORDS, roll_words.WORDS),
    *(moments.WORDS, effects.WOUND_WORDS, effects.WORDS, crowd_words.WORDS, costs.WORDS, idioms.WORDS),
    chase_words.WORDS,
)
_ONLY_COSTS = (RollKind.DODGING, RollKind.BOOSTING)
_OF_A_RAM = (moments.RAMS, moments.IS_RAMMED)
_DODGED = (OnRoad.STEERING, OnRoad.RAMMING)
_OWN_CHECKS = ("reload", "death")


class _AnySkill(Grammar):
    """A word that it doesn't know, before "checks", is the name of a skill."""

    def parse(self, words: Sequence[Word]) -> Any:
        return super().parse(self._with_skills_quoted(words))

    def openings(self, words: Sequence[Word], only_usual: bool = True) -> list[Opening]:
        return super().openings(self._with_skills_quoted(words), only_usual)

    def _with_skills_quoted(self, words: Sequence[Word]) -> Sequence[Word]:
        found = list(words)
        for at, word in enumerate(words[:-1]):
            is_new = words[at + 1].kind == "check" and word.kind.islower() and not self.knows(word)
            if is_new and not get_close_matches(word.value, _OWN_CHECKS, 1, 0.8):
                found[at] = word._replace(kind=QUOTED, value=word.value.title())
        return found


class _InSequences(Statement):
    def says(self) -> str:
        """What the shared words call a round. A GM's own words, in quotes, stay."""
        return re.sub(r"(“[^”]*”)|\bround(?=s?\b)", lambda found: found[1] or "sequence", super().says())


class FengShuiLanguage(Language):
    statement_type = _InSequences

    def __init__(self, *words: Words) -> None:
        super().__init__(*words)
        self.grammar = _AnySkill(Words(self.grammar.phrases))

    def check(self, tree: Sentence | Declaration) -> None:
        if isinstance(tree, Sentence):
            check_events(tree)
            _check_numbers(tree)

    def may_clash(self, tree: object) -> bool:
        return False


def _check_numbers(sentence: Sentence) -> None:
    moment = sentence.moment
    if moment and moment.occasion.attacks is False and any(isinstance(s, With | Making) for s in moment.scopes):
        raise Senseless("That describes your own roll. For the other side’s, say “against Guns attacks”.")
    for clause in sentence.clauses:
        change = clause.effect
        is_cost = isinstance(change, NumberChange) and change.of.number is Number.SHOT_COST
        if not is_cost and any(isinstance(s, OnRolls) and s.kind in _ONLY_COSTS for s in clause.scopes):
            raise Senseless("That goes only with a shot cost. Try “while you are dodging” or “when you give a boost”.")
        if not (isinstance(change, NumberChange) and clause.is_for_this_roll):
            continue
        reads_dice = (needs(sentence.test) | needs(clause)) & DICE
        if change.of.number is Number.SHOT_COST and sentence.kind is Kind.STANDING and reads_dice:
            raise Senseless("A standing rule reads the dice only for damage, Toughness or wounds. Try “when you hit”.")
        if moment and moment.who is Who.YOU and moment.occasion.attacks is not None:
            is_attackers = moment.occasion.attacks == (clause.who is Who.YOU)
            if change.of.number is not Number.IMPAIRMENT and not _is_in_blow(change, moment.occasion, is_attackers):
                whose = f"{clause.who.whose.capitalize()} {change.of}"
                blow = "ram" if moment.occasion in _OF_A_RAM else "attack"
                raise Senseless(f"{whose} has no part in that {blow}. Say how long it lasts, or “on your next roll”.")


def _is_in_blow(change: NumberChange, occasion: Occasion, is_attackers: bool) -> bool:
    """In any that could bring this moment about."""
    rolls = [Circumstances(RollKind.CHECK, on_road=OnRoad.RAMMING)]
    if occasion not in _OF_A_RAM:
        ways = (OnRoad.NOTHING, OnRoad.RUNNING_DOWN, *_DODGED * (occasion is moments.DODGES))
        rolls = [Circumstances(RollKind.ATTACK, on_road=way) for way in ways]
    return any(change.of.number in numbers_in(replace(roll, defending=not is_attackers)) for roll in rolls)


LANGUAGE = FengShuiLanguage(*_WORDS)
