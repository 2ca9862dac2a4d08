"""Forming a team, disbanding it, and dropping out of it."""

from typing import ClassVar, Self

from msgspec import structs

from rulebook._text import is_named_for
from rulebook.action import Action
from rulebook.controls import Choice, Control, Group, Panel, Widget
from rulebook.limits import ShortText
from rulebook.lines import listed, say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.risus.harm import wound
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import Cliche
from rulebook.risus.upkeep import contribution, disband, upkeep
from rulebook.table import AnyTable
from rulebook.viewer import Viewer


class FormTeam(Action, kw_only=True, frozen=True):
    """Naming a member of a standing team brings in all of it, so that others can join."""

    KIND: ClassVar[str] = "team"
    TOPIC: ClassVar[str] = "fight"

    members: tuple[ShortText, ...] = ()
    cliches: dict[str, ShortText] = {}
    leader: ShortText = ""  # among those who bring the most dice

    def resolve(self, play: AnyPlay) -> None:
        fight = play.table.running_fight()
        scene, sheets, fighters = Scene(play.table), play.table.sheets, play.table.fighters
        brought = self._brought(scene)
        leaders = _leaders(scene, brought)
        if self.leader and self.leader not in leaders:
            raise Refusal("Only a member with the most dice can lead.", "leader")
        leader = self.leader or leaders[0]
        vengeance = any(fighters[key].vengeance for key in brought)
        for key, cliche in brought.items():
            fighter = fighters[key]
            fighter.leader, fighter.cliche, fighter.former_leader = leader, cliche.key, ""
            fighter.vengeance = vengeance and key == leader
            written = scene.written(sheets[key], cliche, scene.dice(sheets[key], cliche))
            if is_named_for(sheets[key].name, cliche.name):
                written = written.removeprefix(f"{cliche.name} ")
            play.story.explain(say("{} brings {}", sheets[key], written), [sheets[key]])
        fight.team_proposals = [each for each in fight.team_proposals if not brought.keys() >= set(each.members)]
        helpers = listed(*(sheets[key] for key in brought if key != leader))
        play.story.tell("{} leads a team with {}.", sheets[leader], helpers)
        if vengeance:
            play.story.tell("{} has the vengeance roll.", sheets[leader])

    def settled(self, table: AnyTable, viewer: Viewer) -> Self:
        scene = Scene(table)
        able = _able(scene)
        named = [key for key in self.members if key in able]
        members = _with_teams(scene, [key for key in named if not scene.are_opposed(key, named[0])])
        brought = {key: self._cliche(scene, key) or contribution(scene, key) for key in members}
        found = {key: cliche for key, cliche in brought.items() if cliche}
        leaders = _leaders(scene, found)
        leader = self.leader if self.leader in leaders else next(iter(leaders), "")
        return type(self)(members=tuple(found), cliches={key: c.key for key, c in found.items()}, leader=leader)

    def picked(self, table: AnyTable, pick: str, viewer: Viewer) -> Action:
        key, _, cliche = pick.partition("/")
        others = tuple(member for member in self.members if member != key)
        if key in self.members and not cliche:
            return structs.replace(self, members=others)
        return structs.replace(self, members=(key, *others), cliches=self.cliches | {key: cliche})

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        scene, sheets = Scene(table), table.sheets
        able = [key for key in _able(scene) if not (self.members and scene.are_opposed(key, self.members[0]))]
        choices = tuple(Choice(key, sheets[key].name) for key in able)
        groups = [Group((Control(Widget.CHIPS, "members", "Members", self.members, choices),))]
        try:
            brought, blocked = self._brought(scene), ""
        except Refusal as refusal:
            brought, blocked = {}, str(refusal)
        groups.append(Group(tuple(self._cliche_control(scene, key) for key in self.members), "What each brings"))
        leaders = tuple(Choice(key, sheets[key].name) for key in _leaders(scene, brought))
        if len(leaders) > 1:
            groups.append(Group((Control(Widget.BUTTONS, "leader", "Leader", self.leader, leaders),)))
        headline = (say("{} leads.", sheets[self.leader]),) if leaders else ()
        shown = tuple(group for group in groups if group.controls)
        return Panel("Form a team", headline, shown, submit="Form the team", blocked=blocked)

    def _cliche(self, scene: Scene, key: str) -> Cliche | None:
        if not self.cliches.get(key):
            return contribution(scene, key)
        return next(
            (c for c in scene.rollable(scene.table.sheets[key], Kind.COMBAT) if c.key == self.cliches[key]), None
        )

    def _brought(self, scene: Scene) -> dict[str, Cliche]:
        for key in self.members:
            scene.table.sheet(key, "members")
        members, brought = _with_teams(scene, list(self.members)), {}
        if len(members) < 2:
            raise Refusal("A team needs at least two members.", "members")
        if len(members) == len(scene.team(members[0])):
            raise Refusal("They are a team already. Pick someone to join it.", "members")
        for key in members:
            cliche, sheet = self._cliche(scene, key), scene.table.sheets[key]
            if scene.are_opposed(key, members[0]):
                raise Refusal("A team’s members are all on one side.", "members")
            if cliche is None or scene.is_out(key):
                raise Refusal(say("{} has no such dice to bring.", sheet), "members")
            brought[key] = cliche
        return brought

    def _cliche_control(self, scene: Scene, key: str) -> Control:
        sheet = scene.table.sheets[key]
        cliches = scene.rollable(sheet, Kind.COMBAT)
        choices = tuple(Choice(c.key, scene.written(sheet, c, scene.dice(sheet, c))) for c in cliches)
        return Control(Widget.SELECT, f"cliches.{key}", sheet.name, self.cliches.get(key), choices)


class TeamAction(Action, kw_only=True, frozen=True):
    TOPIC: ClassVar[str] = "fight"

    who: ShortText = ""

    def team(self, scene: Scene) -> list[str]:
        scene.table.running_fight()
        sheet = scene.table.sheet(self.who)
        if len(team := scene.team(self.who)) < 2:
            raise Refusal(say("{} isn't in a team.", sheet))
        return team


class Disband(TeamAction, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "disband"

    def resolve(self, play: AnyPlay) -> None:
        with upkeep(play) as scene:
            team = self.team(scene)
            play.story.tell("{}’s team disbands, at a die each.", scene.table.sheets[team[0]])
            disband(play, scene, team)


class DropOut(TeamAction, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "drop-out"

    def resolve(self, play: AnyPlay) -> None:
        with upkeep(play) as scene:
            self.team(scene)
            sheet = scene.table.sheets[self.who]
            play.story.tell("{} drops out of the team.", sheet)
            if cliche := contribution(scene, self.who):
                wound(play, scene, sheet, cliche, scene.dice(sheet, cliche), "dropping out")
            scene.table.fighters[self.who].dropped_out = True

    def as_player(self, table: AnyTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.who)
        return self


def _able(scene: Scene) -> list[str]:
    return [key for key in scene.standing() if scene.fight and contribution(scene, key)]


def _with_teams(scene: Scene, keys: list[str]) -> list[str]:
    everyone = {member for key in keys for member in scene.team(key)}
    return [key for key in scene.present if key in everyone]


def _leaders(scene: Scene, brought: dict[str, Cliche]) -> list[str]:
    """Those who bring the most dice. Helpers in a standing team don't count, as its leader stays leader."""
    sheets, fighters = scene.table.sheets, scene.table.fighters
    dice = {key: scene.dice(sheets[key], c) for key, c in brought.items() if fighters[key].leader in ("", key)}
    return [key for key in dice if dice[key] == max(dice.values())]
