"""Sheets that name an entry, in the editor or in a paste."""

import pytest
from django.urls import reverse

from characters._library import library_of
from tests.characters.pasting.conftest import Box
from tests.characters.test_editor import Editor
from tests.encounters.library.conftest import STATS
from tests.encounters.rule_editor.giving import press, seen_by
from tests.making import make_character, make_fight, sheet_named
from tests.screen import HTMX, soup, words
from tests.seating import seat_player


def editor_of(library, character):
    return Editor(library.client, library.url("sheet-edit", character.key))


def followed(library, name):
    library.campaign.refresh_from_db()
    return [entry.name for *_, entry in library_of(library.campaign).followers(sheet_named(library.campaign, name))]


def test_a_line_that_is_given_an_entrys_name_becomes_it(library, wu):
    editor = editor_of(library, wu)
    assert [option["value"] for option in editor.page.select("datalist option")] == ["Viper 17", "Iron Skin"]
    damage = editor.item(0, "damage", "weapons")
    editor.type(**{editor.item(0, "name", "weapons"): "viper 17", editor.item(0, "name", "schticks"): "Iron skin"})
    assert "Damage 10, Concealment 2, Reload 4" in words(editor.page)
    assert damage not in editor.form()
    editor.save()
    editor_of(library, wu).save(**{"sheet.speed": "8"})
    sheet = sheet_named(library.campaign, "Wu")
    assert (sheet.weapons[0].rating, sheet.schticks[0].text) == ("10/2/4", "Blades bend on you.")
    assert followed(library, "Wu") == ["Iron Skin", "Viper 17"]
    assert "Wu gains “Iron Skin”. Wu gains “Viper 17”." in seen_by(library.client, library.campaign, "history-log")


def test_an_open_editor_keeps_an_edit_in_the_library(library, wu):
    library.give("Viper 17", wu)
    editor = editor_of(library, wu)
    library.edit("Viper 17").save(name="Viper II", damage="12")
    editor.save(**{"sheet.speed": "8"})
    assert (followed(library, "Wu"), sheet_named(library.campaign, "Wu").weapons[0].damage) == (["Viper II"], 12)


def test_a_renamed_line_is_its_holders_own(library, wu):
    library.give("Viper 17", wu)
    editor = editor_of(library, wu)
    editor.save(**{editor.item(0, "name", "weapons"): "Old Faithful"})
    library.edit("Viper 17").save(damage="12")
    [gun] = sheet_named(library.campaign, "Wu").weapons
    assert (gun.rating, gun.abilities) == ("10/2/4", ())


def test_a_line_that_had_the_name_first_waits_for_the_gm(library):
    ann = make_character(library.campaign, f"Ann\n{STATS}\nSchticks: Iron Skin: Her own words.")
    editor_of(library, ann).save(**{"sheet.speed": "8"})
    assert sheet_named(library.campaign, "Ann").schticks[0].text == "Her own words."
    library.give("Iron Skin", ann)
    assert [each.text for each in sheet_named(library.campaign, "Ann").schticks] == ["Blades bend on you."]


def test_a_player_who_makes_a_hero_gets_nothing_from_it(library):
    editor = Editor(seat_player(library.campaign), library.url("own-hero-new"))
    editor.type(**{editor.item(0, "name", "schticks"): "Iron Skin"})
    assert not any(secret in str(editor.page) for secret in ("Viper", "Blades"))


def test_with_no_lines_for_abilities_they_are_ticked(risus_library, gm_client, campaign):
    mara = make_character(campaign, "Mara: Sailor (2)")
    brawn, roar = (entry.key for entry in risus_library.entries().values())
    press(gm_client, campaign, mara, shelf="Armour")
    editor = editor_of(risus_library, mara)
    risus_library.give("Roar", mara)
    editor.save(**{"sheet.abilities": ["", brawn]})
    armour, *others = sheet_named(campaign, "Mara").abilities
    assert others == [roar, brawn]
    editor_of(risus_library, mara).save(**{"sheet.abilities": [""]})
    assert sheet_named(campaign, "Mara").abilities == (armour,)


def test_a_pasted_sheet_gets_what_it_names(library):
    box = Box(library.client, library.campaign).type(f"Ann\n{STATS}\nWeapons: Viper 17\nSchticks: iron skin, Leap")
    assert box.all(".from-library") == ["From the library: Iron Skin, Viper 17."]
    assert not box.all(".warning")
    box.send(save="bestiary")
    assert followed(library, "Ann") == ["Iron Skin", "Viper 17"]
    assert sheet_named(library.campaign, "Ann").weapons[0].rating == "10/2/4"


def test_a_paste_that_says_otherwise_can_be_kept_as_it_is(library, boss):
    library.give("Viper 17", boss)
    box = Box(library.client, library.campaign).type(f"Viktor\n{STATS}\nWeapons: Viper 17 (11/1/5)")
    assert "in place of what was pasted" in words(box.page)
    box.tick("Keep as pasted").send(save="bestiary", clash="replace")
    assert (followed(library, "Viktor"), sheet_named(library.campaign, "Viktor").weapons[0].rating) == ([], "11/1/5")


def test_names_are_taken_out_of_the_notes_and_the_rest_stays_in_doubt(risus_library, gm_client, campaign):
    box = Box(gm_client, campaign).type("Ogre: Brute (3)\nAbilities: Brawn, Stench, Roar\nNotes: His brawn is famous.")
    assert [doubt.partition(": ")[2] for doubt in box.all(".pasted .warning")] == ["“Abilities: Stench”"]
    box.send(save="bestiary")
    assert len(sheet_named(campaign, "Ogre").abilities) == 2
    assert campaign.characters.get().notes == "Abilities: Stench\nHis brawn is famous."


def test_a_foe_that_is_typed_into_a_fight_gets_them_too(risus_library, gm_client, campaign):
    fight = make_fight(campaign, start=False)
    line = {"line": "Ogre: Brute (3), Brawn", "side": "Foes"}
    gm_client.post(reverse("fight-add", args=[campaign.id, fight.key]), line, headers=HTMX)
    assert sheet_named(campaign, "Ogre").abilities == (risus_library["Brawn"].key,)


@pytest.mark.parametrize(
    ("listed", "names"),
    [
        ("Sabre, Colt (10/2/4), Knife (8)", ["Sabre", "Colt", "Knife"]),
        ("Colt (10/2/4), Ladder, sabre, Knife (8)", ["Colt", "Sabre", "Knife"]),
        ("Viper 17, Sabre.", ["Viper 17", "Sabre"]),
        ("Colt (10/2/4)\nNotes: Sabre", ["Colt", "Sabre"]),
    ],
)
def test_a_weapon_that_is_only_named_keeps_its_place_so_the_first_is_in_hand(library, listed, names):
    library.new(weapon=True).save(name="Sabre", damage="11")
    Box(library.client, library.campaign).type(f"Ann\n{STATS}\nWeapons: {listed}").send(save="bestiary")
    ann = sheet_named(library.campaign, "Ann")
    assert [each.name for each in ann.weapons] == names and ann.in_hand == ann.weapons[:1]


def test_the_rule_of_a_schtick_from_the_library_is_written_in_the_library(library, wu):
    library.new().save(name="Leap", about="Over any wall.")
    library.give("Leap", wu)
    sheet = soup(library.client.get(library.url("sheet", wu.key)))
    reply = library.client.get(sheet.find("a", string="Write its rule")["href"])
    assert reply["Location"].startswith(library.url("library-edit", library["Leap"].key))


def test_an_entry_with_a_rule_and_no_text_shows_just_its_rule(library, wu):
    library.new().save(name="Quick", text="+2 Initiative.")
    library.give("Quick", wu)
    for route in ("sheet", "sheet-print"):
        shown = words(soup(library.client.get(library.url(route, wu.key))))
        assert "Its rule: +2 Initiative." in shown and "A schtick" not in shown
