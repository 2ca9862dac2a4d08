"""A character's card."""

from rulebook.action import Action
from rulebook.board import Badge, Card, Gauge, Ref, Row, Tone
from rulebook.changes import Holder
from rulebook.feng_shui import settings, shots, spoils, values, weapons
from rulebook.feng_shui._circumstances import Circumstances
from rulebook.feng_shui.actions.assault import Assault
from rulebook.feng_shui.actions.deed import Deed
from rulebook.feng_shui.actions.effects import AddEffect, describe
from rulebook.feng_shui.actions.gear import Handling
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.volley import Volley
from rulebook.feng_shui.pages import _worded, offers
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls.strike import named_numbers
from rulebook.feng_shui.sheet import UNARMED, Kind, NamedAttack, Place, Stat, State, Until, Using, Weapon
from rulebook.feng_shui.state import FengShuiTable, has_alias, is_running
from rulebook.lines import counted, percent, signed
from rulebook.viewer import Viewer

_SQUARES = 12
_SHORT_UNTIL = {
    Until.NEXT_ATTACK: "next attack",
    Until.KEYFRAME: "keyframe {}",
    Until.SEQUENCE_END: "this sequence",
    Until.FIGHT_END: "this fight",
    Until.REMOVED: "permanent",
}


class CardMaker:
    def __init__(self, table: FengShuiTable, key: str, draft: Action | None, viewer: Viewer) -> None:
        self.table, self.key, self.draft, self.viewer = table, key, draft, viewer
        self.sheet = table.sheets[key]
        self.acting = isinstance(draft, Deed) and draft.who == key
        self.in_play = draft is not None and viewer.plays(key) and self.sheet.is_up
        self.can_attack = self.in_play and is_running(table)

    def card(self, turn: str) -> Card:
        sheet, draft = self.sheet, self.draft
        open_book = self.viewer.sees_numbers(self.key)
        return Card(
            self.key,
            sheet.name,
            (*[Badge("Next", Tone.TURN)] * (turn == self.key), *(self._badges() if open_book else ())),
            self._summary() if open_book else "",
            (self._health(), *self._arms(), *self._schticks()) if open_book else self._veiled_rows(),
            (*(self._tags() if open_book else ()), *_worded.tags(self.table, self.key, self.viewer)),
            str(Pick(Spot.CARD, self.key)) if draft else "",
            self._note(),
            acting=self.acting,
            targeted=self.key in _marked_targets(draft),
            out=not sheet.is_up,
            offers=(*offers.for_schticks(self.table, sheet), *_worded.buttons(self.table, self.key))
            if self.in_play
            else (),
        )

    def _ref(self, field: str, part: str = "", holder: Holder = Holder.SHEET) -> Ref | None:
        return Ref(holder, self.key, field, part) if self.viewer.gm else None

    def _note(self) -> str:
        draft = self.draft
        if isinstance(draft, Volley) and self.key in draft.aimed_at():
            return counted(draft.counts[self.key], "attack")
        if not isinstance(draft, Assault) or draft.who not in self.table.fighters:
            return ""
        if not self.viewer.sees_odds(self.key, *(draft._concerned(self.table) if self.viewer.veiled else ())):
            return ""
        chance = draft.chance_against(self.table, self.key)
        return "" if chance is None else percent(chance)

    def _badges(self) -> list[Badge]:
        sheet, found = self.sheet, []
        if not sheet.is_up:
            word = "Dying" if sheet.state is State.DYING else "Out" if sheet.kind.is_heroic else "Down"
            return [Badge(word, Tone.BAD, self._ref("mooks" if sheet.is_mooks else "state"))]
        if impaired := values.impairment(sheet, self.table.rules):
            found.append(Badge(f"Impaired −{impaired}", Tone.WARN))
        elif sheet.kind.is_boss or sheet.kind is Kind.ALLY:
            found.append(Badge(sheet.kind.label))
        if stopped := weapons.stopped_guns(sheet):
            found.append(Badge(stopped[0].load.capitalize(), Tone.BAD, self._ref("load", stopped[0].key)))
        return found

    def _summary(self) -> str:
        table, sheet = self.table, self.sheet
        skills = values.attack_skills(sheet, table.rules)
        weapon = sheet.weapon(self._held()) if table.fight else None
        using = values._best_fit(sheet, weapon, skills)
        del skills[Using.UNSKILLED]
        if table.fight:  # where there is room for only one
            skills = {using: skills.get(using, skills[Using.MAIN])}
        parts = [
            values.adjusted(
                table, sheet, Stat.ATTACK, skill, True, Circumstances(weapon=weapon, skill=skill.label)
            ).brief
            for skill in skills.values()
        ]
        parts.append(f"Def {values.defense(table, sheet, in_attack=True).total}")
        if not sheet.is_mooks:
            parts.append(f"Tou {values.toughness(table, sheet, in_attack=True).total}")
        return " · ".join([*parts, f"Spd {values.speed(table, sheet).total}"])

    def _health(self) -> Row:
        sheet = self.sheet
        if sheet.is_mooks:
            size = max(sheet.group_size, sheet.mooks)
            gauge = Gauge(sheet.mooks, size, bar=size > _SQUARES)
            return Row(f"{sheet.mooks} of {size}", gauge=gauge, ref=self._ref("mooks"), brief=True)
        limit = values.thresholds(sheet, self.table.rules).down
        fortune = Badge(f"{sheet.fortune_name} {sheet.fortune}/{sheet.max_fortune}", ref=self._ref("fortune"))
        return Row(
            f"{sheet.wounds}/{limit} wounds",
            gauge=Gauge(min(sheet.wounds, limit), max(limit, 1), bar=True),
            status=fortune if sheet.max_fortune or sheet.fortune else None,
            ref=self._ref("wounds"),
            brief=True,
        )

    def _held(self) -> str:
        if self.acting and isinstance(self.draft, Assault | Handling):
            return self.draft.weapon
        return weapons.in_use(self.table, self.sheet) if self.table.fight else ""

    def _arms(self) -> list[Row]:
        sheet, table, held = self.sheet, self.table, self._held() if self.acting else ""
        named = self.draft.named if self.acting and isinstance(self.draft, Assault) else ""
        rows = [self._weapon(weapon, weapon.key == held and not named) for weapon in sheet.weapons]
        if self.can_attack and self.acting:
            damage = str(settings.UNARMED_DAMAGE.of(table.rules))
            name = weapons.called(sheet, None).capitalize()
            rows.append(Row(name, damage, self._pick(Spot.WEAPON, UNARMED), held == UNARMED and not named))
        if self._knows_names():
            rows += [self._named(attack, attack.key == named) for attack in sheet.named_attacks]
        return rows

    def _schticks(self) -> list[Row]:
        """Their text stands beside the form. Out of a fight, the sheet has them."""
        is_shown = self.table.fight and self.sheet.schticks and self.viewer.plays(self.key)
        return [Row(", ".join(schtick.name for schtick in self.sheet.schticks), muted=True)] if is_shown else []

    def _knows_names(self) -> bool:
        return self.viewer.gm or not has_alias(self.table, self.key)

    def _weapon(self, weapon: Weapon, selected: bool) -> Row:
        in_hand, runs_dry = weapon.place is Place.IN_HAND, weapons.can_run_dry(self.sheet, weapon)
        words = weapon.place.capitalize() + f", {weapon.load}" * runs_dry
        if spoils.is_lost(self.table, self.sheet, weapon):
            words = "Taken"
        stopped = in_hand and runs_dry and not weapon.works
        trouble = weapon.place is Place.DROPPED or (runs_dry and not weapon.works)
        tone = Tone.BAD if trouble else Tone.GOOD if in_hand else Tone.PLAIN
        return Row(
            weapon.name if self._knows_names() else "Weapon",
            weapon.rating + f" +{weapon.mook_bonus} mooks" * bool(weapon.mook_bonus and not self.table.fight),
            self._pick(Spot.WEAPON, weapon.key),
            selected,
            muted=not in_hand,
            status=Badge(words, tone, self._ref("load" if in_hand and runs_dry else "place", weapon.key)),
            offers=offers.ways_out(self.table, self.sheet, weapon) if self.in_play and stopped else (),
        )

    def _named(self, attack: NamedAttack, selected: bool) -> Row:
        return Row(attack.name, named_numbers(attack), self._pick(Spot.NAMED_ATTACK, attack.key), selected)

    def _pick(self, spot: Spot, item: str) -> str:
        return str(Pick(spot, self.key, item)) if self.can_attack else ""

    def _tags(self) -> tuple[Badge, ...]:
        sheet, fighter = self.sheet, self.table.fighters.get(self.key)
        found = [
            Badge(
                f"{describe(effect)} · {_SHORT_UNTIL[effect.until].format(effect.shot)}",
                Tone.WARN if effect.change < 0 else Tone.GOOD,
            )
            for effect in values.effects_on(self.table, sheet)
        ]
        if sheet.marks:
            found.append(Badge(counted(sheet.marks, "Mark of Death", "Marks of Death"), Tone.BAD, self._ref("marks")))
        if fighter and fighter.carry and shots.is_counting(self.table):
            # As a warning it would stay on a folded card, and late in a sequence nearly everyone has one.
            owed = f"Next Initiative {signed(-fighter.carry)}"
            found.append(Badge(owed, ref=self._ref("carry", "", Holder.FIGHTER)))
        return tuple(found)

    def _veiled_rows(self) -> tuple[Row, ...]:
        held = (Row(weapon.name) for weapon in self.sheet.in_hand if self._knows_names())
        return Row(self._condition(), brief=True), *held

    def _condition(self) -> str:
        sheet = self.sheet
        if not sheet.is_up:
            return "Down"
        if sheet.is_mooks:
            return "At full strength" if sheet.mooks >= sheet.group_size else "Thinned out"
        return "Badly hurt" if values.impairment(sheet, self.table.rules) else "Hurt" if sheet.wounds else "Unhurt"


def _marked_targets(draft: Action | None) -> tuple[str, ...]:
    """A target's card opens, so a spread volley marks its targets with a note instead."""
    if isinstance(draft, Volley) and len(draft.aimed_at()) > 1:
        return ()
    if isinstance(draft, Hazard | AddEffect):
        return draft.targets
    return draft.aimed_at() if isinstance(draft, Deed) else ()
