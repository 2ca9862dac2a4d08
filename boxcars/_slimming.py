"""Sends our styles and scripts without their comments, and several style sheets as one, with no build step.

`/static/css/cards.log.css` is `cards.css` and then `log.css`, which compress much better together than apart.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

_ADDRESS = re.compile(rf"{settings.STATIC_URL}(css|js)/([a-z.-]+)\.\1")
_TYPES = {"css": "text/css", "js": "text/javascript"}
# A script keeps its line breaks, so an error's line number is true of the source.
_NEEDLESS = {
    "css": re.compile(r"/\*.*?\*/|^ +", re.DOTALL | re.MULTILINE),
    "js": re.compile(r"^ *(//.*|/\*\*.*\*/$)?|(?<=[;{,]) // .*", re.MULTILINE),
}


class Slimmed:
    def __init__(self, files: ASGIApp) -> None:
        self.files = files

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _ADDRESS.fullmatch(scope["path"])
        body = found and _joined(found[1], found[2].split("."))
        if not (found and body):
            await self.files(scope, receive, send)
            return
        tag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
        headers = {"ETag": tag, "Cache-Control": "no-cache" if settings.DEBUG else "max-age=60, public"}
        is_known = tag in Headers(scope=scope).get("if-none-match", "")
        reply = Response(None, 304, headers) if is_known else Response(body, 200, headers, _TYPES[found[1]])
        await reply(scope, receive, send)


def _joined(kind: str, names: list[str]) -> bytes:
    """Empty unless they are all there, once each. Scripts are modules, which can't be joined."""
    texts = _read.__wrapped__(kind) if settings.DEBUG else _read(kind)
    is_sound = len(texts.keys() & names) == len(names) and (kind == "css" or len(names) == 1)
    return b"".join(texts[name] for name in names) if is_sound else b""


@cache
def _read(kind: str) -> dict[str, bytes]:
    folder: Path = settings.ASSETS / "static" / kind
    texts = {path.stem: path.read_text(encoding="utf-8") for path in folder.glob(f"*.{kind}")}
    return {name: (text if settings.DEBUG else _NEEDLESS[kind].sub("", text)).encode() for name, text in texts.items()}
