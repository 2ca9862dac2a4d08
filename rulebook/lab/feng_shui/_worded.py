"""An attack under rules in plain words, set up on a table of its own so that the form's own odds answer it."""

from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace

from rulebook._worded import Revision, Sits, WordedRule
from rulebook.feng_shui import odds
from rulebook.feng_shui._sentences import effects
from rulebook.feng_shui._sentences.attack_odds import strike_odds
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui._sentences.number_words import Number, NumberChange
from rulebook.feng_shui._sentences.roll_words import NumberOf, OnShots, Tally, TheShot
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.sheet import FengShuiSheet, Kind, Place, Using, Weapon
from rulebook.feng_shui.state import FengShuiFight, FengShuiFighter, FengShuiTable
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.sentences import _moments, _tree
from rulebook.sentences._amounts import Count
from rulebook.sentences._events import Become, Gain, Remind, Reset, StopBeing
from rulebook.sentences._language import Statement
from rulebook.sentences._predicates import Has
from rulebook.sentences._tree import Clause, Need, Sentence, truth_given
from rulebook.table import FOES, HEROES, Shelf, Status, Table

GUNS = "Guns"
KINDS = (Kind.FEATURED, Kind.BOSS, Kind.HERO)
ASSUMED = (
    "It is the first attack of a fight, one against one and with a weapon, and nobody is hurt. "
    "Tick boxes are off, and offers and reactions are left out."
)

_NOTHING_TICKED = SimpleNamespace(knows=Need.TICKS, is_ticked=lambda words: False)
_BEFORE_THE_ATTACK = (_moments.SESSION_STARTS, _moments.FIGHT_STARTS, _moments.ROUND_STARTS, _moments.TURN_STARTS)
_GIVEN = (Number.ATTACK, Number.DEFENSE, Number.DAMAGE, Number.TOUGHNESS, Number.IMPAIRMENT)
# With everyone unhurt and loaded, and nothing allowed to read shots or Fortune.
_IDLE = (Remind, StopBeing, Reset, effects.ShiftShots, effects.ActNext, effects.ShiftFortune, effects.ReloadGuns)


@dataclass(frozen=True)
class Worded:
    """As typed: the attacker's rule, the target's and the table's, with what they may ask about."""

    a_rule: str = ""
    b_rule: str = ""
    table_rule: str = ""
    skill: str = GUNS
    kind: str = Kind.FEATURED

    @property
    def texts(self) -> dict[str, str]:
        return {name: text for name in ("table_rule", "a_rule", "b_rule") if (text := getattr(self, name))}

    def rules(self) -> Rules:
        """Raises Refusal."""
        said = [(name, each) for name, text in self.texts.items() for each in self._read(name, text)]
        read = {node.name.casefold() for _, each in said for node in each.tree.find(Count)}
        read |= {node.condition.casefold() for _, each in said for node in each.tree.find(Has)}
        for name, each in said:
            if isinstance(each.tree, Sentence) and (why := _beyond_the_lab(each.tree, read)):
                text = " ".join(each.text.split())
                raise Refusal(f"{name}: the lab can’t work out an attack exactly under “{text}”, since {why}.")
        texts = {name: ".".join(each.text for whose, each in said if whose == name) for name, _ in said}
        return Rules(revision=Revision.of(WordedRule(name, name, text, _sits(name)) for name, text in texts.items()))

    def _read(self, name: str, text: str) -> Iterator[Statement]:
        is_foes = name == ("a_rule" if self.kind == Kind.HERO else "b_rule")
        reading = LANGUAGE.read(text, Rules(), _sits(name), on_a_foe=is_foes)
        if reading.fault:
            raise Refusal(f"{name}: {reading.fault}")
        return filter(_counts, reading.statements)

    def chances(self, rules: Rules, roll: odds.Attack) -> odds.AttackOdds | None:
        """None unless the wounds are exact too."""
        attack = Attack(who="a_rule", targets=("b_rule",), weapon="weapon", using=Using.MAIN, fortune=roll.fortune)
        found = strike_odds(attack.strike(self._table(rules, roll)))
        return found if found and found.wounds else None

    def _table(self, rules: Rules, roll: odds.Attack) -> FengShuiTable:
        """Each side's key is that of its rule. Either may read any of the four numbers, so both have them all."""
        kinds = {"a_rule": Kind.FEATURED if self.kind == Kind.HERO else Kind.HERO, "b_rule": Kind(self.kind)}
        is_gun = self.skill.casefold() == GUNS.casefold()
        sheets, fighters = {}, {}
        for key, kind in kinds.items():
            sheets[key] = FengShuiSheet(
                key=key,
                shelf=Shelf.PARTY if kind is Kind.HERO else Shelf.FIGHT,
                kind=kind,
                abilities=(key,),
                attack_skill=self.skill,
                attack=roll.value,
                defense=roll.defense,
                toughness=roll.toughness[0],
                weapons=[Weapon(key="weapon", name="", damage=roll.damage, gun=is_gun, place=Place.IN_HAND)],
            )
            fighters[key] = FengShuiFighter(key=key, side=HEROES if kind is Kind.HERO else FOES, sequence=1, shot=1)
        return Table(rules, sheets, fighters, FengShuiFight(key="fight", status=Status.RUNNING, sequence=1))


def _sits(name: str) -> Sits:
    return Sits.EVERYONE if name == "table_rule" else Sits.GIVEN


def _counts(statement: Statement) -> bool:
    tree = statement.tree
    if not isinstance(tree, Sentence):
        return True
    plays = tree.kind in (_tree.Kind.STANDING, _tree.Kind.TRIGGER)
    return plays and truth_given(tree.test, _NOTHING_TICKED) is not False


def _beyond_the_lab(sentence: Sentence, read: set[str]) -> str:
    """`read` has the counters and conditions that any sentence asks about."""
    if all(_is_idle(clause, read) for clause in sentence.find(Clause)):
        return ""
    if sentence.moment and sentence.moment.occasion in _BEFORE_THE_ATTACK:
        return "it changes things before the roll"
    if any(isinstance(node, OnShots | TheShot) for node in sentence.walk()):
        return "the question has no shot"
    if any(tally.field == "fortune" for tally in sentence.find(Tally)):
        return "the question gives nobody’s Fortune"
    unknown = (number.of for number in sentence.find(NumberOf) if number.of.number not in _GIVEN)
    return next((f"the question gives nobody’s {number}" for number in unknown), "")


def _is_idle(clause: Clause, read: set[str]) -> bool:
    """Whether nothing that the attack depends on comes of it."""
    effect = clause.effect
    if isinstance(effect, Gain | Become):
        return (effect.counter if isinstance(effect, Gain) else effect.condition).casefold() not in read
    if isinstance(effect, NumberChange):
        return effect.of.number not in _GIVEN
    return isinstance(effect, (*_IDLE, effects.Heal))
