"""Find tables in pasted text, and turn their rows into labelled lines.

After this step a spreadsheet reads like any other text: each row is a name and its labelled cells.
"""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from characters.reading.grids import regridded
from characters.reading.labels import NAME_LABELS
from characters.reading.limits import check_count, check_line, check_lines
from characters.reading.lines import Line, fold, prose_lines, tidy, without_emphasis
from characters.reading.verbatim import seal

_ALIGNED = "  "
_DELIMITERS = ("\t", "|", ";", ",", _ALIGNED)
_RULER = re.compile(r"[-:|+= \t]++")
_FORMULA_GUARD = re.compile(r"^'(?=[-=+@'])")
_NUMBER = re.compile(r"[-+]?\d{1,4}(?:[.,]\d{1,20})?(?:[eE][-+]?0?\d)?")
_TOTAL = re.compile(r"(?:grand )?total\W*+\d[\W\d]*+$", re.I)
_FIELD_NAME = re.compile(r"[\w.]{1,60}")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Z])|_")
_CORNERS = ("stat", "stats", "statistic", "attribute", "attributes", "trait", "field")
_SAMPLE = 100
_MAX_COLUMNS = 200
_MAX_CELL_LINES = 5_000


@dataclass(frozen=True, slots=True)
class Cell:
    header: str
    text: str


@dataclass(frozen=True, slots=True)
class Columns:
    """What a game knows about tables."""

    knows: Callable[[str], bool]
    """Whether a folded header names one of its columns."""
    lines: Callable[[list[Cell]], list[Line]]
    """The lines that say what a row's cells say."""
    guess_headers: Callable[[list[list[str]]], list[str] | None] = lambda rows: None
    """Headers for rows that have none, if their shape gives them away."""
    is_itemised: Callable[[list[str]], bool] = lambda keys: False
    """Whether, under these folded headers, a character may take several rows."""


@dataclass(slots=True)
class Document:
    lines: list[Line] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    """Titles and footers around a table of characters, which belong to none of them."""


@dataclass(slots=True)
class _Table:
    delimiter: str
    headers: list[str]
    name_at: int | None
    is_itemised: bool
    name: str = ""
    last_row: list[str] = field(default_factory=list)


def read_document(text: str, columns: Columns) -> Document:
    raw = _upright(text, columns).split("\n")
    check_lines(sum(1 for line in raw if line.strip(' \t,;"')))
    raw = regridded(raw, columns.knows)
    parts: list[list[str] | list[Line]] = []
    prose: list[str] = []
    tables: list[_Table] = []
    at = names = cell_count = 0
    while at < len(raw):
        table = tables[-1] if tables else None
        if header := _header(raw[at], columns):
            tables.append(header)
            at += 1
        elif table and (row := _row(raw, at, table)):
            cells, at = row
            lines = _row_lines(cells, table, columns)
            names += bool(lines) and lines[0].column == "name"
            cell_count += len(lines)
            check_count(names)
            check_lines(cell_count)
            parts += [prose, lines]
            prose = []
        else:
            prose.append(raw[at])
            at += 1
    return _assemble([*parts, prose], is_roster=names > 0)


def _assemble(parts: list[list[str] | list[Line]], is_roster: bool) -> Document:
    document = Document()
    for part in parts:
        prose = prose_lines(item for item in part if isinstance(item, str))
        if is_roster and _is_caption(prose):
            document.captions += [line.text.strip(',;"') for line in prose if line.text.strip(',;"')]
        else:
            document.lines += prose
        document.lines += [item for item in part if isinstance(item, Line)]
    return document


def _is_caption(lines: list[Line]) -> bool:
    return not any(re.search(r"[(\[]\d\d?(?:d\d*+)?[)\]]|\d/\d\d?/|\bdef\w*+:? \d", line.text, re.I) for line in lines)


def _split(text: str, delimiter: str) -> list[str]:
    if delimiter == _ALIGNED:
        return re.split(r" {2,}", text.strip())
    if delimiter == "|":
        cells = re.split(r"(?<!\\)\|", text.strip().removeprefix("|").removesuffix("|"))
        return [without_emphasis(cell.replace("\\|", "|").replace("<br>", "\n")).strip('" ') for cell in cells]
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return text.split(delimiter)


def _header(text: str, columns: Columns) -> _Table | None:
    if len(text) > 5_000:
        return None
    for delimiter in _DELIMITERS:
        if delimiter not in text or not text.strip(delimiter):
            continue
        headers = [_in_words(tidy(cell).strip("#: "), columns) for cell in _split(text, delimiter)[:_MAX_COLUMNS]]
        keys = [fold(header) for header in headers]
        name_at = _name_column(keys)
        known = sum(map(columns.knows, keys))
        is_data = any(key.isdecimal() or ":" in header for key, header in zip(keys, headers, strict=True))
        if is_data or known + (name_at is not None) < 2 or known == 0:
            continue
        first = next(at for at, key in enumerate(keys) if key)
        if name_at is None and delimiter != _ALIGNED and not columns.knows(keys[first]):
            name_at = first
        elif name_at is None and delimiter != _ALIGNED and first > 0:
            name_at = first - 1
        if name_at is not None or delimiter != _ALIGNED:
            return _Table(delimiter, headers, name_at, columns.is_itemised(keys))
    return None


def _in_words(header: str, columns: Columns) -> str:
    """A header as a program writes it, such as “stats.luckyShots”, in words if that makes it a known one."""
    if not _FIELD_NAME.fullmatch(header):
        return header
    words = _HUMP.sub(" ", header.rpartition(".")[2])
    return words if columns.knows(fold(words)) or fold(words) in NAME_LABELS else header


def _name_column(keys: list[str]) -> int | None:
    return next((keys.index(label) for label in NAME_LABELS if label in keys), None)


def _row(raw: list[str], at: int, table: _Table) -> tuple[list[str], int] | None:
    """The cells of the row that starts on this line, and the line after it."""
    end = _row_end(raw, at, table.delimiter)
    text = "\n".join(raw[at:end])
    if table.delimiter not in text:
        return None
    if _RULER.fullmatch(text):
        return [], end
    cells = _split(text, table.delimiter)
    if _TOTAL.match(text.lstrip('|"* ' + table.delimiter)):
        return None
    filled = [cell for cell in cells if cell.strip()]
    if table.name_at is None and table.delimiter in ",;" and len(cells) != len(table.headers):
        return None
    if len(filled) == 1 and table.name_at is not None and filled[0].lstrip().startswith("#"):
        return None
    return cells, end


def _row_end(raw: list[str], at: int, delimiter: str) -> int:
    """A quoted cell may run over several lines."""
    opens_cell = raw[at].startswith('"') or f'{delimiter}"' in raw[at]
    if opens_cell and raw[at].count('"') % 2:
        for end in range(at + 1, min(len(raw), at + _MAX_CELL_LINES)):
            if raw[end].count('"') % 2:
                return end + 1
    return at + 1


def _row_lines(row: list[str], table: _Table, columns: Columns) -> list[Line]:
    row[_MAX_COLUMNS:] = [", ".join(filter(None, row[_MAX_COLUMNS:]))]
    texts = [cell and _cell_text(cell) for cell in row]
    if not any(texts):
        return []
    texts = texts if texts[-1] else texts[:-1]
    lines = _name_lines(texts, table)
    cells = [
        Cell(table.headers[at] if at < len(table.headers) else _last_header(table), text)
        for at, text in enumerate(texts)
        if at != table.name_at and (text or any(table.headers[at : at + 1]))
    ]
    table.last_row = texts
    return lines + columns.lines(cells)


def _name_lines(texts: list[str], table: _Table) -> list[Line]:
    """The name, if this row starts a character."""
    written = "" if table.name_at is None else "".join(texts[table.name_at : table.name_at + 1])
    name = " ".join(" ".join(line.text for line in prose_lines([written])).split()) or written
    if not name:
        is_whole = not table.is_itemised and sum(map(str.isdecimal, texts)) >= 3 and table.last_row
        return [Line(seal(""), after_blank=True, column="name")] if is_whole else []
    # A name repeats when each cliché or weapon has a row. A row repeated whole is a twin.
    goes_on = table.is_itemised and name.casefold() == table.name.casefold() and texts != table.last_row
    table.name = name
    return [] if goes_on else [Line(name, after_blank=True, column="name")]


def _last_header(table: _Table) -> str:
    """Cells past the last header are the rest of a list that wasn't quoted."""
    return "" if table.name_at == len(table.headers) - 1 else table.headers[-1]


def _cell_text(cell: str) -> str:
    check_line(cell)
    text = "\n".join(" ".join(line.split()) for line in cell.strip().split("\n"))
    if _NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return _FORMULA_GUARD.sub("", text)


def cell_lines(cell: Cell, *, whole: bool = False) -> list[Line]:
    """A cell as lines under its header. A `whole` cell is prose, and isn't looked into."""
    texts = [cell.text] if whole else cell.text.split("\n")
    return [Line(text, column=cell.header or seal("")) for text in texts if text]


def _with_corner(rows: list[list[str]]) -> list[list[str]]:
    """Over a column of labels, the first cell may be a word such as “Stat”, or be lost in the copying."""
    top, *others = rows
    if len(top) > 2 and fold(top[0]) in _CORNERS:
        return [["Name", *top[1:]], *others]
    is_short = len(top) > 1 and len(others) > 2 and all(len(row) == len(top) + 1 for row in others)
    return [["", *top], *others] if is_short and all(row[1].strip().isdecimal() for row in others[:2]) else rows


def _upright(text: str, columns: Columns) -> str:
    """Give a header to a table that has none, and turn one that has a column for each character."""
    text = re.sub(r'\A"?sep=.?"?\n', "", text)
    raw = [line for line in text.split("\n", _SAMPLE)[:_SAMPLE] if line.strip() and not _RULER.fullmatch(line)]
    if not raw or any(_header(line, columns) for line in raw):
        return text
    for delimiter in _DELIMITERS[:-1]:
        rows = _with_corner([_split(line, delimiter) for line in raw])
        keys = [fold("".join(row[:1])) for row in rows]
        is_grid = all(len(row) == len(rows[0]) > 1 for row in rows) and text.count("\n") < _SAMPLE
        if is_grid and keys[0] in ("", *NAME_LABELS) and sum(map(columns.knows, keys)) * 2 >= len(keys):
            out = io.StringIO()
            csv.writer(out, delimiter="\t", lineterminator="\n").writerows(zip(*rows, strict=True))
            return out.getvalue()
        if headers := columns.guess_headers(rows):
            return delimiter.join(headers) + "\n" + text
    return text
