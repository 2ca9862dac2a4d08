"""Write a whole campaign to one file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from boxcars.startup import CommandFailed, open_database
from boxcars.transfers import _one_moment, _tidy_if_stopped, failing_with, file_to_write, progress_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=int, metavar="ID", help="as `boxcars campaigns` lists it")
    parser.add_argument("file", type=Path, metavar="FILE", help="for example, ford.boxcars")


def run(arguments: Namespace) -> None:
    open_database()

    from campaigns.models import Campaign
    from encounters.archive.exporting import export_campaign

    try:
        with _tidy_if_stopped(), failing_with(f"Can't export to {arguments.file}"):
            target = file_to_write(arguments.file)
            with _one_moment(), progress_line("Exporting") as report:
                warning = export_campaign(arguments.id, target, report)
    except Campaign.DoesNotExist as error:
        raise CommandFailed(f"There is no campaign {arguments.id}. `boxcars campaigns` lists them.") from error
    print(f"Campaign {arguments.id} is exported to {arguments.file}")
    if warning:
        print(warning, file=sys.stderr)
