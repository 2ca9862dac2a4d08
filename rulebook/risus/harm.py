"""Losing and regaining dice."""

from rulebook.lines import Span, say
from rulebook.play import AnyPlay
from rulebook.risus._hooks.rolls import Taken
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Roll
from rulebook.risus.scene import FREE_DICE, TEMPORARY, Scene
from rulebook.risus.sheet import Cliche, RisusSheet

_COUNTER = "#"  # starts the key of a cliché that stands for a counter


def some_dice(count: int) -> str:
    return "a die" if count == 1 else f"{count} dice"


def wound(
    play: AnyPlay, scene: Scene, sheet: RisusSheet, cliche: Cliche, dice: int, why: Span = "", kind: Kind = Kind.COMBAT
) -> int:
    """Takes dice, the free ones first, and returns how many there were to take."""
    before = scene.dice(sheet, cliche, kind)
    free, fighter = min(dice, scene.free_dice(sheet, cliche, kind)), scene.fighter(sheet)
    if free and fighter:
        fighter.free_spent[cliche.key] = fighter.free_spent.get(cliche.key, 0) + free
    _set_dice(scene, sheet, cliche, max(0, cliche.current - (dice - free)))
    after = scene.dice(sheet, cliche, kind)
    if play._is_heard:
        _explain(play, sheet, cliche, before, after, why)
    return before - after


def _met(play: AnyPlay, scene: Scene, sheet: RisusSheet, dice: int, roll: Roll | None = None) -> Taken:
    """Harm, once its victim's rules have had their say. A price, such as a pump's, isn't harm."""
    taken = Taken(dice)
    for rule in scene.rules:
        taken = taken if taken.instead else rule.taken(play, scene, sheet, taken.dice, roll)
    return taken


def _loses(taken: Taken) -> str:
    if not taken.dice:
        return "takes no damage"
    return f"loses {taken.dice} {taken.instead}" if taken.instead else f"loses {some_dice(taken.dice)}"


def restore(play: AnyPlay, scene: Scene, sheet: RisusSheet, cliche: Cliche, dice: int, why: Span = "") -> int:
    """Gives back dice, up to the rating, and returns how many."""
    before = cliche.current
    _set_dice(scene, sheet, cliche, min(cliche.rating, before + dice))
    _explain(play, sheet, cliche, before, cliche.current, why)
    return cliche.current - before


def hurt(scene: Scene, sheet: RisusSheet) -> list[Cliche]:
    """Whatever has dice to regain."""
    everything = sheet.cliches + scene.temporary(sheet) + scene.reserves(sheet)
    everything += [ailment for rule in scene.rules for ailment in rule.ailments(scene, sheet)]
    return [cliche for cliche in everything if cliche.current < cliche.rating]


def _set_dice(scene: Scene, sheet: RisusSheet, cliche: Cliche, dice: int) -> None:
    cliche.current = dice
    if sheet.cliche(cliche.key):
        return
    if cliche.key.startswith(_COUNTER):
        sheet.counters[cliche.key.removeprefix(_COUNTER)] = dice
    elif cliche.key != TEMPORARY:
        setattr(sheet, cliche.key, dice)
    elif fighter := scene.fighter(sheet):
        fighter.free_spent[TEMPORARY] = FREE_DICE - dice


def _explain(play: AnyPlay, sheet: RisusSheet, cliche: Cliche, before: int, after: int, why: Span) -> None:
    if before != after:
        play.story.explain(
            say("{}: {} {} → {}{}", sheet, cliche.name, before, after, say(" ({})", why) if why else ""), [sheet]
        )
