"""Healing, and the refill of each game session."""

from typing import ClassVar, Self

from msgspec import structs

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Choice, Control, Group, Panel, Widget
from rulebook.lines import Figure, listed, say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.risus.actions.roll_action import who_control
from rulebook.risus.harm import hurt, restore, some_dice
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import RisusSheet
from rulebook.risus.upkeep import upkeep
from rulebook.table import AnyTable
from rulebook.viewer import Viewer


class Heal(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "heal"
    TOPIC: ClassVar[str] = "recovery"

    who: limits.ShortText = ""  # "" is the party
    cliche: limits.ShortText = ""  # "" is every one that is hurt
    dice: limits.DiceCount = 0  # 0 is all

    def resolve(self, play: AnyPlay) -> None:
        with upkeep(play) as scene:
            sheets = [scene.table.sheet(self.who, "who")] if self.who else heroes(scene)
            if not heal(play, scene, sheets, self.dice, self.cliche):
                raise Refusal("There is nothing to heal.")

    def settled(self, table: AnyTable, viewer: Viewer) -> Self:
        who = self.who if self.who in table.present() else ""
        known = who and self.cliche in [cliche.key for cliche in hurt(Scene(table), table.sheets[who])]
        return structs.replace(self, who=who, cliche=self.cliche if known else "")

    def picked(self, table: AnyTable, pick: str, viewer: Viewer) -> Action:
        who, _, cliche = pick.partition("/")
        return structs.replace(self, who=who, cliche=cliche)

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        scene = Scene(table)
        sheets = [table.sheets[self.who]] if self.who else heroes(scene)
        wounds = [cliche for sheet in sheets for cliche in hurt(scene, sheet)]
        controls = [who_control(scene, "who", "Who", self.who, scene.present, "The whole party")]
        if self.who:
            each = (Choice(cliche.key, f"{cliche.name}, {cliche.current} of {cliche.rating}") for cliche in wounds)
            controls.append(Control(Widget.SELECT, "cliche", "What", self.cliche, (Choice("", "Everything"), *each)))
        amounts = (*(Choice(str(dice), f"+{dice}") for dice in (1, 2, 3)), Choice("0", "Fully"))
        amount = Control(Widget.BUTTONS, "dice", "Dice back in each cliché", str(self.dice), amounts)
        blocked = "" if wounds else "There is nothing to heal."
        return Panel("Heal", groups=(Group(tuple(controls)), Group((amount,))), submit="Heal", blocked=blocked)


class Refill(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "refill"
    TOPIC: ClassVar[str] = "recovery"

    def resolve(self, play: AnyPlay) -> None:
        scene = Scene(play.table)
        sheets, awaiting = short_of_luck(scene), [rule for rule in scene.rules if rule.awaits_a_session(scene)]
        if not (sheets or awaiting):
            raise Refusal("Nobody is short of Lucky Shots or Questing Dice.")
        if sheets:
            play.story.tell("Luck returns to {}.", listed(*sheets))
        for sheet in sheets:
            if sheet.lucky_shots < sheet.lucky_shots_max:
                play.story.explain(say("{}: Lucky Shots {} → {}", sheet, sheet.lucky_shots, sheet.lucky_shots_max))
                sheet.lucky_shots = sheet.lucky_shots_max
            if sheet.questing_dice < sheet.questing_dice_max:
                line = say("{}: Questing Dice {} → {}", sheet, sheet.questing_dice, sheet.questing_dice_max)
                play.story.explain(line)
                sheet.questing_dice = sheet.questing_dice_max
        for rule in awaiting:
            with upkeep(play):
                play.story.tell("The table’s rules begin a new session.")
                rule.on_session(play, scene)


def heroes(scene: Scene) -> list[RisusSheet]:
    return [sheet for key in scene.present if (sheet := scene.table.sheets[key]).is_hero]


def short_of_luck(scene: Scene) -> list[RisusSheet]:
    return [s for s in heroes(scene) if s.lucky_shots < s.lucky_shots_max or s.questing_dice < s.questing_dice_max]


def heal(play: AnyPlay, scene: Scene, sheets: list[RisusSheet], dice: int, only: str = "") -> bool:
    """Gives each hurt cliché so many dice back, or with 0 all of them. Says whether anything was hurt."""
    wounds = [(sheet, cliche) for sheet in sheets for cliche in hurt(scene, sheet) if only in ("", cliche.key)]
    regained = sum(restore(play, scene, sheet, cliche, dice or cliche.rating) for sheet, cliche in wounds)
    healed = {sheet.key: sheet for sheet, _ in wounds}
    if len(healed) == 1:
        play.story.tell("{} {}.", *healed.values(), Figure(f"regains {some_dice(regained)}", tuple(healed), "recovers"))
    elif healed:
        play.story.tell("{} recover.", listed(*healed.values()))
    return bool(healed)
