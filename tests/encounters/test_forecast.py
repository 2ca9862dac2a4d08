import time
from datetime import timedelta

import pytest
from django.urls import reverse

from encounters._forecast import forecaster, views
from encounters._forecast.pace import Pace, pace_of
from encounters._forecast.picture import Bar
from encounters._forecast.worker import BROKEN, Job
from encounters.audit import discrepancies
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from rulebook._selfplay import tally
from rulebook._selfplay.what_if import WhatIf
from rulebook.fights import End, Leave
from rulebook.table import Presence
from tests.making import as_gm, dice_left, make_character, make_fight, table_of
from tests.screen import HTMX, fields_of, soup, words
from tests.seating import conceal, seat_player


class AtOnce:
    def ask(self, job, page=""):
        return next(answer for answer in job.answers() if answer.is_settled)


@pytest.fixture
def at_once(monkeypatch):
    """Few fights, played in the request."""
    monkeypatch.setattr(views.FORECASTER, "queues", [AtOnce(), AtOnce()])
    monkeypatch.setattr(tally, "FEWEST_FIGHTS", 2)
    monkeypatch.setattr(tally, "MARGIN", 1)


class Dialog:
    def __init__(self, client, fight, query=""):
        self.client = client
        self.go(reverse("fight-forecast", args=[fight.campaign_id, fight.key]) + query)

    def go(self, address):
        self.page = soup(self.client.get(address, headers=HTMX))

    def press(self, label):
        buttons = self.page.select("button[hx-get]")
        self.go(next(each for each in buttons if each.get("aria-label", words(each)) == label)["hx-get"])
        return self

    def apply(self):
        form = self.page.form
        self.page = soup(self.client.post(form["hx-post"], fields_of(form), headers=HTMX))

    def text(self, name):
        return words(self.page.select_one(f"#forecast-{name}"))


@pytest.fixture
def prepared(campaign, party, at_once):
    return make_fight(campaign, "Ogre: Brute (4), Poet (2)", "Goblin: Biter (2)", "Goblin: Biter (2)", start=False)


def foes_in(campaign, fight):
    table = table_of(campaign, fight)
    return [table.sheets[key].name for key in table.present() if not table.sheets[key].is_hero]


def test_it_answers_in_a_gms_terms_and_changes_nothing(gm_client, campaign, prepared):
    before, version = table_of(campaign, prepared), campaign.version
    dialog = Dialog(gm_client, prepared).press("One more: Goblin").press("Bo").press("Plain")
    assert "The party wins" in dialog.text("verdict") and "a usual 40 s an action" in dialog.text("length")
    assert "Ada" in dialog.text("falls") and "Bo" not in dialog.text("falls")
    assert "Ogre" in dialog.text("threats") and "Damage, in dice" in dialog.text("costs")
    assert (table_of(campaign, prepared), campaign.version) == (before, version)


def test_a_careful_forecast_also_gives_the_plain_chance_and_leads_to_it(gm_client, prepared):
    dialog = Dialog(gm_client, prepared)
    said = dialog.text("on-enter")
    assert f"wins {said.split()[-1]}" in dialog.press(said).text("verdict")
    assert not dialog.page.select("#forecast-on-enter")


def test_two_shares_of_the_whole_add_up_to_100():
    assert {Bar("", wins / 200).percent + Bar("", (200 - wins) / 200).percent for wins in range(201)} == {100}


def test_a_change_is_made_to_this_fights_foes_and_other_suppositions_stay_suppositions(gm_client, campaign, prepared):
    dialog = Dialog(gm_client, prepared).press("One fewer: Goblin").press("Bo")
    dialog.press("One more: Ogre").press("Weaker: Ogre")
    assert "Ogre: 2 in place of 1, −1 die. Goblin: 1 in place of 2." in dialog.text("change")
    dialog.apply()
    assert foes_in(campaign, prepared) == ["Ogre", "Goblin", "Ogre 2"]
    assert dice_left(campaign, "Ogre") == dice_left(campaign, "Ogre 2") == [3, 2]
    assert len(table_of(campaign, prepared).present()) == 5 and "Bo" not in dialog.text("falls")
    assert dialog.text("change") == "The foes are changed."
    assert not campaign.entries.filter(secret=False).exists() and not discrepancies(campaign)


@pytest.mark.parametrize("label", ["One more: Goblin", "Stronger: Goblin", "One fewer: Goblin"])
def test_a_change_from_a_second_tab_is_not_made_twice(gm_client, campaign, prepared, label):
    first, second = (Dialog(gm_client, prepared).press(label) for _ in range(2))
    first.apply()
    after = table_of(campaign, prepared)
    second.apply()
    assert "have changed meanwhile" in words(second.page) and table_of(campaign, prepared) == after


def test_a_copy_of_a_hidden_foe_joins_a_running_fight_hidden(gm_client, campaign, fight, party, at_once):
    conceal(campaign, fight, "Ogre", hidden=True)
    Dialog(gm_client, fight).press("One more: Ogre").press("Stronger: Ogre").apply()
    assert foes_in(campaign, fight) == ["Ogre", "Ogre 2"]
    assert "Ogre" not in seat_player(campaign, party[0]).get(campaign.get_absolute_url()).text


def test_foes_who_are_all_in_reserve_can_be_supposed_in_and_stay_in_reserve(gm_client, campaign, party, at_once):
    fight = make_fight(campaign, "Swan: Menace (4)", start=False, waiting=True)
    dialog = Dialog(gm_client, fight)
    assert "no foe standing" in dialog.text("picture")
    dialog.press("Swan").press("One more: Swan").apply()
    fighters = table_of(campaign, fight).fighters.values()
    assert [each.presence for each in fighters].count(Presence.WAITING) == 2 and "wins" in dialog.text("verdict")


def test_asked_for_an_even_fight_it_proposes_one(gm_client, campaign, at_once):
    make_character(campaign, "Ada: Sailor (2)")
    fight = make_fight(campaign, "Ogre: Brute (4)", start=False)
    Dialog(gm_client, fight).press("Even").apply()
    assert dice_left(campaign, "Ogre") == [2]


def test_a_foe_who_has_left_drops_out_of_an_open_what_if(gm_client, campaign, prepared):
    dialog = Dialog(gm_client, prepared).press("Stronger: Ogre")
    ogre = prepared.combatants.get(character__name="Ogre").key
    perform(as_gm(campaign), Place(prepared.key), Order(Leave(who=ogre)))
    assert dialog.press("One more: Goblin").text("change") == "Goblin: 3 in place of 2. Make this change"


def test_a_fight_that_has_ended_is_neither_forecast_nor_changed(gm_client, campaign, fight, at_once):
    dialog = Dialog(gm_client, fight).press("Stronger: Ogre")
    perform(as_gm(campaign), Place(fight.key), Order(campaign.game.actions[End.KIND]()))
    dialog.apply()
    assert dialog.text("obstacle") == "This fight is over." and dice_left(campaign, "Ogre") == [3, 2]


def test_junk_in_the_address_is_left_out_and_names_stay_text(gm_client, campaign, party, at_once):
    fight = make_fight(campaign, "<x-ogre>: Brute (9)", start=False)
    dialog = Dialog(gm_client, fight, "?more=x&more=a.99999999&steps=.&absent=%00&aim=odd&heroes=wild")
    assert "<x-ogre>" in dialog.text("threats") and not dialog.page.select("x-ogre, #forecast-reset")


@pytest.mark.parametrize("route", ["fight-forecast", "fight-forecast-glance"])
def test_it_is_the_gms_alone(campaign, fight, party, other_gm_client, route):
    address = reverse(route, args=[campaign.id, fight.key])
    assert seat_player(campaign, party[0]).get(address).status_code == 403
    assert other_gm_client.get(address).status_code == 404


def test_a_glance_gives_the_chance_except_while_a_fight_is_running(gm_client, campaign, prepared):
    address = reverse("fight-forecast-glance", args=[campaign.id, prepared.key])
    assert words(soup(gm_client.get(address))).startswith("Party wins")
    make_fight(campaign, "Rat: Biter (1)")
    page = soup(gm_client.get(address))
    assert words(page) == "Forecast" and not page.select("[hx-get]")


def test_the_pace_is_the_tables_own_once_it_has_fought_and_leaves_out_breaks(campaign, fight, party):
    assert pace_of(campaign) == Pace()
    now, game = campaign.entries.latest("number").at, campaign.game
    for seconds in [3600, *[20, 40] * 5]:
        now += timedelta(seconds=seconds)
        skip = game.actions["skip"](who=table_of(campaign, fight).fight.turn)
        perform(as_gm(campaign), Place(fight.key), Order(skip), now=now)
    campaign.refresh_from_db()
    assert pace_of(campaign) == Pace(30, is_own=True)


def answer_to(asker, job):
    for _ in range(3000):
        if (answer := asker.ask(job)) and answer.is_settled:
            return answer
        time.sleep(0.02)
    raise AssertionError("it never settled")


def test_another_process_plays_it_and_survives_a_job_that_breaks(campaign, monkeypatch):
    monkeypatch.setattr(forecaster, "IDLE_FOR", 1)
    make_character(campaign, "Ada: Sailor (2)")
    table = table_of(campaign, make_fight(campaign, "Rat: Biter (1)", start=False))
    asker, job = forecaster.Queue(), Job("risus", table, WhatIf())
    assert asker.ask(job) is None
    assert answer_to(asker, Job("no such game", table, WhatIf())) == BROKEN
    assert answer_to(asker, job) == AtOnce().ask(job)
