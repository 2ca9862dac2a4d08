"""The pictures that an audience may see. Pages get addresses only from here, and the address itself asks here again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.text import Truncator
from markupsafe import Markup

from campaigns import memory
from campaigns._pictures import emblems
from campaigns.audience import Audience, Role
from campaigns.models import Campaign, LinkKind
from campaigns.models._pictures import Handout
from encounters.models import Combatant
from encounters.visibility import sight_of
from rulebook.table import Shelf, Status


@dataclass(frozen=True)
class Shown:
    """A handout. `picture` and `thumbnail` are addresses, and blank for a passage alone."""

    key: str
    title: str
    text: str
    picture: str
    thumbnail: str
    raised: str = ""  # changes each time that Show is pressed

    @property
    def label(self) -> str:
        return self.title or Truncator(self.text).chars(60) or "A picture"


@dataclass(frozen=True)
class Keys:
    """Of pictures."""

    portraits: Mapping[str, str] = field(default_factory=dict)  # by the character's key
    backdrops: Mapping[str, str] = field(default_factory=dict)  # by the fight's key
    showing: Handout | None = None


@dataclass(frozen=True)
class Pictures:
    audience: Audience
    keys: Keys
    route: str

    def face(self, key: str, name: str) -> Markup:
        """A portrait, or else an emblem. `name` must be the one that this audience knows them by."""
        return emblems.face(name, self.address(self.keys.portraits.get(key, "")))

    def backdrop(self, fight_key: str) -> str:
        return self.address(self.keys.backdrops.get(fight_key, ""), whole=True)

    def scenery(self, fight_key: str) -> str:
        """What lies behind a page: a fight's backdrop, or between fights the cover."""
        return self.backdrop(fight_key) if fight_key else self.cover

    @property
    def cover(self) -> str:
        return self.address(self.audience.campaign.cover, whole=True)

    @property
    def showing(self) -> Shown | None:
        return self.shown(self.keys.showing) if self.keys.showing else None

    def shown(self, handout: Handout) -> Shown:
        addresses = self.address(handout.picture, whole=True), self.address(handout.picture)
        raised = handout.raised.isoformat() if handout.raised else ""
        return Shown(handout.key, handout.title, handout.text, *addresses, raised=raised)

    def address(self, key: str, whole: bool = False) -> str:
        return key and f"{self.route}?{'whole' if whole else 'small'}={key}"

    def allows(self, key: str, whole: bool) -> bool:
        """What was cropped out of a portrait is for those who can crop it."""
        audience, keys = self.audience, self.keys
        portraits = map(keys.portraits.get, audience.heroes) if whole else keys.portraits.values()
        if audience.is_gm or key == audience.campaign.cover or key in portraits or key in keys.backdrops.values():
            return True
        if audience.role is Role.PLAYER:
            return audience.campaign.handouts.filter(picture=key, shown__isnull=False).exists()
        return keys.showing is not None and key == keys.showing.picture


def pictures_for(audience: Audience) -> Pictures:
    campaign, link = audience.campaign, audience.link
    if link and link.kind == LinkKind.INVITE:
        return Pictures(audience, _portraits_of(campaign, Q(shelf=Shelf.PARTY)), _route("picture", campaign.id))
    route = _route("link-picture", link.token) if link else _route("picture", campaign.id)
    if link and link.kind == LinkKind.SHEET:
        return Pictures(audience, _portraits_of(campaign, Q(key=link.character_key, removed=False)), route)
    read = _all_keys if audience.is_gm else _public_keys
    keys = memory.recall(campaign, memory.Steady(("pictures", audience.is_gm)), lambda: read(campaign))
    return Pictures(audience, keys, route)


def has_shown_any(campaign: Campaign) -> bool:
    return memory.recall(campaign, memory.Steady("has shown"), campaign.handouts.exclude(shown=None).exists)


def _portraits_of(campaign: Campaign, who: Q) -> Keys:
    def read() -> Keys:
        return Keys(dict(campaign.characters.filter(who).exclude(portrait="").values_list("key", "portrait")))

    return memory.recall(campaign, memory.Steady(("portraits", who)), read)


def _all_keys(campaign: Campaign) -> Keys:
    return _keys(campaign, Q(), Q())


def _public_keys(campaign: Campaign) -> Keys:
    fighting = Combatant.objects.filter(character=OuterRef("pk"))
    # A hero who went to the bestiary may have a new face there, which is a secret until they fight again.
    met = Q(Exists(fighting), shelf=Shelf.FIGHT) | Q(Exists(fighting.filter(fight__status=Status.RUNNING)))
    keys = _keys(campaign, Q(shelf=Shelf.PARTY) | met, ~Q(status=Status.PREPARED))
    sight = sight_of(Audience(campaign, Role.SPECTATOR, ""))
    masked = sight.hidden.union(dict(sight.aliases))
    return replace(keys, portraits={who: key for who, key in keys.portraits.items() if who not in masked})


def _keys(campaign: Campaign, characters: Q, fights: Q) -> Keys:
    if not memory.recall(campaign, memory.Steady("has pictures"), campaign.pictures.exists):
        return Keys(showing=_showing(campaign))
    portraits = campaign.characters.filter(characters).exclude(portrait="").values_list("key", "portrait")
    backdrops = campaign.fights.filter(fights, removed=False).exclude(backdrop="").values_list("key", "backdrop")
    return Keys(dict(portraits), dict(backdrops), _showing(campaign))


def _showing(campaign: Campaign) -> Handout | None:
    return campaign.handouts.filter(key=campaign.showing, shown__isnull=False).first() if campaign.showing else None


@lru_cache(maxsize=1_000)
def _route(name: str, argument: str | int) -> str:
    return reverse(name, args=[argument])
