"""Ready-made rules, for a GM to start from."""

from rulebook._worded import Sits
from rulebook.sentences._showing import ReadyRule

_ALL, _HEROES, _FOES, _GIVEN = Sits.EVERYONE, Sits.HEROES, Sits.FOES, Sits.GIVEN

_BY_TOPIC = {
    "Dice": (
        ("Exploding sixes", _ALL, "6s explode."),
        ("Boxcars", _ALL, "If all your dice show 6, roll again and add."),
        ("Heroes never roll ones", _HEROES, "Reroll 1s."),
        ("Advantage", _ALL, 'If "at an advantage", +1 die and drop your lowest die.'),
        ("Disadvantage", _ALL, 'If "at a disadvantage", +1 die and drop your highest die.'),
        ("Underdog", _ALL, "If the opponent's dice is more than your dice, +2 to your total."),
    ),
    "Scoring": (
        ("Counting evens", _ALL, "Score the number of even dice. Targets are 1, 2, 3, 4 and 5."),
        ("Counting hits", _ALL, "Score the number of dice showing 5 or more. Targets are 1, 2, 3, 4 and 5."),
        ("Highest die wins", _ALL, "Score the highest die and its copies. Targets are 4, 6, 8, 12 and 18."),
        ("Best three dice", _ALL, "Keep your highest 3 dice. Targets are 5, 9, 12, 15 and 18."),
        ("Every helper counts", _ALL, "Helpers add their highest die and its copies."),
    ),
    "Harm": (
        (
            "Armour",
            _GIVEN,
            '"Armour" starts at 3 and refills each session. '
            'When you take damage, you may spend 1 "Armour" to take -1 damage.',
        ),
        (
            "Hit points",
            _ALL,
            '"Hit Points" starts at 12. Damage falls on "Hit Points". Deal 1d6 damage. If "Hit Points" is 0, go down.',
        ),
        ("Crushing blows", _ALL, "When you win, if the margin is 7 or more, deal +1 damage."),
        ("Bloody ties", _ALL, "Whenever you tie an exchange, take 1 damage."),
        ("Fumbles", _ALL, 'If all your dice show 1, take 1 damage and remind "A fumble! Say what goes wrong".'),
        ("Shield", _GIVEN, "When you take damage, if a die shows 5 or more, take -1 damage."),
        ("Second wind", _HEROES, "Once per fight, you may heal 1 die."),
        ("A breather", _HEROES, "When the fight ends, heal 1 die."),
    ),
    "Things to spend": (
        ("Ammunition", _GIVEN, '"Ammo" starts at 4 and refills each session. Spend 1 "Ammo" to get +1 die on attacks.'),
        (
            "Party pool",
            _HEROES,
            'The party shares "Luck", which starts at 4 and refills each session. Spend 1 "Luck" to get +1 die.',
        ),
        (
            "Mana",
            _GIVEN,
            '"Mana" starts at 6 and refills each session. Spend up to 3 "Mana" to get +2 to your total for each spent.',
        ),
        (
            "Learning the hard way",
            _HEROES,
            '"Grit" starts at 0. Spend 1 "Grit" to get +1 die. When you fail a check, gain 1 "Grit".',
        ),
        ("One more try", _HEROES, "Once per session, when you fail a check, you may reroll all your dice."),
    ),
    "Conditions": (
        (
            "Sanity",
            _HEROES,
            '"Sanity" starts at 20. When you fail a check, if "witnessing the uncanny", lose 1d4 "Sanity". '
            'If "Sanity" is 5 or less, -1 die. If "Sanity" is 0, remind "Their mind gives way".',
        ),
        ("Poison", _ALL, 'If you are "Poisoned", -1 die. When the fight ends, stop being "Poisoned".'),
        ("Venom", _GIVEN, "When you win, the opponent gets -1 die for 2 rounds."),
        (
            "On fire",
            _ALL,
            'When your turn starts, if you are "Burning", take 1 damage. '
            'When a round starts, if you are "Burning" and a die shows 4 or more, stop being "Burning".',
        ),
    ),
    "Tactics": (
        ("Surprise", _GIVEN, "In round 1, +1 die."),
        ("Cover", _ALL, 'If defending and "behind cover", +3 to your total.'),
        ("Momentum", _ALL, "When you win, get +2 to your total on your next roll."),
        ("Avenger", _GIVEN, "While an ally is down, +1 die on attacks."),
        ("Leader", _GIVEN, "All allies get +1 to their total."),
        ("Regeneration", _GIVEN, "When your turn starts, if a die shows 4 or more, heal 1 die."),
        ("Foes go down fast", _FOES, "Take +1 damage."),
    ),
    "One fight": (
        ("Darkness", _GIVEN, 'Unless "you can see in the dark", -1 die.'),
        ("Burning building", _GIVEN, "When a round starts, if a die shows 5 or more, take 1 damage."),
    ),
}
_SUITS = {"One fight": _ALL}

SHELF = tuple(
    ReadyRule(name, text, sits, topic, _SUITS.get(topic, _HEROES))
    for topic, rules in _BY_TOPIC.items()
    for name, sits, text in rules
)
