"""Tells `campaigns.pace` which requests are play, and which only catch up, poll or read the past."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from campaigns.pace import Pace

CATCHING_UP = (b"x-catching-up", b"1")


class PlayFirst:
    def __init__(self, application: ASGIApp, pace: Pace) -> None:
        self.application, self.pace = application, pace

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        its_turn = self._turn_of(scope) if scope["type"] == "http" else None
        if its_turn is None:
            return await self.application(scope, receive, send)
        # The turn lasts from the request's last byte to the reply's first, so a slow connection holds up nobody.
        async with AsyncExitStack() as turn:

            async def receive_then_wait() -> Message:
                message = await receive()
                if message["type"] == "http.request" and not message.get("more_body"):
                    await turn.enter_async_context(its_turn())
                return message

            async def give_way_then_send(message: Message) -> None:
                await turn.aclose()
                await send(message)

            return await self.application(scope, receive_then_wait, give_way_then_send)

    def _turn_of(self, scope: Scope) -> Callable[[], AbstractAsyncContextManager[None]] | None:
        if scope["method"] == "POST" and "/play/" in scope["path"]:
            return self.pace.redraw if CATCHING_UP in scope["headers"] else self.pace.play
        if scope["method"] == "GET" and "/history/" in scope["path"]:
            return self.pace._read
        return self.pace.after_play if scope["path"].endswith("/live/") else None
