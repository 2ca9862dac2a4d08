"""A history page asks whether the log has grown. Drawing the page again after every roll would slow the table."""

from django.http import HttpRequest, HttpResponse

from campaigns.access import at_table
from campaigns.audience import Audience
from encounters.visibility import sight_of


def newest_key(audience: Audience) -> str:
    """As the campaign stood when the request began, so a page never claims an entry that it was too early for."""
    campaign = audience.campaign
    entries = campaign.entries.filter(number__lte=campaign.last_number).exclude(topic="preparation")
    return next((seen.key for _, seen in sight_of(audience).newest(entries, 1)), "")


@at_table
def newest(request: HttpRequest, audience: Audience) -> HttpResponse:
    return HttpResponse(newest_key(audience), content_type="text/plain")
