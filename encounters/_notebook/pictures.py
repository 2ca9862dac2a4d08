"""The dialog that puts a picture into the page being written."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import key_or_blank
from campaigns.models._notebook import PICTURE
from encounters.views.replies import REFUSED
from rulebook import limits


@gm_only
def add_picture(request: HttpRequest, audience: Audience) -> HttpResponse:
    """The picker has already stored it. The page's text is what keeps it."""
    key, caption = key_or_blank(request.POST.get("picture")), request.POST.get("caption", "")[: limits.NAME_LENGTH]
    if not (key and audience.campaign.pictures.filter(key=key).exists()):
        errors = ["Choose a picture."] if request.method == "POST" else []
        context = {"audience": audience, "caption": caption, "problems": errors}
        return render(request, "notebook/picture.html", context, status=REFUSED if errors else 200)
    words = re.sub(r"[\\`*_\[\]<&~]", r"\\\g<0>", " ".join(caption.split()))
    response = trigger_client_event(HttpResponse(status=204), "close-dialog")
    return trigger_client_event(response, "picture-chosen", {"text": f"![{words}]({PICTURE}{key})"})
