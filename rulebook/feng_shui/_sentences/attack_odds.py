"""The odds of an attack and of a volley, with whatever worded rules they have. None is "too much to work out"."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from msgspec import structs

from rulebook.feng_shui import odds
from rulebook.feng_shui._sentences.forecast import Case, Forecast, Results, needed_by, never_certain
from rulebook.feng_shui._sentences.gathering import Bearing, rerolls
from rulebook.feng_shui._sentences.paying import spoils_the_chance, spoils_the_wounds
from rulebook.feng_shui._sentences.rolling import RollRules
from rulebook.feng_shui._sentences.wound_odds import ON_A_HIT, WoundForecast
from rulebook.feng_shui.rolls.strike import Strike
from rulebook.sentences._tree import DICE, Kind, Need

_MOST_WORK = 1_500  # results that are followed through to their wounds, each of which reads the sentences again


class VolleyChances(NamedTuple):
    any_hit: float | None
    mean_hits: float | None
    mean_wounds: float | None


def hit_chance(strike: Strike, rerolled: bool = True) -> float | None:
    chances = strike_odds(strike, rerolled, with_wounds=False)
    return chances.hit if chances else None


def strike_odds(strike: Strike, rerolled: bool = True, with_wounds: bool = True) -> odds.AttackOdds | None:
    """Where only the wounds can't be worked out, it has none."""
    rules: RollRules | None = strike.circumstances.rules
    buys_a_die = strike.fortune or any(guard.lucky for guard in strike.guards)
    if not (rules and (rules.bearings or buys_a_die)):
        return strike.odds()
    if spoils_the_chance(rules, buys_a_die):
        return None
    forecast, harm = Forecast(rules), WoundForecast(rules)
    rerolled = rerolled and bool(forecast.rerolling)
    if (cases := forecast.cases()) is None or (rerolled and not forecast.can_follow_rerolls):
        return None
    each = [(case.share, _result_odds(forecast, _in_case(forecast, strike, case), rerolled)) for case in cases]
    hit = never_certain(sum(share * chances.hit for share, chances in each))
    malfunction = never_certain(sum(share * chances.malfunction for share, chances in each))
    has_wounds = with_wounds and any(not guard.sheet.is_mooks for guard in strike.guards)
    if not (has_wounds and harm.is_exact) or spoils_the_wounds(rules, buys_a_die):
        return odds.AttackOdds(hit, malfunction, ())
    if harm.open or rerolled:
        return odds.AttackOdds(hit, malfunction, _mean_wounds(forecast, harm, strike, rerolled))
    by_target = zip(*([share * wounds for wounds in chances.wounds] for share, chances in each), strict=True)
    return odds.AttackOdds(hit, malfunction, tuple(map(sum, by_target)))


def volley_chances(strikes: Sequence[Strike], rerolled: bool = True) -> VolleyChances:
    if not any(s.circumstances.rules and (s.circumstances.rules.bearings or s.guards[0].lucky) for s in strikes):
        return VolleyChances(*structs.astuple(odds.volley(map(as_odds, strikes))))
    alike = {id(strike): strike for strike in strikes}
    chances = {key: strike_odds(strike, rerolled) for key, strike in alike.items()}
    each = [found for strike in strikes if (found := chances[id(strike)])]
    shared = [(s.circumstances.rules, b) for s in alike.values() for b in _shared(s.circumstances.rules) if strikes[1:]]
    if len(each) < len(strikes) or any(
        b in Forecast(rules).early or (rerolled and rerolls(b.due)) for rules, b in shared
    ):
        return VolleyChances(None, None, None)
    has_wounds = not shared and all(c.wounds or s.guards[0].sheet.is_mooks for c, s in zip(each, strikes, strict=True))
    return VolleyChances(
        never_certain(1 - prod(1 - found.hit for found in each)),
        sum(found.hit for found in each),
        sum(found.mean_wounds for found in each) if has_wounds else None,
    )


def as_odds(strike: Strike) -> odds.Attack:
    """One mook's, by the numbers alone."""
    (guard,) = strike.guards
    toughness = () if guard.sheet.is_mooks else (guard.toughness.total,)
    return odds.Attack(strike.value.total, guard.defense.total, strike.damage.total, toughness, False, guard.lucky)


def _shared(rules: RollRules) -> list[Bearing]:
    """Those by which one of a volley's rolls changes what the next one meets."""

    def is_shared(bearing: Bearing) -> bool:
        lasts = bearing.occasion is None and any(clause.duration for clause in bearing.due.clauses)
        is_limited = bearing.kind is Kind.TRIGGER and bearing.held.sentence.limit is not None
        return is_limited or (lasts and bool(needed_by([bearing])))

    return [each for each in rules.bearings if (each.due.changes or rerolls(each.due)) and is_shared(each)]


def _in_case(forecast: Forecast, strike: Strike, case: Case) -> Strike:
    rules, counted = forecast.rules, forecast.counted(case)
    strike = strike._under(rules, counted) if case.faces else strike
    return structs.replace(strike, fortune=strike.fortune or rules.has_free_fortune(counted))


def _results(forecast: Forecast, strike: Strike, rerolled: bool) -> Results:
    margins = {strike.value.total - defense: share for defense, share in strike._defenses().items()}
    return forecast.results(margins, strike.fortune, rerolled)


def _result_odds(forecast: Forecast, strike: Strike, rerolled: bool) -> odds.AttackOdds:
    if not rerolled:
        return strike.odds()
    misses = [(swerve, chance) for (swerve, outcome), chance in _results(forecast, strike, True).items() if outcome < 0]
    malfunction = sum(chance * (1 if swerve < 0 else float(odds.BOXCARS)) for swerve, chance in misses)
    return odds.AttackOdds(1 - sum(chance for _, chance in misses), malfunction, ())


def _mean_wounds(forecast: Forecast, harm: WoundForecast, strike: Strike, rerolled: bool) -> tuple[float, ...]:
    rules, cases = forecast.rules, forecast.cases(harm.open)
    reads_swerve = Need.FACES in needed_by(harm.open)
    numbers_read_dice = bool(needed_by([each for each in harm.open if each.changes_numbers]) & DICE)
    named = [guard for guard in strike.guards if not guard.sheet.is_mooks]
    totals, work = [0.0] * len(named), 0
    for case in cases or ():
        hits: Results = {}
        for (swerve, outcome), chance in _results(forecast, _in_case(forecast, strike, case), rerolled).items():
            if outcome >= 0:
                key = (swerve * reads_swerve, outcome)
                hits[key] = hits.get(key, 0) + chance * case.share
        if (work := work + len(hits)) > _MOST_WORK:
            return ()
        nets: dict[object, list[int]] = {}
        counted = rules.counted(case.known(), ON_A_HIT)
        for (swerve, outcome), chance in hits.items():
            known = case.known(DICE, swerve=swerve, outcome=outcome)
            counted = rules.counted(known, ON_A_HIT) if numbers_read_dice else counted
            if (alike := tuple(counted)) not in nets:
                damage = rules.again(strike.damage, counted).total
                nets[alike] = [damage - rules.again(guard.toughness, counted).total for guard in named]
            for place, (guard, net) in enumerate(zip(named, nets[alike], strict=True)):
                totals[place] += chance * harm.wounds(guard._party.key, max(outcome + net, 0), known)
    return tuple(totals) if cases else ()
