"""Keeping tokens and private pages from being stored where they shouldn't be."""

import logging
import re
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

_TOKEN_IN_PATH = re.compile(r"(/(?:sign-in|join|seat|sheet|table|watch|webhooks/\d+)/)[\w-]{20,}")


class TokenlessFormatter(logging.Formatter):
    """Django names the address of every request that fails."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN_IN_PATH.sub(r"\1…", super().format(record))


def keep_private(get_response: Handler) -> Handler:
    """Cookies are Secure by request and not by setting, since one server may be on HTTPS and on the LAN at once."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Cache-Control", "no-store")
        response.setdefault("X-Robots-Tag", "noindex")
        if _came_by_https(request):
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def _came_by_https(request: HttpRequest) -> bool:
    """Some proxies forward the scheme, and some only the host."""
    public = urlsplit(settings.PUBLIC_URL)
    return request.is_secure() or (public.scheme == "https" and request.headers.get("Host") == public.netloc)
