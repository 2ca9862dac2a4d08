"""What one rule does to the odds of a typical roll."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from urllib.parse import urlencode

from msgspec import structs

from rulebook._worded import Revision, Sits
from rulebook.distribution import TooManyDice
from rulebook.lines import counted, listed, plain
from rulebook.refusal import Refusal
from rulebook.risus._sentences import damage_odds
from rulebook.risus._sentences.dice_words import Help
from rulebook.risus._sentences.language import LANGUAGE
from rulebook.risus._sentences.rule import Sentences
from rulebook.risus._sentences.scratch import OPPONENT, OWNER, Scratch
from rulebook.risus._sentences.words import LOSES, TIES, WINS, Deal, FallsOn, Hurt, Take
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.check import Check
from rulebook.risus.house_rules.best_of_set import BestOfSet
from rulebook.risus.house_rules.goliath import Goliath
from rulebook.risus.house_rules.matching.rule import MatchingDice
from rulebook.risus.rolls.judging import chance
from rulebook.risus.rolls.plan import Effort
from rulebook.risus.rolls.roll import Roll
from rulebook.risus.rolls.scoring import SCALE
from rulebook.risus.rolls.staging import stage
from rulebook.risus.scene import Scene
from rulebook.rules import Rules
from rulebook.sentences._events import MakeCheck
from rulebook.sentences._holding import Held, Wording
from rulebook.sentences._language import Reading
from rulebook.sentences._read_back import duration_says
from rulebook.sentences._showing import Preview
from rulebook.sentences._supposing import MOST_SENTENCES, SAME, Compared, lasting_changes, sentences_of
from rulebook.sentences._tree import Change, Kind, Sentence

_NO_RULES = Revision.of(())
_IN_THE_LAB = (MatchingDice.switch, BestOfSet.switch, Goliath.switch)


def preview(text: str, rules: Rules, sits: Sits) -> Preview:
    reading = LANGUAGE.read(text, rules, sits)
    if reading.fault:
        return Preview("No odds yet", note="They appear once the whole rule reads.")
    changing = [each for each in sentences_of(reading) if any(isinstance(node, Change | Hurt) for node in each.walk())]
    problems: list[str] = []
    for sentence in changing[:MOST_SENTENCES]:
        scratch = Scratch(text, reading, rules, sits, sentence)
        if found := _Comparison(scratch, text, sits, problems).preview():
            return found
    if problems:
        return Preview("No exact odds", note=f"{problems[0]} The rule still plays.")
    if any(each.find(Change) for each in changing):
        return Preview("It changes no odds on a typical roll", note="It may matter to other rolls, or over a fight.")
    return Preview("It changes no odds", note="What it does comes before or after a roll. Try it, to see.")


class _Comparison:
    def __init__(self, scratch: Scratch, text: str, sits: Sits, problems: list[str]) -> None:
        self.scratch, self.text, self.sits, self.problems = scratch, text, sits, problems
        no_rules = structs.replace(scratch.table.rules, revision=_NO_RULES)
        self.without = Scene(replace(scratch.table.copy(), rules=no_rules))
        self._begin_lasting_changes()
        self.under = Scene(scratch.table)
        willing = Sentences(Wording(_WILLING, scratch.table.rules))
        self.under.rules = tuple(willing if isinstance(rule, Sentences) else rule for rule in self.under.rules)

    def preview(self) -> Preview | None:
        scratch = self.scratch
        attacking, defending = (self._changed(self._exchange(attacks)) for attacks in (True, False))
        checks = self._changed(self._checks())
        check = sorted(checks, key=lambda figure: -round(figure.shift, 9))[:1]
        if not (figures := [*(attacking or defending), *check]):
            return None
        name, dice = scratch.table.sheets[scratch.roller].name, counted(scratch.dice(scratch.roller), "die", "dice")
        title = f"{'An' if name == 'Ally' else 'A'} {name.lower()} with {dice}"
        title += " and a helper" * bool(scratch.sentence.find(Help))
        if attacking or defending:
            role = "attacking" if not defending else "attacked by" if not attacking else "against"
            title += f", {role} {counted(scratch.dice(OPPONENT), 'die', 'dice')}"
        shown = [figure.shown() for figure in figures]
        visible = [shift for shift in shown if shift.before != shift.after]
        return Preview(title, tuple(visible or shown), self._note(), self._lab(bool(attacking)))

    def _changed(self, figures: Iterator[Compared]) -> list[Compared]:
        found = []
        with suppress(Refusal):  # an offer that isn't for this kind of roll
            try:
                for figure in figures:
                    found += [figure] * (figure.shift > SAME)
            except TooManyDice as problem:
                self.problems.append(str(problem))
        return found

    def _rolls(self, action: Attack | Check) -> tuple[Roll, Roll]:
        plan = self.scratch.plan(action)
        plain_efforts = {key: Effort(cliche=effort.cliche, pump=effort.pump) for key, effort in plan.efforts.items()}
        return stage(self.without, structs.replace(plan, efforts=plain_efforts)), stage(self.under, plan)

    def _checks(self) -> Iterator[Compared]:
        """A rule that sets its own targets is compared step by step with the usual ones."""
        scratch = self.scratch
        steps = list(zip(SCALE, scratch.targets, strict=False))
        for old, new in steps[:3][-1:] if scratch.is_scoring else steps[:4]:
            before, after = self._rolls(scratch.check(old))[0], self._rolls(scratch.check(new))[1]
            label = f"Reaches a target of {new}" + f" (it was {old})" * (old != new)
            yield Compared(label, self.without.scoring.success(before), self.under.scoring.success(after))

    def _exchange(self, attacks: bool) -> Iterator[Compared]:
        rolls, place = self._rolls(self.scratch.exchange(attacks)), 0 if attacks else 1
        wins = [chance(roll, roll.sides[place]) for roll in rolls]
        if wins[0] is not None and wins[1] is not None:
            yield Compared("Wins the exchange", wins[0], wins[1])
        before, after = (damage_odds.exchanges(roll._worded, with_harm_apart=True) for roll in rolls)
        if self.scratch.is_scoring:
            was, now = (each.chance(lambda end: not end.lead) for each in (before, after))
            yield Compared("Ties", was, now)
        if any(self.scratch.wording.mentions(kind) for kind in (Deal, Take, Hurt)):
            harms = ("second", "first") if attacks else ("first", "second")
            for way, harm in zip(("dealt", "taken"), harms, strict=True):
                was, now = (each.mean(attrgetter(harm)) for each in (before, after))
                yield Compared(f"Damage {way}, on average", was, now, is_chance=False)

    def _begin_lasting_changes(self) -> None:
        scratch = self.scratch
        for clause, effect in lasting_changes(scratch.sentence, scratch.at()):
            assert clause.duration
            sheet = scratch.table.sheets[scratch.key_of(clause.who)]
            sheet.effects = [*sheet.effects, effect]
            scratch.assumed.append(f"it has taken effect ({duration_says(clause.duration)})")

    def _note(self) -> str:
        scratch = self.scratch
        assumed = f"Assuming that {plain(listed(*dict.fromkeys(scratch.assumed)))}." if scratch.assumed else ""
        is_one_sided = self.sits is Sits.EVERYONE and not scratch.is_scoring
        has_sequel = any(map(_hurts_later, scratch.at().sentences()))
        notes = (
            assumed,
            "Only one side has the rule here, to show its effect." * is_one_sided,
            "Harm that it sets off outside the roll isn’t counted." * has_sequel,
        )
        return " ".join(filter(None, notes))

    def _lab(self, is_exchange: bool) -> str:
        """The lab ticks no box and takes no offer, so it would show nothing of a rule that needs either."""
        scratch = self.scratch
        if scratch.assumed or scratch.roller != OWNER or scratch.sentence.find(Help):
            return ""
        question = {"ask": "check", "a": f"Hero ({scratch.dice(OWNER)})", "target": scratch.targets[:2][-1]}
        if is_exchange:
            ask = "fight" if scratch.wording.mentions(FallsOn) else "round"
            question = {"ask": ask, "a": question["a"], "b": f"Foe ({scratch.dice(OPPONENT)})"}
        switches = _IN_THE_LAB if is_exchange else _IN_THE_LAB[:1]
        if on := ",".join(switch.id for switch in switches if switch.is_on(scratch.table.rules)):
            question["rules"] = on
        is_for_both = scratch.is_scoring or (question["ask"] == "fight" and self.sits is Sits.EVERYONE)
        return urlencode(question | {"table_rule" if is_for_both else "a_rule": self.text})


def _hurts_later(held: Held) -> bool:
    moment = held.sentence.moment
    is_later = held.watched or bool(held.words(MakeCheck)) or (moment and moment.occasion not in (WINS, LOSES, TIES))
    return bool(is_later and held.words(Hurt))


@lru_cache(maxsize=64)
def _with_reactions_taken(text: str) -> Reading:
    reading = LANGUAGE.parse(text)
    statements = (
        each._replace(tree=structs.replace(each.tree, kind=Kind.TRIGGER))
        if isinstance(each.tree, Sentence) and each.tree.kind is Kind.REACTION
        else each
        for each in reading.statements
    )
    return reading._replace(statements=tuple(statements))


_WILLING = copy(LANGUAGE)
_WILLING.parse = _with_reactions_taken
