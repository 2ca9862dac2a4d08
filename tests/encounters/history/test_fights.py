import pytest

from campaigns.models import Entry
from encounters.history import replay
from encounters.play.scene import Place
from rulebook.fights import Pause, Start
from rulebook.risus.actions.fighting import End
from rulebook.risus.actions.recovery import Heal
from tests.screen import words

WIN, LOSE = (6, 6, 6), (1, 1, 1)


@pytest.fixture(params=[2, 20])
def milestones(request, monkeypatch):
    """A step is the same whichever milestone it is reached from."""
    monkeypatch.setattr(replay, "_BETWEEN_MILESTONES", request.param)


def dice_at(table, entry, name):
    page = table.read("history-step", table.fight.key, entry.key)
    return page.find("article", attrs={"aria-label": name}).select_one(".squares")["aria-label"]


def test_the_report_tells_who_fought_how_it_ended_and_what_was_unlikely(table):
    table.start("Troll: Brute (2)")
    table.attack(*LOSE, 6, 6)
    table.attack(6, 6, 1, 1)
    table.attack(6, 6, 1)
    table.do(End(fates={table.foe.key: "captured"}))
    page = table.read("history-fight", table.fight.key)
    assert "Left standing: Heroes" in words(page.select_one(".lead"))
    assert [list(each.stripped_strings) for each in page.select(".roll-call li")] == [
        ["Zoë", "standing"],
        ["Troll", "captured"],
    ]
    assert words(page.select_one("figcaption")) == "Heroes 100% → 67% Foes 100% → 0%"
    assert words(page.select_one(".remark")) == "The chance for Troll was 15%, and the dice came through."
    assert table.texts("#defeats .sentence", "history-character", table.foe.key)[0].endswith("Troll is out.")
    assert "Troll: captured" in table.texts(".bout", "history")[0]


def test_replay_shows_cards_as_they_stood_and_skips_what_was_undone(table, milestones):
    table.start("Troll: Brute (3)")
    first = table.attack(*WIN, *LOSE)
    undone = table.attack(*WIN, 1, 1)
    table.undo(undone)
    last = table.attack(*LOSE, 6, 6)
    assert [dice_at(table, first, name) for name in ("Zoë", "Troll")] == ["3 of 3", "2 of 3"]
    assert [dice_at(table, last, name) for name in ("Zoë", "Troll")] == ["2 of 3", "2 of 3"]
    assert table.texts("#position", "history-step", table.fight.key, last.key) == ["Step 3 of 3"]
    assert table.gm.get(table.url("history-step", table.fight.key, undone.key)).status_code == 302


def test_replay_follows_changes_made_outside_the_fight(table, milestones):
    table.start("Troll: Brute (3)")
    hurt = table.attack(*LOSE, *WIN)
    table.do(Heal(who=table.hero.key), place=Place())
    healed = table.attack(*WIN, *LOSE)
    table.attack(*LOSE, 6, 6)
    table.do(Pause())
    table.do(Heal(who=table.hero.key), place=Place())
    resumed = table.do(Start())
    assert [dice_at(table, entry, "Zoë") for entry in (hurt, healed, resumed)] == ["2 of 3", "3 of 3", "3 of 3"]


def test_a_fight_whose_start_was_undone_has_no_report(table):
    table.start("Troll: Brute (3)")
    table.undo(table.campaign.entries.latest("number"))
    assert table.gm.get(table.url("history-fight", table.fight.key)).status_code == 404
    assert table.texts(".bout", "history") == []


def test_replay_follows_a_change_made_in_another_fight(table, milestones):
    table.start("Imp: Pest (3)")
    table.attack(*LOSE, *WIN)
    table.do(Pause())
    paused = table.place
    table.start("Troll: Brute (3)")
    before = table.attack(6, 6, *LOSE)
    table.do(Heal(who=table.hero.key), place=paused)
    after = table.attack(*WIN, 1, 1)
    assert [dice_at(table, entry, "Zoë") for entry in (before, after)] == ["2 of 3", "3 of 3"]


def test_a_late_step_reads_only_the_entries_since_its_milestone(table, monkeypatch):
    monkeypatch.setattr(replay, "_BETWEEN_MILESTONES", 3)
    table.start("Troll: Brute (3)")
    *_, last = [table.attack(*WIN, *WIN) for _ in range(10)]
    assert dice_at(table, last, "Troll") == "3 of 3"
    read, from_db = [], Entry.from_db
    monkeypatch.setattr(Entry, "from_db", lambda *row: read.append(row) or from_db(*row))
    assert table.texts("#position", "history-step", table.fight.key, last.key) == ["Step 11 of 11"]
    numbers = [values[fields.index("number")] for _, fields, values in read]
    assert numbers == [last.number - 1, last.number, last.number]  # then the newest, for the page to ask after news
    hit = table.attack(*WIN, *LOSE)
    assert dice_at(table, hit, "Troll") == "2 of 3"
