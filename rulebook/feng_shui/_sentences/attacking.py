"""An attack, a manoeuvre or a volley under sentences: what fires before the dice, on the result, and before harm."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial

from msgspec import structs

from rulebook.feng_shui import values
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._circumstances import CHASE_POINT, CONDITION_POINT, OnRoad
from rulebook.feng_shui._referee import Ruling
from rulebook.feng_shui._sentences import lasting, moments
from rulebook.feng_shui._sentences.effects import Reroll, WoundChange
from rulebook.feng_shui._sentences.harming import Harm, Harming, note_for, set_off
from rulebook.feng_shui._sentences.number_words import Number, NumberChange, RollChange
from rulebook.feng_shui._sentences.rerolling import InHand, reroll
from rulebook.feng_shui._sentences.situation import FIRST_ATTACK, MISSED, FengShuiSituation
from rulebook.feng_shui.rolls.checks import Attempt, Rolled
from rulebook.feng_shui.rolls.strike import Guard, Strike
from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.lines import Figure, Line, listed, say
from rulebook.sentences._dues import Due
from rulebook.sentences._events import Become, Remind
from rulebook.sentences._firing import Firing
from rulebook.sentences._tree import EVERYTHING, Clause, Need, Occasion, Who, truth_given

At = FengShuiSituation

_WHOEVER_IS_HIT = (Number.SHOT_COST, Number.FRAME, Number.BUMP)
# For one roller and for mooks: before the dice, on a success, and on a failure.
_ATTACKING = {None: ("attacks", "attack"), True: ("hits", "hit"), False: ("misses", "miss")}
_VERBS = {
    way: {
        None: (f"tries to {deed}", f"try to {deed}"),
        True: (f"{deed}s", deed),
        False: (f"fails to {deed}", f"fail to {deed}"),
    }
    for way, deed in ((OnRoad.STEERING, "outdrive"), (OnRoad.RAMMING, "ram"))
}


class WordedRuling(Ruling):
    """Of one action's rolls, each known by its place among them."""

    def __init__(self, firing: Firing, anyone: At, attacker: str) -> None:
        self.firing, self.anyone, self.attacker = firing, anyone, attacker
        self.strikes: list[Strike] = []  # as they were before any moment
        self.fired: list[list[Due]] = []
        self.harming = Harming(firing)
        self.harming.on_fire, self.harming.changes_numbers = self._note, self._changes_numbers
        self._place: dict[Due, int] = {}
        self._followers: dict[Due, list[Due]] = {}
        self._counted: dict[int, Strike] = {}

    def declare(self, strikes: Sequence[Strike]) -> Sequence[Strike]:
        strikes = [strike._under(strike.circumstances.rules.begun(self.firing.play)) for strike in strikes]
        self.strikes, self.fired = list(strikes), [[] for _ in strikes]
        dues: list[Due] = []
        for place, strike in enumerate(strikes):
            keys = [guard._party.key for guard in strike.guards]
            (own, theirs), found = self._courses(place), list[Due]()
            for occasion in self._awaited(self.attacker, own.before):
                found += self._across([set_off(occasion, self._dealer(place, key)) for key in keys])
            for at in (
                self._target(place, key) for key in keys if self._awaited(key, (*theirs.before, moments.DODGES))
            ):
                for occasion in (*theirs.before, *[moments.DODGES] * at.is_dodging):
                    found += set_off(occasion, at)
            dues += self._placed(place, found, self._told(place)) if found else ()
        dues.sort(key=lambda due: due.at.you != self.attacker)
        for due in self.firing.decide(_without_repeats(dues), self._matters_before_dice):
            self._note(due)
        return [self._strike(place) for place in range(len(strikes))]

    def reconsider(self, attempts: Sequence[Attempt], rolls: Sequence[Rolled]) -> Sequence[Rolled]:
        if not self.anyone.wording.mentions(Reroll):
            return rolls
        in_hand = [
            InHand(attempt, rolled, partial(self._moments, place), partial(self._result, place), self._label(place))
            for place, (attempt, rolled) in enumerate(zip(attempts, rolls, strict=True))
        ]
        reroll(self.firing, in_hand)
        return [each.rolled for each in in_hand]

    def judge(self, strikes: Sequence[Strike], rolls: Sequence[Rolled]) -> Sequence[Strike]:
        """`strikes` are those of `declare`, with what the dice have added."""
        for strike, rolled in zip(strikes, rolls, strict=True):
            strike.circumstances.rules.finish(rolled.outcome, rolled.swerve.total, rolled.success)
        strikes = [strike._under(strike.circumstances.rules) for strike in strikes]
        harming, self._counted = self.harming, dict(enumerate(strikes))
        self.strikes, earlier, self.fired = list(strikes), self.fired, [[] for _ in strikes]
        harms = [self._harms(place, rolled) for place, rolled in enumerate(rolls)]
        harming.harms = [harm for some in harms for harm in some]
        harming.rolls = (rolls[0].roll(),) if len(rolls) == 1 and self.firing.play._is_heard else ()
        harming.shield(moments.IS_HIT)
        dealers, others = list[Due](), list[Due]()
        for place, rolled in enumerate(rolls):
            self._put_in_shields(place, harms[place])
            rules = strikes[place].circumstances.rules
            for harm, guard in zip(harms[place], strikes[place].guards, strict=False):
                for due in _about(guard, (*earlier[place], *rules.chosen)):
                    harming.count(harm, due)
                others += harming.tie(harm, _about(guard, rules.awaiting_wounds))
            own, theirs = self._after_dice(place, rolled, harms[place])
            dealers += own
            others += theirs
        harming.settle([*dealers, *others], dealers)
        judged = [self._judged(place, some) for place, some in enumerate(harms)]
        self._remember(harming.harms, rolls)
        return judged

    # Who sees it how

    def _courses(self, place: int) -> tuple[moments.Course, moments.Course]:
        """The roller's, and a target's."""
        roll = self.strikes[place].circumstances
        return moments.course_of(roll, defending=False), moments.course_of(roll, defending=True)

    def _dealer(self, place: int, target: str, rolled: Rolled | None = None) -> At:
        roll = structs.replace(self.strikes[place].circumstances, opponents=(self.anyone.table.sheets[target],))
        at = self.anyone.of(self.attacker).during(roll)
        at.is_first_attack = at.is_first_attack and not place
        at.fortune_owed = int(self.strikes[place].fortune and rolled is None)
        return at.after(rolled) if rolled else at

    def _target(self, place: int, key: str, rolled: Rolled | None = None) -> At:
        roll = self.strikes[place].circumstances
        at = self.anyone.of(key).during(roll.for_target_of(self.anyone.table.sheets[self.attacker]))
        at.is_dodging = key in roll.dodgers
        return at.after(rolled) if rolled else at

    def _moments(self, place: int, rolled: Rolled) -> Iterator[tuple[Occasion, At]]:
        own, theirs = (course.after(rolled.success) for course in self._courses(place))
        own = (*(each for each in own if each in moments.RESULTS), *_extremes(rolled))
        keys = [guard._party.key for guard in self.strikes[place].guards]
        yield from ((occasion, self._dealer(place, key, rolled)) for key in keys for occasion in own)
        yield from ((occasion, self._target(place, key, rolled)) for key in keys for occasion in theirs)

    # What is set off

    def _after_dice(self, place: int, rolled: Rolled, harms: list[Harm]) -> tuple[list[Due], list[Due]]:
        """The dues of the attacker's moments, and those of the targets'."""
        tie, own, theirs = self.harming.tie, list[Due](), list[Due]()
        dealt, met = (course.after(rolled.success) for course in self._courses(place))
        if rolled.success:
            dropping = [harm for harm in harms if harm.at.sheet.is_mooks and harm.wounds]
            for occasion in self._awaited(self.attacker, (*dealt, *_extremes(rolled))):
                some = dropping if occasion is moments.DROPS_A_MOOK else harms
                own += self._across([tie(harm, set_off(occasion, harm.dealer)) for harm in some if harm.dealer])
            theirs = [due for harm in harms for each in met for due in tie(harm, set_off(each, harm.at))]
        else:
            keys = [guard._party.key for guard in self.strikes[place].guards]
            for occasion in self._awaited(self.attacker, (*dealt, *_extremes(rolled))):
                own += self._across([set_off(occasion, self._dealer(place, key, rolled)) for key in keys])
            awaited = ((key, each) for key in keys for each in self._awaited(key, met))
            theirs = [due for key, each in awaited for due in set_off(each, self._target(place, key, rolled))]
        about = self._result(place, rolled) if own or theirs else ()
        return self._placed(place, own, about), _without_repeats(self._placed(place, theirs, about))

    def _awaited(self, key: str, occasions: Iterable[Occasion]) -> list[Occasion]:
        """Those that some sentence may answer. A volley has many rolls, and few of their moments matter."""
        table, wording = self.anyone.table, self.anyone.wording
        own = wording.holding(table, table.sheets[key]).occasions
        return [each for each in occasions if each in own or each in wording.occasions_of_others]

    def _across(self, by_target: list[list[Due]]) -> list[Due]:
        """A sentence fires once for all the targets. For each but the first, only what it does to them follows."""
        alike: dict[tuple[str, str], list[Due]] = {}
        for due in (due for dues in by_target for due in dues):
            alike.setdefault((due.at.you, due.held.id), []).append(due)
        leads = []
        for dues in alike.values():
            able = [due for due in dues if len(by_target) == 1 or self._may_hold(due)]
            for due in able if len(able) < len(by_target) else ():  # a bonus needs every target to qualify
                due.clauses = tuple(clause for clause in due.clauses if not _is_own_number(clause))
            able = sorted(
                (due for due in able if due.clauses), key=lambda due: len(able) > 1 and not due.would_change()
            )
            for lead in able[:1]:
                self._followers[lead] = able[1:]
                leads.append(lead)
        return leads

    def _may_hold(self, due: Due) -> bool:
        self.harming.show_wounds([due])
        return truth_given(due.test, self.firing.view(due, EVERYTHING & ~Need.LUCK)) is not False

    def _placed(self, place: int, dues: list[Due], about: Line) -> list[Due]:
        for due in dues:
            self._place[due], due.about = place, about
            due.note = note_for(due, self._label(place), self.strikes[place].guards[0].sheet)
        return dues

    def _note(self, due: Due) -> None:
        """That it has fired."""
        if (place := self._place.get(due)) is None:
            return
        followers = [each for each in self._followers.get(due, ()) if self._follows(due, each)]
        for each in (due, *followers):
            each.clauses = tuple(self._with_amount(each, clause) for clause in each.clauses)
            self.fired[place].append(each)
            later = copy(each)
            later.clauses = tuple(clause for clause in each.clauses if clause.duration)
            for fired in self.fired[place + 1 :] if later.clauses and not self.harming.harms else ():
                fired.append(later)
        self._counted.clear()

    def _with_amount(self, due: Due, clause: Clause) -> Clause:
        if not isinstance(clause.effect, RollChange):
            return clause
        return structs.replace(clause, effect=clause.effect.given(self.firing.view(due)))

    def _follows(self, lead: Due, due: Due) -> bool:
        """It shares the dice and the payment of the one that has fired."""
        due.label, due.depth, due.spent = lead.label, lead.depth, lead.spent
        due.clauses = tuple(c for c in due.clauses if c.who is Who.OPPONENT or _is_this_harm(c))
        self.harming.show_wounds([due])
        if not (due.clauses and self.firing.holds(due)):
            return False
        self.firing.waive(due)
        self.harming.count_tied(due)
        return True

    def _matters_before_dice(self, due: Due) -> bool:
        return bool(due.changes) or due.would_change()

    def _changes_numbers(self, due: Due) -> bool:
        """Damage and Toughness matter only to someone who takes wounds."""
        changes = [clause.effect for clause in due.changes if isinstance(clause.effect, NumberChange)]
        guards = self.strikes[self._place[due]].guards if changes and due in self._place else ()
        is_named = any(not guard.sheet.is_mooks for guard in guards)
        return any(is_named or change.of.number in _WHOEVER_IS_HIT for change in changes)

    # Wounds

    def _strike(self, place: int) -> Strike:
        if place not in self._counted:
            strike, fired = self.strikes[place], self.fired[place]
            self._counted[place] = strike._under(strike.circumstances.rules.counting(fired)) if fired else strike
        return self._counted[place]

    def _harms(self, place: int, rolled: Rolled) -> list[Harm]:
        harms: list[Harm] = []
        for guard in self.strikes[place].guards if rolled.success else ():
            key = guard._party.key
            is_first = all(key != other._party.key for strike in self.strikes[:place] for other in strike.guards)
            fresh = (*[self.attacker] * (not place), *[key] * is_first)
            at, dealer = self._target(place, key, rolled), self._dealer(place, key, rolled)
            harm = Harm(at, self._base(place, len(harms), rolled), dealer, fresh, self._label(place))
            if (roll := at.circumstances).is_at_vehicles:
                harm.vehicle = at.table.sheets[self._aimed_at(place, guard)]
                harm.dealt_as = (CHASE_POINT,) if roll.on_road is OnRoad.STEERING else roll.units
            harms.append(harm)
        return harms

    def _aimed_at(self, place: int, guard: Guard) -> str:
        is_driver = self.strikes[place].circumstances.is_at_vehicles and not guard.sheet.is_vehicle
        return road.driven_by(self.anyone.table, guard.sheet.key) if is_driver else guard.sheet.key

    def _base(self, place: int, index: int, rolled: Rolled) -> Callable[[FengShuiSheet], int]:
        def wounds(_: FengShuiSheet) -> int:
            strike = self._strike(place)
            return strike.wounds(rolled, strike.guards[index])

        return wounds

    def _put_in_shields(self, place: int, harms: list[Harm]) -> None:
        """The Outcome stands, so each keeps the Defense that was rolled against."""

        def guard_of(guard: Guard, harm: Harm) -> Guard:
            if not harm.is_shielded:
                return guard
            at = harm.at
            toughness = values.toughness(at.table, at.sheet, in_attack=True, circumstances=at.circumstances)
            return Guard(at.sheet, guard.defense, toughness)

        if any(harm.is_shielded for harm in harms):
            guards = tuple(map(guard_of, self.strikes[place].guards, harms))
            self.strikes[place] = self._counted[place] = structs.replace(self.strikes[place], guards=guards)

    def _judged(self, place: int, harms: list[Harm]) -> Strike:
        strike = self._strike(place)
        guards = (
            structs.replace(
                guard, wounds=harm.wounds, _dents=harm.size(CONDITION_POINT), count=guard.count * bool(harm.wounds)
            )
            for guard, harm in zip(strike.guards, harms, strict=False)
        )
        return structs.replace(strike, guards=tuple(guards)) if harms else strike

    def _remember(self, harms: list[Harm], rolls: Sequence[Rolled]) -> None:
        self.firing.struck_by |= {harm.at.you: self.attacker for harm in harms if not harm.vehicle}
        targets = {guard._party.key: place for place, strike in enumerate(self.strikes) for guard in strike.guards}
        lasting.use_up(self._dealer(0, self.strikes[0].guards[0]._party.key))
        for key, place in targets.items():
            lasting.use_up(self._target(place, key))
        if not self.strikes[0].circumstances.is_manoeuvre:
            uses = self.anyone.table.fighters[self.attacker].uses
            uses[FIRST_ATTACK], uses[MISSED] = 1, int(not any(rolled.success for rolled in rolls))

    # What a question says

    def _label(self, place: int) -> str:
        """Counted for each target, as typed dice are. How many attack in all may be a secret."""
        word = "Roll" if self.strikes[place].circumstances.is_manoeuvre else "Attack"
        targets = [strike.guards[0].sheet.key for strike in self.strikes[: place + 1]]
        return f"{word} {targets.count(targets[-1])}" * (len(self.strikes) > 1)

    def _told(self, place: int, success: bool | None = None) -> Line:
        at, strike = self.anyone.of(self.attacker), self.strikes[place]
        one, many = _VERBS.get(strike.circumstances.on_road, _ATTACKING)[success]
        targets = listed(*(at.known_as(self._aimed_at(place, guard)) for guard in strike.guards))
        how = " with a free attack" * at.is_in_free_attack
        return say("{} {} {}{}.", at.known_as(self.attacker), at.verb(one, many), targets, how)

    def _result(self, place: int, rolled: Rolled) -> Line:
        told = self._told(place, rolled.success)
        if self.strikes[1:]:
            return told
        about = (self.attacker, *(guard._party.key for guard in self.strikes[place].guards))
        return (*told, Figure(f" Outcome {values.number(rolled.outcome)}.", about))


def _extremes(rolled: Rolled) -> list[Occasion]:
    return moments.extremes(rolled.way_awful, rolled.swerve.boxcars)


def _about(guard: Guard, dues: Sequence[Due]) -> list[Due]:
    """A sentence has a due for each target that it holds against."""
    return [due for due in dues if guard._party.key in (due.at.you, due.at.that, due.at.opponent)]


def _is_own_number(clause: Clause) -> bool:
    return clause.is_for_this_roll and isinstance(clause.effect, RollChange) and clause.who is not Who.OPPONENT


def _is_this_harm(clause: Clause) -> bool:
    return clause.is_for_this_roll and isinstance(clause.effect, WoundChange)


def _without_repeats(dues: list[Due]) -> list[Due]:
    """A volley offers only once what a second use would add nothing to."""
    kept: dict[object, Due] = {}
    for due in dues:
        adds_nothing = all(c.duration or isinstance(c.effect, Become | Remind) for c in due.clauses)
        is_same = adds_nothing and due.test is True
        kept.setdefault((due.at.you, due.at.that, due.held.id) if is_same else due, due)
    return list(kept.values())
