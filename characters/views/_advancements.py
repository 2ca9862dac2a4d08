from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.log import writing
from characters._advancements import take_back
from characters.views.roster import find_character
from rulebook.refusal import Refusal


@require_POST
@gm_only
def undo(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    character = find_character(audience, key)
    try:
        with writing(audience.campaign, audience.name) as log:
            undone = take_back(log, character, request.POST.get("advancement", ""))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"Undone: {undone}")
    return redirect(character)
