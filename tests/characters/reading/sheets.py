"""Hypothesis strategies for sheets, with names and notes chosen to confuse a reader."""

from hypothesis import strategies as st

from rulebook.feng_shui.sheet import FengShuiSheet, FortuneName, Kind, NamedAttack, Schtick, Skill, Using, Weapon
from rulebook.risus.sheet import DIE_SIZES, Animus, Attribute, AttributeKind, Cliche, RisusSheet, Tag
from rulebook.table import Shelf

PIECES = [
    *("Sailor", "Old Tom", "of the", "and", "Hook", "Clichés", "Name", "Lucky Shots", "Guns", "Def", "Boss", "mooks"),
    *("Tools:", "Weapons:", "Dice", "Speed 5", "Animus", "Light", "Body", "damage", "none", "é", "ﬁ", "İ", "龍"),
    *("(3)", "[2]", "{4}", "(3d10)", "4", "13", "8/13/5", "10/2/4", "x6", "⟦", "⟧", "\ue000", "\\", "<br>", "&amp;"),
    *"()[],;:.-=+@*_#|'\"/\t\n",
    *(" ", " ", " ", ", ", ": ", "\n", "\n\n", "\r\n", "**", " - "),
]
tricky = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
texts = st.one_of(st.sampled_from(["", "Tall and loud."]), tricky, st.text(max_size=12))
names = st.one_of(st.sampled_from(["Sailor", "Old Tom"]), texts).map(lambda text: text.strip() or "Nell")
keys = st.uuids().map(lambda key: key.hex)
small = st.integers(0, 20)
maybe = st.none() | small
common = {
    "key": keys,
    "name": names,
    "shelf": st.sampled_from([Shelf.PARTY, Shelf.BESTIARY]),
    "counters": st.dictionaries(names, st.integers(-9, 9), max_size=1),
}


def few(strategy, least=0):
    return st.lists(strategy, min_size=least, max_size=3)


cliches = st.builds(
    Cliche,
    key=keys,
    name=names,
    rating=st.integers(1, 100),
    sides=st.sampled_from(DIE_SIZES),
    double_pump=st.booleans(),
    tags=st.lists(st.sampled_from([*(tag.value for tag in Tag), "sly", "x 2"]), max_size=3, unique=True).map(tuple),
    gear=st.integers(0, 2),
    gear_name=st.just("") | names,
    place=st.integers(0, 2),
)
attributes = st.builds(
    Attribute, key=keys, name=names, pool=st.sampled_from(Animus), kind=st.sampled_from(AttributeKind), rating=small
)
risus_sheets = st.builds(
    RisusSheet,
    **common,
    cliches=few(cliches, 1),
    hook=texts,
    tale=texts,
    lucky_shots_max=small,
    questing_dice_max=small,
    quest=texts,
    sidekick_dice=small,
    sidekick_of=texts,
    budget=maybe,
    grunts=st.booleans(),
    important=st.booleans(),
    health_max=st.none() | st.integers(1, 9),
    light_start=maybe,
    dark_start=maybe,
    attributes=few(attributes).map(lambda found: sorted(found, key=lambda one: one.pool is Animus.DARK)),
)

weapons = st.builds(
    Weapon,
    key=keys,
    name=names,
    damage=small,
    concealment=maybe,
    reload=maybe,
    mook_bonus=st.integers(0, 2),
    reload_cost=maybe,
    using=st.sampled_from(Using),
    gun=st.booleans(),
)
schticks = few(st.builds(Schtick, key=keys, name=names, text=texts, fortune=maybe, shots=maybe))
vehicle_numbers = dict.fromkeys(("acceleration", "handling", "squeal", "frame", "crunch"), small)
vehicles = st.builds(FengShuiSheet, **common, kind=st.just(Kind.VEHICLE), **vehicle_numbers, schticks=schticks)
feng_shui_characters = st.builds(
    FengShuiSheet,
    **common,
    kind=st.sampled_from([kind for kind in Kind if kind is not Kind.VEHICLE]),
    attack_skill=st.sampled_from(["Attack", "Guns", "Martial Arts"]) | names,
    attack=small,
    backup_skill=st.just("Guns") | names,
    backup=small,
    defense=small,
    toughness=small,
    speed=small,
    max_fortune=small,
    fortune_name=st.sampled_from(FortuneName),
    group_size=st.integers(1, 200),
    down_at=st.none() | st.integers(60, 70),
    weapons=few(weapons),
    skills=few(st.builds(Skill, key=keys, name=names, value=small)),
    schticks=schticks,
    named_attacks=few(st.builds(NamedAttack, key=keys, name=names, value=maybe, shots=maybe, weapon=texts)),
)
feng_shui_sheets = feng_shui_characters | vehicles
