"""A game session in brief, as passages that become a page or Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import tzinfo
from enum import StrEnum

from django.utils.dateformat import format as format_date

from campaigns.models import GameSession
from encounters.history.timeline import HIGHLIGHTS, Beat, Bout, Marks, whole_chapter
from encounters.history.upsets import turning_points
from encounters.visibility import SeenEntry, Sight
from rulebook.fights import End
from rulebook.lines import listed, plain

_AFTERWARDS = "Afterwards"


class Style(StrEnum):
    TITLE = "title"
    DATELINE = "dateline"
    HEADING = "heading"
    TEXT = "text"
    QUOTE = "quote"
    POINT = "point"


@dataclass(frozen=True)
class Passage:
    style: Style
    text: str  # plain: whoever writes it out escapes it


def recap_of(sight: Sight, session: GameSession, zone: tzinfo) -> list[Passage]:
    chapter, marks = whole_chapter(sight, session)
    day = format_date(session.started.astimezone(zone), "j F Y")
    passages = [
        Passage(Style.TITLE, f"Session {session.number}: {session.title}" if session.title else str(session)),
        Passage(Style.DATELINE, f"{sight.audience.campaign.name}, {day}"),
        *[Passage(Style.TEXT, session.notes)] * bool(session.notes.strip()),
    ]
    for beat in (*chapter.prelude, *chapter.beats):
        told = list(_beat(beat, marks))
        if told and not beat.bout and _is_in_fight(passages):
            passages.append(Passage(Style.HEADING, _AFTERWARDS))
        passages += told
    return passages


def _is_in_fight(passages: list[Passage]) -> bool:
    headings = [passage.text for passage in passages if passage.style is Style.HEADING]
    return bool(headings) and headings[-1] != _AFTERWARDS


def _beat(beat: Beat, marks: Marks) -> Iterator[Passage]:
    if beat.bout:
        yield from _bout(beat.bout, marks)
    elif beat.highlight:
        yield _highlight(beat.highlight)
    else:
        yield from _moments(beat.run, marks)


def _bout(bout: Bout, marks: Marks) -> Iterator[Passage]:
    yield Passage(Style.HEADING, bout.fight.name)
    if sides := [plain(listed(*(member.name for member in party.members))) for party in bout.parties]:
        yield Passage(Style.TEXT, " against ".join(sides) + ".")
    yield from _moments(bout.entries, marks)
    if bout.ending is None:
        yield Passage(Style.TEXT, "The fight was not over yet.")
        return
    yield Passage(Style.TEXT, plain(bout.ending.sentence))
    for member in bout.fated:
        yield Passage(Style.POINT, f"{member.name}: {member.fate}")


def _highlight(seen: SeenEntry) -> Passage:
    return Passage(Style.POINT, plain(seen.sentence)) if seen.sentence else Passage(Style.QUOTE, seen.narration)


def _moments(entries: list[SeenEntry], marks: Marks) -> Iterator[Passage]:
    """Story notes, turning points and heroes' defeats, in the order that they happened."""
    remarks = {upset.seen.key: upset.remark for upset in turning_points(entries, marks.retried)}
    for seen in entries:
        if seen.topic in HIGHLIGHTS:
            yield _highlight(seen)
        elif seen.key in remarks or (seen.key in marks.falls and seen.kind != End.KIND):
            parts = (plain(seen.sentence), seen.narration and f"“{seen.narration}”", remarks.get(seen.key))
            yield Passage(Style.POINT, " ".join(filter(None, parts)))
