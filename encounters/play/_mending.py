"""Fights follow what is changed away from them: sheets, the cast and the rules.

What follows is an entry of its own in the fight's log, a *mend*. It is on no undo stack, since without it the fight
would be stuck. It is taken back with its cause, or when it is in the way of the fight's own undo.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db.models import Q

from campaigns.log import Deed, Log
from campaigns.models import Campaign, Entry, Standing
from encounters.models import Combatant
from encounters.play import holds
from encounters.play.amending import undo_stack
from encounters.play.scene import Place, Scene, load_scene, running_fight, store_table
from rulebook._mending import Mend
from rulebook.changes import Change, Conflict, apply, reverse
from rulebook.dice import Dice, GivenDice
from rulebook.game import Game
from rulebook.lines import say
from rulebook.play import Result, resolve
from rulebook.story import Story
from rulebook.table import AnyTable, Presence, Shelf, Status

_TAKING_PART = (Presence.IN, Presence.WAITING)
# What fights is a copy of a bestiary's foe. One that is on that shelf itself was moved there from the party.
_GONE = Q(character__removed=True) | Q(character__retired=True) | Q(character__shelf=Shelf.BESTIARY)


def mend_fights(log: Log, cause: Entry | None = None, dice: Dice | None = None) -> None:
    """With `dice`, whoever `cause` has put back on their feet comes in as a late arrival, which may take a roll."""
    campaign = log.campaign
    gone = _gone(campaign)
    running = running_fight(campaign)
    for fight_key in dict.fromkeys([*gone, *([running.key] if running else [])]):
        scene = load_scene(campaign, Place(fight_key))
        healed_elsewhere = cause.changes if dice and cause and cause.fight_key != fight_key else ()
        mend = Mend(gone=gone.get(fight_key, ()), risen=_risen(campaign.game, scene.table, healed_elsewhere))
        result = resolve(campaign.game, scene.table, mend, dice or GivenDice())
        if result.changes:
            _store(log, scene, result.table, _deed(scene, result, cause))


def after_edit(log: Log, **_: object) -> None:
    """An edit is undone by editing it back. If nothing was played in between, that takes back what it led to."""
    campaign = log.campaign
    actions = campaign.entries.filter(undoable=True, standing=Standing.DONE).exclude(kind="note")
    last_action = actions.order_by("-number").values_list("number", flat=True).first() or 0
    for mend in _mends_since(campaign, last_action):
        if mend.refers_to is None and _is_needless(campaign, mend):
            _take_back(log, mend)
    mend_fights(log)


def take_back_mends(log: Log, fight_key: str, since: int) -> None:
    """Those after the entry with that number, as far as the fight hasn't been played on from them."""
    actions = undo_stack(log.campaign, Place(fight_key)).exclude(kind="note")
    last_action = actions.filter(number__gt=since).values_list("number", flat=True).first()
    for mend in _mends_since(log.campaign, last_action or since):
        if mend.fight_key == fight_key:
            _take_back(log, mend)


def take_back_mends_elsewhere(log: Log, entry: Entry, since: int) -> None:
    """For when `entry` is undone, redone or amended away from the running fight."""
    running = running_fight(log.campaign)
    if running and running.key != entry.fight_key and entry.changes:
        take_back_mends(log, running.key, since)


def _gone(campaign: Campaign) -> dict[str, tuple[str, ...]]:
    """By the key of each fight that isn't over, those in it who have been removed, retired or moved to the bestiary."""
    rows = Combatant.objects.filter(
        _GONE,
        fight__campaign=campaign,
        fight__status__in=[Status.PREPARED, Status.RUNNING, Status.PAUSED],
        fight__removed=False,
        presence__in=_TAKING_PART,
    )
    gone: dict[str, tuple[str, ...]] = {}
    for fight_key, key in rows.order_by("id").values_list("fight__key", "key"):
        gone[fight_key] = (*gone.get(fight_key, ()), key)
    return gone


def _risen(game: Game, table: AnyTable, changes: Sequence[Change]) -> tuple[str, ...]:
    if not changes:
        return ()
    before = table.copy()
    for change in reverse(changes):
        with suppress(Conflict):  # it is to someone who isn't in this fight
            apply(before, [change])
    return tuple(key for key in table.present() if game.strength(table, key) and not game.strength(before, key))


def _deed(scene: Scene, result: Result, cause: Entry | None) -> Deed:
    is_preparation = result.table.fight is not None and result.table.fight.status is Status.PREPARED
    return Deed(
        Mend.KIND,
        "preparation" if is_preparation else Mend.TOPIC,
        result.story,
        [result.table.sheets[key] for key in result.cast],
        result.changes,
        fight_key=scene.place.fight_key,
        secret=result.secret or is_preparation,
        refers_to=cause.number if cause else None,
        progress=result.progress,
    )


def _mends_since(campaign: Campaign, number: int) -> Iterable[Entry]:
    """Newest first."""
    return campaign.entries.filter(number__gt=number, kind=Mend.KIND, standing=Standing.DONE).order_by("-number")


def _without(scene: Scene, mend: Entry) -> AnyTable | None:
    """None if what it changed has been changed again."""
    table = scene.table.copy()
    try:
        apply(table, reverse(mend.changes))
    except Conflict:
        return None
    return table


def _is_needless(campaign: Campaign, mend: Entry) -> bool:
    table = _without(load_scene(campaign, Place(mend.fight_key)), mend)
    if table is None:
        return False
    taking_part = [key for key, fighter in table.fighters.items() if fighter.presence in _TAKING_PART]
    if Combatant.objects.filter(_GONE, fight__campaign=campaign, key__in=taking_part).exists():
        return False
    return not resolve(campaign.game, table, Mend(), GivenDice()).changes


def _take_back(log: Log, mend: Entry) -> None:
    scene = load_scene(log.campaign, Place(mend.fight_key))
    if table := _without(scene, mend):
        deed = Deed(
            "undo",
            "preparation" if mend.topic == "preparation" else "undo",
            Story(say("Undone: {}", mend.headline)),
            [table.sheets[member.key] for member in mend.cast],
            reverse(mend.changes),
            fight_key=mend.fight_key,
            secret=mend.secret,
            refers_to=mend.number,
        )
        _store(log, scene, table, deed)
        Entry.objects.filter(id=mend.id).update(standing=Standing.UNDONE)


def _store(log: Log, scene: Scene, table: AnyTable, deed: Deed) -> None:
    store_table(scene, table)
    holds.cancel_overtaken(log, holds.open_questions(log.campaign), log.append(deed))
