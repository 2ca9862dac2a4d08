"""A Paladin's attributes: after seeing the dice, activate one and re-roll any that show its reach or less."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rulebook import dice, limits
from rulebook.controls import Choice, Control, Group, Odds, Panel, Widget
from rulebook.distribution import TooManyDice
from rulebook.lines import counted, say
from rulebook.play import AnyPlay, Question, Reply
from rulebook.refusal import Refusal
from rulebook.risus.house_rules.animus.points import FIRST_COSTS, RATED_REACH, held, is_paladin, obstacle, spend
from rulebook.risus.rolls.judging import blow, chance, damage_dealt, has_stakes, judge, prevailing
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Roll, Roller, Side
from rulebook.risus.rolls.rolling import explain, shown
from rulebook.risus.sheet import Animus, Attribute
from rulebook.story import Die, Mark
from rulebook.viewer import Viewer

REROLL, KEEP = "reroll", "keep"


class Activation(Reply, kw_only=True, frozen=True):
    """`choice` is REROLL or KEEP. The main button re-rolls if that gives up nothing, and otherwise keeps."""

    attribute: limits.ShortText = ""
    dice: tuple[limits.ShortText, ...] = ()  # positions among the faces


def can_reroll(roller: Roller) -> bool:
    return is_paladin(roller.sheet) and bool(roller.sheet.attributes)


def offer_rerolls(play: AnyPlay, roll: Roll) -> None:
    """The side that is behind chooses first, then the other, until everyone has passed on the dice as they lie."""
    paladins = [Paladin(play, roll, roller, _bought_with(roller)) for roller in roll.rollers if can_reroll(roller)]
    passed: list[Paladin] = []
    while len(passed) < len(paladins):
        ahead = prevailing(roll)
        for paladin in sorted(paladins, key=lambda paladin: paladin.side is ahead):
            if paladin not in passed:
                passed = [] if paladin.takes_a_reroll() else [*passed, paladin]
    for paladin in paladins:
        if paladin.owed:
            spend(play, roll.scene, paladin.roller.sheet, paladin.owed, 1, "first activation")


def _bought_with(roller: Roller) -> Animus | None:
    return Animus.LIGHT if roller.effort.light else Animus.DARK if roller.effort.dark else None


@dataclass(eq=False)
class Paladin:
    """One Paladin's activations on one roll."""

    play: AnyPlay
    roll: Roll
    roller: Roller
    paid_from: Animus | None
    owed: Animus | None = None  # the first activation's point, which is paid last
    activations: int = 0
    asked: int = 0
    went_dark: bool = False

    @property
    def side(self) -> Side:
        return self.roll.side_of(self.roller)

    def takes_a_reroll(self) -> bool:
        usable = [a for a in self.roller.sheet.attributes if not self.refusal(a) and self.within_reach(a)]
        if not usable or not self.could_gain(max(usable, key=self.reach)):
            return False
        reply = self.ask(usable)
        attribute = next((a for a in self.roller.sheet.attributes if a.key == reply.attribute), None)
        by_default = not reply.choice and reply.dice and attribute and self.gives_up_nothing(attribute)
        if not (reply.choice == REROLL or by_default):
            return False
        if attribute is None or self.refusal(attribute):
            raise Refusal(self.refusal(attribute) if attribute else "Pick an attribute.", "attribute")
        chosen = [at for at in self.within_reach(attribute) if str(at) in reply.dice]
        if not chosen or len(chosen) < len(set(reply.dice)):
            raise Refusal(f"Animus: pick dice that show {self.reach(attribute)} or less.", "dice")
        self.activate(attribute, chosen)
        return True

    def reach(self, attribute: Attribute) -> int:
        if self.roll.scene.setting(RATED_REACH):
            return attribute.rating
        return held(self.roller.sheet, attribute.pool) - bool(self.activations)

    def within_reach(self, attribute: Attribute) -> list[int]:
        return [at for at, face in enumerate(self.roller.shown) if face <= self.reach(attribute)]

    @property
    def must_pay(self) -> bool:
        return bool(self.activations) or self.roll.scene.setting(FIRST_COSTS)

    @property
    def light_closed(self) -> bool:
        return self.went_dark or bool(self.roller.fighter and self.roller.fighter.light_closed)

    def closes_light(self, attribute: Attribute) -> bool:
        has_light = any(other.pool is Animus.LIGHT for other in self.roller.sheet.attributes)
        return attribute.pool is Animus.DARK and has_light and not self.light_closed

    def gives_up_nothing(self, attribute: Attribute) -> bool:
        """No point, no attribute and no lead."""
        return not (self.must_pay or self.closes_light(attribute) or prevailing(self.roll) is self.side)

    def refusal(self, attribute: Attribute) -> str:
        roller, pool = self.roller, attribute.pool
        if pool is Animus.LIGHT and roller.effort.dark:
            return "Animus: after buying dice with Dark, only Dark attributes can be activated."
        if pool is Animus.LIGHT and self.light_closed:
            return "Animus: once a Dark attribute is used, Light ones are closed for the rest of the conflict."
        if self.must_pay and self.paid_from not in (None, pool):
            return "Animus: this roll has already drawn on the other pool, and may use only one pool."
        if self.must_pay and (reason := obstacle(self.roll.scene, roller.sheet, pool, 1 + bool(self.owed))):
            return reason
        return "" if self.reach(attribute) > 0 else f"Animus: {attribute.name} would have no reach."

    def could_gain(self, attribute: Attribute) -> bool:
        """Whoever is ahead has nothing to gain but a harder blow."""
        roll, side = self.roll, self.side
        if prevailing(roll) is not side:
            return True
        if roll.kind is not Kind.COMBAT:
            return False
        dealt = blow(roll, judge(roll)[0], roll.other(side)).dice
        with self.lifted(self.within_reach(attribute)):
            try:
                return damage_dealt(roll, side).chance(lambda damage: damage > dealt) > 0
            except TooManyDice:
                return True

    @contextmanager
    def lifted(self, positions: list[int]) -> Iterator[None]:
        """The roll with these dice picked up again, for working out its odds."""
        faces = self.roller.faces
        self.roller.faces = [None if at in positions else face for at, face in enumerate(faces)]
        try:
            yield
        finally:
            self.roller.faces = faces

    def activate(self, attribute: Attribute, positions: list[int]) -> None:
        roller, reach = self.roller, self.reach(attribute)
        if self.must_pay:
            self.paid_from = attribute.pool
        if self.activations:
            spend(self.play, self.roll.scene, roller.sheet, attribute.pool, 1, attribute.name)
        elif self.must_pay:
            self.owed = attribute.pool
        self.activations += 1
        self.went_dark |= attribute.pool is Animus.DARK
        if roller.fighter:
            roller.fighter.light_closed |= self.went_dark
        name = f"reroll {roller.key} {self.activations}"
        [thrown] = self.play.throw(dice.Pool(name, roller.key, attribute.name, len(positions), roller.pool.sides))
        before = " ".join(str(roller.faces[at]) for at in positions)
        for at, face in zip(positions, thrown.faces, strict=True):
            roller.faces[at] = face
        roller.typed |= thrown.typed
        after = " ".join(map(str, thrown.faces))
        explain(self.play, roller, f"{attribute.name}, reach {reach}, re-rolls {before} → {after}")
        for rule in self.roll.scene.rules:
            rule.rerolled(self.play, self.roll, roller, positions)

    def ask(self, usable: list[Attribute]) -> Activation:
        # Light comes first, since a Dark attribute closes the Light ones.
        first = max(usable, key=lambda attribute: (attribute.pool is Animus.LIGHT, self.reach(attribute)))
        worthwhile = self.roll.scene.scoring.worth_rerolling(self.roll, self.roller)
        preselected = tuple(str(at) for at in self.within_reach(first) if at in worthwhile)
        self.asked += 1
        # An amended roll keeps an answer only if the question is the same one.
        name = f"activate {self.roller.key} {self.asked} {self.roller.shown} {[self.reach(a) for a in usable]}"

        def panel(reply: Activation, viewer: Viewer) -> Panel:
            attribute = next((attribute for attribute in usable if attribute.key == reply.attribute), first)
            return self.panel(usable, attribute, reply, viewer)

        draft = Activation(attribute=first.key, dice=preselected)
        return self.play.ask(Question(name, self.roller.answerer, draft, panel, (self.roller.key, self)))

    def panel(self, usable: list[Attribute], attribute: Attribute, reply: Activation, viewer: Viewer) -> Panel:
        roller, reachable = self.roller, self.within_reach(attribute)
        chosen = [at for at in reachable if str(at) in reply.dice]
        attributes = tuple(Choice(a.key, a.name, f"{a.pool.title()}, reach {self.reach(a)}") for a in usable)
        faces = tuple(
            Choice(str(at), str(face), die=self.die(at, face), disabled=at not in reachable)
            for at, face in enumerate(roller.shown)
        )
        groups = (
            Group(
                (Control(Widget.BUTTONS, "attribute", "Attribute", attribute.key, attributes),),
                warning="This closes the Light attributes for the rest of the conflict." * self.closes_light(attribute),
            ),
            Group((Control(Widget.DICE, "dice", "Dice to re-roll", tuple(map(str, chosen)), faces),)),
        )
        cost = f"costs 1 {attribute.pool.title()}" if self.must_pay else "free"
        reroll, keep = f"Re-roll {counted(len(chosen), 'die', 'dice')}", "Keep the dice"
        if chosen and self.gives_up_nothing(attribute):
            submit, other = f"{reroll}, free", Choice(KEEP, keep)
        else:
            submit, other = keep, Choice(REROLL, reroll, cost, disabled=not chosen)
        headline = (say("{} {}", roller.name, self.standing()),)
        odds = self.odds(chosen) if viewer.sees_odds(*self.roll.keys) else None
        return Panel("Animus", headline, groups, odds, submit=submit, buttons=(other,), rolls=shown(self.roll))

    def die(self, at: int, face: int) -> Die:
        return Die(face, self.roller.pool.sides, Mark.DRAMA if at < self.roller.pool.drama else Mark.PLAIN)

    def standing(self) -> str:
        roll, ahead = self.roll, prevailing(self.roll)
        if roll.kind is Kind.CHECK:
            return f"has {roll.scene.scoring.passes(roll)[1]}." if has_stakes(roll) else "may re-roll."
        return "is ahead, and could hit harder." if ahead is self.side else "is behind." if ahead else "is level."

    def odds(self, chosen: list[int]) -> Odds | None:
        if not has_stakes(self.roll):
            return None
        with self.lifted(chosen):
            verb = "succeed" if self.roll.kind is Kind.CHECK else "win"
            return Odds(chance(self.roll, self.side), f"to {verb} by re-rolling {counted(len(chosen), 'die', 'dice')}")
