"""What sentences add to the form of a roll: tick boxes, offers, and the names of the rules that are counted."""

from collections.abc import Iterator
from copy import copy

from rulebook.controls import Widget
from rulebook.lines import Line, say
from rulebook.refusal import Refusal
from rulebook.risus._sentences.dice_words import Help, Score
from rulebook.risus._sentences.gathering import due_in_roll, held_by
from rulebook.risus._sentences.rolling import RollRules
from rulebook.risus._sentences.words import FallsOn
from rulebook.risus.rolls.roll import Roller
from rulebook.risus.rule import Option
from rulebook.sentences._asking import price_of
from rulebook.sentences._dues import Due, Payment, bill, dues_at, most_to_spend, onlookers
from rulebook.sentences._moments import TAKES_DAMAGE
from rulebook.sentences._predicates import Tick
from rulebook.sentences._situation import tick_id
from rulebook.sentences._tree import Change, Kind, Need, Sentence, Test, needs
from rulebook.viewer import Viewer


def options(rules: RollRules, roller: Roller) -> Iterator[Option]:
    if not roller.sheet.key:
        return
    own, gms = _ticks(rules, roller)
    yield Option("ticks", "If", Widget.CHIPS, tuple(own.items()), always_in_view=True)
    yield Option("gm_ticks", "If (GM only)", Widget.CHIPS, tuple(gms.items()), always_in_view=True)
    chips = _chips(rules, roller)
    labels = {due.held.version: " · ".join(filter(None, (_label(due, chips), price_of(due)))) for due in chips}
    yield Option("offers", "Use", Widget.CHIPS, tuple(labels.items()), always_in_view=True)
    most = max((most_to_spend(due) for due in chips if due.held.version in roller.effort.offers), default=0)
    amounts = tuple((amount, str(amount)) for amount in range(1, most + 1))
    yield Option("spend", "How many", Widget.SELECT, amounts, always_in_view=True)


def check_ticks(rules: RollRules, roller: Roller) -> None:
    """A box whose words have been edited would otherwise count for nothing, with nobody told."""
    known = set(map(tick_id, rules.wording.ticks))
    for field in ("ticks", "gm_ticks"):
        if not known.issuperset(getattr(roller.effort, field)):
            raise Refusal("A rule that was ticked has changed. Look again.", f"efforts.{roller.key}.{field}")


def check(rules: RollRules, roller: Roller) -> None:
    """Every offer that is chosen must be on offer, and payable with the others."""
    chosen = [due for due in rules.dues if due.held.sentence.kind is Kind.CHIP and rules.reader(due) is roller]
    path = f"efforts.{roller.key}"
    if len(chosen) < len(set(roller.effort.offers)):
        raise Refusal("That can’t be used on this roll, or its rule has changed. Look again.", f"{path}.offers")
    owed: list[Payment] = []
    for other in rules.dues:
        if other.held.sentence.kind is Kind.CHIP:
            shared = [payment for payment in owed if payment.purse in other.at.wording.shared_purses]
            payments = bill(other, owed if other in chosen else shared)
            if other in chosen and payments is None:
                field = "spend" if roller.effort.spend > 1 else "offers"
                raise Refusal(
                    say("{} can’t pay for {}.", roller.sheet, other.held.name(roller.sheet)), f"{path}.{field}"
                )
            owed += [p for p in payments or () if other in chosen or p.purse in other.at.wording.shared_purses]


def remarks(rules: RollRules, viewer: Viewer) -> Iterator[Line]:
    """The rules that the pool and the odds already count, and a warning of those that they can't."""
    said: dict[Line, list[str]] = {}
    has_reactions = False
    exposed = (at for at in rules.at.values() if at.is_attacking or at.is_defending)
    guards = [due for at in exposed for due in dues_at(TAKES_DAMAGE, at) if due.is_reaction]
    for due in (*rules.all_dues, *guards):
        holder, name = due.at.sheet, due.held.rule.name
        if not (viewer.sees_numbers(holder.key) and due.at.may_know(viewer, due.held.secret_of(holder))):
            continue
        has_reactions |= due.is_reaction and bool(due.changes) and bill(due) is not None
        for roller, change in () if due.is_reaction else rules.changes(due, Change):
            is_idle = isinstance(change, FallsOn) or (
                isinstance(change, Score | Help) and roller.leads == isinstance(change, Help)
            )
            if not is_idle and viewer.sees_numbers(*roller.about):
                text = name if isinstance(due.test, Test) or isinstance(change, Score) else f"{name} ({change.brief()})"
                said.setdefault(roller.name, []).append(text)
    yield from (say("{}: {}", who, ", ".join(dict.fromkeys(names))) for who, names in said.items())
    if has_reactions:
        yield say("The odds leave out reactions.")


def _ticks(rules: RollRules, roller: Roller) -> tuple[dict[str, str], dict[str, str]]:
    """Those that could matter to this roll, by id: the roller's own, and those that are a foe's secret."""
    at = copy(rules.at[roller])
    at.knows &= ~Need.TICKS
    own: dict[str, str] = {}
    gms: dict[str, str] = {}
    for holder, held in (*((at, held) for held in held_by(at, _has_ticks)), *onlookers(at)):
        due = due_in_roll(held, holder, with_damage=True) if held.words(Tick) else None
        for tick in due.test.find(Tick) if due and isinstance(due.test, Test) else ():
            (own if held.secret_of(holder.sheet) in ("", at.you) else gms)[tick_id(tick.words)] = tick.words
    return own, gms


def _chips(rules: RollRules, roller: Roller) -> list[Due]:
    return [due for held in held_by(rules.at[roller], _is_chip) if (due := due_in_roll(held, rules.at[roller]))]


def _is_chip(sentence: Sentence) -> bool:
    return sentence.kind is Kind.CHIP


def _has_ticks(sentence: Sentence) -> bool:
    return Need.TICKS in needs(sentence)


def _label(due: Due, chips: list[Due]) -> str:
    """Its rule's name, and what it does where the rule has several."""
    name = due.held.rule.name
    if sum(other.held.rule.name == name for other in chips) == 1:
        return name
    does = ", ".join(clause.effect.brief() for clause in due.changes if isinstance(clause.effect, Change))
    return f"{name}: {does or due.held.index + 1}"
