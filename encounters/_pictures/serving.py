"""A picture's bytes, for whoever may see it now."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import by_link, invited
from campaigns.audience import Audience
from campaigns.keys import key_or_blank
from campaigns.models import LinkKind
from encounters._pictures.picking import is_theirs
from encounters._pictures_seen import pictures_for

# An address holds the picture's hash, so a browser that has it needn't ask again. No proxy may keep it.
KEPT_BY_THE_BROWSER = "private, max-age=604800, immutable"


def _serve(request: HttpRequest, audience: Audience) -> HttpResponse:
    """A secret picture is answered just as one that doesn't exist."""
    size = "whole" if "whole" in request.GET else "small"
    key = key_or_blank(request.GET.get(size))
    is_uploader = is_theirs(audience, key, request.GET.get("proof", ""))
    if not (key and (is_uploader or pictures_for(audience).allows(key, size == "whole"))):
        raise Http404
    content = audience.campaign.pictures.filter(key=key).values_list(size, flat=True).first()
    if content is None:
        raise Http404
    return HttpResponse(bytes(content), content_type="image/webp", headers={"Cache-Control": KEPT_BY_THE_BROWSER})


picture = invited(_serve)
link_picture = by_link(LinkKind.SHEET, LinkKind.TABLE)(_serve)
