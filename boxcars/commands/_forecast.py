"""Play a fight out many times, and print the party's chance as JSON. Nothing is stored."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from boxcars.startup import CommandFailed
from boxcars.transfers import printable

if TYPE_CHECKING:
    from rulebook.game import Game
    from rulebook.rules import Rules
    from rulebook.table import Sheet, Shelf

_MOST_FIGHTS = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--game", required=True, choices=("risus", "feng-shui"))
    for side in ("heroes", "foes"):
        parser.add_argument(f"--{side}", required=True, metavar="FILE", help="sheets, as for read-sheets")
    parser.add_argument("--rules", action="append", default=[], metavar="IDS", help="switches, with commas between")
    parser.add_argument(
        "--table-rule", action="append", default=[], metavar="TEXT", help="a rule in plain words, for everyone"
    )
    for side in ("hero", "foe"):
        parser.add_argument(f"--{side}-tactics", choices=("plain", "careful"), default="careful")
    parser.add_argument("--fights", type=_fights, metavar="N", help="by default, enough for 5 points either way")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same answer")


def run(arguments: Namespace) -> int:
    from encounters._forecast.seeding import dice_for
    from rulebook._selfplay.fights import SelfPlay, Style, most_actions
    from rulebook._selfplay.line_up import line_up
    from rulebook.games import GAMES
    from rulebook.refusal import Refusal
    from rulebook.table import Shelf

    game, wanted = GAMES[arguments.game], arguments.fights
    if arguments.heroes == arguments.foes == "-":
        raise CommandFailed("Only one side can be read from standard input.")
    try:
        rules = _rules(game, arguments.rules, arguments.table_rule)
        heroes = _sheets(arguments.heroes, game, rules, Shelf.PARTY)
        table = line_up(game, rules, heroes, _sheets(arguments.foes, game, rules, Shelf.BESTIARY))
        play = SelfPlay(game, table, Style(arguments.hero_tactics), Style(arguments.foe_tactics))
        tallies = play.tallies(partial(dice_for, arguments.seed))
        tally = next(each for each in tallies if (each.fights == wanted if wanted else each.is_settled))
    except Refusal as refusal:
        raise CommandFailed(printable(str(refusal))) from refusal
    if tally.cut_off:
        why = f"stuck, or still going after {most_actions(table):,} actions"
        print(f"{tally.cut_off} of the fights were cut off, {why}. They count as not won.", file=sys.stderr)
    low, high = tally.interval()
    answer = {"fights": tally.fights, "win": tally.win, "low": low, "high": high, "cut_off": tally.cut_off}
    print(json.dumps(answer | {"actions": tally.length(0.5) if tally.finished else None}, indent=2))
    return 0


def _fights(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= _MOST_FIGHTS):
        raise ArgumentTypeError(f"give a whole number from 1 to {_MOST_FIGHTS}")
    return int(text)


def _rules(game: "Game", ids: list[str], texts: list[str]) -> "Rules":
    """Raises Refusal."""
    from msgspec.structs import replace

    from rulebook._worded import Revision, WordedRule
    from rulebook.refusal import Refusal
    from rulebook.sentences._fitting import clash, reading_of

    rules = game.catalogue.rules(" ".join(ids).replace(",", " ").split())
    worded = [WordedRule(f"rule-{number}", f"Rule {number}", text) for number, text in enumerate(texts, 1)]
    if not (worded and game.language):
        return rules
    revision = Revision.of(worded)
    for rule in worded:
        if fault := reading_of(game.language, rule, rules).fault or clash(game.language, rule, worded):
            raise Refusal(f"{rule.name} can't be played. {fault}")
    return replace(rules, revision=revision)


def _sheets(name: str, game: "Game", rules: "Rules", shelf: "Shelf") -> list["Sheet"]:
    from characters.reading import Unreadable, read_sheets
    from characters.reading._uploads import read_upload, without_unrelated_sheets
    from characters.reading.limits import MAX_BYTES

    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            upload = without_unrelated_sheets(read_upload(file.read(MAX_BYTES + 1)))
        readings = read_sheets(upload.text, game, rules, shelf)
    except OSError as error:
        raise CommandFailed(printable(f"{name} can't be read: {error.strerror}.")) from error
    except Unreadable as error:
        raise CommandFailed(printable(f"{name}: {error}")) from error
    doubts = (f"{reading.sheet.name}: {doubt}" for reading in readings for doubt in reading.doubts)
    for warning in (*(notice.message for notice in upload.notices), *doubts):
        print(printable(warning), file=sys.stderr)
    return [reading.sheet for reading in readings]
