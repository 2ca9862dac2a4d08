"""The lab's rules in plain words: which of their sentences count, and which it can't follow exactly."""

from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import NamedTuple, NoReturn

from msgspec import structs

from rulebook._worded import Revision, Sits, WordedRule
from rulebook.refusal import Refusal
from rulebook.risus._sentences.language import LANGUAGE
from rulebook.risus._sentences.words import LOSES, TIES, WINS, FallsOn, Heal, Hurt, Take
from rulebook.rules import Rules
from rulebook.sentences import _moments
from rulebook.sentences._amounts import Count
from rulebook.sentences._events import Become, Counter, Gain, GoDown, Remind, Reset, StopBeing
from rulebook.sentences._holding import Held
from rulebook.sentences._language import Statement
from rulebook.sentences._predicates import AnyoneDown, Has, InRound, OnAttacks
from rulebook.sentences._tree import Change, Clause, Kind, N, Need, Sentence, Who, needs, truth_given

A_RULE, B_RULE, TABLE_RULE = "a_rule", "b_rule", "table_rule"

_NOTHING_TICKED = SimpleNamespace(knows=Need.TICKS, is_ticked=lambda words: False)
_IN_AN_EXCHANGE = (WINS, LOSES, TIES, _moments.ATTACKS, _moments.IS_ATTACKED)
_BEFORE_A_FIGHT = (_moments.SESSION_STARTS, _moments.FIGHT_STARTS, _moments.ROUND_STARTS, _moments.TURN_STARTS)
_NEVER_IN_A_DUEL = (_moments.PASSES, _moments.FAILS, _moments.FIGHT_ENDS)


@dataclass(frozen=True)
class Worded:
    """As typed: a rule of each side's, and one for the table."""

    a: str = ""
    b: str = ""
    table: str = ""

    def __bool__(self) -> bool:
        return bool(self.a or self.b or self.table)

    def added_to(self, rules_name: str) -> str:
        count = sum(map(bool, (self.a, self.b, self.table)))
        return f"{rules_name}, with the rule{'s' * (count > 1)}" if count else rules_name

    def read(self, rules: Rules) -> "Counted":
        """Raises Refusal."""
        found: list[_Said] = []
        for key, text in ((TABLE_RULE, self.table), (A_RULE, self.a), (B_RULE, self.b)):
            reading = LANGUAGE.read(text, rules, _sits(key), on_a_foe=False)
            if text and reading.fault:
                raise Refusal(f"{key}: {reading.fault}")
            found += [_Said(key, statement) for statement in reading.statements if _counts(statement)]
        return Counted(rules, found)


NO_RULES = Worded()
LEFT_OUT = "Tick boxes are off, and offers and reactions are left out."


class _Said(NamedTuple):
    key: str
    statement: Statement

    def refuse(self, what: str, why: str) -> NoReturn:
        text = " ".join(self.statement.text.split())
        raise Refusal(f"{self.key}: the lab can’t work out {what} exactly under “{text}”, since {why}.")


class Counted:
    """The sentences that are left when no box is ticked, no offer taken and no reaction used."""

    def __init__(self, rules: Rules, said: list[_Said]) -> None:
        keys = dict.fromkeys(each.key for each in said)
        texts = {key: ".".join(each.statement.text for each in said if each.key == key) for key in keys}
        revision = Revision.of(WordedRule(key, key, text, _sits(key)) for key, text in texts.items())
        self.rules = structs.replace(rules, revision=revision)
        self._trees = [each.statement.tree for each in said]
        self.sentences = [
            (each, tree) for each, tree in zip(said, self._trees, strict=True) if isinstance(tree, Sentence)
        ]
        self._vital = {falls.counter.casefold() for falls in self._all(FallsOn)}

    @property
    def special_rounds(self) -> int:
        """After so many, every round is like the last."""
        firsts = (1 for scope in self._all(OnAttacks) if scope.only_the_first)
        return max((*firsts, *(scope.number for scope in self._all(InRound))), default=0)

    @property
    def rolls_read_counters(self) -> bool:
        return any(self._reads_vital(tree) for _, tree in self.sentences if len(_watched(tree)) < len(tree.clauses))

    def vet_check(self) -> None:
        self._vet_start("a check", _BEFORE_A_FIGHT[:1])

    def vet_exchange(self) -> None:
        self._vet_start("an exchange", _BEFORE_A_FIGHT)
        for said, sentence in self._in_a_fight():
            for clause in sentence.find(Clause):
                if _is_set_off(sentence, clause) and isinstance(clause.effect, Hurt):
                    said.refuse("an exchange", "its harm is set off by something besides the roll")
        self._vet_guards("an exchange")

    def vet_duel(self) -> None:
        for said, sentence in self._in_a_fight():
            for clause in sentence.find(Clause):
                if why := self._beyond_a_duel(sentence, clause):
                    said.refuse("a duel", why)
        self._vet_guards("a duel")

    def _all(self, kind: type[N]) -> list[N]:
        return [node for tree in self._trees for node in tree.find(kind)]

    def _in_a_fight(self) -> Iterator[tuple[_Said, Sentence]]:
        return (
            (said, sentence)
            for said, sentence in self.sentences
            if not (sentence.moment and sentence.moment.occasion in _NEVER_IN_A_DUEL)
        )

    def _reads_vital(self, sentence: Sentence) -> bool:
        return any(count.name.casefold() in self._vital for count in sentence.find(Count))

    def _is_idle(self, clause: Clause) -> bool:
        """Whether nothing that a roll depends on comes of it."""
        effect = clause.effect
        if isinstance(effect, Gain | Reset):
            return effect.counter.casefold() not in {*self._vital, *(each.name.casefold() for each in self._all(Count))}
        if isinstance(effect, Become):
            return effect.condition.casefold() not in {each.condition.casefold() for each in self._all(Has)}
        return isinstance(effect, Remind | StopBeing)  # nobody starts with a condition

    def _vet_start(self, what: str, occasions: tuple[object, ...]) -> None:
        for said, sentence in self.sentences:
            matters = (not (self._is_idle(c) or isinstance(c.effect, Heal | Reset)) for c in sentence.find(Clause))
            if sentence.moment and sentence.moment.occasion in occasions and any(matters):
                said.refuse(what, "it changes things before the roll")

    def _vet_guards(self, what: str) -> None:
        """The odds meet each of an exchange's harms with the guards as they stood before any."""
        for said, sentence in self._in_a_fight() if self._all(Hurt) else ():
            guards = [clause for clause in sentence.clauses if isinstance(clause.effect, Take)]
            may_lapse = sentence.limit or self._reads_vital(sentence) or sentence.find(AnyoneDown)
            is_for_others = any(c.who not in (Who.YOU, Who.OPPONENT) for c in guards) or (
                sentence.moment and sentence.moment.who is not Who.YOU
            )
            if guards and (may_lapse or is_for_others):
                said.refuse(what, "it may run out between one harm and the next")

    def _beyond_a_duel(self, sentence: Sentence, clause: Clause) -> str:
        """A duel keeps track of the round, and of the dice or the one counter that each side has left."""
        effect = clause.effect
        if self._is_idle(clause):
            return ""
        if sentence.limit:
            return "its uses run out"
        if clause.duration or isinstance(effect, Become):
            return "it leaves something that lasts"
        if isinstance(effect, FallsOn):
            is_shared = any(c.is_shared and c.name.casefold() in self._vital for c in self._all(Counter))
            is_certain = sentence.test is True and not (sentence.moment or clause.scopes or is_shared)
            return "" if is_certain and clause.who is Who.YOU else "damage doesn’t always fall in the same place"
        if isinstance(effect, Change):
            return ""
        if isinstance(effect, Hurt):
            return "its harm is set off by something besides the roll" * _is_set_off(sentence, clause)
        if isinstance(effect, GoDown):
            is_plain = clause in _watched(sentence) and clause.who is Who.YOU and not clause.scopes
            is_plain = is_plain and not (sentence.find(AnyoneDown) or Need.LUCK in needs(sentence))
            return "" if is_plain else "it puts someone out by more than their own counter"
        return "it heals" if isinstance(effect, Heal) else "it moves a counter or makes a roll of its own"


def _sits(key: str) -> Sits:
    return Sits.EVERYONE if key == TABLE_RULE else Sits.GIVEN


def _counts(statement: Statement) -> bool:
    tree = statement.tree
    if not isinstance(tree, Sentence):
        return True
    return tree.kind in (Kind.STANDING, Kind.TRIGGER) and truth_given(tree.test, _NOTHING_TICKED) is not False


def _watched(sentence: Sentence) -> tuple[Clause, ...]:
    return Held(WordedRule("", "", ""), sentence).watched


def _is_set_off(sentence: Sentence, clause: Clause) -> bool:
    """By harm, a counter, a check or the passing of time, and not by the exchange's own dice."""
    is_of_the_roll = sentence.moment is None or sentence.moment.occasion in _IN_AN_EXCHANGE
    return not is_of_the_roll or clause not in sentence.clauses or clause in _watched(sentence)
