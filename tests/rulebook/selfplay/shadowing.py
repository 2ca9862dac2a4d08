"""Plays each action of a self-played fight again as the table would, with the same faces."""

from dataclasses import dataclass

from rulebook._selfplay.bout import Bout
from rulebook._selfplay.fights import SelfPlay, Style
from rulebook.dice import GivenDice
from rulebook.fights import Start
from rulebook.play import Asked, Progress, answered, resolve


class NotedDice:
    def __init__(self, dice):
        self.dice, self.faces = dice, []

    def face(self, sides):
        self.faces.append(self.dice.face(sides))
        return self.faces[-1]


@dataclass
class Step:
    before: object
    after: object
    action: object
    faces: list
    seed: str


def steps_of(game, table, dice, most=200):
    """Of one fight with plain tactics, whose every answer is the one that its form starts with."""
    self_play = SelfPlay(game, table, Style.PLAIN, Style.PLAIN)
    bout = Bout(game, self_play.table, self_play.tactics, noted := NotedDice(dice))
    bout.play(Start())
    while self_play._is_on(bout) and bout.actions < most:
        before, seed, noted.faces = bout.table.copy(), str(bout.actions), []
        action, _ = bout.take_turn()
        yield Step(before, bout.table.copy(), action, noted.faces, seed)


def in_full(game, step):
    """The result, with its story, odds and changes. The faces must be just enough."""
    dice, progress = GivenDice(step.faces), Progress(step.seed)
    while True:
        try:
            result = resolve(game, step.before, step.action, dice, progress)
        except Asked as asked:
            progress = answered(asked.progress, asked.question.id, asked.question.draft)
        else:
            assert not dice.left
            return result
