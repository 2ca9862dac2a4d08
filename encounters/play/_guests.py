"""Someone from the bestiary who joins the party's table for one roll, with no fight."""

from campaigns import memory
from characters import _vehicles
from characters.storage import on_shelf
from encounters.play.scene import Place, Scene, load_scene
from rulebook._text import natural_order
from rulebook.action import Action
from rulebook.table import Shelf


def bestiary_for(scene: Scene, action: Action | None) -> tuple[tuple[str, str], ...]:
    """The keys and names of those whom the GM may bring into this action."""
    if not (action and action._TAKES_GUESTS and scene.place == Place()):
        return ()

    def read() -> tuple[tuple[str, str], ...]:
        foes = on_shelf(scene.campaign, Shelf.BESTIARY).exclude(_vehicles.IS_VEHICLE).values_list("key", "name")
        return tuple(sorted(foes, key=lambda foe: natural_order(foe[1])))

    return memory.recall(scene.campaign, "bestiary", read)


def with_guests(scene: Scene, action: Action | None) -> Scene:
    """For the GM only."""
    guests = [key for key, _ in bestiary_for(scene, action) if action and key in action._guests()]
    if all(key in scene.table.sheets for key in guests):
        return scene
    return load_scene(scene.campaign, scene.place, also=[*scene.table.sheets, *guests])
