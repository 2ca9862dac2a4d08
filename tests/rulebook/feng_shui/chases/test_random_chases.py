"""Random chases, played only through what the screen offers."""

import random

import pytest
from msgspec import structs

from rulebook.dice import DrawnDice
from rulebook.feng_shui._chases import road
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.table import HEROES, Presence, Shelf, Status
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import GAME, fight
from tests.rulebook.feng_shui.chases.garage import vehicle
from tests.rulebook.feng_shui.sentences.test_generated import SEEDS, WordedSession
from tests.rulebook.feng_shui.test_random_fights import Session
from tests.rulebook.playing import play_through

ON_THE_ROAD = (
    *("While evading, +2 Driving.", "+1 Crunch and +1 Frame.", "+1d6 Squeal.", "You may get -1 Driving and +3 Crunch."),
    *("When you are rammed, you may spend 1 Fortune to get +4 Frame.", "When you ram, take 2 Condition Points."),
    *(
        "When you take Chase Points, the opponent takes 3 Chase Points.",
        "When you crash, lose 1 shot.",
    ),
    *('If "it is wet", -2 Handling.', "When you fail a check, reroll the swerve.", "Take half Condition Points."),
    *("When you are rammed, make a free attack.", "When you ram, go down.", "Spend 1 shot to heal 3 Chase Points."),
    *("When you hit, deal +2 Condition Points.", "When a sequence starts, take 1d6 Chase Points.", "+2 Acceleration."),
)


class Chase(Session):
    def __init__(self, seed):
        super().__init__(seed)
        self.add_vehicles()

    def add_vehicles(self):
        roll = self.random.randrange
        shelves = [Shelf.PARTY] * roll(1, 3) + [Shelf.FIGHT] * roll(1, 4)
        cars = [
            vehicle(f"car{n}", roll(4, 9), roll(2, 10), shelf=shelf, condition_points=roll(30))
            for n, shelf in enumerate(shelves)
        ]
        self.table = fight(*self.table.sheets.values(), *cars, under=self.table.rules, sequence=0)
        for car in cars:
            fighter = self.table.fighters[car.key]
            fighter.side, fighter.chase_points = HEROES if car.is_hero else fighter.side, roll(30)
        self.opening = self.table.copy()

    def heroes(self):
        return [key for key in super().heroes() if key not in self.table._garage]

    def offers(self, seen, board, viewer):
        menus = [offer for key in seen._vehicles()[:2] for offer in GAME.menu(seen, key, viewer)]
        return [*super().offers(seen, board, viewer), *menus, *(board.road.offers if board.road else ())]


class WordedChase(Chase, WordedSession):
    """Each of its rules has a sentence about the road too."""

    def __init__(self, seed):
        Session.__init__(self, seed)
        self.add_vehicles()
        self.write_rules(seed)

    def write(self, name, sits):
        rule = super().write(name, sits)
        return structs.replace(rule, text=f"{rule.text} {self.random.choice(ON_THE_ROAD)}")


def assert_the_road_is_in_order(table):
    for key, fighter in table.fighters.items():
        sheet = table.sheets[key]
        assert fighter.shot >= 0 and fighter.chase_points >= 0 and sheet.condition_points >= 0
        assert all(key in table.fighters[other].near for other in fighter.near)
        if sheet.is_vehicle:
            assert not (sheet.wounds or fighter.shot or fighter.vehicle)
            assert not fighter.driver or table.fighters[fighter.driver].vehicle == key
        if fighter.vehicle:
            assert not table.fighters[fighter.vehicle].stopped and fighter.presence is not Presence.LEFT


@pytest.mark.parametrize(("kind", "seed"), [*((Chase, n) for n in range(12)), *((WordedChase, n) for n in SEEDS[::2])])
def test_a_random_chase_never_breaks_and_undoes_perfectly(kind, seed):
    session = kind(seed)
    session.send(GAME.default_action(session.table, GM, None))
    for _ in range(60):
        if not set(session.heroes()) & set(session.table.present()):
            break
        session.step()
        assert_the_road_is_in_order(session.table)
    session.send(EndFight().settled(session.table, GM))
    assert len(session.kinds) > 3
    session.undo_everything()


@pytest.mark.parametrize("seed", range(4))
def test_enter_alone_plays_a_chase_to_its_end(seed):
    table, dice = Chase(seed).table, DrawnDice(random.Random(seed).randrange)
    for _ in range(400):
        action = GAME.default_action(table, GM, None)
        assert not action.panel(table, GM).blocked
        table = play_through(GAME, table, action, dice, lambda question: question.draft).table
        assert all(
            road.mook_drivers(table, key) or table.fighters[key].chase_points < road.limit_of(table, key)
            for key in road.moving(table)
        )
        if table.fight.status is Status.ENDED:
            break
    assert table.fight.status is Status.ENDED
