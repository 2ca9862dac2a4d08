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
from rulebook.feng_shui._circumstances import CHASE_POINT, CONDITION_POINT, Circumstances, OnRoad, RollKind, Uses
from rulebook.feng_shui._referee import referee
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
from rulebook.story import _Hit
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

    def chance(self, table: FengShuiTable, rerolled: bool = True) -> float | None:
        """Of any success. None if worded rules make it too much to work out."""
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

    def roll_at(self, table: FengShuiTable, targets: tuple[str, ...]) -> Circumstances:
        """Before its worded rules are gathered."""
        way = OnRoad.RAMMING if self.made(table) is Move.RAM else OnRoad.STEERING
        vehicles, uses = tuple(table.sheets[key] for key in targets), self.uses or Uses()
        return Circumstances(RollKind.CHECK, vehicles, skill=road.DRIVING, uses=uses, asked=self.ask, on_road=way)

    def _own_roll(self, table: FengShuiTable) -> Circumstances:
        return self._facing(table, self.roll_at(table, self.aimed_at()))

    def strike(self, table: FengShuiTable, targets: tuple[str, ...], number: int = 0, first: bool = True) -> Strike:
        """`number` counts the rolls at these targets, and only the action's `first` roll has the driver's boost."""
        sheet, move = table.sheets[self.who], self.made(table)
        dodgers = tuple(key for key in targets if number < self.dodges_of(key).count)
        roll = replace(self.roll_at(table, targets), dodgers=dodgers, blow=number, is_follow_up=not first)
        roll = self._facing(table, roll)
        value = numbers.driving(table, sheet, self.value, roll)
        value = numbers.boosted(table, sheet, value, Stat.ATTACK) if first else value
        power = numbers.spec(table, self.own(table), move.power, roll)
        against, guards = roll.for_target_of(sheet), []
        for key in targets:
            defence = numbers.defence(table, key, self.defense, against, not number)
            defence = defence.plus(settings.DODGE_BONUS.of(table.rules) * (key in dodgers), "dodge")
            resistance = numbers.spec(table, table.sheets[key], move.resistance, against)
            is_lucky = number < self.dodges_of(key).lucky
            guards.append(Guard(road.answers_for(table, key), defence, resistance, lucky=is_lucky))
        return Strike(value.plus(self.modifier, "modifier"), power, tuple(guards), circumstances=roll)

    def bump(self, table: FengShuiTable, strike: Strike) -> Sum:
        if self.made(table) is not Move.RAM or table.sheets[self.who].is_mooks:
            return Sum("Bump", 0)
        heaviest = max(guard.toughness.total for guard in strike.guards)
        return numbers.bump(table, self.own(table), heaviest, strike.circumstances)

    def resolve(self, play: FengShuiPlay) -> None:
        table = play.table
        table.running_fight()
        sheet, own = able(table, self.who), self.own(table)
        self._check_targets(table, own)
        self.check_choices(table)
        play.involve(*(table.sheets[key] for key in self._concerned(table) if key in table.sheets))
        self.begin(play)
        if not sheet.is_up:  # by what a Reload check set off
            return
        final = replace(self, move=self.made(table))._after_questions(play)
        swings = final.swings(table)  # before a dodge's Fortune is gone
        chance = final.chance(table, rerolled=False) if play._is_heard else None
        for key in self.aimed_at():
            dodging.pay_for(play, table.sheets[key], final.dodges_of(key), self.rolls_at(key))
        rescue = (lambda _: False) if sheet.is_mooks else self.is_rescued()  # mooks are offered no Fortune
        blows = roll_swings(play, sheet, swings, chance, final._show, rescue)
        final._use_up_boosts(play)
        final._land(play, blows)
        table.fighters[self.who].target = self.aimed_at()[0]
        self.finish(play, self._charged(play, self.usual_shots(table), blows[0][0].circumstances))

    def _check_targets(self, table: FengShuiTable, own: FengShuiSheet) -> None:
        if not self.aimed_at():
            raise Refusal("Pick a vehicle.")
        for key in self.aimed_at():
            road.in_the_chase(table, key)
        for key in self.aimed_at():
            if reason := moves.obstacle(table, own.key, key, self.made(table)):
                raise Refusal(reason, "move")

    def _after_questions(self, play: FengShuiPlay) -> Self:
        def chance(draft: Driving, key: str, dodges: Dodges) -> float | None:
            return draft.with_dodges(key, dodges).chance(play.table)

        final, table = self, play.table
        sheet, attempt = table.sheets[self.who], self.made(table).attempt
        for key in forms.among(self.ask, [key for key in self.aimed_at() if not self.dodges_of(key).count]):
            odds, rolls = partial(chance, final, key), self.rolls_at(key)
            roll = final._facing(table, final.roll_at(table, (key,)))
            final = final.with_dodges(
                key, dodging.ask_about(play, sheet, table.sheets[key], odds, rolls, roll, attempt)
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
                story.explain(say("{}: {} = {}", target, working, strike._by_the_numbers(rolled, guard)), about)

    def _land(self, play: FengShuiPlay, blows: list[Blow]) -> None:
        table, story, own, move = play.table, play.story, self.own(play.table), self.made(play.table)
        hits: dict[str, list[tuple[Guard, int, int]]] = {}
        for strike, rolled in blows:
            for guard in strike.guards if rolled.success else ():
                hit = guard, strike.wounds(rolled, guard), strike._dents(rolled, guard)
                hits.setdefault(_vehicle(table, guard).key, []).append(hit)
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
        if hits:
            self._take_bump(play, self.bump(table, blows[0][0]))
        self.remark(play, blows)

    def _take_bump(self, play: FengShuiPlay, bump: Sum) -> None:
        own, about = self.own(play.table), tuple(self._concerned(play.table))
        if bump.terms:
            play.story.explain(f"{bump} = {max(bump.total, 0)}", [play.table.sheets[key] for key in about])
        if bump.total > 0:
            play.story.tell("{} takes a Bump{}.", own, Figure(f" of {bump.total}", (own.key, *self.aimed_at())))
            points.take(play, own, *referee(play).soften_points(own, bump.total, (CHASE_POINT, CONDITION_POINT)))

    def _harm(self, play: FengShuiPlay, vehicle: FengShuiSheet, taken: list[tuple[Guard, int, int]]) -> None:
        if group := road.mook_drivers(play.table, vehicle.key):
            count = min(sum(guard.count for guard, _, _ in taken), group.mooks)
            play.story.tell("That takes out {} of {}.", count, group)
            wounds.drop_mooks(play, group, count)
            play.story.hits.append(_Hit(self.who, group.key, dropped=count))
            return
        chase, condition = sum(hit[1] for hit in taken), sum(hit[2] for hit in taken)
        play.story.tell("{} takes {}.", vehicle, points.points_figure(vehicle, chase, condition))
        points.take(play, vehicle, chase, condition)
        play.story.hits.append(_Hit(self.who, vehicle.key, chase))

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
