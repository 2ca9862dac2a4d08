import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.log import writing
from characters.editing import save_edit
from characters.models import Character
from characters.pasting import saving
from characters.pasting.preview import digest
from encounters.audit import discrepancies
from rulebook.table import Shelf
from tests.making import make_campaign, make_character, make_fight, sheet_named, table_of

FOES = "Wolf: Biter (3)\nBear: Mauler (5), Climber (2)"
WOLF = digest("Wolf", "1")


@pytest.fixture
def paste(gm_client, campaign):
    return lambda text, **choices: gm_client.post(reverse("paste", args=[campaign.id]), {"text": text, **choices})


def listed(campaign):
    return list(campaign.characters.exclude(shelf=Shelf.FIGHT).order_by("id").values_list("name", "shelf"))


def test_a_preview_shows_what_was_read_and_stores_nothing(paste, campaign):
    page = paste("<b>Wolf</b> <script>: Biter {3}").text
    assert "Biter (3)" in page and "1 thing to check" in page
    assert "<script>" not in page
    assert listed(campaign) == []


def test_the_button_pressed_picks_the_shelf_and_a_retry_adds_nobody(paste, campaign):
    for _ in range(2):
        assert paste(FOES, save="party", once="abc")["HX-Redirect"] == reverse("roster", args=[campaign.id])
    assert listed(campaign) == [("Wolf", "party"), ("Bear", "party")]


def test_doubts_must_have_been_shown_before_saving(paste, campaign):
    refused = paste("Wolf: Biter {3}", save="bestiary")
    assert (refused.status_code, listed(campaign)) == (422, [])
    paste("Wolf: Biter {3}", save="bestiary", seen=re.search(r'name="seen" value="(\w+)"', refused.text)[1])
    assert listed(campaign) == [("Wolf", "bestiary")]


def test_a_fix_can_split_a_character_and_another_can_be_left_out(paste, campaign):
    assert "Clichés: Biter (3)" in paste(FOES, fix=WOLF).text
    choices = {f"fix-{WOLF}": "Pup: Biter (1)\nDam: Biter (4)", f"out-{digest('Bear', '1')}-0": "on"}
    paste(FOES, save="bestiary", **choices)
    assert listed(campaign) == [("Pup", "bestiary"), ("Dam", "bestiary")]


def test_one_unreadable_fix_saves_nobody(paste, campaign):
    response = paste(FOES, save="bestiary", **{f"fix-{WOLF}": "no dice here"})
    assert (response.status_code, listed(campaign)) == (422, [])
    assert "no dice here" in response.text


def test_a_failure_half_way_saves_nothing(paste, campaign, monkeypatch):
    make_character(campaign, "Wolf: Biter (1)", Shelf.BESTIARY)
    monkeypatch.setattr(saving, "create_characters", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        paste(FOES, save="bestiary", clash="replace")
    assert sheet_named(campaign, "Wolf").cliches[0].rating == 1


@pytest.mark.parametrize(
    ("choices", "names", "rating"),
    [
        ({}, ["WOLF"], 1),
        ({"clash": "skip"}, ["WOLF", "Bear"], 1),
        ({"clash": "both"}, ["WOLF", "Wolf 2", "Bear"], 1),
        ({"clash": "skip", f"clash-{WOLF}-0": "replace"}, ["Wolf", "Bear"], 3),
    ],
)
def test_a_name_that_exists_asks(paste, campaign, choices, names, rating):
    make_character(campaign, "WOLF: Biter (1)", Shelf.BESTIARY)
    paste(FOES, save="bestiary", **choices)
    assert [name for name, _ in listed(campaign)] == names
    assert sheet_named(campaign, names[0]).cliches[0].rating == rating
    assert discrepancies(campaign) == []


def test_a_replaced_hero_keeps_damage_and_notes(paste, campaign):
    ann = make_character(campaign, "Ann: Nun (4), Spy (2)")
    Character.objects.update(notes="Owes a favour")
    before = sheet_named(campaign, "Ann")
    hurt = before.copy()
    hurt.cliches[0].current = 2
    with writing(campaign, "gm") as log:
        save_edit(log, ann, before, hurt)
    paste("Ann: Cook (1), Nun (5)", save="bestiary", clash="replace")
    ann.refresh_from_db()
    assert [(c.name, c.current, c.rating) for c in sheet_named(campaign, "Ann").cliches] == [
        ("Cook", 1, 1),
        ("Nun", 3, 5),
    ]
    assert (ann.shelf, ann.notes, discrepancies(campaign)) == ("party", "Owes a favour", [])


def test_feng_shui_sheets_are_saved_and_replaced(gm, gm_client):
    campaign = make_campaign(gm, "feng-shui")
    for text in (
        "Kit\nGuns 13, Def 13, Tou 6, Spd 7, Fortune 6\nSnub 9/2/6",
        "Kit\nGuns 14, Def 13, Tou 6, Spd 7, Chi 7\nWeapon: Oar (9)",
    ):
        gm_client.post(reverse("paste", args=[campaign.id]), {"text": text, "save": "party", "clash": "replace"})
    kit = sheet_named(campaign, "Kit")
    assert (kit.kind, kit.attack, kit.fortune, [weapon.name for weapon in kit.weapons]) == ("hero", 14, 7, ["Oar"])
    assert discrepancies(campaign) == []


def test_a_file_becomes_the_text_unless_it_is_unreadable(paste):
    upload = SimpleUploadedFile("foes.csv", "Name;Clichés\nZoé;Cook (2)".encode("cp1252"))
    assert 'data-file-text="Name;Clichés\nZoé;Cook (2)"' in paste("", file=upload).text
    page = paste(FOES, file=SimpleUploadedFile("foes.pdf", b"%PDF-1.7")).text
    assert "That is a PDF" in page and "Mauler (5)" in page


def test_foes_pasted_into_a_fight_join_it_once_and_may_be_kept(gm_client, campaign):
    fight = make_fight(campaign, "Wolf: Biter (1)", start=False)
    for _ in range(2):
        data = {"text": FOES, "save": "", "keep": "on", "hidden": "on", "once": "abc"}
        assert gm_client.post(reverse("fight-paste", args=[campaign.id, fight.key]), data).status_code == 204
    table = table_of(campaign, fight)
    joined = {table.sheets[key].name: table.fighters[key].hidden for key in table.present()}
    assert joined == {"Wolf": False, "Wolf 2": True, "Bear": True}
    assert listed(campaign) == [("Wolf", "bestiary"), ("Bear", "bestiary")]


def test_too_many_foes_for_a_fight_leave_the_bestiary_alone_too(gm_client, campaign):
    fight = make_fight(campaign, start=False)
    data = {"text": "Rat: Biter (1)\n" * 101, "save": "", "keep": "on"}
    response = gm_client.post(reverse("fight-paste", args=[campaign.id, fight.key]), data)
    assert "at most 100" in response.text
    assert not campaign.characters.exists()


def test_a_nameless_list_can_be_made_into_a_character_each(paste, campaign):
    text, goblin = "Goblin (2): small, mean\nOgre [5]", digest("Goblin", "1")
    assert "Make each one a character" in paste(text).text
    fix = re.search(r"data-preserve>\n(.*?)</textarea>", paste(text, split=goblin).text, re.S)[1]
    paste(text, save="bestiary", **{f"fix-{goblin}": fix})
    assert list(campaign.characters.values_list("name", "description")) == [("Goblin", "small, mean"), ("Ogre", "")]


@pytest.mark.parametrize(("glock", "attack"), [("(10/1)", "Martial Arts 12"), ("(10/1) [gun]", "Guns 14")])
def test_a_preview_says_which_attack_each_weapon_gets(gm, gm_client, glock, attack):
    text = f"Ada: Guns 14, Martial Arts 12, Defense 13, Toughness 6, Speed 7\nWeapons: Glock {glock}, Knife (8)"
    page = gm_client.post(reverse("paste", args=[make_campaign(gm, "feng-shui").id]), {"text": text}).text
    assert f"{attack} for Glock, Martial Arts 12 for Knife" in page
    assert ("write [gun]" in page) == ("[gun]" not in glock)
