"""A foe's rules in plain words are as secret as its numbers, and a hidden foe's don't give it away."""

import random

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import LinkKind
from encounters.play import acting
from encounters.players.seating import link_to
from rulebook.dice import DrawnDice
from tests.encounters.players.test_secrets import Table, crawl, guessed, leaks
from tests.encounters.players.worded import chips, give, tick
from tests.making import dice_left, make_fight
from tests.screen import Screen, soup, words
from tests.seating import change_settings, conceal

WIN = (5, 5, 5, 5, 1, 1, 1)
SECRET_RULE = (
    '"{0}mana" starts at 9. Spend 1 "{0}mana" to get +1 die. If "zqxzqx box", all enemies get -1 die. '
    'When a round starts, gain 1d4 "{0}mana" and remind "zqxzqx reminder". When you attack, the opponent rerolls 6s. '
    "When a round starts, all enemies get -1 to their total on their next roll. "
    'When you take damage, you may spend 1 "{0}mana" to take -1 damage. Once per fight, you may gain 1 "{0}mana".'
)


@pytest.mark.parametrize("numbers", [False, True])
def test_a_foes_rule_is_in_no_byte_sent_to_a_player(gm, gm_client, monkeypatch, numbers):
    monkeypatch.setattr(acting, "DICE", DrawnDice(random.Random(4).randrange))
    table = Table(gm, gm_client, "risus")
    campaign = table.campaign
    change_settings(campaign, players_see_numbers=numbers)
    for foe in ("Zqxzqxlurker", "Zqxzqxduke", "Troll"):
        known = "Plain" if numbers and foe == "Troll" else "Zqxzqx"  # its name and counters are among its numbers
        give(campaign, foe, f"{known} {foe}", SECRET_RULE.format(known))
    table.gm.redraw().click("Zqxzqx Zqxzqxduke", table.gm.pick("Zqxzqxduke", "Act").card("Zqxzqxduke"))
    table.gm.reload()
    for _ in range(5):
        tick(table.gm, "zqxzqx box")
        table.play(1)
    assert "zqxzqx reminder" in table.gm.text("#notices") and not chips(table.phone, "zqxzqx")

    pages = [("a redraw", text) for text in table.sent]
    pages += crawl(table.player, list(dict.fromkeys([campaign.get_absolute_url(), *guessed(table)])), most_alike=1)
    pages += crawl(Client(), [link_to(campaign, LinkKind.TABLE).get_absolute_url()], most_alike=1)
    assert leaks(pages) == []
    log = reverse("history-log", args=[campaign.id])
    assert soup(gm_client.get(log, {"q": "Zqxzqxmana"})).select(".entry")
    assert not soup(table.player.get(log, {"q": "Zqxzqxmana"})).select(".entry")


@pytest.fixture
def screen(gm_client, campaign, ada):
    """Ada against an Ogre, with a hidden Imp looking on."""
    fight = make_fight(campaign, "Ogre: Brute (3)", "Imp: Sneak (1)")
    conceal(campaign, fight, "Imp", hidden=True)
    change_settings(campaign, players_see_numbers=True)
    return Screen(gm_client, fight.get_absolute_url())


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ('When an enemy wins, gain 1d6 "Fury".', (3,)),
        ("When an enemy wins, take 1 damage.", ()),
        ('When an enemy wins, make a check with "Sneak" against 3. If it passes, become "Bold".', (4,)),
        ('When an enemy wins, you may gain 1 "Fury".', ()),
    ],
)
def test_a_hidden_foes_rule_leaves_a_players_roll_as_it_would_have_been(campaign, screen, phone, dice, text, faces):
    dice(*WIN)
    without = phone.redraw().roll().newest
    screen.redraw().click("Undo")
    give(campaign, "Imp", "Spite", text)
    dice(*WIN, *faces)
    assert phone.redraw().roll().newest == without and "Chance" in without
    assert "Spite" in screen.redraw().newest


def test_a_hidden_foes_die_isnt_waited_for(campaign, screen, phone, dice):
    give(campaign, "Imp", "Spite", 'When an enemy passes a check, gain 1d6 "Fury".')
    change_settings(campaign, gm_real_dice=True)
    dice(5, 5, 5, 5, 3)
    phone.redraw().click("Check").roll(action__terms__target="5")
    assert not phone.page.select(".question") and "Fury 0 → 3" in screen.redraw().newest


def test_a_change_to_a_hidden_foe_doesnt_cancel_a_roll_that_its_rule_touched(campaign, screen, phone, dice):
    give(campaign, "Imp", "Dread", "All enemies get -1 die.")
    give(campaign, "Ada", "Armour", "Once per fight, when you take damage, you may take no damage.")
    dice(1, 1, 1, 5, 5, 5)
    phone.redraw().roll()
    screen.redraw().dialog(f"label/{campaign.characters.get(name='Imp').key}", name="Angry")
    assert "Dread" not in words(phone.redraw().page)
    phone.click("Use Armour")
    assert "takes no damage" in phone.newest and dice_left(campaign, "Ada") == [4, 2]
