"""Sheets as they are shared and printed. GM notes are never read here."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns import memory
from campaigns.models import Campaign
from characters.models import Character
from characters.storage import load_sheets, on_shelf
from encounters.play.scene import Place, load_scene, running_fight
from encounters.stage._proposals import Proposed, proposed_for
from encounters.stage._talents import facts_of, in_words
from encounters.stage.cards import ShownCard, shown_card
from rulebook._advancing import described
from rulebook.table import AnyTable, Sheet, Shelf, Table
from rulebook.viewer import Viewer

ONLOOKER = Viewer(gm=False)
LINE_LENGTH = 50
# (the most lines, the style that fits them on a page). More lines are set close, and take the pages that they need.
DENSITIES = ((38, "roomy"),)
LONGEST_MOTTO = 300


@dataclass(frozen=True)
class FullSheet:
    key: str
    name: str
    shown: ShownCard
    texts: list[tuple[str, str]]  # (label, text)
    proposed: tuple[Proposed, ...] = ()  # for its player's own page
    is_vehicle: bool = False

    @property
    def density(self) -> str:
        lines = sum(1 + len(line) // LINE_LENGTH for label, text in self.texts for line in (label, *text.splitlines()))
        lines = max(lines, 2 * len(self.shown.card.rows))
        return next((name for most, name in DENSITIES if lines <= most), "close")

    @property
    def motto(self) -> str:
        return motto_in(dict(self.texts[:1]).get("Description", ""))

    @property
    def facts(self) -> list[tuple[str, str]]:
        """The texts that aren't in the masthead."""
        return self.texts[1:] if self.motto else self.texts


def motto_in(description: str) -> str:
    """A short description stands under the name."""
    return description if len(description) <= LONGEST_MOTTO and description.count("\n") < 3 else ""


def full_sheets(campaign: Campaign, characters: QuerySet[Character], for_gm: bool = False) -> list[FullSheet]:
    sheets = {key: stored.sheet for key, stored in load_sheets(campaign, characters).items()}
    return _drawn(campaign, sheets, _texts(characters), for_gm)


def party_sheets(campaign: Campaign) -> list[FullSheet]:
    """Read once for all who are watching. Heroes in the running fight come from its table, which is at hand."""

    def read() -> list[FullSheet]:
        fight = running_fight(campaign)
        fighting = load_scene(campaign, Place(fight.key)).table.sheets if fight else {}
        texts = memory.recall(campaign, memory.Steady("texts"), lambda: _texts(on_shelf(campaign, Shelf.PARTY)))
        sheets = fighting if texts.keys() <= fighting.keys() else load_scene(campaign, Place()).table.sheets
        return _drawn(campaign, {key: sheet for key, sheet in sheets.items() if key in texts}, texts)

    return memory.recall(campaign, "party sheets", read)


def _texts(characters: QuerySet[Character]) -> dict[str, list[str]]:
    return {key: texts for key, *texts in characters.values_list("key", "description", "notes")}


def _drawn(
    campaign: Campaign, sheets: dict[str, Sheet], written: dict[str, list[str]], for_gm: bool = False
) -> list[FullSheet]:
    game, rules = campaign.game, campaign.rules
    table: AnyTable = Table(rules, sheets, party=campaign.party)
    found = []
    for card in game.board(table, None, ONLOOKER).cards:
        description, notes = written.get(card.key, ("", ""))
        sheet = sheets[card.key]
        facts = [in_words(fact, for_gm or sheet.is_hero) for fact in facts_of(game, rules, sheet, for_gm)]
        facts.append(("Advancements", "\n".join(map(described, sheet.advancements))))
        texts = [(label, text) for label, text in (("Description", description), *facts, ("Notes", notes)) if text]
        shown = shown_card(card, table, ONLOOKER)
        found.append(
            FullSheet(card.key, card.name, shown, texts, tuple(proposed_for(game, rules, sheet)), sheet.is_vehicle)
        )
    return found
