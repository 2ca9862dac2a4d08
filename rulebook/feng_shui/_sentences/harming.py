"""Wounds under sentences: who takes them in the end, and how many. Everything here happens before they land."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import structs

from rulebook import story
from rulebook._effects import Until
from rulebook.feng_shui._chases.points import points_figure
from rulebook.feng_shui._circumstances import CHASE_POINT, CONDITION_POINT, WOUND
from rulebook.feng_shui._sentences.effects import Reroll, TakeTheHit, WoundChange, changed
from rulebook.feng_shui._sentences.moments import TAKING, UNIT_TAKEN
from rulebook.feng_shui._sentences.situation import FengShuiSituation
from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.feng_shui.wounds import wounds_figure
from rulebook.lines import Figure, Line, listed, say
from rulebook.sentences._dues import Due, due_of, dues_at, once_each, onlookers
from rulebook.sentences._firing import Firing, effect_key
from rulebook.sentences._moments import TAKES_DAMAGE
from rulebook.sentences._saves import make_saves, saves
from rulebook.sentences._tree import Clause, Event, Kind, Need, Occasion, Sentence, Who, needs

ONE_ROLL = (Until.NEXT_ROLL, Until.NEXT_ATTACK)


@dataclass(eq=False)
class Harm:
    """What one roll, hazard or rule is about to do to one character, or to the vehicle that they drive."""

    at: FengShuiSituation  # the victim's
    base: Callable[[FengShuiSheet], int]  # the wounds that someone would take, before any sentence changes them
    dealer: FengShuiSituation | None = None  # only of an attack
    fresh: tuple[str, ...] = ()  # the parties whose effects for one roll it meets
    note: str = ""  # tells it from the others in a volley
    changes: list[WoundChange] = field(default_factory=list)
    meant_for: FengShuiSheet | None = None  # if someone else has stepped in
    vehicle: FengShuiSheet | None = None
    dealt_as: tuple[str, ...] = (WOUND,)  # the units of `base`. A rule may add points of the other kind
    cause: str | Figure = ""  # the name of the rule that does it

    @property
    def is_shielded(self) -> bool:
        return self.meant_for is not None

    @property
    def units(self) -> tuple[str, ...]:
        return (CHASE_POINT, CONDITION_POINT) if self.vehicle else (WOUND,)

    @property
    def wounds(self) -> int:
        return self.size(self.dealt_as[0])

    def size(self, unit: str) -> int:
        """Any hit drops a mook, unless a sentence says that there are no wounds."""
        changes, is_dealt = [change for change in self.changes if change.unit == unit], unit in self.dealt_as
        size = changed(self.base(self.at.sheet) if is_dealt else 0, changes)
        is_spared = any(change.amount is None for change in changes)
        return max(size, int(is_dealt and not is_spared)) if self.at.sheet.is_mooks else size

    @property
    def figure(self) -> Figure:
        if self.vehicle:
            return points_figure(self.vehicle, self.size(CHASE_POINT), self.size(CONDITION_POINT))
        return wounds_figure(self.at.sheet, self.wounds)

    def is_changed_by(self, due: Due, clause: Clause) -> bool:
        change = clause.effect
        if not isinstance(change, WoundChange) or (clause.duration and clause.duration.until in ONE_ROLL):
            return False
        if change.unit not in self.units:
            return False
        party = self.dealer if change.is_dealt else self.at
        return party is not None and not clause.who.is_chosen and party.you in due.at.reached(clause.who)


def has(due: Due, kind: type[Event]) -> bool:
    return any(isinstance(clause.effect, kind) for clause in due.clauses)


def note_for(due: Due, note: str, target: FengShuiSheet) -> str:
    """A volley's rolls are numbered for each target, so anyone else has to be told whose it is."""
    return f"{note} at {target.name}" if note and due.at.you != target.key else note


def set_off(occasion: Occasion, at: FengShuiSituation) -> list[Due]:
    """But for those that come earlier, since they change the result or who is hit."""
    return [due for due in dues_at(occasion, at) if not (has(due, Reroll) or has(due, TakeTheHit))]


class Harming:
    """Several harms go through together, so that each owner is asked once about them all."""

    def __init__(self, firing: Firing, rolls: tuple[story.Roll, ...] = ()) -> None:
        self.firing, self.rolls = firing, rolls
        self.harms: list[Harm] = []
        self.on_fire: Callable[[Due], None] = lambda due: None
        self.changes_numbers: Callable[[Due], bool] = lambda due: False
        self._harm_of: dict[Due, Harm] = {}
        self._begun: set[tuple[Harm, str]] = set()

    def tie(self, harm: Harm, dues: Iterable[Due]) -> list[Due]:
        dues = list(dues)
        self._harm_of |= dict.fromkeys(dues, harm)
        return dues

    def shield(self, hit: Occasion | None = None) -> None:
        """`hit` is the moment that these harms are, besides wounds."""
        dues = []
        for harm in (harm for harm in self.harms if not harm.vehicle):
            occasions = (*([hit] if hit else []), *[TAKES_DAMAGE] * bool(harm.wounds))
            dues += self.tie(
                harm, (due for each in occasions for due in dues_at(each, harm.at) if has(due, TakeTheHit))
            )
        for due in self.decide(dues, lambda due: not self._harm_of[due].is_shielded and _can_shield(due)):
            self._step_in(self._harm_of[due], due)

    def settle(self, others: Sequence[Due] = (), dealers: Sequence[Due] = ()) -> None:
        """`others` are the dues of the roll's own moments, and `dealers` those of them that are the attacker's."""
        standing = [due for harm in self.harms for due in self.tie(harm, _standing(harm))]
        plain = [due for due in (*standing, *others) if not due.is_reaction]
        reads_wounds = [due for due in plain if Need.HARM in needs(due.held.sentence)]
        dealing = [due for due in reads_wounds if any(_deals(clause) for clause in due.clauses)]
        self._run(due for due in plain if due not in reads_wounds)
        self._run(dealing)
        self._run(due for due in dealers if due.is_reaction)
        taken = [(harm, TAKING[unit]) for harm in self.harms for unit in harm.units if harm.size(unit)]
        taking = [due for harm, occasion in taken for due in self.tie(harm, set_off(occasion, harm.at))]
        late = [*(due for due in reads_wounds if due not in dealing), *(due for due in taking if not due.is_reaction)]
        self._run(due for due in late if self._softens(due))
        self._run(due for due in (*others, *taking) if due.is_reaction and due not in dealers)
        self._run(due for due in late if not self._softens(due))
        self.show_wounds(self._harm_of)

    def decide(self, dues: Sequence[Due], useful: Callable[[Due], bool]) -> Iterable[Due]:
        self.show_wounds(dues)
        return self.firing.decide(dues, useful, rolls=lambda: self.rolls)

    def count(self, harm: Harm, due: Due) -> None:
        """Of a due that has fired. A change that lasts counts at once, for every harm in hand that it reaches."""
        view = self.firing.view(due)
        make_saves(view, due)
        for clause in due.clauses:
            for each in self.harms if clause.duration else [harm]:
                if each.is_changed_by(due, clause) and (not clause.duration or self._begins(each, due, clause)):
                    change = clause.effect.given(view)
                    assert isinstance(change, WoundChange)
                    before = each.size(change.unit)
                    each.changes.append(change)
                    if before != (after := each.size(change.unit)):
                        told = "no mook drops" if each.at.sheet.is_mooks else f"{before} → {after} {change.units}"
                        view.explain(each.at.you, told)

    def count_tied(self, due: Due) -> None:
        if due in self._harm_of:
            self.count(self._harm_of[due], due)

    def _run(self, dues: Iterable[Due]) -> None:
        for due in self.decide(list(dues), self._is_useful):
            self.count_tied(due)
            self.on_fire(due)

    def show_wounds(self, dues: Iterable[Due]) -> None:
        for due in dues:
            if harm := self._harm_of.get(due):
                assert isinstance(due.at, FengShuiSituation)
                due.at.wounds_in_hand, due.at.victim = 0 if harm.vehicle else harm.wounds, harm.at.you
                # The attacker decides once for all of a roll's targets.
                is_dealer = harm.dealer and harm.dealer.you == due.at.you
                victims = [each.at.you for each in self.harms] if is_dealer and not harm.note else [harm.at.you]
                lines = [self._about(key) for key in dict.fromkeys(victims)]
                due.about = say(" ".join(["{}"] * len(lines)), *lines)
                due.note = note_for(due, harm.note, harm.meant_for or harm.at.sheet)

    def _about(self, victim: str) -> Line:
        """All that is about to land on them, so that a volley takes one line."""
        harms = [harm for harm in self.harms if harm.at.you == victim]
        at, dealer = harms[0].at, harms[0].dealer
        if at.sheet.is_mooks:
            return say("{} are hit.", at.known_as(victim))
        each = (say("{}{}", h.figure, h.note and f" ({h.note.lower()})") for h in harms)
        cause = at.known_as(dealer.you) if dealer else harms[0].cause
        source = say(" from {}", cause) if cause else ()
        taker = vehicle.key if (vehicle := harms[0].vehicle) else victim
        return say("{} is about to take {}{}.", at.known_as(taker), listed(*each), source)

    def _is_useful(self, due: Due) -> bool:
        harm, moment = self._harm_of.get(due), due.held.sentence.moment
        if harm and moment and (unit := UNIT_TAKEN.get(moment.occasion)) and not harm.size(unit):
            return False
        changes = (clause.effect for clause in due.clauses if harm and harm.is_changed_by(due, clause))
        return any(_matters(harm, change) for change in changes) or self.changes_numbers(due) or due.would_change()

    def _softens(self, due: Due) -> bool:
        harm = self._harm_of.get(due)
        return bool(saves(due) or (harm and any(harm.is_changed_by(due, clause) for clause in due.clauses)))

    def _begins(self, harm: Harm, due: Due, clause: Clause) -> bool:
        """It isn't under way already, and its scopes hold."""
        assert isinstance(clause.effect, WoundChange)
        party = harm.dealer if harm.dealer and clause.effect.is_dealt else harm.at
        key = effect_key(due.at.you, due.held, clause)
        if (harm, key) in self._begun or any(effect.key == key for effect in party.effects(party.you)):
            return False
        self._begun.add((harm, key))
        return party.allows(clause)

    def _step_in(self, harm: Harm, due: Due) -> None:
        """The rest of the sentence is about this hit, though the shield wasn't in the roll when it was read."""
        view, victim = self.firing.view(due), harm.at.you
        clause = next(clause for clause in due.clauses if isinstance(clause.effect, TakeTheHit))
        shield = next((key for key in self.firing.targets(view, clause) if _as_ours(view).may_shield(key)), "")
        if harm.is_shielded or not shield:
            return
        due.at.that = view.that
        harm.meant_for, harm.at = harm.at.sheet, harm.at.in_place(shield)
        if harm.dealer:
            harm.dealer = harm.dealer.against(shield)
        view.announce(shield, "{} {} the hit for {}.", harm.at.verb("takes"), harm.at.known_as(victim))
        view.explain(shield, "steps in")
        now = [c for c in due.clauses if c.duration and c.duration.until is Until.NEXT_ROLL and shield == due.at.you]
        now = [c for c in now if isinstance(c.effect, WoundChange) and not c.effect.is_dealt and c.who is Who.YOU]
        due.clauses = tuple(
            structs.replace(c, duration=None) if c in now else c for c in due.clauses if c is not clause
        )
        self.count(harm, due)


def _as_ours(at: object) -> FengShuiSituation:
    assert isinstance(at, FengShuiSituation)
    return at


def _can_shield(due: Due) -> bool:
    clauses = (clause for clause in due.clauses if isinstance(clause.effect, TakeTheHit))
    return any(_as_ours(due.at).may_shield(key) for clause in clauses for key in due.at.reached(clause.who))


def _deals(clause: Clause) -> bool:
    return isinstance(clause.effect, WoundChange) and clause.effect.is_dealt


def _matters(harm: Harm | None, change: object) -> bool:
    assert harm is not None and isinstance(change, WoundChange)
    if harm.at.sheet.is_mooks:
        return change.amount is None and bool(harm.size(change.unit))
    return bool(harm.size(change.unit)) or (change.is_dealt and change.amount is not None and change.sign > 0)


def _is_about_wounds(sentence: Sentence) -> bool:
    return sentence.kind is Kind.STANDING and (bool(sentence.find(WoundChange)) or Need.HARM in needs(sentence))


def _standing(harm: Harm) -> Iterator[Due]:
    """The standing sentences and lasting effects that change this harm, or that wait to know its size."""
    for party in filter(None, (harm.dealer, harm.at)):
        own = [(party, held) for held in party.sentences(_is_about_wounds)]
        looking = onlookers(party) if party.wording.reaching.those(_is_about_wounds) else ()
        others = [(at, held) for at, held in looking if _is_about_wounds(held.sentence)]
        found = []
        for at, held in (*own, *others):
            until = held.effect and held.effect.until
            if until in ONE_ROLL and (party.you not in harm.fresh or (until is Until.NEXT_ATTACK and not harm.dealer)):
                continue
            due = due_of(held, at)
            if due:
                due.clauses = tuple(clause for clause in due.clauses if _bears(harm, party, due, clause))
                found.append(due)
        yield from once_each(found)


def _bears(harm: Harm, party: FengShuiSituation, due: Due, clause: Clause) -> bool:
    is_own = due.at.you == party.you
    if not clause.is_for_this_roll:
        return is_own and not harm.vehicle and Need.HARM in needs(due.held.sentence.test) | needs(clause)
    if not (isinstance(clause.effect, WoundChange) and harm.is_changed_by(due, clause)):
        return False
    # What a sentence gives a group is counted among the sentences of the one whom it reaches.
    return (party is harm.dealer) == clause.effect.is_dealt if clause.who.is_group else is_own
