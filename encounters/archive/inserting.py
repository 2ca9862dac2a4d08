"""A batch of an import's rows into the database."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from django.db import connection, models

from campaigns.models import Campaign, Entry, GameSession
from campaigns.models._notebook import NotebookPage
from campaigns.models._pictures import Handout, Picture
from campaigns.models._revisions import RuleRevision
from characters.models import PART_MODELS, Character
from encounters.models import Combatant, Fight, OpenQuestion

# An entry's values by field, with structs for its JSON. As models, entries would take a third of an import's time.
EntryRow = dict[str, Any]
Row = models.Model | EntryRow

_PARENTS_FIRST: list[type[models.Model]] = [
    RuleRevision,
    Picture,
    Handout,
    NotebookPage,
    GameSession,
    Character,
    *PART_MODELS.values(),
    Fight,
    OpenQuestion,
]
_ENTRY_FIELDS = [field for field in Entry._meta.concrete_fields if not field.primary_key]


def insert(campaign: Campaign, rows: Sequence[Row]) -> None:
    """A combatant needs only its key: its character may have been stored, and forgotten, long before."""
    by_type: dict[type, list[Any]] = defaultdict(list)
    for row in rows:
        by_type[type(row)].append(row)
    for model in _PARENTS_FIRST:
        model._default_manager.bulk_create(by_type[model])
    _insert_combatants(campaign, by_type[Combatant])
    _insert_entries(by_type[dict])


def _insert_combatants(campaign: Campaign, combatants: Sequence[Combatant]) -> None:
    ids = dict(campaign.characters.filter(key__in={each.key for each in combatants}).values_list("key", "id"))
    for combatant in combatants:
        combatant.character_id = ids[combatant.key]
    Combatant.objects.bulk_create(combatants)


def _insert_entries(entries: Sequence[EntryRow]) -> None:
    quoted = connection.ops.quote_name
    names = ", ".join(quoted(str(field.column)) for field in _ENTRY_FIELDS)
    columns = [map(_adapter(field), [entry[field.name] for entry in entries]) for field in _ENTRY_FIELDS]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quoted(Entry._meta.db_table)} ({names}) VALUES ({', '.join(['%s'] * len(columns))})",
            list(zip(*columns, strict=True)),
        )


def _adapter(field: "models.Field[Any, Any]") -> Callable[[Any], Any]:
    if isinstance(field, models.JSONField):
        return lambda value: None if value is None else msgspec.json.encode(value).decode()
    if isinstance(field, models.ForeignKey):
        return lambda row: row and row.pk
    if isinstance(field, models.DateTimeField):
        return connection.ops.adapt_datetimefield_value
    return lambda value: value
