"""What one rule does to the odds of a typical roll. Each figure comes from the code that a real form uses."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from msgspec import structs

from rulebook._worded import Revision, Sits
from rulebook.feng_shui import settings, shots, weapons, wounds
from rulebook.feng_shui._chases.manoeuvre import Manoeuvre
from rulebook.feng_shui._circumstances import Circumstances, OnRoad, RollKind, Uses
from rulebook.feng_shui._sentences.attack_odds import strike_odds
from rulebook.feng_shui._sentences.effects import Reroll
from rulebook.feng_shui._sentences.forecast import Forecast
from rulebook.feng_shui._sentences.gathering import Counted
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui._sentences.number_words import Number
from rulebook.feng_shui._sentences.scratch import ALLY, OPPONENT, OWNER, VALUE, Scratch
from rulebook.feng_shui._sentences.scratch_road import vehicle_of
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.gear import Reload
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.book import DamageMethod
from rulebook.feng_shui.house_rules import variant
from rulebook.feng_shui.rolls.checks import Attempt
from rulebook.feng_shui.rolls.strike import Strike
from rulebook.feng_shui.sheet import Effect, FengShuiSheet, Kind, Stat
from rulebook.feng_shui.state import FengShuiTable
from rulebook.lines import listed, plain
from rulebook.rules import Rules
from rulebook.sentences._read_back import duration_says
from rulebook.sentences._showing import Preview
from rulebook.sentences._situation import tick_id
from rulebook.sentences._supposing import MOST_SENTENCES, SAME, Compared, lasting_changes, sentences_of
from rulebook.sentences._tree import Change
from rulebook.sentences._tree import Kind as Sort

HAZARD_DAMAGE = 15
_BUMPS = {"dealt": "Bump from a ram", "taken": "The opponent’s Bump"}
_MEAN_FACE = 3.5
_NO_RULES = Revision.of(())
_IN_THE_LAB = (Kind.FEATURED, Kind.BOSS, Kind.HERO)

Figures = dict[tuple[str, bool], float | None]  # by label, and whether it is a chance. None can't be worked out


def preview(text: str, rules: Rules, sits: Sits) -> Preview:
    reading = LANGUAGE.read(text, rules, sits)
    if reading.fault:
        return Preview("No odds yet", note="They appear once the whole rule reads.")
    changing = [
        each for each in sentences_of(reading) if any(isinstance(node, Change | Reroll) for node in each.walk())
    ]
    is_exact = True
    for sentence in changing[:MOST_SENTENCES]:
        comparison = _Comparison(Scratch(text, rules, sits, sentence), text, sits)
        if found := comparison.preview():
            return found
        is_exact &= comparison.is_exact
    if not is_exact:
        return Preview("No exact odds", note="They are too much to work out exactly. The rule still plays.")
    if changing:
        return Preview("It changes no odds on a typical roll", note="It may matter to other rolls, or over a fight.")
    return Preview("It changes no odds", note="What it does comes before or after a roll. Try it, to see.")


class _Comparison:
    def __init__(self, scratch: Scratch, text: str, sits: Sits) -> None:
        self.scratch, self.text, self.sits, self.is_exact = scratch, text, sits, True
        self.friend = ALLY if ALLY in (scratch.bearer, scratch.subject) and scratch.bearer != OWNER else OWNER
        self.without = replace(scratch.table.copy(), rules=structs.replace(scratch.table.rules, revision=_NO_RULES))
        sentence = scratch.sentence
        if sentence.kind in (Sort.CHIP, Sort.REACTION):
            scratch.assumed.append("the offer is taken" + ", spending 1" * any(cost.varies for cost in sentence.costs))
        offers = [held.version for held in scratch.at().sentences() if held.sentence == sentence]
        ticks = tuple(f"{key} {tick_id(words)}" for key in scratch.table.sheets for words in scratch.ticks)
        self.uses = Uses(ticks, tuple(f"{OWNER} {version}" for version in offers[:1]))
        self.takes_reactions = sentence.kind is Sort.REACTION
        for clause, effect in lasting_changes(sentence, scratch.at()):
            assert clause.duration
            fields: dict[str, Any] = {**structs.asdict(effect), "stat": Stat.ATTACK}
            scratch.sheet_of(clause.who).effects.append(Effect(**fields))
            scratch.assumed.append(f"it has taken effect ({duration_says(clause.duration)})")
            self.takes_reactions = False  # or a reaction that begins before the dice would count twice

    def preview(self) -> Preview | None:
        attacking, defending, others = map(self._changed, (self._attacking, self._defending, self._other_rolls))
        if not (figures := [*attacking, *defending, *others]):
            return None
        sheets = self.scratch.table.sheets
        if attacking or defending:
            role = "attacking" if not defending else "attacked by" if not attacking else "against"
            role = "in a chase with" if self.scratch.is_manoeuvre else role
            title = f"{_a(sheets[self.friend])} {role} {_a(sheets[OPPONENT])}: {self._numbers(bool(attacking))}"
        else:
            sheet = sheets[self.scratch.bearer]
            title = f"{_a(sheet)} with Toughness {sheet.toughness} and Speed {sheet.speed}"
        lab = self._lab(bool(attacking)) if any(not f.label.startswith("Shots") for f in attacking + defending) else ""
        return Preview(title[0].upper() + title[1:], tuple(figure.shown() for figure in figures), self._note(), lab)

    def _changed(self, figures: Callable[[FengShuiTable], Figures]) -> list[Compared]:
        before, after, found = figures(self.without), figures(self.scratch.table), []
        for (label, is_chance), now in after.items():
            was = before[label, is_chance]
            if was is None or now is None:
                self.is_exact = False
            elif abs(now - was) > SAME:
                found.append(Compared(label, was, now, is_chance))
        return found

    # Rolls

    def _attack(self, who: str, target: str) -> Attack | Manoeuvre:
        return self.scratch.blow(who, target, target in self.scratch.dodgers[:1], self.uses)

    def _blow(self, table: FengShuiTable, attack: Attack | Manoeuvre, hits: str, harm: str) -> Figures:
        strike = _strike_of(attack, table)
        if self.takes_reactions and (rules := strike.circumstances.rules):
            strike = strike._under(rules.with_reactions())
        odds, figures = strike_odds(strike), Figures()
        figures[hits, True] = odds.hit if odds else None
        if not strike.guards[0].sheet.is_mooks:
            unit = "Chase Points" if strike.circumstances.is_at_vehicles else "Wounds"
            figures[f"{unit} {harm}, on average", False] = odds.mean_wounds if odds and odds.wounds else None
        if isinstance(attack, Manoeuvre):
            figures[_BUMPS[harm], False] = max(attack.bump(table, strike).total, 0)
        return figures

    def _attacking(self, table: FengShuiTable) -> Figures:
        attack = self._attack(self.friend, OPPONENT)
        hits, name = ("Succeeds", "a manoeuvre") if self.scratch.is_manoeuvre else ("Hits", "an attack")
        return self._blow(table, attack, hits, "dealt") | {(f"Shots for {name}", False): _cost_of(attack, table)}

    def _defending(self, table: FengShuiTable) -> Figures:
        attack = self._attack(OPPONENT, self.friend)
        hits, name = ("Is outdriven", "manoeuvre") if self.scratch.is_manoeuvre else ("Is hit", "attack")
        cost = _cost_of(attack, table)
        return self._blow(table, attack, hits, "taken") | {(f"Shots for the opponent’s {name}", False): cost}

    def _other_rolls(self, table: FengShuiTable) -> Figures:
        """Those that the sentence names. Nearly any change to Toughness would show in them all."""
        sheet, named = table.sheets[self.scratch.bearer], set(self.scratch.rolls())
        figures = Figures()
        if RollKind.CHECK in named:
            check = Check(who=sheet.key, skill=self.scratch.skill, difficulty=VALUE, uses=self.uses)
            figures[f"Passes at {check.skill} {VALUE} against {VALUE}", True] = self._chance(check.attempt(table))
        if RollKind.UP_CHECK in named:
            figures["Passes an Up Check", True] = self._chance(wounds._up_attempt(table, sheet))
        if RollKind.DEATH_CHECK in named:
            marked = structs.replace(sheet, marks=sheet.marks or 1)
            figures["Passes a Death Check", True] = self._chance(wounds._death_attempt(table, marked, 0))
        if RollKind.INITIATIVE in named:
            figures["Initiative, on average", False] = self._initiative(table, sheet)
        if RollKind.HAZARD in named and not sheet.is_mooks:
            hazard = Hazard(targets=(sheet.key,), damage=HAZARD_DAMAGE, method=DamageMethod.FIXED, uses=self.uses)
            hazard = structs.replace(hazard, crash=vehicle_of(sheet.key) * (self.scratch.on_road is OnRoad.CRASH))
            odds = hazard._chances(table, sheet)
            figures[f"Wounds from a {'crash' if hazard.crash else 'hazard'} of {HAZARD_DAMAGE}", False] = (
                odds.mean_wounds if odds else None
            )
        for gun in (weapon for weapon in sheet.weapons[:1] if weapon.reload is not None):
            if RollKind.RELOAD_CHECK in named:
                stops = weapons._chance_of_stopping(table, sheet, gun)
                figures[f"Fails a check against Reload {gun.reload}", True] = stops
            if RollKind.RELOADING in named:
                reload = Reload(who=sheet.key, weapon=gun.key, uses=self.uses)
                usual = variant(table.rules).reload_price(gun).shots
                figures["Shots to reload", False] = reload._usual_cost(table, usual)
        return figures

    def _chance(self, attempt: Attempt) -> float | None:
        """With the boxes and offers that a roll with no form would ask about."""
        roll = attempt.circumstances
        if roll.rules:
            rules = type(roll.rules)(roll.rules.table, attempt.who, structs.replace(roll, uses=self.uses))
            rules = rules.with_reactions() if self.takes_reactions else rules
            attempt = replace(attempt, circumstances=structs.replace(roll, rules=rules))
        return attempt.chance

    def _initiative(self, table: FengShuiTable, sheet: FengShuiSheet) -> float | None:
        roll = shots._initiative_roll(table, sheet.key, Circumstances(RollKind.INITIATIVE, uses=self.uses))
        speed = shots._quickness(table, sheet, roll)
        if not (rules := roll.rules):
            return speed.total + _MEAN_FACE

        def mean(counted: list[Counted]) -> float:
            rolled = (rules.again(speed, counted).plus(face, "rolled") for face in range(1, 7))
            totals: Iterator[int] = (rules.again(rules.number(Number.INITIATIVE, s), counted).total for s in rolled)
            return sum(max(total, 0) for total in totals) / 6

        return Forecast(rules).mean(mean)

    # What is said of them

    def _numbers(self, attacks: bool) -> str:
        pair = (self.friend, OPPONENT) if attacks else (OPPONENT, self.friend)
        strike = _strike_of(self._attack(*pair), self.without)
        (guard,) = strike.guards
        if strike.circumstances.is_at_vehicles:
            powers = f", {strike.damage.brief}, {guard.toughness.brief}" * self.scratch.is_manoeuvre
            return f"{strike.value.brief} against {guard.defense.brief}{powers}"
        said = f"{strike.circumstances.skill} {strike.value.total}, Defense {guard.defense.total}"
        return said + f", damage {strike.damage.total}, Toughness {guard.toughness.total}" * (not guard.sheet.is_mooks)

    def _note(self) -> str:
        assumed = list(dict.fromkeys(self.scratch.assumed))
        notes = (
            f"Assuming that {plain(listed(*assumed))}.".replace("of the round", "of the sequence") if assumed else "",
            "Only one side has the rule here, to show its effect." * (self.sits is Sits.EVERYONE),
            "Some of what it does is too much to work out exactly." * (not self.is_exact),
        )
        return " ".join(filter(None, notes))

    def _lab(self, attacks: bool) -> str:
        """The lab ticks no box and takes no offer, so it would show nothing of a rule that needs either."""
        strike = _strike_of(self._attack(*((OWNER, OPPONENT) if attacks else (OPPONENT, OWNER))), self.without)
        (guard,), roll = strike.guards, strike.circumstances
        kind = self.scratch.table.sheets[OPPONENT].kind
        is_plain = self.friend == OWNER and self.is_exact and not self.scratch.assumed and roll.weapon
        if not (is_plain and kind in _IN_THE_LAB and (attacks or not kind.is_boss)):  # the lab's attacker is no boss
            return ""
        question = {"ask": "attack", "value": strike.value.total, "defense": guard.defense.total}
        question |= {"damage": strike.damage.total, "toughness": guard.toughness.total}
        question |= {"skill": roll.skill, "kind": guard.sheet.kind.value}
        return urlencode(question | {"a_rule" if attacks else "b_rule": self.text})


def _strike_of(blow: Attack | Manoeuvre, table: FengShuiTable) -> Strike:
    return blow.whole_strike(table) if isinstance(blow, Manoeuvre) else blow.strike(table)


def _cost_of(blow: Attack | Manoeuvre, table: FengShuiTable) -> int:
    usual = blow.usual_shots(table) if isinstance(blow, Manoeuvre) else settings.ACTION_SHOTS.of(table.rules)
    return blow._usual_cost(table, usual)


def _a(sheet: FengShuiSheet) -> str:
    name = sheet.name.lower()
    return "a mook" if sheet.is_mooks else f"{'an' if name[0] in 'au' else 'a'} {name}"
