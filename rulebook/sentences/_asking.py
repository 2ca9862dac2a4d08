"""The questions that sentences ask: whether to react, whom they mean, and what only the table can judge."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from rulebook import limits, story
from rulebook.controls import Choice, Control, Group, Panel, Widget
from rulebook.limits import ShortText
from rulebook.lines import Line, counted, say
from rulebook.play import AnyPlay, Question, Reply
from rulebook.refusal import Refusal
from rulebook.sentences._dues import Due, Payment, bill, most_to_spend
from rulebook.sentences._predicates import Tick
from rulebook.sentences._read_back import clauses_say, costs_say
from rulebook.sentences._situation import Situation, tick_id
from rulebook.sentences._tree import Test
from rulebook.viewer import Viewer

USE = "use"

Spending = Annotated[int, Meta(ge=1, le=limits.POOL_DICE)]


class Reaction(Reply, kw_only=True, frozen=True):
    """Only the button `USE` takes any, so that Enter never spends."""

    chosen: tuple[ShortText, ...] = ()  # where there are several
    spend: Spending = 1
    purse: ShortText = ""
    remember: bool = False


class Picked(Reply, kw_only=True, frozen=True):
    who: ShortText = ""


class Ticked(Reply, kw_only=True, frozen=True):
    ticks: tuple[ShortText, ...] = ()


def ask_reactions(play: AnyPlay, dues: Sequence[Due], about: Line, rolls: tuple[story.Roll, ...]) -> list[Due]:
    """Those of one character's reactions to one event that are wanted."""
    at = dues[0].at
    always = [due for due in dues if at.sheet.habits.get(due.held.id)]
    asked = [due for due in dues if due.held.id not in at.sheet.habits]
    if not asked or _goes_unasked(play, at, "whether to use " + ", ".join(due.held.rule.name for due in asked)):
        return always

    def panel(reply: Reaction, viewer: Viewer) -> Panel:
        return _reaction_panel(asked, reply, about, rolls)

    name = f"react {' '.join(due.label for due in asked)}"
    reply = play.ask(Question(name, at.answerer, Reaction(), panel, (at.you, asked)))
    wanted = _chosen(asked, reply) if reply.choice == USE else []
    if reply.choice == USE and not wanted:
        raise Refusal("Pick what to use.", "chosen")
    owed: list[Payment] = []
    for due in wanted:
        due.spent, due.purse = reply.spend, reply.purse
        if (payments := bill(due, owed)) is None:
            raise Refusal("There isn’t enough to pay for that.")
        owed += payments
        left = due.at.uses_left(due.held)
        if left is not None and sum(other.held.id == due.held.id for other in wanted) > left:
            raise Refusal(f"{due.held.rule.name} has only {counted(left, 'use')} left.", "chosen")
    if reply.remember:
        at.sheet.habits |= {due.held.id: False for due in asked} | {due.held.id: True for due in wanted}
    return always + wanted


def ask_whom(at: Situation, candidates: list[str], what: str) -> str:
    if len(candidates) < 2 or _goes_unasked(at.play, at, f"whom {at.held.rule.name} means"):
        return next(iter(candidates), "")

    def panel(reply: Picked, viewer: Viewer) -> Panel:
        choices = tuple(Choice(key, at.table.sheets[key].name) for key in candidates)
        who = Control(Widget.BUTTONS, "who", "Who", reply.who or candidates[0], choices)
        return Panel(at.held.rule.name, (say("{}: {}.", at.sheet, what),), (Group((who,)),), submit="Go on")

    name = f"whom {at.label} {what}"
    question = Question(name, at.answerer, Picked(who=candidates[0]), panel, (at.you, candidates))
    chosen = at.play.ask(question).who or candidates[0]
    if chosen not in candidates:
        raise Refusal("Pick one of those offered.", "who")
    return chosen


def ask_ticks(at: Situation, test: Test) -> tuple[str, ...]:
    """At a moment that has no form to put the boxes on."""
    if _goes_unasked(at.play, at, f"whether {at.held.rule.name} applies"):
        return ()
    choices = tuple({tick_id(tick.words): Choice(tick_id(tick.words), tick.words) for tick in test.find(Tick)}.values())

    def panel(reply: Ticked, viewer: Viewer) -> Panel:
        boxes = Control(Widget.CHIPS, "ticks", "Tick what is so", reply.ticks, choices)
        return Panel(at.held.rule.name, (say("Does it apply to {}?", at.sheet),), (Group((boxes,)),), submit="Go on")

    return at.play.ask(Question(f"ticks {at.label}", at.answerer, Ticked(), panel)).ticks


def price_of(due: Due) -> str:
    left = due.at.uses_left(due.held)
    uses = "" if left is None else f"{counted(left, 'use')} left"
    return ", ".join(filter(None, (costs_say(due.held.sentence.costs), uses)))


def payment_controls(dues: Sequence[Due], spend: int, purse: str) -> Iterator[Control]:
    if (most := max(map(most_to_spend, dues), default=0)) > 1:
        amounts = tuple(Choice(str(amount), str(amount)) for amount in range(1, most + 1))
        yield Control(Widget.SELECT, "spend", "How many", str(min(spend, most)), amounts)
    each = (cost.purses(due.at) for due in dues for cost in due.held.sentence.costs)
    purses = {key: found for some in each if len(some) > 1 for key, found in some.items()}
    if purses:
        choices = tuple(Choice(key, f"{name} ({held})") for key, (name, held) in purses.items())
        yield Control(Widget.SELECT, "purse", "From", purse if purse in purses else choices[0].value, choices)


def _goes_unasked(play: AnyPlay, at: Situation, what: str) -> bool:
    """Someone else's action never waits for a hidden foe, since the wait would give it away."""
    if is_offstage := at.you in play._offstage:
        play.story.explain(say("{} is hidden, so the GM isn’t asked {}.", at.sheet, what), [at.sheet])
    return is_offstage


def _chosen(dues: Sequence[Due], reply: Reaction) -> list[Due]:
    return [due for due in dues if len(dues) == 1 or due.label in reply.chosen]


def _named(due: Due) -> str:
    return ": ".join(filter(None, (due.note, due.held.rule.name)))


def _reaction_panel(dues: Sequence[Due], reply: Reaction, about: Line, rolls: tuple[story.Roll, ...]) -> Panel:
    first, chosen = dues[0], _chosen(dues, reply)
    offered = (say("{}: {}.", due.held.rule.name, clauses_say(due.held.sentence.clauses)) for due in dues)
    controls = list(payment_controls(chosen, reply.spend, reply.purse))
    if dues[1:]:
        choices = tuple(Choice(due.label, _named(due), price_of(due)) for due in dues)
        controls.insert(0, Control(Widget.CHIPS, "chosen", "Use", reply.chosen, choices))
        use = Choice(USE, "Use these", disabled=not chosen)
    else:
        use = Choice(USE, f"Use {first.held.rule.name}", price_of(first))
    controls.append(Control(Widget.TOGGLE, "remember", "Do the same every time", reply.remember))
    headline = dict.fromkeys((about, *(due.about for due in dues), say("{} may react.", first.at.sheet), *offered))
    groups = (Group(tuple(controls)),)
    return Panel("A reaction", tuple(filter(None, headline)), groups, submit="Let it pass", buttons=(use,), rolls=rolls)
