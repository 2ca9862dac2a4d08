"""Rules in plain words for a stored campaign, and their chips on a page. A rule's key is made from its name."""

from zlib import crc32

from msgspec import structs

from campaigns._worded_rules import replace_worded_rules, worded_rules
from campaigns.log import writing
from characters.editing import save_edit
from characters.storage import load_sheet
from rulebook._worded import Sits, WordedRule
from tests.screen import words


def write(campaign, name, text, sits=Sits.EVERYONE):
    """Adds the rule, or edits the one of that name."""
    rule = WordedRule(f"{crc32(name.encode()):x}", name, text, sits)
    assert campaign.game.language.read(text, campaign.rules, sits).fault is None, text
    with writing(campaign, "gm") as log:
        rules = {each.key: each for each in worded_rules(log.campaign)} | {rule.key: rule}
        replace_worded_rules(log, rules.values())
    campaign.refresh_from_db()
    return rule


def give(campaign, who, name, text):
    rule, character = write(campaign, name, text, Sits.GIVEN), campaign.characters.get(name=who)
    with writing(campaign, "gm") as log:
        sheet = load_sheet(log.campaign, character)
        save_edit(log, character, sheet, structs.replace(sheet, abilities=(*sheet.abilities, rule.key)))


def chips(screen, label):
    """Those that are in view without opening "More"."""
    found = (chip for chip in screen.page.select("#acting label.chip") if words(chip).startswith(label))
    return [chip for chip in found if not chip.find_parent(class_="more")]


def tick(screen, label, which=0):
    box = chips(screen, label)[which].input
    return screen.fill(**{box["name"]: box["value"]})


def tags(screen, name):
    return [words(tag) for tag in screen.card(name).select(".badges .badge")]
