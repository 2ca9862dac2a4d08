"""Making rules of the talents that are ticked `as_written`, in the sheet editor, in a paste or by a button."""

from collections.abc import Iterable

from campaigns._worded_rules import replace_worded_rules, worded_rules
from campaigns.keys import new_key
from campaigns.log import Log
from campaigns.models import Campaign
from characters.storage import load_sheets
from rulebook._worded import MOST_PROPOSALS, Proposal, Sits, WordedRule
from rulebook.sentences._talents import as_written, is_played_as_written, rules_of
from rulebook.table import Sheet, _Talent


def with_ticks(campaign: Campaign, sheet: Sheet) -> Sheet:
    """A copy for the editor, in which a rule that is its talent's text will follow that text."""
    sheet, language = sheet.copy(), campaign.game.language
    for talent in sheet._talents:
        talent.as_written = bool(language and is_played_as_written(language, campaign.rules, sheet, talent))
    return sheet


def stop_the_unticked(before: Sheet, after: Sheet) -> None:
    ticked = {talent.key: talent.abilities for talent in before._talents if talent.as_written}
    for talent in after._talents:
        if talent.key in ticked and not talent.as_written:
            talent.abilities = tuple(key for key in talent.abilities if key not in ticked[talent.key])


def put_in_force(log: Log, sheets: Iterable[Sheet]) -> None:
    """Changes the sheets, which the caller then stores. Raises Refusal."""
    campaign = log.campaign
    rules = {rule.key: rule for rule in worded_rules(campaign)}
    own = (rule for rule in rules.values() if rule.sits is Sits.GIVEN and rule.is_on and not rule.in_library)
    known = {(rule.name, rule.text): rule.key for rule in own}
    for sheet in sheets:
        for talent, text in _take_ticks(campaign, sheet):
            had = rules_of(talent, campaign.rules)
            if [rule.text for rule in had] == [text]:
                continue
            if (talent.name, text) not in known:
                # Under its old key it keeps its uses, and leaves no unused rule behind.
                key = had[0].key if had and _is_private(campaign, had[0], sheet, talent) else new_key()
                known = {words: other for words, other in known.items() if other != key} if key in rules else known
                rules[key], known[talent.name, text] = WordedRule(key, talent.name, text, Sits.GIVEN), key
            talent.abilities = (known[talent.name, text],)
    replace_worded_rules(log, rules.values())


def ask_the_gm(campaign: Campaign, sheet: Sheet) -> None:
    """For a hero whom a player has made. Those that don't fit are still on offer to the GM, on the sheet."""
    asked = [
        Proposal(WordedRule(new_key(), talent.name, text, Sits.GIVEN), talent.key)
        for talent, text in _take_ticks(campaign, sheet)
    ]
    sheet.proposals = (*sheet.proposals, *asked)[:MOST_PROPOSALS]


def _take_ticks(campaign: Campaign, sheet: Sheet) -> list[tuple[_Talent, str]]:
    """Clears them all, and gives those whose text reads, each with its rule."""
    found, language = [], campaign.game.language
    for talent in sheet._talents:
        if talent.as_written and language and (text := as_written(language, campaign.rules, sheet, talent)):
            found.append((talent, text))
        talent.as_written = False
    return found


def _is_private(campaign: Campaign, rule: WordedRule, sheet: Sheet, talent: _Talent) -> bool:
    others = load_sheets(campaign, campaign.characters.exclude(key=sheet.key))
    carriers = (
        carrier for each in (sheet, *(stored.sheet for stored in others.values())) for carrier in each._carriers
    )
    return not rule.in_library and all(carrier is talent or rule.key not in carrier.abilities for carrier in carriers)
