"""Writing, giving, editing and deleting the library's entries."""

import pytest
from msgspec import structs

from campaigns._worded_rules import worded_rules
from campaigns.log import writing
from characters._library import library_of
from characters.editing import save_edit
from encounters.archive.checks import Unfit, _require_sound_library
from encounters.audit import discrepancies
from rulebook._worded import Revision
from rulebook.feng_shui.sheet import Load, Place
from rulebook.games import GAMES
from rulebook.table import Shelf
from tests.encounters.archive.files import exported, imported
from tests.encounters.library.conftest import STATS, Pages
from tests.encounters.rule_editor.giving import press, seen_by, version_of
from tests.making import make_campaign, make_character, make_fight, sheet_named
from tests.screen import Screen, words
from tests.seating import seat_player


def test_an_edit_reaches_every_holder_and_leaves_their_play_values(library, wu, boss):
    campaign = library.campaign
    for holder in (wu, boss, wu):  # the last from a stale tab
        library.give("Viper 17", holder)
    before = sheet_named(campaign, "Wu")
    after = before.copy()
    after.weapons[0].place, after.weapons[0].load = Place.DROPPED, Load.EMPTY
    with writing(campaign, "gm") as log:
        save_edit(log, wu, before, after)
    page = library.edit("Viper 17").save(name="Viper II", damage="12")
    assert "“Viper 17” is renamed “Viper II”, for Wu, Viktor too." in words(page)
    guns = [gun for name in ("Wu", "Viktor") for gun in sheet_named(campaign, name).weapons]
    assert [(gun.name, gun.rating, gun.place, gun.load) for gun in guns] == [
        ("Viper II", "12/2/4", Place.DROPPED, Load.EMPTY),
        ("Viper II", "12/2/4", Place.IN_HAND, Load.LOADED),
    ]
    seen = seen_by(seat_player(campaign, wu), campaign, "history-log")
    assert "Wu’s “Viper II” changes with the library" in seen
    assert "Viktor" not in seen
    assert not list(discrepancies(campaign))


def test_two_tabs_keep_each_others_changes_and_ask_about_a_clash(library):
    first, second, third = (library.edit("Viper 17") for _ in range(3))
    first.save(damage="11")
    second.save(reload="6")
    assert "changed to “11” elsewhere" in words(third.save(damage="9"))
    assert dict(library["Viper 17"].numbers).items() >= {"damage": 11, "reload": 6}.items()


def test_bad_input_is_refused_and_handed_back(library):
    page = library.new().save(name=" iron  SKIN", about="Mine")
    assert "The library already has “Iron Skin”" in words(page.select_one("#rule-name_error"))
    assert words(page.select_one("#rule-about")) == "Mine"
    assert "The library already has" in words(library.edit("Viper 17").save(name="Iron Skin"))
    assert "Say what it does" in words(library.new().save(name="Empty"))
    assert len(library.new(weapon=True).save(name="Club", damage="", mook_bonus="3").select(".field .error")) == 2
    assert list(library.entries()) == ["Iron Skin", "Viper 17"]


def test_a_form_that_is_sent_twice_makes_one_entry(library):
    tab = library.new()
    assert not any(tab.save(name="Leap", about="Far.").select(".error") for _ in range(2))
    assert len(library.entries()) == 3


def test_those_who_had_a_deleted_entry_keep_it(library, wu):
    for name in library.entries():
        library.give(name, wu)
    had, stale = sheet_named(library.campaign, "Wu"), library.edit("Viper 17")
    for name in library.entries():
        assert "It stays with Wu" in words(library.delete(name))
    assert not library.entries()
    has, [rule] = sheet_named(library.campaign, "Wu"), worded_rules(library.campaign)
    assert (has.schticks, has.weapons[0].rating) == (had.schticks, "10/2/4")
    assert (rule.key,) == has.schticks[0].abilities
    stale.save(damage="13")
    assert dict(library["Viper 17"].numbers)["damage"] == 13
    assert sheet_named(library.campaign, "Wu") == has


def test_taking_it_away_removes_its_line(library, wu):
    library.give("Iron Skin", wu)
    assert library.give("Iron Skin", wu, "take").select_one("[name=give][aria-pressed=false]")
    assert sheet_named(library.campaign, "Wu").schticks == []


def test_lines_that_are_alike_go_into_the_library_at_one_press(library):
    for name, damage in (("Ann", 8), ("Bo", 8), ("Cy", 9)):
        make_character(library.campaign, f"{name}\n{STATS}\nWeapons: Knife {damage}")
    button = library.page().select_one("#on-sheets button")
    sent = [library.client.post(button["hx-post"], {"find": button["value"]}) for _ in range(2)]
    assert [response.status_code for response in sent] == [302, 409]
    library.edit("Knife").save(damage="6")
    assert [sheet_named(library.campaign, name).weapons[0].damage for name in ("Ann", "Bo", "Cy")] == [6, 6, 9]


def test_an_edit_that_would_cancel_a_waiting_roll_is_refused_whole(library, wu):
    campaign = library.campaign
    library.give("Viper 17", wu)
    Screen(library.client, library.url("sheet", wu.key)).roll(**{f"extras.real_dice.{wu.key}": "true"})
    assert "Settle that first" in words(library.edit("Viper 17").save(damage="12"))
    assert dict(library["Viper 17"].numbers)["damage"] == sheet_named(campaign, "Wu").weapons[0].damage == 10


def test_an_entry_plays_and_text_alone_is_shown(risus_library, gm_client, campaign, dice):
    mara = make_character(campaign, "Mara: Sailor (2)")
    fight = make_fight(campaign, "Ogre: Brute (2)")
    risus_library.give("Brawn", mara)
    press(gm_client, campaign, mara, give=risus_library["Roar"].key)
    screen = Screen(gm_client, fight.get_absolute_url())
    assert screen.text("#cues") == "Mara Brawn +2 to your total. Roar Scares horses."
    dice(1, 1, 1, 2)
    screen.roll()
    assert sheet_named(campaign, "Ogre").cliches[0].current == 1


def test_players_learn_nothing_of_a_foes_entries(library, wu):
    campaign = library.campaign
    make_fight(campaign, f"Thug\n{STATS}")
    player = seat_player(campaign, wu)
    version = version_of(player, campaign)
    library.give("Iron Skin", campaign.characters.get(name="Thug"))
    library.edit("Iron Skin").save(about="Bullets bend too.")
    assert version_of(player, campaign) == version
    assert not any("Iron Skin" in seen_by(player, campaign, route) for route in ("dashboard", "history-log"))
    assert "Iron Skin" not in seen_by(player, campaign, "own-abilities", wu.key)
    assert player.get(library.url("library")).status_code != 200


def test_one_that_says_the_foe_is_kept_off_heroes(risus_library, campaign):
    risus_library.new().save(name="Menace", text="The foe gets +1 die.")
    assert risus_library.give("Menace", make_character(campaign, "Mara: Sailor (2)")).select(".error")
    assert not risus_library.give("Menace", make_character(campaign, "Ogre: Brute (2)", Shelf.BESTIARY)).select(
        ".error"
    )


def test_a_game_with_no_weapons_offers_none(risus_library, gm_client):
    assert "weapon" not in words(risus_library.page()).lower()
    assert gm_client.get(risus_library.url("library-new") + "?weapon").status_code == 404


def test_it_survives_an_archive(gm, gm_client, library, wu, tmp_path):
    library.give("Viper 17", wu)
    copy = Pages(gm_client, imported(exported(library.campaign, tmp_path), gm, tmp_path))
    assert copy.entries() == library.entries()
    copy.edit("Viper 17").save(damage="12")
    assert sheet_named(copy.campaign, "Wu").weapons[0].damage == 12


@pytest.mark.parametrize(
    "fault", [{"numbers": (("place", 1),)}, {"in_library": False}, {"name": "IRON skin"}], ids=", ".join
)
def test_an_archive_with_an_unsound_entry_is_refused(library, fault):
    revision = Revision.of([library["Iron Skin"], structs.replace(library["Viper 17"], **fault)])
    with pytest.raises(Unfit):
        _require_sound_library(revision, GAMES["feng-shui"])


def test_a_copy_in_another_campaign_brings_its_entries_unless_the_name_is_taken(gm, gm_client, library, wu):
    other = Pages(gm_client, make_campaign(gm, "feng-shui", name="Another"))
    other.new(weapon=True).save(name="Viper 17", damage="8")
    for name in library.entries():
        library.give(name, wu)
    gm_client.post(library.url("characters-copy"), {"target": other.campaign.id, "characters": [wu.key]})
    assert list(other.entries()) == ["Iron Skin", "Viper 17"]
    sheet = sheet_named(other.campaign, "Wu")
    assert [entry.name for *_, entry in library_of(other.campaign).followers(sheet)] == ["Iron Skin"]
    assert sheet.weapons[0].damage == 10
