"""The odds of a hazard under worded rules."""

from rulebook.distribution import Distribution
from rulebook.feng_shui import odds
from rulebook.feng_shui._sentences.forecast import Forecast, needed_by, never_certain
from rulebook.feng_shui._sentences.paying import spoils_the_wounds
from rulebook.feng_shui._sentences.rolling import RollRules
from rulebook.feng_shui._sentences.wound_odds import WoundForecast
from rulebook.feng_shui.rolls.checks import Attempt
from rulebook.feng_shui.values import Sum
from rulebook.sentences._tree import DICE

_MOST_CASES = 12  # each is followed through every amount of damage


def hazard_odds(
    rules: RollRules, plain: odds.HazardOdds, damage: Distribution[int], toughness: Sum, defence: Attempt | None
) -> odds.HazardOdds | None:
    """`plain` counts the rules that only change a number, and that are certain."""
    forecast, harm = Forecast(rules), WoundForecast(rules)
    if not harm.is_exact or forecast.rerolling or needed_by(harm.open) & DICE:
        return None
    if spoils_the_wounds(rules, bool(defence and defence.fortune)):
        return None
    if not (harm.open or (defence and rules.has_free_fortune())):
        return plain
    cases = forecast.cases(harm.open)
    if cases is None or len(cases) > _MOST_CASES or rules.table.sheets[rules.key].is_mooks:
        return None
    hurt = mean = 0.0
    is_sure = len(damage.ways) == 1 and not defence
    for case in cases:
        counted, cuts = forecast.counted(case), {0: 1.0}
        if defence:
            margin = rules.again(defence.value, counted).total - (defence.difficulty or 0)
            fortune, cuts = defence.fortune or rules.has_free_fortune(counted), {}
            for (_, outcome), chance in forecast.results({margin: 1}, fortune, rerolled=False).items():
                cuts[max(outcome, 0)] = cuts.get(max(outcome, 0), 0) + chance
        soak, bases = rules.again(toughness, counted).total, dict[int, float]()
        for dealt, share in damage.chances().items():
            for cut, chance in cuts.items():
                base = max(max(dealt - cut, 0) - soak, 0)
                bases[base] = bases.get(base, 0) + case.share * share * chance
        for base, chance in bases.items():
            wounds = base and harm.wounds(rules.key, base, case.known())
            hurt, mean = hurt + chance * bool(wounds), mean + chance * wounds
    return odds.HazardOdds(min(hurt, 1) if is_sure or not hurt else never_certain(hurt), mean)
