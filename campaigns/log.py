"""The log's one writer. Every change to a campaign happens inside `writing`, under the campaign's lock."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from campaigns import live, sessions, statements
from campaigns.models import Campaign, Entry
from campaigns.models._revisions import as_stored
from rulebook._text import fold
from rulebook.action import Action
from rulebook.changes import Change
from rulebook.lines import Figure, Line, Name, Named, plain
from rulebook.play import Progress
from rulebook.rules import Rules
from rulebook.story import Story

KEPT_BY_THE_WRITER = ("version", "last_number", "last_played", "session_id")


@dataclass(frozen=True)
class Deed:
    """What an entry will hold."""

    kind: str
    topic: str
    story: Story
    cast: Sequence[Named] = ()
    changes: Sequence[Change] = ()
    fight_key: str = ""
    narration: str = ""
    secret: bool = False
    undoable: bool = False
    refers_to: int | None = None
    once: str = ""
    rules: Rules | None = None  # if not the campaign's present ones
    action: Action | None = None
    progress: Progress | None = None
    snapshot: object = None


@dataclass(frozen=True)
class Log:
    campaign: Campaign  # read under the lock
    by: str
    now: datetime

    def has(self, once: str) -> bool:
        """Has the form with this one-time key been acted on?"""
        return _is_logged(self.campaign, once)

    def append(self, deed: Deed) -> Entry:
        campaign, story = self.campaign, deed.story
        in_session = sessions.is_under_way(campaign, self.now)
        if in_session:
            campaign.last_played = self.now
        campaign.last_number += 1
        return Entry.objects.create(
            campaign=campaign,
            number=campaign.last_number,
            at=self.now,
            by=self.by,
            session_id=campaign.session_id if in_session else None,
            fight_key=deed.fight_key,
            kind=deed.kind,
            topic=deed.topic,
            secret=deed.secret,
            undoable=deed.undoable,
            refers_to=deed.refers_to,
            once=deed.once,
            **search_columns(story, deed.cast, deed.narration),
            narration=deed.narration,
            rule_settings=campaign.rule_settings if deed.rules is None else as_stored(deed.rules),
            story_data=as_json(story),
            cast_data=as_json([Name(member.key, member.name) for member in deed.cast]),
            changes_data=as_json(deed.changes),
            action_data=as_json(deed.action),
            progress_data=as_json(deed.progress),
            snapshot=as_json(deed.snapshot),
        )


@contextmanager
def writing(campaign: Campaign, by: str, now: datetime | None = None) -> Iterator[Log]:
    """One transaction. After it commits, open pages are told and `campaign` is up to date."""
    with transaction.atomic():
        locked = Campaign.objects.select_for_update().get(id=campaign.id)
        locked.is_being_written = True
        yield Log(locked, by, now or timezone.now())
        locked.version += 1
        statements.update(Campaign, {name: getattr(locked, name) for name in KEPT_BY_THE_WRITER}, id=locked.id)
        transaction.on_commit(partial(live.announce, locked.id, locked.version))
    for field in Campaign._meta.concrete_fields:
        setattr(campaign, field.attname, getattr(locked, field.attname))


def _is_logged(campaign: Campaign, once: str) -> bool:
    """As `Log.has`, for a view that doesn't hold the lock."""
    return bool(once and statements.ids(Entry, campaign=campaign.id, once=once))


def search_columns(story: Story, cast: Sequence[Named], narration: str) -> dict[str, str]:
    """The columns of an entry that only repeat its others, in a form that a query can match."""
    lines = [story.sentence, *(detail.line for detail in story.details)]
    lines += [(*roll.label, " ", roll.result) for roll in story.rolls]
    # Players may read other words in place of the figures.
    lines = list(dict.fromkeys([*lines, *map(_without_figures, lines)]))
    return {"cast_keys": " ".join(member.key for member in cast), "search_text": searchable(lines, narration)}


def searchable(lines: Iterable[Line], narration: str) -> str:
    """A line for each, so that no phrase is found across two."""
    return folded("\n".join(" ".join(text.split()) for text in (*map(plain, lines), narration)))


def folded(text: str) -> str:
    """Text as search compares it. Entries store it, so a change needs a migration that works theirs out again."""
    return fold(text)


def _without_figures(line: Line) -> Line:
    return tuple(span.instead if isinstance(span, Figure) else span for span in line)


def as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
