"""Finding what a campaign has to tell its channel. Play writes nothing for this: the log is read afterwards."""

import hashlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Max

from campaigns import memory
from campaigns.models._remote import DiscordLink, DiscordPost
from encounters._discord.wording import Wording

Kind = DiscordPost.Kind

WAIT = timedelta(seconds=5)  # for second thoughts
# How many of the newest posts follow a change that has no entry of its own, such as hiding a foe.
RECHECKED = {Kind.ENTRY: 50, Kind.HANDOUT: 50, Kind.RECAP: 1}
_READ = ("last_version", "last_number", "last_shown", "last_session", "stamp")


def start_from_now(link: DiscordLink, now: datetime) -> None:
    """So that a new channel isn't sent the campaign's past."""
    campaign = link.campaign
    link.last_number, link.last_shown, link.not_before = campaign.last_number, now, now
    link.last_session = campaign.sessions.filter(ended__isnull=False).aggregate(last=Max("number"))["last"] or 0


def collect(wording: Wording, now: datetime) -> None:
    """For the link's holder. Posts go out in the order of their ids."""
    link, campaign = wording.link, wording.campaign
    news = sorted([*_entries(wording), *_handouts(link), *_recaps(link, now)], key=lambda each: each[0])
    stamp = memory.recall(campaign, memory.Steady("discord stamp"), partial(_stamp, wording))
    outdated = list(_outdated(wording)) if stamp != link.stamp else []
    turn, _ = wording.turn
    link.last_version, link.last_number, link.stamp = campaign.version, campaign.last_number, stamp
    read = {name: getattr(link, name) for name in _READ}
    with transaction.atomic():
        if not DiscordLink.objects.filter(id=link.id, holder=link.holder).update(**read):
            return
        link.posts.filter(id__in=outdated, due=None).update(due=now)
        for at, kind, about in news:
            # A handout that was taken down and is shown again is posted again.
            waiting = link.posts.exclude(due=None) if kind == Kind.HANDOUT else link.posts
            if not waiting.filter(kind=kind, about=about).update(due=at + WAIT):
                link.posts.create(kind=kind, about=about, due=at + WAIT)
        link.posts.filter(kind=Kind.TURN).exclude(about=turn).delete()
        if turn and turn != link.last_turn:
            due = (news[-1][0] if news else now) + WAIT
            link.posts.get_or_create(kind=Kind.TURN, about=turn, defaults={"due": due})


_News = Iterator[tuple[datetime, Kind, str]]


def _entries(wording: Wording) -> _News:
    """Each is judged again when its turn comes, so one that is hidden by then stays out."""
    new = wording.entries.filter(number__gt=wording.link.last_number, number__lte=wording.campaign.last_number)
    for entry in new.exclude(topic="preparation").order_by("number"):
        if entry.refers_to is not None or wording.sight.entry(entry):
            yield entry.at, Kind.ENTRY, str(wording.first_version(entry).number)


def _handouts(link: DiscordLink) -> _News:
    shown = link.campaign.handouts.filter(shown__gt=link.last_shown).order_by("shown")
    for key, at in shown.values_list("key", "shown"):
        assert at
        link.last_shown = at
        yield at, Kind.HANDOUT, key


def _recaps(link: DiscordLink, now: datetime) -> _News:
    ended = link.campaign.sessions.filter(number__gt=link.last_session, ended__isnull=False).order_by("number")
    for number, at in ended.values_list("number", "ended"):
        link.last_session = number
        yield at or now, Kind.RECAP, str(number)


def _stamp(wording: Wording) -> str:
    campaign, sight = wording.campaign, wording.sight
    handouts = campaign.handouts.exclude(shown=None).order_by("id").values_list("key", "title", "text", "picture")
    recaps = campaign.sessions.exclude(ended=None).order_by("-number").values_list("title", "notes", "recap")[:1]
    seen = (sorted(sight.hidden), sight.aliases, sight._renumbered, campaign.players_see_numbers, *handouts, *recaps)
    return hashlib.sha256(repr(seen).encode()).hexdigest()


def _outdated(wording: Wording) -> Iterator[int]:
    for kind, count in RECHECKED.items():
        for post in wording.link.posts.filter(kind=kind, due=None).order_by("-id")[:count]:
            if [message.digest for message in wording.messages(post)] != [digest for _, digest in post.sent]:
                yield post.id
