"""Rolling strikes and landing them: the one path for an attack and for a volley."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rulebook.feng_shui import wounds
from rulebook.feng_shui._chases import points
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences.rolling import must_be_on_offer
from rulebook.feng_shui.rolls import dodging
from rulebook.feng_shui.rolls.checks import Attempt, Rolled
from rulebook.feng_shui.rolls.strike import Guard, Strike
from rulebook.feng_shui.rolls.swerve import SwerveThrow
from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.feng_shui.state import FengShuiPlay
from rulebook.lines import Figure
from rulebook.story import Trial, _Hit

Blow = tuple[Strike, Rolled]


class Swing(NamedTuple):
    """A strike that is about to be rolled. Stored rolls find their faces by `id`, so it can never change."""

    id: str
    label: str
    strike: Strike
    number: int = 0  # among the swings at the same target


def throw_together(play: FengShuiPlay, attacker: FengShuiSheet, swings: Sequence[Swing]) -> None:
    """Throw the swerves ahead of their rolls, so that real dice are asked for in one question."""
    play.throw(*(SwerveThrow(swing.id, attacker.key, swing.label) for swing in swings))


def roll_swings(
    play: FengShuiPlay,
    attacker: FengShuiSheet,
    swings: Sequence[Swing],
    chance: float | None,
    show: Callable[[FengShuiPlay, Strike, Rolled], None],
    rescue: bool | Callable[[Rolled], bool],
) -> list[Blow]:
    """`chance` is that of any hit, `show` puts one roll in the log, and `rescue` is as for `Attempt.roll`."""
    story, ruling = play.story, referee(play).ruling(attacker.key)
    must_be_on_offer(swing.strike.circumstances for swing in swings)
    declared = ruling.declare([swing.strike for swing in swings])
    if attacker.is_mooks:
        throw_together(play, attacker, swings)
    strikes, attempts = [], []
    for swing, strike in zip(swings, declared, strict=True):
        guards = tuple(dodging.with_fortune_die(play, guard, swing.number) for guard in strike.guards)
        strikes.append(strike := replace(strike, guards=guards))
        numbers = strike.value, strike.defense.total, strike.fortune, strike.circumstances
        attempts.append(Attempt(swing.id, swing.label, attacker, *numbers))
    thrown = ruling.reconsider(attempts, [attempt._throw(play, rescue) for attempt in attempts])
    rolls = [attempt._rescued(play, rolled, rescue) for attempt, rolled in zip(attempts, thrown, strict=True)]
    if not play._is_heard:
        return list(zip(ruling.judge(strikes, rolls), rolls, strict=True))
    story.trials.append(Trial(attacker.key, chance, any(rolled.first_success for rolled in rolls)))
    # The working needs the final numbers, but reads best ahead of what rules made of the result.
    rolled_before, explained_before = len(story.rolls), len(story.details)
    blows = list(zip(ruling.judge(strikes, rolls), rolls, strict=True))
    later_rolls, later_details = story.rolls[rolled_before:], story.details[explained_before:]
    del story.rolls[rolled_before:], story.details[explained_before:]
    for strike, rolled in blows:
        show(play, strike, rolled)
    story.rolls += later_rolls
    story.details += later_details
    return blows


def harm_figure(target: FengShuiSheet, blows: Sequence[Blow], guard: Guard | None = None) -> Figure:
    """All that these blows deal to one target, who is each one's only guard unless `guard` says which."""
    hits = [(strike, rolled, guard or strike.guards[0]) for strike, rolled in blows if rolled.success]
    total = sum(strike.wounds(rolled, each) for strike, rolled, each in hits)
    if target.is_vehicle:
        return points.points_figure(target, total, sum(strike._dents(rolled, each) for strike, rolled, each in hits))
    return wounds.wounds_figure(target, total)


def wound_or_drop(play: FengShuiPlay, guard: Guard, amount: int, number: int) -> None:
    if guard.sheet.is_mooks:
        wounds.drop_mooks(play, guard.sheet, guard.count)
    else:
        wounds.wound(play, guard.sheet, amount, number)


def land(
    play: FengShuiPlay,
    by: str,
    blows: Sequence[Blow],
    harm: Callable[[FengShuiPlay, Guard, int, int], None] = wound_or_drop,
) -> None:
    """Of blows at the same targets. Misses are passed too, since a blow's place names the checks that it brings."""
    for number, (strike, rolled) in enumerate(blows):
        if rolled.success:
            for index, guard in enumerate(strike.guards):
                if guard.sheet.is_vehicle:
                    points.take(play, guard.sheet, strike.wounds(rolled, guard), strike._dents(rolled, guard))
                    play.story.hits.append(_Hit(by, guard.sheet.key, strike.wounds(rolled, guard)))
                    continue
                # Whoever takes a hit for another target is hit twice by one blow.
                again = sum(other.sheet is guard.sheet for other in strike.guards[:index])
                amount, crowd = strike.wounds(rolled, guard), guard.sheet.mooks
                harm(play, guard, amount, number + again * len(blows))
                dealt = (0, crowd - guard.sheet.mooks) if guard.sheet.is_mooks else (max(amount, 0), 0)
                play.story.hits.append(_Hit(by, guard.sheet.key, *dealt))
