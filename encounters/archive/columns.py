"""What becomes of each column of the database in an archive. A test fails if a model has one that isn't here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model

from campaigns.models import Campaign, Entry, GameSession
from campaigns.models._notebook import NotebookPage
from campaigns.models._pictures import Handout, Picture
from campaigns.models._revisions import RuleRevision
from characters.models import PART_MODELS, Character
from encounters.models import Combatant, Fight, OpenQuestion


@dataclass(frozen=True)
class Columns:
    copied: tuple[str, ...] = ()  # into the record's field of the same name
    converted: tuple[str, ...] = ()  # carried in another shape, or by the record's place in the file
    left_out: Mapping[str, str] = field(default_factory=dict)  # with the reason


_PIECE = ("key", "play")
_FORM_KEY = {"once": "it belongs to a form on one of the old campaign's pages"}
_DERIVED = "worked out again on import"

COLUMNS: dict[type[Model], Columns] = {
    Campaign: Columns(
        copied=(
            *("name", "written_rules", "notes", "archived", "created"),
            *("gm_real_dice", "players_roll", "players_see_numbers", "players_see_odds"),
            *("look", "cover", "showing"),
        ),
        converted=("game_id", "rule_settings", "party_data", "last_number", "last_played", "session"),
        left_out={
            "gms": "accounts belong to a server",
            "ready": "only a finished campaign is exported",
            "example": "an import is its owner's own campaign",
            "version": "it only tells open pages that they are stale",
            **_FORM_KEY,
        },
    ),
    RuleRevision: Columns(("key",), ("campaign", "rules_data")),
    Picture: Columns(
        ("key",), ("campaign", "whole", "crop"), {"small": _DERIVED, "stored": "it only dates an unsaved upload"}
    ),
    Handout: Columns(
        ("key", "title", "text", "picture", "shown"), ("campaign",), {"raised": "it only speaks to open pages"}
    ),
    NotebookPage: Columns(("key", "text"), ("campaign",)),
    GameSession: Columns(("number", "title", "notes", "started", "ended", "refill_due", "recap"), ("campaign",)),
    Character: Columns(
        ("description", "notes", "gm_notes", "portrait", "real_dice", "retired", "removed"),
        ("campaign", "initial", "traits", *_PIECE, *Character.COLUMNS),
    ),
    **{
        model: Columns(("position", "removed"), ("character", "traits", *_PIECE, *model.COLUMNS))
        for model in PART_MODELS.values()
    },
    Fight: Columns(("notes", "backdrop", "removed", "created"), ("campaign", "initial", *_PIECE, *Fight.COLUMNS)),
    Combatant: Columns((), ("fight", "character", "initial", *_PIECE, *Combatant.COLUMNS)),
    Entry: Columns(
        copied=(
            *("number", "key", "at", "by", "fight_key", "kind", "topic"),
            *("secret", "undoable", "standing", "refers_to", "narration"),
        ),
        converted=(
            *("campaign", "session", "rule_settings", "story_data", "cast_data"),
            *("changes_data", "action_data", "progress_data", "snapshot"),
        ),
        left_out={"cast_keys": _DERIVED, "search_text": _DERIVED, **_FORM_KEY},
    ),
    OpenQuestion: Columns(
        copied=("key", "fight_key", "by", "kind", "narration", "secret", "amends", "addressee", "held"),
        converted=("campaign", "action_data", "rule_settings", "progress_data"),
        left_out=_FORM_KEY,
    ),
}

_ACCESS = "who may get in is the server's business, and must not travel with a campaign"
MODELS_LEFT_OUT = {
    **dict.fromkeys(("campaigns.SignInLink", "campaigns.Link", "campaigns.Seat", "campaigns.Claim"), _ACCESS),
    "campaigns.SeatRequest": _ACCESS,
    "campaigns.PublicAddress": _ACCESS,
    "campaigns.PrivateNote": "it belongs to a seat, and whoever is given the archive may be another player",
    **dict.fromkeys(("campaigns.DiscordLink", "campaigns.DiscordPost"), "a webhook is the key to its channel"),
    "encounters.StoredTally": "a cache, counted again from the log",
}


def copied(model: type[Model], source: object) -> dict[str, Any]:
    """The values that a row and its record share, read from either."""
    return {name: getattr(source, name) for name in COLUMNS[model].copied}
