"""Rules that hold for everyone in one fight, such as darkness."""

from typing import ClassVar

from rulebook._worded import Sits, WordedRule
from rulebook.fights import FightAction, _open_fight
from rulebook.limits import ShortText
from rulebook.play import AnyPlay
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.table import AnyTable, Status


class ChangeFightRules(FightAction, kw_only=True, frozen=True):
    KIND: ClassVar[str] = "fight-rules"

    add: ShortText = ""
    remove: ShortText = ""

    def resolve(self, play: AnyPlay) -> None:
        fight, known = _open_fight(play.table), givable(play.table.rules)
        if self.add and self.add not in known:
            raise Refusal("That rule has been deleted.")
        if self.remove in fight.abilities and self.remove in known:
            fight.abilities = tuple(key for key in fight.abilities if key != self.remove)
            play.story.tell("“{}” no longer holds in this fight.", known[self.remove].name)
        if self.add and self.add not in fight.abilities:
            fight.abilities += (self.add,)
            play.story.tell("“{}” holds for everyone in this fight.", known[self.add].name)
            play.story.explain(known[self.add].text, about=[])
        if not play.story.sentence:
            raise Refusal("Nothing has changed.")
        if fight.status is not Status.PREPARED:
            play.game.on_adjust(play, "")


def givable(rules: Rules) -> dict[str, WordedRule]:
    """By key, those that a character, a part of a sheet or a fight can have."""
    return {rule.key: rule for rule in (rules.revision.rules if rules.revision else ()) if rule.sits is Sits.GIVEN}


def fight_rules(table: AnyTable) -> list[WordedRule]:
    if table.fight is None or not table.fight.abilities or table.fight.status is Status.ENDED:
        return []
    known = givable(table.rules)
    return [known[key] for key in table.fight.abilities if key in known]
