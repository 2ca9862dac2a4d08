"""Checks that are made before harm lands, to change it."""

from rulebook.sentences._dues import Due
from rulebook.sentences._events import MakeCheck
from rulebook.sentences._moments import TAKES_DAMAGE
from rulebook.sentences._situation import Situation
from rulebook.sentences._tree import Clause


def saves(due: Due) -> list[Clause]:
    """Its checks that change the harm in hand."""
    moment = due.held.sentence.moment
    checks = (c for c in due.clauses if moment and moment.occasion is TAKES_DAMAGE and isinstance(c.effect, MakeCheck))
    return [check for check in checks if any(clause.is_for_this_roll for clause in check.find(Clause))]


def make_saves(view: Situation, due: Due) -> None:
    """Each is made before the harm lands, and gives way to what follows from it."""
    for save in saves(due):
        check = save.effect.given(view)
        follows: list[Clause] = []
        assert isinstance(check, MakeCheck)
        for key in view.reached(save.who):
            follows += check.passed if view.make_check(key, check.skill, check.size) else check.failed
        allowed = (clause for clause in follows if clause.duration or view.allows(clause))
        due.clauses = (*(clause for clause in due.clauses if clause is not save), *allowed)
