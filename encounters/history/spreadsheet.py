"""The log as CSV."""

import csv
import io
from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import tzinfo
from itertools import islice

from asgiref.sync import sync_to_async

from campaigns._isolating import isolated
from campaigns.cells import as_text
from encounters.history.reading import only_gm
from encounters.history.search import BATCH, GM_TOPICS, Filters, Found, matches
from encounters.visibility import Sight
from rulebook.lines import plain
from rulebook.story import Roll

COLUMNS = (
    *("Time", "Session", "Fight", "Kind", "By", "Characters", "What happened", "Narration"),
    *("Faces", "Details", "Chance", "Standing", "Secret", "Rolls"),
)
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accents


def csv_chunks(sight: Sight, filters: Filters, zone: tzinfo) -> Iterator[str]:
    """Oldest first. Each chunk takes one short read."""
    campaign = sight.audience.campaign
    sessions: dict[int | None, int] = dict(campaign.sessions.values_list("id", "number"))
    fights = dict(campaign.fights.values_list("key", "name"))
    gm = only_gm(sight)
    yield _BYTE_ORDER_MARK + _written([COLUMNS])
    found = matches(sight, filters, oldest_first=True)
    while batch := list(islice(found, BATCH)):
        yield _written(_row(item, sessions, fights, gm, zone) for item in batch)


async def one_at_a_time(chunks: Iterator[str]) -> AsyncIterator[str]:
    """Under ASGI, Django would read a plain iterator to its end before it sent anything."""

    def following() -> str | None:
        return next(chunks, None)

    while (chunk := await sync_to_async(following)()) is not None:
        yield chunk


def _row(
    item: Found, sessions: dict[int | None, int], fights: dict[str, str], gm: str | None, zone: tzinfo
) -> tuple[str, ...]:
    seen = item.seen
    return (
        seen.at.astimezone(zone).isoformat(" ", "seconds"),
        str(sessions.get(seen.session_id, "")),
        fights.get(seen.fight_key, ""),
        GM_TOPICS.get(seen.topic, seen.topic),
        "the GM" if seen.by == gm else seen.by,
        isolated(", ".join(member.text for member in seen.cast)),
        isolated(plain(seen.sentence)),
        seen.narration,
        isolated(item.faces),
        isolated("\n".join(map(plain, seen.details))),
        "" if seen.chance is None else f"{seen.chance:.4f}",
        seen.standing,
        "yes" if seen.secret else "",
        isolated("\n".join(filter(None, map(_in_words, seen.rolls)))),
    )


def _in_words(roll: Roll) -> str:
    return ": ".join(filter(None, (plain(roll.label), roll.result)))


def _written(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(as_text, row) for row in rows)
    return text.getvalue()
