from base64 import b64encode

import pytest
from django.urls import reverse

from encounters.archive.records import BadArchive
from encounters.copying import copy_fresh
from tests.encounters.archive.files import exported, first, imported, records_in, sealed
from tests.encounters.pictures.choosing import Form, fetch, give_portrait, picture_file
from tests.making import make_campaign, make_character, make_fight

pytestmark = pytest.mark.postgresql


@pytest.fixture
def pictured(gm_client, campaign):
    give_portrait(gm_client, make_character(campaign, "Ada: Sailor (4)"), left=5, top=5, side=30)
    fight = make_fight(campaign, "Troll: Brute (3)")
    Form(gm_client, "fight-backdrop", campaign.id, fight.key).pick(picture_file(60)).send()
    Form(gm_client, "campaign-look", campaign.id).pick(picture_file(120)).send(look="noir")
    Form(gm_client, "handout-new", campaign.id).pick(picture_file(180)).send(title="The chart")
    Form(gm_client, "handout-new", campaign.id).pick(picture_file(240))  # and never saved
    campaign.refresh_from_db()
    return campaign


def seen_in(campaign, client):
    keys = [campaign.characters.get(name="Ada").portrait, campaign.fights.get().backdrop, campaign.cover]
    replies = [fetch(client, campaign, key, "whole") for key in (*keys, campaign.handouts.get().picture)]
    assert {reply.status_code for reply in replies} == {200}
    return campaign.look, campaign.pictures.get(key=keys[0]).crop, [reply.content for reply in replies]


def test_an_archive_holds_every_picture_that_is_used(gm, gm_client, pictured, tmp_path):
    copy = imported(exported(pictured, tmp_path), gm, tmp_path)
    assert seen_in(copy, gm_client) == seen_in(pictured, gm_client)
    assert (copy.showing, copy.pictures.count()) == (copy.handouts.get().key, 4)


def test_a_fresh_copy_has_them_with_its_handouts_unshown(gm_client, pictured):
    copy = copy_fresh(pictured)
    assert seen_in(copy, gm_client) == seen_in(pictured, gm_client)
    assert (copy.showing, copy.handouts.get().shown) == ("", None)


def test_a_character_takes_their_portrait_to_another_campaign(gm, gm_client, pictured):
    target, ada = make_campaign(gm, name="The sequel"), pictured.characters.get(name="Ada")
    gm_client.post(reverse("characters-copy", args=[pictured.id]), {"target": target.id, "characters": [ada.key]})
    assert fetch(gm_client, target, target.characters.get().portrait).status_code == 200


@pytest.mark.parametrize(
    ("kind", "change", "reason"),
    [
        ("picture", {"webp": b64encode(b"<svg/>").decode()}, "isn't a WebP"),
        ("picture", {"crop": [0, 0, 7]}, "doesn't match its key"),
        ("character", {"portrait": "0" * 32}, "isn't in the archive"),
        ("handout", {"shown": None}, "isn't among those shown"),
    ],
)
def test_an_edited_archive_is_refused(gm, pictured, tmp_path, kind, change, reason):
    records = records_in(exported(pictured, tmp_path))
    first(records, kind).update(change)
    with pytest.raises(BadArchive, match=reason):
        imported(sealed(records), gm, tmp_path)
