"""Every threshold and cost of the base game, and the two switches for disputed points."""

from rulebook.rules import Setting, Switch

UNARMED_DAMAGE = Setting("unarmed-damage", "Unarmed damage", 7)
UNSKILLED = Setting("unskilled", "Value of a skill that isn't on the sheet", 7)
USUAL_DIFFICULTY = Setting("usual-difficulty", "Difficulty that the check form starts with", 7)
PER_TARGET = Setting("per-target", "Penalty for each of several targets", 1)
DODGE_BONUS = Setting("dodge-bonus", "Defense that a dodge adds", 3)
STUNT = Setting("stunt", "Difficulty that a declared stunt adds", 2)
FREE_STUNT = Setting("free-stunt", "Outcome that earns a free stunt", 4)
BOOST_ATTACK = Setting("boost-attack", "A boost to attack", 1)
BOOST_DEFENSE = Setting("boost-defense", "A boost to Defense", 3)
FORTUNE_BOOST_ATTACK = Setting("fortune-boost-attack", "A boost to attack, with Fortune", 2)
FORTUNE_BOOST_DEFENSE = Setting("fortune-boost-defense", "A boost to Defense, with Fortune", 5)

ACTION_SHOTS = Setting("action-shots", "An attack or other ordinary action", 3)
DODGE_SHOTS = Setting("dodge-shots", "A dodge", 1)
BOOST_SHOTS = Setting("boost-shots", "A boost", 3)
MEDICINE_SHOTS = Setting("medicine-shots", "Healing with Medicine", 5)
RUN_SHOTS = Setting("run-shots", "Running away", 3)
CHASE_SHOTS = Setting("chase-shots", "Trying to stop a runner (an interrupt)", 0)
RELOAD_SHOTS = Setting("reload-shots", "Reloading by the book, for a gun with no cost of its own", 3)
# Two house rules share these, and either can be on without the other.
_SHARED = "For an empty gun under Simple reloading, and a jammed one under Simple malfunction."
CLEAR_SHOTS = Setting("simple-reload-shots", "Reloading or clearing a jam under the house rules", 6, _SHARED)
CLEAR_FORTUNE = Setting("simple-reload-fortune", "Fortune that does either at once", 1, low=1)
FORGIVEN_SHOTS = Setting("forgiven-shots", "Longest action that carries nothing into the next sequence", 3)


def _thresholds(kind: str, label: str, last: str, numbers: tuple[int, int, int]) -> tuple[Setting[int], ...]:
    def step(name: str, words: str, number: int, not_below: Setting[int] | None = None) -> Setting[int]:
        return Setting(f"{kind}-{name}", f"{label}: {words}", number, low=1, high=999, _not_below=not_below)

    impaired = step("impaired", "−1 at", numbers[0])
    return impaired, step("badly-impaired", "−2 at", numbers[1], impaired), step("down", last, numbers[2])


HERO_WOUNDS = _thresholds("hero", "Heroes and allies", "Up Checks from", (25, 30, 35))
FEATURED_WOUNDS = _thresholds("featured", "Featured foes", "down at", (25, 30, 35))
BOSS_WOUNDS = _thresholds("boss", "Bosses and uber-bosses", "may fall from", (40, 45, 50))
BOSS_FALLS_ON = Setting(
    "boss-falls-on", "Faces that put a boss down", "even", choices=(("even", "Even"), ("odd", "Odd"))
)
UP_DIFFICULTY = Setting("up-difficulty", "Difficulty of an Up Check", 5)
DEATH_DIFFICULTY = Setting("death-difficulty", "Difficulty of a Death Check, before marks", 4)

MOOK_ATTACK = Setting("mook-attack", "Attack", 8)
MOOK_DEFENSE = Setting("mook-defense", "Defense", 13)
MOOK_SPEED = Setting("mook-speed", "Speed", 5)

FORTUNE_BEFORE_ONLY = Switch(
    "fortune-before-only",
    "Fortune before the roll only",
    "A Fortune die must be bought before the dice are thrown, never after seeing a failure.",
    lab="ask=fortune&value=13&defense=15",
)
EVERY_SHORTFALL = Switch(
    "every-shortfall",
    "Every shortfall carries",
    "Even a short action that runs past shot 0 takes the difference off the next Initiative.",
    lab="ask=shots&speed=7&cost=3",
)

HEADINGS = (
    Switch(
        "attacks",
        "Checks and attacks",
        "These numbers come from fan tools and play aids. Change any that your book gives differently.",
        (
            *(UNARMED_DAMAGE, UNSKILLED, USUAL_DIFFICULTY, PER_TARGET, DODGE_BONUS, STUNT, FREE_STUNT),
            *(BOOST_ATTACK, BOOST_DEFENSE, FORTUNE_BOOST_ATTACK, FORTUNE_BOOST_DEFENSE),
        ),
        always_on=True,
    ),
    Switch(
        "shots",
        "Shot costs",
        "What each listed action takes. Any single roll can be given another cost.",
        (
            *(ACTION_SHOTS, DODGE_SHOTS, BOOST_SHOTS, MEDICINE_SHOTS, RUN_SHOTS, CHASE_SHOTS),
            *(RELOAD_SHOTS, CLEAR_SHOTS, CLEAR_FORTUNE, FORGIVEN_SHOTS),
        ),
        always_on=True,
    ),
    Switch(
        "wounds",
        "Wounds",
        "The Wound Points at which each kind is impaired or falls. A sheet can have thresholds of its own.",
        (*HERO_WOUNDS, *FEATURED_WOUNDS, *BOSS_WOUNDS, BOSS_FALLS_ON, UP_DIFFICULTY, DEATH_DIFFICULTY),
        always_on=True,
    ),
    Switch(
        "mooks",
        "Mooks",
        "The numbers that a new mook group starts with.",
        (MOOK_ATTACK, MOOK_DEFENSE, MOOK_SPEED),
        always_on=True,
    ),
)
