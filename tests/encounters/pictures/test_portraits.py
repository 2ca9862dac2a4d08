from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import LinkKind
from encounters.players.seating import link_to
from rulebook.table import Shelf
from tests.encounters.pictures.choosing import Form, fetch, give_portrait, picture_file
from tests.making import make_character, make_fight
from tests.pictures import BLUE, is_near, opened
from tests.screen import HTMX, Screen, soup, words
from tests.seating import change_settings, conceal, seat_player


@pytest.fixture
def ada(campaign):
    return make_character(campaign, "Ada: Sailor (4)")


def test_the_chosen_square_is_kept_and_can_be_chosen_again(gm_client, campaign, ada):
    key = give_portrait(gm_client, ada, left=50, top=10, side=20)
    square = opened(fetch(gm_client, campaign, key).content)
    assert square.size == (20, 20) and is_near(square.getpixel((10, 10)), BLUE)
    Form(gm_client, "portrait", campaign.id, ada.key).send(left=-9, top=10**9, side=10**9)
    assert campaign.pictures.get().crop == [0, 0, 40]


def test_a_portrait_is_on_every_page_about_its_hero(gm_client, campaign, ada):
    fight, key = make_fight(campaign, "Troll: Brute (3)"), give_portrait(gm_client, ada)
    Screen(gm_client, fight.get_absolute_url()).roll()
    pages = [reverse(route, args=[campaign.id]) for route in ("dashboard", "roster", "party", "party-print", "history")]
    pages += [reverse(route, args=[campaign.id, ada.key]) for route in ("sheet", "sheet-print", "history-character")]
    pages += [reverse(route, args=[campaign.id, fight.key]) for route in ("fight", "history-fight", "history-replay")]
    assert [url for url in pages if key not in gm_client.get(url, follow=True).text] == []


def test_a_refused_file_leaves_the_earlier_choice(gm_client, campaign, ada):
    form = Form(gm_client, "portrait", campaign.id, ada.key).pick(picture_file())
    chosen = form.picker.img["src"]
    form.pick(BytesIO(b'<svg xmlns="http://www.w3.org/2000/svg"/>'))
    assert "SVG" in words(form.picker.select_one(".error"))
    assert form.picker.img["src"] == chosen


def test_removing_one_deletes_it_but_a_stale_dialog_removes_nothing(gm_client, campaign, ada):
    stale = Form(gm_client, "portrait", campaign.id, ada.key)
    give_portrait(gm_client, ada)
    stale.send()
    assert campaign.pictures.count() == 1
    Form(gm_client, "portrait", campaign.id, ada.key).pick(None).send()
    assert (campaign.characters.get().portrait, campaign.pictures.count()) == ("", 0)


def test_a_foes_copies_share_its_portrait_unless_they_have_their_own(gm_client, campaign, ada):
    original = make_character(campaign, "Goblin: Sneak (2)", Shelf.BESTIARY)
    make_fight(campaign, "Goblin: Sneak (2)", "Goblin: Sneak (2)", "Goblin: Sneak (2)", "Goblin King: Boss (4)")
    own = give_portrait(gm_client, campaign.characters.get(name="Goblin 3"), 99, everyone=[])
    shared = give_portrait(gm_client, original)
    foes = campaign.characters.filter(shelf=Shelf.FIGHT).order_by("id")
    assert [foe.portrait for foe in foes] == [shared, shared, own, ""]


def test_a_player_gives_a_portrait_to_their_own_hero_only(campaign, ada):
    bo = make_character(campaign, "Bo: Witch (4)")
    pat, sam = seat_player(campaign, ada), seat_player(campaign, bo, name="Sam")
    form = Form(pat, "portrait", campaign.id, ada.key).pick(picture_file())
    assert [each.get(form.picker.img["src"]).status_code for each in (pat, sam)] == [200, 404]
    form.send()
    key = campaign.characters.get(key=ada.key).portrait
    assert [fetch(sam, campaign, key, size).status_code for size in ("small", "whole")] == [200, 404]
    assert sam.post(form.url, {"had_one": "1"}).status_code == 403
    change_settings(campaign, players_roll=False)
    assert form.send().status_code == pat.post(form.picker["data-upload"], {"file": picture_file()}).status_code == 403


@pytest.mark.parametrize("secret", [{"hidden": True}, {"alias": "A stranger"}])
def test_a_secret_foes_portrait_is_nowhere_to_be_had(gm_client, campaign, ada, secret):
    fight, pat = make_fight(campaign, "Troll: Brute (3)"), seat_player(campaign, ada)
    troll, tv = campaign.characters.get(name="Troll"), link_to(campaign, LinkKind.TABLE)
    key = give_portrait(gm_client, troll)
    Screen(gm_client, fight.get_absolute_url()).roll()
    pages = [campaign.get_absolute_url(), tv.get_absolute_url()]
    pages += [reverse(route, args=[campaign.id, fight.key]) for route in ("history-fight", "history-replay")]
    pages += [reverse("history-character", args=[campaign.id, troll.key])]
    assert all(key in pat.get(url, follow=True).text for url in pages)

    conceal(campaign, fight, "Troll", **secret)
    assert not any(key in pat.get(url, follow=True).text for url in pages)
    assert fetch(pat, campaign, key).status_code == 404
    assert Client().get(reverse("link-picture", args=[tv.token]), {"small": key}).status_code == 404
    form = Form(pat, "portrait", campaign.id, ada.key).pick(picture_file(50))
    assert form.send(picture=key).status_code == 422
    assert key not in pat.post(form.picker["data-upload"], {"picture": key}, headers=HTMX).text


def test_the_gallery_is_searched_by_name_numbers_and_description(gm_client, campaign, ada):
    campaign.characters.update(description="Afraid of geese.", gm_notes="A spy.")
    [tile] = soup(gm_client.get(reverse("roster", args=[campaign.id]))).select(".gallery > li")
    assert tile["data-words"] == "Ada Sailor (4) Afraid of geese."
