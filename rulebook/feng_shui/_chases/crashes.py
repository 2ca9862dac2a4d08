"""A crash waits for the GM to roll its hazard, or to let it go."""

from typing import ClassVar

from rulebook.action import Action
from rulebook.feng_shui._chases import points, settings
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable


class WalkAway(Action, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "walk-away"
    TOPIC: ClassVar[str] = "other"

    vehicle: str = ""

    def resolve(self, play: FengShuiPlay) -> None:
        with points.dealing_with_crash(play.table, self.vehicle):
            play.story.tell("Nobody is hurt as {} crashes.", play.table.sheets[self.vehicle])


def waiting(table: FengShuiTable) -> list[Hazard]:
    """The form for each."""
    found = []
    for key in table._vehicles():
        if victims := tuple(each for each in table.present() if each in table.fighters[key].in_crash):
            counts = {each: table.sheets[each].mooks for each in victims if table.sheets[each].is_mooks}
            damage = settings.CRASH_DAMAGE.of(table.rules)
            found.append(Hazard(targets=victims, counts=counts, name="The crash", damage=damage, crash=key))
    return found
