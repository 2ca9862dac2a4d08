"""Reading, writing and searching the notebook. All but the first answer its panel's script."""

from itertools import islice

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.text import normalize_newlines
from django.views.decorators.http import require_POST

from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import is_key, new_key
from campaigns.log import writing
from campaigns.models._notebook import LONGEST_PAGE
from encounters._notebook.adventure import MOST_PLAYABLES, read_adventure
from encounters._notebook.directory import Directory
from encounters._notebook.drawing import Drawing
from encounters._notebook.pages import Page, all_pages, find_page, save_page
from encounters._notebook.searching import search
from encounters.stage._full_sheets import full_sheets
from encounters.views.replies import refused_aloud
from rulebook import limits
from rulebook.refusal import Refusal

MOST_FOUND = 50


class _Text(forms.CharField):
    def to_python(self, value: object) -> str:
        """A PDF can give a NUL for a ligature. No database stores one, and nobody could find it to take it out."""
        return normalize_newlines(super().to_python(value) or "").replace("\0", "\ufffd")


class PageForm(forms.Form):
    text = _Text(
        required=False,
        strip=False,
        max_length=LONGEST_PAGE,
        error_messages={"max_length": f"A page holds {LONGEST_PAGE:,} characters. Move some of this to another."},
    )
    seen = _Text(required=False, strip=False, max_length=LONGEST_PAGE)  # the text that was edited


@gm_only
def notebook(request: HttpRequest, audience: Audience) -> HttpResponse:
    return render(request, "notebook/alone.html", {"audience": audience})


@gm_only
def read(request: HttpRequest, audience: Audience) -> HttpResponse:
    """The page that is asked for, or failing that the first that has anything on it."""
    campaign, directory = audience.campaign, Directory(audience.campaign)
    keys = [each.key for each in directory.pages if each.key == request.GET.get("page")]
    keys += [each.key for each in directory.pages if each.text.strip()] + [directory.pages[0].key]
    page = find_page(campaign, keys[0]) or Page(keys[0])
    adventure = read_adventure(page.text, campaign.game, campaign.rules)
    context = {
        "campaign": campaign,
        "page": page,
        "pages": directory.pages,
        "scenes": [scene for scene in adventure.scenes if scene.title],
        "html": Drawing(audience, page, adventure, directory).html(),
        "most": MOST_PLAYABLES if adventure.is_cut_short else 0,
    }
    return render(request, "notebook/reading.html", context)


@gm_only
def edit(request: HttpRequest, audience: Audience) -> HttpResponse:
    """With no page, a new one, which is stored when something is written on it."""
    page = find_page(audience.campaign, key) if is_key(key := request.GET.get("page", "")) else None
    context = {
        "campaign": audience.campaign,
        "page": page or Page(new_key()),
        "spare_key": new_key(),
        "check_example": audience.campaign.game._check_example,
    }
    return render(request, "notebook/editing.html", context)


@gm_only
def text(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    """Saves a page. The answer is its text, which may have gained another tab's edits."""
    if not is_key(key):
        return refused_aloud("No page has that address.")
    if request.method != "POST":
        page = find_page(audience.campaign, key)
        return JsonResponse({"text": page and page.text})
    form = PageForm(request.POST)
    if not form.is_valid():
        return refused_aloud(" ".join(str(error) for errors in form.errors.values() for error in errors))
    typed, seen = form.cleaned_data["text"], form.cleaned_data["seen"]
    try:
        with writing(audience.campaign, audience.name) as log:
            return JsonResponse({"text": save_page(log, key, seen, typed)})
    except Refusal as refusal:
        return refused_aloud(str(refusal))


@require_POST
@gm_only
def delete(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    """Only the page as this tab has it: another may have been writing on it."""
    with writing(audience.campaign, audience.name) as log:
        page = find_page(log.campaign, key)
        if page and page.text != request.POST.get("seen"):
            return refused_aloud("This page has been changed elsewhere, so it is still here. Look at it again first.")
        log.campaign.pages.filter(key=key).delete()
    return HttpResponse(status=204)


@gm_only
def find(request: HttpRequest, audience: Audience) -> HttpResponse:
    query = request.GET.get("q", "")[: limits.NAME_LENGTH]
    pages = sorted(all_pages(audience.campaign), key=lambda page: page.key != request.GET.get("page"))
    found = list(islice(search(pages, query), MOST_FOUND + 1))
    return render(request, "notebook/found.html", {"found": found[:MOST_FOUND], "has_more": found[MOST_FOUND:]})


@gm_only
def card(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    characters = audience.campaign.characters.filter(key=key, removed=False)
    sheets = full_sheets(audience.campaign, characters, for_gm=True)
    if not sheets:
        return refused_aloud("That character is no longer in the campaign.")
    context = {"audience": audience, "sheet": sheets[0], "gm_notes": characters.get().gm_notes}
    return render(request, "notebook/card.html", context)
