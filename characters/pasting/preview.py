"""What a paste would add, with the fixes and answers given so far.

Nothing is kept between requests: the form holds the text and every choice, and saving reads it again.
Choices are filed under a character's name, so they survive edits to the rest of the text.
"""

from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from enum import StrEnum

from django.http import QueryDict

from campaigns.models import Campaign
from characters._library import library_of
from characters.models import Character
from characters.pasting._cards import Found, gather, run_ons_offered, starts_offered
from characters.pasting._corrections import renamed
from characters.pasting._from_library import stocked
from characters.pasting._source import Part, Source, Tick
from characters.pasting._source import digest as digest
from characters.reading import Reading, Unreadable, read_sheets, write_sheet
from characters.reading._uploads import Notice
from characters.reading.drafts import Draft
from characters.reading.limits import check_count
from characters.reading.notations import notation_of
from characters.reading.readings import revised, unrevised
from rulebook.table import Shelf

_OTHER = {Shelf.PARTY: Shelf.BESTIARY, Shelf.BESTIARY: Shelf.PARTY}


class Answer(StrEnum):
    """To a name that is already taken."""

    REPLACE = "replace"
    BOTH = "both"
    SKIP = "skip"

    @property
    def label(self) -> str:
        return "Keep both" if self is Answer.BOTH else self.capitalize()


@dataclass
class Row:
    """One character."""

    id: str
    reading: Reading
    left_out: bool
    namesake: Character | None = None
    own_answer: Answer | None = None
    answer: Answer | None = None
    is_twin: bool = False
    instead: Shelf | None = None
    """The shelf that its tick puts it on."""
    is_reshelved: bool = False
    from_library: list[str] = field(default_factory=list)
    """The entries that it names."""
    overruled: list[str] = field(default_factory=list)
    """Those of them that were pasted with other text or numbers."""
    is_as_pasted: bool = False
    """Its tick turns them all down."""

    @property
    def is_saved(self) -> bool:
        return not self.left_out and self.answer is not Answer.SKIP

    @property
    def is_unanswered(self) -> bool:
        return bool(self.namesake and self.is_saved and not self.answer)


@dataclass
class Card:
    """One character as first read. A fix may turn it into several, or into an error."""

    id: str
    first_doubts: list[str]
    rows: list[Row] = field(default_factory=list)
    fix: str | None = None
    is_new_fix: bool = False
    error: str = ""
    new_name: str | None = None
    is_new_name: bool = False
    can_split: bool = False
    starts: list[Tick] = field(default_factory=list)
    run_ons: list[Tick] = field(default_factory=list)
    joins: str = ""
    """The name of the one before, if it can be joined to them."""
    joined: dict[str, str] = field(default_factory=dict)


class Preview:
    def __init__(self, campaign: Campaign, text: str, choices: QueryDict, shelf: Shelf | None) -> None:
        """With no `shelf` it is guessed for each character."""
        self.campaign, self.text, self.choices = campaign, text, choices
        self.game, self.rules = campaign.game, campaign.rules
        self._library = library_of(campaign)
        self.shelf = shelf or Shelf.BESTIARY
        self._one_shelf = shelf
        self.cards: list[Card] = []
        self.worksheets: list[Part] = []
        self.notices: list[tuple[Notice, bool]] = []
        """Each with whether it is shown."""
        self.error = ""
        self.answer_for_all = _answer(choices.get("clash"))
        try:
            if text.strip():
                self._read()
        except Unreadable as refusal:
            self.error = str(refusal)

    @property
    def other_shelf(self) -> Shelf:
        return Shelf.BESTIARY if self.shelf is Shelf.PARTY else Shelf.PARTY

    @property
    def shelves(self) -> list[tuple[Shelf, int]]:
        """How many go on each shelf that gets any."""
        counts = Counter(row.reading.sheet.shelf for row in self.included)
        return [(shelf, counts[shelf]) for shelf in Shelf if counts[shelf]]

    @property
    def rows(self) -> list[Row]:
        return [row for card in self.cards for row in card.rows]

    @property
    def included(self) -> list[Row]:
        return [row for row in self.rows if not row.left_out]

    @property
    def saved(self) -> list[Row]:
        return [row for row in self.rows if row.is_saved]

    @property
    def clashes(self) -> list[Row]:
        return [row for row in self.included if row.namesake]

    @property
    def doubts(self) -> list[str]:
        return [doubt for row in self.included for doubt in row.reading.doubts]

    @property
    def doubts_digest(self) -> str:
        return digest(*self.doubts)

    def find_namesakes(self, *shelves: Shelf) -> None:
        listed = self.campaign.characters.filter(shelf__in=shelves, removed=False, retired=False)
        # Of two with one name, the one on the shelf being filled comes last, and so is the namesake.
        ordered = sorted(listed.only("key", "name", "shelf", "campaign"), key=lambda other: other.shelf == self.shelf)
        taken: Mapping[str, Character] = {other.name.casefold(): other for other in ordered}
        seen = set()
        for row in self.included:
            name = row.reading.sheet.name.casefold()
            row.is_twin = name in seen
            seen.add(name)
            if not row.is_twin and name in taken:
                row.namesake, row.own_answer = taken[name], _answer(self.choices.get(f"clash-{row.id}"))
                row.answer = row.own_answer or self.answer_for_all

    def obstacle(self) -> str:
        """Why it can't be saved as it stands."""
        if self.error or any(card.error for card in self.cards):
            return "Nothing is saved until all of it can be read."
        if not self.included:
            return "There is nobody to add."
        if unanswered := [row for row in self.rows if row.is_unanswered]:
            return f"“{unanswered[0].reading.sheet.name}” already exists. Replace it, keep both or skip it."
        if self.doubts and self.choices.get("seen") != self.doubts_digest:
            return "Nothing is saved yet: there is something new to check."
        return ""

    def _read(self) -> None:
        source = Source(self.text, notation_of(self.game), self.choices)
        self.worksheets = source.parts
        readings = read_sheets(source.text, self.game, self.rules, self._one_shelf)
        cards: list[Card] = []
        count = 0
        for found in gather(readings, source, self.choices):
            card = self._card(found)
            card.starts = starts_offered(found, source, every=self.choices.get("lines") == card.id)
            card.run_ons = run_ons_offered(found, source)
            if card.fix is not None:
                card.starts = [start for start in card.starts if start.is_ticked]
            else:
                card.can_split = not source.is_table and sum(bool(source.lines[at]) for at in found.lines) > 1
                if cards and cards[-1].fix is None and not source.is_table:
                    card.joins = cards[-1].rows[0].reading.sheet.name
            cards.append(card)
            count += len(card.rows)
            check_count(count)
        self.cards = cards
        self.shelf = next((row.reading.sheet.shelf for row in self.included), self.shelf)

    def _card(self, found: Found) -> Card:
        card_id, reading = found.id, found.reading
        card = Card(card_id, reading.doubts, joined=found.joined, new_name=self.choices.get(f"name-{card_id}"))
        if self.choices.get("rename") == card_id:
            card.new_name, card.is_new_name = reading.sheet.name, True
        if self.choices.get("unfix") != card_id:
            card.fix = self.choices.get(f"fix-{card_id}")
        if self.choices.get("split") == card_id and reading.as_several:
            card.fix, card.first_doubts = reading.as_several, []
        try:
            if card.fix is None:
                card.rows = [self._row(f"{card_id}-0", reading, renamed(found.draft, card.new_name or ""), found.shelf)]
            else:
                fixed = enumerate(read_sheets(card.fix, self.game, self.rules, found.shelf))
                card.rows = [self._row(f"{card_id}-{at}", each, each._draft, found.shelf) for at, each in fixed]
        except Unreadable as refusal:
            card.error = str(refusal)
            card.rows = [Row(f"{card_id}-0", reading, left_out=False)] if card.fix is None else []
        if card.fix is None and self.choices.get("fix") == card_id:
            shown = card.rows[0].reading
            card.fix, card.is_new_fix = write_sheet(self.game, shown.sheet, shown.description, shown.notes), True
        return card

    def _row(self, row_id: str, reading: Reading, draft: Draft, guess: Shelf) -> Row:
        """`draft` is the reading's own, unless it was corrected."""
        chosen = next((shelf for shelf in _OTHER if shelf == self.choices.get(f"shelf-{row_id}")), None)
        shelf = self._one_shelf or chosen or guess
        if draft is not reading._draft or shelf is not reading.sheet.shelf:
            draft = deepcopy(draft)  # Building adds to it.
            draft.check_limits()
            reading = unrevised(draft, notation_of(self.game), shelf, self.rules)
            reading.sheet = revised(reading.sheet, self.game, self.rules)
        left_out = f"out-{row_id}" in self.choices
        row = Row(row_id, reading, left_out, instead=chosen or _OTHER.get(shelf), is_reshelved=bool(chosen))
        with_entries, row.from_library, row.overruled = stocked(self._library, reading)
        row.is_as_pasted = f"own-{row_id}" in self.choices
        row.reading = reading if row.is_as_pasted else with_entries
        return row


def _answer(text: object) -> Answer | None:
    return next((answer for answer in Answer if answer == text), None)
