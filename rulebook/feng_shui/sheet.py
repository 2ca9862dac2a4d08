"""A Feng Shui character, or a group of mooks."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rulebook import limits
from rulebook._effects import TimedEffect
from rulebook._effects import Until as Until
from rulebook.lines import counted
from rulebook.table import _VEHICLE, Item, Sheet, _Talent

UNARMED = "unarmed"  # stands in for a weapon's key

MookCount = Annotated[int, Meta(ge=0, le=limits.MOOKS, description=f"A group holds at most {limits.MOOKS} mooks.")]
MookBonus = Annotated[int, Meta(ge=0, le=2)]


class Kind(StrEnum):
    HERO = "hero"
    ALLY = "ally"
    FEATURED = "featured"
    BOSS = "boss"
    UBER_BOSS = "uber-boss"
    MOOKS = "mooks"
    VEHICLE = _VEHICLE

    @property
    def label(self) -> str:
        return {Kind.FEATURED: "Featured foe", Kind.MOOKS: "Mook group"}.get(self, self.capitalize())

    @property
    def is_heroic(self) -> bool:
        return self in (Kind.HERO, Kind.ALLY)

    @property
    def is_boss(self) -> bool:
        return self in (Kind.BOSS, Kind.UBER_BOSS)


class FortuneName(StrEnum):
    FORTUNE = "Fortune"
    CHI = "Chi"
    MAGIC = "Magic"
    GENOME = "Genome"


class State(StrEnum):
    UP = "up"
    OUT = "out"  # from wounds, until they are healed below the threshold
    SUBDUED = "subdued"  # by the GM's word, whatever the wounds
    DYING = "dying"


class Place(StrEnum):
    IN_HAND = "in hand"
    STOWED = "stowed"
    DROPPED = "dropped"


class Load(StrEnum):
    LOADED = "loaded"
    EMPTY = "empty"
    JAMMED = "jammed"


class Using(StrEnum):
    """Which attack value goes with a weapon."""

    BEST_FIT = "best fit"
    MAIN = "main"
    BACKUP = "backup"
    UNSKILLED = "unskilled"


class Stat(StrEnum):
    ATTACK = "attack"
    DEFENSE = "Defense"
    TOUGHNESS = "Toughness"
    SPEED = "Speed"
    DAMAGE = "damage"


class Effect(TimedEffect, frozen=True):
    stat: Stat = Stat.ATTACK
    by_player: bool = False  # who may then take it off again


class Call(Struct, frozen=True):
    """A check that the GM has asked for and is still waiting to be rolled."""

    skill: limits.ShortText
    difficulty: limits.Signed | None = None


class Weapon(Item, kw_only=True):
    PLAY: ClassVar[tuple[str, ...]] = ("place", "load")

    damage: limits.Count = 7
    concealment: limits.Count | None = None
    reload: limits.Count | None = None  # without one it never runs dry or jams
    mook_bonus: MookBonus = 0
    reload_cost: limits.Count | None = None  # None is the campaign's usual cost
    using: Using = Using.BEST_FIT
    abilities: tuple[limits.ShortText, ...] = ()  # the keys of worded rules that hold while it is used
    gun: bool = False  # even without a Reload number
    place: Place = Place.STOWED
    load: Load = Load.LOADED

    @property
    def is_gun(self) -> bool:
        return self.gun or self.reload is not None

    @property
    def works(self) -> bool:
        return self.load is Load.LOADED

    @property
    def rating(self) -> str:
        """Damage/Concealment/Reload, as far as it has them."""
        numbers = [self.damage, self.concealment, self.reload]
        while numbers[-1] is None:
            numbers.pop()
        return "/".join("–" if number is None else str(number) for number in numbers)


class Skill(Item, kw_only=True):
    value: limits.Count = 7


class Schtick(_Talent, kw_only=True):
    fortune: limits.Count | None = None
    shots: limits.Count | None = None


class NamedAttack(Item, kw_only=True):
    """Saved overrides. A number that is None is worked out as usual."""

    value: limits.Count | None = None
    defense: limits.Count | None = None
    damage: limits.Count | None = None
    toughness: limits.Count | None = None
    shots: limits.Count | None = None
    weapon: limits.ShortText = ""  # the name of the weapon that it needs, if any


class FengShuiSheet(Sheet, kw_only=True):
    PLAY: ClassVar[tuple[str, ...]] = (
        *Sheet.PLAY,
        *("wounds", "marks", "state", "fortune", "mooks"),
        *("named_attacks", "call", "condition_points"),
    )
    PARTS: ClassVar[str] = "weapons"
    _BACKGROUND: ClassVar[tuple[str, ...]] = ("archetype", "hook", "sites")

    kind: Kind = Kind.HERO
    attack_skill: limits.ShortText = "Attack"
    attack: limits.Count = 13
    backup_skill: limits.ShortText = ""
    backup: limits.Count | None = None
    defense: limits.Count = 13
    toughness: limits.Count = 6
    speed: limits.Count = 6
    max_fortune: limits.Count = 0
    fortune_name: FortuneName = FortuneName.FORTUNE
    group_size: MookCount = 0
    # This character's own Wound Point thresholds. None is the campaign's number for its kind.
    impaired_at: limits.Count | None = None
    badly_impaired_at: limits.Count | None = None
    down_at: limits.Count | None = None
    template: Kind | None = None  # in the editor of a new sheet, the kind whose starting numbers it was given
    weapons: list[Weapon] = []
    skills: list[Skill] = []
    schticks: list[Schtick] = []
    named_attacks: list[NamedAttack] = []
    archetype: limits.ShortText = ""
    hook: limits.LongText = ""  # the melodramatic one
    sites: limits.LongText = ""  # the feng shui sites that they are attuned to
    # A vehicle's. A blank Squeal or Crunch is worked out when the sheet is saved.
    acceleration: limits.Count = 0
    handling: limits.Count = 0
    squeal: limits.Count | None = None
    frame: limits.Count = 0
    crunch: limits.Count | None = None

    wounds: limits.Count = 0
    marks: limits.Count = 0
    state: State = State.UP
    fortune: limits.Count = 0
    mooks: MookCount = 0  # how many of the group still stand
    effects: list[Effect] = []  # the permanent ones
    call: Call | None = None
    condition_points: limits.Count = 0

    @property
    def _talents(self) -> list[Schtick]:
        return self.schticks

    def _price_of(self, talent: Schtick) -> str:
        costs = [f"{talent.fortune} {self.fortune_name}"] * bool(talent.fortune)
        return " and ".join(costs + [counted(talent.shots or 0, "shot")] * bool(talent.shots))

    @property
    def is_vehicle(self) -> bool:
        return self.kind is Kind.VEHICLE

    @property
    def is_mooks(self) -> bool:
        return self.kind is Kind.MOOKS

    @property
    def is_up(self) -> bool:
        return self.mooks > 0 if self.kind is Kind.MOOKS else self.state is State.UP

    @property
    def in_hand(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if weapon.place is Place.IN_HAND]

    def weapon(self, key: str) -> Weapon | None:
        for weapon in self.weapons:
            if weapon.key == key:
                return weapon
        return None
