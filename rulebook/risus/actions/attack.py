"""An exchange of combat."""

from typing import ClassVar, Self

from msgspec import structs

from rulebook.controls import Group
from rulebook.lines import say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.risus.actions.opposed import Opposed
from rulebook.risus.pages.roll_form import RollForm
from rulebook.risus.rolls.combat import deal_damage
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Roll
from rulebook.risus.rolls.rolling import _get_ready, roll_dice
from rulebook.risus.scene import Scene
from rulebook.risus.turns import may_act, take_turn, turn_for_players
from rulebook.risus.upkeep import upkeep
from rulebook.table import AnyTable
from rulebook.viewer import Viewer


class Attack(Opposed, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "attack"
    ROLL: ClassVar[Kind] = Kind.COMBAT
    TITLE: ClassVar[str] = "This exchange"

    def resolve(self, play: AnyPlay) -> None:
        with upkeep(play) as scene:
            roll = self.defended(play, scene)
            _get_ready(play, roll)
            attackers = [roller.key for roller in roll.sides[0].rollers]
            take_turn(scene, attackers)
            for key in attackers:
                fighter = scene.table.fighters[key]
                fighter.target, fighter.vengeance, fighter.former_leader = self.opponent, False, ""
            roll_dice(play, roll)
            deal_damage(play, roll)

    def staged(self, scene: Scene) -> Roll:
        scene.table.running_fight()
        if not self.opponent:
            raise Refusal("There is nobody left to attack.", "opponent")
        for field, key in (("actor", self.actor), ("opponent", self.opponent)):
            sheet = scene.table.sheet(key, field)
            if scene.is_out(key):
                raise Refusal(say("{} is out of the fight.", sheet), field)
        return super().staged(scene)

    def cast(self, scene: Scene, viewer: Viewer) -> Self:
        def can_attack(key: str) -> bool:
            return key in scene.present and viewer.plays(key) and not scene.is_out(key)

        def can_defend(key: str) -> bool:
            opposes = key in scene.present and scene.are_opposed(actor, key)
            return opposes and not scene.is_out(key) and scene.in_use(scene.table.sheets[key]) is not None

        if scene.fight is None:
            return type(self)()
        turn = scene.fight.turn if viewer.gm else turn_for_players(scene)[0]
        actor = next(filter(can_attack, (self.actor, *scene.team(turn), *scene.present)), "")
        if not actor:
            return type(self)()
        opponent = self.opponent
        if not can_defend(opponent):
            usual = scene.table.usual_target(actor, list(filter(can_defend, scene.present)))
            opponent = next(filter(can_defend, scene.team(usual)), "")  # a team is aimed at through its leader
        draft = structs.replace(self, actor=actor, opponent=opponent)
        return structs.replace(draft, ask=self.ask and draft.can_ask(viewer))

    def as_player(self, table: AnyTable, viewer: Viewer) -> Self:
        action = super().as_player(table, viewer)
        table.running_fight()
        if not may_act(Scene(table), self.actor):
            raise Refusal("It isn't your turn yet.")
        return action

    def choosers(self, form: RollForm) -> list[Group]:
        return [] if form.viewer.gm else [self.target_buttons(form)]

    def turn_taker(self) -> str:
        return self.actor
