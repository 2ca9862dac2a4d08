"""A hero's record: advancements, archetype, melodramatic hook and attuned sites."""

import pytest
from django.urls import reverse

from campaigns.log import writing
from encounters.audit import discrepancies
from encounters.play.acting import start_session
from tests.characters.pasting.conftest import Box
from tests.encounters.archive.files import exported, imported
from tests.encounters.test_older_forms import Tab
from tests.making import make_campaign, make_character, sheet_named
from tests.screen import Screen, soup, words
from tests.seating import seat_player

MEI = "Mei\nGuns 14, Defense 13, Toughness 6, Speed 7, Fortune 6\nSkills: Driving 9"


class Hero:
    def __init__(self, client, campaign, text):
        self.client, self.campaign, self.row = client, campaign, make_character(campaign, text)

    def address(self, route):
        return reverse(route, args=[self.campaign.id, self.row.key])

    def editor(self):
        return Tab(self.client, self.address("sheet-edit"))

    @property
    def sheet(self):
        return sheet_named(self.campaign, self.row.name)

    @property
    def record(self):
        return [(each.name, each.session) for each in self.sheet.advancements]

    def undo(self, key):
        reply = self.client.post(self.address("advancement-undo"), {"advancement": key}, follow=True)
        return words(soup(reply).select_one(".messages li:last-child, .message:last-child"))

    def begin_session(self):
        with writing(self.campaign, "gm") as log:
            start_session(log)


@pytest.fixture
def mei(gm, gm_client):
    return Hero(gm_client, make_campaign(gm, "feng-shui"), MEI)


@pytest.fixture
def advanced(mei):
    mei.begin_session()
    editor = mei.editor()
    schtick = {editor.line(0, field, "schticks"): text for field, text in (("name", "Drift"), ("text", "Sideways."))}
    assert editor.save({"sheet.max_fortune": 7, editor.line(0, "value", "skills"): 10, "advancement": "", **schtick})
    return mei


def test_what_was_taken_is_worked_out_from_the_edit(advanced):
    assert advanced.record == [("Fortune 6 → 7", 1), ("Driving 9 → 10", 1), ("New schtick: Drift", 1)]
    assert "Mei advances. Fortune 6 → 7." in Screen(advanced.client, advanced.address("sheet")).newest


def test_a_plain_save_records_nothing_and_only_a_gain_offers_to(mei):
    def offer(changes):
        reply = mei.client.post(mei.address("sheet-edit"), mei.editor().values | changes, headers={"HX-Request": "1"})
        return [words(each) for each in soup(reply).select("#gains small")]

    assert offer({"sheet.defense": 14}) == ["Defense 13 → 14"] and offer({"sheet.defense": 12}) == []
    assert mei.editor().save({"sheet.defense": 14}) and mei.record == []


def test_each_is_undone_alone_and_only_once(advanced):
    fortune, skill, schtick = (each.key for each in advanced.sheet.advancements)
    assert advanced.undo(fortune) == "Undone: Fortune 6 → 7"
    assert "no longer on the sheet" in advanced.undo(fortune)
    sheet = advanced.sheet
    assert (sheet.max_fortune, sheet.fortune, sheet.skills[0].value, len(sheet.schticks)) == (6, 6, 10, 1)
    advanced.undo(schtick), advanced.undo(skill)
    assert (advanced.sheet.skills[0].value, advanced.sheet.schticks, advanced.record) == (9, [], [])
    assert "sideways" in advanced.campaign.entries.order_by("-number")[1].search_text
    assert discrepancies(advanced.campaign) == []


def test_a_number_that_has_risen_again_is_undone_from_the_top(advanced):
    advanced.editor().save({"sheet.max_fortune": 8, "advancement": ""})
    first, *_, last = (each.key for each in advanced.sheet.advancements)
    assert "Undo the later advancement first" in advanced.undo(first)
    advanced.undo(last), advanced.undo(first)
    assert advanced.sheet.max_fortune == 6


def test_two_editors_keep_each_others_work_and_ask_about_a_clash(mei):
    first, second = mei.editor(), mei.editor()
    assert first.save({"sheet.max_fortune": 7, "sheet.archetype": "Courier", "sheet.hook": "Debt", "advancement": ""})
    changes = {"sheet.sites": "Pier 9", "sheet.max_fortune": 7, second.line(0, items="advancements"): "Met the abbot"}
    assert not second.save(changes | {"sheet.hook": "Pride"}) and "also changed elsewhere" in second.errors
    assert second.save({"advancement": ""})
    assert (mei.sheet.archetype, mei.sheet.hook, mei.sheet.sites) == ("Courier", "Pride\nDebt", "Pier 9")
    assert mei.record == [("Fortune 6 → 7", None), ("Met the abbot", None)]


def test_an_editor_left_open_doesnt_bring_back_what_was_undone(advanced):
    editor = advanced.editor()
    for each in advanced.sheet.advancements:
        advanced.undo(each.key)
    assert editor.save({"sheet.archetype": "Courier"})
    assert (advanced.record, advanced.sheet.max_fortune, advanced.sheet.schticks) == ([], 6, [])


def test_a_sheet_shows_them_only_if_it_has_them_and_a_player_cant_undo(mei):
    player = seat_player(mei.campaign, mei.row)
    labels = ("Archetype", "Melodramatic hook", "Attuned sites", "Advancements")

    def shown():
        addresses = (mei.address("sheet"), mei.address("sheet-print"), mei.campaign.get_absolute_url())
        return [label in words(soup(player.get(address))) for address in addresses for label in labels]

    assert not any(shown())
    texts = {"sheet.archetype": "Courier", "sheet.hook": "Debt", "sheet.sites": "Pier 9"}
    mei.editor().save(texts | {"sheet.speed": 8, "advancement": ""})
    assert all(shown()) and not Screen(player, mei.address("sheet")).page.select("#advancements button")
    player.post(mei.address("advancement-undo"), {"advancement": mei.sheet.advancements[0].key})
    assert mei.sheet.speed == 8


def test_a_sheet_pasted_over_keeps_its_record_which_can_still_be_undone(advanced):
    advanced.editor().save({"sheet.archetype": "Courier"})
    pasted = MEI.replace("Driving 9", "Driving 10\nHook: Debt\nAdvancement taken: Driving 9 → 10 (session 1)")
    Box(advanced.client, advanced.campaign).type(pasted).send(save="party", clash="replace")
    assert (advanced.sheet.archetype, advanced.sheet.hook, len(advanced.record)) == ("Courier", "Debt", 3)
    advanced.undo(advanced.sheet.advancements[1].key)
    assert advanced.sheet.skills[0].value == 9


def test_an_archive_keeps_the_record(advanced, gm, tmp_path):
    advanced.editor().save({"sheet.archetype": "Courier", "sheet.hook": "Debt", "sheet.sites": "Pier 9"})
    assert sheet_named(imported(exported(advanced.campaign, tmp_path), gm, tmp_path), "Mei") == advanced.sheet


def test_risus_records_the_rolls_that_gained_a_die_in_the_session_that_they_began(gm_client, campaign, dice):
    ada = Hero(gm_client, campaign, "Ada: Sailor (2), Cook (1), Spy (1)")
    before, screen = ada.sheet, Screen(gm_client, campaign.get_absolute_url()).click("Advancement")
    dice(2, 4, 6, 1)
    screen.roll(**{f"action__cliches__{before.key}": [each.key for each in before.cliches]})
    screen.answer().answer(name="Poet")
    assert ada.record == [("Sailor (2) → Sailor (3)", 1), ("New cliché: Poet (1)", 1)]
    assert screen.click("Undo") and ada.sheet == before
    screen.click("Redo")
    for each in ada.sheet.advancements:
        ada.undo(each.key)
    assert ada.sheet == before and discrepancies(campaign) == []
