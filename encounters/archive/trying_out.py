"""Drawing an imported campaign once before anyone sees it.

Values of the right types can still make no sense to a game: a foe who is down at 0 wounds, for one. Only the game
knows, so it is asked to draw each table, and whatever breaks refuses the import instead of a page.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from django.db import DatabaseError

from campaigns.audience import Audience, Role
from campaigns.keys import new_key
from campaigns.models import Campaign
from encounters import bulk
from encounters.archive.records import BadArchive, EntryRecord
from encounters.play.scene import Place
from encounters.stage.building import Posted, build_stage
from encounters.stage.cards import columns
from rulebook.dice import DrawnDice
from rulebook.game import Game
from rulebook.play import Asked, Play, Progress
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.story import Story
from rulebook.table import AnyTable, Sheet, Status, Table
from rulebook.viewer import GM


def try_out(campaign: Campaign) -> Iterator[float]:
    """Yields the share that is done. Raises BadArchive."""
    game, rules, done = campaign.game, campaign.rules, 0
    total = campaign.characters.count() + campaign.fights.count()
    for keys in bulk.keys_in_batches(campaign.characters.all()):
        for sheet in bulk.present_sheets(campaign, keys).values():
            _try_sheet(game, sheet, rules)
        yield (done := done + len(keys)) / total
    _try_stage(campaign, "The dashboard", Place())
    asking = set(campaign.questions.values_list("fight_key", flat=True))
    for keys in bulk.keys_in_batches(campaign.fights.all()):
        for key, table in _whole_tables(campaign, keys).items():
            assert table.fight is not None
            try_table(game, table, what := f"The fight “{table.fight.name}”")
            if table.fight.status is not Status.ENDED or key in asking:  # otherwise its stage is only cards and log
                _try_stage(campaign, what, Place(key))
        yield (done := done + len(keys)) / total


def try_table(game: Game, table: AnyTable, what: str) -> None:
    with _showing(what):
        columns(game.board(table, None, GM).cards, table, GM)
        for key in table.present():
            game.strength(table, key)
            game.values(table, key)
            game.menu(table, key, GM)
        with suppress(Refusal, Asked):
            game.on_adjust(Play(game, table, DrawnDice(lambda sides: 0), Progress()), "")


def try_follow_ups(game: Game, entry: EntryRecord, story: Story) -> None:
    """Undoing can make any entry the newest, whose flags the game then reads. They need no table to be read."""
    try:
        action = msgspec.convert(entry.action, game.actions[entry.kind])
    except (KeyError, msgspec.ValidationError):
        return  # the stage offers nothing on such an entry
    with _showing(f"Entry {entry.number}"):
        game.follow_ups(Table(Rules(), {}), action, story, GM)


def _try_sheet(game: Game, sheet: Sheet, rules: Rules) -> None:
    try_table(game, Table(rules, {sheet.key: sheet}), what := f"The sheet of “{sheet.name}”")
    with _showing(what):
        game.sheet_form(game.fresh(sheet), rules, new_key)
        for describe in (game.summary, game.facts, game.appraise):
            describe(sheet, rules)


def _try_stage(campaign: Campaign, what: str, place: Place) -> None:
    with _showing(what):
        build_stage(Audience(campaign, Role.GM, ""), place, Posted())


def _whole_tables(campaign: Campaign, fight_keys: set[str]) -> dict[str, AnyTable]:
    tables = bulk.present_fights(campaign, fight_keys)
    sheets = bulk.present_sheets(campaign, {key for table in tables.values() for key in table.fighters})
    for table in tables.values():
        table.sheets = {key: sheet for key, sheet in sheets.items() if key in table.fighters}
        table.party = campaign.party
    return tables


@contextmanager
def _showing(what: str) -> Iterator[None]:
    try:
        yield
    except DatabaseError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:100]}"
        raise BadArchive(f"{what} has values that don't fit together ({cause}).") from error
