"""Undo and redo put back the values that an entry recorded. Only the mending of a fight afterwards runs a rule."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction

from campaigns.audience import Audience
from campaigns.log import Deed, Log, writing
from campaigns.models import Campaign, Entry, Standing
from encounters.play import _mending, acting, holds
from encounters.play.amending import undo_stack
from encounters.play.scene import Place, load_scene, store_table
from rulebook.changes import Change, Conflict, Holder, apply, reverse
from rulebook.lines import Line, say
from rulebook.refusal import Refusal
from rulebook.story import Story


def undo(audience: Audience, place: Place, key: str, back_to_it: bool = False) -> None:
    """Undo the entry with this key and, with `back_to_it`, all above it. A second request does nothing."""
    with writing(audience.campaign, audience.name) as log:
        stack = undo_stack(log.campaign, place)
        target = stack.filter(key=key).first()
        if target is None:
            return
        entries = list(stack.filter(number__gte=target.number))
        if len(entries) > 1 and not back_to_it:
            raise Refusal("Something has happened since, so nothing was undone. Look at the log and undo again.")
        for entry in entries:
            _clear_the_way(log, entry, reverse(entry.changes), since=entry.number)
            _restore(log, entry, "undo", say("Undone: {}", entry.headline), reverse(entry.changes))
            _mark(entry, Standing.UNDONE, what_it_amended=Standing.DONE)
        _mending.mend_fights(log)


def redo(audience: Audience, place: Place, key: str) -> None:
    with writing(audience.campaign, audience.name) as log:
        entry = next_redo(log.campaign, place)
        if entry and entry.key == key:
            undone = log.campaign.entries.filter(number__gt=entry.number, kind="undo", refers_to=entry.number)
            _clear_the_way(log, entry, entry.changes, since=undone.latest("number").number)
            _restore(log, entry, "redo", say("Redone: {}", entry.headline), entry.changes)
            _mark(entry, Standing.DONE, what_it_amended=Standing.AMENDED)
            _mending.mend_fights(log, entry, acting.DICE)
        elif log.campaign.entries.filter(key=key, standing=Standing.UNDONE).exists():
            raise Refusal("That can't be redone: something else has happened since it was undone.")


def next_redo(campaign: Campaign, place: Place) -> Entry | None:
    """The entry most recently undone, unless there has been a new action since."""
    entries = campaign.entries.filter(fight_key=place.fight_key).order_by("-number")
    last_action = entries.filter(undoable=True).values_list("number", flat=True).first() or 0
    undone = list(entries.filter(kind="undo", number__gt=last_action).values_list("refers_to", flat=True))
    still_undone = campaign.entries.filter(number__in=undone, undoable=True, standing=Standing.UNDONE)
    return still_undone.order_by("number").first() if undone else None


def _clear_the_way(log: Log, entry: Entry, changes: Sequence[Change], since: int) -> None:
    """Takes back the mends that may have followed from the entry, or that keep these changes from being made."""
    _mending.take_back_mends_elsewhere(log, entry, since)
    if entry.fight_key:
        try:
            apply(load_scene(log.campaign, Place(entry.fight_key)).table.copy(), changes)
        except Conflict:
            _mending.take_back_mends(log, entry.fight_key, since)


def _restore(log: Log, entry: Entry, kind: str, sentence: Line, changes: Sequence[Change]) -> None:
    if any(change.holder is Holder.FIGHT and change.field == "abilities" for change in changes):
        holds._refuse_if_fight_waits(log.campaign, entry.fight_key)
    scene = load_scene(log.campaign, Place(entry.fight_key), also=[change.key for change in changes])
    table = scene.table.copy()
    try:
        apply(table, changes)
        with transaction.atomic():
            store_table(scene, table)
    except Conflict as conflict:
        raise Refusal(_blocked(entry, kind, _cause(entry, conflict.change))) from conflict
    except IntegrityError as error:
        raise Refusal(_blocked(entry, kind, say("a sheet in it has been edited since."))) from error
    deed = Deed(
        kind,
        "preparation" if entry.topic == "preparation" else "undo",
        Story(sentence),
        [table.sheets[member.key] for member in entry.cast if member.key in table.sheets],
        changes,
        fight_key=entry.fight_key,
        secret=entry.secret,
        refers_to=entry.number,
    )
    holds.cancel_overtaken(log, holds.open_questions(log.campaign), log.append(deed))


def _mark(entry: Entry, standing: Standing, what_it_amended: Standing) -> None:
    entries = Entry.objects.filter(campaign_id=entry.campaign_id)
    entries.filter(number=entry.number).update(standing=standing)
    if entry.refers_to is not None:
        entries.filter(number=entry.refers_to).update(standing=what_it_amended)


def _blocked(entry: Entry, verb: str, cause: Line) -> Line:
    return say("Can't {} “{}” because {}", verb, entry.headline, cause)


def _cause(entry: Entry, blocked: Change) -> Line:
    later = Entry.objects.filter(campaign_id=entry.campaign_id, number__gt=entry.number, standing=Standing.DONE)
    if blocked.holder is not Holder.PARTY:  # which is in no entry's cast
        later = later.filter(cast_keys__contains=blocked.key)
    for other in later.exclude(topic="undo").order_by("-number")[:200]:
        for change in other.changes:
            same_piece = (change.holder, change.key, change.part) == (blocked.holder, blocked.key, blocked.part)
            if same_piece and (change.field == blocked.field or not change.field or not blocked.field):
                return say("this has changed the same value since: “{}”", other.story.sentence)
    return say("one of its values has been changed since.")
