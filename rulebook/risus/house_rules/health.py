"""Health dice, for harm that attacks no cliché."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta, structs

from rulebook import limits
from rulebook.action import Action
from rulebook.board import Offer
from rulebook.controls import Choice, Control, Group, Panel, Widget
from rulebook.game import Section
from rulebook.lines import Figure
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.risus.actions.check import Check
from rulebook.risus.actions.roll_action import who_control
from rulebook.risus.basics import shifted
from rulebook.risus.budget import DIE, allowance, backstory
from rulebook.risus.harm import _loses, _met, some_dice, wound
from rulebook.risus.rolls.plan import Effort
from rulebook.risus.rule import Rule, require
from rulebook.risus.scene import NewKey, Scene
from rulebook.risus.sheet import Cliche, RisusSheet, Tag
from rulebook.risus.upkeep import upkeep
from rulebook.rules import Switch
from rulebook.table import AnyTable
from rulebook.viewer import Viewer

HEALTH = "health"
NO_HEALTH = "They have no health dice left."


def full_health(sheet: RisusSheet) -> int:
    return sheet.health_max or _by_formula(sheet)


def _by_formula(sheet: RisusSheet) -> int:
    return min(max(1, sheet.starting_dice // 5) + len(sheet.tagged(Tag.PHYSICAL)), limits.POOL_DICE)


def _health(sheet: RisusSheet) -> Cliche:
    return Cliche(key=HEALTH, name="Health", rating=full_health(sheet), current=sheet.health)


class Harm(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "harm"

    who: limits.ShortText = ""
    dice: Annotated[int, Meta(ge=1, le=limits.POOL_DICE)] = 1
    cause: limits.ShortText = ""

    def resolve(self, play: AnyPlay) -> None:
        require(HealthDice.switch, play.table.rules)
        with upkeep(play) as scene:
            sheet = scene.table.sheet(self.who, "who")
            if not sheet.health:
                raise Refusal(NO_HEALTH, "who")
            taken = _met(play, scene, sheet, self.dice)
            dice = 0 if taken.instead else taken.dice
            what = f"loses {some_dice(min(dice, sheet.health))} of health" if dice else _loses(taken)
            lost = Figure(what, (sheet.key,), "is harmed" if taken.dice else what)
            play.story.tell("{} {}{}.", sheet, lost, f": {self.cause.strip()}" if self.cause.strip() else "")
            wound(play, scene, sheet, _health(sheet), dice)

    def settled(self, table: AnyTable, viewer: Viewer) -> Self:
        present = table.present()
        return structs.replace(self, who=self.who if self.who in present else next(iter(present), ""))

    def picked(self, table: AnyTable, pick: str, viewer: Viewer) -> Action:
        return structs.replace(self, who=pick.partition("/")[0])

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        scene, sheet = Scene(table), table.sheet(self.who)
        who = who_control(scene, "who", "Who", self.who, scene.present)
        dice = Control(Widget.NUMBER, "dice", "Health dice lost", self.dice)
        cause = Control(Widget.TEXT, "cause", "Cause", self.cause, placeholder="a shot from the bell tower")
        left = max(0, sheet.health - self.dice)
        warning = f"Health drops to {left}" + ("." if left else f", and {sheet.name} is defeated.")
        groups = (Group((who, dice), warning=warning * bool(sheet.health)), Group((cause,)))
        return Panel("Direct harm", groups=groups, submit="Deal it", blocked="" if sheet.health else NO_HEALTH)


class HealthDice(Rule):
    switch = Switch(
        "health",
        "Health dice",
        "Harm that attacks no cliché, such as a fall or an ambush, comes off a separate pool of health dice.",
        credit="Tim Huntley",
        lab="ask=check&a=Health+(2)&target=5",
    )
    actions = (Harm,)

    def reserves(self, scene: Scene, sheet: RisusSheet) -> list[Cliche]:
        return [_health(sheet)] if sheet.key else []

    def soft_spots(self, scene: Scene, sheet: RisusSheet) -> list[Cliche]:
        return [_health(sheet)]

    def tabs(self, scene: Scene, viewer: Viewer) -> Iterator[Offer]:
        if viewer.gm and scene.present:
            yield Offer("Harm", Harm())

    def menu(self, scene: Scene, sheet: RisusSheet, viewer: Viewer) -> Iterator[Offer]:
        if viewer.gm and sheet.health:
            yield Offer("Direct harm", Harm(who=sheet.key))
        yield from _health_roll(sheet)

    def follow_ups(self, scene: Scene, action: Action, viewer: Viewer) -> Iterator[Offer]:
        if isinstance(action, Harm) and action.who in scene.present and viewer.plays(action.who):
            yield from _health_roll(scene.table.sheets[action.who])

    def tags(self, sheet: RisusSheet) -> Iterator[Choice]:
        yield Choice(Tag.PHYSICAL.value, "Physical")

    def sections(self, scene: Scene, sheet: RisusSheet, new_key: NewKey) -> Iterator[Section]:
        box = Control(Widget.NUMBER, "health_max", "Health dice", sheet.health_max, placeholder=str(_by_formula(sheet)))
        how = "Left empty: a fifth of the starting dice, at least 1, and 1 more for each Physical cliché."
        yield Section("Health", (Group((box,)),), how)

    def revise(self, scene: Scene, old: RisusSheet | None, new: RisusSheet) -> None:
        if old is None or _start(old) != _start(new):
            points = allowance(scene, new).points if new.is_hero else _worth(scene, new)
            new.starting_dice = min(points // DIE, limits.NUMBER)
        full = full_health(new)
        new.health = min(full, max(old.health > 0, shifted(old.health, full_health(old), full))) if old else full

    def refresh(self, sheet: RisusSheet) -> None:
        sheet.health = full_health(sheet)


def _health_roll(sheet: RisusSheet) -> Iterator[Offer]:
    if sheet.health:
        yield Offer("Health roll", Check(actor=sheet.key, efforts={sheet.key: Effort(cliche=HEALTH)}))


def _worth(scene: Scene, sheet: RisusSheet) -> int:
    return sum(cliche.rating * scene.die_size(cliche) for cliche in sheet.cliches)


def _start(sheet: RisusSheet) -> object:
    """What starting dice are worked out from. Only an edit to this changes them, so advancement never does."""
    return (sheet.budget, backstory(sheet)) if sheet.is_hero else [(c.rating, c.sides) for c in sheet.cliches]
