"""A sheet's facts, with what plays each of its talents."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

from encounters.stage._abilities import Ability, abilities_of, ability_facts
from rulebook.game import Game
from rulebook.rules import Rules
from rulebook.sentences._events import Remind
from rulebook.sentences._fitting import nodes_of
from rulebook.sentences._talents import on_offer
from rulebook.sentences._tree import Effect
from rulebook.table import Sheet


class Talent(NamedTuple):
    key: str
    name: str
    text: str
    price: str
    ability: Ability | None = None
    badge: str = ""  # what its rule does, if it plays
    offer: str = ""  # the rule that its text would make, if it has none

    @property
    def version(self) -> str:
        """For a button, which mustn't put in force words that have changed since it was drawn."""
        return f"{self.key}-{crc32(self.offer.encode()):x}"

    @property
    def other_words(self) -> str:
        """Its rule, unless the text says the same."""
        return self.ability.rule.text if self.ability and self.ability.rule.text != self.text.strip() else ""


class Fact(NamedTuple):
    label: str
    text: str
    talent: Talent | None = None


def talents_of(game: Game, rules: Rules, sheet: Sheet) -> list[Talent]:
    if not (sheet._talents and game.language):
        return []
    abilities = {each.part: each for each in abilities_of(game, rules, sheet) if each.is_talent and each.rule.text}
    found = []
    for talent in sheet._talents:
        ability, offer, badge = abilities.get(talent.key), on_offer(game.language, rules, sheet, talent), ""
        if ability and not ability.trouble:
            effects = [node for node in nodes_of(game.language, [ability.rule.text]) if isinstance(node, Effect)]
            badge = "Reminds" if effects and all(isinstance(each, Remind) for each in effects) else "Plays itself"
        found.append(Talent(talent.key, talent.name, talent.text, sheet._price_of(talent), ability, badge, offer))
    return found


def with_talents(facts: Iterable[tuple[str, str]], talents: Sequence[Talent]) -> list[Fact]:
    """A game's facts have one for each talent, in order and under its name."""
    found, waiting = [], list(talents)
    for label, text in facts:
        is_next = waiting and label == waiting[0].name and text.startswith(waiting[0].text)
        talent = waiting.pop(0) if is_next else None
        is_only_a_rule = talent and talent.ability and not (talent.text or talent.price)
        found.append(Fact(label, "" if is_only_a_rule else text, talent))
    return found


def facts_of(game: Game, rules: Rules, sheet: Sheet, for_gm: bool) -> list[Fact]:
    facts = [*game.facts(sheet, rules), *ability_facts(game, rules, sheet, for_gm)]
    return with_talents(facts, talents_of(game, rules, sheet))


def in_words(fact: Fact, shows_rule: bool) -> tuple[str, str]:
    """For a page with no badges or buttons."""
    talent = fact.talent
    if not (talent and talent.ability):
        return fact.label, fact.text
    rule = f"Its rule: {talent.other_words}" * bool(shows_rule and talent.other_words)
    label = f"{fact.label} · {talent.badge.lower()}" if talent.badge else fact.label
    return label, "\n".join(filter(None, (fact.text, rule, talent.ability.trouble * shows_rule)))
