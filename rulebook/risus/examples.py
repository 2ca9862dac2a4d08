"""A ready-made campaign for each preset."""

from typing import Any

from rulebook.example import Example, ExampleCharacter, ExampleFight
from rulebook.risus._adventure import LAST_MILES
from rulebook.risus.sheet import Animus, Attribute, AttributeKind, Cliche, RisusSheet
from rulebook.table import Shelf


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _cliche(name: str, dice: int, *tags: str, **more: Any) -> Cliche:
    return Cliche(key=_key(name), name=name, rating=dice, current=dice, tags=tags, **more)


def _attribute(name: str, pool: Animus, kind: AttributeKind) -> Attribute:
    return Attribute(key=_key(name), name=name, pool=pool, kind=kind)


def _hero(name: str, description: str, *cliches: Cliche, **more: Any) -> ExampleCharacter:
    return ExampleCharacter(RisusSheet(key=_key(name), name=name, cliches=list(cliches), **more), description)


def _foe(name: str, description: str, *cliches: Cliche, **more: Any) -> ExampleCharacter:
    return _hero(name, description, *cliches, shelf=Shelf.BESTIARY, **more)


def _fight(name: str, notes: str, *foes: str, later: tuple[str, ...] = ()) -> ExampleFight:
    return ExampleFight(name, notes, tuple(map(_key, foes)), tuple(map(_key, later)))


CLASSIC = Example(
    id="risus-classic",
    name="The Great Cheese Barge",
    pitch="Four canal folk must get a prize cheese to the capital before it ripens. Classic Risus.",
    preset="Classic",
    characters=(
        _hero(
            "Bryony Tarr",
            "Captain of the Unhurried, and louder than its whistle.",
            *(_cliche("Barge Captain", 4), _cliche("Tavern Brawler", 3), _cliche("Haggler", 3)),
            hook="Can’t turn down a race.",
            lucky_shots_max=3,
        ),
        _hero(
            "Wick",
            "Expelled from the academy one exam short of being dangerous.",
            *(_cliche("Puddle Wizard", 3, double_pump=True), _cliche("Eternal Student", 2), _cliche("Eel Catcher", 2)),
        ),
        _hero(
            "Dame Oriel",
            "Retired from dragons. Has opinions about picnics.",
            _cliche("Elderly Knight", 4, gear=1, gear_name="lance"),
            *(_cliche("Formidable Aunt", 4), _cliche("Birdwatcher", 2)),
        ),
        _hero(
            "Pell",
            "Made the cheese, and sleeps beside it.",
            *(_cliche("Cheesemonger", 4), _cliche("Reformed Burglar", 3), _cliche("Accordionist", 2)),
            lucky_shots_max=3,
        ),
        _foe(
            "Lock-Keeper Grum", "Invents a new fee for every boat.", _cliche("Boathook Bully", 4), _cliche("Clerk", 3)
        ),
        _foe("Canal Rats", "They have smelled the cargo.", _cliche("Hungry Swarm", 5), grunts=True),
        _foe("River Pirate", "Seasick on anything wider.", _cliche("Cutlass Waver", 3), _cliche("Swimmer", 2)),
        _foe("The Swan", "It has never lost an argument.", _cliche("Hissing Menace", 4)),
    ),
    ready_fight=_fight(
        "Stand-off at Ninth Lock",
        "Grum has shut the gates and wants the cheese as a toll. This is a brawl, so cheese and accordions are "
        "inappropriate. The rats are best met as a team. Bring in the swan when things go too well.",
        *("Lock-Keeper Grum", "Canal Rats"),
        later=("The Swan",),
    ),
    past_title="Casting off",
    past_note="The cheese was winched aboard at dawn. By noon a rowing boat was following.",
    past_fight=_fight("Boarders at Teasel Bend", "They expect no resistance.", "River Pirate", "River Pirate"),
    _pages=(LAST_MILES,),
)

SERIOUS = Example(
    id="risus-serious",
    name="The Winter Courier",
    pitch="Smuggle a witness over a closed border. Pumps hit hard, and bullets go to health dice.",
    preset="Serious",
    characters=(
        _hero(
            "Ilse Varga",
            "Has crossed the pass eleven times, under nine names.",
            *(_cliche("Mountain Guide", 4, "physical"), _cliche("Smuggler", 3), _cliche("Forger", 3)),
            hook="Her brother commands the border post.",
            lucky_shots_max=3,
        ),
        _hero(
            "Tomas Reik",
            "Walked away from his regiment and kept the rifle.",
            *(_cliche("Deserter", 4, "physical"), _cliche("Boxer", 3, "physical"), _cliche("Mechanic", 3)),
        ),
        _hero(
            "Doctor Amsel",
            "Signed one certificate too few.",
            *(_cliche("Field Surgeon", 4), _cliche("Calm Liar", 4), _cliche("Chess Player", 2)),
        ),
        _hero(
            "Nadia Kress",
            "Saw the ledger, and remembers every line.",
            *(_cliche("Ministry Typist", 4), _cliche("Street Child", 3, "physical"), _cliche("Radio Amateur", 3)),
        ),
        _foe(
            "Major Stahl", "Patient, and never cold.", _cliche("Manhunter", 5, "physical"), _cliche("Interrogator", 4)
        ),
        _foe("Border Guard", "Would rather be indoors.", _cliche("Conscript", 3)),
        _foe("Marksman", "Somewhere above the tree line.", _cliche("Sniper", 4), _cliche("Skier", 2, "physical")),
    ),
    ready_fight=_fight(
        "The customs shed",
        "Stahl is waiting behind the stove. Anyone who runs across the yard draws a shot from the marksman: use Harm "
        "for 2 dice, then a health roll against 5 to keep running.",
        *("Major Stahl", "Border Guard", "Border Guard"),
        later=("Marksman",),
    ),
    past_title="The night train",
    past_note="The papers held until the last stop before the mountains.",
    past_fight=_fight("Papers, please", "A narrow corridor and no room to swing.", "Border Guard", "Border Guard"),
)

PULP = Example(
    id="risus-pulp",
    name="Zeppelin to Nowhere",
    pitch="Sky pirates, a lost plateau and no arithmetic: matching dice with a Drama Die.",
    preset="Pulp",
    characters=(
        _hero(
            "Dot Malone",
            "Can land anything, once.",
            *(_cliche("Stunt Pilot", 4, "body", "expert"), _cliche("Fast Talker", 3, "mind")),
            *(_cliche("Grease Monkey", 2), _cliche("Lucky Scarf", 1)),
        ),
        _hero(
            "Professor Okoro",
            "Was right about the plateau, and will mention it.",
            *(_cliche("Archaeologist", 4, "mind", "expert"), _cliche("College Fencer", 3, "body")),
            *(_cliche("Linguist", 2), _cliche("Short-Sighted", 1)),
        ),
        _hero(
            "Big Anselm",
            "Left the circus for a quieter life.",
            *(_cliche("Strongman", 4, "body", "expert"), _cliche("Gentle Soul", 3, "mind")),
            *(_cliche("Ship’s Cook", 2), _cliche("Afraid of Heights", 1)),
        ),
        _hero(
            "Vera Quill",
            "Files her story first and escapes second.",
            *(_cliche("Star Reporter", 4, "mind", "expert"), _cliche("Cat Burglar", 3, "body")),
            *(_cliche("Heiress", 2), _cliche("Hatpin", 1)),
        ),
        _foe(
            "Baroness Krake",
            "Owns the sky east of the mountains.",
            *(_cliche("Pirate Queen", 4, "mind", "expert"), _cliche("Sabre Duellist", 4, "body")),
            important=True,
        ),
        _foe("Sky Pirate", "Arrives by rope.", _cliche("Boarder", 3)),
        _foe("Pterodactyl", "Supposedly extinct.", _cliche("Beak and Wings", 4, "body"), _cliche("Cunning", 2, "mind")),
    ),
    ready_fight=_fight(
        "On top of the gasbag",
        "Blades and shoves are attacks on Body. The Baroness prefers taunts, which are attacks on Mind.",
        *("Baroness Krake", "Sky Pirate", "Sky Pirate"),
        later=("Pterodactyl",),
    ),
    past_title="Cleared for take-off",
    past_note="Two of the stewards turned out to have parachutes under their jackets.",
    past_fight=_fight("Trouble in the dining car", "Mind the soup.", "Sky Pirate", "Sky Pirate"),
)

PALADIN = Example(
    id="risus-paladin",
    name="The Last Lantern",
    pitch="Two sworn knights and their companions carry a flame into a drowned kingdom. Light, Dark and re-rolls.",
    preset="Paladin",
    characters=(
        _hero(
            "Sister Ysolt",
            "Carries the lantern, and has not slept since it was lit.",
            *(_cliche("Lantern Knight", 4, "paladin", double_pump=True), _cliche("Herbalist", 2)),
            light_start=5,
            dark_start=1,
            attributes=[
                _attribute("Vigilance", Animus.LIGHT, AttributeKind.REACTIVE),
                _attribute("Mercy", Animus.LIGHT, AttributeKind.SOCIAL),
                _attribute("Wrath", Animus.DARK, AttributeKind.ACTIVE),
            ],
        ),
        _hero(
            "Brother Cade",
            "Took his vows on the gallows steps.",
            *(_cliche("Penitent Blade", 3, "paladin", double_pump=True), _cliche("Highwayman", 4)),
            light_start=4,
            dark_start=2,
            attributes=[
                _attribute("Courage", Animus.LIGHT, AttributeKind.ACTIVE),
                _attribute("Spite", Animus.DARK, AttributeKind.REACTIVE),
            ],
        ),
        _hero(
            "Fenn",
            "Knows which parts of the marsh are floor.",
            *(_cliche("Marsh Guide", 4), _cliche("Poacher", 4), _cliche("Storyteller", 2)),
        ),
        _hero(
            "Little Audrey",
            "A squire with more questions than armour.",
            *(_cliche("Squire", 4), _cliche("Bell Ringer", 3), _cliche("Choir Truant", 2)),
            lucky_shots_max=3,
        ),
        _foe(
            "The Quenched Knight",
            "Carried the lantern before Ysolt.",
            _cliche("Fallen Paladin", 4, "paladin", double_pump=True),
            light_start=1,
            dark_start=4,
            attributes=[_attribute("Despair", Animus.DARK, AttributeKind.SOCIAL)],
        ),
        _foe("Drowned Sentry", "Still at its post.", _cliche("Rusted Spear", 3), light_start=0, dark_start=1),
        _foe("Marsh Lights", "They only want company.", _cliche("Luring Glow", 6), grunts=True),
    ),
    ready_fight=_fight(
        "The sunken chapel",
        "The Quenched Knight wants the flame put out, and offers Dark to anyone who will listen. The gap in the nave "
        "is beyond any human leap: target 30.",
        *("The Quenched Knight", "Drowned Sentry", "Drowned Sentry", "Drowned Sentry"),
        later=("Marsh Lights",),
    ),
    past_title="Into the marsh",
    past_note="The causeway ended a mile sooner than the map said.",
    past_fight=_fight(
        "The old toll gate", "They rise when the light touches them.", "Drowned Sentry", "Drowned Sentry"
    ),
)

EXAMPLES = (CLASSIC, SERIOUS, PULP, PALADIN)
