"""Measures a real server on loopback. docs/performance.md explains each figure."""

import argparse
import asyncio
import json
import os
import sys
import tempfile

import django

from tests.server import Server

PARTS = ("footprint", "floor", "rules", "viewers", "crowd", "history", "replay", "reader", "odds", "selfplay")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer samples")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        environment = {"BOXCARS_DATA": folder, "DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings"}
        os.environ.update(environment)
        django.setup()
        figures = {name: round(value, 4) for name, value in measure(Server(folder, environment=environment), arguments)}
    print(json.dumps(figures, indent=1) if arguments.json else "\n".join(f"{n}: {v}" for n, v in figures.items()))


def measure(server, arguments):
    from tests.benchmarks import footprint, history, odds, play, selfplay, tables

    rolls, rounds = (24, 3) if arguments.quick else (96, 9)
    footprint.allow_many_sockets()
    with server:
        cookie = tables.gm_cookie()
        parts = {
            "footprint": lambda: footprint.start_up(server) | asyncio.run(footprint.page_and_streams(server, cookie)),
            "floor": lambda: asyncio.run(play.against_the_floor(server.port, cookie, 2 * rolls)),
            "rules": lambda: asyncio.run(play.with_rules_against_without(server.port, cookie, 2 * rolls)),
            "viewers": lambda: asyncio.run(play.until_the_players_see(server.port, cookie, rolls)),
            "crowd": lambda: (
                asyncio.run(play.in_a_crowd(server.port, cookie, rounds))
                | {"memory_mb_after_crowd": footprint.resident_mb(server)}
            ),
            "history": lambda: asyncio.run(history.long_against_short(server.port, cookie, rolls)),
            "replay": lambda: asyncio.run(history.long_fight_against_short(server.port, cookie, rolls)),
            "reader": lambda: asyncio.run(history.beside_a_reader(server.port, cookie, 2 * rolls)),
            "odds": lambda: _odds(odds.against_icepool(runs=1 if arguments.quick else 3)),
            "selfplay": lambda: selfplay.against_full_play(fights=5 if arguments.quick else 20),
        }
        for part in arguments.only:
            print(f"Measuring: {part}", file=sys.stderr)
            yield from parts[part]().items()


def _odds(race):
    return {
        "odds_over_icepool": 1 / race.ratio,
        "odds_over_icepool_worst_question": max(ours / theirs for ours, theirs in race.by_question.values()),
        "odds_ms": race.boxcars_ms,
        "icepool_ms": race.icepool_ms,
    }


main()
