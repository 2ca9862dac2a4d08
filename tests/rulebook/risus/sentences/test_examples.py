"""Rules of each kind, played with given faces. `Evening.do` checks that each action undoes exactly."""

import pytest

from rulebook.corrections import Correct, Label
from rulebook.lines import plain
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.check import Check
from rulebook.risus.actions.fighting import End, Skip
from rulebook.risus.actions.recovery import Heal, Refill
from rulebook.risus.rolls.plan import Effort
from rulebook.sentences._asking import USE, Reaction
from tests.rulebook.risus.sentences.tables import card, chips, duel, only, party, tags
from tests.rulebook.risus.tables import GAME, controls, hero, refused

WIN, LOSS, TIE = "4 4 4 | 1 2 3", "1 2 3 | 4 4 4", "1 2 3 | 2 2 2"
ANA_ATTACKS, ANA_CHECKS = Attack(actor="Ana", opponent="Ogre"), Check(actor="Ana")
YES, NO = Reaction(choice=USE), Reaction()


def results(evening):
    return [roll.result for roll in evening.story.rolls]


def ana_attacks(evening, rolled, *replies, **effort):
    return evening.attack("Ana", "Ogre", rolled, *replies, **effort)


def test_all_sixes_go_on_for_as_long_as_they_last():
    evening = party(table="If every die shows 6, roll again and add.")
    assert results(evening.check("Ana", "6 6 6 | 6 6 6 | 1 2 6", target=40)) == ["45"]
    assert evening.succeeded and "Ana: roll again and add (Table)" in evening.details
    assert results(evening.check("Ana", "6 6 5")) == ["17"] and "Table" not in evening.details


def test_evens_are_counted_and_sixes_explode_against_their_own_targets():
    evening = party(table="Score the number of even dice. 6s explode. Targets are 1, 2, 3, 4 and 6.")
    assert results(evening.check("Ana", "6 3 2 | 6 | 1", target=3)) == ["3"] and evening.succeeded
    assert "Table: count even." in evening.details and "6 explodes (Table)" in evening.details
    steps = controls(evening.panel(ANA_CHECKS))["terms.step"].choices
    assert [step.label for step in steps] == ["None", "1", "2", "3", "4", "6"]


def test_one_die_is_added_to_the_size_of_the_pool():
    evening = ana_attacks(duel(table="Score 1d6 plus your dice."), "2 | 3", pump=2)
    assert results(evening) == ["7", "6"] and evening.dice("Ogre") == [2]


@pytest.mark.parametrize(
    ("text", "left"),
    [("Deal double damage.", 1), ("Deal 3 damage. Take half damage.", 1), ("Take half damage.", 2)],
)
def test_damage_is_doubled_or_halved_upwards(text, left):
    assert ana_attacks(duel(table=text), WIN).dice("Ogre") == [left]


def test_only_the_highest_die_scores():
    evening = ana_attacks(duel(table="Score the highest die. Targets are 3, 4, 5, 6 and 7."), "1 1 5 | 4 4 4")
    assert results(evening) == ["5", "4"] and evening.dice("Ogre") == [2]


def test_the_highest_die_scores_with_its_copies():
    assert results(party(table="Score the highest die and its copies.").check("Ana", "4 4 1")) == ["8"]


def test_helpers_add_their_highest_die():
    evening = duel(table="Helpers add their highest die.", more=[hero("Bo", "Cook (2)")]).team("Ana", "Bo")
    assert results(ana_attacks(evening, "1 1 1 | 2 5 | 2 2 3")) == ["8", "7"]
    assert evening.dice("Ogre") == [2] and "helps with the highest die" in evening.details


def test_a_tie_hurts_both():
    evening = ana_attacks(duel(table="When you tie, take 1 damage."), TIE)
    assert (evening.dice("Ana"), evening.dice("Ogre")) == ([2, 2], [2])
    assert evening.sentence == "Ana and Ogre tie. Ana loses a die. Ogre loses a die."
    assert "Ana: 1 damage (Table)" in evening.details


@pytest.mark.parametrize(("rolled", "left"), [("4 4 4 | 1 2 3", 1), ("4 4 3 | 1 2 3", 2)])
def test_twice_the_total_deals_more(rolled, left):
    evening = duel(table="When you win, if your total is at least twice the opponent's total, deal +1 damage.")
    assert ana_attacks(evening, rolled).dice("Ogre") == [left]
    assert ("deal +1 damage (Table)" in evening.details) == (left == 1)


def test_a_fumble_hurts_on_top_of_the_loss():
    evening = duel(table="If every die shows 1, take 1 damage.")
    assert ana_attacks(evening, "1 1 1 | 1 1 2").dice("Ana") == [1, 2] and evening.dice("Ogre") == [3]


def test_only_the_attacker_is_safe():
    evening = duel(table="When you lose, if attacking, take no damage.")
    assert ana_attacks(evening, LOSS).dice("Ana") == [3, 2]
    assert evening.sentence == "Ogre fends off Ana, who takes no damage."
    assert evening.attack("Ogre", "Ana", WIN).dice("Ana") == [2, 2]


def test_armour_is_asked_about_until_it_runs_out_and_refills_after_the_fight():
    armour = '"Armour" starts at 2 and refills each fight. '
    evening = duel(ana=armour + 'When you take damage, you may spend 1 "Armour" to take 1 less damage.')
    assert tags(evening, "Ana") == ["Armour 2"]
    ana_attacks(ana_attacks(evening, LOSS, YES), LOSS, YES)
    assert evening.dice("Ana") == [3, 2] and tags(evening, "Ana") == ["Armour 0"]
    assert "Armour 1 → 0 (Knack)" in evening.details
    assert ana_attacks(evening, LOSS).dice("Ana") == [2, 2]
    assert evening.do(End())["Ana"].counters == {"Armour": 2}


def test_one_counter_takes_all_harm_and_caps_the_pool():
    text = '"Vitality" starts at 2. Damage falls on "Vitality". Roll at most "Vitality" dice. '
    evening = ana_attacks(duel(ana=text + 'If "Vitality" is 0, go down.'), "1 2 | 4 4 4")
    assert evening.dice("Ana") == [3, 2] and tags(evening, "Ana") == ["Vitality 1"]
    assert ana_attacks(evening, "1 | 4 4 4").sentence == "Ogre fends off Ana, who loses 1 Vitality. Ana is out."
    assert not evening.do(Correct(ref="sheet/Ana/counters//Vitality", to="+1")).is_out("Ana")


def test_hit_points_take_rolled_damage_and_are_healed():
    text = '"Hit Points" starts at 10. Damage falls on "Hit Points". When you win, deal 1d6 damage. '
    evening = ana_attacks(duel(table=text + 'If "Hit Points" is 0, go down.'), LOSS + " | 5")
    assert tags(evening, "Ana") == ["Hit Points 5"] and tags(evening, "Ogre") == ["Hit Points 10"]
    assert ana_attacks(evening, LOSS + " | 6").is_out("Ana") and evening.story.defeated == ["Ana"]
    assert not evening.do(Heal(who="Ana")).is_out("Ana") and tags(evening, "Ana") == ["Hit Points 10"]


def test_the_opponent_ignores_some_faces():
    evening = ana_attacks(duel(ana="The opponent ignores 1s and 4s."), "1 1 4 | 4 1 5")
    assert results(evening) == ["6", "5"] and "Ogre: ignore 1 or 4 (Knack)" in evening.details


def test_a_reroll_holds_only_with_its_cliche():
    evening = party(ana='Reroll your lowest die with "Sailor".')
    assert results(evening.check("Ana", "5 2 3 | 1")) == ["9"] and "re-rolls 2 → 1 (Knack)" in evening.details
    assert results(evening.check("Ana", "5 2", cliche="Cook")) == ["7"]


def test_a_ticked_box_rerolls_ones_once():
    evening = party(ana='If "picking a lock", reroll 1s.')
    assert results(evening.check("Ana", "1 1 3")) == ["5"]
    assert results(evening.check("Ana", "1 1 3 | 1 6", ticks=only(evening, ANA_CHECKS, "ticks"))) == ["10"]


def test_a_charm_turns_one_loss_a_session():
    evening = duel(ana="Once per session, when you lose, you may reroll all your dice.")
    assert ana_attacks(evening, LOSS, NO).dice("Ana") == [2, 2]
    assert ana_attacks(evening, "1 1 | 2 2 2 | 6 6", YES, cliche="Sailor").dice("Ogre") == [2]
    assert ana_attacks(evening, "1 1 | 2 2", cliche="Cook").dice("Ana") == [2, 1]
    assert GAME.refill(evening.table) and evening.do(Refill())["Ana"].uses == {}


def test_high_ground_rolls_larger_dice():
    evening = duel(table='If "on the high ground", roll one die size larger.')
    ana_attacks(evening, "8 8 1 | 6 6 4", ticks=only(evening, ANA_ATTACKS, "ticks"))
    assert results(evening) == ["17", "16"] and "+1 die size (Table)" in evening.details


def test_a_bane_weapon_reads_the_opponents_condition():
    evening = duel(ana='If the opponent is "Undead", +2 dice.')
    assert evening.panel(ANA_ATTACKS).submit == "Roll 3 dice"
    panel = evening.do(Label(who="Ogre", name="undead")).panel(ANA_ATTACKS)
    assert panel.submit == "Roll 5 dice" and [plain(line) for line in panel.remarks] == ["Ana: Knack (+2 dice)"]
    assert "Sailor 3 + 2 Knack = 5 dice" in ana_attacks(evening, "1 1 " + WIN).details


def test_ammunition_is_a_chip_with_its_own_odds_until_it_is_gone():
    evening = duel(ana='"Rockets" starts at 1. Spend 1 "Rockets" to get +1 die.')
    assert {label: c.note for label, c in chips(evening, ANA_ATTACKS, "offers").items()} == {"Knack · 1 Rockets": "74%"}
    offers = only(evening, ANA_ATTACKS, "offers")
    assert tags(ana_attacks(evening, "1 " + WIN, offers=offers), "Ana") == ["Rockets 0"]
    assert chips(evening, ANA_ATTACKS, "offers") == {}
    with refused("can’t pay"):
        ana_attacks(evening, "", offers=offers)


def test_a_die_is_paid_from_another_cliche():
    evening = duel(ana='Spend 1 die of "Cook" to get +1 die.')
    assert ana_attacks(evening, "1 " + WIN, offers=only(evening, ANA_ATTACKS, "offers")).dice("Ana") == [3, 1]


def test_the_party_shares_a_counter_that_foes_cannot_spend():
    fate = 'The party shares "Fate", which starts at 5 and refills each session. Spend 1 "Fate" to get +1 die.'
    evening = duel(table=fate)
    ana_attacks(evening, "1 " + WIN, offers=only(evening, ANA_ATTACKS, "offers"))
    assert "Fate 4" in [badge.text for badge in evening.board().badges] and tags(evening, "Ana") == []
    assert chips(evening, Attack(actor="Ogre", opponent="Ana"), "offers", "Ogre") == {}
    assert evening.do(Refill()).table.party.counters == {"Fate": 5}


def test_sanity_falls_on_a_failed_check_and_reminds_at_0():
    text = '"Sanity" starts at 4. When you fail a check, if "facing a horror", lose 1d6 "Sanity". '
    evening = party(heroes=text + 'If "Sanity" is 0, remind "Lost to madness".')
    ticks = only(evening, ANA_CHECKS, "ticks")
    assert tags(evening.check("Ana", "1 1 1", target=10), "Ana") == ["Sanity 4"]
    assert tags(evening.check("Ana", "1 1 1 | 6", target=10, ticks=ticks), "Ana") == ["Sanity 0"]
    assert [plain(notice.text) for notice in evening.board().notices] == ["Ana: Lost to madness"]


def test_a_spell_backfires_on_a_wide_miss():
    text = 'When you fail a check with "Sailor", if the margin is 5 or more, take 1 damage and remind "Astray".'
    evening = party(ana=text)
    assert evening.check("Ana", "2 2 2", target=10).dice("Ana") == [3, 2]
    assert evening.check("Ana", "1 1", target=10, cliche="Cook").dice("Ana") == [3, 2]
    assert evening.check("Ana", "2 2 1", target=10).dice("Ana") == [2, 2] and evening["Ana"].reminders == ["Astray"]


def test_a_bite_poisons_until_the_fight_ends_and_poison_weakens():
    bite = 'When you win, the opponent becomes "Poisoned" until the end of the fight.'
    evening = ana_attacks(duel(ogre=bite, table='While you are "Poisoned", -1 die.'), LOSS)
    assert evening.sentence.endswith("Ana becomes “Poisoned”.") and tags(evening, "Ana") == ["Poisoned · this fight"]
    assert "Sailor 2 − 1 Table = 1 die" in ana_attacks(evening, "6 | 1 1 1", cliche="Sailor").details
    assert evening.do(End()).fighter("Ana").effects == [] and evening["Ana"].conditions == []


def test_regeneration_rolls_as_a_round_starts():
    evening = ana_attacks(duel(ogre="When a round starts, if a die shows 5 or more, heal 1 die."), WIN)
    assert evening.do(Skip(who="Ogre"), "4").dice("Ogre") == [2]
    assert evening.do(Skip(who="Ana")).do(Skip(who="Ogre"), "5").dice("Ogre") == [3]
    assert "Brute 2 → 3 (Trick)" in evening.details


def test_a_battle_cry_is_a_button_that_lasts_the_round():
    cry = "Once per fight, spend 1 die to give all allies +1 die until the end of the round."
    evening = duel(ana=cry, more=[hero("Bo", "Cook (2)")])
    [button] = card(evening, "Ana").offers
    assert evening.do(button.action).dice("Ana") == [2, 2] and tags(evening, "Bo") == ["Knack: +1 die · this round"]
    assert card(evening, "Ana").offers == () and tags(evening, "Ana") == []
    evening.do(Skip(who="Ana")).attack("Bo", "Ogre", WIN).do(Skip(who="Ogre"))
    assert tags(evening, "Bo") == [] and "Bo: “Knack” ends." in evening.details


def test_a_last_stand_needs_a_fallen_ally():
    evening = duel(ana="If an ally is down, +1 die.", more=[hero("Bo", "Cook (1)")])
    assert evening.panel(ANA_ATTACKS).submit == "Roll 3 dice"
    assert evening.attack("Ogre", "Bo", "4 4 4 | 1").panel(ANA_ATTACKS).submit == "Roll 4 dice"


def test_an_ambush_lasts_for_the_first_round():
    evening = ana_attacks(duel(ogre="+2 dice in round 1."), "1 1 1 | 1 1 1 1 1").do(Skip(who="Ogre"))
    assert results(evening.attack("Ana", "Ogre", "1 1 | 1 1 1", others={"Ogre": Effort()})) == ["2", "3"]
