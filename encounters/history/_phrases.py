"""The recap's turns of phrase. Each is used once, so that a long evening doesn't read like a form."""

from collections import Counter

# The last of each kind is a bare label, for when the others have run out.
LINE_UP = (
    "{} against {}.",
    "Next, {} versus {}.",
    "This time it is {} facing {}.",
    "On one side, {}. On the other, {}.",
    "{} / {}",
)
ONE_SIDE = ("In the thick of it: {}.", "Caught up in this one: {}.", "{}.")
FELLING = (
    *("{} fells {}.", "{} finishes off {}.", "{} puts {} out of the fight.", "{} gets the better of {}."),
    *("{} deals with {}.", "{} lays {} low.", "{} proves too much for {}.", "{} brings down {}."),
    *("{} accounts for {}.", "{} sees off {}.", "{} overcomes {}.", "{} makes an end of it for {}."),
    *("{} topples {}.", "{} stops {} for good.", "{} outlasts {}.", "{1}: out ({0})."),
)
FALL = ("That is it for {}.", "Down: {}.", "The fight goes on without {}.", "No more is heard from {}.", "{}: out.")
TURNING_POINT = (
    "The turning point: {}",
    "Here the fight turns. {}",
    "Then the tide changes. {}",
    "This is what decides it. {}",
    "Turn: {}",
)
LONG_SHOT = (
    "The odds of that were {}.",
    "Only {} said it could be done.",
    "Not bad for a chance of {}.",
    "The dice had offered just {}.",
    "It comes off at {}.",
    "({})",
)
LET_DOWN = (
    "And that with {} to succeed.",
    "So much for a chance of {}.",
    "It should have worked: {}.",
    "The odds had promised {}.",
    "({})",
)
FIRST_BLOW = ("The first blow: {}", "It opens like this. {}", "First blood: {}", "To begin with: {}", "{}")
BOXCARS = ("Boxcars for {}!", "{} throws boxcars.", "The sixes come out for {}.", "Boxcars again, by {}.", "")
SECOND_TRY = ("The dice had said no at first.", "It took a second try.", "The first throw had gone the other way.", "")
VICTORY = (
    "The heroes win.",
    "The day is the heroes’.",
    "The heroes are the last ones standing.",
    "Another one to the heroes.",
    "Won.",
)
DEFEAT = ("The heroes are beaten.", "It goes badly: the heroes lose.", "This one is lost.", "Lost.")
NO_WINNER = ("It ends with no clear winner.", "There the fight breaks off.", "Neither side finishes it.", "Undecided.")
UNFINISHED = ("The fight was not over yet.", "This one is still to be settled.", "Unfinished.")
COST = ("What it cost: {}.", "The bill: {}.", "The price this time: {}.", "Paid for with: {}.", "Cost: {}.")


class Phrases:
    def __init__(self) -> None:
        self._used: Counter[tuple[str, ...]] = Counter()

    def next(self, kind: tuple[str, ...], *values: str) -> str:
        pattern = kind[min(self._used[kind], len(kind) - 1)]
        self._used[kind] += 1
        return pattern.format(*values)
