"""Compares the odds of a Risus roll with how all its rolls really end, after every rule has had its say."""

import re
from collections import Counter

from rulebook.lines import percent, plain
from rulebook.risus.game import Risus
from rulebook.risus.rolls.judging import at_stake, damage_dealt
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.scene import Scene
from rulebook.viewer import GM
from tests.rulebook.odds.every_roll import as_drafted, every_ending

GAME = Risus()
ROUNDING = 1e-12
# What the log's sentence says of the actor, and so which side won.
WINNERS = {
    **dict.fromkeys(["succeeds", "beats", "wins against"], 0),
    **dict.fromkeys(["fends off", "loses to"], 1),
    **dict.fromkeys(["fails", "tie", "both lose"], None),
}


def winner(result):
    """The side that the table is told has won: 0, 1 or None. The trial won't do, as it comes before re-rolls."""
    sentence = plain(result.story.sentence)
    found = re.search(rf"\b({'|'.join(WINNERS)})\b", sentence)
    assert found, f"nobody wins, loses or ties in: {sentence}"
    return WINNERS[found[1]]


class Played:
    """Every roll of a check, or of a conflict or exchange between two sides.

    Rules that can throw for ever need `neglecting`, the chance that may be left unplayed. A rule that treats
    dice by their place needs `in_order`, which is slower. Drama Dice are always told apart.
    """

    def __init__(self, table, action, neglecting=0, in_order=False, reply_to=as_drafted):
        self.roll = action.staged(Scene(table))
        assert not self.roll.is_crowded, "only rolls of one or two sides can be checked"
        drama = {roller.sheet.key: roller.pool.drama for roller in self.roll.rollers}
        self.results, self.rest = every_ending(
            GAME, table, action, neglecting, lambda pool: pool.count if in_order else drama.get(pool.who, 0), reply_to
        )
        self.endings = [(result, chance, winner(result)) for result, chance in self.results]

    def wins(self, side):
        return sum(chance for _, chance, won in self.endings if won == side)

    def dealt(self, side):
        """The chance of each number of dice that the other side's sheets lose when this one wins.

        A side also pays for its pumps. That is the least that it loses in any roll which it doesn't lose.
        """
        theirs = self.roll.sides[1 - side]
        before = dice_left(self.roll.scene.table, theirs)
        losses = [(before - dice_left(result.table, theirs), chance, won) for result, chance, won in self.endings]
        costs = min((lost for lost, _, won in losses if won == 1 - side), default=0)
        dealt = Counter()
        for lost, chance, won in losses:
            dealt[lost - costs if won == side else 0] += chance
        return dealt, costs

    def assert_chance(self, calculated, played, what):
        message = f"{what}: the odds say {calculated:.4f}, but it is {float(played):.4f}"
        assert -ROUNDING <= calculated - played <= self.rest + ROUNDING, message


def dice_left(table, side):
    scene, sheets = Scene(table), [table.sheets[roller.sheet.key] for roller in side.rollers]
    return sum(scene.dice(sheet, each) for sheet in sheets for each in scene.rollable(sheet, Kind.CHECK))


def assert_odds_are_true(table, action, **how):
    """The form's odds and the log's are the share of rolls that end that way. `how` is as for `Played`."""
    played = Played(table, action, **how)
    shown = action.settled(table, GM).panel(table, GM).odds
    played.assert_chance(shown.chance, played.wins(0), "winning")
    if played.roll.kind is Kind.CHECK:
        assert shown.tie == 0
    else:
        played.assert_chance(shown.tie, played.wins(None), "a tie")
        played.assert_chance(1 - shown.chance - shown.tie, played.wins(1), "losing")
    for side in range(len(played.roll.sides)):
        trials = [(result.story.trials[side], chance) for result, chance in played.results]
        (logged,) = {trial.chance for trial, _ in trials}
        played.assert_chance(logged, played.wins(side), "the log's chance")
        played.assert_chance(logged, sum(chance for trial, chance in trials if trial.success), "the log's successes")
    if played.roll.kind is Kind.COMBAT:
        _assert_damage_is_true(played, shown)


def _assert_damage_is_true(played, shown):
    roll = played.roll
    for index, side in enumerate(roll.sides):
        dealt, costs = played.dealt(index)
        stakes = [(roller.sheet, at_stake(roll, roller)) for roller in roll.other(side).rollers]
        most = max(sum(roll.scene.dice(sheet, each) for each in stake) for sheet, stake in stakes)
        calculated = Counter()
        for dice, chance in damage_dealt(roll, side).chances().items():
            calculated[min(dice, max(0, most - costs))] += chance
        for dice in {*calculated, *dealt}:
            played.assert_chance(calculated[dice], dealt[dice], f"side {index} dealing {dice}")
    heavy = damage_dealt(roll, roll.sides[0]).chance(lambda dice: dice > 1)
    assert (f"deals 2 or more dice {percent(heavy)}" in shown.detail) == bool(heavy)
