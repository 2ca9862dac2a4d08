"""An ability that a player has written. It is kept on the hero's sheet, and is no rule until a GM approves it.

All of this runs under the campaign's lock, and raises Refusal.
"""

from msgspec import structs

from campaigns.keys import new_key
from campaigns.log import Deed, Log
from characters.storage import store_changes
from encounters._abilities.giving import give_new, refuse_the_foe
from encounters._abilities.holders import CharacterHolder, find_character
from rulebook._worded import MOST_PROPOSALS, Proposal, WordedRule
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.story import Story


def find_proposal(hero: CharacterHolder, key: str) -> Proposal | None:
    return next((proposal for proposal in hero.sheet.proposals if proposal.rule.key == key), None)


def propose(log: Log, hero: CharacterHolder, rule: WordedRule, part: str, replaces: str = "", once: str = "") -> None:
    """An edited one gets a new key, so that a GM can approve only the words that they have read."""
    others = [each for each in hero.sheet.proposals if each.rule.key != replaces]
    if len(others) >= MOST_PROPOSALS:
        raise Refusal(f"At most {MOST_PROPOSALS} abilities can wait for the GM. Withdraw one first.")
    refuse_the_foe(log.campaign, rule, on_foes_only=False)
    _store(hero, [*others, Proposal(structs.replace(rule, key=new_key()), part if hero.has_line(part) else "")])
    _tell(log, hero, "{} asks for “{}”, which waits for the GM.", rule, once)


def withdraw(hero: CharacterHolder, key: str) -> None:
    _store(hero, [each for each in hero.sheet.proposals if each.rule.key != key])


def approve(log: Log, hero: CharacterHolder, key: str, rule: WordedRule, part: str, once: str = "") -> None:
    """`rule` and `part` are the proposal's, or what the GM has made of them."""
    give_new(log, hero, structs.replace(rule, key=new_key()), part, once)
    withdraw(find_character(log.campaign, hero.key), key)


def decline(log: Log, hero: CharacterHolder, proposal: Proposal) -> None:
    """It stays with its player, to reword or withdraw."""
    declined = structs.replace(proposal, is_declined=True)
    _store(hero, [declined if each == proposal else each for each in hero.sheet.proposals])
    _tell(log, hero, "{} asked for “{}”, and the GM declines.", proposal.rule)


def _store(hero: CharacterHolder, proposals: list[Proposal]) -> None:
    store_changes(hero.character.id, hero.sheet, structs.replace(hero.sheet, proposals=tuple(proposals)))


def _tell(log: Log, hero: CharacterHolder, sentence: str, rule: WordedRule, once: str = "") -> None:
    story = Story(say(sentence, hero.sheet, rule.name))
    story.explain(rule.text)
    log.append(Deed("proposal", "rules", story, [hero.sheet], secret=hero.is_foe, once=once))
