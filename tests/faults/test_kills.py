"""A real server is killed again and again amid writes of every kind, and each form that it cut off is sent again.

A kill at random seldom falls next to a commit, so for some kills one write is first stalled there.
"""

import re
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

import httpx
import pytest

from campaigns.keys import new_key
from tests.discord import ADDRESS, StandIn
from tests.faults.writers import AnotherRule, EditedRule, Handout, NewRule, NotebookPage, Upload
from tests.screen import HTMX
from tests.server import Server
from tests.visitors import ROOT, Table, eventually

KILLS = 20
BEFORE, AFTER = "before", "after"  # the commit or, for a post, Discord's taking it
ROLL, POST = "a roll", "a post to Discord"
# By kill, in order. A write that is stalled before its commit holds the lock, so it comes last.
STALLED = {
    2: {ROLL: BEFORE},
    3: {ROLL: AFTER},
    5: {NotebookPage: BEFORE},
    6: {NotebookPage: AFTER},
    17: {POST: BEFORE, Upload: BEFORE},
    18: {POST: AFTER, Upload: AFTER, Handout: BEFORE},
    19: {Handout: AFTER, NewRule: AFTER, EditedRule: AFTER, AnotherRule: BEFORE},
}
# The first kill at which each writes freely, when it isn't stalled. What is slow to load after a start comes late.
FROM_KILL = {NotebookPage: 0, POST: 16, Upload: 17}
WRITERS = (NotebookPage, Upload, Handout, NewRule, EditedRule, AnotherRule)


class Discord(StandIn):
    def __init__(self, stalled):
        super().__init__()
        self.stalled, self.moment, self.killed = stalled, None, threading.Event()
        self.last_before_a_kill = set()  # places in the channel

    def answer(self, request):
        moment, self.moment = self.moment, None
        reply = None if moment == BEFORE else super().answer(request)
        if moment is None:
            return reply
        self.killed.clear()
        self.stalled.touch()
        self.killed.wait(30)
        return None

    def handle_error(self, *request):
        if not isinstance(sys.exception(), ConnectionError):  # a killed server reads no reply
            super().handle_error(*request)

    def note_a_kill(self):
        self.killed.set()
        time.sleep(0.2)  # for a post that was on its way. No server starts as quickly
        self.last_before_a_kill.add(len(self.messages) - 1)

    @property
    def told(self):
        """The channel, less the repeat that docs/remote.md allows: of the last post that it took before a kill."""
        channel = self.channel
        repeats = {at + 1 for at in self.last_before_a_kill if at >= 0 and channel[at + 1 : at + 2] == [channel[at]]}
        return [message for at, message in enumerate(channel) if at not in repeats]


@pytest.fixture
def discord(tmp_path):
    with Discord(tmp_path / "stalled") as stand_in:
        yield stand_in


@pytest.fixture
def table(tmp_path, discord):
    """Not the shared one, whose server has the real settings and so must never be given a webhook."""
    environment = {"DJANGO_SETTINGS_MODULE": "tests.faults.stalling", "DISCORD_STAND_IN": discord.origin}
    server = Server(tmp_path, environment=environment | {"PYTHONPATH": str(ROOT)}, migrated=True)
    table = Table(server)
    with server:
        with table.visitor("gm") as gm:
            table.screen(gm).roll()  # initiative
        yield table
    assert "Traceback" not in server.complaints


def roll_until_cut_off(screen, acknowledged):
    """Returns the form that got no answer."""
    for _ in range(1000):
        form = screen.form_data()
        form["extras.narration"] = f"for {form['once'][0]}"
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
        assert gm.post(address, {"dice": f"d6 for {key}", "text": "Psst", "once": key}, HTMX).is_success


def connect(table, gm):
    """Returns how many entries the channel is too late for."""
    choices = {"address": ADDRESS, "rolls": "all", "handouts": "on"}
    assert gm.post(f"{table.home}discord/", choices).status_code == 302
    return len(table.log())


def wait_for_the_stall(sign, job):
    eventually(lambda: sign.exists() or job.done())
    assert sign.exists(), job.result()
    sign.unlink()


def found_in(messages, pattern):
    return re.findall(pattern, "\n".join(messages))


def test_killed_mid_fight_it_keeps_every_acknowledged_write_once(table, screen, discord):
    random, acknowledged, server = Random(1), [], table.server
    before, talked = table.log(), []
    [(seat,)] = server.sql("SELECT key FROM campaigns_seat")
    addresses = screen.address("dice"), f"{table.home}private-notes/?seat={seat}"
    with ThreadPoolExecutor(2 + len(WRITERS)) as pool, ExitStack() as stack:
        second_tab = stack.enter_context(table.visitor("gm"))
        writers = {kind: kind(table, stack.enter_context(table.visitor("gm"))) for kind in WRITERS}
        # Or after a failure the pool would wait for a stalled request.
        stack.push(lambda failure, *_: server.process.kill() if failure else None)
        for kill in range(KILLS):
            if kill == FROM_KILL[POST]:
                unposted = connect(table, second_tab)
            so_far, stalled, jobs = len(acknowledged), STALLED.get(kill, {}), []
            free = [kind for kind in WRITERS if kill >= FROM_KILL.get(kind, KILLS) and kind not in stalled]
            for kind in (kind for kind in WRITERS if kind in stalled):
                writers[kind].write()  # so that there is an acknowledged one to lose
            rolling = pool.submit(roll_until_cut_off, screen, acknowledged)
            eventually(lambda so_far=so_far, rolling=rolling: len(acknowledged) > so_far or rolling.done())
            for what, moment in stalled.items():
                if what == POST:
                    discord.moment = moment
                elif what == ROLL:
                    screen.client.headers["X-Stall"] = moment
                else:
                    jobs.append(pool.submit(writers[what].write_until_cut_off, moment))
                wait_for_the_stall(discord.stalled, jobs[-1] if what in writers else rolling)
            jobs += [pool.submit(writers[kind].write_until_cut_off) for kind in free]
            jobs.append(pool.submit(talk_until_cut_off, second_tab, addresses, talked))
            time.sleep(random.uniform(0, 0.03))
            server.stop(signal.SIGKILL)
            unanswered = rolling.result()
            for job in jobs:
                job.result()
            screen.client.headers.pop("X-Stall", None)
            server.launch()
            discord.note_a_kill()
            server.wait_until_ready()
            # It may have been committed or not. Either way, the GM presses Enter again.
            was_stored = {ROLL: unanswered["once"][0] in table.log()}
            assert screen.post("act", unanswered).response.status_code == 200
            acknowledged.extend(unanswered["once"])
            talk(second_tab, addresses, talked[-1])
            was_stored |= {kind: writers[kind].send_again() for kind in WRITERS if kind in (*stalled, *free)}
            for what in stalled.keys() - {POST}:
                assert was_stored[what] == (stalled[what] == AFTER), what
    assert len(acknowledged) >= 2 * KILLS
    log = table.log()
    of_rules = [once for (once,) in server.sql("SELECT once FROM campaigns_entry WHERE kind = 'rules'")]
    assert len(of_rules) == 2 * sum(writer.count for writer in writers.values() if isinstance(writer, NewRule))
    assert log[: len(before)] == before
    assert [key for key in log[len(before) :] if key not in (*talked, *of_rules)] == acknowledged
    assert [key for key in log if key in talked] == talked
    assert [key for (key,) in server.sql("SELECT key FROM campaigns_privatenote ORDER BY id")] == talked
    for writer in writers.values():
        assert writer.count >= 2 and writer.stored() == list(range(writer.count)), writer
    table.assert_log_adds_up()

    behind = "SELECT 1 FROM campaigns_discordlink, campaigns_campaign WHERE last_version < version"
    eventually(lambda: not server.sql(f"{behind} UNION SELECT 1 FROM campaigns_discordpost WHERE due IS NOT NULL"))
    rolls, handouts = [key for key in log[unposted:] if key not in of_rules], range(writers[Handout].count)
    assert found_in(discord.told, r"for (\w{12})\b") == rolls
    assert found_in(discord.told, r"Handout (\d+)") == list(map(str, handouts))
    assert len(discord.told) == len(rolls) + len(handouts)
