"""A mook group's manoeuvre: a roll for each of its vehicles, with one gap for them all."""

from typing import ClassVar, Self

from msgspec.structs import astuple, replace

from rulebook.action import Action
from rulebook.controls import Group, Odds, Panel, hidden
from rulebook.feng_shui._chases import form, moves, road
from rulebook.feng_shui._chases.driving import Driving
from rulebook.feng_shui._circumstances import Uses
from rulebook.feng_shui._sentences import choices
from rulebook.feng_shui._sentences.attack_odds import VolleyChances, volley_chances
from rulebook.feng_shui.actions._blows import Blow, Swing
from rulebook.feng_shui.actions._opening import new_attack
from rulebook.feng_shui.actions.volley import _spread
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.rolls.dodging import Dodges
from rulebook.feng_shui.sheet import MookCount
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer


class DriversVolley(Driving, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "drivers-volley"

    counts: dict[str, MookCount] = {}  # how many mooks go for each vehicle
    dodges: dict[str, MookCount] = {}
    lucky_dodges: dict[str, MookCount] = {}

    def aimed_at(self) -> tuple[str, ...]:
        return tuple(sorted(key for key, count in self.counts.items() if count))

    def rolls_at(self, key: str) -> int:
        return self.counts[key]

    def dodges_of(self, key: str) -> Dodges:
        return Dodges(self.dodges.get(key, 0), self.lucky_dodges.get(key, 0))

    def with_dodges(self, key: str, dodges: Dodges) -> Self:
        lucky = self.lucky_dodges | {key: dodges.lucky}
        return replace(self, dodges=self.dodges | {key: dodges.count}, lucky_dodges=lucky)

    def swings(self, table: FengShuiTable) -> list[Swing]:
        found: list[Swing] = []
        for key in table._vehicles():
            for n in range(self.counts.get(key, 0)):
                is_new = n in (0, 1, *astuple(self.dodges_of(key)))  # or else it is like the one before
                strike = self.strike(table, (key,), n, not found) if is_new else found[-1].strike
                found.append(Swing(f"driver {key} {n}", f"{n + 1} at {table.sheets[key].name}", strike, n))
        return found

    def chances(self, table: FengShuiTable, rerolled: bool = True) -> VolleyChances:
        return volley_chances([swing.strike for swing in self.swings(table)], rerolled)

    def chance(self, table: FengShuiTable, rerolled: bool = True) -> float | None:
        return self.chances(table, rerolled).any_hit

    def check_choices(self, table: FengShuiTable) -> None:
        sheet = table.sheets[self.who]
        if not sheet.is_mooks:
            raise Refusal("Only a mook group drives in a volley.")
        if sum(self.counts.values()) > sheet.mooks:
            raise Refusal(say("That is more rolls than {} has mooks standing.", sheet))
        dodging = [key for counts in (self.dodges, self.lucky_dodges) for key, count in counts.items() if count]
        if not set(dodging) <= set(self.aimed_at()):
            raise Refusal("Only a target of the volley can dodge it.")

    def remark(self, play: FengShuiPlay, blows: list[Blow]) -> None:
        play.story.folded = len(blows) > 2

    def aimed(self, table: FengShuiTable, key: str) -> Self:
        return replace(self, counts={key: table.sheets[self.who].mooks})

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        who = self.actor(table, viewer) if table.fight else ""
        own = road.driven_by(table, who)
        rivals = road.rivals(table, own) if own else []
        if not rivals or who != self.who or not table.sheets[who].is_mooks:
            return new_attack(who).settled(table, viewer)
        chosen = [key for key in rivals if self.counts.get(key)]
        first, *_ = wanted = chosen or moves.worth_chasing(table, own) or rivals
        move = self.move if self.move in moves.allowed(table, own, (first,)) else moves.fitting(table, own, first)
        targets = [key for key in wanted if not moves.obstacle(table, own, key, move)]
        counts = {key: self.counts[key] for key in targets} if chosen else _spread(table.sheets[who].mooks, targets)
        draft = replace(self, move=move, counts=counts)
        dodgers = draft.dodgers(table)
        dodges = {key: min(self.dodges.get(key, 0), counts[key]) for key in dodgers}
        lucky = {key: min(self.lucky_dodges.get(key, 0), dodges[key], dodgers[key].fortune) for key in dodgers}
        return replace(
            draft, dodges=dodges, lucky_dodges=lucky, ask=forms.among(self.ask, draft.askable(table, viewer))
        )

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        sheet, own, total = table.sheets[self.who], self.own(table).key, sum(self.counts.values())
        blocked = f"Only {sheet.mooks} are standing." if total > sheet.mooks else ""
        shown = not blocked and self.shows_odds(table, viewer)

        def note(move: moves.Move) -> str:
            points = replace(self, move=move).chances(table).mean_wounds if shown else 0
            return f"{points:.1f} points" if points else ""

        boxes = (
            forms.number(f"counts.{key}", table.sheets[key].name, self.counts.get(key, 0))
            for key in road.rivals(table, own)
            if not moves.obstacle(table, own, key, self.made(table))
        )
        groups = (
            *forms.group(hidden("who", self.who), form.move_control(self, table, note)),
            *forms.group(*boxes, title=f"{total} of {sheet.mooks} roll"),
            *forms.group(self.shot_control(table, self.usual_shots(table)), form.ask_chips(self, table, viewer)),
            *self._dodge_groups(table),
            *form.overrides(self, table, viewer),
        )
        panel = Panel(
            self.made(table).label,
            form.headline(self, table, viewer, self.strike(table, self.aimed_at())),
            groups,
            self._odds(table) if shown else None,
            self.warnings(table, viewer),
            blocked=blocked,
            rollers=(self.who,),
        )
        if not table.rules.revision or blocked:
            return panel

        def chance_with(uses: Uses) -> str:
            return forms.chance(shown, lambda: replace(self, uses=uses).chance(table))

        rolls = [swing.strike.circumstances for swing in self.swings(table) if not swing.number]
        return choices.with_rules(panel, rolls, viewer, chance_with)

    def _odds(self, table: FengShuiTable) -> Odds:
        chances = self.chances(table)
        detail = "" if chances.mean_hits is None else f"{chances.mean_hits:.1f} successes"
        if chances.mean_wounds is not None:
            detail += f" and {form.mean_points(self.strike(table, self.aimed_at()), chances.mean_wounds)}"
        return Odds(chances.any_hit, "that any succeeds", detail=detail)

    def _dodge_groups(self, table: FengShuiTable) -> tuple[Group, ...]:
        controls = []
        for key, driver in self.dodgers(table).items():
            dodges = self.dodges_of(key)
            controls.append(forms.number(f"dodges.{key}", driver.name, dodges.count))
            if dodges.count and driver.fortune:
                controls.append(forms.number(f"lucky_dodges.{key}", f"with {driver.fortune_name}", dodges.lucky))
        return forms.group(*controls, title="Rolls dodged", more=True)
