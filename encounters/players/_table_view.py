"""What the table view shows a room: the last result, whose turn it is, and how everyone stands."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils import timezone
from msgspec import Struct

from campaigns import sessions
from campaigns.audience import Audience
from campaigns.models import Entry, Standing
from encounters._pictures_seen import Pictures, pictures_for
from encounters.play.holds import open_questions
from encounters.stage.building import Stage
from encounters.stage.cards import Side
from encounters.stage.recent_log import newest_seen
from encounters.visibility import SeenEntry, Sight, sight_of
from rulebook.lines import Name, listed, plain
from rulebook.story import Roll

MOST_FACES, MOST_ROLLS, MOST_NEXT, EARLIER = 6, 12, 5, 2
CROWD = 8  # more than fit in one file down the side of the screen
RESULTS = ("roll", "recovery", "advancement", "fight", "other", "note")  # the rest is housekeeping


class Figure(Struct, frozen=True):
    name: str
    face: str  # HTML
    is_hero: bool
    has_fallen: bool = False
    note: str = ""


class Result(Struct, frozen=True):
    seen: SeenEntry
    figures: tuple[Figure, ...]
    rolls: tuple[Roll, ...]
    mood: str = ""  # of a moment: "glory", "grim" or "fall"
    kicker: str = ""
    title: str = ""


@dataclass(frozen=True)
class TableView:
    wings: list[list[Side]]  # the heroes', and in a fight the others'
    result: Result | None
    earlier: list[SeenEntry]
    now: Figure | None
    next: list[Figure]
    waiting_for: str
    backdrop: str  # an address

    @property
    def is_at_rest(self) -> bool:
        return len(self.wings) == 1

    @property
    def crowded(self) -> list[bool]:
        return [sum(len(side.cards) for side in sides) > CROWD for sides in self.wings]


def table_view_of(audience: Audience, stage: Stage) -> TableView:
    sight, pictures, fight = sight_of(audience), pictures_for(audience), stage.table.fight
    told = [(entry, seen) for entry, seen in newest_seen(stage.scene, sight) if _is_a_result(entry, seen)]
    if not (fight or sessions.is_under_way(audience.campaign, timezone.now())):
        told = []  # last week's
    if (handout := pictures.keys.showing) and handout.shown:
        since = handout.raised or handout.shown
        told = [(entry, seen) for entry, seen in told if seen.at > since]  # it has the screen to itself
    turns = list(_turns(audience, stage, pictures)) if fight else []
    return TableView(
        wings=[_off_the_road(sides, stage) for sides in stage.columns[: 2 if fight else 1]],
        result=_result(*told[0], sight, pictures) if told else None,
        earlier=[seen for _, seen in told[1:] if seen.sentence][:EARLIER],
        now=turns[0] if turns else None,
        next=turns[1 : 1 + MOST_NEXT],
        waiting_for=_waiting_for(stage, sight),
        backdrop=(fight and pictures.backdrop(fight.key)) or pictures.cover,
    )


def _is_a_result(entry: Entry, seen: SeenEntry) -> bool:
    return seen.standing == Standing.DONE and (seen.topic in RESULTS or bool(entry.story.defeated))


def _off_the_road(sides: list[Side], stage: Stage) -> list[Side]:
    cars = {car.key for stretch in stage.board.road.stretches for car in stretch.cars} if stage.board.road else ()
    return [Side(side.name, [shown for shown in side.cards if shown.card.key not in cars]) for side in sides]


def _turns(audience: Audience, stage: Stage, pictures: Pictures) -> Iterator[Figure]:
    for turn in audience.campaign.game._turns(stage.table):
        sheet = stage.table.sheets[turn.key]
        name = f"{sheet.name}’s team" if turn.helpers else sheet.name
        yield Figure(name, pictures.face(turn.key, sheet.name), turn.key in stage.heroes, note=turn.when)


def _waiting_for(stage: Stage, sight: Sight) -> str:
    """The heroes of a roll that has stopped to ask something."""
    questions = open_questions(stage.scene.campaign)
    held = {key for each in questions if not each.secret for key in each.held} & sight.party
    return plain(listed(*(sheet.name for key, sheet in stage.table.sheets.items() if key in held)))


def _result(entry: Entry, seen: SeenEntry, sight: Sight, pictures: Pictures) -> Result:
    names = _names([*(span for span in seen.sentence if isinstance(span, Name)), *seen.cast])
    fallen = [key for key in names if key in entry.story.defeated]
    rolls = seen.rolls if len(seen.rolls) <= MOST_ROLLS else ()

    def figures(keys: Iterable[str]) -> tuple[Figure, ...]:
        chosen = [key for key in keys if key in names][:MOST_FACES]
        return tuple(Figure(names[k], pictures.face(k, names[k]), k in sight.party, k in fallen) for k in chosen)

    fanfares = sight.audience.campaign.game._fanfares(seen.sentence, seen.rolls, seen.details)
    if fallen:
        earned = dict.fromkeys(each.title for each in fanfares if not each.is_grim and each.who not in fallen)
        return Result(seen, figures(fallen), rolls, "fall", " · ".join(earned), "Defeated")
    if fanfares:
        best = fanfares[0]
        mood = "grim" if best.is_grim else "glory"
        also = (each.title for each in fanfares[1:] if each.who == best.who)
        return Result(seen, figures([best.who]), rolls, mood, " · ".join(also), best.title)
    named = _names(span for span in seen.sentence if isinstance(span, Name))
    rollers = [roll.who for roll in rolls if roll.who in named]  # so that each stands over their own dice
    return Result(seen, figures(dict.fromkeys([*rollers, *named])), rolls)


def _names(spans: Iterable[Name]) -> dict[str, str]:
    """By key, in order. A hidden foe's has no key."""
    return {span.key: span.text for span in spans if span.key}
