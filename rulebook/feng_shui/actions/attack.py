"""One roll against one or more targets."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Self

import msgspec
from msgspec.structs import replace

from rulebook.action import Action
from rulebook.controls import Panel
from rulebook.feng_shui import settings, weapons
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._circumstances import NO_ROLL, Circumstances
from rulebook.feng_shui._sentences.attack_odds import hit_chance
from rulebook.feng_shui.actions._blows import Swing, harm_figure, land, roll_swings
from rulebook.feng_shui.actions._opening import opens_attacks
from rulebook.feng_shui.actions.assault import Assault
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.house_rules import variant
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.attack_form import attack_panel
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls import dodging
from rulebook.feng_shui.rolls.checks import Rolled, tell_extremes
from rulebook.feng_shui.rolls.dodging import Dodges
from rulebook.feng_shui.rolls.strike import Guard, Strike, use_up_effects
from rulebook.feng_shui.sheet import FengShuiSheet, MookCount, Weapon
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, opponents, same_side, standing
from rulebook.lines import Figure, Line, listed, say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer


@opens_attacks
class Attack(Assault, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "attack"

    targets: tuple[str, ...] = ()
    several: bool = False  # clicks on cards add targets instead of replacing them
    counts: dict[str, MookCount] = {}  # how many of each mook group, if not one
    fortune: bool = False
    late_fortune: bool = False
    dodge: tuple[str, ...] = ()
    dodge_fortune: tuple[str, ...] = ()
    stunt: bool = False

    def aimed_at(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.targets))

    def rescued(self, key: str) -> Self | None:
        return replace(self, late_fortune=True)

    def count(self, target: FengShuiSheet) -> int:
        return self.counts.get(target.key, 1) if target.is_mooks else 1

    def dodges(self, key: str) -> Dodges:
        return Dodges(int(key in self.dodge), int(key in self.dodge_fortune))

    def with_dodges(self, key: str, dodges: Dodges) -> Self:
        def marked(keys: tuple[str, ...], on: int) -> tuple[str, ...]:
            return (*(other for other in keys if other != key), *[key] * on)

        return replace(
            self, dodge=marked(self.dodge, dodges.count), dodge_fortune=marked(self.dodge_fortune, dodges.lucky)
        )

    def _own_roll(self, table: FengShuiTable) -> Circumstances:
        roll = self._circumstances(table, self.aimed_at())
        if not table.rules.revision:
            return roll
        heads, fortune = sum(map(self.count, roll.opponents)), (self.who,) * self.fortune
        roll = replace(roll, heads=heads, is_stunt=self.stunt, dodgers=self.dodge, fortune=fortune)
        return self._facing(table, roll)

    def strike(self, table: FengShuiTable) -> Strike:
        sheet, circumstances, rules = table.sheets[self.who], self._own_roll(table), table.rules
        numbers, weapon, targets = self.numbers(sheet), circumstances.weapon, [table.sheets[k] for k in self.aimed_at()]
        heads = sum(map(self.count, targets))
        value, damage = self._value_and_damage(table, numbers, circumstances)
        if heads > 1:
            value = value.plus(-heads * settings.PER_TARGET.of(rules), f"for {heads} targets")
        if weapon and all(target.is_mooks for target in targets):
            value = value.plus(weapon.mook_bonus, "against mooks")
        stunt, attacked = settings.STUNT.of(rules) * self.stunt, circumstances.for_target_of(sheet)
        guards = []
        for target in targets:
            guard = dodging.guard_of(table, target, numbers, self.dodges(target.key), 0, attacked)
            guards.append(replace(guard, defense=guard.defense.plus(stunt, "stunt"), count=self.count(target)))
        return Strike(value, damage, tuple(guards), self.fortune, circumstances)

    def chance_against(self, table: FengShuiTable, key: str) -> float | None:
        if key in self.targets or not table.sheets[key].is_up or same_side(table, self.who, key):
            return None
        aimed = self._aimed(key)
        if table._garage:
            aimed = aimed._on_the_road(table, key)
            if aimed._too_far(table):
                return None
        return hit_chance(aimed.strike(table))

    def _on_the_road(self, table: FengShuiTable, key: str) -> Self:
        """With only the targets that are of this one's kind, since people and vehicles are harmed differently."""
        alike = tuple(each for each in self.targets if (each in table._garage) == (key in table._garage))
        attack = replace(self, targets=alike)
        return replace(attack, run_down=self.run_down and attack._can_run_down(table))

    def resolve(self, play: FengShuiPlay) -> None:
        table = play.table
        sheet = self.attacker(play)
        self._check_choices(table, sheet)
        weapon = self.arm(table)
        self.begin(play)
        if not sheet.is_up:
            return
        if weapon and not weapons.is_ready(sheet, weapon):
            play.story.explain("The attack waits, and no shots are spent.", [])
            table.fighters[self.who].turns += 1
            declared = replace(self, weapon=weapon.key)
            table.fighters[self.who].declared = msgspec.json.encode(declared, order="sorted").decode()
            return
        table.fighters[self.who].declared = ""
        played = self._swing(play)
        self.finish(play, self._charged(play, self.usual_shots(table), played))
        self.note_overrides(play, weapon)

    def _swing(self, play: FengShuiPlay, is_free: bool = False) -> Circumstances:
        """From the dodges to the wounds. It costs no shots."""
        table, sheet, weapon = play.table, play.table.sheets[self.who], self.arm(play.table)
        final = self._after_questions(play)
        swing = Swing("attack", "Attack", final.strike(table))  # as on the form, before a dodge's Fortune is gone
        for key in self.aimed_at():
            dodging.pay_for(play, table.sheets[key], final.dodges(key))
        # Late Fortune amends the entry's own action, which a free attack isn't.
        rescue: bool | Callable[[Rolled], bool] = (lambda _: False) if is_free else self.late_fortune
        chance = hit_chance(swing.strike, rerolled=False) if play._is_heard else None
        blows = roll_swings(play, sheet, [swing], chance, self._show, rescue)
        ((strike, rolled),) = blows
        if play._is_heard:
            self._tell(play, strike, rolled)
        use_up_effects(play, self.who, list(self.aimed_at()))
        land(play, self.who, blows)
        if weapon and weapons.can_run_dry(sheet, weapon):
            self._fired(play, weapon, rolled)
        return strike.circumstances

    def _check_choices(self, table: FengShuiTable, sheet: FengShuiSheet) -> None:
        if sheet.is_mooks:
            raise Refusal("Mooks attack in a volley, with a roll for each.")
        if len({key in table._garage for key in self.targets}) > 1:
            raise Refusal("One attack is on people or on vehicles, not both.")
        if not {*self.dodge, *self.dodge_fortune} <= set(self.targets):
            raise Refusal("Only a target of the attack can dodge it.", "dodge")
        for target in (table.sheets[key] for key in self.aimed_at()):
            if target.is_mooks and not 1 <= self.count(target) <= target.mooks:
                left = Figure(str(target.mooks), (target.key,), "all")
                raise Refusal(say("Aim at from 1 to {} of {}.", left, target), f"counts.{target.key}")

    def _after_questions(self, play: FengShuiPlay) -> Self:
        def chance(attack: Attack, key: str, dodges: Dodges) -> float | None:
            return hit_chance(attack.with_dodges(key, dodges).strike(play.table))

        final, sheets = self, play.table.sheets
        for key in forms.among(self.ask, set(self.targets) - set(self.dodge)) if self.ask else ():
            roll = final._own_roll(play.table) if play._is_heard else NO_ROLL  # only for the question's reminders
            dodges = dodging.ask_about(play, sheets[self.who], sheets[key], partial(chance, final, key), 1, roll)
            final = final.with_dodges(key, dodges)
        return final

    def _tell(self, play: FengShuiPlay, strike: Strike, rolled: Rolled) -> None:
        story, sheet = play.story, play.table.sheets[self.who]
        if rolled.success:
            story.tell("{} {}.", sheet, _blows(strike, rolled))
        else:
            story.tell("{} misses {}.", sheet, listed(*(guard.sheet for guard in strike.guards)))
        if rolled.success and self.stunt:
            story.tell("The stunt comes off.")
        elif rolled.success and rolled.outcome >= settings.FREE_STUNT.of(play.table.rules):
            story.tell("It earns a free stunt.")
        tell_extremes(story, rolled)

    def _show(self, play: FengShuiPlay, strike: Strike, rolled: Rolled) -> None:
        story, sheet = play.story, play.table.sheets[self.who]
        story.rolls.append(rolled.roll())
        saved = self.saved(sheet)
        story.explain(f"{saved.name}: {rolled.working}" if saved else rolled.working, [sheet])
        struck = [guard.sheet.key for guard in strike.guards]
        against = say("Against {}: Outcome {}", str(strike.defense), rolled.outcome)
        for line in (against, *strike.working(rolled)):
            story.explain(
                line, [play.table.sheets[key] for key in dict.fromkeys([*self._concerned(play.table), *struck])]
            )

    def _fired(self, play: FengShuiPlay, gun: Weapon, rolled: Rolled) -> None:
        fighter = play.table.fighters[self.who]
        fighter.fired = [*(key for key in fighter.fired if key != gun.key), gun.key]
        variant(play.table.rules).after_firing(play, play.table.sheets[self.who], gun, rolled)

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        who = self.actor(table, viewer) if table.fight else ""
        if not who:
            return Attack()
        if who != self.who and self.who:
            return Attack(who=who).settled(table, viewer)
        sheet = table.sheets[who]
        if sheet.is_mooks:
            return Volley(who=who, weapon=self.weapon, named=self.named).settled(table, viewer)
        if self == Attack(who=self.who, weapon=self.weapon) and (declared := self._as_declared(table, sheet, viewer)):
            return declared.settled(table, viewer)
        weapon, named = self.settled_arm(table, sheet)
        armed = replace(self, who=who, weapon=weapon, named=named, any_gap=self.any_gap and viewer.gm)
        legal = {*standing(table), *road.in_the_sights(table, who)} - {who}
        targets = forms.among(self.targets, legal) or armed._usual_target(table)
        targets = targets if self.several else targets[:1]
        if targets and (table._garage or self.run_down):
            armed = replace(armed, targets=targets)._on_the_road(table, targets[-1])
            targets = armed.targets
        dodgers = {key: dodger for key in targets if viewer.gm and (dodger := road.dodger(table, key))}
        groups = [table.sheets[key] for key in targets if table.sheets[key].is_mooks]
        dodge = forms.among(self.dodge, dodgers)
        draft = replace(
            armed,
            targets=targets,
            run_down=armed.run_down and bool(targets),
            counts={group.key: self._within(group, viewer.sees_numbers(group.key)) for group in groups},
            fortune=self.fortune and sheet.fortune > 0,
            late_fortune=self.late_fortune and sheet.fortune > 0 and not self.fortune,
            dodge=dodge,
            dodge_fortune=forms.among(self.dodge_fortune, [key for key in dodge if dodgers[key].fortune]),
        )
        return replace(draft, ask=forms.among(self.ask, draft._askable(table, viewer)))

    def _usual_target(self, table: FengShuiTable) -> tuple[str, ...]:
        foes = opponents(table, self.who)
        if (last := table.fighters[self.who].target) in table._garage and last in road.in_the_sights(table, self.who):
            # It may only have been outdriven, and nobody means to punch a car, or to shoot an empty one.
            foes += [last] * bool(road.occupants(table, last) and self._circumstances(table, ()).is_ranged)
        target = table.usual_target(self.who, self._within_reach(table, foes) or foes)
        return (target,) if target else ()

    def _as_declared(self, table: FengShuiTable, sheet: FengShuiSheet, viewer: Viewer) -> "Attack | None":
        """A new attack takes up the one that an empty gun held up, less what belonged to a weapon not in use."""
        stored = table.fighters[sheet.key].declared
        try:
            declared = msgspec.json.decode(stored, type=Attack) if stored else None
        except msgspec.DecodeError:  # only an edited archive can hold such a thing
            return None
        if declared is None or not declared.targets:
            return None
        weapon, _ = self.settled_arm(table, sheet)
        if weapon != declared.weapon:
            declared = replace(declared, weapon=weapon, using=self.using, named="", value=None, damage=None, save_as="")
        if not viewer.gm:
            declared = replace(declared, defense=None, toughness=None, save_as="")
        return replace(declared, who=sheet.key)

    def _within(self, group: FengShuiSheet, capped: bool = True) -> int:
        count = max(self.count(group), 1)
        return min(count, group.mooks) if capped else count

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        spot, key, _ = Pick.read(pick)
        aims = spot == Spot.CARD and self.who in table.present() and key != self.who
        aims = aims and key in (*standing(table), *road.in_the_sights(table, self.who))
        if aims and (self.several or not same_side(table, self.who, key)):
            return self._aimed(key)
        return super().picked(table, pick, viewer)

    def _aimed(self, key: str) -> Self:
        targets = forms.toggled(self.targets, key) if self.several else (key,)
        dodge, lucky = forms.among(self.dodge, targets), forms.among(self.dodge_fortune, targets)
        return replace(self, targets=targets, dodge=dodge, dodge_fortune=lucky)

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        return attack_panel(self, table, viewer)

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        table.running_fight()
        self.on_own_shot(table, viewer)
        targets = [table._sheet_or_vehicle(key) for key in self.aimed_at()]
        return type(self)(
            who=self.who,
            weapon=self.weapon,
            using=self.using,
            named=self.named,
            targets=self.aimed_at(),
            several=len(targets) > 1,
            # A refusal would tell a player how many mooks are left.
            counts={target.key: self._within(target) for target in targets if target.is_mooks},
            fortune=self.fortune,
            late_fortune=self.late_fortune,
            stunt=self.stunt,
            ask=tuple(key for key in self.aimed_at() if dodging._is_asked(table, key)),
            run_down=self.run_down,
            modifier=self.modifier,
            value=self.value,
            damage=self.damage,
            shots=self.shots,
            exact_shots=self.exact_shots,
            reach=self.reach,
            uses=self._players_uses(table),
        )


def _blows(strike: Strike, rolled: Rolled) -> Line:
    def hit(guard: Guard) -> Line:
        return say("{} for {}", guard.sheet, harm_figure(guard.sheet, [(strike, rolled)], guard))

    hits = [hit(guard) for guard in strike.guards if not guard.sheet.is_mooks]
    drops = [say("{} of {}", guard.count, guard.sheet) for guard in strike.guards if guard.sheet.is_mooks]
    return listed(*(say("{} {}", verb, listed(*blows)) for verb, blows in (("hits", hits), ("drops", drops)) if blows))
