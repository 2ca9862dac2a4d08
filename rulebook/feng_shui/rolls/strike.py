"""One attack roll's numbers, shared by the form, the odds and the roll itself."""

from collections import Counter
from typing import Any

from msgspec import Struct, structs

from rulebook.distribution import ALMOST_CERTAIN
from rulebook.feng_shui import odds, settings, shots, values
from rulebook.feng_shui._chases.numbers import use_up_boost
from rulebook.feng_shui._circumstances import NO_ROLL, Circumstances, OnRoad
from rulebook.feng_shui.rolls.checks import Rolled
from rulebook.feng_shui.sheet import FengShuiSheet, NamedAttack, Stat, Until, Using, Weapon
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable
from rulebook.feng_shui.values import Sum
from rulebook.lines import Line, counted, say


class Guard(Struct, frozen=True):
    """A target. `count` is how many of a mook group are aimed at, and `lucky` adds a Fortune die to a dodge."""

    sheet: FengShuiSheet
    defense: Sum
    toughness: Sum
    count: int = 1
    lucky: bool = False
    wounds: int | None = None  # once worded rules have had their say
    _driver: FengShuiSheet | None = None  # who dodges, if the target is a vehicle
    _dents: int | None = None  # a vehicle's Condition Points, as `wounds` are its Chase Points

    @property
    def _party(self) -> FengShuiSheet:
        """Whose rules meet the roll."""
        return self._driver or self.sheet


class Strike(Struct, frozen=True):
    value: Sum
    damage: Sum
    guards: tuple[Guard, ...]
    fortune: bool = False
    circumstances: Circumstances = NO_ROLL

    def _under(self, rules: Any, counted: Any = None) -> "Strike":
        """Worked out again, now that its worded rules know more."""
        guards = tuple(
            structs.replace(g, defense=rules.again(g.defense, counted), toughness=rules.again(g.toughness, counted))
            for g in self.guards
        )
        value, damage = rules.again(self.value, counted), rules.again(self.damage, counted)
        return Strike(value, damage, guards, self.fortune, structs.replace(self.circumstances, rules=rules))

    @property
    def defense(self) -> Sum:
        if len(self.guards) == 1:  # as nearly always, and this is read for each chance on a form
            return self.guards[0].defense
        return max((guard.defense for guard in self.guards), key=lambda defense: defense.total)

    def odds(self) -> odds.AttackOdds:
        toughness = tuple(guard.toughness.total for guard in self.guards if not guard.sheet.is_mooks)
        cases = [
            (share, odds.attack(odds.Attack(self.value.total, defense, self.damage.total, toughness, self.fortune)))
            for defense, share in self._defenses().items()
        ]
        return odds.AttackOdds(
            hit=min(sum(share * case.hit for share, case in cases), ALMOST_CERTAIN),
            malfunction=min(sum(share * case.malfunction for share, case in cases), ALMOST_CERTAIN),
            wounds=tuple(sum(share * case.wounds[at] for share, case in cases) for at in range(len(toughness))),
        )

    def wounds(self, rolled: Rolled, guard: Guard) -> int:
        return self._by_the_numbers(rolled, guard) if guard.wounds is None else guard.wounds

    def _dents(self, rolled: Rolled, guard: Guard) -> int:
        """The Condition Points, for a vehicle."""
        if guard._dents is not None:
            return guard._dents
        return self._by_the_numbers(rolled, guard) * (self.circumstances.on_road is not OnRoad.STEERING)

    def _by_the_numbers(self, rolled: Rolled, guard: Guard) -> int:
        return max(rolled.outcome + self.damage.total - guard.toughness.total, 0)

    def working(self, rolled: Rolled) -> list[Line]:
        """From the Outcome to the wounds, a step to a line. Empty for a miss, and for mooks."""
        wounded = [guard for guard in self.guards if rolled.success and not guard.sheet.is_mooks]
        smackdown = rolled.outcome + self.damage.total
        if wounded and wounded[0].sheet.is_vehicle:
            return [say("Outcome {} + {} = {} points of each kind", rolled.outcome, self.damage.total, smackdown)]
        lines = [say("Outcome {} + {} = Smackdown {}", rolled.outcome, self.damage.bracketed, smackdown)]
        for guard in wounded:
            whose = say("{}:", guard.sheet) if len(self.guards) > 1 else "Smackdown"
            wounds = counted(self._by_the_numbers(rolled, guard), "wound")
            lines.append(say("{} {} − {} = {}", whose, smackdown, guard.toughness.bracketed, wounds))
        return lines if wounded else []

    def _defenses(self) -> dict[int, float]:
        """The chance of each highest Defense, once Fortune dice have been added to dodges."""
        shares = {self.defense.total: 1.0}
        for guard in (guard for guard in self.guards if guard.lucky):
            after: dict[int, float] = {}
            for highest, share in shares.items():
                for top, ways in Counter(max(highest, guard.defense.total + face) for face in range(1, 7)).items():
                    after[top] = after.get(top, 0) + share * ways / 6
            shares = after
        return shares


def attack_value(
    table: FengShuiTable,
    sheet: FengShuiSheet,
    weapon: Weapon | None,
    using: Using,
    instead: int | None,
    first: bool = True,
    circumstances: Circumstances = NO_ROLL,
) -> Sum:
    """Next-attack effects count only for the `first` roll of a volley."""
    skill = values._attack_skill(sheet, weapon, using, table.rules)
    return values.adjusted(table, sheet, Stat.ATTACK, skill._or(instead), first, circumstances)


def damage_of(
    table: FengShuiTable,
    sheet: FengShuiSheet,
    weapon: Weapon | None,
    instead: int | None,
    first: bool = True,
    circumstances: Circumstances = NO_ROLL,
) -> Sum:
    base = Sum("damage", weapon.damage if weapon else settings.UNARMED_DAMAGE.of(table.rules))
    return values.adjusted(table, sheet, Stat.DAMAGE, base._or(instead), first, circumstances)


def overrides(own: NamedAttack, saved: NamedAttack | None) -> NamedAttack:
    """What was typed for this roll, over a named attack's numbers."""
    if saved is None:
        return own
    names = ("value", "defense", "damage", "toughness", "shots")
    numbers = {name: getattr(saved if getattr(own, name) is None else own, name) for name in names}
    return NamedAttack(key=saved.key, name=saved.name, **numbers)


def named_numbers(attack: NamedAttack) -> str:
    numbers = {"attack": attack.value, "damage": attack.damage, "Def": attack.defense, "Tou": attack.toughness}
    given = [f"{label} {number}" for label, number in numbers.items() if number is not None]
    return ", ".join(given + ([] if attack.shots is None else [counted(attack.shots, "shot")]))


def use_up_effects(play: FengShuiPlay, attacker: str, targets: list[str]) -> None:
    if not (play.table._garage or any(play.table.fighters[key].effects for key in (attacker, *targets))):
        return
    defensive = (Stat.DEFENSE, Stat.TOUGHNESS)
    shots.end_effects(play, attacker, lambda e: e.until is Until.NEXT_ATTACK and e.stat not in defensive, quietly=True)
    for key in targets:
        if key in play.table._garage:
            use_up_boost(play.table, key)
        shots.end_effects(play, key, lambda e: e.until is Until.NEXT_ATTACK and e.stat in defensive, quietly=True)
