"""Running away, and the chase that may stop it."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Choice, Odds, Panel, hidden
from rulebook.feng_shui import settings, shots, values
from rulebook.feng_shui._circumstances import NO_FORM, Circumstances, RollKind, Uses
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import choices, moments
from rulebook.feng_shui._sentences.rolling import must_be_on_offer
from rulebook.feng_shui.actions.deed import Deed, nobody
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls.checks import Attempt, tell_extremes
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, able, opponents, verb
from rulebook.lines import say
from rulebook.play import Question, Reply
from rulebook.refusal import Refusal
from rulebook.table import Presence
from rulebook.viewer import Viewer


class RunAway(Deed, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "run"

    chaser: str = ""
    ask: bool = False  # the GM picks the chaser
    value: limits.Count | None = None
    difficulty: limits.Count | None = None
    modifier: limits.Signed = 0
    fortune: bool = False  # the chaser's
    late_fortune: bool = False

    def aimed_at(self) -> tuple[str, ...]:
        return (self.chaser,)

    def rescued(self, key: str) -> Self | None:
        return replace(self, late_fortune=True)

    def chase(self, table: FengShuiTable, key: str) -> Attempt:
        chaser, runner = table.sheets[key], table.sheets[self.who]
        uses, fortune = NO_FORM if self.ask else self.uses or Uses(), (key,) * self.fortune
        roll = Circumstances(RollKind.CHECK, (runner,), skill="Speed", uses=uses, fortune=fortune)
        circumstances = values._ruled(table, key, roll)
        value = values.speed(table, chaser, self.value, circumstances).plus(self.modifier, "modifier")
        difficulty = values.speed(table, runner, self.difficulty, circumstances.for_target_of(chaser))
        return Attempt("chase", "Speed", chaser, value, difficulty.total, self.fortune, circumstances, difficulty)

    def _own_roll(self, table: FengShuiTable) -> Circumstances:
        """The form's boxes and offers belong to the chase."""
        return values._ruled(table, self.who, Circumstances(RollKind.OTHER_ACTION, uses=Uses()))

    def resolve(self, play: FengShuiPlay) -> None:
        table, story = play.table, play.story
        table.running_fight()
        runner = able(table, self.who)
        play.involve(runner)
        self.begin(play)
        chaser = self._ask_who_chases(play) if self.ask else self.chaser
        if chaser and chaser not in opponents(table, self.who):
            raise Refusal("Only an opponent who is standing can stop a runner.", "chaser")
        referee(play).notice(moments.RUNS_AWAY, self.who)
        referee(play).follow()
        chaser = chaser if chaser in opponents(table, self.who) and runner.is_up else ""
        stopped = not runner.is_up or (bool(chaser) and self._is_stopped(play, chaser))
        if not (chaser or stopped):
            story.tell("{} {} away.", runner, verb(runner, "runs"))
        if not stopped:
            table.fighters[self.who].presence, table.fighters[self.who].fate = Presence.LEFT, "ran away"
        self.finish(play, self._charged(play, settings.RUN_SHOTS.of(table.rules)))

    def _is_stopped(self, play: FengShuiPlay, key: str) -> bool:
        runner, chaser = play.table.sheets[self.who], play.table.sheets[key]
        attempt = self.chase(play.table, key)
        must_be_on_offer([attempt.circumstances])
        rolled = attempt.roll(play, self.late_fortune)
        if rolled.success:
            play.story.tell("{} {} {} from running away.", chaser, verb(chaser, "stops"), runner)
        else:
            play.story.tell("{} {} away from {}.", runner, verb(runner, "gets"), chaser)
        tell_extremes(play.story, rolled)
        attempt.record(play, rolled, against=runner)
        if (rules := rolled.circumstances.rules) and (speed := rules.again(attempt._resisted)).terms:
            play.story.explain(say("{}: {}", runner, str(speed)), [runner])
        shots.pay(play, chaser, settings.CHASE_SHOTS.of(play.table.rules), interrupt=True)
        return rolled.success

    def _ask_who_chases(self, play: FengShuiPlay) -> str:
        def panel(reply: Reply, viewer: Viewer) -> Panel:
            headline = say("{} runs away. Does anyone try to stop it?", play.table.sheets[self.who])
            return Panel("Running away", (headline,), submit="Let them go", buttons=self._chasers(play.table, viewer))

        return play.ask(Question("chase?", "", Reply(), panel)).choice if opponents(play.table, self.who) else ""

    def _chasers(self, table: FengShuiTable, viewer: Viewer) -> tuple[Choice, ...]:
        def choice(key: str) -> Choice:
            chance = forms.chance(viewer.sees_odds(self.who, key), lambda: self.chase(table, key).chance)
            return Choice(key, table.sheets[key].name, chance)

        return tuple(map(choice, opponents(table, self.who)))

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        who = self.actor(table, viewer) if table.fight else ""
        if not who or not viewer.gm:
            return RunAway(who=who)
        chaser = self.chaser if self.chaser in opponents(table, who) else ""
        lucky = bool(chaser) and table.sheets[chaser].fortune > 0
        late = self.late_fortune and lucky and not self.fortune
        return replace(self, who=who, chaser=chaser, ask=False, fortune=self.fortune and lucky, late_fortune=late)

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        spot, key, _ = Pick.read(pick)
        if spot == Spot.CARD and self.who in table.present() and key in opponents(table, self.who):
            return replace(self, chaser="" if key == self.chaser else key)
        return super().picked(table, pick, viewer)

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        if not self.who:
            return nobody("Run away", table)
        runner, chaser = table.sheets[self.who], table.sheets.get(self.chaser)
        shown = chaser is not None and viewer.sees_odds(self.who, self.chaser)
        groups = forms.group(hidden("who", self.who), hidden("late_fortune", self.late_fortune))
        if viewer.gm:
            lucky = forms.chance(shown, lambda: replace(self, fortune=True).chase(table, self.chaser).chance)
            chasers = forms.one_of(
                "chaser", "Chased by", self.chaser, (Choice("", "Nobody"), *self._chasers(table, viewer))
            )
            groups += forms.group(chasers, forms.fortune(chaser, self.fortune, lucky))
            groups += forms.group(self.shot_control(table, settings.RUN_SHOTS.of(table.rules)))
            speeds = (
                forms.number("value", "Chaser's Speed", self.value),
                forms.number("difficulty", "Runner's Speed", self.difficulty),
            )
            groups += forms.group(forms.modifier(self.modifier), *speeds, self.exact_control(table), more=True)
        panel = Panel(
            "Run away",
            (say("{} {} away", runner, verb(runner, "runs")),),
            groups,
            Odds(self.chase(table, self.chaser).chance, "to be stopped") if shown else None,
            self.warnings(table, viewer),
            submit="Roll" if chaser else "Run away",
            blocked=self.not_yet(table, viewer),
            rollers=(self.chaser,) if chaser else (),
        )

        def note(uses: Uses) -> str:
            return forms.chance(shown, lambda: replace(self, uses=uses).chase(table, self.chaser).chance)

        return choices.with_rules(panel, [self.chase(table, self.chaser).circumstances] if chaser else [], viewer, note)

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        self.on_own_shot(table, viewer)
        return type(self)(who=self.who, ask=True)
