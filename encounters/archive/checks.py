"""What the rulebook's types can't say of an imported value: sizes, ranges, and that keys lead somewhere."""

from collections.abc import Container, Iterable
from typing import Any, TypeVar

import msgspec

from campaigns.keys import is_key
from encounters.archive.records import Json
from rulebook import limits
from rulebook._library import Library
from rulebook._worded import Revision, check_names
from rulebook.game import Game
from rulebook.play import Progress
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.story import Story
from rulebook.table import Party, Piece

DEEPEST = 16
LARGEST = 1_000_000  # far beyond any play value, and far below what a column holds
MOST_SIDES = 100
_CONTAINERS, _NUMBERS = (dict, list), (int, float)

P = TypeVar("P", bound=Piece)


class Unfit(Exception):
    """What is wrong with one record."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unfit(otherwise)


def require_known(keys: Iterable[str], known: Container[str], where: str = "the campaign") -> None:
    """A blank key stands for the GM, or for nobody."""
    for key in keys:
        if key and key not in known:
            raise Unfit(f"it names a character, “{key[:40]}”, who isn't in {where}")


def require_pointers_lead_to(game: Game, fighters: Container[str], values: Iterable[tuple[str, Any]]) -> None:
    """`values` are fields' names with what they hold. A wrong type is left for `apply` to refuse."""
    for name, value in values:
        if name in game.fighter_type.POINTERS or name in game.fight_type.POINTERS:
            require_known(map(str, value if isinstance(value, list) else [value]), fighters, "its fight")


def require_modest(value: object, largest: float = LARGEST, depth: int = DEEPEST) -> None:
    """A level at a time, with no call for each value: every value of an import passes through here."""
    level = [value]
    while level:
        below: list[object] = []
        for each in level:
            if isinstance(each, _CONTAINERS):
                if not depth:
                    raise Unfit("it is nested too deeply")
                below += each.values() if isinstance(each, dict) else each
            elif isinstance(each, _NUMBERS) and not abs(each) <= largest:
                raise Unfit("it holds a number that is out of range")
        level, depth = below, depth - 1


def checked_piece(data: Json, kind: type[P]) -> P:
    require_modest(data)
    piece = msgspec.convert(data, kind)
    require(is_key(piece.key), "a key has more than letters, digits, - and _, or the wrong length")
    for name in ("name", "alias"):
        too_long = f"a name has more than {limits.NAME_LENGTH} characters"
        require(len(getattr(piece, name, "")) <= limits.NAME_LENGTH, too_long)
    return piece


def checked_rules(data: Json, game: Game) -> Rules:
    rules = msgspec.convert(data, Rules)
    require(not (rules.revision and rules.revision.rules), "its house rules may hold only the key of a revision")
    try:
        game.catalogue.rules(rules.on, rules.settings)
    except Refusal as refusal:
        raise Unfit(f"its house rules don't work here. {refusal}") from refusal
    return rules


def _checked_revision(key: str, rules: list[Json]) -> Revision:
    revision = msgspec.convert({"key": key, "rules": rules}, Revision)
    require(Revision.of(revision.rules).key == key, "a revision's key isn't that of its rules")
    keys = {rule.key for rule in revision.rules if rule.key}
    require(len(keys) == len(revision.rules), "each of a revision's rules needs a key of its own")
    return revision


def _require_sound_library(revision: Revision, game: Game) -> None:
    library = Library(game, Rules(revision=revision))
    try:
        check_names(revision.rules)
    except Refusal as refusal:
        raise Unfit("two entries of its library have the same name") from refusal
    for rule in revision.rules:
        is_entry, listing = rule.key in library.entries, library.listing(rule.is_weapon)
        require(is_entry or rule == rule.out_of_library(), "a rule that isn't in its library has an entry's fields")
        require(listing or not rule.is_weapon, "its library has a weapon, and its game has none")
        numbers = dict(rule.numbers)
        require(
            numbers.keys() <= set(listing.numbers if listing else ()), "an entry of its library has unknown numbers"
        )
        if listing and numbers:
            msgspec.convert({"key": rule.key, **numbers}, listing.line_type)


def _checked_party(data: Json) -> Party:
    party = checked_piece(data, Party)
    require(party.key == Party().key, "the party has another key")
    return party


def checked_progress(data: Json, characters: Container[str]) -> Progress:
    progress = msgspec.convert(data, Progress)
    require_modest(progress.answers, largest=float("inf"))
    require_known((thrown.who for thrown in progress.thrown.values()), characters)
    for thrown in progress.thrown.values():
        _require_faces(thrown.faces, thrown.sides)
        require_modest([thrown.total, thrown.count, thrown.kept, thrown.place])
    return progress


def checked_story(data: Json, characters: Container[str]) -> Story:
    story = msgspec.convert(data, Story)
    who = [*(roll.who for roll in story.rolls), *(trial.who for trial in story.trials)]
    require_known([*who, *(spent.who for spent in story.spent), *story.defeated], characters)
    for die in (die for roll in story.rolls for cluster in roll.clusters for die in cluster.dice):
        _require_faces((die.face,), die.sides)
    # A sum of floats can pass 1 by a hair.
    require(all(-1e-9 <= (trial.chance or 0) <= 1 + 1e-9 for trial in story.trials), "a chance isn't from 0 to 1")
    require_known([key for hit in story.hits for key in (hit.by, hit.to)], characters)
    require_modest([spent.amount for spent in story.spent] + [n for hit in story.hits for n in (hit.harm, hit.dropped)])
    return story


def _require_faces(faces: Iterable[int], sides: int) -> None:
    require(2 <= sides <= MOST_SIDES and all(1 <= face <= sides for face in faces), "it holds an impossible die")
