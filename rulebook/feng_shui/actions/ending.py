"""The end of a fight: Death Checks, and putting the heroes back in order."""

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Choice, Group, Panel, hidden
from rulebook.feng_shui import shots, wounds
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui.actions.assault import opening_attack
from rulebook.feng_shui.actions.healing import is_hurt, is_untidy, rest, tidy_up
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick
from rulebook.feng_shui.sheet import FengShuiSheet, State
from rulebook.feng_shui.state import FengShuiFighter, FengShuiPlay, FengShuiTable, is_running
from rulebook.fights import End
from rulebook.lines import counted, say
from rulebook.refusal import Refusal
from rulebook.table import Presence
from rulebook.viewer import Viewer


class EndFight(End, kw_only=True, frozen=True):
    waive: tuple[str, ...] = ()  # heroes who are spared their Death Check
    modifier: limits.Signed = 0
    tidy: bool = False  # reload, unjam and pick up
    heal: tuple[str, ...] = ()
    opened: bool = False  # the form has been given its first choices

    def is_out(self, table: FengShuiTable, key: str) -> bool:
        return not table.sheets[key].is_up

    def aftermath(self, play: FengShuiPlay) -> None:
        table = play.table
        referee(play).end_fight()
        for key in table.fighters:
            shots.end_effects(play, key, lambda _: True, quietly=True)
        for sheet in _marked(table):
            if sheet.key in self.waive:
                play.story.explain(say("The GM waives the Death Check for {}.", sheet), [])
            else:
                wounds.death_check(play, sheet, self.modifier)
            if sheet.state is State.DYING and not table.fighters[sheet.key].fate:
                table.fighters[sheet.key].fate = "dying"
            sheet.marks = 0
        heroes = _heroes(table)
        if not set(self.heal) <= {sheet.key for sheet in heroes}:
            raise Refusal("Only a hero or ally from this fight can be healed.", "heal")
        # Healing that was ticked before the Death Check doesn't overrule it.
        for sheet in (sheet for sheet in heroes if sheet.key in self.heal and sheet.state is State.DYING):
            play.story.explain(say("{} is dying, and isn't healed.", sheet), [])
        rest(play, [sheet for sheet in heroes if sheet.key in self.heal and sheet.state is not State.DYING], False)
        if self.tidy:
            tidy_up(play, heroes)

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        heal = forms.among(self.heal, (sheet.key for sheet in _heroes(table)))
        return replace(self, tidy=self.tidy or not self.opened, heal=heal, opened=True)

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        return opening_attack(table, Pick.read(pick), viewer) if is_running(table) else None

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        rollers = tuple(sheet.key for sheet in _marked(table) if sheet.key not in self.waive)
        return replace(super().panel(table, viewer), rollers=rollers)

    def aftermath_groups(self, table: FengShuiTable, viewer: Viewer) -> tuple[Group, ...]:
        heroes, marked = _heroes(table), _marked(table)
        spared = (self._death_choice(table, sheet, viewer) for sheet in marked)
        hurt = (Choice(sheet.key, sheet.name, counted(sheet.wounds, "wound")) for sheet in heroes if is_hurt(sheet))
        tidy = forms.toggle("tidy", "Reload, unjam and pick up", self.tidy)
        modifier = replace(forms.modifier(self.modifier), label="Death Check modifier")
        return (
            *forms.group(forms.chips("waive", "Death Checks: click to waive", self.waive, spared)),
            *forms.group(
                hidden("opened", self.opened),
                tidy if any(map(is_untidy, heroes)) else hidden("tidy", self.tidy),
                forms.chips("heal", "Heal fully", self.heal, hurt),
            ),
            *forms.group(modifier if marked else None, more=True),
        )

    def _death_choice(self, table: FengShuiTable, sheet: FengShuiSheet, viewer: Viewer) -> Choice:
        # The fight's own effects will have ended by then.
        lasting = table.copy()
        for fighter in lasting.fighters.values():
            fighter.effects = []
        chance = forms.chance(
            viewer.sees_odds(sheet.key), lambda: wounds._death_attempt(lasting, sheet, self.modifier).chance
        )
        note = counted(sheet.marks, "mark") + f", survives {chance}" * bool(chance)
        return Choice(sheet.key, sheet.name, note)


def _heroes(table: FengShuiTable) -> list[FengShuiSheet]:
    fighters = sorted(table.fighters.values(), key=lambda fighter: fighter.position)
    sheets = (table.sheets[f.key] for f in fighters if _took_part(table, f) and f.key not in table.retired)
    return [sheet for sheet in sheets if (sheet.is_hero or sheet.kind.is_heroic) and not sheet.is_vehicle]


def _took_part(table: FengShuiTable, fighter: FengShuiFighter) -> bool:
    """Neither running away nor the reserve gets anyone out of a Death Check. An ally yet to arrive makes none."""
    if fighter.presence in (Presence.IN, Presence.LEFT) or fighter.sequence:
        return True
    return fighter.presence is Presence.WAITING and table.sheets[fighter.key].is_hero


def _marked(table: FengShuiTable) -> list[FengShuiSheet]:
    return [sheet for sheet in _heroes(table) if sheet.marks]
