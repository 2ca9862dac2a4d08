"""What self-play saves by leaving out all that nobody reads."""

from time import process_time

from rulebook._selfplay.bout import Bout
from rulebook.dice import GivenDice
from tests.benchmarks.tables import SHEETS, SIDE
from tests.rulebook.selfplay.shadowing import in_full, steps_of
from tests.rulebook.selfplay.tables import DICE, FENG_SHUI, RISUS, example_table, table_for


def against_full_play(fights):
    times = (_milliseconds(game, _six_against_six(game), fights) for game in (RISUS, FENG_SHUI))
    own, full = max(times, key=lambda each: each[0] / each[1])
    worded, worded_full = _milliseconds(*example_table("drowned-bell"), fights)
    figures = {"selfplay_over_play": own / full, "selfplay_ms": own, "play_ms": full}
    return figures | {"selfplay_over_play_with_rules": worded / worded_full}


def _six_against_six(game):
    sides = ([sheet.format(n=n, dice=4 + n) for n in range(SIDE)] for sheet in SHEETS[game.id])
    return table_for(game, *sides, on=game.catalogue.preset().on)


def _milliseconds(game, table, fights):
    """For an action in self-play, and in full. Both are handed the actions and faces of fights played earlier."""
    own = full = actions = 0
    for number in range(fights):
        steps = list(steps_of(game, table, DICE(number)))
        dice = GivenDice(face for step in steps for face in step.faces)
        bout = Bout(game, steps[0].before, game._tactics(game, frozenset()), dice)
        began = process_time()
        for step in steps:
            bout.play(step.action)
        between = process_time()
        for step in steps:
            in_full(game, step)
        own, full, actions = own + between - began, full + process_time() - between, actions + len(steps)
        assert bout.table == steps[-1].after
    return 1000 * own / actions, 1000 * full / actions
