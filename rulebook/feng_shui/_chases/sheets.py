"""A vehicle's sheet: making it whole, editing it, and putting it in words."""

from rulebook import limits
from rulebook.controls import Choice, Group, hidden
from rulebook.feng_shui._chases import settings
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.sheet import FengShuiSheet, Kind
from rulebook.rules import Rules
from rulebook.table import Shelf

USUAL = 6  # for each of Acceleration, Handling and Frame


def blank(key: str, shelf: Shelf) -> FengShuiSheet:
    kind = Kind.VEHICLE
    return FengShuiSheet(
        key=key, shelf=shelf, kind=kind, template=kind, acceleration=USUAL, handling=USUAL, frame=USUAL
    )


def usual_squeal(vehicle: FengShuiSheet, rules: Rules) -> int:
    return min(vehicle.handling + settings.SQUEAL_OVER.of(rules), limits.NUMBER)


def usual_crunch(vehicle: FengShuiSheet, rules: Rules) -> int:
    return min(vehicle.frame + settings.CRUNCH_OVER.of(rules), limits.NUMBER)


def complete(vehicle: FengShuiSheet, rules: Rules) -> None:
    """A blank Squeal or Crunch is worked out once, here, and doesn't follow later edits."""
    vehicle.squeal = usual_squeal(vehicle, rules) if vehicle.squeal is None else vehicle.squeal
    vehicle.crunch = usual_crunch(vehicle, rules) if vehicle.crunch is None else vehicle.crunch


def written(vehicle: FengShuiSheet) -> list[str]:
    handling, frame = f"{vehicle.handling}/{vehicle.squeal}", f"{vehicle.frame}/{vehicle.crunch}"
    return [f"Acceleration {vehicle.acceleration}", f"Handling {handling}", f"Frame {frame}"]


def facts(vehicle: FengShuiSheet, rules: Rules) -> list[tuple[str, str]]:
    chase = f"−1 at {settings.IMPAIRED.of(rules)}, −2 at {settings.BADLY_IMPAIRED.of(rules)}"
    return [
        ("Kind", vehicle.kind.label),
        ("Manoeuvres", f"Squeal {vehicle.squeal} to make one, Handling {vehicle.handling} against one"),
        ("Ramming", f"Crunch {vehicle.crunch} to ram, Frame {vehicle.frame} against it"),
        ("Chase Points", f"{chase}, out at {settings.OUT.of(rules)}"),
    ]


def number_groups(vehicle: FengShuiSheet, rules: Rules) -> tuple[Group, ...]:
    owners = (Choice(Shelf.PARTY.value, "The party"), Choice(Shelf.BESTIARY.value, "The bestiary"))
    is_new = vehicle.template is not None
    return (
        *forms.group(
            forms.one_of("shelf", "Kept in", vehicle.shelf.value, owners) if is_new else None,
            hidden("template", Kind.VEHICLE.value) if is_new else None,
        ),
        *forms.group(
            forms.number("acceleration", "Acceleration", vehicle.acceleration),
            forms.number("handling", "Handling", vehicle.handling),
            forms.number("squeal", "Squeal", vehicle.squeal, usual_squeal(vehicle, rules)),
            forms.number("frame", "Frame", vehicle.frame),
            forms.number("crunch", "Crunch", vehicle.crunch, usual_crunch(vehicle, rules)),
        ),
    )
