from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaigns.log import writing
from characters.models import Character
from encounters.visibility import Sight
from rulebook.fights import Conceal

LOG = "history-log"


def found(table, text, by=None):
    return len(table.texts(".entry", LOG, q=text, by=by))


def rename(table, character, name):
    with writing(table.campaign, "gm"):
        Character.objects.filter(id=character.id).update(name=name)


@pytest.fixture
def duel(table):
    table.start("Troll: Brute (2)")
    table.attack(6, 6, 5, 5, 6)
    return table


def test_a_rolls_cliches_and_totals_are_found_and_are_in_the_csv(duel):
    assert [found(duel, text) for text in ("brute", "sailor 17", "brute 11", "sailor 99")] == [1, 1, 1, 0]
    ours, theirs = duel.rows(q="brute")[0]["Rolls"].splitlines()
    assert "Sailor" in ours and ours.endswith(": 17") and "Brute" in theirs and theirs.endswith(": 11")


def test_players_find_no_roll_that_is_kept_from_them(duel):
    duel.set(players_see_numbers=False)
    assert [found(duel, text, duel.player) for text in ("sailor 17", "sailor 11")] == [1, 0]
    assert "11" not in duel.rows(by=duel.player)[-1]["Rolls"]


@pytest.mark.parametrize(
    ("one", "other"),
    [("O’Neil", "O'Neil"), ("Søren", "soren"), ("Łukasz Æsir", "lukasz aesir"), ("−2", "-2"), ("Ab\u202ecd", "abcd")],
)
def test_either_spelling_finds_both(table, one, other):
    table.note(one, other, "Nobody")
    assert found(table, one) == found(table, other) == 2


@pytest.mark.parametrize(
    ("text", "count"),
    [('"red door"', 2), ("“red door”", 2), ('"red door" opens', 1), ('"door red"', 0), ('"red door', 3), ('""', 3)],
)
def test_a_phrase_in_quotes_is_found_whole(table, text, count):
    table.note("The red door opens", "A red\n door", "The door is red")
    assert found(table, text) == count


def test_a_renamed_hero_is_found_by_her_present_name_in_every_entry(table):
    table.check(6, 6, 6)
    rename(table, table.hero, "Ingrid Holm")
    table.check(6, 6, 6)
    for by in (table.gm, table.player):
        assert [found(table, text, by) for text in ("ingrid", '"holm succeeds"', "zoe")] == [2, 2, 1]
    rename(table, table.hero, "Zoë")
    assert found(table, "zoe") == 2


def test_a_foes_new_name_stays_behind_its_alias(duel):
    duel.do(Conceal(who=duel.foe.key, alias="Shape"))
    rename(duel, duel.foe, "Duke")
    assert found(duel, "duke sailor") == 1
    assert [found(duel, f"{name} sailor", duel.player) for name in ("duke", "troll", "shape")] == [0, 0, 1]


def test_the_database_rules_out_a_phrase_whose_words_are_common(table, monkeypatch):
    table.check(6, 6, 6)
    table.note("The newest, which every page of history reads.")
    read, see = [], Sight.entry
    monkeypatch.setattr(Sight, "entry", lambda sight, entry: read.append(entry.topic) or see(sight, entry))
    assert found(table, '"succeeds zoe"') == 0
    assert read == ["note"]


def test_entries_stored_with_less_text_to_search_are_brought_up_to_date(duel):
    duel.note("Søren")
    duel.campaign.entries.update(search_text="søren")
    migration = import_module("campaigns.migrations.0002_search_rolls")
    migration.rewrite_search_text(apps, SimpleNamespace(connection=connection))
    assert found(duel, "soren") == found(duel, "brute 11") == 1
