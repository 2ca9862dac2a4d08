"""Whose wrong passwords are counted together."""

from django.conf import settings
from django.http import HttpRequest

ANY_TUNNEL = "0.0.0.0"  # it is stored in a column of addresses


def counted_address(request: HttpRequest) -> str | None:
    """A tunnel that only carries bytes lets a visitor write X-Forwarded-For, and be someone new at each guess.

    So the header tells visitors apart only on a server that was started for a proxy.
    """
    if "X-Forwarded-For" in request.headers and not settings.PUBLIC_URL:
        return ANY_TUNNEL
    return request.META.get("REMOTE_ADDR")
