"""A character's story: fights, defeats, advancement and resources spent."""

from dataclasses import dataclass

from encounters._reserves import who_fought
from encounters.history.dice_report import Fortunes
from encounters.history.reading import Member, Party, begun_fights, entries_of, parties_in, seen_among
from encounters.history.tally import Luck, tally_of
from encounters.models import Fight
from encounters.visibility import SeenEntry, Sight
from rulebook._text import natural_order
from rulebook.lines import Name

MOST = 20  # of each list; the log has the rest


@dataclass(frozen=True)
class Outing:
    fight: Fight
    own: Member
    opponents: list[Member]


@dataclass(frozen=True)
class Biography:
    """Its lists are newest first."""

    who: Name
    fight_count: int
    outings: list[Outing]
    defeat_count: int
    defeats: list[SeenEntry]
    advance_count: int
    advances: list[SeenEntry]
    spent: list[tuple[str, int]]
    fortunes: Fortunes


def biography_of(sight: Sight, who: Name) -> Biography:
    tally = tally_of(sight)
    defeats, advances = (sorted(each.get(who.key, []), reverse=True) for each in (tally.defeats, tally.advances))
    fights = begun_fights(sight).filter(
        id__in=who_fought(sight.audience.campaign).filter(key=who.key).values("fight_id")
    )
    newest = list(fights.order_by("-id")[:MOST])
    parties = parties_in(sight, newest)
    return Biography(
        who=who,
        fight_count=fights.count(),
        outings=[_outing(fight, parties[fight.key], who.key) for fight in newest],
        defeat_count=len(defeats),
        defeats=_newest(sight, defeats),
        advance_count=len(advances),
        advances=_newest(sight, advances),
        spent=sorted(tally.spent.get(who.key, {}).items(), key=lambda spent: natural_order(spent[0])),
        fortunes=Fortunes(who.key, who.text, tally.luck.get(who.key, Luck())),
    )


def _outing(fight: Fight, parties: list[Party], key: str) -> Outing:
    members = [member for party in parties for member in party.members]
    own = next(member for member in members if member.key == key)
    return Outing(fight, own, [member for member in members if member.side != own.side])


def _newest(sight: Sight, numbers: list[int]) -> list[SeenEntry]:
    return list(seen_among(sight, entries_of(sight).filter(number__in=numbers[:MOST]).order_by("-number")))
