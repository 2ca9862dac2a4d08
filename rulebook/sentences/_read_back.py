"""What was understood, in other words. It is drawn from the tree, never from the text."""

from collections.abc import Iterable

from rulebook import limits
from rulebook._effects import Until
from rulebook.lines import counted
from rulebook.sentences._events import MakeCheck
from rulebook.sentences._shape import for_later
from rulebook.sentences._tree import Clause, Cost, Duration, Kind, Moment, Sentence, Test

_OFFERED = {Kind.CHIP: "the roll form offers you this", Kind.BUTTON: "a button on your card offers this"}
_LASTING = {
    Until.NEXT_ROLL: "for the next roll only",
    Until.NEXT_ATTACK: "for the next attack only",
    Until.KEYFRAME: "up to the next keyframe",
    Until.SEQUENCE_END: "for the rest of the round",
    Until.FIGHT_END: "for the rest of the fight",
    Until.SESSION_END: "for the rest of the game session",
    Until.REMOVED: "until it is taken off",
}


def sentence_says(sentence: Sentence) -> str:
    is_in_roll = sentence.moment and sentence.moment.occasion.is_in_roll
    told = [_main_says(sentence)]
    told += (
        f"On a {name}, {clauses_say(clauses if is_in_roll else map(for_later, clauses))}."
        for check in sentence.find(MakeCheck)
        for name, clauses in (("success", check.passed), ("failure", check.failed))
        if clauses
    )
    if limit := sentence.limit:
        told.append(f"This works {_times(limit.times)} a {limit.period} at most.")
    return " ".join(told)


def _main_says(sentence: Sentence) -> str:
    kind, does, costs = sentence.kind, clauses_say(sentence.clauses), costs_say(sentence.costs)
    parts = [_moment_says(sentence.moment)] if sentence.moment else []
    if isinstance(sentence.test, Test):
        test = sentence.test.says()
        provided = "provided" if test.startswith("that ") else "provided that"
        parts.append(f"{'whenever' if kind is Kind.STANDING else provided} {test}")
    if kind is Kind.REACTION:
        does = f"you are asked whether to {f'pay {costs}' if costs else 'use this rule'}. If you do, {does}"
    elif kind in _OFFERED:
        does = f"{_OFFERED[kind]}{costs and f', for {costs}'}: {does}"
    elif not (parts or any(clause.scopes for clause in sentence.clauses)):
        parts.append("as a standing rule")
    said = ", ".join((*parts, does))
    return f"{said[0].upper()}{said[1:]}."


def clauses_say(clauses: Iterable[Clause]) -> str:
    each = list(map(_clause_says, clauses))
    return ("; and " if any("," in said for said in each) else ", and ").join(each)


def costs_say(costs: Iterable[Cost]) -> str:
    return " and ".join(cost.says(_how_many(cost)) for cost in costs)


def duration_says(duration: Duration) -> str:
    return f"for the next {counted(duration.rounds, 'round')}" if duration.rounds else _LASTING[duration.until]


def _times(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def _how_many(cost: Cost) -> str:
    return str(cost.amount) if not cost.varies else "any" if cost.amount == limits.POOL_DICE else f"1 to {cost.amount}"


def _moment_says(moment: Moment) -> str:
    words = moment.who.does(moment.occasion.words) if moment.occasion.is_personal else moment.occasion.words
    return " ".join(("each time", words, *(scope.says() for scope in moment.scopes)))


def _clause_says(clause: Clause) -> str:
    chosen = " of your choice" * clause.who.is_chosen
    does = f"{clause.who}{chosen} {clause.who.agreeing(clause.effect.says(clause.who))}"
    lasting = [duration_says(clause.duration)] if clause.duration else []
    return ", ".join((" ".join((does, *(scope.says() for scope in clause.scopes))), *lasting))
