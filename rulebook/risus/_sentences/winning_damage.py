"""The damage that a side deals by winning. Exploding dice end in hundreds of ways, so it is remembered."""

from collections.abc import Hashable
from functools import lru_cache

from msgspec import structs

from rulebook.distribution import Distribution
from rulebook.risus._sentences.damage_odds import _harmings, exchanges
from rulebook.risus._sentences.odds import each_spec
from rulebook.risus._sentences.rolling import RollRules
from rulebook.risus.rolls.judging import blow, verdicts
from rulebook.risus.rolls.roll import Side


def damage_by_winning(rules: RollRules, side: Side) -> Distribution[int] | None:
    """None if no sentence has a part in it. Raises Inexact."""
    roll, lead = rules.roll, 1 if side is rules.roll.sides[0] else -1
    harmings = _harmings(rules, with_harm_apart=False)

    def work_out() -> Distribution[int]:
        if not harmings:
            return verdicts(roll).map(lambda v: blow(roll, v, roll.other(side)).dice * (v.lead == lead))
        return exchanges(rules).map(lambda each: (each.second if lead > 0 else each.first) * (each.lead == lead))

    if not (rules.has_totals and any(roller._hand for roller in roll.rollers)):
        return work_out() if harmings else None
    efforts = tuple(tuple(structs.replace(r.effort, cliche="") for r in each.rollers) for each in roll.sides)
    known = _known(each_spec(rules), harmings, efforts, roll.scene.table.rules.on, lead)
    if not known:
        known.append(work_out())
    return known[0]


@lru_cache(maxsize=1024)
def _known(*depends_on: Hashable) -> list[Distribution[int]]:
    return []
