"""A player's own page: one address that follows the running fight, and between fights shows their sheet."""

from dataclasses import dataclass

from campaigns import memory
from campaigns.audience import Audience
from campaigns.models import Campaign
from encounters._pictures_seen import pictures_for
from encounters.play.scene import Place, running_fight
from encounters.stage._full_sheets import FullSheet, party_sheets
from encounters.stage._pauses import paused_names
from encounters.stage.building import Posted, Stage, build_stage
from encounters.stage.cards import ShownCard, Side, _with_face, shown_card
from rulebook.board import Card, Tone


@dataclass(frozen=True)
class OwnPage:
    title: str
    sheets: list[FullSheet]  # of their heroes
    cards: list[ShownCard]  # of those of them who are here
    others: list[Side]
    targets: list[Card]  # for a phone, where the cards are far below the form
    is_their_turn: bool
    must_answer: bool  # a question or a notice
    turn: str  # a name
    paused: str = ""  # the names of the paused fights, while none is running

    @property
    def call(self) -> str:
        """Why the table is waiting for this player, if it is."""
        return "You are asked" if self.must_answer else "Your turn" if self.is_their_turn else ""


def place_of_play(campaign: Campaign) -> Place:
    fight = running_fight(campaign)
    return Place(fight.key if fight else "")


def own_page(audience: Audience, stage: Stage) -> OwnPage:
    table, viewer, board = stage.table, stage.viewer, stage.board
    campaign, mine = audience.campaign, audience.heroes
    cards = [card for card in board.cards if card.key in mine]
    others = [
        Side(side.name, [shown for shown in side.cards if shown.card.key not in mine])
        for sides in reversed(stage.columns)  # foes first: they are the targets
        for side in sides
    ]
    sheets = [sheet for sheet in party_sheets(campaign) if sheet.key in mine]
    face = pictures_for(audience).face
    return OwnPage(
        title=", ".join(sheet.name for sheet in sheets) or audience.name,
        sheets=sheets,
        cards=[_with_face(shown_card(card, table, viewer, has_menu=viewer.plays(card.key)), face) for card in cards],
        others=[side for side in others if side.cards],
        targets=[] if all(card.out for card in cards) else _targets(stage),
        is_their_turn=any(map(_has_the_turn, cards)),
        must_answer=stage.is_asked or bool(stage.notices) or any(roll.is_theirs for roll in stage.waiting_rolls),
        turn=table.sheets[board.turn].name if board.turn in table.sheets else "",
        paused="" if table.fight else paused_names(campaign),
    )


def call_for(audience: Audience) -> str:
    def read() -> str:
        return own_page(audience, build_stage(audience, place_of_play(audience.campaign), Posted())).call

    return memory.recall(audience.campaign, ("call", audience.heroes), read) if audience.heroes else ""


def _targets(stage: Stage) -> list[Card]:
    """None if the form aims at nobody, or offers them itself."""
    foes = [shown.card for side in stage.columns[-1] for shown in side.cards if shown.card.pick and not shown.card.out]
    if stage.form is None or not (stage.form.is_default or any(card.targeted for card in foes)):
        return []
    controls = (control for group in stage.form.panel.groups for control in group.controls)
    offered = {choice.value for control in controls for choice in control.choices}
    return [] if any(card.key in offered for card in foes) else foes


def _has_the_turn(card: Card) -> bool:
    """By its badge, which a whole team wears."""
    return any(badge.tone is Tone.TURN for badge in card.badges)
