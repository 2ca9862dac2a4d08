"""A campaign's rule settings, and the catalogue of switches from which its settings page is built."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from rulebook._worded import Revision
from rulebook.refusal import Refusal

SettingValue = bool | int | str
V = TypeVar("V", bool, int, str)


class Rules(Struct, frozen=True, omit_defaults=True):
    """The switches that are on, the settings that differ from their defaults, and the GM's worded rules, if any."""

    on: tuple[str, ...] = ()
    settings: dict[str, SettingValue] = {}
    revision: Revision | None = None


@dataclass(frozen=True)
class Setting(Generic[V]):
    """A tick box, a number from `low` to `high`, one of `choices` (value, label), or free text."""

    id: str
    label: str
    default: V
    help: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    low: int = 0
    high: int = 100
    check: Callable[[V], object] | None = None  # raises Refusal
    _not_below: "Setting[int] | None" = None  # another setting of the same switch

    def of(self, rules: Rules) -> V:
        return cast(V, rules.settings.get(self.id, self.default))


@dataclass(frozen=True)
class Switch:
    id: str
    name: str
    explanation: str
    settings: tuple[Setting[Any], ...] = ()
    needs: tuple[tuple[str, str], ...] = ()  # (another switch's id, why)
    excludes: tuple[tuple[str, str], ...] = ()  # (another switch's id, why)
    always_on: bool = False  # only a heading for settings of the base game
    credit: str = ""
    lab: str = ""  # the odds lab's query string for the question that shows its effect

    def is_on(self, rules: Rules) -> bool:
        return self.always_on or self.id in rules.on


@dataclass(frozen=True)
class Preset:
    name: str
    explanation: str
    on: tuple[str, ...]


@dataclass(frozen=True)
class Catalogue:
    switches: tuple[Switch, ...]
    presets: tuple[Preset, ...]  # the first is a new campaign's default

    def rules(self, on: Iterable[str], settings: Mapping[str, SettingValue] | None = None) -> Rules:
        """Rules in their stored form. Refuses a combination that can't work, with the reason."""
        wanted, given = set(on), settings or {}
        names = {switch.id: switch.name for switch in self.switches}
        if unknown := sorted(wanted - names.keys()):
            raise Refusal(f"There is no rule called “{unknown[0]}”.")
        chosen = [switch for switch in self.switches if switch.id in wanted and not switch.always_on]
        for switch in chosen:
            _check_company(switch, wanted, names)
        changed = {
            setting.id: _checked(setting, given[setting.id])
            for switch in self.switches
            for setting in switch.settings
            if given.get(setting.id, setting.default) != setting.default
        }
        return Rules(tuple(switch.id for switch in chosen), changed)

    def _check_order(self, rules: Rules) -> None:
        """Refuses numbers that are the wrong way round. `rules` lets them by, so that any archive opens."""
        for setting in (setting for switch in self.in_force(rules) for setting in switch.settings):
            if (floor := setting._not_below) and setting.of(rules) < floor.of(rules):
                raise Refusal(f"This can't be below “{floor.label}”, which is {floor.of(rules)}.", setting.id)

    def preset(self, name: str = "") -> Rules:
        return self.rules(next(preset for preset in self.presets if name in ("", preset.name)).on)

    def in_force(self, rules: Rules) -> list[Switch]:
        return [switch for switch in self.switches if switch.is_on(rules)]


def _check_company(switch: Switch, on: set[str], names: Mapping[str, str]) -> None:
    for other, why in switch.excludes:
        if other in on:
            raise Refusal(f"{switch.name} and {names[other]} don't combine: {why}", switch.id)
    for other, why in switch.needs:
        if other not in on:
            raise Refusal(f"{switch.name} needs {names[other]}: {why}", switch.id)


def _checked(setting: Setting[Any], value: SettingValue) -> SettingValue:
    fits = type(value) is type(setting.default)
    if fits and setting.choices:
        fits = value in dict(setting.choices)
    elif fits and type(value) is int:
        fits = setting.low <= value <= setting.high
    if not fits:
        raise Refusal(f"“{setting.label}” can't be {value}.", setting.id)
    if setting.check:
        try:
            setting.check(value)
        except Refusal as refusal:
            raise Refusal(refusal.line, setting.id) from refusal
    return value
