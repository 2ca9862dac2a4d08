"""A player writes an ability for their hero, and it waits for the GM."""

import pytest
from django.urls import reverse

from encounters.audit import discrepancies
from rulebook._worded import MOST_PROPOSALS
from tests.encounters.archive.files import exported, imported
from tests.encounters.rule_editor.giving import AbilityPage, press, seen_by, version_of
from tests.encounters.rule_editor.writing import Tab, stored
from tests.making import make_character, make_fight, sheet_named
from tests.screen import HTMX, Screen, soup, words
from tests.seating import change_settings, seat_player


@pytest.fixture
def mara(campaign):
    return make_character(campaign, "Mara: Sailor (2), Cook (1)")


@pytest.fixture
def player(campaign, mara):
    return seat_player(campaign, mara)


@pytest.fixture
def screen(gm_client, campaign, mara):
    return Screen(gm_client, make_fight(campaign, "Ogre: Brute (2)").get_absolute_url())


def own_page(player, campaign, hero, **query):
    return AbilityPage(player, campaign, hero, "own-ability-write", **query)


def answer(screen, label):
    [button] = (each for each in screen.page.select(".proposal button") if words(each) == label)
    return screen.client.post(button["hx-post"], headers=HTMX)


def test_it_plays_no_part_until_one_press_approves_it(campaign, mara, player, screen):
    page, sailor = own_page(player, campaign, mara), sheet_named(campaign, "Mara").cliches[0].key
    for _ in range(2):
        back = page.save(name="Sea legs", text="+1 die.", part=sailor)
    assert "Waits for the GM Sea legs" in words(back)
    assert screen.redraw().text(".proposal > span") == "Mara asks for Sea legs (with Sailor): +1 die."
    assert "with 2 dice" in screen.text(".odds")
    assert not stored(campaign)
    version = version_of(player, campaign)
    assert [answer(screen, "Approve").status_code for _ in range(2)] == [204, 409]
    assert "with 3 dice" in screen.redraw().text(".odds")
    assert not screen.text(".proposal")
    assert version_of(player, campaign) != version
    assert len(stored(campaign)) == 1


def test_the_gm_approves_only_the_words_that_they_read(campaign, mara, player, screen):
    own_page(player, campaign, mara).save(name="Sea legs", text="+1 die.")
    screen.redraw()
    [proposal] = sheet_named(campaign, "Mara").proposals
    own_page(player, campaign, mara, proposal=proposal.rule.key).save(text="+9 dice.")
    assert answer(screen, "Approve").status_code == 409
    assert not stored(campaign)
    assert screen.redraw().text(".proposal > span") == "Mara asks for Sea legs: +9 dice."


def test_the_gm_can_edit_it_first(gm_client, campaign, mara, player, screen):
    own_page(player, campaign, mara).save(name="Sea legs", text="+9 dice.")
    [proposal] = sheet_named(campaign, "Mara").proposals
    page = AbilityPage(gm_client, campaign, mara, proposal=proposal.rule.key)
    for _ in range(2):
        page.save(text="+1 die.")
    [rule], sheet = stored(campaign), sheet_named(campaign, "Mara")
    assert (rule.name, rule.text, sheet.abilities, sheet.proposals) == ("Sea legs", "+1 die.", (rule.key,), ())


def test_a_declined_one_stays_with_its_player(campaign, mara, player, screen):
    press(player, campaign, mara, "own-abilities", shelf="Armour")
    answer(screen.redraw(), "Decline")
    assert not screen.redraw().text(".proposal")
    assert "Declined Armour" in seen_by(player, campaign, "dashboard")
    [proposal] = sheet_named(campaign, "Mara").proposals
    own_page(player, campaign, mara, proposal=proposal.rule.key).save(text="Take -1 damage.")
    assert "Take -1 damage" in screen.redraw().text(".proposal")
    [proposal] = sheet_named(campaign, "Mara").proposals
    press(player, campaign, mara, "own-abilities", withdraw=proposal.rule.key)
    assert not screen.redraw().text(".proposal")


def test_the_gm_is_told_of_a_hero_who_is_not_in_the_fight(campaign, screen):
    pell = make_character(campaign, "Pell: Thief (3)")
    press(seat_player(campaign, pell, name="Kit"), campaign, pell, "own-abilities", shelf="Armour")
    assert "Pell asks for Armour" in screen.redraw().text(".proposal")


def test_asking_does_not_cancel_a_roll_that_waits(campaign, mara, player, screen, dice):
    screen.roll(**{"extras.real_dice.gm": "true"})
    press(player, campaign, mara, "own-abilities", shelf="Armour")
    dice(6, 6)
    screen.redraw().answer(faces__0="1 1")
    assert sheet_named(campaign, "Ogre").cliches[0].current == 1


def test_all_of_it_survives_export_and_import(gm, gm_client, campaign, mara, player, screen, tmp_path):
    press(gm_client, campaign, mara, shelf="Shield")
    press(gm_client, campaign, campaign.fights.get(), shelf="Cover")
    own_page(player, campaign, mara).save(name="Sea legs", text="+1 die.")
    copy = imported(exported(campaign, tmp_path), gm, tmp_path)
    there = Screen(gm_client, copy.fights.get().get_absolute_url())
    assert there.text("#cues b") == "Cover Shield"
    answer(there, "Approve")
    assert there.redraw().text("#cues b") == "Cover Shield Sea legs"
    assert not list(discrepancies(copy))


def test_a_players_editor_knows_nothing_of_foes(gm_client, campaign, mara, player, screen):
    ogre = campaign.characters.get(name="Ogre")
    screen.dialog(f"label/{ogre.key}", name="Cursed")
    secret = '"Fury" starts at 2. When you win, become "Frenzied".'
    AbilityPage(gm_client, campaign, ogre).save(name="Berserk", text=secret)
    Tab(gm_client, campaign).save(text='"Grit" starts at 1.')
    texts = ("", "Spend 1 ", 'If you are "', 'With "', 'Spend 1 "fury" to get +1 die.', '"fury" starts at 5.')

    def drafts(client, url):
        return "".join(client.post(url, {"text": text, "sits": "given"}).content.decode() for text in texts)

    ours = drafts(player, reverse("own-ability-draft", args=[campaign.id, mara.key]))
    ours += str(own_page(player, campaign, mara).page) + str(press(player, campaign, mara, "own-abilities"))
    theirs = drafts(gm_client, reverse("worded-rules-draft", args=[campaign.id]))
    for word in ("Fury", "Frenzied", "Cursed", "Brute"):
        assert word in theirs
        assert word not in ours
    assert "Berserk" not in ours
    assert "No rule sets up the counter “fury”" in ours
    assert "&quot;Grit&quot;" in ours
    tried = player.post(reverse("own-ability-try", args=[campaign.id, mara.key]), {"text": "Juggle."})
    assert "Juggle" in words(soup(tried))


def test_a_player_asks_only_for_their_own_hero_and_only_so_often(campaign, mara, player):
    pell = make_character(campaign, "Pell: Thief (3)")
    for route in ("own-abilities", "own-ability-write", "own-ability-draft", "own-ability-try"):
        assert player.post(reverse(route, args=[campaign.id, pell.key]), {"shelf": "Armour"}).status_code == 403
    for _ in range(MOST_PROPOSALS):
        press(player, campaign, mara, "own-abilities", shelf="Armour")
    page = own_page(player, campaign, mara).save(name="More", text="+1 die.")
    assert "Withdraw one first" in words(page)
    assert page.select_one("textarea").text.strip() == "+1 die."
    change_settings(campaign, players_roll=False)
    assert player.get(reverse("own-abilities", args=[campaign.id, mara.key])).status_code == 403
