import pytest

from rulebook.fights import Arrange
from rulebook.risus.actions.attack import Attack
from rulebook.risus.actions.fighting import Skip
from rulebook.risus.house_rules.quirks import is_quirk
from tests.rulebook.risus.tables import Evening, controls, fight, foe, hero, refused, rules

ANN = "Raider (2), Sharp (2), Whistles (1)"
WHISTLING = {"quirks": ("Whistles",)}


def duel(**settings):
    return fight(rules("pumps", "matching", "quirks", **settings), hero("Ann", ANN), foe("Gob", "Goblin (1)"))


def test_a_heros_one_die_cliche_is_never_rolled_but_a_foes_is():
    with refused("Quirks: Whistles is never rolled"):
        duel().check("Ann", "", cliche="Whistles")
    assert duel().attack("Ann", "Gob", "1 2 | 3").is_out("Gob")


def test_a_quirk_gives_its_die_once_a_fight():
    table = duel().check("Ann", "1 2 3", **WHISTLING).do(Skip(who="Ann")).do(Skip(who="Gob"))
    assert "efforts.Ann.quirks" not in controls(table.panel(Attack()))
    with refused("already given its die this fight"):
        table.check("Ann", "", **WHISTLING)
    assert "− 1 Whistles" in table.check("Ann", "1", hindrances=("Whistles",)).details


def test_or_once_a_round():
    table = duel(quirk_use="round").check("Ann", "1 2 3", **WHISTLING)
    with refused("this round"):
        table.check("Ann", "", **WHISTLING)
    assert table.do(Skip(who="Ann")).do(Skip(who="Gob")).check("Ann", "1 2 2", **WHISTLING).succeeded


def test_with_turn_order_off_the_attack_that_starts_a_round_may_use_it_again():
    table = fight(rules("matching", "quirks", quirk_use="round"), hero("Ann", ANN), foe("Gob", "Goblin (4)"))
    table.do(Arrange(keeps_order=False)).attack("Ann", "Gob", "6 6 6 | 1 2 3 4", **WHISTLING)
    table.attack("Ann", "Gob", "6 6 6 | 1 2 3", **WHISTLING)
    assert (table.table.fight.round, table.dice("Gob")) == (2, [2])
    with refused("this round"):
        table.check("Ann", "", **WHISTLING)


def test_and_freely_outside_a_fight():
    table = Evening(rules("matching", "quirks"), hero("Ann", ANN))
    assert table.check("Ann", "1 2 3", **WHISTLING).check("Ann", "1 2 2", **WHISTLING).succeeded


def test_a_worn_cliche_is_invoked_only_by_setting_and_stays_a_cliche():
    with refused("only a Quirk"):
        duel().check("Ann", "1 2 3", cliche="Sharp", pump=1).check("Ann", "", quirks=("Sharp",))
    table = duel(worn_quirks=True).check("Ann", "1 2 3", cliche="Sharp", pump=1)
    assert table.check("Ann", "1 2 2", quirks=("Sharp",)).succeeded
    assert table.check("Ann", "1 2", cliche="Sharp", pump=1).is_out("Ann")


@pytest.mark.parametrize(("make", "expected"), [(hero, False), (foe, True)])
def test_the_tag_that_the_editor_offers_outranks_a_pasted_one(make, expected):
    sheet = make("Ann", "Whistles (1)")
    sheet.cliches[0].tags = ("quirk", "no quirk")
    assert is_quirk(sheet, sheet.cliches[0]) is expected
