"""The GM's corrections to what was read. Each gives a new draft, without the doubts that it settles."""

from collections.abc import Collection
from dataclasses import fields, replace

from characters.reading.drafts import Draft, quoted
from characters.reading.lines import normalise
from characters.reading.verbatim import unseal


def renamed(draft: Draft, name: str) -> Draft:
    name = " ".join(unseal(normalise(name)).split())
    if name in ("", draft.name):
        return draft
    return replace(draft, name=name, doubts=_not_about(draft.doubts, [draft.name]))


def joined(first: Draft, second: Draft) -> Draft:
    """Lists run on, and `second` fills the gaps. What had been taken for its name goes into the notes."""
    blank = type(first)()
    both = replace(first, name=first.name or second.name)
    for name in (field.name for field in fields(first) if field.name != "name"):
        mine, theirs, unset = (getattr(draft, name) for draft in (first, second, blank))
        if isinstance(mine, list) or mine == unset:
            setattr(both, name, mine + theirs if isinstance(mine, list) else theirs)
        elif theirs not in (mine, unset):
            text = f"{name.replace('_', ' ').capitalize()}: {getattr(theirs, 'value', theirs)}"
            both.set_aside(text, "Given twice")
    both.doubts = _not_about(both.doubts, [second.name])
    if first.name and second.name:
        both.notes.insert(len(first.notes), second.name)
    return both


def without_headings(draft: Draft, headings: Collection[str]) -> Draft:
    """A heading that sorted the characters isn't text that went unread."""
    doubts = _not_about(draft.doubts, headings)
    if doubts == draft.doubts:
        return draft
    return replace(draft, doubts=doubts, notes=[note for note in draft.notes if note.rstrip(":") not in headings])


def _not_about(doubts: list[str], texts: Collection[str]) -> list[str]:
    cited = [quoted(text + end) for text in texts if text for end in ("", ":")]
    return [doubt for doubt in doubts if not any(text in doubt for text in cited)]
