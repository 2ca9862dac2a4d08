from collections.abc import Iterator

from rulebook.controls import Choice, Widget
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Roll, Roller
from rulebook.risus.rule import Option, Rule
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import Cliche, RisusSheet, Tag
from rulebook.risus.turns import round_of_turn
from rulebook.rules import Setting, Switch

PER_FIGHT, PER_ROUND = "fight", "round"
HOW_OFTEN = Setting(
    "quirk-use", "A Quirk gives its die", PER_FIGHT, choices=((PER_FIGHT, "Once a fight"), (PER_ROUND, "Every round"))
)
WORN_DOWN = Setting("worn-quirks", "A hurt cliché’s last die also works as a Quirk", False)


def is_quirk(sheet: RisusSheet, cliche: Cliche) -> bool:
    """Only the tag that the editor offers counts, so that ticking it always decides."""
    return cliche.rating == 1 and (Tag.NO_QUIRK not in cliche.tags if sheet.is_hero else Tag.QUIRK in cliche.tags)


class Quirks(Rule):
    switch = Switch(
        "quirks",
        "Quirks",
        "A one-die cliché is never rolled: it adds a die where it helps, and takes one where it hinders.",
        (HOW_OFTEN, WORN_DOWN),
        needs=(("matching", "a single die is useless only when dice must match."),),
        credit="The “One Risus” variant",
        lab="ask=round&a=Raider+(3)&b=Guard+(3)&rules=matching&compare=matching,quirk",
    )
    fields = ("quirks", "hindrances")

    def rolled_cliches(self, scene: Scene, sheet: RisusSheet, so_far: list[Cliche]) -> list[Cliche]:
        return [cliche for cliche in so_far if not is_quirk(sheet, cliche)]

    def options(self, roll: Roll, roller: Roller) -> Iterator[Option]:
        traits = _invocable(roll, roller)
        yield Option("quirks", "Quirk helps", Widget.CHIPS, tuple(traits.items()))
        yield Option("hindrances", "Quirk hinders", Widget.CHIPS, tuple(traits.items()), more=True)

    def check(self, roll: Roll, roller: Roller) -> None:
        effort = roller.effort
        if not (effort.quirks or effort.hindrances):
            return
        traits = _invocable(roll, roller)
        for field, keys in (("quirks", effort.quirks), ("hindrances", effort.hindrances)):
            if len(traits.keys() & set(keys)) < len(keys):
                raise Refusal("Quirks: only a Quirk can be invoked, once, on another cliché’s roll.", field)
        if not set(effort.quirks).isdisjoint(effort.hindrances):
            raise Refusal("Quirks: one Quirk can’t both help and hinder a roll.", "hindrances")
        if spent := [key for key in effort.quirks if _is_spent(roll.scene, roller.sheet, key, _round(roll))]:
            period = roll.scene.setting(HOW_OFTEN)
            raise Refusal(f"Quirks: {traits[spent[0]]} has already given its die this {period}.", "quirks")

    def shape(self, roll: Roll, roller: Roller) -> None:
        for cliche in roller.sheet.cliches:
            helps = (cliche.key in roller.effort.quirks) - (cliche.key in roller.effort.hindrances)
            roller.pool.add(helps, cliche.name)

    def pay(self, play: AnyPlay, roll: Roll, roller: Roller) -> None:
        if roller.fighter and roll.scene.fight:
            roller.fighter.quirks_invoked |= dict.fromkeys(roller.effort.quirks, roll.scene.fight.round)

    def notes(self, scene: Scene, sheet: RisusSheet, cliche: Cliche) -> Iterator[str]:
        if is_quirk(sheet, cliche):
            yield "Quirk, used" if scene.fight and _is_spent(scene, sheet, cliche.key, scene.fight.round) else "Quirk"

    def tags(self, sheet: RisusSheet) -> Iterator[Choice]:
        yield Choice(Tag.NO_QUIRK.value, "Not a Quirk") if sheet.is_hero else Choice(Tag.QUIRK.value, "Quirk")

    def warnings(self, scene: Scene, sheet: RisusSheet) -> Iterator[str]:
        if not sheet.is_hero:
            yield from (f"{c.name} has too many dice to be a Quirk." for c in sheet.tagged(Tag.QUIRK) if c.rating > 1)


def _invocable(roll: Roll, roller: Roller) -> dict[str, str]:
    """Names by key."""
    sheet, worn = roller.sheet, roll.scene.setting(WORN_DOWN)
    traits = (c for c in sheet.cliches if is_quirk(sheet, c) or (worn and c.current == 1 < c.rating))
    return {cliche.key: cliche.name for cliche in traits if cliche.key != roller.cliche.key}


def _round(roll: Roll) -> int:
    if roll.kind is Kind.COMBAT:
        return round_of_turn(roll.scene, [roller.key for roller in roll.sides[0].rollers])
    return roll.scene.fight.round if roll.scene.fight else 0


def _is_spent(scene: Scene, sheet: RisusSheet, key: str, in_round: int) -> bool:
    fighter = scene.fighter(sheet)
    if not (fighter and key in fighter.quirks_invoked):
        return False
    return scene.setting(HOW_OFTEN) == PER_FIGHT or fighter.quirks_invoked[key] == in_round
