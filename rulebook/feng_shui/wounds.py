"""Taking wounds and shaking them off: impairment, Up Checks, falling foes and Death Checks."""

from dataclasses import replace

from rulebook import limits
from rulebook.controls import Choice, Odds, Panel
from rulebook.dice import Pool
from rulebook.feng_shui import settings, values
from rulebook.feng_shui._circumstances import IN_DEATH_CHECK, IN_UP_CHECK
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui.rolls.checks import Attempt, Rolled, rescue_chance
from rulebook.feng_shui.rolls.swerve import dice_of
from rulebook.feng_shui.sheet import FengShuiSheet, Kind, State
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable
from rulebook.lines import Figure, Line, counted, percent, say
from rulebook.play import Question, Reply
from rulebook.rules import Rules
from rulebook.story import Cluster, Roll
from rulebook.viewer import Viewer

_FORTUNE = "fortune"


def wounds_figure(sheet: FengShuiSheet, wounds: int) -> Figure:
    return Figure(
        counted(wounds, "wound") if wounds else "no wounds", (sheet.key,), "some wounds" if wounds else "no wounds"
    )


def wound(play: FengShuiPlay, sheet: FengShuiSheet, wounds: int, blow: int = 0) -> None:
    """`blow` tells apart several hits on one character in one action."""
    if wounds <= 0:
        return
    rules = play.table.rules
    impaired = values.impairment(sheet, rules) if play._is_heard else 0
    sheet.wounds = min(sheet.wounds + wounds, limits.NUMBER)
    if play._is_heard and (now := values.impairment(sheet, rules)) > impaired:
        play.story.explain(say("{} is at {} Wound Points: impaired −{}", sheet, sheet.wounds, now), [sheet])
    if not sheet.is_up or sheet.wounds < values.thresholds(sheet, rules).down:
        return
    if sheet.kind.is_heroic:
        _up_check(play, sheet, wounds, blow)
    elif not sheet.kind.is_boss or _boss_falls(play, sheet, blow):
        _fall(play, sheet, "{} goes down.")


def drop_mooks(play: FengShuiPlay, sheet: FengShuiSheet, count: int) -> None:
    if count and sheet.mooks:
        sheet.mooks = max(sheet.mooks - count, 0)
        if not sheet.mooks:
            play.story.tell("That is the last of {}.", sheet)
            play.story.defeated.append(sheet.key)


def settle_state(sheet: FengShuiSheet, rules: Rules) -> None:
    """Make who is down agree with wounds that weren't dealt in play, or were healed."""
    past_it = sheet.wounds >= values.thresholds(sheet, rules).down
    if sheet.state is State.OUT and not past_it:
        sheet.state = State.UP
    elif sheet.state is State.UP and past_it and sheet.kind is Kind.FEATURED:
        sheet.state = State.OUT


def up_check(play: FengShuiPlay, sheet: FengShuiSheet, blow: int = 0) -> Attempt:
    return _up_attempt(play.table, sheet, blow)


def _up_attempt(table: FengShuiTable, sheet: FengShuiSheet, blow: int = 0) -> Attempt:
    difficulty = settings.UP_DIFFICULTY.of(table.rules)
    roll = values._ruled(table, sheet.key, IN_UP_CHECK)
    value = values.toughness(table, sheet, circumstances=roll)
    return Attempt(f"up {sheet.key} {blow}", "Up Check", sheet, value, difficulty, circumstances=roll)


def death_difficulty(sheet: FengShuiSheet, rules: Rules) -> int:
    return settings.DEATH_DIFFICULTY.of(rules) + sheet.marks


def _death_attempt(table: FengShuiTable, sheet: FengShuiSheet, modifier: int) -> Attempt:
    roll = values._ruled(table, sheet.key, IN_DEATH_CHECK)
    value = values.toughness(table, sheet, circumstances=roll).plus(modifier, "modifier")
    difficulty = death_difficulty(sheet, table.rules)
    return Attempt(f"death {sheet.key}", "Death Check", sheet, value, difficulty, circumstances=roll)


def death_check(play: FengShuiPlay, sheet: FengShuiSheet, modifier: int = 0) -> None:
    if _endure(play, _death_attempt(play.table, sheet, modifier), sheet).success:
        play.story.tell("{} survives a Death Check.", sheet)
    else:
        if sheet.is_up:  # falling and then dying is one defeat
            play.story.defeated.append(sheet.key)
        sheet.state = State.DYING
        play.story.tell("{} fails a Death Check and is dying.", sheet)


def _up_check(play: FengShuiPlay, sheet: FengShuiSheet, wounds: int, blow: int) -> None:
    # The blow isn't in the log until the question is answered.
    cause = say("{} takes {}, making {}.", sheet, counted(wounds, "wound"), sheet.wounds)
    rolled = _endure(play, up_check(play, sheet, blow), sheet, cause, "Spending it adds a second Mark of Death.")
    marks = 2 if rolled.fortune and not rolled._is_fortune_free else 1
    sheet.marks = min(sheet.marks + marks, limits.NUMBER)
    if rolled.success:
        play.story.tell("{} makes an Up Check and fights on.", sheet)
    else:
        _fall(play, sheet, "{} fails an Up Check and is out.")
    gained = counted(marks, "Mark of Death", "Marks of Death")
    play.story.explain(say("{} gains {}, making {}", sheet, gained, sheet.marks), [sheet])
    referee(play).notice(moments.GAINS_A_MARK, sheet.key)


def _endure(play: FengShuiPlay, attempt: Attempt, sheet: FengShuiSheet, cause: Line = (), price: str = "") -> Rolled:
    """A check that nobody filled a form for, so Fortune has to be asked about."""

    def wants_fortune(failed: Rolled | None) -> bool:
        if not sheet.fortune or sheet.key in play._offstage or (failed and not rescue_chance(-failed.outcome)):
            return False
        question = Question(
            f"{attempt.id} fortune?",
            sheet.key,
            Reply(),
            lambda _, viewer: _fortune_panel(attempt, sheet, failed, cause, price, viewer),
            (sheet.key, _FORTUNE),
        )
        return play.ask(question).choice == _FORTUNE

    if settings.FORTUNE_BEFORE_ONLY.is_on(play.table.rules) and not attempt._has_free_fortune and wants_fortune(None):
        attempt = replace(attempt, fortune=True)
    rolled = attempt.roll(play, wants_fortune)
    attempt.record(play, rolled, say("{}, {}", sheet, attempt.label))
    if rolled.way_awful:
        play.story.explain(say("{}: a Way-Awful Failure", sheet), [])
    return rolled


def _fortune_panel(
    attempt: Attempt, sheet: FengShuiSheet, failed: Rolled | None, cause: Line, price: str, viewer: Viewer
) -> Panel:
    shown = viewer.sees_odds(sheet.key)
    chance = rescue_chance(-failed.outcome) if failed else replace(attempt, fortune=True).chance
    spend = Choice(_FORTUNE, f"Spend 1 {sheet.fortune_name}", percent(chance) if shown and chance is not None else "")
    if failed:
        headline = say("{} is {} short: {}.", sheet, -failed.outcome, failed.verdict)
    else:
        headline = say("{} rolls {} against {}.", sheet, attempt.value.brief, attempt.difficulty or 0)
    return Panel(
        attempt.label,
        (cause, headline) if cause else (headline,),
        odds=Odds(attempt.chance, f"without {sheet.fortune_name}") if shown and not failed else None,
        warnings=(price,) if price else (),
        submit="Let it stand" if failed else "Roll",
        buttons=(spend,),
        rolls=(failed.roll(),) if failed else (),
    )


def _boss_falls(play: FengShuiPlay, sheet: FengShuiSheet, blow: int) -> bool:
    (thrown,) = play.throw(Pool(f"boss {sheet.key} {blow}", sheet.key, "Staying up", 1))
    parity = "odd" if thrown.sum % 2 else "even"
    falls = parity == settings.BOSS_FALLS_ON.of(play.table.rules)
    result = f"{parity}: {'goes down' if falls else 'stays up'}"
    play.story.rolls.append(Roll(sheet.key, (Cluster(dice_of(thrown.faces)),), result, say("{}", sheet), thrown.typed))
    return falls


def _fall(play: FengShuiPlay, sheet: FengShuiSheet, sentence: str) -> None:
    sheet.state = State.OUT
    play.story.tell(sentence, sheet)
    play.story.defeated.append(sheet.key)
