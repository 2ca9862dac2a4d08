"""What an audience may see. Every page, search and download gets its data through `sight_of`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

import msgspec
from django.db.models import Q, QuerySet

from campaigns import memory
from campaigns.audience import Audience
from campaigns.models import Campaign, Entry, Standing
from encounters._namesakes import renumbered
from encounters._reserves import OUT_OF_SIGHT, withdrawn
from encounters.models import Combatant
from rulebook.controls import Panel
from rulebook.lines import Figure, Line, Name, Span
from rulebook.story import Detail, Roll, Trial
from rulebook.table import AnyTable, Presence, Shelf, Status, Table
from rulebook.viewer import Viewer

SOMEONE = "Someone"


@dataclass(frozen=True)
class SeenEntry:
    key: str
    at: datetime
    by: str
    kind: str
    topic: str
    standing: str
    secret: bool
    fight_key: str
    session_id: int | None
    sentence: Line
    narration: str
    rolls: tuple[Roll, ...]
    details: tuple[Line, ...]
    trials: tuple[Trial, ...]
    folded: bool
    cast: tuple[Name, ...]
    heroes: frozenset[str]
    remarks: tuple[Line, ...] = ()  # those of the details that are about nobody's numbers, and so aren't arithmetic

    def __hash__(self) -> int:
        return hash(self.key)  # quicker than by every field, and few sightings share one

    @property
    def is_closed(self) -> bool:
        return self.folded or self.standing != Standing.DONE

    @property
    def chance(self) -> float | None:
        """Of the entry's first roll, the one that its sentence is about. A folded heap of rolls has none."""
        return self.trials[0].chance if len(self.trials) == 1 or (self.trials and not self.folded) else None


@dataclass(frozen=True)
class Sight:
    """Secrets are judged as they stand now, so hiding a foe hides its past too, and revealing it reveals that."""

    audience: Audience
    hidden: frozenset[str] = frozenset()
    aliases: tuple[tuple[str, str], ...] = ()
    _renumbered: tuple[tuple[str, str], ...] = ()  # names that would betray a namesake, and what is shown instead

    @cached_property
    def party(self) -> frozenset[str]:
        return memory.recall(self.audience.campaign, memory.Steady("party"), lambda: _party(self.audience.campaign))

    @cached_property
    def _masks(self) -> dict[str, str]:
        return dict(self.aliases) | dict.fromkeys(self.hidden, SOMEONE)

    @cached_property
    def _names(self) -> dict[str, str]:
        return dict(self._renumbered) | self._masks

    def sees_numbers(self, keys: Iterable[str]) -> bool:
        if self.audience.is_gm:
            return True
        if self.audience.campaign.players_see_numbers:
            return self._masks.keys().isdisjoint(keys)
        return all(key in self.party for key in keys if key)

    def viewer(self, table: AnyTable, attended: frozenset[str] = frozenset()) -> Viewer:
        if self.audience.is_gm:
            return Viewer(attended=attended)
        campaign = self.audience.campaign
        mine, paused = self._playable(table) if campaign.players_roll else (frozenset(), frozenset())
        return Viewer(
            gm=False,
            mine=mine,
            # A hidden foe is missing from their table, but a logged roll may still be aimed at it.
            veiled=self.hidden.union(key for key in table.sheets if not self.sees_numbers([key])),
            odds=campaign.players_see_odds,
            _paused=paused,
        )

    def table(self, table: AnyTable, keep: Collection[str] = ()) -> AnyTable:
        """Without hidden foes, and with aliases for names. Hidden ones in `keep` stay, nameless."""
        if self.audience.is_gm:
            return table
        sheets = {
            key: msgspec.structs.replace(sheet, name=self._names[key]) if key in self._names else sheet
            for key, sheet in table.sheets.items()
            if key in keep or key not in self.hidden
        }
        fighters = {key: fighter for key, fighter in table.fighters.items() if key in sheets}
        return Table(table.rules, sheets, fighters, table.fight, table.party)

    def line(self, line: Line) -> Line:
        return line if self.audience.is_gm else tuple(self._span(span) for span in line)

    def panel(self, panel: Panel) -> Panel:
        headline = tuple(map(self.line, panel.headline))
        return msgspec.structs.replace(panel, headline=headline, rolls=self._rolls(panel.rolls))

    def entry(self, entry: Entry) -> SeenEntry | None:
        story, keys = entry.story, [member.key for member in entry.cast]
        seen = SeenEntry(
            *(entry.key, entry.at, entry.by, entry.kind, entry.topic, entry.standing, entry.secret),
            *(entry.fight_key, entry.session_id, story.sentence, entry.narration),
            rolls=tuple(story.rolls),
            details=tuple(detail.line for detail in story.details),
            trials=tuple(story.trials),
            folded=story.folded,
            cast=tuple(entry.cast),
            heroes=self.party.intersection(keys),
            remarks=tuple(detail.line for detail in story.details if detail.about == ()),
        )
        if self.audience.is_gm:
            return seen
        # What a hidden foe does is told only if it touches a hero.
        if entry.secret or (not self.hidden.isdisjoint(keys) and not seen.heroes and entry.topic != "fight"):
            return None
        if entry.topic == "fight" and self._names_hidden(story.sentence):
            return None
        with_odds = self.audience.campaign.players_see_odds and self.sees_numbers(keys)
        return replace(
            seen,
            sentence=self.line(story.sentence),
            rolls=self._rolls(story.rolls),
            details=tuple(self.line(detail.line) for detail in story.details if self._shows(detail, keys)),
            remarks=tuple(self.line(remark) for remark in seen.remarks if not self._names_hidden(remark)),
            trials=seen.trials if with_odds else (),
            cast=tuple(Name(m.key, self._names.get(m.key, m.text)) for m in entry.cast if m.key not in self.hidden),
        )

    def newest(self, entries: QuerySet[Entry], count: int) -> list[tuple[Entry, SeenEntry]]:
        """Counted after the unseen are dropped, since a log that came up short would betray them."""
        entries = entries.defer("snapshot", "search_text", "changes_data").order_by("-number")
        entries = rest = entries if self.audience.is_gm else entries.filter(secret=False)
        found: list[tuple[Entry, SeenEntry]] = []
        while True:
            batch = list(rest[:count])
            found += [(entry, seen) for entry in batch if (seen := self.entry(entry))]
            if len(found) >= count or len(batch) < count:
                return found[:count]
            rest = entries.filter(number__lt=batch[-1].number)

    def _playable(self, table: AnyTable) -> tuple[frozenset[str], frozenset[str]]:
        """The heroes who can act here, and those of them whose fight is paused.

        A hero who is in the running fight acts there. From their sheet, a reload or a cure would cost no time.
        """
        heroes = self.audience.heroes
        if table.fight or not heroes:
            return heroes, frozenset()
        fighting = Combatant.objects.filter(
            fight__campaign=self.audience.campaign,
            fight__status__in=(Status.RUNNING, Status.PAUSED),
            presence=Presence.IN,
        ).values_list("key", "fight__status")
        here = heroes.difference(key for key, status in fighting if status == Status.RUNNING)
        return here, here.intersection(key for key, _ in fighting)

    def _span(self, span: Span) -> Span:
        if isinstance(span, Name) and span.key in self._names:
            return Name("" if span.key in self.hidden else span.key, self._names[span.key])
        if isinstance(span, Figure) and not self.sees_numbers(span.about):
            return span.instead
        return span

    def _rolls(self, rolls: Iterable[Roll]) -> tuple[Roll, ...]:
        return tuple(
            msgspec.structs.replace(roll, label=self.line(roll.label))
            for roll in rolls
            if roll.who not in self.hidden and (not roll.telling or self.sees_numbers([roll.who]))
        )

    def _shows(self, detail: Detail, cast: list[str]) -> bool:
        return self.sees_numbers(cast if detail.about is None else detail.about) and not self._names_hidden(detail.line)

    def _names_hidden(self, line: Line) -> bool:
        return any(isinstance(span, Name) and span.key in self.hidden for span in line)


def sight_of(audience: Audience) -> Sight:
    if audience.is_gm:
        return Sight(audience)
    return Sight(audience, *memory.recall(audience.campaign, memory.Steady("masks"), lambda: _masks(audience.campaign)))


def _party(campaign: Campaign) -> frozenset[str]:
    return frozenset(campaign.characters.filter(shelf=Shelf.PARTY).values_list("key", flat=True))


_Names = tuple[tuple[str, str], ...]


def _masks(campaign: Campaign) -> tuple[frozenset[str], _Names, _Names]:
    """Who is hidden, who has which alias, and who is renumbered."""
    foes = Combatant.objects.filter(fight__campaign=campaign).exclude(character__shelf=Shelf.PARTY)
    yet_to_come = Q(presence__in=OUT_OF_SIGHT) & ~Q(id__in=withdrawn(campaign))
    # A hero who was moved to the bestiary still has rows in fights that they never came to, and is no stranger.
    unmet = Q(hidden=True) | ((yet_to_come | Q(fight__status=Status.PREPARED)) & ~Q(character__shelf=Shelf.BESTIARY))
    with_secrets = foes.filter(fight_id__in=foes.filter(unmet | ~Q(alias="")).values("fight_id")).annotate(unmet=unmet)
    rows = sorted(with_secrets.values_list("key", "alias", "unmet", "fight_id", "presence", "character__name"))
    hidden = frozenset(key for key, _, is_hidden, *_ in rows if is_hidden)
    aliases = {key: alias for key, alias, *_ in rows if alias}
    names: dict[int, dict[str, str]] = {}
    for key, _, _, fight_id, presence, name in rows:
        if presence != Presence.ABSENT:
            names.setdefault(fight_id, {})[key] = name
    concealed = hidden.union(aliases)
    shown = (pair for in_fight in names.values() for pair in renumbered(in_fight, concealed).items())
    return hidden, tuple(aliases.items()), tuple(shown)
