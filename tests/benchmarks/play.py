"""Rolls: against the floor, until the players see them, and in a crowd."""

import asyncio
import random
from itertools import chain
from statistics import median, quantiles

from tests.benchmarks.browsers import Browser
from tests.benchmarks.tables import SHEETS, SIDE, BenchTable, with_database

WARM_UP = 6
TABLES = 50
SECONDS_BETWEEN_ATTACKS = 10
TYPICAL_RULES = (
    *("Exploding sixes", "Advantage", "Crushing blows", "Fumbles", "Second wind"),
    *("A breather", "Party pool", "Poison", "Cover", "Momentum"),
)


async def attack_ms(table):
    sent, answered = await _logged_attack(table)
    return (answered - sent) * 1000


async def against_the_floor(port, cookie, rolls):
    """Turn and turn about, so that a slow spell of the machine falls on both."""
    browser, figures = Browser(port, cookie), {}
    for game in SHEETS:
        table = await with_database(BenchTable, game, cookie)
        await table.sit_down(port)
        pairs = [(await attack_ms(table), await browser.timed("/floor/", [])) for _ in range(WARM_UP + rolls)]
        figures[f"roll_ms_{game}"], figures[f"floor_ms_{game}"] = map(median, zip(*pairs[WARM_UP:], strict=True))
        table.leave()
    browser.close()
    return figures | {
        "roll_over_floor": max(figures[f"roll_ms_{game}"] / figures[f"floor_ms_{game}"] for game in SHEETS)
    }


async def with_rules_against_without(port, cookie, rolls):
    """Two Risus tables take turns, one of them under ten rules in plain words."""
    tables = ruled, plain = [await with_database(BenchTable, "risus", cookie) for _ in range(2)]
    await with_database(ruled.put_in_force, TYPICAL_RULES)
    for table in tables:
        await table.sit_down(port)
    pairs = [(await attack_ms(ruled), await attack_ms(plain)) for _ in range(WARM_UP + rolls)]
    with_rules, without = map(median, zip(*pairs[WARM_UP:], strict=True))
    for table in tables:
        table.leave()
    return {
        "roll_with_rules_ms": with_rules,
        "roll_without_rules_ms": without,
        "roll_with_rules_over_without": with_rules / without,
    }


async def until_the_players_see(port, cookie, rolls):
    """Against the same roll at a table with nobody watching."""
    figures = {}
    for game in SHEETS:
        watched, alone = [await with_database(BenchTable, game, cookie) for _ in range(2)]
        await watched.sit_down(port, with_players=True)
        await alone.sit_down(port)
        rows = [(*await _seen_by_all(watched), await attack_ms(alone)) for _ in range(WARM_UP + rolls)][WARM_UP:]
        names = (f"watched_roll_ms_{game}", f"viewer_ms_{game}", f"unwatched_roll_ms_{game}")
        figures |= dict(zip(names, map(median, zip(*rows, strict=True)), strict=True))
        watched.leave()
        alone.leave()
    ratio = max(figures[f"viewer_ms_{game}"] / figures[f"unwatched_roll_ms_{game}"] for game in SHEETS)
    return figures | {"viewer_over_roll": ratio}


async def in_a_crowd(port, cookie, rounds):
    """Half the tables play each game. Each acts once in every ten seconds, at a moment of its own."""
    games = list(SHEETS) * (TABLES // len(SHEETS))
    tables = [await with_database(BenchTable, game, cookie) for game in games]
    alone = []
    for table in tables[: len(SHEETS)]:
        await table.sit_down(port, with_players=True)
        alone += [(await _seen_by_all(table))[0] for _ in range(10 * rounds)]
    for table in tables[len(SHEETS) :]:
        await table.sit_down(port, with_players=True)
    for table in tables:
        await _settled(table)
    played = await asyncio.gather(*(_play(table, rounds, random.Random(seed)) for seed, table in enumerate(tables)))
    crowd, seen = zip(*chain.from_iterable(played), strict=True)
    for table in tables:
        table.leave()
    table_p95, crowd_p95, seen_p95 = (quantiles(times, n=20)[-1] for times in (alone, crowd, seen))
    return {
        "table_p95_ms": table_p95,
        "crowd_p95_ms": crowd_p95,
        "crowd_viewer_p95_ms": seen_p95,
        "crowd_over_table": crowd_p95 / table_p95,
        "lost_or_doubled": sum([await with_database(table.lost_or_doubled) for table in tables]),
    }


async def _play(table, rounds, chance):
    loop, times = asyncio.get_running_loop(), []
    start = loop.time()
    for turn in range(rounds):
        await asyncio.sleep(start + (turn + chance.random()) * SECONDS_BETWEEN_ATTACKS - loop.time())
        times.append(await _seen_by_all(table))
    return times


async def _settled(table):
    await table.get_ready()
    await asyncio.gather(*(player.showing(table.gm.newest_entry) for player in table.players))


async def _logged_attack(table):
    """One that stops at a question writes no entry, so it isn't counted."""
    while True:
        await _settled(table)
        before = table.gm.newest_entry
        times = await table.attack()
        if table.gm.newest_entry != before:
            return times


async def _seen_by_all(table):
    """Milliseconds until the GM has the reply, and until the last player has redrawn."""
    sent, answered = await _logged_attack(table)
    seen = await asyncio.gather(*(player.showing(table.gm.newest_entry) for player in table.players))
    assert len(seen) == SIDE
    return (answered - sent) * 1000, (max(seen) - sent) * 1000
