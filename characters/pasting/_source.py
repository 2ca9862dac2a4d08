"""The pasted text as lines: the sheets of a workbook, where each character starts, and where the GM says one does."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from characters.reading._uploads import SAMPLE, Upload, has_characters
from characters.reading.blocks import could_be_name, is_titled
from characters.reading.limits import Unreadable, check_count, check_size
from characters.reading.lines import normalise, prose_lines
from characters.reading.notation import Notation
from characters.reading.tables import read_document
from characters.reading.verbatim import mark, unseal

_SHEET = re.compile(r"\[Worksheet: (.{1,100})\]")
_BEFORE_A_NAME = re.compile(r"""[-\s#>*_•|"]*+(?:\d{1,3}[.)] )?(?:name ?:)?[\s*_⟦]*+""")
_MORE_THAN_A_NAME = re.compile(r"[(\[{]\d|\d\D++\d|: ")
_START, _RUN_ON = "start-", "run-on-"
_LONGEST_SHEET = 300  # lines


@dataclass(frozen=True)
class Part:
    """One sheet of a workbook."""

    name: str
    lines: range
    has_characters: bool
    field: str
    is_ticked: bool

    @property
    def is_read(self) -> bool:
        """A tick leaves out a sheet that has characters, and reads one that seems to have none."""
        return self.has_characters != self.is_ticked


@dataclass(frozen=True)
class Tick:
    """A line, and the checkbox that says what it is."""

    field: str
    text: str
    is_ticked: bool

    @property
    def is_name(self) -> bool:
        return could_be_name(self.text) and not _MORE_THAN_A_NAME.search(self.text)

    @property
    def is_likely_name(self) -> bool:
        return self.is_name and is_titled(self.text)


def text_for_the_box(upload: Upload) -> str:
    """Each of several sheets gets a line with its name, since only the text comes back with the next request."""
    if len(upload.sheets) < 2:
        return upload.text
    return "".join(f"[Worksheet: {' '.join(sheet.name.split())}]\n{sheet.text}" for sheet in upload.sheets)


def sheet_name(line: str) -> str:
    found = _SHEET.fullmatch(line)
    return found[1] if found else ""


class Source:
    def __init__(self, text: str, notation: Notation, choices: Collection[str]) -> None:
        check_size(len(text))
        self.notation, self.choices = notation, choices
        self.lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self.parts = self._parts() if "[Worksheet: " in text else []
        for part in self.parts:
            if not part.is_read:
                self.lines[part.lines.start + 1 : part.lines.stop] = [""] * (len(part.lines) - 1)
        self.starts = self._ticked(_START)
        self.run_ons = self._ticked(_RUN_ON)

    @cached_property
    def text(self) -> str:
        """What the reader is given."""
        lines = list(self.lines)
        for part in self.parts:
            lines[part.lines.start] = ""
        for at in self.starts:
            start = self.start_at(at)
            lines[at] = f"\nName: {start.text}" if start.is_name else f"\nName: {mark('')}\n{lines[at]}"
        return "".join(line + (" " if at in self.run_ons else "\n") for at, line in enumerate(lines))[:-1]

    @cached_property
    def is_table(self) -> bool:
        """Rows leave no doubt about where a character ends."""
        try:
            document = read_document(normalise(self.text[:SAMPLE]), self.notation.columns)
        except Unreadable:
            return True
        return any(line.column == "name" for line in document.lines)

    def start_at(self, at: int) -> Tick:
        """That a character starts at this line."""
        return self._tick(_START, at)

    def run_on_at(self, at: int) -> Tick:
        """That this line is the first half of the next."""
        return self._tick(_RUN_ON, at)

    def _tick(self, kind: str, at: int) -> Tick:
        text = " ".join(line.text for line in prose_lines([normalise(self.lines[at])]))
        return Tick(kind + self._ids[at], unseal(text), kind + self._ids[at] in self.choices)

    def _ticked(self, kind: str) -> set[int]:
        ids = {name.removeprefix(kind) for name in self.choices if name.startswith(kind)} - {""}
        return {at for at, line_id in enumerate(self._ids) if line_id in ids} if ids else set()

    def find(self, names: Sequence[str]) -> list[int | None]:
        """The line of each name, where it can be found. It only decides what is offered beside which character."""
        bare = [line[:400].casefold() for line in self.lines]
        bare = [line and _BEFORE_A_NAME.sub("", line, count=1) for line in bare]
        found: list[int | None] = []
        after = 0
        for name in map(str.casefold, names):
            ahead = range(after, min(after + _LONGEST_SHEET, len(bare)))
            cells = (at for at in ahead if name in bare[at] and not sheet_name(self.lines[at]))
            leading = (at for at in ahead if bare[at].startswith(name))
            found.append(at := next(cells if self.is_table else leading, None))
            after = after if at is None else at + 1
        return found

    @cached_property
    def _ids(self) -> list[str]:
        """Made from the line's text, so that a tick survives edits to other lines."""
        times: Counter[str] = Counter()
        ids = []
        for line in self.lines:
            times[line] += 1
            ids.append(line and digest(line, str(times[line])))
        return ids

    def _parts(self) -> list[Part]:
        tops = [at for at, line in enumerate(self.lines) if sheet_name(line)]
        check_count(len(tops))
        parts = []
        for top, end in zip(tops, [*tops[1:], len(self.lines)], strict=False):
            name = sheet_name(self.lines[top])
            is_wanted = has_characters("\n".join(self.lines[top + 1 : end]), self.notation)
            field = f"{'without' if is_wanted else 'with'}-{digest(name)}"
            parts.append(Part(name, range(top, end), is_wanted, field, field in self.choices))
        return parts


def digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:12]
