"""A schtick keeps its text, and gains a rule only when the GM says so."""

import pytest
from django.urls import reverse

from characters.storage import load_sheets
from encounters.audit import discrepancies
from rulebook._worded import MOST_RULES, Sits, WordedRule
from rulebook.table import Shelf
from tests.characters.pasting.conftest import Box
from tests.characters.test_editor import Editor
from tests.encounters.archive.files import exported, imported
from tests.encounters.rule_editor.giving import AbilityPage, press, seen_by
from tests.encounters.rule_editor.writing import put, stored
from tests.making import make_campaign, make_character, make_fight, sheet_named
from tests.screen import HTMX, Screen, soup, words
from tests.seating import seat_player

MENDS, JOLT = "When a sequence starts, heal 2 wounds.", "When you hit, the opponent loses 1 shot."
MEI = f"""Mei (hero)
Martial Arts 14, Defense 13, Toughness 6, Speed 7, Chi 5
Schtick: Mends: {MENDS}
Schtick: Jolt (1 Chi): {JOLT}
Schtick: Roof runner: When you dodge, you can run up a wall."""
BOMBER = 'Bomber\nGuns 13, Defense 13, Toughness 6, Speed 7\nSchtick: Vest: It goes "boom" when he dies.'
PAID_JOLT = "Spend 1 Chi; when you hit, the opponent loses 1 shot."


@pytest.fixture
def campaign(gm):
    return make_campaign(gm, "feng-shui")


@pytest.fixture
def mei(campaign):
    return make_character(campaign, MEI)


@pytest.fixture
def sheet_page(gm_client, mei):
    return Screen(gm_client, mei.get_absolute_url())


def rules_by_schtick(campaign, name="Mei"):
    texts = {rule.key: rule.text for rule in stored(campaign)}
    schticks = sheet_named(campaign, name).schticks
    assert not any(schtick.as_written for schtick in schticks)
    return {each.name: texts[key] for each in schticks for key in each.abilities}


def take(screen, label="Play them all"):
    button = next(each for each in screen.page.select("[name=as-written]") if words(each).startswith(label))
    return screen.client.post(button["hx-post"], {"as-written": button["value"]}, headers=HTMX)


def editor(client, campaign, character):
    return Editor(client, reverse("sheet-edit", args=[campaign.id, character.key]))


def change(client, campaign, character, index, **fields):
    page = editor(client, campaign, character)
    page.save(**{page.item(index, field, "schticks"): value for field, value in fields.items()})
    return page


def test_nothing_plays_until_one_press_takes_all_that_reads(campaign, sheet_page):
    assert not rules_by_schtick(campaign)
    assert [take(sheet_page).status_code for _ in range(2)] == [204, 204]
    assert rules_by_schtick(campaign) == {"Mends": MENDS, "Jolt": PAID_JOLT}
    sheet_page.reload()
    assert sheet_page.text("dt:has(.badge)") == "Mends Plays itself Jolt Plays itself"
    assert sheet_page.text("#facts").count(MENDS) == 1
    assert campaign.entries.filter(kind="ability").count() == 1
    assert not discrepancies(campaign)


def test_a_stale_press_takes_no_words_that_the_gm_has_not_seen(gm_client, campaign, mei, sheet_page):
    change(gm_client, campaign, mei, 0, text="When a sequence starts, heal 20 wounds.")
    assert take(sheet_page).status_code == 409
    assert not rules_by_schtick(campaign)


def test_the_cost_button_goes_and_a_stale_one_spends_nothing(campaign, sheet_page):
    take(sheet_page)
    assert "Nothing was spent" in sheet_page.click("Jolt").errors
    assert sheet_named(campaign, "Mei").fortune == 5
    assert "Jolt" not in words(sheet_page.card("Mei"))


def test_in_the_editor_a_tick_is_offered_as_the_text_is_typed(gm_client, campaign, mei):
    page = editor(gm_client, campaign, mei)
    name, text, tick = (page.item(3, field, "schticks") for field in ("name", "text", "as_written"))
    page.type(**{name: "Echo", text: "When you miss, gain"})
    assert not page.page.find(attrs={"name": tick})
    page.type(**{text: "When you miss, gain 1 shot."})
    assert page.page.find(attrs={"name": tick})
    page.save(**{tick: "true"})
    assert rules_by_schtick(campaign) == {"Echo": "When you miss, gain 1 shot."}


def test_a_rule_follows_its_text_and_price_until_its_tick_is_cleared(gm_client, campaign, mei, sheet_page):
    take(sheet_page)
    keys = [rule.key for rule in stored(campaign)]
    change(gm_client, campaign, mei, 1, name="Shock", fortune=2)
    assert rules_by_schtick(campaign)["Shock"] == PAID_JOLT.replace("1 Chi", "2 Chi")
    assert [rule.key for rule in stored(campaign)] == keys
    change(gm_client, campaign, mei, 1, as_written="false")
    change(gm_client, campaign, mei, 0, text="Flesh knits before their eyes.")
    assert rules_by_schtick(campaign) == {"Mends": MENDS}
    change(gm_client, campaign, mei, 0, name="")
    assert not rules_by_schtick(campaign)


def test_an_editor_left_open_keeps_a_rule_given_meanwhile(gm_client, campaign, mei, sheet_page):
    page = editor(gm_client, campaign, mei)
    take(sheet_page)
    page.type(**{"sheet.speed": 8})
    page.save()
    assert set(rules_by_schtick(campaign)) == {"Mends", "Jolt"}


def test_editing_one_sheet_leaves_another_with_the_same_rule_alone(gm_client, campaign, mei, sheet_page):
    twin = make_character(campaign, MEI.replace("Mei", "Lin"))
    take(sheet_page), take(Screen(gm_client, twin.get_absolute_url()))
    assert len(stored(campaign)) == 2
    change(gm_client, campaign, twin, 0, text=MENDS.replace("2", "3"))
    assert [rules_by_schtick(campaign, name)["Mends"] for name in ("Mei", "Lin")] == [MENDS, MENDS.replace("2", "3")]


def test_a_full_campaign_says_so_and_keeps_what_was_typed(gm_client, campaign, mei):
    put(campaign, *(WordedRule(f"r{n}", "Other", "Go down.", Sits.GIVEN) for n in range(MOST_RULES)))
    page = change(gm_client, campaign, mei, 0, name="Heals", as_written="true")
    assert "at most 500 rules" in words(page.page.select_one("aside .error"))
    assert page.form()[page.item(0, "name", "schticks")] == ["Heals"]


@pytest.mark.parametrize("is_ticked", [False, True])
def test_a_paste_takes_one_tick(gm_client, campaign, is_ticked):
    box = Box(gm_client, campaign).type(MEI)
    if is_ticked:
        box.tick("Play the 2 that read as rules")
    box.send(save="party")
    assert len(rules_by_schtick(campaign)) == 2 * is_ticked


def test_a_paste_that_replaces_a_sheet_keeps_rules_and_starts_none(gm_client, campaign, sheet_page):
    take(sheet_page, "Play it")
    Box(gm_client, campaign).type(MEI.replace("heal 2", "heal 4")).send(save="party", clash="replace")
    assert rules_by_schtick(campaign) == {"Mends": MENDS.replace("2", "4")}


def test_foes_pasted_into_a_fight_and_the_bestiary_share_their_rules(gm_client, campaign, mei):
    url = reverse("fight-paste", args=[campaign.id, make_fight(campaign).key])
    gm_client.post(url, {"text": f"{BOMBER}\nSchtick: Mends: {MENDS}", "save": "", "keep": "on", "as-written": "on"})
    [rule] = stored(campaign)
    copies = load_sheets(campaign, campaign.characters.exclude(shelf=Shelf.PARTY)).values()
    assert [each.sheet.schticks[1].abilities for each in copies] == [(rule.key,)] * 2


def test_an_archive_and_a_copy_in_another_campaign_keep_the_tie(gm, gm_client, campaign, mei, sheet_page, tmp_path):
    take(sheet_page)
    other = make_campaign(gm, "feng-shui", name="Other")
    gm_client.post(reverse("characters-copy", args=[campaign.id]), {"target": other.id, "characters": mei.key})
    for each in (other, imported(exported(campaign, tmp_path), gm, tmp_path)):
        assert rules_by_schtick(each) == {"Mends": MENDS, "Jolt": PAID_JOLT}


def test_a_players_press_waits_for_the_gm(campaign, mei, sheet_page):
    player = seat_player(campaign, mei)
    dialog = soup(player.get(reverse("own-abilities", args=[campaign.id, mei.key]), headers=HTMX))
    for _ in range(2):
        press(player, campaign, mei, "own-abilities", **{"as-written": dialog.select_one("[name=as-written]")["value"]})
    assert not stored(campaign)
    sheet_page.reload()
    assert sheet_page.text(".proposal > span") == f"Mei asks for Mends: {MENDS} Mei asks for Jolt: {PAID_JOLT}"
    assert not Screen(player, mei.get_absolute_url()).page.select("[name=as-written]")


def test_a_players_tick_on_a_new_hero_waits_for_the_gm(campaign):
    page = Editor(seat_player(campaign), reverse("own-hero-new", args=[campaign.id]))
    line = {page.item(0, field, "schticks"): value for field, value in (("name", "Mends"), ("text", MENDS))}
    page.type(**line, **{"sheet.name": "Mei"})
    page.save(**{page.item(0, "as_written", "schticks"): "true"})
    assert not rules_by_schtick(campaign)
    assert [each.rule.text for each in sheet_named(campaign, "Mei").proposals] == [MENDS]


def test_the_editor_starts_from_a_schticks_moment_and_one_save_plays_it(gm_client, campaign):
    bomber = make_character(campaign, BOMBER, Shelf.BESTIARY)
    tabs = [
        AbilityPage(gm_client, campaign, bomber, part=sheet_named(campaign, "Bomber").schticks[0].key) for _ in "12"
    ]
    tabs[0].save()
    assert rules_by_schtick(campaign, "Bomber") == {
        "Vest": "When you go down, remind \"Vest: It goes 'boom' when he dies\"."
    }
    assert "Vest Reminds" in seen_by(gm_client, campaign, "sheet", bomber.key)
    tabs[1].save(text="When the foe goes down, all enemies take 3 wounds.")
    assert len(sheet_named(campaign, "Bomber").schticks[0].abilities) == 1


def test_a_rule_written_for_a_schtick_that_has_gone_is_handed_back(gm_client, campaign, mei):
    page = AbilityPage(gm_client, campaign, mei, part=sheet_named(campaign, "Mei").schticks[2].key)
    change(gm_client, campaign, mei, 2, name="")
    assert "removed from the sheet" in words(page.save())
    assert not stored(campaign)


def test_every_schtick_is_beside_the_form_and_a_foes_only_for_the_gm(gm_client, campaign, mei):
    fight, player = make_fight(campaign, BOMBER), seat_player(campaign, mei)
    screen = Screen(gm_client, fight.get_absolute_url()).roll()
    assert "Mends, Jolt, Roof runner" in words(screen.card("Mei"))
    assert all(text in screen.text("#cues") for text in (MENDS, "run up a wall", "boom"))
    take(screen, "Play it")
    assert f"{MENDS} Plays itself" in screen.redraw().text("#cues")
    phone = Screen(player, campaign.get_absolute_url())
    assert "run up a wall" in phone.text()
    assert "Vest" not in phone.text()
    assert not phone.page.select("[name=as-written]")
