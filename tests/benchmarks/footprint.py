"""Start-up, the weight of the fight page, and memory with many open streams."""

import asyncio
import re
import resource
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from urllib.parse import urljoin

import httpx

from campaigns.cookies import SEAT
from tests.benchmarks.browsers import Browser
from tests.benchmarks.play import attack_ms
from tests.benchmarks.tables import ATTACKS_A_FIGHT, SHEETS, BenchTable, with_database

STREAMS = 1_000
LINKED = re.compile(r'(?:src|href)="(/static/[^"]+)"|^import [^"]*"(\./[^"]+)"', re.M)


def allow_many_sockets():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * STREAMS), most))


def start_up(server):
    """From launch until /healthz answers, on a database that needs no migration."""
    times = []
    for _ in range(3):
        server.stop()
        start = time.perf_counter()
        server.start()
        with httpx.Client(trust_env=False, verify=False) as client:
            client.get(f"{server.url}/healthz").raise_for_status()
        times.append(time.perf_counter() - start)
    return {"startup_seconds": median(times)}


async def page_and_streams(server, cookie):
    """A fight of each game with a full log. The streams are its players' own pages, and each is sent a stage."""
    tables = [await with_database(BenchTable, game, cookie) for game in SHEETS]
    for table in tables:
        await table.sit_down(server.port)
        for _ in range(ATTACKS_A_FIGHT - 2):
            await attack_ms(table)
    first_load = max([await _first_load(server.port, table) for table in tables])
    seats = list(islice(cycle(seat for table in tables for seat in table.seats), STREAMS))
    browsers = [Browser(server.port, f"{SEAT}{seat.campaign_id}={seat.token}") for seat in seats]
    streams = [each.pulses(seat.campaign_id, "?stage=") for each, seat in zip(browsers, seats, strict=True)]
    for stream in streams:
        await anext(stream)
    for table in tables:
        await _attack_by_the_gm(table)
    async with asyncio.timeout(60):
        for stream in streams:
            await anext(pulse async for pulse in stream if "stage" in pulse)
    figures = {"first_load_kb": first_load / 1000, "memory_mb_1000_streams": resident_mb(server)}
    for each in browsers:
        each.close()
    for table in tables:
        table.leave()
    return figures


def resident_mb(server):
    return int(re.search(r"VmRSS:\s+(\d+) kB", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1000


async def _attack_by_the_gm(table):
    """A player's stream isn't sent the stage of their own roll."""
    before = table.gm.newest_entry
    while table.gm.newest_entry == before:
        await table.get_ready()
        await table.gm.post("act")


async def _first_load(port, table):
    browser, waiting, fetched = Browser(port, table.cookie), [table.fight.get_absolute_url()], {}
    while waiting:
        if (path := waiting.pop()) not in fetched:
            text = await browser.fetch(path)
            fetched[path] = browser.bytes_received
            waiting += [urljoin(path, "".join(link)) for link in LINKED.findall(text)]
    browser.close()
    return sum(fetched.values())
