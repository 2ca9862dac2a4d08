"""The running fight follows whatever is changed away from it."""

import pytest
from django.urls import reverse

from campaigns.house_rules import change_rules
from campaigns.log import writing
from characters.editing import save_edit
from encounters.audit import discrepancies
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.healing import Recover
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.fights import Leave, Start
from rulebook.risus.actions.fighting import End
from rulebook.risus.actions.recovery import Heal
from rulebook.risus.actions.teams import DropOut, FormTeam
from rulebook.risus.house_rules.health import Harm
from rulebook.table import Presence
from tests.making import as_gm, dice_left, make_campaign, make_character, make_fight, sheet_named, table_of
from tests.screen import Screen


def send(campaign, action, fight=None):
    perform(as_gm(campaign), Place(fight.key if fight else ""), Order(action))


def switch_on(campaign, *switches):
    with writing(campaign, "gm") as log:
        change_rules(log, campaign.game.catalogue.rules(switches), "")


def turn(campaign, fight):
    table = table_of(campaign, fight)
    return table.sheets[table.fight.turn].name


@pytest.fixture(autouse=True)
def the_log_adds_up(gm):
    yield
    assert [fault for campaign in gm.campaigns.all() for fault in discrepancies(campaign)] == []


@pytest.fixture
def team(campaign, party, fight, screen):
    """Bo leads Ada, and it is their turn."""
    send(campaign, FormTeam(members=tuple(hero.key for hero in party)), fight)
    screen.redraw()


@pytest.fixture
def bos_sheet(gm_client, party):
    return Screen(gm_client, party[1].get_absolute_url())


def test_a_leader_put_at_zero_from_the_full_sheet_loses_the_team(team, screen, bos_sheet, campaign):
    bos_sheet.correct("Bo", "Witch", "0")
    assert "the team disbands" in screen.redraw().newest
    assert dice_left(campaign, "Ada") == [2, 2]
    assert [card["aria-label"] for card in screen.page.select(".card.acting")] == ["Ada"]


def test_undoing_the_cause_takes_back_what_followed_and_redo_brings_both(team, bos_sheet, campaign, fight):
    before = table_of(campaign, fight)
    bos_sheet.correct("Bo", "Witch", "0")
    after = table_of(campaign, fight)
    bos_sheet.click("Undo U")
    assert table_of(campaign, fight) == before
    bos_sheet.click("Redo")
    assert table_of(campaign, fight) == after


def test_what_followed_stays_once_the_fight_has_been_played_on(team, screen, bos_sheet, campaign):
    bos_sheet.correct("Bo", "Witch", "0")
    screen.redraw().click("Skip turn")
    bos_sheet.click("Undo U")
    assert (dice_left(campaign, "Ada"), dice_left(campaign, "Bo")) == ([2, 2], [4, 2])


def test_the_fights_own_undo_and_redo_reach_past_a_mend(screen, dashboard, campaign, fight):
    screen.click("Skip turn")
    dashboard.correct("Bo", "Witch", "0")
    assert screen.redraw().actor == "Ogre"
    assert (screen.click("Undo U").errors, screen.actor) == ("", "Ada")
    assert (screen.click("Redo").errors, turn(campaign, fight)) == ("", "Ogre")


def test_harm_from_the_dashboard_passes_the_turn_on(campaign, party, fight, screen):
    switch_on(campaign, "health")
    send(campaign, Harm(who=party[0].key, dice=9))
    assert not screen.redraw().click("Skip turn").errors
    assert turn(campaign, fight) == "Ogre"


def test_switching_a_rule_on_and_off_again_leaves_the_fight_as_it_was(campaign, party):
    switch_on(campaign, "health")
    send(campaign, Harm(who=party[0].key, dice=9))
    switch_on(campaign)
    fight = make_fight(campaign, "Ogre: Brute (3)")
    before = table_of(campaign, fight)
    switch_on(campaign, "health")
    assert turn(campaign, fight) == "Bo"
    switch_on(campaign)
    assert table_of(campaign, fight) == before


def test_a_hero_who_dropped_out_is_back_when_healed_from_the_dashboard(team, campaign, party, fight, screen):
    send(campaign, DropOut(who=party[0].key), fight)
    send(campaign, Heal(who=party[0].key))
    assert not table_of(campaign, fight).fighters[party[0].key].dropped_out
    assert "Back in the fight: Ada" in screen.redraw().newest


def paste_over(client, campaign, text):
    response = client.post(reverse("paste", args=[campaign.id]), {"text": text, "save": "party", "clash": "replace"})
    assert "HX-Redirect" in response


def test_a_leader_pasted_over_without_the_cliche_they_brought_can_still_lead(team, gm_client, campaign, screen, dice):
    paste_over(gm_client, campaign, "Bo: Juggler (3)")
    dice(*[6] * 6, 1, 1, 1)
    assert "Juggler" in screen.redraw().roll().newest
    assert dice_left(campaign, "Ogre") == [2, 2]


def test_a_paste_that_stands_the_party_up_again_gives_them_the_turn(gm_client, campaign, fight, screen, dashboard):
    dashboard.correct("Ada", "Sailor", "0")
    dashboard.correct("Bo", "Witch", "0")
    paste_over(gm_client, campaign, "Bo: Juggler (3)")
    assert not screen.redraw().click("Skip turn").errors
    assert turn(campaign, fight) == "Bo"


def test_a_new_session_refills_luck_in_the_fight_and_keeps_its_turn(team, gm_client, campaign, party, fight, screen):
    before = table_of(campaign, fight)
    screen.dialog("correct", ref=f"sheet/{party[0].key}/lucky_shots//", to="0")
    assert table_of(campaign, fight) != before
    for route in ("session-end", "session-start", "session-refill"):
        gm_client.post(reverse(route, args=[campaign.id]))
    assert table_of(campaign, fight) == before
    assert not screen.redraw().click("Skip turn").errors


def test_a_removed_hero_leaves_every_fight_that_is_not_over(gm_client, campaign, party, fight):
    running, prepared = make_fight(campaign, "Imp: Imp (2)"), make_fight(campaign, start=False)
    gm_client.post(reverse("sheet-remove", args=[campaign.id, party[0].key]))
    presences = [table_of(campaign, each).fighters[party[0].key].presence for each in (fight, running, prepared)]
    assert presences == [Presence.LEFT, Presence.LEFT, Presence.ABSENT]
    assert turn(campaign, running) == "Bo"


def test_undo_never_brings_a_removed_hero_back(gm_client, campaign, party, fight, screen):
    screen.click("Skip turn")
    gm_client.post(reverse("sheet-remove", args=[campaign.id, party[1].key]))
    assert (screen.redraw().click("Undo U").errors, screen.actor, screen.card("Bo")) == ("", "Ada", None)


def test_a_hero_retired_by_mistake_gets_their_place_back(team, gm_client, campaign, party, fight):
    before, url = table_of(campaign, fight), reverse("sheet-retire", args=[campaign.id, party[1].key])
    gm_client.post(url)
    assert party[1].key not in table_of(campaign, fight).present()
    gm_client.post(url, {"restore": ""})
    assert table_of(campaign, fight) == before


@pytest.mark.parametrize("route", ["sheet-retire", "sheet-remove"])
@pytest.mark.parametrize("had_left", [False, True])
def test_healing_the_party_passes_over_a_former_hero(gm_client, campaign, party, fight, screen, route, had_left):
    screen.correct("Ada", "Sailor", "1")
    screen.correct("Bo", "Witch", "1")
    if had_left:
        send(campaign, Leave(who=party[1].key), fight)
    gm_client.post(reverse(route, args=[campaign.id, party[1].key]))
    send(campaign, End(heal=0), fight)
    assert (dice_left(campaign, "Ada"), dice_left(campaign, "Bo")) == ([3, 2], [1, 2])


def test_a_paused_fight_catches_up_only_when_it_resumes(team, screen, dashboard, campaign, party):
    screen.click("Pause")
    dashboard.correct("Bo", "Witch", "0")
    assert dice_left(campaign, "Ada") == [3, 2]
    screen.click("Resume")
    assert dice_left(campaign, "Ada") == [2, 2]


def test_a_correction_in_a_paused_fight_reaches_the_running_one(screen, campaign):
    running = make_fight(campaign, "Imp: Imp (2)")
    screen.redraw().correct("Ada", "Sailor", "0")
    assert turn(campaign, running) == "Bo"


def test_a_change_that_leaves_the_fight_in_order_adds_nothing_to_its_log(screen, dashboard, campaign):
    dashboard.correct("Ada", "Sailor", "1")
    assert not campaign.entries.filter(kind="mend").exists()


class TestFengShui:
    @pytest.fixture
    def campaign(self, gm):
        return make_campaign(gm, "feng-shui")

    @pytest.fixture
    def party(self, campaign):
        return [make_character(campaign, "Mei\nMartial Arts 14, Defense 13, Toughness 6, Speed 9")]

    @pytest.fixture
    def fight(self, campaign, party):
        return make_fight(campaign, "Viper\nMartial Arts 13, Defense 13, Toughness 6, Speed 5")

    def correct(self, screen, key, field, to):
        screen.dialog("correct", ref=f"sheet/{key}/{field}//", to=to)

    def test_a_hero_healed_from_the_dashboard_comes_in_as_if_healed_in_the_fight(
        self, campaign, party, fight, screen, dice
    ):
        mei = party[0].key
        self.correct(screen, mei, "state", "subdued")
        dice(2, 6)
        send(campaign, Initiative(), fight)
        send(campaign, Recover(who=(mei,), heal=True))
        fighter = table_of(campaign, fight).fighters[mei]
        assert (fighter.shot, fighter.late) == (7, True)

    def test_an_edited_foe_who_goes_down_can_be_edited_back(self, campaign, fight, screen):
        viper = campaign.characters.get(name="Viper")
        self.correct(screen, viper.key, "wounds", "20")
        for down_at, is_up in ((20, False), (None, True)):
            with writing(campaign, "gm") as log:
                before = sheet_named(campaign, "Viper")
                after = before.copy()
                after.down_at = down_at
                save_edit(log, viper, before, after)
            assert sheet_named(campaign, "Viper").is_up == is_up

    @pytest.mark.parametrize(
        ("route", "forms", "marks"),
        [("sheet-retire", [{}], 2), ("sheet-remove", [{}], 2), ("sheet-retire", [{}, {"restore": ""}], 0)],
        ids=["retired", "removed", "brought back"],
    )
    def test_a_former_hero_makes_no_death_check(self, gm_client, campaign, party, fight, screen, route, forms, marks):
        self.correct(screen, party[0].key, "marks", "2")
        for form in forms:
            gm_client.post(reverse(route, args=[campaign.id, party[0].key]), form)
        send(campaign, EndFight(), fight)
        assert sheet_named(campaign, "Mei").marks == marks

    def test_a_paused_fight_resumes_without_a_removed_hero(self, gm_client, campaign, party, fight, screen):
        screen.click("Pause")
        gm_client.post(reverse("sheet-remove", args=[campaign.id, party[0].key]))
        send(campaign, Start(), fight)
        assert screen.redraw().card("Mei") is None
