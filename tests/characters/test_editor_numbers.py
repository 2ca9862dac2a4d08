"""What the editor shows is what it saves."""

import pytest
from django.urls import reverse

from rulebook.risus.house_rules.health import full_health
from rulebook.table import Shelf
from tests.characters.test_editor import Editor
from tests.encounters.archive.files import exported, imported
from tests.making import dice_left, make_campaign, make_character, sheet_named

KINDS = {"mooks": (8, 13, 5), "boss": (16, 15, 7), "uber-boss": (18, 17, 8), "ally": (12, 12, 6)}
STATS = ("attack", "defense", "speed")


@pytest.fixture
def feng_shui(gm):
    return make_campaign(gm, "feng-shui")


@pytest.fixture
def new_foe(gm_client, feng_shui):
    return Editor(gm_client, reverse("foe-new", args=[feng_shui.id]))


@pytest.fixture
def healthy(campaign):
    campaign.rule_settings = {"on": ["health"]}
    campaign.save()
    return campaign


def shown(editor, *names):
    return tuple(int(editor.form()[f"sheet.{name}"][0]) for name in names)


def saved(campaign, *names):
    return tuple(getattr(sheet_named(campaign, "Eel"), name) for name in names)


def health_shown(editor):
    return int(editor.page.find(id="f-sheet.health_max")["placeholder"])


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_foes_kind_brings_its_numbers(new_foe, feng_shui, kind):
    new_foe.type(**{"sheet.kind": kind})
    new_foe.type(**{"sheet.name": "Eel"})
    assert shown(new_foe, *STATS) == KINDS[kind]
    new_foe.save()
    assert saved(feng_shui, *STATS) == KINDS[kind]


def test_a_kind_changed_halfway_moves_only_the_numbers_that_were_not_typed(new_foe, feng_shui):
    new_foe.type(**{"sheet.kind": "boss"})
    new_foe.type(**{"sheet.defense": "11", "sheet.name": "Eel"})
    new_foe.type(**{"sheet.kind": "mooks"})
    assert shown(new_foe, *STATS, "group_size") == (8, 11, 5, 5)
    new_foe.save()
    assert saved(feng_shui, *STATS, "mooks") == (8, 11, 5, 5)


def test_a_kinds_numbers_outlast_a_refused_save(new_foe, feng_shui):
    new_foe.save(**{"sheet.kind": "boss"})
    assert shown(new_foe, *STATS) == KINDS["boss"]
    new_foe.save(**{"sheet.name": "Eel"})
    assert saved(feng_shui, *STATS) == KINDS["boss"]


def test_a_saved_foe_keeps_its_numbers_and_becomes_the_group_shown(gm_client, feng_shui):
    eel = make_character(feng_shui, "Eel (boss)\nGuns 14, Defense 12, Toughness 6, Speed 9", Shelf.BESTIARY)
    editor = Editor(gm_client, reverse("sheet-edit", args=[feng_shui.id, eel.key]))
    editor.type(**{"sheet.kind": "mooks"})
    assert shown(editor, *STATS, "group_size") == (14, 12, 9, 5)
    editor.save()
    assert saved(feng_shui, *STATS, "mooks") == (14, 12, 9, 5)


def test_choices_on_a_line_that_has_no_name_yet_are_kept(new_foe, feng_shui):
    name, gun, bonus = (new_foe.item(0, field, "weapons") for field in ("name", "gun", "mook_bonus"))
    new_foe.type(**{gun: "true", bonus: "2"})
    assert len(new_foe.page.select("[name^='sheet.weapons.'][name$='.name']")) == 1
    new_foe.save(**{"sheet.name": "Eel", name: "Glock"})
    [glock] = sheet_named(feng_shui, "Eel").weapons
    assert (glock.is_gun, glock.reload, glock.mook_bonus) == (True, None, 2)


@pytest.mark.parametrize("field", ["attack", "defense", "toughness", "speed"])
def test_an_empty_stat_is_asked_for(new_foe, feng_shui, field):
    new_foe.save(**{"sheet.name": "Eel", f"sheet.{field}": ""})
    assert "Type a number" in new_foe.page.find(id=f"c-sheet.{field}").text
    assert not feng_shui.characters.exists()


def test_an_empty_dice_box_is_asked_for_only_on_a_line_that_stays(gm_client, campaign):
    ada = make_character(campaign, "Ada: Sailor (4), Cook (2)")
    editor = Editor(gm_client, reverse("sheet-edit", args=[campaign.id, ada.key]))
    sailor, cook, blank = (editor.item(line, "rating") for line in range(3))
    editor.save(**{sailor: " ", cook: "", editor.item(1, "name"): "", blank: "", "sheet.lucky_shots_max": ""})
    assert [box["name"] for box in editor.page.select("[aria-invalid]")] == [sailor]
    assert dice_left(campaign, "Ada") == [4, 2]
    editor.save(**{sailor: "3"})
    assert dice_left(campaign, "Ada") == [3]


@pytest.mark.parametrize("page", ["hero-new", "foe-new"])
def test_the_health_shown_is_the_health_saved(gm_client, healthy, page):
    editor = Editor(gm_client, reverse(page, args=[healthy.id]))
    for line, (dice, tag) in enumerate([(4, "physical"), (4, "physical"), (2, "")]):
        values = {"name": f"Job {line}", "rating": dice, "tags": tag}
        editor.type(**{editor.item(line, field): value for field, value in values.items()})
    assert health_shown(editor) == 4
    editor.save(**{"sheet.name": "Eel"})
    assert saved(healthy, "health") == (4,)


def test_the_health_shown_follows_an_edit(gm_client, healthy):
    eel = make_character(healthy, "Eel: Biter (4) [Physical], Swimmer (4)", Shelf.BESTIARY)
    editor = Editor(gm_client, reverse("sheet-edit", args=[healthy.id, eel.key]))
    editor.type(**{editor.item(0, "name"): "", editor.item(1, "rating"): 15})
    assert health_shown(editor) == 3
    editor.save()
    assert full_health(sheet_named(healthy, "Eel")) == 3


def test_a_pasted_gun_with_no_reload_number_is_a_gun_in_an_archive(gm, feng_shui, tmp_path):
    make_character(feng_shui, "Eel\nGuns 14, Defense 12, Toughness 6, Speed 9\nWeapons: Glock (10/1) [gun], Oar (9)")
    weapons = sheet_named(imported(exported(feng_shui, tmp_path), gm, tmp_path), "Eel").weapons
    assert [(each.rating, each.is_gun) for each in weapons] == [("10/1", True), ("9", False)]
