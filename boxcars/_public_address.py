"""Answering to the public address that the owner gave while the server ran, which the settings can't know."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error
from django.http import HttpRequest, HttpResponseBase

from boxcars.outages import OutageMiddleware
from campaigns.addresses import _given

Handler = Callable[[HttpRequest], HttpResponseBase]


def answer_to_it(get_response: Handler) -> Handler:
    """Only a request that Django would refuse costs a query."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            given = None if _is_expected(request) else _given()
        except Error as error:
            if reply := OutageMiddleware(get_response).process_exception(request, error):
                return reply
            raise
        if given:
            public = urlsplit(given.origin)
            # A tunnel may put its own host name in, or leave the scheme out. A form's Origin still says both.
            if request.headers.get("Host") == public.netloc or request.headers.get("Origin") == given.origin:
                vars(request).update(get_host=lambda: public.netloc, _get_scheme=lambda: public.scheme)
        return get_response(request)

    return middleware


def _is_expected(request: HttpRequest) -> bool:
    try:
        here = f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return False
    return request.headers.get("Origin") in (None, here, settings.PUBLIC_URL)
