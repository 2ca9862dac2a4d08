"""Rules that a GM has put into words, as they are stored. Reading and playing them is `rulebook.sentences`."""

import hashlib
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta, Struct, json, structs

from rulebook._text import fold
from rulebook.limits import LongText, ShortText
from rulebook.refusal import Refusal

RULE_LENGTH = 2_000
MOST_RULES = 500
MOST_PROPOSALS = 10  # of one hero


class Sits(StrEnum):
    """Whose rule it is."""

    EVERYONE = "everyone"
    HEROES = "heroes"
    FOES = "foes"
    GIVEN = "given"  # an ability: of each character, cliché, weapon or fight that lists its key


class WordedRule(Struct, frozen=True, omit_defaults=True):
    key: ShortText
    name: ShortText
    text: Annotated[str, Meta(max_length=RULE_LENGTH)]
    sits: Sits = Sits.EVERYONE
    is_on: bool = True
    # The rest is for the library, whose entries are abilities that can be found by name. Their `text` may be blank.
    in_library: bool = False
    about: LongText = ""  # what it does, for people to read
    is_weapon: bool = False
    # What its line on a sheet has, by field. Pairs, since a database may change a mapping's order.
    numbers: tuple[tuple[ShortText, bool | int | None], ...] = ()

    @property
    def is_named_by_its_text(self) -> bool:
        """As one is that was given no name."""
        is_cut = self.name.endswith("…") and self.text.startswith(self.name[:-1])
        return is_cut or self.name == self.text.strip().rstrip(".")

    def out_of_library(self) -> Self:
        """As its holders' own. Their lines have its numbers already."""
        return structs.replace(self, in_library=False, is_weapon=False, numbers=())


class Proposal(Struct, frozen=True, omit_defaults=True):
    """An ability that a player has written for their hero. It is in no revision, so it plays no part."""

    rule: WordedRule
    part: ShortText = ""  # the key of the cliché or weapon that it is for
    is_declined: bool = False


class Revision(Struct, frozen=True, omit_defaults=True):
    """All of a campaign's worded rules at one time. It never changes: an edit makes another, with another key.

    Only the key is stored with a campaign, an entry or a question, and whoever loads those fills in the rules.
    """

    key: ShortText
    rules: Annotated[tuple[WordedRule, ...], Meta(max_length=MOST_RULES)] = ()

    def __hash__(self) -> int:
        return hash(self.key)

    @classmethod
    def of(cls, rules: Iterable[WordedRule]) -> Self:
        rules = tuple(rules)
        if len(rules) > MOST_RULES:
            raise Refusal(f"A campaign holds at most {MOST_RULES} rules.")
        if any(len(rule.text) > RULE_LENGTH for rule in rules):
            raise Refusal(f"A rule holds at most {RULE_LENGTH:,} characters.", "text")
        return cls(hashlib.sha256(json.encode(rules)).hexdigest()[:24], rules)


def name_key(name: str) -> str:
    """Names that people would take for the same one have the same key."""
    return " ".join(fold(name).split())


def check_names(rules: Iterable[WordedRule]) -> None:
    """Raises Refusal, since a name must lead to one entry of the library."""
    seen: dict[str, str] = {}
    for rule in (rule for rule in rules if rule.in_library):
        if (key := name_key(rule.name)) in seen:
            raise Refusal(f"The library already has “{seen[key]}”. Choose another name, or edit that one.", "name")
        seen[key] = rule.name
