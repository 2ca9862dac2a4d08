"""What checks, single-action conflicts and attacks share: the draft of a roll, and its form."""

from abc import abstractmethod
from typing import ClassVar, Self

from msgspec import structs

from rulebook._allowance import STEPS_FOR_A_FORM, allowing
from rulebook.action import Action
from rulebook.controls import Choice, Control, Group, Panel, Widget, hidden
from rulebook.limits import ShortText
from rulebook.lines import counted, percent
from rulebook.refusal import Refusal
from rulebook.risus.pages.roll_form import RollForm, carried, packed
from rulebook.risus.rolls.plan import NO_CLICHE, NOBODY, Effort, Kind, Plan, Terms
from rulebook.risus.rolls.roll import Roll
from rulebook.risus.rolls.staging import players_part, settle, stage, usual_effort
from rulebook.risus.scene import Scene, StillScene
from rulebook.table import AnyTable
from rulebook.viewer import Viewer

AS_ACTOR = "!"  # in place of a cliché: someone on another side is to act, and not to be the target


def pick(key: str, cliche: str = "") -> str:
    """What a click on a card's name, or on one of its clichés, sends."""
    return f"{key}/{cliche}"


class RollAction(Action, kw_only=True, frozen=True):
    ROLL: ClassVar[Kind]
    TITLE: ClassVar[str]

    actor: ShortText = ""
    opponent: ShortText = ""
    efforts: dict[str, Effort] = {}
    terms: Terms = Terms()

    @property
    def plan(self) -> Plan:
        return Plan(self.ROLL, self.actor or NOBODY, self.opponent or NOBODY, self.efforts, self.terms)

    @abstractmethod
    def cast(self, scene: Scene, viewer: Viewer) -> Self:
        """This draft with a legal actor and opponent."""

    def choosers(self, form: RollForm) -> list[Group]:
        """Controls for who rolls what, where the cards aren't enough."""
        return []

    def term_groups(self, form: RollForm) -> list[Group]:
        return form.term_groups()

    def groups(self, form: RollForm) -> list[Group]:
        who, terms, efforts = self.choosers(form), self.term_groups(form), self.effort_groups(form)
        return who + packed(terms + efforts) if self.actor else packed(who + efforts + terms)

    def staged(self, scene: Scene) -> Roll:
        if scene.fight:
            scene.table.running_fight()
        return stage(scene, self.plan)

    def rollers(self, scene: Scene, key: str) -> list[str]:
        return [key or NOBODY] if self.ROLL is Kind.CHECK or not key else scene.team(key)

    def opposition(self, scene: Scene) -> list[str]:
        """Everyone who rolls on the other sides."""
        return [key for side in (self.opponent, *self.plan.rivals) for key in self.rollers(scene, side)]

    def settled(self, table: AnyTable, viewer: Viewer) -> Self:
        scene = StillScene._of(table)
        draft = self.cast(scene, viewer)
        draft = draft if viewer.gm else draft.players_choices(scene, viewer)
        keys = draft.rollers(scene, draft.actor)
        if self.ROLL is not Kind.CHECK and viewer.gm:
            keys += draft.opposition(scene)
        plan = structs.replace(draft.plan, efforts={key: draft.efforts[key] for key in keys if key in draft.efforts})
        plan = settle(scene, plan)
        efforts = {key: usual_effort(scene, key, self.ROLL) for key in keys if viewer.plays(key)} | plan.efforts
        return structs.replace(draft, efforts=efforts, terms=plan.terms)

    def players_choices(self, scene: Scene, viewer: Viewer) -> Self:
        """Only the efforts of the player's own characters on the acting side, less what is the GM's to say."""
        efforts = {
            key: players_part(scene, effort, usual_effort(scene, key, self.ROLL, effort.cliche))
            for key, effort in self.efforts.items()
            if key in viewer.mine and key in self.rollers(scene, self.actor) and effort.cliche != NO_CLICHE
        }
        return structs.replace(self, efforts=efforts)

    def as_player(self, table: AnyTable, viewer: Viewer) -> Self:
        viewer.must_play(table, self.actor)
        scene = StillScene._of(table)
        chosen = self.efforts.get(self.actor) or usual_effort(scene, self.actor, self.ROLL)
        if chosen.cliche == NO_CLICHE or not scene.rollable(table.sheets[self.actor], self.ROLL):
            raise Refusal("Without a cliché, the GM says how many dice you roll.")
        return self.players_choices(scene, viewer)

    def using(self, scene: Scene, key: str, cliche: str) -> Self:
        """This draft with a character on another cliché, and so with a clean slate."""
        if not cliche or (key in self.efforts and self.efforts[key].cliche == cliche):
            return self
        return structs.replace(self, efforts=self.efforts | {key: usual_effort(scene, key, self.ROLL, cliche)})

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        try:
            roll = self.staged(StillScene._of(table))
        except Refusal as refusal:
            return Panel(self.TITLE, groups=self._with_hidden([]), blocked=self._reason(refusal, table, viewer))
        form = RollForm(roll, viewer)
        odds, dice = form.odds(), roll.sides[0].dice
        with allowing(STEPS_FOR_A_FORM):
            groups = self.groups(form)
        submit = f"Roll {counted(dice, 'die', 'dice')}" if viewer.sees_numbers(self.actor) else "Roll"
        if odds and odds.chance is not None and not viewer.gm:
            submit += f" · {percent(odds.chance)}"
        return Panel(
            self.TITLE,
            form.headline(),
            self._with_hidden(groups),
            odds,
            form.warnings(),
            submit,
            self.obstacle(roll.scene, viewer) or form.blocked(),
            rollers=tuple(roller.sheet.key for roller in roll.rollers),
            remarks=form.remarks(),
        )

    def obstacle(self, scene: Scene, viewer: Viewer) -> str:
        """Why this viewer can't send it yet."""
        try:
            if not viewer.gm:
                self.as_player(scene.table, viewer)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def effort_groups(self, form: RollForm) -> list[Group]:
        """The actor's options are in full view, a defending hero's in one line, and the rest under "More"."""
        roll, viewer = form.roll, form.viewer
        first, *others = roll.sides
        ours = [roller for roller in first.rollers if viewer.plays(roller.key)]
        groups = []
        for roller in ours:
            is_main = roller is ours[0]
            groups += form.effort_groups(roller, "" if is_main else roller.sheet.name, not is_main, not is_main)
        for roller in (roller for side in others for roller in side.rollers if viewer.gm):
            in_view = not roller.sheet.key or (roller.leads and roller.sheet.is_hero and roll.kind is Kind.COMBAT)
            title = roller.sheet.name if roller.sheet.key else "Opposition"
            groups += form.effort_groups(roller, title, compact=True, more=not in_view)
        return groups

    def _reason(self, refusal: Refusal, table: AnyTable, viewer: Viewer) -> str:
        lacks_fight = self.ROLL is Kind.COMBAT and table.fight is None
        return str(refusal) if viewer.gm or self.actor or lacks_fight else "You have nobody standing to roll for."

    def _with_hidden(self, groups: list[Group]) -> tuple[Group, ...]:
        drawn = {control.name for group in groups for control in group.controls}
        simple = (field for field in self.__struct_fields__ if field not in ("efforts", "terms", *drawn))
        kept = [hidden(field, getattr(self, field)) for field in simple if getattr(self, field)]
        kept += carried("terms", self.terms, groups)
        for key, effort in self.efforts.items():
            kept += carried(f"efforts.{key}", effort, groups)
        return (*groups, Group(tuple(kept)))


def who_control(scene: Scene, name: str, label: str, value: str, keys: list[str], nobody: str = "") -> Control:
    """A list of characters. `nobody` labels the choice of none."""
    choices = [Choice("", nobody)] if nobody else []
    choices += [Choice(key, scene.table.sheets[key].name) for key in keys]
    return Control(Widget.SELECT, name, label, value, tuple(choices))


def playable(scene: Scene, viewer: Viewer) -> list[str]:
    return [key for key in scene.present if viewer.plays(key)]
