"""Putting rules on a holder. All of this runs under the campaign's lock, and raises Refusal."""

from campaigns._worded_rules import replace_worded_rules, worded_rules
from campaigns.keys import new_key
from campaigns.log import Log
from campaigns.models import Campaign
from characters._library import library_of
from encounters._abilities.holders import CharacterHolder, Holder, Spot, owners_by_rule
from encounters._abilities.library import keeping
from encounters._rule_editor.editor import language_of, save_rule
from rulebook._fight_rules import givable
from rulebook._worded import Sits, WordedRule
from rulebook.refusal import Refusal
from rulebook.sentences._showing import ReadyRule


def give(log: Log, holder: Holder, spot: Spot, once: str = "") -> None:
    if rule := givable(log.campaign.rules).get(spot.rule):
        refuse_the_foe(log.campaign, rule, holder.is_foe)
    if rule and isinstance(holder, CharacterHolder) and rule.in_library and (rule.is_weapon or not spot.part):
        keeping.give(log, holder, rule, once)
    elif rule and rule.is_weapon:
        raise Refusal("Only a character can have a weapon.")
    else:
        # A talent has one rule.
        had = (Spot(each.rule.key, each.part) for each in holder.abilities if each.is_talent and each.part == spot.part)
        holder.change(log, spot, next(had, None), once)


def take(log: Log, holder: Holder, spot: Spot, once: str = "") -> None:
    """A line that follows the library goes with its entry."""
    if isinstance(holder, CharacterHolder):
        for _, line, entry in library_of(log.campaign).followers(holder.sheet):
            if spot == (entry.key, line.key):
                return keeping.take(log, holder, entry, once)
    return holder.change(log, remove=spot, once=once)


def give_new(log: Log, holder: Holder, rule: WordedRule, part: str, once: str = "") -> None:
    """If the campaign has one with the same name and words, that one is given."""
    known = givable(log.campaign.rules).values()
    same = next(
        (each for each in known if (each.name, each.text) == (rule.name, rule.text) and not each.is_weapon), None
    )
    give(log, holder, Spot((same or save_rule(log, rule)).key, part), once)


def delete(log: Log, key: str) -> None:
    if owners := owners_by_rule(log.campaign)[key]:
        raise Refusal(f"It is kept, because it has been given to {owners[0].name}.")
    rules = worded_rules(log.campaign)
    kept = [rule for rule in rules if rule.key != key or rule.sits is not Sits.GIVEN or rule.in_library]
    replace_worded_rules(log, kept)


def refuse_the_foe(campaign: Campaign, rule: WordedRule, on_foes_only: bool) -> None:
    """An ability is played as if it were a foe's, so one that says "the foe" must be kept off everything else."""
    as_played, here = (
        language_of(campaign).read(rule.text, campaign.rules, Sits.GIVEN, on_a_foe) for on_a_foe in (True, on_foes_only)
    )
    if here.fault and not as_played.fault:
        raise Refusal(here.fault.reason, "text")


def shelf_for(holder: Holder) -> list[ReadyRule]:
    """The ready-made rules that work here, with the likeliest first."""
    language, rules = language_of(holder.campaign), holder.campaign.rules
    had = {(ability.rule.name, ability.rule.text) for ability in holder.abilities if not ability.part}
    fitting = (
        ready
        for ready in language.shelf
        if (ready.name, ready.text) not in had and not language.read(ready.text, rules, Sits.GIVEN, False).fault
    )
    suits = Sits.EVERYONE if holder.is_fight else Sits.FOES if holder.is_foe else Sits.HEROES

    def rank(ready: ReadyRule) -> tuple[bool, bool]:
        is_ability = ready.sits is Sits.GIVEN
        return not (is_ability and ready.suits is suits), is_ability == holder.is_fight

    return sorted(fitting, key=rank)


def from_shelf(campaign: Campaign, name: str) -> WordedRule:
    for ready in language_of(campaign).shelf:
        if ready.name == name:
            return WordedRule(new_key(), ready.name, ready.text, Sits.GIVEN)
    raise Refusal("That isn't on the shelf.")
