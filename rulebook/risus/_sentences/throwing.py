"""Playing a roll's sentences on real dice, stage by stage."""

from collections.abc import Iterable

from rulebook import dice, limits
from rulebook._effects import Until
from rulebook.lines import Line, say
from rulebook.play import AnyPlay
from rulebook.risus._hooks.rolls import Taken
from rulebook.risus._sentences import harming
from rulebook.risus._sentences.dice_words import (
    AddToTotal,
    DiceChange,
    Discard,
    Double,
    Explode,
    Help,
    PoolChange,
    Reroll,
    Resize,
    RollAgain,
    Score,
)
from rulebook.risus._sentences.face_odds import MOST_ADDED, exploding, repeats
from rulebook.risus._sentences.gathering import needs_result
from rulebook.risus._sentences.rolling import UNNAMED, Hand, RollRules
from rulebook.risus._sentences.tally import Fall, Step, active, active_on, count, showing
from rulebook.risus._sentences.words import Deal, FallsOn, HarmChange, Take
from rulebook.risus.rolls.judging import blow, judge, prevailing
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Roller, Side
from rulebook.risus.rolls.rolling import shown
from rulebook.sentences._dues import Due
from rulebook.sentences._firing import Firing
from rulebook.sentences._tree import DICE, Change, Need, needs
from rulebook.sentences._tree import Kind as Sort
from rulebook.story import Detail


class Throwing:
    def __init__(self, play: AnyPlay, rules: RollRules) -> None:
        self.play, self.rules, self.roll, self.firing = play, rules, rules.roll, Firing.of(play)

    # Before the dice

    def get_ready(self) -> None:
        """Reactions to being attacked, which come before the odds that the log keeps."""
        rules = self.rules
        for due in rules.all_dues:
            self.firing.view(due)
        for roller, at in rules.at.items():
            self.firing.ticks[at.you] = at.ticks
            if not self.firing.depth:  # a check that a sentence calls for is no sign that they were read
                roller.sheet.reminders = []
        early = [due for due in rules.all_dues if due.is_reaction and not needs_result(due)]
        about = say("{} attacks {}.", *(side.name for side in self.roll.sides)) if early else ()
        if list(self.firing.decide(early, lambda due: bool(due.changes) or due.would_change(), about)):
            rules.shape()

    def draw_pools(self) -> None:
        """Chips are paid for, and sentences throw whatever dice of their own the pools depend on."""
        rules = self.rules
        for due in rules.dues:
            if due.has_fired or not due.is_reaction:
                changes_dice = any(rules.changes(due, PoolChange, DiceChange))
                due.learn(self.firing.view(due, Need.SPENT | Need.LUCK if changes_dice else Need.SPENT))
                is_due = not due.has_fired and not needs(due.test) & (DICE | Need.HARM)
                if is_due and due not in rules.late and due.test is not False:
                    holds = self.firing.holds(due)
                    due.clauses = due.clauses if holds or due.held.sentence.kind is not Sort.CHIP else ()
                    due.test = self.firing.fire(due) and holds
        rules.dues = [due for due in rules.dues if due.test is not False]
        rules.shape()
        for due in (due for due in rules.dues if due.has_fired):
            for roller, change in rules.changes(due, PoolChange):
                if isinstance(change, Resize) or rules.why(due, roller) == UNNAMED:
                    self._explain(due, roller, change.brief())
        self._use_up_effects()

    def _use_up_effects(self) -> None:
        for at in (at for at in self.rules.at.values() if at.you):
            spent = (Until.NEXT_ROLL, Until.NEXT_ATTACK) if at.is_attacking else (Until.NEXT_ROLL,)
            for effect in (effect for effect in at.effects(at.you) if effect.until in spent):
                left = at.wording.left_by(effect)
                if left is None or at.allows(left.sentence.clauses[0]):
                    at.end_effects(at.you, effect.__eq__)

    # The dice

    def read_dice(self) -> None:
        """Standing re-rolls and explosions, then the triggers that wait for a result."""
        self.rules.is_thrown = True
        for roller in (roller for roller in self.roll.rollers if roller._hand):
            hand: Hand = roller._hand
            fall = self._own_fall(roller)
            rerolls = [
                (due, c) for due, step in hand.steps if isinstance(step.change, Reroll) for c in active([step], fall)
            ]
            for due, change in rerolls:
                if isinstance(change, Reroll) and (due.has_fired or self.firing.fire(due)):
                    self._reroll(due, roller, change)
            self.add_dice(roller)
        self.change_late(with_reactions=False)

    def change_late(self, with_reactions: bool) -> None:
        """Each change redoes the comparison, and each sentence makes one at most."""
        asked: set[Due] = set()
        while due := self._next_late(asked if with_reactions else None):
            self.rules.late.remove(due)
            view = self.firing.view(due)
            for roller, change in [(r, c.given(view)) for r, c in self.rules.changes(due, DiceChange)]:
                if isinstance(change, Reroll):
                    self._reroll(due, roller, change)
                else:
                    roller._hand.late.append((due, Step(True, change)))
                    roller._hand.again = None if isinstance(change, RollAgain) else roller._hand.again
                self.add_dice(roller)

    def _next_late(self, asked: set[Due] | None) -> Due | None:
        for due in (due for due in self.rules.late if due.has_fired or not due.is_reaction):
            if (due.has_fired and self._bites(due)) or any(self.firing.decide([due], self._bites)):
                return due
        reactions = [] if asked is None else [due for due in self.rules.late if due.is_reaction and due not in asked]
        for owner in dict.fromkeys(due.at.you for due in reactions):
            own = [due for due in reactions if due.at.you == owner and self._bites(due) and self.firing.holds(due)]
            if own and asked is not None:
                asked.update(own)
                if taken := list(self.firing.decide(own, self._bites, self._standing(), lambda: shown(self.roll))):
                    return taken[0]
        return None

    def _bites(self, due: Due) -> bool:
        view = self.firing.view(due, Need.SPENT | DICE)
        changes = ((roller, change.given(view)) for roller, change in self.rules.changes(due, DiceChange))
        return any(not isinstance(c, Reroll) or needs(c) or c.picks(roller.shown) for roller, c in changes)

    def _reroll(self, due: Due, roller: Roller, change: Reroll) -> None:
        if picks := change.picks(roller.shown):
            before, after = [roller.faces[at] for at in picks], self._throw(due, roller, len(picks), "Re-roll")
            for at, face in zip(picks, after, strict=True):
                roller.faces[at] = face
            self._explain(due, roller, f"re-rolls {_spaced(before)} → {_spaced(after)}")
            self.forget_added(roller, picks)

    def forget_added(self, roller: Roller, rerolled: Iterable[int]) -> None:
        """What a die had added goes with its old face, and further throws go with any of them."""
        hand: Hand = roller._hand
        gone = set(rerolled)
        hand.again, hand.chains = (
            None,
            {at: c for at, c in hand.chains.items() if at < len(roller.faces) and at not in gone},
        )

    def add_dice(self, roller: Roller) -> None:
        """Throws whatever explosions and further throws are still owed."""
        hand: Hand = roller._hand
        recipe, faces = self.rules.recipe(roller), roller.shown
        if roller.total is not None:
            return
        if hand.again is None:
            hand.again, hand.chains = [], {at: chain for at, chain in hand.chains.items() if at < len(faces)}
            for due, step in (pair for pair in (*hand.steps, *hand.late) if isinstance(pair[1].change, RollAgain)):
                last, throws = faces, 0
                while (
                    repeats(recipe, step, last, not throws)
                    and throws < limits.EXPLODING_RUN
                    and len(hand.again) < MOST_ADDED
                ):
                    last, throws = self._throw(due, roller, len(faces), "Again"), throws + 1
                    hand.again += last
        bursts, roots = exploding(active_on(recipe, faces, Explode)), [*faces, *hand.again]
        hand.chains = {at: hand.chains.get(at, []) for at, face in enumerate(roots) if face in bursts}
        for _ in range(limits.EXPLODING_RUN):
            going = [chain for chain in hand.chains.values() if not chain or chain[-1] in bursts][: limits.POOL_DICE]
            if not going or len(hand.extra) >= MOST_ADDED:
                break
            for chain, face in zip(going, self._throw(None, roller, len(going), "Exploding"), strict=True):
                chain.append(face)
        roller._extra = hand.extra
        counted = self.rules.count(roller).counted
        roller._left_out = [at for at in range(len(faces) + len(roller._extra)) if at not in counted]

    def _throw(self, due: Due | None, roller: Roller, count: int, label: str) -> tuple[int, ...]:
        side, hand = self.roll.side_of(roller), roller._hand
        hand.throws += 1
        place = f"{self.roll.sides.index(side)}-{side.rollers.index(roller)}"
        name = f"{label} {place} {due.held.id if due else ''} {hand.throws}"
        [thrown] = self.play.throw(dice.Pool(name, roller.sheet.key, label, count, roller.pool.sides))
        roller.typed |= thrown.typed
        return thrown.faces

    def _own_fall(self, roller: Roller) -> Fall:
        return Fall(showing(roller.shown), count(self.rules.recipe(roller), [], roller.shown).score)

    # The result

    def name_changes(self) -> None:
        """Once the dice are final: each sentence that made a difference to them fires, and is named in the log."""
        named = set()
        for roller in (roller for roller in self.roll.rollers if roller._hand):
            own = self._own_fall(roller)
            for due, step in (*roller._hand.steps, *roller._hand.late):
                is_total = isinstance(step.change, AddToTotal)
                fall = Fall(own.shows, self.rules.score(self.roll.side_of(roller))) if is_total else own
                for change in () if isinstance(step.change, Reroll) else active([step], fall):
                    if not due.has_fired:
                        self.firing.fire(due)
                    if isinstance(change, Score | Help):
                        is_used = roller.leads == isinstance(change, Score)
                        named |= {f"{due.held.rule.name}: {change.brief()}."} if is_used else set()
                    elif self._made_a_difference(roller, change):
                        self._explain(due, roller, change.brief())
        for line in sorted(named):
            self.play.story.explain(line, about=[])
        for due in self.rules.dues:
            if not due.has_fired and any(self.rules.changes(due, DiceChange)):
                due.test = False  # its moment has passed

    def _made_a_difference(self, roller: Roller, change: Change) -> bool:
        faces = roller.shown + tuple(roller._extra)
        if isinstance(change, Discard):
            return len(change.keeps(faces, list(range(len(faces))))) < len(faces)
        if isinstance(change, Explode):
            return any(face in change.faces for face in faces)
        return bool(faces) if isinstance(change, Double | RollAgain) else bool(change.amount)

    def react_to_result(self) -> None:
        """Reactions that change no harm are asked now. Triggers wait until the harm has landed."""
        rules, roll = self.rules, self.roll
        blows = {side: blow(roll, judge(roll)[0], side).dice for side in roll.sides} if roll.kind is Kind.COMBAT else {}
        rules.damage = max(blows.values(), default=0)

        def awaits_harm(due: Due) -> bool:
            changes = ((roll.side_of(roller), change) for roller, change in rules.changes(due, HarmChange))
            return any(
                blows[roll.other(side)] or c.replaces if isinstance(c, Deal) else blows[side] for side, c in changes
            )

        waiting = [due for due in rules.all_dues if not due.has_fired and due.test is not False]
        reactions = (due for due in waiting if due.is_reaction and needs_result(due) and not awaits_harm(due))
        list(self.firing.decide(reactions, Due.would_change, self._standing(), lambda: shown(roll)))
        triggers = (due for due in waiting if not due.is_reaction and len(due.changes) < len(due.clauses))
        self.firing.queue(sorted(triggers, key=needs_result))

    def dealt(self, loser: Side, dice: int) -> int:
        rules, roll = self.rules, self.roll
        dealer, verdict = roll.other(loser).leader, judge(roll)[0]
        rules.damage = dice
        dealing = {due: [c for roller, c in rules.changes(due, Deal) if roller is dealer] for due in rules.all_dues}
        starts = [
            due
            for due, deals in dealing.items()
            if needs_result(due) and any(getattr(c, "replaces", False) for c in deals)
        ]
        dues = [due for due, deals in dealing.items() if deals]
        if not dice:
            fired = [due for due in starts if due.has_fired] + list(self._decide(starts))
            if not fired:
                return 0
        list(self._decide(dues))
        changes = []
        for due in (due for due in dues if due.has_fired):
            for change in (change.given(self.firing.view(due)) for change in dealing[due]):
                changes.append(change)
                self._explain(due, dealer, change.brief())
        base = blow(roll, verdict._replace(dramatic=False), loser).dice
        rules.damage = harming.dealt(base, dice - base, changes)
        return rules.damage

    def taken(self, victim: Roller, dice: int) -> Taken:
        rules, at = self.rules, self.rules.at[victim]
        for roller in self.roll.other(self.roll.side_of(victim)).rollers:
            rules.at[roller].opponent = victim.sheet.key
        guarding = [
            due for due in rules.all_dues if any(roller is victim for roller, _ in rules.changes(due, Take, FallsOn))
        ]
        result = harming.soften(self.firing, at, dice, lambda: guarding, lambda: shown(self.roll))
        rules.damage = result.dice
        for due in rules.all_dues:
            due.at.harm_in_hand = None  # type: ignore[attr-defined]
        return result

    def _decide(self, dues: list[Due]) -> Iterable[Due]:
        return self.firing.decide(dues, lambda due: True, self._standing(), lambda: shown(self.roll))

    def _standing(self) -> Line:
        ahead, first = prevailing(self.roll), self.roll.sides[0]
        if self.roll.kind is Kind.CHECK:
            return say("{} {}.", first.name, "is succeeding" if ahead else "is failing")
        return say("{} is winning.", ahead.name) if ahead else say("It is a tie.")

    def _explain(self, due: Due, roller: Roller, text: str) -> None:
        line = say("{}: {} ({})", roller.name, text, due.held.name(due.at.sheet))
        self.play.story.details.append(Detail(line, roller.about))


def _spaced(faces: Iterable[int | None]) -> str:
    return " ".join(map(str, faces))
