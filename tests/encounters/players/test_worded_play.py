"""Rules in plain words, played from the GM's page and from a phone."""

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import LinkKind
from encounters.audit import discrepancies
from encounters.players.seating import link_to
from rulebook._worded import Sits
from tests.encounters.archive.files import exported, imported
from tests.encounters.players.worded import chips, give, tags, tick, write
from tests.making import dice_left, make_character, make_fight, sheet_named, table_of
from tests.screen import Screen, soup, words

WIN, LOSE = (5, 5, 5, 5, 1, 1, 1), (1, 1, 1, 1, 5, 5, 5)  # for Ada's four dice against the Ogre's three
LUCK = 'The party shares "Luck", which starts at 2 and refills each session. Spend 1 "Luck" to get +1 die.'
ARMOUR = '"Plates" starts at 2. When you take damage, you may spend 1 "Plates" to take -1 damage.'


@pytest.fixture
def fight(campaign, ada, bo):
    return make_fight(campaign, "Ogre: Brute (3)")


@pytest.fixture
def screen(gm_client, campaign, fight):
    yield Screen(gm_client, fight.get_absolute_url())
    campaign.refresh_from_db()
    assert list(discrepancies(campaign)) == []


def test_a_rule_is_in_the_pool_and_named_beside_the_odds(campaign, screen, phone):
    assert not screen.page.select(".remarks")
    write(campaign, "Heroic", "+1 die.", Sits.HEROES)
    for page in (screen.redraw(), phone.redraw()):
        assert "Heroic (+1 die)" in page.text(".remarks") and "Roll 5 dice" in page.text("#go")


def test_a_foes_boxes_and_offers_are_in_view_with_their_odds(campaign, screen, dice):
    write(campaign, "Cover", 'If defending and "behind cover", +9 to your total.')
    give(campaign, "Ogre", "Brace", "Once per fight, you may get +1 die.")
    screen.redraw()
    assert all(words(chip).endswith("%") for label in ("behind cover", "Brace") for chip in chips(screen, label))
    dice(2, 2, 2, 2, 1, 1, 1, 1)
    tick(tick(screen, "behind cover"), "Brace").roll()
    assert "Ogre fends off Ada" in screen.newest and "(Cover)" in screen.newest


def test_a_player_spends_the_partys_counter_which_each_page_shows_once(campaign, gm_client, screen, phone, dice):
    write(campaign, "Party pool", LUCK, Sits.HEROES)
    dice(5, *WIN)
    tick(phone.redraw(), "Party pool").roll()
    table_view = soup(Client().get(link_to(campaign, LinkKind.TABLE).get_absolute_url(), follow=True))
    dashboard = Screen(gm_client, campaign.get_absolute_url())
    for page in (phone.page, screen.redraw().page, dashboard.page, table_view):
        assert [words(badge) for badge in page.select(".badge") if words(badge).startswith("Luck ")] == ["Luck 1"]
    screen.click("Undo")
    assert "Luck 2" in screen.text("#heading")


def test_the_gm_corrects_counters_that_have_never_moved(campaign, screen):
    write(campaign, "Party pool", LUCK, Sits.HEROES)
    give(campaign, "Ada", "Armour", ARMOUR)
    for name in ("Luck", "Plates"):
        [badge] = [each for each in screen.redraw().page.select("[data-correct]") if words(each) == f"{name} 2"]
        screen.dialog("correct", ref=badge["data-correct"], to="+3")
        assert f"{name} 2 → 5" in screen.newest


def test_a_new_session_offers_to_refill(campaign, gm_client, ada, dice):
    write(campaign, "Party pool", LUCK, Sits.HEROES)
    dashboard = Screen(gm_client, campaign.get_absolute_url())
    dice(*[3] * 5)
    tick(dashboard.pick("Ada", "Sailor"), "Party pool").roll()
    gm_client.post(reverse("session-end", args=[campaign.id]))
    assert "Refill for the session" in dashboard.redraw().text("#notices")
    gm_client.post(reverse("session-refill", args=[campaign.id]))
    assert "Luck 2" in dashboard.redraw().text("#heading")


def test_a_folded_card_keeps_timed_conditions_and_counters_that_have_moved(campaign, screen, dice):
    for number in range(7):
        make_character(campaign, f"Extra {number}: Porter (2), Cook (2)")
    write(campaign, "Fury", '"Fury" starts at 0. When you win, gain 1 "Fury" and become "Bold" for 2 rounds.')
    crowded = Screen(screen.client, make_fight(campaign, "Imp: Brute (3)").get_absolute_url())
    dice(*WIN)
    crowded.roll()
    assert "folded" in crowded.card("Ada")["class"] and tags(crowded, "Ada") == ["Fury 1", "Bold · through round 3"]
    assert tags(crowded, "Extra 6") == []
    assert "End “Bold”" in words(crowded.menu("Ada"))


def test_a_player_presses_their_own_button_and_notes_a_reminder(campaign, screen, phone):
    give(campaign, "Ada", "War cry", 'Once per fight, you may gain 1 "Fury" and remind "Shout something".')
    phone.redraw().click("War cry")
    assert "Fury 1" in tags(phone, "Ada") and "War cry" not in words(phone.card("Ada"))
    assert "Shout something" in phone.text("#notices") and "Shout something" in screen.redraw().text("#notices")
    assert not phone.click("Noted").text("#notices")


def test_enter_lets_a_reaction_pass_and_its_button_spends(campaign, screen, phone, dice):
    give(campaign, "Ada", "Armour", ARMOUR)
    dice(*LOSE)
    phone.redraw().roll().answer()
    assert dice_left(campaign, "Ada") == [3, 2] and "Plates 2" in tags(phone, "Ada")
    screen.redraw().click("Undo")
    dice(*LOSE)
    phone.redraw().roll().click("Use Armour")
    assert dice_left(campaign, "Ada") == [4, 2] and "Plates 1" in tags(phone, "Ada")


@pytest.mark.parametrize(("habit", "left"), [("Always use", 4), ("Never use", 3)])
def test_a_player_sets_a_habit_and_isnt_asked(campaign, screen, phone, dice, habit, left):
    give(campaign, "Ada", "Armour", ARMOUR)
    phone.click(habit, phone.redraw().menu("Ada"))
    dice(*LOSE)
    phone.roll()
    assert not phone.page.select(".question") and dice_left(campaign, "Ada")[0] == left


def test_a_waiting_reaction_and_an_amended_roll_use_the_rule_as_it_was(campaign, screen, phone, dice):
    give(campaign, "Ada", "Armour", ARMOUR)
    dice(*LOSE)
    phone.redraw().roll()
    write(campaign, "Armour", '"Plates" starts at 2. Take +1 damage.', Sits.GIVEN)
    phone.redraw().click("Use Armour")
    assert dice_left(campaign, "Ada") == [4, 2]
    screen.redraw().click("Amend").roll()
    assert not screen.errors and dice_left(campaign, "Ada") == [4, 2]
    assert sheet_named(campaign, "Ada").counters == {"Plates": 1}


@pytest.mark.parametrize(
    ("label", "text", "edited"),
    [
        ("Knack", "Once per fight, you may get +1 die.", "Once per fight, you may get +2 dice."),
        ("uphill", 'If "uphill", +1 die.', 'If "downhill", +1 die.'),
    ],
)
def test_a_chip_from_before_an_edit_rolls_nothing(campaign, screen, label, text, edited):
    give(campaign, "Ada", "Knack", text)
    tick(screen.redraw(), label)
    write(campaign, "Knack", edited, Sits.GIVEN)
    assert "has changed" in screen.roll().errors
    assert not campaign.entries.filter(kind="attack").exists()


def test_a_button_from_before_an_edit_does_nothing(campaign, screen):
    give(campaign, "Ada", "Knack", 'Once per fight, you may gain 1 "Fury".')
    screen.redraw()
    write(campaign, "Knack", "Once per fight, you may go down.", Sits.GIVEN)
    assert "has changed" in screen.click("Knack").errors and not sheet_named(campaign, "Ada").counters


def test_real_dice_are_asked_for_explosions_and_a_rules_own_die(campaign, ada, screen):
    write(campaign, "Sixes", "6s explode.", Sits.HEROES)
    write(campaign, "Cruel", "When you win, deal 1d4 damage.", Sits.HEROES)
    screen.redraw().roll(**{f"extras.real_dice.{ada.key}": "true", "extras.real_dice.gm": "true"})
    assert screen.answer(faces__0="14", faces__1="3").errors, "a total hides the sixes"
    screen.answer(faces__0="6 2 3 3", faces__1="3")
    assert "Exploding" in screen.text(".question")
    assert "Cruel" in screen.answer(faces__0="4").text(".question")
    screen.answer(faces__0="2")
    assert "Won by 15" in screen.newest and dice_left(campaign, "Ogre") == [1]


def test_a_helpers_chip_is_in_view_and_changes_their_own_dice(campaign, screen, dice):
    give(campaign, "Bo", "Knack", "Once per fight, you may get +1 die.")
    screen.redraw().click("Form a team").roll()
    dice(*[6] * 8, 1, 1, 1)
    tick(screen, "Knack").roll()
    assert "Bo: Thief 3 + 1 Knack = 4 dice" in screen.newest


def test_odds_that_rules_rule_out_say_so_and_the_roll_goes_ahead(campaign, screen, dice):
    write(campaign, "Wild", "+1d20 dice. +1d20 to your total.")
    assert "No exact odds under these rules" in screen.redraw().text(".odds")
    assert not screen.page.select_one("#go").has_attr("disabled")


def test_history_and_an_archive_hold_a_fight_under_rules(gm, campaign, fight, screen, dice, tmp_path):
    write(campaign, "Sixes", "6s explode.")
    write(campaign, "Party pool", LUCK, Sits.HEROES)
    write(campaign, "Venom", 'When you win, the opponent becomes "Dazed" for 2 rounds.')
    dice(6, 5, 5, 5, 5, 1, 1, 1, 2)
    tick(screen.redraw(), "Party pool").roll()
    key = campaign.entries.latest("number").key
    step = words(soup(screen.client.get(reverse("history-step", args=[campaign.id, fight.key, key]))))
    assert "Dazed · through round 3" in step and "Luck 1" in step
    report = soup(screen.client.get(reverse("history-dice", args=[campaign.id])))
    assert [words(count) for count in report.select("#server-dice .count")] == list("310041")
    copy = imported(exported(campaign, tmp_path), gm, tmp_path)
    before, after = table_of(campaign, fight), table_of(copy, copy.fights.get())
    assert after == before and list(discrepancies(copy)) == []
