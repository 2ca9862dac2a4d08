"""Bringing one channel up to date, a request at a time, and never under a campaign's lock."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import zip_longest

from django.db import Error, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.keys import new_key
from campaigns.log import writing
from campaigns.models._remote import DiscordLink, DiscordPost
from encounters._discord import outbox, webhook
from encounters._discord.wording import Wording

LEASE = timedelta(seconds=60)  # longer than any one request. After it, a killed process's work passes to another
LONGEST_RETRY = 60  # seconds
QUIET_FAILURES = 1  # a blip isn't worth the GM's attention
LONG_LIMIT = 30  # seconds; nor is a shorter rate limit
KEPT = "Posts are kept in order, and will follow."

logger = logging.getLogger(__name__)


def in_use() -> QuerySet[DiscordLink]:
    return DiscordLink.objects.exclude(webhook="").filter(campaign__ready=True)


def with_work() -> list[int]:
    waiting = DiscordPost.objects.filter(link=OuterRef("pk"), due__isnull=False)
    behind = ~Q(last_version=F("campaign__version")) | Q(Exists(waiting))
    return list(in_use().filter(behind, not_before__lte=timezone.now()).values_list("id", flat=True))


def catch_up(link_id: int, is_stopping: Callable[[], bool] = lambda: False) -> None:
    """Does all that is due, unless another process is at it."""
    holder, now = new_key(), timezone.now()
    if not DiscordLink.objects.filter(id=link_id, not_before__lte=now).update(holder=holder, not_before=now + LEASE):
        return
    held, resume = in_use().filter(id=link_id, holder=holder), None
    try:
        while not (resume or is_stopping()) and (link := held.select_related("campaign").first()):
            resume = _step(link)
    finally:
        DiscordLink.objects.filter(id=link_id, holder=holder).update(holder="", not_before=resume or timezone.now())


def _step(link: DiscordLink) -> datetime | None:
    """Returns when to come back, or None if there is more to do at once."""
    wording, now = Wording(link), timezone.now()
    if link.last_version != link.campaign.version:
        outbox.collect(wording, now)
    post = link.posts.exclude(due=None).order_by("id").first()
    if post is None or (post.due and post.due > now):
        return post.due if post else now
    try:
        wait = _deliver(link, post, _messages(wording, post))
    except webhook.Limited as limit:
        wait = limit.wait
        if wait > LONG_LIMIT:
            report(link, f"{limit} {KEPT}", failures=link.failures + 1)
    except webhook.Unavailable as outage:
        wait = min(2 ** min(link.failures + 1, 10), LONGEST_RETRY)
        problem = f"{outage} {KEPT}" if link.failures >= QUIET_FAILURES else link.problem
        report(link, problem, failures=link.failures + 1)
    except webhook.Refused as refusal:
        wait = 0
        _record(link, post, is_done=True)
        report(link, str(refusal))
    except webhook.Deleted as deletion:
        wait = 0
        report(link, str(deletion), webhook="")
    else:
        if link.failures:
            report(link, "")
    return timezone.now() + timedelta(seconds=wait) if wait else None


def _messages(wording: Wording, post: DiscordPost) -> list[webhook.Message]:
    """One that can't be written must not hold up all those behind it for ever."""
    try:
        return wording.messages(post)
    except Error:
        raise
    except Exception as error:
        logger.exception("A post for Discord couldn't be written")
        raise webhook.Refused("A post for Discord couldn't be written. The server's console says why.") from error


def _deliver(link: DiscordLink, post: DiscordPost, messages: list[webhook.Message]) -> float:
    """Makes the first change that the channel lacks. Returns the seconds to wait before another."""
    wanted = [message.digest for message in messages]
    differing = [at for at, (new, old) in enumerate(zip_longest(wanted, post.sent)) if not old or old[1] != new]
    wait = 0.0
    if differing:
        at = differing[-1] if len(post.sent) > len(wanted) else differing[0]
        message = messages[at] if at < len(messages) else None
        message_id = post.sent[at][0] if at < len(post.sent) else ""
        if message_id or at == len(post.sent):  # or else someone has deleted it, and it stays deleted
            receipt = webhook.send(link.webhook, message, message_id)
            message_id, wait = receipt.message_id, receipt.wait
        post.sent[at : at + 1] = [[message_id, message.digest]] if message else []
    _record(link, post, is_done=len(differing) <= 1)
    return wait


@transaction.atomic
def _record(link: DiscordLink, post: DiscordPost, is_done: bool) -> None:
    is_turn, row = post.kind == DiscordPost.Kind.TURN, link.posts.filter(id=post.id)
    last_turn = post.about if is_turn and post.sent else link.last_turn
    DiscordLink.objects.filter(id=link.id, holder=link.holder).update(
        not_before=timezone.now() + LEASE, last_turn=last_turn
    )
    if is_done and (is_turn or not post.sent):
        row.delete()
    else:
        row.update(sent=post.sent, due=None if is_done else post.due)


def report(link: DiscordLink, problem: str, failures: int = 0, **changes: str) -> None:
    """Open pages are told only when there is something new to say."""
    row = DiscordLink.objects.filter(id=link.id)
    if problem == link.problem and not changes:
        row.update(failures=failures)
        return
    with writing(link.campaign, ""):
        row.update(problem=problem, is_problem_seen=False, failures=failures, **changes)
