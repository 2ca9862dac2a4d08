"""Put the parts of a block that any game has on a draft."""

import re

from characters.reading.blocks import Block, Entry
from characters.reading.drafts import Counter, Draft, _Taken
from characters.reading.labels import _ADVANCEMENTS, _DETAIL_AFTER_NAME, Common
from characters.reading.lines import fold

_SESSION = re.compile(r" [(\[]session (\d{1,4})[)\]]$", re.I)


class Filler:
    """Each game's filler extends `take` with its own fields."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.open: list[str] | None = None
        """The text that a following plain line carries on."""
        self.seen_stats = False
        self._advancements: list[str] = []

    def fill(self, block: Block) -> None:
        self.draft.name, *details = _DETAIL_AFTER_NAME.split(block.name)
        for detail in details:
            self._keep_detail(detail)
        for entry in block.strays:
            self.draft.set_aside(entry.line.text, "Not part of any character")
        for entry in block.entries:
            if entry.doubt:
                self.draft.doubt(entry.doubt)
            if not entry.is_plain or (entry.line.after_blank and not entry.continues and self._closes()):
                self.open = None
            self.take(entry)
            self.seen_stats |= entry.has_stats
            self.draft.notes += entry.line.links
        self.draft.advancements = [_taken(text) for text in self._advancements if text]

    def _closes(self) -> bool:
        return self.open is not self.draft.description and self.open is not self.draft.notes

    def take(self, entry: Entry) -> None:
        draft = self.draft
        if entry.field in (Common.DESCRIPTION, Common.NOTES):
            self.open = draft.description if entry.field is Common.DESCRIPTION else draft.notes
            self.open += [entry.text] if entry.text else []
        elif entry.field is Common.COUNTER and (counters := _counters(entry.text)):
            draft.counters += counters
        elif entry.field is not None and entry.field is not Common.NAME:
            self.keep_labelled(entry)
        elif self.open is not None or (entry.text and not self.seen_stats):
            self.open = draft.description if self.open is None else self.open
            self.open += ["", entry.text] if entry.line.after_blank and self.open else [entry.text]
        elif entry.text:
            draft.set_aside(entry.text)

    def keep_labelled(self, entry: Entry) -> None:
        self.open = self._keep_detail(f"{entry.label}: {entry.text}".strip())

    def _keep_detail(self, detail: str) -> list[str]:
        """Takes “Label: text”, and gives the text that a following line would carry on."""
        label, _, text = detail.partition(":")
        if fold(label) in _ADVANCEMENTS:
            self._advancements += text.strip().split("\n")
            return self.draft.notes if text.strip() else self._advancements
        self.draft.notes.append(detail)
        return self.draft.notes


def _taken(text: str) -> _Taken:
    found = _SESSION.search(text)
    return _Taken(text[: found.start()], int(found[1])) if found else _Taken(text)


def _counters(text: str) -> list[Counter]:
    """Counters written as “Ammo 3, Debt -2”, or none if any of them isn't."""
    items = [item.strip().rpartition(" ") for item in text.split(",")]
    if not all(name and re.fullmatch(r"-?\d{1,4}", value) for name, _, value in items):
        return []
    return [Counter(name.rstrip(":= "), int(value)) for name, _, value in items]
