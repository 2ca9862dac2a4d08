import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx

from campaigns.keys import new_key
from tests.screen import HTMX
from tests.visitors import eventually

KILLS = 20


def roll_until_cut_off(screen, acknowledged):
    """Returns the form that got no answer."""
    for _ in range(1000):
        form = screen.form_data()
        try:
            screen.post("act", form)
        except httpx.TransportError:
            return form
        assert screen.response.status_code == 200, screen.errors
        acknowledged.extend(form["once"])
    raise AssertionError("the server was never killed")


def talk_until_cut_off(gm, addresses, keys):
    """Rolls any dice and passes a note, with the same key. The last key may have reached either, or neither."""
    with suppress(httpx.TransportError):
        for _ in range(5):  # so that all the notes are kept
            keys.append(new_key())
            talk(gm, addresses, keys[-1])


def talk(gm, addresses, key):
    for address in addresses:
        assert gm.post(address, {"dice": "d6", "text": "Psst", "once": key}, HTMX).is_success


def test_killed_mid_fight_it_keeps_every_acknowledged_roll_once(table, screen):
    random, acknowledged, server = Random(1), [], table.server
    before, talked = table.log(), []
    [(seat,)] = server.sql("SELECT key FROM campaigns_seat")
    addresses = screen.address("dice"), f"{table.home}private-notes/?seat={seat}"
    with ThreadPoolExecutor(2) as pool, table.visitor("gm") as second_tab:
        for _ in range(KILLS):
            so_far = len(acknowledged)
            rolling = pool.submit(roll_until_cut_off, screen, acknowledged)
            eventually(lambda so_far=so_far, rolling=rolling: len(acknowledged) > so_far or rolling.done())
            talking = pool.submit(talk_until_cut_off, second_tab, addresses, talked)
            time.sleep(random.uniform(0, 0.03))
            server.stop(signal.SIGKILL)
            unanswered = rolling.result()
            talking.result()
            server.start()
            # It may have been committed or not. Either way, the GM presses Enter again.
            assert screen.post("act", unanswered).response.status_code == 200
            acknowledged.extend(unanswered["once"])
            talk(second_tab, addresses, talked[-1])
    assert len(acknowledged) >= 2 * KILLS
    log = table.log()
    assert [key for key in log if key not in talked] == before + acknowledged
    assert [key for key in log if key in talked] == talked
    assert [key for (key,) in server.sql("SELECT key FROM campaigns_privatenote ORDER BY id")] == talked
    table.assert_log_adds_up()
