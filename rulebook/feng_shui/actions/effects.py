"""Boosts, and effects that are put on and taken off by hand."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rulebook import limits
from rulebook.action import Action
from rulebook.controls import Choice, Control, Panel, Widget, hidden
from rulebook.feng_shui import settings, shots, values
from rulebook.feng_shui._circumstances import Circumstances, RollKind, Uses
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui.actions.deed import Deed, nobody
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.rolls.checks import spend_fortune
from rulebook.feng_shui.sheet import Effect, Stat, Until
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, able, allies, verb
from rulebook.feng_shui.values import _ruled
from rulebook.lines import Figure, listed, say, signed
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.viewer import Viewer

_BOOSTS = {
    Stat.ATTACK: (settings.BOOST_ATTACK, settings.FORTUNE_BOOST_ATTACK),
    Stat.DEFENSE: (settings.BOOST_DEFENSE, settings.FORTUNE_BOOST_DEFENSE),
}


class Boost(Deed, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "boost"
    TOPIC: ClassVar[str] = "other"

    target: str = ""
    stat: Stat = Stat.ATTACK
    fortune: bool = False

    def aimed_at(self) -> tuple[str, ...]:
        return (self.target,)

    def size(self, rules: Rules) -> int:
        return _BOOSTS[self.stat][self.fortune].of(rules)

    def _own_roll(self, table: FengShuiTable) -> Circumstances:
        return _ruled(table, self.who, Circumstances(RollKind.BOOSTING, uses=self.uses or Uses()))

    def resolve(self, play: FengShuiPlay) -> None:
        table = play.table
        table.running_fight()
        sheet, ally = able(table, self.who), able(table, self.target, "target")
        if self.target not in allies(table, self.who):
            raise Refusal("A boost goes to someone else on the same side.", "target")
        if self.stat not in _BOOSTS:
            raise Refusal("A boost is to attack or to Defense.", "stat")
        play.involve(sheet, ally)
        self.begin(play)
        spend_fortune(play, sheet, self.fortune)
        size = self.size(table.rules)
        _add(play, self.target, Effect(play.new_key(), "boost", self.stat, size, Until.NEXT_ATTACK))
        gain = "on their next attack" if self.stat is Stat.ATTACK else "Defense against the next attack"
        figure = Figure(f": {signed(size)} {gain}", (self.target,))
        play.story.tell("{} {} {}{}.", sheet, verb(sheet, "boosts"), ally, figure)
        referee(play).notice(moments.GIVES_A_BOOST, self.who)
        referee(play).notice(moments.GETS_A_BOOST, self.target)
        self.finish(play, self._charged(play, settings.BOOST_SHOTS.of(table.rules)))

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        who = self.actor(table, viewer) if table.fight else ""
        if not who:
            return Boost()
        friends = [key for key in shots.in_order(table) if key in allies(table, who)]
        return replace(
            self,
            who=who,
            target=self.target if self.target in friends else next(iter(friends), ""),
            stat=self.stat if self.stat in _BOOSTS else Stat.ATTACK,
            fortune=self.fortune and table.sheets[who].fortune > 0,
        )

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        spot, key, _ = Pick.read(pick)
        if spot == Spot.CARD and self.who in table.present() and key in allies(table, self.who):
            return replace(self, target=key)
        return super().picked(table, pick, viewer)

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        if not self.who:
            return nobody("Boost", table)
        sheet, rules = table.sheets[self.who], table.rules
        kinds = (Choice(stat, f"{signed(replace(self, stat=stat).size(rules))} {stat}") for stat in _BOOSTS)
        groups = (
            *forms.group(
                hidden("who", self.who),
                hidden("target", self.target),
                forms.one_of("stat", "", self.stat.value, kinds),
                forms.fortune(sheet, self.fortune, signed(replace(self, fortune=True).size(rules))),
            ),
            *forms.group(self.shot_control(table, settings.BOOST_SHOTS.of(rules))),
            *forms.group(self.exact_control(table), more=True),
        )
        panel = Panel(
            "Boost",
            (say("{} {} {}", sheet, verb(sheet, "boosts"), table.sheets.get(self.target, "an ally")),),
            groups,
            warnings=self.warnings(table, viewer),
            submit="Boost",
            blocked=self.not_yet(table, viewer) or ("" if self.target else "No ally is standing."),
        )
        return self._with_rules(panel, table, viewer)

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        self.on_own_shot(table, viewer)
        table.sheet(self.target, "target")
        return replace(self, uses=self._players_uses(table))


class AddEffect(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "effect"
    TOPIC: ClassVar[str] = "other"

    targets: tuple[str, ...] = ()
    name: limits.ShortText = ""
    stat: Stat = Stat.ATTACK
    change: limits.Signed = 0
    until: Until = Until.KEYFRAME
    keyframe: limits.Count | None = None  # the shot that it began on, if the counter has since moved
    by_player: bool = False

    def resolve(self, play: FengShuiPlay) -> None:
        table = play.table
        sheets = [table.sheet(key, "targets") for key in dict.fromkeys(self.targets)]
        if not sheets:
            raise Refusal("Pick who is affected.", "targets")
        if self.until not in _durations(table):
            raise Refusal("Outside a fight an effect can only be permanent.", "until")
        name = " ".join(self.name.split())
        if not name and not self.change:
            raise Refusal("Give the effect a name or a change.", "change")
        if self.until is Until.KEYFRAME and self.keyframe == 0:
            raise Refusal("A keyframe is on shot 1 or higher.", "keyframe")
        when = shots.deadline(table, self.until, self.keyframe)
        for sheet in sheets:
            effect = Effect(play.new_key(), name or "effect", self.stat, self.change, self.until, *when)
            _add(play, sheet.key, replace(effect, by_player=self.by_player))
            what = Figure(f"{describe(effect)} ({_lasting(effect)})", (sheet.key,), "an effect")
            play.story.tell("{} {} {}.", sheet, verb(sheet, "gains"), what)

    def settled(self, table: FengShuiTable, viewer: Viewer) -> Action:
        until = self.until if self.until in _durations(table) else Until.REMOVED
        keyframe = self.keyframe if until is Until.KEYFRAME else None
        playable = [key for key in table.present() if viewer.plays(key)]
        targets = forms.among(self.targets, playable) if viewer.gm or len(playable) > 1 else tuple(playable)
        return replace(self, targets=targets, until=until, keyframe=keyframe)

    def picked(self, table: FengShuiTable, pick: str, viewer: Viewer) -> Action | None:
        key = Pick.read(pick).key
        return replace(self, targets=forms.toggled(self.targets, key)) if viewer.plays(key) else None

    def panel(self, table: FengShuiTable, viewer: Viewer) -> Panel:
        durations = tuple(
            Choice(until, "Permanent" if until is Until.REMOVED else f"Until the {until}")
            for until in _durations(table)
        )
        keyframe = forms.number("keyframe", "On shot", self.keyframe, shots.usual_keyframe(table))
        groups = (
            *forms.group(self._who_control(table, viewer)),
            *forms.group(
                Control(Widget.TEXT, "name", "Name", self.name, placeholder="Blinded"),
                forms.number("change", "Change", self.change or None, "±0"),
                forms.one_of("stat", "To", self.stat.value, (Choice(stat, stat.capitalize()) for stat in Stat)),
                forms.select("until", "Lasts", self.until.value, durations),
                keyframe if self.until is Until.KEYFRAME else None,
            ),
        )
        blocked = "" if self.targets else "Pick who is affected."
        whom = listed(*(table.sheets[key] for key in self.targets)) or "those whose cards you click"
        headline = (say("An effect on {}", whom),) if table.fight else ()
        return Panel("Effect", headline, groups, submit="Add the effect", blocked=blocked)

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        for key in self.targets:
            viewer._must_be_in_play(table, key)
        return replace(self, by_player=True)

    def _who_control(self, table: FengShuiTable, viewer: Viewer) -> Control | None:
        if viewer.gm:
            return forms.victims(table, "On", self.targets)
        mine = forms.people(table, filter(viewer.plays, table.present()))
        return forms.chips("targets", "On", self.targets, mine) if len(mine) > 1 else hidden("targets", self.targets)


class EndEffect(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "end-effect"
    TOPIC: ClassVar[str] = "other"

    who: str = ""
    effect: str = ""

    def resolve(self, play: FengShuiPlay) -> None:
        sheet = play.table.sheet(self.who)
        effect = next((found for found in values.effects_on(play.table, sheet) if found.key == self.effect), None)
        if effect is None:
            raise Refusal("That effect has already ended.")
        (sheet.effects if effect in sheet.effects else play.table.fighters[self.who].effects).remove(effect)
        play.story.tell("{} {} {}.", sheet, verb(sheet, "loses"), Figure(describe(effect), (self.who,), "an effect"))

    def as_player(self, table: FengShuiTable, viewer: Viewer) -> Self:
        viewer._must_be_in_play(table, self.who)
        effects = values.effects_on(table, table.sheets[self.who])
        if any(effect.key == self.effect and not effect.by_player for effect in effects):
            raise Refusal("Only the GM can end an effect that you didn't add.")
        return self


def describe(effect: Effect) -> str:
    name = effect.name[:1].upper() + effect.name[1:]
    return f"{name} {signed(effect.change)} {effect.stat}" if effect.change else name


def _lasting(effect: Effect) -> str:
    if effect.until is Until.KEYFRAME:
        return f"until shot {effect.shot} of sequence {effect.sequence}"
    return effect.until.value if effect.until is Until.REMOVED else f"until the {effect.until}"


def _durations(table: FengShuiTable) -> list[Until]:
    in_a_fight = [Until.NEXT_ATTACK, Until.KEYFRAME, Until.SEQUENCE_END, Until.FIGHT_END] if table.fight else []
    return [*in_a_fight, Until.REMOVED]


def _add(play: FengShuiPlay, key: str, effect: Effect) -> None:
    effects = play.table.sheets[key].effects if effect.until is Until.REMOVED else play.table.fighters[key].effects
    if len(effects) >= limits.SHEET_ROWS:
        raise Refusal(f"A character holds at most {limits.SHEET_ROWS} effects.")
    effects.append(effect)
