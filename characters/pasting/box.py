"""The paste box as a form: what it sent, and how it is drawn again. The fight's box uses this too."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.audience import Audience
from campaigns.keys import key_or_blank, new_key
from characters.pasting._own_rules import TICK, readable_in
from characters.pasting._source import text_for_the_box
from characters.pasting.preview import Answer, Preview, Row
from characters.reading import Unreadable, understood
from characters.reading._uploads import Notice, read_upload
from characters.reading.limits import MAX_BYTES
from rulebook.table import Shelf

UNSAVED = 422
_MOST_NOTICES = 20


@dataclass(frozen=True)
class Shown:
    """A row, with all that was understood, even what the rules in force make no use of."""

    row: Row
    lines: list[str]
    warnings: tuple[str, ...]
    readable: tuple[str, ...] = ()  # the names of its talents whose text reads as a rule


def once_of(request: HttpRequest) -> str:
    return key_or_blank(request.POST.get("once")) or new_key()


def preview_of(request: HttpRequest, audience: Audience, shelf: Shelf | None) -> Preview:
    """A file takes the place of the text, unless it can't be read."""
    text, trouble = request.POST.get("text", ""), ""
    # A file is sent once, so what was said about it comes back with the form.
    notices = list(map(Notice, *map(request.POST.getlist, ("notice", "notice-about", "notice-sheet"))))
    if file := request.FILES.get("file"):
        try:
            upload = read_upload(file.read(MAX_BYTES + 1))
            text, notices = text_for_the_box(upload), upload.notices
        except Unreadable as refusal:
            trouble = str(refusal)
    # A browser sends each line break as two characters, which mustn't count against the limit.
    preview = Preview(audience.campaign, text.replace("\r\n", "\n"), request.POST, shelf)
    preview.error = trouble or preview.error
    # Those of a sheet that is left out wait unseen, in case it is read after all.
    left_out = {part.name for part in preview.worksheets if not part.is_read}
    shown = [(notice, " ".join(notice.sheet.split()) not in left_out) for notice in notices]
    shown.sort(key=lambda pair: not pair[1])
    preview.notices = [(notice, is_shown) for notice, is_shown in shown[:_MOST_NOTICES] if notice.about in text]
    return preview


def draw_preview(
    request: HttpRequest, preview: Preview, template: str, obstacle: str = "", **more: Any
) -> HttpResponse:
    readable = readable_in(preview)
    context = {
        "readable": [name for names in readable.values() for name in names],
        "plays_as_written": TICK in preview.choices,
        "preview": preview,
        "cards": [
            (card, [_shown(preview, row, readable.get(row.id, ())) for row in card.rows]) for card in preview.cards
        ],
        "answers": list(Answer),
        "obstacle": obstacle,
        "once": once_of(request),
        "from_file": "file" in request.FILES,
        **more,
    }
    return render(request, template, context, status=UNSAVED if obstacle else 200)


def _shown(preview: Preview, row: Row, readable: tuple[str, ...]) -> Shown:
    game, rules, sheet = preview.game, preview.rules, row.reading.sheet
    warnings = game.appraise(sheet, rules).warnings if sheet.is_hero else ()
    return Shown(row, understood(game, sheet) + game._inferred(sheet, rules), warnings, readable)
