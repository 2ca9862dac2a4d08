"""A rule that is read after a roll's costs are paid may find other numbers than the form did, which spoils its odds."""

from collections.abc import Iterator

from rulebook.feng_shui._sentences.costs import FortuneCost, WoundCost
from rulebook.feng_shui._sentences.effects import Reroll, WoundChange
from rulebook.feng_shui._sentences.gathering import BEFORE_THE_DICE, occasions_in
from rulebook.feng_shui._sentences.roll_words import IsImpaired, NumberOf, Tally
from rulebook.feng_shui._sentences.rolling import RollRules
from rulebook.sentences._amounts import Count
from rulebook.sentences._dues import onlookers
from rulebook.sentences._events import CounterCost
from rulebook.sentences._tree import Change, Kind, Sentence

_FORTUNE, _WOUNDS = ("tally", "fortune"), ("tally", "wounds")


def spoils_the_chance(rules: RollRules, buys_a_die: bool) -> bool:
    return any(
        sentence.find(Reroll) or (sentence.moment and sentence.moment.occasion in BEFORE_THE_DICE)
        for sentence in _readers(rules, buys_a_die)
    )


def spoils_the_wounds(rules: RollRules, buys_a_die: bool) -> bool:
    return any(True for _ in _readers(rules, buys_a_die))


def _readers(rules: RollRules, buys_a_die: bool) -> Iterator[Sentence]:
    """Among all that are held, since one whose test fails now isn't a bearing."""
    paid = {*_paid(rules), *[_FORTUNE] * buys_a_die}
    for at in map(rules.at, rules.parties if paid else ()):
        for sentence in (held.sentence for held in (*at.sentences(), *(held for _, held in onlookers(at)))):
            if sentence.kind is Kind.TRIGGER and sentence.moment:
                is_late, changes = sentence.moment.occasion in occasions_in(at), bool(sentence.find(Change))
            else:
                is_late, changes = sentence.kind is Kind.STANDING, bool(sentence.find(WoundChange))
            if is_late and (changes or sentence.find(Reroll)) and paid.intersection(_read(sentence)):
                yield sentence


def _paid(rules: RollRules) -> Iterator[tuple[str, str]]:
    for offer in (bearing.held.sentence for bearing in rules.bearings if bearing.kind is Kind.CHIP):
        yield from [_FORTUNE] * bool(offer.find(FortuneCost)) + [_WOUNDS] * bool(offer.find(WoundCost))
        yield from (("counter", cost.counter.casefold()) for cost in offer.find(CounterCost))


def _read(sentence: Sentence) -> Iterator[tuple[str, str]]:
    yield from (("tally", tally.field) for tally in sentence.find(Tally))
    yield from (("counter", count.name.casefold()) for count in sentence.find(Count))
    yield from [_WOUNDS] * bool(sentence.find(IsImpaired) or sentence.find(NumberOf))
