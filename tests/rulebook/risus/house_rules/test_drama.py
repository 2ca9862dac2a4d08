import pytest

from rulebook.risus.actions.check import Check
from rulebook.risus.actions.fighting import End
from rulebook.risus.house_rules.drama.mishaps import Forget, Mishap, Trouble
from rulebook.risus.house_rules.drama.rule import Reward
from rulebook.risus.rolls.combat import TakeTheHit
from rulebook.risus.rolls.plan import Effort
from rulebook.story import Mark
from tests.rulebook.risus.tables import Evening, controls, fight, foe, hero, refused, rules

ON = ("pumps", "matching", "drama", "expert")


def duel(*more, **settings):
    return fight(rules(*ON, *more, **settings), hero("Ann", "A (3), B (2)"), foe("Og", "O (3) expert"))


def drama_dice(roll):
    return sum(die.mark is Mark.DRAMA for cluster in roll.clusters for die in cluster.dice)


def test_a_dramatic_success_beats_expert_and_deals_an_extra_die_by_default():
    table = duel().attack("Ann", "Og", "1 1 4 | 2 6 6", Reward())
    assert table.dice("Og") == [1]
    assert "Dramatic Success wins" in table.details


def test_a_dramatic_success_pays_only_on_a_win():
    assert duel().attack("Ann", "Og", "1 1 4 | 2 6 6 6", others={"Og": Effort(modifier=1)}).dice("Ann") == [2, 2]


@pytest.mark.parametrize(("cliche", "pump", "drama", "left"), [("A", 1, 1, 3), ("A", 2, 2, 2), ("E", 2, 3, 3)])
def test_a_pump_of_two_makes_more_drama_dice(cliche, pump, drama, left):
    table = Evening(rules(*ON), hero("Ann", "A (4), E (4) expert"))
    table.check("Ann", "2 3 4 5 6 1"[: 2 * (4 + pump)], cliche=cliche, pump=pump)
    assert (drama_dice(table.story.rolls[0]), table["Ann"].cliche(cliche).current) == (drama, left)


def test_only_important_characters_and_only_leaders_roll_one():
    sheets = hero("Ann", "A (2)", important=True), hero("Bo", "B (2)", important=True), foe("Og", "O (2)")
    table = fight(rules(*ON, drama_for="important"), *sheets).team("Ann", "Bo").attack("Ann", "Og", "2 3 | 4 4 | 1 2")
    assert [drama_dice(roll) for roll in table.story.rolls] == [1, 0]


def test_a_die_is_regained_before_the_pump_is_paid():
    table = duel().attack("Ann", "Og", "2 3 | 2 6 6", cliche="B")
    with refused("isn't one of the rewards"):
        table.attack("Ann", "Og", "2 2 2 2 | 2 3 4", Reward(reward="A"), cliche="A", pump=1)
    table.attack("Ann", "Og", "2 2 2 2 | 2 3 4", Reward(reward="B"), cliche="A", pump=1)
    assert (table.dice("Ann"), table.dice("Og")) == ([2, 2], [2])


def test_a_check_offers_no_damage_but_any_effect_of_the_gms():
    with refused("isn't one of the rewards"):
        duel().check("Ann", "2 2 3", Reward(reward="damage"))
    assert "The crowd cheers" in duel().check("Ann", "2 2 3", Reward(reward="effect", note="The crowd cheers")).details


def test_a_banked_easing_shows_until_it_gives_a_die_or_a_match():
    table = duel().check("Ann", "2 2 3", Reward(reward="bank", note="High ground"))
    assert [badge.text for badge in table.board().cards[0].tags] == ["Easing: High ground"]
    with refused("never needs fewer than 2"):
        table.check("Ann", "", easing="match")
    table.check("Ann", "2 2 3 4", Reward(reward="bank"), easing="die")
    assert table.check("Ann", "3 2 2", easing="match", method="matches", matches=3).succeeded
    assert not table["Ann"].easings


def test_damage_is_inappropriate_then_dramatic_then_doubled():
    sheets = hero("Ann", "A (9)"), hero("Bo", "B (2)"), foe("Og", "O (2)")
    table = fight(rules(*ON, "inappropriate"), *sheets).team("Ann", "Bo")
    replies, weak = (TakeTheHit(who="Ann", choice="volunteer"),), {"Ann": Effort(modifier=-8)}
    assert table.attack("Og", "Ann", "5 5 | 2 | 2 3", *replies, inappropriate=True, others=weak).dice("Ann") == [1]


@pytest.mark.parametrize(
    ("more", "health", "dice"),
    [((), 2, [2, 2]), (("body-and-mind",), 2, [3, 1]), (("health", "body-and-mind"), 1, [3, 2])],
)
def test_a_dramatic_failure_on_a_check_may_cost_a_die(more, health, dice):
    table = Evening(rules(*ON, *more), hero("Ann", "A (3), B (2) body mind")).check("Ann", "1 3 5")
    assert not table.succeeded and "Dramatic Failure" in table.details
    table.do(table.board().notices[0].offers[0].action)
    assert (table["Ann"].health, table.dice("Ann"), table.board().notices) == (health, dice, ())


def test_a_dramatic_failure_applies_to_a_winner_and_never_holds_up_play():
    table = duel().attack("Og", "Ann", "1 2 3 | 2 3 4").check("Ann", "2 3", cliche="B")
    with refused("can’t deal that damage"):
        table.do(Mishap(who="Og", trouble=Trouble.DAMAGE))
    table.do(Mishap(who="Og", trouble=Trouble.SETBACK)).attack("Og", "Ann", "2 3 | 2 3")
    assert table["Og"].setbacks == 0


def test_a_complication_stays_until_it_is_cleared():
    table = duel().check("Ann", "1 3 5").do(Mishap(who="Ann", trouble=Trouble.COMPLICATION, note="Soaked"))
    assert table["Ann"].complications == ["Soaked"]
    assert table.do(Forget(who="Ann", note="Soaked"))["Ann"].complications == []


def test_of_several_easings_the_one_chosen_is_spent():
    table = Evening(rules("matching", "drama"), hero("Ann", "Raider (2)", easings=["high ground", "a map"]))
    labels = [choice.label for choice in controls(table.panel(Check(actor="Ann")))["efforts.Ann.easing"].choices]
    assert labels == ["Keep it", "+1 die: high ground", "+1 die: a map"]
    assert table.check("Ann", "2 3 3", easing="die 1")["Ann"].easings == ["high ground"]


def test_an_easing_is_not_wasted_on_the_match_that_expert_gives():
    table = Evening(rules("matching", "drama", "expert"), hero("Ann", "Raider (3) expert", easings=["a map"]))
    with refused("never needs fewer than 2"):
        table.check("Ann", "", matches=3, method="matches", easing="match")
    assert table.check("Ann", "2 3 3", matches=4, method="matches", easing="match").succeeded


def test_a_dramatic_failure_in_combat_passes_when_the_fight_ends():
    table = fight(rules("matching", "drama"), hero("Ann", "Raider (3)"), foe("Gob", "Goblin (2)"))
    table.check("Ann", "1 2 3").attack("Ann", "Gob", "1 2 3 | 4 5")
    assert table["Ann"].mishaps == ["Raider", ""]
    assert table.do(End())["Ann"].mishaps == ["Raider"]
