"""A table read under its rules: who has which dice, who is out, and who fights with whom."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from rulebook._worded import Revision
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.scoring import Scoring
from rulebook.risus.rolls.totals import Totals
from rulebook.risus.rule import Rule
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.risus.state import RisusFighter, RisusTable
from rulebook.rules import Rules, Setting, V
from rulebook.table import Status, Table

FREE_DICE = 2
TEMPORARY = "free"  # the key of the cliché that free dice give to someone with nothing that applies

NewKey = Callable[[], str]
_DICE_LEFT, _RATING = attrgetter("current"), attrgetter("rating")


class InForce(NamedTuple):
    all_rules: tuple[Rule, ...]
    rules: tuple[Rule, ...]
    scoring: Scoring


_Worded = Callable[[tuple[str, ...], Revision], InForce]

_all_rules: tuple[Rule, ...] = ()
_with_sentences: _Worded


def _hand_over(rules: tuple[Rule, ...], with_sentences: _Worded | None = None) -> None:
    """The package gives every rule to the scene, which can't import them, since they are written in terms of it."""
    global _all_rules, _with_sentences
    _all_rules = rules
    if with_sentences:
        _with_sentences = lru_cache(maxsize=64)(with_sentences)
    in_force.cache_clear()


@lru_cache(maxsize=256)
def in_force(on: tuple[str, ...]) -> InForce:
    rules = tuple(rule for rule in _all_rules if rule.switch.is_on(Rules(on)))
    return InForce(_all_rules, rules, next((rule.scoring for rule in rules if rule.scoring), Totals()))


class Scene:
    def __init__(self, table: RisusTable) -> None:
        self.table = table
        self.fight = table.fight
        on, revision = table.rules.on, table.rules.revision
        self.all_rules, self.rules, self.scoring = _with_sentences(on, revision) if revision else in_force(on)

    @classmethod
    def empty(cls, rules: Rules) -> Scene:
        """For reading a sheet away from any table."""
        return cls(Table(rules, {}))

    def setting(self, setting: Setting[V]) -> V:
        return setting.of(self.table.rules)

    @property
    def is_running(self) -> bool:
        return self.fight is not None and self.fight.status is Status.RUNNING

    def fighter(self, sheet: RisusSheet) -> RisusFighter | None:
        return self.table.fighters.get(sheet.key) if self.fight else None

    # Dice

    def cliches(self, sheet: RisusSheet) -> list[Cliche]:
        """Those on the sheet that can ever be rolled. The list may be the sheet's own, so leave it as it is."""
        cliches = sheet.cliches
        for rule in self.rules:
            cliches = rule.rolled_cliches(self, sheet, cliches)
        return cliches

    def reserves(self, sheet: RisusSheet) -> list[Cliche]:
        return [reserve for rule in self.rules for reserve in rule.reserves(self, sheet)]

    def temporary(self, sheet: RisusSheet) -> list[Cliche]:
        if not (self.fight and self.fight.free_dice):
            return []
        return [Cliche(key=TEMPORARY, name="Improvising", rating=FREE_DICE, current=self._free(sheet, TEMPORARY))]

    def rollable(self, sheet: RisusSheet, kind: Kind) -> list[Cliche]:
        """What has dice left for this kind of roll."""
        extra = self.reserves(sheet) if kind is Kind.CHECK else self.temporary(sheet)
        return [cliche for cliche in self.cliches(sheet) + extra if cliche.current]

    def in_use(self, sheet: RisusSheet, kind: Kind = Kind.COMBAT) -> Cliche | None:
        """The cliché last used in this fight, or else the strongest."""
        fighter, choices = self.fighter(sheet), self.rollable(sheet, kind)
        for cliche in choices:
            if fighter and cliche.key == fighter.cliche:
                return cliche
        return max(choices, key=lambda c: (c in sheet.cliches, c.current * (self.die_size(c) + 1)), default=None)

    def free_dice(self, sheet: RisusSheet, cliche: Cliche, kind: Kind = Kind.COMBAT) -> int:
        applies = (
            self.fight
            and self.fight.free_dice
            and kind is not Kind.CHECK
            and cliche.current
            and sheet.cliche(cliche.key)
        )
        return self._free(sheet, cliche.key) if applies else 0

    def dice(self, sheet: RisusSheet, cliche: Cliche, kind: Kind = Kind.COMBAT) -> int:
        return cliche.current + self.free_dice(sheet, cliche, kind)

    def die_size(self, cliche: Cliche) -> int:
        size = 6
        for rule in self.rules:
            size = rule.die_size(cliche, size)
        return size

    def double_pumps(self, sheet: RisusSheet, cliche: Cliche) -> bool:
        double = False
        for rule in self.rules:
            double = rule.double_pumps(self, sheet, cliche, double)
        return double

    def written(self, sheet: RisusSheet, cliche: Cliche, dice: int) -> str:
        """As on paper: Sailor (3), Witch [2], Giant (3d10)."""
        size = self.die_size(cliche)
        amount = str(dice) if size == 6 else f"{dice}d{size}"
        return f"{cliche.name} [{amount}]" if self.double_pumps(sheet, cliche) else f"{cliche.name} ({amount})"

    def _free(self, sheet: RisusSheet, key: str) -> int:
        fighter = self.fighter(sheet)
        if not (fighter and self.fight and self.fight.free_dice):
            return 0
        return max(0, FREE_DICE - fighter.free_spent.get(key, 0))

    # Who is standing

    def lifelines(self, sheet: RisusSheet) -> list[list[Cliche]]:
        lines = [[cliche] for cliche in self.cliches(sheet) + self.temporary(sheet)]
        for rule in self.rules:
            lines = rule.lifelines(self, sheet, lines)
        return lines + [[reserve] for reserve in self.reserves(sheet)]

    def strength(self, key: str) -> float:
        """From 1 to 0, by whichever lifeline is nearest its end."""
        sheet, fighter = self.table.sheets[key], self.table.fighters.get(key)
        if fighter and fighter.dropped_out:
            return 0
        shares = [sum(map(_DICE_LEFT, line)) / (sum(map(_RATING, line)) or 1) for line in self.lifelines(sheet)]
        shares += [max(c.current, 0.5) / c.rating for rule in self.rules for c in rule.ailments(self, sheet)]
        return min([1, *shares])

    def is_out(self, key: str) -> bool:
        fighter = self.table.fighters.get(key)
        if fighter and fighter.dropped_out:
            return True
        return not all(any(map(_DICE_LEFT, line)) for line in self.lifelines(self.table.sheets[key]))

    @cached_property
    def present(self) -> list[str]:
        return self.table.present()

    def standing(self) -> list[str]:
        return [key for key in self.present if not self.is_out(key)]

    def team(self, key: str) -> list[str]:
        """Everyone who rolls when this character does, the leader first."""
        fighters = self.table.fighters
        leader = fighters[key].leader if self.fight and key in fighters else ""
        if not leader:
            return [key]
        members = [other for other in self.present if fighters[other].leader == leader]
        return sorted(members, key=lambda other: other != leader) or [key]

    def are_opposed(self, first: str, second: str) -> bool:
        return bool(self.fight) and self.table.fighters[first].side != self.table.fighters[second].side

    def opponents(self, key: str) -> list[str]:
        return [other for other in self.present if self.are_opposed(key, other) and not self.is_out(other)]


class StillScene(Scene):
    """Of a table that won't change while this is in use, as when a page is drawn. Each answer is worked out once."""

    def __init__(self, table: RisusTable) -> None:
        super().__init__(table)
        self._out: dict[str, bool] = {}
        self._cliches: dict[str, list[Cliche]] = {}
        self._rollable: dict[tuple[str, Kind], list[Cliche]] = {}
        self._in_use: dict[tuple[str, Kind], Cliche | None] = {}

    @classmethod
    def _of(cls, table: RisusTable) -> StillScene:
        return table._once("scene", lambda: cls(table))

    def is_out(self, key: str) -> bool:
        if key not in self._out:
            self._out[key] = super().is_out(key)
        return self._out[key]

    def cliches(self, sheet: RisusSheet) -> list[Cliche]:
        if sheet.key not in self._cliches:
            self._cliches[sheet.key] = super().cliches(sheet)
        return self._cliches[sheet.key]

    def rollable(self, sheet: RisusSheet, kind: Kind) -> list[Cliche]:
        if (asked := (sheet.key, kind)) not in self._rollable:
            self._rollable[asked] = super().rollable(sheet, kind)
        return self._rollable[asked]

    def in_use(self, sheet: RisusSheet, kind: Kind = Kind.COMBAT) -> Cliche | None:
        if (asked := (sheet.key, kind)) not in self._in_use:
            self._in_use[asked] = super().in_use(sheet, kind)
        return self._in_use[asked]
