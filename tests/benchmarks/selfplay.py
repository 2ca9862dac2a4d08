"""What self-play saves by leaving out all that nobody reads."""

from time import process_time

from rulebook.viewer import GM
from tests.rulebook.selfplay.shadowing import in_full, steps_of
from tests.rulebook.selfplay.tables import DICE, EXAMPLES, example_table


def against_full_play(fights):
    by_game = {}
    for example_id in EXAMPLES:
        game, table = example_table(example_id)
        for number in range(fights):
            steps = list(steps_of(game, table, DICE(number)))
            began = process_time()
            for step in steps:
                game.default_action(step.before, GM, None)
                in_full(game, step)
            full = process_time() - began
            by_game.setdefault(game.id, []).append((sum(step.seconds for step in steps), full, len(steps)))
    totals = [[sum(column) for column in zip(*rows, strict=True)] for rows in by_game.values()]
    own, full, actions = max(totals, key=lambda total: total[0] / total[1])
    return {"selfplay_over_play": own / full, "selfplay_ms": 1000 * own / actions, "play_ms": 1000 * full / actions}
