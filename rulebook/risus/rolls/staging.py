"""From a plan to a roll that is ready for its dice, refusing whatever the rules forbid."""

from functools import lru_cache
from typing import NoReturn

from msgspec import structs

from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.risus.rolls.plan import NO_CLICHE, NOBODY, Effort, Kind, Plan, Terms
from rulebook.risus.rolls.roll import Pool, Roll, Roller, Side
from rulebook.risus.rule import require
from rulebook.risus.scene import Scene, in_force
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.rules import Rules
from rulebook.table import Shelf


def stage(scene: Scene, plan: Plan) -> Roll:
    """A refusal's field is the path of the control at fault."""
    keys = [plan.actor] if plan.kind is Kind.CHECK else [plan.actor, plan.opponent, *plan.rivals]
    roll = Roll(scene, plan, [_side(scene, plan, key, attacks=not at) for at, key in enumerate(keys)])
    _check(roll, None)
    for roller in roll.rollers:
        _check(roll, roller)
        for rule in scene.rules:
            rule.shape(roll, roller)
    for side in roll.sides if scene.scoring.team_penalty(roll) else ():
        for helper in side.helpers:
            payer = helper if helper.pool.count else max(side.rollers, key=lambda roller: roller.pool.count)
            payer.pool.add(-1, "for the team")
    for rule in scene.rules:
        rule.shape_all(roll)
    for roller in roll.rollers:
        roller.faces = [None] * roller.pool.count
    return roll


def settle(scene: Scene, plan: Plan) -> Plan:
    """The plan without the choices that `stage` refuses, as far as dropping them helps."""
    while plan.efforts or plan.terms != Terms():  # or there is nothing to drop
        try:
            stage(scene, plan)
        except Refusal as refusal:
            mended = _without(plan, refusal.field)
            if mended != plan:
                plan = mended
                continue
        break
    return plan


def usual_effort(scene: Scene, key: str, kind: Kind, cliche: str = "") -> Effort:
    if key == NOBODY:
        return Effort(cliche=NO_CLICHE)
    sheet = scene.table.sheets[key]
    in_use = scene.in_use(sheet, kind)
    effort = Effort(cliche=cliche or (in_use.key if in_use else NO_CLICHE))
    if kind is Kind.COMBAT:
        for rule in scene.rules:
            effort = rule.usual(scene, sheet, effort)
    return effort


def switched(roll: Roll, roller: Roller, cliche: str) -> Effort:
    """A roller's effort moved to another cliché, with what the GM has said of that one."""
    effort = structs.replace(roller.effort, cliche=cliche)
    for rule in roll.scene.rules if roll.kind is Kind.COMBAT and cliche != roller.cliche.key else ():
        effort = rule.usual(roll.scene, roller.sheet, effort)
    return effort


def players_part(scene: Scene, chosen: Effort, by_gm: Effort) -> Effort:
    """What a player chose, with whatever is the GM's to say taken from `by_gm`."""
    fields = (field for rule in scene.all_rules for field in rule.gm_fields if hasattr(by_gm, field))
    return structs.replace(chosen, **{field: getattr(by_gm, field) for field in fields})


def _without(plan: Plan, path: str) -> Plan:
    match path.split("."):
        case ["terms", field]:
            return structs.replace(plan, terms=structs.replace(plan.terms, **{field: getattr(Terms(), field)}))
        case ["efforts", key, "cliche"]:
            return structs.replace(
                plan, efforts={other: effort for other, effort in plan.efforts.items() if other != key}
            )
        case ["efforts", key, field] if key in plan.efforts:
            return plan.with_effort(key, structs.replace(plan.efforts[key], **{field: getattr(Effort(), field)}))
    return plan


def _side(scene: Scene, plan: Plan, key: str, attacks: bool) -> Side:
    if key != NOBODY:
        scene.table.sheet(key)
    members = [key] if plan.kind is Kind.CHECK else scene.team(key)
    return Side([_roller(scene, plan, member, not at, attacks) for at, member in enumerate(members)])


def _roller(scene: Scene, plan: Plan, key: str, leads: bool, attacks: bool) -> Roller:
    sheet = RisusSheet(key="", name="The GM", shelf=Shelf.FIGHT) if key == NOBODY else scene.table.sheets[key]
    effort = plan.efforts.get(key) or usual_effort(scene, key, plan.kind)
    if not effort.cliche:
        effort = structs.replace(effort, cliche=usual_effort(scene, key, plan.kind).cliche)
    cliche, fighter = _cliche(scene, sheet, effort, plan.kind), scene.fighter(sheet)
    dice = scene.dice(sheet, cliche, plan.kind)
    pool = Pool(dice, scene.die_size(cliche), f"{cliche.name} {dice}".strip())
    if effort.no_tools:
        pool.base = (pool.base + 1) // 2
        pool.source += f", halved to {pool.base} without tools"
    avenges = fighter and fighter.vengeance and not fighter.former_leader
    if avenges and leads and attacks and plan.kind is Kind.COMBAT:
        pool.base *= 2
        pool.source += f", doubled to {pool.base} by vengeance"
    return Roller(sheet, fighter, cliche, effort, pool, leads)


def _cliche(scene: Scene, sheet: RisusSheet, effort: Effort, kind: Kind) -> Cliche:
    if effort.cliche == NO_CLICHE and kind is not Kind.COMBAT:
        return Cliche(key=NO_CLICHE, current=effort.dice)
    for cliche in scene.rollable(sheet, kind):
        if cliche.key == effort.cliche:
            return cliche
    return _refuse_cliche(scene, sheet, effort.cliche)


def _refuse_cliche(scene: Scene, sheet: RisusSheet, key: str) -> NoReturn:
    path, cliche = f"efforts.{sheet.key or NOBODY}.cliche", sheet.cliche(key)
    if key == NO_CLICHE:
        raise Refusal(say("{} has no cliché to fight with. Free dice would give one.", sheet), path)
    if cliche is None:
        raise Refusal("That can't be rolled here. Pick a cliché.", path)
    for rule in scene.rules:
        if not rule.rolled_cliches(scene, sheet, [cliche]):
            raise Refusal(f"{rule.switch.name}: {cliche.name} is never rolled.", path)
    raise Refusal(f"{cliche.name} has no dice left.", path)


def _check(roll: Roll, roller: Roller | None) -> None:
    """Checks one roller's effort, or with None the terms."""
    scene = roll.scene
    try:
        _require_rules(roller.effort if roller else roll.terms, scene.table.rules.on)
        for rule in scene.rules:
            if roller:
                rule.check(roll, roller)
            else:
                rule.check_terms(roll)
    except Refusal as refusal:
        path = f"efforts.{roller.key}" if roller else "terms"
        raise Refusal(refusal.line, f"{path}.{refusal.field}") from refusal


@lru_cache(maxsize=1024)
def _require_rules(chosen: Effort | Terms, on: tuple[str, ...]) -> None:
    """Refuses a choice that belongs to a rule that is off."""
    blank = type(chosen)()
    for rule in () if chosen == blank else in_force(on).all_rules:
        for field in rule.fields:
            if getattr(chosen, field, None) != getattr(blank, field, None):
                require(rule.switch, Rules(on), field)
