"""What the sheet editor adds to `Merge`: lines that come and go, and redraws as it is typed in."""

from collections.abc import Collection, Iterable, Mapping

from django.http import QueryDict

from campaigns._merging import Merge, Shape, Stored, record_of, stored_in
from rulebook.controls import Control, Widget

BOXES = (Widget.NUMBER, Widget.TEXT, Widget.LONG_TEXT)


class SheetMerge(Merge):
    """`controls` are those of the stored sheet, and `keys` those of its lines."""

    def __init__(self, posted: QueryDict, controls: Iterable[Control], keys: Collection[str], path: str) -> None:
        self.posted, self.keys, self.path = posted, keys, path
        self.stored = self._of_stored_lines(stored_in(controls, path))
        super().__init__(posted, self.stored)
        lines: dict[str, list[str]] = {}
        for name in self.shown:
            if _key_in(name) and name in posted:
                lines.setdefault(name.rpartition(".")[0], []).append(name)
        for line, names in lines.items():
            self._ask_about_removal(f"{line}.name", names)

    def record(self, controls: Collection[Control], is_redraw: bool) -> str:
        """Of the page that is about to be drawn with these controls."""
        drawn = self._of_stored_lines(stored_in(controls, self.path))
        # A redraw leaves every box as it is, since the cursor may be in it, and never asks about a clash.
        boxes = {self.path + control.name for control in controls if is_redraw and control.widget in BOXES}
        fresh = {
            name: each
            for name, each in drawn.items()
            if name not in self.changes and not (name in boxes and name in self.posted)
        }
        if is_redraw:
            ticks = {name: each for name, each in self.stored.items() if each.shape is Shape.TICKS}
            return record_of(fresh | ticks, self.shown)
        return record_of(fresh | self.stored, {name: self.shown[name] for name in drawn if name in self.shown})

    def _ask_about_removal(self, title: str, names: list[str]) -> None:
        """One editor removed a line that the other changed."""
        is_wanted = bool(self.posted.get(title, "").strip())
        if _key_in(title) in self.keys:
            has_moved = any(self.has_moved(name, self.stored[name]) for name in names if name in self.stored)
            if has_moved and title in self.changes and not is_wanted:
                self.clashes[title] = "Meanwhile this line was changed elsewhere. Save again to remove it."
        elif is_wanted and any(name in self.changes for name in names):
            for name in names:
                self.changes.setlist(name, self.posted.getlist(name))
            self.clashes[title] = "Meanwhile this line was removed elsewhere. Save again to bring it back."
        else:
            for name in names:
                self.changes.pop(name, None)

    def _of_stored_lines(self, fields: Mapping[str, Stored]) -> dict[str, Stored]:
        return {name: each for name, each in fields.items() if not _key_in(name) or _key_in(name) in self.keys}


def _key_in(name: str) -> str:
    """The KEY of `sheet.cliches.KEY.rating`, or nothing for a field that is on no line."""
    steps = name.split(".")
    return steps[2] if len(steps) == 4 else ""
