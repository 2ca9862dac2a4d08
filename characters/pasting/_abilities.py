"""A sheet holds only the keys of its abilities, so a copy in another campaign needs the rules too."""

from collections.abc import Sequence

import msgspec

from campaigns._worded_rules import replace_worded_rules, worded_rules
from campaigns.keys import new_key
from campaigns.log import Log
from campaigns.models import Campaign
from rulebook._worded import Sits, WordedRule, name_key
from rulebook.table import Sheet


def bring_abilities(log: Log, source: Campaign, sheets: Sequence[Sheet]) -> None:
    """Adds those that the log's campaign lacks, and gives `sheets` the keys that they have there. Raises Refusal."""
    holders = [piece for sheet in sheets for piece in sheet._carriers]
    wanted = {key for holder in holders for key in holder.abilities}
    rules, keys = list(worded_rules(log.campaign)), {}
    known = {_contents(rule): rule.key for rule in rules if rule.sits is Sits.GIVEN}
    taken = {name_key(rule.name) for rule in rules if rule.in_library}
    for rule in worded_rules(source):
        if rule.key in wanted and rule.sits is Sits.GIVEN:
            if name_key(rule.name) in taken and _contents(rule) not in known:
                rule = rule.out_of_library()
            keys[rule.key] = known.get(_contents(rule)) or new_key()
            if _contents(rule) not in known:
                rules.append(msgspec.structs.replace(rule, key=keys[rule.key]))
    replace_worded_rules(log, rules)
    for holder in holders:
        holder.abilities = tuple(dict.fromkeys(keys[key] for key in holder.abilities if key in keys))


def _contents(rule: WordedRule) -> tuple[object, ...]:
    return rule.name, rule.text, rule.about, rule.is_weapon, rule.numbers
