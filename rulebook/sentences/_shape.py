"""The shape of a sentence: its parts in any order that people write them, and which belongs to which."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import structs

from rulebook import limits
from rulebook._effects import Until
from rulebook.sentences._amounts import Capped, Per, Spent, positive
from rulebook.sentences._grammar import Said, Senseless, Words
from rulebook.sentences._predicates import Not, all_of
from rulebook.sentences._tokens import NUMBER, Word
from rulebook.sentences._tree import (
    DICE,
    Change,
    Clause,
    Cost,
    Duration,
    Effect,
    Event,
    Kind,
    Limit,
    Moment,
    Need,
    Quantity,
    Scope,
    Sentence,
    Test,
    Who,
    needs,
)

WORDS = Words()

Resize = Callable[[Quantity], Quantity]
Stat = tuple[Who | None, Callable[..., Effect]]  # whose it is, if that is said, and what makes a change to it


class Act(NamedTuple):
    """An effect as it was written."""

    said: Said
    effect: Effect
    who: Who | None = None
    qualifiers: tuple[Scope | Duration, ...] = ()
    is_yours: bool = False  # it is "on your next roll"


class Price(NamedTuple):
    costs: tuple[Cost, ...] = ()


class FollowUp(NamedTuple):
    """What comes of the check in the sentence before."""

    passed: bool
    clauses: tuple[Clause, ...]


def _act(said: Said, effect: Effect | tuple[Who | None, Effect], who: Who | None = None) -> Act:
    whose, effect = effect if isinstance(effect, tuple) else (None, effect)
    if whose is Who.YOU and who not in (None, Who.YOU):
        raise Senseless("Say “their”, to agree with whom it is about.")
    return Act(said, effect, whose or who)


def _sized(stat: Stat, sign: int, amount: Quantity) -> tuple[Who | None, Effect]:
    return stat[0], stat[1](amount=amount, sign=sign)


def _resized(act: Act, resize: Resize) -> Act:
    if act.effect.amount is None:
        raise Senseless("There is no number here for that to change.")
    return act._replace(effect=structs.replace(act.effect, amount=resize(act.effect.amount)))


def _qualified(said: Said, act: Act, qualifier: Scope | Duration) -> Act:
    is_yours = any((first.value, second.value) == ("your", "next") for first, second in pairwise(said.words))
    return act._replace(qualifiers=(*act.qualifiers, qualifier), is_yours=is_yours)


def _subjects(acts: Iterable[Act]) -> Iterable[Who]:
    """An effect with no subject keeps the one before it, where English would."""
    who, last = Who.YOU, ""
    for act in acts:
        first = act.said.words[0]
        if act.who:
            who, last = act.who, first.kind
        elif _goes_on(first, who, last) and not _speaks_of_you(act):
            who = {Who.ALLY: Who.THAT_ALLY, Who.ENEMY: Who.THAT_ENEMY}.get(who, who)
        else:
            who, last = Who.YOU, ""
        if wrong := [word for word in act.said.pronouns if word.value == "your" and who is not Who.YOU]:
            raise Senseless("Say “their”, to agree with whom it is about.", wrong)
        yield who


def _speaks_of_you(act: Act) -> bool:
    """As "+1 die on your next roll" does, whoever the effect before it was about."""
    return any(word.value == "your" for word in act.said.pronouns) or act.is_yours


def _goes_on(first: Word, who: Who, last: str) -> bool:
    """`last` is the first word of the effect that named `who`."""
    if first.kind in ("+", "-", "a", NUMBER) or last == "make":
        return True
    is_singular = first.kind.islower() and first.value.endswith("s")
    return last != "give" and first.kind.islower() and is_singular == who.is_singular


def _clauses(acts: list[Act], leading: list[Any]) -> tuple[Clause, ...]:
    """A leading or final scope or duration covers every effect that has none of its own."""
    covering = [*leading, *acts[-1].qualifiers]
    if len(_of(Duration, covering)) > 1 or any(len(_of(Duration, act.qualifiers)) > 1 for act in acts[:-1]):
        raise Senseless("An effect has only one duration.")
    clauses: list[Clause] = []
    for act, who in zip(acts, _subjects(acts), strict=True):
        own = covering if act is acts[-1] else act.qualifiers
        scopes, durations = (_of(kind, own) or _of(kind, covering) for kind in (Scope, Duration))
        can_last = isinstance(act.effect, Change) or (isinstance(act.effect, Event) and act.effect.LASTS)
        if not can_last and act is not acts[-1] and _of(Duration, own):
            raise Senseless(_HAPPENS_AT_ONCE, act.said.words)
        duration = durations[0] if durations and can_last else None
        clauses.append(Clause(act.effect, who, tuple(scopes), duration, len(clauses)))
    if _of(Duration, covering) and not any(clause.duration for clause in clauses):
        raise Senseless(_HAPPENS_AT_ONCE, acts[-1].said.words)
    return tuple(clauses)


_HAPPENS_AT_ONCE = "That happens at once, so it can’t last."


def _of(kind: type, parts: Iterable[Any]) -> list[Any]:
    return [part for part in parts if isinstance(part, kind)]


def _sentence(heads: list[Any], acts: list[Act], tails: list[Any]) -> Sentence:
    parts = [*heads, *tails]
    for kind, name in ((Moment, "moment"), (Limit, "limit"), (Price, "cost")):
        if len(_of(kind, parts)) > 1:
            raise Senseless(f"A sentence has only one {name}. Write a second sentence.")
    moment, limit, price = (next(iter(_of(kind, parts)), None) for kind in (Moment, Limit, Price))
    test = all_of(part for part in _of(Test, parts) if not isinstance(part, Scope))
    sentence = Sentence(_clauses(acts, parts), Kind.STANDING, limit, moment, test, price.costs if price else ())
    sentence = structs.replace(sentence, kind=_kind(sentence, is_chosen=price is not None))
    return structs.replace(sentence, clauses=tuple(_timed(sentence, clause) for clause in sentence.clauses))


def _kind(sentence: Sentence, is_chosen: bool) -> Kind:
    clauses = sentence.clauses
    if sentence.moment:
        return Kind.REACTION if is_chosen else Kind.TRIGGER
    is_untested = sentence.test is True and any(isinstance(c.effect, Event) and not c.scopes for c in clauses)
    reads_dice = any(needs(part) & (DICE | Need.HARM) for part in (sentence.test, *clauses))
    # Nobody could press a button at the moment when the dice make its test true.
    lasts = any(clause.duration for clause in clauses) and not needs(sentence.test) & (DICE | Need.HARM)
    picks = any(clause.who.is_chosen and isinstance(clause.effect, Change) for clause in clauses)
    if not (is_chosen or sentence.limit or lasts or picks or (is_untested and not reads_dice)):
        return Kind.STANDING
    is_about_roll = any(
        (clause.is_for_this_roll and clause.who in (Who.YOU, Who.OPPONENT, Who.TEAM))
        or (isinstance(clause.effect, Event) and needs(clause) & Need.ROLL)
        or needs(clause.effect) & Need.ROLL
        for clause in clauses
    )
    return Kind.CHIP if is_about_roll or reads_dice or needs(sentence.test) & Need.ROLL else Kind.BUTTON


def _timed(sentence: Sentence, clause: Clause) -> Clause:
    """A change for someone who has no roll in hand waits for their next."""
    moment = sentence.moment
    if sentence.kind is Kind.STANDING:
        return clause
    if sentence.kind is Kind.BUTTON or (moment and not moment.occasion.is_in_roll):
        return for_later(clause)
    is_theirs = moment is not None and moment.who is not Who.YOU
    rolling = (Who.THAT_ALLY, Who.THAT_ENEMY, Who.OPPONENT) if is_theirs else (Who.YOU, Who.OPPONENT, Who.TEAM)
    return clause if clause.who in rolling else for_later(clause)


def for_later(clause: Clause) -> Clause:
    return structs.replace(clause, duration=Duration(Until.NEXT_ROLL)) if clause.is_for_this_roll else clause


def _follow_up(passed: bool, acts: list[Act]) -> FollowUp:
    return FollowUp(passed, _clauses(acts, []))


def _run_on(parts: list[Any], part: Any) -> list[Any]:
    """A scope straight after a moment narrows the moment."""
    if isinstance(parts[-1], Moment) and isinstance(part, Scope):
        return [*parts[:-1], structs.replace(parts[-1], scopes=(*parts[-1].scopes, part))]
    return [*parts, part]


def _cost(cost: Cost, amount: int, varies: bool = False) -> list[Cost]:
    return [structs.replace(cost, amount=positive(amount), varies=varies)]


def _plus(some: list[Any], *more: Any) -> list[Any]:
    return [*some, *more]


def _one(part: Any) -> list[Any]:
    return [part]


# Every way to say "+2 X".
for _to in ("", "to"):
    WORDS.add("bonus", lambda sign, amount, stat: _sized(stat, sign, amount), f"{{sign}} {{amount}} {_to} {{stat}}")
WORDS.add(
    "bonus", lambda sign, amount, stat: _sized(stat, sign, amount), "~a {sign} {amount} (bonus|penalty) to {stat}"
)
WORDS.add("bonus", lambda amount, stat: _sized(stat, 1, amount), "~{some} (more|extra|bonus) {stat}")
WORDS.add("bonus", lambda amount, stat: _sized(stat, -1, amount), "~{some} (fewer|less) {stat}")
WORDS.add("effect", lambda bonus: bonus, "(get|gain|add|have) {bonus}")
WORDS.add("effect", lambda amount, stat: _sized(stat, 1, amount), "~add {some} [to] {stat}")
WORDS.add("effect", lambda amount, stat: _sized(stat, -1, amount), "~subtract {some} [from] {stat}")
WORDS.add("act", _act, "{effect}", said=True)
WORDS.add("act", _act, "{bonus}", said=True)
WORDS.add("act", lambda said, stat, by: _act(said, _sized(stat, 1, by)), "~{stat} increases by {amount}", said=True)
WORDS.add("act", lambda said, stat, by: _act(said, _sized(stat, -1, by)), "~{stat} decreases by {amount}", said=True)
WORDS.add("act", lambda said, who, effect: _act(said, effect, who), "{subject} {effect}", said=True)
WORDS.add("act", lambda said, who, effect: _act(said, effect, who), "give {subject} {bonus}", said=True)
WORDS.add("act", lambda said, who, effect: _act(said, effect, who), "make {subject} {effect}", said=True)

WORDS.add("resize", lambda every, of: lambda each: Per(each, every, of), "for (every|each) {amount} of {amount}")
WORDS.add("resize", lambda every, of: lambda each: Per(each, every, of), "~for (every|each) {number} {named}")
WORDS.add("resize", lambda of: lambda each: Per(each, 1, of), "~(for every|for each|per) [point of] {named}")
WORDS.fixed("resize", lambda each: Per(each, 1, Spent()), "for each [point|die] spent")
WORDS.add("resize", lambda most: lambda of: Capped(of, most), "(, at most|at most|, up to) [+|-] {number}")
WORDS.either("qualifier", "scope", "duration")
WORDS.either("clause", "act")
WORDS.add("clause", _resized, "{clause} {resize}")
WORDS.add("clause", _qualified, "{clause} [,] {qualifier}", said=True)
WORDS.add("clauses", _one, "{clause}")
WORDS.add("clauses", _plus, "{clauses} (and|, and|,|and then|, then) {clause}")

WORDS.add("cost", lambda amount, cost: _cost(cost, amount), "{count} {price}")
WORDS.add("cost", lambda amount, cost: _cost(cost, amount, True), "up to {number} {price}")
WORDS.add("cost", lambda cost: _cost(cost, limits.POOL_DICE, True), "any [number of|amount of] {price}")
WORDS.either("costs", "cost")
WORDS.add("costs", lambda some, more: some + more, "{costs} and {cost}")
WORDS.add("offer", lambda costs: Price(tuple(costs)), "(spend|pay) {costs} (to|;)")
WORDS.add("offer", lambda _, costs: Price(tuple(costs)), "{may} (spend|pay) {costs} (to|;)")
WORDS.add("offer", lambda _: Price(), "{may}")

WORDS.fixed("may", None, "you (may|can)", "(the|this) foe (may|can)")
WORDS.add("opening", _one, "{offer}")
WORDS.add("opening", _plus, "~{opening} [,] {head} [,]")

WORDS.add("condition", lambda test: test, "(if|while|as long as|when|whenever) {tests}")
WORDS.add("condition", Not, "unless {tests}")
WORDS.fixed("aside", None, "~as an interrupt")
WORDS.either("tail", "when", "condition", "limit", "aside")
WORDS.either("head", "tail", "qualifier")
for _slot, _first in (("heads", "{head}"), ("tails", "[,] {tail}")):
    WORDS.add(_slot, _one, _first)
    WORDS.add(_slot, _plus, f"{{{_slot}}} (,|and|, and) {{head}}")
    WORDS.add(_slot, _run_on, f"~{{{_slot}}} {{head}}")
WORDS.add("lead", lambda heads: heads, "{heads} (,|, then|then|)")
WORDS.add("lead", lambda heads, opening: heads + opening, "{heads} (,|, then|then|) {opening}")
WORDS.either("lead", "opening")

WORDS.add("body", lambda acts: (acts, []), "{clauses}")
WORDS.add("body", lambda acts, tails: (acts, tails), "{clauses} {tails}")
WORDS.add("sentence", lambda body: _sentence([], *body), "{body}")
WORDS.add("sentence", lambda heads, body: _sentence(heads, *body), "{lead} {body}")
WORDS.either("sentence", "declaration")
WORDS.fixed("outcome", True, "if it (passes|succeeds)")
WORDS.fixed("outcome", False, "if it fails")
WORDS.add("sentence", _follow_up, "{outcome} (,|) {clauses}")
