"""The log, the fights and the characters, as one audience may read them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from django.db.models import QuerySet

from campaigns.audience import Audience, Role
from campaigns.models import Entry
from characters.models import Character
from encounters._reserves import who_fought
from encounters.models import Fight
from encounters.visibility import SeenEntry, Sight, sight_of
from rulebook.dice import Thrown, as_thrown
from rulebook.lines import Name, plain
from rulebook.table import HEROES, Presence, Shelf, Status

BULKY = ("snapshot", "search_text", "changes_data", "action_data", "rule_settings")


class Telling(Protocol):
    """Whose a roll is, and whether it gives away their numbers."""

    @property
    def who(self) -> str: ...
    @property
    def telling(self) -> bool: ...


@dataclass(frozen=True)
class Member:
    """Someone who took part in a fight."""

    key: str
    name: str
    side: str
    fate: str
    left: bool


@dataclass(frozen=True)
class Party:
    side: str
    members: list[Member]


def players_sight(audience: Audience) -> Sight:
    """What anyone at the table may see."""
    return sight_of(replace(audience, role=Role.SPECTATOR, heroes=frozenset()) if audience.is_gm else audience)


def entries_of(sight: Sight) -> QuerySet[Entry]:
    """Candidates only: `Sight.entry` has the last word on each."""
    entries = sight.audience.campaign.entries.defer(*BULKY)
    return entries if sight.audience.is_gm else entries.filter(secret=False)


def seen_among(sight: Sight, entries: Iterable[Entry]) -> Iterator[SeenEntry]:
    return (seen for entry in entries if (seen := sight.entry(entry)))


def begun_fights(sight: Sight) -> QuerySet[Fight]:
    return sight.audience.campaign.fights.exclude(status=Status.PREPARED).only("key", "name", "status", "campaign_id")


def known_characters(sight: Sight) -> QuerySet[Character]:
    """Players know the party, and the foes that they have met. Leave out `sight.hidden` as well."""
    characters = sight.audience.campaign.characters.only("key", "name", "shelf", "campaign_id")
    if sight.audience.is_gm:
        return characters
    met = who_fought(sight.audience.campaign).values("character_id")
    return characters.filter(shelf=Shelf.PARTY) | characters.filter(id__in=met)


def find_character(sight: Sight, key: str) -> Name | None:
    character = None if key in sight.hidden else known_characters(sight).filter(key=key).first()
    return Name(key, name_of(sight, key, character.name)) if character else None


def only_gm(sight: Sight) -> str | None:
    """The account that pages call “the GM”. Where there are several, each goes by name."""
    accounts = list(sight.audience.campaign.gms.values_list("username", flat=True)[:2])
    return accounts[0] if len(accounts) == 1 else None


def name_of(sight: Sight, key: str, name: str) -> str:
    return plain(sight.line((Name(key, name),)))


def parties_in(sight: Sight, fights: Iterable[Fight]) -> dict[str, list[Party]]:
    """By the fight's key, with the heroes' side first."""
    keys = {fight.id: fight.key for fight in fights}
    sides: dict[str, dict[str, list[Member]]] = {key: {HEROES: []} for key in keys.values()}
    rows = who_fought(sight.audience.campaign).filter(fight_id__in=list(keys)).order_by("id")
    for fight_id, key, name, presence, play in rows.values_list(
        "fight_id", "key", "character__name", "presence", "play"
    ):
        if key not in sight.hidden:
            member = Member(key, name_of(sight, key, name), play["side"], play["fate"], presence != Presence.IN)
            sides[keys[fight_id]].setdefault(member.side, []).append(member)
    return {key: [Party(side, members) for side, members in found.items() if members] for key, found in sides.items()}


def throws_seen(sight: Sight, entry: Entry) -> list[Thrown]:
    """Of an entry that may be seen."""
    return open_throws(sight, entry.story.rolls, entry.progress.thrown.values())


def open_throws(sight: Sight, rolls: Sequence[Telling], throws: Iterable[Thrown]) -> list[Thrown]:
    """How many faces a veiled foe threw can give away the size of its pool."""

    def is_open(who: str) -> bool:
        return sight.sees_numbers([who]) or {roll.telling for roll in rolls if roll.who == who} == {False}

    return [thrown for thrown in throws if thrown.who not in sight.hidden and is_open(thrown.who)]


def faces_in_words(seen: SeenEntry, throws: Iterable[Thrown]) -> str:
    """Every face, even those that a re-roll replaced."""
    names = {member.key: member.text for member in seen.cast}

    def written(thrown: Thrown) -> str:
        total = [] if thrown.total is None else [f"total {thrown.total}"]
        faces = " ".join([*map(str, thrown.faces), *total])
        return f"{names.get(thrown.who, 'GM')}, d{thrown.sides}{' typed' * thrown.typed}: {faces}"

    return "; ".join(written(thrown) for thrown in as_thrown(throws) if thrown.faces or thrown.total is not None)
