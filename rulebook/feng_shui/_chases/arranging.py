"""The GM's say over a chase, at no cost in shots: seats, roles and gaps."""

from itertools import combinations
from typing import ClassVar

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Choice, Control, Group, Panel, Widget, hidden
from rulebook.feng_shui import shots
from rulebook.feng_shui._chases import numbers, points, road
from rulebook.feng_shui._chases.seats import ON_FOOT, Seat
from rulebook.feng_shui.actions.assault import opening_attack
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick
from rulebook.feng_shui.state import FengShuiFighter, FengShuiPlay, FengShuiTable, is_running
from rulebook.fights import _open_fight
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.table import HEROES, Presence
from rulebook.viewer import Viewer

NEAR, FAR = "near", "far"
PURSUE, EVADE = "pursue", "evade"
_TAKING_PART = (Presence.IN, Presence.WAITING)


class ArrangeChase(Action, kw_only=True, frozen=True):
    """Whatever it leaves out stays as it is."""

    KIND: ClassVar[str] = "arrange-chase"
    TOPIC: ClassVar[str] = "fight"

    seats: dict[str, limits.ShortText] = {}  # by character
    gaps: dict[str, limits.ShortText] = {}  # by two vehicles' keys, with a colon between
    heroes: limits.ShortText = ""  # PURSUE or EVADE
    # What the form was first shown, so that a page left open doesn't put back what has changed since.
    seats_seen: dict[str, limits.ShortText] = {}
    gaps_seen: dict[str, limits.ShortText] = {}
    heroes_seen: limits.ShortText = ""

    def resolve(self, play: FengShuiPlay) -> None:
        table = play.table
        _open_fight(table)
        if not _usable(table):
            raise Refusal("This fight has no vehicle that can move.")
        is_new = not any(table.fighters[key].arranged for key in _usable(table))
        self._seat_everyone(play)
        swapped = self._set_roles(table)
        self._set_gaps(play)
        for key in _usable(table):
            table.fighters[key].arranged = True
        if table == play.before:
            raise Refusal("Nothing has changed.")
        roles = f"the heroes {_heroes_role(table)}"
        if not any(table.fighters[key].vehicle for key in table.present()):
            play.story.tell("Everyone is on foot.")
        elif is_new or swapped:
            play.story.tell("The chase is on: {}." if is_new else "The chase turns: {}.", roles)
        else:
            play.story.tell("The GM rearranges the chase.")
        # Changes that only concern hidden foes would tell the players that there are some.
        seen = [key for key in (*table.present(), *table._vehicles()) if not table.fighters[key].hidden]
        play.secret = not swapped and all(table.fighters[key] == play.before.fighters[key] for key in seen)
        shots.move_on(play)

    def _seat_everyone(self, play: FengShuiPlay) -> None:
        table, changed = play.table, _changed(self.seats, self.seats_seen)
        if not changed.keys() <= set(_riders(table)):
            raise Refusal("Someone on that form isn't here any more.")
        wanted = {key: Seat.read(changed[key]) if key in changed else _seat(table, key) for key in _riders(table)}
        drivers: dict[str, str] = {}
        for key, seat in wanted.items():
            if seat.vehicle and seat.vehicle not in _usable(table):
                road.in_the_chase(table, seat.vehicle, f"seats.{key}")
            if seat.drives and drivers.setdefault(seat.vehicle, key) != key:
                names = (table.sheets[each] for each in (seat.vehicle, drivers[seat.vehicle], key))
                raise Refusal(say("{} has one wheel, and both {} and {} are at it.", *names), f"seats.{key}")
        for key, seat in wanted.items():
            if seat != _seat(play.before, key):
                points.seat(table, key, *seat)
                place = (
                    say("{} {}", "driving" if seat.drives else "in", table.sheets[seat.vehicle]) if seat.vehicle else ""
                )
                play.story.explain(say("{}: {}", table.sheets[key], place or "on foot"), [])

    def _set_roles(self, table: FengShuiTable) -> bool:
        if self.heroes not in ("", PURSUE, EVADE):
            raise Refusal("The heroes either pursue or evade.", "heroes")
        if self.heroes in ("", self.heroes_seen, _heroes_role(table)):
            return False
        assert table.fight is not None
        table.fight.heroes_evade = self.heroes == EVADE
        return True

    def _set_gaps(self, play: FengShuiPlay) -> None:
        table, changed = play.table, _changed(self.gaps, self.gaps_seen)
        for one, other in combinations(_usable(table), 2):
            gap = changed.get(_pair(one, other))
            if gap in (NEAR, FAR) and gap != _gap(table, one, other):
                points.set_gap(table, one, other, gap == NEAR)
                play.story.explain(say("{} and {}: {}", table.sheets[one], table.sheets[other], gap), [])

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        if table.fight is None or not _usable(table):
            return ArrangeChase()
        seats = {key: str(_seat(table, key)) for key in _riders(table)}
        legal = [choice.value for choice in _seat_choices(table)]
        chosen = _changed(self.seats, self.seats_seen) if self.seats else _suggested(table)
        gaps = {_pair(*pair): _gap(table, *pair) for pair in combinations(_usable(table), 2)}
        chosen_gaps = _changed(self.gaps, self.gaps_seen)
        role = _heroes_role(table)
        return ArrangeChase(
            seats={key: chosen[key] if chosen.get(key) in legal else seat for key, seat in seats.items()},
            gaps={
                pair: chosen_gaps[pair] if chosen_gaps.get(pair) in (NEAR, FAR) else gap for pair, gap in gaps.items()
            },
            heroes=self.heroes if self.heroes in (PURSUE, EVADE) and self.heroes != self.heroes_seen else role,
            seats_seen=seats,
            gaps_seen=gaps,
            heroes_seen=role,
        )

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        return opening_attack(table, Pick.read(pick), viewer) if is_running(table) else None

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        if not self.heroes:
            return Panel("Seats and gaps", blocked="This fight has no vehicle that can move.")
        roles = (Choice(PURSUE, "Pursue"), Choice(EVADE, "Evade"))
        seen = [hidden(f"seats_seen.{key}", seat) for key, seat in self.seats_seen.items()]
        groups = (
            *forms.group(
                forms.one_of("heroes", "The heroes", self.heroes, roles), hidden("heroes_seen", self.heroes_seen)
            ),
            *self._gap_groups(table),
            *forms.group(*(self._seat_control(table, key) for key in _riders(table)), *seen),
        )
        is_new = not any(table.fighters[key].arranged for key in _usable(table))
        submit = "Set up the chase" if is_new else "Rearrange"
        warnings = self._revealed(table)
        return Panel("Seats and gaps", (), groups, warnings=warnings, submit=submit, blocked=self._obstacle(table))

    def _revealed(self, table: FengShuiTable) -> tuple[str, ...]:
        seen = {Seat.read(seat).vehicle for key, seat in self.seats.items() if not table.fighters[key].hidden}
        hidden = (table.sheets[key].name for key in table._vehicles() if key in seen and table.fighters[key].hidden)
        return tuple(f"{name} is hidden. This shows it, since players can see someone in it." for name in hidden)

    def _obstacle(self, table: FengShuiTable) -> str:
        wheels = [seat for seat in self.seats.values() if Seat.read(seat).drives]
        if len(set(wheels)) < len(wheels):
            return "A vehicle has only one driver."
        is_same = (self.seats, self.gaps, self.heroes) == (self.seats_seen, self.gaps_seen, self.heroes_seen)
        return "Change a seat, a gap or the roles." * (
            is_same and all(table.fighters[k].arranged for k in _usable(table))
        )

    def _seat_control(self, table: FengShuiTable, key: str) -> Control:
        """A wheel that someone else has isn't offered."""
        taken = {seat for other, seat in self.seats.items() if other != key and Seat.read(seat).drives}
        choices = [each for each in _seat_choices(table) if each.value not in taken or each.value == self.seats[key]]
        control = forms.select(f"seats.{key}", table.sheets[key].name, self.seats[key], choices)
        return replace(control, note=f"(Driving {numbers.listed_driving(table.sheets[key], table.rules).base})")

    def _gap_groups(self, table: FengShuiTable) -> tuple[Group, ...]:
        """Between vehicles that will be on different sides once these seats are taken."""
        sides = {key: table.fighters[key].side for key in _usable(table)}
        seats = {key: Seat.read(seat) for key, seat in self.seats.items()}
        sides |= {seat.vehicle: table.fighters[key].side for key, seat in seats.items() if seat.drives}
        controls, choices = [], (Choice(FAR, "Far"), Choice(NEAR, "Near"))
        for one, other in combinations(_usable(table), 2):
            if (sides[one] == HEROES) != (sides[other] == HEROES):
                pair, label = _pair(one, other), f"{table.sheets[one].name} and {table.sheets[other].name}"
                controls.append(Control(Widget.BUTTONS, f"gaps.{pair}", label, self.gaps[pair], choices))
                controls.append(hidden(f"gaps_seen.{pair}", self.gaps_seen[pair]))
        return forms.group(*controls)


def awaits_seats(table: FengShuiTable) -> bool:
    """A vehicle has come into the fight, and the GM hasn't yet said who is in it."""
    return any(not (table.fighters[key].arranged or road.occupants(table, key)) for key in road.moving(table))


def swapping_roles(table: FengShuiTable) -> ArrangeChase:
    return ArrangeChase(heroes=EVADE if _heroes_role(table) == PURSUE else PURSUE)


def all_getting_out(table: FengShuiTable) -> ArrangeChase:
    return ArrangeChase(seats={key: ON_FOOT for key in table.present() if road.vehicle_of(table, key)})


def _changed(chosen: dict[str, str], seen: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in chosen.items() if value != seen.get(key)}


def _taking_part(table: FengShuiTable) -> list[str]:
    """Reinforcements too, so that a vehicle can arrive with its crew."""
    fighters = sorted(table.fighters.values(), key=lambda fighter: (fighter.side != HEROES, fighter.position))
    return [fighter.key for fighter in fighters if fighter.presence in _TAKING_PART]


def _riders(table: FengShuiTable) -> list[str]:
    return [key for key in _taking_part(table) if not table.sheets[key].is_vehicle]


def _usable(table: FengShuiTable) -> list[str]:
    vehicles = (key for key in _taking_part(table) if table.sheets[key].is_vehicle and not table.fighters[key].stopped)
    return [key for key in vehicles if not road.is_wrecked(table.sheets[key], table.rules)]


def _seat(table: FengShuiTable, key: str) -> Seat:
    vehicle = table.fighters[key].vehicle
    return Seat(vehicle, table.fighters[vehicle].driver == key) if vehicle and vehicle in _usable(table) else Seat()


def _seat_choices(table: FengShuiTable) -> list[Choice]:
    seats = (Seat(key, drives) for key in _usable(table) for drives in (True, False))
    named = (Choice(str(s), f"{'Drives' if s.drives else 'In'} {table.sheets[s.vehicle].name}") for s in seats)
    return [Choice(ON_FOOT, "On foot"), *named]


def _suggested(table: FengShuiTable) -> dict[str, str]:
    """For new vehicles, among those who came on with them."""
    fighters, seats = table.fighters, dict[str, str]()
    free = [key for key in _riders(table) if table.sheets[key].is_up and not _seat(table, key).vehicle]
    empty = [key for key in _usable(table) if not (fighters[key].arranged or fighters[key].driver)]
    for party in {_party(fighters[key]) for key in empty}:
        crew, vehicles = ([key for key in keys if _party(fighters[key]) == party] for keys in (free, empty))
        seats |= {key: str(seat) for key, seat in _seated(table, crew, vehicles).items()}
    return seats


def _seated(table: FengShuiTable, crew: list[str], vehicles: list[str]) -> dict[str, Seat]:
    """The best drivers take the heaviest vehicles, and mook groups the lightest. The rest ride in the heaviest."""
    sheets = table.sheets
    vehicles = sorted(vehicles, key=lambda key: -sheets[key].frame)
    crew = sorted(crew, key=lambda key: -numbers.listed_driving(sheets[key], table.rules).base)
    named, groups = ([key for key in crew if sheets[key].is_mooks == is_mooks] for is_mooks in (False, True))
    drivers = dict(zip(groups, reversed(vehicles[bool(named) :]), strict=False))
    drivers |= dict(zip(named, [key for key in vehicles if key not in drivers.values()], strict=False))
    passengers = dict.fromkeys(crew if named else (), Seat(vehicles[0]))
    return passengers | {key: Seat(vehicle, drives=True) for key, vehicle in drivers.items()}


def _party(fighter: FengShuiFighter) -> tuple[str, Presence, bool]:
    """Those who came on together have the same."""
    return fighter.side, fighter.presence, fighter.hidden


def _pair(one: str, other: str) -> str:
    return ":".join(sorted((one, other)))


def _gap(table: FengShuiTable, one: str, other: str) -> str:
    return NEAR if other in table.fighters[one].near else FAR


def _heroes_role(table: FengShuiTable) -> str:
    return EVADE if table.fight and table.fight.heroes_evade else PURSUE
