"""Read each visible sheet of an xlsx workbook as tab-separated text."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field

from characters.reading.limits import Unreadable, check_size
from characters.reading.verbatim import mark

_MAX_UNPACKED = 20_000_000
_MAX_CELLS = 2_000_000
_DATES = (datetime.date, datetime.time, datetime.timedelta)


@dataclass(frozen=True, slots=True)
class DateCell:
    place: str
    text: str


@dataclass(frozen=True, slots=True)
class Worksheet:
    name: str
    text: str
    dates: list[DateCell] = field(default_factory=list)


def read_worksheets(data: bytes) -> list[Worksheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_worksheets(data))
    except Unreadable:
        raise
    except Exception as error:  # openpyxl raises whatever its zip and XML parsers do.
        raise Unreadable("That isn’t an xlsx workbook that can be read. Save it as xlsx or CSV.") from error


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    import openpyxl  # Slow to import, and most imports are pasted text.
    from openpyxl.utils import get_column_letter

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
            raise Unreadable("That workbook unpacks to far more than 1 MB, the limit for one import.")
    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    cells = size = 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # The stored size is often wrong.
        out, dates = io.StringIO(), []
        writer = csv.writer(out, delimiter="\t", lineterminator="\n")
        for row, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells += len(values) + 1
            if cells > _MAX_CELLS:
                raise Unreadable(f"That workbook has more than {_MAX_CELLS:,} cells, which is the limit.")
            if any(value is not None for value in values):
                size += writer.writerow(map(_cell_text, values))
                check_size(size)
                dates += [
                    DateCell(f"Cell {get_column_letter(column)}{row} of “{sheet.title}”", _date_text(value))
                    for column, value in enumerate(values, 1)
                    if isinstance(value, _DATES)
                ]
        if out.tell():
            yield Worksheet(sheet.title, out.getvalue() + "\n", dates)


def _cell_text(value: object) -> str:
    if isinstance(value, _DATES):
        return mark(_date_text(value))  # so that its numbers aren't taken for stats
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else _unescaped(str(value))


def _date_text(value: object) -> str:
    return str(value).removesuffix(" 00:00:00")


def _unescaped(text: str) -> str:
    """Excel stores a carriage return as _x000D_, and an emoji sometimes as two such halves."""
    if "_x" not in text:
        return text
    from openpyxl.utils.escape import unescape

    text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
