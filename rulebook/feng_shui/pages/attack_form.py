"""The attack's form, with the chance of the roll and of each option."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from rulebook.controls import Choice, Control, Odds, Panel, Widget, hidden
from rulebook.feng_shui import values, weapons, wounds
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._sentences.attack_odds import hit_chance, strike_odds
from rulebook.feng_shui.actions.deed import nobody
from rulebook.feng_shui.house_rules import variant
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.rolls.dodging import Dodges
from rulebook.feng_shui.rolls.strike import Guard, Strike
from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.feng_shui.state import FengShuiTable
from rulebook.lines import Line, listed, percent, say
from rulebook.viewer import Viewer

if TYPE_CHECKING:
    from rulebook.feng_shui.actions.attack import Attack

_COUNT_BUTTONS = 5


def attack_panel(attack: Attack, table: FengShuiTable, viewer: Viewer) -> Panel:
    if not attack.who:
        return nobody("Attack", table)
    return _Form(attack, table, viewer).panel()


class _Form:
    def __init__(self, attack: Attack, table: FengShuiTable, viewer: Viewer) -> None:
        self.attack, self.table, self.viewer = attack, table, viewer
        self.sheet = table.sheets[attack.who]
        self.targets = [table.sheets[key] for key in attack.targets]
        self.shows_odds = bool(self.targets) and viewer.sees_odds(*attack._concerned(table))

    def panel(self) -> Panel:
        attack, table, viewer = self.attack, self.table, self.viewer
        strike = attack.strike(table)
        if rules := strike.circumstances.rules:
            strike = strike._under(rules.seen_by(viewer))
        is_free = bool(rules and strike.circumstances.rules.has_free_fortune())
        picked = (hidden(name, getattr(attack, name)) for name in ("who", "weapon", "named", "targets"))
        late = forms.toggle("late_fortune", f"{self.sheet.fortune_name} after a miss", True)
        options = (
            None if is_free else forms.fortune(self.sheet, attack.fortune, self._if(fortune=True)),
            late if attack.late_fortune else None,
            *self._dodges(),
            attack.ask_chips(table, viewer),
            forms.toggle("stunt", "Stunt", attack.stunt, self._if(stunt=True)),
            forms.toggle("several", "Several targets" if attack.several else "+ Targets", attack.several),
            *attack._chase_controls(table, viewer),
        )
        groups = (
            *forms.group(*(self._count(target) for target in self.targets if target.is_mooks)),
            *forms.group(*picked, *options),
            *forms.group(attack.shot_control(table, attack.usual_shots(table))),
            *forms.group(*attack.override_controls(table, viewer), more=True),
        )
        panel = Panel(
            "Attack",
            self._headline(strike),
            groups,
            self._odds(strike) if self.shows_odds else None,
            self._bare_hands() + attack.warnings(table, viewer),
            blocked=attack.not_yet(table, viewer) or (attack._too_far(table) if self.targets else "Pick a target."),
            rollers=(attack.who,),
        )
        return attack._with_rules(panel, table, viewer, self._with_choices)

    def _with_choices(self, attack: Attack) -> str:
        """The wounds too, since a box or an offer may change nothing else."""
        chances = strike_odds(attack.strike(self.table)) if self.shows_odds else None
        if chances is None:
            return ""
        return percent(chances.hit) + f", {chances.mean_wounds:.1f} {attack._harm_word(self.table)}" * bool(
            chances.wounds
        )

    def _headline(self, strike: Strike) -> tuple[Line, ...]:
        attack, table, saved = self.attack, self.table, self.attack.saved(self.sheet)
        is_veiled = attack.run_down and not self.viewer.sees_numbers(road.driven_by(table, attack.who))
        damage = f" {strike.damage.total}" * (not is_veiled)
        first = say(
            "{}, {}, {}{}", self.sheet, strike.value.brief, saved.name if saved else attack._arm_name(table), damage
        )
        if not self.targets:
            return (first,)
        defense = (
            f", {strike.defense.brief}" if self.viewer.sees_numbers(*road.with_drivers(table, *attack.targets)) else ""
        )
        hint = " (click more cards)" if self.attack.several and len(self.targets) == 1 else ""
        return first, say("against {}{}{}", listed(*self.targets), defense, hint)

    def _bare_hands(self) -> tuple[str, ...]:
        stopped = [] if self.attack.run_down or self.attack.arm(self.table) else weapons.stopped_guns(self.sheet)
        return tuple(f"The {gun.name} is {gun.load}, so this attack is unarmed." for gun in stopped[:1])

    def _odds(self, strike: Strike) -> Odds:
        chances, weapon = strike_odds(strike), self.attack.arm(self.table)
        if chances is None:
            return Odds(None, "to hit")
        details = (
            [f"{chances.mean_wounds:.1f} {self.attack._harm_word(self.table)} on average"] if chances.wounds else []
        )
        if weapon and weapons.can_run_dry(self.sheet, weapon) and variant(self.table.rules).has_malfunctions:
            details.append(f"malfunction {percent(chances.malfunction)}")
        details += filter(None, (self._up_check(strike, guard) for guard in strike.guards))
        return Odds(chances.hit, "to hit", detail=" · ".join(details))

    def _up_check(self, strike: Strike, guard: Guard) -> str:
        """Shown when even the weakest blow that wounds would bring one."""
        sheet, rules = guard.sheet, self.table.rules
        least = max(strike.damage.total - guard.toughness.total, 1)
        if not sheet.kind.is_heroic or sheet.wounds + least < values.thresholds(sheet, rules).down:
            return ""
        chance = wounds._up_attempt(self.table, sheet).chance
        return "" if chance is None else f"{sheet.name} would make the Up Check {percent(chance)}"

    def _dodges(self) -> tuple[Control | None, ...]:
        attack = self.attack
        dodgers = [(key, sheet) for key in attack.targets if self.viewer.gm and (sheet := road.dodger(self.table, key))]
        lucky = [(key, sheet) for key, sheet in dodgers if key in attack.dodge and sheet.fortune]

        def choice(key: str, label: str, dodges: Dodges) -> Choice:
            return Choice(key, label, self._chance(attack.with_dodges(key, dodges)))

        alone = len(self.targets) == 1
        plain = (
            choice(key, "Dodge" if alone else f"{t.name} dodges", Dodges(1, attack.dodges(key).lucky))
            for key, t in dodgers
        )
        fortunate = (choice(key, f"with {t.name}’s {t.fortune_name}", Dodges(1, 1)) for key, t in lucky)
        return (
            forms.chips("dodge", "", attack.dodge, plain),
            forms.chips("dodge_fortune", "", attack.dodge_fortune, fortunate),
        )

    def _count(self, group: FengShuiSheet) -> Control:
        """A few buttons that grow with the choice, and a list once that would be too many."""
        count = self.attack.count(group)
        most = max(_COUNT_BUTTONS, count + 1)
        as_list = most > _COUNT_BUTTONS + 1
        if self.viewer.sees_numbers(group.key):
            most = group.mooks if as_list else min(most, group.mooks)
        choices = tuple(
            Choice(str(heads), str(heads), self._if(counts=self.attack.counts | {group.key: heads}))
            for heads in range(1, most + 1)
        )
        widget = Widget.SELECT if as_list else Widget.BUTTONS
        return Control(widget, f"counts.{group.key}", f"How many of {group.name}", str(count), choices)

    def _if(self, **changes: Any) -> str:
        return self._chance(replace(self.attack, **changes))

    def _chance(self, attack: Attack) -> str:
        return forms.chance(self.shows_odds, lambda: hit_chance(attack.strike(self.table)))
