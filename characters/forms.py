"""The sheet editor: plain text fields, and whatever controls the game asks for."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count

import msgspec
from django import forms
from django.http import QueryDict

from campaigns.bound_controls import Binding, BoundControl, BoundGroup
from campaigns.keys import key_or_blank, new_key
from campaigns.models import Campaign
from campaigns.struct_forms import StructForm
from characters import _boxes, _library_lines
from characters._sheet_merging import SheetMerge
from characters.models import Character
from rulebook import _advancing, limits
from rulebook._library import Library
from rulebook.controls import Control, Widget
from rulebook.game import Appraisal, Section
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.table import Item, Sheet

PATH = "sheet."


class TextsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Character
        fields = ["description", "notes", "gm_notes"]
        help_texts = {"gm_notes": "Players never see these."}
        widgets = {name: forms.Textarea({"rows": 3}) for name in fields}


class SheetEditor:
    """`saved` is the sheet as stored, or a blank one. `data` is what was posted, if anything.

    Only a GM may use the library, which holds what foes have.
    """

    def __init__(
        self,
        campaign: Campaign,
        saved: Sheet,
        is_new: bool,
        data: QueryDict | None,
        is_redraw: bool = False,
        uses_library: bool = False,
    ) -> None:
        self.game, self.rules = campaign.game, _rules_shown(campaign, data)
        self._library = Library(self.game, campaign.rules if uses_library else Rules())
        self.saved, self.is_new = saved, is_new
        self.draft, self.binding = saved, Binding()
        self._typed, self._begun = saved, set[str]()  # the draft with its new lines that lack a name, and their keys
        # So that two editors of one sheet don't give their new lines the same key.
        self.salt = key_or_blank(data.get("salt")) if data else new_key()
        keys = {item.key for items in _item_lists(saved) for item in items}
        merge = SheetMerge(data or QueryDict(), self._controls(saved), keys, PATH)
        if data:
            self._read(merge, is_redraw)
        self.opened_with = "" if is_new else merge.record(list(self._controls(self.draft)), is_redraw)

    @property
    def name(self) -> BoundControl:
        return self.binding.control(self._name(self.draft), PATH)

    def sections(self) -> list[tuple[Section, list[BoundGroup]]]:
        try:
            outcome = self._sections(self._revised())
        except Refusal:
            outcome = []
        lined = (_boxes.with_one_blank_line(section, self._begun) for section in self._sections(self._typed))
        sections = (_boxes.with_placeholders(section, outcome) for section in lined)
        if self._library.entries:
            sections = (_library_lines.as_shown(self._library, self._typed, section) for section in sections)
        return [(section, self.binding.groups(section.groups, PATH)) for section in sections]

    def appraisal(self) -> Appraisal:
        try:
            return self.game.appraise(self._revised(), self.rules)
        except Refusal as refusal:
            # Nagging about an empty sheet helps nobody.
            return Appraisal(warnings=(str(refusal),) if self.draft != self.saved else ())

    @property
    def gains(self) -> list[str]:
        """What could be saved as advancements."""
        if self.is_new or not self.saved.is_hero:
            return []
        return [what for what, _ in self.game._gains(self.saved, self._named())]

    def finished(self) -> Sheet | None:
        """The sheet to save, or None with the reasons noted beside their fields."""
        errors = self.binding.errors
        if not self.draft.name:
            errors.setdefault(PATH + "name", f"Give this {'vehicle' if self.saved.is_vehicle else 'character'} a name.")
        for name in _boxes.wrongly_empty(self._sections(self._named()), self.binding.typed, PATH):
            errors.setdefault(name, "Type a number.")
        try:
            return None if errors else self._revised()
        except Refusal as refusal:
            errors[PATH + refusal.field] = str(refusal)
            return None

    def _named(self) -> Sheet:
        sheet = self.draft.copy()
        for items in _item_lists(sheet):
            items[:] = [item for item in items if item.name]
        return sheet

    def _revised(self) -> Sheet:
        sheet = self._named()
        if any(len(items) > limits.SHEET_ROWS for items in _item_lists(sheet)):
            raise Refusal(f"A list on a sheet holds at most {limits.SHEET_ROWS} lines.")
        return self.game.revise(None if self.is_new else self.saved, sheet, self.rules)

    def _read(self, merge: SheetMerge, is_redraw: bool) -> None:
        data = merge.changes
        loose = StructForm(self.saved, data, PATH).filled()
        shown = [control.name for control in self._controls(loose)]
        form = StructForm(self.saved, data, PATH, only=shown)
        self.draft = form.filled()
        _library_lines.follow_names(self._library, self.saved, self.draft)
        if is_redraw:
            self.binding = Binding(merge.posted, form.problems(), keeps_typing=True)
        else:
            self.binding = Binding(merge.whole, merge.with_clashes(form.problems()), keeps_typing=True)
        # A number that the game has moved replaces what was in its box, unless that was emptied or is at fault.
        moved = {PATH + name for name in _boxes.set_by_game(self._sections(self.draft), self.draft)}
        typed = self.binding.typed
        self.binding.typed = {
            name: typed[name] for name in typed if name not in moved or name in self.binding.errors or not typed[name]
        }
        self._typed = self.draft.copy()
        for items in _item_lists(self.draft):
            if not items[-1].name and not self._is_saved(items[-1]):
                self._begun.add(items.pop().key)

    def _is_saved(self, item: Item) -> bool:
        return any(item.key == other.key for items in _item_lists(self.saved) for other in items)

    def _sections(self, sheet: Sheet) -> list[Section]:
        keys = _steady_keys(sheet, self.salt)
        first, *others = self.game.sheet_form(sheet, self.rules, keys)
        if sheet.advancements or (sheet.is_hero and not (self.is_new or sheet.is_vehicle)):
            others.append(_advancing.section(sheet, keys))
        return [first, *_library_lines.section_to_tick(self._library, self.saved, sheet), *others]

    def _name(self, sheet: Sheet) -> Control:
        return Control(Widget.TEXT, "name", "Name", sheet.name, focus=self.is_new)

    def _controls(self, sheet: Sheet) -> Iterator[Control]:
        yield self._name(sheet)
        yield from _boxes.controls_in(self._sections(sheet))


def _rules_shown(campaign: Campaign, data: QueryDict | None) -> Rules:
    """A rule that is switched off stays in an editor that is open, or what was typed for it would vanish."""
    rules, shown = campaign.rules, data.get("switches", "").split() if data else []
    if not set(shown) <= set(rules.on):
        with suppress(Refusal):
            return msgspec.structs.replace(rules, on=campaign.game.catalogue.rules(shown, rules.settings).on)
    return rules


def _item_lists(sheet: Sheet) -> list[list[Item]]:
    values = (getattr(sheet, name) for name in sheet.__struct_fields__)
    return [value for value in values if isinstance(value, list) and value and isinstance(value[0], Item)]


def _steady_keys(sheet: Sheet, salt: str) -> Callable[[], str]:
    """Keys for blank lines that stay the same from one redraw to the next, so that typing isn't disturbed."""
    taken = {item.key for items in _item_lists(sheet) for item in items}
    calls = count()

    def next_key() -> str:
        seed = f"{sheet.key}{salt}/{next(calls)}"
        keys = (hashlib.sha256(f"{seed}/{attempt}".encode()).hexdigest()[:12] for attempt in count())
        return next(key for key in keys if key not in taken)

    return next_key
