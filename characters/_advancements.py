"""Saving a hero's advancements, and taking them back."""

from django.db.models import Max

from campaigns.keys import new_key
from campaigns.log import Log
from characters.editing import save_edit
from characters.models import Character
from characters.storage import load_sheet
from rulebook import _advancing
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.story import Story
from rulebook.table import Sheet


def date_new(log: Log, before: Sheet, after: Sheet) -> None:
    """What is taken between two sessions was earned in the earlier one."""
    if after.advancements != before.advancements:
        _advancing.date(before, after, log.campaign.sessions.aggregate(last=Max("number"))["last"])


def save_from_editor(log: Log, character: Character, before: Sheet, after: Sheet, is_advancement: bool) -> None:
    gains = log.campaign.game._gains(before, after) if is_advancement and after.is_hero else []
    for what, steps in gains:
        _advancing.record(after, new_key(), what, *steps)
    date_new(log, before, after)
    if gains:
        story = Story(say("{} advances. {}.", after, ". ".join(what for what, _ in gains)))
        save_edit(log, character, before, after, story, "advancement")
    else:
        save_edit(log, character, before, after)


def take_back(log: Log, character: Character, key: str) -> str:
    """What was undone. Raises Refusal."""
    campaign = log.campaign
    before = load_sheet(campaign, character)
    taken = next((each for each in before.advancements if each.key == key), None)
    if taken is None:
        raise Refusal("That advancement is no longer on the sheet.")
    after = campaign.game.revise(before, _advancing.without(before, taken), campaign.rules)
    story = Story(say("{} gives up an advancement. {}.", after, taken.name))
    kept = {talent.key for talent in after._talents}
    for talent in before._talents:
        if talent.text and talent.key not in kept:  # there is no redo, so the log keeps what was typed
            story.explain(f"{talent.name}: {talent.text}")
    save_edit(log, character, before, after, story)
    return taken.name
