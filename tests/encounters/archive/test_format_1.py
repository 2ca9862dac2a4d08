import json

import pytest

from characters.models import PART_MODELS
from encounters.archive.importing import import_campaign
from tests.fixtures import FORMAT_1, archive_of, unpack_database
from tests.fixtures.contents import contents_of
from tests.screen import Screen
from tests.server import Server

CONTENTS = json.loads((FORMAT_1 / "contents.json").read_text())
# With dice that show 5, 2, 5, 2…: the sentence, and the one change to a sheet.
WAITING_ROLLS = {
    "risus": ("Major Stahl fends off Doctor Amsel, who loses a die.", ("current", 4, 3)),  # 14 against 19
    "feng-shui": ("Little Heron hits Captain Brine for 6 wounds.", ("wounds", 0, 6)),  # 15 + 3 − 15 + 10 − 7
}


def assert_waiting_roll_goes_on(campaign, client, dice):
    sentence, harm = WAITING_ROLLS[campaign.game_id]
    dice(5, 2, 5, 2, 5, 2, 5, 2, 5)
    screen = Screen(client, campaign.fights.get(status="running").get_absolute_url()).click("Roll them for me")
    entry = campaign.entries.latest("number")
    assert entry.kind == "attack"
    assert sentence in screen.newest
    assert [(each.field, each.before, each.after) for each in entry.changes if each.holder == "sheet"] == [harm]
    assert not campaign.questions.exists()


@pytest.mark.parametrize("game", ["risus", "feng-shui"])
def test_an_archive_of_format_1_opens_whole(gm, game):
    campaign = import_campaign(archive_of(game), gm)
    assert contents_of(campaign) == CONTENTS[game]
    assert {entry.standing for entry in campaign.entries.all()} == {"done", "undone", "amended"}
    assert {entry.kind for entry in campaign.entries.all()} >= {"start", "attack", "undo", "redo", "note", "edit"}
    assert PART_MODELS[campaign.game.sheet_type.PARTS].objects.filter(removed=True).count() == 1


@pytest.mark.parametrize("game", ["risus", "feng-shui"])
def test_a_waiting_roll_of_format_1_can_be_answered(gm, gm_client, dice, game):
    assert_waiting_roll_goes_on(import_campaign(archive_of(game), gm), gm_client, dice)


@pytest.mark.parametrize("game", ["risus", "feng-shui"])
def test_a_waiting_roll_outlives_the_adding_of_fields(gm, gm_client, dice, game):
    campaign = import_campaign(archive_of(game), gm)
    question = campaign.questions.get()
    for sheet, fighter in question.held.values():
        del sheet["conditions"], fighter["alias"]
        for part in sheet[campaign.game.sheet_type.PARTS]:
            del part["sides" if game == "risus" else "mook_bonus"]
    question.save()
    assert_waiting_roll_goes_on(campaign, gm_client, dice)


def test_a_database_of_format_1_opens_whole(gm, gm_client, dice, tmp_path):
    unpack_database(tmp_path)
    boxcars = Server(tmp_path).command
    checked = boxcars("check-log")
    assert checked.returncode == 0, checked.stderr
    for number, contents in enumerate(CONTENTS.values(), 1):
        assert f"Campaign {number}: {len(contents['log'])} entries add up" in checked.stdout
        assert boxcars("export", number, tmp_path / "out").returncode == 0
        campaign = import_campaign(tmp_path / "out", gm)
        assert contents_of(campaign) == contents
        assert_waiting_roll_goes_on(campaign, gm_client, dice)
