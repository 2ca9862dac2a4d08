"""One-time keys for forms that make something and write no log entry, so that sending one twice makes one."""

import hashlib
from collections.abc import Callable

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest

from campaigns.keys import new_key
from campaigns.models import Campaign


def key_for(request: HttpRequest, *choices: object) -> str:
    """The same for a form that is sent again, and another if its address or its `choices` differ."""
    sent = (request.POST.get("once") or new_key(), request.user.pk, request.path, choices)
    return hashlib.sha256(repr(sent).encode()).hexdigest()[:12]


def take_turns(request: HttpRequest) -> None:
    """Within a transaction: this account's other sendings wait until it ends."""
    User.objects.select_for_update(no_key=True).get(username=request.user.get_username())


@transaction.atomic
def campaign_for(request: HttpRequest, make: Callable[[], Campaign], *choices: object) -> Campaign:
    """The campaign that this form has made, or else a new one."""
    take_turns(request)
    key = key_for(request, *choices)
    if made := Campaign.objects.filter(once=key, ready=True).first():
        return made
    campaign = make()
    Campaign.objects.filter(id=campaign.id).update(once=key)
    return campaign
