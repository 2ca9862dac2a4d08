"""The GM's own version of a recap."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns._merging import merged
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.log import writing
from campaigns.models.campaign import _LONGEST_RECAP
from encounters.history._passages import as_editable
from encounters.history.reading import players_sight
from encounters.history.recap import _from_the_log


class RecapForm(forms.Form):
    text = forms.CharField(
        label="The recap",
        required=False,
        max_length=_LONGEST_RECAP,
        widget=forms.Textarea({"autofocus": True}),
        help_text="Start a line with # for a heading, - for a point or > for a quotation. Players can read this.",
    )


@gm_only
def edit(request: HttpRequest, audience: Audience, number: int) -> HttpResponse:
    session = get_object_or_404(audience.campaign.sessions, number=number)
    told = as_editable(_from_the_log(players_sight(audience), session))
    if request.method == "POST":
        with writing(audience.campaign, audience.name):
            session.refresh_from_db()
            form = merged(RecapForm(request.POST, initial={"text": session.recap or told}))
            if "afresh" in request.POST or form.is_valid():
                text = "" if "afresh" in request.POST else form.cleaned_data["text"]
                session.recap = "" if text == told else text  # one that is left alone goes on following the log
                session.save(update_fields=["recap"])
                return redirect("history-recap", audience.campaign.id, number)
    else:
        form = merged(RecapForm(initial={"text": session.recap or told}))
    context = {"audience": audience, "campaign": audience.campaign, "session": session, "form": form}
    return render(request, "history/recap_edit.html", context)
