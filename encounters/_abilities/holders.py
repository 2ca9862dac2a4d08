"""Whatever can be given a rule. Changes are made on a holder that was found under the campaign's lock."""

from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from django.db.models import Q
from django.http import Http404

from campaigns.log import Deed, Log
from campaigns.models import Campaign
from characters.editing import save_edit
from characters.models import Character
from characters.storage import load_sheet, load_sheets
from encounters._rule_editor.editor import language_of
from encounters.models import Combatant
from encounters.play import holds
from encounters.play.acting import Order, perform_locked
from encounters.play.scene import Place, load_scene
from encounters.stage._abilities import Ability, abilities_of, abilities_of_fight
from rulebook._fight_rules import ChangeFightRules, givable
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.story import Story
from rulebook.table import AnyTable, Presence, Sheet, Shelf, Status, Table, _Talent

MOST_NAMED = 8


class Spot(NamedTuple):
    """One rule on a holder: on the whole of it, or on the cliché, weapon or schtick with the key `part`."""

    rule: str
    part: str = ""


@dataclass(frozen=True)
class Holder(ABC):
    NOUN: ClassVar[str]

    campaign: Campaign
    key: str
    name: str
    is_foe: bool
    abilities: list[Ability]
    parts: dict[str, str]  # the names of its clichés or weapons, by key
    talents: dict[str, _Talent]  # by key

    @property
    def is_fight(self) -> bool:
        return isinstance(self, FightHolder)

    def has_line(self, key: str) -> bool:
        return key in self.parts or key in self.talents

    def has(self, spot: Spot) -> bool:
        return any(spot == (ability.rule.key, ability.part) for ability in self.abilities)

    def change(self, log: Log, add: Spot | None = None, remove: Spot | None = None, once: str = "") -> None:
        """Raises Refusal. What is so already is left alone, since the page may be stale."""
        remove = remove if remove and remove != add and self.has(remove) else None
        add = add if add and not self.has(add) else None
        if add and add.rule not in givable(log.campaign.rules):
            raise Refusal(f"That {self.NOUN} has been deleted.")
        if add and add.part and not self.has_line(add.part):
            raise Refusal(f"That line has been removed from {self.name}’s sheet. Choose again.", "part")
        if add or remove:
            self._change(log, add, remove, once)

    @abstractmethod
    def _change(self, log: Log, add: Spot | None, remove: Spot | None, once: str) -> None: ...


@dataclass(frozen=True)
class CharacterHolder(Holder):
    NOUN: ClassVar[str] = "ability"

    character: Character
    sheet: Sheet

    def _change(self, log: Log, add: Spot | None, remove: Spot | None, once: str) -> None:
        # The roll that waits would be cancelled, and its dice lost.
        table: AnyTable = Table(log.campaign.rules, {self.key: self.sheet})
        holds.refuse_if_held(holds.open_questions(log.campaign), table, [self.key])
        after, known, story = self.sheet.copy(), givable(log.campaign.rules), Story()
        pieces = {"" if piece is after else piece.key: piece for piece in after._carriers}
        if remove:
            pieces[remove.part].abilities = tuple(key for key in pieces[remove.part].abilities if key != remove.rule)
            story.tell("{} loses “{}”{}.", after, known[remove.rule].name, self._with(remove))
        if add:
            pieces[add.part].abilities += (add.rule,)
            story.tell("{} gains “{}”{}.", after, known[add.rule].name, self._with(add))
            story.explain(say("{}", known[add.rule].text))
        self.save(log, after, story, once)

    def save(self, log: Log, after: Sheet, story: Story, once: str = "") -> None:
        fight_key = running_fight_of(log.campaign, self.key)
        log.append(Deed("ability", "rules", story, [after], fight_key=fight_key, secret=self.is_foe, once=once))
        save_edit(log, self.character, self.sheet, after)

    def _with(self, spot: Spot) -> str:
        if spot.part in self.talents:
            return " as a rule"
        return f" with {self.parts[spot.part]}" if spot.part else ""


@dataclass(frozen=True)
class FightHolder(Holder):
    NOUN: ClassVar[str] = "rule"

    def _change(self, log: Log, add: Spot | None, remove: Spot | None, once: str) -> None:
        holds._refuse_if_fight_waits(log.campaign, self.key)
        action = ChangeFightRules(add=add.rule if add else "", remove=remove.rule if remove else "")
        perform_locked(log, Place(self.key), Order(action, once=once))


def running_fight_of(campaign: Campaign, key: str) -> str:
    """The key of the fight whose log should tell of a change to this character's rules, if there is one."""
    fighting = Combatant.objects.filter(key=key, presence=Presence.IN)
    running = fighting.filter(fight__campaign=campaign, fight__status=Status.RUNNING)
    return running.values_list("fight__key", flat=True).first() or ""


def find_holder(campaign: Campaign, key: str) -> Holder:
    language_of(campaign)
    if campaign.characters.filter(key=key).exists():
        return find_character(campaign, key)
    table = load_scene(campaign, Place(key)).table
    assert table.fight
    return FightHolder(campaign, key, table.fight.name, False, abilities_of_fight(campaign.game, table), {}, {})


def find_character(campaign: Campaign, key: str) -> CharacterHolder:
    language_of(campaign)
    character = campaign.characters.filter(key=key).first()
    if character is None:
        raise Http404
    sheet = load_sheet(campaign, character)
    abilities, parts = abilities_of(campaign.game, campaign.rules, sheet), {part.key: part.name for part in sheet.parts}
    talents = {talent.key: talent for talent in sheet._talents}
    return CharacterHolder(campaign, key, sheet.name, not sheet.is_hero, abilities, parts, talents, character, sheet)


class Owner(NamedTuple):
    key: str
    name: str
    is_foe: bool
    is_fight: bool = False


def names_of(owners: list[Owner]) -> str:
    more = len(owners) - MOST_NAMED
    return ", ".join(owner.name for owner in owners[:MOST_NAMED]) + f" and {more} more" * (more > 0)


def owners_by_rule(campaign: Campaign) -> dict[str, list[Owner]]:
    """Fights that are over don't count, nor do the foes that were copied for them."""
    found: dict[str, list[Owner]] = defaultdict(list)
    if not givable(campaign.rules):
        return found
    fights = campaign.fights.filter(removed=False).exclude(status=Status.ENDED).order_by("id")
    fighting = dict(Combatant.objects.filter(fight__in=fights).values_list("key", "fight__name"))
    characters = campaign.characters.filter(~Q(shelf=Shelf.FIGHT) | Q(key__in=list(fighting)), removed=False)
    for key, stored in load_sheets(campaign, characters).items():
        sheet = stored.sheet
        name = f"{sheet.name} (in {fighting[key]})" if sheet.shelf is Shelf.FIGHT else sheet.name
        for rule in {rule for piece in sheet._carriers for rule in piece.abilities}:
            found[rule].append(Owner(key, name, not sheet.is_hero))
    for key, name, play in fights.values_list("key", "name", "play"):
        for rule in play.get("abilities", ()):
            found[rule].append(Owner(key, f"the fight “{name}”", False, is_fight=True))
    return found
