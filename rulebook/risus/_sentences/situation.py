"""What the words of a sentence mean at a Risus table."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import structs

from rulebook._worded import Revision
from rulebook.lines import Figure, say
from rulebook.risus._sentences import harming
from rulebook.risus._sentences.language import LANGUAGE
from rulebook.risus._sentences.tally import Fall, showing
from rulebook.risus._sentences.words import Shows
from rulebook.risus.harm import hurt, restore, wound
from rulebook.risus.house_rules.pumps import pump_cost
from rulebook.risus.rolls.judging import prevailing
from rulebook.risus.rolls.plan import NO_CLICHE, NOBODY, Effort, Kind, Plan, Terms
from rulebook.risus.rolls.roll import Roller
from rulebook.risus.rolls.rolling import roll_dice
from rulebook.risus.rolls.staging import stage
from rulebook.risus.scene import TEMPORARY, Scene
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.rules import Rules
from rulebook.sentences._holding import Wording
from rulebook.sentences._situation import Situation, plays_sentences
from rulebook.sentences._timekeeping import is_held_down
from rulebook.sentences._tree import Who
from rulebook.table import AnyTable, Status

if TYPE_CHECKING:
    from rulebook.risus._sentences.rolling import RollRules

_NO_DICE = Fall(showing(()))


@lru_cache(maxsize=64)
def wording_of(on: tuple[str, ...], revision: Revision | None) -> Wording:
    return Wording(LANGUAGE, Rules(on, revision=revision))


class RisusSituation(Situation):
    rules: RollRules | None = None  # of the roll that it is in, if any
    roller: Roller | None = None  # whose dice are meant: yours, or those of "that ally" or "that enemy"
    harm_in_hand: int | None = None

    def __init__(self, scene: Scene, wording: Wording, you: str) -> None:
        super().__init__(scene.table, wording, you)
        self.scene = scene

    @property
    def sheet(self) -> RisusSheet:
        """The GM's bare dice have only a stand-in."""
        return self.roller.sheet if self.roller and not self.you else self.scene.table.sheets[self.you]

    @property
    def round(self) -> int:
        fight = self.scene.fight
        if not fight or fight.status not in (Status.RUNNING, Status.PAUSED):
            return 0
        return self.rules.round if self.rules else fight.round

    def of(self, you: str, table: AnyTable | None = None) -> RisusSituation:
        return RisusSituation(self.scene if table is None else Scene(table), self.wording, you)

    def is_down(self, key: str) -> bool:
        return self.scene.is_out(key)

    def is_using(self, name: str) -> bool:
        return self.roller is not None and self.roller.cliche.name.casefold() == name.casefold()

    def has_in_use(self, part: str) -> bool:
        cliche = self._rolled(self.you) or self.scene.in_use(self.sheet)
        return cliche is not None and cliche.key == part

    def group(self, who: Who) -> list[str]:
        if who is Who.TEAM:
            return self.scene.team(self.you)
        return [key for key in self.allies() if self.scene.table.sheets[key].grunts]

    # The roll

    @property
    def fall(self) -> Fall:
        return self.rules.fall_of(self.roller) if self.rules and self.roller else _NO_DICE

    def shows(self, test: Shows) -> bool:
        """As `fall.shows`, without judging the whole roll."""
        return showing(self.roller.shown if self.roller and self.rules and self.rules.is_thrown else ())(test)

    @property
    def damage(self) -> int:
        return self.harm_in_hand if self.harm_in_hand is not None else self.rules.damage if self.rules else 0

    def pool_size(self, who: Who) -> int:
        if not (self.rules and self.roller) or (self.is_check and who is not Who.YOU):
            return 0
        return self.rules.pool_before(self.roller if who is Who.YOU else self.rules.opposite(self.roller))

    def _rolled(self, key: str) -> Cliche | None:
        roller = self.rules and self.rules.roller(key)
        return roller.cliche if roller else None

    # Costs

    def dice_to_spend(self, name: str) -> list[tuple[str, tuple[str, int]]]:
        """Of the cliché named, or else the one rolled, or else any, the last used first. A pump is paid for first."""
        scene, sheet, rolled = self.scene, self.sheet, self._rolled(self.you)
        cliches = scene.cliches(sheet) + scene.temporary(sheet)
        if name:
            cliches = [cliche for cliche in cliches if cliche.name.casefold() == name.casefold()][:1]
        elif rolled:
            cliches = [cliche for cliche in cliches if cliche.key == rolled.key]
        else:
            in_use = scene.in_use(sheet)
            cliches = sorted((c for c in cliches if c.current), key=lambda c: not (in_use and c.key == in_use.key))
        return [(c.key, (c.name, scene.dice(sheet, c, self.kind) - self._owed_for_pump(c))) for c in cliches]

    def spend_dice(self, key: str, dice: int) -> None:
        cliche = self.sheet.cliche(key) or next(c for c in self.scene.temporary(self.sheet) if key == TEMPORARY)
        rolled = self._rolled(self.you)
        wound(
            self.play,
            self.scene,
            self.sheet,
            rolled if rolled and rolled.key == key else cliche,
            dice,
            self.why,
            self.kind,
        )
        self.note_spent("Dice spent on rules", dice)

    @property
    def lucky_shots_left(self) -> int:
        roller = self.rules and not self.rules.is_thrown and self.rules.roller(self.you)
        return self.sheet.lucky_shots - (roller.effort.lucky if roller else 0)

    def spend_lucky_shots(self, count: int) -> None:
        before, self.sheet.lucky_shots = self.sheet.lucky_shots, self.sheet.lucky_shots - count
        self.explain(self.you, f"Lucky Shots {before} → {before - count}")
        self.note_spent("Lucky Shots", count)

    def _owed_for_pump(self, cliche: Cliche) -> int:
        roller = self.rules and not self.rules.has_paid and self.rules.roller(self.you)
        if not (roller and roller.cliche.key == cliche.key):
            return 0
        return pump_cost(roller.effort.pump, self.scene.double_pumps(roller.sheet, cliche))

    @property
    def kind(self) -> Kind:
        return self.rules.roll.kind if self.rules else Kind.COMBAT

    @property
    def why(self) -> Figure | str:
        name = self.held.name(self.sheet)
        return name if isinstance(name, Figure) else self.held.rule.name

    # Events

    def hurt(self, key: str, dice: int) -> None:
        roller = self.rules and self.rules.roller(key)
        harming.hurt_apart(self, self.of(key), dice, self.rules.roll if self.rules and roller else None)

    def ailments(self, key: str) -> bool:
        return bool(hurt(self.scene, self.scene.table.sheets[key]) or (key == self.you and self.damage))

    def heal(self, key: str, dice: int) -> None:
        """What has run out comes first, then a counter that takes damage, then the cliché in use."""
        sheet, stays_down = self.scene.table.sheets[key], is_held_down(self.of(key))
        in_use = self._rolled(key) or self.scene.in_use(sheet)
        wounds = hurt(self.scene, sheet)
        wounds.sort(
            key=lambda c: (
                (c.key == harming.STANDING) == stays_down,
                c.current > 0,
                not harming.is_counter(c),
                not (in_use and c.key == in_use.key),
            )
        )
        for cliche in wounds:
            dice -= restore(self.play, self.scene, sheet, cliche, dice, self.why)

    def knock_down(self, key: str) -> None:
        if (sheet := self.scene.table.sheets[key]).standing:
            sheet.standing = 0
            self.firing.struck_by.setdefault(key, "" if key == self.you else self.you)
            self.explain(key, "goes down")

    def stand_up(self, key: str) -> None:
        self.scene.table.sheets[key].standing = 1

    def make_check(self, key: str, skill: str, target: int) -> bool:
        """Without such a cliché it is the two dice that the GM usually allows."""
        sheet = self.scene.table.sheets[key]
        named = [
            c for c in self.scene.cliches(sheet) + self.scene.reserves(sheet) if c.name.casefold() == skill.casefold()
        ]
        effort = Effort(cliche=named[0].key if named and named[0].current else NO_CLICHE)
        effort = structs.replace(effort, dice=0) if named and not named[0].current else effort
        plan = Plan(Kind.CHECK, key, NOBODY, {key: effort}, Terms(target=target, method=self._method))
        with self.play._apart(f"{self.label} {key} {skill} "):
            roll, trials = stage(self.scene, plan), len(self.play.story.trials)
            details, told = self.play.story.details, len(self.play.story.details)
            roll_dice(self.play, roll)
            details[told:] = [structs.replace(each, about=each.about or (key,)) for each in details[told:]]
        if self.is_hidden(key):
            del self.play.story.trials[trials:]
        passed = prevailing(roll) is not None
        self.announce(key, "{} {} a check{}.", "passes" if passed else "fails", Figure(f" with {skill}", (key,)))
        self.play.story.explain(say("{} makes a check ({})", sheet, self.why), [sheet])
        return passed

    @property
    def _method(self) -> str:
        return "penalty" if "matching" in self.scene.table.rules.on else ""


@plays_sentences
def _situation(sheet: RisusSheet, table: AnyTable) -> RisusSituation:
    return RisusSituation(Scene(table), wording_of(table.rules.on, table.rules.revision), sheet.key)
