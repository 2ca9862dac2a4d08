"""A mook group's attack: a roll for each mook, in one form and one log entry."""

from functools import partial
from typing import ClassVar, Self

from msgspec.structs import replace

from rulebook.action import Action
from rulebook.controls import Group, Odds, Panel, hidden
from rulebook.feng_shui import odds
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._circumstances import NO_ROLL, Circumstances, Uses
from rulebook.feng_shui._sentences import choices
from rulebook.feng_shui._sentences.attack_odds import VolleyChances, as_odds, volley_chances
from rulebook.feng_shui.actions._blows import Blow, Swing, harm_figure, land, roll_swings
from rulebook.feng_shui.actions.assault import Assault, opening_attack
from rulebook.feng_shui.actions.deed import nobody
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls import dodging
from rulebook.feng_shui.rolls.checks import Rolled
from rulebook.feng_shui.rolls.dodging import Dodges
from rulebook.feng_shui.rolls.strike import Strike, use_up_effects
from rulebook.feng_shui.sheet import FengShuiSheet, MookCount
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, opponents
from rulebook.lines import Figure, counted, listed, percent, say
from rulebook.refusal import Refusal
from rulebook.viewer import Viewer


class Volley(Assault, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "volley"

    counts: dict[str, MookCount] = {}  # how many mooks attack each target
    chosen: bool = False  # the targets were clicked, so another click adds one
    dodges: dict[str, MookCount] = {}
    lucky_dodges: dict[str, MookCount] = {}

    def aimed_at(self) -> tuple[str, ...]:
        return tuple(key for key, count in self.counts.items() if count)

    def dodges_of(self, key: str) -> Dodges:
        return Dodges(self.dodges.get(key, 0), self.lucky_dodges.get(key, 0))

    def with_dodges(self, key: str, dodges: Dodges) -> Self:
        lucky = self.lucky_dodges | {key: dodges.lucky}
        return replace(self, dodges=self.dodges | {key: dodges.count}, lucky_dodges=lucky)

    def strikes(self, table: FengShuiTable, key: str) -> list[Strike]:
        """Against one target, each at the Defense that it has as the volley starts."""
        sheet, target, circumstances = table.sheets[self.who], table.sheets[key], self._circumstances(table, (key,))
        numbers, dodges = self.numbers(sheet), self.dodges_of(key)
        bonus = circumstances.weapon.mook_bonus if circumstances.weapon and target.is_mooks else 0
        found: list[Strike] = []
        is_first_target = (key,) == self.aimed_at()[:1]
        for blow in range(self.counts[key]):
            if blow not in (0, 1, dodges.count, dodges.lucky):  # it is like the one before
                found.append(found[-1])
                continue
            first, dodgers = is_first_target and not blow, (key,) * (blow < dodges.count)
            roll = self._facing(table, replace(circumstances, dodgers=dodgers, blow=blow, is_follow_up=not first))
            value, damage = self._value_and_damage(table, numbers, roll, first)
            guard = dodging.guard_of(table, target, numbers, dodges, blow, roll.for_target_of(sheet))
            found.append(Strike(value.plus(bonus, "against mooks"), damage, (guard,), circumstances=roll))
        return found

    def chances(self, table: FengShuiTable, *keys: str) -> odds.VolleyOdds:
        return odds.volley(as_odds(strike) for key in keys for strike in self.strikes(table, key))

    def _chances(self, table: FengShuiTable, *keys: str) -> VolleyChances:
        """With all that worded rules may do to the rolls."""
        return volley_chances([strike for key in keys for strike in self.strikes(table, key)])

    def _own_roll(self, table: FengShuiTable) -> Circumstances:
        return self._facing(table, self._circumstances(table, self.aimed_at()[:1]))

    def resolve(self, play: FengShuiPlay) -> None:
        replace(self, counts=play.table.in_order(self.counts))._fire(play)

    def _fire(self, play: FengShuiPlay) -> None:
        table = play.table
        sheet, targets = self.attacker(play), self.aimed_at()
        if not sheet.is_mooks:
            raise Refusal("Only a mook group fires a volley.")
        if sum(self.counts.values()) > sheet.mooks:
            raise Refusal(say("That is more attacks than {} has mooks standing.", sheet))
        if any(count and key not in targets for key, count in [*self.dodges.items(), *self.lucky_dodges.items()]):
            raise Refusal("Only a target of the volley can dodge it.")
        weapon = self.arm(table)
        played = self._swing(play)
        self.finish(play, self._charged(play, self.usual_shots(table), played))
        self.note_overrides(play, weapon)

    def _swing(self, play: FengShuiPlay) -> Circumstances:
        """From the dodges to the wounds. It costs no shots."""
        table, sheet, targets = play.table, play.table.sheets[self.who], self.aimed_at()
        blows = self._after_questions(play)._roll(play)
        if play._is_heard:
            attacks = counted(sum(self.counts.values()), "attack")
            play.story.tell("{} {}.", sheet, Figure(f"make {attacks}", (self.who,), "attack"))
            if not any(rolled.success for _, rolled in blows):
                play.story.tell("They miss {}.", listed(*(table.sheets[key] for key in targets)))
            play.story.folded = sum(self.counts.values()) > 2
        use_up_effects(play, self.who, list(targets))
        for key in dict.fromkeys(strike.guards[0].sheet.key for strike, _ in blows):
            taken = [(strike, rolled) for strike, rolled in blows if strike.guards[0].sheet.key == key]
            if play._is_heard:
                _tell_hits(play, table.sheets[key], taken)
            land(play, self.who, taken)
        return blows[0][0].circumstances

    def _after_questions(self, play: FengShuiPlay) -> Self:
        def chance(key: str, dodges: Dodges) -> float | None:
            return self.with_dodges(key, dodges)._chances(play.table, key).any_hit

        final, sheets = self, play.table.sheets
        for key in forms.among(self.ask, [key for key in self.aimed_at() if not self.dodges_of(key).count]):
            count = self.counts[key]
            roll = self.strikes(play.table, key)[0].circumstances if play._is_heard else NO_ROLL  # for its reminders
            dodges = dodging.ask_about(play, sheets[self.who], sheets[key], partial(chance, key), count, roll)
            final = final.with_dodges(key, dodges)
        return final

    def _roll(self, play: FengShuiPlay) -> list[Blow]:
        table, sheet = play.table, play.table.sheets[self.who]
        swings = [
            Swing(f"mook {key} {n}", f"{n + 1} at {table.sheets[key].name}", strike, n)
            for key in self.aimed_at()
            for n, strike in enumerate(self.strikes(table, key))
        ]
        chance = volley_chances([swing.strike for swing in swings], rerolled=False).any_hit if play._is_heard else None
        for key in self.aimed_at():  # only now, so that rules read Fortune as the form did
            dodging.pay_for(play, table.sheets[key], self.dodges_of(key), self.counts[key])
        return roll_swings(play, sheet, swings, chance, _show, rescue=lambda _: False)  # mooks are offered no Fortune

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        who = self.actor(table, viewer) if table.fight else ""
        if not who:
            return Volley()
        if who != self.who or not table.sheets[who].is_mooks:
            return opening_attack(table, Pick(Spot.TOKEN, who), viewer) or Volley()
        sheet, foes = table.sheets[who], opponents(table, who)
        weapon, named = self.settled_arm(table, sheet)
        draft = replace(self, weapon=weapon, named=named)
        counts = {key: self.counts[key] for key in self._targets(table) if key in self.counts}
        counts = counts or _spread(sheet.mooks, draft._within_reach(table, foes) or foes)
        dodgers = {key: dodger for key in counts if (dodger := road.dodger(table, key))}
        dodges = {key: min(self.dodges.get(key, 0), counts[key]) for key in dodgers}
        lucky = {key: min(self.lucky_dodges.get(key, 0), dodges[key], dodgers[key].fortune) for key in dodgers}
        draft = replace(draft, counts=counts, dodges=dodges, lucky_dodges=lucky)
        run_down = self.run_down and draft._can_run_down(table)
        return replace(draft, ask=forms.among(self.ask, draft._askable(table, viewer)), run_down=run_down)

    def _targets(self, table: FengShuiTable) -> list[str]:
        return [*opponents(table, self.who), *road.in_the_sights(table, self.who)]

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        spot, key, _ = Pick.read(pick)
        if spot == Spot.CARD and self.who in table.present() and key in self._targets(table):
            targets = forms.toggled(self.aimed_at(), key) if self.chosen else (key,)
            return replace(self, counts=_spread(table.sheets[self.who].mooks, list(targets)), chosen=bool(targets))
        return super().picked(table, pick, viewer)

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        if not self.who:
            return nobody("Volley", table)
        sheet, total = table.sheets[self.who], sum(self.counts.values())
        value, damage = self._value_and_damage(table, self.numbers(sheet), self._circumstances(table, self.aimed_at()))
        headline = say("{}, {}, {} {}", sheet, value.brief, self._arm_name(table), damage.total)
        blocked = f"Only {sheet.mooks} are standing." if total > sheet.mooks else "" if total else "Pick a target."
        blocked = blocked or self._too_far(table)
        shown = not blocked and viewer.sees_odds(*self._concerned(table))
        picked = (hidden(name, getattr(self, name)) for name in ("who", "weapon", "named", "chosen"))
        boxes = (
            forms.number(f"counts.{key}", table.sheets[key].name, self.counts.get(key, 0))
            for key in self._targets(table)
        )
        groups = (
            *forms.group(*picked, *boxes, title=f"{total} of {sheet.mooks} attack"),
            *forms.group(self.shot_control(table, self.usual_shots(table)), self.ask_chips(table, viewer)),
            *forms.group(*self._chase_controls(table, viewer)),
            *self._dodge_groups(table, shown),
            *forms.group(*self.override_controls(table, viewer), more=True),
        )
        chances = self._odds(table) if shown else None
        warnings = self.warnings(table, viewer)
        panel = Panel("Volley", (headline,), groups, chances, warnings, blocked=blocked, rollers=(self.who,))
        if not table.rules.revision or blocked:
            return panel

        def note(uses: Uses) -> str:
            return forms.chance(shown, lambda: replace(self, uses=uses)._chances(table, *self.aimed_at()).any_hit)

        rolls = [self.strikes(table, key)[0].circumstances for key in self.aimed_at()]
        return choices.with_rules(panel, rolls, viewer, note)

    def _odds(self, table: FengShuiTable) -> Odds:
        chances = self._chances(table, *self.aimed_at())
        means = ((chances.mean_hits, "hits"), (chances.mean_wounds, self._harm_word(table)))
        detail = " and ".join(f"{mean:.1f} {what}" for mean, what in means if mean is not None)
        return Odds(chances.any_hit, "that any hits", detail=detail and f"{detail} on average")

    def _dodge_groups(self, table: FengShuiTable, shown: bool) -> tuple[Group, ...]:
        controls = []
        for key, target in ((key, dodger) for key in self.aimed_at() if (dodger := road.dodger(table, key))):
            dodges = self.dodges_of(key)
            box = forms.number(f"dodges.{key}", table.sheets[key].name, dodges.count)
            chance = self._chances(table, key).any_hit if shown else None
            controls.append(replace(box, note="" if chance is None else f"hit {percent(chance)}"))
            if dodges.count and target.fortune:
                controls.append(forms.number(f"lucky_dodges.{key}", f"with {target.fortune_name}", dodges.lucky))
        return forms.group(*controls, title="Attacks dodged", more=True)


def _spread(mooks: int, targets: list[str]) -> dict[str, int]:
    return {key: len(range(index, mooks, len(targets))) for index, key in enumerate(targets)}


def _show(play: FengShuiPlay, strike: Strike, rolled: Rolled) -> None:
    (guard,) = strike.guards
    verdict = "Hits" if rolled.success else "A Way-Awful Failure against" if rolled.way_awful else "Misses"
    # With a roll for each mook, counting them would give away the size of the group.
    play.story.rolls.append(replace(rolled.roll(say("{} {}", verdict, guard.sheet)), telling=True))
    aim = say("At {}: {}", guard.sheet, rolled.working)
    against = say("Against {}: Outcome {}", str(guard.defense), rolled.outcome)
    for line in (aim, against, *strike.working(rolled)):
        play.story.explain(line, [play.table.sheets[rolled.who], guard.sheet, *filter(None, [guard._driver])])


def _tell_hits(play: FengShuiPlay, target: FengShuiSheet, blows: list[Blow]) -> None:
    dealt = [strike.wounds(rolled, strike.guards[0]) for strike, rolled in blows if rolled.success]
    if not dealt:
        return
    if target.is_mooks:
        play.story.tell(
            "They drop {} of {}.", min(sum(s.guards[0].count for s, r in blows if r.success), target.mooks), target
        )
    else:
        total = harm_figure(target, blows)
        play.story.tell("{} {} {} for {}.", len(dealt), "hits" if len(dealt) == 1 else "hit", target, total)
