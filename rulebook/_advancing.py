"""A hero's record of advancements: adding to it, showing it, and taking one back."""

from collections.abc import Callable
from typing import Any

import msgspec

from rulebook import limits
from rulebook.controls import Control, Group, Widget
from rulebook.game import Section
from rulebook.refusal import Refusal
from rulebook.table import Item, Sheet, _Advancement, _Step


def record(sheet: Sheet, key: str, what: str, *steps: _Step) -> None:
    """A full record loses its oldest line, which the log still has."""
    taken = _Advancement(key=key, name=what[: limits.NAME_LENGTH], steps=steps)
    sheet.advancements = [*sheet.advancements, taken][-limits.SHEET_ROWS :]


def date(before: Sheet, after: Sheet, session: int | None) -> None:
    """Gives the session to each new line that names none."""
    known = {each.key for each in before.advancements}
    for each in after.advancements:
        if each.key not in known and each.session is None:
            each.session = session


def described(advancement: _Advancement, quote: Callable[[str], str] = str) -> str:
    return quote(advancement.name) + ("" if advancement.session is None else f" (session {advancement.session})")


def section(sheet: Sheet, new_key: Callable[[], str]) -> Section:
    def line(each: _Advancement) -> Group:
        at = f"advancements.{each.key}"
        what = Control(Widget.TEXT, f"{at}.name", "What changed", each.name)
        return Group((what, Control(Widget.NUMBER, f"{at}.session", "Session", each.session)))

    help = "This is only the record. To take back what one gave, press Undo beside it on the sheet."
    return Section("Advancements", tuple(map(line, [*sheet.advancements, _Advancement(key=new_key())])), help, True)


def without(sheet: Sheet, advancement: _Advancement) -> Sheet:
    """A copy that lacks the line and what it gave, for the game to revise. Raises Refusal."""
    after = sheet.copy()
    after.advancements = [each for each in after.advancements if each.key != advancement.key]
    try:
        for step in advancement.steps:
            _take_back(after, step)
        return after.copy()
    except (AttributeError, TypeError, msgspec.ValidationError) as error:  # its steps came with an import
        raise Refusal("That advancement doesn't fit this sheet. Remove its line in the editor.") from error


def _take_back(sheet: Sheet, step: _Step) -> None:
    holder: Any = _line_of(sheet, step) if step.among else sheet
    if holder is None:  # it has been removed since
        return
    if not step.field:
        getattr(sheet, step.among).remove(holder)
    elif step.is_total:
        setattr(holder, step.field, getattr(holder, step.field) - step.after + step.before)
    elif getattr(holder, step.field) == step.after:
        setattr(holder, step.field, step.before)
    elif getattr(holder, step.field) != step.before:
        raise Refusal("That number has changed since. Undo the later advancement first, or edit the sheet.")


def _line_of(sheet: Sheet, step: _Step) -> Item | None:
    """By its key or, since pasting over a sheet gives new keys, by its name."""
    lines: list[Item] = getattr(sheet, step.among)
    found = [line for line in lines if line.key == step.key] or [line for line in lines if line.name == step.name]
    return next(iter(found), None)
