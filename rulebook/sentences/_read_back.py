"""What was understood, in other words. It is drawn from the tree, never from the text."""

from collections.abc import Iterable

from rulebook import limits
from rulebook._effects import Until
from rulebook.lines import counted
from rulebook.sentences._events import MakeCheck
from rulebook.sentences._tree import Clause, Cost, Duration, Kind, Moment, Sentence, Test

_KINDS = {
    Kind.STANDING: "Always in force",
    Kind.TRIGGER: "Happens by itself",
    Kind.CHIP: "A choice on the roll form",
    Kind.BUTTON: "A button on the card",
    Kind.REACTION: "You are asked",
}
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
    limit = sentence.limit
    kind = _KINDS[sentence.kind] + (f", {_times(limit.times)} a {limit.period} at most" if limit else "")
    parts = [
        _moment_says(sentence.moment) if sentence.moment else "",
        f"provided that {sentence.test.says()}" if isinstance(sentence.test, Test) else "",
        f"at a cost of {costs_say(sentence.costs)}" if sentence.costs else "",
        clauses_say(sentence.clauses),
    ]
    after = (
        f" On a {name}, {clauses_say(clauses)}."
        for check in sentence.find(MakeCheck)
        for name, clauses in (("success", check.passed), ("failure", check.failed))
        if clauses
    )
    return f"{kind}: {', '.join(filter(None, parts))}.{''.join(after)}"


def clauses_say(clauses: Iterable[Clause]) -> str:
    return "; and ".join(map(_clause_says, clauses))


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
    return " ".join(("each time that", words, *(scope.says() for scope in moment.scopes)))


def _clause_says(clause: Clause) -> str:
    chosen = " of your choice" * clause.who.is_chosen
    does = f"{clause.who}{chosen} {clause.who.agreeing(clause.effect.says(clause.who))}"
    lasting = [duration_says(clause.duration)] if clause.duration else []
    return ", ".join((does, *(scope.says() for scope in clause.scopes), *lasting))
