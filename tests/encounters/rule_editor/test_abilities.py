"""Rules on a character, a cliché or a fight."""

import pytest
from django.urls import reverse

from campaigns.log import writing
from campaigns.models import LinkKind
from characters.models import Character
from encounters.players import seating
from rulebook._worded import Sits, WordedRule
from rulebook.table import Shelf
from tests.encounters.rule_editor.giving import AbilityPage, press, seen_by, version_of
from tests.encounters.rule_editor.writing import put, stored
from tests.making import make_campaign, make_character, make_fight, sheet_named, table_of
from tests.screen import Screen, soup, words
from tests.seating import change_settings, seat_player

BRAWN = WordedRule("brawn", "Brawn", "+2 to your total.", Sits.GIVEN)


@pytest.fixture
def mara(campaign):
    return make_character(campaign, "Mara: Sailor (2), Cook (1)")


@pytest.fixture
def fight(campaign, mara):
    return make_fight(campaign, "Ogre: Brute (2)")


@pytest.fixture
def ogre(campaign, fight):
    return campaign.characters.get(name="Ogre")


def test_a_written_ability_is_played_logged_and_printed(gm_client, campaign, mara, fight, dice):
    page = AbilityPage(gm_client, campaign, mara, fight=fight.key)
    for _ in range(2):
        back = page.save(name="Brawn", text=BRAWN.text)
    assert back.select_one("#stage.fight")
    assert len(stored(campaign)) == len(sheet_named(campaign, "Mara").abilities) == 1
    player = seat_player(campaign, mara)
    assert seen_by(player, campaign, "history-log").count("Mara gains “Brawn”") == 1
    for route in ("sheet", "sheet-print"):
        assert BRAWN.text in seen_by(player, campaign, route, mara.key)
    dice(1, 1, 1, 2)
    Screen(gm_client, fight.get_absolute_url()).roll()
    assert sheet_named(campaign, "Ogre").cliches[0].current == 1


def test_one_from_the_shelf_is_shared_and_can_sit_on_a_cliche(gm_client, campaign, mara, ogre):
    cook = sheet_named(campaign, "Mara").cliches[1].key
    press(gm_client, campaign, ogre, shelf="Armour")
    dialog = press(gm_client, campaign, mara, shelf="Armour", part=cook)
    [armour] = stored(campaign)
    assert "Armour (with Cook)" in words(dialog)
    assert "Also given to Ogre (in At the Ford)" in words(dialog)
    assert [part.abilities for part in sheet_named(campaign, "Mara").cliches] == [(), (armour.key,)]
    for _ in range(2):  # the second from a stale tab
        assert not press(gm_client, campaign, mara, take=f"{armour.key}/{cook}").select(".error")
    assert sheet_named(campaign, "Mara").cliches[1].abilities == ()
    assert seen_by(gm_client, campaign, "history-log").count("Mara loses “Armour” with Cook") == 1


def test_only_what_nobody_has_can_be_deleted(gm_client, campaign, mara, fight):
    put(campaign, BRAWN)
    press(gm_client, campaign, fight, give="brawn")
    assert "the fight “At the Ford”" in words(press(gm_client, campaign, mara, delete="brawn").select_one(".error"))
    press(gm_client, campaign, fight, take="brawn/")
    press(gm_client, campaign, mara, delete="brawn")
    assert not stored(campaign)
    assert "has been deleted" in words(press(gm_client, campaign, mara, give="brawn"))


def test_an_edit_is_for_all_who_have_it_or_for_one(gm_client, campaign, mara, ogre):
    put(campaign, BRAWN)
    for who in (mara, ogre):
        press(gm_client, campaign, who, give="brawn")
    page, stale = (AbilityPage(gm_client, campaign, mara, rule="brawn") for _ in range(2))
    assert "Also given to Ogre" in words(page.page)
    page.save(text="+3 to your total.")
    stale.save(name="Muscle")
    assert [(rule.name, rule.text) for rule in stored(campaign)] == [("Muscle", "+3 to your total.")]
    AbilityPage(gm_client, campaign, mara, rule="brawn").save(text="+1 die.", apart="")
    shared, own = stored(campaign)
    assert (shared.text, own.text) == ("+3 to your total.", "+1 die.")
    assert [sheet_named(campaign, name).abilities for name in ("Ogre", "Mara")] == [("brawn",), (own.key,)]


def test_the_foe_is_said_only_on_foes(gm_client, campaign, mara, ogre, fight):
    AbilityPage(gm_client, campaign, ogre).save(name="Huge", text="The foe gets +1 die.")
    [huge] = stored(campaign)
    for holder in (mara, fight):
        assert "could mean either side" in words(press(gm_client, campaign, holder, give=huge.key).select_one(".error"))
    page = AbilityPage(gm_client, campaign, mara).save(name="Big", text="The foe gets +2 dice.")
    assert page.select_one("textarea").text.strip() == "The foe gets +2 dice."
    assert stored(campaign) == (huge,)


@pytest.mark.parametrize("numbers", [False, True])
def test_players_never_read_a_foes_text(gm_client, campaign, mara, ogre, numbers):
    change_settings(campaign, players_see_numbers=numbers)
    player = seat_player(campaign, mara)
    version = version_of(player, campaign)
    assert "Give it a name" in words(AbilityPage(gm_client, campaign, ogre).save(text="+7 to your total."))
    AbilityPage(gm_client, campaign, ogre).save(name="Brawn", text="+7 to your total.")
    assert version_of(player, campaign) == version
    link = seating.link_to(campaign, LinkKind.SHEET, ogre.key).get_absolute_url()
    pages = [seen_by(player, campaign, route) for route in ("dashboard", "history-log", "table-rules", "party")]
    assert not any("+7 to your" in page for page in (*pages, words(soup(player.get(link)))))
    assert "+7 to your" in seen_by(gm_client, campaign, "sheet-print", ogre.key)


def test_a_fights_rule_is_shown_to_all_and_can_be_undone(gm_client, campaign, mara, fight):
    player = seat_player(campaign, mara)
    AbilityPage(gm_client, campaign, fight).save(name="Darkness", text="-1 die.")
    table_view = seating.link_to(campaign, LinkKind.TABLE).get_absolute_url()
    assert "Darkness -1 die." in words(soup(player.get(table_view)))
    assert "Darkness -1 die." in Screen(player, campaign.get_absolute_url()).text("#cues")
    version = version_of(player, campaign)
    AbilityPage(gm_client, campaign, fight, rule=stored(campaign)[0].key).save(text="-1 die on attacks.")
    assert version_of(player, campaign) != version
    gm = Screen(gm_client, fight.get_absolute_url())
    assert "with 1 die" in gm.text(".odds")
    assert "with 2 dice" in gm.click("Undo").text(".odds")
    assert not Screen(player, campaign.get_absolute_url()).text("#cues")
    assert "Darkness" in gm.click("Redo").text("#heading")


def test_a_prepared_fights_rule_is_secret_until_it_starts(gm_client, campaign, mara):
    player, fight = seat_player(campaign, mara), make_fight(campaign, "Ogre: Brute (2)", start=False)
    AbilityPage(gm_client, campaign, fight).save(name="Darkness", text="-1 die.")
    assert not any("Darkness" in seen_by(player, campaign, route) for route in ("dashboard", "history-log"))
    Screen(gm_client, fight.get_absolute_url()).click("Start")
    assert "Darkness" in seen_by(player, campaign, "dashboard")


def test_a_roll_that_waits_keeps_the_rules_that_it_began_with(gm_client, campaign, mara, fight):
    put(campaign, BRAWN)
    Screen(gm_client, fight.get_absolute_url()).roll(**{"extras.real_dice.gm": "true"})
    assert campaign.questions.exists()
    for holder in (mara, fight):
        assert "Settle that first" in words(press(gm_client, campaign, holder, give="brawn"))
    table = table_of(campaign, fight)
    assert table.fight.abilities == table.sheets[mara.key].abilities == ()


def test_what_is_written_about_those_in_the_roll_is_beside_the_form(gm_client, campaign, mara):
    bystander = make_character(campaign, "Pell: Thief (3)")
    fight = make_fight(campaign, "Ogre: Brute (2)")
    gm, player = Screen(gm_client, fight.get_absolute_url()), seat_player(campaign, mara)
    assert not gm.page.select("#cues")
    AbilityPage(gm_client, campaign, campaign.characters.get(name="Ogre")).save(name="Roar", text="Scares horses.")
    with writing(campaign, "gm"):
        Character.objects.filter(id=bystander.id).update(notes="Elsewhere")
        traits = mara.traits | {"hook": "Owes money"}
        Character.objects.filter(id=mara.id).update(notes="Left-handed", gm_notes="A spy", traits=traits)
    own = "Mara Hook Owes money Notes Left-handed"
    assert gm.redraw().text("#cues").startswith(f"{own} GM notes A spy Ogre Roar Scares horses. Plays no part.")
    assert Screen(player, campaign.get_absolute_url()).text("#cues") == own


def test_a_game_with_no_words_offers_none_of_this(gm, gm_client, monkeypatch):
    campaign = make_campaign(gm)
    foe = make_character(campaign, "Ogre: Brute (2)", Shelf.BESTIARY)
    assert "Abilities" in seen_by(gm_client, campaign, "sheet", foe.key)
    monkeypatch.setattr(type(campaign.game), "language", None)
    assert "Abilities" not in seen_by(gm_client, campaign, "sheet", foe.key)
    assert gm_client.get(reverse("abilities", args=[campaign.id, foe.key])).status_code == 404
