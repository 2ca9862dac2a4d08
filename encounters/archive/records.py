"""The records of an archive, in the order in which they come. docs/archive.md describes each field.

What belongs to a game (a sheet, a story) is `Json` here. `rows` checks it against that game's types.
"""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from campaigns.keys import KEY_LENGTH
from campaigns.models import Standing
from campaigns.models._notebook import LONGEST_PAGE
from campaigns.models.campaign import _LONGEST_RECAP
from rulebook.limits import LongText, ShortText

FORMAT = 2

Json = dict[str, Any]
Key = Annotated[str, Meta(pattern=rf"\A[A-Za-z0-9_-]{{1,{KEY_LENGTH}}}\Z")]
KeyOrBlank = Annotated[str, Meta(pattern=rf"\A[A-Za-z0-9_-]{{0,{KEY_LENGTH}}}\Z")]
Kind = Annotated[str, Meta(min_length=1, max_length=40)]
Moment = Annotated[datetime, Meta(tz=True)]
Number = Annotated[int, Meta(ge=1, le=10**9)]


class BadArchive(Exception):
    """Why a file can't be imported, in a GM's words."""


class Record(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="record"):
    def __post_init__(self) -> None:
        for name in ("at", "created", "started", "ended", "last_played", "shown"):
            moment = getattr(self, name, None)
            if moment and not 1970 <= moment.year < 9000:
                raise ValueError(f"`{name}` is in the year {moment.year}")


class Opening(Struct):
    """The one record that every format must keep, so that any version can tell what it has been given."""

    record: Literal["boxcars-archive"]
    format: int


class CampaignRecord(Record, kw_only=True, tag="campaign"):
    name: ShortText
    game: ShortText
    rules: Json
    party: Json = {}
    created: Moment
    written_rules: LongText = ""
    notes: LongText = ""
    archived: bool = False
    gm_real_dice: bool = False
    players_roll: bool = True
    players_see_numbers: bool = True
    players_see_odds: bool = True
    look: Annotated[str, Meta(pattern=r"\A[a-z]{0,20}\Z")] = ""
    cover: KeyOrBlank = ""
    showing: KeyOrBlank = ""
    last_played: Moment | None = None
    session: Number | None = None
    entries: Annotated[int, Meta(ge=0, le=10**9)]


class _RevisionRecord(Record, kw_only=True, tag="revision"):
    key: Key
    rules: list[Json]


class _PictureRecord(Record, kw_only=True, tag="picture"):
    key: Key
    crop: tuple[int, int, int] | None = None
    webp: bytes


class _HandoutRecord(Record, kw_only=True, tag="handout"):
    key: Key
    title: ShortText = ""
    text: LongText = ""
    picture: KeyOrBlank = ""
    shown: Moment | None = None


class _PageRecord(Record, kw_only=True, tag="page"):
    key: Key
    text: Annotated[str, Meta(max_length=LONGEST_PAGE)] = ""


class SessionRecord(Record, kw_only=True, tag="session"):
    number: Number
    title: ShortText = ""
    notes: LongText = ""
    started: Moment
    ended: Moment | None = None
    refill_due: bool = False
    recap: Annotated[str, Meta(max_length=_LONGEST_RECAP)] = ""


class PartRecord(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    now: Json
    position: Annotated[int, Meta(ge=0, le=10**6)]
    removed: bool = False


class CharacterRecord(Record, kw_only=True, tag="character"):
    now: Json
    parts: list[PartRecord] = []
    initial: Json
    description: LongText = ""
    notes: LongText = ""
    gm_notes: LongText = ""
    portrait: KeyOrBlank = ""
    real_dice: bool = False
    retired: bool = False
    removed: bool = False


class CombatantRecord(Struct, kw_only=True, forbid_unknown_fields=True):
    now: Json
    initial: Json


class FightRecord(Record, kw_only=True, tag="fight"):
    now: Json
    initial: Json
    combatants: list[CombatantRecord] = []
    notes: LongText = ""
    backdrop: KeyOrBlank = ""
    removed: bool = False
    created: Moment


class EntryRecord(Record, kw_only=True, tag="entry"):
    number: Number
    key: Key
    at: Moment
    by: ShortText
    session: Number | None = None
    fight_key: KeyOrBlank = ""
    kind: Kind
    topic: Annotated[str, Meta(min_length=1, max_length=20)]
    secret: bool = False
    undoable: bool = False
    standing: Standing = Standing.DONE
    refers_to: Number | None = None
    narration: LongText = ""
    rules: Json | None = None  # None: the same as the entry before
    story: Json
    cast: list[Any] = []
    changes: list[Any] = []
    action: Json | None = None
    progress: Json | None = None
    snapshot: Json | None = None


class QuestionRecord(Record, kw_only=True, tag="question"):
    key: Key
    fight_key: KeyOrBlank = ""
    by: ShortText
    kind: Kind
    action: Json
    narration: LongText = ""
    secret: bool = False
    amends: KeyOrBlank = ""
    rules: Json
    progress: Json
    addressee: KeyOrBlank = ""
    held: Json


class Closing(Struct):
    record: Literal["end"]
    sha256: str


AnyRecord = (
    CampaignRecord
    | _RevisionRecord
    | _PictureRecord
    | _HandoutRecord
    | _PageRecord
    | SessionRecord
    | CharacterRecord
    | FightRecord
    | EntryRecord
    | QuestionRecord
)
