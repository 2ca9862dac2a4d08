"""A chase through the pages: what players are shown of it, what history tells, and where it can be taken."""

import pytest
from django.urls import reverse

from campaigns.log import writing
from campaigns.models import Campaign, LinkKind
from encounters import mustering
from encounters.audit import discrepancies
from encounters.copying import duplicate_fight
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from encounters.players.seating import link_to
from rulebook.feng_shui._chases.manoeuvre import Manoeuvre
from rulebook.feng_shui._chases.moves import Move
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.fights import Conceal, Pause
from rulebook.refusal import Refusal
from tests.encounters.archive.files import exported, imported, records_in
from tests.making import as_gm, make_campaign, make_character, make_fight, sheet_named, table_of
from tests.rulebook.feng_shui.cast import swerve
from tests.screen import Screen, soup, words
from tests.seating import seat_player

ADA = "Ada: Guns 13, Defense 13, Toughness 6, Speed 9, Fortune 3. Skills: Driving 15"
BRUTE = "Brute (featured foe): Martial Arts 13, Defense 13, Toughness 6, Speed 7. Skills: Driving 13"


@pytest.fixture
def campaign(gm):
    return make_campaign(gm, "feng-shui")


@pytest.fixture
def ada(campaign):
    return make_character(campaign, ADA)


@pytest.fixture
def coupe(campaign):
    return make_character(campaign, "Coupé: Acceleration 9, Handling 8/10, Frame 6/8")


@pytest.fixture
def fight(campaign, ada, coupe):
    fight = make_fight(campaign, BRUTE, "Van: Acceleration 6, Handling 6/8, Frame 8/10", name="Night Road")
    with writing(campaign, "gm") as log:
        mustering.add_heroes(log, fight, [coupe])
    return fight


@pytest.fixture
def screen(gm_client, fight, dice):
    """Ada pursues Brute from afar, and is first."""
    dice(4, 4)
    return Screen(gm_client, fight.get_absolute_url()).roll().roll()


@pytest.fixture
def do(campaign, fight):
    return lambda action: perform(as_gm(campaign), Place(fight.key), Order(action))


@pytest.fixture
def keys(campaign, fight):
    return {sheet.name: key for key, sheet in table_of(campaign, fight).sheets.items()}


@pytest.fixture
def crashed(screen, dice, do, keys):
    dice(*swerve(1), *swerve(2), *swerve(18), *swerve(0))
    screen.roll()
    for move in (Move.RAM, Move.TAIL):
        do(Manoeuvre(who=keys["Ada"], targets=(keys["Van"],), move=move))
    screen.reload()
    screen.roll()
    do(EndFight())


def page(client, route, *args):
    return soup(client.get(reverse(route, args=args)))


def test_a_player_sees_the_road_without_a_hidden_driver_or_a_foes_numbers(campaign, ada, screen, do, keys, dice):
    Campaign.objects.update(players_see_numbers=False)
    do(Conceal(who=keys["Brute"], hidden=True))
    phone = Screen(seat_player(campaign, ada), campaign.get_absolute_url())
    dice(*swerve(1))
    assert phone.roll().newest.startswith("Ada narrows the gap on Van. Van takes some points.")
    assert "Van is driven by Someone. It is evading, near Coupé. Under pressure." in phone.text("#road-in-words")
    assert not any(secret in phone.response.text for secret in ("Brute", keys["Brute"], "Handling 6", "7/35"))


def test_the_table_view_has_the_road_and_keeps_its_secrets(client, campaign, screen, do, keys):
    do(Conceal(who=keys["Brute"], hidden=True))
    shown = client.get(link_to(campaign, LinkKind.TABLE).get_absolute_url(), follow=True)
    assert "Coupé is driven by Ada. It is pursuing, far from Van." in words(soup(shown).select_one("#road-in-words"))
    assert "Brute" not in shown.text


def test_a_hidden_vehicle_leaves_no_trace_and_is_no_target(campaign, ada, screen, do, keys):
    phone = Screen(seat_player(campaign, ada), campaign.get_absolute_url())
    do(Conceal(who=keys["Van"], hidden=True))
    assert "isn't here any more" in phone.roll().errors
    assert not any(secret in phone.response.text for secret in ("Brute", "Van", keys["Van"]))


def test_the_report_the_replay_and_the_recap_tell_of_the_crash(gm_client, campaign, fight, crashed):
    roll_call = page(gm_client, "history-fight", campaign.id, fight.key).select(".roll-call li")
    fates = {words(each.b): words(each.select_one(".badge")) for each in roll_call}
    assert fates == {"Ada": "standing", "Coupé": "still running", "Brute": "standing", "Van": "crashed"}
    ram = campaign.entries.filter(kind=Manoeuvre.KIND).order_by("number")[1]
    step = page(gm_client, "history-step", campaign.id, fight.key, ram.key)
    assert "near Coupé. 11 of 35 Chase, 4 of 35 Condition." in words(step.select_one("#road-in-words"))
    recap = words(page(gm_client, "history-recap", campaign.id, ram.session.number).main)
    assert "Van crashes. On foot: Brute." in recap and "Coupé, 2 Condition Points" in recap
    assert "Biggest hit" not in recap  # points aren't wounds
    assert "Ada (with Coupé)" in recap and "The chase is on: the heroes pursue." in recap
    assert "Van: crashed" not in recap  # it has been told


def test_a_side_that_takes_to_a_vehicle_did_not_start_hurt(gm_client, campaign, ada, coupe):
    fight = make_fight(campaign, BRUTE)
    with writing(campaign, "gm") as log:
        mustering.add_heroes(log, fight, [coupe])
    assert "Heroes 100% → 100%" in words(page(gm_client, "history-fight", campaign.id, fight.key).main)


def test_a_driver_who_is_down_is_not_said_to_drive(screen, do, keys, dice):
    assert "Drives Van" in screen.text("#stage")
    dice(*swerve(0))
    do(Hazard(targets=(keys["Brute"],), damage=60))
    screen.reload()
    assert "Drives Van" not in screen.text("#stage") and "In Van" in screen.text("#stage")


def test_a_chase_travels_in_an_archive_and_its_log_adds_up(gm, campaign, crashed, tmp_path):
    archive = exported(campaign, tmp_path)
    copy = imported(archive, gm, tmp_path)
    assert records_in(exported(copy, tmp_path)) == records_in(archive)
    assert sheet_named(copy, "Coupé").condition_points == 2
    assert not list(discrepancies(copy))


def test_a_copy_of_a_prepared_chase_keeps_its_seats(gm_client, campaign, ada):
    fight = make_fight(campaign, BRUTE, "Van: Acceleration 6, Handling 6/8, Frame 8/10", start=False)
    Screen(gm_client, fight.get_absolute_url()).click("Seats and gaps").roll()
    with writing(campaign, "gm"):
        copy = duplicate_fight(campaign, fight)
    assert "Van is driven by Brute" in Screen(gm_client, copy.get_absolute_url()).text("#road-in-words")


def test_a_vehicle_is_printed_with_its_numbers(gm_client, campaign, coupe):
    for printed in (
        page(gm_client, "party-print", campaign.id),
        page(gm_client, "sheet-print", campaign.id, coupe.key),
    ):
        assert "Handling 8/10" in words(printed.main)


def test_a_vehicle_cannot_be_in_two_fights(gm_client, campaign, coupe, screen, do):
    do(Pause())
    other = make_fight(campaign, BRUTE, name="Elsewhere")
    assert "Coupé" not in words(page(gm_client, "fight-add", campaign.id, other.key))
    with pytest.raises(Refusal, match="Coupé is in “Night Road”"), writing(campaign, "gm") as log:
        mustering.add_heroes(log, other, [coupe])


def test_the_lab_works_out_a_manoeuvre(gm_client):
    answer = gm_client.get("/odds/?ask=chase&driving=15&against=13&power=10&resist=6&format=json").json()
    attack = gm_client.get("/odds/?ask=attack&value=15&defense=13&damage=10&toughness=6&format=json").json()
    assert (answer["success"], answer["mean_points"]) == (attack["hit"], attack["mean_wounds"])
