"""The house rules, and the game that results from those in force."""

from functools import cache

from rulebook.feng_shui import settings
from rulebook.feng_shui._chases import settings as chase_settings
from rulebook.feng_shui.book import Book
from rulebook.feng_shui.house_rules.easy_damage import EasyDamage
from rulebook.feng_shui.house_rules.malfunction import SimpleMalfunction
from rulebook.feng_shui.house_rules.reloading import SimpleReloading
from rulebook.feng_shui.house_rules.shot_costs import SimpleShotCosts
from rulebook.feng_shui.house_rules.switch_up import WeaponSwitchUp
from rulebook.rules import Catalogue, Preset, Rules

HOUSE_RULES: tuple[type[Book], ...] = (SimpleShotCosts, SimpleReloading, SimpleMalfunction, WeaponSwitchUp, EasyDamage)

CATALOGUE = Catalogue(
    (
        *(rule.switch for rule in HOUSE_RULES),
        *(settings.FORTUNE_BEFORE_ONLY, settings.EVERY_SHORTFALL),
        *settings.HEADINGS,
        chase_settings.HEADING,
    ),
    (
        Preset("Fast and loose", "All five house rules.", tuple(rule.switch.id for rule in HOUSE_RULES)),
        Preset("By the book", "No house rules.", ()),
    ),
)


def variant(rules: Rules) -> Book:
    return _mixed(rules.on)(rules)


@cache
def _mixed(on: tuple[str, ...]) -> type[Book]:
    return type("Variant", (*(rule for rule in HOUSE_RULES if rule.switch.id in on), Book), {})
