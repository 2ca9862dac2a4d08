"""Discord's webhook API. Nothing here logs, or raises an error that holds the address."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:  # it is slow to import, and most servers never post
    import httpx

ORIGIN = "https://discord.com"  # whichever of its names was pasted, no other is ever connected to
REPLY_SECONDS, CONNECT_SECONDS = 10, 5
LONGEST_WAIT = 3_600.0  # seconds, whatever a reply asks for

_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks/"
    r"(?P<webhook>[0-9]{17,20}/[A-Za-z0-9_-]{20,200})/?(?P<thread>\?thread_id=[0-9]{17,20})?"
)
_SUPPRESS_EMBEDS = 1 << 2
_UNKNOWN_MESSAGE, _NEEDS_A_THREAD = 10_008, 220_001
_PICTURE = "picture.webp"


@dataclass(frozen=True)
class Message:
    content: str
    mention: str = ""  # the id of the one user whom it may ping
    picture: bytes = b""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content.encode() + self.picture).hexdigest()[:16]


@dataclass(frozen=True)
class Receipt:
    message_id: str  # blank if there is no such message any more
    wait: float  # seconds until Discord will take another


class Failure(Exception):
    """Its text is for the GM."""


class Unavailable(Failure):
    """Worth another try."""


class Limited(Failure):
    def __init__(self, wait: float) -> None:
        super().__init__(f"Discord asks Boxcars to wait {wait:.0f} seconds before it posts again.")
        self.wait = wait


class Refused(Failure):
    """This message will never be taken, though others may be."""


class Deleted(Failure):
    """Discord restricts those who go on using such a webhook."""


class _Reply(msgspec.Struct):
    id: str = ""
    code: int = 0
    retry_after: float = 0


def read_address(text: str) -> str:
    """The part that is stored, or blank if it isn't the address of a webhook at Discord."""
    found = _ADDRESS.fullmatch(text)
    return found["webhook"] + (found["thread"] or "") if found else ""


def send(webhook: str, message: Message | None, message_id: str = "") -> Receipt:
    """Posts a message, or edits the one with that id. With no message, deletes it."""
    import httpx

    path, _, thread = webhook.partition("?thread_id=")
    url = f"{ORIGIN}/api/v10/webhooks/{path}" + f"/messages/{message_id}" * bool(message_id)
    method = "DELETE" if message is None else "PATCH" if message_id else "POST"
    query = ({} if message_id else {"wait": "true"}) | ({"thread_id": thread} if thread else {})
    try:
        response = _client().request(method, url, params=query, **(_body(message) if message else {}))
    except httpx.HTTPError:
        raise Unavailable("Discord can't be reached.") from None
    return _receipt(response, message_id)


@cache
def _client() -> "httpx.Client":
    import httpx

    timeout = httpx.Timeout(REPLY_SECONDS, connect=CONNECT_SECONDS)
    agent = f"DiscordBot (boxcars, {version('boxcars')})"
    return httpx.Client(headers={"User-Agent": agent}, timeout=timeout, follow_redirects=False, trust_env=False)


def _body(message: Message) -> dict[str, Any]:
    payload = {
        "content": message.content,
        # An edit needs it too, or its text is read with Discord's defaults.
        "allowed_mentions": {"parse": [], "users": [message.mention] if message.mention else []},
        "flags": _SUPPRESS_EMBEDS,
        "attachments": [{"id": 0, "filename": _PICTURE}] if message.picture else [],
    }
    if not message.picture:
        return {"json": payload}
    files = {"files[0]": (_PICTURE, message.picture, "image/webp")}
    return {"data": {"payload_json": msgspec.json.encode(payload).decode()}, "files": files}


def _receipt(response: "httpx.Response", message_id: str) -> Receipt:
    status, reply = response.status_code, _Reply()
    with suppress(msgspec.DecodeError):  # an outage answers in HTML
        reply = msgspec.json.decode(response.content, type=_Reply)
    is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(response.headers.get("X-RateLimit-Reset-After")) if is_spent else 0
    if response.is_success:
        return Receipt(message_id or (reply.id if re.fullmatch("[0-9]{1,20}", reply.id) else ""), wait)
    if message_id and reply.code == _UNKNOWN_MESSAGE:  # a moderator has deleted it
        return Receipt("", wait)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise Limited(_seconds(reply.retry_after) or _seconds(response.headers.get("Retry-After")) or 5)
    if status == HTTPStatus.UNAUTHORIZED or (status == HTTPStatus.NOT_FOUND and reply.code):
        raise Deleted("Discord no longer has this webhook, so nothing is being posted. Paste in a new one.")
    if reply.code == _NEEDS_A_THREAD:
        raise Refused("That Discord channel is a forum. Add ?thread_id= and the id of one of its posts to the address.")
    if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
        raise Refused(f"Discord refused a message (error {reply.code or status}), so it was left out.")
    raise Unavailable(f"Discord answers with error {status}.")


def _seconds(value: str | float | None) -> float:
    with suppress(ValueError):
        if (seconds := float(value or 0)) > 0:
            return min(seconds, LONGEST_WAIT)
    return 0
