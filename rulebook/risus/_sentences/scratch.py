"""A table of nobody's campaign, arranged so that one sentence of a rule has its chance to act."""

from copy import copy

from msgspec import structs

from rulebook import limits
from rulebook._worded import Revision, Sits, WordedRule
from rulebook.risus._sentences.dice_words import AtMost, Help, Keep, Score, Targets
from rulebook.risus._sentences.situation import RisusSituation, wording_of
from rulebook.risus._sentences.words import DiceCost, Heal, LuckyCost, PoolSize, Pumped
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.check import Check
from rulebook.risus.revising import revise
from rulebook.risus.rolls.plan import Effort, Kind, Plan, Terms
from rulebook.risus.rolls.scoring import SCALE
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.risus.state import RisusFight, RisusFighter, RisusTable
from rulebook.rules import Rules
from rulebook.sentences._amounts import Count, Per
from rulebook.sentences._events import CounterCost, StopBeing
from rulebook.sentences._language import Reading
from rulebook.sentences._moments import GOES_DOWN
from rulebook.sentences._predicates import AnyoneDown, Compare, Has, InRound, Tick, With
from rulebook.sentences._situation import tick_id
from rulebook.sentences._supposing import simple_tests
from rulebook.sentences._tree import Kind as Sort
from rulebook.sentences._tree import Sentence, Test, Who
from rulebook.table import FOES, HEROES, Shelf, Status, Table

RULE, OWNER, OPPONENT, ALLY, ROLLED = "rule", "owner", "opponent", "ally", "rolled"
USUAL_DICE = 3
_FRIENDS = (Who.ALLY, Who.THAT_ALLY, Who.ALLIES, Who.MOOKS)


class Scratch:
    """The rule is the owner's alone, since on both sides it would cancel out. Scoring can't be, and sits as asked."""

    def __init__(self, text: str, reading: Reading, rules: Rules, sits: Sits, sentence: Sentence) -> None:
        trees = [statement.tree for statement in reading.statements]
        self.sentence, self.assumed = sentence, list[str]()
        self.is_scoring = any(tree.find(kind) for tree in trees for kind in (Score, Help, Targets))
        self.targets = next((each.steps for tree in trees for each in tree.find(Targets)), tuple(SCALE))
        revision = Revision.of([WordedRule(RULE, "This rule", text, sits if self.is_scoring else Sits.GIVEN)])
        self.table: RisusTable = Table(structs.replace(rules, revision=revision), {})
        self.table.fight = self.fight = RisusFight(key="fight", name="The fight", status=Status.RUNNING)
        self.wording, self.effort = wording_of(rules.on, revision), Effort(cliche=ROLLED)
        self._is_foe = sits is Sits.FOES
        self.owner = self._seat(OWNER, "Foe" if self._is_foe else "Hero", is_friend=True)
        self.owner.abilities = (RULE,)
        self._seat(OPPONENT, "Hero" if self._is_foe else "Foe", is_friend=False)
        self.roller = OWNER  # or the ally whose roll the sentence is about
        self._cast()
        self._provide()
        for test, wanted in simple_tests(sentence.test):
            self._meet(test, wanted)

    def at(self, key: str = OWNER) -> RisusSituation:
        return RisusSituation(Scene(self.table), self.wording, key)

    def dice(self, key: str) -> int:
        return self.table.sheets[key].cliches[0].current

    def key_of(self, who: Who) -> str:
        if who in _FRIENDS:
            return ALLY
        return OWNER if who in (Who.YOU, Who.TEAM, Who.EVERYONE) else OPPONENT

    def plan(self, action: Attack | Check) -> Plan:
        return Plan(action.ROLL, action.actor, action.opponent, action.efforts, action.terms)

    def check(self, target: int) -> Check:
        return Check(actor=self.roller, efforts=self._efforts(Kind.CHECK), terms=Terms(target=target))

    def exchange(self, attacks: bool) -> Attack:
        actor, opponent = (self.roller, OPPONENT) if attacks else (OPPONENT, self.roller)
        return Attack(actor=actor, opponent=opponent, efforts=self._efforts(Kind.COMBAT))

    def _efforts(self, kind: Kind) -> dict[str, Effort]:
        efforts = {self.roller: self.effort}
        if kind is Kind.COMBAT:  # a box of a rule for others is on their form
            efforts[OPPONENT] = Effort(cliche=ROLLED, gm_ticks=() if self.is_scoring else self.effort.ticks)
        return efforts

    def _seat(self, key: str, name: str, is_friend: bool) -> RisusSheet:
        if key not in self.table.sheets:
            is_hero = is_friend != self._is_foe
            cliche = Cliche(key=ROLLED, name="Adventurer" if is_hero else "Brute", rating=USUAL_DICE)
            sheet = RisusSheet(key=key, name=name, shelf=Shelf.PARTY if is_hero else Shelf.FIGHT, cliches=[cliche])
            self.table.sheets[key] = revise(Scene.empty(self.table.rules), None, sheet)
            side, position = HEROES if is_hero else FOES, len(self.table.fighters)
            self.table.fighters[key] = RisusFighter(key=key, side=side, position=position, cliche=ROLLED)
        return self.table.sheets[key]

    def _rate(self, key: str, dice: int) -> None:
        cliche = self.table.sheets[key].cliches[0]
        cliche.rating = cliche.current = min(max(1, dice), limits.POOL_DICE)

    def _cast(self) -> None:
        """Who is there, who rolls, and with how many dice."""
        sentence, moment = self.sentence, self.sentence.moment
        named = {getattr(node, "who", None) for node in sentence.walk() if not isinstance(node, AnyoneDown)}
        if named.intersection(_FRIENDS) or sentence.find(Help):
            self._seat(ALLY, "Ally", is_friend=True).grunts = Who.MOOKS in named
        aids = any(clause.who in _FRIENDS for clause in sentence.clauses) and not moment
        if (aids and sentence.kind is not Sort.CHIP) or (moment and moment.who is Who.ALLY):
            self.roller = ALLY
        if sentence.find(Help):
            self.table.fighters[OWNER].leader = self.table.fighters[ALLY].leader = OWNER
        elif self.is_scoring:
            self._rate(OWNER, USUAL_DICE + 1)
        for cap in (*sentence.find(Keep), *sentence.find(AtMost)):
            if isinstance(cap.amount, int) and cap.amount >= USUAL_DICE:
                for key in (OWNER, OPPONENT):
                    self._rate(key, cap.amount + 2)
            elif isinstance(cap.amount, Count):
                self._count(self.key_of(cap.amount.who), cap.amount.name, USUAL_DICE - 1)
        if moment and moment.occasion is GOES_DOWN:
            self._rate(self.key_of(moment.who), 1)
        for clause in sentence.clauses:
            sheet = self.table.sheets[self.key_of(clause.who)]
            if isinstance(clause.effect, Heal):
                sheet.cliches[0].rating = min(sheet.cliches[0].current + 2, limits.POOL_DICE)
            elif isinstance(clause.effect, StopBeing):
                sheet.conditions = [clause.effect.condition]

    def _provide(self) -> None:
        """Its scopes hold, and its costs can be paid."""
        sentence = self.sentence
        for scope in sentence.find(With)[:1]:
            self.table.sheets[self.roller].cliches[0].name = scope.name
            self.assumed.append(f"the cliché is “{scope.name}”")
        for in_round in sentence.find(InRound)[:1]:
            self.fight.round = in_round.number
            self.assumed.append(f"it is round {in_round.number}")
        for cost in sentence.costs:
            if isinstance(cost, CounterCost) and self.at().count(OWNER, cost.counter) < cost.amount:
                self._count(OWNER, cost.counter, 1 if cost.varies else cost.amount)
            elif isinstance(cost, LuckyCost):
                self.owner.lucky_shots = self.owner.lucky_shots_max = cost.amount
            elif isinstance(cost, DiceCost) and cost.cliche and cost.cliche != self.owner.cliches[0].name:
                dice = min(cost.amount + 1, limits.POOL_DICE)
                key = f"paying {len(self.owner.cliches)}"
                self.owner.cliches.append(Cliche(key=key, name=cost.cliche, rating=dice, current=dice))
        for clause in sentence.clauses:
            step = next((per.every for per in clause.find(Per) if isinstance(per.every, int)), 1)
            for count in clause.find(Count):
                if not self.at().count(key := self.key_of(count.who), count.name):
                    self._count(key, count.name, 2 * step)
        if sentence.kind is Sort.CHIP:
            chips = (held.version for held in self.at().sentences() if held.sentence == sentence)
            self.effort = structs.replace(self.effort, offers=tuple(chips)[:1])
        if sentence.kind in (Sort.CHIP, Sort.REACTION):
            self.assumed.append("the offer is taken" + ", spending 1" * any(cost.varies for cost in sentence.costs))

    def _meet(self, test: Test, wanted: bool) -> None:
        if isinstance(test, Compare):
            self._satisfy(test, wanted)
        elif not wanted:
            return  # a new table has no conditions, no ticks and nobody down
        elif isinstance(test, Tick):
            self.effort = structs.replace(self.effort, ticks=(*self.effort.ticks, tick_id(test.words)))
            self.assumed.append(f"“{test.words}” is ticked")
        elif isinstance(test, Has):
            sheet = self.table.sheets[self.key_of(test.who)]
            sheet.conditions = list({*sheet.conditions, test.condition})
            self.assumed.append(f"the {sheet.name.lower()} is “{test.condition}”")
        elif isinstance(test, AnyoneDown):
            self._seat(f"fallen {test.who}", "Fallen", is_friend=test.who is Who.ALLY).cliches[0].current = 0
            self.assumed.append(f"{test.who} is down")
        elif isinstance(test, Pumped):
            self.effort = structs.replace(self.effort, pump=1)
            self.assumed.append("1 die is pumped")

    def _satisfy(self, test: Compare, wanted: bool) -> None:
        """Moves the first counter or pool in the test to the nearest number that settles it."""
        movable = [node for node in test.walk() if isinstance(node, Count | PoolSize)]
        if not movable:
            return
        moved, key = movable[0], self.key_of(movable[0].who)
        now = self.at().count(key, moved.name) if isinstance(moved, Count) else self.dice(key)
        marks = [side for side in (test.left, test.right) if isinstance(side, int)]
        nearby = {*range(4 * USUAL_DICE), now, *(mark + step for mark in marks for step in (-1, 0, 1))}
        for number in sorted((n for n in nearby if n >= isinstance(moved, PoolSize)), key=lambda n: abs(n - now)):
            if test.given(self._supposing(moved, number)) is wanted:
                if isinstance(moved, PoolSize):
                    self._rate(key, number)
                elif number != now:
                    self._count(key, moved.name, number)
                return

    def _supposing(self, moved: Count | PoolSize, number: int) -> RisusSituation:
        real, at = self.at(), copy(self.at())
        at.opponent, at.that = OPPONENT, self.key_of(moved.who)
        name = moved.name if isinstance(moved, Count) else ""
        at.count = lambda key, asked: number if (key, asked) == (at.that, name) else real.count(key, asked)  # type: ignore[assignment, method-assign]
        at.pool_size = lambda who: number if PoolSize(who) == moved else self.dice(self.key_of(who))  # type: ignore[method-assign]
        return at

    def _count(self, key: str, name: str, number: int) -> None:
        counters, stored_as = self.at().counter_at(key, name)
        counters[stored_as] = number
        self.assumed.append(f"“{name}” is {number}")
