"""A fight that is stored nowhere."""

from collections.abc import Sequence

from rulebook import limits
from rulebook.game import Game
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.table import FOES, HEROES, AnyTable, Sheet, Shelf, Table


def line_up(game: Game, rules: Rules, heroes: Sequence[Sheet], foes: Sequence[Sheet]) -> AnyTable:
    """As a GM would prepare it: the party first, then the foes. Their keys tell only their places."""
    if len(heroes) + len(foes) > limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants.")
    table: AnyTable = Table(rules, {}, {}, game.fight_type(key="fight", name="The fight"))
    for sheets, shelf, side in ((heroes, Shelf.PARTY, HEROES), (foes, Shelf.FIGHT, FOES)):
        for number, sheet in enumerate(sheets, 1):
            key = f"{side.lower()}-{number}"
            table.sheets[key] = copy = sheet.copy()
            copy.key, copy.shelf = key, shelf
            table.fighters[key] = game.fighter_type(key=key, side=side, position=len(table.fighters))
    return table
