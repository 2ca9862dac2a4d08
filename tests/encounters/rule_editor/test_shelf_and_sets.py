from django.urls import reverse
from msgspec import structs

from rulebook._worded import Sits, WordedRule
from tests.encounters.rule_editor.writing import Tab, listed, put, send, stored
from tests.making import make_campaign, make_character
from tests.screen import soup, words


def test_a_ready_made_rule_is_one_click_and_is_added_once(gm_client, campaign):
    assert len(listed(gm_client, campaign).select("#shelf button")) >= 25
    for _ in range(2):
        send(gm_client, campaign, "shelf", name="Exploding sixes")
    assert [rule.text for rule in stored(campaign)] == ["6s explode."]
    assert len(listed(gm_client, campaign).select("#shelf .added")) == 1


def test_the_shelf_refuses_a_second_way_to_score(gm_client, campaign):
    send(gm_client, campaign, "shelf", name="Counting evens")
    assert "“Counting evens”" in send(gm_client, campaign, "shelf", name="Counting hits").text
    assert len(stored(campaign)) == 1


def test_a_set_goes_to_another_campaign_without_its_abilities(gm, gm_client, campaign):
    rules = [WordedRule("a", "Sixes", "6s explode."), WordedRule("b", "Calm", "Reroll 1s.\n+1 die.", Sits.FOES, False)]
    put(campaign, *rules, WordedRule("c", "Venom", "Deal +1 damage.", Sits.GIVEN))
    text = soup(gm_client.get(reverse("worded-rules-text", args=[campaign.id]))).select_one("textarea").text
    other = make_campaign(gm, name="Elsewhere")
    tab = Tab(gm_client, other, "worded-rules-paste")
    assert "Added 2 rules" in words(tab.save(text=text))
    assert "Skipped 2 rules" in words(tab.save(text=text))
    assert [structs.astuple(rule)[1:] for rule in stored(other)] == [structs.astuple(rule)[1:] for rule in rules]


def test_a_paste_says_which_rules_play_no_part(gm_client, campaign):
    text = "Evens: Score the number of even dice.\nBest: Score the highest die.\nOdd: Juggle."
    page = words(Tab(gm_client, campaign, "worded-rules-paste").save(text=text))
    assert "not played until edited: “Odd”" in page
    assert "another rule: “Best”" in page
    assert [rule.is_on for rule in stored(campaign)] == [True, False, True]


def test_a_paste_past_the_limit_adds_nothing_and_is_handed_back(gm_client, campaign):
    put(campaign, WordedRule("a", "Sixes", "6s explode."))
    page = Tab(gm_client, campaign, "worded-rules-paste").save(text="".join(f"R{n}: +1 die.\n" for n in range(500)))
    assert "at most 500 rules" in words(page.select_one(".error"))
    assert "R499" in page.select_one("textarea").text
    assert len(stored(campaign)) == 1


def test_the_odds_and_a_trial_roll_touch_no_campaign(gm_client, campaign, dice):
    draft = soup(send(gm_client, campaign, "draft", text="6s explode."))
    assert "45%55%" in words(draft.select_one("table"))
    assert "a_rule=" in draft.select_one("aside a")["href"]
    dice(6, 2, 2, 1, 1, 1, 3)
    assert len(soup(send(gm_client, campaign, "try", text="6s explode.")).select(".die")) == 7
    assert soup(send(gm_client, campaign, "try", text="Juggle.")).select(".error")
    assert not campaign.entries.exists()


def test_the_campaigns_cliches_are_offered(gm_client, campaign):
    make_character(campaign, "Ada: Sailor (4)")
    chips = soup(send(gm_client, campaign, "draft", text="+1 die with")).select("[data-edit]")
    assert '+1 die with "Sailor"' in [chip["value"] for chip in chips]
