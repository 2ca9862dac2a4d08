"""Sentences made at random from a language's own phrases."""

from collections import defaultdict
from functools import cache

from rulebook._worded import Sits
from rulebook.sentences._grammar import is_slot

WORDS = {
    "{NUMBER}": ["1", "1", "1", "2", "2", "3", "4", "6"],
    "{FACES}": ["1s", "2s", "5s", "6s"],
    "{DICE}": ["1d2", "1d3"],
    "{QUOTED}": ['"Grit"', '"Fate"', '"Cliché 0"'],
}


@cache
def _phrases(language):
    """By slot, then by meaning, so that a phrase with many spellings isn't the likelier for it."""
    slots = defaultdict(lambda: defaultdict(list))
    for phrase in language.grammar.phrases:
        slots[phrase.slot][id(phrase.make), tuple(filter(is_slot, phrase.pieces))].append(phrase)
    return {slot: list(meanings.values()) for slot, meanings in slots.items()}


def words_for(language, rng, slot="sentence"):
    meanings = _phrases(language)[slot]
    weights = [_weight(slot, spellings[0]) for spellings in meanings]
    for piece in rng.choice(rng.choices(meanings, weights)[0]).pieces:
        if piece in WORDS:
            yield rng.choice(WORDS[piece])
        elif is_slot(piece):
            yield from words_for(language, rng, piece[1:-1])
        else:
            yield piece


def _weight(slot, phrase):
    """Lists stay short, and plain numbers and plain effects are the commonest."""
    if f"{{{slot}}}" in phrase.pieces:
        return 0.2
    return 6 if phrase.pieces in (("{number}",), ("{plain}",), ("{effect}",), ("{when}",), ("{maybe_not}",)) else 1


def any_text(language, rng):
    return " ".join(words_for(language, rng)).replace(" 's", "'s") + "."


def a_rule(language, rng, rules, sits=Sits.EVERYONE, wanted=lambda tree: True):
    """One sentence that reads under these rules."""
    while True:
        text = any_text(language, rng)
        statements = language.read(text, rules, sits).statements if len(text) < 160 else ()
        if statements and wanted(statements[0].tree):
            return text
