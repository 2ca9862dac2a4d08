"""The stages of a roll, and the moments of a fight."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from msgspec import Struct

from rulebook.controls import Widget
from rulebook.distribution import Distribution
from rulebook.lines import Line
from rulebook.play import AnyPlay
from rulebook.risus.rolls.plan import Effort
from rulebook.risus.rolls.roll import Roll, Roller, Side, Verdict
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.viewer import Viewer

if TYPE_CHECKING:
    from rulebook.risus.rolls.scoring import Scoring
    from rulebook.risus.scene import Scene


class Option(Struct, frozen=True):
    """A control for a field of Effort or Terms. The form drops the choices that are refused, and adds odds."""

    field: str
    label: str
    widget: Widget
    choices: tuple[tuple[str | int, str], ...] = ()  # (value, label)
    more: bool = False
    warning: str = ""
    help: str = ""  # for a toggle or a row of buttons; elsewhere it would break the line
    first_in_one_click: bool = False  # a select of dice that is a single chip until one is chosen
    always_in_view: bool = False  # even for a foe or a helper, whose other options are under "More"


class Taken(NamedTuple):
    dice: int
    instead: str = ""  # the counter that has taken them already, in place of a cliché


class RollHooks:
    fields: ClassVar[tuple[str, ...]] = ()  # of Effort or Terms: refused while the rule is off
    gm_fields: ClassVar[tuple[str, ...]] = ()  # those among them that a player can't set
    scoring: ClassVar[Scoring | None] = None  # in place of totals; its switch must exclude any other's

    # Before the dice

    def usual(self, scene: Scene, sheet: RisusSheet, so_far: Effort) -> Effort:
        """The effort that a form starts with, once the cliché is known."""
        return so_far

    def options(self, roll: Roll, roller: Roller) -> Iterable[Option]:
        return ()

    def term_options(self, roll: Roll) -> Iterable[Option]:
        return ()

    def check(self, roll: Roll, roller: Roller) -> None:
        """Raise a Refusal, with the field of Effort, for a choice that this rule forbids."""

    def check_terms(self, roll: Roll) -> None:
        """The same for Terms."""

    def shape(self, roll: Roll, roller: Roller) -> None:
        """Change `roller.pool`."""

    def shape_all(self, roll: Roll) -> None:
        """Once every pool is shaped, for a rule that reaches from one roller to another."""

    def remarks(self, roll: Roll, viewer: Viewer) -> Iterable[Line]:
        """Beside the odds."""
        return ()

    def get_ready(self, play: AnyPlay, roll: Roll) -> None:
        """Before anything on the table has changed. It may ask questions, and change the pools."""

    def draw_pools(self, play: AnyPlay, roll: Roll) -> None:
        """Once the odds are taken: whatever chance decides about the pools."""

    def needs_faces(self, roll: Roll, roller: Roller) -> bool:
        """Whether a typed total won't do."""
        return False

    def pay(self, play: AnyPlay, roll: Roll, roller: Roller) -> None:
        """Spend what was chosen."""

    # After the dice

    def read_dice(self, play: AnyPlay, roll: Roll) -> None:
        """Changes to the faces that nobody chooses. The odds must count them."""

    def reroll(self, play: AnyPlay, roll: Roll) -> None: ...

    def rerolled(self, play: AnyPlay, roll: Roll, roller: Roller, positions: list[int]) -> None:
        """After another rule has changed these faces."""

    def break_tie(self, roll: Roll) -> tuple[int, str] | None:
        """The lead, as in a Verdict, and why. It may not read the faces, since the odds use it too."""
        return None

    def reward(self, play: AnyPlay, roll: Roll, winner: Side | None) -> None:
        """`winner` has won, or passed the check."""

    def afterwards(self, play: AnyPlay, roll: Roll, roller: Roller) -> None:
        """Costs that fall win or lose."""

    def damage(self, winner: Side, loser: Side, verdict: Verdict, so_far: int) -> int:
        """How many dice the loser loses. The odds use it too, and of the sides it may read only efforts."""
        return so_far

    def dealt(self, play: AnyPlay, roll: Roll, loser: Side, so_far: int) -> int:
        """Like `damage`, for a rule that throws dice or asks. It is called for both sides."""
        return so_far

    def damage_odds(self, roll: Roll, side: Side) -> Distribution[int] | None:
        """Of what this side deals by winning, if `dealt` or `taken` changes it. Raises TooManyDice."""
        return None

    def taken(self, play: AnyPlay, scene: Scene, sheet: RisusSheet, dice: int, roll: Roll | None) -> Taken:
        """What is left of harm once its victim's own rules have met it."""
        return Taken(dice)

    def at_stake(self, roll: Roll, roller: Roller, so_far: list[Cliche]) -> list[Cliche]:
        """The clichés on which this roller's damage would fall."""
        return so_far

    def land(self, play: AnyPlay, roll: Roll, victim: Roller, dice: int) -> bool:
        """Deal the damage somewhere other than on the cliché rolled, and say whether it was."""
        return False

    def flourish(self, roller: Roller) -> Line:
        """A verb for the log's sentence: "pumps +2"."""
        return ()

    # Fights and sessions

    def follow(self, play: AnyPlay, scene: Scene) -> None:
        """What an action sets off, before anyone is found to be out and the turn moves on."""

    def has_more(self, play: AnyPlay, scene: Scene) -> bool:
        """Whether that in turn has set off more to `follow`."""
        return False

    def awaits_a_session(self, scene: Scene) -> bool:
        return False

    def on_session(self, play: AnyPlay, scene: Scene) -> None: ...

    def on_start(self, play: AnyPlay, scene: Scene) -> None: ...

    def on_round(self, play: AnyPlay, scene: Scene) -> None:
        """After the action with which a round began, the first round included."""

    def on_end(self, play: AnyPlay, scene: Scene) -> None:
        """This runs while the rule is off too."""
