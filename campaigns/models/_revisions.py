"""Rules as they are stored. A campaign, an entry or a question holds only the key of its revision."""

from datetime import datetime
from functools import lru_cache
from typing import Any, Protocol

import msgspec
from django.db import models

from rulebook._worded import Revision, WordedRule
from rulebook.rules import Rules

MOST_REMEMBERED = 256


class RuleRevision(models.Model):
    """A campaign's worded rules at one time. It is never changed, and goes only with its campaign."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="revisions", db_index=False)
    key = models.CharField(max_length=24)
    rules_data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_revision_per_key")]

    def __str__(self) -> str:
        return self.key


class _Campaign(Protocol):
    """The model imports this module, so it can't be named here."""

    @property
    def id(self) -> int: ...

    @property
    def created(self) -> datetime: ...


def load_rules(campaign: _Campaign, rule_settings: object) -> Rules:
    """From the `rule_settings` of this campaign, or of one of its entries or questions."""
    rules = msgspec.convert(rule_settings, Rules)
    if rules.revision is None:
        return rules
    return msgspec.structs.replace(rules, revision=_revision(campaign.id, campaign.created, rules.revision.key))


def as_stored(rules: Rules) -> Any:
    """For a `rule_settings` column. The campaign must have the revision: see `store_revision`."""
    bare = msgspec.structs.replace(rules, revision=rules.revision and Revision(rules.revision.key))
    return msgspec.json.decode(msgspec.json.encode(bare))


def store_revision(campaign: _Campaign, revision: Revision | None) -> None:
    if revision:
        rules = {"rules_data": msgspec.to_builtins(revision.rules)}
        RuleRevision.objects.get_or_create(campaign_id=campaign.id, key=revision.key, defaults=rules)


@lru_cache(MOST_REMEMBERED)
def _revision(campaign_id: int, created: datetime, key: str) -> Revision:
    """`created` is only for the cache, since an id alone can come round again."""
    row = RuleRevision.objects.get(campaign_id=campaign_id, key=key)
    return Revision(key, msgspec.convert(row.rules_data, tuple[WordedRule, ...]))
