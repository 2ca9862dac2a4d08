"""Copy the whole SQLite database to a file, even while the server runs."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.db import connection

from boxcars.startup import CommandFailed, start_django
from boxcars.transfers import _tidy_if_stopped, failing_with, file_to_write
from encounters.archive.copies import back_up


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="for example, boxcars-backup.sqlite3")


def run(arguments: Namespace) -> None:
    start_django()  # and no migration: a backup changes nothing
    if connection.vendor != "sqlite":
        raise CommandFailed(
            'This database is PostgreSQL. Back it up with: pg_dump --format=custom --file=FILE "$DATABASE_URL"'
        )
    database = Path(connection.settings_dict["NAME"])
    if not database.exists():
        raise CommandFailed(f"There is no database at {database}. Is BOXCARS_DATA the folder that the server uses?")
    with _tidy_if_stopped(), failing_with(f"Can't back up to {arguments.file}"):
        back_up(file_to_write(arguments.file))
    print(f"The database is backed up to {arguments.file}")
