"""Turns of phrase that mean what plainer words do."""

import pytest

from rulebook.feng_shui._sentences.language import LANGUAGE
from tests.rulebook.feng_shui.cast import gun
from tests.rulebook.feng_shui.sentences.brawl import Brawl

SAME = {
    "After a successful attack, gain 1 shot": "When you hit, gain 1 shot",
    "After making a failed Guns attack, lose 1 shot": "When you miss with a Guns attack, lose 1 shot",
    "Deal 2 extra Wound Points on a hit": "When you hit, deal +2 wounds",
    "If you miss, gain +1 to your next attack": "When you miss, get +1 attack on your next attack",
    "When you hit a boss, regain a spent Chi point": "When you hit against bosses, regain 1 Chi",
    "When an enemy hits you, the attacker takes 3 wounds": "When you are hit, the opponent takes 3 wounds",
    "When an attack against you fails, gain 1 shot": "When you are missed, gain 1 shot",
    "When you are hit by a ranged attack, lose 1 shot": "When you are hit against ranged attacks, lose 1 shot",
    "When this foe dies, all enemies take 5 wounds": "When you go down, all enemies take 5 wounds",
    "At the beginning of each sequence, remove 5 Wound Points": "When a sequence starts, heal 5 wounds",
    "When you take wounds, spend 1 Chi to reduce them by 5": "When you take wounds, spend 1 Chi to take -5 wounds",
    "Reduce Wound Points dealt to you by 3": "Take 3 fewer wounds",
    "Increase your Speed by 2": "+2 Speed",
    "Reduce the target's Toughness by 2": "The opponent gets -2 Toughness",
    "Gain a +2 Defense bonus against ranged attacks": "+2 Defense against ranged attacks",
    "Add 1 to Reload rolls": "+1 to Reload checks",
    "Ignore 1 point of Impairment": "-1 Impairment",
    "Suffer 1 point of Impairment until removed": "+1 Impairment until removed",
    "Your attacks cost 2 shots": "Your shot cost is 2 on attacks",
    "Your attacks deal +2 damage": "+2 damage",
    "This foe is immune to Guns attacks": "Take no wounds against Guns attacks",
    "As a 3-shot action, heal 5 Wound Points": "Spend 3 shots to heal 5 wounds",
    "Spend 1 Chi: +2 Defense until the next keyframe": "Spend 1 Chi to get +2 Defense until the next keyframe",
    "+2 to Up Checks and Death Checks": "+2 Up Checks and +2 Death Checks",
    "Gain +1 attack and Defense against mooks": "+1 attack against mooks and +1 Defense against mooks",
    "Your dodges cost 0 shots": "Your shot cost is 0 on dodges",
    "Reloading costs 1 shot": "Your shot cost is 1 on reloads",
    "Your Guns attacks deal +2 damage": "+2 damage on Guns attacks",
    "When you miss, your next attack gets +2": "When you miss, get +2 attack on your next attack",
    "Ignore the target's Toughness": "The opponent's Toughness is at most 0",
    "When you take wounds, spend 1 Chi to halve them": "When you take wounds, spend 1 Chi to take half wounds",
    "Spend 2 Magic to heal an ally 10 wounds": "Spend 2 Magic to make an ally heal 10 wounds",
    "When you miss, you may reroll the attack": "When you miss, you may reroll the swerve",
    "If the foe hits, the target loses 1 Fortune": "When you hit, the opponent loses 1 Fortune",
    "Take half wounds from hazards": "Take half wounds against hazards",
    "If you have no Fortune, +1 attack": "If your Fortune is 0, +1 attack",
}


@pytest.mark.parametrize(("idiom", "plain"), SAME.items())
def test_an_idiom_reads_as_the_plain_words_do(idiom, plain):
    [one], [other] = (LANGUAGE.read(text).statements for text in (idiom, plain))
    assert one.tree == other.tree


def test_unarmed_damage_leaves_a_weapons_alone():
    rule = "Your unarmed Damage Value is 12."
    assert Brawl(ada=rule).attack("ada", "brute")["brute"].wounds == 12 - 5
    assert Brawl(ada=rule).set("ada", weapons=[gun(reload=None)]).attack("ada", "brute")["brute"].wounds == 10 - 5


def test_a_second_skill_after_a_scope_is_never_taken_for_a_second_bonus():
    assert LANGUAGE.read("+2 Defense against Guns and Sorcery.").fault
