"""What stands beside the action form: the fight's rules, and what is written about those in the roll."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.urls import reverse

from campaigns.audience import Audience
from encounters.play.scene import Scene
from encounters.stage._abilities import Ability, abilities_of, abilities_of_fight
from encounters.stage._talents import Fact, talents_of, with_talents
from rulebook.board import Card


class Cue(NamedTuple):
    label: str
    text: str
    trouble: str = ""
    badge: str = ""
    offer: str = ""  # for the GM, the version of a talent that could be played as written


class Cues(NamedTuple):
    title: str
    kind: str  # "fight", "hero" or "foe"
    cues: tuple[Cue, ...]
    address: str = ""  # where an offer is taken


def cues_for(audience: Audience, scene: Scene, cards: Iterable[Card], asked: Iterable[str]) -> tuple[Cues, ...]:
    """`asked` are the keys of those whom an open question holds. A player gets only their own heroes'."""
    if scene.place.sheet_key:  # that page has the whole sheet
        return ()
    in_roll = sorted((card for card in cards if card.acting or card.targeted), key=lambda card: not card.acting)
    found = [Cues("This fight", "fight", tuple(map(_cue, abilities_of_fight(scene.campaign.game, scene.table))))]
    keys = [*asked, *(card.key for card in in_roll)]
    if scene.table.fight and not any(key in audience.heroes for key in keys):  # such as a player who only watches
        keys += [key for key in scene.table.present() if key in audience.heroes]
    for key in dict.fromkeys(keys):
        if key in scene.stored and (audience.is_gm or key in audience.heroes):
            sheet = scene.table.sheets[key]
            cues = tuple(_about(audience, scene, key))
            address = reverse("ability-as-written", args=[scene.campaign.id, key]) if any(c.offer for c in cues) else ""
            found.append(Cues(sheet.name, "hero" if sheet.is_hero else "foe", cues, address))
    return tuple(each for each in found if each.cues)


def _about(audience: Audience, scene: Scene, key: str) -> Iterator[Cue]:
    game, sheet, stored = scene.campaign.game, scene.table.sheets[key], scene.stored[key]
    rules = scene.table.rules
    yield from (_cue(ability) for ability in abilities_of(game, rules, sheet) if ability.text and not ability.is_talent)
    texts = [*game._cues(sheet), ("Notes", stored.notes), ("GM notes", stored.gm_notes if audience.is_gm else "")]
    # What the table must apply by itself comes first.
    cues = (_fact_cue(fact, audience) for fact in with_talents(texts, talents_of(game, rules, sheet)))
    yield from sorted((cue for cue in cues if cue.text.strip()), key=lambda cue: bool(cue.badge))


def _fact_cue(fact: Fact, audience: Audience) -> Cue:
    if (talent := fact.talent) is None:
        return Cue(fact.label, fact.text)
    if talent.ability:
        text = fact.text if talent.text.strip() else talent.ability.rule.text
        return Cue(fact.label, text, talent.ability.trouble, talent.badge)
    return Cue(fact.label, fact.text, offer=talent.version if talent.offer and audience.is_gm else "")


def _cue(ability: Ability) -> Cue:
    return Cue(ability.label, ability.text, ability.trouble)
