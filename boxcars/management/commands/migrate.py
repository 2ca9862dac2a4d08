"""`migrate`, one process at a time, with a backup of an SQLite database first. `boxcars` migrates through this too."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate
from django.utils import timezone

from boxcars.start_lock import start_lock
from encounters.archive.copies import back_up


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        # The signal comes once the plan is known, and not at all for --plan or --check.
        sender = apps.get_app_config("campaigns")
        pre_migrate.connect(self._back_up, sender)
        try:
            with start_lock(), ExitStack() as self._step:
                super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self._back_up, sender)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        """A migration commits together with its record.

        Django may record one after its commit. A kill between the two leaves tables that every later start trips over.
        """
        if action in ("apply_start", "unapply_start") and migration.atomic:
            self._step.enter_context(connection.constraint_checks_disabled())  # SQLite can't within a transaction
            self._step.enter_context(transaction.atomic())
        elif action in ("apply_success", "unapply_success"):
            self._step.close()
        super().migration_progress_callback(action, migration, fake)

    def _back_up(self, plan: list[Any], **signal: Any) -> None:
        if not plan or connection.vendor != "sqlite" or not Path(connection.settings_dict["NAME"]).is_file():
            return
        if not MigrationRecorder(connection).applied_migrations():  # a new database
            return
        target = settings.DATA_FOLDER / "backups" / f"before-migration-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
        try:
            target.parent.mkdir(mode=0o700, exist_ok=True)
            back_up(target)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"The database wasn't upgraded, because its backup failed: {error}") from error
        self.stderr.write(f"Upgrading the database. It is backed up to {target}", style_func=str)
