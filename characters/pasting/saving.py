"""Save a preview's characters. The caller's transaction makes it all or nothing."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar, cast

from campaigns.keys import new_key
from campaigns.log import Log
from campaigns.models import Campaign
from characters.editing import save_edit
from characters.models import Character
from characters.pasting._own_rules import keep_rules, play_if_ticked
from characters.pasting.preview import Answer, Preview, Row, digest
from characters.reading import Reading
from characters.storage import NewCharacter, create_characters, load_sheet, unused_name
from rulebook.limits import SHEET_ROWS
from rulebook.table import Piece, Sheet, Shelf

P = TypeVar("P", bound=Piece)


def was_saved(campaign: Campaign, preview: Preview, once: str) -> bool:
    """New characters get their keys from the form's one-time key, so a retry finds them."""
    return campaign.characters.filter(key__in=[digest(once, row.id) for row in preview.rows]).exists()


def save(log: Log, preview: Preview, once: str) -> None:
    newcomers = []
    for row in preview.saved:
        if row.namesake and row.answer is Answer.REPLACE:
            _replace(log, row.namesake, row.reading, preview)
        else:
            newcomers.append(as_newcomer(row))
            newcomers[-1].sheet.key = digest(once, row.id)
    play_if_ticked(log, preview, [newcomer.sheet for newcomer in newcomers])
    create_under_free_names(log.campaign, newcomers)


def as_newcomer(row: Row) -> NewCharacter:
    return NewCharacter(row.reading.sheet.copy(), row.reading.description, row.reading.notes)


def create_under_free_names(campaign: Campaign, newcomers: Iterable[NewCharacter]) -> None:
    listed = campaign.characters.filter(shelf__in=[Shelf.PARTY, Shelf.BESTIARY], removed=False, retired=False)
    taken = {name.casefold() for name in listed.values_list("name", flat=True)}
    named = []
    for newcomer in newcomers:
        sheet = newcomer.sheet.copy()
        if sheet.name.casefold() in taken:
            sheet.name = unused_name(sheet.name, taken)
        taken.add(sheet.name.casefold())
        named.append(replace(newcomer, sheet=sheet))
    create_characters(campaign, named)


def _replace(log: Log, character: Character, reading: Reading, preview: Preview) -> None:
    """Like an edit: the character keeps their place, history and damage, and texts that the paste lacks."""
    campaign = log.campaign
    old = load_sheet(campaign, character)
    editable = _editable(campaign, old)
    new = _with_state_of(old, reading.sheet, editable)
    new.proposals = old.proposals
    _keep_record(old, reading.sheet, new)
    new.counters = old.counters | reading.sheet.counters
    earlier = {part.name.casefold(): part for part in old.parts}
    for at, part in enumerate(new.parts):
        if namesake := earlier.pop(part.name.casefold(), None):
            new.parts[at] = _with_state_of(namesake, part, editable)
    keep_rules(campaign, old, new)
    play_if_ticked(log, preview, [new])
    save_edit(log, character, old, campaign.game.revise(old, new, campaign.rules))
    texts = {"description": reading.description, "notes": reading.notes}
    Character.objects.filter(id=character.id).update(**{name: text for name, text in texts.items() if text})


def _keep_record(old: Sheet, pasted: Sheet, new: Sheet) -> None:
    known = {(each.name, each.session) for each in old.advancements}
    others = [each for each in pasted.advancements if (each.name, each.session) not in known]
    new.advancements = [*old.advancements, *others][-SHEET_ROWS:]
    for name in old._BACKGROUND:
        setattr(new, name, getattr(pasted, name) or getattr(old, name))


def _with_state_of(old: P, pasted: P, editable: set[str]) -> P:
    """The pasted piece, with the old one's key and abilities, and with the play values that no edit can set."""
    new: Any = pasted.copy()  # a sheet, a cliché and a weapon all have abilities, but not every piece has
    for name in ("key", *old.PLAY):
        if name not in editable:
            setattr(new, name, getattr(old, name))
    new.abilities = tuple(dict.fromkeys((*cast(Any, old).abilities, *new.abilities)))
    return cast(P, new)


def _editable(campaign: Campaign, sheet: Sheet) -> set[str]:
    sections = campaign.game.sheet_form(sheet, campaign.rules, new_key)
    controls = (control for section in sections for group in section.groups for control in group.controls)
    return {control.name.rpartition(".")[2] for control in controls}
