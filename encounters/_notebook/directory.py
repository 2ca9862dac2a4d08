"""What a page's names stand for in the campaign. Links go by name, so they hold in a copy and can be typed."""

import hashlib
from functools import cached_property
from itertools import count

from campaigns.models import Campaign
from characters.models import Character
from encounters._notebook.outline import Scene
from encounters._notebook.pages import Page, openings
from encounters.models import Fight
from rulebook._text import fold
from rulebook.table import Shelf, Status

_MADE_HERE = "nb"  # starts the key of a fight that was made from a scene
_LIVELIEST_LAST = [Status.ENDED, Status.PREPARED, Status.PAUSED, Status.RUNNING]


def name_key(name: str) -> str:
    return " ".join(fold(name).split())


class Directory:
    """Each list is read when a page first needs it."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def pages(self) -> list[Page]:
        return openings(self.campaign)

    @cached_property
    def pictures(self) -> set[str]:
        return set(self.campaign.pictures.values_list("key", flat=True))

    def page(self, name: str) -> Page | None:
        return self._pages_by_name.get(name_key(name))

    def fight(self, name: str) -> Fight | None:
        return self._fights_by_name.get(name_key(name))

    def fight_with_key(self, key: str) -> Fight | None:
        fight = self._fights.get(key)
        return fight if fight and not fight.removed else None

    def character(self, name: str) -> Character | None:
        return self._heroes.get(name_key(name)) or self.foe(name)

    def character_with_key(self, key: str) -> Character | None:
        return next((each for each in self._characters if each.key == key), None)

    def foe(self, name: str) -> Character | None:
        return self._foes.get(name_key(name))

    def fight_of(self, page: Page, scene: Scene) -> Fight | None:
        """The last that was made from the scene, whatever it is called now, or else one of the scene's name."""
        made = [self._fights[key] for key in self._keys(page, scene)[:-1] if not self._fights[key].removed]
        namesake = self.fight(scene.title)
        return made[-1] if made else namesake if namesake and not namesake.key.startswith(_MADE_HERE) else None

    def next_key(self, page: Page, scene: Scene) -> str:
        return self._keys(page, scene)[-1]

    def _keys(self, page: Page, scene: Scene) -> list[str]:
        """Those of the fights that have been made from the scene, and then of the next."""
        keys = []
        for number in count():
            keys.append(_MADE_HERE + hashlib.sha256(f"{page.key}/{scene.anchor}/{number}".encode()).hexdigest()[:12])
            if keys[-1] not in self._fights:
                break
        return keys

    @cached_property
    def _pages_by_name(self) -> dict[str, Page]:
        return {name_key(page.title): page for page in reversed(self.pages)}

    @cached_property
    def _fights(self) -> dict[str, Fight]:
        rows = self.campaign.fights.order_by("id").only("key", "name", "status", "removed", "campaign_id")
        return {fight.key: fight for fight in rows}

    @cached_property
    def _fights_by_name(self) -> dict[str, Fight]:
        fights = sorted(self._fights.values(), key=lambda fight: _LIVELIEST_LAST.index(Status(fight.status)))
        return {name_key(fight.name): fight for fight in fights if not fight.removed}

    @cached_property
    def _characters(self) -> list[Character]:
        listed = self.campaign.characters.filter(shelf__in=[Shelf.PARTY, Shelf.BESTIARY], removed=False)
        return list(listed.order_by("-retired", "-id"))

    @cached_property
    def _heroes(self) -> dict[str, Character]:
        return {name_key(each.name): each for each in self._characters if each.is_hero}

    @cached_property
    def _foes(self) -> dict[str, Character]:
        return {name_key(each.name): each for each in self._characters if not each.is_hero}
