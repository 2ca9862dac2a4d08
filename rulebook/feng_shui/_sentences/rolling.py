"""The sentences in one roll: what they make of its numbers on the form, and as it is played."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from copy import copy
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Self, cast

from msgspec import structs

from rulebook.feng_shui import values
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._circumstances import Circumstances, RollKind
from rulebook.feng_shui._sentences.effects import Reroll, WoundChange
from rulebook.feng_shui._sentences.gathering import Bearing, Counted, gather, has_events, with_early_clauses
from rulebook.feng_shui._sentences.number_words import FreeFortune, LateChange, Number, NumberChange, RollChange
from rulebook.feng_shui._sentences.situation import FengShuiSituation, situation
from rulebook.feng_shui._sentences.working import Recipe, Source, numbers_for, worked_out
from rulebook.feng_shui.sheet import FengShuiSheet, Stat
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable
from rulebook.feng_shui.values import Sum
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.sentences._asking import ask_reactions
from rulebook.sentences._dues import Due, bill
from rulebook.sentences._firing import Firing
from rulebook.sentences._situation import tick_id
from rulebook.sentences._tree import BEFORE_DICE, DICE, Change, Clause, Kind, Need, Occasion, Who, needs
from rulebook.story import Detail
from rulebook.viewer import Viewer

OFFERS = "uses.offers"


@values._gathers_rules
class RollRules:
    """Made for a form, it forecasts the triggers. `begun` gives the twin that is played, and that counts what fired."""

    def __init__(self, table: FengShuiTable, key: str, circumstances: Circumstances) -> None:
        self.table, self.key, self.circumstances = table, key, structs.replace(circumstances, rules=None)
        self.uses = circumstances.uses
        self.parties = [key, *(sheet.key for sheet in circumstances.opponents if sheet.key != key)]
        self.play: FengShuiPlay | None = None
        self.is_over = False
        self._late: list[Bearing] = []  # those that are decided once the dice are down
        self.gathered = [bearing for bearing in self._gather() if not self._is_spent(bearing)]  # before any tick
        self.bearings = [each for each in map(self.as_on_the_form, filter(self._counts, self.gathered)) if each.dues]

    # Who is in it

    def at(self, key: str, opponent: str = "") -> FengShuiSituation:
        """Someone's situation in this roll, before its boxes are ticked."""
        roll = self.circumstances
        if key != self.key:
            roll = structs.replace(roll, opponents=(self.table.sheets[self.key],), defending=not roll.defending)
        at = situation(self.table, key).during(roll)
        at.opponent, at.is_dodging = opponent or at.opponent, key in roll.dodgers
        at.knows, at.fortune_owed = FengShuiSituation.knows, roll.fortune.count(key)
        if roll.kind is RollKind.NONE:  # a card shows what an attack would have
            at.is_attacking = bool(roll.skill)
        return at

    def is_asked(self, key: str) -> bool:
        """Whether their offers are put to them as the roll is made, and not on its form."""
        return self.uses.has_no_form or key in self.circumstances.asked or (self.uses.by_player and key != self.key)

    def has_boxes(self, bearing: Bearing) -> bool:
        """Whether its boxes are on the form. Otherwise they are asked about."""
        return not (self.uses.has_no_form or (self.uses.by_player and self.is_for_the_gm(bearing)))

    def is_for_the_gm(self, bearing: Bearing) -> bool:
        return bool(bearing.secret or (bearing.held.sentence.moment and not self.table.sheets[bearing.party].is_hero))

    def as_on_the_form(self, bearing: Bearing) -> Bearing:
        """With its boxes ticked, and what is spent on it."""
        is_ticked = any(Need.TICKS in needs(due.test) for due in bearing.dues) and self.has_boxes(bearing)
        if not (is_ticked or bearing.kind is Kind.CHIP):
            return bearing
        bearing, varying = bearing.copy(), (cost.amount for cost in bearing.held.sentence.costs if cost.varies)
        spent = min(self.uses.spend, max(varying, default=1))
        for due in bearing.dues:
            if is_ticked:
                due.at = copy(due.at)
                cast(FengShuiSituation, due.at).tick_as_on_the_form()
                due.learn(due.at)
            due.spent = spent
            due.learn(SimpleNamespace(knows=Need.SPENT, spent=spent))
        bearing.dues = [due for due in bearing.dues if due.test is not False]
        return bearing

    def _gather(self) -> Iterator[Bearing]:
        for key in self.parties:
            yield from gather([self.at(key, other) for other in (self.parties[1:] if key == self.key else ()) or ("",)])

    def _is_spent(self, bearing: Bearing) -> bool:
        """By an earlier roll of a volley. Like a dodge, a target's offer meets one attack."""
        if bearing.party == self.key:
            return bearing.is_for_one_roll and self.circumstances.is_follow_up
        return bool(self.circumstances.blow) and (bearing.is_for_one_roll or bearing.kind is Kind.CHIP)

    def _counts(self, bearing: Bearing) -> bool:
        if bearing.kind is Kind.CHIP:
            return bearing.choice in self.uses.offers and not self.is_asked(bearing.party)
        return bearing.kind is not Kind.REACTION

    # Numbers

    def counted(self, known: Callable[[Bearing], Any], results: Container[Occasion] = ()) -> list[Counted]:
        """A table's rule that several targets hold changes the attacker only once."""
        found: list[Counted] = []
        seen: set[tuple[str, str, Change]] = set()
        for bearing in (each for each in self.bearings if each.occasion is None or each.occasion in results):
            is_shared = bearing.party != self.key and not (bearing.held.is_personal or bearing.held.effect)
            for each in bearing.counted(known(bearing)):
                name = (bearing.held.id, each.key, each.change)
                if not (is_shared and name in seen):
                    found.append(each)
                seen |= {name} if is_shared else set()
        return found

    @cached_property
    def certain(self) -> list[Counted]:
        """Leaves out whatever waits for dice, and has no box ticked that will be asked about."""
        return self.counted(lambda _: NOTHING_TICKED)

    def adjusted(self, sheet: FengShuiSheet, stat: Stat | None, base: Sum, in_attack: bool, roll: Circumstances) -> Sum:
        is_impaired = stat in (None, Stat.ATTACK, Stat.DEFENSE)
        impairment = values.impairment(sheet, self.table.rules) if is_impaired else None
        if impairment is not None and stat is None and roll.uses_driving:
            impairment += road.added_impairment(self.table, sheet.key, impairment)
        effects = values._with_effects(self.table, sheet, stat, Sum("", 0), in_attack).terms
        is_first = in_attack or roll.kind not in (RollKind.ATTACK, RollKind.NONE)
        return self._made(Recipe(sheet.key, roll, numbers_for(stat, roll), base, impairment, effects, is_first))

    def number(self, number: Number, base: Sum) -> Sum:
        """One of the roller's that neither impairment nor an effect touches."""
        is_roll = self.circumstances.kind not in _WITHOUT_DICE
        return self._made(Recipe(self.key, self.circumstances, (number,), base, is_first=is_roll))

    def of_vehicle(self, driver: str, name: str, base: Sum, roll: Circumstances) -> Sum:
        """One of the numbers of what they drive, or their Bump."""
        return self._made(Recipe(driver, roll, (Number(name),), base, is_first=roll.kind is not RollKind.NONE))

    def again(self, value: Sum, counted: list[Counted] | None = None) -> Sum:
        """A number of this roll, with what is known now."""
        source: Source | None = value._source
        if source is None or source.recipe.key not in self.parties:  # no rule's to change, or they stepped in
            return value
        if source.is_untouched and not _touch(self.certain if counted is None else counted, source.recipe):
            return value
        made = self._made(source.recipe, counted)
        return structs.replace(made, terms=(*made.terms, *value.terms[source.terms :]))

    def _made(self, recipe: Recipe, counted: list[Counted] | None = None) -> Sum:
        counted = self.certain if counted is None else counted
        value = worked_out(recipe, counted)
        return structs.replace(value, _source=Source(recipe, len(value.terms), not _touch(counted, recipe)))

    def has_free_fortune(self, counted: list[Counted] | None = None) -> bool:
        counted = self.certain if counted is None else counted
        return any(key == self.key and isinstance(change, FreeFortune) for key, change, _ in counted)

    def seen_by(self, viewer: Viewer) -> Self:
        """Without the secrets of an opponent, which a form would otherwise show to anyone who aims at them."""
        veiled = [key for key in self.parties[1:] if not viewer.sees_numbers(key)]
        return self._with([each for each in self.bearings if not (each.party in veiled and each.secret)])

    def with_reactions(self) -> Self:
        """For the editor's odds: as if each reaction were always taken, at its least price."""
        taken = [self.as_on_the_form(each.copy()) for each in self.gathered if each.kind is Kind.REACTION]
        for due in (due for each in taken for due in each.dues):
            due.learn(SimpleNamespace(knows=Need.SPENT, spent=1))
        return self._with([*self.bearings, *(each for each in taken if each.dues)])

    def _with(self, bearings: list[Bearing]) -> Self:
        twin = copy(self)
        twin.bearings = bearings
        twin._forget()
        return twin

    def _forget(self) -> None:
        self.__dict__.pop("certain", None)

    # Playing

    @property
    def chosen(self) -> list[Due]:
        """The offers that have been paid for, with a due for each opponent that they hold against."""
        paid = (bearing for bearing in self.bearings if bearing.kind is Kind.CHIP and bearing.due.has_fired)
        return [due for bearing in paid for due in bearing.dues if due.test is True]

    @property
    def awaiting_wounds(self) -> list[Due]:
        """The offers that were ticked, and that are paid for only if the wounds turn out as they say."""
        return [due for bearing in self.bearings if _reads_wounds(bearing) for due in bearing.dues]

    def counting(self, dues: Iterable[Due]) -> Self:
        """With triggers and reactions that have fired."""
        fired = []
        for due in map(with_early_clauses, dues):
            clauses = tuple(clause for clause in due.changes if isinstance(clause.effect, RollChange))
            if clauses and due.held.sentence.moment:
                twin = copy(due)
                twin.clauses, twin.has_fired = clauses, True
                is_own = due.held.sentence.moment.who is Who.YOU
                fired.append(Bearing(due.at.you if is_own else due.at.that, [twin]))
        rules = self._with([*self.bearings, *fired])
        rules._conclude(fired, lambda clause: rules.is_over or not rules.is_late(clause))
        return rules

    def begun(self, play: FengShuiPlay) -> Self:
        """Pays for the offers, and throws the sentences' own dice where the roll needs them first."""
        rules = self._live()
        rules.play = play
        rules._ask_about_offers()
        rules._late = list(filter(rules._waits_for_the_dice, rules.bearings))
        for bearing in rules.bearings:
            if bearing not in rules._late:
                rules._decide(bearing)
        rules._conclude(rules.bearings, lambda clause: not rules.is_late(clause))
        return rules

    def finish(self, outcome: int, swerve: int, success: bool) -> None:
        """Once the result stands. What only a hit would need isn't thrown or paid for after a miss."""
        self.is_over = True

        def matters(clause: Clause) -> bool:
            return success or not self._is_about_harm(clause)

        for bearing in self.bearings:
            for due in bearing.dues:
                due.learn(SimpleNamespace(knows=DICE, outcome=outcome, swerve=swerve))
            if bearing in self._late and any(map(matters, bearing.due.clauses)) and not _reads_wounds(bearing):
                self._decide(bearing)
        self._conclude(self.bearings, matters)

    def is_late(self, clause: Clause) -> bool:
        """Whether it isn't needed before the dice are down."""
        is_blow = self.circumstances.is_blow
        return isinstance(clause.effect, WoundChange) or (is_blow and isinstance(clause.effect, LateChange))

    def _is_about_harm(self, clause: Clause) -> bool:
        is_shot_cost = isinstance(clause.effect, NumberChange) and clause.effect.of.number is Number.SHOT_COST
        return self.circumstances.is_blow and self.is_late(clause) and not is_shot_cost

    def _live(self) -> Self:
        """Sentences with a moment, and standing ones about wounds, are fired by the referee."""
        rules = self._with([each.copy() for each in self.bearings if not each.held.sentence.moment])
        for bearing in (each for each in rules.bearings if each.kind is Kind.STANDING):
            for due in bearing.dues:
                due.clauses = tuple(c for c in due.clauses if not isinstance(c.effect, _THE_REFEREES))
            bearing.dues = [due for due in bearing.dues if due.clauses]
        rules.bearings = [each for each in rules.bearings if each.dues]
        return rules

    def _waits_for_the_dice(self, bearing: Bearing) -> bool:
        due = bearing.due
        if any(needs(each.test) & (DICE | Need.HARM) for each in bearing.dues):
            return True
        if any(needs(clause) & DICE for clause in due.clauses if not clause.is_for_this_roll):
            return bearing.kind is Kind.STANDING and all(self.is_late(clause) for clause in due.changes)
        return bearing.kind is Kind.STANDING and all(map(self._is_about_harm, due.clauses))

    def _ask_about_offers(self) -> None:
        assert self.play
        for key in filter(self.is_asked, self.parties):
            own = (each for each in self.gathered if each.party == key and each.kind is Kind.CHIP)
            offered = {each.due: each for each in map(self._to_ask_about, own) if each}
            about = say("{}: {}.", self.table.sheets[key], self._occasion(key))
            for due in ask_reactions(self.play, list(offered), about, ()) if offered else ():
                for each in offered[due].dues:
                    each.spent, each.label = due.spent, due.label
                self.bearings.append(offered[due])

    def _to_ask_about(self, offer: Bearing) -> Bearing | None:
        """If it is wanted, can be paid for, and may hold. What it spends is part of the answer."""
        assert self.play
        bearing, firing = offer.copy(), Firing.of(self.play)
        if not bearing.due.at.sheet.habits.get(bearing.held.id, True) or bill(bearing.due) is None:
            return None
        firing.view(bearing.due)
        for due in bearing.dues:
            due.label, due.depth = bearing.due.label, bearing.due.depth
            if not needs(due.test) & (DICE | Need.HARM):
                due.test = firing.holds(due)
        bearing.dues = [due for due in bearing.dues if due.test is not False]
        return bearing if bearing.dues else None

    def _occasion(self, key: str) -> str:
        roll = self.circumstances
        if roll.is_manoeuvre:
            return "a manoeuvre" if key == self.key else "facing a manoeuvre"
        return (
            "under attack" if roll.kind is RollKind.ATTACK and key != self.key else f"{roll.skill} {roll.kind}".strip()
        )

    def _decide(self, bearing: Bearing) -> None:
        """It is paid for once, and then acts on each opponent for whom its test holds."""
        assert self.play
        is_plain = all(due.test is True for due in bearing.dues) and not has_events(bearing.due)
        if bearing.held.sentence.moment or (is_plain and bearing.kind is Kind.STANDING):
            return
        firing, paid = Firing.of(self.play), self.play._kept.setdefault("offers paid", set())
        firing.view(bearing.due)
        for due in bearing.dues:
            due.label, due.depth = bearing.due.label, bearing.due.depth
            due.test = firing.holds(due)
        holding = [due for due in bearing.dues if due.test is True]
        bearing.dues = holding or bearing.dues
        is_chosen = bearing.choice in self.uses.offers and not self.is_asked(bearing.party)
        if is_chosen and bearing.choice in paid:  # by an earlier roll of the same volley
            for due in holding:
                due.has_fired = True
            return
        if holding and not firing.fire(bearing.due):
            if is_chosen:
                name = bearing.held.name(bearing.due.at.sheet)
                raise Refusal(say("{} can’t pay for {}.", bearing.due.at.sheet, name), OFFERS)
            bearing.dues[:] = [bearing.due]
            bearing.due.test = False
            return
        paid |= {bearing.choice} if is_chosen and holding else set()
        for due in holding[1:]:
            due.learn(SimpleNamespace(knows=Need.SPENT, spent=bearing.due.spent))
            theirs, due.has_fired = copy(due), True
            theirs.clauses, theirs.has_fired = tuple(c for c in due.clauses if c.who is Who.OPPONENT), True
            firing.waiting += [theirs] * has_events(theirs)

    def _conclude(self, bearings: Iterable[Bearing], wanted: Callable[[Clause], bool]) -> None:
        """Throws the dice that are amounts, and names the rules that the arithmetic doesn't."""
        assert self.play
        firing = Firing.of(self.play)
        for bearing in bearings:
            for due in (due for due in bearing.dues if due.test is True):
                lucky = [c for c in due.changes if isinstance(c.effect, RollChange) and needs(c.effect) and wanted(c)]
                if lucky:
                    due.label = due.label or bearing.due.label
                    at = firing.view(due, BEFORE_DICE | (DICE if bearing.held.sentence.moment else Need.NOTHING))
                    due.clauses = tuple(
                        structs.replace(c, effect=c.effect.given(at)) if c in lucky else c for c in due.clauses
                    )
        self._forget()
        if self.play._is_heard:
            details = self.play.story.details
            details += [line for line in dict.fromkeys(self._unnamed(wanted)) if line not in details]

    def _unnamed(self, wanted: Callable[[Clause], bool]) -> Iterator[Detail]:
        for key, change, bearing in self.certain:
            is_secret = bearing.secret not in ("", key)
            if isinstance(change, RollChange) and (is_secret or isinstance(change, FreeFortune)):
                roll = self.at(key).circumstances
                if change.bears_on(roll) and wanted(Clause(change)):
                    name = bearing.held.name(bearing.due.at.sheet)
                    about = (key, *[bearing.secret] * (is_secret and bearing.secret in self.table.sheets))
                    yield Detail(say("{}: {} ({})", self.table.sheets[key], change.brief(), name), about)


def _touch(counted: list[Counted], recipe: Recipe) -> bool:
    return any(key == recipe.key for key, _, _ in counted)


def _reads_wounds(bearing: Bearing) -> bool:
    return bearing.kind is Kind.CHIP and Need.HARM in needs(bearing.held.sentence)


def must_be_on_offer(rolls: Iterable[Circumstances]) -> None:
    """Of the rolls of one action. A box or an offer whose rule has changed mustn't count for nothing, unnoticed."""
    every = [roll.rules for roll in rolls if roll.rules]
    for first in every[:1]:
        known = set(map(tick_id, first.at(first.key).wording.ticks))
        if any(tick.rpartition(" ")[2] not in known for tick in first.uses.ticks):
            raise Refusal("A rule that was ticked has changed. Look again.", "uses.ticks")
        offered = {each.choice for rules in every for each in rules.gathered if each.kind is Kind.CHIP}
        if not offered.issuperset(first.uses.offers):
            raise Refusal("That can’t be used on this roll, or its rule has changed. Look again.", OFFERS)


NOTHING_TICKED = SimpleNamespace(knows=Need.TICKS, is_ticked=lambda words: False)
_WITHOUT_DICE = (RollKind.RELOADING, RollKind.BOOSTING, RollKind.DODGING, RollKind.OTHER_ACTION)
_THE_REFEREES = (WoundChange, Reroll)
