"""The shot counter: whose shot it is, what actions cost, and when effects run out."""

from collections.abc import Callable

from msgspec.structs import replace

from rulebook.dice import Pool, Thrown
from rulebook.feng_shui import settings, values
from rulebook.feng_shui._chases import numbers, road
from rulebook.feng_shui._circumstances import IN_INITIATIVE, Circumstances, OnRoad
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences.number_words import Number
from rulebook.feng_shui.rolls.swerve import dice_of
from rulebook.feng_shui.sheet import Effect, FengShuiSheet, Until
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, is_hidden, is_running, sequence_number
from rulebook.lines import Figure, counted, say
from rulebook.rules import Rules
from rulebook.story import Cluster, Roll
from rulebook.table import Presence


def in_order(table: FengShuiTable) -> list[str]:
    """Those standing, by shot. Ties favour the heroic kinds, and late arrivals come last."""
    return table._once("shot order", lambda: _by_shot(table))


def _by_shot(table: FengShuiTable) -> list[str]:
    sheets = table.sheets
    able = [f for f in table.fighters.values() if f.presence is Presence.IN and sheets[f.key].is_up]
    if table._garage:
        able = [fighter for fighter in able if fighter.key not in table._garage]
    able.sort(key=lambda f: (-f.shot, f.late, not (f.late or sheets[f.key].kind.is_heroic), f.position))
    return [fighter.key for fighter in able]


def waiting(table: FengShuiTable) -> list[str]:
    return [key for key in in_order(table) if table.fighters[key].shot > 0]


def next_actor(table: FengShuiTable) -> str:
    order = in_order(table)
    return order[0] if order and table.fighters[order[0]].shot > 0 else ""


def next_seen_actor(table: FengShuiTable) -> str:
    """Whose shot it is as far as the players can tell."""
    return next((key for key in waiting(table) if not is_hidden(table, key)), "")


def current_shot(table: FengShuiTable) -> int:
    actor = next_actor(table)
    return table.fighters[actor].shot if actor else 0


def is_counting(table: FengShuiTable) -> bool:
    """Nothing costs shots outside a running fight, or before its first Initiative."""
    return is_running(table) and sequence_number(table) > 0


def pay(play: FengShuiPlay, sheet: FengShuiSheet, cost: int, interrupt: bool = False) -> None:
    table = play.table
    if not cost or not is_counting(table):
        return
    if not interrupt:
        referee(play).take_turn(sheet.key)
    fighter = table.fighters[sheet.key]
    before = fighter.shot
    if interrupt or not before:
        # With turn order ignored, acting on shot 0 is ordinary play and mustn't run up a debt.
        carried = max(cost - before, 0) if interrupt or table.running_fight().keeps_order else 0
    else:
        carried = carried_over(table.rules, before, cost)
    fighter.shot, fighter.late = max(before - cost, 0), False
    fighter.carry += carried
    if not play._is_heard:
        return
    owed = f", and {carried} off the next Initiative" if carried else ""
    play.story.explain(say("{}: {}, {} → {}{}", sheet, counted(cost, "shot"), before, fighter.shot, owed), [sheet])


def carried_over(rules: Rules, shot: int, cost: int) -> int:
    """What an action on a shot above 0 takes off the next Initiative."""
    carries = cost > settings.FORGIVEN_SHOTS.of(rules) or settings.EVERY_SHORTFALL.is_on(rules)
    return max(cost - shot, 0) if carries else 0


def initiative_die(key: str) -> Pool:
    return Pool(f"initiative {key}", key, "Initiative", 1)


def _initiative_roll(table: FengShuiTable, key: str, roll: Circumstances) -> Circumstances:
    return values._ruled(table, key, replace(roll, on_road=OnRoad.DRIVEN) if road.driven_by(table, key) else roll)


def _quickness(table: FengShuiTable, sheet: FengShuiSheet, roll: Circumstances) -> values.Sum:
    """What they add to their Initiative die."""
    if vehicle := road.driven_by(table, sheet.key):
        return numbers.spec(table, table.sheets[vehicle], numbers.Spec.ACCELERATION, roll)
    return values.speed(table, sheet, circumstances=roll)


def take_initiative(
    play: FengShuiPlay, key: str, thrown: Thrown, modifier: int = 0, circumstances: Circumstances = IN_INITIATIVE
) -> None:
    sheet, fighter = play.table.sheets[key], play.table.fighters[key]
    roll = _initiative_roll(play.table, key, circumstances)
    vehicle = play.table.sheets.get(road.driven_by(play.table, key))
    total = _quickness(play.table, sheet, roll).plus(thrown.sum, "rolled")
    if rules := roll.rules and roll.rules.begun(play):
        total = rules.number(Number.INITIATIVE, rules.again(total))
    total = total.plus(-fighter.carry, "carried over").plus(modifier, "modifier")
    fighter.shot = fighter.initiative = max(total.total, 0)
    fighter.sequence, fighter.carry, fighter.late = sequence_number(play.table), 0, False
    if play._is_heard:
        result = f"shot {fighter.shot}" if fighter.shot else "sits this sequence out"
        play.story.rolls.append(Roll(key, (Cluster(dice_of(thrown.faces)),), result, say("{}", sheet), thrown.typed))
        play.story.explain(say("{}: {} = {}", sheet, str(total), total.total), [sheet, vehicle or sheet])
    referee(play).use_up(key, replace(IN_INITIATIVE, on_road=roll.on_road))


def arrive(play: FengShuiPlay, keys: list[str]) -> None:
    """Newcomers get a shot no higher than the current one, and act after everyone already on it."""
    table, keys = play.table, [key for key in keys if key not in play.table._garage]
    others = [key for key in waiting(table) if key not in keys]
    # Capping at a hidden foe's shot would give that foe away.
    seen = [key for key in others if not is_hidden(table, key)] or others
    ceiling = table.fighters[seen[0]].shot if seen else 0
    new = [key for key in keys if table.fighters[key].sequence != sequence_number(table)]
    rolling = [key for key in new if ceiling and table.sheets[key].is_up]
    for key, thrown in zip(rolling, play.throw(*map(initiative_die, rolling)), strict=True):
        take_initiative(play, key, thrown)
    for key in keys:
        fighter = table.fighters[key]
        if ceiling and fighter.shot > ceiling:
            play.story.explain(say("{} comes in on shot {}.", table.sheets[key], ceiling), [table.sheets[key]])
        fighter.shot = min(fighter.shot, ceiling)
        fighter.initiative = min(fighter.initiative, ceiling)
        fighter.late = fighter.shot == ceiling > 0


def deadline(table: FengShuiTable, until: Until, keyframe: int | None = None) -> tuple[int, int]:
    """The sequence and shot at which an effect that starts now ends. Between sequences, the next one is meant."""
    sequence, shot = sequence_number(table), current_shot(table)
    if until is Until.KEYFRAME:
        return sequence + 1, usual_keyframe(table) if keyframe is None else keyframe
    return (sequence if shot else sequence + 1, 0) if until is Until.SEQUENCE_END else (0, 0)


def usual_keyframe(table: FengShuiTable) -> int:
    """Players read it on the card, so it is never a shot that only a hidden foe is on."""
    actor = next_seen_actor(table)
    return table.fighters[actor].shot if actor else 1


def move_on(play: FengShuiPlay) -> None:
    """End the effects whose moment has come, now that the current shot may have changed."""
    referee(play).follow()
    if is_running(play.table) and any(fighter.effects for fighter in play.table.fighters.values()):
        expire(play, current_shot(play.table))


def expire(play: FengShuiPlay, shot: int) -> None:
    sequence = sequence_number(play.table)
    for key in play.table.present():
        end_effects(play, key, lambda effect: effect.has_run_out(sequence, shot))


def end_effects(play: FengShuiPlay, key: str, is_over: Callable[[Effect], bool], quietly: bool = False) -> None:
    sheet, fighter = play.table.sheets[key], play.table.fighters[key]
    for effect in filter(is_over, list(fighter.effects)):
        fighter.effects.remove(effect)
        if not quietly:
            name = Figure(effect.name, (effect.giver,), "An effect") if effect.giver else effect.name
            play.story.explain(say("{}: “{}” ends.", sheet, effect.condition or name), [sheet])
