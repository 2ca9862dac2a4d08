from datetime import UTC, datetime

import pytest
from django.urls import reverse
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns.log import Deed, writing
from encounters.history.markdown import as_markdown, in_parts
from encounters.history.recap import Passage, Style
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from rulebook.feng_shui.actions.check import Check
from rulebook.risus.actions.fighting import End
from rulebook.story import Story, Trial
from tests.making import as_gm, make_campaign, make_character

SIGNS = st.lists(st.sampled_from([*"\\`*_~|<>[]()#&!-+=.:;1 a\n@", "amp", "    ", "http://"])).map("".join)


def test_a_recap_has_notes_outcomes_and_turning_points_but_not_every_roll(table):
    table.note("Fog on the river.")
    table.start("Imp: Pest (1)")
    table.attack(1, 1, 1, 6)
    table.attack(6, 6, 1)
    table.do(End(fates={table.foe.key: "bottled"}))
    table.campaign.sessions.update(title="Fog", started=datetime(2026, 3, 1, 2, tzinfo=UTC))
    table.gm.cookies["boxcars_zone"] = "America%2FChicago"
    response = table.gm.get(table.url("history-recap-file", 1))
    assert response["Content-Disposition"] == 'attachment; filename="the-long-ford-session-1.md"'
    assert response.content.decode().strip().split("\n\n") == [
        "# Session 1: Fog",
        "*The Long Ford, 28 February 2026*",
        "> Fog on the river.",
        "## At the Ford",
        "Zoë against Imp.",
        "- The first blow: Imp fends off Zoë, who loses a die. The odds of that were 1%.\n"
        "- Zoë fells Imp. Boxcars for Zoë!",
        "The heroes win. What it cost: Zoë, 1 die.",
        "- Imp: bottled",
        "## Honours",
        "- Unluckiest: Zoë, who made 1 of 2 rolls and was due 1.8.",
    ]


@pytest.mark.parametrize("zone", ["Nowhere", "..%2Fx", "America", ""])
def test_an_unknown_zone_falls_back(table, zone):
    table.check(1, 1, 1)
    table.gm.cookies["boxcars_zone"] = zone
    assert table.texts(".recap .title", "history-recap", 1) == ["Session 1"]


@given(SIGNS)
@example("1. one\n# two\n[a](http://b) <@12> @everyone\n---")
def test_what_was_typed_stays_text(text):
    written = as_markdown([Passage(Style.TEXT, text)])
    tokens = MarkdownIt().enable(["strikethrough", "table"]).parse(written)
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}
    spans = [span for token in tokens for span in token.children or ()]
    assert {span.type for span in spans} <= {"text"}
    assert " ".join(span.content for span in spans).replace("@\u200b", "@") == " ".join(text.split())
    assert written.count("@") == written.count("@\u200b")
    assert "http://" not in written


@pytest.mark.parametrize("text", ["word " * 4000, "*" * 20_000, "🎲" * 20_000], ids=["words", "stars", "emoji"])
def test_parts_fit_a_chat_message_and_lose_nothing(text):
    passages = [Passage(Style.TITLE, "Long"), Passage(Style.QUOTE, text)]
    parts = in_parts(passages)
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) < 2000
    assert " ".join(parts).split() == as_markdown(passages).split()


def test_a_miss_that_fortune_rescued_is_not_told_as_a_failure(gm, gm_client, dice):
    campaign = make_campaign(gm, "feng-shui")
    hero = make_character(campaign, "Mei: Guns 14, Defense 13, Toughness 6, Speed 7, Fortune 5")
    check = Check(who=hero.key, skill="Driving", value=14, difficulty=12)
    dice(1, 4, 5)
    perform(as_gm(campaign), Place(), Order(check))
    perform(as_gm(campaign), Place(), Order(check.rescued(hero.key), amends=campaign.entries.latest("number").key))
    recap = gm_client.get(reverse("history-recap-file", args=[campaign.id, 1])).content.decode()
    assert "Mei succeeds" in recap
    assert "The dice had said no at first." in recap


def test_a_recap_tells_of_a_heros_fall_however_likely_and_keeps_the_order(table):
    table.start("Troll: Brute (4)")
    table.attack(6, 6, 6, 1, 1, 1, 1)
    table.note("It gets up again.")
    for dice_left in (3, 2, 1):
        table.attack(*[1] * dice_left, 6, 6, 5)
    lines = table.gm.get(table.url("history-recap-file", 1)).content.decode().strip().split("\n\n")
    assert lines[4].startswith("- The first blow: Zoë beats Troll")
    assert lines[5] == "> It gets up again."
    assert lines[6:8] == ["- Troll fells Zoë.", "The fight was not over yet."]


def test_a_long_shot_that_is_nobodys_names_nobody(table):
    table.check(6, 6, 6)
    with writing(table.campaign, "gm") as log:
        log.append(Deed("check", "roll", Story(("The rope holds.",), trials=[Trial("", 0.1, True)])))
    recap = table.gm.get(table.url("history-recap-file", 1)).content.decode()
    assert "The rope holds. The odds of that were 10%." in recap
