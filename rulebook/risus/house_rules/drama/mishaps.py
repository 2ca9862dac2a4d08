"""What the GM makes of a Dramatic Failure, whenever the GM gets to it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import ClassVar

from rulebook import limits
from rulebook.action import Action
from rulebook.board import Notice, Offer
from rulebook.controls import Control, Group, Panel, Widget, hidden
from rulebook.limits import ShortText
from rulebook.lines import say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.risus.harm import _met, wound
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.risus.upkeep import upkeep
from rulebook.table import AnyTable
from rulebook.viewer import Viewer

MOST_NOTICES = 2  # the rest wait their turn, so that the form stays in view


class Trouble(StrEnum):
    NONE = "none"
    DAMAGE = "damage"
    SETBACK = "setback"
    COMPLICATION = "complication"


class Mishap(Action, kw_only=True, frozen=True):
    """Settles a character's latest Dramatic Failure."""

    KIND: ClassVar[str] = "mishap"
    TOPIC: ClassVar[str] = "other"

    who: ShortText = ""
    trouble: Trouble = Trouble.NONE
    cliche: ShortText = ""  # where damage falls
    note: ShortText = ""

    def resolve(self, play: AnyPlay) -> None:
        with upkeep(play) as scene:
            sheet = scene.table.sheet(self.who)
            if not sheet.mishaps:
                raise Refusal("That Dramatic Failure is settled already.")
            if self.trouble is Trouble.DAMAGE:
                spot = next((spot for spot in _soft_spots(scene, sheet) if self.cliche in ("", spot.key)), None)
                if spot is None:
                    raise Refusal("Drama Die: this Dramatic Failure can’t deal that damage.")
                play.story.tell("The Dramatic Failure costs {} a die.", sheet)
                taken = _met(play, scene, sheet, 1)
                wound(play, scene, sheet, spot, 0 if taken.instead else taken.dice)
            elif self.trouble is Trouble.SETBACK:
                sheet.setbacks = min(sheet.setbacks + 1, limits.NUMBER)
                play.story.tell("{} will roll a die fewer in the next exchange.", sheet)
            elif self.trouble is Trouble.COMPLICATION:
                self._complicate(play, sheet)
            else:
                play.story.tell("{} gets away with a Dramatic Failure.", sheet)
            sheet.mishaps.pop()

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        label = f"What goes wrong for {table.sheet(self.who).name}"
        box = Control(Widget.TEXT, "note", label, self.note, placeholder="Dropped the lantern", focus=True)
        controls = (box, hidden("who", self.who), hidden("trouble", self.trouble.value))
        return Panel("A complication", groups=(Group(controls),), submit="Note it on the sheet")

    def _complicate(self, play: AnyPlay, sheet: RisusSheet) -> None:
        note = " ".join(self.note.split())
        if not note:
            raise Refusal("Say what the complication is.", "note")
        if len(sheet.complications) >= limits.SHEET_ROWS:
            raise Refusal(f"A sheet holds at most {limits.SHEET_ROWS} complications.", "note")
        sheet.complications.append(note)
        play.story.tell("A complication for {}: {}", sheet, note)


class Forget(Action, kw_only=True, frozen=True):
    """Clears a complication, or an easing that can no longer help."""

    KIND: ClassVar[str] = "forget"
    TOPIC: ClassVar[str] = "correction"

    who: ShortText = ""
    note: ShortText = ""

    def resolve(self, play: AnyPlay) -> None:
        sheet = play.table.sheet(self.who)
        notes = sheet.complications if self.note in sheet.complications else sheet.easings
        if self.note not in notes:
            raise Refusal("That is no longer on the sheet.")
        notes.remove(self.note)
        play.story.tell("{} no longer has “{}”.", sheet, self.note)


def mishap_notices(scene: Scene) -> Iterator[Notice]:
    sheets = [sheet for key in scene.standing() if (sheet := scene.table.sheets[key]).mishaps]
    for sheet in sheets[:MOST_NOTICES]:
        who = sheet.key
        offers = (
            *(
                Offer(f"A die of {spot.name}", Mishap(who=who, trouble=Trouble.DAMAGE, cliche=spot.key), at_once=True)
                for spot in _soft_spots(scene, sheet)
            ),
            Offer("−1 die later", Mishap(who=who, trouble=Trouble.SETBACK), at_once=True),
            Offer("Complication", Mishap(who=who, trouble=Trouble.COMPLICATION)),
            Offer("Let it pass", Mishap(who=who), at_once=True),
        )
        times = f" ×{len(sheet.mishaps)}" if len(sheet.mishaps) > 1 else ""
        yield Notice(say("Dramatic Failure: {}{}", sheet, times), offers)


def _soft_spots(scene: Scene, sheet: RisusSheet) -> list[Cliche]:
    """Where the latest failure's die of damage may fall: nowhere, if it came in combat."""
    rolled = sheet.mishaps[-1]
    if not rolled:
        return []
    spots = next((spots for rule in scene.rules if (spots := rule.soft_spots(scene, sheet))), None)
    return [spot for spot in spots or [c for c in scene.cliches(sheet) if c.key == rolled] if spot.current]
