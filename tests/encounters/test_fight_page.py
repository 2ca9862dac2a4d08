"""What the fight page says, what it folds away, and when it stops the GM."""

import pytest
from django.urls import reverse

from tests.making import dice_left, make_character, make_fight
from tests.screen import Screen, words
from tests.seating import change_settings, conceal, seat_player

DRAMA = {"on": ["matching", "drama"]}
FOES_DRAMA = (2, 3, 4, 5, 4, 4, 1)


@pytest.fixture
def ada(campaign):
    return make_character(campaign, "Ada: Sailor (4), Cook (2)")


def open_fight(client, campaign, *foes):
    return Screen(client, make_fight(campaign, *foes).get_absolute_url())


def test_an_entry_folds_its_arithmetic_but_not_its_dice_or_its_news(campaign, gm_client, ada, dice):
    change_settings(campaign, rule_settings=DRAMA)
    dice(*FOES_DRAMA)
    entry = open_fight(gm_client, campaign, "Troll: Brute (3)").roll().page.select_one(".entry")
    working = entry.select_one("details.working:not([open])").extract()
    assert "2 dice of damage" in words(working) and "Chance for Ada" in words(working)
    assert len(entry.select(".die")) == 7 and [words(p) for p in entry.select(".detail")] == [
        "Dramatic Success for Troll."
    ]


def test_a_foes_reward_is_asked_for_only_when_the_roll_is_amended(campaign, gm_client, ada, dice):
    change_settings(campaign, rule_settings=DRAMA)
    dice(*FOES_DRAMA)
    screen = open_fight(gm_client, campaign, "Troll: Brute (3)").roll()
    assert not screen.text(".question") and dice_left(campaign, "Ada") == [2, 2]
    assert "Troll picks a reward" in screen.click("Amend").roll().text(".question")
    assert "an easing is banked" in screen.answer(reward="bank").newest and dice_left(campaign, "Ada") == [3, 2]


def test_a_gm_can_ask_to_be_asked_and_a_question_from_before_the_setting_still_stands(campaign, gm_client, ada, dice):
    change_settings(campaign, rule_settings=DRAMA | {"settings": {"drama-asks-gm": True}})
    dice(*FOES_DRAMA)
    screen = open_fight(gm_client, campaign, "Troll: Brute (3)").roll()
    campaign.questions.update(rule_settings=DRAMA)
    change_settings(campaign, rule_settings=DRAMA)
    assert "Troll picks a reward" in screen.redraw().text(".question")
    assert "an easing is banked" in screen.answer(reward="bank").newest


def test_nobody_is_called_by_their_name_twice(campaign, gm_client, ada):
    screen = open_fight(gm_client, campaign, "Cave Troll (5)", "Cave Troll (5)")
    assert screen.text(".headline span") == "Ada, Sailor (4) against Cave Troll (5)"
    assert screen.pick("Cave Troll 2", "Dice").text(".headline span + span") == "against Cave Troll 2 (5)"


@pytest.mark.parametrize(("room", "folded"), [("", 5), ("junk", 5), ("9" * 5_000, 5), ("28", 4), ("40", 0)])
def test_cards_fold_only_as_far_as_the_window_needs(campaign, gm_client, ada, room, folded):
    gm_client.cookies["room"] = room
    screen = open_fight(gm_client, campaign, *["Troll: Brute (3), Sneak (2), Cook (2), Poet (1)"] * 6)
    is_folded = ["folded" in card["class"] for card in screen.page.select("#cards-2 .card")]
    assert is_folded == [False] * (6 - folded) + [True] * folded


def test_a_gm_who_types_a_secret_name_is_warned_before_sending_it(campaign, gm_client, ada):
    fight = make_fight(campaign, "Major O'Stahl: Officer (4)", "Guard: Guard (2)")
    screen, address = Screen(gm_client, fight.get_absolute_url()), reverse("play-gives-away", args=[campaign.id])
    assert not screen.page.select("#gives-away")
    conceal(campaign, fight, "Major O'Stahl", alias="The Stranger")
    assert screen.redraw().page.select_one("#gives-away")["hx-post"] == address
    typed = screen.form_data(**{"extras.narration": "Major O'Stahl smiles."})
    assert gm_client.post(address, typed).text == "Players will read this, and don’t know of Major O&#x27;Stahl."
    assert "Stahl" in gm_client.post(address, {"text": "major o'stahl"}).text
    assert address in gm_client.get(screen.address("dice")).text
    assert "Stahl" in gm_client.post(address, {"dice": "d6 for Major O'Stahl"}).text
    assert gm_client.post(address, typed | {"extras.secret": "true"}).text == ""
    assert gm_client.post(address, {"text": "The Guard smiles."}).text == ""
    player = seat_player(campaign, ada)
    assert player.post(address, typed).status_code == 403
    assert address not in player.get(screen.address("dice")).text
    assert not Screen(player, campaign.get_absolute_url()).page.select("#gives-away")
