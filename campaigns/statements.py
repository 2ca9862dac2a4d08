"""Plain SQL for the small statements of every roll. The ORM takes far longer to build them than they take to run.

They save about an eighth of a roll's processor time, which every table on a busy server waits for.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)

_COMPARISONS = {"": "=", "gt": ">"}


def update(model: type[Model], values: Mapping[str, object], **where: object) -> None:
    """Like `filter(**where).update(**values)`."""
    if values:
        changes, new = _terms(model, values, ", ")
        condition, wanted = _terms(model, where, " AND ")
        _run(f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {condition}', [*new, *wanted])


def ids(model: type[Model], **where: object) -> set[int]:
    """Of the rows of `filter(**where)`, which may use `__gt`."""
    condition, wanted = _terms(model, where, " AND ")
    return {row[0] for row in _run(f'SELECT "id" FROM "{model._meta.db_table}" WHERE {condition}', wanted)}


def row(model: type[M], **where: object) -> M | None:
    condition, wanted = _terms(model, where, " AND ")
    found = model._default_manager.raw(f'SELECT * FROM "{model._meta.db_table}" WHERE {condition}', wanted)
    return next(iter(found), None)


def _terms(model: type[Model], values: Mapping[str, object], joiner: str) -> tuple[str, list[object]]:
    """Only the model's own column names reach the SQL. Values are always parameters."""
    database, terms, parameters = connections[DEFAULT_DB_ALIAS], [], []
    for lookup, value in values.items():
        name, _, comparison = lookup.partition("__")
        field = model._meta.get_field(name)
        assert isinstance(field, Field)
        terms.append(f'"{field.column}" {_COMPARISONS[comparison]} %s')
        parameters.append(field.get_db_prep_save(value, database))
    return joiner.join(terms), parameters


def _run(sql: str, parameters: list[Any]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall()) if cursor.description else []
