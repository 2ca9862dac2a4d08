"""Advancement rolls: all even numbers earn a die."""

from typing import ClassVar, Self

from msgspec import structs

from rulebook import _advancing, limits, story
from rulebook.action import Action
from rulebook.controls import Choice, Control, Group, Panel, Widget, hidden
from rulebook.dice import Pool
from rulebook.limits import ShortText
from rulebook.lines import Figure, listed, say
from rulebook.play import AnyPlay, Question, Reply
from rulebook.refusal import Refusal
from rulebook.risus.actions.recovery import heroes
from rulebook.risus.basics import LONG_CAMPAIGN
from rulebook.risus.budget import HIGHEST_RATING, cost
from rulebook.risus.scene import Scene
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.story import Cluster, Die, Mark, Trial
from rulebook.table import AnyTable, _Step
from rulebook.viewer import Viewer


class EarnedDie(Reply, kw_only=True, frozen=True):
    name: ShortText = ""  # of a new cliché


class Advance(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "advance"
    TOPIC: ClassVar[str] = "advancement"

    who: ShortText = ""  # "" is the party
    cliches: dict[str, tuple[ShortText, ...]] = {}  # by character
    extra: bool = False  # granted mid-game: any cliché, and the rolls after the adventure are still to come

    @classmethod
    def of_the_used(cls, scene: Scene, who: str = "") -> Self:
        most = 1 if scene.setting(LONG_CAMPAIGN) else None
        sheets = [scene.table.sheets[who]] if who else heroes(scene)
        used = {sheet.key: tuple(c.key for c in scene.cliches(sheet) if c.used)[:most] for sheet in sheets}
        return cls(who=who, cliches=used, extra=not any(used.values()))

    def resolve(self, play: AnyPlay) -> None:
        scene = Scene(play.table)
        rolled = self._chosen(scene)
        sheets = {sheet.key: sheet for sheet, _ in rolled}
        play.story.tell("{} {} for advancement.", listed(*sheets.values()), "rolls" if len(sheets) == 1 else "roll")
        pools = [Pool(f"{s.key} {c.key}", s.key, c.name, c.rating, scene.die_size(c)) for s, c in rolled]
        earned = []
        for (sheet, cliche), thrown in zip(rolled, play.throw(*pools), strict=True):
            even = all(face % 2 == 0 for face in thrown.faces)
            dice = tuple(Die(face, thrown.sides, Mark.FADED if face % 2 else Mark.PLAIN) for face in thrown.faces)
            label = say("{}{}", sheet, Figure(f", {cliche.name}", (sheet.key,)))
            result = "all even" if even else "no gain"
            play.story.rolls.append(story.Roll(sheet.key, (Cluster(dice),), result, label, thrown.typed))
            play.story.trials.append(Trial(sheet.key, 0.5**cliche.rating, even))
            earned += [(sheet, cliche)] * even
        for sheet, cliche in earned:
            _spend(play, scene, sheet, cliche)
        if not earned:
            play.story.tell("No cliché grows.")
        for cliche in () if self.extra else (c for sheet in sheets.values() for c in sheet.cliches):
            cliche.used = False
        play.story.folded = len(rolled) > 4

    def settled(self, table: AnyTable, viewer: Viewer) -> Self:
        scene = Scene(table)
        draft = structs.replace(self, who=self.who if self.who in scene.present else "")
        if not viewer.gm:
            draft = self.as_player(table, viewer)
        cliches = {
            sheet.key: tuple(c.key for c in draft._eligible(scene, sheet) if c.key in self.cliches.get(sheet.key, ()))
            for sheet in draft._sheets(scene)
        }
        return structs.replace(draft, cliches=cliches)

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        scene, groups = Scene(table), []
        for sheet in self._sheets(scene):
            choices = tuple(self._choice(scene, sheet, cliche, viewer) for cliche in self._eligible(scene, sheet))
            if choices:
                chips = Control(Widget.CHIPS, f"cliches.{sheet.key}", sheet.name, self.cliches.get(sheet.key), choices)
                groups.append(Group((chips,)))
        extra = Control(Widget.TOGGLE, "extra", "An extra roll, for any cliché", self.extra)
        groups.append(Group((*[extra] * viewer.gm, hidden("who", self.who))))
        try:
            rollers, blocked = tuple(dict.fromkeys(sheet.key for sheet, _ in self._chosen(scene))), ""
        except Refusal as refusal:
            rollers, blocked = (), str(refusal)
        headline = (say("A cliché that rolls nothing but even numbers earns a die."),)
        return Panel("Advancement", headline, tuple(groups), blocked=blocked, rollers=rollers)

    def as_player(self, table: AnyTable, viewer: Viewer) -> Self:
        for key in (self.who, *self.cliches):
            viewer._must_be_in_play(table, key)
        if self.extra or table.fight:
            raise Refusal("Only the GM grants an extra roll for advancement, or one during a fight.")
        return self

    @staticmethod
    def _choice(scene: Scene, sheet: RisusSheet, cliche: Cliche, viewer: Viewer) -> Choice:
        odds = f"1 in {2**cliche.rating:,}" if viewer.odds and cliche.rating <= 20 else ""
        return Choice(cliche.key, scene.written(sheet, cliche, cliche.rating), odds)

    def _sheets(self, scene: Scene) -> list[RisusSheet]:
        return [scene.table.sheets[self.who]] if self.who else heroes(scene)

    def _eligible(self, scene: Scene, sheet: RisusSheet) -> list[Cliche]:
        return [cliche for cliche in scene.cliches(sheet) if cliche.used or self.extra]

    def _chosen(self, scene: Scene) -> list[tuple[RisusSheet, Cliche]]:
        chosen = []
        for key, wanted in scene.table.in_order(self.cliches).items():
            sheet = scene.table.sheet(key)
            cliches = [cliche for cliche in self._eligible(scene, sheet) if cliche.key in wanted]
            if len(cliches) < len(set(wanted)):
                raise Refusal("Only a cliché that was used rolls for advancement.", f"cliches.{key}")
            if len(cliches) > 1 and scene.setting(LONG_CAMPAIGN) and not self.extra:
                raise Refusal(say("In a long campaign {} rolls only one cliché.", sheet), f"cliches.{key}")
            chosen += [(sheet, cliche) for cliche in cliches]
        if not chosen:
            raise Refusal("Pick a cliché to roll.")
        return chosen


def _spend(play: AnyPlay, scene: Scene, sheet: RisusSheet, cliche: Cliche) -> None:
    """An earned die goes to the cliché that earned it, or to a new one."""
    grown = (cliche.rating + 1, cliche.sides) if cliche.rating < HIGHEST_RATING else None
    for rule in scene.rules:
        grown = rule.advanced(cliche, grown)
    better = grown and scene.written(sheet, structs.replace(cliche, sides=grown[1]), grown[0])

    def panel(reply: EarnedDie, viewer: Viewer) -> Panel:
        box = Control(Widget.TEXT, "name", "Or start a new cliché", reply.name, placeholder="Its name")
        submit = f"Start {reply.name} (1)" if reply.name.strip() else f"Raise it to {better}" if better else "Let it go"
        headline = (say("{} earns a die with {}.", sheet, cliche.name),)
        return Panel("A die earned", headline, (Group((box,)),), submit=submit, rolls=tuple(play.story.rolls))

    question = Question(f"earned {sheet.key} {cliche.key}", sheet.key if sheet.is_hero else "", EarnedDie(), panel)
    name, before = " ".join(play.ask(question).name.split()), cost(scene, sheet)
    was = structs.replace(cliche)
    if name:
        if len(sheet.cliches) >= limits.CLICHES:
            raise Refusal(f"A sheet holds at most {limits.CLICHES} clichés.", "name")
        sheet.cliches.append(Cliche(key=play.new_key(), name=name))
        what, steps = f"New cliché: {name} (1)", [_Step(among="cliches", key=sheet.cliches[-1].key, name=name)]
        play.story.tell("{} takes up {}.", sheet, Figure(f"{name} (1)", (sheet.key,), "something new"))
    elif grown:
        cliche.current = max(min(cliche.current, 1), cliche.current + grown[0] - cliche.rating)
        cliche.rating, cliche.sides = grown
        what = f"{scene.written(sheet, was, was.rating)} → {better}"
        steps = [
            _Step(field, getattr(was, field), getattr(cliche, field), "cliches", cliche.key, cliche.name)
            for field in ("rating", "sides")
        ]
        play.story.tell("{} {}.", sheet, Figure(f"rises to {better}", (sheet.key,), "improves"))
    else:
        play.story.tell("{} can rise no further.", sheet)
        return
    earned = _Step("earned", sheet.earned, sheet.earned + cost(scene, sheet) - before, is_total=True)
    sheet.earned += cost(scene, sheet) - before
    _advancing.record(sheet, play.new_key(), what, *steps, earned)
