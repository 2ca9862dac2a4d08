"""What stands beside the action form: the fight's rules, and what is written about those in the roll."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from campaigns.audience import Audience
from encounters.play.scene import Scene
from encounters.stage._abilities import Ability, abilities_of, abilities_of_fight
from rulebook.board import Card


class Cue(NamedTuple):
    label: str
    text: str
    trouble: str = ""


class Cues(NamedTuple):
    title: str
    kind: str  # "fight", "hero" or "foe"
    cues: tuple[Cue, ...]


def cues_for(audience: Audience, scene: Scene, cards: Iterable[Card], asked: Iterable[str]) -> tuple[Cues, ...]:
    """`asked` are the keys of those whom an open question holds. A player gets only their own heroes'."""
    if scene.place.sheet_key:  # that page has the whole sheet
        return ()
    in_roll = sorted((card for card in cards if card.acting or card.targeted), key=lambda card: not card.acting)
    found = [Cues("This fight", "fight", tuple(map(_cue, abilities_of_fight(scene.campaign.game, scene.table))))]
    for key in dict.fromkeys([*asked, *(card.key for card in in_roll)]):
        if key in scene.stored and (audience.is_gm or key in audience.heroes):
            sheet = scene.table.sheets[key]
            found.append(Cues(sheet.name, "hero" if sheet.is_hero else "foe", tuple(_about(audience, scene, key))))
    return tuple(each for each in found if each.cues)


def _about(audience: Audience, scene: Scene, key: str) -> Iterator[Cue]:
    game, sheet, stored = scene.campaign.game, scene.table.sheets[key], scene.stored[key]
    yield from map(_cue, abilities_of(game, scene.table.rules, sheet))
    texts = [*game._cues(sheet), ("Notes", stored.notes), ("GM notes", stored.gm_notes if audience.is_gm else "")]
    yield from (Cue(label, text) for label, text in texts if text.strip())


def _cue(ability: Ability) -> Cue:
    return Cue(ability.label, ability.rule.text, ability.trouble)
