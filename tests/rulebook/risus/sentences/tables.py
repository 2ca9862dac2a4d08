"""Risus tables under worded rules. A rule's name is its key."""

from msgspec import structs

from rulebook._worded import Revision, Sits, WordedRule
from rulebook.risus._sentences.language import LANGUAGE
from rulebook.viewer import GM
from tests.rulebook.risus.tables import Evening, controls, foe, hero, rules


def worded(*on, table="", heroes="", foes="", **abilities):
    """`on` are switches. Each keyword is an ability of that name."""
    seats = {"Table": (table, Sits.EVERYONE), "Heroes": (heroes, Sits.HEROES), "Foes": (foes, Sits.FOES)}
    seats |= {name: (text, Sits.GIVEN) for name, text in abilities.items()}
    written = [WordedRule(name, name, text, sits) for name, (text, sits) in seats.items() if text]
    for rule in written:
        assert LANGUAGE.read(rule.text, rules(*on), rule.sits).fault is None
    return structs.replace(rules(*on), revision=Revision.of(written))


def party(*on, table="", ana="", ogre="", more=(), **rest):
    """Ana, a Sailor (3) and a Cook (2), and an Ogre (3). `ana` and `ogre` are their abilities, Knack and Trick."""
    sheets = (
        hero("Ana", "Sailor (3), Cook (2)", abilities=("Knack",), lucky_shots_max=2),
        *more,
        foe("Ogre", "Brute (3)", abilities=("Trick",)),
    )
    return Evening(worded("pumps", *on, table=table, Knack=ana, Trick=ogre, **rest), *sheets)


def duel(*on, **rules):
    return party(*on, **rules).start()


def card(evening, name, viewer=GM):
    return next(card for card in evening.board(viewer).cards if card.key == name)


def tags(evening, name, viewer=GM):
    return [tag.text for tag in card(evening, name, viewer).tags if "Lucky" not in tag.text]


def chips(evening, draft, field, who="Ana", viewer=GM):
    """By label."""
    control = controls(evening.panel(draft, viewer)).get(f"efforts.{who}.{field}")
    return {choice.label: choice for choice in control.choices} if control else {}


def only(evening, draft, field, who="Ana"):
    [choice] = chips(evening, draft, field, who).values()
    return (choice.value,)
