import os
from importlib.resources import files
from typing import Any

import django
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from servestatic import ServeStaticASGI
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from boxcars.pacing import PlayFirst


class Handler(ASGIHandler):
    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # Django gives a request a thread of its own until the reply ends, which for a stream is hours.
        # `handle` is the step after that, so streams share one thread for the moment that they need it.
        is_stream = scope["type"] == "http" and scope["path"].endswith("/live/stream/")
        await (self.handle if is_stream else super().__call__)(scope, receive, send)


async def _missing(scope: Scope, receive: Receive, send: Send) -> None:
    """Not Django's own page: the compressor overlooks its capitalised headers, and would send two lengths."""
    await PlainTextResponse("There is no such file.", 404)(scope, receive, send)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "boxcars.settings")
django.setup(set_prefix=False)

# These need Django set up.
from boxcars._bodies import LimitedBodies  # noqa: E402
from boxcars._slimming import Slimmed  # noqa: E402
from encounters.players.live import hub  # noqa: E402

# The libraries each declare ASGI's types in their own way.
_pages = LimitedBodies(PlayFirst(Handler(), hub.pace))  # type: ignore[arg-type]
_files = ServeStaticASGI(_missing, autorefresh=settings.DEBUG, allow_all_origins=False)
_files.add_files(settings.ASSETS / "static", prefix=settings.STATIC_URL)
_files.add_files(str(files("django_htmx") / "static"), prefix=settings.STATIC_URL)
_compressed_files = GZipMiddleware(Slimmed(_files), compresslevel=6)  # type: ignore[arg-type]


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    """Pages aren't compressed: they hold secrets beside text that others typed, which their size would betray."""
    is_static = scope.get("method") in ("GET", "HEAD") and scope["path"].startswith(settings.STATIC_URL)
    await (_compressed_files if is_static else _pages)(scope, receive, send)
