"""An open question holds up the characters in it, and is cancelled if they change all the same."""

from collections.abc import Iterable, Mapping, Sequence
from types import GenericAlias
from typing import Any

import msgspec

from campaigns import memory
from campaigns.log import Deed, Log, as_json
from campaigns.models import Campaign, Entry
from campaigns.models._revisions import load_rules
from encounters.models import OpenQuestion
from encounters.play.scene import Place, Scene, load_scene
from rulebook.dice import Thrown, as_thrown
from rulebook.lines import Line, listed, say
from rulebook.refusal import Refusal
from rulebook.story import Cluster, Die, Mark, Roll, Story
from rulebook.table import AnyTable, Fighter, Sheet, Status

MOST_UNFOLDED = 4


def open_questions(campaign: Campaign) -> tuple[OpenQuestion, ...]:
    return memory.recall(campaign, memory.Steady("questions"), lambda: tuple(campaign.questions.order_by("id")))


def state_of(table: AnyTable, keys: Iterable[str]) -> dict[str, Any]:
    """Without names, proposals and turn order, which change no roll."""
    return _state({key: (table.sheets.get(key), table.fighters.get(key)) for key in keys})


def scene_of(log: Log, question: OpenQuestion) -> Scene:
    return load_scene(log.campaign, Place(question.fight_key), also=question.held)


def refuse_if_held(questions: Sequence[OpenQuestion], table: AnyTable, cast: list[str]) -> None:
    for key in cast:
        if any(key in question.held for question in questions):
            raise Refusal(say("{} is in a roll that is waiting for an answer. Settle that first.", table.sheets[key]))


def _refuse_if_fight_waits(campaign: Campaign, fight_key: str) -> None:
    """Before a change to the fight's own rules, which would reach into a roll that is half made."""
    if any(question.fight_key == fight_key for question in open_questions(campaign)):
        raise Refusal("A roll in this fight is waiting for an answer. Settle that first.")


def has_moved(question: OpenQuestion, table: AnyTable) -> bool:
    is_over = table.fight is not None and table.fight.status in (Status.ENDED, Status.PREPARED)
    return is_over or state_of(table, question.held) != _held_state(question)


def cancel_overtaken(log: Log, questions: Sequence[OpenQuestion], cause: Entry) -> None:
    for question in questions:
        scene = scene_of(log, question)
        if has_moved(question, scene.table):
            cancel(log, question, scene.table, say("It was overtaken: {}", cause.story.sentence), cause.secret)


def cancel(log: Log, question: OpenQuestion, table: AnyTable, cause: Line, cause_is_secret: bool = False) -> None:
    """Whatever was thrown stays in the log."""
    cast = [table.sheets[key] for key in question.held if key in table.sheets]
    story = Story(say("A roll with {} is cancelled.", listed(*cast)) if cast else say("A roll is cancelled."))
    story.rolls = [_as_roll(thrown) for thrown in as_thrown(question.progress.thrown.values())]
    story.folded = len(story.rolls) > MOST_UNFOLDED
    story.explain(cause)
    deed = Deed(
        "cancel",
        "roll",
        story,
        cast,
        fight_key=question.fight_key,
        narration=question.narration,
        secret=question.secret or cause_is_secret,
        once=question.once,
        rules=load_rules(log.campaign, question.rule_settings),
        progress=question.progress,
    )
    log.append(deed)
    OpenQuestion.objects.filter(id=question.id).delete()


def _state(pieces: Mapping[str, tuple[Sheet | None, Fighter | None]]) -> dict[str, Any]:
    state: dict[str, Any] = as_json(pieces)
    for sheet, fighter in state.values():
        (sheet or {}).pop("name", None)
        (sheet or {}).pop("proposals", None)
        (fighter or {}).pop("position", None)
    return state


def _held_state(question: OpenQuestion) -> dict[str, Any] | None:
    """Read through today's structs, so that a field added since it was stored has its default."""
    game = question.campaign.game
    pair = GenericAlias(tuple, (game.sheet_type | None, game.fighter_type | None))
    try:
        return _state({key: msgspec.convert(pieces, pair) for key, pieces in question.held.items()})
    except msgspec.ValidationError:  # it was imported
        return None


def _as_roll(thrown: Thrown) -> Roll:
    dice = tuple(Die(face, thrown.sides, Mark.FADED) for face in thrown.faces)
    return Roll(thrown.who, (Cluster(dice),), "" if thrown.total is None else str(thrown.total), typed=thrown.typed)
