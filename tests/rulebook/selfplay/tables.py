"""Fights to play, from text or from the examples."""

from functools import partial

from msgspec.structs import replace

from characters.reading import read_sheets
from encounters._forecast.seeding import dice_for
from rulebook._selfplay.fights import SelfPlay, Style
from rulebook._selfplay.line_up import line_up
from rulebook._worded import Revision, Sits, WordedRule
from rulebook.games import GAMES
from rulebook.table import Shelf

RISUS, FENG_SHUI = GAMES["risus"], GAMES["feng-shui"]
DICE = partial(dice_for, 0)
EXAMPLES = {example.id: (game, example) for game in GAMES.values() for example in game.examples}


def table_for(game, heroes, foes, on=(), rule=""):
    """Each side is a list of sheets in text. The rule is the heroes'."""
    rules = game.catalogue.rules(on)
    if rule:
        rules = replace(rules, revision=Revision.of([WordedRule("rule", "The rule", rule, Sits.HEROES)]))
    sides = (
        [reading.sheet for text in texts for reading in read_sheets(text, game, rules, shelf)]
        for texts, shelf in ((heroes, Shelf.PARTY), (foes, Shelf.BESTIARY))
    )
    return line_up(game, rules, *sides)


def example_table(example_id, is_encore=False):
    game, example = EXAMPLES[example_id]
    revision = Revision.of(example._worded_rules) if example._worded_rules else None
    rules = replace(game.catalogue.preset(example.preset), revision=revision)
    fight = example._encore.fight if is_encore else example.ready_fight
    cast = (*example.characters, *(example._encore.characters if is_encore else ()))
    sheets = {each.sheet.key: game.revise(None, each.sheet.copy(), rules) for each in cast}
    table = line_up(game, rules, [each for each in sheets.values() if each.is_hero], [sheets[k] for k in fight.foes])
    table.fight.abilities = fight.rules
    return game, table


def tally_of(self_play, fights):
    return next(tally for tally in self_play.tallies(DICE) if tally.fights == fights)


def played(game, table, fights, heroes="careful", foes="careful"):
    return tally_of(SelfPlay(game, table, Style(heroes), Style(foes)), fights)
