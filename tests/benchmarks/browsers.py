"""Just enough of a browser. A full HTTP client would add its own milliseconds to both sides of every ratio."""

import asyncio
import gzip
import json
import re
import time
from html import unescape
from urllib.parse import urlencode

POLL_SECONDS = 45
CSRF = "b" * 32
FIELD = re.compile(r"<input\b[^>]*>|<select\b.*?</select>", re.S)


class Browser:
    def __init__(self, port, cookie):
        self.port, self.cookie, self.reader = port, f"{cookie}; boxcars_csrf={CSRF}", None

    async def send(self, path, form=None, headers=""):
        if self.reader is None or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
        body = urlencode(form or []).encode()
        head = f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
        head += f"Cookie: {self.cookie}\r\nAccept-Encoding: gzip\r\n{headers}"
        if form is not None:
            head += f"HX-Request: true\r\nX-CSRFToken: {CSRF}\r\nContent-Length: {len(body)}\r\n"
            head += "Content-Type: application/x-www-form-urlencoded\r\n"
        self.writer.write(f"{head}\r\n".encode() + body)
        reply = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        assert reply.startswith("http/1.1 200"), f"{path}: {reply}{await self.reader.read(60_000)}"
        return reply

    async def fetch(self, path, form=None, headers=""):
        try:
            reply = await self.send(path, form, headers)
        except (ConnectionError, asyncio.IncompleteReadError):  # the server closed it for being idle
            self.reader = None
            reply = await self.send(path, form, headers)
        length = re.search(r"content-length: (\d+)", reply)
        body = await (self.reader.readexactly(int(length[1])) if length else self._chunks())
        self.bytes_received = len(body)
        return (gzip.decompress(body) if "content-encoding: gzip" in reply else body).decode()

    async def timed(self, path, form=None):
        start = time.perf_counter()
        await self.fetch(path, form)
        return (time.perf_counter() - start) * 1000

    async def pulses(self, campaign_id, query=""):
        await self.send(f"/campaigns/{campaign_id}/live/stream/{query}")
        while line := await self.reader.readline():
            if line.startswith(b"data: {"):
                yield json.loads(line[6:])

    def close(self):
        if self.reader:
            self.writer.close()

    async def _chunks(self):
        body = b""
        while size := int(await self.reader.readline(), 16):
            body += (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readline()
        return body


class Page:
    """A page with a stage, doing what its scripts do."""

    def __init__(self, port, cookie, campaign_id):
        self.browser, self.stream, self.poller = (Browser(port, cookie) for _ in range(3))
        self.campaign_id, self.turn, self.redrawn = campaign_id, asyncio.Lock(), asyncio.Event()

    async def open(self, path):
        async with self.turn:
            self._show(await self.browser.fetch(path))

    async def post(self, verb, headers="", **button):
        """When it was sent and when its reply was in."""
        async with self.turn:
            path, form = f"{self._data('play')}{verb}/{self._data('query')}", [*self.form, *button.items()]
            sent = time.perf_counter()
            html = await self.browser.fetch(path, form, headers)
            self._show(html)
            return sent, self.shown_at

    async def stay_live(self):
        """The players here send their forms as they come, so none is ever half made."""
        async for pulse in self.stream.pulses(self.campaign_id, "?stage=" if 'class="own ' in self.html else ""):
            async with self.turn:
                if pulse.get("after") == self._data("version") and "data-question=" not in self.html:
                    self._show(pulse["stage"])
                is_behind = pulse["version"] != self._data("version")
            if is_behind:
                await self.post("preview", "X-Catching-Up: 1\r\n")

    async def report_in(self, first_after):
        """The poll that a page makes beside its stream."""
        await asyncio.sleep(first_after)
        while True:
            await self.poller.fetch(f"/campaigns/{self.campaign_id}/live/")
            await asyncio.sleep(POLL_SECONDS)

    async def showing(self, entry):
        """When this page first held that entry."""
        while entry not in self.html:
            self.redrawn.clear()
            await asyncio.wait_for(self.redrawn.wait(), 30)
        return self.shown_at

    @property
    def newest_entry(self):
        return re.search(r'id="entry-(\w+)"', self.html)[1]

    @property
    def form(self):
        """The action form, or the open question's."""
        markup = self.html[self.html.index("data-sends=") : self.html.index('id="recent"')]
        asked = [("question", key) for key in re.findall(r'data-question="(\w+)"', markup)]
        return asked + [pair for field in FIELD.findall(markup) if (pair := _posted(field))]

    def close(self):
        for each in (self.browser, self.stream, self.poller):
            each.close()

    def _show(self, html):
        self.shown_at, self.html = time.perf_counter(), html
        self.redrawn.set()

    def _data(self, name):
        return _attribute(self.html[self.html.index('id="stage"') :], f"data-{name}")


def _posted(field):
    if re.search(r'type="(checkbox|radio)"', field) and " checked" not in field:
        return None
    chosen = re.search(r"<option[^>]* selected", field)
    return _attribute(field, "name"), _attribute(chosen[0] if chosen else field, "value")


def _attribute(markup, name):
    return unescape(re.search(f' {name}="([^"]*)"', markup)[1])
