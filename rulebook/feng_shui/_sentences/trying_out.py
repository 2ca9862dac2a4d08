"""Real dice under one rule, at a table of nobody's campaign."""

from collections.abc import Sequence

from rulebook._worded import Sits
from rulebook.action import Action
from rulebook.dice import Dice
from rulebook.feng_shui import values
from rulebook.feng_shui._chases.manoeuvre import Manoeuvre
from rulebook.feng_shui._chases.moves import Move
from rulebook.feng_shui._chases.settings import WRECKED
from rulebook.feng_shui._chases.volley import DriversVolley
from rulebook.feng_shui._circumstances import NO_FORM, OnRoad, RollKind
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui._sentences.chase_words import OnTheRoad
from rulebook.feng_shui._sentences.effects import WoundChange
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui._sentences.number_words import RollChange
from rulebook.feng_shui._sentences.preview import HAZARD_DAMAGE
from rulebook.feng_shui._sentences.roll_words import AgainstAttacks, OnRolls
from rulebook.feng_shui._sentences.scratch import ALLY, OPPONENT, OWNER, ROLL_AT, RULE_NAME, VALUE, WEAPON, Scratch
from rulebook.feng_shui._sentences.scratch_road import vehicle_of
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.effects import Boost
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.gear import Reload, Switch
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.healing import Refill
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.actions.running import RunAway
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.house_rules.malfunction import SimpleMalfunction
from rulebook.feng_shui.house_rules.reloading import SimpleReloading
from rulebook.feng_shui.sheet import UNARMED, Load
from rulebook.fights import Start
from rulebook.game import Game
from rulebook.lines import listed, plain
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.sentences import _moments
from rulebook.sentences._actions import UseRule
from rulebook.sentences._predicates import Defending, Tick
from rulebook.sentences._situation import tick_id
from rulebook.sentences._supposing import play_out, sentences_of, simple_tests
from rulebook.sentences._tree import Change, Kind
from rulebook.story import Story
from rulebook.table import Status

MOST_TRIES = 40  # enough for a high Outcome or a failed Up Check
MOST_TRIES_FOR_BOXCARS = 150


def try_out(game: Game, text: str, rules: Rules, sits: Sits, dice: Dice) -> Story:
    """Most of Feng Shui's rules wait for a hit or a miss, so the dice are thrown until the rule has its say."""
    reading = LANGUAGE.read(text, rules, sits)
    if reading.fault:
        raise Refusal(reading.fault.reason, "text")
    scratch = Scratch(text, rules, sits, sentences_of(reading)[0])
    actions, story = _Script(scratch).actions(), Story()
    moment = scratch.sentence.moment
    most = MOST_TRIES_FOR_BOXCARS if moment and moment.occasion == moments.ROLLS_BOXCARS else MOST_TRIES
    for tries in range(1, most + 1):  # noqa: B007
        played = _played(game, scratch, actions, dice)
        lines = (played.sentence, *(detail.line for detail in played.details))
        if (has_acted := any(RULE_NAME in plain(line) for line in lines)) or not played.rolls:
            break
    if scratch.assumed:
        story.tell("Suppose that {}.", listed(*dict.fromkeys(scratch.assumed)))
    if has_acted and tries > 1:
        story.tell("It took {} tries for the rule to come up.", tries)
    story.tell("{}", played.sentence)
    if not has_acted:
        story.tell("The rule didn’t come up{}.", f" in {tries} tries" * (tries > 1))
    story.rolls, story.details, story.defeated = played.rolls, played.details, played.defeated
    return story


def _played(game: Game, scratch: Scratch, actions: Sequence[Action], dice: Dice) -> Story:
    tests = simple_tests(scratch.sentence.test)
    unticked = [tick_id(test.words) for test, wanted in tests if isinstance(test, Tick) and not wanted]
    return play_out(Story(), game, scratch.table, actions, dice, unticked)


class _Script:
    """Each method finishes arranging the table for the action that it gives."""

    def __init__(self, scratch: Scratch) -> None:
        self.scratch, self.table, self.sentence = scratch, scratch.table, scratch.sentence

    def actions(self) -> list[Action]:
        """Whatever sets the sentence off, and then a roll that meets the change which it leaves."""
        sentence = self.sentence
        if sentence.kind is Kind.BUTTON:
            version = next(held.version for held in self.scratch.at().sentences() if held.sentence == sentence)
            first: Action = UseRule(who=OWNER, sentence=version)
        else:
            first = self._setting_off() if sentence.moment else self._roll()
        lasts = any(clause.duration and isinstance(clause.effect, Change) for clause in sentence.clauses)
        is_met = isinstance(first, EndFight) or (isinstance(first, Initiative) and self._kind is RollKind.INITIATIVE)
        return [first, self._roll()] if lasts and not is_met else [first]

    @property
    def _kind(self) -> RollKind:
        return next(self.scratch.rolls(), RollKind.ATTACK)

    def _setting_off(self) -> Action:
        assert self.sentence.moment
        occasion, key = self.sentence.moment.occasion, self.scratch.subject
        match occasion:
            case _moments.SESSION_STARTS:
                return Refill()
            case _moments.FIGHT_STARTS:
                self.scratch.fight.status = Status.PREPARED
                return Start()
            case _moments.ROUND_STARTS:
                return self._initiative()
            case _moments.FIGHT_ENDS:
                return EndFight()
            case _moments.GOES_DOWN | moments.GAINS_A_MARK:
                return self._roll_of(RollKind.UP_CHECK, key)
            case moments.CRASHES:
                self.table.sheets[vehicle_of(key)].condition_points = WRECKED.of(self.table.rules) - 1
                self.scratch.suppose(key, "drives a car that is all but wrecked")
                return Manoeuvre(who=_facing(key), targets=(vehicle_of(key),), move=Move.RAM, uses=NO_FORM)
            case moments.RELOADS:
                return self._roll_of(RollKind.RELOADING, key)
            case moments.SWITCHES:
                return Switch(who=key, weapon=UNARMED)
            case moments.RUNS_AWAY:
                return RunAway(who=key)
            case moments.GIVES_A_BOOST | moments.GETS_A_BOOST:
                helper = self.scratch.partner_of(key)
                giver, taker = (key, helper) if occasion == moments.GIVES_A_BOOST else (helper, key)
                return Boost(who=giver, target=taker)
            case moments.FAILS_AWFULLY:
                self.table.sheets[key].attack = 1
                self.scratch.suppose(key, "attacks with a value of only 1")
            case moments.SPENDS_FORTUNE:
                return Attack(who=key, targets=(_facing(key),), fortune=True, uses=NO_FORM)
        named = [scope.kind for scope in self.sentence.moment.find(OnRolls)]
        if kind := ROLL_AT.get(occasion) or next(iter(named), None):
            return self._roll_of(kind, key)
        return self._blow(key, defends=occasion.attacks is False or occasion in moments.UNIT_TAKEN)

    def _roll(self) -> Action:
        """One that its first change bears on."""
        key, effects = self.scratch.bearer, self.sentence.find(Change)
        if self._kind is not RollKind.ATTACK:
            return self._roll_of(self._kind, key)
        change = effects[0] if effects else None
        if isinstance(change, WoundChange):
            return self._blow(key, defends=not change.is_dealt)
        if isinstance(change, RollChange) and change.is_defensive:
            return self._blow(key, defends=True)
        is_attacked = self.scratch.dodgers or any(
            isinstance(n, AgainstAttacks | Defending) or (isinstance(n, OnTheRoad) and n.is_defending)
            for n in self.sentence.walk()
        )
        return self._blow(key, defends=bool(is_attacked) and key != OPPONENT and OPPONENT not in self.scratch.dodgers)

    def _roll_of(self, kind: RollKind, key: str) -> Action:
        sheet = self.table.sheets[key]
        match kind:
            case RollKind.CHECK:
                return Check(who=key, skill=self.scratch.skill, difficulty=VALUE, uses=NO_FORM)
            case RollKind.HAZARD if self.scratch.on_road is OnRoad.CRASH:
                if not self.sentence.moment:  # or else the crash has just been played
                    self.table.fighters[vehicle_of(key)].in_crash = [key]
                return Hazard(
                    targets=(key,), damage=HAZARD_DAMAGE, name="The crash", crash=vehicle_of(key), uses=NO_FORM
                )
            case RollKind.HAZARD:
                return Hazard(targets=(key,), damage=HAZARD_DAMAGE, uses=NO_FORM)
            case RollKind.INITIATIVE:
                return self._initiative()
            case RollKind.DEATH_CHECK:
                sheet.marks = sheet.marks or 1
                self.scratch.suppose(key, "has a Mark of Death")
                return EndFight()
            case RollKind.UP_CHECK if not sheet.is_mooks:
                sheet.wounds = values.thresholds(sheet, self.table.rules).down - 1
                self.scratch.suppose(key, f"has {sheet.wounds} Wound Points")
                return self._blow(key, defends=True)
            case RollKind.RELOADING if sheet.weapons:
                sheet.weapons[0].load = Load.EMPTY
                return Reload(who=key, weapon=WEAPON, uses=NO_FORM)
            case RollKind.RELOAD_CHECK:
                self.table.fighters[key].reload_due, self.table.fighters[key].fired = WEAPON, [WEAPON]
                if not any(rule.switch.is_on(self.table.rules) for rule in (SimpleMalfunction, SimpleReloading)):
                    return Initiative(early=True, uses=NO_FORM)  # by the book, the check ends the sequence
        return self._blow(key, defends=False)

    def _initiative(self) -> Action:
        """Of the sequence that the table was arranged for."""
        self.scratch.fight.sequence = self.table.fighters[OWNER].sequence - 1
        for fighter in self.table.fighters.values():
            fighter.shot = 0
        return Initiative(early=True, uses=NO_FORM)

    def _blow(self, key: str, defends: bool) -> Action:
        who, target = (_facing(key), key) if defends else (key, _facing(key))
        moment = self.sentence.moment
        is_dodged = target in self.scratch.dodgers or bool(moment and moment.occasion == moments.DODGES)
        if self.table.sheets[who].is_mooks and self.scratch.is_manoeuvre:
            move = Move.RAM if self.scratch.on_road is OnRoad.RAMMING else None
            return DriversVolley(who=who, move=move, counts={vehicle_of(target): 1}, uses=NO_FORM)
        if self.table.sheets[who].is_mooks:
            return Volley(who=who, counts={target: 1}, dodges={target: int(is_dodged)}, uses=NO_FORM)
        return self.scratch.blow(who, target, is_dodged, NO_FORM)


def _facing(key: str) -> str:
    return OPPONENT if key in (OWNER, ALLY) else OWNER
