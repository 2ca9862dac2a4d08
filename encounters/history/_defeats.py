"""Whom an entry put out of the fight."""

from collections.abc import Iterable

from campaigns.models import Entry
from rulebook.changes import Change
from rulebook.corrections import Correct
from rulebook.fights import End
from rulebook.game import Game

# A stored story of these kinds may leave out a defeat that its changes hold.
READ_FROM_CHANGES = (End.KIND, Correct.KIND)


def defeated_in(game: Game, entry: Entry) -> list[str]:
    return defeated_by(game, entry.story.defeated, entry.changes if entry.kind in READ_FROM_CHANGES else ())


def defeated_by(game: Game, told: Iterable[str], changes: Iterable[Change]) -> list[str]:
    return [*told, *(change.key for change in changes if game._is_defeat(change))]
