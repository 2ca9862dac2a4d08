"""What sentences add to a form: tick boxes, offers, and the names of the rules that its numbers and odds count."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from rulebook.controls import Choice, Control, Group, Panel, Widget
from rulebook.feng_shui._circumstances import Circumstances, Uses
from rulebook.feng_shui._sentences.gathering import Bearing, rerolls
from rulebook.feng_shui._sentences.number_words import RollChange, Step
from rulebook.feng_shui._sentences.reminding import reminders_in
from rulebook.feng_shui._sentences.rolling import OFFERS, RollRules
from rulebook.lines import Line, say
from rulebook.sentences._asking import price_of
from rulebook.sentences._dues import Payment, bill, most_to_spend
from rulebook.sentences._predicates import Tick
from rulebook.sentences._situation import tick_id
from rulebook.sentences._tree import Amount, Change, Clause, Kind, Test, Who
from rulebook.viewer import Viewer

Note = Callable[[Uses], str]  # the odds of the same roll with other choices
_MOST_NOTES = 12  # each works the roll out again


def as_player(uses: Uses | None, key: str) -> Uses:
    """Only the offers of whoever acts. Boxes that aren't theirs to tick are asked about, and so ignored."""
    uses = uses or Uses()
    return Uses(uses.ticks, tuple(each for each in uses.offers if each.startswith(f"{key} ")), uses.spend, True)


def with_rules(panel: Panel, rolls: Sequence[Circumstances], viewer: Viewer, note: Note = lambda _: "") -> Panel:
    """`rolls` are those that the form makes."""
    every = [roll.rules for roll in rolls if roll.rules]
    if not any(rules.gathered for rules in every):
        return panel
    form = _Form(every, viewer, note)
    controls = tuple(form.controls())
    place = next((at for at, group in enumerate(panel.groups) if _comes_later(group)), len(panel.groups))
    groups = (*panel.groups[:place], *[Group(controls)] * bool(controls), *panel.groups[place:])
    panel = replace(panel, warnings=(*panel.warnings, *reminders_in(rolls, viewer)))
    return replace(panel, groups=groups, remarks=(*panel.remarks, *form.remarks(has_odds=panel.odds is not None)))


def _comes_later(group: Group) -> bool:
    return group.more or any(control.name == "shots" for control in group.controls)


class _Form:
    def __init__(self, every: Sequence[RollRules], viewer: Viewer, note: Note) -> None:
        self.every, self.viewer, self.note = every, viewer, note
        self.uses, self.sheets = every[0].uses, every[0].table.sheets
        rollers = {rules.key for rules in every}
        self.actor = every[0].key if len(rollers) == 1 else ""  # whose choices need no name
        self._notes = 0

    def controls(self) -> Iterator[Control]:
        uses = self.uses
        if boxes := tuple(self._boxes()):
            yield Control(Widget.CHIPS, "uses.ticks", "If", uses.ticks, boxes)
        offers = self._offers()
        if chips := tuple(self._chips(offers)):
            yield Control(Widget.CHIPS, OFFERS, "Use", uses.offers, chips)
        if (most := max((most_to_spend(each.due) for each in offers if each.choice in uses.offers), default=0)) > 1:
            counts = range(1, most + 1)
            amounts = tuple(Choice(str(n), str(n), self._note(replace(uses, spend=n))) for n in counts)
            yield Control(Widget.SELECT, "uses.spend", "How many", str(min(uses.spend, most)), amounts)

    def _boxes(self) -> Iterator[Choice]:
        found = {}
        for rules in self.every:
            for bearing in (each for each in rules.gathered if self._may_tick(rules, each)):
                for tick in (t for due in bearing.dues if isinstance(due.test, Test) for t in due.test.find(Tick)):
                    found[f"{bearing.party} {tick_id(tick.words)}"] = self._whose(bearing, tick.words)
        for value, label in found.items():
            yield Choice(value, label, self._note(replace(self.uses, ticks=(*self.uses.ticks, value))))

    def _may_tick(self, rules: RollRules, bearing: Bearing) -> bool:
        if bearing.kind is Kind.CHIP:
            return self._may_choose(rules, bearing)
        return self.viewer.gm or not rules.is_for_the_gm(bearing)

    def _may_choose(self, rules: RollRules, bearing: Bearing) -> bool:
        return not rules.is_asked(bearing.party) and (self.viewer.gm or bearing.party == rules.key)

    def _offers(self) -> list[Bearing]:
        found = {}
        for rules in self.every:
            for each in rules.gathered:
                if each.kind is Kind.CHIP and self._may_choose(rules, each) and rules.as_on_the_form(each).dues:
                    found[each.choice] = rules.as_on_the_form(each)
        return list(found.values())

    def _chips(self, offers: list[Bearing]) -> Iterator[Choice]:
        """One that is ticked can always be unticked."""
        for offer in offers:
            others = (each for each in offers if each.choice in self.uses.offers and each.party == offer.party)
            owed: list[Payment] = [paid for each in others if each is not offer for paid in bill(each.due) or ()]
            is_chosen, is_payable = offer.choice in self.uses.offers, bill(offer.due, owed) is not None
            label = " · ".join(filter(None, (self._whose(offer, _named(offer, offers)), price_of(offer.due))))
            with_it = replace(self.uses, offers=(*self.uses.offers, offer.choice))
            note = self._note(with_it) if is_payable else "can’t pay"
            yield Choice(offer.choice, label, note, disabled=not (is_payable or is_chosen))

    def _whose(self, bearing: Bearing, text: str) -> str:
        return text if bearing.party == self.actor else f"{self.sheets[bearing.party].name}: {text}"

    def _note(self, uses: Uses) -> str:
        self._notes += 1
        return self.note(uses) if self._notes <= _MOST_NOTES else ""

    def remarks(self, has_odds: bool) -> Iterator[Line]:
        said: dict[str, list[str]] = {}
        has_reactions = False
        for rules in self.every:
            for bearing in filter(self._may_know, rules.bearings):
                if text := _counted_as(rules, bearing):
                    said.setdefault(bearing.party, []).append(text)
            has_reactions |= any(_is_left_out(rules, each) for each in filter(self._may_know, rules.gathered))
        yield from (say("{}: {}", self.sheets[key], ", ".join(dict.fromkeys(texts))) for key, texts in said.items())
        if has_reactions and has_odds:
            yield say("The odds leave out reactions.")

    def _may_know(self, bearing: Bearing) -> bool:
        return self.viewer.sees_numbers(bearing.party) and bearing.due.at.may_know(self.viewer, bearing.secret)


def _named(offer: Bearing, offers: list[Bearing]) -> str:
    """Its rule's name, and what it does where the rule has several."""
    name = offer.held.rule.name
    if sum((other.party, other.held.rule.name) == (offer.party, name) for other in offers) == 1:
        return name
    return f"{name}: {', '.join(map(_brief, offer.due.changes)) or offer.held.index + 1}"


def _counted_as(rules: RollRules, bearing: Bearing) -> str:
    """Nothing, for a bonus that not every target qualifies for."""
    due, name = bearing.due, bearing.held.rule.name
    if isinstance(due.test, Test) or bearing.occasion or rerolls(due):
        return name * bool(due.changes or rerolls(due))
    is_certain = all(isinstance(c.effect, RollChange) and not isinstance(c.effect.amount, Amount) for c in due.changes)
    if is_certain and not any(each.bearing is bearing for each in rules.certain):
        return ""
    felt = [clause for clause in due.changes if clause.effect.amount != 0 or not _is_addition(clause)]
    return f"{name} ({', '.join(map(_brief, felt))})" * bool(felt)


def _is_addition(clause: Clause) -> bool:
    return getattr(clause.effect, "step", Step.ADD) is Step.ADD


def _brief(clause: Clause) -> str:
    assert isinstance(clause.effect, Change)
    return "opponent: " * (clause.who is Who.OPPONENT) + clause.effect.brief()


def _is_left_out(rules: RollRules, bearing: Bearing) -> bool:
    is_asked = bearing.kind is Kind.REACTION or (bearing.kind is Kind.CHIP and rules.is_asked(bearing.party))
    return is_asked and bool(bearing.due.changes or rerolls(bearing.due)) and bill(bearing.due) is not None
