"""Game sessions, each with the fights and the entries that make it up."""

from dataclasses import dataclass, field

from django.db.models import OuterRef, Q, QuerySet, Subquery

from campaigns.models import Campaign, Entry, GameSession, Standing
from encounters.history._attendance import Move, Stretch, end_of, moves_in, parties_during
from encounters.history._defeats import defeated_in
from encounters.history.reading import BULKY, Member, Party, begun_fights, entries_of, parties_in, seen_among
from encounters.history.upsets import may_be_retried
from encounters.models import Fight
from encounters.visibility import SeenEntry, Sight
from rulebook.fights import End, Start

SESSIONS = 5  # on a page
MOST_ENTRIES = 1_000
MOST_IN_A_RUN = 4
HIGHLIGHTS = ("note", "advancement")


@dataclass
class Bout:
    """A fight, as far as it went in one session."""

    fight: Fight
    parties: list[Party]
    ending: SeenEntry | None = None
    entries: list[SeenEntry] = field(default_factory=list)
    fated: list[Member] = field(default_factory=list)  # of the whole fight, to tell with its ending

    @property
    def notes(self) -> list[SeenEntry]:
        return [seen for seen in self.entries if seen.topic in HIGHLIGHTS]


@dataclass
class Beat:
    """One stop on the timeline: a fight, an entry worth telling whole, or a run of lesser ones."""

    bout: Bout | None = None
    highlight: SeenEntry | None = None
    run: list[SeenEntry] = field(default_factory=list)

    @property
    def shown(self) -> list[SeenEntry]:
        return self.run[:MOST_IN_A_RUN]

    @property
    def more(self) -> list[SeenEntry]:
        return self.run[MOST_IN_A_RUN:]


@dataclass(frozen=True)
class Chapter:
    session: GameSession
    beats: list[Beat]
    prelude: list[Beat]  # since the session before


@dataclass(frozen=True)
class Timeline:
    latest: list[Beat]  # since the last session
    chapters: list[Chapter]  # newest first
    older: int | None  # the `before` of the next page
    newer: int | None
    is_cut: bool


def timeline_of(sight: Sight, before: int | None = None) -> Timeline:
    campaign = sight.audience.campaign
    sessions = campaign.sessions.order_by("-number")
    if before is not None and not sessions.filter(number__gte=before).exists():
        before = None
    found = list((sessions if before is None else sessions.filter(number__lt=before))[: SESSIONS + 1])
    page, older = found[:SESSIONS], found[SESSIONS - 1].number if len(found) > SESSIONS else None
    marks = Q(fight_key="") | Q(kind__in=[Start.KIND, End.KIND]) | Q(topic__in=HIGHLIGHTS)
    entries = list(_between(sight, older, before).filter(marks).order_by("-number")[:MOST_ENTRIES])
    chapters, latest = _chapters(sight, page, entries[::-1])
    return Timeline(
        latest, chapters, older, None if before is None else before + SESSIONS, len(entries) == MOST_ENTRIES
    )


@dataclass(frozen=True)
class Marks:
    """Entries' keys."""

    retried: set[str]  # the first dice may not have stood
    falls: set[str]  # a hero was defeated


def whole_chapter(sight: Sight, session: GameSession) -> tuple[Chapter, Marks]:
    """With every entry of its fights."""
    chapter, entries = _chapter_with_entries(sight, session)
    game = sight.audience.campaign.game
    marks = Marks(
        retried={entry.key for entry in entries if may_be_retried(entry)},
        falls={entry.key for entry in entries if not sight.party.isdisjoint(defeated_in(game, entry))},
    )
    return chapter, marks


def _chapter_with_entries(sight: Sight, session: GameSession) -> tuple[Chapter, list[Entry]]:
    """The entries include those that were amended, since an amendment holds only the net change."""
    between = _between(sight, session.number, session.number + 1, Standing.AMENDED).order_by("number")
    entries = list(between.defer(None).defer("progress_data", *(name for name in BULKY if name != "changes_data")))
    return _chapters(sight, [session], [entry for entry in entries if entry.standing == Standing.DONE])[0][0], entries


def _between(sight: Sight, first: int | None, before: int | None, *also: Standing) -> QuerySet[Entry]:
    """The entries that stand, in these sessions and in the breaks that led up to them."""
    campaign = sight.audience.campaign
    low = 0 if first is None else _last_entry_before(campaign, first)
    high = campaign.last_number if before is None else _last_entry_before(campaign, before)
    entries = entries_of(sight).filter(number__gt=low, number__lte=high, standing__in=(Standing.DONE, *also))
    return entries.exclude(topic__in=["preparation", "undo"]).defer("progress_data")


def _last_entry_before(campaign: Campaign, session_number: int) -> int:
    last = Subquery(Entry.objects.filter(session=OuterRef("id")).order_by("-number").values("number")[:1])
    earlier = campaign.sessions.filter(number__lt=session_number).annotate(last=last).filter(last__isnull=False)
    return earlier.order_by("-number").values_list("last", flat=True).first() or 0


@dataclass(frozen=True)
class _Record:
    """A fight, with all who took part in it."""

    fight: Fight
    parties: list[Party]
    moves: list[Move]

    def was_over_before(self, number: int) -> bool:
        end = end_of(self.moves)
        return end is not None and end < number

    def bout(self, entries: list[SeenEntry], numbers: dict[str, int]) -> Bout:
        stretch = Stretch(entries[0].session_id, numbers[entries[0].key], numbers[entries[-1].key])
        ending = next((seen for seen in entries if seen.kind == End.KIND), None)
        fated = [member for party in self.parties for member in party.members if member.fate]
        return Bout(self.fight, parties_during(stretch, self.parties, self.moves), ending, entries, fated)


def _chapters(sight: Sight, sessions: list[GameSession], entries: list[Entry]) -> tuple[list[Chapter], list[Beat]]:
    numbers = {entry.key: entry.number for entry in entries}
    seen_entries = list(seen_among(sight, entries))
    fights = {each.key: each for each in begun_fights(sight).filter(key__in={seen.fight_key for seen in seen_entries})}
    parties, moves = parties_in(sight, fights.values()), moves_in(sight.audience.campaign, list(fights))
    records = {key: _Record(fight, parties[key], moves[key]) for key, fight in fights.items()}
    during: dict[int, list[SeenEntry]] = {}
    preludes: dict[int, list[SeenEntry]] = {}
    waiting: list[SeenEntry] = []
    for seen in seen_entries:
        if seen.session_id is None:
            waiting.append(seen)
            continue
        during.setdefault(seen.session_id, []).append(seen)
        preludes.setdefault(seen.session_id, []).extend(waiting)
        waiting = []
    chapters = [
        Chapter(session, *(_beats(group.get(session.id, []), records, numbers) for group in (during, preludes)))
        for session in sessions
    ]
    return chapters, _beats(waiting, records, numbers)


def _beats(entries: list[SeenEntry], records: dict[str, _Record], numbers: dict[str, int]) -> list[Beat]:
    beats: list[Beat] = []
    fought: dict[str, list[SeenEntry]] = {}
    bout_beats: dict[str, Beat] = {}
    for seen in entries:
        record = records.get(seen.fight_key)
        if seen.fight_key in fought:
            fought[seen.fight_key].append(seen)
        elif record and not record.was_over_before(numbers[seen.key]):
            fought[seen.fight_key], bout_beats[seen.fight_key] = [seen], Beat()
            beats.append(bout_beats[seen.fight_key])
        elif seen.fight_key and not (record and seen.topic in HIGHLIGHTS):
            continue  # a note on a fight that is still being prepared, or a secret lifted from one that is over
        elif seen.topic in HIGHLIGHTS:
            beats.append(Beat(highlight=seen))
        elif beats and beats[-1].run:
            beats[-1].run.append(seen)
        else:
            beats.append(Beat(run=[seen]))
    for key, beat in bout_beats.items():
        beat.bout = records[key].bout(fought[key], numbers)
    return beats
