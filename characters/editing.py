from campaigns._signals import edited
from campaigns.log import Deed, Log
from characters.models import Character
from characters.storage import store_changes
from rulebook.changes import sheet_differences
from rulebook.lines import say
from rulebook.story import Story
from rulebook.table import Sheet


def save_edit(
    log: Log, character: Character, before: Sheet, after: Sheet, story: Story | None = None, topic: str = "correction"
) -> None:
    """`before` must have been read under the lock. An edit that moves play values is logged."""
    store_changes(character.id, before, after)
    if changes := sheet_differences(before, after):
        game, rules = log.campaign.game, log.campaign.rules
        if story is None:
            story = Story(say("{}'s sheet is edited.", after))
            story.explain(f"Was: {game.summary(before, rules)}")
            story.explain(f"Now: {game.summary(after, rules)}")
        log.append(Deed("edit", topic, story, [after], changes, secret=not after.is_hero))
    if before != after:
        edited.send(Character, log=log)
