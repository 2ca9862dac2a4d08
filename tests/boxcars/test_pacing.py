import asyncio
from concurrent.futures import ThreadPoolExecutor

from boxcars import pacing
from campaigns import pace


def order_of(requests, stalled=()):
    """The order in which the requests start and finish. Those named "redraw…" are catching up."""
    events = []

    async def application(scope, receive, send):
        await receive()
        events.append(f"{scope['name']} starts")
        if scope["name"] == "stuck roll":
            await asyncio.Event().wait()
        for _ in range(10):
            await asyncio.sleep(0)
        events.append(f"{scope['name']} ends")
        await send({"type": "http.response.start"})

    async def request(paced, name):
        async def receive():
            return {"type": "http.request"}

        async def send(message):
            if name in stalled:
                await asyncio.Event().wait()

        headers = [pacing.CATCHING_UP] if name.startswith("redraw") else []
        gets = {"poll": ("GET", "/live/"), "page": ("GET", "/history/log/")}
        method, path = gets.get(name.split()[0], ("POST", "/play/"))
        await paced({"type": "http", "method": method, "path": path, "headers": headers, "name": name}, receive, send)

    async def everyone():
        paced = pacing.PlayFirst(application, pace.Pace())
        tasks = {name: asyncio.create_task(request(paced, name)) for name in requests}
        await asyncio.wait_for(asyncio.gather(*(tasks[name] for name in requests if name not in stalled)), 30)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, everyone()).result()
    return events


def test_redraws_go_one_by_one_and_let_a_roll_pass():
    events = order_of(["redraw 1", "redraw 2", "roll"])
    assert events == [
        "redraw 1 starts",
        "roll starts",
        "redraw 1 ends",
        "roll ends",
        "redraw 2 starts",
        "redraw 2 ends",
    ]


def test_rolls_go_one_by_one_and_a_poll_waits_for_them(monkeypatch):
    monkeypatch.setattr(pace, "LONGEST_GIVING_WAY", 3600)
    assert order_of(["roll 1", "poll", "roll 2"]) == [
        f"{name} {step}" for name in ("roll 1", "roll 2", "poll") for step in ("starts", "ends")
    ]


def test_a_roll_that_is_stuck_stops_nothing():
    events = order_of(["stuck roll", "roll", "redraw", "poll"], stalled=["stuck roll"])
    assert {"roll ends", "redraw ends", "poll ends"} <= set(events)


def test_a_viewer_who_stops_reading_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(pace, "LONGEST_WAIT", 3600)
    assert "redraw 2 ends" in order_of(["redraw 1", "redraw 2"], stalled=["redraw 1"])


def test_pages_of_history_go_one_by_one_only_while_someone_plays(monkeypatch):
    monkeypatch.setattr(pace, "LONGEST_GIVING_WAY", 3600)
    assert order_of(["page 1", "page 2"]) == ["page 1 starts", "page 2 starts", "page 1 ends", "page 2 ends"]
    assert order_of(["roll", "page 1", "page 2"]) == [
        f"{name} {step}" for name in ("roll", "page 1", "page 2") for step in ("starts", "ends")
    ]
