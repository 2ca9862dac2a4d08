"""A Feng Shui character as it was read. None is a number that the text didn't give."""

from dataclasses import dataclass, field

from characters.reading.drafts import Draft, quoted
from characters.reading.limits import Unreadable
from rulebook.feng_shui.sheet import FortuneName, Kind, Using
from rulebook.limits import SHEET_ROWS


@dataclass(slots=True)
class WeaponDraft:
    name: str
    damage: int
    concealment: int | None = None
    reload: int | None = None
    mook_bonus: int = 0
    reload_cost: int | None = None
    using: Using = Using.BEST_FIT
    gun: bool = False


@dataclass(slots=True)
class SkillDraft:
    name: str
    value: int


@dataclass(slots=True)
class SchtickDraft:
    name: str
    text: list[str] = field(default_factory=list)
    fortune: int | None = None
    shots: int | None = None


@dataclass(slots=True)
class NamedAttackDraft:
    name: str
    value: int | None = None
    defense: int | None = None
    damage: int | None = None
    toughness: int | None = None
    shots: int | None = None
    weapon: str = ""


@dataclass(slots=True)
class FengShuiDraft(Draft):
    kind: Kind | None = None
    attack: SkillDraft | None = None
    backup: SkillDraft | None = None
    defense: int | None = None
    toughness: int | None = None
    speed: int | None = None
    fortune: int | None = None
    fortune_name: FortuneName = FortuneName.FORTUNE
    group_size: int | None = None
    impaired_at: int | None = None
    badly_impaired_at: int | None = None
    down_at: int | None = None
    weapons: list[WeaponDraft] = field(default_factory=list)
    skills: list[SkillDraft] = field(default_factory=list)
    schticks: list[SchtickDraft] = field(default_factory=list)
    named_attacks: list[NamedAttackDraft] = field(default_factory=list)
    archetype: list[str] = field(default_factory=list)
    hook: list[str] = field(default_factory=list)
    sites: list[str] = field(default_factory=list)
    acceleration: int | None = None
    handling: int | None = None
    squeal: int | None = None
    frame: int | None = None
    crunch: int | None = None

    def check_limits(self) -> None:
        Draft.check_limits(self)
        if max(len(self.weapons), len(self.skills), len(self.schticks), len(self.named_attacks)) > SHEET_ROWS:
            raise Unreadable(f"{quoted(self.name)} has more than {SHEET_ROWS} weapons, skills or schticks, the limit.")
