"""Warns a GM who is typing a secret name, before it is on every phone and the TV."""

from django.http import HttpRequest, HttpResponse
from django.utils.html import escape
from django.views.decorators.http import require_POST

from campaigns.access import gm_only
from campaigns.audience import Audience
from encounters._secret_names import given_away
from encounters.stage.slips import EXTRAS
from rulebook import limits
from rulebook.lines import listed, plain


@gm_only
@require_POST
def warning(request: HttpRequest, audience: Audience) -> HttpResponse:
    """For the action's form, a story note's, or that of any dice."""
    data = request.POST
    text = data.get(f"{EXTRAS}narration", data.get("text", data.get("dice", "")))[: limits.TEXT_LENGTH]
    is_secret = data.get(f"{EXTRAS}secret", data.get("secret")) in ("true", "on")
    names = [] if is_secret else given_away(audience, text)
    return HttpResponse(escape(f"Players will read this, and don’t know of {plain(listed(*names))}.") if names else "")
