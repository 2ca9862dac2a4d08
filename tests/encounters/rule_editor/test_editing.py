import pytest
from django.urls import reverse

from rulebook._worded import MOST_RULES, Sits, WordedRule
from rulebook.sentences._holding import Wording
from tests.encounters.rule_editor.writing import Tab, listed, put, send, stored
from tests.making import make_campaign
from tests.screen import soup, words
from tests.seating import seat_player

SIXES = WordedRule("sixes", "Sixes", "6s explode.")
EVENS = WordedRule("evens", "Evens", "Score the number of even dice.")
SECRET = WordedRule("venom", "Venom", 'When you win, the opponent becomes "Numb".', Sits.GIVEN)


def test_a_rule_sent_twice_is_added_once_and_named_after_its_words(gm_client, campaign):
    tab = Tab(gm_client, campaign)
    for _ in range(2):
        page = tab.save(text="Reroll 1s.", sits="heroes")
    assert [(rule.name, rule.text, rule.sits) for rule in stored(campaign)] == [("Reroll 1s", "Reroll 1s.", "heroes")]
    assert "It applies from the next roll" in words(page)
    Tab(gm_client, campaign, "worded-rules-edit", stored(campaign)[0].key).save(text="Reroll 2s.")
    assert stored(campaign)[0].name == "Reroll 2s"


@pytest.mark.parametrize("text", ["Reroll 2s and 3s.", "If any of your dice shows 4, you take 1 damage."])
def test_a_rule_with_no_name_is_not_said_twice(gm_client, campaign, text):
    Tab(gm_client, campaign).save(text=text)
    assert words(listed(gm_client, campaign)).count(text[:15]) == 1
    assert words(soup(gm_client.get(campaign.get_absolute_url())).select_one(".entry")).count(text[:15]) == 1


def test_a_full_stop_does_not_cost_a_name_its_last_word(gm_client, campaign):
    Tab(gm_client, campaign).save(text="If every die shows 6, roll again and add.")
    send(gm_client, campaign, "paste", text="If every die shows 5, roll again and add.")
    assert [rule.name + "." for rule in stored(campaign)] == [rule.text for rule in stored(campaign)]
    assert len(stored(campaign)) == 2


@pytest.mark.parametrize("text", ['"Luck" starts at 2. Juggle.', '"Luck" starts at 2. The foe gets +1 die.'])
def test_text_that_does_not_read_is_kept_and_plays_no_part(gm_client, campaign, text):
    page = Tab(gm_client, campaign).save(text=text, name="Odd")
    assert "“Odd” is kept, but plays no part" in words(page)
    assert "Plays no part" in words(listed(gm_client, campaign))
    assert stored(campaign)[0].text == text
    assert not Wording(campaign.game.language, campaign.rules).declarations


def test_a_rule_past_the_limits_is_handed_back(gm_client, campaign):
    long = "Reroll 1s. " * 200
    page = Tab(gm_client, campaign).save(text=long)
    assert "at most 2,000 characters" in words(page.select_one(".error"))
    assert page.select_one("textarea").text.strip() == long.strip()
    put(campaign, *(WordedRule(f"k{number}", "Sixes", SIXES.text) for number in range(MOST_RULES)))
    page = Tab(gm_client, campaign).save(text="Reroll 1s.")
    assert "at most 500 rules" in words(page.select_one(".error"))
    assert len(stored(campaign)) == MOST_RULES


def test_two_tabs_on_different_rules_or_fields_lose_nothing(gm_client, campaign):
    put(campaign, SIXES, EVENS)
    one, two, three = (Tab(gm_client, campaign, "worded-rules-edit", key) for key in ("sixes", "sixes", "evens"))
    one.save(text="5s explode.")
    send(gm_client, campaign, "switch", "sixes", to="off")
    three.save(sits="foes")
    two.save(name="Fives")
    assert stored(campaign) == (
        WordedRule("sixes", "Fives", "5s explode.", is_on=False),
        WordedRule("evens", "Evens", EVENS.text, Sits.FOES),
    )


def test_two_tabs_on_one_text_are_asked(gm_client, campaign):
    put(campaign, SIXES)
    one, two = (Tab(gm_client, campaign, "worded-rules-edit", "sixes") for _ in range(2))
    one.save(text="5s explode.")
    assert "also changed elsewhere" in words(two.save(text="Reroll 1s."))
    assert stored(campaign)[0].text == "5s explode."
    two.save()
    assert stored(campaign)[0].text == "Reroll 1s.\n5s explode."


def test_saving_a_rule_that_was_removed_meanwhile_brings_it_back(gm_client, campaign):
    put(campaign, SIXES)
    tab = Tab(gm_client, campaign, "worded-rules-edit", "sixes")
    send(gm_client, campaign, "remove", "sixes")
    assert stored(campaign) == ()
    assert "brought it back" in words(tab.save(text="5s explode."))
    assert stored(campaign) == (WordedRule("sixes", "Sixes", "5s explode."),)


def test_a_second_way_to_score_waits_until_the_first_is_off(gm_client, campaign):
    put(campaign, EVENS)
    page = Tab(gm_client, campaign).save(text="Score the highest die.")
    assert "saved, but switched off. This can’t be on together with “Evens”" in words(page)
    key = stored(campaign)[1].key
    assert "“Evens”" in send(gm_client, campaign, "switch", key, to="on").text
    assert [rule.is_on for rule in stored(campaign)] == [True, False]
    send(gm_client, campaign, "switch", "evens", to="off")
    send(gm_client, campaign, "switch", key, to="on")
    assert [rule.is_on for rule in stored(campaign)] == [False, True]


def test_house_rules_refuses_a_switch_that_a_rule_in_force_cannot_go_with(gm, gm_client):
    campaign = make_campaign(gm, preset="Classic")
    put(campaign, EVENS)
    tab = Tab(gm_client, campaign, "rules")
    assert "The rule “Evens” is in the way" in words(tab.save(**{"on.best-of-set": "on"}))
    send(gm_client, campaign, "switch", "evens", to="off")
    tab.save()
    campaign.refresh_from_db()
    assert "best-of-set" in campaign.rules.on


def test_a_counter_that_no_rule_declares_gets_a_warning(gm_client, campaign):
    text = 'When you lose, gain 1 "Fury".'
    assert "counter “Fury”" in words(soup(send(gm_client, campaign, "draft", text=text)))
    put(campaign, WordedRule("fury", "Fury", '"fury" starts at 1.'))
    assert not soup(send(gm_client, campaign, "draft", text=text)).select(".warning")


def test_the_foe_reads_only_in_an_ability_on_a_foe(gm_client, campaign):
    def reads(**where):
        return bool(soup(send(gm_client, campaign, "draft", text="The foe gets +1 die.", **where)).select(".reads"))

    assert reads(sits="given", on_a_foe="yes")
    assert not reads(sits="given")
    assert not reads(sits="foes")


def test_players_read_the_rules_that_are_on_and_never_an_ability(gm_client, campaign):
    put(campaign, SIXES, SECRET, WordedRule("off", "Dormant", "Reroll 1s.", is_on=False))
    page = words(soup(seat_player(campaign).get(reverse("table-rules", args=[campaign.id]))))
    assert "6s explode." in page
    assert not any(word in page for word in ("Venom", "Numb", "Dormant"))


def test_the_list_leaves_abilities_alone(gm_client, campaign):
    put(campaign, SECRET)
    send(gm_client, campaign, "remove", "venom")
    send(gm_client, campaign, "switch", "venom", to="off")
    assert send(gm_client, campaign, "edit", "venom", text="Reroll 1s.", sits="everyone").status_code == 404
    assert stored(campaign) == (SECRET,)
