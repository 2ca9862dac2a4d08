"""The editor as a part of any page: `templates/rule_editor/editor.html` draws an `Editor` inside that page's form."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Case, When
from django.http import Http404
from msgspec import structs

from campaigns._worded_rules import replace_worded_rules, worded_rules
from campaigns.log import Log
from campaigns.models import Campaign
from characters.models import PART_MODELS
from encounters._rule_editor.forms import RuleForm
from rulebook._worded import WordedRule
from rulebook.sentences._chips import Names
from rulebook.sentences._drafts import Draft, draft_of
from rulebook.sentences._fitting import clash
from rulebook.sentences._language import Language
from rulebook.sentences._showing import Preview, ReadyRule
from rulebook.table import Shelf

MOST_LOOKED_AT = 200


@dataclass(frozen=True)
class Editor:
    campaign: Campaign
    form: RuleForm
    on_a_foe: bool = False  # the rule is on a foe's sheet, where "the foe" is sure to mean "you"
    opened: str = ""  # the heading of the chips that are all shown

    @cached_property
    def draft(self) -> Draft:
        language, rules = language_of(self.campaign), self.campaign.rules
        return draft_of(language, self.form.typed, rules, self.names(), self.on_a_foe, self.opened)

    @cached_property
    def preview(self) -> Preview | None:
        if self.draft.reading.fault:
            return None
        rule = self.form.typed
        return language_of(self.campaign).preview(rule.text, self.campaign.rules, rule.sits)

    @property
    def shelf(self) -> list[ReadyRule]:
        """To start from. An ability can't be a way of scoring, for example."""
        language, sits = language_of(self.campaign), self.form.stored.sits
        return [each for each in language.shelf if not language.read(each.text, self.campaign.rules, sits).fault]

    def names(self) -> Names:
        """Of every character, foes included, so they are for a GM only."""
        campaign = self.campaign
        characters = campaign.characters.filter(removed=False, retired=False)
        part_model = PART_MODELS[campaign.game.sheet_type.PARTS]
        parts = part_model._default_manager.filter(character__in=characters, removed=False)
        heroes_first = parts.order_by(Case(When(character__shelf=Shelf.PARTY, then=0), default=1), "id")
        plays = characters.order_by("id").values_list("play", flat=True)[:MOST_LOOKED_AT]
        return Names(
            conditions=[condition for play in plays for condition in play.get("conditions", ())],
            parts=list(heroes_first.values_list("name", flat=True)[:MOST_LOOKED_AT]),
        )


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
