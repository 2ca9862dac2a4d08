from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns._merging import merged
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import key_or_blank, new_key
from campaigns.log import Log, writing
from characters._advancements import save_from_editor
from characters._as_written import ask_the_gm, put_in_force, stop_the_unticked, with_ticks
from characters._library import tell_of_giving
from characters.forms import PATH, SheetEditor, TextsForm
from characters.models import Character
from characters.storage import NewCharacter, create_characters, load_sheet
from characters.views.roster import find_character
from rulebook.refusal import Refusal
from rulebook.table import Sheet, Shelf


@gm_only
def create(request: HttpRequest, audience: Audience, shelf: Shelf) -> HttpResponse:
    if unfinished := make_character(request, audience, shelf, TextsForm(request.POST or None)):
        return unfinished
    return redirect(request.path) if "another" in request.POST else redirect("roster", audience.campaign.id)


@gm_only
def _create_vehicle(request: HttpRequest, audience: Audience) -> HttpResponse:
    """Its form says whose it is."""
    game = audience.campaign.game
    if not game.has_vehicles:
        raise Http404
    blank = game._blank_vehicle(_key_of(request), Shelf.PARTY)
    if unfinished := _make(request, audience, blank, TextsForm(request.POST or None), lambda log, character: None):
        return unfinished
    return redirect(request.path) if "another" in request.POST else redirect("roster", audience.campaign.id)


def make_character(
    request: HttpRequest,
    audience: Audience,
    shelf: Shelf,
    texts: TextsForm,
    then: Callable[[Log, Character], None] = lambda log, character: None,
) -> HttpResponse | None:
    """The editor, until the character is saved."""
    campaign = audience.campaign
    return _make(request, audience, campaign.game.blank_sheet(_key_of(request), shelf, campaign.rules), texts, then)


def _key_of(request: HttpRequest) -> str:
    """It comes with the form, so that sending it twice makes one character."""
    return key_or_blank(request.POST.get("key")) or new_key()


def _make(
    request: HttpRequest, audience: Audience, blank: Sheet, texts: TextsForm, then: Callable[[Log, Character], None]
) -> HttpResponse | None:
    campaign = audience.campaign
    editor = SheetEditor(campaign, blank, True, request.POST or None, uses_library=audience.is_gm)
    sheet = editor.finished() if _is_saving(request) else None
    if not (sheet and texts.is_valid()):
        return show_editor(request, audience, editor, texts)
    try:
        with writing(campaign, audience.name) as log:
            if not campaign.characters.filter(key=sheet.key).exists():
                if audience.is_gm:
                    put_in_force(log, [sheet])
                else:
                    ask_the_gm(campaign, sheet)
                [character] = create_characters(campaign, [NewCharacter(sheet, **texts.cleaned_data)])
                then(log, character)
    except Refusal as refusal:
        editor.binding.errors[PATH] = str(refusal)
        return show_editor(request, audience, editor, texts)
    _report(request, audience, sheet)
    return None


@gm_only
def edit(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    campaign, character = audience.campaign, find_character(audience, key)
    if not _is_saving(request):
        saved = with_ticks(campaign, load_sheet(campaign, character))
        editor = SheetEditor(campaign, saved, False, request.POST or None, is_redraw=True, uses_library=True)
        texts = TextsForm(request.POST) if request.POST else merged(TextsForm(instance=character))
        return show_editor(request, audience, editor, texts)
    with writing(campaign, audience.name) as log:
        character.refresh_from_db()
        texts = merged(TextsForm(request.POST or None, instance=character))
        stored = load_sheet(campaign, character)
        editor = SheetEditor(log.campaign, with_ticks(log.campaign, stored), False, request.POST, uses_library=True)
        sheet = editor.finished()
        if sheet and texts.is_valid() and (sheet := _with_rules(log, editor, sheet)):
            tell_of_giving(log, stored, sheet)
            save_from_editor(log, character, stored, sheet, "advancement" in request.POST)
            character.save(update_fields=TextsForm.Meta.fields)
    if not (sheet and texts.is_valid()):
        return show_editor(request, audience, editor, texts)
    _report(request, audience, sheet)
    return redirect(character)


def _with_rules(log: Log, editor: SheetEditor, sheet: Sheet) -> Sheet | None:
    """As its ticks ask, or None with the reason noted."""
    stop_the_unticked(editor.saved, sheet)
    try:
        put_in_force(log, [sheet])
    except Refusal as refusal:
        editor.binding.errors[PATH] = str(refusal)
        return None
    return sheet


def show_editor(request: HttpRequest, audience: Audience, editor: SheetEditor, texts: TextsForm) -> HttpResponse:
    context = {
        "audience": audience,
        "editor": editor,
        "name": editor.name,
        "sections": editor.sections(),
        "texts": texts,
    }
    is_redraw = bool(request.headers.get("HX-Request"))
    return render(request, "characters/editor_form.html" if is_redraw else "characters/editor.html", context)


def _is_saving(request: HttpRequest) -> bool:
    """The editor also posts as it is typed in, for its running budget."""
    return request.method == "POST" and not request.headers.get("HX-Request")


def _report(request: HttpRequest, audience: Audience, sheet: Sheet) -> None:
    messages.success(request, f"{sheet.name} is saved.")
    if not audience.is_gm and sheet.proposals:
        messages.success(request, "What you ticked to play as written waits for the GM.")
    for warning in audience.campaign.game.appraise(sheet, audience.campaign.rules).warnings:
        messages.warning(request, warning)
