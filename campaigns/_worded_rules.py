"""Changing the rules that a GM has put into words."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from campaigns._signals import edited
from campaigns.log import Deed, Log
from campaigns.models import Campaign
from campaigns.models._revisions import as_stored, store_revision
from rulebook import limits
from rulebook._worded import Revision, Sits, WordedRule, check_names
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.story import Story

_WHOSE = {
    Sits.EVERYONE: "everyone",
    Sits.HEROES: "the heroes",
    Sits.FOES: "the foes",
    Sits.GIVEN: "whoever is given it",
}


def worded_rules(campaign: Campaign) -> tuple[WordedRule, ...]:
    revision = campaign.rules.revision
    return revision.rules if revision else ()


def open_rules(rules: Iterable[WordedRule]) -> list[WordedRule]:
    """Those that anyone may read. An ability may be a foe's secret."""
    return [rule for rule in rules if rule.sits is not Sits.GIVEN]


def replace_worded_rules(log: Log, rules: Iterable[WordedRule], once: str = "") -> bool:
    """Whether anything changed. Raises Refusal. Build the list from `worded_rules(log.campaign)`, under the lock.

    What happened to abilities is told in a secret entry, and the rest in an open one.
    """
    campaign, revision = log.campaign, Revision.of(rules)
    old, new = worded_rules(campaign), revision.rules
    if new == old or log.has(once):
        return False
    _check(new)
    kept = revision if new else None
    store_revision(campaign, kept)
    campaign.rule_settings = as_stored(msgspec.structs.replace(campaign.rules, revision=kept))
    campaign.save(update_fields=["rule_settings"])

    told = list(_differences(open_rules(old), open_rules(new)))
    untold = [line for line in _differences(old, new) if line not in told]
    for sentence, lines, secret in (("The house rules change.", told, False), ("The abilities change.", untold, True)):
        if lines:
            story = Story(say(sentence))
            for line in lines:
                story.explain(line)
            log.append(Deed("rules", "rules", story, secret=secret, once=once))
    edited.send(Rules, log=log, before=old)
    return True


def _check(rules: Sequence[WordedRule]) -> None:
    """A struct checks nothing when it is made, and one that was stored past its limits could never be loaded."""
    if any(len(rule.name) > limits.NAME_LENGTH for rule in rules):
        raise Refusal(f"A name holds at most {limits.NAME_LENGTH} characters.", "name")
    if len({rule.key for rule in rules if 0 < len(rule.key) <= limits.NAME_LENGTH}) < len(rules):
        raise Refusal("Each rule needs a key of its own.")
    check_names(rules)


def _differences(old: Sequence[WordedRule], new: Sequence[WordedRule]) -> Iterator[str]:
    before, after = ({rule.key: rule for rule in rules} for rules in (old, new))
    for key, rule in after.items():
        if key in before:
            yield from _edits(before[key], rule)
        else:
            where = "to the library" if rule.in_library else f"for {_WHOSE[rule.sits]}"
            added = "Added" if rule.is_named_by_its_text else f"{rule.name}: added"
            yield f"{added} {where}{'' if rule.is_on else ', switched off'}. {rule.text or rule.about}"
    yield from (f"{rule.name}: removed" for key, rule in before.items() if key not in after)
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield "Their order changes"


def _edits(old: WordedRule, new: WordedRule) -> Iterator[str]:
    if old.name != new.name:
        yield f"{old.name}: renamed {new.name}"
    if old.text != new.text:
        yield f"{new.name}: edited. {new.text}"
    if old.about != new.about:
        yield f"{new.name}: described anew. {new.about}"
    if old.numbers != new.numbers:
        yield f"{new.name}: its numbers change"
    if old.in_library != new.in_library:
        yield f"{new.name}: {'put in' if new.in_library else 'taken out of'} the library"
    if old.sits is not new.sits:
        yield f"{new.name}: for {_WHOSE[old.sits]} → for {_WHOSE[new.sits]}"
    if old.is_on != new.is_on:
        yield f"{new.name}: {'on' if new.is_on else 'off'}"
