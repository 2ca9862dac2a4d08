"""One form for each `ask`, which turns a query string into a question for the rulebook."""

from abc import ABCMeta, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from django import forms
from django.forms import BoundField
from django.forms.forms import DeclarativeFieldsMetaclass
from msgspec import structs

from encounters.lab.fields import ClicheField, FlagField, VariantsField, _RuleField, number
from rulebook import limits
from rulebook.lab.answers import Question
from rulebook.lab.feng_shui import _chases, attacks, pace
from rulebook.lab.feng_shui import _worded as worded_attacks
from rulebook.lab.risus import animus, checks, contests
from rulebook.lab.risus._worded import Worded
from rulebook.lab.risus.matchup import DEFAULT_BODY, MOST_BODY, Matchup
from rulebook.lab.risus.variants import (
    BODY_AND_MIND,
    DECIDING,
    DRAMA,
    INAPPROPRIATE,
    MATCHING,
    NO_EXPERT,
    PLAIN_DICE,
    SERIOUS_PUMPS,
    WITH_QUIRK,
)

CLICHE_HELP = "As on a sheet: Sailor (3), Witch [4], Giant (3d10), Raider 4 [Expert]"
LARGEST = 999

IN_CHECKS = (SERIOUS_PUMPS, MATCHING, DRAMA)
IN_CONTESTS = (*DECIDING, PLAIN_DICE, NO_EXPERT)
IN_ROUNDS = (*IN_CONTESTS, WITH_QUIRK)
IN_FIGHTS = (*IN_CONTESTS, BODY_AND_MIND)
IN_PUMPING = tuple(variant for variant in DECIDING if variant != INAPPROPRIATE)  # which has its own box


class _AbstractForm(DeclarativeFieldsMetaclass, ABCMeta):
    """Django's forms have a metaclass of their own, so ABC can't simply be mixed in."""


class QuestionForm(forms.Form, metaclass=_AbstractForm):
    game: ClassVar[str]
    tab: ClassVar[str]
    example: ClassVar[str]

    @abstractmethod
    def question(self) -> Question:
        """Raises Refusal."""

    @property
    def _rule_fields(self) -> list[BoundField]:
        """Those for rules in plain words, which the page keeps folded away until one is used."""
        return [field for field in self if isinstance(field.field, _RuleField)]

    @property
    def _has_a_rule(self) -> bool:
        return any(field.value() for field in self if isinstance(field.field, _RuleField))


class _WordedForm(forms.Form):
    a_rule = _RuleField("The hero’s rule", "Reroll 1s.")
    b_rule = _RuleField("The foe’s rule", "+2 dice in round 1.")
    table_rule = _RuleField("A rule for the table", "6s explode.")


def _worded(asked: dict[str, Any]) -> Worded:
    return Worded(*(asked.get(name, "") for name in _WordedForm.base_fields))


class CheckForm(QuestionForm, _WordedForm):
    game, tab, example = "Risus", "Check", "a=Sailor+(3)&target=10"

    a = ClicheField("Cliché", CLICHE_HELP)
    target = number("Target", 0, limits.NUMBER, required=False)
    matches = number("Or matches", 2, limits.POOL_DICE, required=False)
    pump = number("Pump", 0, limits.POOL_DICE, required=False)
    rules = VariantsField("House rules", IN_CHECKS, idle=[SERIOUS_PUMPS, DRAMA])

    def __iter__(self) -> Iterator[BoundField]:
        """A check has no foe, unless the address brings one to look on."""
        return (field for field in super().__iter__() if field.name != "b_rule" or field.value())

    def question(self) -> Question:
        asked = self.cleaned_data
        variants = asked["rules"] or frozenset()
        return checks.Check(asked["a"], variants, asked["target"], asked["matches"], asked["pump"] or 0, _worded(asked))


class ContestForm(QuestionForm):
    game = "Risus"
    field_order = ("a", "b", "pump", "inappropriate", "rules", "compare")

    a = ClicheField("Hero")
    b = ClicheField("Foe", CLICHE_HELP)
    inappropriate = FlagField("The hero’s cliché is inappropriate")

    def __iter__(self) -> Iterator[BoundField]:
        """Where each rule set can say so itself, the box for both shows only if the address has ticked it."""
        has_chip = "compare" in self.fields and not self["inappropriate"].value()
        return (field for field in super().__iter__() if not (has_chip and field.name == "inappropriate"))

    def matchups(self) -> tuple[Matchup, ...]:
        asked = self.cleaned_data
        always = {INAPPROPRIATE} if asked["inappropriate"] else set()
        rule_sets = (asked["rules"] or frozenset(), asked.get("compare"))
        body = asked.get("body") or DEFAULT_BODY
        a, b = asked["a"], asked["b"]
        if a.name == b.name:
            a, b = structs.replace(a, name="Hero"), structs.replace(b, name="Foe")
        return tuple(Matchup(a, b, each | always, body, _worded(asked)) for each in rule_sets if each is not None)


class RoundForm(ContestForm, _WordedForm):
    tab, example = "Exchange", "a=Duelist+(4)&b=Guard+(3)&pump=2&compare=serious-pumps"

    pump = number("The hero pumps", 0, limits.POOL_DICE, required=False)
    rules = VariantsField("House rules", IN_ROUNDS)
    compare = VariantsField("Compare with", IN_ROUNDS, classic=True)

    def question(self) -> Question:
        return contests.Round(self.matchups(), self.cleaned_data["pump"] or 0)


class FightForm(ContestForm, _WordedForm):
    tab, example = "Duel", "a=Raider+(4)&b=Guard+(3)&compare=matching,drama"

    body = number("Body dice each", 2, MOST_BODY, False, f"For Body and Mind; {DEFAULT_BODY} if blank")
    rules = VariantsField("House rules", IN_FIGHTS, idle=[SERIOUS_PUMPS])
    compare = VariantsField("Compare with", IN_FIGHTS, classic=True, idle=[SERIOUS_PUMPS])

    def question(self) -> Question:
        return contests.Fight(self.matchups())


class PumpForm(ContestForm):
    tab, example = "Pumping", "a=Witch+%5B4%5D&b=Brute+(5)"

    rules = VariantsField("House rules", IN_PUMPING, idle=[SERIOUS_PUMPS])  # it is answered both ways

    def question(self) -> Question:
        return contests.Pumping(self.matchups()[0])


class AnimusForm(QuestionForm):
    game, tab, example = "Risus", "Animus", "a=Paladin+%5B4%5D&target=20&light=5"

    a = ClicheField("Cliché")
    target = number("Target", 0, limits.NUMBER)
    light = number("Light points", 0, animus.MOST_POINTS)

    def question(self) -> Question:
        return animus.Buying(self.cleaned_data["a"], self.cleaned_data["target"], self.cleaned_data["light"])


class AttackForm(QuestionForm):
    game, tab, example = "Feng Shui", "Attack", "value=13&defense=13&damage=10&toughness=6&reload=4"

    value = number("Attack", -LARGEST, LARGEST)
    defense = number("Defense", -LARGEST, LARGEST)
    damage = number("Damage", 0, LARGEST)
    toughness = number("Toughness", 0, LARGEST)
    reload = number("Reload", 0, 6, required=False)
    fortune = FlagField("Spend Fortune before the roll")

    a_rule = _RuleField("The attacker’s rule", "+2 attack against bosses.")
    b_rule = _RuleField("The target’s rule", "+2 Defense against ranged attacks.")
    table_rule = _RuleField("A rule for the table", "-2 attack with Guns.")
    skill = forms.CharField(
        label="The attacker’s skill",
        required=False,
        max_length=60,
        widget=forms.TextInput({"placeholder": worded_attacks.GUNS}),
    )
    kind = forms.ChoiceField(
        label="The target", required=False, choices=[(kind.value, kind.label) for kind in worded_attacks.KINDS]
    )

    @property
    def _rule_fields(self) -> list[BoundField]:
        """Only a rule asks about the skill or the kind of target."""
        return [*super()._rule_fields, self["skill"], self["kind"]]

    def question(self) -> Question:
        asked = dict(self.cleaned_data)
        given = {field.name: value for field in self._rule_fields if (value := asked.pop(field.name))}
        worded, plain = worded_attacks.Worded(**given), attacks.Attack(**asked)
        return attacks._WordedAttack(plain, worded) if worded.texts else plain


class FortuneForm(QuestionForm):
    game, tab, example = "Feng Shui", "Fortune", "value=13&defense=15"

    value = number("Attack or skill", -LARGEST, LARGEST)
    defense = number("Defense or difficulty", -LARGEST, LARGEST)

    def question(self) -> Question:
        return attacks.Fortune(**self.cleaned_data)


class DamageForm(QuestionForm):
    game, tab, example = "Feng Shui", "Easy damage", "damage=15&toughness=7"

    damage = number("Listed damage", 0, 100)
    toughness = number("Toughness", 0, 100)

    def question(self) -> Question:
        return attacks.EasyDamage(**self.cleaned_data)


class ShotsForm(QuestionForm):
    game, tab, example = "Feng Shui", "Shots", "speed=7&cost=3"

    speed = number("Speed", 0, 30)
    cost = number("Shots an action", 1, 12)
    spent = number("Shots spent first", 0, 12, False, "Once, as on switching weapons")

    def question(self) -> Question:
        asked = self.cleaned_data
        return pace.Shots(asked["speed"], asked["cost"], asked["spent"] or 0)


class ReloadForm(QuestionForm):
    game, tab, example = "Feng Shui", "Reloading", "reload=4&sequences=3"

    reload = number("Reload", 0, 6)
    sequences = number("Sequences", 1, 12)

    def question(self) -> Question:
        return pace.Reloading(**self.cleaned_data)


class _ChaseForm(QuestionForm):
    game, tab, example = "Feng Shui", "Chase", "driving=15&against=13&power=10&resist=6"

    driving = number("Driving", -LARGEST, LARGEST)
    against = number("Their Driving", -LARGEST, LARGEST)
    power = number("Squeal or Crunch", 0, LARGEST)
    resist = number("Their Handling or Frame", 0, LARGEST)
    fortune = FlagField("Spend Fortune before the roll")

    def question(self) -> Question:
        return _chases.Manoeuvre(**self.cleaned_data)


FORMS: dict[str, type[QuestionForm]] = {
    "check": CheckForm,
    "round": RoundForm,
    "fight": FightForm,
    "pump": PumpForm,
    "animus": AnimusForm,
    "attack": AttackForm,
    "fortune": FortuneForm,
    "damage": DamageForm,
    "shots": ShotsForm,
    "reload": ReloadForm,
    "chase": _ChaseForm,
}
