"""What a Feng Shui fight remembers, and who stands where in it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rulebook import limits
from rulebook.feng_shui._chases.stops import Stop
from rulebook.feng_shui.sheet import Effect, FengShuiSheet
from rulebook.lines import say
from rulebook.play import Play
from rulebook.refusal import Refusal
from rulebook.table import Fight, Fighter, Presence, Status, Table


class FengShuiFighter(Fighter, kw_only=True):
    PLAY: ClassVar[tuple[str, ...]] = (
        *Fighter.PLAY,
        *("sequence", "initiative", "shot", "carry", "late"),
        *("weapon", "fired", "reload_due", "declared", "lost"),
        *("vehicle", "wreck", "driver", "near", "chase_points", "dented", "stopped", "in_crash", "arranged"),
    )
    POINTERS: ClassVar[tuple[str, ...]] = (*Fighter.POINTERS, "vehicle", "wreck", "driver", "near", "in_crash")
    _PLAN: ClassVar[tuple[str, ...]] = ("vehicle", "driver", "near", "arranged")

    sequence: int = 0  # the last one for which Initiative was rolled
    initiative: int = 0
    shot: int = 0
    carry: int = 0  # comes off the next Initiative
    late: bool = False  # has just arrived, and waits for everyone else on this shot
    weapon: limits.ShortText = ""  # the last one used
    fired: list[str] = []  # the guns fired in this sequence, the latest last
    reload_due: str = ""  # the gun to be checked at the next action
    declared: str = ""  # the attack that an empty gun held up, as JSON, until shots are spent
    lost: list[str] = []  # dropped weapons that someone else has picked up
    effects: list[Effect] = []
    vehicle: str = ""  # the one that they are in
    wreck: str = ""  # the last one that they were driving as it crashed
    # The rest are a vehicle's.
    driver: str = ""
    near: list[str] = []  # other vehicles
    chase_points: limits.Count = 0
    dented: bool = False  # it has taken Condition Points in this fight
    stopped: Stop = Stop.MOVING
    in_crash: list[str] = []  # who was in it, until the GM has rolled for their wounds
    arranged: bool = False  # the GM has said who is in it

    def _at_the_controls(self, fighters: Mapping[str, Any]) -> str:
        """A vehicle's rules stay with its driver until the crash has been rolled for."""
        if self.vehicle in fighters and fighters[self.vehicle].driver == self.key:
            return self.vehicle
        return self.wreck if self.wreck in fighters and self.key in fighters[self.wreck].in_crash else ""


class FengShuiFight(Fight, kw_only=True):
    PLAY: ClassVar[tuple[str, ...]] = (*Fight.PLAY, "sequence", "heroes_evade")
    _PLAN: ClassVar[tuple[str, ...]] = ("heroes_evade",)

    sequence: int = 0
    heroes_evade: bool = False  # in a chase. Otherwise they pursue


FengShuiTable = Table[FengShuiSheet, FengShuiFighter, FengShuiFight]
FengShuiPlay = Play[FengShuiSheet, FengShuiFighter, FengShuiFight]


def is_running(table: FengShuiTable) -> bool:
    return table.fight is not None and table.fight.status is Status.RUNNING


def sequence_number(table: FengShuiTable) -> int:
    return table.fight.sequence if table.fight else 0


def standing(table: FengShuiTable) -> list[str]:
    return [key for key in table.present() if table.sheets[key].is_up]


def same_side(table: FengShuiTable, one: str, other: str) -> bool:
    return table.fight is None or table.fighters[one].side == table.fighters[other].side


def opponents(table: FengShuiTable, key: str) -> list[str]:
    return [other for other in standing(table) if not same_side(table, key, other)]


def allies(table: FengShuiTable, key: str) -> list[str]:
    return [other for other in standing(table) if other != key and same_side(table, key, other)]


def is_decided(table: FengShuiTable) -> bool:
    """Someone has fallen or fled, and at most one side is left standing."""
    people = (fighter for fighter in table.fighters.values() if fighter.key not in table._garage)
    fought = [fighter for fighter in people if fighter.presence in (Presence.IN, Presence.LEFT)]
    up = standing(table)
    return len(up) < len(fought) and len({table.fighters[key].side for key in up}) < 2


def is_hidden(table: FengShuiTable, key: str) -> bool:
    return key in table.fighters and table.fighters[key].hidden


def has_alias(table: FengShuiTable, key: str) -> bool:
    return key in table.fighters and bool(table.fighters[key].alias)


def able(table: FengShuiTable, key: str, field: str = "") -> FengShuiSheet:
    """The sheet of someone who is here and still standing."""
    sheet = table.sheet(key, field)
    if not sheet.is_up:
        raise Refusal(say("{} is out of the fight.", sheet), field)
    return sheet


def verb(sheet: FengShuiSheet, one: str, many: str = "") -> str:
    """A mook group's name is plural."""
    return (many or one.removesuffix("s")) if sheet.is_mooks else one
