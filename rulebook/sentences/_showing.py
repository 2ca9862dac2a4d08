"""What a game shows a GM who is writing a rule."""

from typing import NamedTuple

from rulebook._worded import Sits


class ReadyRule(NamedTuple):
    name: str
    text: str
    sits: Sits
    topic: str
    suits: Sits = Sits.HEROES  # of an ability: a hero, a foe, or everyone in a fight


class Shift(NamedTuple):
    """One figure without the rule and with it, as it is printed."""

    label: str
    before: str
    after: str


class Preview(NamedTuple):
    """With no figures, the note says why."""

    title: str
    figures: tuple[Shift, ...] = ()
    note: str = ""
    lab: str = ""  # the odds lab's query string, if it can show the rule
