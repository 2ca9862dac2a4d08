"""How Risus is played when a fight plays itself."""

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from rulebook import limits
from rulebook._tactics import MOST_STEPS, Measures, Strengths
from rulebook.action import Action
from rulebook.distribution import TooManyDice
from rulebook.lines import signed
from rulebook.play import Question, Reply
from rulebook.refusal import Refusal
from rulebook.risus._sentences.choices import _chips
from rulebook.risus._sentences.words import DiceCost, Heal, Hurt
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.fighting import Skip
from rulebook.risus.actions.teams import FormTeam
from rulebook.risus.house_rules.animus.rerolls import REROLL, Activation, Paladin
from rulebook.risus.house_rules.pumps import pump_cost
from rulebook.risus.rolls.combat import TakeTheHit
from rulebook.risus.rolls.judging import at_stake, damage_dealt, prevailing
from rulebook.risus.rolls.plan import Effort, Kind, Plan
from rulebook.risus.rolls.roll import Roll, Roller, Side
from rulebook.risus.rolls.staging import stage, usual_effort
from rulebook.risus.scene import Scene, StillScene
from rulebook.risus.sheet import Animus, Cliche, RisusSheet
from rulebook.risus.state import RisusTable
from rulebook.sentences._using import WordedTactics
from rulebook.viewer import GM

if TYPE_CHECKING:
    from rulebook.game import Game

# Everything is valued in dice.
KNOCKOUT = 3.0  # on top of the dice that are lost
PRICES = {"lucky": 0.2, "light": 0.35}  # of a die from each of these
OFFER_PRICE = 0.1
MOST_PUMPED = 4
OUTCLASSED = 2  # someone whose roll is this many times any opponent's has no need of a team


class RisusTactics(WordedTactics):
    CARE = "team up, pick off the weakest, change cliché before one runs out, and pump or spend when the odds repay it"
    HARMS = (DiceCost, Hurt)
    HEALS = (Heal,)

    def __init__(self, game: "Game", careful: frozenset[str]) -> None:
        super().__init__(game, careful)
        self._efforts: dict[Hashable, Effort] = {}

    def actions(self, table: RisusTable, strengths: Strengths) -> Iterator[Action]:
        scene = StillScene(table)
        scene._out = {key: not left for key, left in strengths.items()}
        usual = Attack().cast(scene, GM)
        if self.careful and usual.opponent:
            for key in scene.team(usual.actor):
                yield from self.buttons(table, key, strengths)
            for side in (usual.actor, usual.opponent):
                yield from self._teams(scene, side)
            yield from self._attacks(scene, usual, strengths)
        yield usual
        yield Skip(who=table.running_fight().turn)

    def reply(self, question: Question[Any], strengths: Strengths) -> Reply:
        key, about = question._about
        if key in self.careful and isinstance(question.draft, TakeTheHit):
            # A helper's die is worth less than the leader's, so long as it isn't their last.
            return TakeTheHit(who=max(about, key=lambda member: (about[member] > 0, member != key, about[member])))
        if key in self.careful and isinstance(question.draft, Activation) and _is_worth_light(about, question.draft):
            return replace(question.draft, choice=REROLL)
        return super().reply(question, strengths)

    def _teams(self, scene: Scene, key: str) -> Iterator[FormTeam]:
        """All of a side together. Forming a team takes no turn, so it can be done on being attacked."""
        if key not in self.careful or scene.table.fighters[key].leader:
            return
        sheets = scene.table.sheets
        allies = [other for other in scene.standing() if other in self.careful and not scene.are_opposed(key, other)]
        brought = {ally: best for ally in allies if (best := _best(scene, sheets[ally]))} if allies[1:] else {}
        if len(brought) < 2:
            return
        weakest = min(_mean(scene, sheets[ally], cliche) for ally, cliche in brought.items())
        if weakest < OUTCLASSED * max(_might(scene, other) for other in scene.opponents(key)):
            yield FormTeam(members=tuple(brought), cliches={ally: cliche.key for ally, cliche in brought.items()})

    def _attacks(self, scene: Scene, usual: Attack, strengths: Strengths) -> Iterator[Attack]:
        actor, opponent, sheets = usual.actor, usual.opponent, scene.table.sheets
        if actor in self.careful:
            leaders = dict.fromkeys(scene.team(key)[0] for key in scene.opponents(actor) if scene.in_use(sheets[key]))
            opponent = min(leaders, key=lambda key: _might(scene, key)) if len(leaders) > 1 else opponent
        sides = (scene.team(actor), scene.team(opponent))
        efforts = {
            key: usual_effort(scene, key, Kind.COMBAT, best.key)
            for team in sides
            for key in team
            if key in self.careful and (best := _best(scene, sheets[key]))
        }
        attack = Attack(actor=actor, opponent=opponent, efforts=efforts)
        try:
            roll = stage(scene, attack.plan)
        except Refusal:
            return
        spending = {s.leader.key: self._spending(roll, s, strengths) for s in roll.sides if s.leader.key in efforts}
        yield replace(attack, efforts=efforts | spending)
        yield attack

    def _spending(self, roll: Roll, side: Side, strengths: Strengths) -> Effort:
        """The leader's effort, with whatever pays for itself. It is worked out once for rolls that look alike."""
        roller = side.leader
        offers = _chips(roll._worded, roller) if roll._worded else []
        chips = tuple(due.held.version for due in offers if self.is_bearable(due, strengths))
        purses = tuple(min(left, 2) for left in (roller.sheet.lucky_shots, roller.sheet.light))
        own = (roller.key, roller.effort, chips, purses, _price_of_a_die(roll.scene, roller))
        look = (*own, side is roll.sides[0], *(_look(roll, each) for each in roll.sides))
        if look not in self._efforts:
            self._efforts[look] = _best_effort(roll, roll.sides.index(side), chips)
        return self._efforts[look]


def _look(roll: Roll, side: Side) -> Hashable:
    leader = side.leader
    helping = side.dice - leader.pool.count
    return leader.pool.count, leader.pool.sides, leader.effort.inappropriate, helping // 2, _life(roll, side)


def _best(scene: Scene, sheet: RisusSheet) -> Cliche | None:
    """The strongest, but not a cliché's last die while another has more."""
    cliches = scene.rollable(sheet, Kind.COMBAT)
    if len(cliches) < 2:
        return next(iter(cliches), None)
    return max(cliches, key=lambda cliche: (scene.dice(sheet, cliche) > 1, _mean(scene, sheet, cliche)))


def _mean(scene: Scene, sheet: RisusSheet, cliche: Cliche) -> float:
    return (scene.dice(sheet, cliche) + cliche.gear) * (scene.die_size(cliche) + 1) / 2


def _weights(scene: Scene, key: str) -> dict[str, float]:
    """What each member of this character's team adds to its roll, on average. A helper adds only sixes."""
    weights: dict[str, float] = {}
    for member in scene.team(key):
        sheet = scene.table.sheets[member]
        if cliche := scene.in_use(sheet):
            weights[member] = scene.dice(sheet, cliche) if weights else _mean(scene, sheet, cliche)
    return weights


def _might(scene: Scene, key: str) -> float:
    return sum(_weights(scene, key).values())


def _life(roll: Roll, side: Side) -> int:
    """The dice that this side can lose before one of its members is out."""
    return max(sum(roll.scene.dice(roller.sheet, c) for c in at_stake(roll, roller)) for roller in side.rollers)


def _best_effort(roll: Roll, place: int, chips: tuple[str, ...]) -> Effort:
    """Takes each kind of option in turn, and keeps the amount of it that is worth most."""
    roller = roll.sides[place].leader
    best = roller.effort
    worth = _worth(roll.scene, roll.plan, place, best)
    offered = {option.field for rule in roll.scene.rules for option in rule.options(roll, roller)}
    steps: list[list[dict[str, Any]]] = [
        [{field: amount} for amount in range(1, most + 1)]
        for field, most in (("lucky", 2), ("light", 2), ("pump", MOST_PUMPED))
        if field in offered
    ]
    for changes in steps:
        for effort in [replace(best, **change) for change in changes]:
            if (found := _worth(roll.scene, roll.plan, place, effort)) > worth:
                best, worth = effort, found
    for chip in chips:
        effort = replace(best, offers=(*best.offers, chip))
        found = _worth(roll.scene, roll.plan, place, effort)
        # One that leaves the odds as they are does something else, which is taken to be worth having.
        if found > worth + OFFER_PRICE or (found == worth and found > -limits.NUMBER):
            best, worth = effort, found
    return best


def _worth(scene: Scene, plan: Plan, place: int, effort: Effort) -> float:
    """The dice that the exchange is expected to take from the other side, less those that it costs this one."""
    key = scene.team((plan.actor, plan.opponent)[place])[0]
    try:
        roll = stage(scene, plan.with_effort(key, effort))
        own, other = roll.sides[place], roll.sides[not place]
        dealt, taken = (damage_dealt(roll, side).chances() for side in (own, other))
    except (Refusal, TooManyDice):
        return -limits.NUMBER
    cost = _pump_cost(roll, own.leader)
    if cost >= scene.dice(own.leader.sheet, own.leader.cliche):
        return -limits.NUMBER
    is_exposed = not own.helpers and own.leader.cliche in at_stake(roll, own.leader)
    price = sum(getattr(effort, field) * each for field, each in PRICES.items())
    price += cost * _price_of_a_die(scene, own.leader)
    return _toll(dealt, _life(roll, other)) - _toll(taken, _life(roll, own) - cost * is_exposed) - price


def _price_of_a_die(scene: Scene, roller: Roller) -> float:
    """It will be missed against every opponent who is left, and most of all if no other cliché is nearly as good."""
    others = (each for each in scene.rollable(roller.sheet, Kind.COMBAT) if each.key != roller.cliche.key)
    has_spare = any(each.current >= roller.cliche.current - 1 for each in others)
    return 1 + min(len(scene.opponents(roller.key)) - 1, 3) * (0.4 if has_spare else 1)


def _pump_cost(roll: Roll, roller: Roller) -> int:
    return pump_cost(roller.effort.pump, roll.scene.double_pumps(roller.sheet, roller.cliche))


def _toll(damage: dict[int, float], life: int) -> float:
    return sum(chance * (min(dice, life) + KNOCKOUT * (dice >= life)) for dice, chance in damage.items() if dice)


def _is_worth_light(paladin: Paladin, draft: Activation) -> bool:
    """A re-roll that costs a point is for a hero who is behind, and never for Dark. A foe has no such scruple."""
    sheet = paladin.roller.sheet
    pool = next(attribute.pool for attribute in sheet.attributes if attribute.key == draft.attribute)
    is_behind = prevailing(paladin.roll) is not paladin.side
    return is_behind and len(draft.dice) > 1 and (pool is Animus.LIGHT or not sheet.is_hero)


class RisusMeasures(Measures):
    def rounds(self, table: RisusTable) -> int:
        return max((fighter.acted_in for fighter in table.fighters.values()), default=0)

    def harm(self, sheet: RisusSheet) -> int:
        return sum(cliche.rating - cliche.current for cliche in sheet.cliches) - sheet.health

    def engaged(self, table: RisusTable, action: Action) -> dict[str, float]:
        if not isinstance(action, Attack):
            return {getattr(action, "who", ""): 1}
        scene = Scene(table)
        return dict.fromkeys((action.actor, action.opponent), 1.0) | {
            key: weight for side in (action.actor, action.opponent) for key, weight in _weights(scene, side).items()
        }

    def stronger(self, sheet: RisusSheet, steps: int) -> RisusSheet:
        """The best cliché moves, and no other is left above it."""
        sheet = sheet.copy()
        if best := max(sheet.cliches, key=lambda cliche: cliche.rating, default=None):
            best.rating += steps
            for cliche in sheet.cliches:
                cliche.rating = min(cliche.rating, best.rating)
        return sheet

    def steps_within(self, sheet: RisusSheet) -> range:
        best = max((cliche.rating for cliche in sheet.cliches), default=0)
        return range(1 - best, min(MOST_STEPS, limits.POOL_DICE - best) + 1) if best else range(1)

    def steps_say(self, steps: int) -> str:
        return f"{signed(steps)} {'die' if abs(steps) == 1 else 'dice'}"
