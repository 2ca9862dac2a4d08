"""Playing a fight out, again and again from the same start."""

from collections import Counter
from collections.abc import Callable, Iterator
from enum import StrEnum

from msgspec.structs import replace

from rulebook._selfplay.bout import Bout
from rulebook._selfplay.tally import Tally
from rulebook.dice import Dice
from rulebook.fights import End, Start
from rulebook.game import Game
from rulebook.refusal import Refusal
from rulebook.story import Story
from rulebook.table import HEROES, AnyTable, Status
from rulebook.viewer import GM

# A fight is cut off after this many actions, which is many times what any table would sit through.
MOST_ACTIONS = 300
MORE_FOR_EACH_COMBATANT = 50

DiceFor = Callable[[int], Dice]  # the dice of the fight with this number


class Style(StrEnum):
    PLAIN = "plain"
    CAREFUL = "careful"


def party_side(table: AnyTable) -> str:
    """The side that has the most heroes."""
    sides = Counter(table.fighters[key].side for key in table.present() if table.sheets[key].is_hero)
    return max(sides, key=lambda side: (sides[side], side == HEROES), default=HEROES)


def most_actions(table: AnyTable) -> int:
    return MOST_ACTIONS + MORE_FOR_EACH_COMBATANT * len(table.present())


def check_playable(game: Game, table: AnyTable) -> None:
    """Raises Refusal."""
    if table.fight is None or table.fight.status is Status.ENDED:
        raise Refusal("This fight is over.")
    ours = party_side(table)
    sides = {table.fighters[key].side for key in table.present() if game.strength(table, key)}
    if ours not in sides:
        raise Refusal("Nobody is standing on the party’s side.")
    if len(sides) < 2:
        raise Refusal("There is no foe standing, so there is nothing to forecast.")


class SelfPlay:
    """Raises Refusal if there is no fight to play."""

    def __init__(self, game: Game, table: AnyTable, heroes: Style, foes: Style) -> None:
        check_playable(game, table)
        self.game, self.table, self.side = game, table.copy(), party_side(table)
        # A hidden foe is spared questions only so that the players don't notice the wait.
        self.table.fighters = {key: replace(each, hidden=False) for key, each in self.table.fighters.items()}
        self.party = [key for key in table.present() if table.fighters[key].side == self.side]
        self.vehicles = [key for key in table._vehicles() if table.fighters[key].side == self.side]
        careful = (key for key in table.fighters if (heroes if key in self.party else foes) is Style.CAREFUL)
        self.tactics = game._tactics(game, frozenset(careful))

    def tallies(self, dice_for: DiceFor) -> Iterator[Tally]:
        """The total so far, after every action, so that whoever asks can stop or do something else. It has no end."""
        total = Tally()
        while True:
            latest = Tally()
            for _ in self._fight(dice_for(total.fights), latest):
                yield total
            total += latest
            yield total

    def _fight(self, dice: Dice, tally: Tally) -> Iterator[None]:
        self.tactics.begin()
        bout, most = Bout(self.game, self.table, self.tactics, dice), most_actions(self.table)
        if self.table.fight and self.table.fight.status is not Status.RUNNING:
            self._note_spending(tally, bout.play(Start()))
        while self._is_on(bout) and bout.actions < most:
            harm = self._harm(bout.table)
            if not (turn := bout.take_turn()):
                break
            self._note_spending(tally, turn[1])
            if (harm := self._harm(bout.table) - harm) > 0:
                self._blame(tally, self.game._measures.engaged(bout.table, turn[0]), harm)
            yield
        self._conclude(bout, tally)

    def _is_on(self, bout: Bout) -> bool:
        sides = self._sides_standing(bout)
        return self.side in sides and len(sides) > 1

    def _sides_standing(self, bout: Bout) -> set[str]:
        fighters = bout.table.fighters
        return {fighters[key].side for key, strength in bout.strengths.items() if strength}

    def _harm(self, table: AnyTable) -> int:
        return sum(self.game._measures.harm(table.sheets[key]) for key in self.party)

    def _note_spending(self, tally: Tally, story: Story) -> None:
        for spent in story.spent:
            if spent.who in self.party:
                tally.spent[spent.resource] = tally.spent.get(spent.resource, 0) + spent.amount

    def _blame(self, tally: Tally, engaged: dict[str, float], harm: int) -> None:
        foes = {key: weight for key, weight in engaged.items() if key and weight and key not in self.party}
        for key, weight in foes.items():
            tally.dealt[key] = tally.dealt.get(key, 0) + harm * weight / sum(foes.values())

    def _conclude(self, bout: Bout, tally: Tally) -> None:
        measures, is_cut_off = self.game._measures, self._is_on(bout)
        fallen = [key for key in self.party if bout.strengths.get(key) == 0]
        tally.fights += 1
        tally.actions += bout.actions
        tally.cut_off += is_cut_off
        if self._sides_standing(bout) == {self.side}:
            tally.wins += 1
            tally.clean_wins += not fallen
        _count(tally.fell, fallen + [key for key in self.vehicles if not self.game.strength(bout.table, key)])
        tally.harm += self._harm(bout.table) - self._harm(self.table)
        if is_cut_off:
            return
        tally.lengths[bout.actions] = tally.lengths.get(bout.actions, 0) + 1
        tally.rounds += measures.rounds(bout.table) - max(measures.rounds(self.table) - 1, 0)
        self._note_spending(tally, bout.play(self.game.actions[End.KIND]().settled(bout.table, GM)))
        _count(tally.dying, [key for key in self.party if measures.is_dying(bout.table.sheets[key])])


def _count(counts: dict[str, int], keys: list[str]) -> None:
    for key in keys:
        counts[key] = counts.get(key, 0) + 1
