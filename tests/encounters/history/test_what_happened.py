"""History tells what happened at the time, whatever has happened since."""

import pytest

from campaigns.log import writing
from encounters import mustering
from encounters._namesakes import renumbered
from encounters.play.acting import start_session
from rulebook.corrections import Correct
from rulebook.feng_shui.actions.ending import EndFight
from rulebook.fights import Arrange, Conceal, Join, Leave, Pause
from rulebook.risus.actions.fighting import End
from rulebook.risus.actions.recovery import Heal
from rulebook.table import Shelf
from tests.encounters.history.playing import Table
from tests.encounters.history.test_secrets import everything
from tests.making import make_campaign, make_character, read
from tests.rulebook.feng_shui.cast import swerve
from tests.screen import Screen

WIN, LOSE = (6, 6, 6), (1, 1, 1)


def add(table, text, **entrance):
    with writing(table.campaign, "gm") as log:
        mustering.add_foes(log, table.fight, read(table.campaign, text, Shelf.FIGHT), mustering.Entrance(**entrance))
    return table.campaign.characters.latest("id")


def next_session(table):
    with writing(table.campaign, "gm") as log:
        start_session(log)


def report(table, selector, by=None):
    return table.texts(selector, "history-fight", table.fight.key, by=by)


def roll_call(table, by=None):
    rows = table.read("history-fight", table.fight.key, by=by).select(".roll-call li")
    return {row.b.text: row.select_one(".badge").text for row in rows}


def defeats(table, who):
    return table.texts(".figures dd", "history-character", who.key)[1]


def line_ups(table):
    """Oldest first."""
    return table.texts(".bout > .hint", "history")[::-1]


class FengShuiTable(Table):
    def __init__(self, gm, client, dice):
        self.campaign, self.gm, self.dice = make_campaign(gm, "feng-shui"), client, dice
        self.hero = make_character(self.campaign, "Mei: Guns 13, Defense 13, Toughness 6, Speed 7, Fortune 0")
        self.start("Thugs x3 (mooks): Attack 8, Defense 13, Speed 5")

    def correct(self, who, field, to):
        return self.do(Correct(ref=f"sheet/{who.key}/{field}//", to=to))

    def fail_death_check(self):
        self.correct(self.hero, "marks", "3")
        return self.do(EndFight(), *swerve(-4))


@pytest.fixture
def feng_shui(gm, gm_client, dice):
    return FengShuiTable(gm, gm_client, dice)


def test_a_failed_death_check_is_a_defeat(feng_shui):
    assert feng_shui.fail_death_check().story.defeated == [feng_shui.hero.key]
    assert roll_call(feng_shui)["Mei"] == "dying"
    assert defeats(feng_shui, feng_shui.hero) == "1"
    assert "Heroes 100% → 0%" in report(feng_shui, "figcaption span")


def test_a_failed_death_check_counts_where_only_the_stored_changes_tell_of_it(feng_shui):
    end = feng_shui.fail_death_check()
    del end.story_data["defeated"]
    end.changes_data = [change for change in end.changes_data if change["field"] != "fate"]
    end.save()
    seat = feng_shui.fight.combatants.get(key=feng_shui.hero.key)
    seat.play["fate"] = ""
    seat.save()
    assert roll_call(feng_shui)["Mei"] == "out"
    assert defeats(feng_shui, feng_shui.hero) == "1"


def test_falling_and_then_dying_is_one_defeat(feng_shui):
    feng_shui.correct(feng_shui.hero, "state", "subdued")
    feng_shui.fail_death_check()
    assert defeats(feng_shui, feng_shui.hero) == "1"


def test_a_correction_that_puts_a_foe_out_is_a_defeat_until_it_is_undone(feng_shui):
    entry = feng_shui.correct(feng_shui.foe, "mooks", "0")
    assert defeats(feng_shui, feng_shui.foe) == "1"
    feng_shui.undo(entry)
    assert defeats(feng_shui, feng_shui.foe) == "0"


def test_a_session_lists_who_was_in_the_fight_then_and_on_which_side(table):
    table.start("Troll: Brute (3)", "Imp: Pest (1)", "Elf: Archer (2)")
    imp, elf = (table.campaign.characters.get(name=name) for name in ("Imp", "Elf"))
    table.do(Leave(who=imp.key))
    add(table, "Mistake: Pest (1)")
    table.undo(table.campaign.entries.latest("number"))
    next_session(table)
    add(table, "Wolf: Biter (2)")
    table.do(Arrange(sides={elf.key: "Heroes"}))
    table.do(End(fates={imp.key: "fled"}))
    assert line_ups(table) == ["Zoë against Elf, Troll, Imp", "Zoë, Elf against Troll, Wolf"]
    assert "Zoë against Elf, Troll and Imp." in table.texts(".recap p", "history-recap", 1)
    assert "Imp: fled" in table.texts(".recap p", "history-recap", 2)


def test_a_secret_lifted_later_does_not_bring_the_fight_into_that_session(table):
    table.start("Troll: Brute (3)", hidden=True)
    table.do(End())
    next_session(table)
    table.do(Conceal(who=table.foe.key))
    table.note("It was the troll all along.")
    assert table.texts(".recap h3", "history-recap", 2, secrets=1) == []
    assert table.texts(".recap .quote", "history-recap", 2) == ["It was the troll all along."]
    assert line_ups(table) == ["Zoë against Troll"]


def test_healing_at_the_end_does_not_hide_what_the_fight_cost(table):
    table.start("Troll: Brute (3)")
    table.attack(*LOSE, *WIN)
    table.do(End(heal=0))
    table.note("They limp home.")
    assert "Heroes 100% → 67%" in report(table, "figcaption span")


def test_healing_during_the_fight_leaves_its_low_point_in_the_caption(table):
    table.start("Troll: Brute (3)")
    table.attack(*LOSE, *WIN)
    table.do(Heal(who=table.hero.key))
    table.do(End())
    assert "Heroes 100% → 67% → 100%" in report(table, "figcaption span")


def test_harm_done_in_another_fight_is_no_cost_of_a_paused_one(table):
    table.start("Imp: Pest (3)")
    table.do(Pause())
    paused = table.fight
    table.start("Troll: Brute (3)")
    table.attack(*LOSE, *WIN)
    table.fight = paused
    table.do(End())
    assert "Heroes 100% → 100%" in report(table, "figcaption span")


def test_a_foe_sent_to_the_reserve_keeps_its_past(table):
    table.start("Troll: Brute (3)")
    table.attack(*WIN, *LOSE)
    unmet = add(table, "Wolf: Biter (2)", waiting=True)
    table.do(Leave(who=table.foe.key, waiting=True))
    table.do(Leave(who=unmet.key, waiting=True))
    shown = everything(table, table.player)
    assert "Someone" not in shown
    assert "Wolf" not in shown
    assert roll_call(table, table.player) == roll_call(table) == {"Zoë": "standing", "Troll": "left"}
    assert table.texts(".figures dd", "history-character", table.foe.key, by=table.player)[0] == "1"
    stage = Screen(table.player, table.campaign.get_absolute_url())
    assert stage.card("Troll") is None
    assert "Troll" in stage.newest


def test_a_foe_that_was_hidden_or_never_seen_stays_unknown_in_the_reserve(table):
    table.start("Imp: Pest (3)")
    lurker, undone = add(table, "Lurker: Sneak (2)", hidden=True), add(table, "Wolf: Biter (2)", waiting=True)
    table.do(Leave(who=lurker.key, waiting=True))
    steps = [table.do(Join(who=(undone.key,))), table.do(Leave(who=undone.key, waiting=True))]
    for entry in reversed(steps):
        table.undo(entry)
    shown = everything(table, table.player)
    assert not [name for name in ("Lurker", "Wolf") if name in shown]


@pytest.mark.parametrize("entrance", [{"hidden": True}, {"waiting": True}])
def test_a_number_does_not_betray_a_namesake(table, entrance):
    table.start("Sniper: Marksman (3)", **entrance)
    first, table.foe = table.foe, add(table, "Sniper: Marksman (3)")
    table.attack(*WIN, *LOSE)
    stage = Screen(table.player, table.campaign.get_absolute_url())
    assert stage.card("Sniper").select_one(".squares")["aria-label"] == "2 of 3"
    assert "Sniper 2" not in stage.response.text + everything(table, table.player)
    assert "Seen as Sniper" in Screen(table.gm, table.fight.get_absolute_url()).card("Sniper 2").text
    table.do(Conceal(who=first.key) if "hidden" in entrance else Join(who=(first.key,)))
    assert list(roll_call(table, table.player)) == ["Zoë", "Sniper", "Sniper 2"]


def test_a_renumbered_foe_is_found_by_the_name_that_players_see(table):
    table.start("Imp: Pest (3)", hidden=True)
    for _ in range(2):
        table.foe = add(table, "Imp: Pest (3)")
    table.attack(*WIN, *LOSE)

    def found(name):
        return len(table.texts(".entry", "history-log", by=table.player, q=f'"{name}"'))

    assert (found("Imp 2"), found("Imp 3")) == (2, 0)  # its joining, and the attack


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Imp", "*Imp 2", "Imp 3", "Imp 4"], {"Imp 3": "Imp 2", "Imp 4": "Imp 3"}),
        (["*Guard 9", "Guard 10"], {"Guard 10": "Guard 9"}),
        (["Imp", "*Imp 2"], {}),
        (["*Agent 12", "Agent 47", "*Imp", "Ogre 2"], {}),
    ],
)
def test_only_gaps_in_a_count_are_closed(names, shown):
    concealed = {name for name in names if name.startswith("*")}
    assert renumbered({name: name.lstrip("*") for name in names}, concealed) == shown
