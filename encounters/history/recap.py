"""A game session as a story, in passages that become a page or Markdown."""

from collections.abc import Iterator
from datetime import tzinfo

from django.utils.dateformat import format as format_date

from campaigns.models import GameSession
from encounters.history._exploits import Exploits
from encounters.history._honours import honours
from encounters.history._passages import Passage as Passage
from encounters.history._passages import Style as Style
from encounters.history._passages import from_editable
from encounters.history._telling import Teller
from encounters.history.timeline import Beat, _chapter_with_entries
from encounters.visibility import Sight

_INTERLUDES = ("Afterwards", "Later", "Later still", "And then")


def recap_of(sight: Sight, session: GameSession, zone: tzinfo) -> list[Passage]:
    """The GM's own version, if there is one. With the secrets, it is always told from the log."""
    day = format_date(session.started.astimezone(zone), "j F Y")
    is_edited = session.recap and not sight.audience.is_gm
    return [
        Passage(Style.TITLE, f"Session {session.number}: {session.title}" if session.title else str(session)),
        Passage(Style.DATELINE, f"{sight.audience.campaign.name}, {day}"),
        *(from_editable(session.recap) if is_edited else _from_the_log(sight, session)),
    ]


def _from_the_log(sight: Sight, session: GameSession) -> list[Passage]:
    chapter, entries = _chapter_with_entries(sight, session)
    teller = Teller(Exploits(sight, entries))
    passages = [Passage(Style.TEXT, session.notes)] * bool(session.notes.strip())
    beats, is_in_fight = (*chapter.prelude, *chapter.beats), False
    for beat in beats:
        told = list(_beat(beat, teller))
        if told and is_in_fight and not beat.bout:
            passages.append(Passage(Style.HEADING, teller.phrases.next(_INTERLUDES)))
        is_in_fight = bool(beat.bout) if told else is_in_fight
        passages += told
    played = [seen for beat in beats for seen in (beat.bout.entries if beat.bout else beat.run)]
    if earned := [Passage(Style.POINT, honour) for honour in honours(teller.exploits, played)]:
        passages += [Passage(Style.HEADING, "Honours"), *earned]
    return passages


def _beat(beat: Beat, teller: Teller) -> Iterator[Passage]:
    if beat.bout:
        yield from teller.bout(beat.bout)
    elif beat.highlight:
        yield teller.highlight(beat.highlight)
    else:
        yield from teller.moments(beat.run)
