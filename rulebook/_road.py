"""A chase as a page shows it."""

from msgspec import Struct

from rulebook.board import Badge, Offer, Row


class Rider(Struct, frozen=True):
    name: str
    drives: bool = False
    out: bool = False
    is_next: bool = False


class Car(Struct, frozen=True):
    key: str
    name: str
    riders: tuple[Rider, ...]
    gauges: tuple[Row, ...]  # how close it is to the end
    state: str  # the same in words, where its numbers are veiled
    badges: tuple[Badge, ...] = ()
    pick: str = ""
    of_heroes: bool = False
    is_many: bool = False  # it stands for a group's vehicles
    acting: bool = False
    targeted: bool = False


class Stretch(Struct, frozen=True):
    """Vehicles that are level with each other."""

    role: str
    gap: str  # "near" or "far", back to the stretch behind
    cars: tuple[Car, ...]
    label: str = ""  # of the gap


class Road(Struct, frozen=True):
    stretches: tuple[Stretch, ...]  # from the back of the chase to the front
    words: str  # all of it, for someone who can't see the picture
    aside: tuple[str, ...] = ()  # whoever isn't on the road
    offers: tuple[Offer, ...] = ()
