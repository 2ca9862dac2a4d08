"""Dodges: declared on the attacker's form, or asked of whoever plays the target."""

from collections.abc import Callable

from msgspec import Struct, structs

from rulebook.controls import Choice, Odds, Panel
from rulebook.dice import Pool
from rulebook.feng_shui import settings, shots, values
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._chases.numbers import defence
from rulebook.feng_shui._circumstances import NO_ROLL, Circumstances, RollKind
from rulebook.feng_shui._sentences.number_words import Number
from rulebook.feng_shui._sentences.reminding import reminders_in
from rulebook.feng_shui.rolls.checks import spend_fortune
from rulebook.feng_shui.rolls.strike import Guard
from rulebook.feng_shui.rolls.swerve import dice_of
from rulebook.feng_shui.sheet import FengShuiSheet, NamedAttack
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, is_hidden, verb
from rulebook.feng_shui.values import Sum
from rulebook.lines import counted, percent, say
from rulebook.play import Question, Reply
from rulebook.refusal import Refusal
from rulebook.story import Cluster, Mark, Roll
from rulebook.viewer import Viewer

_MOST_BUTTONS = 4
_DODGING = Circumstances(RollKind.DODGING)


class Dodges(Struct, frozen=True):
    """How many attacks are dodged, and on how many of those Fortune is spent."""

    count: int = 0
    lucky: int = 0


def guard_of(
    table: FengShuiTable,
    sheet: FengShuiSheet,
    numbers: NamedAttack,
    dodges: Dodges,
    blow: int = 0,
    circumstances: Circumstances = NO_ROLL,
) -> Guard:
    """`blow` counts the attacks on this target in one action. Dodges and next-attack effects meet the first ones."""
    if sheet.is_vehicle:
        value = defence(table, sheet.key, numbers.defense, circumstances, not blow)
        value = value.plus(settings.DODGE_BONUS.of(table.rules) * (blow < dodges.count), "dodge")
        # Each of a mook group's vehicles falls to any hit, and its driver with it.
        struck, driver = road.mook_drivers(table, sheet.key) or sheet, road.dodger(table, sheet.key)
        return Guard(struck, value, values.Sum("Toughness", 0), lucky=blow < dodges.lucky, _driver=driver)
    defense = values.defense(table, sheet, numbers.defense, in_attack=not blow, circumstances=circumstances)
    if blow < dodges.count:
        defense = defense.plus(settings.DODGE_BONUS.of(table.rules), "dodge")
    toughness = values.toughness(table, sheet, numbers.toughness, in_attack=not blow, circumstances=circumstances)
    return Guard(sheet, defense, toughness, lucky=blow < dodges.lucky)


def pay_for(play: FengShuiPlay, sheet: FengShuiSheet, dodges: Dodges, attacks: int = 1) -> None:
    if not (dodges.count or dodges.lucky):
        return
    if sheet.is_vehicle:
        if (driver := road.driver_of(play.table, sheet.key)) is None:
            raise Refusal(say("{} has no driver to dodge.", sheet), "dodge")
        sheet = driver
    if dodges.count and sheet.is_mooks:
        raise Refusal("Mooks don't dodge.", "dodge")
    if dodges.count > attacks:
        raise Refusal(say("A dodge covers one attack, and {} faces only {}.", sheet, attacks), "dodge")
    if dodges.lucky > dodges.count:
        raise Refusal("Fortune adds to Defense only as part of a dodge.", "dodge")
    spend_fortune(play, sheet, dodges.lucky, "dodge")
    cost = _cost(play.table, sheet, play)
    if cost.terms and play._is_heard:
        play.story.explain(say("{}: {} = {}", sheet, str(cost), counted(cost.total, "shot")), [sheet])
    shots.pay(play, sheet, dodges.count * cost.total, interrupt=True)


def _cost(table: FengShuiTable, sheet: FengShuiSheet, paying: FengShuiPlay | None = None) -> Sum:
    """Of each dodge, in shots."""
    usual = Sum("Dodge", settings.DODGE_SHOTS.of(table.rules))
    if not (rules := values._ruled(table, sheet.key, _DODGING).rules):
        return usual
    ruled: Sum = (rules.begun(paying) if paying else rules).number(Number.SHOT_COST, usual)
    return ruled


def with_fortune_die(play: FengShuiPlay, guard: Guard, blow: int = 0) -> Guard:
    if not guard.lucky:
        return guard
    sheet = guard._party
    (thrown,) = play.throw(Pool(f"dodge {sheet.key} {blow}", sheet.key, "Fortune on the dodge", 1))
    dice = (Cluster(dice_of(thrown.faces, Mark.ADDED), "+"),)
    label = say("{} dodges", sheet)
    play.story.rolls.append(Roll(sheet.key, dice, f"Fortune +{thrown.sum}", label, thrown.typed, telling=False))
    return structs.replace(guard, defense=guard.defense.plus(thrown.sum, "Fortune"), lucky=False)


def _is_asked(table: FengShuiTable, target: str) -> bool:
    """Whether a player's roll against this target waits to hear if it is dodged."""
    sheet = road.driver_of(table, target) or table.sheets[target]
    return sheet.is_hero or table.fighters[sheet.key].ask_first or table.fighters[target].ask_first


def ask_about(
    play: FengShuiPlay,
    attacker: FengShuiSheet,
    target: FengShuiSheet,
    chance: Callable[[Dodges], float | None],
    attacks: int = 1,
    circumstances: Circumstances = NO_ROLL,
    attempt: str = "attack",
) -> Dodges:
    """Ask the target's player, or the GM for a foe. `chance` is that of being hit. A vehicle's driver is asked."""
    aimed_at = target
    if (dodger := road.dodger(play.table, target.key)) is None:
        return Dodges()
    target = dodger
    counts = sorted({*range(1, min(attacks, _MOST_BUTTONS - 1) + 1), attacks})
    options = {str(count): Dodges(count) for count in counts} | ({"lucky": Dodges(1, 1)} if target.fortune else {})
    cast = list(play.cast)

    def label(dodges: Dodges, cost: int) -> str:
        price = counted(dodges.count * cost, "shot") + f" and 1 {target.fortune_name}" * dodges.lucky
        return f"Dodge{f' {dodges.count}' * (attacks > 1)}: {price}"

    def panel(reply: Reply, viewer: Viewer) -> Panel:
        unseen = not viewer.gm and is_hidden(play.table, attacker.key)
        shown = viewer.sees_odds(*cast) and not unseen
        times = f" {attacks} times" * (attacks > 1)
        chances = {name: chance(dodges) if shown else None for name, dodges in options.items()}
        cost = _cost(play.table, target).total
        buttons = (
            Choice(name, label(options[name], cost), "" if c is None else percent(c)) for name, c in chances.items()
        )
        threat = say("{} is attacked{} by {}.", target, times, "someone" if unseen else attacker)
        if aimed_at.is_vehicle:
            who = "Someone" if unseen else attacker
            threat = say(
                "{} {} to {} {}{}.",
                who,
                "tries" if unseen else verb(attacker, "tries", "try"),
                attempt,
                aimed_at,
                times,
            )
        return Panel(
            "Dodge?",
            (threat,),
            odds=Odds(chance(Dodges()), "to be hit without a dodge") if shown else None,
            warnings=reminders_in([circumstances], viewer),
            submit="Don't dodge",
            buttons=tuple(buttons),
        )

    reply = play.ask(Question(f"dodge? {target.key}", target.key if target.is_hero else "", Reply(), panel))
    if reply.choice and reply.choice not in options:
        raise Refusal("Pick one of the choices.")
    return options.get(reply.choice, Dodges())
