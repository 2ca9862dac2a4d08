"""An action that was held up goes on as secret as it began."""

from encounters.play.amending import action_of, undo_stack
from encounters.play.scene import Scene
from rulebook.action import Action


def carries_on_a_secret(scene: Scene, action: Action) -> bool:
    kind, taker = action._carries_on(scene.table), action.turn_taker()
    if not (kind and taker):
        return False
    for entry in undo_stack(scene.campaign, scene.place).filter(kind=kind, cast_keys__contains=taker):
        earlier = action_of(entry, scene.campaign.game)
        if earlier and earlier.turn_taker() == taker:
            return entry.secret
    return False
