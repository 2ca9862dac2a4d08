"""Print, as JSON, the characters that an import would read from a file. Nothing is stored."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from boxcars.startup import CommandFailed
from boxcars.transfers import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="text, Markdown, CSV, TSV or xlsx; - for standard input")


def run(arguments: Namespace) -> int:
    from characters.reading import Unreadable
    from characters.reading._uploads import read_upload, without_unrelated_sheets
    from characters.reading.limits import MAX_BYTES
    from characters.reading.report import report

    try:
        with sys.stdin.buffer if arguments.file == "-" else Path(arguments.file).open("rb") as file:
            upload = without_unrelated_sheets(read_upload(file.read(MAX_BYTES + 1)))
        for notice in upload.notices:
            print(printable(notice.message), file=sys.stderr)
        found = report(upload.text)
    except OSError as error:
        raise CommandFailed(f"{arguments.file} can't be read: {error.strerror}.") from error
    except Unreadable as error:
        print("[]")
        raise CommandFailed(printable(str(error))) from error
    for warning in found.warnings:
        print(printable(warning), file=sys.stderr)
    # JSON is UTF-8, whatever the locale.
    sys.stdout.buffer.write(json.dumps(found.sheets, indent=2, ensure_ascii=False).encode() + b"\n")
    return 0
