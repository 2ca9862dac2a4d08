"""How much a request may send. Django stores a whole body, on disk if it is large, before any view can refuse it."""

from io import BytesIO

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError, connection
from django.urls import reverse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from boxcars.errors import error_page
from campaigns import cookies
from campaigns._pictures import reading as pictures
from encounters.archive.container import MEGABYTE, MOST_BYTES

TOO_LARGE = 413


class LimitedBodies:
    def __init__(self, application: ASGIApp) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        most, advice = await _limit_for(scope)
        is_refused = False

        async def send_unless_refused(message: Message) -> None:
            nonlocal is_refused
            is_refused = is_refused or message.get("status") == TOO_LARGE
            if not is_refused:
                await send(message)

        await RequestBodyLimitMiddleware(self.application, most)(scope, receive, send_unless_refused)
        if is_refused:  # in our words instead of the library's
            page = error_page(_without_body(scope), TOO_LARGE, "That is too large", f"Nothing was changed. {advice}")
            await Response(page.content, TOO_LARGE, dict(page.headers))(scope, receive, send)


async def _limit_for(scope: Scope) -> tuple[int, str]:
    """In bytes, with what to say to whoever sends more. Only an archive or a picture is more than a form."""
    form: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if scope.get("method") == "POST" and scope["path"].endswith("/picture/upload/"):
        return await _limit_for_a_picture(scope, form)
    if scope.get("method") != "POST" or scope["path"] != reverse("campaign-import"):
        return form, f"A form holds at most {form / MEGABYTE:g} MB: shorten what you entered."
    try:
        if not await sync_to_async(_is_signed_in, thread_sensitive=False)(_without_body(scope)):
            return form, "Sign in before you import an archive."
    except DatabaseError:
        return form, "An archive can't be taken until the database answers. Try again in a moment."
    return MOST_BYTES + form, f"The limit for an archive is {MOST_BYTES // MEGABYTE} MB."


async def _limit_for_a_picture(scope: Scope, form: int) -> tuple[int, str]:
    try:
        if not await sync_to_async(_is_at_a_table, thread_sensitive=False)(_without_body(scope)):
            return form, "Sign in, or take a seat, before you add a picture."
    except DatabaseError:
        return form, "A picture can't be taken until the database answers. Try again in a moment."
    return pictures.MOST_BYTES + MEGABYTE // 4, pictures.TOO_LARGE


def _is_at_a_table(request: ASGIRequest) -> bool:
    try:
        return _is_signed_in(request) or cookies.seats_of(request).exists()
    finally:
        connection.close()


def _is_signed_in(request: ASGIRequest) -> bool:
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    try:
        return get_user(request).is_authenticated
    finally:
        connection.close()  # this thread serves no request, so nothing else would


def _without_body(scope: Scope) -> ASGIRequest:
    return ASGIRequest({**scope, "query_string": b""}, BytesIO())
