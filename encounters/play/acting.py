"""The path of a roll: resolve an action, then store its changes and its entry together."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

import msgspec

from campaigns import memory, sessions
from campaigns.audience import Audience
from campaigns.keys import new_key
from campaigns.log import Deed, Log, as_json, writing
from campaigns.models import Campaign, Entry, Standing
from campaigns.models._revisions import as_stored
from characters._advancements import date_new
from characters.models import Character
from encounters.models import OpenQuestion
from encounters.play import _mending, holds
from encounters.play._guests import with_guests
from encounters.play._held_abilities import as_today, noting
from encounters.play._sequels import carries_on_a_secret
from encounters.play.amending import table_before, top_roll
from encounters.play.carrying import carry_over
from encounters.play.holds import open_questions
from encounters.play.scene import Place, Scene, load_scene, running_fight, snapshot_of, store_table
from encounters.visibility import sight_of
from rulebook.action import Action
from rulebook.changes import differences
from rulebook.dice import Dice, DrawnDice
from rulebook.fights import Join, Pause, Start
from rulebook.lines import say
from rulebook.play import Asked, Progress, Result, for_amending, resolve
from rulebook.refusal import Refusal
from rulebook.table import AnyTable, Status

DICE: Dice = DrawnDice(secrets.randbelow)
GM_DICE = "gm"  # stands for everyone but the heroes when saying who rolls real dice


@dataclass(frozen=True)
class Order:
    """An action as it was sent."""

    action: Action
    narration: str = ""
    secret: bool = False
    real_dice: Mapping[str, bool] = field(default_factory=dict)  # by hero's key or GM_DICE; remembered
    once: str = ""
    turns_seen: int | None = None  # the turn taker's `turns` when the form was drawn
    amends: str = ""  # an entry's key
    offered: bool = False  # the rules offered exactly this to whoever sent it
    _pressed: bool = False  # a button carried it, and may have been drawn for an earlier turn


@dataclass(frozen=True)
class Attempt:
    scene: Scene
    order: Order
    table: AnyTable  # the one it was resolved on: for an amended roll, as it stood before
    outcome: Result | Asked
    amended: Entry | None = None


def perform(
    audience: Audience, place: Place, order: Order, dice: Dice | None = None, now: datetime | None = None
) -> None:
    """Raises Refusal. The rules and their odds run before the lock is taken, and again only if something moved."""
    dice = dice or DICE
    campaign, attempt = audience.campaign, None
    with suppress(Refusal):  # it may be a retry, or have read a half-made change
        attempt = _attempt(audience, place, order, dice)
    version, session_id, readings = campaign.version, campaign.session_id, memory.readings_of(campaign)
    with writing(campaign, audience.name, now) as log:
        is_current = log.campaign.version == version
        questions = open_questions(campaign if is_current else log.campaign)
        if log.has(order.once) or (order.once and any(question.once == order.once for question in questions)):
            return
        if attempt is None or not is_current:
            attempt = _attempt(replace(audience, campaign=log.campaign), place, order, dice)
        if isinstance(order.action, Start) and (other := running_fight(log.campaign)):
            perform_locked(log, Place(other.key), Order(Pause()))
            questions = open_questions(log.campaign)
        real_dice_changed = _remember_real_dice(audience, attempt.scene, order, log.campaign)
        entry = conclude(log, attempt, questions)
    is_all_that_happened = is_current and not (questions or real_dice_changed or campaign.session_id != session_id)
    if entry and is_all_that_happened and isinstance(attempt.outcome, Result):
        carry_over(campaign, readings, attempt.scene, attempt.outcome.table, entry)


def perform_locked(log: Log, place: Place, order: Order) -> None:
    """For a GM's action that is one step of a larger change."""
    scene = load_scene(log.campaign, place)
    outcome = outcome_of(log.campaign, scene.table, order.action, DICE, _progress(scene, {}))
    conclude(log, Attempt(scene, order, scene.table, outcome), open_questions(log.campaign))


def outcome_of(campaign: Campaign, table: AnyTable, action: Action, dice: Dice, progress: Progress) -> Result | Asked:
    try:
        return resolve(campaign.game, table, action, dice, progress)
    except Asked as asked:
        return asked


def conclude(log: Log, attempt: Attempt, questions: Sequence[OpenQuestion]) -> Entry | None:
    """Store the result, or the question that it waits on. `questions` are the others that are open."""
    scene, order, outcome = attempt.scene, attempt.order, attempt.outcome
    if not order.action.WHILE_ASKED or isinstance(outcome, Asked):
        holds.refuse_if_held(questions, scene.table, outcome.cast)
    if isinstance(outcome, Asked):
        _open_question(log, attempt, outcome)
        return None
    if outcome.progress.thrown or order.action.KIND in (Start.KIND, "refill"):
        open_session_if_due(log)
    if attempt.table is not scene.table:
        outcome = replace(outcome, table=as_today(outcome.table, scene.table))
    outcome = _with_advancements_dated(log, attempt.table, outcome)
    store_table(replace(scene, campaign=log.campaign), outcome.table)
    entry = log.append(_deed(attempt, outcome))
    if attempt.amended:
        Entry.objects.filter(id=attempt.amended.id).update(standing=Standing.AMENDED)
    holds.cancel_overtaken(log, questions, entry)
    if attempt.amended:
        _mending.take_back_mends_elsewhere(log, attempt.amended, attempt.amended.number)
    if entry.changes and not _keeps_fight_in_order(log, attempt):
        _mending.mend_fights(log, entry, DICE)
    return entry


def open_session_if_due(log: Log) -> None:
    if not sessions.is_under_way(log.campaign, log.now):
        start_session(log)


def start_session(log: Log) -> None:
    refill = log.campaign.game.refill(load_scene(log.campaign, Place()).table)
    sessions.start(log.campaign, log.now, refill_due=refill is not None)


def real_dice_of(scene: Scene) -> dict[str, bool]:
    heroes = {key: stored.real_dice for key, stored in scene.stored.items() if stored.sheet.is_hero}
    return heroes | {GM_DICE: scene.campaign.gm_real_dice}


def _with_advancements_dated(log: Log, before: AnyTable, result: Result) -> Result:
    """The rules don't know which session it is, and the roll itself may have begun one."""
    advanced = [change.key for change in result.changes if change.field == "advancements"]
    for key in advanced:
        date_new(log, before.sheets[key], result.table.sheets[key])
    return replace(result, changes=differences(before, result.table)) if advanced else result


def _keeps_fight_in_order(log: Log, attempt: Attempt) -> bool:
    """An action in the running fight does, if it is resolved on the table and under the rules as they are."""
    fight = attempt.scene.table.fight
    is_in_running_fight = fight is not None and fight.status is Status.RUNNING
    return is_in_running_fight and not attempt.amended and attempt.table.rules == log.campaign.rules


def _attempt(audience: Audience, place: Place, order: Order, dice: Dice) -> Attempt:
    campaign = audience.campaign
    amended = top_roll(campaign, place, order.amends, sight_of(audience).entry) if order.amends else None
    scene = load_scene(campaign, place, also=amended.cast_keys.split() if amended else ())
    if audience.is_gm:
        scene = with_guests(scene, order.action)
    if not audience.is_gm:
        order = _as_player(audience, scene, order)
    elif order._pressed and carries_on_a_secret(scene, order.action):  # a button has no "In secret" to tick
        order = replace(order, secret=True)
    progress = _progress(scene, order.real_dice)
    if amended is None:
        _refuse_stale_turn(scene.table, order)
        _refuse_stale_button(audience, scene.table, order)
        return Attempt(scene, order, scene.table, outcome_of(campaign, scene.table, order.action, dice, progress))
    if amended.kind != order.action.KIND:
        raise Refusal("An amended roll must be the same kind of roll. Undo it instead.")
    table = table_before(amended, scene.table)
    progress = msgspec.structs.replace(for_amending(amended.progress), typing=progress.typing)
    try:
        outcome = outcome_of(campaign, table, order.action, dice, progress)
    except Refusal:
        # The earlier answers may no longer fit. If the fault is the action's, this raises it again.
        outcome = outcome_of(campaign, table, order.action, dice, msgspec.structs.replace(progress, answers={}))
    return Attempt(scene, order, table, outcome, amended)


def _as_player(audience: Audience, scene: Scene, order: Order) -> Order:
    sight = sight_of(audience)
    table = sight.table(scene.table)
    viewer = sight.viewer(table)
    if not viewer.mine:
        raise Refusal("You are watching: only the GM rolls here.")
    if order.amends and not order.offered:
        raise Refusal("Only the GM can amend a roll.")
    action = order.action if order.offered else order.action.as_player(table, viewer)
    real_dice = {key: wanted for key, wanted in order.real_dice.items() if key in viewer.mine}
    return replace(order, action=action, secret=False, real_dice=real_dice)


def _refuse_stale_turn(table: AnyTable, order: Order) -> None:
    fighter = table.fighters.get(order.action.turn_taker())
    if fighter and order.turns_seen not in (None, fighter.turns):
        sheet = table.sheets[fighter.key]
        raise Refusal(say("{}'s turn was played elsewhere meanwhile. Nothing was rolled.", sheet))


def _refuse_stale_button(audience: Audience, table: AnyTable, order: Order) -> None:
    """A tool that uses up a turn stands for "whoever is next", so it must still name the same character."""
    taker = order.action.turn_taker()
    if not (order._pressed and taker in table.fighters):
        return
    game, sight = audience.campaign.game, sight_of(audience)
    seen = sight.table(table)
    tools = game.board(seen, order.action, sight.viewer(seen)).tools
    takers = [tool.action.turn_taker() for tool in tools if tool.at_once and tool.action.KIND == order.action.KIND]
    if takers and taker not in takers:
        raise Refusal(say("It is no longer {}'s turn, so nothing was done.", table.sheets[taker]))


def _progress(scene: Scene, chosen: Mapping[str, bool]) -> Progress:
    real = real_dice_of(scene)
    real |= {key: wanted for key, wanted in chosen.items() if key in real}
    return Progress(new_key(), tuple(key for key in ("", *scene.stored) if real.get(key, real[GM_DICE])))


def _remember_real_dice(audience: Audience, scene: Scene, order: Order, campaign: Campaign) -> bool:
    """Whether anyone's choice has changed."""
    changed = {
        key: not was
        for key, was in real_dice_of(scene).items()
        if order.real_dice.get(key, was) != was and (audience.is_gm or key in audience.heroes)
    }
    for key, wanted in changed.items():
        if key == GM_DICE:
            campaign.gm_real_dice = wanted
            campaign.save(update_fields=["gm_real_dice"])
        else:
            Character.objects.filter(id=scene.stored[key].id).update(real_dice=wanted)
    return bool(changed)


def _deed(attempt: Attempt, result: Result) -> Deed:
    order, table = attempt.order, result.table
    cast = [table.sheets[key] for key in result.cast]
    is_preparation = table.fight is not None and table.fight.status is Status.PREPARED
    meets_the_party = order.action._TAKES_GUESTS and any(sheet.is_hero for sheet in cast)
    is_in_bestiary = table.fight is None and not meets_the_party and any(not sheet.is_hero for sheet in cast)
    return Deed(
        order.action.KIND,
        "preparation" if is_preparation else order.action.TOPIC,
        result.story,
        cast,
        differences(attempt.scene.table, table) if attempt.amended else result.changes,
        fight_key=attempt.scene.place.fight_key,
        narration=order.narration,
        secret=order.secret or result.secret or is_preparation or is_in_bestiary,
        undoable=True,
        refers_to=attempt.amended.number if attempt.amended else None,
        once=order.once,
        rules=table.rules,
        action=order.action,
        progress=noting(result.progress, attempt.table) if result.progress.thrown else result.progress,
        snapshot=snapshot_of(table) if isinstance(order.action, Start | Join) and not is_preparation else None,
    )


def _open_question(log: Log, attempt: Attempt, asked: Asked) -> None:
    order, scene = attempt.order, attempt.scene
    OpenQuestion.objects.create(
        campaign=log.campaign,
        fight_key=scene.place.fight_key,
        by=log.by,
        once=order.once,
        kind=order.action.KIND,
        action_data=as_json(order.action),
        narration=order.narration,
        secret=order.secret,
        amends=order.amends,
        rule_settings=as_stored(attempt.table.rules),
        progress_data=as_json(noting(asked.progress, attempt.table)),
        addressee=asked.question.who,
        held=holds.state_of(scene.table, asked.cast),
    )
