"""A revision read in one game's language, and which of its sentences each character holds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from zlib import crc32

from msgspec import structs

from rulebook._effects import TimedEffect
from rulebook._worded import Sits, WordedRule
from rulebook.lines import Figure, Span
from rulebook.rules import Rules
from rulebook.sentences._events import Counter
from rulebook.sentences._fitting import reading_of
from rulebook.sentences._language import Language, Statement
from rulebook.sentences._predicates import Tick
from rulebook.sentences._tree import (
    Amount,
    Change,
    Clause,
    Declaration,
    Event,
    Kind,
    Moment,
    N,
    Need,
    Node,
    Occasion,
    Sentence,
    Who,
    needs,
)
from rulebook.table import AnyTable, Sheet

Wanted = Callable[[Sentence], bool]


@dataclass(frozen=True, eq=False)
class Held:
    """One sentence of a rule, as someone holds it."""

    rule: WordedRule
    sentence: Sentence
    index: int = 0
    text: str = ""
    is_personal: bool = False  # on a sheet, rather than on the table or the fight
    part: str = ""  # the cliché or weapon that must be in use
    effect: TimedEffect | None = None  # if it is what an earlier sentence left behind

    @cached_property
    def id(self) -> str:
        """It outlasts an edit, as its uses and its owner's habit should."""
        return f"{self.rule.key}-{self.index}"

    @cached_property
    def version(self) -> str:
        """For forms and buttons, which mustn't choose a sentence that has changed since they were drawn."""
        return f"{self.id}-{crc32(self.text.encode()):x}"

    @cached_property
    def reaches_others(self) -> bool:
        """Whether it can matter to a roll that its holder isn't making."""
        sentence = self.sentence
        if sentence.moment:
            return sentence.moment.who is not Who.YOU
        return sentence.kind is Kind.STANDING and any(c.who.is_group and c.is_for_this_roll for c in sentence.clauses)

    @cached_property
    def names_opponent(self) -> bool:
        return any(getattr(node, "who", None) is Who.OPPONENT for node in self.sentence.walk())

    @cached_property
    def changes_own_roll(self) -> bool:
        """Whether it only changes its holder's roll, by fixed amounts, wherever its test holds."""
        sentence = self.sentence
        own = all(
            c.is_for_this_roll and c.who is Who.YOU and not (c.scopes or c.find(Amount)) for c in sentence.clauses
        )
        return own and sentence.kind is Kind.STANDING and not sentence.limit

    @cached_property
    def watched(self) -> tuple[Clause, ...]:
        """The events of a sentence that has no moment and asks nothing of a roll. They come as its test turns true."""
        sentence = self.sentence
        if sentence.kind is not Kind.STANDING or needs(sentence.test) & ~Need.TABLE or self.names_opponent:
            return ()
        events = (clause for clause in sentence.clauses if isinstance(clause.effect, Event))
        return tuple(clause for clause in events if not needs(clause) & ~(Need.TABLE | Need.LUCK))

    def words(self, kind: type[N]) -> tuple[N, ...]:
        return _found(self.sentence, kind)

    def secret_of(self, owner: Sheet) -> str:
        """The foe, if any, whose numbers someone must see to be told of this rule."""
        return self.effect.giver if self.effect else owner.key if self.is_personal and not owner.is_hero else ""

    def name(self, owner: Sheet) -> Span:
        secret = self.secret_of(owner)
        return Figure(self.rule.name, (secret,), "an ability") if secret else self.rule.name


@dataclass(frozen=True)
class Holding:
    sentences: tuple[Held, ...] = ()
    counters: dict[str, Counter] = field(default_factory=dict)  # by name, in lower case
    _sorted: dict[Wanted, tuple[Held, ...]] = field(default_factory=dict, compare=False)

    def those(self, wanted: Wanted) -> tuple[Held, ...]:
        """The answer is kept, so `wanted` mustn't be made anew for each call."""
        if wanted not in self._sorted:
            self._sorted[wanted] = tuple(held for held in self.sentences if wanted(held.sentence))
        return self._sorted[wanted]

    @cached_property
    def occasions(self) -> frozenset[Occasion]:
        return frozenset(held.sentence.moment.occasion for held in self.sentences if held.sentence.moment)

    @cached_property
    def reaches_others(self) -> bool:
        return any(held.reaches_others for held in self.sentences)

    def with_those_of(self, vehicle: "Holding") -> "Holding":
        """A driver has its sentences, and it keeps its counters."""
        known = {held.id for held in self.sentences}
        lent = tuple(held for held in vehicle.sentences if held.id not in known)
        return Holding((*self.sentences, *lent), self.counters) if lent else self


class Wording:
    """Rules that are off, that don't read, or that make no sense under these switches play no part."""

    def __init__(self, language: Language, rules: Rules) -> None:
        self.language = language
        on = [rule for rule in (rules.revision.rules if rules.revision else ()) if rule.is_on]
        self._read = {rule.key: (rule, reading_of(language, rule, rules).statements) for rule in on}
        trees = [statement.tree for _, statements in self._read.values() for statement in statements]
        self.declarations = [tree for tree in trees if isinstance(tree, Declaration)]
        self.shared = {c.name.casefold(): c for c in self.declarations if isinstance(c, Counter) and c.is_shared}
        self.occasions = {moment.occasion for tree in trees for moment in tree.find(Moment)}
        reaching = (tree for tree in trees if isinstance(tree, Sentence) and Held(on[0], tree).reaches_others)
        self.reaching = Holding(tuple(Held(on[0], tree) for tree in reaching))  # whoever may hold them
        self.reaches_others = bool(self.reaching.sentences)
        moments = (tree.moment for tree in trees if isinstance(tree, Sentence))
        self.occasions_of_others = {moment.occasion for moment in moments if moment and moment.who is not Who.YOU}
        self.watches = any(Held(on[0], tree).watched for tree in trees if isinstance(tree, Sentence))
        self.ticks = {tick.words for tree in trees for tick in tree.find(Tick)}
        self.shared_purses = {f"counter {name}" for name in self.shared}
        self._kinds = {type(node) for tree in trees for node in tree.walk()}
        self._holding = lru_cache(maxsize=512)(self._gather)
        self._left_by = lru_cache(maxsize=512)(self._recall)

    def mentions(self, kind: type[Node]) -> bool:
        return kind in self._kinds

    def holding(self, table: AnyTable, sheet: Sheet) -> Holding:
        parts = tuple([(part.key, keys) for part in sheet.parts if (keys := getattr(part, "abilities", ()))])
        talents = tuple([(key, talent.name) for talent in sheet._talents for key in talent.abilities])
        fight = table.fight.abilities if table.fight else ()
        if sheet.is_vehicle:
            return self._holding(None, (), sheet.abilities, parts, talents)
        own = self._holding(sheet.is_hero, fight, sheet.abilities, parts, talents)
        vehicle = table._lender(sheet.key) if table._garage else None
        return own.with_those_of(self.holding(table, vehicle)) if vehicle else own

    def left_by(self, effect: TimedEffect) -> Held | None:
        """The standing sentence that a lasting change amounts to."""
        return self._left_by(effect) if effect.sentence else None

    def _gather(
        self,
        is_hero: bool | None,
        fight: tuple[str, ...],
        own: tuple[str, ...],
        parts: tuple[tuple[str, tuple[str, ...]], ...],
        talents: tuple[tuple[str, str], ...],
    ) -> Holding:
        """A talent's rule is its owner's own, and goes by the talent's name. A vehicle is neither hero nor foe."""
        names = dict(talents)
        sides = () if is_hero is None else (Sits.EVERYONE, Sits.HEROES if is_hero else Sits.FOES)
        places = {(key, ""): False for key, (rule, _) in self._read.items() if rule.sits in sides or key in fight}
        for part, keys in (("", (*own, *names)), *parts):
            places |= {(key, part): True for key in keys if key in self._read and (key, "") not in places}
        sentences, counters = [], {}
        for (key, part), is_personal in places.items():
            rule, statements = self._read[key]
            rule = structs.replace(rule, name=names[key]) if is_personal and key in names else rule
            for index, (tree, text, _) in enumerate(statements):
                if isinstance(tree, Sentence):
                    sentences.append(Held(rule, tree, index, text, is_personal, part))
                elif isinstance(tree, Counter) and not tree.is_shared:
                    counters[tree.name.casefold()] = tree  # a character's own comes last, and wins
        return Holding(tuple(sentences), counters)

    def _recall(self, effect: TimedEffect) -> Held | None:
        statements: tuple[Statement, ...] = self.language.parse(effect.sentence).statements
        clauses = [c for each in statements for c in each.tree.find(Clause) if c.number == effect.clause]
        if not (clauses and isinstance(change := clauses[0].effect, Change)):
            return None
        sized = change if change.amount is None else structs.replace(change, amount=abs(effect.change))
        sentence = Sentence((Clause(sized, Who.YOU, clauses[0].scopes),))
        return Held(WordedRule(effect.key, effect.name, ""), sentence, effect=effect)


@lru_cache(maxsize=8192)
def _found(sentence: Sentence, kind: type[N]) -> tuple[N, ...]:
    return tuple(sentence.find(kind))


def effects_on(table: AnyTable, key: str) -> list[TimedEffect]:
    fighter = table.fighters.get(key) if table.fight else None
    return [*table.sheets[key].effects, *(fighter.effects if fighter else ())]
