"""Changing the library and who has its entries. All of this runs under the campaign's lock, and raises Refusal."""

from collections.abc import Iterator

from campaigns._worded_rules import replace_worded_rules, worded_rules
from campaigns.keys import new_key
from campaigns.log import Deed, Log
from campaigns.models import Campaign
from characters._library import library_of, tell_of_giving
from characters.editing import save_edit
from characters.storage import load_sheets
from encounters._abilities.holders import CharacterHolder, owners_by_rule, running_fight_of
from encounters._rule_editor.editor import save_rule
from encounters.play import holds
from rulebook._library import keys_held, untie
from rulebook._worded import WordedRule
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.story import Story
from rulebook.table import AnyTable, Sheet, Table

GONE = "That isn't in the library any more."


def save_entry(log: Log, entry: WordedRule, once: str = "") -> None:
    """Adds it, or replaces the one with its key on every sheet. For any other ability, it is only saved."""
    was = library_of(log.campaign)
    save_rule(log, entry, once)
    for before in _holding(log.campaign, entry.key) if entry.key in was.entries else ():
        after = before.copy()
        was.renew(after, entry)
        if after != before:
            store(log, before, after)
        if before.is_hero:  # the library's own entry in the log is secret
            story = Story(say("{}’s “{}” changes with the library.", after, entry.name))
            story.explain(was.in_words(entry))
            log.append(Deed("ability", "rules", story, [after]))


def give(log: Log, holder: CharacterHolder, entry: WordedRule, once: str = "") -> None:
    after = holder.sheet.copy()
    library_of(log.campaign).give(after, entry, new_key)
    _change(log, holder.sheet, after, once)


def take(log: Log, holder: CharacterHolder, entry: WordedRule, once: str = "") -> None:
    after = holder.sheet.copy()
    library_of(log.campaign).take(after, entry)
    _change(log, holder.sheet, after, once)


def delete(log: Log, entry: WordedRule) -> None:
    """Whoever has it keeps it as their own. So its rule stays in the campaign, unless their lines say it all."""
    library, is_needed = library_of(log.campaign), False
    for before in _holding(log.campaign, entry.key):
        after = before.copy()
        for listing, line, followed in list(library.followers(after)):
            if followed == entry and not (entry.text or (entry.about and listing.is_weapons)):
                untie(line, entry)
        if after != before:
            store(log, before, after)
        is_needed |= entry.key in keys_held(after)
    rules = {rule.key: rule for rule in worded_rules(log.campaign)} | {entry.key: entry.out_of_library()}
    if not (is_needed or owners_by_rule(log.campaign)[entry.key]):
        del rules[entry.key]
    replace_worded_rules(log, rules.values())


def store(log: Log, before: Sheet, after: Sheet) -> None:
    campaign = log.campaign
    # The roll that waits would be cancelled, and its dice lost.
    table: AnyTable = Table(campaign.rules, {before.key: before})
    holds.refuse_if_held(holds.open_questions(campaign), table, [before.key])
    try:
        after = campaign.game.revise(before, after, campaign.rules)
    except Refusal as refusal:
        raise Refusal(f"{before.name}: {refusal}") from refusal
    save_edit(log, campaign.characters.get(key=before.key), before, after)


def _change(log: Log, before: Sheet, after: Sheet, once: str) -> None:
    if after != before:
        tell_of_giving(log, before, after, once, running_fight_of(log.campaign, before.key))
        store(log, before, after)


def _holding(campaign: Campaign, key: str) -> Iterator[Sheet]:
    """Even the foes of fights that are over, since those can be duplicated."""
    sheets = [stored.sheet for stored in load_sheets(campaign, campaign.characters.all()).values()]
    for found in (sheet for sheet in sheets if key in keys_held(sheet)):
        # Read again, since the mending that followed another's change may have reached this one.
        yield load_sheets(campaign, campaign.characters.filter(key=found.key))[found.key].sheet
