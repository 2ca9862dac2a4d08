"""GM notes save as they are typed, perhaps from two pages at once."""

from django import forms
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns._merging import unseen_lines
from campaigns.audience import Audience
from campaigns.log import writing
from rulebook import limits


class NotesForm(forms.Form):
    notes = forms.CharField(required=False, max_length=limits.TEXT_LENGTH)
    seen = forms.CharField(required=False)  # what the page held before this change


def save_typed_notes(request: HttpRequest, audience: Audience, owner: QuerySet[Model]) -> HttpResponse:
    """Lines that the page never saw are kept, below its own."""
    form, unseen = NotesForm(request.POST), []
    if form.is_valid():
        typed, seen = form.cleaned_data["notes"], form.cleaned_data["seen"]
        with writing(audience.campaign, audience.name):
            stored: str = owner.values_list("notes", flat=True).get()
            unseen = unseen_lines(stored, typed, seen)
            notes = "\n".join([typed, *unseen]).strip()
            if len(notes) > limits.TEXT_LENGTH:
                form.add_error("notes", "With the lines written on another page, these notes are too long.")
            else:
                owner.update(notes=notes)
    reply = render(request, "parts/saved.html", {"form": form, "unseen": unseen}, status=422 if form.errors else 200)
    reply["X-Version"] = audience.campaign.version  # so that the page can tell a redraw from before this save
    return reply
