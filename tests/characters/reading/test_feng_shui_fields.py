"""Attacks, schticks and columns, as other tools and other tables lay them out."""

import pytest

from tests.characters.reading.briefly import only, stats

REST = "Def 13, Tou 6, Spd 8"


@pytest.mark.parametrize(
    "headers",
    [
        "characterName,mainAttackSkill,mainAttackValue,defenseValue,toughness,speed,fortuneType,maxFortune",
        "name,attack_name,attack_value,defense_score,toughness_score,speed_score,fortune_name,fortune_max",
        "Name,av.AttackType,av.Attack,av.Defense,av.Toughness,av.Speed,av.FortuneType,av.Fortune",
        "Name,Primary Attack Name,Primary Attack,Defense,Toughness,Speed,Fortune Name,Fortune Value",
    ],
)
def test_headers_may_be_a_program_s_field_names(headers):
    kwan = only(f"{headers}\nKwan,creaturePowers,14,13,6,8,magic,7")
    assert (kwan.name, kwan.attack.name, stats(kwan)) == ("Kwan", "Creature Powers", (14, 13, 6, 8))
    assert (kwan.fortune_name, kwan.fortune, kwan.notes, kwan.doubts) == ("Magic", 7, [], [])


@pytest.mark.parametrize(
    ("text", "main", "backup"),
    [
        (f"Kwan\nGuns 10, Sorcery 14, {REST}", "Sorcery", "Guns"),
        (f"Kwan\nMutant 8\nGuns 10\nSorcery 14\n{REST}", "Sorcery", "Guns"),
        (f"Kwan\nAttack: Guns 10, Sorcery 14, {REST}", "Guns", "Sorcery"),
        (f"Kwan\nGuns 10, Backup: Sorcery 14, {REST}", "Guns", "Sorcery"),
        ("Name,Guns,Mutant,Sorcery,Def,Tou,Spd\nKwan,0,,14,13,6,8", "Sorcery", None),
        ("Name,Guns,Mutant,Sorcery,Def,Tou,Spd\nKwan,7,12,14,13,6,8", "Sorcery", "Mutant"),
    ],
)
def test_the_best_attack_is_the_main_one_unless_the_sheet_says(text, main, backup):
    kwan = only(text)
    assert (kwan.attack.name, kwan.backup and kwan.backup.name) == (main, backup)


@pytest.mark.parametrize("joint", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "rule",
    [
        "One foe flinches.",
        "Deal 2 damage.",
        "Gain 2 Speed.",
        "Spend 1 Fortune to go first",
        "Once a fight, stare at a foe and\nwin. Mooks flee.",
        "Pick one of these: fear or awe.",
        "Foes flinch.\nMooks flee.",
    ],
)
def test_a_schtick_s_text_may_be_under_its_name(joint, rule):
    kwan = only(f"Kwan\nGuns 14, {REST}\nSchticks:\nCold Stare\n{rule}{joint}Light Feet\n{rule}")
    lines = rule.split("\n")
    assert [(s.name, s.text) for s in kwan.schticks] == [("Cold Stare", lines), ("Light Feet", lines)]


@pytest.mark.parametrize("joint", ["\n", "\n- ", ", "])
def test_a_list_of_names_is_still_several_schticks(joint):
    listed = ["Cold Stare", "Hard to kill", "Light Feet 2"]
    assert [s.name for s in only(f"Kwan\nGuns 14, {REST}\nSchticks:\n{joint.join(listed)}").schticks] == listed


def test_stats_may_be_spread_over_the_sections_under_a_name():
    kwan = only("# Kwan\n## Attacks\nGuns 14\n## Staying Alive\nDefense 13\nToughness 6\nSpeed 8")
    assert (kwan.name, stats(kwan)) == ("Kwan", (14, 13, 6, 8))


@pytest.mark.parametrize("joint", ["\n", "\n\n"])
@pytest.mark.parametrize("layout", ["{}\n{}", "{}\n- {}", "- {}\n  - {}"])
def test_a_few_words_under_a_schtick_s_name_are_flagged(layout, joint):
    listed = joint.join([layout.format("Far Shot", "Ignore range"), layout.format("Light Feet", "Climb walls")])
    kwan = only(f"Kwan\nGuns 14, {REST}\nSchticks:\n{listed}")
    first, second = kwan.doubts
    assert "write “Far Shot: Ignore range”" in first and "write “Light Feet: Climb walls”" in second


@pytest.mark.parametrize("listed", ["Far shot\nLight feet", "- Far Shot\n- Light feet", "Far Shot\nLight feet: Climbs"])
def test_schticks_that_are_set_alike_or_have_a_text_need_no_capitals(listed):
    kwan = only(f"Kwan\nGuns 14, {REST}\nSchticks:\n{listed}")
    assert (kwan.schticks[1].name, kwan.doubts) == ("Light feet", [])
