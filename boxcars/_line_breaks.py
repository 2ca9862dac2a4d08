"""A browser counts a line break as one character and sends it as two, which would count twice against a limit."""

from django.http import HttpRequest, HttpResponseBase

from boxcars.privacy import Handler


def plain_line_breaks(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if any("\r\n" in text for _, texts in request.POST.lists() for text in texts):
            posted = request.POST.copy()
            for name, texts in request.POST.lists():
                posted.setlist(name, [text.replace("\r\n", "\n") for text in texts])
            request.POST = posted  # type: ignore[assignment]
        return get_response(request)

    return middleware
