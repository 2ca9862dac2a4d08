"""What a driver's manoeuvre and a volley of mook drivers share."""

from functools import partial
from typing import Self

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.feng_shui import settings, shots, wounds
from rulebook.feng_shui._chases import moves, numbers, points, road
from rulebook.feng_shui._chases import settings as chase_settings
from rulebook.feng_shui._chases.moves import Move
from rulebook.feng_shui._chases.numbers import Spec
from rulebook.feng_shui._circumstances import Circumstances, RollKind
from rulebook.feng_shui._referee import Ruling
from rulebook.feng_shui.actions._blows import Blow, Swing, roll_swings
from rulebook.feng_shui.actions._opening import new_attack
from rulebook.feng_shui.actions.assault import Assault, opening_attack
from rulebook.feng_shui.actions.deed import Deed
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls import dodging
from rulebook.feng_shui.rolls.checks import Rolled
from rulebook.feng_shui.rolls.dodging import Dodges
from rulebook.feng_shui.rolls.strike import Guard, Strike
from rulebook.feng_shui.sheet import FengShuiSheet, Stat
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, able, opponents, verb
from rulebook.feng_shui.values import Sum
from rulebook.lines import Figure, Named, counted, listed, say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer


class Driving(Deed, kw_only=True, frozen=True):
    """Its targets are vehicles. A strike's guard is the driver of one, or the vehicle itself if it has none."""

    move: Move | None = None  # None is the one that fits
    ask: tuple[str, ...] = ()  # vehicles whose drivers are asked whether they dodge
    modifier: limits.Signed = 0
    # These stand in for the two drivers' Driving. Impairment and effects still count.
    value: limits.Count | None = None
    defense: limits.Count | None = None

    def swings(self, table: FengShuiTable) -> list[Swing]:
        raise NotImplementedError

    def chance(self, table: FengShuiTable) -> float:
        """Of any success."""
        raise NotImplementedError

    def dodges_of(self, key: str) -> Dodges:
        raise NotImplementedError

    def with_dodges(self, key: str, dodges: Dodges) -> Self:
        raise NotImplementedError

    def aimed(self, table: FengShuiTable, key: str) -> Self:
        """After a click on this vehicle."""
        raise NotImplementedError

    def check_choices(self, table: FengShuiTable) -> None:
        raise NotImplementedError

    def rolls_at(self, key: str) -> int:
        return 1

    def is_rescued(self) -> bool:
        return False

    def remark(self, play: FengShuiPlay, blows: list[Blow]) -> None:
        """Once the result has been told."""

    def own(self, table: FengShuiTable) -> FengShuiSheet:
        vehicle = road.driven_by(table, self.who)
        if not vehicle:
            raise Refusal(say("{} isn't at the wheel of anything.", table.sheets[self.who]))
        return table.sheets[vehicle]

    def made(self, table: FengShuiTable) -> Move:
        return self.move or moves.fitting(table, self.own(table).key, next(iter(self.aimed_at()), ""))

    def usual_shots(self, table: FengShuiTable) -> int:
        return chase_settings.MANOEUVRE_SHOTS.of(table.rules)

    def circumstances(self, table: FengShuiTable, targets: tuple[str, ...]) -> Circumstances:
        drivers = tuple(road.driver_of(table, key) or table.sheets[key] for key in targets)
        return Circumstances(RollKind.CHECK, drivers, skill=road.DRIVING)

    def strike(self, table: FengShuiTable, targets: tuple[str, ...], number: int = 0, first: bool = True) -> Strike:
        """`number` counts the rolls at these targets, and only the action's `first` roll has the driver's boost."""
        sheet, move, circumstances = table.sheets[self.who], self.made(table), self.circumstances(table, targets)
        value = numbers.driving(table, sheet, self.value, circumstances)
        value = numbers.boosted(table, sheet, value, Stat.ATTACK) if first else value
        power = numbers.spec(table, self.own(table), move.power, circumstances)
        against, guards = circumstances.for_target_of(sheet), []
        for key, driver in zip(targets, circumstances.opponents, strict=True):
            dodges, defence = self.dodges_of(key), numbers.defence(table, key, self.defense, against, not number)
            defence = defence.plus(settings.DODGE_BONUS.of(table.rules) * (number < dodges.count), "dodge")
            resistance = numbers.spec(table, table.sheets[key], move.resistance, against)
            guards.append(Guard(driver, defence, resistance, lucky=number < dodges.lucky))
        return Strike(value.plus(self.modifier, "modifier"), power, tuple(guards))

    def bump(self, table: FengShuiTable) -> Sum:
        """What a ram that succeeds costs the rammer."""
        sheet, targets = table.sheets[self.who], self.aimed_at()
        if self.made(table) is not Move.RAM or sheet.is_mooks or not targets:
            return Sum("Bump", 0)
        circumstances = self.circumstances(table, targets)
        against = circumstances.for_target_of(sheet)
        heaviest = max(numbers.spec(table, table.sheets[key], Spec.FRAME, against).total for key in targets)
        return Sum("Bump", max(heaviest - numbers.spec(table, self.own(table), Spec.FRAME, circumstances).total, 0))

    def resolve(self, play: FengShuiPlay) -> None:
        table = play.table
        table.running_fight()
        sheet, own = able(table, self.who), self.own(table)
        self._check_targets(table, own)
        self.check_choices(table)
        play.involve(*(table.sheets[key] for key in self._concerned(table) if key in table.sheets))
        self.begin(play)
        final = replace(self, move=self.made(table))._after_questions(play)
        for key in self.aimed_at():
            dodging.pay_for(play, table.sheets[key], final.dodges_of(key), self.rolls_at(key))
        swings, bump = final.swings(table), final.bump(table)
        rescue = (lambda _: False) if sheet.is_mooks else self.is_rescued()  # mooks are offered no Fortune
        blows = roll_swings(play, sheet, swings, final.chance(table), final._show, rescue, Ruling())
        final._use_up_boosts(play)
        final._land(play, blows, bump)
        table.fighters[self.who].target = self.aimed_at()[0]
        self.finish(play, self.cost(self.usual_shots(table)))

    def _check_targets(self, table: FengShuiTable, own: FengShuiSheet) -> None:
        if not self.aimed_at():
            raise Refusal("Pick a vehicle.")
        for key in self.aimed_at():
            road.in_the_chase(table, key)
        for key in self.aimed_at():
            if reason := moves.obstacle(table, own.key, key, self.made(table)):
                raise Refusal(reason, "move")

    def _after_questions(self, play: FengShuiPlay) -> Self:
        def chance(draft: Driving, key: str, dodges: Dodges) -> float:
            return draft.with_dodges(key, dodges).chance(play.table)

        final, table = self, play.table
        sheet, attempt = table.sheets[self.who], self.made(table).attempt
        for key in forms.among(self.ask, [key for key in self.aimed_at() if not self.dodges_of(key).count]):
            odds, rolls = partial(chance, final, key), self.rolls_at(key)
            final = final.with_dodges(
                key, dodging.ask_about(play, sheet, table.sheets[key], odds, rolls, attempt=attempt)
            )
        return final

    def _use_up_boosts(self, play: FengShuiPlay) -> None:
        shots.end_effects(play, self.who, partial(numbers.is_boost, stat=Stat.ATTACK), quietly=True)
        for key in self.aimed_at():
            numbers.use_up_boost(play.table, key)

    def _show(self, play: FengShuiPlay, strike: Strike, rolled: Rolled) -> None:
        table, story, sheet = play.table, play.story, play.table.sheets[self.who]
        targets = [_vehicle(table, guard) for guard in strike.guards]
        about: list[Named] = [sheet, self.own(table), *targets, *(guard.sheet for guard in strike.guards)]
        if sheet.is_mooks:  # counting the rolls would give away the size of the group
            verdict = "Succeeds" if rolled.success else "A Way-Awful Failure" if rolled.way_awful else "Fails"
            story.rolls.append(replace(rolled.roll(say("{} against {}", verdict, targets[0])), telling=True))
        else:
            story.rolls.append(rolled.roll())
        story.explain(rolled.working, [sheet, self.own(table)])
        story.explain(say("Against {}: Outcome {}", str(strike.defense), rolled.outcome), about)
        for guard, target in zip(strike.guards, targets, strict=True):
            if rolled.success and not guard.sheet.is_mooks:
                working = f"Outcome {rolled.outcome} + {strike.damage.bracketed} − {guard.toughness.bracketed}"
                story.explain(say("{}: {} = {}", target, working, strike.wounds(rolled, guard)), about)

    def _land(self, play: FengShuiPlay, blows: list[Blow], bump: Sum) -> None:
        table, story, own, move = play.table, play.story, self.own(play.table), self.made(play.table)
        hits: dict[str, list[tuple[Guard, int]]] = {}
        for strike, rolled in blows:
            for guard in strike.guards if rolled.success else ():
                hits.setdefault(_vehicle(table, guard).key, []).append((guard, strike.wounds(rolled, guard)))
        sheet = table.sheets[self.who]
        if not hits:
            missed = listed(*(table.sheets[key] for key in self.aimed_at()))
            story.tell("{} {} to {} {}.", sheet, verb(sheet, "fails"), move.attempt, missed)
        else:
            deed = verb(sheet, move.deed, move.attempt)
            story.tell("{} {} {}.", sheet, deed, listed(*(table.sheets[key] for key in hits)))
        if sheet.is_mooks and hits:
            tally = f"{sum(map(len, hits.values()))} of {counted(len(blows), 'roll')} came off."
            story.explain(say("{}", Figure(tally, (self.who,))), [sheet])
        for key, taken in hits.items():
            self._harm(play, table.sheets[key], taken)
            if move in (Move.NARROW, Move.WIDEN):
                points.set_gap(table, own.key, key, near=move is Move.NARROW)
        if hits and bump.total > 0:
            figure = Figure(f" of {bump.total}", (own.key, *self.aimed_at()))
            story.tell("{} takes a Bump{}.", own, figure)
            points.take(play, own, bump.total, bump.total)
        self.remark(play, blows)

    def _harm(self, play: FengShuiPlay, vehicle: FengShuiSheet, taken: list[tuple[Guard, int]]) -> None:
        if group := road.mook_drivers(play.table, vehicle.key):
            count = min(sum(guard.count for guard, _ in taken), group.mooks)
            play.story.tell("That takes out {} of {}.", count, group)
            wounds.drop_mooks(play, group, count)
            return
        chase = sum(amount for _, amount in taken)
        condition = chase if self.made(play.table) is Move.RAM else 0
        play.story.tell("{} takes {}.", vehicle, points.points_figure(vehicle, chase, condition))
        points.take(play, vehicle, chase, condition)

    def askable(self, table: FengShuiTable, viewer: Viewer) -> list[str]:
        dodgers = self.dodgers(table) if viewer.gm else {}
        return [key for key, driver in dodgers.items() if driver.key in viewer.attended]

    def dodgers(self, table: FengShuiTable) -> dict[str, FengShuiSheet]:
        """By their vehicle."""
        return {key: driver for key in self.aimed_at() if (driver := road.dodger(table, key))}

    def shows_odds(self, table: FengShuiTable, viewer: Viewer) -> bool:
        return bool(self.aimed_at()) and viewer.sees_odds(*self._concerned(table))

    def _concerned(self, table: FengShuiTable) -> list[str]:
        return [*super()._concerned(table), *filter(None, [road.driven_by(table, self.who)])]

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        """A click on a rival, or on someone in it, aims at it."""
        spot, key, _ = found = Pick.read(pick)
        own = road.driven_by(table, self.who)
        if spot == Spot.CARD and own and key in table.fighters:
            is_foe = key in opponents(table, self.who)
            target = road.vehicle_of(table, key) if is_foe else key
            if target in road.rivals(table, own):
                return self.aimed(table, target)
            if is_foe:
                attack = new_attack(self.who).settled(table, viewer).picked(table, pick, viewer)
                return replace(attack, run_down=True) if isinstance(attack, Assault) else attack
        return opening_attack(table, found, viewer)


def _vehicle(table: FengShuiTable, guard: Guard) -> FengShuiSheet:
    return guard.sheet if guard.sheet.is_vehicle else table.sheets[table.fighters[guard.sheet.key].vehicle]
