"""Just what counting needs of each entry. Building whole entries would take most of a count's time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from django.db.models import Case, QuerySet, TextField, When
from django.db.models.functions import Cast
from msgspec import Struct

from campaigns.models import Entry, Standing
from encounters.history._defeats import READ_FROM_CHANGES, defeated_by
from encounters.history.reading import open_throws
from encounters.visibility import Sight
from rulebook.changes import Change
from rulebook.dice import Thrown
from rulebook.lines import Line, Name
from rulebook.story import Spent, Story, Trial


class Skimmed(NamedTuple):
    """The lists after `cast` hold only what the audience may see."""

    number: int
    refers_to: int | None
    cast: list[str]
    throws: Sequence[Thrown] = ()
    trials: Sequence[Trial] = ()
    spent: Sequence[Spent] = ()
    defeated: Sequence[str] = ()
    advanced: Sequence[str] = ()


class _Roll(Struct):
    who: str
    telling: bool = True


class _Story(Struct):
    sentence: msgspec.Raw = msgspec.Raw(b"[]")
    rolls: list[_Roll] = []
    trials: list[Trial] = []
    spent: list[Spent] = []
    defeated: list[str] = []


class _Progress(Struct):
    thrown: dict[str, Thrown] = {}


class _Access(NamedTuple):
    entry: bool
    odds: bool


_STORY, _PROGRESS = msgspec.json.Decoder(_Story), msgspec.json.Decoder(_Progress)
_CHANGES = msgspec.json.Decoder(list[Change])


def skim(sight: Sight, entries: QuerySet[Entry]) -> Iterator[Skimmed]:
    as_text = (Cast(name, TextField()) for name in ("story_data", "progress_data"))
    changes = Case(When(kind__in=READ_FROM_CHANGES, then=Cast("changes_data", TextField())))
    rows = entries.values_list("number", "refers_to", "cast_keys", "topic", "secret", "standing", *as_text, changes)
    gate, game = _Gate(sight), sight.audience.campaign.game
    for number, refers_to, cast_keys, topic, secret, standing, story_text, progress_text, changes_text in rows:
        story, cast = _STORY.decode(story_text), cast_keys.split()
        access = gate.access(cast_keys, topic, secret, story)
        if not access.entry:
            yield Skimmed(number, refers_to, cast)
            continue
        throws = open_throws(sight, story.rolls, _PROGRESS.decode(progress_text or "{}").thrown.values())
        dice = (number, refers_to, cast, throws, story.trials if access.odds else ())
        if standing != Standing.DONE:
            yield Skimmed(*dice)
            continue
        spent = [each for each in story.spent if sight.sees_numbers([each.who])]
        defeated = defeated_by(game, story.defeated, _CHANGES.decode(changes_text)) if changes_text else story.defeated
        yield Skimmed(*dice, spent, defeated, cast if topic == "advancement" else ())


class _Gate:
    """Asks `Sight.entry` about a stand-in, once for all the entries that it would judge alike."""

    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._known: dict[tuple[str, str, bool, bytes], _Access] = {}

    def access(self, cast_keys: str, topic: str, secret: bool, story: _Story) -> _Access:
        if self._sight.audience.is_gm:
            return _Access(entry=True, odds=True)
        # Only a fight's own events are judged by whom their sentence names.
        likeness = (cast_keys, topic, secret, bytes(story.sentence) if topic == "fight" else b"[]")
        if likeness not in self._known:
            self._known[likeness] = self._ask(*likeness)
        return self._known[likeness]

    def _ask(self, cast_keys: str, topic: str, secret: bool, sentence: bytes) -> _Access:
        stand_in = Entry(key="", topic=topic, secret=secret, cast_keys=cast_keys)
        stand_in.cast = [Name(key, "") for key in cast_keys.split()]
        stand_in.story = Story(msgspec.json.decode(sentence, type=Line), trials=[Trial("", None, success=False)])
        seen = self._sight.entry(stand_in)
        return _Access(entry=seen is not None, odds=bool(seen and seen.trials))
