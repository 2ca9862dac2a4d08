"""How Feng Shui is played when a fight plays itself."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from rulebook import limits
from rulebook._tactics import MOST_STEPS, Measures, Strengths
from rulebook.action import Action
from rulebook.feng_shui import odds, settings, values, weapons
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._chases.driving import Driving
from rulebook.feng_shui._chases.tactics import driven_with_care
from rulebook.feng_shui._circumstances import Uses
from rulebook.feng_shui._sentences.attack_odds import strike_odds
from rulebook.feng_shui._sentences.costs import FortuneCost, ShotCost, WoundCost
from rulebook.feng_shui._sentences.effects import Heal, TakeSmackdown, TakeTheHit, TakeWounds
from rulebook.feng_shui._sentences.gathering import Bearing, has_events
from rulebook.feng_shui._sentences.situation import situation
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.other import Other
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.sheet import FengShuiSheet, State, Using
from rulebook.feng_shui.state import FengShuiTable, opponents, sequence_number
from rulebook.feng_shui.wounds import _FORTUNE
from rulebook.lines import signed
from rulebook.play import Question, Reply
from rulebook.refusal import Refusal
from rulebook.sentences._dues import bill
from rulebook.sentences._tree import Kind
from rulebook.sentences._using import WordedTactics, is_chip
from rulebook.viewer import GM

if TYPE_CHECKING:
    from rulebook.game import Game

KEPT_FOR_AN_UP_CHECK = 1  # points of Fortune
LIKELY = 0.5  # the chance of mending a miss for which Fortune is spent
FORTUNE_WORTH = 0.25  # of an attack, which is what an offer must add for each point that it costs
MOST_MOOKS_AT_ONCE = 8


class Numbers(NamedTuple):
    """What anyone at the table could see at a glance, which leaves out effects and worded rules."""

    attack: int
    damage: int
    mook_bonus: int
    defense: int
    toughness: int
    left: int  # wounds until they may go down, or mooks
    is_mooks: bool


class FengShuiTactics(WordedTactics):
    CARE = (
        "go for whoever is most dangerous and soonest down, take on several mooks at once, dodge when it saves more "
        "than the shot could deal, spend Fortune on near misses and Up Checks, and in a chase go for the vehicle that "
        "is soonest stopped"
    )
    HARMS = (WoundCost, TakeWounds, TakeSmackdown, TakeTheHit)
    HEALS = (Heal,)

    def __init__(self, game: "Game", careful: frozenset[str]) -> None:
        super().__init__(game, careful)
        self._numbers: dict[Hashable, Numbers] = {}
        self._extras: dict[Hashable, tuple[str, Uses | None]] = {}

    def actions(self, table: FengShuiTable, strengths: Strengths) -> Iterator[Action]:
        usual = self.game.default_action(table, GM, None)
        who = usual.turn_taker()
        yield from self.buttons(table, who, strengths)
        with suppress(Refusal):
            if self.careful and isinstance(usual, Driving):
                yield driven_with_care(table, usual, self.careful)
            elif self.careful and isinstance(usual, Attack | Volley) and _is_at_people(table, usual):
                yield self._with_care(table, usual, strengths)
        yield usual
        yield Other(who=who)

    def reply(self, question: Question[Any], strengths: Strengths) -> Reply:
        key, about = question._about
        if key in self.careful and about == _FORTUNE:
            return Reply(choice=_FORTUNE)
        return super().reply(question, strengths)

    def would_amend(self, sheet: FengShuiSheet, chance: float) -> bool:
        return sheet.key in self.careful and chance >= LIKELY and _has_fortune_to_spare(sheet)

    def _with_care(self, table: FengShuiTable, action: Attack | Volley, strengths: Strengths) -> Action:
        if action.who in self.careful and type(action) in (Attack, Volley):
            action = self._aimed(table, action)
        if isinstance(action, Attack) and action.who in self.careful:
            action = self._with_extras(table, action, strengths)
        if type(action) is Attack:
            action = replace(action, dodge=tuple(key for key in action.targets if self._dodges(table, action, key)))
        # A target's own offers are put to them as the roll is made.
        return replace(action, ask=tuple(key for key in action.aimed_at() if self._has_offers(table, key)))

    def _aimed(self, table: FengShuiTable, action: Attack | Volley) -> Attack | Volley:
        own, per_target = self._glance(table, action.who), settings.PER_TARGET.of(table.rules)
        within_reach = action._within_reach(table, opponents(table, action.who))
        if action.run_down or not within_reach:
            return action
        plans = {key: _plan(own, self._glance(table, key), per_target) for key in within_reach}
        target = max(plans, key=lambda key: plans[key][0])
        if isinstance(action, Volley):
            return replace(action, counts={target: own.left}, dodges={}, lucky_dodges={})
        counts = {target: plans[target][1]} if table.sheets[target].is_mooks else {}
        return replace(action, targets=(target,), counts=counts)

    def _dodges(self, table: FengShuiTable, attack: Attack, key: str) -> bool:
        if key not in self.careful or table.sheets[key].is_mooks:
            return False
        attacker, own, rules = self._glance(table, attack.who), self._glance(table, key), table.rules
        dodging = own._replace(defense=own.defense + settings.DODGE_BONUS.of(rules))
        share = settings.DODGE_SHOTS.of(rules) / max(settings.ACTION_SHOTS.of(rules), 1)
        return _wounds(attacker, own) - _wounds(attacker, dodging) > share * _wounds(own, attacker)

    def _has_offers(self, table: FengShuiTable, key: str) -> bool:
        return bool(table.rules.revision and key in self.careful and situation(table, key).sentences(is_chip))

    def _with_extras(self, table: FengShuiTable, attack: Attack, strengths: Strengths) -> Attack:
        """A named attack and offers, by the exact odds. They are worked out once for attacks that look alike."""
        sheet, target = table.sheets[attack.who], table.sheets[attack.targets[0]]
        if settings.FORTUNE_BEFORE_ONLY.is_on(table.rules) and _has_fortune_to_spare(sheet):
            attack = replace(attack, fortune=True)
        gathered = attack._own_roll(table).rules.gathered if self._has_offers(table, attack.who) else []
        offers = [each for each in gathered if each.kind is Kind.CHIP and each.party == attack.who]
        offers = [each for each in offers if bill(each.due) is not None and self.is_bearable(each.due, strengths)]
        if not (offers or sheet.named_attacks):
            return attack
        hurt = (values.impairment(each, table.rules) for each in (sheet, target))
        look = (attack.KIND, sheet.key, attack.weapon, target.key, attack.count(target), *hurt)
        name = (*look, *(each.choice for each in offers))
        if name not in self._extras:
            best = _best_extras(table, attack, offers)
            self._extras[name] = best.named, best.uses
        named, uses = self._extras[name]
        return replace(attack, named=named, uses=uses)

    def _glance(self, table: FengShuiTable, key: str) -> Numbers:
        sheet, rules = table.sheets[key], table.rules
        name = (key, sheet.wounds, sheet.mooks, in_use := weapons.in_use(table, sheet))
        if name not in self._numbers:
            weapon, impaired = sheet.weapon(in_use), values.impairment(sheet, rules)
            self._numbers[name] = Numbers(
                values._attack_skill(sheet, weapon, Using.BEST_FIT, rules).total - impaired,
                weapon.damage if weapon else settings.UNARMED_DAMAGE.of(rules),
                weapon.mook_bonus if weapon else 0,
                sheet.defense - impaired,
                sheet.toughness,
                sheet.mooks if sheet.is_mooks else max(values.thresholds(sheet, rules).down - sheet.wounds, 1),
                sheet.is_mooks,
            )
        return self._numbers[name]


def _is_at_people(table: FengShuiTable, action: Attack | Volley) -> bool:
    return bool(action.aimed_at()) and table._garage.isdisjoint(action.aimed_at())


def _has_fortune_to_spare(sheet: FengShuiSheet) -> bool:
    return sheet.fortune > KEPT_FOR_AN_UP_CHECK * sheet.kind.is_heroic


@lru_cache(maxsize=4096)
def _odds(attack: int, defense: int, damage: int, toughness: int) -> tuple[float, float]:
    found = odds.attack(odds.Attack(attack, defense, damage, (toughness,), False))
    return found.hit, found.wounds[0]


def _wounds(attacker: Numbers, target: Numbers) -> float:
    return _odds(attacker.attack, target.defense, attacker.damage, target.toughness)[1]


@lru_cache(maxsize=16384)
def _plan(own: Numbers, other: Numbers, per_target: int) -> tuple[float, int]:
    """How much of the danger that they pose one attack would remove, and at how many of them to aim it."""
    hit, wounds = _odds(own.attack, other.defense, own.damage, other.toughness)
    danger = _wounds(other, own)
    if not other.is_mooks:
        return danger * min(wounds / other.left, hit), 1

    def dropped(count: int) -> float:
        return count * _odds(own.attack + own.mook_bonus - per_target * count * (count > 1), other.defense, 0, 0)[0]

    count = max(range(1, 1 + (1 if own.is_mooks else min(other.left, MOST_MOOKS_AT_ONCE))), key=dropped)
    return danger * dropped(count), count


def _best_extras(table: FengShuiTable, attack: Attack, offers: list[Bearing]) -> Attack:
    sheet = table.sheets[attack.who]
    named = (replace(attack, named=each.key) for each in sheet.named_attacks)
    usable = [each for each in named if each.settled_arm(table, sheet)[1]]
    best = max((attack, *usable), key=lambda each: _rate(table, each))
    taken: list[Bearing] = []
    for offer in offers:
        draft = replace(best, uses=Uses(offers=tuple(each.choice for each in (*taken, offer))))
        before, after = _rate(table, best, taken), _rate(table, draft, [*taken, offer])
        points = sum(1 if cost.varies else cost.amount for cost in _costs([offer], FortuneCost))
        # One that leaves the odds as they are does something else, which is taken to be worth having.
        if after > before * (1 + FORTUNE_WORTH * points) or (after == before and has_events(offer.due)):
            best, taken = draft, [*taken, offer]
    return best


def _rate(table: FengShuiTable, attack: Attack, taken: list[Bearing] | None = None) -> float:
    """Wounds for each shot or, against mooks, hits."""
    found = strike_odds(attack.strike(table))
    extra = sum(1 if cost.varies else cost.amount for cost in _costs(taken or [], ShotCost))
    shots = attack._usual_cost(table, attack.usual_shots(table)) + extra
    return (found.mean_wounds if found.wounds else found.hit) / max(shots, 1) if found else 0


def _costs(offers: list[Bearing], kind: type[FortuneCost | ShotCost]) -> list[FortuneCost | ShotCost]:
    return [cost for offer in offers for cost in offer.held.sentence.costs if isinstance(cost, kind)]


class FengShuiMeasures(Measures):
    ROUND = "sequence"

    def rounds(self, table: FengShuiTable) -> int:
        return sequence_number(table)

    def harm(self, sheet: FengShuiSheet) -> int:
        return sheet.wounds

    def is_dying(self, sheet: FengShuiSheet) -> bool:
        return sheet.state is State.DYING

    def engaged(self, table: FengShuiTable, action: Action) -> dict[str, float]:
        """A target counts too, for what its rules do to whoever hits it."""
        targets = action.aimed_at() if isinstance(action, Attack | Volley) else ()
        return dict.fromkeys((getattr(action, "who", ""), *targets), 1)

    def heads(self, sheet: FengShuiSheet) -> int | None:
        return sheet.mooks if sheet.is_mooks else None

    def with_heads(self, sheet: FengShuiSheet, more: int) -> FengShuiSheet:
        standing = min(max(sheet.mooks + more, 1), limits.MOOKS)
        size = min(max(sheet.group_size + more, standing), limits.MOOKS)
        return replace(sheet.copy(), group_size=size, mooks=standing)

    def stronger(self, sheet: FengShuiSheet, steps: int) -> FengShuiSheet:
        def moved(number: int) -> int:
            return min(max(number + steps, 0), limits.NUMBER)

        sheet = sheet.copy()
        sheet.attack, sheet.defense = moved(sheet.attack), moved(sheet.defense)
        sheet.backup = sheet.backup and moved(sheet.backup)
        for skill in (skill for skill in sheet.skills if skill.name.casefold() == road.DRIVING.casefold()):
            skill.value = moved(skill.value)
        return sheet

    def steps_within(self, sheet: FengShuiSheet) -> range:
        return range(-min(MOST_STEPS, sheet.attack, sheet.defense), MOST_STEPS + 1)

    def steps_say(self, steps: int) -> str:
        return f"{signed(steps)} attack and Defense"
