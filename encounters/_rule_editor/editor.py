"""The editor as a part of any page: `templates/rule_editor/editor.html` draws an `Editor` inside that page's form."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404
from msgspec import structs

from campaigns._worded_rules import replace_worded_rules, worded_rules
from campaigns.log import Log
from campaigns.models import Campaign
from encounters._rule_editor.forms import RuleForm
from rulebook._worded import WordedRule
from rulebook.sentences._drafts import Draft, draft_of
from rulebook.sentences._fitting import clash
from rulebook.sentences._language import Language


@dataclass(frozen=True)
class Editor:
    campaign: Campaign
    form: RuleForm
    on_a_foe: bool = False  # the rule is on a foe's sheet, where "the foe" is sure to mean "you"

    @cached_property
    def draft(self) -> Draft:
        return draft_of(language_of(self.campaign), self.form.typed, self.campaign.rules, self.on_a_foe)


def language_of(campaign: Campaign) -> Language:
    if campaign.game.language is None:
        raise Http404
    return campaign.game.language


def save_rule(log: Log, rule: WordedRule, once: str = "") -> WordedRule:
    """Adds it, or replaces the one with its key. It is switched off if it clashes with another. Raises Refusal."""
    rules = {each.key: each for each in worded_rules(log.campaign)}
    if clash(language_of(log.campaign), rule, rules.values()):
        rule = structs.replace(rule, is_on=False)
    replace_worded_rules(log, (rules | {rule.key: rule}).values(), once)
    return rule
