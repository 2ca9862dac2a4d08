"""Our own error pages. A request from a live page gets plain text, which that page shows as a notice."""

import logging

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


class _BriefRefusals(logging.Filter):
    """Too many fields, or an unknown host name, is no fault in the code: one line says it all."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            record.exc_info = None
        return True


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "It may be too large, or sent to an address that this server wasn't started for. Nothing was changed."
    return error_page(request, 400, "That request couldn't be read", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, "That isn't yours to do", str(exception) or "Ask the GM.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, "Nothing here", "It may have been removed, or belong to someone else.")


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "Nothing was half-saved. Try again; the server's console has the details."
    return error_page(request, 500, "Something went wrong", advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(request, 403, "This page is out of date", "Nothing was changed. Reload it and try again.")


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(f"{title}. {advice}", status=status, content_type="text/plain; charset=utf-8")
    # No request context: it would ask the database who is signed in, and that may be what failed.
    return HttpResponse(render_to_string("errors/error.html", {"title": title, "advice": advice}), status=status)
