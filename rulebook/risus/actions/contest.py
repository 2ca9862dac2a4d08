"""A single-action conflict: two or more sides roll once."""

from typing import ClassVar, Self

from msgspec import structs

from rulebook.action import Action
from rulebook.controls import Choice, Control, Group, Widget
from rulebook.limits import ShortText
from rulebook.lines import Line, listed, say
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.risus.actions.opposed import Opposed
from rulebook.risus.actions.roll_action import AS_ACTOR, playable, who_control
from rulebook.risus.pages.roll_form import RollForm
from rulebook.risus.rolls.judging import deciding, judge, prevailing, unbeaten
from rulebook.risus.rolls.plan import NOBODY, Effort, Kind, Plan
from rulebook.risus.rolls.roll import Roll, Side
from rulebook.risus.rolls.rolling import roll_dice, subject
from rulebook.risus.rolls.staging import usual_effort
from rulebook.risus.scene import Scene
from rulebook.risus.upkeep import upkeep
from rulebook.table import AnyTable
from rulebook.viewer import Viewer

MOST_SIDES = 12


class Contest(Opposed, kw_only=True, frozen=True):
    """With no opponent, the GM rolls so many dice against the actor."""

    KIND: ClassVar[str] = "contest"
    ROLL: ClassVar[Kind] = Kind.CONTEST
    TITLE: ClassVar[str] = "Single-action conflict"
    _TAKES_GUESTS: ClassVar[bool] = True

    rivals: tuple[ShortText, ...] = ()  # one character of each further side

    @property
    def plan(self) -> Plan:
        return structs.replace(super().plan, rivals=self.rivals)

    def _guests(self) -> tuple[str, ...]:
        return (self.actor, self.opponent, *self.rivals[:MOST_SIDES])

    def resolve(self, play: AnyPlay) -> None:
        with upkeep(play) as scene:
            roll = self.defended(play, scene)
            roll_dice(play, roll)
            _tell(play, roll)

    def staged(self, scene: Scene) -> Roll:
        if len(self.rivals) + 2 > MOST_SIDES:
            raise Refusal(f"A single-action conflict has at most {MOST_SIDES} sides.", "rivals")
        if self.rivals != self._legal_rivals(scene):
            raise Refusal("Each side rolls only once, and must be here to do it.", "rivals")
        return super().staged(scene)

    def cast(self, scene: Scene, viewer: Viewer) -> Self:
        keys = playable(scene, viewer)
        actor = self.actor if self.actor in keys else next(iter(keys), "")
        if not actor:
            return type(self)()
        others = _outside(scene, actor) if viewer.gm else scene.opponents(actor)
        opponent = self.opponent if self.opponent in others else "" if viewer.gm else next(iter(others), "")
        draft = structs.replace(self, actor=actor, opponent=opponent)
        if not opponent and NOBODY not in self.efforts:
            evenly_matched: Effort = structs.replace(usual_effort(scene, NOBODY, self.ROLL), dice=3)
            draft = structs.replace(draft, efforts=self.efforts | {NOBODY: evenly_matched})
        rivals = draft._legal_rivals(scene)[: MOST_SIDES - 2]
        return structs.replace(draft, ask=self.ask and draft.can_ask(viewer), rivals=rivals)

    def players_choices(self, scene: Scene, viewer: Viewer) -> Self:
        return structs.replace(super().players_choices(scene, viewer), rivals=())

    def picked(self, table: AnyTable, pick: str, viewer: Viewer) -> Action | None:
        scene, (key, _, cliche) = Scene(table), pick.partition("/")
        if cliche not in ("", AS_ACTOR) and any(key in scene.team(rival) for rival in self.rivals):
            return self.using(scene, key, cliche)
        return super().picked(table, pick, viewer)

    def choosers(self, form: RollForm) -> list[Group]:
        scene, roll = form.scene, form.roll
        if not form.viewer.gm:
            return [self.target_buttons(form)]
        ours = who_control(scene, "actor", "Who", self.actor, scene.present)
        theirs = [self._against(form)]
        if self.opponent:
            theirs.append(form.cliche_control(roll.roller(self.opponent), Widget.SELECT, "Their cliché"))
        cliche = form.cliche_control(roll.roller(self.actor), Widget.SELECT)
        return [Group(tuple(theirs)), Group((ours, cliche), more=True), *self._rival_groups(form)]

    def _against(self, form: RollForm) -> Control:
        """The bestiary keeps its order, whichever of it is at the table."""
        bestiary = dict(form.viewer._bestiary)
        here = [key for key in _outside(form.scene, self.actor) if key not in bestiary]
        control = who_control(form.scene, "opponent", "Against", self.opponent, here, "So many dice")
        others = (Choice(key, name) for key, name in bestiary.items() if key != self.actor)
        return structs.replace(control, choices=(*control.choices, *others))

    def _rival_groups(self, form: RollForm) -> list[Group]:
        scene, sheets = form.scene, form.scene.table.sheets
        free = [key for key in _outside(scene, self.actor, self.opponent) if scene.team(key)[0] == key]
        if not free:
            return []
        choices = tuple(Choice(key, sheets[key].name) for key in free)
        chips = Control(Widget.CHIPS, "rivals", "More sides", self.rivals, choices)
        cliches = (form.cliche_control(form.roll.roller(key), Widget.SELECT, sheets[key].name) for key in self.rivals)
        return [Group((chips, *cliches), more=True)]

    def _legal_rivals(self, scene: Scene) -> tuple[str, ...]:
        """A team is named by its leader."""
        free = _outside(scene, self.actor, self.opponent)
        return tuple(key for key in dict.fromkeys(self.rivals) if key in free and scene.team(key)[0] == key)


def _outside(scene: Scene, *sides: str) -> list[str]:
    """Everyone present who doesn't roll with any of these."""
    taken = {member for key in sides for member in scene.team(key)}
    return [key for key in scene.present if key not in taken]


def _name(side: Side) -> Line:
    return side.name if side.leader.sheet.key else say("the opposition")


def _tell(play: AnyPlay, roll: Roll) -> None:
    first, winner = roll.sides[0], prevailing(roll)
    if winner is None:
        level = unbeaten(roll)
        verb = "tie for first place" if roll.is_crowded else "tie"
        if judge(deciding(roll))[0].both_lose:
            level, verb = roll.sides, "all lose" if roll.is_crowded else "both lose"
        # Only the opposition has a name that can't start a sentence.
        ordered = sorted(level, key=lambda side: not side.leader.sheet.key)
        play.story.tell("{} {}.", listed(*map(_name, ordered)), verb)
    elif winner is first or (roll.is_crowded and winner.leader.sheet.key):
        losers = (_name(side) for side in roll.sides if side is not winner)
        play.story.tell("{} wins against {}.", subject(roll, winner), listed(*losers))
    elif roll.is_crowded:
        play.story.tell("{} lose to the opposition.", listed(*(s.name for s in roll.sides if s is not winner)))
    else:
        play.story.tell("{} loses to {}.", subject(roll, first), _name(winner))
