"""A talent's prose as a rule, where it reads whole."""

import re
from itertools import pairwise

from rulebook._fight_rules import givable
from rulebook._worded import RULE_LENGTH, Sits, WordedRule
from rulebook.rules import Rules
from rulebook.sentences._fitting import reading_of
from rulebook.sentences._language import Language, Reading
from rulebook.sentences._tokens import STOP, words_of
from rulebook.sentences._tree import Cost
from rulebook.table import Sheet, _Talent

_MAY = re.compile(r"\b(?:you|the foe|this foe) (?:may|can) ", re.I)


def rules_of(talent: _Talent, rules: Rules) -> list[WordedRule]:
    known = givable(rules) if talent.abilities else {}
    return [known[key] for key in talent.abilities if key in known and known[key].text]


def is_from_library(talent: _Talent, rules: Rules) -> bool:
    known = givable(rules) if talent.abilities else {}
    return any(known[key].in_library for key in talent.abilities if key in known)


def plays_itself(language: Language, rules: Rules, talent: _Talent) -> bool:
    return any(rule.is_on and not reading_of(language, rule, rules).fault for rule in rules_of(talent, rules))


def read_for(language: Language, rules: Rules, sheet: Sheet, text: str) -> Reading:
    return language.read(text, rules, Sits.GIVEN, on_a_foe=not sheet.is_hero)


def as_written(language: Language, rules: Rules, sheet: Sheet, talent: _Talent) -> str:
    """The rule that says what its text does, at its price. Blank if there is none."""
    text, price = talent.text.strip(), sheet._price_of(talent)
    if not has_only_known_words(language, text) or (reading := read_for(language, rules, sheet, text)).fault:
        return ""
    if not price:
        return text
    if costs := _costs(reading):
        return text if costs == _costs(language.parse(f'Spend {price} to remind "x"')) else ""
    if len(reading.statements) > 1:  # there is no telling which of them the price is for
        return ""
    priced, count = _MAY.subn(lambda may: f"{may[0]}spend {price} to ", text, count=1)
    priced = priced if count else f"Spend {price}; {text[0].lower()}{text[1:]}"
    return "" if read_for(language, rules, sheet, priced).fault else priced


def is_played_as_written(language: Language, rules: Rules, sheet: Sheet, talent: _Talent) -> bool:
    texts = [rule.text for rule in rules_of(talent, rules)]
    return bool(texts) and not is_from_library(talent, rules) and texts == [as_written(language, rules, sheet, talent)]


def on_offer(language: Language, rules: Rules, sheet: Sheet, talent: _Talent) -> str:
    """As written, unless it has a rule already, or is the library's, where the offer is made for all who have it."""
    return (
        "" if rules_of(talent, rules) or is_from_library(talent, rules) else as_written(language, rules, sheet, talent)
    )


def has_only_known_words(language: Language, text: str) -> bool:
    """Most prose fails this, which is far quicker than finding where it stops reading. A check may have any name."""
    if not 0 < len(text) <= RULE_LENGTH:
        return False
    pairs = pairwise(words_of(text + STOP))
    return all(word.kind == STOP or language.grammar.knows(word) or after.kind == "check" for word, after in pairs)


def _costs(reading: Reading) -> set[tuple[type[Cost], int]]:
    return {(type(cost), cost.amount) for each in reading.statements for cost in each.tree.find(Cost)}
