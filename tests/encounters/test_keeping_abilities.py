import pytest
from django.urls import reverse
from msgspec import convert
from msgspec.structs import replace

from campaigns._worded_rules import worded_rules
from campaigns.log import writing
from campaigns.models import Campaign
from characters.storage import create_characters
from encounters import mustering
from encounters.audit import discrepancies
from encounters.copying import copy_fresh, duplicate_fight
from rulebook._worded import MOST_RULES
from rulebook.table import Shelf
from tests.campaigns.test_worded_rules import FOG, VENOM, word
from tests.characters.test_editor import Editor
from tests.encounters.archive.files import exported, imported
from tests.making import make_campaign, read, sheet_named, table_of

SHEETS = {"risus": "Eel: Biter (3)", "feng-shui": "Eel\nGuns 13, Def 13, Tou 6, Spd 7\nSnub 9/2/6"}
SPARK = replace(VENOM, key="spark", name="Spark")
KEPT = (("venom",), ("spark",))


@pytest.fixture(params=SHEETS)
def campaign(gm, request):
    campaign = make_campaign(gm, request.param)
    word(campaign, FOG, VENOM, SPARK)
    return campaign


@pytest.fixture
def eel(campaign):
    """A foe with an ability, another on its cliché or weapon, and traces of play."""
    [new] = read(campaign, SHEETS[campaign.game_id], Shelf.BESTIARY)
    sheet = new.sheet
    sheet.abilities, sheet.parts[0].abilities = KEPT
    effect = {"key": "e", "name": "Slick", "stat": "Defense", "change": 1, "until": "permanent"}
    sheet.effects = convert({"key": "k", "effects": [effect]}, type(sheet)).effects
    sheet.uses, sheet.reminders = {"venom": 1}, ["Owes a bite"]
    with writing(campaign, "gm"):
        return create_characters(campaign, [new])[0]


def abilities(sheet):
    return sheet.abilities, sheet.parts[0].abilities


def traces(sheet):
    return len(sheet.effects), len(sheet.uses), len(sheet.reminders)


def test_an_edit_keeps_them(gm_client, campaign, eel):
    Editor(gm_client, reverse("sheet-edit", args=[campaign.id, eel.key])).save(**{"sheet.name": "Moray"})
    sheet = sheet_named(campaign, "Moray")
    assert (abilities(sheet), traces(sheet)) == (KEPT, (1, 1, 1))


def test_a_paste_that_replaces_the_sheet_keeps_them(gm_client, campaign, eel):
    text = SHEETS[campaign.game_id].replace("Eel", "EEL")
    gm_client.post(reverse("paste", args=[campaign.id]), {"text": text, "save": "bestiary", "clash": "replace"})
    sheet = sheet_named(campaign, "EEL")
    assert (sheet.key, abilities(sheet), traces(sheet)) == (eel.key, KEPT, (1, 1, 1))


def test_an_archive_keeps_them(gm, campaign, eel, tmp_path):
    assert sheet_named(imported(exported(campaign, tmp_path), gm, tmp_path), "Eel") == sheet_named(campaign, "Eel")


def test_a_duplicate_has_them_and_nothing_left_by_play(gm_client, campaign, eel):
    gm_client.post(reverse("sheet-duplicate", args=[campaign.id, eel.key]))
    sheet = sheet_named(campaign, "Eel 2")
    assert (abilities(sheet), traces(sheet)) == (KEPT, (0, 0, 0))


def test_copies_of_a_fight_keep_its_abilities_and_its_foes(campaign, eel):
    with writing(campaign, "gm") as log:
        fight = mustering.create_fight(campaign, "The Reef", abilities=("spark",))
        mustering.add_from_bestiary(log, fight, eel, 1, mustering.Entrance())
    Campaign.objects.update(party_data={"counters": {"Grit": 3}})
    campaign.refresh_from_db()
    fresh = copy_fresh(campaign)
    for where, each in [(campaign, fight), (campaign, duplicate_fight(campaign, fight)), (fresh, fresh.fights.get())]:
        table = table_of(where, each)
        assert (table.fight.abilities, [*map(abilities, table.sheets.values())]) == (("spark",), [KEPT])
    assert (fresh.rules, fresh.party.counters, discrepancies(fresh)) == (campaign.rules, {}, [])
    assert traces(sheet_named(fresh, "Eel")) == (0, 0, 0)


def copy_to(client, target, character):
    address = reverse("characters-copy", args=[character.campaign_id])
    form = client.get(address).context["form"]
    [choice] = form["characters"]
    return client.post(address, {"target": target.id, "characters": choice.data["value"].value})


def test_a_copy_in_another_campaign_brings_the_abilities_that_it_lacks(gm, gm_client, campaign, eel):
    target = make_campaign(gm, campaign.game_id)
    word(target, replace(VENOM, text="It tickles."), replace(SPARK, key="their-spark"))
    for name in ("Eel", "Eel 2"):
        copy_to(gm_client, target, eel)
        target.refresh_from_db()
        *_, added = rules = worded_rules(target)
        assert (len(rules), added.text) == (3, VENOM.text)
        assert abilities(sheet_named(target, name)) == ((added.key,), ("their-spark",))


def test_nothing_is_copied_to_a_campaign_with_no_room_for_the_abilities(gm, gm_client, campaign, eel):
    target = make_campaign(gm, campaign.game_id)
    word(target, *(replace(FOG, key=str(number)) for number in range(MOST_RULES)))
    assert f"at most {MOST_RULES} rules" in copy_to(gm_client, target, eel).text
    assert not target.characters.exists()
