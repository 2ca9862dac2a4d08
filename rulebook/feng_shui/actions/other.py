"""Whatever else takes shots or Fortune: a schtick, a wait or an interrupt."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Control, Panel, Widget, hidden
from rulebook.feng_shui import settings, shots
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui.actions.deed import Deed, nobody
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.rolls.checks import spend_fortune
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, able, verb
from rulebook.lines import Figure, say
from rulebook.refusal import Refusal
from rulebook.sentences._talents import plays_itself
from rulebook.viewer import Viewer


class Other(Deed, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "other"
    TOPIC: ClassVar[str] = "other"

    what: limits.ShortText = ""
    interrupt: bool = False
    spend: limits.Count = 0  # Fortune

    def resolve(self, play: FengShuiPlay) -> None:
        play.table.running_fight()
        sheet = able(play.table, self.who)
        play.involve(sheet)
        if not self.interrupt:
            self.begin(play)
        spend_fortune(play, sheet, self.spend, "spend")
        what = f": {self.what.strip().rstrip('.')}" if self.what.strip() else ""
        play.story.tell("{} {}{}.", sheet, verb(sheet, "interrupts" if self.interrupt else "acts"), what)
        if self.spend:
            play.story.explain(say("{} {} spent", self.spend, sheet.fortune_name.value), [sheet])
        self.finish(play, self._charged(play, settings.ACTION_SHOTS.of(play.table.rules)), self.interrupt)

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        who = self.actor(table, viewer) if table.fight else ""
        return replace(self, who=who, spend=min(self.spend, table.sheets[who].fortune)) if who else Other()

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        if not self.who:
            return nobody("Other", table)
        sheet = table.sheets[self.who]
        what = Control(Widget.TEXT, "what", "What", self.what, placeholder="Takes cover, waits, kicks the door in…")
        spend = forms.number("spend", f"{sheet.fortune_name} spent", self.spend) if sheet.fortune else None
        groups = (
            *forms.group(hidden("who", self.who), what, forms.toggle("interrupt", "Interrupt", self.interrupt)),
            *forms.group(self.shot_control(table, settings.ACTION_SHOTS.of(table.rules))),
            *forms.group(spend, self.exact_control(table), more=True),
        )
        panel = Panel(
            "Other",
            (say("{} {} shots with no roll", sheet, verb(sheet, "spends")),),
            groups,
            warnings=() if self.interrupt else self.warnings(table, viewer),
            submit="Spend the shots",
            blocked="" if self.interrupt else self.not_yet(table, viewer),
        )
        return self._with_rules(panel, table, viewer)

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.who)
        if not self.interrupt:
            self.on_own_shot(table, viewer)
        return replace(self, uses=self._players_uses(table))


class UseSchtick(Deed, kw_only=True, frozen=True):
    """Pays the costs of a schtick that has no rule. On someone else's shot it is an interrupt."""

    KIND: ClassVar[str] = "schtick"
    TOPIC: ClassVar[str] = "other"

    schtick: str = ""

    def resolve(self, play: FengShuiPlay) -> None:
        table = play.table
        sheet = able(table, self.who)
        schtick = next((found for found in sheet.schticks if found.key == self.schtick), None)
        if schtick is None:
            raise Refusal(say("{} has no such schtick.", sheet))
        if plays_itself(LANGUAGE, table.rules, schtick):
            raise Refusal("That schtick is played by its rule, which takes its cost. Nothing was spent.")
        play.involve(sheet)
        cost = self.cost(schtick.shots or 0)
        interrupt = self.who not in (shots.next_actor(table), shots.next_seen_actor(table))
        if cost and not interrupt:
            self.begin(play)
        spend_fortune(play, sheet, schtick.fortune or 0)
        play.story.tell("{} {} {}.", sheet, verb(sheet, "uses"), Figure(schtick.name, (self.who,), "a schtick"))
        if schtick.fortune:
            play.story.explain(say("{} {} spent", schtick.fortune, sheet.fortune_name.value), [sheet])
        self.finish(play, cost, interrupt)

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.who)
        return type(self)(who=self.who, schtick=self.schtick)
