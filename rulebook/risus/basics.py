"""The base game's settings and its ways of adding dice: Lucky Shots, Questing Dice, gear and the GM's word."""

from collections.abc import Iterator

from rulebook import limits
from rulebook.board import Badge, Ref, Value
from rulebook.changes import Holder
from rulebook.controls import Widget
from rulebook.lines import counted
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.risus.rolls.plan import NO_CLICHE
from rulebook.risus.rolls.roll import Roll, Roller
from rulebook.risus.rule import Option, Rule, up_to
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.rules import Setting, Switch
from rulebook.story import Spent

BUDGET = Setting("budget", "Dice for a new hero", 10, low=1)
BEST_RATING = Setting("best-rating", "Most dice in a new hero’s cliché", 4, low=1)
LONG_CAMPAIGN = Setting("long-campaign", "Long campaign: one advancement roll per adventure", False)


def sheet_ref(sheet: RisusSheet, field: str) -> Ref:
    return Ref(Holder.SHEET, sheet.key, field)


class Basics(Rule):
    switch = Switch(
        "basics",
        "The base game",
        "Heroes are built from clichés on a budget of dice, and may advance after each adventure.",
        (BUDGET, BEST_RATING, LONG_CAMPAIGN),
        always_on=True,
        credit="S. John Ross",
        lab="ask=check&a=Sailor+(3)&target=10",
    )
    fields = ("dice", "modifier", "no_tools", "no_gear", "lucky", "questing")
    gm_fields = ("modifier",)

    def options(self, roll: Roll, roller: Roller) -> Iterator[Option]:
        sheet, cliche = roller.sheet, roller.cliche
        if cliche.key == NO_CLICHE:
            yield Option("dice", "Dice", Widget.NUMBER)
        for field, label in (("lucky", "Lucky Shots"), ("questing", "Questing Dice")):
            if left := sheet.lucky_shots if field == "lucky" else sheet.questing_dice:
                yield Option(field, label, Widget.SELECT, up_to(min(left, limits.POOL_DICE)), first_in_one_click=True)
        yield Option("modifier", "Bonus dice", Widget.NUMBER, more=not sheet.key)
        if sheet.cliche(cliche.key):
            yield Option("no_tools", "No proper tools", Widget.TOGGLE, more=True)
        if cliche.gear:
            yield Option("no_gear", f"Without {cliche.gear_name or 'the gear'}", Widget.TOGGLE, more=True)

    def check(self, roll: Roll, roller: Roller) -> None:
        sheet, effort = roller.sheet, roller.effort
        if effort.lucky > sheet.lucky_shots:
            raise Refusal(f"{sheet.name} has {counted(sheet.lucky_shots, 'Lucky Shot')} left.", "lucky")
        if effort.questing > sheet.questing_dice:
            raise Refusal(f"{sheet.name} has {_questing(sheet.questing_dice)} left.", "questing")
        if effort.no_tools and not sheet.cliche(roller.cliche.key):
            raise Refusal("Only a cliché has tools to lack.", "no_tools")

    def shape(self, roll: Roll, roller: Roller) -> None:
        effort, pool = roller.effort, roller.pool
        pool.add(effort.lucky, "Lucky Shot" if effort.lucky == 1 else "Lucky Shots")
        pool.add(effort.questing, "Questing")
        pool.add(0 if effort.no_gear else roller.cliche.gear, roller.cliche.gear_name or "gear")
        pool.add(effort.modifier, "from the GM")

    def pay(self, play: AnyPlay, roll: Roll, roller: Roller) -> None:
        sheet, effort = roller.sheet, roller.effort
        if not (effort.lucky or effort.questing):
            return
        sheet.lucky_shots -= effort.lucky
        sheet.questing_dice -= effort.questing
        spent = {"Lucky Shots": effort.lucky, "Questing Dice": effort.questing}
        play.story.spent += [Spent(sheet.key, name, amount) for name, amount in spent.items() if amount]

    def notes(self, scene: Scene, sheet: RisusSheet, cliche: Cliche) -> Iterator[str]:
        if cliche.gear:
            yield f"+{cliche.gear} {cliche.gear_name or 'gear'}"

    def badges(self, scene: Scene, sheet: RisusSheet) -> Iterator[Badge]:
        if sheet.lucky_shots_max or sheet.lucky_shots:
            yield Badge(counted(sheet.lucky_shots, "Lucky Shot"), ref=sheet_ref(sheet, "lucky_shots"))
        if sheet.questing_dice_max or sheet.questing_dice:
            yield Badge(_questing(sheet.questing_dice), ref=sheet_ref(sheet, "questing_dice"))
        if sheet.grunts:
            yield Badge("Grunt squad")

    def values(self, scene: Scene, sheet: RisusSheet) -> Iterator[Value]:
        yield Value(sheet_ref(sheet, "lucky_shots"), "Lucky Shots")
        yield Value(sheet_ref(sheet, "questing_dice"), "Questing Dice")

    def facts(self, scene: Scene, sheet: RisusSheet) -> Iterator[tuple[str, str]]:
        sidekicks = counted(sheet.sidekick_dice, "die", "dice") if sheet.sidekick_dice else ""
        known = {"Hook": sheet.hook, "Tale": sheet.tale, "Quest": sheet.quest}
        known |= {"Sidekicks": sidekicks, "Sidekick of": sheet.sidekick_of}
        yield from ((label, text) for label, text in known.items() if text)

    def revise(self, scene: Scene, old: RisusSheet | None, new: RisusSheet) -> None:
        if old is None:
            new.lucky_shots, new.questing_dice = new.lucky_shots_max, new.questing_dice_max
            return
        new.lucky_shots = shifted(new.lucky_shots, old.lucky_shots_max, new.lucky_shots_max)
        new.questing_dice = shifted(new.questing_dice, old.questing_dice_max, new.questing_dice_max)

    def refresh(self, sheet: RisusSheet) -> None:
        sheet.lucky_shots, sheet.questing_dice = sheet.lucky_shots_max, sheet.questing_dice_max
        sheet.call, sheet.standing, sheet.effects, sheet.uses, sheet.reminders = None, 1, [], {}, []
        for cliche in sheet.cliches:
            cliche.current, cliche.used = cliche.rating, False


def shifted(current: int, old_full: int, new_full: int) -> int:
    """What is left of something whose full amount has been edited: what was lost stays lost."""
    return min(max(0, current + new_full - old_full), limits.NUMBER)


def _questing(dice: int) -> str:
    return counted(dice, "Questing Die", "Questing Dice")
