"""Showing, answering and cancelling the questions that arise in the middle of a roll."""

from dataclasses import replace
from typing import Any

import msgspec
from django.http import QueryDict

from campaigns.audience import Audience
from campaigns.log import writing
from campaigns.models import Campaign
from campaigns.models._revisions import load_rules
from campaigns.struct_forms import StructForm
from encounters.models import OpenQuestion
from encounters.play import acting, holds
from encounters.play._held_abilities import as_noted
from encounters.play.acting import Attempt, Order
from encounters.play.amending import table_before
from encounters.play.scene import Scene
from rulebook.dice import GivenDice, OutOfFaces
from rulebook.lines import say
from rulebook.play import Asked, Question, Reply, answered
from rulebook.refusal import Refusal
from rulebook.table import AnyTable, Status


class BadReply(Exception):
    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__(problems)
        self.problems = problems


def form_path(question_key: str) -> str:
    return f"reply.{question_key}."


def may_answer(audience: Audience, question: OpenQuestion) -> bool:
    is_theirs = question.addressee in audience.heroes and audience.campaign.players_roll and not question.secret
    return audience.is_gm or is_theirs


def table_of(question: OpenQuestion, campaign: Campaign, now: AnyTable) -> AnyTable:
    """The table that the question's action is resolved on."""
    if question.amends:
        return table_before(campaign.entries.get(key=question.amends), now)
    return as_noted(replace(now, rules=load_rules(campaign, question.rule_settings)), question.progress)


def being_asked(question: OpenQuestion, campaign: Campaign, table: AnyTable) -> Question[Any]:
    """Found by resolving again, with no dice to draw on. Raises Refusal if that no longer stops to ask."""
    try:
        action = _order(question, campaign).action
        outcome = acting.outcome_of(campaign, table, action, GivenDice(), question.progress)
        if not isinstance(outcome, Asked):
            insisting = msgspec.structs.replace(question.progress, _asks_all=True)
            outcome = acting.outcome_of(campaign, table, action, GivenDice(), insisting)
    except (OutOfFaces, KeyError, msgspec.ValidationError) as error:
        raise Refusal("It no longer fits the table.") from error
    if not isinstance(outcome, Asked):
        raise Refusal("It no longer fits the table.")
    return outcome.question


def answer(audience: Audience, key: str, data: QueryDict) -> None:
    """Raises Refusal or BadReply, and the question stays open. Answering a second time does nothing."""
    with writing(audience.campaign, audience.name) as log:
        questions = list(log.campaign.questions.all())
        question = next((each for each in questions if each.key == key), None)
        if question is None:
            return
        if not may_answer(audience, question):
            raise Refusal("That question is for someone else.")
        scene = holds.scene_of(log, question)
        if scene.table.fight and scene.table.fight.status is Status.PAUSED:
            raise Refusal("This fight is paused. Resume it first.")
        try:
            table, asked = _still_asked(question, scene)
        except Refusal as refusal:
            holds.cancel(log, question, scene.table, refusal.line)
            return
        form: StructForm[Reply] = StructForm(asked.draft, data, form_path(key))
        reply = form.filled()
        if form.errors:
            raise BadReply(form.problems())
        order, progress = _order(question, log.campaign), answered(question.progress, asked.id, reply)
        outcome = acting.outcome_of(log.campaign, table, order.action, acting.DICE, progress)
        amended = log.campaign.entries.get(key=question.amends) if question.amends else None
        questions.remove(question)
        question.delete()
        acting.conclude(replace(log, by=question.by), Attempt(scene, order, table, outcome, amended), questions)


def cancel(audience: Audience, key: str) -> None:
    with writing(audience.campaign, audience.name) as log:
        for question in log.campaign.questions.filter(key=key):
            holds.cancel(log, question, holds.scene_of(log, question).table, say("The GM called it off."))


def _still_asked(question: OpenQuestion, scene: Scene) -> tuple[AnyTable, Question[Any]]:
    if holds.has_moved(question, scene.table):
        raise Refusal("A sheet in it was changed while it waited.")
    table = table_of(question, scene.campaign, scene.table)
    return table, being_asked(question, scene.campaign, table)


def _order(question: OpenQuestion, campaign: Campaign) -> Order:
    action = msgspec.convert(question.action_data, campaign.game.actions[question.kind])
    return Order(action, question.narration, question.secret, once=question.once, amends=question.amends)
