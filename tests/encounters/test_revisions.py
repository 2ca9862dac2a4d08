"""Worded rules and the party's counters, through play, history and archives."""

import pytest
from msgspec.structs import replace

from campaigns._worded_rules import worded_rules
from campaigns.audience import Audience, Role
from campaigns.models import Campaign
from encounters.archive.records import BadArchive
from encounters.audit import discrepancies
from encounters.history.replay import replay_of
from encounters.play.acting import Order, perform
from encounters.play.scene import Place, load_scene
from encounters.play.undoing import undo
from encounters.visibility import sight_of
from rulebook.corrections import Label
from rulebook.fights import Pause, Start
from rulebook.refusal import Refusal
from rulebook.risus.actions.attack import Attack
from tests.campaigns.test_worded_rules import FOG, VENOM, word
from tests.encounters.archive.files import exported, first, imported, records_in, sealed
from tests.making import as_gm, table_of
from tests.screen import Screen

THICK_FOG = replace(FOG, text="Nobody sees a thing.")
WIN = (6, 6, 6, 1, 1, 1)


@pytest.fixture(autouse=True)
def rules_met(monkeypatch):
    """An attack or a label adds 1 to the party's Grit. This lists the worded rules that each was resolved under."""
    met = []

    def with_grit(resolve):
        def wrapped(action, play):
            resolve(action, play)
            revision, counters = play.table.rules.revision, play.table.party.counters
            met.append(revision and revision.rules)
            counters["Grit"] = counters.get("Grit", 0) + 1

        return wrapped

    for action in (Attack, Label):
        monkeypatch.setattr(action, "resolve", with_grit(action.resolve))
    return met


def grit(campaign, fight):
    """The same whether stored or remembered, in the fight or out of it, and for players too."""
    stored = table_of(campaign, fight)
    remembered = [load_scene(campaign, place).table for place in (Place(), Place(fight.key))]
    seen = sight_of(Audience(campaign, Role.SPECTATOR, "")).table(stored)
    assert all(table.party == stored.party for table in (*remembered, seen))
    assert discrepancies(campaign) == []
    return stored.party.counters.get("Grit", 0)


def label_outside(campaign, hero):
    perform(as_gm(campaign), Place(), Order(Label(who=hero.key, name="Wet")))


def test_an_amended_roll_uses_the_rule_as_it_was(screen, campaign, fight, party, dice, rules_met):
    word(campaign, FOG)
    dice(*WIN, 1)
    screen.roll()
    word(campaign, THICK_FOG)
    screen.click("Amend").roll(**{f"action.efforts.{party[0].key}.modifier": 1})
    assert (campaign.entries.filter(standing="amended").count(), rules_met[-1]) == (1, (FOG,))
    assert (worded_rules(campaign), grit(campaign, fight)) == ((THICK_FOG,), 1)


def test_a_waiting_roll_uses_the_rule_as_it_was_even_in_an_import(
    gm, gm_client, screen, campaign, party, dice, rules_met, tmp_path
):
    word(campaign, FOG)
    screen.roll(**{f"extras.real_dice.{party[0].key}": "true"})
    word(campaign, THICK_FOG)
    for each in (imported(exported(campaign, tmp_path), gm, tmp_path), campaign):
        assert list(each.questions.get().rule_settings["revision"]) == ["key"]
        dice(1, 1, 1)
        Screen(gm_client, each.fights.get().get_absolute_url()).answer(faces__0="6 6 6")
        assert (rules_met.pop(), grit(each, each.fights.get())) == ((FOG,), 1)
        assert all(list(e.rule_settings["revision"]) == ["key"] for e in each.entries.filter(kind="attack"))


def test_the_partys_counters_are_undone_and_redone(screen, campaign, fight, dice):
    dice(*WIN)
    screen.roll()
    assert grit(campaign, fight) == 1
    screen.click("Undo U")
    assert grit(campaign, fight) == 0
    screen.click("Redo")
    assert grit(campaign, fight) == 1


def test_an_undo_names_what_has_changed_the_partys_counters_since(screen, campaign, fight, party, dice):
    dice(*WIN)
    screen.roll()
    label_outside(campaign, party[1])
    with pytest.raises(Refusal, match=r"same value since.*Wet"):
        undo(as_gm(campaign), Place(fight.key), campaign.entries.get(kind="attack").key)
    assert grit(campaign, fight) == 2


def test_the_audit_finds_party_counters_that_the_log_does_not_explain(campaign):
    Campaign.objects.update(party_data={"counters": {"Grit": 3}})
    assert discrepancies(campaign) == ["counters of the party is {'Grit': 3}, but the log gives {}"]


@pytest.fixture
def played(screen, campaign, fight, party, dice):
    word(campaign, FOG, VENOM)
    dice(*WIN)
    screen.roll()
    label_outside(campaign, party[1])
    perform(as_gm(campaign), Place(fight.key), Order(Pause()))
    word(campaign, THICK_FOG)
    perform(as_gm(campaign), Place(fight.key), Order(Start()))
    return campaign


def test_a_replay_has_each_steps_rules_and_counters(played, fight):
    steps = played.entries.filter(kind__in=["attack", Pause.KIND, Start.KIND]).order_by("number")
    tables = [replay_of(sight_of(as_gm(played)), fight.key, entry.key).table for entry in steps]
    assert [table.party.counters.get("Grit") for table in tables] == [None, 1, 2, 2]
    assert [table.rules.revision.rules[0] for table in tables[1:]] == [FOG, FOG, THICK_FOG]


def test_an_archive_carries_every_revision_and_the_counters(gm, played, fight, tmp_path):
    content = exported(played, tmp_path)
    copy = imported(content, gm, tmp_path)
    assert (worded_rules(copy), copy.revisions.count(), grit(copy, fight)) == ((THICK_FOG,), 2, 2)
    assert records_in(exported(copy, tmp_path)) == records_in(content)


def test_an_import_checks_revisions_and_the_party(gm, played, tmp_path):
    content, elsewhere = exported(played, tmp_path), {"revision": {"key": "elsewhere"}}
    inline = {"revision": {"key": "k", "rules": [{"key": "a", "name": "A", "text": ""}]}}
    for kind, change, cause in [
        ("revision", {"rules": []}, "isn't that of its rules"),
        ("revision", {"rules": [{"key": "a", "name": "A", "text": "x" * 2_001}]}, "2000"),
        ("campaign", {"rules": elsewhere}, "isn't in the archive"),
        ("entry", {"rules": elsewhere}, "isn't in the archive"),
        ("entry", {"rules": inline}, "only the key"),
        ("campaign", {"party": {"counters": {"Grit": 9}}}, "doesn't add up"),
        ("campaign", {"party": {"counters": {"Grit": "9"}}}, "Expected `int`"),
    ]:
        records = records_in(content)
        first(records, kind).update(change)
        with pytest.raises(BadArchive, match=cause):
            imported(sealed(records), gm, tmp_path)
    assert Campaign.objects.count() == 1
