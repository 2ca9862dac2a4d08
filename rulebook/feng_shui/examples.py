"""A ready-made campaign, with characters of our own."""

from typing import Any

from rulebook._worded import Sits, WordedRule
from rulebook.example import Example, ExampleCharacter, ExampleFight
from rulebook.feng_shui._chases.example import CHASE
from rulebook.feng_shui.sheet import FengShuiSheet, FortuneName, Kind, NamedAttack, Schtick, Skill, Using, Weapon
from rulebook.table import Shelf, _Advancement


def _key(name: str) -> str:
    return name.lower().replace(" ", "-")


def _weapon(name: str, damage: int, concealment: int | None = None, reload: int | None = None, **more: Any) -> Weapon:
    return Weapon(key=_key(name), name=name, damage=damage, concealment=concealment, reload=reload, **more)


def _skills(**values: int) -> list[Skill]:
    return [Skill(key=_key(name), name=name, value=value) for name, value in values.items()]


def _schtick(name: str, text: str, fortune: int | None = None, shots: int | None = None) -> Schtick:
    return Schtick(key=_key(name), name=name, text=text, fortune=fortune, shots=shots)


def _rule(name: str, text: str, about: str = "", in_library: bool = False) -> WordedRule:
    return WordedRule(_key(name), name, text, Sits.GIVEN, in_library=in_library, about=about)


def _played(name: str, prose: str = "") -> Schtick:
    """With the rule of that name. With no prose of its own, it reads as written."""
    rule = next(rule for rule in _RULES if rule.name == name)
    return Schtick(key=rule.key, name=name, text=prose or rule.about or rule.text, abilities=(rule.key,))


def _character(
    name: str, kind: Kind, skill: str, numbers: tuple[int, int, int, int], description: str, **more: Any
) -> ExampleCharacter:
    """`numbers` are attack, Defense, Toughness and Speed."""
    shelf = Shelf.PARTY if kind is Kind.HERO else Shelf.BESTIARY
    sheet = FengShuiSheet(key=_key(name), name=name, shelf=shelf, kind=kind, attack_skill=skill, **more)
    sheet.attack, sheet.defense, sheet.toughness, sheet.speed = numbers
    return ExampleCharacter(sheet, description)


_RULES = (
    _rule("Knows Your Face", "+1 attack against named characters."),
    _rule("Not a Drop Spilled", "When you are hit, you may spend 1 Chi to take 5 fewer wounds."),
    _rule("On One Leg", "Spend 1 Chi and 1 shot to get +2 Defense until the next keyframe."),
    _rule("Quick Stitches", "Once per fight, spend 3 shots to make an ally heal 6 wounds."),
    _rule(
        "Paper Wall",
        "Spend 2 Magic and 3 shots to give all allies +2 Defense against ranged attacks until the next keyframe.",
    ),
    _rule("Final Invoice", "When the foe goes down, all enemies take a Smackdown of 10."),
    _rule("All Hands", "Allied mooks get +1 attack."),
    _rule("Sea Legs", "+2 Initiative.", "Moves with the deck, while others wait for it to settle.", in_library=True),
    _rule("Heaving deck", "When you miss with Martial Arts, lose 1 shot."),
)

_HEROES = (
    _character(
        "Inspector Yau",
        Kind.HERO,
        "Guns",
        (14, 13, 7, 7),
        "Suspended from the harbour police twice this year, and it is only March.",
        backup_skill="Martial Arts",
        backup=12,
        max_fortune=6,
        weapons=[_weapon("Service pistol", 10, 2, 4), _weapon("Boat shotgun", 13, 5, 4, mook_bonus=1)],
        skills=_skills(Police=14, Driving=12),
        schticks=[_played("Knows Your Face"), _schtick("Badge Out", "Bystanders clear the line of fire.", 1, 1)],
        archetype="Harbour detective",
        hook="Her old partner signed the salvage permit, a week after his funeral.",
    ),
    _character(
        "Little Heron",
        Kind.HERO,
        "Martial Arts",
        (15, 14, 6, 8),
        "Delivers noodles across the rooftops, and has never spilled a bowl.",
        max_fortune=7,
        fortune_name=FortuneName.CHI,
        weapons=[_weapon("Carrying pole", 10, 5)],
        skills=_skills(Intrusion=13, Gossip=11),
        schticks=[
            _played("Not a Drop Spilled"),
            _played("On One Leg"),
            _schtick("Across the Reeds", "Run over water, washing lines or a crowd's shoulders.", 1),
        ],
        archetype="Rooftop courier",
        hook="Somebody orders the same supper every night, to a flat that burned down.",
        sites="The noodle stall on Ladder Street",
        advancements=[_Advancement(key="on-one-leg-learnt", name="New schtick: On One Leg", session=1)],
        named_attacks=[NamedAttack(key="dive", name="Diving beak", damage=13, shots=5, weapon="Carrying pole")],
    ),
    _character(
        "Doc Marisol",
        Kind.HERO,
        "Guns",
        (13, 13, 6, 7),
        "A ship's surgeon whose ship was sold while she was ashore.",
        backup_skill="Martial Arts",
        backup=11,
        max_fortune=8,
        weapons=[_weapon("Old revolver", 9, 1, 5), _weapon("Flare gun", 12, 2, 6, reload_cost=5)],
        skills=_skills(Medicine=15, Sailing=12),
        # The last reads as a rule, and is left for the GM to put in play.
        schticks=[_played("Quick Stitches"), _played("Sea Legs"), _schtick("Seen Worse", "+1 to Death Checks.")],
    ),
    _character(
        "Uncle Ember",
        Kind.HERO,
        "Sorcery",
        (14, 13, 5, 6),
        "Folds paper offerings for the dead, who owe him a good many favours.",
        max_fortune=7,
        fortune_name=FortuneName.MAGIC,
        weapons=[_weapon("Burning paper", 10, using=Using.MAIN, mook_bonus=1)],
        skills=_skills(Ghosts=15, Haggling=12),
        schticks=[_played("Paper Wall", "A folded screen springs up, as solid as brick until it is wet.")],
    ),
)

_BESTIARY = (
    _character(
        "Ferryman Bo",
        Kind.ALLY,
        "Martial Arts",
        (12, 12, 7, 5),
        "Knows every current in the harbour and charges for each.",
        weapons=[_weapon("Boathook", 9, 5)],
    ),
    _character(
        "Dock Rats",
        Kind.MOOKS,
        "Attack",
        (8, 13, 0, 5),
        "Paid by the night, in advance.",
        group_size=6,
        weapons=[_weapon("Cargo hooks", 9)],
    ),
    _character(
        "Grey Suits",
        Kind.MOOKS,
        "Guns",
        (8, 13, 0, 5),
        "The salvage company's accounts department.",
        group_size=6,
        weapons=[_weapon("Pistols", 9, 1, 4)],
    ),
    _character(
        "Winch",
        Kind.FEATURED,
        "Martial Arts",
        (13, 12, 7, 5),
        "Got the name by doing the job of one.",
        weapons=[_weapon("Anchor chain", 11, 5)],
    ),
    _character(
        "Miss Tally",
        Kind.FEATURED,
        "Guns",
        (14, 13, 5, 8),
        "Counts her shots aloud, and bills for them.",
        weapons=[_weapon("Machine pistol", 10, 3, 3), _weapon("Sleeve gun", 8, 1, 5)],
        schticks=[_played("Final Invoice", "The briefcase chained to her wrist goes off when she falls.")],
    ),
    _character(
        "Captain Brine",
        Kind.BOSS,
        "Martial Arts",
        (16, 15, 7, 7),
        "Went down with his ship in 1931 and took it personally.",
        weapons=[_weapon("Rusted cutlass", 11, 4)],
        schticks=[_played("All Hands", "His crew fear him more than they fear you."), _played("Sea Legs")],
    ),
    _character(
        "The Tide Widow",
        Kind.UBER_BOSS,
        "Sorcery",
        (18, 17, 8, 8),
        "Everything lost in the harbour is hers, and she is coming for the rest.",
        max_fortune=3,
        fortune_name=FortuneName.MAGIC,
        weapons=[_weapon("Black water", 13)],
    ),
)

EXAMPLES = (
    Example(
        id="drowned-bell",
        name="The Drowned Bell",
        pitch="A salvage firm has raised a temple bell from the harbour, and the tide rises a little more each night.",
        preset="Fast and loose",
        characters=(*_HEROES, *_BESTIARY),
        ready_fight=ExampleFight(
            "Last Ferry to Lantern Island",
            "The bell is on the car deck. There are windows all round the saloon, and a long drop from the funnel.",
            ("captain-brine", "miss-tally", "grey-suits"),
            ("dock-rats",),
            ("heaving-deck",),
        ),
        past_title="Wet footprints",
        past_note="A night watchman is found drowned on the ninth floor. The footprints lead to the fish market.",
        past_fight=ExampleFight(
            "Fish Market at Dawn", "Ice underfoot and eels in every bucket.", ("winch", "dock-rats")
        ),
        _worded_rules=_RULES,
        _encore=CHASE,
    ),
)
