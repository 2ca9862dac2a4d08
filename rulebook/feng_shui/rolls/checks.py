"""A check: value + swerve against a difficulty, with Fortune before or after."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from msgspec import structs

from rulebook.dice import Pool, Thrown
from rulebook.feng_shui import odds, settings
from rulebook.feng_shui._circumstances import NO_ROLL, Circumstances
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui._sentences.forecast import check_chance
from rulebook.feng_shui.rolls.swerve import Swerve, SwerveThrow, dice_of
from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.feng_shui.state import FengShuiPlay
from rulebook.feng_shui.values import Sum, number
from rulebook.lines import Line, say
from rulebook.refusal import Refusal
from rulebook.story import Cluster, Mark, Roll, Spent, Story, Trial

_SPECTACULAR = "Boxcars: it is spectacular!"
_AWFUL, _AWFUL_BOXCARS = "A Way-Awful Failure!", "Boxcars: a Way-Awful Failure!"
_FAILED = "failed"


@dataclass(frozen=True)
class Rolled:
    who: str
    value: Sum
    swerve: Swerve
    difficulty: int | None
    fortune: Thrown | None = None
    late: bool = False  # Fortune was spent after seeing a failure
    _succeeded_at_first: bool | None = None  # if the swerve has been thrown again
    circumstances: Circumstances = NO_ROLL  # with its worded rules as they were played
    _is_fortune_free: bool = False

    @property
    def sum(self) -> Sum:
        return self.value.plus(self.swerve.total, "swerve").plus(self.fortune.sum if self.fortune else 0, "Fortune")

    @property
    def result(self) -> int:
        return self.value.total + self.swerve.total + (self.fortune.sum if self.fortune else 0)

    @property
    def outcome(self) -> int:
        return self.result - (self.difficulty or 0)

    @property
    def success(self) -> bool:
        return self.outcome >= 0

    @property
    def first_success(self) -> bool:
        return (self.success and not self.late) if self._succeeded_at_first is None else self._succeeded_at_first

    @property
    def way_awful(self) -> bool:
        return not self.success and (self.result < 0 or bool(self.swerve.boxcars))

    @property
    def working(self) -> str:
        return f"{self.sum} = {number(self.result)}" if self.sum.terms else f"{self.sum}, with no swerve"

    @property
    def verdict(self) -> str:
        """The working, down to the Outcome."""
        if self.difficulty is None:
            return self.working
        return f"{self.working} against {number(self.difficulty)}: Outcome {number(self.outcome)}"

    def roll(self, label: Line = ()) -> Roll:
        clusters, result = self.swerve.clusters, str(self.swerve)
        if self.fortune:
            clusters += (Cluster(dice_of(self.fortune.faces, Mark.ADDED), "+"),)
            result += f", Fortune +{self.fortune.sum}"
        typed = self.swerve.typed or bool(self.fortune and self.fortune.typed)
        return Roll(self.who, clusters, result, label, typed, telling=False)


@dataclass(frozen=True)
class Attempt:
    """A check that is about to be rolled. With no sheet, the GM rolls it."""

    id: str
    label: str
    sheet: FengShuiSheet | None
    value: Sum
    difficulty: int | None
    fortune: bool = False
    circumstances: Circumstances = NO_ROLL
    _resisted: Sum | None = None  # the difficulty, if it is the opponent's number

    @property
    def who(self) -> str:
        return self.sheet.key if self.sheet else ""

    @property
    def chance(self) -> float | None:
        """None if worded rules make it too much to work out exactly."""
        return self._chance()

    def _chance(self, rerolled: bool = True) -> float | None:
        if rules := self.circumstances.rules:
            return check_chance(rules, self.value, self._resisted or self.difficulty or 0, self.fortune, rerolled)
        return odds.check(self.value.total, self.difficulty or 0, self.fortune).success

    def roll(self, play: FengShuiPlay, rescue: bool | Callable[[Rolled], bool] = False) -> Rolled:
        """`rescue` says whether Fortune is spent on a failure, or is asked that."""
        attempt = self._begun(play)
        rolled = attempt._rescued(play, referee(play).reconsider(attempt, attempt._throw(play, rescue)), rescue)
        if rules := attempt.circumstances.rules:
            rules.finish(rolled.outcome, rolled.swerve.total, rolled.success)
        referee(play).conclude(attempt, rolled)
        return rolled

    def _begun(self, play: FengShuiPlay) -> "Attempt":
        if not self.circumstances.rules:
            return self
        rules = self.circumstances.rules.begun(play)
        difficulty = rules.again(self._resisted).total if self._resisted else self.difficulty
        circumstances = structs.replace(self.circumstances, rules=rules)
        return replace(self, value=rules.again(self.value), difficulty=difficulty, circumstances=circumstances)

    @property
    def _has_free_fortune(self) -> bool:
        """It is the one Fortune die that a roll may have, so none is paid for."""
        return bool(self.circumstances.rules and self.circumstances.rules.has_free_fortune())

    @property
    def _fortune_die(self) -> Pool:
        return Pool(f"{self.id} fortune", self.who, "Fortune", 1)

    def _throw(self, play: FengShuiPlay, rescue: bool | Callable[[Rolled], bool]) -> Rolled:
        before_only = settings.FORTUNE_BEFORE_ONLY.is_on(play.table.rules)
        if rescue is True and (before_only or self.fortune):
            only_first = "At this table Fortune is spent before the roll only."
            raise Refusal(only_first if before_only else "Fortune adds only one die to a check.")
        is_free = self._has_free_fortune
        if self.fortune and not is_free:
            spend_fortune(play, self.sheet)
        dice = [self._fortune_die] if self.fortune or is_free else []
        swerve, *fortune = play.throw(SwerveThrow(self.id, self.who, self.label), *dice)
        return Rolled(
            *(self.who, self.value, Swerve.of(swerve), self.difficulty, next(iter(fortune), None)),
            circumstances=self.circumstances,
            _is_fortune_free=is_free,
        )

    def _rescued(self, play: FengShuiPlay, rolled: Rolled, rescue: bool | Callable[[Rolled], bool]) -> Rolled:
        if rolled.success or rolled.fortune or settings.FORTUNE_BEFORE_ONLY.is_on(play.table.rules):
            return rolled
        if rescue is False and self.sheet and self.sheet.fortune:
            rescue = play._would_amend(self.sheet, rescue_chance(-rolled.outcome))
        if rescue(rolled) if callable(rescue) else rescue:
            spend_fortune(play, self.sheet)
            return replace(rolled, fortune=play.throw(self._fortune_die)[0], late=True)
        if play._is_heard and rescue is False and self.sheet and self.sheet.fortune:
            play.story.flags.append(f"{_FAILED} {-rolled.outcome} {self.who}")
        return rolled

    def record(
        self, play: FengShuiPlay, rolled: Rolled, label: Line = (), against: FengShuiSheet | None = None
    ) -> None:
        """Put the dice, the working and the chance in the log. `against` is whose number the difficulty is."""
        if not play._is_heard:
            return
        play.story.rolls.append(rolled.roll(label))
        working = say("{}: {}", label, rolled.verdict) if label else rolled.verdict
        play.story.explain(working, [sheet for sheet in (self.sheet, against) if sheet])
        if self.difficulty is not None:
            play.story.trials.append(Trial(self.who, self._chance(rerolled=False), rolled.first_success))


def spend_fortune(play: FengShuiPlay, sheet: FengShuiSheet | None, points: int = 1, field: str = "fortune") -> None:
    if sheet is None:
        raise Refusal("Only a character can spend Fortune.", field)
    if sheet.fortune < points:
        raise Refusal(say("{} hasn't enough {} left.", sheet, sheet.fortune_name.value), field)
    if points:
        sheet.fortune -= points
        play.story.spent.append(Spent(sheet.key, sheet.fortune_name.value, points))
        referee(play).notice(moments.SPENDS_FORTUNE, sheet.key)


def failures(story: Story) -> dict[str, int]:
    """Who could still spend Fortune on this entry's roll, and by how much each fell short."""
    words = (flag.split(" ", 2) for flag in story.flags if flag.startswith(f"{_FAILED} "))
    return {who: int(short) for _, short, who in words}


def rescue_chance(short: int) -> float:
    """The chance that a Fortune die makes up the difference."""
    return max(7 - short, 0) / 6


def tell_extremes(story: Story, rolled: Rolled) -> None:
    if rolled.way_awful:
        story.tell(_AWFUL_BOXCARS if rolled.swerve.boxcars else _AWFUL)
    elif rolled.swerve.boxcars:
        story.tell(_SPECTACULAR)
