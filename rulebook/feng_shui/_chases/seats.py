"""Getting in, getting out, taking the wheel and jumping across."""

from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from rulebook.action import Action
from rulebook.controls import Choice, Panel, hidden
from rulebook.feng_shui._chases import points, road, settings
from rulebook.feng_shui.actions.deed import Deed, nobody
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, able, verb
from rulebook.lines import Line, counted, plain, say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer

ON_FOOT = "foot"


class Seat(NamedTuple):
    """With no vehicle, on foot. A form holds it as text."""

    vehicle: str = ""
    drives: bool = False

    @classmethod
    def read(cls, text: str) -> "Seat":
        how, _, vehicle = text.partition(":")
        return cls(vehicle, bool(vehicle) and how == "drive")

    @classmethod
    def of(cls, table: FengShuiTable, key: str) -> "Seat":
        return cls(road.vehicle_of(table, key), bool(road.driven_by(table, key)))

    def __str__(self) -> str:
        return f"{'drive' if self.drives else 'ride'}:{self.vehicle}" if self.vehicle else ON_FOOT


class ChangeSeat(Deed, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "seat"
    TOPIC: ClassVar[str] = "other"

    seat: str = ""

    def resolve(self, play: FengShuiPlay) -> None:
        table, wanted = play.table, Seat.read(self.seat)
        table.running_fight()
        sheet, now = able(table, self.who), Seat.of(table, self.who)
        if wanted.vehicle:
            road.in_the_chase(table, wanted.vehicle, "seat")
        if reason := obstacle(table, self.who, wanted):
            raise Refusal(reason, "seat")
        play.involve(sheet, *(table.sheets[key] for key in (now.vehicle, wanted.vehicle) if key))
        self.begin(play)
        word, rest = _words(now, wanted)
        play.story.tell(
            "{} {} {} {}.", sheet, verb(sheet, f"{word}s"), rest, table.sheets[wanted.vehicle or now.vehicle]
        )
        points.seat(table, self.who, *wanted)
        self.finish(play, self.cost(settings.SEAT_SHOTS.of(table.rules)))

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        who = self.actor(table, viewer) if table.fight else ""
        seats = [str(seat) for seat in open_seats(table, who)] if who else []
        return replace(self, who=who, seat=self.seat if self.seat in seats else next(iter(seats), ""))

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        if not self.who:
            return nobody("Change seats", table)
        sheet, usual = table.sheets[self.who], settings.SEAT_SHOTS.of(table.rules)
        choices = [Choice(str(seat), label(table, self.who, seat)) for seat in open_seats(table, self.who)]
        groups = (
            *forms.group(
                hidden("who", self.who), forms.select("seat", "Where to", self.seat, choices) if choices else None
            ),
            *forms.group(self.shot_control(table, usual) if viewer.gm else None),
            *forms.group(self.exact_control(table) if viewer.gm else None, more=True),
        )
        now = Seat.of(table, self.who)
        where = (
            say("{} {}", "at the wheel of" if now.drives else "in", table.sheets[now.vehicle]) if now.vehicle else ""
        )
        return Panel(
            "Change seats",
            (say("{}, {}", sheet, where or "on foot"),),
            groups,
            warnings=self.warnings(table, viewer),
            submit=f"Move: {counted(self.cost(usual), 'shot')}",
            blocked=self.not_yet(table, viewer) or ("" if choices else "No vehicle is within reach."),
        )

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        self.on_own_shot(table, viewer)
        if vehicle := Seat.read(self.seat).vehicle:
            road.in_the_chase(table, vehicle, "seat")
        return type(self)(who=self.who, seat=self.seat)


def obstacle(table: FengShuiTable, who: str, wanted: Seat) -> Line:
    """Why they can't move there, if they can't."""
    sheet, now = table.sheets[who], Seat.of(table, who)
    if wanted == now:
        return say("{} {} there already.", sheet, verb(sheet, "is", "are"))
    if not wanted.vehicle:
        return ()
    vehicle, driver = table.sheets[wanted.vehicle], table.fighters[wanted.vehicle].driver
    if not road.is_near(table, now.vehicle, wanted.vehicle):
        return say("{} is too far off to jump to.", vehicle)
    if wanted.drives and (road.driver_of(table, wanted.vehicle) or (driver and driver not in table.sheets)):
        return say("{} has a driver already, who must give up the wheel first.", vehicle)
    if sheet.is_mooks and (wanted.drives or (now.drives and now.vehicle == wanted.vehicle)):
        return say("Mooks drive a vehicle each, which the GM arranges under “Seats and gaps”.")
    return ()


def open_seats(table: FengShuiTable, who: str) -> list[Seat]:
    """The likeliest first: an empty wheel beside them, their own side's vehicles, then the rest."""
    own, side = road.vehicle_of(table, who), table.fighters[who].side
    vehicles = sorted(road.moving(table), key=lambda key: (key != own, table.fighters[key].side != side))
    seats = [*(Seat(key, drives) for key in vehicles for drives in (True, False)), Seat()]
    return [seat for seat in seats if not obstacle(table, who, seat)]


def label(table: FengShuiTable, who: str, wanted: Seat) -> str:
    now = Seat.of(table, who)
    word, rest = _words(now, wanted)
    return plain(say("{} {} {}", word.capitalize(), rest, table.sheets[wanted.vehicle or now.vehicle]))


def _words(now: Seat, wanted: Seat) -> tuple[str, str]:
    """A verb, and what comes between it and the vehicle."""
    if not wanted.vehicle:
        return "get", "out of"
    if now.vehicle not in ("", wanted.vehicle):
        return "jump", "to the wheel of" if wanted.drives else "across to"
    if wanted.drives:
        return "take", "the wheel of"
    return ("give", "up the wheel of") if now.vehicle else ("get", "into")
