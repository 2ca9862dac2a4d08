"""What follows from any change of dice: who is out, which teams still stand, and whose turn it is."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulebook.lines import listed, say
from rulebook.play import AnyPlay
from rulebook.risus.harm import wound
from rulebook.risus.rolls.combat import VOLUNTEER
from rulebook.risus.scene import Scene, StillScene
from rulebook.risus.sheet import Cliche
from rulebook.risus.state import RisusFighter
from rulebook.risus.turns import mend_turn
from rulebook.table import Status


@contextmanager
def upkeep(play: AnyPlay) -> Iterator[Scene]:
    """Wraps an action that may cost or restore dice."""
    scene = Scene(play.table)
    yield scene
    _settle(play, scene)
    while _begin_round(play, scene) or any(rule.has_more(play, scene) for rule in scene.rules):
        _settle(play, scene)


def _begin_round(play: AnyPlay, scene: Scene) -> bool:
    """Tells the rules of a round that they haven't heard of, if there is one."""
    before, fight = play.before.fight, scene.fight
    begun = play._kept.get("round begun", before.round if before and before.status is not Status.PREPARED else 0)
    if not (fight and scene.is_running and begun < fight.round):
        return False
    play._kept["round begun"] = fight.round
    for rule in scene.rules:
        rule.on_round(play, scene)
    return True


def _settle(play: AnyPlay, scene: Scene) -> None:
    for rule in scene.rules:
        rule.follow(play, scene)
    untouched = play._untouched()
    for sheet in [scene.table.sheets[key] for key in scene.present if key not in untouched]:
        for rule in scene.all_rules:
            rule.mend(scene, sheet)
    _announce_falls(play, scene)
    if scene.fight and scene.fight.status in (Status.RUNNING, Status.PAUSED):
        _raise_the_healed(scene)
        if any(fighter.leader for fighter in scene.table.fighters.values()):
            _mend_teams(play, scene)
            untouched = play._untouched()  # disbanding costs dice
        afterwards = StillScene(play.table)  # no more dice are lost, and the turn is no part of what it keeps
        afterwards._out = untouched
        _announce_falls(play, afterwards)
        mend_turn(afterwards)


def contribution(scene: Scene, key: str) -> Cliche | None:
    """The cliché that a member brings to a team."""
    return scene.in_use(scene.table.sheets[key])


def disband(play: AnyPlay, scene: Scene, members: list[str]) -> None:
    for key in members:
        fighter = scene.table.fighters[key]
        fighter.leader, fighter.vengeance = "", False
        if cliche := contribution(scene, key):
            wound(play, scene, scene.table.sheets[key], cliche, 1, "disbanding")


def fate_waits(scene: Scene, fighter: RisusFighter) -> bool:
    """Whether the team in which someone fell has yet to win or lose."""
    return any(key in scene.present and not scene.is_out(key) and scene.opponents(key) for key in fighter.fell_beside)


def _announce_falls(play: AnyPlay, scene: Scene) -> None:
    if not play._is_heard:
        return
    before = Scene(play.before)
    for key in before.present:
        if key not in play.story.defeated and scene.is_out(key) and not before.is_out(key):
            play.story.defeated.append(key)
            sheet = scene.table.sheets[key]
            if key in play._offstage:
                play.story.explain(say("{} is out.", sheet), [sheet])
            else:
                play.story.tell("{} is out.", sheet)


def _raise_the_healed(scene: Scene) -> None:
    for key in scene.present:
        fighter, sheet = scene.table.fighters[key], scene.table.sheets[key]
        if fighter.dropped_out and all(cliche.current for cliche in scene.cliches(sheet) + scene.temporary(sheet)):
            fighter.dropped_out = False
        if (fighter.fate or fighter.fell_beside) and not scene.is_out(key):
            fighter.fate, fighter.fell_beside = "", []


def _mend_teams(play: AnyPlay, scene: Scene) -> None:
    fighters = scene.table.fighters
    for leader in dict.fromkeys(fighter.leader for fighter in fighters.values() if fighter.leader):
        members = [key for key, fighter in fighters.items() if fighter.leader == leader]
        staying = _staying(play, scene, leader, members)
        avenged = fighters[leader].vengeance and f"{VOLUNTEER} {leader}" in play.story.flags
        for key in members:
            if key not in staying:
                fighters[key].leader, fighters[key].vengeance = "", False
                fighters[key].fell_beside = staying.copy() if scene.is_out(key) else []
        if staying == [leader]:
            fighters[leader].leader = ""
        elif staying and leader not in staying:
            _break_up(play, scene, leader, staying, avenged)


def _staying(play: AnyPlay, scene: Scene, leader: str, members: list[str]) -> list[str]:
    """Those who are still in the team. A leader who changes sides takes it along, or alone has left it."""
    able = [key for key in members if key in scene.present and not scene.is_out(key)]
    if leader not in able:
        return able
    with_leader = [key for key in able if not scene.are_opposed(key, leader)]
    changed_sides = play.before.fighters[leader].side != scene.table.fighters[leader].side
    left_behind = [key for key in able if key not in with_leader]
    return left_behind if changed_sides and left_behind and with_leader == [leader] else with_leader


def _break_up(play: AnyPlay, scene: Scene, leader: str, members: list[str], avenged: bool) -> None:
    names = listed(*(scene.table.sheets[key] for key in members))
    play.story.tell("Without its leader the team disbands, which costs {} a die.", names)
    disband(play, scene, members)
    left = [key for key in members if not scene.is_out(key)]
    for key in members:
        fighter = scene.table.fighters[key]
        if key in left:
            fighter.vengeance, fighter.former_leader = avenged, leader if len(left) > 1 else ""
        else:
            fighter.fell_beside = left.copy()
