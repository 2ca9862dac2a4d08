"""What the words of a sentence mean at a Feng Shui table."""

from __future__ import annotations

from copy import copy
from functools import lru_cache
from typing import Any, Self, cast

from msgspec import structs

from rulebook._effects import TimedEffect, Until
from rulebook._worded import Revision
from rulebook.feng_shui import values
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._circumstances import NO_ROLL, Circumstances, RollKind
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import readings
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui.sheet import UNARMED, Effect, FengShuiSheet, Place, Stat, State, Using
from rulebook.feng_shui.state import FengShuiTable, is_running, opponents, sequence_number, standing, verb
from rulebook.lines import Sayable
from rulebook.rules import Rules
from rulebook.sentences._events import Counter
from rulebook.sentences._holding import Held, Wanted, Wording
from rulebook.sentences._situation import Situation, plays_sentences
from rulebook.sentences._tree import Need, Who
from rulebook.table import AnyTable, Status

FIRST_ATTACK = "attacked"  # among a fighter's uses, once they have attacked in this fight
MISSED = "missed"  # and 1 there while their last attack was a miss


@lru_cache(maxsize=64)
def wording_of(on: tuple[str, ...], revision: Revision | None) -> Wording:
    return Wording(LANGUAGE, Rules(on, revision=revision))


class FengShuiSituation(Situation):
    ROUND = "sequence"

    table: FengShuiTable
    circumstances: Circumstances = NO_ROLL  # as seen by you, or by "that ally" or "that enemy"
    outcome = swerve = 0  # of the roll in hand, once it is thrown
    wounds_in_hand = 0  # of the hit that is about to land
    is_dodging = False
    roller = victim = ""  # who throws the swerve, and whom the harm in hand is about to land on
    fortune_owed = 0  # promised to the roll in hand
    is_in_free_attack = False

    @property
    def sheet(self) -> FengShuiSheet:
        return self.table.sheets[self.you]

    @property
    def round(self) -> int:
        """A fight that awaits its first Initiative is in its first sequence already."""
        fight = self.table.fight
        return max(fight.sequence, 1) if fight and fight.status in (Status.RUNNING, Status.PAUSED) else 0

    def of(self, you: str, table: AnyTable | None = None) -> FengShuiSituation:
        at = type(self)(self.table if table is None else table, self.wording, you)
        at.is_in_free_attack = self.is_in_free_attack
        return at

    def during(self, circumstances: Circumstances) -> Self:
        """In a roll. Of several opponents, the first is "the opponent"."""
        at, fighter = copy(self), self.table.fighters.get(self.you)
        at.circumstances, is_attack = circumstances, circumstances.kind is RollKind.ATTACK
        at.opponent = circumstances.opponents[0].key if circumstances.opponents else ""
        at.is_attacking = is_attack and not circumstances.defending
        at.is_defending = is_attack and circumstances.defending
        at.is_check = circumstances.kind is RollKind.CHECK and not circumstances.defending
        has_attacked = circumstances.is_follow_up or (fighter and FIRST_ATTACK in fighter.uses)
        at.is_first_attack, uses = at.is_attacking and not has_attacked, circumstances.uses
        if not (uses.has_no_form or (uses.by_player and not self.sheet.is_hero)):
            at.tick_as_on_the_form()
        return at

    def tick_as_on_the_form(self) -> None:
        self.knows |= Need.TICKS
        self.ticks = tuple(tick.removeprefix(f"{self.that or self.you} ") for tick in self.circumstances.uses.ticks)

    def after(self, rolled: Any) -> Self:
        """Once the dice are down."""
        at = copy(self)
        at.outcome, at.swerve, at.roller = rolled.outcome, rolled.swerve.total, rolled.who
        return at

    def in_place(self, key: str) -> Self:
        """The same roll, for someone who takes your part in it."""
        at = copy(self)
        at.you, at.is_dodging = key, False
        return at

    def against(self, key: str) -> Self:
        return self.during(structs.replace(self.circumstances, opponents=(self.table.sheets[key],)))

    def sentences(self, wanted: Wanted | None = None) -> list[Held]:
        """A vehicle's are its driver's to play."""
        return [] if self.you in self.table._garage else super().sentences(wanted)

    def reached(self, who: Who) -> list[str]:
        return [key for key in super().reached(who) if key not in self.table._garage]

    def declared(self, key: str, name: str) -> Counter | None:
        return super().declared(self._keeper(key, name), name)

    def counter_at(self, key: str, name: str) -> tuple[dict[str, int], str]:
        return super().counter_at(self._keeper(key, name), name)

    def _keeper(self, key: str, counter: str) -> str:
        """One that a vehicle declares stays with it, whoever drives."""
        vehicle = self.table._lender(key) if self.table._garage else None
        is_lent = vehicle and counter.casefold() in self.wording.holding(self.table, vehicle).counters
        return vehicle.key if vehicle and is_lent and not super().declared(key, counter) else key

    def known_as(self, key: str) -> Sayable:
        """For a question, which a player may be the one to answer."""
        return "someone" if self.is_hidden(key) else self.table.sheets[key]

    def verb(self, one: str, many: str = "") -> str:
        return verb(self.sheet, one, many)

    def stored(self, effect: TimedEffect) -> Effect:
        """Its clock starts as this action did. Between sequences, the next one is meant."""
        before = self.play.before
        sequence, shot = sequence_number(before), _highest_seen_shot(before) if before.fight else 0
        fields: dict[str, Any] = {**structs.asdict(effect), "stat": Stat.ATTACK}
        if effect.until is Until.KEYFRAME:
            is_stale = sequence != sequence_number(self.table)
            fields |= {"sequence": sequence + 1, "shot": 0 if is_stale else shot}
        elif effect.sequence == sequence == self.round and sequence and not _is_under_way(before):
            fields["sequence"] += 1
        return Effect(**fields)

    def is_down(self, key: str) -> bool:
        return not self.table.sheets[key].is_up

    def is_using(self, name: str) -> bool:
        roll = self.circumstances
        names = () if roll.defending else (roll.skill, roll.weapon.name if roll.weapon else "")
        return name.casefold() in (each.casefold() for each in names)

    def has_in_use(self, part: str) -> bool:
        """The weapon of your own roll or, at any other time, one in your hand that you haven't put by."""
        roll, weapon = self.circumstances, self.sheet.weapon(part)
        if not self.that and (self.is_attacking or roll.kind in (RollKind.RELOAD_CHECK, RollKind.RELOADING)):
            return roll.weapon is not None and roll.weapon.key == part
        last = self.table.fighters[self.you].weapon if self.you in self.table.fighters else ""
        held = [each.key for each in self.sheet.in_hand]
        in_use = last if last in (*held, UNARMED) else next(iter(held), "")
        return weapon is not None and weapon.place is Place.IN_HAND and in_use == part

    def group(self, who: Who) -> list[str]:
        return [key for key in self.allies() if self.table.sheets[key].is_mooks]

    def may_attack_freely(self, key: str) -> bool:
        return is_running(self.table) and not self.is_in_free_attack and bool(self.free_targets(key))

    def free_targets(self, key: str) -> list[str]:
        """Whom the moment was about, if that is an enemy who still stands, or else any."""
        seen = [other for other in opponents(self.table, key) if not self.is_hidden(other)]
        if road.vehicle_of(self.table, key) and not _shoots(self.table, self.table.sheets[key]):
            seen = [other for other in seen if road.is_within_reach(self.table, key, other)]
        return [other for other in (self.opponent, self.that) if other in seen][:1] or seen

    def may_shield(self, key: str) -> bool:
        return key not in (self.victim, self.opponent) and not (self.is_down(key) or self.is_hidden(key))

    @property
    def acts(self) -> Any:
        """Carries out what takes the rest of the game to do. Only while a sentence fires."""
        return cast(Any, referee(self.play)).acts

    def knock_down(self, key: str) -> None:
        self.acts.knock_down(self, key)

    def stand_up(self, key: str) -> None:
        if (sheet := self.table.sheets[key]).state is State.SUBDUED:
            sheet.state = State.UP

    def make_check(self, key: str, skill: str, target: int) -> bool:
        return bool(self.acts.make_check(self, key, skill, target))


def _shoots(table: FengShuiTable, sheet: FengShuiSheet) -> bool:
    weapon = readings.weapon(situation(table, sheet.key), sheet)
    skill = values._attack_skill(sheet, weapon, Using.BEST_FIT, table.rules)
    return Circumstances(weapon=weapon, skill=skill.label).is_ranged


def _highest_seen_shot(table: FengShuiTable) -> int:
    return max((table.fighters[key].shot for key in standing(table) if not table.fighters[key].hidden), default=0)


def _is_under_way(table: FengShuiTable) -> bool:
    return any(table.fighters[key].shot for key in standing(table))


def situation(table: FengShuiTable, key: str) -> FengShuiSituation:
    """Outside any roll. Only for a table whose `rules.revision` is set."""
    return FengShuiSituation(table, wording_of(table.rules.on, table.rules.revision), key)


@plays_sentences
def _situation(sheet: FengShuiSheet, table: AnyTable) -> FengShuiSituation:
    return situation(table, sheet.key)
