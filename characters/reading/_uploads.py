"""A file's text, sheet by sheet, and what may have gone wrong on the way."""

import re
from dataclasses import dataclass, field

import chardet

from characters.reading._worksheets import Worksheet, read_worksheets
from characters.reading.limits import MAX_BYTES, Unreadable, check_count, check_size
from characters.reading.lines import normalise
from characters.reading.notation import Notation
from characters.reading.notations import NOTATIONS

_OTHER_FORMATS = {
    b"%PDF": "That is a PDF. Open it, copy the characters and paste them.",
    b"\xd0\xcf\x11\xe0": "That is an old or password-protected Office file. Save it as xlsx, CSV or text.",
    b"{\\rtf": "That is an RTF file. Save it as plain text, or copy the characters and paste them.",
}
# What Windows and macOS save. With more to choose from, chardet takes a short English file for something rare.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("mac-roman", "gb18030", "big5"),
)
_NOT_UNICODE = "This file isn’t Unicode, so its accents may be wrong. Saving it as UTF-8 cures that."
_MOST_DATES = 10
SAMPLE = 20_000  # characters


@dataclass(frozen=True, slots=True)
class Notice:
    message: str
    about: str
    """The piece of the text that it concerns."""
    sheet: str = ""


@dataclass(frozen=True, slots=True)
class Upload:
    sheets: list[Worksheet]
    """A file that isn't a workbook is one sheet with no name."""
    notices: list[Notice] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(sheet.text for sheet in self.sheets)


def read_upload(data: bytes) -> Upload:
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        sheets = read_worksheets(data)
        return Upload(sheets, [notice for sheet in sheets for notice in _date_notices(sheet)])
    for magic, advice in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise Unreadable(advice)
    # Padding at the end, or a terminal's colours, would make chardet call a text binary.
    sample = data.rstrip(b"\0\x1a").replace(b"\x1b", b" ")
    encoding = chardet.detect(sample, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise Unreadable("That isn’t a text, Markdown, CSV, TSV or xlsx file.")
    text = data.decode(encoding, errors="replace").replace("\0", "")
    doubtful = re.search("\ufffd" if encoding.lower().startswith("utf") else r"[^\0-\x7f]", text)
    return Upload([Worksheet("", text)], [Notice(_NOT_UNICODE, doubtful[0])] if doubtful else [])


def has_characters(text: str, notation: Notation) -> bool:
    """Headers such as “Item, Qty” over words and numbers aren't a name over clichés."""
    sample = text[:SAMPLE]
    headers = {" ".join(row.split()) for row in sample.splitlines() if "\t" in row.strip()}
    try:
        return any(draft.name not in headers for draft in notation.read_text(normalise(sample)))
    except Unreadable:
        return True  # Reading it will say what is wrong.


def without_unrelated_sheets(upload: Upload) -> Upload:
    """For a reader who has no preview to tick sheets in, and no campaign to say which game it is."""
    if len(upload.sheets) < 2:
        return upload
    check_count(len(upload.sheets))
    kept, notices = [], []
    for sheet in upload.sheets:
        if any(has_characters(sheet.text, notation) for notation in NOTATIONS):
            kept.append(sheet)
            notices += _date_notices(sheet)
        else:
            notices.append(Notice(f"The sheet “{sheet.name}” seems to hold no characters, and was left out.", ""))
    return Upload(kept, notices)


def _date_notices(sheet: Worksheet) -> list[Notice]:
    dates, rest = sheet.dates[:_MOST_DATES], sheet.dates[_MOST_DATES:]
    advice = "If you typed something like 10/2/4 there, the spreadsheet changed it: format it as text and retype it."
    notices = [Notice(f"{date.place} is a date, {date.text}. {advice}", date.text, sheet.name) for date in dates]
    if rest:
        notices.append(Notice(f"More cells hold dates, from {rest[0].place} on.", rest[0].text, sheet.name))
    return notices
