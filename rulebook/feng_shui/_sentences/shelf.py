"""Common patterns, for a GM to start from. None is a schtick of the book's."""

from rulebook._worded import Sits
from rulebook.sentences._showing import ReadyRule

_ALL, _HEROES, _FOES, _GIVEN = Sits.EVERYONE, Sits.HEROES, Sits.FOES, Sits.GIVEN

_BY_TOPIC = {
    "A hero’s attacks": (
        ("Crowd clearer", _GIVEN, "+1 attack against mooks. When you drop a mook, gain 1 shot."),
        ("First in", _GIVEN, "+3 Initiative in sequence 1."),
        ("Wild swing", _GIVEN, "You may get -1 attack and +3 damage."),
        ("Focused blow", _GIVEN, "Spend 1 Fortune to get +4 damage."),
        ("Finding the range", _GIVEN, "When you miss, get +1 attack on your next attack."),
        ("Cornered", _GIVEN, "If you are impaired, +3 damage."),
        ("Wide sweep", _GIVEN, "If the number of targets is 2 or more, +1 attack."),
        ("Rattling hit", _GIVEN, "When you hit, if the Outcome is 4 or more, the opponent loses 2 shots."),
        (
            "Answer in kind",
            _GIVEN,
            "Once per sequence, when you are missed, you may spend 1 Fortune to make a free attack.",
        ),
    ),
    "A hero’s defences": (
        ("Guard up", _GIVEN, "Spend 1 Fortune to get +1 Defense until the next keyframe."),
        (
            "Only a scratch",
            _GIVEN,
            "Once per fight, when you take wounds, you may spend 1 Fortune to take 6 fewer wounds.",
        ),
        ("Back to the wall", _GIVEN, "If you are outnumbered, +1 Defense."),
        ("Stubborn", _GIVEN, "+1 to Up Checks and +1 to Death Checks."),
        ("Catch your breath", _GIVEN, "Once per fight, you may spend 3 shots to heal 5 wounds."),
        ("Step in front", _GIVEN, "When an ally is hit, you may spend 2 shots to take the hit instead."),
        ("Rallying shout", _GIVEN, "Once per fight, you may give all allies +1 attack until the next keyframe."),
    ),
    "Foes": (
        ("Parting blast", _GIVEN, "When you go down, all enemies take a Smackdown of 10."),
        ("Gang boss", _GIVEN, "Allied mooks get +1 attack and +1 Defense."),
        ("Lost in the crowd", _GIVEN, "If any allied mooks are standing, +2 Defense."),
        ("More where they came from", _GIVEN, "When a sequence starts, allied mooks regain 1d6 mooks."),
        ("Barely solid", _GIVEN, "Take half wounds against Guns attacks."),
        ("Plated", _GIVEN, "+2 Toughness against ranged attacks."),
        ("Closing wounds", _GIVEN, "When a sequence starts, heal 3 wounds."),
        ("Barbed hide", _GIVEN, "When you are hit by a close attack, the opponent takes 2 wounds."),
        ("Venom", _GIVEN, "When you hit, the opponent gets -1 attack until the next keyframe."),
        ("Mounting fury", _GIVEN, "+1 damage for every 10 of your wounds, at most 3."),
    ),
    "Weapons": (
        ("Piercing", _GIVEN, "The opponent gets -2 Toughness on attacks."),
        ("Heavy", _GIVEN, "+2 damage and +1 shot cost on attacks."),
        ("Telescopic sight", _GIVEN, 'If "at long range", +2 attack.'),
        ("Deep magazine", _GIVEN, "+2 to Reload checks."),
        ("Cursed edge", _GIVEN, "+3 damage. When you miss, take 2 wounds."),
    ),
    "Drivers and vehicles": (
        ("Getaway driver", _GIVEN, "While evading, +2 Driving."),
        ("Bull bars", _GIVEN, "+1 Crunch and -2 Bump."),
        ("Hold tight", _GIVEN, "When you are rammed, you may spend 1 Fortune to get +4 Frame."),
        ("Nitro", _GIVEN, '"Nitro" starts at 2 and refills each fight. Spend 1 "Nitro" to get +4 Squeal.'),
        ("Roll cage", _GIVEN, "+4 Toughness against crashes."),
    ),
    "The whole table": (
        ("Taking cover", _ALL, 'If "behind cover", +2 Defense against ranged attacks.'),
        ("Lucky boxcars", _HEROES, "When you roll boxcars, regain 1 Fortune."),
        ("Butterfingers", _ALL, "When you get a Way-Awful Failure, drop your weapon."),
        ("Patched up", _HEROES, "When the fight ends, heal 5 wounds."),
        ("Shorter fights", _FOES, "Take +2 wounds."),
    ),
    "One fight": (
        ("Darkness", _GIVEN, 'Unless "you can see in the dark", -2 attack.'),
        ("Burning roof", _GIVEN, "When a sequence starts, take 1d6 wounds."),
        ("Slippery footing", _GIVEN, "-1 Defense. When you miss with Martial Arts, lose 1 shot."),
        (
            "Choking smoke",
            _GIVEN,
            'When a sequence starts, make a "Constitution" check against 7. If it fails, lose 2 shots.',
        ),
        ("Howling wind", _GIVEN, "-2 attack with Guns."),
    ),
}
_SUITS = {"Foes": _FOES, "One fight": _ALL}

SHELF = tuple(
    ReadyRule(name, text, sits, topic, _SUITS.get(topic, _HEROES))
    for topic, rules in _BY_TOPIC.items()
    for name, sits, text in rules
)
