"""A recap as a story: its turning point, its honours, its words, and the GM's own version."""

import re

import pytest
from django.urls import reverse

from encounters.history import _phrases
from encounters.history._passages import Passage, Style, as_editable, from_editable
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from rulebook.feng_shui.actions.check import Check
from rulebook.fights import Conceal
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.fighting import End
from tests.making import as_gm, make_campaign, make_character, make_fight
from tests.screen import soup, words


def told(table, **options):
    return table.texts(".recap p:not(.dateline)", "history-recap", 1, **options)


def edit(table, text, **more):
    """As from a page that was opened just now."""
    record = table.read("history-recap-edit", 1).select_one("[name=opened_with]")["value"]
    return table.gm.post(table.url("history-recap-edit", 1), {"text": text, "opened_with": record, **more})


@pytest.fixture
def won(table):
    """Zoë wins an exchange, loses two, and comes back."""
    table.start("Troll: Brute (3)")
    table.attack(6, 6, 6, 1, 1, 1)
    table.attack(1, 1, 1, 6, 6, narration="She slips on\nthe weed.")
    table.attack(1, 1, 6, 6)
    table.attack(6, 1, 1)
    table.attack(6, 1, narration="With the oar!")
    table.do(End())
    return table


def test_a_won_fight_is_told_in_order_and_turns_after_its_worst_moment(won):
    assert told(won)[:7] == [
        "Zoë against Troll.",
        "The first blow: Zoë beats Troll, who loses a die. Boxcars for Zoë!",
        "Troll fends off Zoë, who loses a die. Troll throws boxcars. The odds of that were 15%. "
        "“She slips on the weed.”",
        "Troll fends off Zoë, who loses a die. The sixes come out for Troll.",
        "The turning point: Zoë beats Troll, who loses a die. Only 9% said it could be done.",
        "Zoë fells Troll. “With the oar!”",
        "The heroes win. What it cost: Zoë, 2 dice.",
    ]


def test_an_entry_of_the_first_release_still_says_who_felled_whom(won):
    for entry in won.campaign.entries.all():
        entry.story_data.pop("hits", None)
        entry.save()
    assert "Zoë fells Troll. “With the oar!”" in told(won)


def test_someone_who_was_renamed_has_one_name(won):
    won.campaign.characters.filter(key=won.hero.key).update(name="Captain Z")
    assert "Zoë" not in " ".join(told(won))
    assert "Captain Z fells Troll. “With the oar!”" in told(won)


def test_an_amended_roll_costs_what_it_came_to(table):
    table.start("Troll: Brute (3)", "Imp: Pest (3)")
    first = table.attack(1, 1, 1, 6, 6, 6)
    table.do(Attack(actor=table.hero.key, opponent=table.foe.key), amends=first.key)
    table.do(End())
    assert "It ends with no clear winner. What it cost: Zoë, 1 die." in told(table)


def test_no_turn_of_phrase_comes_twice(table):
    for number in range(3):
        table.start(*(f"Imp{number}{letter}: Pest (1)" for letter in "abc"))
        for foe in table.fight.combatants.exclude(key=table.hero.key):
            table.do(Attack(actor=table.hero.key, opponent=foe.key), 6, 6, 6, 1)
        table.do(End())
    lines = told(table)
    patterns = [re.sub(r"Imp\w+", "", line) for line in lines]
    assert len(set(patterns)) == len(patterns) == 3 * (1 + 3 + 1) + 1
    assert lines[-1] == "Most foes felled: Zoë, with 9."


def test_a_crowd_is_told_as_one_and_its_falls_together(table):
    table.start(*["Imp: Pest (1)"] * 6)
    for foe in table.fight.combatants.exclude(key=table.hero.key).order_by("id"):
        table.do(Attack(actor=table.hero.key, opponent=foe.key), 5, 5, 5, 1)
    assert told(table)[:2] == ["Zoë against Imp ×6.", "Zoë fells Imp, Imp 2, Imp 3, Imp 4, Imp 5 and Imp 6."]


def test_the_logs_own_stock_remarks_are_made_once(gm, gm_client, dice):
    campaign = make_campaign(gm, "feng-shui")
    lo = make_character(campaign, "Lo\nMartial Arts 14, Defense 14, Toughness 8, Speed 8, Fortune 6")
    for narration in ("Off the roof.", "Off it again."):
        dice(6, 6, 5, 1)
        perform(as_gm(campaign), Place(), Order(Check(who=lo.key, difficulty=5), narration))
    text = words(soup(gm_client.get(reverse("history-recap", args=[campaign.id, 1]))).select_one(".recap"))
    assert text.count("it is spectacular") == 1 and text.endswith("Boxcars for Lo! “Off it again.”")


def test_phrases_that_run_out_leave_a_bare_label():
    phrases = _phrases.Phrases()
    assert [phrases.next(_phrases.FELLING, "Ada", "Imp") for _ in range(40)][-1] == "Imp: out (Ada)."


def test_a_hidden_foe_fells_nobody_by_name(table):
    table.start("Sniper: Shot (4)", hidden=True)
    for dice_left in (3, 2, 1):
        table.attack(*[1] * dice_left, 6, 6, 6, 5)
    assert "That is it for Zoë." in told(table, by=table.player)
    assert "Sniper fells Zoë." in told(table, secrets=1)


@pytest.mark.parametrize(
    ("text", "is_named"),
    [("It was major stahl.", True), ("Stahl’s boots creak.", True), ("A major setback.", False), ("A Guard.", False)],
)
def test_the_gm_is_warned_of_words_that_name_a_foe_whom_players_do_not_know(table, text, is_named):
    table.start("Major Stahl: Officer (4)", "Guard: Guard (2)")
    table.do(Conceal(who=table.foe.key, alias="The Stranger"))
    make_fight(table.campaign, "Guard: Guard (2)", name="Later", start=False)
    table.note(text)
    warnings = table.texts(".gives-away", "history-recap", 1)
    assert [warning.split(",")[0] for warning in warnings] == ["This names Major Stahl"] * is_named
    assert table.texts(".gives-away", "history-recap", 1, by=table.player) == []


def test_the_gms_version_is_what_everyone_reads_until_it_is_dropped(won):
    before = told(won)
    assert edit(won, "# The *ford*\r\n- We <b>won</b>, @all").status_code == 302
    assert told(won, by=won.player) == ["We <b>won</b>, @all"]
    assert "## The \\*ford\\*" in won.player.get(won.url("history-recap-file", 1)).text
    assert told(won, secrets=1)[1:] == before
    edit(won, "Anything", afresh="1")
    assert told(won, by=won.player) == before


def test_saving_it_unchanged_leaves_it_following_the_log(won):
    edit(won, won.read("history-recap-edit", 1).textarea.text.replace("\n", "\r\n"))
    won.note("Supper.")
    assert "Supper." in told(won)


def test_an_edit_from_a_stale_page_asks_first(won):
    record = won.read("history-recap-edit", 1).select_one("[name=opened_with]")["value"]
    edit(won, "From the other tab.")
    page = soup(won.gm.post(won.url("history-recap-edit", 1), {"text": "Mine.", "opened_with": record}))
    assert page.textarea.text.split("\n")[-2:] == ["Mine.", "From the other tab."]
    assert told(won) == ["From the other tab."]


def test_text_that_starts_with_a_mark_survives_editing():
    passages = [Passage(Style.TEXT, "# 1 fan"), Passage(Style.POINT, "- a"), Passage(Style.TEXT, "\\o/")]
    assert from_editable(as_editable(passages)) == passages
