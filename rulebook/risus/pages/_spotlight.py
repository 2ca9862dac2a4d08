"""The order of play, and the rolls that deserve a fanfare."""

from collections.abc import Iterator, Sequence

from rulebook._spotlight import BOXCARS, Fanfare, Turn
from rulebook.lines import Line, Name
from rulebook.risus.house_rules.drama.rule import _FAILURE_FOR, _SUCCESS_FOR
from rulebook.risus.scene import Scene
from rulebook.risus.turns import turn_for_players
from rulebook.story import Roll

MANY_SIXES = 4


def turns(scene: Scene) -> list[Turn]:
    """The marker goes on round the table, back for any who were passed over, and then to the top."""
    fighters, (turn, now) = scene.table.fighters, turn_for_players(scene)
    if not (turn and scene.fight and scene.fight.keeps_order):
        return []

    def place(key: str) -> tuple[bool, bool, int]:
        has_acted, position = fighters[key].acted_in == now, fighters[key].position
        return has_acted, not has_acted and position < fighters[turn].position, position

    found: dict[str, Turn] = {}
    for key in (turn, *sorted(scene.standing(), key=place)):
        leader, *helpers = scene.team(key)
        is_later = key != turn and fighters[key].acted_in == now
        found.setdefault(leader, Turn(leader, f"Round {now + 1}" * is_later, tuple(helpers), now + is_later))
    return list(found.values())


def fanfares(rolls: Sequence[Roll], details: Sequence[Line]) -> Iterator[Fanfare]:
    yield from (Fanfare(BOXCARS, roll.who) for roll in rolls if _is_boxcars(roll))
    for opening, title in ((_SUCCESS_FOR, "Dramatic Success"), (_FAILURE_FOR, "Dramatic Failure")):
        for line in details:
            if line[0:1] == (opening,):
                who = next((span.key for span in line if isinstance(span, Name)), "")
                yield Fanfare(title, who, is_grim=opening == _FAILURE_FOR)


def _is_boxcars(roll: Roll) -> bool:
    """Nothing but sixes, or many and nearly so. A team's heap of dice often holds a few."""
    sixes = [die.face == die.sides == 6 for cluster in roll.clusters for die in cluster.dice]
    return sum(sixes) >= max(MANY_SIXES, len(sixes) * 2 / 3) or (len(sixes) > 1 and all(sixes))
