"""The screen for the room: whose turn it is, the last result, and its moment."""

import pytest
from django.test import Client

from campaigns._pictures import handouts
from campaigns.log import writing
from campaigns.models import LinkKind
from encounters.play.acting import Order, perform
from encounters.play.scene import Place
from encounters.play.undoing import undo
from encounters.players.seating import link_to
from rulebook.feng_shui.actions.check import Check
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.fighting import Skip
from rulebook.risus.actions.teams import FormTeam
from tests.making import as_gm, make_campaign, make_character, make_fight, sheet_named
from tests.screen import soup, words
from tests.seating import change_settings, conceal


def watch(campaign):
    return soup(Client().get(link_to(campaign, LinkKind.TABLE).get_absolute_url()))


def texts(campaign, selector):
    return [words(each) for each in watch(campaign).select(selector)]


def do(fight, action, **order):
    perform(as_gm(fight.campaign), Place(fight.key), Order(action, **order))


@pytest.fixture
def attack(campaign, ada, dice):
    def attack(fight, foe, *faces, **order):
        dice(*faces)
        do(fight, Attack(actor=ada.key, opponent=sheet_named(campaign, foe).key), **order)

    return attack


def test_it_says_whose_turn_it_is_and_who_is_next_as_if_a_hidden_foe_were_not_there(campaign, ada, bo):
    fight = make_fight(campaign, "Sniper: Shot (4)", "Troll: Brute (3)")
    conceal(campaign, fight, "Sniper", hidden=True)
    do(fight, Skip(who=ada.key))
    assert texts(campaign, ".now, #turns li") == ["Now Bo", "Next Troll", "Round 2 Ada"]
    do(fight, Skip(who=bo.key))
    assert texts(campaign, ".now, #turns li") == ["Now Troll", "Next · Round 2 Ada", "Round 2 Bo"]


def test_a_team_takes_one_turn(campaign, ada, bo):
    do(make_fight(campaign, "Troll: Brute (3)"), FormTeam(members=(ada.key, bo.key)))
    assert texts(campaign, "#turns b") == ["Ada’s team", "Troll"]


def test_the_last_result_has_its_dice_and_no_arithmetic(campaign, attack):
    attack(make_fight(campaign, "Troll: Brute (3)"), "Troll", 6, 6, 6, 5, 1, 1, 1, narration="With the oar!")
    result = watch(campaign).select_one(".result")
    assert words(result) == "Ada beats Troll, who loses a die. “With the oar!” Sailor23Brute3"
    assert len(result.select(".die")) == 7 and "moment" not in result["class"]


def test_boxcars_and_a_fall_have_their_moments_until_they_are_undone(campaign, attack):
    fight = make_fight(campaign, "Troll: Brute (2)")
    attack(fight, "Troll", 6, 6, 6, 6, 1, 1)
    assert texts(campaign, ".moment :is(.kicker, h2, .figures)") == ["Boxcars!", "Ada"]
    attack(fight, "Troll", 6, 6, 6, 6, 1)
    assert texts(campaign, ".moment :is(.kicker, h2, .fallen)") == ["Boxcars!", "Defeated", "Troll"]
    undo(as_gm(campaign), Place(fight.key), campaign.entries.latest("number").key)
    assert texts(campaign, ".moment h2") == ["Boxcars!"]


@pytest.mark.parametrize(("faces", "is_boxcars"), [("666612", True), ("6666123", False), ("6661", False), ("6", False)])
def test_sixes_are_boxcars_only_when_they_are_most_of_the_roll(campaign, dice, faces, is_boxcars):
    hero, fight = make_character(campaign, f"Cy: Giant ({len(faces)})"), make_fight(campaign, "Imp: Pest (2)")
    dice(*map(int, faces), 1, 1)
    do(fight, Attack(actor=hero.key, opponent=sheet_named(campaign, "Imp").key))
    assert texts(campaign, ".moment h2") == ["Boxcars!"] * is_boxcars


def test_a_moment_gives_away_no_secret(campaign, attack):
    fight = make_fight(campaign, "Troll: Brute (4)", "Sniper: Shot (1)")
    attack(fight, "Troll", 6, 6, 6, 6, 1, 1, 1, 1, secret=True)
    assert not texts(campaign, ".moment")
    change_settings(campaign, players_see_numbers=False)
    attack(fight, "Troll", 1, 1, 1, 1, 6, 6, 6)  # to say that they were all sixes would tell of dice that are kept back
    assert not texts(campaign, ".moment")
    conceal(campaign, fight, "Sniper", hidden=True)
    attack(fight, "Sniper", 5, 5, 5, 1)
    assert not texts(campaign, ".moment") and "Sniper" not in str(watch(campaign))


def test_a_foes_dramatic_success_has_its_moment(gm, dice):
    campaign = make_campaign(gm)
    change_settings(campaign, rule_settings={"on": ["matching", "drama"]})
    ada, fight = make_character(campaign, "Ada: Sailor (4)"), make_fight(campaign, "Troll: Brute (3)")
    dice(2, 3, 4, 5, 4, 4, 1)
    do(fight, Attack(actor=ada.key, opponent=sheet_named(campaign, "Troll").key))
    assert texts(campaign, ".moment :is(h2, .figures)") == ["Dramatic Success", "Troll"]


def test_feng_shui_has_shots_and_boxcars_for_better_or_worse(gm, dice):
    campaign = make_campaign(gm, "feng-shui")
    lo = make_character(campaign, "Lo\nMartial Arts 14, Defense 14, Toughness 8, Speed 8, Fortune 6")
    for difficulty, mood in ((5, "glory"), (40, "grim")):
        dice(6, 6, 5, 1)
        perform(as_gm(campaign), Place(), Order(Check(who=lo.key, difficulty=difficulty)))
        assert texts(campaign, f".moment.{mood} h2") == ["Boxcars!"]
    dice(1, 6)
    do(make_fight(campaign, "Fang\nMartial Arts 13, Defense 13, Toughness 7, Speed 6"), Initiative())
    assert texts(campaign, ".now, #turns li") == ["Now · Shot 12 Fang", "Next · Shot 9 Lo"]


def test_a_handout_has_the_screen_to_itself_until_the_next_roll(campaign, attack):
    fight = make_fight(campaign, "Troll: Brute (3)")
    with writing(campaign, "gm") as log:
        handouts.show(log, "A <letter>", "Burn this.")
    assert texts(campaign, ".shown :is(h2, p), .result") == ["A <letter>", "Burn this."]
    attack(fight, "Troll", 5, 5, 5, 5, 1, 1, 1)
    assert texts(campaign, ".shown h2, .result .sentence") == ["A <letter>", "Ada beats Troll, who loses a die."]
    with writing(campaign, "gm") as log:
        handouts.show(log, "A <letter>", "Burn this.")
    assert texts(campaign, ".shown :is(h2, p), .result") == ["A <letter>", "Burn this."]
