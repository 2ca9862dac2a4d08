"""Feng Shui's own moments, and the keyframe."""

from typing import NamedTuple

from rulebook._effects import Until
from rulebook.feng_shui._circumstances import CHASE_POINT, CONDITION_POINT, WOUND, Circumstances, OnRoad
from rulebook.sentences._grammar import Words
from rulebook.sentences._moments import ATTACKS, FAILS, IS_ATTACKED, PASSES, TAKES_DAMAGE
from rulebook.sentences._tree import BEFORE_DICE, DICE, EVERYTHING, Duration, Occasion

WORDS = Words()

_THROWN = BEFORE_DICE | DICE

HITS = Occasion("land an attack", _THROWN, has_opponent=True, attacks=True)
MISSES = Occasion("fail to land an attack", _THROWN, has_opponent=True, attacks=True)
IS_HIT = Occasion("are struck by an attack", _THROWN, has_opponent=True, attacks=False)
IS_MISSED = Occasion("escape an attack", _THROWN, has_opponent=True, attacks=False)
DODGES = Occasion("declare a dodge", IS_ATTACKED.known, has_opponent=True, attacks=False)
DROPS_A_MOOK = Occasion("put down one mook or more with an attack", _THROWN, has_opponent=True, attacks=True)
PASSES_UP_CHECK = Occasion("succeed at an Up Check", _THROWN)
FAILS_UP_CHECK = Occasion("fail at an Up Check", _THROWN)
PASSES_DEATH_CHECK = Occasion("succeed at a Death Check", _THROWN)
FAILS_DEATH_CHECK = Occasion("fail at a Death Check", _THROWN)
FAILS_AWFULLY = Occasion("roll a Way-Awful Failure", _THROWN)
ROLLS_BOXCARS = Occasion("throw boxcars", _THROWN)
GAINS_A_MARK = Occasion("are given a Mark of Death")
RELOADS = Occasion("get a gun firing again")
FAILS_RELOAD_CHECK = Occasion("fail at a Reload check")
SWITCHES = Occasion("change to another weapon")
GIVES_A_BOOST = Occasion("boost someone")
GETS_A_BOOST = Occasion("are boosted")
SPENDS_FORTUNE = Occasion("use Fortune, other than as a rule’s cost")
REGAINS_FORTUNE = Occasion("get Fortune back from a rule")
RUNS_AWAY = Occasion("attempt to flee")
RAMS = Occasion("land a ram", _THROWN, has_opponent=True, attacks=True)
IS_RAMMED = Occasion("are struck by a ram", _THROWN, has_opponent=True, attacks=False)
CRASHES = Occasion("are in a vehicle as it crashes")
TAKES_CHASE_POINTS = Occasion("are about to take Chase Points", EVERYTHING, has_opponent=True)
TAKES_CONDITION_POINTS = Occasion("are about to take Condition Points", EVERYTHING, has_opponent=True)

TAKING = {WOUND: TAKES_DAMAGE, CHASE_POINT: TAKES_CHASE_POINTS, CONDITION_POINT: TAKES_CONDITION_POINTS}
UNIT_TAKEN: dict[Occasion | None, str] = {occasion: unit for unit, occasion in TAKING.items()}
RESULTS = (
    *(HITS, MISSES, IS_HIT, IS_MISSED, RAMS, IS_RAMMED, PASSES, FAILS, FAILS_AWFULLY, ROLLS_BOXCARS),
    *(PASSES_UP_CHECK, FAILS_UP_CHECK, PASSES_DEATH_CHECK, FAILS_DEATH_CHECK),
)


class Course(NamedTuple):
    """The moments of one side of a blow."""

    before: tuple[Occasion, ...] = ()
    success: tuple[Occasion, ...] = ()
    failure: tuple[Occasion, ...] = ()

    def after(self, is_success: bool) -> tuple[Occasion, ...]:
        return self.success if is_success else self.failure


def course_of(roll: Circumstances, defending: bool) -> Course:
    """A manoeuvre is a check, and an attack on a vehicle isn't one on its driver."""
    is_ram = roll.on_road is OnRoad.RAMMING
    if not defending:
        if roll.is_manoeuvre:
            return Course((), (PASSES, *[RAMS] * is_ram), (FAILS,))
        return Course((ATTACKS,), (HITS, DROPS_A_MOOK), (MISSES,))
    return (
        Course(success=(IS_RAMMED,) * is_ram)
        if roll.is_at_vehicles
        else Course((IS_ATTACKED,), (IS_HIT,), (IS_MISSED,))
    )


def extremes(is_way_awful: bool, boxcars: int) -> list[Occasion]:
    return [*[FAILS_AWFULLY] * is_way_awful, *[ROLLS_BOXCARS] * bool(boxcars)]


WOUNDS = "(wounds|Wound Points)"
FORTUNE = "(Fortune|Chi|Magic|Genome) [point]"

WORDS.fixed("happening", HITS, "hit")
WORDS.fixed("happening", MISSES, "miss")
WORDS.fixed("happening", IS_HIT, "(are|get) hit")
WORDS.fixed("happening", IS_MISSED, "are missed")
WORDS.fixed("happening", DODGES, "dodge")
WORDS.fixed("happening", TAKES_DAMAGE, f"(take|suffer) {WOUNDS}", "are wounded")
WORDS.fixed("happening", DROPS_A_MOOK, "(drop|take out|put down) a mook")
WORDS.fixed("happening", PASSES_UP_CHECK, "(pass|succeed at) an Up Check")
WORDS.fixed("happening", FAILS_UP_CHECK, "fail an Up Check")
WORDS.fixed("happening", PASSES_DEATH_CHECK, "(pass|succeed at) a Death Check")
WORDS.fixed("happening", FAILS_DEATH_CHECK, "fail a Death Check")
WORDS.fixed("happening", GAINS_A_MARK, "(gain|get|take) a Mark of Death")
WORDS.fixed("happening", RELOADS, "reload")
WORDS.fixed("happening", FAILS_RELOAD_CHECK, "fail a Reload check")
WORDS.fixed("happening", SWITCHES, "switch weapons")
WORDS.fixed("happening", GIVES_A_BOOST, "give a boost")
WORDS.fixed("happening", GETS_A_BOOST, "(get|receive) a boost")
WORDS.fixed("happening", SPENDS_FORTUNE, f"spend [a] {FORTUNE}")
WORDS.fixed("happening", REGAINS_FORTUNE, f"regain [a] {FORTUNE}")
WORDS.fixed("happening", FAILS_AWFULLY, "(get|roll) a (Way-Awful|way awful) Failure")
WORDS.fixed("happening", ROLLS_BOXCARS, "(roll|get) boxcars")
WORDS.fixed("happening", RUNS_AWAY, "run away")

WORDS.fixed("duration", Duration(Until.KEYFRAME), "until (the next|your next|next|the) keyframe")
