"""The rules that a character or a fight has, as pages show them."""

from typing import NamedTuple

from rulebook._fight_rules import fight_rules, givable
from rulebook._worded import WordedRule
from rulebook.game import Game
from rulebook.rules import Rules
from rulebook.sentences._fitting import reading_of
from rulebook.table import AnyTable, Sheet


class Ability(NamedTuple):
    rule: WordedRule
    trouble: str = ""  # why it plays no part
    part: str = ""  # the key of the cliché, weapon or talent that it sits on
    part_name: str = ""
    is_talent: bool = False

    @property
    def label(self) -> str:
        if self.is_talent or self.part_name == self.rule.name:
            return self.part_name
        return f"{self.rule.name} (with {self.part_name})" if self.part else self.rule.name

    @property
    def text(self) -> str:
        """Blank for a weapon of the library that has only numbers."""
        return "\n".join(filter(None, dict.fromkeys([self.rule.about, self.rule.text])))


def abilities_of(game: Game, rules: Rules, sheet: Sheet) -> list[Ability]:
    held = [(key, "", "", False) for key in sheet.abilities]
    held += [(key, part.key, part.name, False) for part in sheet.parts for key in getattr(part, "abilities", ())]
    held += [(key, talent.key, talent.name, True) for talent in sheet._talents for key in talent.abilities]
    known = givable(rules) if held and game.language else {}
    return [
        Ability(known[key], trouble_with(game, rules, known[key]), line, name, is_talent)
        for key, line, name, is_talent in held
        if key in known
    ]


def abilities_of_fight(game: Game, table: AnyTable) -> list[Ability]:
    return [Ability(rule, trouble_with(game, table.rules, rule)) for rule in fight_rules(table) if game.language]


def trouble_with(game: Game, rules: Rules, rule: WordedRule) -> str:
    assert game.language
    if not rule.text:  # it is only for people to read
        return ""
    if fault := reading_of(game.language, rule, rules).fault:
        return f"Plays no part. {fault.reason}"
    return "" if rule.is_on else "Plays no part. It is switched off."


def ability_facts(game: Game, rules: Rules, sheet: Sheet, for_gm: bool) -> list[tuple[str, str]]:
    """For a full sheet, as (label, text). The text of a foe's is the GM's alone, even on a sheet that is shared."""
    abilities = [ability for ability in abilities_of(game, rules, sheet) if ability.text and not ability.is_talent]
    if abilities and not (for_gm or sheet.is_hero):
        return [("Abilities", ", ".join(ability.label for ability in abilities))]
    return [(ability.label, f"{ability.text}\n{ability.trouble}".strip()) for ability in abilities]
