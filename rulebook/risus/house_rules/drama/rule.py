from collections.abc import Iterator
from typing import NamedTuple

from rulebook import limits
from rulebook.board import Badge, Notice, Offer, Tone, Value
from rulebook.controls import Choice, Control, Group, Panel, Widget
from rulebook.game import Section
from rulebook.lines import say
from rulebook.play import AnyPlay, Question, Reply
from rulebook.refusal import Refusal
from rulebook.risus.basics import sheet_ref
from rulebook.risus.harm import restore
from rulebook.risus.house_rules.drama.mishaps import Forget, Mishap, mishap_notices
from rulebook.risus.house_rules.expert import is_expert
from rulebook.risus.house_rules.matching.rule import A_SET, hand, matches_asked
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Roll, Roller, Side, Verdict
from rulebook.risus.rolls.rolling import shown
from rulebook.risus.rule import Option, Rule
from rulebook.risus.scene import NewKey, Scene
from rulebook.risus.sheet import RisusSheet
from rulebook.rules import Setting, Switch
from rulebook.story import Detail, Spent
from rulebook.viewer import Viewer

EVERYONE, IMPORTANT = "everyone", "important"
WHO = Setting(
    "drama-for",
    "Who rolls one",
    EVERYONE,
    choices=((EVERYONE, "Everyone"), (IMPORTANT, "Only those whose sheet says they are important")),
)
_ASKS_GM = Setting(
    "drama-asks-gm",
    "Stop to ask me for a foe’s reward",
    False,
    "Off: a foe takes the first on the list, in combat the extra die of damage. Amend the roll to pick another.",
)
DAMAGE, BANK, EFFECT = "damage", "bank", "effect"  # a die regained is named by its cliché's key
A_DIE, A_MATCH = "die", "match"
_SUCCESS_FOR, _FAILURE_FOR = "Dramatic Success for ", "Dramatic Failure for "


def drama_dice(pump: int, expert: bool) -> int:
    return 1 if pump < 2 else 3 if expert else 2


class Reward(Reply, kw_only=True, frozen=True):
    reward: limits.ShortText = ""
    note: limits.ShortText = ""


class DramaDie(Rule):
    switch = Switch(
        "drama",
        "Drama Die",
        "One die of each pool stands out: in a winning set it earns a reward, and a 1 with no set brings trouble.",
        (WHO, _ASKS_GM),
        needs=(("matching", "the Drama Die counts by being in a set."),),
        credit="The “One Risus” variant",
        lab="ask=round&a=Raider+(4)&b=Guard+(3)&rules=matching&compare=matching,drama",
    )
    fields = ("easing",)
    actions = (Mishap, Forget)

    def options(self, roll: Roll, roller: Roller) -> Iterator[Option]:
        if uses := _easings(roller.sheet):
            labels = ((value, use.label) for value, use in uses.items())
            yield Option("easing", "Banked easing", Widget.SELECT, (("", "Keep it"), *labels))

    def check(self, roll: Roll, roller: Roller) -> None:
        if roller.effort.easing and roller.effort.easing not in _easings(roller.sheet):
            raise Refusal("Drama Die: there is no such easing banked.", "easing")
        if _eases(roller, A_MATCH) and matches_asked(roll) - is_expert(roll, roller) <= A_SET:
            raise Refusal("Drama Die: a roll never needs fewer than 2 matches.", "easing")

    def shape(self, roll: Roll, roller: Roller) -> None:
        sheet, pool, effort = roller.sheet, roller.pool, roller.effort
        if roller.leads and (sheet.important or roll.scene.setting(WHO) == EVERYONE):
            pool.drama = drama_dice(effort.pump, is_expert(roll, roller))
        pool.add(int(_eases(roller, A_DIE)), "easing")
        pool.spare_matches += ["an easing"] * _eases(roller, A_MATCH)
        pool.add(-_has_setback(roll, roller), "setback")

    def pay(self, play: AnyPlay, roll: Roll, roller: Roller) -> None:
        roller.sheet.setbacks -= _has_setback(roll, roller)
        if roller.effort.easing:
            note = _easings(roller.sheet)[roller.effort.easing].note
            roller.sheet.easings.remove(note)
            play.story.details.append(Detail(say("{} uses an easing: {}", roller.name, note), roller.about))
            play.story.spent.append(Spent(roller.key, "Easings", 1))

    def reward(self, play: AnyPlay, roll: Roll, winner: Side | None) -> None:
        for side in roll.sides:
            rolled, leader = hand(roll, side), side.leader
            if rolled.dramatic_failure:
                play.story.explain(say(_FAILURE_FOR + "{}.", leader.name), about=[])
                if len(leader.sheet.mishaps) < limits.SHEET_ROWS:
                    leader.sheet.mishaps.append("" if roll.kind is Kind.COMBAT else leader.cliche.key)
            elif rolled.dramatic_success and side is winner:
                gain = _take_reward(play, roll, side) if leader.sheet.key else ""
                play.story.explain(say(_SUCCESS_FOR + "{}{}.", leader.name, gain and f": {gain}"), about=[])

    def damage(self, winner: Side, loser: Side, verdict: Verdict, so_far: int) -> int:
        return so_far + (verdict.dramatic and not winner.spares)

    def badges(self, scene: Scene, sheet: RisusSheet) -> Iterator[Badge]:
        yield from (Badge(f"Easing: {note}", Tone.GOOD) for note in sheet.easings)
        yield from (Badge(note, Tone.WARN) for note in sheet.complications)
        if sheet.setbacks:
            times = f" ×{sheet.setbacks}" if sheet.setbacks > 1 else ""
            yield Badge(f"−1 die next exchange{times}", Tone.WARN, sheet_ref(sheet, "setbacks"))

    def menu(self, scene: Scene, sheet: RisusSheet, viewer: Viewer) -> Iterator[Offer]:
        for note in dict.fromkeys(sheet.complications + sheet.easings) if viewer.gm else ():
            yield Offer(f"Clear “{note}”", Forget(who=sheet.key, note=note), at_once=True)

    def notices(self, scene: Scene, viewer: Viewer) -> Iterator[Notice]:
        if viewer.gm:
            yield from mishap_notices(scene)

    def values(self, scene: Scene, sheet: RisusSheet) -> Iterator[Value]:
        yield Value(sheet_ref(sheet, "setbacks"), "Exchanges with a die fewer")

    def sections(self, scene: Scene, sheet: RisusSheet, new_key: NewKey) -> Iterator[Section]:
        if scene.setting(WHO) == IMPORTANT:
            mark = Control(Widget.TOGGLE, "important", "Dramatically important", sheet.important)
            yield Section("Drama Die", (Group((mark,)),), "Only important characters roll one.")

    def on_end(self, play: AnyPlay, scene: Scene) -> None:
        """A failure in combat that the GM hasn't taken up by now passes, rather than nag in the next fight."""
        for sheet in (scene.table.sheets[key] for key in scene.table.fighters):
            sheet.mishaps = [rolled for rolled in sheet.mishaps if rolled]

    def refresh(self, sheet: RisusSheet) -> None:
        sheet.easings, sheet.mishaps, sheet.setbacks, sheet.complications = [], [], 0, []


class _Use(NamedTuple):
    note: str
    label: str


def _easings(sheet: RisusSheet) -> dict[str, _Use]:
    """Each way to spend each banked easing, by the value of Effort.easing: "die" for the oldest, then "die 1"."""
    notes = list(dict.fromkeys(sheet.easings))
    return {
        f"{use} {at}" if at else use: _Use(note, f"{label}: {note}" if len(notes) > 1 else label)
        for at, note in enumerate(notes)
        for use, label in ((A_DIE, "+1 die"), (A_MATCH, "One match fewer"))
    }


def _eases(roller: Roller, use: str) -> bool:
    return roller.effort.easing.partition(" ")[0] == use


def _has_setback(roll: Roll, roller: Roller) -> bool:
    return roll.kind is Kind.COMBAT and roller.sheet.setbacks > 0


def _take_reward(play: AnyPlay, roll: Roll, side: Side) -> str:
    """Asks for the winner's pick, applies it, and says what it was."""
    sheet = side.leader.sheet
    reply = _ask_reward(play, roll, side)
    note = " ".join(reply.note.split())
    side.spares = reply.reward != DAMAGE
    if reply.reward == DAMAGE:
        return ""  # the damage says so itself
    if reply.reward == BANK:
        if len(sheet.easings) >= limits.SHEET_ROWS:
            raise Refusal(f"A sheet holds at most {limits.SHEET_ROWS} easings.", "reward")
        sheet.easings.append(note or "an edge")
        return "an easing is banked" + (note and f" ({note})")
    if cliche := sheet.cliche(reply.reward):
        restore(play, roll.scene, sheet, cliche, 1, "Dramatic Success")
        return "a die is regained"
    if not note:
        raise Refusal("Say what the effect is.", "note")
    return note


def _ask_reward(play: AnyPlay, roll: Roll, side: Side) -> Reward:
    leader = side.leader
    rewards = {DAMAGE: "Extra die of damage"} if roll.kind is Kind.COMBAT else {}
    rewards |= {c.key: f"Regain a die of {c.name}" for c in leader.sheet.cliches if c.current < c.rating}
    rewards |= {BANK: "Bank an easing", EFFECT: "Another effect"}
    first = Reward(reward=next(iter(rewards)))

    def panel(reply: Reward, viewer: Viewer) -> Panel:
        choices = tuple(Choice(key, label) for key, label in rewards.items() if viewer.gm or key != EFFECT)
        groups = [Group((Control(Widget.BUTTONS, "reward", "Reward", reply.reward or first.reward, choices),))]
        if reply.reward in (BANK, EFFECT):
            label = "How it will help" if reply.reward == BANK else "The effect"
            groups.append(Group((Control(Widget.TEXT, "note", label, reply.note, focus=True),)))
        headline = (say("{} picks a reward.", leader.name),)
        return Panel("Dramatic Success", headline, tuple(groups), submit="Take it", rolls=shown(roll))

    question = Question(f"reward {leader.key}", leader.answerer, first, panel)
    has_no_room = first.reward == BANK and len(leader.sheet.easings) >= limits.SHEET_ROWS
    if not (leader.answerer or has_no_room or roll.scene.setting(_ASKS_GM) or play._would_ask(question)):
        return first
    reply = play.ask(question)
    if reply.reward and reply.reward not in rewards:
        raise Refusal("Drama Die: that isn't one of the rewards for this roll.", "reward")
    return reply if reply.reward else first
