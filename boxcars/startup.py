"""Getting Django and the database ready for a command."""

import os
from typing import Any

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader


class CommandFailed(Exception):
    """Printed as it is, with exit status 1."""


def start_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "boxcars.settings")
    try:
        django.setup()
    except OSError as error:
        raise CommandFailed(f"The data folder can't be used: {error}. Set BOXCARS_DATA to another one.") from error
    except ImproperlyConfigured as error:
        raise CommandFailed(str(error)) from error


def open_database() -> None:
    start_django()
    try:
        if connection.vendor == "postgresql":
            _connect_directly()
        executor = MigrationExecutor(connection)
        _refuse_newer_database(executor.loader)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            # fake_initial takes over the tables of a first start that was killed before it had recorded them.
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True, fake_initial=True)
    except DatabaseError as error:
        raise CommandFailed(f"The database can't be opened: {error}") from error
    except CommandError as error:
        raise CommandFailed(str(error)) from error


def _connect_directly() -> None:
    """The pool would keep trying, and then report a timeout instead of the cause."""
    database: Any = connection
    with database.wrap_database_errors:
        database.Database.connect(**database.get_connection_params()).close()


def _refuse_newer_database(loader: MigrationLoader) -> None:
    known = {*loader.disk_migrations, *(old for new in loader.disk_migrations.values() for old in new.replaces)}
    for app, name in loader.applied_migrations:
        if app in ("campaigns", "characters", "encounters") and (app, name) not in known:
            raise CommandFailed(
                f"A newer Boxcars has upgraded this database ({app}.{name}). "
                "Install that version again, or restore the backup that it made first."
            )
