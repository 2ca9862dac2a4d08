"""The buttons that the rules offer: on cards, in menus, above the form and on the newest log entry."""

from rulebook.action import Action
from rulebook.board import Notice, Offer
from rulebook.feng_shui import settings, shots, spoils, values, weapons
from rulebook.feng_shui._chases import offers as chase_offers
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui.actions.assault import Assault
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import CallForCheck, Check, party
from rulebook.feng_shui.actions.deed import Deed
from rulebook.feng_shui.actions.effects import AddEffect, Boost, EndEffect, describe
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.gear import Reload, Switch, affords
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.healing import Heal, Recover, is_hurt, is_untidy
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.actions.other import Other, UseSchtick
from rulebook.feng_shui.actions.running import RunAway
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.house_rules import variant
from rulebook.feng_shui.pages import _worded, forms
from rulebook.feng_shui.rolls.checks import failures, rescue_chance
from rulebook.feng_shui.sheet import Call, FengShuiSheet, Load, Place, Schtick, Weapon
from rulebook.feng_shui.state import FengShuiTable, is_running
from rulebook.lines import counted, percent, say
from rulebook.sentences._talents import plays_itself
from rulebook.story import Story
from rulebook.viewer import GM, Viewer


def blank_check(table: FengShuiTable, who: str = "") -> Check:
    return Check(who=who, difficulty=settings.USUAL_DIFFICULTY.of(table.rules))


def tabs(table: FengShuiTable, draft: Action, viewer: Viewer, turn: str) -> tuple[Offer, ...]:
    if not any(map(viewer.plays, table.present())):
        return ()
    deed = draft if isinstance(draft, Deed) else Deed()
    if not is_running(table):
        return Offer("Check", blank_check(table, deed.who), hotkey="c"), Offer("Heal", Heal())
    who = deed.actor(table, viewer)
    attack = Volley(who=who) if who and table.sheets[who].is_mooks else Attack(who=who)
    needs_initiative = viewer.gm and not turn
    return (
        *[Offer("Initiative", Initiative(), hotkey="i")] * needs_initiative,
        Offer("Attack", draft if isinstance(draft, Assault) else attack, hotkey="t"),
        *[Offer("Boost", Boost(who=who), hotkey="b")] * (not needs_initiative),
        Offer("Switch", Switch(who=who), hotkey="s"),
        Offer("Check", blank_check(table, who), hotkey="c"),
        Offer("Heal", Heal(who=who)),
        *[Offer("Other", Other(who=who), hotkey="o")] * (not needs_initiative),
        *[Offer("Effect", AddEffect(targets=(who,)), hotkey="e")] * (not viewer.gm),
    )


def tools(table: FengShuiTable, viewer: Viewer) -> tuple[Offer, ...]:
    if not viewer.gm or not table.present():
        return ()
    heroes = tuple(party(table))
    call = CallForCheck(heroes=heroes, difficulty=settings.USUAL_DIFFICULTY.of(table.rules))
    return (
        Offer("Hazard", Hazard(listed=next(iter(variant(table.rules).hazards()), "")), hotkey="z"),
        *[Offer("Effect", AddEffect(), hotkey="e")] * (table.fight is not None),
        *[Offer("Call for a check", call)] * bool(heroes),
    )


def notices(table: FengShuiTable, viewer: Viewer) -> tuple[Notice, ...]:
    """One for each check that the GM has called for."""
    called: dict[Call, list[FengShuiSheet]] = {}
    for sheet in (table.sheets[key] for key in table.present() if viewer.plays(key)):
        if sheet.call:
            called.setdefault(sheet.call, []).append(sheet)
    return tuple(_call_notice(table, call, sheets, viewer) for call, sheets in called.items())


def _call_notice(table: FengShuiTable, call: Call, sheets: list[FengShuiSheet], viewer: Viewer) -> Notice:
    def roll(label: str, sheet: FengShuiSheet) -> Offer:
        check = Check(who=sheet.key, skill=call.skill, difficulty=call.difficulty, called=True)
        shown = call.difficulty is not None and viewer.sees_odds(sheet.key)
        return Offer(label, check, at_once=True, note=forms.chance(shown, lambda: check.attempt(table).chance))

    if len(sheets) > 1 or viewer.gm:
        offers = [roll(f"Roll for {sheet.name}", sheet) for sheet in sheets]
    else:
        offers = [roll("Roll", *sheets)]
    if len(sheets) == 1:
        offers.append(Offer("Options", offers[0].action))
    if viewer.gm:
        withdrawal = CallForCheck(heroes=tuple(sheet.key for sheet in sheets), withdraw=True)
        offers.append(Offer("Withdraw", withdrawal, at_once=True))
    against = "" if call.difficulty is None else f" against {call.difficulty}"
    return Notice(say("The GM calls for {}{}.", call.skill, against), tuple(offers))


def ways_out(table: FengShuiTable, sheet: FengShuiSheet, gun: Weapon) -> tuple[Offer, ...]:
    price = variant(table.rules).reload_price(gun)
    label = "Clear" if gun.load is Load.JAMMED else "Reload"
    reload = Reload(who=sheet.key, weapon=gun.key)
    if not is_running(table):
        return (Offer(label, reload, at_once=True),)
    lucky = Offer(f"{price.fortune} {sheet.fortune_name}", Reload(who=sheet.key, weapon=gun.key, fortune=True), True)
    return (
        Offer(f"{label}: {counted(price.shots, 'shot')}", reload, at_once=True),
        *[lucky] * affords(table, sheet, price),
        Offer("Switch", Switch(who=sheet.key)),
    )


def for_schticks(table: FengShuiTable, sheet: FengShuiSheet) -> tuple[Offer, ...]:
    def price(schtick: Schtick) -> str:
        fortune = [f"{schtick.fortune} {sheet.fortune_name}"] * bool(schtick.fortune)
        return ", ".join(fortune + [counted(schtick.shots or 0, "shot")] * bool(schtick.shots and is_running(table)))

    return tuple(
        Offer(schtick.name, UseSchtick(who=sheet.key, schtick=schtick.key), at_once=True, note=price(schtick))
        for schtick in sheet.schticks
        if price(schtick)
        and sheet.fortune >= (schtick.fortune or 0)
        and not plays_itself(LANGUAGE, table.rules, schtick)
    )


def menu(table: FengShuiTable, key: str, viewer: Viewer) -> list[Offer]:
    if key in table._vehicles():
        return chase_offers.menu(table, key, viewer)
    if key not in table.present() or not viewer.plays(key):
        return []
    sheet, running = table.sheets[key], is_running(table)
    found = [Offer("Make a check", blank_check(table, key))]
    if running and sheet.is_up:
        found = [
            Offer("Act now", chase_offers.on_their_shot(table, key) or Attack(who=key)),
            *found,
            Offer("Run away", RunAway(who=key)),
        ]
        found += [Offer(f"Drop the {w.name}", Switch(who=key, weapon=w.key, drop=True)) for w in sheet.in_hand]
        found += [Offer(f"Reload the {w.name}…", Reload(who=key, weapon=w.key)) for w in weapons.stopped_guns(sheet)]
    elif sheet.is_up:
        spare = (weapon for weapon in sheet.weapons if weapon.place is not Place.IN_HAND)
        spare = (weapon for weapon in spare if not spoils.is_lost(table, sheet, weapon))
        found += [Offer(f"Take up the {w.name}", Switch(who=key, weapon=w.key), at_once=True) for w in spare]
    if sheet.wounds:
        found.append(Offer("Heal with a check", Heal(target=key)))
    if is_untidy(sheet) and not running:
        found.append(Offer("Reload, unjam and pick up", Recover(who=(key,)), at_once=True))
    found += chase_offers.menu(table, key, viewer)
    found += _worded.menu(table, key, viewer)
    if viewer.gm:
        return found + _gm_menu(table, sheet)
    return found + _effects_menu(table, sheet, viewer) * ((running or not table.fight) and key not in viewer._paused)


def _effects_menu(table: FengShuiTable, sheet: FengShuiSheet, viewer: Viewer) -> list[Offer]:
    ends = (
        Offer(f"End “{describe(effect)}”", EndEffect(who=sheet.key, effect=effect.key), at_once=True)
        for effect in values.effects_on(table, sheet)
        if viewer.gm or effect.by_player
    )
    return [Offer("Add an effect", AddEffect(targets=(sheet.key,))), *ends]


def _gm_menu(table: FengShuiTable, sheet: FengShuiSheet) -> list[Offer]:
    key = sheet.key
    return [
        *[Offer("Heal fully", Recover(who=(key,), heal=True), at_once=True)] * is_hurt(sheet),
        Offer("Hurt with a hazard", Hazard(targets=(key,))),
        *_effects_menu(table, sheet, GM),
        *[Offer("Start a new sequence now", Initiative(early=True))]
        * (is_running(table) and key == shots.next_actor(table)),
    ]


def follow_ups(table: FengShuiTable, action: Action, story: Story, viewer: Viewer) -> list[Offer]:
    found = _late_fortune(table, action, story, viewer)
    stopped = [(sheet, gun) for sheet, gun in weapons.just_stopped(table, story.flags) if viewer.plays(sheet.key)]
    # With several, each card shows its own.
    if len(stopped) == 1 and stopped[0][0].is_up:
        found += ways_out(table, *stopped[0])
    if isinstance(action, EndFight) and viewer.gm:
        untidy = tuple(key for key in table.present() if table.sheets[key].is_hero and is_untidy(table.sheets[key]))
        found += [Offer("Reload, unjam and pick up", Recover(who=untidy), at_once=True)] * bool(untidy)
    return found


def _late_fortune(table: FengShuiTable, action: Action, story: Story, viewer: Viewer) -> list[Offer]:
    if not isinstance(action, Deed | Hazard) or settings.FORTUNE_BEFORE_ONLY.is_on(table.rules):
        return []
    found, failed = [], failures(story)
    for key, short in failed.items():
        sheet, rescued = table.sheets.get(key), action.rescued(key)
        if not (sheet and rescued and sheet.fortune and viewer.plays(key)):
            continue
        # Leaving the button off a hopeless miss would give away a veiled Defense.
        others = action._concerned(table) if isinstance(action, Deed) else ()
        if rescue_chance(short) or not viewer.sees_numbers(key, *others):
            note = percent(rescue_chance(short)) if viewer.sees_odds(key, *others) else ""
            label = f"{sheet.name}: " * (len(failed) > 1) + f"Add a {sheet.fortune_name} die"
            found.append(Offer(label, rescued, amends=True, note=note, hotkey="f" * (len(failed) == 1)))
    return found
