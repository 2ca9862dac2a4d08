"""What a single attack and a mooks' volley share."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Choice, Control, Widget
from rulebook.feng_shui import settings, values, weapons
from rulebook.feng_shui._chases import numbers as chase_numbers
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._circumstances import CLOSE, RANGED, Circumstances, OnRoad, RollKind, Uses
from rulebook.feng_shui.actions._opening import instead_of_attacking, new_attack
from rulebook.feng_shui.actions.deed import Deed
from rulebook.feng_shui.actions.gear import Reload, Switch
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls.strike import attack_value, damage_of, named_numbers, overrides
from rulebook.feng_shui.sheet import UNARMED, FengShuiSheet, NamedAttack, Place, Using, Weapon
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, able
from rulebook.feng_shui.values import Sum
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer

_NOTHING_USED = Uses()
_REACHES = (Choice("", "As usual"), Choice(RANGED, "Ranged"), Choice(CLOSE, "Close"))


class Assault(Deed, kw_only=True, frozen=True):
    weapon: str = ""  # a weapon's key or UNARMED; blank is the one in use
    using: Using = Using.BEST_FIT
    named: str = ""  # the key of a named attack
    ask: tuple[str, ...] = ()  # targets who are asked whether they dodge
    modifier: limits.Signed = 0
    # These stand in for the sheets' numbers. Impairment and effects still count.
    value: limits.Count | None = None
    defense: limits.Count | None = None
    damage: limits.Count | None = None
    toughness: limits.Count | None = None
    save_as: limits.ShortText = ""
    reach: Literal["", "ranged", "close"] = ""  # for worded rules; blank is as the skill and the weapon have it
    run_down: bool = False  # with the vehicle that they drive
    any_gap: bool = False  # the GM allows a blow by hand across a far gap

    def chance_against(self, table: FengShuiTable, key: str) -> float | None:
        """For the card of someone who could be the target."""
        return None

    def saved(self, sheet: FengShuiSheet) -> NamedAttack | None:
        if not sheet.named_attacks:
            return None
        return next((attack for attack in sheet.named_attacks if attack.key == self.named), None)

    def numbers(self, sheet: FengShuiSheet) -> NamedAttack:
        shots = self.shots if self.exact_shots is None else self.exact_shots
        own = NamedAttack(
            key="", value=self.value, defense=self.defense, damage=self.damage, toughness=self.toughness, shots=shots
        )
        return overrides(own, self.saved(sheet))

    def usual_shots(self, table: FengShuiTable) -> int:
        saved = self.saved(table.sheets[self.who])
        return values.either(saved.shots if saved else None, settings.ACTION_SHOTS.of(table.rules))

    def arm(self, table: FengShuiTable) -> Weapon | None:
        sheet = table.sheets[self.who]
        if self.run_down:
            return None
        needed = needed_weapon(sheet, self.saved(sheet))
        return weapons.wielded(table, sheet, needed or self.weapon)

    def _circumstances(self, table: FengShuiTable, targets: tuple[str, ...]) -> Circumstances:
        weapon = self.arm(table)
        skill = values._attack_skill(table.sheets[self.who], weapon, self.using, table.rules)
        opponents, uses = tuple(table.sheets[key] for key in targets), self.uses or _NOTHING_USED
        label = road.DRIVING if self.run_down else skill.label
        roll = Circumstances(RollKind.ATTACK, opponents, weapon, label, reach=self.reach, uses=uses, asked=self.ask)
        if table._garage and opponents and all(each.is_vehicle for each in opponents):
            return replace(roll, on_road=OnRoad.ATTACKED)
        return replace(roll, on_road=OnRoad.RUNNING_DOWN) if self.run_down else roll

    def _value_and_damage(
        self, table: FengShuiTable, numbers: NamedAttack, circumstances: Circumstances, first: bool = True
    ) -> tuple[Sum, Sum]:
        sheet, weapon = table.sheets[self.who], circumstances.weapon
        if self.run_down:
            value, damage = chase_numbers.running_down(table, sheet, numbers, circumstances, first)
        else:
            value = attack_value(table, sheet, weapon, self.using, numbers.value, first, circumstances)
            damage = damage_of(table, sheet, weapon, numbers.damage, first, circumstances)
        if circumstances.on_road is OnRoad.ATTACKED:
            damage = chase_numbers.against_a_vehicle(table, numbers.damage)
        return value.plus(self.modifier, "modifier"), damage

    def _concerned(self, table: FengShuiTable) -> list[str]:
        return [*super()._concerned(table), *filter(None, [road.driven_by(table, self.who)] * self.run_down)]

    def _harm_word(self, table: FengShuiTable) -> str:
        kinds = dict.fromkeys("points" if key in table._garage else "wounds" for key in self.aimed_at())
        return " or ".join(kinds)

    def _arm_name(self, table: FengShuiTable) -> str:
        if self.run_down:
            return "Crunch"
        return weapons.called(table.sheets[self.who], self.arm(table), self.using)

    def _within_reach(self, table: FengShuiTable, keys: Iterable[str]) -> list[str]:
        if self.any_gap or not road.vehicle_of(table, self.who) or self._circumstances(table, ()).is_ranged:
            return list(keys)
        return [key for key in keys if road.is_within_reach(table, self.who, key)]

    def _too_far(self, table: FengShuiTable) -> str:
        is_far = len(self._within_reach(table, self.aimed_at())) < len(self.aimed_at())
        return "Too far to reach by hand. Narrow the gap, or shoot." * is_far

    def _can_run_down(self, table: FengShuiTable) -> bool:
        on_foot = (key not in table._garage and not road.vehicle_of(table, key) for key in self.aimed_at())
        return bool(road.driven_by(table, self.who) and self.aimed_at()) and all(on_foot)

    def _chase_controls(self, table: FengShuiTable, viewer: Viewer) -> tuple[Control | None, ...]:
        if not road.vehicle_of(table, self.who):
            return ()
        may_allow = viewer.gm and (self.any_gap or self._too_far(table))
        return (
            forms.toggle("run_down", "Run them down", self.run_down) if self._can_run_down(table) else None,
            forms.toggle("any_gap", "Allow it at this gap", self.any_gap) if may_allow else None,
        )

    def _check_the_road(self, play: FengShuiPlay) -> None:
        table = play.table
        if self.run_down and not self._can_run_down(table):
            raise Refusal("Only a driver can run someone down, and only someone on foot.", "run_down")
        if reason := self._too_far(table):
            raise Refusal(reason)
        if road.vehicle_of(table, self.who) in self.aimed_at():
            raise Refusal(say("{} can't attack the vehicle that they are in.", table.sheets[self.who]))
        play.involve(*(table.sheets[key] for key in self._concerned(table) if key in table.sheets))

    def settled_arm(self, table: FengShuiTable, sheet: FengShuiSheet) -> tuple[str, str]:
        """The weapon and the named attack, as far as they can still be used."""
        ready = [UNARMED, *(weapon.key for weapon in sheet.weapons if weapons.is_ready(sheet, weapon))]
        saved = self.saved(sheet)
        needed = needed_weapon(sheet, saved)
        if needed in ready:
            return needed, self.named
        weapon = self.weapon if self.weapon in ready else weapons.in_use(table, sheet)
        return weapon, self.named if saved and not needed else ""

    def attacker(self, play: FengShuiPlay) -> FengShuiSheet:
        """Checks everyone who is named, and that the weapon can be used."""
        table = play.table
        table.running_fight()
        sheet = able(table, self.who)
        if not self.aimed_at():
            raise Refusal("Pick a target.")
        if self.who in self.aimed_at():
            raise Refusal(say("{} can't be their own target.", sheet))
        if self.named and not self.saved(sheet):
            raise Refusal(say("{} has no such named attack.", sheet))
        play.involve(sheet, *(road.target(table, key) for key in self.aimed_at()))
        if table._garage or self.run_down:
            self._check_the_road(play)
        if not self.run_down:
            weapon = self.arm(table)
            table.fighters[self.who].weapon = weapon.key if weapon else UNARMED
        table.fighters[self.who].target = self.aimed_at()[0]
        return sheet

    def note_overrides(self, play: FengShuiPlay, weapon: Weapon | None) -> None:
        """Say in the log which numbers weren't the sheets', and save them if they were given a name."""
        sheet, name = play.table.sheets[self.who], " ".join(self.save_as.split())
        if play._is_heard and (bent := named_numbers(self.numbers(sheet))):
            play.story.explain(f"Overridden: {bent}")
        if not name:
            return
        attack = self.numbers(sheet)
        attack.key, attack.name, attack.weapon = play.new_key(), name, weapon.name if weapon else UNARMED
        sheet.named_attacks = [*(old for old in sheet.named_attacks if old.name != name), attack]
        if len(sheet.named_attacks) > limits.SHEET_ROWS:
            raise Refusal(f"A sheet holds at most {limits.SHEET_ROWS} named attacks.", "save_as")
        play.story.explain(say("Saved on the sheet as “{}”", name), [sheet])

    def ask_chips(self, table: FengShuiTable, viewer: Viewer) -> Control | None:
        asked = (Choice(key, f"Ask {name}") for key, name in self._askable(table, viewer).items())
        return forms.chips("ask", "", self.ask, asked)

    def askable(self, viewer: Viewer) -> tuple[str, ...]:
        return forms.among(self.aimed_at(), viewer.attended) if viewer.gm else ()

    def _askable(self, table: FengShuiTable, viewer: Viewer) -> dict[str, str]:
        """By target, the name of whoever would be asked."""
        dodgers = ((key, road.dodger(table, key)) for key in self.aimed_at() if viewer.gm)
        return {key: sheet.name for key, sheet in dodgers if sheet and sheet.key in viewer.attended}

    def override_controls(self, table: FengShuiTable, viewer: Viewer) -> tuple[Control | None, ...]:
        skills = values.attack_skills(table.sheets[self.who], table.rules)
        choices = (Choice(Using.BEST_FIT, "As the weapon needs"), *(Choice(u, s.brief) for u, s in skills.items()))
        gm, usual = viewer.gm, self._usual_numbers(table)
        return (
            forms.modifier(self.modifier),
            forms.select("using", "Skill", self.using.value, choices),
            forms.select("reach", "Range", self.reach, _REACHES) if table.rules.revision else None,
            forms.number("value", "Attack value", self.value, usual.value),
            forms.number("damage", "Damage", self.damage, usual.damage),
            forms.number("defense", "Their Defense", self.defense, usual.defense) if gm else None,
            forms.number("toughness", "Their Toughness", self.toughness, usual.toughness) if gm else None,
            self.exact_control(table),
            Control(Widget.TEXT, "save_as", "Save as a named attack", self.save_as) if gm else None,
        )

    def _usual_numbers(self, table: FengShuiTable) -> NamedAttack:
        """What the blank overrides stand for. Several targets have no one Defense or Toughness."""
        sheet = table.sheets[self.who]
        value, damage = self._value_and_damage(table, NamedAttack(key=""), self._circumstances(table, self.aimed_at()))
        usual = NamedAttack(key="", value=value.base, damage=damage.base)
        if len(self.aimed_at()) == 1 and self.aimed_at()[0] not in table._garage:
            target = table.sheets[self.aimed_at()[0]]
            usual.defense, usual.toughness = target.defense, target.toughness
        saved = self.saved(sheet)
        return overrides(saved, usual) if saved else usual

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        spot, key, item = found = Pick.read(pick)
        if key != self.who or key not in table.present():
            return opening_attack(table, found, viewer)
        if spot == Spot.NAMED_ATTACK:
            return switch_first(table, found) or replace(self, named="" if item == self.named else item)
        return (
            (switch_first(table, found) or replace(self, weapon=item, named="", run_down=False))
            if spot == Spot.WEAPON
            else self
        )


def needed_weapon(sheet: FengShuiSheet, attack: NamedAttack | None) -> str:
    if not (attack and attack.weapon):
        return ""
    name = attack.weapon.casefold()
    alike = [weapon for weapon in sheet.weapons if weapon.name.casefold() == name]
    alike.sort(key=lambda weapon: not weapons.is_ready(sheet, weapon))
    return alike[0].key if alike else UNARMED if name == UNARMED else ""


def switch_first(table: FengShuiTable, pick: Pick) -> Action | None:
    """What has to happen before the weapon or named attack that was clicked can be used."""
    sheet = table.sheets[pick.key]
    saved = next((attack for attack in sheet.named_attacks if attack.key == pick.item), None)
    weapon = sheet.weapon(needed_weapon(sheet, saved) if pick.spot == Spot.NAMED_ATTACK else pick.item)
    if weapon is None or weapons.is_ready(sheet, weapon):
        return None
    return (Reload if weapon.place is Place.IN_HAND else Switch)(who=pick.key, weapon=weapon.key)


def opening_attack(table: FengShuiTable, pick: Pick, viewer: Viewer) -> Action | None:
    """A new attack by the character who was clicked, with the weapon that was."""
    if pick.key not in table.present() or not table.sheets[pick.key].is_up or not viewer.plays(pick.key):
        return None
    if switch := switch_first(table, pick):
        return switch
    if pick.spot in (Spot.TOKEN, Spot.CARD) and (instead := instead_of_attacking(table, pick.key)):
        return instead.settled(table, viewer)
    weapon = pick.item if pick.spot == Spot.WEAPON else ""
    named = pick.item if pick.spot == Spot.NAMED_ATTACK else ""
    return new_attack(pick.key, weapon, named).settled(table, viewer)
