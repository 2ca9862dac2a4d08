"""Print, as JSON, what each line of a file means as a rule in plain words. Nothing is stored."""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from boxcars.startup import CommandFailed
from boxcars.transfers import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--game", required=True, choices=("risus", "feng-shui"), help="whose words the rules are in")
    parser.add_argument("file", metavar="FILE", help="one rule to a line; - for standard input")


def run(arguments: Namespace) -> int:
    from characters.reading import Unreadable
    from characters.reading._uploads import read_upload
    from characters.reading.limits import MAX_BYTES

    try:
        with sys.stdin.buffer if arguments.file == "-" else Path(arguments.file).open("rb") as file:
            upload = read_upload(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise CommandFailed(f"{arguments.file} can't be read: {error.strerror}.") from error
    except Unreadable as error:
        raise CommandFailed(printable(f"{arguments.file} can't be opened as text. {error}")) from error
    for notice in upload.notices:
        print(printable(notice.message), file=sys.stderr)
    # Unlike `splitlines`, this breaks only where an editor does, so the answers stay in step with the lines.
    answers = [_answer(arguments.game, line.strip()) for line in io.StringIO(upload.text, newline=None)]
    sys.stdout.buffer.write(json.dumps(answers, indent=2, ensure_ascii=False).encode() + b"\n")
    return 0


def _answer(game_id: str, line: str) -> dict[str, bool | str]:
    from rulebook.games import GAMES

    game = GAMES[game_id]
    if game.language is None:
        return {"reads": False, "error": f"{game.name} has no rules in plain words."}
    reading = game.language.read(line, game.catalogue.preset())
    if reading.fault:
        return {"reads": False, "error": str(reading.fault)}
    return {"reads": True, "meaning": reading.meaning}
