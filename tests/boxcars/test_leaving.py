import asyncio

from boxcars.outages import OutageMiddleware


def test_a_request_whose_browser_has_left_ends_without_an_error(rf):
    def cancelled(request):
        raise asyncio.CancelledError

    assert OutageMiddleware(cancelled)(rf.get("/")).status_code == 499
