"""A table of nobody's campaign, arranged so that one sentence of a rule has its chance to act."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import structs

from rulebook import limits
from rulebook._worded import Revision, Sits, WordedRule
from rulebook.feng_shui import settings, values
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._chases.manoeuvre import Manoeuvre
from rulebook.feng_shui._chases.moves import Move
from rulebook.feng_shui._chases.settings import WRECKED
from rulebook.feng_shui._circumstances import CHASE_POINT, CLOSE, DRIVING, RANGED, UNARMED, OnRoad, RollKind, Uses
from rulebook.feng_shui._sentences import effects, moments
from rulebook.feng_shui._sentences.chase_words import EVADING, PURSUING, HealPoints, InChase, Points
from rulebook.feng_shui._sentences.costs import FortuneCost
from rulebook.feng_shui._sentences.crowd_words import AnyStanding, Heads, Outnumbered, RegainMooks, Targets, TheSequence
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui._sentences.number_words import ATTACK_SKILLS, OF_THE_ROLL, Number, NumberChange
from rulebook.feng_shui._sentences.roll_words import (
    _KINDS,
    Against,
    AgainstAttacks,
    IsA,
    IsDodging,
    IsImpaired,
    IsUnarmed,
    LastAttack,
    Making,
    NumberOf,
    OnRolls,
    OnShots,
    Tally,
    TheShot,
)
from rulebook.feng_shui._sentences.scratch_road import give_vehicles, roll_on_the_road, vehicle_of
from rulebook.feng_shui._sentences.situation import FIRST_ATTACK, MISSED, FengShuiSituation, situation
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.sheet import FengShuiSheet, Kind, Load, Place, Skill, State, Using, Weapon
from rulebook.feng_shui.state import FengShuiFight, FengShuiFighter, FengShuiTable
from rulebook.rules import Rules
from rulebook.sentences._amounts import Count, Per
from rulebook.sentences._events import CounterCost, Gain, Reset, StopBeing
from rulebook.sentences._moments import FAILS, PASSES
from rulebook.sentences._predicates import AnyoneDown, Compare, Has, InRound, OnChecks, Tick, With
from rulebook.sentences._supposing import simple_tests
from rulebook.sentences._tree import Change, Clause, Node, Sentence, Test, Who
from rulebook.table import FOES, HEROES, Shelf, Status, Table

RULE, OWNER, OPPONENT, ALLY, WEAPON = "rule", "owner", "opponent", "ally", "weapon"
RULE_NAME = "this rule"
VALUE, DAMAGE, TOUGHNESS, SPEED, RELOAD = 13, 10, 6, 7, 4  # everyone's. VALUE is of attack, Defense and any skill
_FORTUNE, _SHOT, _MOOKS, _TARGETS = 6, 10, 5, 3
_FRIENDS = (Who.ALLY, Who.THAT_ALLY, Who.ALLIES, Who.MOOKS)
_SKILL_FOR = {RANGED: "Guns", CLOSE: "Martial Arts", UNARMED: "Martial Arts"}
_WEAPON_FOR = {"Guns": "pistol", "Martial Arts": "sword"}
_ROLL_FOR = {number: kind for kind, number in OF_THE_ROLL.items()}
_ROLL_FOR |= {Number.SPEED: RollKind.INITIATIVE, Number.ACCELERATION: RollKind.INITIATIVE}
_ROLL_FOR |= {Number.CHECKS: RollKind.CHECK, Number.DRIVING: RollKind.CHECK}
ROLL_AT = {
    **dict.fromkeys((PASSES, FAILS), RollKind.CHECK),
    **dict.fromkeys((moments.PASSES_UP_CHECK, moments.FAILS_UP_CHECK), RollKind.UP_CHECK),
    **dict.fromkeys((moments.PASSES_DEATH_CHECK, moments.FAILS_DEATH_CHECK), RollKind.DEATH_CHECK),
    moments.FAILS_RELOAD_CHECK: RollKind.RELOAD_CHECK,
}


class Scratch:
    """The rule is the owner's alone, since on both sides it would cancel out. `assumed` lists what was arranged."""

    def __init__(self, text: str, rules: Rules, sits: Sits, sentence: Sentence) -> None:
        self.sentence, self.assumed = sentence, list[str]()
        revision = Revision.of([WordedRule(RULE, RULE_NAME, text, Sits.GIVEN)])
        self.fight = FengShuiFight(key="fight", name="The fight", status=Status.RUNNING, sequence=1)
        self.table: FengShuiTable = Table(structs.replace(rules, revision=revision), {}, {}, self.fight)
        self.ticks: list[str] = []  # the words of the boxes
        self.dodgers: list[str] = []
        self.heads = 1  # how many of a mook group are attacked
        self._is_foe = sits is Sits.FOES or (sits is not Sits.HEROES and _is_a_foes(text, sentence))
        self.way, self.skill = _way_of(sentence), _skill_of(sentence)
        self._seat(OWNER, is_friend=True).abilities = (RULE,)
        self._seat(OPPONENT, is_friend=False)
        if any(getattr(node, "who", None) in _FRIENDS for node in sentence.walk() if not isinstance(node, AnyoneDown)):
            self._seat(ALLY, is_friend=True)
        self.on_road = roll_on_the_road(sentence)
        if self.on_road:  # before anything reads the table, which remembers that it has no vehicles
            self._take_the_road()
        self._arrange_scopes()
        for clause in sentence.clauses:
            self._give_room(clause)
        for test, wanted in simple_tests(sentence.test):
            self._meet(test, wanted)
        self._provide_costs()

    def at(self) -> FengShuiSituation:
        at = situation(self.table, OWNER)
        at.opponent, at.that = OPPONENT, ALLY if self.sentence.moment and self.subject == ALLY else OPPONENT
        return at

    def key_of(self, who: Who) -> str:
        return ALLY if who in _FRIENDS else OWNER if who in (Who.YOU, Who.EVERYONE) else OPPONENT

    def sheet_of(self, who: Who) -> FengShuiSheet:
        return self.table.sheets[self.key_of(who)]

    @property
    def subject(self) -> str:
        """Whom its moment happens to."""
        return self.key_of(self.sentence.moment.who) if self.sentence.moment else OWNER

    @property
    def bearer(self) -> str:
        """Whose numbers it changes first."""
        changed = (clause.who for clause in self.sentence.clauses if isinstance(clause.effect, Change))
        return next(map(self.key_of, changed), self.subject)

    def rolls(self) -> Iterator[RollKind]:
        """Those that it names, other than attacks."""
        sentence = self.sentence
        yield from (each.kind for each in sentence.find(OnRolls))
        yield from [RollKind.HAZARD] * (self.on_road is OnRoad.CRASH)
        if self.is_manoeuvre:
            return
        yield from [RollKind.CHECK] * len(sentence.find(OnChecks))
        yield from (_ROLL_FOR[n] for each in sentence.find(NumberChange) if (n := each.of.number) in _ROLL_FOR)
        if sentence.moment and (kind := ROLL_AT.get(sentence.moment.occasion)):
            yield kind

    @property
    def is_manoeuvre(self) -> bool:
        return self.on_road in (OnRoad.STEERING, OnRoad.RAMMING)

    def blow(self, who: str, target: str, is_dodged: bool, uses: Uses) -> Attack | Manoeuvre:
        """By someone who isn't a mook."""
        is_at_vehicle = self.is_manoeuvre or self.on_road is OnRoad.ATTACKED
        aim = vehicle_of(target) if is_at_vehicle else target
        fields: dict[str, Any] = {"targets": (aim,), "counts": {aim: self.heads}, "dodge": (aim,) * is_dodged}
        if self.is_manoeuvre:
            return Manoeuvre(who=who, move=Move.RAM if self.on_road is OnRoad.RAMMING else None, uses=uses, **fields)
        return Attack(who=who, uses=uses, **fields)

    def partner_of(self, key: str) -> str:
        """Someone else on their side."""
        if key == ALLY:
            return OWNER
        partner = ALLY if key == OWNER else "partner"
        if partner not in self.table.sheets:
            self._seat(partner, is_friend=key == OWNER)
        return partner

    def suppose(self, key: str, what: str) -> None:
        self.assumed.append(f"the {self.table.sheets[key].name.lower()} {what}")

    def _seat(self, key: str, is_friend: bool) -> FengShuiSheet:
        is_hero = is_friend != self._is_foe
        skill = _SKILL_FOR.get(self.way, self.way if self.way in ATTACK_SKILLS else "Guns")
        sheet = self.table.sheets[key] = FengShuiSheet(
            key=key,
            name="Ally" if key == ALLY else "Hero" if is_hero else "Foe",
            shelf=Shelf.PARTY if is_hero else Shelf.FIGHT,
            kind=Kind.HERO if is_hero else Kind.FEATURED,
            attack_skill=skill,
            attack=VALUE,
            defense=VALUE,
            toughness=TOUGHNESS,
            speed=SPEED,
            max_fortune=_FORTUNE,
            fortune=_FORTUNE,
            skills=[Skill(key="skill", name=self.skill, value=VALUE)],
        )
        if self.way != UNARMED:
            name = _WEAPON_FOR.get(skill, "blast") if self.way in (*_SKILL_FOR, *ATTACK_SKILLS) else self.way
            weapon = Weapon(key=WEAPON, name=name, damage=DAMAGE, using=Using.MAIN, place=Place.IN_HAND)
            weapon.reload, sheet.weapons = RELOAD if skill == "Guns" else None, [weapon]
        side, position = HEROES if is_hero else FOES, len(self.table.fighters)
        self.table.fighters[key] = FengShuiFighter(key=key, side=side, position=position, shot=_SHOT, sequence=1)
        return sheet

    def _take_the_road(self) -> None:
        drivers = list(self.table.sheets)
        for key in drivers:
            self.table.sheets[key].skills.append(Skill(key="driving", name=DRIVING, value=VALUE))
        has_bump = any(each.of.number is Number.BUMP for each in self.sentence.find(NumberChange))
        give_vehicles(self.table, drivers, self.bearer * has_bump)
        self.assumed.append("everyone is driving")

    def _cast(self, key: str, kinds: tuple[str, ...], wanted: bool = True) -> None:
        sheet, named = self.table.sheets[key], [kind for name in kinds for kind in _KINDS[name]]
        allowed = named if wanted else [kind for kind in (Kind.FEATURED, Kind.BOSS, Kind.HERO) if kind not in named]
        if allowed and sheet.kind not in allowed:
            sheet.kind = allowed[0]
            sheet.name = "Mooks" if sheet.is_mooks else sheet.kind.label
            sheet.group_size = sheet.mooks = _MOOKS * sheet.is_mooks
            sheet.attack = settings.MOOK_ATTACK.of(self.table.rules) if sheet.is_mooks else VALUE

    def _add_mooks(self, among: Who) -> None:
        is_friend = among is not Who.ENEMIES
        self._cast(self._seat(f"mooks {is_friend}", is_friend).key, ("mooks",))
        self.assumed.append(f"{_MOOKS} mooks stand on {'the same' if is_friend else 'the other'} side")

    def _arrange_scopes(self) -> None:
        sentence = self.sentence
        if any(clause.who is Who.MOOKS for clause in sentence.clauses):
            self._cast(ALLY, ("mooks",))
        if sentence.moment and sentence.moment.occasion == moments.DROPS_A_MOOK and self.subject != OPPONENT:
            self._cast(OPPONENT, ("mooks",))
        for against in sentence.find(Against)[:1]:
            self._cast(OPPONENT, against.kinds)
        if sentence.find(Targets):
            self._cast(OPPONENT, ("mooks",))
            self.heads = _TARGETS
            self.assumed.append(f"there are {_TARGETS} targets")
        for heads in sentence.find(Heads)[:1]:
            self._add_mooks(heads.of)
        for on_shots in sentence.find(OnShots)[:1]:
            self._set_shot(_SHOT + on_shots.is_odd)
            self.assumed.append(f"it is shot {_SHOT + on_shots.is_odd}")
        for in_round in sentence.find(InRound)[:1]:
            self._set_sequence(in_round.number)
            self.assumed.append(f"it is sequence {in_round.number}")
        if sentence.find(TheSequence):
            self._set_sequence(2)
            self.assumed.append("it is sequence 2")
        if self.way not in (*_SKILL_FOR, *ATTACK_SKILLS, self.skill):
            self.assumed.append(f"the weapon is “{self.way}”")

    def _give_room(self, clause: Clause) -> None:
        """So that its effect has something to change, and its amount isn't 0."""
        effect, sheet = clause.effect, self.sheet_of(clause.who)
        if isinstance(effect, effects.Heal):
            self._set_tally(sheet, "wounds", 20)
            self.suppose(sheet.key, "has 20 Wound Points")
        elif isinstance(effect, HealPoints):
            self._setter(worn := Points(effect.unit, clause.who))(20)
            self._note(worn)
        elif isinstance(effect, effects.ShiftFortune) and effect.sign > 0:
            sheet.max_fortune += _FORTUNE
        elif isinstance(effect, effects.ShiftMarks) and effect.sign < 0:
            sheet.marks = 2
        elif isinstance(effect, effects.ReloadGuns) and sheet.weapons:
            sheet.weapons.append(structs.replace(sheet.weapons[0], key="spare", name="spare gun", load=Load.EMPTY))
        elif isinstance(effect, RegainMooks):
            self._cast(sheet.key, ("mooks",))
            sheet.group_size *= 2
        elif isinstance(effect, StopBeing):
            sheet.conditions.append(effect.condition)
        elif isinstance(effect, Reset) or (isinstance(effect, Gain) and effect.sign < 0):
            self._count(sheet.key, effect.counter, self.at().start_of(sheet.key, effect.counter) + 2)
        elif isinstance(effect, NumberChange) and effect.of.number is Number.IMPAIRMENT and effect.helps:
            self._meet(IsImpaired(clause.who), wanted=True)
        for each in (node for node in effect.find(NumberOf) if node.of.number is Number.IMPAIRMENT):
            self._meet(IsImpaired(each.who), wanted=True)
        step = next((per.every for per in effect.find(Per) if isinstance(per.every, int)), 1)
        for amount in (node for node in effect.walk() if isinstance(node, Count | Tally | Points)):
            if not amount.read(self.at()):
                self._setter(amount)(2 * step)
                self._note(amount)

    def _provide_costs(self) -> None:
        owner = self.table.sheets[OWNER]
        for cost in self.sentence.costs:
            amount = 1 if cost.varies else cost.amount
            if isinstance(cost, CounterCost) and self.at().count(OWNER, cost.counter) < amount:
                self._count(OWNER, cost.counter, amount)
                self._note(Count(cost.counter))
            elif isinstance(cost, FortuneCost) and owner.fortune < amount:
                self._set_tally(owner, "fortune", amount)

    def _meet(self, test: Test, wanted: bool) -> None:
        if isinstance(test, Compare):
            self._satisfy(test, wanted)
        elif isinstance(test, IsA):
            self._cast(self.key_of(test.who), test.kinds, wanted)
        elif isinstance(test, InChase) and test.role in (PURSUING, EVADING):
            evades = (test.role == EVADING) == wanted
            self.fight.heroes_evade = evades == self.sheet_of(test.who).is_hero
            self.suppose(self.key_of(test.who), f"is {EVADING if evades else PURSUING}")
        elif not wanted:
            return  # a new table has no conditions, no ticks, no wounds and nobody down
        elif isinstance(test, Tick):
            self.ticks.append(test.words)
            self.assumed.append(f"“{test.words}” is ticked")
        elif isinstance(test, AnyStanding | Outnumbered):
            self._add_mooks(test.of if isinstance(test, AnyStanding) else Who.ENEMIES)
        elif isinstance(test, AnyoneDown):
            self._seat(f"fallen {test.who}", is_friend=test.who is Who.ALLY).state = State.SUBDUED
            self.assumed.append(f"{test.who} is down")
        elif isinstance(test, Has | IsImpaired | IsDodging | IsUnarmed | LastAttack):
            self.suppose(self.key_of(test.who), self._make_so(test, self.sheet_of(test.who)))

    def _make_so(self, test: Test, sheet: FengShuiSheet) -> str:
        match test:
            case Has(condition=condition):
                sheet.conditions = list({*sheet.conditions, condition})
                return f"is “{condition}”"
            case IsImpaired():
                self._set_tally(sheet, "wounds", values.thresholds(sheet, self.table.rules).impaired)
                return "is impaired"
            case IsDodging():
                self.dodgers.append(sheet.key)
                return "dodges"
            case LastAttack(missed=missed):
                self.table.fighters[sheet.key].uses |= {FIRST_ATTACK: 1, MISSED: int(missed)}
                return f"{'missed' if missed else 'hit'} last time"
        sheet.weapons, sheet.attack_skill = [], _SKILL_FOR[UNARMED]
        return "is unarmed"

    def _satisfy(self, test: Compare, wanted: bool) -> None:
        """Moves the first amount in it that can be moved, to the nearest number that settles it."""
        moved = next((node for node in test.walk() if isinstance(node, Count | Tally | Points | TheShot)), None)
        if moved is None or test.given(self.at()) is wanted:
            return None
        now, marks = moved.read(self.at()), [side for side in (test.left, test.right) if isinstance(side, int)]
        nearby = {*range(40), *(mark + step for mark in marks for step in (-1, 0, 1))}
        for number in sorted((each for each in nearby if 0 <= each <= limits.NUMBER), key=lambda each: abs(each - now)):
            self._setter(moved)(number)
            if test.given(self.at()) is wanted:
                return self._note(moved)
        return self._setter(moved)(now)

    def _setter(self, amount: Node) -> Callable[[int], None]:
        if isinstance(amount, Count):
            return partial(self._count, self.key_of(amount.who), amount.name)
        if isinstance(amount, Tally):
            return partial(self._set_tally, self.sheet_of(amount.who), amount.field)
        if isinstance(amount, Points):
            return partial(self._set_points, vehicle_of(self.key_of(amount.who)), amount.unit)
        return self._set_shot

    def _note(self, amount: Count | Tally | Points | TheShot) -> None:
        number = amount.read(self.at())
        if isinstance(amount, Tally):
            self.suppose(self.key_of(amount.who), f"has {number} {amount.name}")
        elif isinstance(amount, Points):
            self.suppose(self.key_of(amount.who), f"has {number} {amount.unit}s")
        else:
            self.assumed.append(f"“{amount.name}” is {number}" if isinstance(amount, Count) else f"it is shot {number}")

    def _count(self, key: str, name: str, number: int) -> None:
        counters, stored_as = self.at().counter_at(key, name)
        counters[stored_as] = min(number, limits.NUMBER)

    def _set_tally(self, sheet: FengShuiSheet, field: str, number: int) -> None:
        if not (sheet.is_mooks and field == "wounds"):
            setattr(sheet, field, min(number, limits.NUMBER))
        sheet.max_fortune = max(sheet.max_fortune, sheet.fortune)

    def _set_points(self, vehicle: str, unit: str, number: int) -> None:
        """Short of those that would stop it."""
        if unit == CHASE_POINT:
            self.table.fighters[vehicle].chase_points = min(number, road.limit_of(self.table, vehicle) - 1)
        else:
            self.table.sheets[vehicle].condition_points = min(number, WRECKED.of(self.table.rules) - 1)

    def _set_sequence(self, sequence: int) -> None:
        self.fight.sequence = sequence
        for fighter in self.table.fighters.values():
            fighter.sequence = sequence

    def _set_shot(self, shot: int) -> None:
        for fighter in self.table.fighters.values():
            fighter.shot = shot


def _is_a_foes(text: str, sentence: Sentence) -> bool:
    faces_heroes = any("heroes" in against.kinds for against in sentence.find(Against))
    words = sentence.walk()
    leads_mooks = any(Who.MOOKS in structs.astuple(word) or isinstance(word, RegainMooks) for word in words)
    return faces_heroes or leads_mooks or LANGUAGE.read(text, sits=Sits.GIVEN, on_a_foe=False).fault is not None


def _way_of(sentence: Sentence) -> str:
    """How everyone attacks: with a skill, with a weapon of that name, or ranged, close or unarmed."""
    ways = [each.way for each in sentence.walk() if isinstance(each, Making | AgainstAttacks)]
    ways += (each.of.way for each in sentence.find(NumberChange) if each.of.number in (Number.ATTACK, Number.DAMAGE))
    return next(filter(None, (*ways, *(each.name for each in sentence.find(With)))), RANGED)


def _skill_of(sentence: Sentence) -> str:
    """The one that is checked."""
    named = [each.of.way for each in sentence.find(NumberChange) if each.of.number is Number.CHECKS]
    named += (DRIVING for each in sentence.find(NumberChange) if each.of.number is Number.DRIVING)
    named += (each.skill for each in sentence.find(OnRolls))
    is_checked = any(each.of.number is Number.CHECKS for each in sentence.find(NumberChange))
    return next(filter(None, (*named, *(each.name for each in sentence.find(With) if is_checked))), "Notice")
