"""Changing a campaign's rules, and putting them into words."""

from typing import Any

import msgspec

from campaigns._signals import edited
from campaigns.log import Deed, Log
from campaigns.models._revisions import as_stored
from rulebook.lines import say
from rulebook.rules import Catalogue, Rules, Setting
from rulebook.story import Story


def change_rules(log: Log, rules: Rules, written_rules: str) -> bool:
    """Whether anything changed. The worded rules stay as they are, whatever revision `rules` has."""
    campaign = log.campaign
    changes = _differences(campaign.game.catalogue, campaign.rules, rules)
    if written_rules != campaign.written_rules:
        changes.append("The written rules change")
    if not changes:
        return False
    rules = msgspec.structs.replace(rules, revision=campaign.rules.revision)
    campaign.rule_settings, campaign.written_rules = as_stored(rules), written_rules
    campaign.save(update_fields=["rule_settings", "written_rules"])
    story = Story(say("The house rules change."))
    for change in changes:
        story.explain(change)
    log.append(Deed("rules", "rules", story))
    edited.send(Rules, log=log)
    return True


def in_words(setting: Setting[Any], rules: Rules) -> str:
    value = setting.of(rules)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(dict(setting.choices).get(value, value))


def _differences(catalogue: Catalogue, old: Rules, new: Rules) -> list[str]:
    found = []
    for switch in catalogue.switches:
        if switch.is_on(old) != switch.is_on(new):
            found.append(f"{switch.name}: {'on' if switch.is_on(new) else 'off'}")
        found += [
            f"{switch.name}, {setting.label}: {in_words(setting, old)} → {in_words(setting, new)}"
            for setting in switch.settings
            if setting.of(old) != setting.of(new)
        ]
    return found
