"""What every action taken by one character has in common: a turn, a cost in shots, and who may take it."""

from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Control, Panel, Widget
from rulebook.feng_shui import shots, values, weapons
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._circumstances import Circumstances, RollKind, Uses
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import choices
from rulebook.feng_shui._sentences.number_words import Number
from rulebook.feng_shui._sentences.rolling import must_be_on_offer
from rulebook.feng_shui.house_rules import variant
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.sheet import Load
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, is_running, standing
from rulebook.feng_shui.values import Sum, either
from rulebook.lines import percent, plain, say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer


class Deed(Action, kw_only=True, frozen=True):
    who: str = ""
    shots: limits.Count | None = None  # None is the usual cost
    exact_shots: limits.Count | None = None  # a cost that no button offers
    uses: Uses | None = None  # only at a table with worded rules

    def turn_taker(self) -> str:
        return self.who

    def _carries_on(self, table: FengShuiTable) -> str:
        fighter = table.fighters.get(self.who)
        return "attack" if fighter and fighter.declared else ""

    def aimed_at(self) -> tuple[str, ...]:
        return ()

    def _concerned(self, table: FengShuiTable) -> list[str]:
        """Everyone whose numbers go into it."""
        return road.with_drivers(table, self.who, *self.aimed_at())

    def rescued(self, key: str) -> Self | None:
        """This action with Fortune spent on the roll that `key` failed."""
        return None

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        spot, key, _ = Pick.read(pick)
        mine = key in table.present() and viewer.plays(key)
        return type(self)(who=key) if mine and spot in (Spot.TOKEN, Spot.CARD) else None

    def cost(self, usual: int) -> int:
        return either(self.exact_shots, self.shots, usual)

    def _own_roll(self, table: FengShuiTable) -> Circumstances:
        """This action, as the worded rules of whoever takes it see it."""
        return values._ruled(table, self.who, Circumstances(RollKind.OTHER_ACTION, uses=self.uses or Uses()))

    def _facing(self, table: FengShuiTable, roll: Circumstances) -> Circumstances:
        """This roll with its worded rules, to which a vehicle's driver stands in for it."""
        if table.rules.revision and roll.is_at_vehicles:
            drivers = {each.key: road.answers_for(table, each.key) for each in roll.opponents}
            dodgers, asked = (
                tuple(drivers[k].key for k in keys if k in drivers) for keys in (roll.dodgers, roll.asked)
            )
            roll = replace(roll, opponents=tuple(drivers.values()), dodgers=dodgers, asked=asked)
        return values._ruled(table, self.who, roll)

    def _usual_cost(self, table: FengShuiTable, usual: int) -> int:
        """Under worded rules. What costs nothing stays free."""
        if not (usual and table.rules.revision and self.who in table.sheets):
            return usual
        return int(self._own_roll(table).rules.number(Number.SHOT_COST, Sum("", usual)).total)

    def _charged(self, play: FengShuiPlay, usual: int, played: Circumstances | None = None) -> int:
        """`played` is this action's roll, if it has one. A cost that was picked on the form is final."""
        if not (usual and play.table.rules.revision and shots.is_counting(play.table)):
            return self.cost(usual)
        if played is None:
            must_be_on_offer([roll := self._own_roll(play.table)])
        cost: Sum = (played.rules if played else roll.rules.begun(play)).number(
            Number.SHOT_COST, Sum("Shot cost", usual)
        )
        if cost.terms and self.shots is None and self.exact_shots is None:
            play.story.explain(f"{cost} = {cost.total}", [play.table.sheets[self.who]])
        return self.cost(cost.total)

    def _with_rules(
        self, panel: Panel, table: FengShuiTable, viewer: Viewer, note: Callable[[Self], str] = lambda _: ""
    ) -> Panel:
        """With its boxes and offers. `note` gives the odds of a draft like this one."""
        if not (table.rules.revision and self.who in table.sheets):
            return panel
        rolls = [self._own_roll(table)]
        return choices.with_rules(panel, rolls, viewer, lambda uses: note(replace(self, uses=uses)))

    def _players_uses(self, table: FengShuiTable) -> Uses | None:
        return choices.as_player(self.uses, self.who) if table.rules.revision else None

    def actor(self, table: FengShuiTable, viewer: Viewer) -> str:
        """Who is acting, or else whoever would be expected to."""
        if self.who and viewer.plays(self.who) and self.who in standing(table):
            return self.who
        return next(filter(viewer.plays, shots.in_order(table) if table.fight else standing(table)), "")

    def shot_control(self, table: FengShuiTable, usual: int) -> Control | None:
        return (
            variant(table.rules).shot_control(self.shots, self._usual_cost(table, usual)) if is_running(table) else None
        )

    def exact_control(self, table: FengShuiTable) -> Control | None:
        usual = self.shot_control(table, 0)
        if usual is None or (usual.widget is Widget.NUMBER and self.exact_shots is None):
            return None
        return forms.number("exact_shots", "Exact shots", self.exact_shots)

    def begin(self, play: FengShuiPlay) -> None:
        """Make the Reload check that is due at this character's first action."""
        if not shots.is_counting(play.table):
            return
        sheet = play.table.sheets[self.who]
        if gun := variant(play.table.rules).check_due(play.table, sheet):
            weapons.reload_check(play, sheet, gun, Load.EMPTY)
            referee(play).follow()  # a rule may load it again in time
        play.table.fighters[self.who].reload_due = ""

    def finish(self, play: FengShuiPlay, cost: int, interrupt: bool = False) -> None:
        if is_running(play.table):
            shots.pay(play, play.table.sheets[self.who], cost, interrupt)
            play.table.fighters[self.who].turns += 1
            if cost and not interrupt:
                play.table.fighters[self.who].declared = ""
            shots.move_on(play)

    def not_yet(self, table: FengShuiTable, viewer: Viewer) -> str:
        """Why a player must wait."""
        if viewer.gm or not is_running(table) or not table.running_fight().keeps_order:
            return ""
        actor = shots.next_seen_actor(table)
        return "" if actor == self.who else "It isn't your shot yet." if actor else "Wait for the next sequence."

    def on_own_shot(self, table: FengShuiTable, viewer: Viewer) -> None:
        viewer.must_play(table, self.who)
        if reason := self.not_yet(table, viewer):
            raise Refusal(reason)

    def warnings(self, table: FengShuiTable, viewer: Viewer) -> tuple[str, ...]:
        if not shots.is_counting(table):
            return ()
        sheet, found = table.sheets[self.who], []
        if gun := variant(table.rules).check_due(table, sheet):
            fails = weapons._chance_of_stopping(table, sheet, gun) if viewer.sees_odds(self.who) else None
            risk = "" if fails is None else f": {percent(fails)} that it is empty"
            found.append(f"A Reload check for the {gun.name} comes first{risk}.")
        actor = shots.next_actor(table)
        if viewer.gm and table.running_fight().keeps_order and actor and actor != self.who:
            found.append(plain(say("Out of turn: {} is next.", table.sheets[actor])))
        return tuple(found)


def nobody(title: str, table: FengShuiTable | None = None) -> Panel:
    """An action that needs a fight passes its table, since a player's half-made form outlasts a pause."""
    lacks_fight = table is not None and table.fight is None
    return Panel(title, blocked="That can only be done in a fight." if lacks_fight else "Nobody is able to act.")
