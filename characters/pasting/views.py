from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django_htmx.http import HttpResponseClientRedirect

from campaigns._pictures.reading import BadPicture
from campaigns._pictures.storing import copy_pictures
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import new_key
from campaigns.log import writing
from campaigns.models import Campaign
from characters.models import Character
from characters.pasting import saving
from characters.pasting._abilities import bring_abilities
from characters.pasting.box import draw_preview, once_of, preview_of
from characters.pasting.forms import CopyForm
from characters.pasting.preview import Answer, Preview, digest
from characters.reading import Writable, write_csv, write_sheet
from characters.storage import copy_of, load_sheet, load_sheets, on_shelf
from rulebook._text import natural_order
from rulebook.refusal import Refusal
from rulebook.table import Shelf

SHELVES = (Shelf.PARTY, Shelf.BESTIARY)


@gm_only
def paste(request: HttpRequest, audience: Audience) -> HttpResponse:
    """Draws the preview or, when a button was pressed, saves it: on that button's shelf, or each on their own."""
    if request.method != "POST":
        return render(request, "characters/pasting/page.html", {"audience": audience})
    campaign, once = audience.campaign, once_of(request)
    shelf = next((shelf for shelf in SHELVES if shelf == request.POST.get("save")), None)
    preview = preview_of(request, audience, shelf)
    if shelf is None and request.POST.get("save") != "each":
        preview.find_namesakes(*SHELVES)
        return draw_preview(request, preview, "characters/pasting/roster_preview.html", shelving=True)
    try:
        with writing(campaign, audience.name) as log:
            if not saving.was_saved(campaign, preview, once):
                preview.find_namesakes(*SHELVES)
                if obstacle := preview.obstacle():
                    raise Refusal(obstacle)
                saving.save(log, preview, once)
                messages.success(request, _outcome(preview))
    except Refusal as refusal:
        return draw_preview(request, preview, "characters/pasting/roster_preview.html", str(refusal), shelving=True)
    return HttpResponseClientRedirect(reverse("roster", args=[campaign.id]))


def _outcome(preview: Preview) -> str:
    added = [row.reading.sheet.shelf for row in preview.saved if row.answer is not Answer.REPLACE]
    counts = {
        **{f"added to the {shelf}": added.count(shelf) for shelf in SHELVES},
        "replaced": len(preview.saved) - len(added),
        "skipped": len(preview.rows) - len(preview.saved),
    }
    return ", ".join(f"{count} {what}" for what, count in counts.items() if count) + "."


@gm_only
def as_text(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    campaign = audience.campaign
    character = get_object_or_404(campaign.characters, key=key)
    text = write_sheet(campaign.game, load_sheet(campaign, character), character.description, character.notes)
    context = {"character": character, "text": text, "is_listed": character.shelf in SHELVES and not character.retired}
    return render(request, "characters/pasting/as_text.html", context)


@gm_only
def bestiary_csv(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    foes = on_shelf(campaign, Shelf.BESTIARY)
    sheets = load_sheets(campaign, foes)
    rows = [Writable(sheets[foe.key].sheet, foe.description, foe.notes) for foe in foes if foe.key in sheets]
    rows.sort(key=lambda row: natural_order(row.sheet.name))
    # Without a byte-order mark, Excel garbles the accents.
    response = HttpResponse(write_csv(campaign.game, rows).encode("utf-8-sig"), content_type="text/csv; charset=utf-8")
    filename = f"{slugify(campaign.name) or 'campaign'}-bestiary.csv"
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    return response


@gm_only
def copy_out(request: HttpRequest, audience: Audience) -> HttpResponse:
    source = audience.campaign
    others = Campaign.objects.filter(gms__username=audience.name, game_id=source.game_id, ready=True)
    listed = source.characters.filter(shelf__in=SHELVES, removed=False, retired=False)
    form = CopyForm(others.exclude(id=source.id), listed, request.POST or None)
    if not form.is_valid():
        form.initial = {"characters": request.GET.getlist("character")}
        context = {"audience": audience, "form": form, "once": new_key()}
        return render(request, "characters/pasting/copy.html", context)
    target, chosen = form.cleaned_data["target"], form.cleaned_data["characters"]
    try:
        _copy(source, chosen, target, audience.name, once_of(request))
    except (Refusal, BadPicture) as refusal:
        what = "portraits" if isinstance(refusal, BadPicture) else "abilities"
        form.add_error("target", f"Nothing was copied, because their {what} don't fit there. {refusal}")
        context = {"audience": audience, "form": form, "once": new_key()}
        return render(request, "characters/pasting/copy.html", context, status=422)
    messages.success(request, f"{len(chosen)} character{pluralize(len(chosen))} copied from {source.name}.")
    return redirect("roster", target.id)


def _copy(source: Campaign, chosen: QuerySet[Character], target: Campaign, by: str, once: str) -> None:
    sheets, copies = load_sheets(source, chosen), []
    for character in chosen:
        sheet = source.game.fresh(sheets[character.key].sheet)
        copies.append(copy_of(character, sheet, character.name, sheet.shelf))
        copies[-1].sheet.key = digest(once, character.key)
    with writing(target, by) as log:
        if not target.characters.filter(key__in=[copy.sheet.key for copy in copies]).exists():
            bring_abilities(log, source, [copy.sheet for copy in copies])
            copy_pictures(source, target, [copy.portrait for copy in copies])
            saving.create_under_free_names(target, copies)
