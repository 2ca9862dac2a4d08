import pytest

from rulebook.fights import Conceal, Leave
from rulebook.risus.actions.fighting import End
from tests.encounters.history.test_secrets import everything
from tests.screen import Screen, fields_of, words


@pytest.fixture
def over(table):
    """A hidden foe with an alias has fought and left, and the fight has ended."""
    table.start("Grendel: Bonecruncher (4)")
    table.attack(6, 6, 6, 1, 1, 1, 1)
    table.do(Conceal(who=table.foe.key, hidden=True, alias="A Shadow"))
    table.do(Leave(who=table.foe.key))
    table.do(End())
    return table


def mask_form(table):
    return table.read("history-fight", table.fight.key).select_one("form.mask")


def press(form, client):
    return client.post(form["action"], fields_of(form) | {form.button["name"]: form.button["value"]})


def known_as(table):
    return table.texts(".roll-call b", "history-fight", table.fight.key, by=table.player)[1:]


def test_after_a_fight_its_secrets_are_lifted_one_press_at_a_time(over):
    assert "from its report" in Screen(over.gm, over.fight.get_absolute_url()).text("#idle")
    form = mask_form(over)
    assert (words(form.button), known_as(over)) == ("Show to the players", [])
    assert [press(form, over.gm).status_code for _ in range(2)] == [302, 302]
    assert known_as(over) == ["A Shadow"]
    assert "unmask" not in everything(over, over.player)
    press(mask_form(over), over.gm)
    assert known_as(over) == ["Grendel"]
    assert mask_form(over) is None


def test_lifting_a_secret_can_be_undone(over):
    press(mask_form(over), over.gm)
    over.undo(over.campaign.entries.latest("number"))
    assert known_as(over) == []


def test_a_player_lifts_nothing(over):
    assert press(mask_form(over), over.player).status_code in (403, 404)
    assert known_as(over) == []
