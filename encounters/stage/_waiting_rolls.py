"""Rolls that hold up someone on a page, and can't be answered there: they are elsewhere, or their fight is paused."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns.audience import Audience
from encounters.models import OpenQuestion
from encounters.play.holds import open_questions
from encounters.play.questions import may_answer
from encounters.play.scene import Place, Scene, load_scene
from rulebook.lines import Line, listed, say
from rulebook.table import Sheet, Status


@dataclass(frozen=True)
class WaitingRoll:
    key: str
    text: Line
    address: str  # of the page that has it, or blank if that is this one
    is_theirs: bool  # this viewer can answer it there


def waiting_rolls(scene: Scene, audience: Audience) -> list[WaitingRoll]:
    table, found = scene.table, []
    if table.fight and table.fight.status is Status.ENDED:
        return []
    for question in open_questions(scene.campaign):
        is_here = question.fight_key == scene.place.fight_key
        if is_here and not is_paused(scene):
            continue
        held = [sheet for sheet in _concerning(scene, audience, question) if sheet.key in question.held]
        if held and (roll := _told(question, scene, audience, held)):
            found.append(roll)
    return found


def is_paused(scene: Scene) -> bool:
    return scene.table.fight is not None and scene.table.fight.status is Status.PAUSED


def _concerning(scene: Scene, audience: Audience, question: OpenQuestion) -> list[Sheet]:
    """A player's page follows the running fight even if their hero isn't in it."""
    if audience.is_gm:
        return list(scene.table.in_order(scene.table.sheets).values())
    if question.secret:
        return []
    party = load_scene(scene.campaign, Place()).table.sheets
    return [sheet for key, sheet in party.items() if key in audience.heroes]


def _told(question: OpenQuestion, scene: Scene, audience: Audience, held: list[Sheet]) -> WaitingRoll | None:
    campaign, who = scene.campaign, listed(*held)
    is_theirs = may_answer(audience, question)
    if not question.fight_key:
        # A sheet has every roll that its character is in, and a player has no dashboard.
        address = reverse("sheet", args=[campaign.id, held[0].key])
        text = say("A roll with {} is waiting for an answer outside this fight.", who)
        return WaitingRoll(question.key, text, address, is_theirs)
    if question.fight_key == scene.place.fight_key:
        return WaitingRoll(question.key, say("A roll with {} goes on when the fight resumes.", who), "", False)
    fight = campaign.fights.only("key", "name", "status", "campaign_id").get(key=question.fight_key)
    if fight.status == Status.PREPARED and not audience.is_gm:
        return None
    if fight.status == Status.PAUSED:
        text = say("A roll with {} goes on when “{}” resumes.", who, fight.name)
        return WaitingRoll(question.key, text, fight.get_absolute_url(), False)
    text = say("A roll with {} is waiting for an answer in “{}”.", who, fight.name)
    return WaitingRoll(question.key, text, fight.get_absolute_url(), is_theirs)
