"""Running a fight between its rolls: skipping a turn, free dice, a loser's fate, and the end."""

from typing import ClassVar, Self

from rulebook import fights
from rulebook.action import Action
from rulebook.controls import Choice, Control, Group, Panel, Widget, hidden
from rulebook.limits import DiceCount, ShortText
from rulebook.lines import say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.risus.actions.recovery import heal
from rulebook.risus.harm import hurt
from rulebook.risus.scene import FREE_DICE, Scene
from rulebook.risus.sheet import RisusSheet
from rulebook.risus.turns import may_act, take_turn
from rulebook.risus.upkeep import fate_waits, upkeep
from rulebook.table import AnyTable, Presence
from rulebook.viewer import Viewer


class Skip(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "skip"
    TOPIC: ClassVar[str] = "fight"

    who: ShortText = ""

    def resolve(self, play: AnyPlay) -> None:
        with upkeep(play) as scene:
            sheet = scene.table.sheet(self.who)
            if scene.is_out(self.who):
                raise Refusal(say("{} is out of the fight.", sheet))
            take_turn(scene, scene.team(self.who))
            play.story.tell("{} lets the turn pass.", sheet)

    def as_player(self, table: AnyTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.who)
        if not may_act(Scene(table), self.who):
            raise Refusal("It isn't your turn yet.")
        return self

    def turn_taker(self) -> str:
        return self.who


class FreeDice(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "free-dice"
    TOPIC: ClassVar[str] = "fight"

    def resolve(self, play: AnyPlay) -> None:
        fight = play.table.running_fight()
        if fight.free_dice:
            raise Refusal("Everyone has their free dice already.")
        fight.free_dice = True
        play.story.tell("Everyone gets {} free dice for this fight.", FREE_DICE)

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        headline = (
            say("For when someone has no cliché that applies."),
            say("Every cliché on every side gains {} dice until the fight ends.", FREE_DICE),
            say("Anyone may use a temporary Improvising ({}) instead.", FREE_DICE),
        )
        return Panel("Free dice", headline, submit="Give everyone free dice")


class Fate(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "fate"
    TOPIC: ClassVar[str] = "fight"

    who: ShortText = ""
    fate: ShortText = ""

    def resolve(self, play: AnyPlay) -> None:
        play.table.running_fight()
        scene, sheet = Scene(play.table), play.table.sheet(self.who)
        fighter = play.table.fighters[self.who]
        if not scene.is_out(self.who):
            raise Refusal(say("{} is still standing.", sheet))
        if fate_waits(scene, fighter):
            raise Refusal("Their team is still fighting, so their fate waits.")
        if not self.fate.strip():
            raise Refusal("Say what becomes of them.", "fate")
        fighter.fate = self.fate.strip()
        play.story.tell("The fate of {}: {}", sheet, fighter.fate)

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        name = table.sheet(self.who).name
        box = Control(Widget.TEXT, "fate", f"What becomes of {name}", self.fate, placeholder="fled", focus=True)
        return Panel("The winner decides", groups=(Group((box, hidden("who", self.who))),), submit="So be it")


class End(fights.End, kw_only=True, frozen=True):
    heal: DiceCount | None = None  # dice back in each of the heroes' clichés; 0 is all

    def is_out(self, table: AnyTable, key: str) -> bool:
        return Scene(table).is_out(key)

    def aftermath(self, play: AnyPlay) -> None:
        scene = Scene(play.table)
        if scene.fight:
            scene.fight.free_dice = False
        for rule in scene.all_rules:
            rule.on_end(play, scene)
        if self.heal is not None:
            heal(play, scene, _party(scene), self.heal)

    def aftermath_groups(self, table: AnyTable, viewer: Viewer) -> tuple[Group, ...]:
        scene = Scene(table)
        if not any(hurt(scene, sheet) for sheet in _party(scene)):
            return ()
        choices = (Choice("", "Not yet"), Choice("1", "A die in each cliché"), Choice("0", "Fully"))
        chosen = "" if self.heal is None else str(self.heal)
        return (Group((Control(Widget.BUTTONS, "heal", "Heal the party", chosen, choices),)),)


def _party(scene: Scene) -> list[RisusSheet]:
    """With those who have left the fight or wait in reserve."""
    fighters = scene.table.in_order(scene.table.fighters).values()
    sheets = (scene.table.sheets[fighter.key] for fighter in fighters if fighter.presence is not Presence.ABSENT)
    return [sheet for sheet in sheets if sheet.is_hero and sheet.key not in scene.table.retired]
