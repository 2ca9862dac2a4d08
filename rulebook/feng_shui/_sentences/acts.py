"""Carrying out what a sentence makes happen, by the rules of the game."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rulebook import limits
from rulebook.feng_shui import settings, shots, values, weapons, wounds
from rulebook.feng_shui._chases import points, road
from rulebook.feng_shui._circumstances import CHASE_POINT, NO_FORM, Circumstances
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui._sentences.chase_words import points_of
from rulebook.feng_shui._sentences.harming import Harm, Harming
from rulebook.feng_shui._sentences.situation import FengShuiSituation
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.deed import Deed
from rulebook.feng_shui.actions.healing import _set_wounds
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.sheet import Effect, FengShuiSheet, Load, Place, Stat, State, Until
from rulebook.feng_shui.state import FengShuiPlay, is_hidden, is_running, verb
from rulebook.lines import Figure, counted, say, signed
from rulebook.sentences._asking import ask_whom
from rulebook.sentences._moments import GOES_DOWN
from rulebook.sentences._timekeeping import Timekeeper
from rulebook.sentences._tree import Kind

At = FengShuiSituation


class Acts:
    """`at` is the situation of the sentence that fires, and `key` is whom it happens to."""

    def __init__(self, timekeeper: Timekeeper, anyone: At) -> None:
        self.timekeeper, self.anyone = timekeeper, anyone
        self.play: FengShuiPlay = timekeeper.play
        self.table = self.play.table
        self._apart_from: Counter[str] = Counter()

    # Costs

    def pay_shots(self, at: At, count: int) -> None:
        """A button that is pressed on its owner's shot is their action. Anything else is an interrupt."""
        table = self.table
        is_own_shot = shots.is_counting(table) and at.you in (shots.next_actor(table), shots.next_seen_actor(table))
        if is_own_shot and at.held.sentence.kind is Kind.BUTTON:
            Deed(who=at.you).begin(self.play)
            shots.pay(self.play, at.sheet, count)
            table.fighters[at.you].turns += 1
            table.fighters[at.you].declared = ""
        else:
            self.shift_shots(at, at.you, -count)

    def pay_wounds(self, at: At, count: int) -> None:
        at.explain(at.you, f"pays {counted(count, 'wound')}")
        with self._apart(at, at.you):
            wounds.wound(self.play, at.sheet, count)

    # Wounds

    def hurt(self, at: At, key: str, amount: int, less_toughness: bool = False) -> None:
        source = (at.sheet,) if key != at.you else ()
        circumstances = Circumstances(opponents=source, defending=True)

        def toughness(sheet: FengShuiSheet) -> values.Sum:
            return values.toughness(self.table, sheet, circumstances=circumstances)

        def base(sheet: FengShuiSheet) -> int:
            return max(amount - toughness(sheet).total, 0) if less_toughness else amount

        def working(sheet: FengShuiSheet) -> str:
            result = counted(base(sheet), "wound")
            if not less_toughness:
                return result
            return f"Smackdown {amount}" + ("" if sheet.is_mooks else f" − {toughness(sheet).bracketed} = {result}")

        if not amount or (self.table.sheets[key].is_mooks and at.is_down(key)):
            return
        harm, harming = Harm(self.anyone.of(key).during(circumstances), base, cause=_name(at)), Harming(at.firing)
        harming.harms = [harm]
        harming.shield()
        at.explain(harm.at.you, working(harm.at.sheet))
        harming.settle()
        sheet, taken = harm.at.sheet, harm.wounds
        if not taken:
            return
        at.firing.struck_by[sheet.key] = harm.at.opponent
        with self._apart(at, sheet.key):
            if sheet.is_mooks:
                self.play.story.tell("{} drops one of {}.", _cause(at), sheet)
                wounds.drop_mooks(self.play, sheet, 1)
            else:
                self.play.story.tell("{} takes {} from {}.", sheet, wounds.wounds_figure(sheet, taken), _name(at))
                wounds.wound(self.play, sheet, taken)

    def heal(self, at: At, key: str, amount: int) -> None:
        sheet = self.table.sheets[key]
        if healed := min(amount, sheet.wounds):
            at.explain(key, f"{sheet.wounds} → {sheet.wounds - healed} Wound Points")
            with self._apart(at, key):
                self.play.story.tell("{} heals {}.", sheet, Figure(counted(healed, "wound"), (key,), "some wounds"))
                _set_wounds(self.play, sheet, sheet.wounds - healed)
            if sheet.is_up and key in self.play.story.defeated:
                self.play.story.defeated.remove(key)

    def knock_down(self, at: At, key: str) -> None:
        """A group's own rule puts them all down. Anyone else's drops one of them."""
        sheet = self.table.sheets[key]
        if not sheet.is_up:
            return
        at.firing.struck_by[key] = "" if key == at.you else at.you
        at.explain(key, "goes down")
        with self._apart(at, key):
            if sheet.is_mooks:
                self.play.story.tell("{} drops {} of {}.", _cause(at), "all" if key == at.you else "one", sheet)
                wounds.drop_mooks(self.play, sheet, sheet.mooks if key == at.you else 1)
            else:
                sheet.state = State.SUBDUED
                self.play.story.tell("{} goes down.", sheet)
                self.play.story.defeated.append(key)

    def shift_marks(self, at: At, key: str, change: int) -> None:
        sheet = self.table.sheets[key]
        before, marks = sheet.marks, min(max(sheet.marks + change, 0), limits.NUMBER)
        if marks != before and not sheet.is_mooks:
            sheet.marks = marks
            at.explain(key, f"Marks of Death {before} → {marks}")
            if change > 0:
                referee(self.play).notice(moments.GAINS_A_MARK, key)

    # Vehicles

    def take_points(self, at: At, key: str, unit: str, amount: int) -> None:
        """A mook group loses one of its vehicles."""
        vehicle, sheet = self.table.sheets.get(road.driven_by(self.table, key)), self.table.sheets[key]
        if not (vehicle and amount) or (sheet.is_mooks and not sheet.mooks):
            return
        at.explain(vehicle.key, counted(amount, unit))
        taken = referee(self.play).soften_points(vehicle, amount, (unit,), at.you * (key != at.you))
        if any(taken):
            with self._apart(at, key if sheet.is_mooks else vehicle.key):
                if sheet.is_mooks:
                    self.play.story.tell("{} takes out one of {}.", _cause(at), sheet)
                    wounds.drop_mooks(self.play, sheet, 1)
                else:
                    figure = points.points_figure(vehicle, *taken)
                    self.play.story.tell("{} takes {} from {}.", vehicle, figure, _name(at))
                    points.take(self.play, vehicle, *taken)

    def heal_points(self, at: At, key: str, unit: str, amount: int) -> None:
        vehicle = self.table.sheets.get(road.driven_by(self.table, key))
        before = points_of(self.table, vehicle.key, unit) if vehicle else 0
        if vehicle and (healed := min(amount, before)):
            at.explain(vehicle.key, f"{before} → {before - healed} {unit}s")
            at.announce(vehicle.key, "{} sheds {}.", Figure(counted(healed, unit), (vehicle.key,), f"some {unit}s"))
            points.take(self.play, vehicle, *((-healed, 0) if unit == CHASE_POINT else (0, -healed)))

    # Shots and Fortune

    def shift_shots(self, at: At, key: str, change: int) -> None:
        """What can't come off this sequence comes off the next Initiative, and a gain pays that back first."""
        if not (change and is_running(self.table)):
            return
        fighter = self.table.fighters[key]
        before, owed = fighter.shot, fighter.carry
        has_shots = fighter.sequence == self.table.running_fight().sequence > 0
        left = min(before + change - owed * (change > 0), limits.NUMBER)
        fighter.shot = max(left, 0) if has_shots else 0
        # A gain that comes before their Initiative is added to it.
        fighter.carry = min(owed * (change < 0) + fighter.shot - left, limits.NUMBER)
        moved = [f"shot {before} → {fighter.shot}"] * (fighter.shot != before)
        debt = [f"{signed(-fighter.carry)} on the next Initiative"] * (fighter.carry != owed)
        at.explain(key, ", and ".join(moved + debt))

    def act_next(self, at: At, key: str) -> None:
        """The shot is the one on which this action began. Nobody is moved down to it."""
        if not shots.is_counting(self.table):
            return
        fighter, shot = self.table.fighters[key], max(shots.usual_keyframe(self.play.before) - 1, 1)
        if fighter.shot < shot and shots.next_seen_actor(self.play.before) and self.table.sheets[key].is_up:
            at.explain(key, f"shot {fighter.shot} → {shot}")
            fighter.shot, fighter.late = shot, False

    def shift_fortune(self, at: At, key: str, change: int) -> None:
        sheet = self.table.sheets[key]
        before = sheet.fortune
        sheet.fortune = min(max(before + change, 0), max(sheet.max_fortune, before))
        if sheet.fortune != before:
            at.explain(key, f"{sheet.fortune_name} {before} → {sheet.fortune}")
        if sheet.fortune > before:
            referee(self.play).notice(moments.REGAINS_FORTUNE, key)

    def boost(self, at: At, key: str, stat: Stat) -> None:
        if not is_running(self.table) or len(effects := self.table.fighters[key].effects) >= limits.SHEET_ROWS:
            return
        size = (settings.BOOST_ATTACK if stat is Stat.ATTACK else settings.BOOST_DEFENSE).of(self.table.rules)
        effects.append(Effect(self.play.new_key(), "boost", stat, size, Until.NEXT_ATTACK))
        at.announce(key, "{} {} a boost.", verb(self.table.sheets[key], "gets"))
        at.explain(key, f"a boost, {signed(size)} {stat}")
        if key != at.you:
            referee(self.play).notice(moments.GIVES_A_BOOST, at.you)
        referee(self.play).notice(moments.GETS_A_BOOST, key)

    # Weapons

    def drop_weapon(self, at: At, key: str) -> None:
        """The one in use, or else any in hand. A group's weapon stands for many, so it keeps that."""
        sheet = self.table.sheets[key]
        in_use = weapons.in_use(self.table, sheet)
        weapon = min(sheet.in_hand, key=lambda each: each.key != in_use, default=None)
        if weapon and not sheet.is_mooks:
            weapon.place = Place.DROPPED
            at.announce(key, "{} drops the {}.", weapons.named(self.table, sheet, weapon))
            at.explain(key, "disarmed")

    def reload(self, at: At, key: str) -> None:
        sheet = self.table.sheets[key]
        stopped = [gun for gun in sheet.weapons if not gun.works and gun.place is not Place.DROPPED]
        for gun in stopped:
            gun.load = Load.LOADED
            at.announce(key, "{} {} the {}.", verb(sheet, "reloads"), weapons.named(self.table, sheet, gun))
        if stopped:
            at.explain(key, "reloaded")
            referee(self.play).notice(moments.RELOADS, key)

    def run_dry(self, at: At, key: str) -> None:
        sheet = self.table.sheets[key]
        for gun in (gun for gun in sheet.in_hand if gun.reload is not None and gun.works and not sheet.is_mooks):
            weapons.stop(self.play, sheet, gun, Load.EMPTY)
            at.explain(key, "out of ammunition")

    # Rolls

    def make_check(self, at: At, key: str, skill: str, target: int) -> bool:
        sheet = self.table.sheets[key]
        attempt = replace(Check(who=key, skill=skill, difficulty=target, uses=NO_FORM).attempt(self.table), label=skill)
        at.explain(key, "makes a check")
        with self._apart(at, key):
            passed = wounds._endure(self.play, attempt, sheet).success
            fared = verb(sheet, "passes", "pass") if passed else verb(sheet, "fails")
            self.play.story.tell("{} {} a check{}.", sheet, fared, Figure(f" with {skill}", (key,)))
        return passed

    def attack_freely(self, at: At, key: str) -> None:
        """With the weapon in use, and by one mook of a group. Only a last act is made by someone who is down."""
        table, moment = self.table, at.held.sentence.moment
        sheet = table.sheets[key]
        is_last_act = key == at.you and moment and moment.occasion in (GOES_DOWN, moments.FAILS_UP_CHECK)
        if self.anyone.is_in_free_attack or not (at.may_attack_freely(key) and (sheet.is_up or is_last_act)):
            return
        if key in self.play._offstage:
            at.explain(key, "hidden, so makes no free attack")
            return
        target = ask_whom(at, at.free_targets(key), "a free attack")
        ask = (target,) if table.sheets[target].is_hero or table.fighters[target].ask_first else ()
        weapon = weapons.in_use(table, sheet)
        at.announce(key, "{} {} a free attack.", verb(sheet, "makes"))
        at.explain(key, "a free attack")
        with self._apart(at, key), self._free_attack():
            if sheet.is_mooks:
                Volley(who=key, weapon=weapon, counts={target: 1}, ask=ask, uses=NO_FORM)._swing(self.play)
            else:
                Attack(who=key, weapon=weapon, targets=(target,), ask=ask, uses=NO_FORM)._swing(self.play, is_free=True)

    @contextmanager
    def _free_attack(self) -> Iterator[None]:
        """All that it sets off is carried out within it, so that none of that can be another."""
        self.timekeeper.notice_changes()
        with self.timekeeper.firing.apart():
            self.anyone.is_in_free_attack = True
            yield
            self.timekeeper.follow()
            self.anyone.is_in_free_attack = False

    @contextmanager
    def _apart(self, at: At, key: str) -> Iterator[None]:
        """Its dice aren't the action's own. What it tells of a hidden foe is for the GM alone."""
        name, story = f"{at.label} {key}", self.play.story
        self._apart_from[name] += 1
        told, rolls, trials = len(story.sentence), len(story.rolls), len(story.trials)
        with self.play._apart(f"{name} {self._apart_from[name]} "):
            yield
        if is_hidden(self.table, key) and key in self.play._offstage:
            if news := story.sentence[told:]:
                story.explain(say("{}", news[bool(told) :]), [self.table.sheets[key]])
            story.sentence, story.rolls, story.trials = (
                story.sentence[:told],
                story.rolls[:rolls],
                story.trials[:trials],
            )


def _name(at: At) -> str | Figure:
    name = at.held.name(at.sheet)
    return name if isinstance(name, Figure) else at.held.rule.name


def _cause(at: At) -> str | Figure:
    name = _name(at)
    return Figure(name.text, name.about, name.instead.capitalize()) if isinstance(name, Figure) else name
