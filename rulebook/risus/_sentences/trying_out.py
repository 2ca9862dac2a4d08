"""A real roll under one rule, at a table of nobody's campaign."""

from collections.abc import Iterator

from rulebook._worded import Sits
from rulebook.action import Action
from rulebook.dice import Dice
from rulebook.fights import Start
from rulebook.game import Game
from rulebook.lines import listed
from rulebook.refusal import Refusal
from rulebook.risus._sentences.language import LANGUAGE
from rulebook.risus._sentences.scratch import OWNER, Scratch
from rulebook.risus.actions.fighting import End
from rulebook.risus.actions.recovery import Refill
from rulebook.risus.scene import Scene
from rulebook.rules import Rules
from rulebook.sentences import _moments
from rulebook.sentences._actions import UseRule
from rulebook.sentences._predicates import Attacking, Defending, Not, OnChecks
from rulebook.sentences._supposing import play_out, sentences_of
from rulebook.sentences._tree import Change, Kind, Who
from rulebook.story import Story
from rulebook.table import Status

_AT_THE_START = (_moments.FIGHT_STARTS, _moments.ROUND_STARTS, _moments.TURN_STARTS)


def try_out(game: Game, text: str, rules: Rules, sits: Sits, dice: Dice) -> Story:
    reading = LANGUAGE.read(text, rules, sits)
    if reading.fault:
        raise Refusal(reading.fault.reason, "text")
    scratch = Scratch(text, reading, rules, sits, sentences_of(reading)[0])
    story = Story()
    if scratch.assumed:
        story.tell("Suppose that {}.", listed(*dict.fromkeys(scratch.assumed)))
    return play_out(story, game, scratch.table, _actions(scratch), dice)


def _actions(scratch: Scratch) -> Iterator[Action]:
    """Whatever sets the sentence off, and a roll if that isn't one and there is something to see in it."""
    sentence, moment = scratch.sentence, scratch.sentence.moment
    occasion = moment and moment.occasion
    lasts = any(clause.duration and isinstance(clause.effect, Change) for clause in sentence.clauses)
    if sentence.kind is Kind.BUTTON:
        yield UseRule(who=OWNER, sentence=next(h.version for h in scratch.at().sentences() if h.sentence == sentence))
    elif occasion in _AT_THE_START:
        scratch.fight.status = Status.PREPARED
        yield Start()
    elif occasion is _moments.FIGHT_ENDS:
        yield End()
        return
    elif occasion is _moments.SESSION_STARTS:
        yield Refill()
    else:
        yield _roll(scratch)
    if lasts:
        yield _roll(scratch)


def _roll(scratch: Scratch) -> Action:
    sentence, moment = scratch.sentence, scratch.sentence.moment
    occasion = moment and moment.occasion
    if occasion in (_moments.PASSES, _moments.FAILS) or sentence.find(OnChecks):
        # A target that the moment is likely to follow from.
        return scratch.check(scratch.targets[: 3 if occasion is _moments.FAILS else 2][-1])
    denied = [each.test for each in sentence.find(Not)]
    defends = Attacking() in denied or (bool(sentence.find(Defending)) and Defending() not in denied)
    defends |= occasion is _moments.IS_ATTACKED
    attack = scratch.exchange(attacks=defends == bool(moment and moment.who is Who.ENEMY))
    scratch.fight.turn = Scene(scratch.table).team(attack.actor)[0]
    return attack
