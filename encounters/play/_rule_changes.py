"""A fight's log says when a rule that plays in it is changed from another page."""

from collections.abc import Sequence

from campaigns._worded_rules import worded_rules
from campaigns.log import Deed, Log
from encounters.play.scene import Place, load_scene
from rulebook._worded import Sits, WordedRule
from rulebook.lines import say
from rulebook.story import Story
from rulebook.table import AnyTable, Presence, Status

MOST_NAMED = 5


def tell_fights(log: Log, before: Sequence[WordedRule] | None = None, **_: object) -> None:
    if before is None:
        return
    old, new = ({rule.key: rule for rule in rules if rule.is_on} for rules in (before, worded_rules(log.campaign)))
    changed = [rule for key, rule in (old | new).items() if _as_played(old.get(key)) != _as_played(new.get(key))]
    fights = log.campaign.fights.filter(status__in=[Status.RUNNING, Status.PAUSED], removed=False)
    for key in fights.order_by("id").values_list("key", flat=True) if changed else ():
        known, secret = _abilities_in(load_scene(log.campaign, Place(key)).table)
        told = [rule for rule in changed if rule.sits is not Sits.GIVEN or rule.key in known]
        for rules, is_secret in ((told, False), ([rule for rule in changed if rule.key in secret], True)):
            if rules:
                story = _story(rules, old, new)
                log.append(Deed("rules", "rules", story, fight_key=key, secret=is_secret))


def _as_played(rule: WordedRule | None) -> object:
    return rule and (rule.name, rule.text, rule.sits, rule.about, rule.numbers)


def _abilities_in(table: AnyTable) -> tuple[set[str], set[str]]:
    """Those that the players can read, and those that only foes have."""
    known, foes = set(table.fight.abilities if table.fight else ()), set[str]()
    for key, sheet in table.sheets.items():
        if table.fighters[key].presence in (Presence.IN, Presence.WAITING):
            (known if sheet.is_hero else foes).update(rule for each in sheet._carriers for rule in each.abilities)
    return known, foes - known


def _story(rules: Sequence[WordedRule], old: dict[str, WordedRule], new: dict[str, WordedRule]) -> Story:
    if len(rules) > MOST_NAMED:
        return Story(say("{} rules change, from the next roll.", len(rules)))
    story = Story()
    for rule in rules:
        if rule.key in new:
            story.tell("“{}” {}, from the next roll.", rule.name, "changes" if rule.key in old else "holds")
            story.explain(say("{}", rule.text or rule.about), about=[])
        else:
            story.tell("“{}” no longer holds.", rule.name)
    return story
