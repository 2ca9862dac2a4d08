"""The owner tells the server its public address, from the Invite dialog."""

import re
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from campaigns.access import gm_only
from campaigns.addresses import CHOICE
from campaigns.audience import Audience
from campaigns.models._remote import LONGEST_ADDRESS, PublicAddress
from encounters.views.replies import REFUSED

_LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_ORIGIN = re.compile(rf"(?:(https?)://)?({_LABEL}(?:\.{_LABEL})+)(?::([1-9][0-9]{{0,4}}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}
_LAST_PORT = 65_535


class AddressForm(forms.Form):
    origin = forms.CharField(max_length=LONGEST_ADDRESS - len("https://"))

    def clean_origin(self) -> str:
        """As a browser writes it in an Origin header."""
        found = _ORIGIN.fullmatch(self.cleaned_data["origin"].lower())
        if not found or int(found[3] or 0) > _LAST_PORT:
            raise forms.ValidationError("Give an address with no path, such as https://boxcars.example.org.")
        scheme, host, port = found[1] or "https", found[2], found[3]
        if host.startswith("127.") or host.endswith(".localhost"):
            raise forms.ValidationError("That is this computer's own address. Give the one that the tunnel printed.")
        return f"{scheme}://{host}" + f":{port}" * (port not in (None, _USUAL_PORTS[scheme]))


@require_POST
@gm_only
def change(request: HttpRequest, audience: Audience) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the owner of this server can change its address.")
    invite, form = reverse("invite", args=[audience.campaign.id]), AddressForm(request.POST)
    if "forget" in request.POST:
        PublicAddress.objects.all().delete()
        return redirect(invite)
    if not form.is_valid():
        reply = render(request, "players/address_error.html", {"errors": form.errors["origin"]}, status=REFUSED)
        return reswap(retarget(reply, "#address-error"), "innerHTML")
    origin = form.cleaned_data["origin"]
    PublicAddress.objects.update_or_create(id=1, defaults={"origin": origin, "given": timezone.now()})
    return redirect(f"{invite}?{urlencode({CHOICE: origin})}")
