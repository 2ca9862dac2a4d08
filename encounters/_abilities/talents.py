"""What the pages of abilities show of a holder's talents."""

from encounters._abilities.holders import CharacterHolder, Holder
from encounters._rule_editor.editor import language_of
from encounters.stage._talents import Talent, talents_of
from rulebook.sentences._chips import Edit
from rulebook.sentences._starts import starts_for


def shown_talents(holder: Holder) -> dict[str, Talent]:
    """By key."""
    if not isinstance(holder, CharacterHolder):
        return {}
    return {talent.key: talent for talent in talents_of(holder.campaign.game, holder.campaign.rules, holder.sheet)}


def lines_of(holder: Holder) -> dict[str, str]:
    """Where on the sheet a rule can sit, by key, in words that follow "holds"."""
    parts = {key: f"with {name}" for key, name in holder.parts.items()}
    return parts | {key: f"as {talent.name}" for key, talent in holder.talents.items()}


def starts_of(holder: Holder, key: str) -> list[Edit]:
    if not (isinstance(holder, CharacterHolder) and key in holder.talents):
        return []
    return starts_for(language_of(holder.campaign), holder.campaign.rules, holder.sheet, holder.talents[key])
