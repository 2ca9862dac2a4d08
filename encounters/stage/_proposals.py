"""The abilities that players have written, which wait for the GM."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns import memory
from characters.storage import load_sheets, on_shelf
from encounters.play.scene import Scene
from encounters.stage._abilities import Ability, trouble_with
from rulebook._worded import Proposal
from rulebook.game import Game
from rulebook.rules import Rules
from rulebook.table import Sheet, Shelf


class Proposed(NamedTuple):
    hero_key: str
    hero_name: str
    ability: Ability
    is_declined: bool


def proposed_for(game: Game, rules: Rules, sheet: Sheet) -> list[Proposed]:
    def shown(proposal: Proposal) -> Ability:
        trouble = trouble_with(game, rules, proposal.rule)
        for line in (*sheet.parts, *sheet._talents):
            if line.key == proposal.part:
                return Ability(proposal.rule, trouble, line.key, line.name, line in sheet._talents)
        return Ability(proposal.rule, trouble)

    proposals = sheet.proposals if sheet.is_hero and game.language else ()
    return [Proposed(sheet.key, sheet.name, shown(proposal), proposal.is_declined) for proposal in proposals]


def waiting_for_gm(scene: Scene, has_latecomers: bool) -> tuple[Proposed, ...]:
    """The table has every hero at hand, unless one of them has never been in this fight."""
    campaign, table = scene.campaign, scene.table

    def waiting(sheets: Iterable[Sheet]) -> tuple[Proposed, ...]:
        found = (each for sheet in sheets for each in proposed_for(campaign.game, table.rules, sheet))
        return tuple(each for each in found if not each.is_declined)

    def of_the_party() -> tuple[Proposed, ...]:
        return waiting(stored.sheet for stored in load_sheets(campaign, on_shelf(campaign, Shelf.PARTY)).values())

    if has_latecomers:
        return memory.recall(campaign, memory.Steady("proposals"), of_the_party)
    return waiting(sheet for key, sheet in table.sheets.items() if sheet.proposals and key not in table.retired)
