"""A long campaign against a short one: rolls, and the pages that read the log."""

import asyncio
from statistics import mean, median

from campaigns import pace
from campaigns.accounts import the_owner
from campaigns.cookies import SEAT
from encounters.examples import EXAMPLES, create_example
from tests.benchmarks.browsers import Browser
from tests.benchmarks.play import WARM_UP, attack_ms
from tests.benchmarks.tables import BenchTable, with_database
from tests.long_campaign import addresses, lengthen, prolong

SIZES = {"small": 1_000, "big": 100_000}
COMPARED = ("dashboard", "timeline", "deep_log")
ACTIONS = {"short": 200, "long": 2_000}


async def long_against_short(port, cookie, rolls):
    tables = {name: await with_database(_table, cookie, size) for name, size in SIZES.items()}
    pages = {name: await with_database(_addresses, table.campaign) for name, table in tables.items()}
    for table in tables.values():
        await table.sit_down(port)
    times = [[await attack_ms(table) for table in tables.values()] for _ in range(WARM_UP + rolls)][WARM_UP:]
    figures = dict(zip((f"roll_ms_{name}" for name in SIZES), map(median, zip(*times, strict=True)), strict=True))
    figures["dice_report_first_ms_big"] = await tables["big"].gm.browser.timed(pages["big"]["dice_report"])
    for page in pages["big"]:
        times = [[await _after_a_roll(tables[name], pages[name][page]) for name in SIZES] for _ in range(rolls // 4)]
        figures |= zip((f"{page}_ms_{name}" for name in SIZES), map(median, zip(*times, strict=True)), strict=True)
    for table in tables.values():
        table.leave()
    return figures | {
        "roll_big_over_small": figures["roll_ms_big"] / figures["roll_ms_small"],
        "history_big_over_small": max(figures[f"{page}_ms_big"] / figures[f"{page}_ms_small"] for page in COMPARED),
    }


async def long_fight_against_short(port, cookie, rolls):
    browser, figures = Browser(port, cookie), {}
    pages = {name: await with_database(_fight_pages, actions) for name, actions in ACTIONS.items()}
    for page in ("report", "replay_step"):
        times = [[await _rested(browser, pages[name][page]) for name in ACTIONS] for _ in range(rolls // 4)]
        short, long = map(median, zip(*times, strict=True))
        figures |= {f"{page}_ms_short": short, f"{page}_ms_long": long, f"{page}_long_over_short": long / short}
    browser.close()
    return figures


async def beside_a_reader(port, cookie, rolls):
    """Means, since a median would hide the rolls that meet a page."""
    table = await with_database(_table, cookie, SIZES["small"])
    path = (await with_database(_addresses, table.campaign))["deep_log"]
    await table.sit_down(port)
    reader, alone, beside = Browser(port, f"{SEAT}{table.campaign.id}={table.seats[0].token}"), [], []

    async def read_until(enough):
        while not enough.is_set():
            await reader.fetch(path)

    for _ in range(4):
        alone += [await attack_ms(table) for _ in range(rolls // 4)]
        reading = asyncio.create_task(read_until(enough := asyncio.Event()))
        beside += [await attack_ms(table) for _ in range(rolls // 4)]
        enough.set()
        await reading
    reader.close()
    table.leave()
    alone, beside = mean(alone[WARM_UP:]), mean(beside[WARM_UP:])
    return {"roll_ms_alone": alone, "roll_ms_beside_reader": beside, "roll_beside_reader_over_roll": beside / alone}


def _fight_pages(actions):
    campaign = create_example(the_owner(), *EXAMPLES["risus-classic"]).campaign
    fight, last = prolong(campaign, actions)
    report = f"/campaigns/{campaign.id}/history/fights/{fight}/"
    return {"report": report, "replay_step": f"{report}replay/{last}/"}


def _table(cookie, size):
    campaign = create_example(the_owner(), *EXAMPLES["risus-classic"]).campaign
    lengthen(campaign, size)
    return BenchTable("risus", cookie, campaign)


def _addresses(campaign):
    pages = addresses(campaign)
    return {
        "dashboard": campaign.get_absolute_url(),
        "timeline": pages["timeline"],
        "deep_log": pages["deep log page"],
        "search": pages["search that finds nothing"],
        "dice_report": pages["dice report"],
    }


async def _after_a_roll(table, path):
    """So that the page isn't served from what the server remembers."""
    await attack_ms(table)
    return await _rested(table.gm.browser, path)


async def _rested(browser, path):
    """Waits out the rest that follows a page of history during play, which would count towards the next page."""
    took = await browser.timed(path)
    await asyncio.sleep(min(pace._REST * took / 1000, pace._LONGEST_REST))
    return took
