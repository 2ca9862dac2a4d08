"""A team that a player proposes. Play goes on while it waits for the GM, and it lapses by itself."""

from typing import ClassVar, Self

from msgspec import structs

from rulebook.action import Action
from rulebook.board import Notice, Offer
from rulebook.controls import Choice, Control, Group, Panel, Widget, hidden
from rulebook.limits import ShortText
from rulebook.lines import listed, say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.risus.actions.teams import FormTeam, _able
from rulebook.risus.scene import Scene
from rulebook.risus.state import _TeamProposal
from rulebook.table import AnyTable
from rulebook.viewer import GM, Viewer


class ProposeTeam(Action, kw_only=True, frozen=True):
    """It takes the place of the same hero's earlier one."""

    KIND: ClassVar[str] = "propose-team"
    TOPIC: ClassVar[str] = "fight"
    WHILE_ASKED: ClassVar[bool] = True

    who: ShortText = ""
    cliche: ShortText = ""  # that they bring. The others bring the one they are using
    partners: tuple[ShortText, ...] = ()

    @classmethod
    def with_everyone(cls, scene: Scene, who: str) -> Self:
        return cls(who=who, partners=tuple(partners_for(scene, who)))

    def resolve(self, play: AnyPlay) -> None:
        fight, scene = play.table.running_fight(), Scene(play.table)
        sheet, team = play.table.sheet(self.who), self._team()
        team._brought(scene)
        others = [each for each in fight.team_proposals if each.members[0] != self.who]
        fight.team_proposals = [*others, _TeamProposal(team.members, self.cliche, fight.round)]
        play.story.tell("{} proposes a team with {}.", sheet, listed(*map(play.table.sheet, team.members[1:])))

    def settled(self, table: AnyTable, viewer: Viewer) -> Self:
        scene = Scene(table)
        able = proposers(scene, viewer)
        if not able:
            raise Refusal("There is nobody to form a team with.")
        who = self.who if self.who in able else able[0]
        cliche = self._team()._cliche(scene, who) or FormTeam()._cliche(scene, who)
        partners = tuple(key for key in partners_for(scene, who) if key in self.partners)
        return type(self)(who=who, cliche=cliche.key if cliche else "", partners=partners)

    def picked(self, table: AnyTable, pick: str, viewer: Viewer) -> Action | None:
        key, _, cliche = pick.partition("/")
        return structs.replace(self, who=key, cliche=cliche) if viewer.plays(key) else None

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        scene, sheets, team = Scene(table), table.sheets, self._team()
        choices = tuple(Choice(key, sheets[key].name) for key in partners_for(scene, self.who))
        brings = structs.replace(team._cliche_control(scene, self.who), name="cliche", label="Bringing")
        partners = Control(Widget.CHIPS, "partners", "With", self.partners, choices)
        leader = sheets.get(team.settled(table, viewer).leader) if self.partners else None
        return Panel(
            "Propose a team",
            (say("{} would lead.", leader),) if leader else (),
            (Group((hidden("who", self.who), partners)), Group((brings,))),
            submit="Ask the GM",
            blocked="" if self.partners else "Pick someone to team up with.",
        )

    def as_player(self, table: AnyTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.who)
        for key in self.partners:
            table.sheet(key, "partners")
        return self

    def _team(self) -> FormTeam:
        return FormTeam(members=tuple(dict.fromkeys((self.who, *self.partners))), cliches={self.who: self.cliche})


class AcceptTeam(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "accept-team"
    TOPIC: ClassVar[str] = "fight"

    who: ShortText = ""
    members: tuple[ShortText, ...] = ()  # as the GM saw them

    def resolve(self, play: AnyPlay) -> None:
        team = _still_proposed(play, self.who)
        if team.members != self.members:
            raise Refusal("That proposal has changed, so no team was formed. Look at it again.")
        _forget(play, self.who)
        team.resolve(play)


class DropProposal(Action, kw_only=True, frozen=True):
    """The GM declines it, or its player withdraws it."""

    KIND: ClassVar[str] = "drop-proposal"
    TOPIC: ClassVar[str] = "fight"
    WHILE_ASKED: ClassVar[bool] = True

    who: ShortText = ""
    withdrawn: bool = False

    def resolve(self, play: AnyPlay) -> None:
        _still_proposed(play, self.who)
        _forget(play, self.who)
        told = "{} no longer proposes a team." if self.withdrawn else "The GM declines the team that {} proposed."
        play.story.tell(told, play.table.sheets[self.who])

    def as_player(self, table: AnyTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.who)
        return structs.replace(self, withdrawn=True)


def partners_for(scene: Scene, who: str) -> list[str]:
    able = _able(scene) if scene.is_running else []
    return [key for key in able if who in able and key not in scene.team(who) and not scene.are_opposed(key, who)]


def proposers(scene: Scene, viewer: Viewer) -> list[str]:
    return [key for key in scene.present if key in viewer.mine and partners_for(scene, key)]


def proposed_by(scene: Scene, who: str) -> FormTeam | None:
    """The team as it would form now, without those who have since fallen or left. None once it has lapsed."""
    fight = scene.fight
    proposal = next((each for each in fight.team_proposals if each.members[0] == who), None) if fight else None
    if not (fight and proposal) or fight.round > proposal.round + 1:
        return None
    partners = [key for key in partners_for(scene, who) if key in proposal.members]
    team = FormTeam(members=(who, *partners), cliches={who: proposal.cliche})
    return team.settled(scene.table, GM) if partners else None


def notices(scene: Scene) -> list[Notice]:
    """For the GM."""
    sheets, found = scene.table.sheets, []
    for who in (each.members[0] for each in scene.table.fight.team_proposals) if scene.table.fight else ():
        if team := proposed_by(scene, who):
            others = listed(*(sheets[key] for key in team.members if key != who))
            text = say("{} proposes a team with {}, led by {}.", sheets[who], others, sheets[team.leader])
            accept = Offer("Accept", AcceptTeam(who=who, members=team.members), at_once=True)
            found.append(Notice(text, (accept, Offer("Decline", DropProposal(who=who), at_once=True))))
    return found


def _still_proposed(play: AnyPlay, who: str) -> FormTeam:
    play.table.running_fight()
    team = proposed_by(Scene(play.table), who)
    if team is None:
        raise Refusal("That team is no longer proposed.")
    return team


def _forget(play: AnyPlay, who: str) -> None:
    fight = play.table.running_fight()
    fight.team_proposals = [each for each in fight.team_proposals if each.members[0] != who]
